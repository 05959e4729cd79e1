//! What each push wastes, measured against a cheapest matching of boxes to targets.
//!
//! A box has a [potential](crate::sokoban::potentials) for each spot and side of the squirrel.
//! A push's reduced cost is one, less the potential that it takes off, and is never negative. Summed over a solution
//! the potentials cancel, so its pushes are at least the matching's cost plus its *excess*: the sum of its reduced costs.

use crate::grid::Direction;
use crate::search::{Lease, Stop};
use crate::sokoban::position::Scratch;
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
    /// The squirrel's sides with which a push onto each spot wastes nothing; or a pull, in costs for pulling.
    pub(crate) free: BySpot<Sides>,
    /// The cost of the matching, which is [`FAR`] if there is none.
    pub(crate) matching: u32,
    _lease: Lease,
}

impl ReducedCosts {
    pub(crate) fn new(scratch: &mut Scratch) -> Result<Self, Stop> {
        let starts = start_sides(scratch)?;
        let Scratch { spare: position, macro_moves, pace, .. } = scratch;
        let layout = position.layout;
        let lease = pace.budget.lease(Self::bytes(layout))?;
        let _distances = pace.budget.lease(layout.len() * layout.targets.len() * size_of::<[u32; 4]>())?;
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
        let potential = distances.matched(starts.len(), |index| place(starts[index].0, starts[index].1), pace)?;
        Ok(Self::with_potentials(layout, potential.table(), potential.matching.min(FAR), lease))
    }

    fn with_potentials(layout: &Layout, potentials: Vec<u32>, matching: u32, lease: Lease) -> Self {
        let mut costs = Self { potentials, free: layout.table(Sides::empty()), matching, _lease: lease };
        for to in layout.floor() {
            costs.free[to] = Sides::such_that(|side| {
                let BoxMove { to: from, room, .. } = BoxMove::new(layout, Way::Pull, to, side);
                room.is_floor()
                    && costs.potential(from, side) < FAR
                    && costs.potential(to, side) + 1 == costs.potential(from, side)
            });
        }
        costs
    }

    /// The same costs for pulling boxes out of `zone`, which holds the targets. A way from the zone's edge or from a
    /// start to a target wastes as much as before, but that is charged to its last pushes, and so to the first pulls.
    pub(crate) fn for_pulling(&self, zone: &BySpot<bool>, scratch: &mut Scratch) -> Result<Self, Stop> {
        let starts = start_sides(scratch)?;
        let Scratch { spare: position, macro_moves, pace, .. } = scratch;
        let layout = position.layout;
        let lease = pace.budget.lease(Self::bytes(layout))?;
        let is_at_edge = |&spot: &Spot| !zone[spot] && layout.neighbours(spot).into_iter().any(|next| zone[next]);
        let fixed_spots = layout.floor().filter(is_at_edge).chain(layout.targets.iter().copied());
        let fixed = fixed_spots.flat_map(|spot| Direction::ALL.map(|side| (spot, side))).chain(starts);
        // The least potentials that agree with the fixed ones, and that no push lowers by more than one.
        let mut potentials = vec![0; 4 * layout.len()];
        position.load([]);
        for (spot, side) in fixed {
            let potential = self.potential(spot, side);
            if potential >= FAR || potentials[place(spot, side)] >= potential {
                continue;
            }
            macro_moves.explore_all(position, Way::Push, [(spot, Sides::such_that(|other| other == side))], None);
            for state in macro_moves.states() {
                for side in state.cut.sides.members() {
                    let least = &mut potentials[place(state.spot, side)];
                    *least = potential.saturating_sub(state.pushes).max(*least);
                }
            }
            pace.spend(2 * macro_moves.states().len())?;
        }
        let pushing = Self::with_potentials(layout, potentials, self.matching, lease);
        let mut free = layout.table(Sides::ALL);
        pushing.keep_free_pulls(layout, &mut free);
        Ok(Self { free, ..pushing })
    }

    fn bytes(layout: &Layout) -> usize {
        layout.len() * (size_of::<[u32; 4]>() + 1)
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

/// Where each box starts, with a side that the squirrel could walk to if it were the only one.
fn start_sides(scratch: &mut Scratch) -> Result<Vec<(Spot, Direction)>, Stop> {
    let Scratch { spare: position, pace, .. } = scratch;
    let layout = position.layout;
    let with_side = |&spot: &Spot| {
        position.load([spot]);
        position.flood_reach(layout.squirrel);
        pace.spend(layout.len())?;
        Ok((spot, position.reached_sides(spot).members().next().expect("the squirrel reaches a lone box")))
    };
    layout.boxes.iter().map(with_side).collect()
}
