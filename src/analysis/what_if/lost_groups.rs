//! Boxes that were lost among themselves in one variant of a level are likely to be so in the next.

use crate::analysis::squares;
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Square};

/// How many are tried on one variant.
const GROUPS_TRIED: usize = 2;

/// Each with the cell at which its variant was changed.
#[derive(Debug, Default)]
pub(super) struct LostGroups(Vec<(Cell, Vec<Cell>)>);

impl LostGroups {
    pub(super) fn add(&mut self, changed: Cell, boxes: Vec<Cell>) {
        self.0.push((changed, boxes));
    }

    /// `variant`, which was changed at `changed`, with only the boxes of each of the nearest groups.
    pub(super) fn parts_to_try(&self, variant: &Puzzle, changed: Cell) -> Vec<Puzzle> {
        let is_present = |boxes: &[Cell]| boxes.iter().all(|&cell| squares(variant)[cell].has(Square::BOX));
        let mut groups = Vec::from_iter(self.0.iter().filter(|(_, boxes)| is_present(boxes)));
        groups.sort_by_key(|(cell, _)| cell.manhattan(changed));
        groups.into_iter().take(GROUPS_TRIED).filter_map(|(_, boxes)| variant.with_only(boxes)).collect()
    }
}
