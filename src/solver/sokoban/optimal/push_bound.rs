//! Raising the bound on pushes: first by a cheapest matching, and then by the excess of the easier puzzle.

use crate::search::{Stop, Work};
use crate::sokoban::deadlock::Deadlocks;
use crate::sokoban::penalties::{FAR, Penalties};
use crate::solver::sokoban::any;
use crate::solver::sokoban::cost::Cost;
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};
use crate::solver::{Algorithm, Count, Objective};

/// The search is recursive, and what it has not finished by then it must walk down to again.
const POSITIONS_AT_A_TIME: u64 = 1000;

#[derive(Default)]
pub(in crate::solver::sokoban) struct PushBound<'t> {
    /// `None` until the first turn.
    penalties: Option<Penalties<'t>>,
    /// What the start is proved to have.
    excess: u32,
}

impl<'t> Engine<'t> for PushBound<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        let Some(penalties) = &mut self.penalties else { return self.begin(shop) };
        let layout = shop.layout();
        let matching = penalties.costs.matching;
        let known_pushes = shop.findings.known().verdict.least(Count::Pushes) as u32;
        self.excess = self.excess.max(known_pushes.saturating_sub(matching));
        let last_work = penalties.work() + work;
        while penalties.work() < last_work {
            let before = penalties.expanded;
            let found = penalties.bound(&layout.boxes, layout.squirrel, self.excess, POSITIONS_AT_A_TIME);
            shop.budget.report(|progress| progress.statistics.expanded += penalties.expanded - before);
            match found? {
                Some(excess) if excess > self.excess => {
                    self.excess = excess;
                    prove_pushes(matching + excess, shop);
                    break;
                }
                // The easier puzzle can be solved, so it shows no more.
                Some(_) => {
                    shop.penalties = self.penalties.take();
                    return Ok(Status::Finished);
                }
                None => {}
            }
        }
        Ok(Status::Unfinished)
    }
}

impl<'t> PushBound<'t> {
    fn begin(&mut self, shop: &Workshop<'t>) -> Result<Status, Stop> {
        let mut scratch = shop.tables.scratch(shop.budget)?;
        let costs = shop.tables.costs(&mut scratch)?;
        prove_pushes(costs.matching, shop);
        if !any::is_suited(shop.layout()) {
            return Ok(Status::Finished);
        }
        let deadlocks = Deadlocks::new(shop.layout(), shop.tables.pushing(&mut scratch)?, shop.budget)?;
        self.penalties = Some(Penalties::new(costs, scratch, deadlocks)?);
        Ok(Status::Unfinished)
    }
}

/// Reports that every solution has so many pushes.
fn prove_pushes(pushes: u32, shop: &Workshop) {
    let has_other_parity = shop.layout().parity_of_pushes().is_some_and(|parity| parity != pushes % 2);
    let lower = if pushes >= FAR { Cost::INFINITE } else { Cost::new(pushes + u32::from(has_other_parity), 0) };
    shop.findings.raise(Objective::Pushes, lower, Algorithm::IdaStar);
}
