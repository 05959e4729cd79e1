//! What each push wastes, measured against a cheapest matching of boxes to targets.
//!
//! A box has a [potential](crate::sokoban::potentials) for each spot and side of the squirrel.
//! A push's reduced cost is one, less the potential that it takes off, and is never negative. Summed over a solution
//! the potentials cancel, so its pushes are at least the matching's cost plus its *excess*: the sum of its reduced costs.

use crate::grid::Direction;
use crate::search::{Lease, Stop};
use crate::sokoban::position::{Position, Scratch};
use crate::sokoban::potentials::GoalDistances;
use crate::sokoban::{BoxMove, BySpot, Layout, Sides, Spot, Way};

/// Stands for no way at all: as the distance to a target, and as a bound.
pub(crate) const FAR: u32 = 1 << 22;

/// The index of a box on `spot` with the squirrel on its `side`.
#[inline]
fn place(spot: Spot, side: Direction) -> usize {
    4 * spot.index() + side as usize
}

#[derive(Debug)]
pub(crate) struct ReducedCosts {
    /// By [`place`].
    potentials: Vec<u32>,
    /// The squirrel's sides with which a push onto each spot wastes nothing.
    pub(crate) free: BySpot<Sides>,
    /// The cost of the matching, which is [`FAR`] if there is none.
    pub(crate) matching: u32,
    _lease: Lease,
}

impl ReducedCosts {
    pub(crate) fn new(scratch: &mut Scratch) -> Result<Self, Stop> {
        let Scratch { spare: position, macro_moves, pace, .. } = scratch;
        let layout = position.layout;
        let lease = pace.budget.lease(layout.len() * (size_of::<[u32; 4]>() + 1))?;
        let _distances = pace.budget.lease(layout.len() * layout.targets.len() * size_of::<[u32; 4]>())?;
        let mut starts = Vec::new();
        for &spot in &layout.boxes {
            position.load([spot]);
            position.flood_reach(layout.squirrel);
            starts.push(place(spot, side_of(position, spot)));
            pace.spend(layout.len())?;
        }
        position.load([]);
        let mut distances = GoalDistances::new(4 * layout.len(), FAR);
        for &target in &layout.targets {
            macro_moves.explore_all(position, Way::Pull, [(target, Sides::ALL)], None);
            let mut table = vec![FAR; 4 * layout.len()];
            for state in macro_moves.states() {
                for side in state.cut.sides.members() {
                    table[place(state.spot, side)] = state.pushes;
                }
            }
            // Only a level without a matching may cost as much as `FAR`.
            if macro_moves
                .states()
                .last()
                .is_some_and(|state| state.pushes as usize * layout.boxes.len() >= FAR as usize / 4)
            {
                return Err(Stop::TooLarge);
            }
            for side in Direction::ALL {
                table[place(target, side)] = 0;
            }
            distances.add_goal(table);
            pace.spend(layout.len())?;
        }
        let potential = distances.matched(starts.len(), |index| starts[index], pace)?;
        let mut costs = Self {
            potentials: potential.table(),
            free: layout.table(Sides::empty()),
            matching: potential.matching.min(FAR),
            _lease: lease,
        };
        for to in layout.floor() {
            costs.free[to] = Sides::such_that(|side| {
                let BoxMove { to: from, room, .. } = BoxMove::new(layout, Way::Pull, to, side);
                room.is_floor()
                    && costs.potential(from, side) < FAR
                    && costs.potential(to, side) + 1 == costs.potential(from, side)
            });
        }
        Ok(costs)
    }

    /// Narrows the squirrel's sides with which a box may be pulled onto each spot to those that undo a free push.
    pub(crate) fn keep_free_pulls(&self, layout: &Layout, pulls: &mut BySpot<Sides>) {
        for spot in layout.floor() {
            pulls[spot] &= Sides::such_that(|side| self.free[layout.step(spot, side.opposite())].has(side));
        }
    }

    #[inline]
    fn potential(&self, spot: Spot, side: Direction) -> u32 {
        self.potentials[place(spot, side)]
    }

    /// The excess of so many `pushes` of one box, which take it from one spot and side of the squirrel to another.
    #[inline]
    pub(crate) fn excess(&self, from: (Spot, Direction), to: (Spot, Direction), pushes: u32) -> u32 {
        (pushes + self.potential(to.0, to.1)).saturating_sub(self.potential(from.0, from.1))
    }
}

fn side_of(position: &Position, spot: Spot) -> Direction {
    position.reached_sides(spot).members().next().expect("the squirrel reaches a lone box")
}
