//! The pushes that boxes would need if they were never in each other's way.

use crate::search::{Pace, Stop};
use crate::sokoban::{BySpot, Layout, Spot, Way, assign, box_distances};

/// A lone box's pushes to each target.
pub(super) struct Unhindered {
    distances: Vec<BySpot<u32>>,
    /// More than any matching costs in which each box can reach its target.
    pub(super) unreachable: u32,
}

impl Unhindered {
    pub(super) fn new(layout: &Layout) -> Self {
        let distances = layout.targets.iter().map(|&target| box_distances(layout, Way::Pull, [target])).collect();
        Self { distances, unreachable: (layout.boxes.len() * layout.len()) as u32 }
    }

    /// With each of `boxes` going to a target of its own. One that cannot counts as `unreachable`.
    pub(super) fn pushes(&self, boxes: &[Spot], pace: &mut Pace) -> Result<i32, Stop> {
        let cost = |index: usize, target: usize| self.distances[target][boxes[index]].min(self.unreachable) as i32;
        Ok(assign(boxes.len(), self.distances.len(), cost, pace)?.total)
    }
}
