//! How far a lone box is from each of some spots.

use crate::search::{Lease, Stop};
use crate::sokoban::position::Scratch;
use crate::sokoban::{Sides, Spot, Way};

/// The distance to a goal that cannot be reached.
pub(super) const FAR: i32 = 1 << 20;

/// A row for each spot, with a column for each goal.
#[derive(Debug)]
pub(super) struct Distances {
    values: Vec<i32>,
    goals: usize,
    _lease: Lease,
}

impl Distances {
    /// The `price` of the moves that take a box `way` to each of `goals`. It must be below [`FAR`].
    pub(super) fn new(
        goals: &[Spot],
        way: Way,
        price: impl Fn(u32) -> u32,
        scratch: &mut Scratch,
    ) -> Result<Self, Stop> {
        let Scratch { spare: position, macro_moves, pace, .. } = scratch;
        let len = position.layout.len() * goals.len();
        let lease = pace.budget.lease(len * size_of::<i32>())?;
        let mut values = vec![FAR; len];
        position.load([]);
        for (column, &goal) in goals.iter().enumerate() {
            macro_moves.explore_all(position, way.opposite(), [(goal, Sides::ALL)], None);
            for state in macro_moves.states().iter().rev() {
                values[state.spot.index() * goals.len() + column] = price(state.pushes).cast_signed();
            }
            values[goal.index() * goals.len() + column] = 0;
            pace.spend(2 * position.layout.len())?;
        }
        Ok(Self { values, goals: goals.len(), _lease: lease })
    }

    #[inline]
    pub(super) fn from(&self, spot: Spot) -> &[i32] {
        &self.values[spot.index() * self.goals..][..self.goals]
    }
}
