//! Breadth-first search over spots: where the squirrel can walk, and where a lone box can go.

use std::hint::select_unpredictable;

use super::{BoxMove, BySpot, Layout, Spot, Way};
use crate::grid::Direction;

/// The distance of a spot to which no way leads.
pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// The spots that a search reached, with their distances. One value serves any number of searches.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    steps: BySpot<u32>,
    /// The first `len` are the spots reached, nearest first.
    queue: Vec<Spot>,
    len: usize,
}

impl Reach {
    pub(crate) const BYTES_A_SPOT: usize = size_of::<(u32, Spot)>();

    pub(crate) fn new(layout: &Layout) -> Self {
        Self { steps: layout.table(UNREACHABLE), queue: vec![Spot::WALL; layout.len() + 1], len: 0 }
    }

    /// The steps from the nearest target, with no box in the way.
    pub(crate) fn from_targets(layout: &Layout) -> Self {
        let mut reach = Self::new(layout);
        reach.flood(layout, layout.targets.iter().copied(), |_, _, to| to.is_floor(), |_, _| false);
        reach
    }

    /// Finds all that the squirrel can walk to from `start`. `has_box` is also asked about the wall.
    #[inline]
    pub(crate) fn explore(&mut self, layout: &Layout, start: Spot, has_box: impl Fn(Spot) -> bool) {
        self.explore_until(layout, start, has_box, |_, _| false);
    }

    /// As [`Reach::explore`], but leaves off at the first spot for which `is_enough(spot, steps)`.
    /// All spots as near as that one have then been reached.
    #[inline]
    pub(crate) fn explore_until(
        &mut self,
        layout: &Layout,
        start: Spot,
        has_box: impl Fn(Spot) -> bool,
        is_enough: impl Fn(Spot, u32) -> bool,
    ) {
        self.flood(layout, [start], |_, _, to| to.is_floor() & !has_box(to), is_enough);
    }

    /// Spreads from `starts` wherever `can_step(from, direction, to)`, which must be false for a step into the wall.
    #[inline]
    pub(crate) fn flood(
        &mut self,
        layout: &Layout,
        starts: impl IntoIterator<Item = Spot>,
        can_step: impl Fn(Spot, Direction, Spot) -> bool,
        is_enough: impl Fn(Spot, u32) -> bool,
    ) {
        let (steps, queue) = (&mut self.steps.0[..], &mut self.queue[..]);
        for spot in &queue[..self.len] {
            steps[spot.index()] = UNREACHABLE;
        }
        let (mut next, mut end) = (0, 0);
        for start in starts {
            queue[end] = start;
            end += usize::from(std::mem::take(&mut steps[start.index()]) == UNREACHABLE);
        }
        while next < end && !is_enough(queue[next], steps[queue[next].index()]) {
            let (from, further) = (queue[next], steps[queue[next].index()] + 1);
            next += 1;
            // Walls cannot be predicted, so each neighbour is written to the queue and then counted or not.
            for (direction, to) in Direction::ALL.into_iter().zip(layout.neighbours(from)) {
                let known = &mut steps[to.index()];
                let is_new = (*known == UNREACHABLE) & can_step(from, direction, to);
                *known = select_unpredictable(is_new, further, *known);
                queue[end] = to;
                end += usize::from(is_new);
            }
        }
        self.len = end;
    }

    /// As [`Reach::explore`], from one set of spots to another. It is quicker, as it keeps no distances.
    pub(crate) fn fill_region(&mut self, layout: &Layout, start: Spot, boxes: &[u64], region: &mut [u64]) {
        debug_assert_eq!(self.len, 0, "the queue holds no other search");
        region.copy_from_slice(boxes);
        Spot::WALL.put(region);
        start.put(region);
        self.queue[0] = start;
        let (mut next, mut end) = (0, 1);
        while next < end {
            for to in layout.neighbours(self.queue[next]) {
                self.queue[end] = to;
                end += usize::from(!to.is_in(region));
                to.put(region);
            }
            next += 1;
        }
        Spot::WALL.toggle(region);
        for (word, boxes) in region.iter_mut().zip(boxes) {
            *word ^= boxes;
        }
    }

    /// The length of a shortest way to `spot`, if it was reached.
    #[inline]
    pub(crate) fn steps_to(&self, spot: Spot) -> Option<u32> {
        Some(self.steps[spot]).filter(|&steps| steps != UNREACHABLE)
    }

    /// The spots reached, nearest first.
    #[inline]
    pub(crate) fn spots(&self) -> &[Spot] {
        &self.queue[..self.len]
    }

    /// The lowest spot reached, which names the region.
    pub(crate) fn lowest(&self) -> Spot {
        self.spots().iter().copied().min().unwrap_or(Spot::WALL)
    }

    /// Appends a shortest walk to `end`; `None` if that was not reached.
    pub(crate) fn append_walk(&self, layout: &Layout, end: Spot, moves: &mut Vec<Direction>) -> Option<()> {
        let (first, mut spot) = (moves.len(), end);
        for steps in (0..self.steps_to(end)?).rev() {
            let back = Direction::ALL.into_iter().find(|&back| self.steps[layout.step(spot, back)] == steps)?;
            moves.push(back.opposite());
            spot = layout.step(spot, back);
        }
        moves[first..].reverse();
        Some(())
    }
}

/// For each spot, a lower bound on the moves that bring a box there from the nearest of `starts`, or [`UNREACHABLE`].
/// The squirrel is taken to get to any side of the box that is floor. Pulling from the targets gives the pushes to
/// them.
#[inline]
pub(crate) fn box_distances(layout: &Layout, way: Way, starts: impl IntoIterator<Item = Spot>) -> BySpot<u32> {
    let can_move =
        |from, direction, to: Spot| to.is_floor() & BoxMove::toward(layout, way, from, direction).room.is_floor();
    let mut reach = Reach::new(layout);
    reach.flood(layout, starts, can_move, |_, _| false);
    reach.steps
}
