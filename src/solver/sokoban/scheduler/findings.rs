//! The verdict while engines add to it. Nothing gets in without a check.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::grid::{Cell, Direction};
use crate::puzzle::{Ending, Puzzle, Step};
use crate::search::Budget;
use crate::solver::shorten::Draft;
use crate::solver::sokoban::cost::Cost;
use crate::solver::{Algorithm, Count, Objective, Proof, Verdict};

/// All that is known at one moment.
#[derive(Clone, Default)]
pub(in crate::solver::sokoban) struct Known {
    pub(in crate::solver::sokoban) verdict: Verdict,
    /// The solution that is being shortened, if one is.
    pub(in crate::solver::sokoban) draft: Option<Draft>,
    /// Counts the changes to these two.
    pub(super) version: u64,
    /// What found the first solution.
    pub(super) finder: Option<Algorithm>,
    /// What refuted the level, or raised a bound last.
    pub(super) prover: Option<Algorithm>,
    pub(super) lost_boxes: Option<Vec<Cell>>,
}

impl Known {
    /// No solution costs less.
    pub(in crate::solver::sokoban) fn lower(&self, objective: Objective) -> Cost {
        Cost::of_rank(self.verdict.least_rank(Count::first_of(objective)), objective)
    }

    /// What the best solution costs.
    pub(in crate::solver::sokoban) fn upper(&self, objective: Objective) -> Cost {
        let count = Count::first_of(objective);
        self.verdict.length(count).map_or(Cost::INFINITE, |best| Cost::of_rank(best.rank(count), objective))
    }
}

/// What all threads report to. A finding that does not fit the plain rules, or what is known, is an internal error:
/// it panics before anything is changed.
pub(in crate::solver::sokoban) struct Findings<'a> {
    puzzle: &'a Puzzle,
    /// The budget's control is shown the bound and the best solution for this count.
    shown: Count,
    budget: &'a Budget,
    known: Mutex<Known>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, known: Known, shown: Count, budget: &'a Budget) -> Self {
        Self { puzzle, shown, budget, known: Mutex::new(known) }
    }

    fn lock(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::solver::sokoban) fn known(&self) -> Known {
        self.lock().clone()
    }

    /// The level as it was asked about.
    pub(in crate::solver::sokoban) fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// Takes note of `moves`, which must solve the level.
    pub(in crate::solver::sokoban) fn offer(&self, moves: Vec<Direction>, finder: Algorithm) {
        let replay = self.puzzle.replay(moves);
        assert!(replay.ending == Ending::Solved, "internal error: the solution found by {finder} does not replay");
        self.keep(replay.steps, finder);
    }

    /// Takes note of `steps`, which have been replayed to a solved position.
    pub(in crate::solver::sokoban) fn keep(&self, steps: Vec<Step>, finder: Algorithm) {
        let steps = steps.into();
        self.update(finder, |known| {
            known.finder.get_or_insert(finder);
            if let Some(draft) = &mut known.draft {
                draft.consider(&steps);
            }
            known.verdict.offer(steps);
        });
    }

    /// Takes note that no solution costs less than `lower`, which is infinite if there is none at all.
    pub(in crate::solver::sokoban) fn raise(&self, objective: Objective, lower: Cost, prover: Algorithm) {
        if lower == Cost::INFINITE {
            return self.refute(Proof::Exhausted, prover);
        }
        if lower <= self.lock().lower(objective) {
            return;
        }
        self.update(prover, |known| {
            known.verdict.raise_rank(Count::first_of(objective), lower.rank());
            known.prover = Some(prover);
        });
    }

    pub(in crate::solver::sokoban) fn refute(&self, proof: Proof, prover: Algorithm) {
        self.update(prover, |known| {
            known.verdict.refute(proof);
            known.prover = Some(prover);
        });
    }

    /// Refutes the level through `boxes`, which cannot be solved even alone.
    pub(in crate::solver::sokoban) fn blame(&self, boxes: Vec<Cell>, prover: Algorithm) {
        self.refute(Proof::Exhausted, prover);
        self.lock().lost_boxes = Some(boxes);
    }

    fn update(&self, source: Algorithm, change: impl FnOnce(&mut Known)) {
        let mut known = self.lock();
        let mut changed = known.clone();
        change(&mut changed);
        assert!(changed.verdict.is_consistent(), "internal error: {source} contradicts what is known of the level");
        changed.version += 1;
        self.show(&changed.verdict);
        *known = changed;
    }

    pub(super) fn show(&self, verdict: &Verdict) {
        self.budget.report(|progress| {
            progress.lower_bound = Some(verdict.least(self.shown));
            progress.best = verdict.solution(self.shown).cloned();
        });
    }
}
