//! A* over pushes, for any board and any number of boxes. It can pause.
//!
//! The bound on walking is worked out only when a position's turn comes. It may fall by more than a move costs, so a
//! position that is reached more cheaply is reopened.

use std::rc::Rc;

use super::fares::Fares;
use super::walk_bound::WalkBound;
use crate::grid::Direction;
use crate::search::{Buckets, Budget, Lease, Pace, Statistics, Stop};
use crate::sokoban::best_first::{Arrival, BestFirst, Ending, InHand, Look, Node, Policy, Queue, Shift, Via};
use crate::sokoban::deadlock::QuickDeadlocks;
use crate::sokoban::{BySpot, Layout, Push, Reach, Spot, Way, box_distances};
use crate::solver::sokoban::cost::{Cost, MoveCosts};

pub(super) struct AStar<'a> {
    rater: Rater<'a>,
    reach: Reach,
    deadlocks: QuickDeadlocks,
    /// An arrival's rank is the cost so far.
    search: BestFirst<Cost>,
    queue: Frontier,
    /// No solution that has not been found costs less.
    pub(super) bound: Cost,
    pub(super) statistics: Statistics,
    _lease: Lease,
}

impl<'a> AStar<'a> {
    pub(super) fn new(layout: &'a Layout, costs: MoveCosts, budget: &Budget) -> Result<Self, Stop> {
        const BYTES_A_SPOT: usize = 2 * Reach::BYTES_A_SPOT + 9;
        const BYTES_A_BOX: usize = 36;
        let lease = budget.lease(layout.len() * BYTES_A_SPOT + layout.boxes.len() * BYTES_A_BOX)?;
        let distances = box_distances(layout, Way::Pull, layout.targets.iter().copied());
        // Each part of a cost has 32 bits, and a solution that overflowed them would not fit in memory.
        let pushes_left: u64 = layout.boxes.iter().map(|&spot| u64::from(distances[spot])).sum();
        i32::try_from(pushes_left).map_err(|_| Stop::TooLarge)?;
        let mut rater = Rater { layout, costs, distances, walk_bound: WalkBound::new(layout), fares: None };
        budget.check()?;
        let mut search = BestFirst::new(layout, layout.boxes.len(), budget)?;
        search.begin(&layout.boxes);
        let start = Arrival::start(Cost::ZERO, layout.squirrel);
        let bound = rater.estimate(search.take_in_hand(layout, start.parent, start.via), Cost::ZERO, Cost::INFINITE);
        let mut queue = Frontier { buckets: Buckets::new(budget)?, has_tie_break: costs.push.minor() != 0 };
        queue.push(bound, start)?;
        Ok(Self {
            rater,
            reach: Reach::new(layout),
            deadlocks: QuickDeadlocks::new(layout, Way::Push, &layout.targets, budget)?,
            search,
            queue,
            bound,
            statistics: Statistics::default(),
            _lease: lease,
        })
    }

    /// Bounds the pushes that it queues from now on by `fares` too.
    pub(super) fn use_fares(&mut self, fares: Rc<Fares<'a>>) {
        self.rater.fares = Some(fares);
    }

    /// Does about so much `work`, or less if the bound comes to `upper`. Gives the pushes of a best solution if it
    /// finds one; the bound is then its cost. After an error the search must not be used.
    pub(super) fn advance(&mut self, work: u64, upper: Cost, budget: &Budget) -> Result<Option<Vec<Push>>, Stop> {
        let Self { rater, reach, deadlocks, search, queue, bound, statistics, .. } = self;
        let layout = rater.layout;
        let mut turn = Turn { rater, reach, bound, statistics, upper, work, pace: Pace::new(budget) };
        let ending = search.run(layout, &mut turn, queue, deadlocks);
        drop(turn);
        statistics.pruned += std::mem::take(&mut search.lost);
        statistics.duplicates += std::mem::take(&mut search.duplicates);
        let Ending::Goal(last) = ending? else { return Ok(None) };
        let push = |(_, shift): (Node, Shift)| Push { from: shift.from, direction: shift.side.opposite() };
        Ok(Some(search.shifts_to(last).into_iter().map(push).collect()))
    }
}

/// The lower bound on what is left.
struct Rater<'a> {
    layout: &'a Layout,
    costs: MoveCosts,
    /// To the nearest target. Their sum over the boxes falls by at most one with each push.
    distances: BySpot<u32>,
    walk_bound: WalkBound<'a>,
    fares: Option<Rc<Fares<'a>>>,
}

impl Rater<'_> {
    fn pushes_left(&self, boxes: &[Spot]) -> u32 {
        boxes.iter().map(|&spot| self.distances[spot]).sum()
    }

    /// A lower bound on the solutions through the position in hand, which was reached at `cost`.
    fn estimate(&mut self, hand: &InHand, cost: Cost, upper: Cost) -> Cost {
        let pushes = self.pushes_left(&hand.boxes);
        let mut moves = pushes;
        if !self.costs.walking_is_free() {
            let enough = upper.major().saturating_sub(cost.major());
            moves = moves.max(self.walk_bound.moves(&hand.boxes, &hand.has_box, hand.squirrel, enough));
        }
        cost + self.costs.total(moves, pushes)
    }
}

/// Arrivals by their estimate: the cost so far plus the bound on the rest.
struct Frontier {
    buckets: Buckets<Arrival<Cost>>,
    /// Where the objective has none, that half of a key puts the positions that have come furthest first.
    has_tie_break: bool,
}

impl Frontier {
    #[inline]
    fn push(&mut self, estimate: Cost, arrival: Arrival<Cost>) -> Result<(), Stop> {
        let key = if self.has_tie_break { estimate } else { Cost::new(estimate.major(), !arrival.rank.major()) };
        self.buckets.push(key.0, arrival)
    }

    fn lowest_estimate(&self) -> Option<Cost> {
        let key = Cost(self.buckets.lowest_key()?);
        Some(if self.has_tie_break { key } else { Cost::new(key.major(), 0) })
    }
}

impl Queue<Cost> for Frontier {
    #[inline]
    fn pop_best(&mut self) -> Option<Arrival<Cost>> {
        self.buckets.pop().map(|(_, arrival)| arrival)
    }
}

/// The policy of one call of [`AStar::advance`].
struct Turn<'a, 'b> {
    rater: &'a mut Rater<'b>,
    reach: &'a mut Reach,
    bound: &'a mut Cost,
    statistics: &'a mut Statistics,
    upper: Cost,
    work: u64,
    pace: Pace<'a>,
}

impl Policy for Turn<'_, '_> {
    type Rank = Cost;
    type Queue = Frontier;

    fn pauses(&mut self, queue: &Frontier) -> Result<bool, Stop> {
        if self.pace.total >= self.work {
            return Ok(true);
        }
        *self.bound = queue.lowest_estimate().map_or(self.upper, |estimate| estimate.min(self.upper));
        self.pace.spend(8 * self.rater.layout.boxes.len() + 16)?;
        Ok(*self.bound == self.upper)
    }

    fn look(&mut self, hand: &InHand, via: Via) -> Result<Look, Stop> {
        let Rater { layout, costs, walk_bound, .. } = &*self.rater;
        if hand.boxes.iter().all(|&spot| layout.is_target(spot)) {
            return Ok(Look::Goal);
        }
        if matches!(via, Via::Shift(_)) {
            self.pace.spend(if costs.walking_is_free() { layout.len() } else { walk_bound.work() })?;
        }
        if !costs.walking_is_free() {
            return Ok(Look::Store(hand.squirrel));
        }
        self.reach.explore(layout, hand.squirrel, |spot| hand.has_box[spot]);
        Ok(Look::Store(self.reach.lowest()))
    }

    fn reopens(old: Cost, new: Cost) -> bool {
        new < old
    }

    fn expand(
        &mut self,
        hand: &InHand,
        parent: Node,
        arrival: Arrival<Cost>,
        queue: &mut Frontier,
    ) -> Result<(), Stop> {
        let cost = arrival.rank;
        // A push was queued under a rough estimate. If the full one is higher, the position waits again.
        if matches!(arrival.via, Via::Shift(_)) {
            let estimate = self.rater.estimate(hand, cost, self.upper);
            if estimate >= self.upper {
                return Ok(());
            } else if estimate > *self.bound {
                return queue.push(estimate, Arrival { rank: cost, parent, via: Via::Revisit });
            }
        }
        let Rater { layout, costs, distances, fares, .. } = &*self.rater;
        // Where walking is free, the look has found the squirrel's region.
        if !costs.walking_is_free() {
            self.reach.explore(layout, hand.squirrel, |spot| hand.has_box[spot]);
        }
        let pushes_left = self.rater.pushes_left(&hand.boxes);
        let fares = fares.as_ref().map(|fares| (fares, fares.total(&hand.boxes, hand.squirrel)));
        let statistics = &mut *self.statistics;
        statistics.expanded += 1;
        statistics.depth = statistics.depth.max(cost.major() as usize);
        statistics.count_at_depth(cost.major() as usize, 1);
        for push in hand.boxes.iter().flat_map(|&from| Direction::ALL.map(|direction| Push { from, direction })) {
            let Some(steps) = self.reach.steps_to(push.behind(layout)) else { continue };
            let shift = Shift { from: push.from, to: push.to(layout), side: push.direction.opposite() };
            if !shift.to.is_floor() || hand.has_box[shift.to] {
                continue;
            }
            statistics.generated += 1;
            let cost = cost + costs.total(steps + 1, 1);
            let moves_left = fares.map_or(Some(0), |(fares, total)| fares.moves_after(total, push));
            let estimate = moves_left.filter(|_| layout.is_live(shift.to)).map_or(Cost::INFINITE, |moves| {
                let pushes = pushes_left + distances[shift.to] - distances[shift.from];
                cost + costs.total(moves.max(pushes), pushes)
            });
            if estimate < self.upper {
                queue.push(estimate.max(*self.bound), Arrival { rank: cost, parent, via: Via::Shift(shift) })?;
            } else {
                statistics.pruned += 1;
            }
        }
        statistics.set_frontier(queue.buckets.len());
        self.pace.spend(self.reach.spots().len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Board;
    use crate::sokoban::Pruning;
    use crate::solver::Objective;

    #[test]
    fn the_shared_deadlock_tests_end_the_search_at_once() {
        // No dead square and no freezing shows that the first push is fatal: only the squirrel's side does.
        let puzzle = Board::sokoban(".@$      ").check().unwrap();
        let budget = Budget::unlimited();
        let layout = &Layout::new(&puzzle, Pruning::DEAD_SQUARES, &budget).unwrap().unwrap();
        let mut search = AStar::new(layout, MoveCosts::of(Objective::Pushes), &budget).unwrap();
        assert_eq!(search.advance(u64::MAX, Cost::INFINITE, &budget), Ok(None));
        assert_eq!((search.bound, search.statistics.expanded), (Cost::INFINITE, 1));
    }
}
