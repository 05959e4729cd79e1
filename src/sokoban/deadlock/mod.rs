//! All the tests for a lost position, cheapest first. Each is sound with spare targets too.
//!
//! [`QuickDeadlocks`] judges a move, in any search. [`Deadlocks`] judges a whole position, at the price of a matching
//! and some small searches, and teaches its quick tests what it finds.

mod corral_search;
mod flow;
mod freeze;
mod group_search;
mod narrowing;
mod patterns;
mod pi_corral;
mod quick;

use rustc_hash::FxHashMap;

use super::matching::{MAX_PLACES, Matching, Places};
use super::position::{GoalTables, Scratch};
use super::{BySpot, Layout, Sides, Spot};
use crate::search::{Budget, Lease, Stop};
use corral_search::CorralSearch;

pub(crate) use flow::has_matching;
pub(crate) use freeze::{Freeze, is_frozen};
pub(crate) use group_search::GroupSearch;
pub(crate) use narrowing::{Narrowing, narrow};
pub(crate) use patterns::Patterns;
pub(crate) use pi_corral::PiCorrals;
pub(crate) use quick::QuickDeadlocks;

/// The tables of reachable goals are dropped when they come to this.
const MAX_REACH_BYTES: usize = 8 << 20;

/// What one thread knows of the lost positions of one [`GoalTables`].
#[derive(Debug)]
pub(crate) struct Deadlocks<'a> {
    pub(crate) tables: &'a GoalTables,
    pub(crate) quick: QuickDeadlocks,
    corral_search: CorralSearch,
    /// For each set of frozen boxes, the goals that a box can reach from each spot.
    reachable: FxHashMap<Box<[Spot]>, BySpot<Places>>,
    freeze: Freeze,
    matching: Matching,
    lease: Lease,
}

impl<'a> Deadlocks<'a> {
    pub(crate) fn new(layout: &Layout, tables: &'a GoalTables, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            tables,
            quick: QuickDeadlocks::with_live(layout, tables.way, tables.live.clone(), budget)?,
            corral_search: CorralSearch::new(layout, budget)?,
            reachable: FxHashMap::default(),
            freeze: Freeze::new(layout),
            matching: Matching::new(),
            lease: budget.lease(0)?,
        })
    }

    /// Whether `scratch.position`, with all its regions flooded, is proved lost.
    pub(crate) fn is_deadlock(&mut self, scratch: &mut Scratch) -> Result<bool, Stop> {
        let (position, tables) = (&scratch.position, self.tables);
        let layout = position.layout;
        let stuck = position
            .boxes()
            .iter()
            .copied()
            .filter(|&spot| !tables.can_move(layout, spot, |other| position.has_box(other)));
        self.freeze.find_among(layout, tables.way, stuck, |spot, is_frozen| {
            tables.can_move(layout, spot, |other| is_frozen[other])
        });
        Ok(self.freeze.frozen().iter().any(|&spot| !self.tables.is_goal[spot])
            || self.quick.patterns.all_present(&scratch.position).next().is_some()
            || self.lacks_matching(scratch)?
            || self.corral_search.finds_deadlock(tables, scratch, &mut self.quick)?)
    }

    /// Every box needs a goal of its own that it could reach if it were alone with the frozen boxes.
    fn lacks_matching(&mut self, scratch: &mut Scratch) -> Result<bool, Stop> {
        let Scratch { position, spare, macro_moves, pace, .. } = scratch;
        let tables = self.tables;
        if tables.goals.len() > MAX_PLACES {
            return Ok(!has_matching(
                position.layout,
                tables.way,
                [position.boxes(), &tables.goals],
                |spot| self.freeze.is_frozen(spot),
                pace,
            )?);
        }
        if !self.reachable.contains_key(self.freeze.frozen()) {
            let bytes = position.layout.len() * size_of::<Places>() + tables.goals.len() * size_of::<Spot>();
            if self.reachable.len() * bytes > MAX_REACH_BYTES {
                self.reachable.clear();
            }
            self.lease.resize((self.reachable.len() + 1) * bytes)?;
            let mut table = position.layout.table(0);
            spare.load(self.freeze.frozen().iter().copied());
            spare.join_components();
            for (number, &goal) in tables.goals.iter().enumerate().filter(|&(_, &goal)| !self.freeze.is_frozen(goal)) {
                macro_moves.explore_all(spare, tables.way.opposite(), [(goal, Sides::ALL)], None);
                for state in macro_moves.states().iter() {
                    table[state.spot] |= 1 << number;
                }
                table[goal] |= 1 << number;
                pace.spend(2 * macro_moves.states().len())?;
            }
            self.reachable.insert(self.freeze.frozen().into(), table);
        }
        let table = &self.reachable[self.freeze.frozen()];
        let loose = position.boxes().iter().filter(|&&spot| !self.freeze.is_frozen(spot));
        Ok(self.matching.unmatched(loose.map(|&spot| table[spot])) > 0)
    }
}
