//! One thread's way from solution to solution: which vicinity to search next, and what to keep.

use std::ops::Range;

use super::guide::Guide;
use super::potential::potentials;
use super::search::{Found, MAX_FREE, Scratch, Vicinity};
use super::stretch::Stretch;
use super::{Costs, choice};
use crate::search::{Budget, Lease, Pace, Stop};
use crate::sokoban::{Layout, Push, Spot};
use crate::solver::sokoban::cost::Cost;

/// The most spare targets that one search considers.
const MAX_SPARE_TARGETS: usize = 8;
/// The most boxes to match for one search's bound.
const MAX_MATCHED: usize = 64;
/// What a stretch's length is multiplied by after a search that was finished, and after one that was too large.
/// They balance where three searches in four are finished.
const GROWTH: f64 = 1.05;
const SHRINKAGE: f64 = 0.85;

/// What has been learnt about the vicinities with some number of free boxes.
#[derive(Clone, Copy, Debug)]
struct Size {
    /// The mean length of a stretch.
    pushes: f64,
    /// Until a search is finished, the length is only a guess, and is halved.
    is_guess: bool,
    work: u64,
}

/// A solution that never gets worse. It takes changes of equal cost too, which lead out of most local optima.
pub(super) struct LocalSearch<'a> {
    pub(super) layout: &'a Layout,
    costs: Costs,
    pub(super) solution: Stretch,
    pub(super) cost: Cost,
    /// For one free box, two, and so on. Each gets the same work.
    sizes: [Size; MAX_FREE],
    rounds: u64,
    /// The positions expanded before the last report.
    reported: u64,
    scratch: Scratch,
    pub(super) pace: Pace<'a>,
    _lease: Lease,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        costs: Costs,
        start: Stretch,
        seed: u64,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        const BYTES_A_SPOT: usize = 32;
        const BYTES_A_PUSH: usize = 96;
        let lease = budget.lease(layout.len() * BYTES_A_SPOT + start.pushes.len() * BYTES_A_PUSH)?;
        let (mut scratch, mut pace) = (Scratch::new(layout, seed, budget)?, Pace::new(budget));
        let cost = start.cost(layout, costs, &mut scratch.reach, &mut pace)?;
        let sizes = std::array::from_fn(|index| Size {
            pushes: (8 + 256 / (index + 1).pow(2)) as f64,
            is_guess: true,
            work: 0,
        });
        Ok(Self { layout, costs, solution: start, cost, sizes, rounds: 0, reported: 0, scratch, pace, _lease: lease })
    }

    /// Goes on from another solution.
    pub(super) fn take_up(&mut self, solution: Stretch) -> Result<(), Stop> {
        self.cost = solution.cost(self.layout, self.costs, &mut self.scratch.reach, &mut self.pace)?;
        self.solution = solution;
        Ok(())
    }

    /// Adds what was done since the last report to the figures of all threads.
    pub(super) fn report(&mut self) {
        let done = std::mem::take(&mut self.scratch.statistics);
        self.reported += done.expanded;
        self.pace.budget.report(|progress| progress.statistics.add_counts(&done));
    }

    /// How much has been tried: the positions expanded, and some more for the setting up of each search.
    pub(super) fn effort(&self) -> u64 {
        self.reported + self.scratch.statistics.expanded + 20 * self.rounds
    }

    /// Searches one vicinity, of up to `max_free` boxes and `max_nodes` positions. Gives whether that was the whole
    /// problem, so that nothing better is left to find.
    pub(super) fn step(&mut self, max_free: usize, max_nodes: usize) -> Result<bool, Stop> {
        let (len, boxes, work_before) = (self.solution.pushes.len(), self.solution.boxes.len(), self.pace.total);
        let Some(size) = (0..max_free.min(boxes)).min_by_key(|&size| self.sizes[size].work).filter(|_| len > 0) else {
            return Ok(true);
        };
        let random = &mut self.scratch.random;
        let span = ((self.sizes[size].pushes * (0.5 + random.f64())) as usize).clamp(1, len);
        // The overhang gives the two ends their share of the stretches.
        let first = random.usize(..len + span / 2).saturating_sub(span * 3 / 4).min(len - span);
        let is_finished = match self.improve(first..first + span, size + 1, max_nodes) {
            // A smaller vicinity may still fit.
            Err(Stop::Memory) => false,
            result => result?,
        };
        self.rounds += 1;
        let Size { pushes, is_guess, work } = &mut self.sizes[size];
        *is_guess &= !is_finished;
        *pushes = match is_finished {
            true => (*pushes * GROWTH).min(2.0 * len as f64),
            false if *is_guess => span as f64 / 2.0,
            false => *pushes * SHRINKAGE,
        }
        .max(4.0);
        *work += self.pace.total - work_before;
        Ok(is_finished && span == len && size + 1 == boxes && self.layout.targets.len() <= boxes + MAX_SPARE_TARGETS)
    }

    /// Frees up to `count` boxes during the pushes of `range`. Gives whether the search was finished.
    fn improve(&mut self, range: Range<usize>, count: usize, max_nodes: usize) -> Result<bool, Stop> {
        let Self { layout, costs, ref solution, ref mut pace, ref mut scratch, .. } = *self;
        pace.spend(solution.pushes.len() / 4 + layout.len() + count * (solution.boxes.len() + range.len()))?;
        let (stretch, random) = (solution.part(layout, range.clone()), &mut scratch.random);
        let (movers, ends) = (Vec::from_iter(stretch.movers(layout)), stretch.boxes_after(layout, range.len()));
        let chosen = choice::free_boxes(layout, &stretch, &movers, count, random);
        let free: Vec<Spot> = chosen.iter().map(|&index| stretch.boxes[index]).collect();
        let mut goals: Vec<Spot> = chosen.iter().map(|&index| ends[index]).collect();
        if stretch.exit.is_none() && layout.targets.len() > ends.len() {
            let is_taken = layout.marks(&ends);
            let spare = layout.targets.iter().filter(|&&target| !is_taken[target]);
            goals.extend(random.choose_multiple(spare, MAX_SPARE_TARGETS));
        }

        // Matching only the free boxes prunes most. Matching all that move lets a free one take over another's work.
        let moves = |&index: &usize| stretch.boxes[index] != ends[index] && !chosen.contains(&index);
        let others = (0..ends.len()).filter(moves).take(if random.bool() { MAX_MATCHED } else { 0 });
        let (mut matched, mut places) = (free.clone(), goals.clone());
        for index in others {
            matched.push(stretch.boxes[index]);
            places.push(ends[index]);
        }
        let potentials = &potentials(layout, costs, &matched, &places, pace)?;

        let runs = choice::kept_runs(&movers, &chosen, random);
        let guide = &Guide::new(layout, &stretch, &free, runs, costs, &mut scratch.reach, pace)?;
        let bound = stretch.cost(layout, costs, &mut scratch.reach, pace)?;
        let (stretch, free, goals) = (&stretch, &free[..], &goals[..]);
        let vicinity = Vicinity { layout, costs, stretch, guide, free, goals, potentials, bound };
        let Found { pushes, is_finished } = vicinity.search(max_nodes, scratch, pace)?;
        if let Some(pushes) = pushes.filter(|pushes| *pushes != stretch.pushes) {
            self.replace(range, pushes)?;
        }
        Ok(is_finished)
    }

    /// Puts `pushes` in place of those of `range`, unless that costs more.
    fn replace(&mut self, range: Range<usize>, pushes: Vec<Push>) -> Result<(), Stop> {
        // A box line may run on across either end, so the pushes next to them count too.
        let (first, end) = (range.start.saturating_sub(1), self.solution.pushes.len().min(range.end + 1));
        let mut part = self.solution.part(self.layout, first..end);
        let mut cost = |part: &Stretch| part.cost(self.layout, self.costs, &mut self.scratch.reach, &mut self.pace);
        let before = cost(&part)?;
        part.pushes.splice(range.start - first..range.end - first, pushes);
        let after = cost(&part)?;
        if after <= before {
            self.cost = self.cost + after - before;
            self.solution.pushes.splice(first..end, part.pushes);
        }
        Ok(())
    }
}
