//! A* for the best way to put a few free boxes back among the pushes of the others.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Costs;
use super::guide::{self, Guide};
use super::stretch::Stretch;
use crate::grid::Direction;
use crate::search::{Buckets, Budget, Pace, Statistics, Stop};
use crate::sokoban::deadlock::QuickDeadlocks;
use crate::sokoban::potentials::final_total;
use crate::sokoban::{BySpot, Layout, Push, Reach, Spot, UNREACHABLE, Way, members};
use crate::solver::sokoban::cost::Cost;

/// The most boxes that may be free.
pub(super) const MAX_FREE: usize = 5;

/// Where the free boxes are, in descending order and then walls.
type Free = [Spot; MAX_FREE];

/// A position: the guide's boxes at `time`, and the free ones.
#[derive(Clone, Copy, Debug)]
struct Node {
    free: Free,
    time: u32,
    squirrel: Spot,
    cost: Cost,
    parent: u32,
    /// The first push and the length of the box line that led here; `None` for a run of the guide.
    line: Option<(Push, u32)>,
}

/// How a search ended.
pub(super) struct Found {
    /// The best way through, if one is within the bound.
    pub(super) pushes: Option<Vec<Push>>,
    pub(super) is_finished: bool,
}

/// The ways through a stretch that make the guide's runs in their order, and any pushes of the free boxes between them.
pub(super) struct Vicinity<'a> {
    pub(super) layout: &'a Layout,
    pub(super) costs: Costs,
    pub(super) stretch: &'a Stretch,
    pub(super) guide: &'a Guide,
    pub(super) free: &'a [Spot],
    /// Where the free boxes may end.
    pub(super) goals: &'a [Spot],
    pub(super) potentials: &'a BySpot<u32>,
    /// Nothing dearer is of interest.
    pub(super) bound: Cost,
}

/// What one search after another can use again.
pub(super) struct Scratch {
    pub(super) reach: Reach,
    pub(super) random: Rng,
    pub(super) statistics: Statistics,
    /// A stretch ends on a solution, so a position that cannot be solved cannot lead to that end either. The tests
    /// may therefore take the targets as goals, wherever the free boxes are to go.
    deadlocks: QuickDeadlocks,
    /// All the boxes of the node in hand, as a set, and room for another such set.
    boxes: [Vec<u64>; 2],
    children: Vec<Node>,
}

impl Scratch {
    pub(super) fn new(layout: &Layout, seed: u64, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            reach: Reach::new(layout),
            random: Rng::with_seed(seed),
            statistics: Statistics::default(),
            deadlocks: QuickDeadlocks::new(layout, Way::Push, &layout.targets, budget)?,
            boxes: [layout.set([]), layout.set([])],
            children: Vec::new(),
        })
    }
}

impl Vicinity<'_> {
    /// Looks for the cheapest way, among up to `max_nodes` positions. The choice among equals is random.
    pub(super) fn search(&self, max_nodes: usize, scratch: &mut Scratch, pace: &mut Pace) -> Result<Found, Stop> {
        const BYTES_A_NODE: usize = 3 * size_of::<Node>() + 8 * size_of::<(u64, u64)>();
        let (mut nodes, mut open, mut lease) = (Vec::new(), Buckets::new(pace.budget)?, pace.budget.lease(0)?);
        // For each placing of the boxes, the sides of them on which the squirrel has been.
        let mut closed = FxHashMap::<u64, u64>::default();
        let (mut finish, mut bound, mut is_finished) = (None, self.bound, true);
        let final_potential = final_total(self.goals.iter().map(|&goal| self.potentials[goal]), self.free.len());
        let (free, squirrel) = (sorted(self.free.iter().copied()), self.stretch.squirrel);
        open.push(0, Node { free, time: 0, squirrel, cost: Cost::ZERO, parent: 0, line: None })?;

        while let Some((_, node)) = open.pop().filter(|&(estimate, _)| finish.is_none() || Cost(estimate) < bound) {
            pace.spend(8)?;
            if !self.enter(&node, closed.entry(hash(&node)).or_default(), scratch) {
                continue;
            } else if nodes.len() == max_nodes {
                is_finished = false;
                break;
            } else if nodes.len() == nodes.capacity() {
                lease.resize(nodes.len() * BYTES_A_NODE)?;
            }
            pace.spend(scratch.reach.spots().len() + self.layout.words())?;
            let number = nodes.len() as u32;
            nodes.push(node);
            if let Some(cost) = self.final_cost(&node, &scratch.reach).filter(|&cost| cost <= bound) {
                (finish, bound) = (Some(number), cost);
            }
            self.expand(&node, number, scratch, pace)?;
            for child in &scratch.children {
                let potential =
                    self.free_of(child).iter().map(|&spot| self.potentials[spot]).fold(0, u32::saturating_add);
                if potential != UNREACHABLE {
                    let left = self.costs.line(1) * potential.saturating_sub(final_potential);
                    let estimate = child.cost + self.guide.rest(child.time) + left;
                    if estimate <= bound {
                        open.push(estimate.0, *child)?;
                    }
                }
            }
        }
        Ok(Found { pushes: finish.map(|last| self.pushes(&nodes, last)), is_finished })
    }

    #[inline]
    fn free_of<'n>(&self, node: &'n Node) -> &'n [Spot] {
        &node.free[..self.free.len()]
    }

    /// Where the box of the last run stands, or the wall before the first.
    #[inline]
    fn last_run_end(&self, node: &Node) -> Spot {
        node.time.checked_sub(1).map_or(Spot::WALL, |time| self.guide.runs[time as usize].end)
    }

    /// Where the box that was just pushed stands.
    #[inline]
    fn pushed(&self, node: &Node) -> Spot {
        node.line.map_or(self.last_run_end(node), |(push, _)| self.layout.step(node.squirrel, push.direction))
    }

    /// Sets up `scratch` for `node`, unless that is a deadlock or the squirrel is on a side that was `seen`.
    ///
    /// The squirrel is always beside a free box or that of the last run. So a bit for each of their sides tells its
    /// places apart, and a duplicate is known without a flood.
    #[inline]
    fn enter(&self, node: &Node, seen: &mut u64, scratch: &mut Scratch) -> bool {
        let Scratch { reach, deadlocks, boxes: [boxes, _], statistics, .. } = scratch;
        let (layout, pushed) = (self.layout, self.pushed(node));
        let own_sides = self.sides(node, |spot| spot == node.squirrel);
        if *seen & own_sides != 0 {
            statistics.duplicates += 1;
            return false;
        }
        *seen |= own_sides;
        boxes.copy_from_slice(self.guide.boxes(node.time));
        for spot in self.free_of(node) {
            spot.put(boxes);
        }
        if pushed.is_floor()
            && deadlocks.is_lost(layout, pushed, layout.direction(pushed, node.squirrel), |spot| spot.is_in(boxes))
        {
            statistics.pruned += 1;
            return false;
        }
        reach.explore(layout, node.squirrel, |spot| spot.is_in(boxes));
        if self.costs.walking_is_free() {
            *seen |= self.sides(node, |spot| reach.steps_to(spot).is_some());
        }
        true
    }

    #[inline]
    fn sides(&self, node: &Node, test: impl Fn(Spot) -> bool) -> u64 {
        let boxes = self.free_of(node).iter().copied().chain([self.last_run_end(node)]);
        boxes.flat_map(|spot| self.layout.neighbours(spot)).fold(0, |sides, spot| sides << 1 | u64::from(test(spot)))
    }

    /// The cost with the walk to the exit, if the stretch can end at `node`.
    #[inline]
    fn final_cost(&self, node: &Node, reach: &Reach) -> Option<Cost> {
        let is_placed = |spot| self.goals.contains(spot);
        if (node.time as usize) < self.guide.runs.len() || !self.free_of(node).iter().all(is_placed) {
            return None;
        }
        Some(node.cost + self.costs.walk(reach.steps_to(self.stretch.exit.unwrap_or(node.squirrel))?))
    }

    /// Lists the children of the node that was entered, which has the number `parent`. The last is tried first.
    #[inline]
    fn expand(&self, node: &Node, parent: u32, scratch: &mut Scratch, pace: &mut Pace) -> Result<(), Stop> {
        let Self { layout, costs, guide, .. } = *self;
        let Scratch { reach, random, boxes: [boxes, moved], children, statistics, .. } = scratch;
        children.clear();
        let mut directions = Direction::ALL;
        directions.rotate_left(random.usize(..4));
        for (index, &from) in self.free_of(node).iter().enumerate() {
            for first in directions.map(|direction| Push { from, direction }) {
                let Some(steps) = reach.steps_to(first.behind(layout)) else { continue };
                let is_open =
                    |push: &Push| self.potentials[push.to(layout)] != UNREACHABLE && !push.to(layout).is_in(boxes);
                let longest = if costs.counts_lines() { u32::MAX } else { 1 };
                for (length, last) in (1..=longest).zip(line(layout, first).take_while(is_open)) {
                    let (mut free, cost) = (node.free, node.cost + costs.walk(steps) + costs.line(length));
                    replace(&mut free, index, last.to(layout));
                    let line = Some((first, length));
                    let child = Node { free, time: node.time, squirrel: last.from, cost, parent, line };
                    children.push(child);
                    self.skip_ahead(&child, boxes, [from, last.to(layout)], moved, children);
                }
            }
        }
        if let Some(run) = guide.runs.get(node.time as usize)
            && let Some(steps) = reach.steps_to(run.squirrel[0])
        {
            let cost = if self.free_of(node).iter().any(|spot| spot.is_in(guide.footprint(node.time))) {
                guide::make(layout, &self.stretch.pushes[run.pushes.clone()], boxes, costs, reach, pace, drop)?
            } else {
                Some(run.cost)
            };
            if let Some(cost) = cost {
                let (time, squirrel, cost) = (node.time + 1, run.squirrel[1], node.cost + costs.walk(steps) + cost);
                children.push(Node { free: node.free, time, squirrel, cost, parent, line: None });
            }
        }
        // Among equals, going on with the same box keeps its pushes together. Then mostly the guide comes first.
        if !children.is_empty() && random.u8(..3) == 0 {
            let turn = random.usize(..children.len());
            children.rotate_left(turn);
        }
        let pushed = self.pushed(node);
        children.sort_by_key(|child| child.line.is_some_and(|(push, _)| push.from == pushed));
        statistics.expanded += 1;
        statistics.generated += children.len() as u64;
        pace.spend(children.len())
    }

    /// Boxes are all alike, so a free box may do the work of the guide's. Adds `child` again for each later time
    /// whose boxes are all in place; those left over are then the free ones.
    #[inline]
    fn skip_ahead(&self, child: &Node, boxes: &[u64], [from, to]: [Spot; 2], moved: &mut [u64], out: &mut Vec<Node>) {
        for time in self.guide.arrivals(to, child.time) {
            moved.copy_from_slice(boxes);
            from.toggle(moved);
            to.toggle(moved);
            let needed = self.guide.boxes(time);
            if needed.iter().zip(&*moved).all(|(needed, present)| needed & !present == 0) {
                for (present, needed) in moved.iter_mut().zip(needed) {
                    *present ^= needed;
                }
                out.push(Node { free: sorted(members(moved)), time, ..*child });
            }
        }
    }

    fn pushes(&self, nodes: &[Node], last: u32) -> Vec<Push> {
        let path = std::iter::successors(Some(last), |&number| Some(nodes[number as usize].parent));
        let path: Vec<u32> = path.take_while(|&number| number > 0).collect();
        let mut pushes = Vec::new();
        for node in path.into_iter().rev().map(|number| &nodes[number as usize]) {
            if let Some((first, length)) = node.line {
                pushes.extend(line(self.layout, first).take(length as usize));
            } else {
                pushes.extend_from_slice(&self.stretch.pushes[self.guide.runs[node.time as usize - 1].pushes.clone()]);
            }
        }
        pushes
    }
}

/// `first` and the pushes straight on from it, without end.
#[inline]
fn line(layout: &Layout, first: Push) -> impl Iterator<Item = Push> {
    std::iter::successors(Some(first), |&push| Some(Push { from: push.to(layout), ..push }))
}

fn sorted(spots: impl Iterator<Item = Spot>) -> Free {
    let mut free = [Spot::WALL; MAX_FREE];
    for (slot, spot) in free.iter_mut().zip(spots) {
        *slot = spot;
    }
    free.sort_unstable_by(|one, other| other.cmp(one));
    free
}

/// Puts `spot` in place of `free[index]`, and keeps the order.
#[inline]
fn replace(free: &mut Free, mut index: usize, spot: Spot) {
    while index > 0 && free[index - 1] < spot {
        free[index] = free[index - 1];
        index -= 1;
    }
    while index + 1 < MAX_FREE && free[index + 1] > spot {
        free[index] = free[index + 1];
        index += 1;
    }
    free[index] = spot;
}

/// Two placings with one hash would only hide some ways from the search.
#[inline]
fn hash(node: &Node) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, (node.time, node.free))
}
