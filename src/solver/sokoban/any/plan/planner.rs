//! Finding a [`Plan`] by emptying the goals.
//!
//! The search goes the opposite way from the full goals, on a board without the other boxes. A box that gets to a
//! spot where one starts (a source) leaves the board. A box that has to be moved aside first gives a parking step.
//! It is a feature-space search too, but one that drops most moves, since nothing is proved here.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::sources::{Sources, Supply};
use super::{PackingStep, Plan};
use crate::search::{Arena, Lease, Stop};
use crate::sokoban::deadlock::Deadlocks;
use crate::sokoban::position::Scratch;
use crate::sokoban::{BySpot, Spot, Way};
use crate::solver::sokoban::any::frontier::{Features, Frontier};
use crate::solver::sokoban::any::novelty::Novelty;
use crate::solver::sokoban::any::rank::{Rank, Ties, keep_best};

/// Of the moves that no advisor picks, so many are kept.
const KEPT_MOVES: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Stage {
    parent: u32,
    /// The move that led here, the opposite way.
    undone: PackingStep,
    boxes_left: usize,
    squirrel: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct MacroMove {
    rank: Rank,
    from: Spot,
    to: Spot,
    squirrel: Spot,
    leaves: bool,
}

/// The features of a stage.
#[derive(Clone, Copy, Debug)]
struct Outlook {
    /// The boxes that have come to a source.
    progress: u32,
    /// The boxes that have yet to leave a goal.
    out_of_plan: u32,
    regions: u32,
    loops: u32,
}

/// One search for a plan.
pub(crate) struct Planner<'a, 'c> {
    deadlocks: &'a mut Deadlocks<'c>,
    origins: &'a [Spot],
    is_origin: BySpot<bool>,
    sources: Sources<'c>,
    ties: Ties,
    stages: Arena<Stage>,
    /// For each stage, the boxes left and then the sources visited.
    rows: Arena<Spot>,
    seen: FxHashSet<u64>,
    /// Moves, each after its weight and before its stage.
    frontier: Frontier<(u32, MacroMove, u32)>,
    novelty: Novelty,
    /// The most progress so far, and the stage with it.
    best: (usize, u32),
    lease: Lease,
}

impl<'a, 'c> Planner<'a, 'c> {
    /// Prepares to plan how `origins` are filled. `deadlocks` belongs to the opposite way.
    pub(crate) fn new(
        origins: &'a [Spot],
        supply: Supply,
        ties: Ties,
        deadlocks: &'a mut Deadlocks<'c>,
        scratch: &Scratch,
    ) -> Result<Self, Stop> {
        let (layout, budget) = (scratch.position.layout, scratch.pace.budget);
        Ok(Self {
            lease: budget.lease(layout.len() * 16)?,
            sources: Sources::new(layout, deadlocks.tables, origins, supply, ties.seed),
            deadlocks,
            origins,
            is_origin: layout.marks(origins),
            ties,
            stages: Arena::new(1, budget)?,
            rows: Arena::new(origins.len(), budget)?,
            seen: FxHashSet::default(),
            frontier: Frontier::new(budget)?,
            novelty: Novelty::new(layout, budget)?,
            best: (0, 0),
        })
    }

    /// The plan, and how many boxes it has no source for. There are some only if `work` was not enough.
    pub(crate) fn plan(mut self, work: u64, scratch: &mut Scratch) -> Result<(Plan, usize), Stop> {
        let (until, origins) = (scratch.pace.total + work, self.origins);
        let squirrels = match self.deadlocks.tables.way {
            Way::Push => vec![scratch.position.layout.squirrel],
            Way::Pull => scratch.regions_around(origins),
        };
        for squirrel in squirrels {
            let undone = PackingStep { from: Spot::WALL, to: Spot::WALL, is_new: false, squirrel };
            self.visit(Stage { parent: 0, undone, boxes_left: origins.len(), squirrel }, origins, 0, scratch)?;
        }
        let mut row = Vec::new();
        while self.best.0 < origins.len() && scratch.pace.total < until {
            let Some(bucket) = self.frontier.next_bucket(|_| 0) else { break };
            while let Some((weight, MacroMove { from, to, squirrel, leaves, .. }, parent)) = self.frontier.pop(bucket) {
                let before = self.stages[parent];
                self.rows.row(parent).clone_into(&mut row);
                let index = row.iter().position(|&spot| spot == from).expect("a move starts from a box");
                let boxes_left = before.boxes_left - usize::from(leaves);
                row[index] = to;
                row.swap(index, before.boxes_left - 1);
                row[..boxes_left].sort_unstable();
                let undone = PackingStep { from: to, to: from, is_new: leaves, squirrel: before.squirrel };
                if self.visit(Stage { parent, undone, boxes_left, squirrel }, &row, weight, scratch)? {
                    break;
                }
            }
        }
        Ok((self.best_plan(), origins.len() - self.best.0))
    }

    /// Adds a stage and its moves, unless it is known or lost.
    fn visit(&mut self, stage: Stage, row: &[Spot], weight: u32, scratch: &mut Scratch) -> Result<bool, Stop> {
        let (boxes, visited) = row.split_at(stage.boxes_left);
        let spent = self.sources.spent(visited);
        scratch.pace.spend(scratch.position.layout.len() + row.len() * boxes.len() / 2)?;
        scratch.position.load(boxes.iter().copied());
        let squirrel = scratch.position.flood_reach(stage.squirrel);
        let spent_hash = spent.iter().fold(0, |sum, spot| sum ^ FxBuildHasher.hash_one(spot));
        if !self.seen.insert(FxBuildHasher.hash_one((boxes, squirrel, spent_hash))) {
            return Ok(false);
        }
        self.lease.grow(4 * size_of::<u64>())?;
        scratch.position.flood_corrals();
        if !self.sources.enter(boxes, spent) || self.deadlocks.is_deadlock(scratch)? {
            return Ok(false);
        }
        let number = self.rows.push(row)?;
        self.stages.push(&[stage])?;

        let (settled, out_of_plan) =
            boxes.iter().map(|&spot| self.counts(spot)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let progress = visited.len() as u32 + settled;
        if progress as usize > self.best.0 {
            self.best = (progress as usize, number);
        }
        scratch.position.join_components();
        let (regions, loops) = (scratch.position.region_count() as u32, scratch.position.closed_loops());
        self.queue_moves(boxes, Outlook { progress, out_of_plan, regions, loops }, (number, weight), scratch)?;
        Ok(true)
    }

    /// What a box on `spot` adds to the progress and to the boxes out of plan. One that starts on a goal may stay
    /// there, and any other on a goal has yet to be taken out.
    fn counts(&self, spot: Spot) -> (u32, u32) {
        let is_source = self.sources.place(spot).is_some();
        ((self.is_origin[spot] && is_source).into(), (self.is_origin[spot] && !is_source).into())
    }

    fn queue_moves(
        &mut self,
        boxes: &[Spot],
        now: Outlook,
        (stage, weight): (u32, u32),
        scratch: &mut Scratch,
    ) -> Result<(), Stop> {
        let Scratch { position, macro_moves, pace, .. } = scratch;
        let (tables, came_last) = (self.deadlocks.tables, self.stages[stage].undone.from);
        let best_of =
            |best: Option<MacroMove>, candidate: MacroMove| Some(best.map_or(candidate, |best| best.min(candidate)));
        let (mut departure, mut joining, mut clearing) = (None, None, None);
        let (mut kept, mut is_novel) = (Vec::new(), false);
        for &from in boxes {
            let Some(sides) = tables.sides_to_move(position, from) else { continue };
            position.lift(from);
            macro_moves.explore_all(position, tables.way, [(from, sides)], Some(&tables.live));
            pace.spend(4 * macro_moves.states().len() + 6 * boxes.len())?;
            let (progress, out_of_plan) = (now.progress - self.counts(from).0, now.out_of_plan - self.counts(from).1);
            let regions = now.regions - u32::from(macro_moves.states()[0].cut.regions);
            let (last_place, mut own_departure) = (self.sources.last_place_for(from), None);
            for state in macro_moves.moves() {
                let (to, squirrel) = (state.spot, state.squirrel(position.layout));
                is_novel |= self.novelty.note(now.progress, from, to) && from != came_last;
                let place = self.sources.place(to).filter(|_| tables.arrivals[to].intersects(state.cut.sides));
                if let Some(place) = place.filter(|&place| place <= last_place) {
                    let rank = Rank(0).high(progress + 1, 16).low(0, 16).low(place, 12).low(regions, 6);
                    let rank = rank.low(self.ties.shortest_first().rank(from, to, state.pushes), 14);
                    own_departure = best_of(own_departure, MacroMove { rank, from, to, squirrel, leaves: true });
                }
                let (progress, out_of_plan) = (progress + self.counts(to).0, out_of_plan + self.counts(to).1);
                let (regions, loops) =
                    (regions + u32::from(state.cut.regions), position.closed_loops() + u32::from(state.cut.loops));
                let rank = Rank(0).high(progress, 16).low(1, 1).low(regions, 9).low(out_of_plan, 12).low(loops, 12);
                let rank = rank.low(self.ties.rank(from, to, state.pushes), 14);
                let parking = MacroMove { rank, from, to, squirrel, leaves: false };
                if regions < now.regions {
                    joining = best_of(joining, parking);
                }
                if out_of_plan < now.out_of_plan && regions <= now.regions {
                    clearing = best_of(clearing, parking);
                }
                if from != came_last {
                    keep_best(&mut kept, KEPT_MOVES, parking);
                }
            }
            if let Some(own) = own_departure {
                departure = best_of(departure, own);
                keep_best(&mut kept, KEPT_MOVES, own);
            }
            position.put_back(from);
        }
        let features = Features::of([u32::MAX - now.progress, now.out_of_plan, now.regions, now.loops]);
        let (bucket, weight) = (self.frontier.bucket(features)?, if is_novel { 0 } else { weight });
        let advised = if departure.is_some() { [departure, None] } else { [joining, clearing] };
        let weighed = advised
            .into_iter()
            .flatten()
            .map(|candidate| (weight, candidate))
            .chain(kept.into_iter().map(|candidate| (weight + 1, candidate)));
        weighed.into_iter().try_for_each(|(weight, candidate)| self.frontier.push(bucket, (weight, candidate, stage)))
    }

    fn best_plan(&self) -> Plan {
        if self.stages.len() == 0 {
            return Plan::unordered(self.origins);
        }
        let last = self.stages[self.best.1];
        let stages = std::iter::successors(Some(last), |stage| Some(self.stages[stage.parent]));
        Plan {
            first: self.rows.row(self.best.1)[..last.boxes_left].to_vec(),
            steps: stages.map(|stage| stage.undone).take_while(|step| step.to.is_floor()).collect(),
        }
    }
}
