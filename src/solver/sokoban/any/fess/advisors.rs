//! Rating a position's moves, and picking the few that look like progress.

use super::macro_move::{MacroMove, Weight};
use crate::search::{Budget, Stop};
use crate::sokoban::deadlock::Deadlocks;
use crate::sokoban::penalties::ReducedCosts;
use crate::sokoban::position::Scratch;
use crate::sokoban::{BySpot, Layout, Spot};
use crate::solver::sokoban::any::frontier::Features;
use crate::solver::sokoban::any::novelty::Novelty;
use crate::solver::sokoban::any::plan::{PlanFeatures, PlanTables};
use crate::solver::sokoban::any::rank::{Rank, Ties, keep_best, noise};

/// Of the moves that no advisor picks, so many are queued at a time.
const BATCH: usize = 24;
/// So many boxes get their best novel move for free.
const NOVEL_PICKS: usize = 6;
const LEAST_COST: Weight = 4;
/// Moves in distant rooms can be made in any order, so the search keeps to where it is: a box costs more for each
/// of these distances by which it is further from the last move.
const DISTANCES: [usize; 2] = [2, 5];
const COST_OF_DISTANCE: Weight = 2;
const COST_OF_MORE_REGIONS: Weight = 3;

/// Each picks the best move that improves one thing.
#[derive(Clone, Copy, Debug)]
enum Advisor {
    Packing,
    Regions,
    Loops,
    OutOfPlan,
    Hotspots,
}

const ADVISORS: usize = Advisor::Hotspots as usize + 1;

/// What sets one strategy's ratings apart from another's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) ties: Ties,
    /// Whether hotspots and loops tell cells of feature space apart, besides breaking ties.
    pub(crate) sorts_by_hotspots: bool,
}

/// What came of rating a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) features: Features,
    /// Whether it allows a macro move that no position with the same progress, regions and boxes out of plan did.
    pub(crate) is_novel: bool,
}

/// Rates moves for one strategy, and holds the result for the last position.
#[derive(Debug)]
pub(crate) struct Advisors<'a> {
    plan: PlanTables<'a>,
    style: Style,
    novelty: Novelty,
    /// For each live spot, the hotspots that a box there would make with the position's boxes.
    hotspots: BySpot<u16>,
    picks: [Option<MacroMove>; ADVISORS],
    novel: Vec<MacroMove>,
    others: Vec<MacroMove>,
}

impl<'a> Advisors<'a> {
    pub(crate) fn new(plan: PlanTables<'a>, style: Style, layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            plan,
            style,
            novelty: Novelty::new(layout, budget)?,
            hotspots: layout.table(0),
            picks: [None; ADVISORS],
            novel: Vec::new(),
            others: Vec::new(),
        })
    }

    /// The moves that the advisors picked. One may come more than once.
    pub(super) fn picks(&self) -> impl Iterator<Item = MacroMove> {
        self.picks.into_iter().flatten().chain(self.novel.iter().copied())
    }

    /// The next batch of moves, in order, and whether there may be more after the last.
    pub(super) fn batch(&self) -> (&[MacroMove], bool) {
        (&self.others, self.others.len() == BATCH)
    }

    /// Rates the macro moves of `boxes` in `scratch.position`, whose regions are all flooded.
    /// The batch starts after `after`, and nothing is picked then. The box on `settled` came last, from `left`, so
    /// all its macro moves were in the last position's batches. With `slack`, a move's excess is at most that.
    pub(super) fn rate(
        &mut self,
        boxes: &[Spot],
        ([left, settled], after): ([Spot; 2], Option<MacroMove>),
        slack: Option<(&ReducedCosts, u32)>,
        deadlocks: &mut Deadlocks,
        scratch: &mut Scratch,
    ) -> Result<Rating, Stop> {
        let Scratch { position, macro_moves, pace, .. } = scratch;
        let (tables, layout) = (deadlocks.tables, position.layout);
        let PlanFeatures { progress, out_of_plan, .. } = self.plan.enter(position);
        position.join_components();
        let (regions, loops) = (position.region_count() as u32, position.closed_loops());
        self.hotspots.fill(0);
        for &spot in position.boxes() {
            for (hotspots, &count) in self.hotspots.iter_mut().zip(tables.hotspots_at(spot)) {
                *hotspots += u16::from(count);
            }
        }
        let total_hotspots = position.boxes().iter().map(|&spot| u32::from(self.hotspots[spot])).sum::<u32>() / 2;
        let now = Features { progress, out_of_plan, regions, loops, hotspots: (2 * total_hotspots).isqrt() / 2 };
        // The factors spread the combinations over the table.
        let context = 7 * progress + 1013 * regions + 50_021 * out_of_plan;
        pace.spend(layout.len() * (1 + position.boxes().len() / 16))?;

        self.picks = [None; ADVISORS];
        let mut is_novel = false;
        self.novel.clear();
        self.others.clear();
        for &from in boxes {
            let Some(sides) = tables.sides_to_move(position, from) else { continue };
            self.plan.lift(from);
            position.lift(from);
            macro_moves.explore_all(position, tables.way, [(from, sides)], Some(&tables.live));
            pace.spend(4 * macro_moves.states().len() + 6 * position.boxes().len())?;
            let other_regions = now.regions - u32::from(macro_moves.states()[0].cut.regions);
            let (hotspots_at, other_hotspots) =
                (tables.hotspots_at(from), total_hotspots - u32::from(self.hotspots[from]));
            let (box_cost, mut novel) = (box_cost(layout, from, [left, settled]), None);
            for state in macro_moves.moves() {
                let (to, squirrel) = (state.spot, state.squirrel(layout));
                let mut tie = self.style.ties.rank(from, to, state.pushes);
                if let Some((costs, slack)) = slack {
                    let excess = costs.excess((from, macro_moves.states()[0].side), (to, state.side), state.pushes);
                    if excess > slack.min(MacroMove::MAX_EXCESS) {
                        continue;
                    }
                    tie = excess << MacroMove::NOISE_BITS
                        | noise(self.style.ties.seed, from, to) >> (8 - MacroMove::NOISE_BITS);
                }
                let PlanFeatures { progress, out_of_plan, distance } = self.plan.rate(to, squirrel);
                let regions = other_regions + u32::from(state.cut.regions);
                let loops = position.closed_loops() + u32::from(state.cut.loops);
                let hotspots = other_hotspots + u32::from(self.hotspots[to])
                    - hotspots_at.get(to.index()).map_or(0, |&count| count.into());

                let rank = Rank(0).low(out_of_plan, 5).low(regions, 6).high(progress, 9).low(loops, 6);
                let rank = rank.low(hotspots, 8).low(distance, 11).low(tie, Ties::BITS).low(state.side as u32, 2);
                let candidate = MacroMove::free(rank, from, to);
                let unpicked = candidate.costing(box_cost + COST_OF_MORE_REGIONS * Weight::from(regions > now.regions));
                if from != settled && after.is_none_or(|after| unpicked > after) {
                    keep_best(&mut self.others, BATCH, unpicked);
                }
                if after.is_some() {
                    continue;
                }
                let keeps = progress >= now.progress;
                let is_harmless = keeps && regions <= now.regions;
                let is_new = self.novelty.note(context, from, to) && from != settled;
                is_novel |= is_new;
                let helps = [
                    (Advisor::Packing, progress > now.progress),
                    (Advisor::Regions, keeps && regions < now.regions),
                    (Advisor::Loops, is_harmless && loops < now.loops),
                    (Advisor::OutOfPlan, is_harmless && out_of_plan < now.out_of_plan),
                    (Advisor::Hotspots, is_harmless && hotspots < total_hotspots),
                ];
                let mut is_deadlock = None;
                let mut improves = |best: Option<MacroMove>| {
                    best.is_none_or(|best| candidate < best)
                        && !*is_deadlock.get_or_insert_with(|| deadlocks.quick.is_deadlock(position, to, squirrel))
                };
                for (advisor, helps) in helps {
                    if helps && improves(self.picks[advisor as usize]) {
                        self.picks[advisor as usize] = Some(candidate);
                    }
                }
                if is_new && improves(novel) {
                    novel = Some(candidate);
                }
            }
            if let Some(candidate) = novel {
                keep_best(&mut self.novel, NOVEL_PICKS, candidate);
            }
            position.put_back(from);
        }
        let features = if self.style.sorts_by_hotspots { now } else { Features { loops: 0, hotspots: 0, ..now } };
        Ok(Rating { features, is_novel })
    }
}

/// What any move of the box on `from` costs, after a move between these spots.
fn box_cost(layout: &Layout, from: Spot, last_move: [Spot; 2]) -> Weight {
    let ends = last_move.into_iter().filter(|spot| spot.is_floor());
    let gap = ends.map(|spot| layout.cell(from).manhattan(layout.cell(spot))).min().unwrap_or(0);
    LEAST_COST + COST_OF_DISTANCE * DISTANCES.iter().filter(|&&distance| gap > distance).count() as Weight
}
