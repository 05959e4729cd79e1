//! The order in which to fill the goals.

mod guide;
mod planner;
mod sources;
mod tables;

pub(super) use guide::PlanGuide;
pub(super) use planner::Planner;
pub(super) use sources::Supply;
pub(super) use tables::{Order, PlanTables};

use crate::sokoban::Spot;

/// One box's part in a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackingStep {
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    /// Whether any loose box will do. Otherwise it is the one that the plan put on `from`.
    pub(crate) is_new: bool,
    /// Where the squirrel may be afterwards.
    pub(crate) squirrel: Spot,
}

/// Spots to fill in any order, and then steps to make in turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plan {
    pub(crate) first: Vec<Spot>,
    pub(crate) steps: Vec<PackingStep>,
}

impl Plan {
    /// The plan that knows of no order.
    pub(crate) fn unordered(goals: &[Spot]) -> Self {
        Self { first: goals.to_vec(), steps: Vec::new() }
    }
}

impl PackingStep {
    /// Makes this step among the plan's `boxes`.
    pub(crate) fn make(self, boxes: &mut Vec<Spot>) {
        boxes.retain(|&spot| self.is_new || spot != self.from);
        boxes.push(self.to);
    }
}
