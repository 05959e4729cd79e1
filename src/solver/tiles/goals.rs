//! What to say of tiles that cannot reach their goal, which may not be the goal that their author meant.

use std::fmt;

use super::parity_proof;
use crate::puzzle::{Board, UsualGoal};

/// A goal that cannot be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MissedGoal {
    /// Its name, unless it is the level's own.
    pub(crate) goal: Option<UsualGoal>,
    numbers: Vec<u8>,
    /// A usual goal that can be reached instead.
    pub(crate) reachable: Option<UsualGoal>,
}

impl MissedGoal {
    /// `None` unless these are playable tiles that cannot reach their goal.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        let (tiles, goal) = board.tile_grid().zip(board.tile_goal()).filter(|_| board.faults().is_empty())?;
        parity_proof(tiles, &goal)?;
        Some(Self {
            goal: UsualGoal::of(&goal),
            numbers: goal.values().iter().map(|tile| tile.0).collect(),
            reachable: UsualGoal::ALL.into_iter().find(|usual| parity_proof(tiles, &usual.grid(goal.size())).is_none()),
        })
    }
}

/// For the command line.
impl fmt::Display for MissedGoal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let word = |&number: &u8| if number == 0 { "x".to_owned() } else { number.to_string() };
        let numbers = Vec::from_iter(self.numbers.iter().map(word)).join(" ");
        match self.goal {
            Some(usual) => write!(formatter, "the goal {usual} ({numbers}) cannot be reached"),
            None => write!(formatter, "the goal {numbers} cannot be reached"),
        }?;
        let others =
            UsualGoal::ALL.into_iter().filter(|&usual| Some(usual) != self.goal).map(|usual| usual.to_string());
        match self.reachable {
            Some(other) => write!(formatter, ", but {other} can, with --goal {other}"),
            None => write!(formatter, ", and neither can {}", Vec::from_iter(others).join(" or ")),
        }
    }
}
