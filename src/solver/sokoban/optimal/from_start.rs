//! A* as an engine.

use super::a_star::AStar;
use crate::search::{Budget, Stop, Work};
use crate::sokoban::Layout;
use crate::solver::sokoban::cost::MoveCosts;
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};
use crate::solver::{Algorithm, Objective};

pub(in crate::solver::sokoban) struct FromStart<'t> {
    search: AStar<'t>,
    objective: Objective,
    has_fares: bool,
}

impl<'t> FromStart<'t> {
    pub(in crate::solver::sokoban) fn new(
        layout: &'t Layout,
        objective: Objective,
        budget: &'t Budget,
    ) -> Result<Self, Stop> {
        Ok(Self { search: AStar::new(layout, MoveCosts::of(objective), budget)?, objective, has_fares: false })
    }
}

impl<'t> Engine<'t> for FromStart<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        if let Some(fares) = shop.fares.as_ref().filter(|_| !self.has_fares) {
            // Its whole queue would otherwise have to be worked off before its bound came up to theirs.
            if !self.objective.counts_pushes_first() && fares.moves > self.search.bound.major() {
                *self = Self::new(shop.layout(), self.objective, shop.budget)?;
            }
            self.search.use_fares(fares.clone());
            self.has_fares = true;
        }
        let upper = shop.findings.known().upper(self.objective);
        let found = self.search.advance(work, upper, shop.budget);
        let statistics = std::mem::take(&mut self.search.statistics);
        shop.budget.report(|progress| {
            progress.statistics.add_counts(&statistics);
            progress.statistics.set_frontier(statistics.frontier);
        });
        if let Ok(Some(pushes)) = &found {
            shop.offer(pushes, Algorithm::AStar)?;
        }
        shop.findings.raise(self.objective, self.search.bound, Algorithm::AStar);
        Ok(if found?.is_some() { Status::Finished } else { Status::Unfinished })
    }
}
