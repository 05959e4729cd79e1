//! The three kinds of level, their faults and their plain rules.
//!
//! A [`Board`] may be half drawn. Checking it gives a [`Puzzle`], which can be played and solved, or its [`Fault`]s.

mod attempt;
mod board;
mod canonical;
mod credit;
mod fault;
mod goal;
mod inside;
mod kind;
mod level;
#[cfg(test)]
pub(crate) mod random;
mod reverse;
mod rules;
#[cfg(feature = "gui")]
mod saved_game;
mod solution;
mod tidy;
mod variants;

#[cfg(feature = "gui")]
pub(crate) use attempt::without_undone;
pub(crate) use attempt::{Action, Attempt, Feedback, PlayedLevel, RATINGS, TesterReport, UNDO};
pub use board::{Board, Kind, Square, Tile, Unreadable};
pub(crate) use board::{MAX_SIDE, TILE_SIDES};
pub(crate) use canonical::Canonical;
pub use fault::Fault;
pub(crate) use fault::Warning;
pub use goal::TilesWithGoal;
pub(crate) use goal::UsualGoal;
pub(crate) use inside::inside;
pub use level::{About, Collection, Level};
pub(crate) use level::{COPYRIGHT_MARKS, has_copyright_mark};
#[cfg(feature = "gui")]
pub(crate) use reverse::{jump, solved_position, with_squirrel_at};
pub use rules::{Ending, Puzzle, Replay, Step, spell};
pub(crate) use rules::{count_pushes, directions};
#[cfg(feature = "gui")]
pub(crate) use saved_game::SavedGame;
pub use solution::Solution;
pub(crate) use solution::{ReverseGame, StoredReplay};
pub(crate) use tidy::tidied;
pub(crate) use variants::Variants;
