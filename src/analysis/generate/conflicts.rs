//! A quick measure of how much the boxes of a position are in each other's way.

use crate::search::Stop;
use crate::sokoban::position::Scratch;
use crate::sokoban::{BySpot, Sides, Spot, Way, box_distances};

pub(super) struct Conflicts {
    /// A lone box's pushes to the nearest target.
    distances: BySpot<u32>,
    /// The squirrel's sides with which a lone box can reach a target.
    live: BySpot<Sides>,
}

impl Conflicts {
    pub(super) const BYTES_A_SPOT: usize = size_of::<(u32, Sides)>();

    /// `scratch` must have no boxes loaded.
    pub(super) fn new(targets: &[Spot], scratch: &mut Scratch) -> Self {
        Self {
            distances: box_distances(scratch.position.layout, Way::Pull, targets.iter().copied()),
            live: scratch.macro_moves.live_sides(&scratch.position, Way::Push, targets).clone(),
        }
    }

    /// Takes away the boxes that can be pushed straight to a target, again and again. Whenever none can, that is a
    /// conflict, and it takes away the box nearest to a target of those that the squirrel can get at.
    pub(super) fn count(&self, boxes: &[Spot], squirrel: Spot, scratch: &mut Scratch) -> Result<u32, Stop> {
        let Scratch { spare: position, macro_moves, pace, .. } = scratch;
        let (mut left, mut conflicts) = (boxes.to_vec(), 0);
        left.sort_by_key(|&spot| (self.distances[spot], spot));
        let mut gone = Vec::new();
        while left.iter().any(|&spot| self.distances[spot] > 0) {
            position.load(left.iter().copied());
            position.flood_reach(squirrel);
            pace.spend(position.layout.len() + 4 * left.len())?;
            gone.clear();
            for &from in &left {
                let (sides, distance) = (position.reached_sides(from), self.distances[from]);
                if sides.is_empty() || distance == 0 {
                    continue;
                }
                position.lift(from);
                let end = macro_moves.explore(position, Way::Push, [(from, sides)], Some(&self.live), |end| {
                    self.distances[end.spot] == 0 || end.pushes > distance
                });
                position.put_back(from);
                pace.spend(4 * macro_moves.states().len() + 4 * left.len())?;
                gone.extend(end.break_value().is_some_and(|end| end.pushes == distance).then_some(from));
            }
            if gone.is_empty() {
                let nearest = left.iter().find(|&&spot| !position.reached_sides(spot).is_empty());
                gone.push(*nearest.expect("the floor is in one piece"));
                conflicts += 1;
            }
            left.retain(|spot| !gone.contains(spot));
        }
        Ok(conflicts)
    }
}
