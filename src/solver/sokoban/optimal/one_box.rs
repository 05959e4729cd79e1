//! One box on a map of any size: A* over the box's cell and the squirrel's side of it.
//!
//! [`Biconnected`] says at once whether the squirrel can change sides, which is all that fewest pushes needs. When
//! steps count, a change of sides is queued at the least that it could cost and measured only when its turn comes,
//! within a radius that doubles each time. Most long detours are never measured, because their end is reached otherwise
//! first.

use super::biconnected::Biconnected;
use crate::grid::Direction;
use crate::search::{Buckets, Budget, Lease, Pace, Statistics, Stop, Work};
use crate::sokoban::{BySpot, Layout, Push, Reach, Spot, UNREACHABLE, Way, box_distances};
use crate::solver::sokoban::cost::{Cost, MoveCosts};
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};
use crate::solver::{Algorithm, Objective, Proof};

/// What came just before a push.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Unreached,
    Start,
    /// A push of the box to where it now is.
    After(Direction),
}

/// A push that waits its turn.
#[derive(Clone, Copy)]
struct Task {
    push: Push,
    source: Source,
    /// If the walk before it has not been measured, the steps that its key allows for.
    assumed_steps: Option<u32>,
}

pub(in crate::solver::sokoban) struct OneBox<'a> {
    layout: &'a Layout,
    objective: Objective,
    costs: MoveCosts,
    blocks: Biconnected,
    /// To the nearest target.
    distances: BySpot<u32>,
    reach: Reach,
    /// For each push that was made, by its spot and direction.
    sources: BySpot<[Source; 4]>,
    /// By the cost up to and including the push, plus the bound on the rest.
    queue: Buckets<Task>,
    bound: Cost,
    statistics: Statistics,
    /// The figures that were last reported.
    shown: Statistics,
    _lease: Lease,
}

impl<'t> Engine<'t> for OneBox<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        if self.distances[self.layout.boxes[0]] == UNREACHABLE {
            shop.findings.refute(Proof::StuckBox, Algorithm::OneBox);
            return Ok(Status::Finished);
        }
        let found = self.advance(work, shop.budget);
        shop.budget.report(|progress| progress.statistics.replace_part(&self.shown, &self.statistics));
        self.shown = Statistics { states_at_depth: Vec::new(), ..self.statistics };
        if let Ok(Some(pushes)) = &found {
            shop.offer(pushes, Algorithm::OneBox)?;
        }
        shop.findings.raise(self.objective, self.bound, Algorithm::OneBox);
        Ok(if found?.is_some() { Status::Finished } else { Status::Unfinished })
    }
}

impl<'a> OneBox<'a> {
    pub(in crate::solver::sokoban) fn new(
        layout: &'a Layout,
        objective: Objective,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let lease = budget.lease(layout.len() * (Reach::BYTES_A_SPOT + size_of::<(u32, Spot, [Source; 4])>()))?;
        budget.check()?;
        let mut search = Self {
            layout,
            objective,
            costs: MoveCosts::of(objective),
            blocks: Biconnected::new(layout, budget)?,
            distances: box_distances(layout, Way::Pull, layout.targets.iter().copied()),
            reach: Reach::new(layout),
            sources: layout.table([Source::Unreached; 4]),
            queue: Buckets::new(budget)?,
            bound: Cost::ZERO,
            statistics: Statistics::default(),
            shown: Statistics::default(),
            _lease: lease,
        };
        if search.distances[layout.boxes[0]] != UNREACHABLE {
            search.offer_first_pushes()?;
        }
        Ok(search)
    }

    fn offer_first_pushes(&mut self) -> Result<(), Stop> {
        let layout = self.layout;
        let start = layout.boxes[0];
        self.bound = self.costs.push * self.distances[start];
        // The walk to the box's nearest side shows which others can be reached. They are measured when their turn
        // comes.
        let sides = layout.neighbours(start);
        self.reach.explore_until(layout, layout.squirrel, |spot| spot == start, |spot, _| sides.contains(&spot));
        let reached = sides.into_iter().filter_map(|side| Some((self.reach.steps_to(side)?, side)));
        let (steps, nearest) = reached.min().expect("the box is within the squirrel's reach");
        for direction in Direction::ALL {
            if !self.can_turn(start, nearest, direction) {
                continue;
            }
            let is_exact = layout.step(start, direction.opposite()) == nearest || self.costs.walking_is_free();
            let assumed_steps = (!is_exact).then_some(steps);
            self.offer(Task { push: Push { from: start, direction }, source: Source::Start, assumed_steps }, steps)?;
        }
        Ok(())
    }

    /// Gives the pushes of a best solution if it finds one within `work`. The bound is then its cost.
    fn advance(&mut self, work: Work, budget: &Budget) -> Result<Option<Vec<Push>>, Stop> {
        let layout = self.layout;
        let mut pace = Pace::new(budget);
        while pace.total < work {
            let Some((key, task)) = self.queue.pop() else {
                self.bound = Cost::INFINITE;
                break;
            };
            let Push { from, direction } = task.push;
            self.bound = Cost(key);
            pace.spend(16)?;
            if self.sources[from][direction as usize] != Source::Unreached {
                self.statistics.duplicates += 1;
                continue;
            }
            if let Some(assumed_steps) = task.assumed_steps {
                let (steps, is_exact) = self.measure(task, assumed_steps);
                pace.spend(self.reach.spots().len())?;
                if steps > assumed_steps {
                    let later = self.bound + self.costs.step * (steps - assumed_steps);
                    self.queue.push(later.0, Task { assumed_steps: (!is_exact).then_some(steps), ..task })?;
                    continue;
                }
            }
            self.sources[from][direction as usize] = task.source;
            if layout.is_target(layout.step(from, direction)) {
                return Ok(Some(self.pushes_to(task.push)));
            }
            self.expand(task.push)?;
        }
        Ok(None)
    }

    /// The steps before the task's push, or a bound on them that is over twice what was assumed, and which of the two.
    fn measure(&mut self, Task { push, source, .. }: Task, assumed_steps: u32) -> (u32, bool) {
        let behind = |direction: Direction| self.layout.step(push.from, direction.opposite());
        let start = if let Source::After(last) = source { behind(last) } else { self.layout.squirrel };
        let end = behind(push.direction);
        // All sides of a box have one colour on a chessboard. So every walk to them has the parity of the assumed steps,
        // and with a radius of that parity too, one that is longer is longer by two.
        let radius = assumed_steps + assumed_steps.next_multiple_of(2) + 2;
        self.reach.explore_until(
            self.layout,
            start,
            |spot| spot == push.from,
            |spot, steps| spot == end || steps == radius,
        );
        self.reach.steps_to(end).map_or((radius + 2, false), |steps| (steps, true))
    }

    /// Whether the squirrel, on `side` of the box, can get behind it for a push in `direction`.
    fn can_turn(&self, the_box: Spot, side: Spot, direction: Direction) -> bool {
        let behind = self.layout.step(the_box, direction.opposite());
        behind.is_floor() && self.blocks.of_edge(the_box, behind) == self.blocks.of_edge(the_box, side)
    }

    /// Offers the pushes that can follow `made`.
    fn expand(&mut self, made: Push) -> Result<(), Stop> {
        let (layout, last) = (self.layout, made.direction);
        let from = layout.step(made.from, last);
        let depth = (self.bound.major() - self.distances[from]) as usize;
        self.statistics.expanded += 1;
        self.statistics.depth = self.statistics.depth.max(depth);
        self.statistics.count_at_depth(depth, 1);
        for direction in Direction::ALL {
            if !self.can_turn(from, made.from, direction) {
                continue;
            }
            let (least_steps, is_exact) = if direction == last || self.costs.walking_is_free() {
                (0, true)
            } else if direction == last.opposite() {
                (4, false)
            } else if layout.step(made.from, direction.opposite()).is_floor() {
                (2, true)
            } else {
                (6, false)
            };
            let assumed_steps = (!is_exact).then_some(least_steps);
            self.offer(
                Task { push: Push { from, direction }, source: Source::After(last), assumed_steps },
                least_steps,
            )?;
        }
        self.statistics.set_frontier(self.queue.len());
        Ok(())
    }

    fn offer(&mut self, task: Task, steps: u32) -> Result<(), Stop> {
        let Push { from, direction } = task.push;
        let to = self.layout.step(from, direction);
        self.statistics.generated += u64::from(to.is_floor());
        if self.distances[to] == UNREACHABLE {
            self.statistics.pruned += u64::from(to.is_floor());
        } else if self.sources[from][direction as usize] != Source::Unreached {
            self.statistics.duplicates += 1;
        } else {
            let detour = 1 + self.distances[to] - self.distances[from];
            self.queue.push((self.bound + self.costs.step * steps + self.costs.push * detour).0, task)?;
        }
        Ok(())
    }

    fn pushes_to(&self, last: Push) -> Vec<Push> {
        let before = |push: &Push| match self.sources[push.from][push.direction as usize] {
            Source::After(direction) => {
                Some(Push { from: self.layout.step(push.from, direction.opposite()), direction })
            }
            Source::Start | Source::Unreached => None,
        };
        let mut pushes: Vec<Push> = std::iter::successors(Some(last), before).collect();
        pushes.reverse();
        pushes
    }
}
