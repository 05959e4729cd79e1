//! What an engine is, and what it gets to work with.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::board::Prepared;
use super::findings::Findings;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Stop, Work};
use crate::sokoban::deadlock::Deadlocks;
use crate::sokoban::penalties::{Penalties, ReducedCosts};
use crate::sokoban::position::{GoalTables, Islands, Scratch};
use crate::sokoban::{Layout, Pruning, Push, Way, moves_for};
use crate::solver::sokoban::any::Worker;
use crate::solver::sokoban::cost::Cost;
use crate::solver::sokoban::optimal::Fares;
use crate::solver::{Algorithm, Inquiry, Question, Verdict};

/// One search that can pause. It knows no other engine, and no clock.
pub(in crate::solver::sokoban) trait Engine<'t> {
    /// Goes on for about so much `work`, and reports what it finds to `shop.findings`. After an error it is dropped.
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop>;

    /// The lower bound that it has proved by itself.
    fn bound(&self) -> Cost {
        Cost::ZERO
    }
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver::sokoban) enum Status {
    Unfinished,
    /// It has nothing to do until more is known.
    Waiting,
    Finished,
}

/// One thread's tables of one level, each made when an engine first needs it.
pub(in crate::solver::sokoban) struct Tables<'t> {
    pub(in crate::solver::sokoban) layout: &'t Layout,
    islands: OnceCell<Islands<'t>>,
    costs: OnceCell<ReducedCosts>,
    pushing: OnceCell<Arc<GoalTables>>,
    pulling: OnceCell<GoalTables>,
    free_pulling: OnceCell<GoalTables>,
    with_dead_ends: OnceCell<Option<Layout>>,
}

impl<'t> Tables<'t> {
    pub(in crate::solver::sokoban) fn new(layout: &'t Layout) -> Self {
        Self {
            layout,
            islands: OnceCell::new(),
            costs: OnceCell::new(),
            pushing: OnceCell::new(),
            pulling: OnceCell::new(),
            free_pulling: OnceCell::new(),
            with_dead_ends: OnceCell::new(),
        }
    }

    pub(in crate::solver::sokoban) fn scratch(&'t self, budget: &'t Budget) -> Result<Scratch<'t>, Stop> {
        Scratch::new(initialised(&self.islands, || Islands::new(self.layout, budget))?, budget)
    }

    pub(in crate::solver::sokoban) fn costs(&self, scratch: &mut Scratch) -> Result<&ReducedCosts, Stop> {
        initialised(&self.costs, || ReducedCosts::new(scratch))
    }

    pub(in crate::solver::sokoban) fn pushing(&self, scratch: &mut Scratch) -> Result<&GoalTables, Stop> {
        let tables = initialised(&self.pushing, || GoalTables::for_pushing(scratch))?;
        // Tables from the cache count their work in one piece. From here on, that makes no difference.
        scratch.pace.flush();
        Ok(tables)
    }

    pub(in crate::solver::sokoban) fn pulling(&self, scratch: &mut Scratch) -> Result<&GoalTables, Stop> {
        initialised(&self.pulling, || GoalTables::new(Way::Pull, scratch))
    }

    /// As [`Tables::pulling`], with only the pulls that undo a push without waste.
    pub(in crate::solver::sokoban) fn free_pulling(&self, scratch: &mut Scratch) -> Result<&GoalTables, Stop> {
        initialised(&self.free_pulling, || {
            let mut tables = GoalTables::new(Way::Pull, scratch)?;
            self.costs(scratch)?.keep_free_pulls(self.layout, &mut tables.live);
            Ok(tables)
        })
    }

    /// A new search of the easier puzzle, by pushes.
    pub(in crate::solver::sokoban) fn penalties(&'t self, budget: &'t Budget) -> Result<Penalties<'t>, Stop> {
        let mut scratch = self.scratch(budget)?;
        let costs = self.costs(&mut scratch)?;
        let deadlocks = Deadlocks::new(self.layout, self.pushing(&mut scratch)?, budget)?;
        Penalties::new(costs, scratch, deadlocks)
    }

    /// A layout of `start` on which a given solution can be followed, even into dead ends. It is made only once, so
    /// `start` must always be the same.
    pub(in crate::solver::sokoban) fn with_dead_ends(
        &self,
        start: &Puzzle,
        budget: &Budget,
    ) -> Result<Option<&Layout>, Stop> {
        Ok(initialised(&self.with_dead_ends, || Layout::new(start, Pruning::DEAD_SQUARES, budget))?.as_ref())
    }
}

fn initialised<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, Stop>) -> Result<&T, Stop> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

/// What the engines of one thread work with.
pub(in crate::solver::sokoban) struct Workshop<'t> {
    pub(in crate::solver::sokoban) board: &'t Prepared<'t>,
    pub(in crate::solver::sokoban) tables: &'t Tables<'t>,
    pub(in crate::solver::sokoban) findings: &'t Findings<'t>,
    /// It counts this thread's work.
    pub(in crate::solver::sokoban) budget: &'t Budget,
    pub(in crate::solver::sokoban) worker: Worker,
    /// All that was learnt while the bound on pushes was raised, once that is done.
    pub(in crate::solver::sokoban) penalties: Option<Penalties<'t>>,
    /// Likewise for the bound on moves.
    pub(in crate::solver::sokoban) fares: Option<Rc<Fares<'t>>>,
}

impl<'t> Workshop<'t> {
    pub(in crate::solver::sokoban) fn layout(&self) -> &'t Layout {
        &self.board.layout
    }

    /// Reports a solution. Shortest walks between its pushes cost no more than the walks that a search counted.
    pub(in crate::solver::sokoban) fn offer(&self, pushes: &[Push], finder: Algorithm) -> Result<(), Stop> {
        let moves = moves_for(self.layout(), pushes, self.budget)?;
        self.findings.offer(moves.unwrap_or_default(), finder);
        Ok(())
    }

    /// Whether the level can be solved with only `boxes`, if the scheduler finds that out within `effort`.
    /// If it cannot, neither can the whole, and that is reported.
    pub(in crate::solver::sokoban) fn try_part(&self, boxes: &[Cell], effort: Work) -> Result<Option<bool>, Stop> {
        let Some(part) = self.board.puzzle.with_only(boxes) else { return Ok(Some(true)) };
        let mut verdict = Verdict::default();
        let reply = verdict.ask(&part, Inquiry::from(Question::Solvable).within(effort), &self.budget.aside(None));
        if verdict.is_unsolvable() {
            self.findings.blame(reply.lost_boxes.unwrap_or_else(|| boxes.to_vec()), reply.algorithm);
        }
        match reply.ending {
            Ok(()) | Err(Stop::GaveUp) => Ok(verdict.is_solvable()),
            Err(stop) => Err(stop),
        }
    }
}
