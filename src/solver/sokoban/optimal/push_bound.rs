//! Raising the bound on pushes: first by a cheapest matching, and then by the excess of the easier puzzle.
//!
//! That is searched for one [zone](super::zones) after another, from the largest down to none. Boxes leave the board
//! sooner with a large one, so it shows quickly what it can show, and all that it learns holds for the next.

use super::zones::{Radius, Zones, packing_waste};
use crate::search::{Stop, Work};
use crate::sokoban::penalties::{FAR, POSITIONS_AT_A_TIME, Penalties};
use crate::solver::sokoban::any;
use crate::solver::sokoban::cost::Cost;
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};
use crate::solver::{Algorithm, Count, Objective};

#[derive(Default)]
pub(in crate::solver::sokoban) struct PushBound<'t> {
    /// `None` until the first turn.
    descent: Option<Descent<'t>>,
}

struct Descent<'t> {
    penalties: Penalties<'t>,
    zones: Zones<'t>,
    /// The zones from the smallest to the present one. There is none in the end.
    radii: Vec<Radius>,
    /// What is wasted within the present zone. Before the first, it may be anything up to [`FAR`].
    waste: u32,
    /// Whether the bound on pushes counts such waste.
    counts_waste: bool,
}

impl<'t> Engine<'t> for PushBound<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        let Some(descent) = &mut self.descent else { return self.begin(shop) };
        let status = descent.advance(work, shop)?;
        // The search that attains the bound would spend the waste of packing before it came to pack.
        if status == Status::Finished && !descent.counts_waste {
            shop.penalties = self.descent.take().map(|descent| descent.penalties);
        }
        Ok(status)
    }
}

impl<'t> PushBound<'t> {
    fn begin(&mut self, shop: &Workshop<'t>) -> Result<Status, Stop> {
        let costs = shop.tables.costs(&mut shop.tables.scratch(shop.budget)?)?;
        prove_pushes(costs.matching, shop);
        if !any::is_suited(shop.layout()) || costs.matching >= FAR {
            return Ok(Status::Finished);
        }
        let (penalties, zones) = (shop.tables.penalties(shop.budget)?, Zones::new(shop.layout()));
        let descent = Descent { penalties, radii: zones.radii(), zones, waste: FAR, counts_waste: false };
        self.descent.insert(descent).enter_zone(shop)?;
        Ok(Status::Unfinished)
    }
}

impl<'t> Descent<'t> {
    /// Searches for about so much `work`, or until the bound rises.
    fn advance(&mut self, work: Work, shop: &Workshop<'t>) -> Result<Status, Stop> {
        let (layout, last_work) = (shop.layout(), shop.budget.work_done() + work);
        while shop.budget.work_done() < last_work && self.waste < FAR {
            let certain = self.penalties.costs.matching + self.waste;
            let allowed = known_pushes(shop).saturating_sub(certain);
            let before = self.penalties.expanded;
            let found = self.penalties.bound(&layout.boxes, layout.squirrel, allowed, POSITIONS_AT_A_TIME);
            shop.budget.report(|progress| progress.statistics.expanded += self.penalties.expanded - before);
            match found? {
                Some(excess) if excess > allowed => {
                    self.prove(excess, shop);
                    break;
                }
                // The easier puzzle can be solved, so it shows no more with this zone.
                Some(_) if self.radii.pop().is_some() => self.enter_zone(shop)?,
                Some(_) => return Ok(Status::Finished),
                None => {}
            }
        }
        Ok(Status::Unfinished)
    }

    fn enter_zone(&mut self, shop: &Workshop<'t>) -> Result<(), Stop> {
        let radius = self.radii.last().copied();
        let zone = radius.map_or_else(|| shop.layout().table(false), |radius| self.zones.spots_within(radius));
        // A smaller zone never has more waste.
        self.waste =
            if radius.is_some() && self.waste > 0 { packing_waste(&zone, shop.tables, shop.budget)? } else { 0 };
        self.penalties.set_exits(zone);
        self.prove(0, shop);
        Ok(())
    }

    /// Reports that every solution wastes so much `excess` outside the present zone.
    fn prove(&mut self, excess: u32, shop: &Workshop) {
        let pushes = self.penalties.costs.matching + self.waste + excess;
        if pushes > known_pushes(shop) {
            self.counts_waste = self.waste > 0;
            prove_pushes(pushes, shop);
        }
    }
}

fn known_pushes(shop: &Workshop) -> u32 {
    shop.findings.known().verdict.least(Count::Pushes) as u32
}

/// Reports that every solution has so many pushes.
fn prove_pushes(pushes: u32, shop: &Workshop) {
    let has_other_parity = shop.layout().parity_of_pushes().is_some_and(|parity| parity != pushes % 2);
    let lower = if pushes >= FAR { Cost::INFINITE } else { Cost::new(pushes + u32::from(has_other_parity), 0) };
    shop.findings.raise(Objective::Pushes, lower, Algorithm::IdaStar);
}
