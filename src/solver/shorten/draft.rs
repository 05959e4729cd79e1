//! A solution while it is being shortened.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Aim, Metric};
use crate::puzzle::{Puzzle, Step};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(in crate::solver) steps: Arc<[Step]>,
    metric: Metric,
    /// How many steps at the start and at the end must stay.
    kept: [usize; 2],
}

impl Draft {
    pub(super) fn new(steps: Arc<[Step]>, aim: &Aim) -> Self {
        let kept = aim.stretch.as_ref().map_or([0, 0], |stretch| [stretch.start, steps.len() - stretch.end]);
        Self { steps, metric: aim.metric, kept }
    }

    /// One of which every step may change.
    pub(in crate::solver) fn whole(steps: Arc<[Step]>) -> Self {
        Self::new(steps, &Metric::Moves.into())
    }

    /// No search proves the fewest box lines, or the best for a stretch.
    pub(in crate::solver) fn is_beyond_proof(&self) -> bool {
        self.kept != [0, 0] || self.metric.objective().is_none()
    }

    /// The steps that may change.
    pub(in crate::solver) fn stretch(&self) -> &[Step] {
        &self.steps[self.kept[0]..self.steps.len() - self.kept[1]]
    }

    /// The steps before and after them.
    pub(in crate::solver) fn kept_steps(&self) -> [&[Step]; 2] {
        [&self.steps[..self.kept[0]], &self.steps[self.steps.len() - self.kept[1]..]]
    }

    /// The position before the stretch.
    pub(in crate::solver) fn start<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        if self.kept[0] == 0 { Cow::Borrowed(puzzle) } else { Cow::Owned(puzzle.after(self.kept_steps()[0])) }
    }

    /// Becomes `solution`, if that is better and has the steps that must stay.
    pub(in crate::solver) fn consider(&mut self, solution: &Arc<[Step]>) {
        let [before, after] = self.kept_steps();
        let has_kept_steps = solution.strip_prefix(before).is_some_and(|rest| rest.ends_with(after));
        if has_kept_steps && self.metric.cost(solution) < self.metric.cost(&self.steps) {
            self.steps = solution.clone();
        }
    }
}
