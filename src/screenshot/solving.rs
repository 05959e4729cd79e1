//! The solver's say on a reading. Hardly any picture shows a level with no solution.

use crate::grid::Grid;
use crate::puzzle::{Board, Square};
use crate::search::{Budget, MILLISECOND, Work};
use crate::solver::{Question, Verdict};

const EFFORT_FOR_ONE: Work = 50 * MILLISECOND;
const EFFORT_FOR_ALL: Work = 300 * MILLISECOND;
/// The rest of the time is the command's own.
const SHARE_OF_TIME: f64 = 0.5;

/// The effort that one picture's readings share.
pub(super) struct Solving(Budget);

impl Solving {
    pub(super) fn new(budget: &Budget) -> Self {
        Self(budget.part(SHARE_OF_TIME).for_work(EFFORT_FOR_ALL))
    }

    /// Whether that is proved within the effort.
    pub(super) fn is_unsolvable(&self, level: Grid<Square>) -> bool {
        let Ok(puzzle) = Board::Sokoban(level).check() else { return true };
        let verdict = Verdict::afresh(&puzzle, Question::Solvable, &self.0.for_work(EFFORT_FOR_ONE));
        verdict.is_ok_and(|verdict| verdict.is_unsolvable())
    }
}
