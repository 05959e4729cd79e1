//! What the searches of one engine share.

use std::mem;

use super::tree::{Node, Tree};
use crate::search::{Arena, Budget, Statistics, Stop};
use crate::sokoban::deadlock::{Deadlocks, PiCorrals};
use crate::sokoban::matching::{MAX_PLACES, Matching, Places};
use crate::sokoban::penalties::Penalties;
use crate::sokoban::position::{FAR, GoalTables, Scratch};
use crate::sokoban::{Layout, Spot, Way};
use crate::solver::sokoban::scheduler::Tables;

/// Keeps a search to the solutions that waste no more than `allowed` pushes. It is then no longer complete.
pub(crate) struct ExcessLimit<'a> {
    pub(crate) penalties: Penalties<'a>,
    pub(crate) allowed: u32,
}

pub(crate) struct Shared<'a> {
    pub(crate) limit: Option<ExcessLimit<'a>>,
    pub(crate) scratch: Scratch<'a>,
    pub(crate) tree: Tree,
    /// By [`Node`], the numbers of its first positions in the tree that all engines have in common.
    pub(crate) copies: Arena<Node>,
    /// The targets that plans fill and that pulling starts from: all of them, unless some are spare.
    pub(crate) ends: Vec<Spot>,
    /// By [`Way`].
    pub(crate) roots: [Vec<Node>; 2],
    /// By [`Way`].
    pub(crate) deadlocks: [Deadlocks<'a>; 2],
    pub(crate) corrals: PiCorrals,
    /// What was done since the last report.
    pub(crate) statistics: Statistics,
    reported_frontier: u64,
}

impl<'a> Shared<'a> {
    /// Unless it `may_waste`, pulling only undoes pushes that waste nothing.
    pub(crate) fn new(tables: &'a Tables<'a>, may_waste: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let layout = tables.layout;
        let mut scratch = tables.scratch(budget)?;
        let pushing = tables.pushing(&mut scratch)?;
        let pulling = if may_waste { tables.pulling(&mut scratch)? } else { tables.free_pulling(&mut scratch)? };
        let mut shared = Self {
            limit: None,
            scratch,
            tree: Tree::new(layout, budget)?,
            copies: Arena::new(1, budget)?,
            ends: choose_ends(layout, pushing),
            roots: Default::default(),
            deadlocks: [Deadlocks::new(layout, pushing, budget)?, Deadlocks::new(layout, pulling, budget)?],
            corrals: PiCorrals::new(layout),
            statistics: Statistics::default(),
            reported_frontier: 0,
        };
        shared.start_over()?;
        Ok(shared)
    }

    /// Forgets all positions but the roots. What was learnt of deadlocks stays.
    pub(crate) fn start_over(&mut self) -> Result<(), Stop> {
        let Self { scratch, tree, copies, ends, .. } = self;
        let layout = scratch.position.layout;
        tree.clear();
        copies.clear();

        scratch.position.load(layout.boxes.iter().copied());
        let start = tree.insert(&layout.boxes, scratch.position.flood_reach(layout.squirrel), Way::Push, None)?.0;
        let goal = |squirrel| Ok(tree.insert(ends, squirrel, Way::Pull, None)?.0);
        self.roots = [vec![start], scratch.regions_around(ends).into_iter().map(goal).collect::<Result<_, Stop>>()?];
        Ok(())
    }

    /// Adds what was done since the last report to the figures of all threads. So many moves are `waiting` now.
    pub(crate) fn report(&mut self, waiting: u64) {
        let done = mem::take(&mut self.statistics);
        let waited = mem::replace(&mut self.reported_frontier, waiting);
        self.scratch.pace.budget.report(|progress| {
            let all = &mut progress.statistics;
            all.add_counts(&done);
            all.frontier = (all.frontier + waiting).saturating_sub(waited);
            all.largest_frontier = all.largest_frontier.max(all.frontier);
        });
    }
}

/// A target for each box, the nearest to any box first, such that the boxes can be matched to them if possible.
fn choose_ends(layout: &Layout, pushing: &GoalTables) -> Vec<Spot> {
    let mut targets: Vec<_> = layout.targets.iter().copied().zip(&pushing.distances).collect();
    targets.sort_by_cached_key(|(_, distances)| layout.boxes.iter().map(|&spot| distances[spot]).min());
    if layout.boxes.len() <= MAX_PLACES {
        let mut matching = Matching::new();
        let (matched, rest): (Vec<_>, Vec<_>) = targets.into_iter().partition(|(_, distances)| {
            let suppliers =
                layout.boxes.iter().zip(0..).map(|(&spot, bit)| Places::from(distances[spot] != FAR) << bit);
            matching.add(suppliers.sum())
        });
        targets = [matched, rest].concat();
    }
    targets[..layout.boxes.len()].iter().map(|target| target.0).collect()
}
