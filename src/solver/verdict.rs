//! What is known of one level: whether it can be solved, the best solutions so far, and what no solution can beat.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Objective, Outcome, Proof};
use crate::grid::Symmetry;
use crate::puzzle::{Ending, Kind, Level, Puzzle, Step, count_pushes};
use crate::search::Stop;

/// One count, and then the other, which breaks ties.
pub(super) type Rank = (usize, usize);

/// What a figure counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Count {
    #[default]
    Pushes,
    Moves,
}

impl Count {
    pub(crate) const fn objective(self) -> Objective {
        match self {
            Self::Pushes => Objective::Pushes,
            Self::Moves => Objective::Moves,
        }
    }

    pub(crate) const fn first_of(objective: Objective) -> Self {
        if objective.counts_pushes_first() { Self::Pushes } else { Self::Moves }
    }

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Pushes => Self::Moves,
            Self::Moves => Self::Pushes,
        }
    }

    /// Only Sokoban has pushes.
    pub(crate) fn for_kind(self, kind: Kind) -> Self {
        if kind == Kind::Sokoban { self } else { Self::Moves }
    }
}

/// The length of a solution, both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Length {
    pub(crate) moves: usize,
    pub(crate) pushes: usize,
}

impl Length {
    pub(crate) fn of(steps: &[Step]) -> Self {
        Self { moves: steps.len(), pushes: count_pushes(steps) }
    }

    pub(crate) const fn get(self, count: Count) -> usize {
        match count {
            Count::Pushes => self.pushes,
            Count::Moves => self.moves,
        }
    }

    /// Orders by `count`, and then by the other.
    pub(super) const fn rank(self, count: Count) -> Rank {
        (self.get(count), self.get(count.other()))
    }
}

/// Everything in it is certain, and it only ever gets tighter. The default knows nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    refutation: Option<Proof>,
    /// By [`Count`].
    best: [Option<(Length, Arc<[Step]>)>; 2],
    /// By [`Count`]. No solution ranks lower.
    least: [Rank; 2],
    stopped_by: Option<Stop>,
}

impl Verdict {
    #[cfg(feature = "gui")]
    pub(crate) fn solved_by(steps: &[Step]) -> Self {
        let mut verdict = Self::default();
        verdict.offer(steps);
        verdict
    }

    /// What the solutions stored with `level`, whose start is `puzzle`, say.
    pub(crate) fn from_stored(level: &Level, puzzle: &Puzzle) -> Self {
        let mut verdict = Self::default();
        for stored in &level.solutions {
            let replay = puzzle.replay(stored.moves.iter().copied());
            if replay.ending == Ending::Solved {
                verdict.offer(replay.steps);
            }
        }
        verdict
    }

    /// The limit that last ended a search.
    #[cfg(feature = "gui")]
    pub(crate) fn stopped_by(&self) -> Option<Stop> {
        self.stopped_by
    }

    pub(crate) fn note_stop(&mut self, cause: Stop) {
        self.stopped_by = Some(cause);
    }

    pub(crate) fn is_unsolvable(&self) -> bool {
        self.refutation.is_some()
    }

    /// `None` while it is not known.
    pub(crate) fn is_solvable(&self) -> Option<bool> {
        if self.refutation.is_some() { Some(false) } else { self.best[0].as_ref().map(|_| true) }
    }

    #[cfg(any(feature = "gui", test))]
    pub(crate) fn refutation(&self) -> Option<Proof> {
        self.refutation
    }

    /// The solution so far with the fewest of `count`.
    pub(crate) fn solution(&self, count: Count) -> Option<&Arc<[Step]>> {
        self.best[count as usize].as_ref().map(|(_, steps)| steps)
    }

    /// The length of [`Verdict::solution`].
    pub(crate) fn length(&self, count: Count) -> Option<Length> {
        self.best[count as usize].as_ref().map(|&(length, _)| length)
    }

    /// The best solution has no more than this.
    pub(crate) fn most(&self, count: Count) -> Option<usize> {
        self.length(count).map(|length| length.get(count))
    }

    /// No solution has fewer than this. Each push is a move too.
    pub(crate) fn least(&self, count: Count) -> usize {
        self.least[count as usize].0.max(self.least[Count::Pushes as usize].0)
    }

    /// No solution ranks lower than this.
    pub(super) fn least_rank(&self, count: Count) -> Rank {
        self.least[count as usize].max((self.least(count), self.least(count.other())))
    }

    /// The proved fewest.
    pub(crate) fn fewest(&self, count: Count) -> Option<usize> {
        self.most(count).filter(|&most| most <= self.least(count))
    }

    /// Whether no search has more to tell about `count`, or with `None` about solvability.
    pub(crate) fn is_settled(&self, count: Option<Count>) -> bool {
        match count {
            Some(count) => self.refutation.is_some() || self.fewest(count).is_some(),
            None => self.is_solvable().is_some(),
        }
    }

    /// Whether the best solution so far is proved best by all that `objective` counts.
    pub(crate) fn is_proved(&self, objective: Objective) -> bool {
        let count = Count::first_of(objective);
        if objective.breaks_ties() {
            self.length(count).is_some_and(|best| best.rank(count) <= self.least_rank(count))
        } else {
            self.fewest(count).is_some()
        }
    }

    /// Whether no solution beats a bound or a refutation. Only a bug can make it false.
    pub(super) fn is_consistent(&self) -> bool {
        let fits = |count| self.length(count).is_none_or(|best| best.rank(count) >= self.least_rank(count));
        let is_refuted_and_solved = self.refutation.is_some() && self.best[0].is_some();
        !is_refuted_and_solved && fits(Count::Pushes) && fits(Count::Moves)
    }

    /// Takes note of `steps`, which solve the level.
    pub(crate) fn offer(&mut self, steps: impl Into<Arc<[Step]>>) {
        let steps = steps.into();
        self.keep_if_better(&(Length::of(&steps), steps));
    }

    fn keep_if_better(&mut self, solution: &(Length, Arc<[Step]>)) {
        for count in [Count::Pushes, Count::Moves] {
            if self.length(count).is_none_or(|best| solution.0.rank(count) < best.rank(count)) {
                self.best[count as usize] = Some(solution.clone());
            }
        }
    }

    pub(crate) fn refute(&mut self, proof: Proof) {
        self.refutation.get_or_insert(proof);
    }

    pub(crate) fn raise(&mut self, count: Count, least: usize) {
        self.raise_rank(count, (least, 0));
    }

    pub(super) fn raise_rank(&mut self, count: Count, least: Rank) {
        self.least[count as usize] = self.least[count as usize].max(least);
    }

    /// Takes over the solutions of `other`, which must all solve this level.
    pub(crate) fn take_solutions(&mut self, other: &Self) {
        for solution in other.best.iter().flatten() {
            self.keep_if_better(solution);
        }
    }

    /// Takes over what is ruled out for `other`, a level that is no harder than this one.
    pub(crate) fn take_bounds(&mut self, other: &Self) {
        self.refutation = self.refutation.or(other.refutation);
        self.least = [0, 1].map(|count| self.least[count].max(other.least[count]));
    }

    /// Adds what else is known of the same level.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.take_solutions(other);
        self.take_bounds(other);
        self.stopped_by = other.stopped_by.or(self.stopped_by);
    }

    /// The verdict on the level turned or mirrored.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |step: &Step| Step { direction: symmetry.direction(step.direction), ..*step };
        let best = self.best.clone().map(|best| best.map(|(length, steps)| (length, steps.iter().map(turn).collect())));
        Self { best, ..*self }
    }

    /// Takes note of what a search for `objective` answered.
    pub(crate) fn record(&mut self, objective: Objective, outcome: &Outcome) {
        let count = Count::first_of(objective);
        match outcome {
            Outcome::Solved { steps, optimal } => {
                self.offer(&steps[..]);
                if *optimal {
                    self.raise(count, Length::of(steps).get(count));
                }
            }
            Outcome::Unsolvable(proof) => self.refute(*proof),
            Outcome::Stopped { cause, lower_bound, best, .. } => {
                self.note_stop(*cause);
                self.raise(count, lower_bound.unwrap_or(0));
                if let Some(steps) = best {
                    self.offer(&steps[..]);
                }
            }
        }
    }

    /// The answer to `objective`. If it is still open, `cause` is why.
    pub(crate) fn outcome(&self, objective: Objective, cause: Stop) -> Outcome {
        if let Some(proof) = self.refutation {
            return Outcome::Unsolvable(proof);
        }
        let optimal = self.is_proved(objective);
        let any_will_do = objective == Objective::Any && !optimal;
        let count = Count::first_of(objective);
        // The solution with the fewest pushes is the one whose waste has been trimmed.
        let best = self.solution(if any_will_do { Count::Pushes } else { count }).map(|steps| steps.to_vec());
        match best {
            Some(steps) if optimal || any_will_do => Outcome::Solved { steps, optimal },
            best => Outcome::Stopped { cause, lower_bound: Some(self.least(count)), best },
        }
    }
}
