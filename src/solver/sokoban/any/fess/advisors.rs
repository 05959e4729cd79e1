//! Rating a position's moves, and picking the few that look like progress.

use super::guide::{ADVISORS, Floor, Forecast, Guide, Standing};
use super::macro_move::{MacroMove, Weight};
use crate::search::{Budget, Stop};
use crate::sokoban::deadlock::Deadlocks;
use crate::sokoban::penalties::ReducedCosts;
use crate::sokoban::position::Scratch;
use crate::sokoban::{Layout, Sides, Spot};
use crate::solver::sokoban::any::novelty::Novelty;
use crate::solver::sokoban::any::rank::{Ties, keep_best, noise};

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

/// What came of rating a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub(super) standing: Standing,
    /// Whether it allows a macro move that no position in the same context did.
    pub(super) is_novel: bool,
}

/// Rates moves for one search, and holds the result for the last position.
#[derive(Debug)]
pub(super) struct Advisors<G> {
    guide: G,
    ties: Ties,
    novelty: Novelty,
    /// Each advisor picks the best move that improves one thing.
    picks: [Option<MacroMove>; ADVISORS],
    novel: Vec<MacroMove>,
    others: Vec<MacroMove>,
    /// The boxes that can move: whether each is a link, its spot, and the sides that it can be moved from.
    movable: Vec<(bool, Spot, Sides)>,
}

impl<G: Guide> Advisors<G> {
    pub(super) fn new(guide: G, ties: Ties, layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let novelty = Novelty::new(layout, budget)?;
        Ok(Self {
            guide,
            ties,
            novelty,
            picks: [None; ADVISORS],
            novel: Vec::new(),
            others: Vec::new(),
            movable: Vec::new(),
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
        position.join_components();
        let now = Floor { regions: position.region_count() as u32, loops: position.closed_loops() };
        let standing = self.guide.enter(position, now, pace)?;
        let context = Novelty::context(standing.context);

        self.picks = [None; ADVISORS];
        let mut is_novel = false;
        self.novel.clear();
        self.others.clear();
        self.movable.clear();
        self.movable.extend(boxes.iter().filter_map(|&from| {
            tables.sides_to_move(position, from).map(|sides| (position.is_link(from), from, sides))
        }));
        // Lifting a link undoes the components, which all the other boxes can use as they are.
        self.movable.sort_unstable_by_key(|&(is_link, ..)| is_link);
        for &(is_link, from, sides) in &self.movable {
            if is_link {
                position.lift(from);
            } else {
                position.lift_unlinked(from);
            }

            self.guide.lift(position, from);
            macro_moves.explore_all(position, tables.way, [(from, sides)], Some(&tables.live));
            pace.spend(4 * macro_moves.states().len() + 6 * position.boxes().len())?;
            let other_regions = now.regions - u32::from(macro_moves.states()[0].cut.regions);

            let (box_cost, mut novel) = (box_cost(layout, from, [left, settled]), None);
            for state in macro_moves.moves() {
                let (to, squirrel) = (state.spot, state.squirrel(layout));
                let mut tie = self.ties.rank(from, to, state.pushes);
                if let Some((costs, slack)) = slack {
                    let excess = costs.excess((from, macro_moves.states()[0].side), (to, state.side), state.pushes);
                    if excess > slack.min(MacroMove::MAX_EXCESS) {
                        continue;
                    }
                    tie = excess << MacroMove::NOISE_BITS
                        | noise(self.ties.seed, from, to) >> (8 - MacroMove::NOISE_BITS);
                }

                let regions = other_regions + u32::from(state.cut.regions);
                let loops = position.closed_loops() + u32::from(state.cut.loops);
                let Forecast { rank, helps } = self.guide.rate(position, to, squirrel, Floor { regions, loops });
                let rank = rank.low(tie, Ties::BITS).low(state.side as u32, 2);
                let candidate = MacroMove::free(rank, from, to);
                let unpicked = candidate.costing(box_cost + COST_OF_MORE_REGIONS * Weight::from(regions > now.regions));
                if from != settled && after.is_none_or(|after| unpicked > after) {
                    keep_best(&mut self.others, BATCH, unpicked);
                }
                if after.is_some() {
                    continue;
                }
                let is_new = self.novelty.note(context, from, to) && from != settled;
                is_novel |= is_new;
                let mut is_deadlock = None;
                let mut improves = |best: Option<MacroMove>| {
                    best.is_none_or(|best| candidate < best)
                        && !*is_deadlock.get_or_insert_with(|| deadlocks.quick.is_deadlock(position, to, squirrel))
                };
                for (pick, helps) in self.picks.iter_mut().zip(helps) {
                    if helps && improves(*pick) {
                        *pick = Some(candidate);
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
        Ok(Rating { standing, is_novel })
    }
}

/// What any move of the box on `from` costs, after a move between these spots.
fn box_cost(layout: &Layout, from: Spot, last_move: [Spot; 2]) -> Weight {
    let ends = last_move.into_iter().filter(|spot| spot.is_floor());
    let gap = ends.map(|spot| layout.cell(from).manhattan(layout.cell(spot))).min().unwrap_or(0);
    LEAST_COST + COST_OF_DISTANCE * DISTANCES.iter().filter(|&&distance| gap > distance).count() as Weight
}
