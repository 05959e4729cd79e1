//! Looking for solutions with no more pushes than the lower bound, by feature-space search among those that waste no
//! more. It proves nothing itself: such a solution is optimal because it meets the bound.

use std::ops::ControlFlow;

use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::penalties::Penalties;
use crate::sokoban::{Layout, Push};
use crate::solver::sokoban::any::{self, ExcessLimit, Portfolio, Turn, Worker};
use crate::solver::sokoban::scheduler::{Engine, Status, Tables, Workshop};
use crate::solver::{Algorithm, Count};

/// For the first attempt. It doubles whenever one finds nothing.
const FIRST_PATIENCE: Work = 32 * MILLISECOND;
/// Attempts draw their seeds as if they were so many threads.
const SEEDS: usize = 64;
const MOST_SAMPLES: usize = 1000;

/// One attempt after another, each with other plans and seeds. Whether one succeeds depends mostly on its plans.
pub(in crate::solver::sokoban) struct Attain<'t> {
    tables: &'t Tables<'t>,
    budget: &'t Budget,
    worker: Worker,
    /// The attempt in hand has them while it runs.
    penalties: Option<Penalties<'t>>,
    attempt: Option<Attempt<'t>>,
    attempts: usize,
    patience: Work,
}

struct Attempt<'t> {
    search: Portfolio<'t>,
    pushes: usize,
    work: Work,
}

impl<'t> Attain<'t> {
    pub(in crate::solver::sokoban) fn new(shop: &mut Workshop<'t>) -> Result<Self, Stop> {
        let penalties = shop.penalties.take().ok_or(Stop::TooLarge)?;
        Ok(Self::with(penalties, shop.tables, shop.worker, shop.budget))
    }

    fn with(penalties: Penalties<'t>, tables: &'t Tables<'t>, worker: Worker, budget: &'t Budget) -> Self {
        let penalties = Some(penalties);
        Self { tables, budget, worker, penalties, attempt: None, attempts: 0, patience: FIRST_PATIENCE }
    }

    /// Looks for about so much `work`. With spare targets, a solution may have more than `pushes` all the same.
    fn advance(&mut self, pushes: usize, work: Work) -> Result<Option<Vec<Push>>, Stop> {
        let before = self.budget.work_done();
        let mut attempt = match self.attempt.take() {
            Some(attempt) if attempt.pushes == pushes => attempt,
            Some(outdated) => {
                self.penalties = outdated.search.into_penalties();
                self.begin(pushes)?
            }
            None => self.begin(pushes)?,
        };
        let turn = attempt.search.advance(work)?;
        attempt.work += self.budget.work_done() - before;
        if let Turn::Solved(solution) = turn {
            self.penalties = attempt.search.into_penalties();
            return Ok(Some(solution));
        }
        if attempt.work < self.patience {
            self.attempt = Some(attempt);
        } else {
            self.penalties = attempt.search.into_penalties();
            self.patience *= 2;
        }
        Ok(None)
    }

    fn begin(&mut self, pushes: usize) -> Result<Attempt<'t>, Stop> {
        let penalties = self.penalties.take().expect("they are handed back after each attempt");
        let limit = ExcessLimit { allowed: pushes as u32 - penalties.costs.matching, penalties };
        let worker = Worker { index: self.attempts * self.worker.count + self.worker.index, count: SEEDS };
        self.attempts += 1;
        Ok(Attempt { search: Portfolio::new(self.tables, worker, Some(limit), self.budget)?, pushes, work: 0 })
    }
}

impl<'t> Engine<'t> for Attain<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        if let Some(solution) = self.advance(shop.findings.known().verdict.least(Count::Pushes), work)? {
            shop.offer(&solution, Algorithm::Fess)?;
        }
        Ok(Status::Unfinished)
    }
}

/// Gives `found` one solution with the proved `fewest` pushes after another, until it breaks. Some may repeat.
pub(crate) fn sample_best(
    layout: &Layout,
    fewest: usize,
    budget: &Budget,
    found: &mut dyn FnMut(Vec<Push>) -> ControlFlow<()>,
) -> Result<(), Stop> {
    if !any::is_suited(layout) {
        return Ok(());
    }
    let budget = &budget.aside(None).branch();
    let tables = Tables::new(layout);
    let mut search = Attain::with(tables.penalties(budget)?, &tables, Worker { index: 0, count: 1 }, budget);
    while search.attempts < MOST_SAMPLES {
        let solution = search.advance(fewest, FIRST_PATIENCE)?.filter(|solution| solution.len() == fewest);
        if solution.is_some_and(|solution| found(solution).is_break()) {
            break;
        }
    }
    Ok(())
}
