//! The ways of searching, in the order in which they are tried.

use super::plan::{Order, Supply};
use super::rank::{Length, Ties};
use crate::sokoban::Way;

/// Which of the threads this is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Worker {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

/// One way of searching. None is best on all levels, and each is lucky or not with its seed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    pub(super) way: Way,
    /// How the plan is made; `None` to fill the goals in any order.
    pub(super) supply: Option<Supply>,
    /// Whether the plan parks boxes far from the goals or near them.
    pub(super) parking: Ties,
    pub(super) order: Order,
    pub(super) ties: Ties,
    /// Whether hotspots and loops tell cells of feature space apart, besides breaking ties.
    pub(super) sorts_by_hotspots: bool,
}

const KINDS: [(Way, Option<Supply>, Order); 6] = [
    (Way::Push, Some(Supply::Each), Order::Strict),
    (Way::Pull, Some(Supply::Each), Order::Strict),
    (Way::Push, Some(Supply::Farthest), Order::Strict),
    (Way::Push, Some(Supply::Each), Order::Loose),
    (Way::Push, Some(Supply::FarFirst), Order::Strict),
    (Way::Push, None, Order::Strict),
];

/// Has no factor in common with the number of kinds.
const WORKER_OFFSET: usize = 7;

impl Strategy {
    /// The strategy that a worker starts after `earlier` others. Each worker goes through all the kinds again and
    /// again, from another place in the list, and never twice with the same seed.
    pub(super) fn of(worker: Worker, earlier: usize) -> Self {
        let number = earlier + worker.index * WORKER_OFFSET;
        let (way, supply, order) = KINDS[number % KINDS.len()];
        let seed = (earlier * worker.count + worker.index) as u32;
        // The periods differ, so that in time each kind meets each style.
        let parking = Ties { length: if number % 5 == 3 { Length::Short } else { Length::Long }, seed };
        let style = number + number / KINDS.len();
        let length = [Length::Short, Length::Long, Length::Either][style % 3];
        Self { way, supply, parking, order, ties: Ties { length, seed }, sorts_by_hotspots: style % 2 == 1 }
    }
}
