//! How hard a Sokoban level is for people. `docs/internals/difficulty.md` has the method, its data and its limits.

mod features;
mod player;
mod reference;
#[cfg(test)]
mod tests;

use serde::Serialize;

use super::{Count, Verdict};
use crate::puzzle::{Puzzle, Step};
use crate::search::{Budget, Stop};
use crate::solver::{Proof, Question};

use features::Features;
use player::Precision;
use reference::{Reduced, reference_solution};

/// The model, as `tools/fit_difficulty.py` prints it. Each weight is for the logarithm of one more than the feature.
const INTERCEPT: f64 = -2.725;
const RESTARTS_WEIGHT: f64 = 0.175;
const OFF_TARGET_WEIGHT: f64 = 0.234;
const AWAY_WEIGHT: f64 = 0.228;
const WALK_WEIGHT: f64 = 0.513;

/// Why a level is as hard as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum DifficultyReason {
    #[error("the obvious pushes solve it")]
    Obvious,
    #[error("the obvious pushes lead into traps: a simulated player needs about {tries} tries")]
    Traps { tries: usize },
    #[error("a simulated player seldom solves it by trial and error")]
    NeedsPlan,
    #[error("in {basis}, boxes first move away from their targets ({count}×)")]
    Away { count: usize, basis: Basis },
    #[error("in {basis}, boxes are pushed off targets ({count}×)")]
    OffTarget { count: usize, basis: Basis },
    #[error("in {basis}, the squirrel walks far for each push")]
    Walks { basis: Basis },
}

/// The solution that a rating goes by. Another solution may do without what this one does, so no reason says "must".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Basis {
    #[default]
    #[strum(to_string = "an optimal solution")]
    Shortest,
    #[strum(to_string = "the solution found")]
    Found,
}

/// The default is the rating of a level that starts solved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Difficulty {
    pub(crate) features: Features,
    basis: Basis,
}

impl Difficulty {
    /// The rating of a solvable Sokoban level; `None` for any other. What is learnt on the way is added to `known`.
    ///
    /// It depends on the board alone, and not on how that is turned or decorated. Only where a fixed effort finds no
    /// solution does it go by the best one in `known`, or else by any that is found within `budget`.
    pub(crate) fn of(puzzle: &Puzzle, known: &mut Verdict, budget: &Budget) -> Result<Option<Self>, Stop> {
        if !puzzle.kind().has_boxes() || known.is_unsolvable() {
            return Ok(None);
        }
        if puzzle.is_solved() {
            known.offer(Vec::new());
            return Ok(Some(Self::default()));
        }
        let Some(reduced) = Reduced::of(puzzle, budget)? else {
            known.refute(Proof::StuckBox);
            return Ok(None);
        };
        let canonical = &reduced.canonical;
        let reference = reference_solution(canonical, budget)?;
        // The limit that ended the reference search is not the caller's, so it is left out.
        let learnt = reduced.turned_back(&reference);
        known.take_solutions(&learnt);
        known.take_bounds(&learnt);

        if let Some(solution) = reference.solution(Count::Moves) {
            let basis = if reference.fewest(Count::Moves).is_some() { Basis::Shortest } else { Basis::Found };
            return Self::by_solution(canonical, solution, basis, Precision::Full, budget).map(Some);
        }
        known.ask(puzzle, Question::Solvable, &budget.aside(None)).ending?;
        let Some(solution) = known.solution(Count::Moves) else { return Ok(None) };
        let solution = reduced.carried_over(solution, budget)?;
        Self::by_solution(canonical, &solution, Basis::Found, Precision::Full, budget).map(Some)
    }

    /// A quick score by any `solution`, for choosing among many levels. It is never shown.
    pub(super) fn rough_score(puzzle: &Puzzle, solution: &[Step], budget: &Budget) -> Result<f64, Stop> {
        Self::by_solution(puzzle, solution, Basis::Found, Precision::Rough, budget).map(Self::score)
    }

    fn by_solution(
        puzzle: &Puzzle,
        solution: &[Step],
        basis: Basis,
        precision: Precision,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Ok(Self { features: Features::of(puzzle, solution, precision, budget)?, basis })
    }

    /// Whether it rests on a solution that is not proved to be the shortest.
    pub(crate) fn is_estimate(self) -> bool {
        self.basis == Basis::Found
    }

    /// The percentage of attempts that are expected to fail, to one decimal.
    pub(crate) fn score(self) -> f64 {
        let Features { restarts, moves, off_target, away, walk } = self.features;
        if moves == 0.0 {
            return 0.0;
        }
        let log_odds = INTERCEPT
            + RESTARTS_WEIGHT * restarts.ln_1p()
            + OFF_TARGET_WEIGHT * off_target.ln_1p()
            + AWAY_WEIGHT * away.ln_1p()
            + WALK_WEIGHT * walk.ln_1p();
        (1000.0 / (1.0 + (-log_odds).exp())).round() / 10.0
    }

    /// What makes the level hard or easy.
    pub(crate) fn reasons(self) -> Vec<DifficultyReason> {
        /// In moves to a push. Few levels of the data have more.
        const LONG_WALK: f64 = 5.0;
        let Features { restarts, off_target, away, walk, .. } = self.features;
        let basis = self.basis;
        let tries = restarts.round() as usize + 1;
        let play = if tries <= 2 {
            DifficultyReason::Obvious
        } else if restarts > player::RESTARTS_ON_GIVING_UP * 0.8 {
            DifficultyReason::NeedsPlan
        } else {
            DifficultyReason::Traps { tries }
        };
        let others = [
            (away > 0.0).then_some(DifficultyReason::Away { count: away as usize, basis }),
            (off_target > 0.0).then_some(DifficultyReason::OffTarget { count: off_target as usize, basis }),
            (walk >= LONG_WALK).then_some(DifficultyReason::Walks { basis }),
        ];
        [play].into_iter().chain(others.into_iter().flatten()).collect()
    }
}
