//! Looking for a hard part of the level. Each box is taken away if the rest is still not solved at once. What is left is
//! as hard, with fewer positions to exhaust.

use std::cmp::Reverse;

use super::MAX_BOXES;
use crate::grid::Cell;
use crate::search::{MILLISECOND, Stop, Work};
use crate::sokoban::deadlock::Narrowing;
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};

/// The first round takes one part in so many of the question's effort, within these bounds.
const EFFORT_DIVISOR: Work = 4;
const SHORTEST_ROUND: Work = 100 * MILLISECOND;
const LONGEST_FIRST_ROUND: Work = 400 * MILLISECOND;
const GROWTH: Work = 4;

/// A turn is the trial of one box, or of what is left.
pub(in crate::solver::sokoban) struct LostParts {
    /// The least likely to matter first.
    boxes: Vec<Cell>,
    narrowing: Narrowing<Cell>,
    /// For the trials of all the boxes. What is left gets half as much again.
    round: Work,
}

impl LostParts {
    /// The boxes near the cell that was `changed`, or else near the squirrel, are kept for longest.
    pub(in crate::solver::sokoban) fn new(shop: &Workshop, changed: Option<Cell>, effort: Work) -> Result<Self, Stop> {
        let layout = shop.layout();
        if layout.boxes.len() > MAX_BOXES {
            return Err(Stop::TooLarge);
        }
        let centre = changed.unwrap_or(layout.cell(layout.squirrel));
        let mut boxes = Vec::from_iter(layout.boxes.iter().map(|&spot| layout.cell(spot)));
        boxes.sort_by_key(|&cell| (Reverse(cell.manhattan(centre)), cell));
        let round = (effort / EFFORT_DIVISOR).clamp(SHORTEST_ROUND, LONGEST_FIRST_ROUND);
        Ok(Self { narrowing: Narrowing::new(boxes.clone()), boxes, round })
    }
}

impl Engine<'_> for LostParts {
    fn run(&mut self, _: Work, shop: &mut Workshop) -> Result<Status, Stop> {
        if let Some(rest) = self.narrowing.rest() {
            let is_solvable = shop.try_part(&rest, self.round / self.boxes.len() as Work)?;
            self.narrowing.decide(is_solvable != Some(true));
            return Ok(Status::Unfinished);
        }
        // If every box is needed, only the search of the whole level can tell.
        if self.narrowing.group().len() == self.boxes.len() {
            return Ok(Status::Finished);
        }
        shop.try_part(self.narrowing.group(), self.round / 2)?;
        self.narrowing = Narrowing::new(self.boxes.clone());
        self.round = self.round.saturating_mul(GROWTH);
        Ok(Status::Unfinished)
    }
}
