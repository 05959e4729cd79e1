//! Macro moves: everywhere that one box can be taken while the others stay.

use std::ops::ControlFlow;

use super::{Cut, Position};
use crate::grid::Direction;
use crate::sokoban::{BoxMove, BySpot, Layout, Push, Sides, Spot, Way};

/// Where a macro move has brought its box and the squirrel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxState {
    pub(crate) spot: Spot,
    /// The squirrel's side on arrival.
    pub(crate) side: Direction,
    pub(crate) cut: Cut,
    pub(crate) pushes: u32,
    previous: u32,
}

impl BoxState {
    #[inline]
    pub(crate) fn squirrel(&self, layout: &Layout) -> Spot {
        layout.step(self.spot, self.side)
    }
}

/// Breadth-first search over a box's spot and the squirrel's side. One value serves any number of searches.
#[derive(Debug)]
pub(crate) struct MacroMoves {
    seen: BySpot<Sides>,
    states: Vec<BoxState>,
    starts: usize,
}

impl MacroMoves {
    pub(crate) const BYTES_A_SPOT: usize = 1 + 4 * size_of::<BoxState>();

    pub(crate) fn new(layout: &Layout) -> Self {
        Self { seen: layout.table(Sides::empty()), states: Vec::new(), starts: 0 }
    }

    /// Follows a box that is lifted off the board from each of `starts`, with the squirrel on any of the sides given.
    /// It goes only where `live` has the squirrel's side, and stops at the first state that `is_end` accepts.
    /// The position's components must be joined.
    #[inline]
    pub(crate) fn explore(
        &mut self,
        position: &Position,
        way: Way,
        starts: impl IntoIterator<Item = (Spot, Sides)>,
        live: Option<&BySpot<Sides>>,
        is_end: impl Fn(&BoxState) -> bool,
    ) -> ControlFlow<BoxState> {
        for state in self.states.drain(..) {
            self.seen[state.spot] = Sides::empty();
        }
        for (spot, sides) in starts {
            for side in sides.members() {
                if !self.seen[spot].has(side) && position.is_free(position.layout.step(spot, side)) {
                    self.arrive(position, spot, side, 0, 0);
                }
            }
        }
        self.starts = self.states.len();
        let mut next = 0;
        while let Some(&BoxState { spot, cut, pushes, .. }) = self.states.get(next) {
            for side in cut.sides.members() {
                let BoxMove { to, room, .. } = BoxMove::new(position.layout, way, spot, side);
                let open = live.map_or(Sides::ALL, |live| live[to]) - self.seen[to];
                if open.has(side) & position.is_free(to) & position.is_free(room) {
                    let state = self.arrive(position, to, side, pushes + 1, next as u32);
                    if is_end(&state) {
                        return ControlFlow::Break(state);
                    }
                }
            }
            next += 1;
        }
        ControlFlow::Continue(())
    }

    /// As [`MacroMoves::explore`], to the end.
    pub(crate) fn explore_all(
        &mut self,
        position: &Position,
        way: Way,
        starts: impl IntoIterator<Item = (Spot, Sides)>,
        live: Option<&BySpot<Sides>>,
    ) {
        let _ = self.explore(position, way, starts, live, |_| false);
    }

    /// The squirrel's sides with which a lone box that goes `way` can reach one of `goals`. `empty` must have no box.
    pub(crate) fn live_sides(&mut self, empty: &Position, way: Way, goals: &[Spot]) -> &BySpot<Sides> {
        self.explore_all(empty, way.opposite(), goals.iter().map(|&goal| (goal, Sides::ALL)), None);
        &self.seen
    }

    #[inline]
    fn arrive(&mut self, position: &Position, spot: Spot, side: Direction, pushes: u32, previous: u32) -> BoxState {
        let state = BoxState { spot, side, cut: position.cut(spot, side), pushes, previous };
        self.seen[spot] |= state.cut.sides;
        self.states.push(state);
        state
    }

    /// All that the last search found, nearest first, from the starts themselves.
    #[inline]
    pub(crate) fn states(&self) -> &[BoxState] {
        &self.states
    }

    /// The states that take at least one push.
    #[inline]
    pub(crate) fn moves(&self) -> &[BoxState] {
        &self.states[self.starts..]
    }

    /// The sides with which the last search reached each spot.
    pub(crate) fn reached(&self) -> &BySpot<Sides> {
        &self.seen
    }

    /// Appends the moves that lead to `end` in the last search, which went `way`. A pull is given as the push that undoes it.
    pub(crate) fn append_pushes(&self, way: Way, mut end: BoxState, pushes: &mut Vec<Push>) {
        let first = pushes.len();
        while end.pushes > 0 {
            let before = self.states[end.previous as usize];
            pushes.push(Push {
                from: if way == Way::Push { before.spot } else { end.spot },
                direction: end.side.opposite(),
            });
            end = before;
        }
        pushes[first..].reverse();
    }
}
