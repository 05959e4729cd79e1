//! Watching and cancelling a search from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::MemoryPool;
use crate::grid::Direction;
use crate::puzzle::Step;

/// Why a search ended with no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Stop {
    #[error("the time limit was reached")]
    Time,
    #[error("the memory limit was reached")]
    Memory,
    #[error("the search was cancelled")]
    Cancelled,
    /// It has done the work that it was given, or has nothing left to try.
    #[error("the search gave up")]
    GaveUp,
    /// More memory would not help.
    #[error("the level is too large for the search")]
    TooLarge,
}

/// What a search did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// States whose neighbours were looked at.
    pub expanded: u64,
    /// Neighbours looked at, duplicates and pruned ones included.
    pub generated: u64,
    /// Neighbours that had been seen before.
    pub duplicates: u64,
    /// Neighbours dropped because they cannot lead to the goal.
    pub pruned: u64,
    /// States waiting to be expanded.
    pub frontier: u64,
    /// The most that ever waited.
    pub largest_frontier: u64,
    /// How far from the start the search has come.
    pub depth: usize,
    /// New states at each depth, from the start at depth 0.
    pub states_at_depth: Vec<u64>,
    /// The most memory held at once.
    pub memory_bytes: usize,
    /// Time taken.
    pub elapsed: Duration,
}

impl Statistics {
    /// Counts `count` new states at `depth`.
    #[inline]
    pub(crate) fn count_at_depth(&mut self, depth: usize, count: u64) {
        if self.states_at_depth.len() <= depth {
            self.states_at_depth.resize(depth + 1, 0);
        }
        self.states_at_depth[depth] += count;
    }

    /// Adds the states that another search counted.
    pub(crate) fn add_counts(&mut self, other: &Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.duplicates += other.duplicates;
        self.pruned += other.pruned;
        for (depth, &count) in other.states_at_depth.iter().enumerate() {
            self.count_at_depth(depth, count);
        }
    }

    /// Takes on a search's `new` figures in place of its `old` ones, and keeps what other searches have counted.
    pub(crate) fn replace_part(&mut self, old: &Self, new: &Self) {
        *self = Self {
            expanded: self.expanded + new.expanded - old.expanded,
            generated: self.generated + new.generated - old.generated,
            duplicates: self.duplicates + new.duplicates - old.duplicates,
            pruned: self.pruned + new.pruned - old.pruned,
            ..new.clone()
        };
    }

    #[inline]
    pub(crate) fn set_frontier(&mut self, waiting: u64) {
        self.frontier = waiting;
        self.largest_frontier = self.largest_frontier.max(waiting);
    }
}

/// What a running search has to show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) statistics: Statistics,
    /// Proved: no solution costs less, in the first thing that the objective counts.
    pub(crate) lower_bound: Option<usize>,
    /// The best solution so far, while it is not proved best.
    pub(crate) best: Option<Arc<[Step]>>,
    /// While tables are being computed, the share that is done, from 0 to 1.
    pub(crate) preparing: Option<f32>,
    /// The moves that lead to the most promising position so far.
    pub(crate) promising: Option<Arc<[Direction]>>,
}

/// A handle on a search. Clones share it, so another thread can cancel the search or read its statistics.
#[derive(Clone, Debug, Default)]
pub struct Control {
    /// The flags of the controls that this one is a child of.
    inherited: Vec<Arc<AtomicBool>>,
    cancelled: Arc<AtomicBool>,
    progress: Arc<Mutex<Progress>>,
    pool: Option<MemoryPool>,
}

impl Control {
    /// Asks the search to stop. It does so within a tenth of a second.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// The search's latest figures.
    pub fn statistics(&self) -> Statistics {
        self.progress().statistics.clone()
    }

    /// A control whose searches also draw on `pool`, beside their own memory limit.
    pub(crate) fn sharing(pool: &MemoryPool) -> Self {
        Self { pool: Some(pool.clone()), ..Self::default() }
    }

    /// A control with progress of its own, which is cancelled with this one but does not cancel it.
    pub(crate) fn child(&self) -> Self {
        let inherited = self.inherited.iter().chain([&self.cancelled]).cloned().collect();
        Self { inherited, pool: self.pool.clone(), ..Self::default() }
    }

    /// As [`Control::child`], but it shares this one's progress.
    pub(super) fn branch(&self) -> Self {
        Self { progress: self.progress.clone(), ..self.child() }
    }

    /// The flag that [`Control::cancel`] sets, for a signal handler.
    pub(crate) fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancelled.clone()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.inherited.iter().chain([&self.cancelled]).any(|flag| flag.load(Ordering::Relaxed))
    }

    /// Hold the guard only briefly: the window reads it every frame.
    pub(crate) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn pool(&self) -> Option<&MemoryPool> {
        self.pool.as_ref()
    }
}
