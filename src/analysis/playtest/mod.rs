//! What testers' reports say of a collection.
//!
//! `matching` finds the levels that the reports are about, and `results` gives each level's figures. `order` compares
//! the levels. `review` asks the solver about one level's attempts, for which `positions` maps where they went.

mod matching;
mod order;
mod positions;
mod results;
mod review;
#[cfg(test)]
mod tests;

#[cfg(feature = "gui")]
pub(crate) use matching::{Coverage, Found};
pub(crate) use matching::{Playtest, Reports};
pub(crate) use order::Misplacement;
pub(crate) use results::LevelResults;
#[cfg(feature = "gui")]
pub(crate) use results::{AttemptId, EarlierVersion, TesterRecord};

pub(crate) use review::Review;
