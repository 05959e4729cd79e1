//! What a shortening counts.

use crate::puzzle::{Step, count_pushes};
use crate::solver::sokoban::cost::{Cost, MoveCosts};
use crate::solver::{Count, Metric, Objective, count_box_lines};

/// The cost of each kind of move, and of starting a box line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) struct Costs {
    moves: MoveCosts,
    line: Cost,
}

impl Costs {
    /// Box lines alone.
    pub(in crate::solver) const BOX_LINES: Self =
        Self { moves: MoveCosts { step: Cost::ZERO, push: Cost::ZERO }, line: Cost::new(1, 0) };
    /// Box lines, and then moves.
    pub(in crate::solver) const BOX_LINES_MOVES: Self =
        Self { moves: MoveCosts { step: Cost::new(0, 1), push: Cost::new(0, 1) }, line: Cost::new(1, 0) };

    /// Those of the count that `metric` puts first, and those of both its counts. The squirrel's exact place multiplies
    /// the positions, so a count that leaves it out is worth a search of its own.
    pub(in crate::solver) fn of_metric(metric: Metric) -> (Option<Self>, Self) {
        match metric {
            Metric::Moves => (None, Objective::MovesPushes.into()),
            Metric::Pushes => (Some(Objective::Pushes.into()), Objective::PushesMoves.into()),
            Metric::BoxLines => (Some(Self::BOX_LINES), Self::BOX_LINES_MOVES),
        }
    }

    /// Which of a verdict's solutions is the best by these costs.
    pub(super) fn count(self) -> Count {
        if self.moves.step.major() == 0 { Count::Pushes } else { Count::Moves }
    }

    pub(super) fn of_steps(self, steps: &[Step]) -> Cost {
        let lines = if self.counts_lines() { count_box_lines(steps) } else { 0 };
        self.line * lines as u32 + self.moves.total(steps.len() as u32, count_pushes(steps) as u32)
    }

    pub(super) fn walking_is_free(self) -> bool {
        self.moves.walking_is_free()
    }

    pub(super) fn counts_lines(self) -> bool {
        self.line != Cost::ZERO
    }

    #[inline]
    pub(super) fn walk(self, steps: u32) -> Cost {
        self.moves.total(steps, 0)
    }

    #[inline]
    pub(super) fn line(self, pushes: u32) -> Cost {
        self.line + self.moves.total(pushes, pushes)
    }
}

impl From<Objective> for Costs {
    fn from(objective: Objective) -> Self {
        Self { moves: MoveCosts::of(objective), line: Cost::ZERO }
    }
}
