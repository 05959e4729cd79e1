//! A solution as an idea that outlasts edits: which box is moved when.

use std::sync::Arc;

use super::carry::MENDING;
use super::mend::{Guide, mend};
use super::{Change, is_open, squares};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::{Budget, Stop};
use crate::sokoban::route::touched;

/// A solution of a Sokoban level, with that level.
#[derive(Clone, Debug)]
pub(crate) struct Idea {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) steps: Arc<[Step]>,
}

impl Idea {
    /// Its very pushes in `edited`, with new walks between them. `None` only if they cannot be made, or do not solve it.
    pub(crate) fn walked(&self, edited: &Puzzle, budget: &Budget) -> Result<Option<Vec<Step>>, Stop> {
        mend(edited, &Guide::new(&self.puzzle, &self.steps, edited), 0, budget)
    }

    /// As [`Idea::walked`], or else a solution in which the same boxes take the same turns, by other paths. A box that
    /// the edit has moved, added or removed is free. Any other solution would be another idea, perhaps a shortcut.
    pub(crate) fn followed(&self, edited: &Puzzle, budget: &Budget) -> Result<Option<Vec<Step>>, Stop> {
        let guide = Guide::new(&self.puzzle, &self.steps, edited);
        let Some(steps) = mend(edited, &guide, MENDING, budget)? else { return Ok(None) };
        let meant = Vec::from_iter(guide.turns());
        let is_common = |cell: &Cell| squares(edited)[*cell].has(Square::BOX) && meant.contains(cell);
        let [meant, own] = [&guide, &Guide::new(edited, &steps, edited)].map(|guide| {
            let mut turns = Vec::from_iter(guide.turns().filter(is_common));
            turns.dedup();
            turns
        });
        Ok((meant == own).then_some(steps))
    }

    /// Those of `cells` at which `change` leaves nothing to follow, as far as `budget` allows.
    pub(crate) fn broken_by(&self, change: Change, cells: &[Cell], budget: &Budget) -> Grid<bool> {
        let (grid, is_used) = (squares(&self.puzzle), touched(&self.puzzle, &self.steps));
        let may_break = |&&cell: &&Cell| change != Change::Wall || is_open(&grid[cell]) && is_used[cell];
        let mut is_broken = Grid::filled(grid.size(), false);
        for &cell in cells.iter().filter(may_break).take_while(|_| budget.check().is_ok()) {
            is_broken[cell] = matches!(self.followed(&change.made(&self.puzzle, cell), budget), Ok(None));
        }
        is_broken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::puzzle::{Board, Ending, spell};

    fn idea(rows: &str, letters: &str) -> Idea {
        let puzzle = Board::sokoban(rows).check().unwrap();
        let replay = puzzle.replay(letters.chars().filter_map(Direction::from_letter));
        assert_eq!(replay.ending, Ending::Solved);
        Idea { puzzle: puzzle.into(), steps: replay.steps.into() }
    }

    fn in_edited(idea: &Idea, rows: &str) -> [Option<String>; 2] {
        let (edited, budget) = (Board::sokoban(rows).check().unwrap(), Budget::unlimited());
        [idea.walked(&edited, &budget), idea.followed(&edited, &budget)].map(|steps| Some(spell(&steps.unwrap()?)))
    }

    #[test]
    fn a_moved_squirrel_walks_again_and_a_moved_box_is_mended() {
        let idea = idea("@ $ .|     ", "rRR");
        assert_eq!(in_edited(&idea, "  $ .| @   "), ["uRR", "uRR"].map(|letters| Some(letters.to_owned())));
        assert_eq!(in_edited(&idea, "@$  .|     "), [None, Some("RRR".to_owned())]);
    }

    #[test]
    fn a_solution_with_the_boxes_in_other_turns_is_another_idea() {
        // With the lower way closed, the squirrel must push the near box to get to the far one.
        let idea = idea("#######|#@$ .##|# # ###|#   $.#|#######", "ddrrRllluuRR");
        assert_eq!(in_edited(&idea, "#######|#@$ .##|### ###|#   $.#|#######"), [None, None]);
        let cells = [(2, 1), (2, 3), (2, 2)].map(|(row, column)| Cell::new(row, column));
        let broken = idea.broken_by(Change::Wall, &cells, &Budget::unlimited());
        assert_eq!(cells.map(|cell| broken[cell]), [true, false, false]);
    }
}
