//! What a feature-space search takes for progress.

use crate::search::{Pace, Stop};
use crate::sokoban::Spot;
use crate::sokoban::position::Position;
use crate::solver::sokoban::any::frontier::Features;
use crate::solver::sokoban::any::rank::Rank;

/// So many advisors can each pick a move.
pub(super) const ADVISORS: usize = 5;

/// How well the free floor hangs together.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Floor {
    /// Its connected parts.
    pub(crate) regions: u32,
    /// The ways round an island of wall that boxes close.
    pub(crate) loops: u32,
}

/// What a guide makes of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub(crate) features: Features,
    /// A macro move is novel if no position with the same three numbers allowed it.
    pub(crate) context: [u32; 3],
    /// The search's best position is the first with the lowest.
    pub(crate) merit: Rank,
}

/// What a guide expects of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// Of at most 45 bits.
    pub(crate) rank: Rank,
    /// For each advisor, whether the move improves what it looks after.
    pub(crate) helps: [bool; ADVISORS],
}

/// It only orders the moves, so it can be wrong without harm to a verdict.
pub(crate) trait Guide {
    /// Rates `position`, whose regions are all flooded.
    fn enter(&mut self, position: &Position, floor: Floor, pace: &mut Pace) -> Result<Standing, Stop>;

    /// Prepares to rate the moves of the box that has been lifted off `from`.
    fn lift(&mut self, position: &Position, from: Spot);

    /// Rates putting that box down on `to`, which leaves this `floor`.
    fn rate(&mut self, position: &Position, to: Spot, squirrel: Spot, floor: Floor) -> Forecast;
}

impl Guide for Box<dyn Guide> {
    fn enter(&mut self, position: &Position, floor: Floor, pace: &mut Pace) -> Result<Standing, Stop> {
        (**self).enter(position, floor, pace)
    }

    fn lift(&mut self, position: &Position, from: Spot) {
        (**self).lift(position, from);
    }

    fn rate(&mut self, position: &Position, to: Spot, squirrel: Spot, floor: Floor) -> Forecast {
        (**self).rate(position, to, squirrel, floor)
    }
}
