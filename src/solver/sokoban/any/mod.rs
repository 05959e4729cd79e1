//! The engines that find a first solution to a level too large for an optimal search.
//! See `docs/internals/large-levels.md`.
//!
//! | module | its job |
//! |---|---|
//! | `greedy` | plain levels, a box at a time |
//! | `fess` | one feature-space search, led by a guide |
//! | `portfolio` | one thread's searches along plans |
//! | `strategy` | what sets those searches apart |
//! | `plan` | the order in which to fill the goals |
//! | `hubs` | searches from both ends toward a loose position |
//! | `meetings` | where the searches of all engines and threads meet |
//! | `frontier`, `novelty`, `rank` | the ordering of moves, which `plan` and `fess` share |

mod fess;
mod frontier;
mod greedy;
mod hubs;
mod meetings;
mod novelty;
mod plan;
mod portfolio;
mod rank;
mod strategy;
#[cfg(test)]
mod tests;

pub(super) use fess::{ExcessLimit, Turn};
pub(super) use greedy::estimate_pushes;
pub(super) use hubs::Hubs;
pub(super) use meetings::Meetings;
pub(super) use portfolio::Portfolio;
pub(super) use strategy::Worker;

use super::scheduler::{Engine, Status, Workshop};
use crate::search::{Pace, Stop, Work};
use crate::sokoban::deadlock::has_matching;
use crate::sokoban::{Layout, Way};
use crate::solver::{Algorithm, Proof};

/// Tables for each target and spot are kept, so a level with more such pairs is left to the other engines.
const MAX_TARGETS_TIMES_SPOTS: usize = 1 << 23;

/// Whether feature-space search can take the level, and has anything to add. It stores spots in 16 bits.
pub(super) fn is_suited(layout: &Layout) -> bool {
    layout.boxes.len() > 1
        && layout.len() < usize::from(u16::MAX)
        && layout.targets.len() * layout.len() <= MAX_TARGETS_TIMES_SPOTS
}

/// The test for too few targets, and greedy search. Both are short, so it needs only one turn.
pub(super) struct Greedy;

impl Engine<'_> for Greedy {
    fn run(&mut self, _: Work, shop: &mut Workshop) -> Result<Status, Stop> {
        let layout = shop.layout();
        let mut pace = Pace::new(shop.budget);
        if !has_matching(layout, Way::Push, [&layout.boxes, &layout.targets], |_| false, &mut pace)? {
            shop.findings.refute(Proof::StuckBox, Algorithm::Greedy);
        } else if let Some(pushes) = greedy::solve(layout, shop.budget)? {
            shop.offer(&pushes, Algorithm::Greedy)?;
        }
        Ok(Status::Finished)
    }
}

/// Feature-space search for any solution.
pub(super) struct FeatureSearch<'t>(Portfolio<'t>);

impl<'t> FeatureSearch<'t> {
    pub(super) fn new(shop: &Workshop<'t>) -> Result<Self, Stop> {
        if !is_suited(shop.layout()) {
            return Err(Stop::TooLarge);
        }
        Portfolio::new(shop.tables, shop.worker, None, shop.budget).map(Self)
    }
}

impl<'t> Engine<'t> for FeatureSearch<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        match self.0.advance(work)? {
            Turn::Unfinished => match self.0.visit(&shop.board.meetings)? {
                Some(pushes) => shop.offer(&pushes, Algorithm::Fess)?,
                None => return Ok(Status::Unfinished),
            },

            Turn::Solved(pushes) => shop.offer(&pushes, Algorithm::Fess)?,
            Turn::Exhausted => shop.findings.refute(Proof::Exhausted, Algorithm::Fess),
        }
        Ok(Status::Finished)
    }
}
