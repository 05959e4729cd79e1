//! Improving a solution by large-neighbourhood search: the pushes of a few boxes are taken out of a stretch of it, and
//! put back in the best way among those of the others. See `docs/internals/shortening.md`.
//!
//! | module | its job |
//! |---|---|
//! | `local_search`, `choice` | which stretch and which boxes come next |
//! | `guide` | the pushes that stay |
//! | `search`, `potential` | A* over the free boxes, and its bound |
//! | `stretch`, `costs` | a part of a solution, and what it costs |

mod choice;
mod costs;
mod guide;
mod local_search;
mod potential;
mod search;
mod stretch;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use super::any::estimate_pushes;
use super::cost::Cost;
use super::scheduler::{Engine, Status, Workshop};
use crate::puzzle::{Ending, Step, count_pushes, directions};
use crate::search::{Budget, Stop, Work};
use crate::sokoban::Layout;
use crate::solver::shorten::Draft;
use crate::solver::{Algorithm, Objective};
pub(super) use costs::Costs;
use local_search::LocalSearch;
use search::MAX_FREE;
use stretch::Stretch;

/// The least work between two offers, for each push, which keeps the offers' share of the time small.
const WORK_A_PUSH_OFFERED: Work = 200;
const BYTES_A_PUSH_TAKEN_UP: usize = 32;
/// How long the last offer may take once a limit is reached.
const GRACE: Duration = Duration::from_millis(20);

/// How far from the solution to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Thoroughness {
    /// Tens of milliseconds on a classic level.
    Quick,
    /// Until there has been no gain for many seconds on a classic level.
    Thorough,
}

impl Thoroughness {
    fn max_free(self) -> usize {
        if self == Self::Quick { 3 } else { MAX_FREE }
    }

    /// The positions that one search may expand. Vicinities grow with the effort since the last gain.
    fn max_nodes(self, idle_effort: u64) -> usize {
        match self {
            Self::Quick => 200,
            Self::Thorough => (500 + idle_effort / 250).min(1 << 18) as usize,
        }
    }

    /// After so much effort with no gain, the search ends.
    fn patience(self, start: &Stretch) -> u64 {
        let effort_a_push = if self == Self::Quick { 50 } else { 1500 * start.boxes.len().min(20) as u64 };
        effort_a_push * start.pushes.len() as u64
    }
}

/// Improves the draft, or else the verdict's best solution. It goes on from a better one as soon as that is known.
pub(super) struct Improver<'t> {
    costs: Costs,
    thoroughness: Thoroughness,
    /// Whether it only gives a wasteful solution a quick search.
    only_trims: bool,
    search: Option<LocalSearch<'t>>,
    /// What the whole solution cost when this last had it in hand.
    whole_cost: Cost,
    /// The search's effort at its last gain.
    gained_at: u64,
    /// Whether nothing more is to be gained from the solution in hand.
    is_spent: bool,
}

impl<'t> Improver<'t> {
    /// It takes the easy gains first.
    pub(super) fn thorough(costs: Costs) -> Self {
        Self {
            costs,
            thoroughness: Thoroughness::Quick,
            only_trims: false,
            search: None,
            whole_cost: Cost::INFINITE,
            gained_at: 0,
            is_spent: false,
        }
    }

    /// For a solution with half as many pushes again as the boxes seem to need.
    pub(super) fn of_waste() -> Self {
        Self { only_trims: true, ..Self::thorough(Objective::Pushes.into()) }
    }

    /// Starts from `draft`, with what it has learnt about the sizes of vicinities so far.
    fn take_up(&mut self, draft: &Draft, shop: &Workshop<'t>) -> Result<(), Stop> {
        let start = draft.start(&shop.board.puzzle);
        let layout = shop.tables.with_dead_ends(&start, shop.budget)?.expect("the level has a solution");
        let _lease = shop.budget.lease(count_pushes(draft.stretch()) * BYTES_A_PUSH_TAKEN_UP)?;
        let stretch = Stretch::of_steps(layout, draft.stretch());
        match &mut self.search {
            Some(search) => search.take_up(stretch)?,
            None => {
                let seed = FxBuildHasher.hash_one((shop.worker.index, &stretch.pushes));
                self.search = Some(LocalSearch::new(layout, self.costs, stretch, seed, shop.budget)?);
            }
        }
        Ok(())
    }

    /// Searches for about so much `work`, or until it is spent.
    fn improve(&mut self, search: &mut LocalSearch, work: Work, lower: Cost) -> Result<(), Stop> {
        let last_work = search.pace.total + work.max(WORK_A_PUSH_OFFERED * search.solution.pushes.len() as Work);
        while !self.is_spent && search.pace.total < last_work && search.cost > lower {
            let before = search.cost;
            let idle_effort = search.effort() - self.gained_at;
            if idle_effort <= self.thoroughness.patience(&search.solution) {
                self.is_spent = search.step(self.thoroughness.max_free(), self.thoroughness.max_nodes(idle_effort))?;
            } else if self.thoroughness == Thoroughness::Quick && !self.only_trims {
                self.thoroughness = Thoroughness::Thorough;
                self.gained_at = search.effort();
            } else {
                self.is_spent = true;
            }
            if search.cost < before {
                self.gained_at = search.effort();
            }
        }
        Ok(())
    }

    fn offer(&mut self, search: &LocalSearch, draft: &Draft, shop: &Workshop, budget: &Budget) -> Result<(), Stop> {
        let moves = search.solution.moves(search.layout, budget)?;
        let [before, after] = draft.kept_steps().map(directions);
        let may_not_fit = !after.is_empty();
        let replay = shop.findings.puzzle().replay([before, moves, after].concat());
        if replay.ending == Ending::Solved {
            self.whole_cost = self.whole_cost.min(self.costs.of_steps(&replay.steps));
            shop.findings.keep(replay.steps, Algorithm::AStar);
        } else {
            // A stretch that ends on a solved position may now end on another, where the steps after it no longer fit.
            assert!(may_not_fit, "internal error: a shortened solution does not replay");
        }
        Ok(())
    }
}

impl<'t> Engine<'t> for Improver<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        let known = shop.findings.known();
        let best = || known.verdict.solution(self.costs.count()).map(|steps| Draft::whole(steps.clone()));
        let Some(draft) = known.draft.clone().or_else(best) else { return Ok(Status::Waiting) };
        if self.only_trims && self.search.is_none() && !is_wasteful(shop.layout(), &draft.steps, shop.budget)? {
            return Ok(Status::Finished);
        }
        let cost = self.costs.of_steps(&draft.steps);
        let is_new = cost < self.whole_cost;
        if is_new {
            self.take_up(&draft, shop)?;
            self.whole_cost = cost;
            self.is_spent = false;
        }
        let mut search = self.search.take().expect("the first solution is new");
        if is_new {
            self.gained_at = search.effort();
        }
        let before = search.cost;
        // Where ties are not broken, the lower bound ends the search.
        let is_bounded = self.costs == Objective::Pushes.into() && !draft.is_beyond_proof();
        let lower = if is_bounded { known.lower(Objective::Pushes) } else { Cost::ZERO };
        let ending = self.improve(&mut search, work, lower);
        search.report();
        // Shortest walks alone may be a gain. The last gain is not lost to the clock, if that takes only a moment.
        if search.cost < before || is_new {
            let grace = shop.budget.memory_only().for_time(GRACE);
            let offered = self.offer(&search, &draft, shop, if ending.is_ok() { shop.budget } else { &grace });
            ending.and(offered)?;
        }
        ending?;
        let is_spent = self.is_spent || search.cost <= lower;
        self.search = Some(search);
        Ok(match (is_spent, self.only_trims) {
            (false, _) => Status::Unfinished,
            (true, false) => Status::Waiting,
            (true, true) => Status::Finished,
        })
    }
}

fn is_wasteful(layout: &Layout, steps: &[Step], budget: &Budget) -> Result<bool, Stop> {
    Ok(estimate_pushes(layout, budget)?.is_some_and(|pushes| 2 * count_pushes(steps) > 3 * pushes))
}
