//! Search from the start and from the goal until they meet, on boards that fit in a few words.
//!
//! A side's key is twice the cost so far, plus the bound on the pushes ahead, minus the bound on the pushes behind
//! (Sadhukhan's BAE*). No move lowers a key, and the two keys of one state add up to twice the cost of the best
//! solution through it. So half the sum of the two lowest keys bounds every solution that has not been found.

mod deadlock_table;
mod half;
mod meeting;
mod potentials;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;

use crate::search::{Budget, Stop};
use crate::sokoban::bitboard::{Bitboard, Packing};
use crate::sokoban::{Layout, Way};
use crate::solver::sokoban::cost::{Cost, MoveCosts};
use crate::solver::sokoban::scheduler::Engine;
use crate::solver::{Algorithm, Objective};
use deadlock_table::DeadlockTable;
use potentials::{Bounds, Potentials};
use symmetry::Canonicalizer;

/// Up to this many arrangements, prefetching them costs more than it saves.
const FITS_IN_CACHE: u32 = 4096;

/// The search, compiled for the size of this board. It can use two `threads`.
pub(in crate::solver::sokoban) fn from_both_ends<'t>(
    layout: &'t Layout,
    packing: &'t Packing,
    objective: Objective,
    threads: usize,
    budget: &Budget,
) -> Result<Box<dyn Engine<'t> + 't>, Stop> {
    let start = match packing.span.div_ceil(64) {
        1 => search::start::<1>,
        2 => search::start::<2>,
        3 | 4 => search::start::<4>,
        5..=8 => search::start::<8>,
        _ => search::start::<16>,
    };
    start(layout, packing, objective, threads, budget)
}

/// With many ways to end, only its forward half runs.
pub(in crate::solver::sokoban) fn algorithm_from_both_ends(layout: &Layout) -> Algorithm {
    if has_few_goals(layout) { Algorithm::Bidirectional } else { Algorithm::AStar }
}

/// Whether the ways to put the boxes on targets are few enough to search back from all of them.
fn has_few_goals(layout: &Layout) -> bool {
    const MOST_GOALS: usize = 2000;
    let (boxes, spare) = (layout.boxes.len(), layout.targets.len() - layout.boxes.len());
    (1..=spare)
        .try_fold(1, |goals, more| Some(goals * (boxes + more) / more).filter(|&goals| goals <= MOST_GOALS))
        .is_some()
}

/// All that both sides read and neither changes.
struct Tables<const N: usize> {
    board: Bitboard<N>,
    box_count: usize,
    costs: MoveCosts,
    /// Otherwise the backward side stays empty, and the forward one is plain A*.
    is_two_sided: bool,
    canonicalizer: Option<Canonicalizer>,
    potentials: Potentials,
    deadlocks: DeadlockTable<N>,
}

impl<const N: usize> Tables<N> {
    /// Pulling freezes nothing, and deadlock patterns of all the boxes but one leave little for the test to find.
    #[inline(always)]
    fn tests_freezing(&self, way: Way) -> bool {
        way == Way::Push && self.deadlocks.size + 1 < self.box_count
    }

    /// What a key adds to twice the cost. It may be negative, but the key never is.
    #[inline(always)]
    fn heuristic(&self, way: Way, bounds: Bounds) -> i64 {
        let (ahead, behind) = (i64::from(bounds[way as usize]), i64::from(bounds[1 - way as usize]));
        (if self.is_two_sided { ahead - behind } else { 2 * ahead }) << 32
    }

    #[inline(always)]
    fn key(&self, way: Way, cost: Cost, bounds: Bounds) -> Cost {
        Cost((cost * 2).0.strict_add_signed(self.heuristic(way, bounds)))
    }

    #[inline(always)]
    fn cost(&self, way: Way, key: Cost, bounds: Bounds) -> Cost {
        Cost(key.0.wrapping_add_signed(-self.heuristic(way, bounds)) / 2)
    }
}

/// Runs `work`, compiled for wide vectors and bit counting if this processor has them. It must be `#[inline(always)]`.
#[inline(always)]
fn with_best_instructions<R>(work: impl FnOnce() -> R) -> R {
    // The second copy takes long to compile, so a debug build has it only for the unit tests, which run both.
    #[cfg(all(target_arch = "x86_64", any(test, not(debug_assertions))))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        #[cfg(test)]
        if tests::IS_PORTABLE.get() {
            return work();
        }
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: the processor was just found to have every feature that the function is compiled for.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
