//! The tests that need no search, and so can be put to every move of any search.

use super::{Freeze, Patterns};
use crate::grid::Direction;
use crate::search::{Budget, Lease, Stop};
use crate::sokoban::position::{Islands, MacroMoves, Position};
use crate::sokoban::{BoxMove, BySpot, Layout, Sides, Spot, Way};

/// On a larger board, telling the squirrel's sides apart would take over a megabyte and a millisecond at each start.
const MAX_SPOTS_FOR_SIDES: usize = 1 << 12;

/// They call a position lost only if its boxes can never all be on goals, so they keep every solution.
#[derive(Debug)]
pub(crate) struct QuickDeadlocks {
    way: Way,
    /// The squirrel's sides with which a lone box may still reach a goal. More boxes only ever hinder.
    live: BySpot<Sides>,
    freeze: Freeze,
    /// What the full tests have learnt. A search without those has none.
    pub(super) patterns: Patterns,
    _lease: Lease,
}

impl QuickDeadlocks {
    /// For a search that brings boxes to `goals`. When pushing, those must be targets.
    pub(crate) fn new(layout: &Layout, way: Way, goals: &[Spot], budget: &Budget) -> Result<Self, Stop> {
        debug_assert!(way == Way::Pull || goals.iter().all(|&goal| layout.is_target(goal)));
        if layout.len() > MAX_SPOTS_FOR_SIDES {
            return Self::with_live(layout, way, layout.table(Sides::ALL), budget);
        }
        let islands = Islands::new(layout, budget)?;
        let _lease = budget.lease(layout.len() * (Position::BYTES_A_SPOT + MacroMoves::BYTES_A_SPOT))?;
        let live = MacroMoves::new(layout).live_sides(&Position::new(&islands), way, goals).clone();
        Self::with_live(layout, way, live, budget)
    }

    /// For a search that has the table of live sides already.
    pub(crate) fn with_live(layout: &Layout, way: Way, live: BySpot<Sides>, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.lease(layout.len() * size_of::<(Sides, bool)>())?;
        Ok(Self { way, live, freeze: Freeze::new(layout), patterns: Patterns::new(budget)?, _lease: lease })
    }

    /// Whether a position is plainly lost in which a box has just come to `moved`, with the squirrel on its `side`.
    /// `has_box` must be false for the wall.
    #[inline]
    pub(crate) fn is_lost(
        &mut self,
        layout: &Layout,
        moved: Spot,
        side: Direction,
        has_box: impl Fn(Spot) -> bool,
    ) -> bool {
        !self.live[moved].has(side) || self.is_lost_among_others(layout, moved, layout.step(moved, side), has_box)
    }

    /// [`QuickDeadlocks::is_lost`] for one more box on `spot`, after a macro move, which keeps to the live sides.
    #[inline]
    pub(crate) fn is_deadlock(&mut self, position: &Position, spot: Spot, squirrel: Spot) -> bool {
        self.is_lost_among_others(position.layout, spot, squirrel, |other| (other == spot) | position.has_box(other))
    }

    /// [`QuickDeadlocks::is_lost`] after moving the box on `from` from its `side`, onto a free spot.
    pub(crate) fn is_fatal_move(&mut self, position: &Position, from: Spot, side: Direction) -> bool {
        let to = BoxMove::new(position.layout, self.way, from, side).to;
        self.is_lost(position.layout, to, side, |other| other == to || other != from && position.has_box(other))
    }

    /// The rules about more than one box. A new one goes here.
    #[inline]
    fn is_lost_among_others(
        &mut self,
        layout: &Layout,
        moved: Spot,
        squirrel: Spot,
        has_box: impl Fn(Spot) -> bool,
    ) -> bool {
        self.way == Way::Push && self.freeze.is_deadlock(layout, moved, &has_box)
            || self.patterns.match_at(moved, squirrel, has_box)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::random;
    use crate::sokoban::route::pushes;
    use crate::sokoban::{Pruning, UNREACHABLE, box_distances};
    use crate::solver::{Objective, unpruned};

    #[test]
    fn no_position_on_a_solution_is_lost_either_way() {
        let mut random = fastrand::Rng::with_seed(1);
        let budget = Budget::unlimited();
        let mut tested = 0;
        let mut lost_by_side = 0;
        for puzzle in (0..1000).map(|_| random::sokoban(&mut random, 5, 3)) {
            let Some(layout) = &Layout::new(&puzzle, Pruning::DEAD_SQUARES, &budget).unwrap() else { continue };
            let mut pushing = QuickDeadlocks::new(layout, Way::Push, &layout.targets, &budget).unwrap();
            let mut pulling = QuickDeadlocks::new(layout, Way::Pull, &layout.boxes, &budget).unwrap();
            let mut has_box = layout.marks(&layout.boxes);
            for push in pushes(&puzzle, &unpruned(&puzzle, Objective::Moves).unwrap_or_default()) {
                let push = layout.numbered(push);
                let side = push.direction.opposite();
                assert!(!pulling.is_lost(layout, push.from, side, |spot| has_box[spot]), "{puzzle:?}");
                has_box[push.from] = false;
                has_box[push.to(layout)] = true;
                assert!(!pushing.is_lost(layout, push.to(layout), side, |spot| has_box[spot]), "{puzzle:?}");
                tested += 1;
            }
            let distances = box_distances(layout, Way::Pull, layout.targets.iter().copied());
            for spot in layout.floor().filter(|&spot| distances[spot] != UNREACHABLE) {
                let floor = Sides::such_that(|side| layout.step(spot, side).is_floor());
                lost_by_side += usize::from(pushing.live[spot] != floor);
            }
        }
        assert!(tested > 100 && lost_by_side > 100, "{tested} {lost_by_side}");
    }
}
