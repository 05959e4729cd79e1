//! One thread's strategies, which take turns.
//!
//! How long a strategy takes varies enormously with its plan and its luck, so one that stops getting anywhere gives
//! way to the next. The first never does, and it tries every move in the end: that makes the search complete.

use super::fess::{ExcessLimit, Fess, Node, Shared, Turn};
use super::meetings::Meetings;
use super::plan::{Plan, PlanGuide, PlanTables, Planner};
use super::strategy::{Strategy, Worker};
use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::penalties::Penalties;
use crate::sokoban::{Push, Way, moves_for};
use crate::solver::sokoban::scheduler::Tables;

/// One strategy's work before the next goes on.
const TURN: Work = 250_000;
const LEAST_PATIENCE: Work = 4_000_000;
/// Patience grows by one part in so many of all the work done.
const PATIENCE_DIVISOR: u64 = 32;
/// How many strategies run at a time.
const SLOTS: usize = 4;
/// The work between two looks for the most promising position.
const SHOW_INTERVAL: Work = 300 * MILLISECOND;

pub(in crate::solver::sokoban) struct Portfolio<'a> {
    worker: Worker,
    shared: Shared<'a>,
    /// By [`Way`], the latest plan among those with the fewest boxes that have no source, and their number.
    fullest_plans: [Option<(Plan, usize)>; 2],
    running: Vec<Fess<PlanGuide<'a>>>,
    /// Of the strategy whose turn is next.
    slot: usize,
    started: usize,
    /// The most promising position so far, and the work done when it was last looked for.
    shown: Option<Node>,
    shown_at: Work,
}

impl<'a> Portfolio<'a> {
    pub(in crate::solver::sokoban) fn new(
        tables: &'a Tables<'a>,
        worker: Worker,
        limit: Option<ExcessLimit<'a>>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        // Under a limit, most plans must waste nothing. One in four may, for levels that cannot be packed without.
        let may_waste = limit.is_none() || worker.index % 4 == 3;
        let mut shared = Shared::new(tables, may_waste, budget)?;
        shared.limit = limit;
        Ok(Self {
            worker,
            shared,
            fullest_plans: [None, None],
            running: Vec::new(),
            slot: 0,
            started: 0,
            shown: None,
            shown_at: 0,
        })
    }

    /// Those of its limit, with all that they have learnt.
    pub(in crate::solver::sokoban) fn into_penalties(self) -> Option<Penalties<'a>> {
        self.shared.limit.map(|limit| limit.penalties)
    }

    /// Searches for about so much `work`. It is exhausted only if that proves the level unsolvable.
    pub(in crate::solver::sokoban) fn advance(&mut self, work: Work) -> Result<Turn, Stop> {
        let budget = self.shared.scratch.pace.budget;
        let last_work = budget.work_done() + work;
        loop {
            let turn = self.take_turn();
            self.shared.report(self.running.iter().map(Fess::waiting).sum());
            if !matches!(turn, Ok(Turn::Unfinished)) || budget.work_done() >= last_work {
                return turn;
            }
        }
    }

    /// See [`Meetings::visit`].
    pub(super) fn visit(&mut self, meetings: &Meetings) -> Result<Option<Vec<Push>>, Stop> {
        meetings.visit(&mut self.shared)
    }

    fn take_turn(&mut self) -> Result<Turn, Stop> {
        if self.slot == self.running.len() {
            let fess = self.start_next()?;
            self.running.push(fess);
        }
        let fess = &mut self.running[self.slot];
        // With spare targets, pulling starts from only one of the ways to end.
        let has_all_ends = self.shared.scratch.position.layout.targets.len() == self.shared.ends.len();
        let is_complete = self.shared.limit.is_none() && (fess.way == Way::Push || has_all_ends);
        let is_spent = match fess.run(TURN, &mut self.shared)? {
            Turn::Unfinished => self.slot > 0 && fess.fruitless_work() > patience(&self.shared),
            Turn::Exhausted if !is_complete => true,
            verdict => return Ok(verdict),
        };
        if is_spent {
            self.running[self.slot] = self.start_next()?;
        }
        self.slot = (self.slot + 1) % SLOTS;
        if self.worker.index == 0 && self.shared.scratch.pace.total >= self.shown_at + SHOW_INTERVAL {
            self.show_promising()?;
        }
        Ok(Turn::Unfinished)
    }

    fn start_next(&mut self) -> Result<Fess<PlanGuide<'a>>, Stop> {
        let Strategy { way, supply, parking, order, ties, sorts_by_hotspots } = loop {
            let strategy = Strategy::of(self.worker, self.started);
            self.started += 1;
            if self.shared.limit.is_none() || strategy.way == Way::Push {
                break strategy;
            }
        };
        let work = patience(&self.shared);
        let Shared { scratch, deadlocks, ends, roots, .. } = &mut self.shared;
        let tables = deadlocks[way as usize].tables;
        let plan = match supply {
            None => Plan::unordered(&tables.goals),
            Some(supply) => {
                let origins = if way == Way::Push { &*ends } else { &tables.goals };
                let planner = Planner::new(origins, supply, parking, &mut deadlocks[way.opposite() as usize], scratch)?;
                let (plan, unplanned) = planner.plan(work, scratch)?;
                // An earlier plan that got further is the better guide.
                let fullest = &mut self.fullest_plans[way as usize];
                if fullest.as_ref().is_none_or(|fullest| unplanned <= fullest.1) {
                    *fullest = Some((plan.clone(), unplanned));
                }
                fullest.as_ref().map_or(plan, |fullest| fullest.0.clone())
            }
        };
        let plan = PlanTables::new(plan, order, tables, scratch)?;
        let guide = PlanGuide::new(plan, tables, sorts_by_hotspots, scratch.position.layout);
        Fess::new(way, guide, ties, &roots[way as usize].clone(), &mut self.shared)
    }

    /// Publishes the way to the position with the most boxes on targets among the strategies' best.
    pub(super) fn show_promising(&mut self) -> Result<(), Stop> {
        let Shared { scratch, tree, .. } = &mut self.shared;
        let layout = scratch.position.layout;
        let forward = self.running.iter().filter(|fess| fess.way == Way::Push).filter_map(Fess::best);
        let packed = |&node: &Node| tree.boxes(node).filter(|&spot| layout.is_target(spot)).count();
        let best = forward.chain(self.shown).max_by_key(packed);
        if let Some(node) = best.filter(|_| best != self.shown) {
            // Showing must not use up the strategies' patience.
            let total = scratch.pace.total;
            let pushes = tree.pushes(node, None, scratch)?;
            scratch.pace.total = total;
            let moves = moves_for(layout, &pushes, scratch.pace.budget)?;
            scratch.pace.budget.report(|progress| {
                progress.statistics.depth = progress.statistics.depth.max(pushes.len());
                progress.promising = moves.map(Into::into);
            });
        }
        self.shown = best;
        self.shown_at = scratch.pace.total;
        Ok(())
    }
}

/// How much work a strategy may do without finding a better position.
fn patience(shared: &Shared) -> Work {
    let layout = shared.scratch.position.layout;
    // Packing every box in turn costs about this much, even if nothing is in the way.
    let straight_run = 4 * (layout.boxes.len() as u64).pow(2) * layout.len() as u64;
    straight_run + LEAST_PATIENCE + shared.scratch.pace.total / PATIENCE_DIVISOR
}
