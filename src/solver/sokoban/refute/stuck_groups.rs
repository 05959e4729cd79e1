//! Looking for boxes that cannot be pushed to targets, or for targets whose boxes cannot be pulled to where boxes start.

use super::MAX_BOXES;
use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::deadlock::GroupSearch;
use crate::sokoban::{Layout, Way};
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};
use crate::solver::{Algorithm, Proof};

/// How far one round looks.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// For each search.
    pub(super) positions: u32,
    /// Each box is searched with its nearest neighbours, up to so many boxes in all.
    pub(super) largest_cluster: usize,
    /// For all the searches together.
    pub(super) work: Work,
}

/// The first mostly takes under a millisecond.
const ROUNDS: [Round; 5] = [
    Round { positions: 200, largest_cluster: 0, work: 25 * MILLISECOND },
    Round { positions: 2_000, largest_cluster: 4, work: 25 * MILLISECOND },
    Round { positions: 8_000, largest_cluster: 4, work: 100 * MILLISECOND },
    Round { positions: 32_000, largest_cluster: 4, work: 400 * MILLISECOND },
    Round { positions: 128_000, largest_cluster: 4, work: 1600 * MILLISECOND },
];

/// A turn is a round.
#[derive(Default)]
pub(in crate::solver::sokoban) struct StuckGroups {
    rounds_done: usize,
}

impl Engine<'_> for StuckGroups {
    fn run(&mut self, _: Work, shop: &mut Workshop) -> Result<Status, Stop> {
        if shop.layout().boxes.len() > MAX_BOXES {
            return Ok(Status::Finished);
        }
        match has_stuck_group(shop.layout(), ROUNDS[self.rounds_done], shop.budget) {
            Ok(true) => shop.findings.refute(Proof::Exhausted, Algorithm::AStar),
            Ok(false) | Err(Stop::GaveUp) => {}
            Err(stop) => return Err(stop),
        }
        self.rounds_done += 1;
        Ok(if self.rounds_done == ROUNDS.len() { Status::Finished } else { Status::Unfinished })
    }
}

pub(super) fn has_stuck_group(layout: &Layout, round: Round, budget: &Budget) -> Result<bool, Stop> {
    const BYTES_A_SPOT: usize = 64;
    let budget = &budget.for_work(round.work);
    let _lease = budget.lease(layout.len() * BYTES_A_SPOT)?;
    let search = |way, goals: &[_]| GroupSearch::new(layout, way, goals.iter().copied(), round.positions, budget);
    let has_no_spare_target = layout.targets.len() == layout.boxes.len();
    if has_no_spare_target && search(Way::Pull, &layout.boxes).stuck_part(&layout.targets)?.is_some() {
        return Ok(true);
    }
    let mut pushing = search(Way::Push, &layout.targets);
    Ok(pushing.stuck_part(&layout.boxes)?.is_some()
        || pushing.stuck_cluster(&layout.boxes, round.largest_cluster)?.is_some())
}
