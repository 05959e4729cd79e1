//! Taking turns between the two sides, and learning more about the level as the search proves hard.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::deadlock_table::{DeadlockTable, MOST_BOXES};
use super::half::Half;
use super::meeting::Meeting;
use super::potentials::Potentials;
use super::symmetry::Canonicalizer;
use super::{Cost, MoveCosts, Tables, algorithm_from_both_ends, has_few_goals};
use crate::search::threads::join;
use crate::search::{Budget, Lease, Pace, Progress, Statistics, Stop, Work};
use crate::sokoban::bitboard::{Bitboard, Packing};
use crate::sokoban::{Layout, Way};
use crate::solver::Objective;
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};

/// The work in one turn of a side, at most: a few milliseconds.
const LONGEST_TURN: u64 = 100_000;
/// A shorter turn does not repay starting a thread.
const SHORTEST_SHARED_TURN: u64 = 20_000;

/// The work, for each live cell, after which a level counts as hard enough to learn about.
const FIRST_RESTART: u64 = 50;
/// The most arrangements of each side to fit potential functions to.
const MOST_SAMPLES: u64 = 200;

pub(super) fn start<'t, const N: usize>(
    layout: &'t Layout,
    packing: &'t Packing,
    objective: Objective,
    threads: usize,
    budget: &Budget,
) -> Result<Box<dyn Engine<'t> + 't>, Stop> {
    // Potential functions, distances from each box and target, and the sides' batches.
    let lease = budget.lease(N * (64 << 10) + N * 256 * (layout.boxes.len() + layout.targets.len()))?;
    let board = Bitboard::<N>::new(layout, packing);
    let costs = MoveCosts::of(objective);
    let mut pace = Pace::new(budget);
    let mut tables = Tables {
        box_count: layout.boxes.len(),
        costs,
        is_two_sided: has_few_goals(layout),
        canonicalizer: Canonicalizer::new(&board),
        potentials: Potentials::new(&board.symmetries, layout, packing),
        deadlocks: DeadlockTable::new(budget)?,
        board,
    };
    tables.potentials.learn(Way::Push, &tables.board.start.to_vec(), &mut pace)?;
    let mut search = Box::new(BothEnds {
        packing,
        objective,
        halves: [Half::new(Way::Push, &tables, budget)?, Half::new(Way::Pull, &tables, budget)?],
        tables,
        parity: layout.parity_of_pushes().filter(|_| costs.step.major() == 0),
        threads,
        best: None,
        upper: Cost::INFINITE,
        shown: Statistics::default(),
        bound: Cost::ZERO,
        earlier: Statistics::default(),
        next_restart: FIRST_RESTART * layout.live_count() as u64,
        last_enumeration: 0,
        _lease: lease,
    });
    search.find_meetings(false, budget, &mut pace)?;
    Ok(search)
}

struct BothEnds<'t, const N: usize> {
    packing: &'t Packing,
    objective: Objective,
    tables: Tables<N>,
    /// Forward and backward.
    halves: [Half<N>; 2],
    parity: Option<u32>,
    threads: usize,
    best: Option<Meeting>,
    /// The cost of the best solution known elsewhere.
    upper: Cost,
    /// The figures that were last reported.
    shown: Statistics,
    /// No solution costs less.
    bound: Cost,
    /// The figures of the sides that were given up.
    earlier: Statistics,
    /// The work after which to look for larger deadlock patterns.
    next_restart: u64,
    last_enumeration: u64,
    _lease: Lease,
}

impl<'t, const N: usize> Engine<'t> for BothEnds<'t, N> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        let algorithm = algorithm_from_both_ends(shop.layout());
        self.upper = shop.findings.known().upper(self.objective);
        let status = self.advance(work, shop.budget);
        shop.budget.report(|progress| self.show(progress));
        if let Some(best) = self.best.filter(|best| best.cost < self.upper) {
            shop.offer(&best.pushes(shop.layout(), self.packing, &self.tables, &self.halves), algorithm)?;
        }
        let bound = if status == Ok(Status::Finished) { self.best_cost() } else { self.bound };
        shop.findings.raise(self.objective, bound, algorithm);
        status
    }

    fn bound(&self) -> Cost {
        self.bound
    }
}

impl<const N: usize> BothEnds<'_, N> {
    /// It is finished when nothing can be cheaper than the best solution known.
    fn advance(&mut self, work: Work, budget: &Budget) -> Result<Status, Stop> {
        let last_work = budget.work_done() + work;
        let mut pace = Pace::new(budget);
        while self.raise_bound() < self.best_cost() {
            if budget.work_done() >= last_work {
                return Ok(Status::Unfinished);
            }
            let work = self.halves[0].work() + self.halves[1].work();
            if work >= self.next_restart && self.best.is_none() {
                budget.report(|progress| self.show(progress));
                self.learn(budget, &mut pace)?;
                self.find_meetings(false, budget, &mut pace)?;
                continue;
            }
            let turn = (work / 32).clamp(16, LONGEST_TURN);
            let is_shared = self.threads > 1 && self.tables.is_two_sided && work > 4 * SHORTEST_SHARED_TURN;
            if is_shared {
                self.advance_both(turn.max(SHORTEST_SHARED_TURN), budget)?;
            } else {
                self.advance_one(turn, budget)?;
            }
            self.find_meetings(is_shared, budget, &mut pace)?;
            pace.spend(4 * turn as usize)?;
        }
        Ok(Status::Finished)
    }

    fn best_cost(&self) -> Cost {
        self.best.map_or(self.upper, |best| best.cost.min(self.upper))
    }

    /// Updates the bound on all solutions. The sides must have been joined since they last advanced.
    fn raise_bound(&mut self) -> Cost {
        let backward = if self.tables.is_two_sided { self.halves[1].lowest_key() } else { Some(Cost::ZERO) };
        let unfound = self.halves[0].lowest_key().zip(backward).map_or(Cost::INFINITE, |(forward, backward)| {
            let twice = forward + backward;
            let mut major = twice.major().div_ceil(2);
            major += u32::from(self.parity.is_some_and(|parity| parity != major % 2));
            Cost::new(major, if 2 * major == twice.major() { twice.minor() / 2 } else { 0 })
        });
        let bound = unfound.min(self.best_cost());
        if bound < Cost::INFINITE {
            self.bound = self.bound.max(bound);
        }
        self.bound.max(bound)
    }

    fn advance_one(&mut self, turn: u64, budget: &Budget) -> Result<(), Stop> {
        let [forward, backward] = &self.halves;
        let goes_backward = self.tables.is_two_sided && backward.statistics.frontier < forward.statistics.frontier;
        let best = self.best_cost();
        self.halves[usize::from(goes_backward)].advance(&self.tables, best, budget, &|work| work >= turn)
    }

    /// Each side works on a thread of its own until both have had their turn, so that neither waits.
    fn advance_both(&mut self, turn: u64, budget: &Budget) -> Result<(), Stop> {
        let (tables, best, busy) = (&self.tables, self.best_cost(), AtomicUsize::new(2));
        let advance = |half: &mut Half<N>| {
            let result = half.advance(tables, best, budget, &|work| work >= turn);
            busy.fetch_sub(1, Relaxed);
            result
                .and_then(|()| half.advance(tables, best, budget, &|work| busy.load(Relaxed) == 0 || work >= 4 * turn))
        };
        let [forward, backward] = &mut self.halves;
        let (first, second) = join(budget, || advance(forward), || advance(backward));
        first.and(second)
    }

    /// Looks for solutions through all that either side has added.
    fn find_meetings(&mut self, is_shared: bool, budget: &Budget, pace: &mut Pace) -> Result<(), Stop> {
        let [forward, backward] = &self.halves;
        if let Some(goal) = forward.goal.filter(|&goal| forward.entries[goal].cost() < self.best_cost()) {
            self.best = Some(Meeting { cost: forward.entries[goal].cost(), forward: goal, backward: None });
        }
        let (mut pairs, turned) = if is_shared {
            join(budget, || forward.matches(backward), || backward.matches(forward))
        } else {
            (forward.matches(backward), backward.matches(forward))
        };
        pairs.extend(turned.into_iter().map(|[backward, forward]| [forward, backward]));
        pairs.sort_unstable();
        pairs.dedup();
        for numbers in pairs {
            for (half, number) in self.halves.iter_mut().zip(numbers) {
                half.arrangements[number].is_shared = true;
            }
            self.best = Meeting::through(&self.tables, &self.halves, numbers, self.best_cost()).or(self.best);
            pace.spend(64)?;
        }
        for half in &mut self.halves {
            half.first_unmatched = half.arrangements.len();
            half.reentered.clear();
        }
        Ok(())
    }

    /// Finds larger deadlock patterns and better potential functions, and starts afresh with them.
    fn learn(&mut self, budget: &Budget, pace: &mut Pace) -> Result<(), Stop> {
        let (board, work) = (&self.tables.board, self.halves[0].work() + self.halves[1].work());
        let boxes = board.start.len();
        let potentials = &mut self.tables.potentials;
        potentials.reset();
        potentials.learn(Way::Push, &board.start.to_vec(), pace)?;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..(work / (boxes * boxes * 16) as u64).min(MOST_SAMPLES) {
            for half in self.halves.iter().filter(|half| half.arrangements.len() > 0) {
                let sample = half.arrangements[random.u32(..half.arrangements.len())].boxes;
                potentials.learn(half.way, &sample.to_vec(), pace)?;
            }
        }

        self.earlier = self.totals();
        for half in &mut self.halves {
            *half = Half::new(half.way, &self.tables, budget)?;
        }
        // A pattern that takes more than half of the boxes is seldom met.
        let largest = (boxes / 2).clamp(3, MOST_BOXES).min(boxes - 1);
        while self.next_restart <= work {
            let enumeration = self.tables.deadlocks.deepen(board, budget)?;
            let size = self.tables.deadlocks.size;
            let growth = (board.live.len() - size) as u64 / (size as u64 + 1);
            let growth = growth.min(enumeration / self.last_enumeration.max(1)).max(3);
            self.last_enumeration = enumeration;
            self.next_restart = if size < largest { enumeration * growth } else { u64::MAX };
        }
        self.next_restart = self.next_restart.max(2 * work);
        Ok(())
    }

    fn totals(&self) -> Statistics {
        let mut totals = Statistics { states_at_depth: Vec::new(), ..self.earlier };
        for Half { statistics, .. } in &self.halves {
            totals.add_counts(statistics);
        }
        let sum = |count: fn(&Statistics) -> u64| self.halves.iter().map(|half| count(&half.statistics)).sum::<u64>();
        totals.largest_frontier = totals.largest_frontier.max(sum(|counts| counts.largest_frontier));
        totals.frontier = sum(|counts| counts.frontier);
        totals.depth = totals.states_at_depth.len().saturating_sub(1);
        totals
    }

    /// Other searches add to the same figures.
    fn show(&mut self, progress: &mut Progress) {
        let totals = self.totals();
        progress.statistics.replace_part(&self.shown, &totals);
        self.shown = totals;
    }
}
