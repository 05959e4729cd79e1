//! The board and the solution that a rating goes by. Neither depends on how the level is drawn, or on who asks.

use crate::analysis::{Count, Verdict, squares};
use crate::grid::{Cell, Symmetry};
use crate::puzzle::{Board, Canonical, Ending, Puzzle, Square, Step, directions};
use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::{Freeze, Layout, Pruning, Push, filled_dead_ends, route};
use crate::solver::{Inquiry, Objective, Question};

/// The effort that goes into a reference solution.
const EFFORT: Work = 500 * MILLISECOND;
/// The copies of the grid that exist at once while it is reduced.
const COPIES: usize = 6;

/// What a fixed effort finds out about `canonical`, starting from nothing: the fewest moves, and then the fewest pushes.
/// It is an error if `budget` cuts that effort short, since the answer would then depend on the budget.
pub(super) fn reference_solution(canonical: &Puzzle, budget: &Budget) -> Result<Verdict, Stop> {
    let mut verdict = Verdict::default();
    spend_effort(&mut verdict, canonical, Question::Short, budget)?;
    if verdict.is_proved(Objective::Moves) {
        spend_effort(&mut verdict, canonical, Question::Best(Objective::MovesPushes), budget)?;
    }
    Ok(verdict)
}

fn spend_effort(verdict: &mut Verdict, puzzle: &Puzzle, question: Question, budget: &Budget) -> Result<(), Stop> {
    let reply = verdict.ask(puzzle, Inquiry::from(question).within(EFFORT), &budget.aside(None));
    match reply.ending {
        // The work that ran out may have been the budget's.
        Ok(()) | Err(Stop::GaveUp | Stop::TooLarge) => budget.check(),
        Err(limit) => Err(limit),
    }
}

/// A level in its canonical form, with walls for all that no shortest solution can use: boxes that are frozen on their
/// targets, cells that cannot be reached, and empty dead ends. So it has the same fewest moves and pushes.
pub(super) struct Reduced<'a> {
    drawn: &'a Puzzle,
    pub(super) canonical: Puzzle,
    /// From `drawn` to `canonical`.
    symmetry: Symmetry,
}

impl<'a> Reduced<'a> {
    /// `drawn` must not be solved already. `None` if some box is cut off from the squirrel or from the targets.
    pub(super) fn of(drawn: &'a Puzzle, budget: &Budget) -> Result<Option<Self>, Stop> {
        let _lease = budget.lease(COPIES * drawn.board().size().area())?;
        let Some(layout) = Layout::new(drawn, Pruning::NONE, budget)? else { return Ok(None) };
        let _freezing = budget.lease(Freeze::most_bytes(&layout))?;
        let mut grid = squares(drawn).clone();
        for &spot in Freeze::new(&layout).at_start(&layout).iter().filter(|&&spot| layout.is_target(spot)) {
            grid[layout.cell(spot)] = Square::WALL;
        }
        for cell in filled_dead_ends(&grid).cells_where(|&is_filled| is_filled) {
            grid[cell] = Square::WALL;
        }
        let Canonical { board, symmetry } = Canonical::of(&Board::Sokoban(grid));
        Ok(board.check().ok().map(|canonical| Self { drawn, canonical, symmetry }))
    }

    /// A verdict on the canonical board, as one on the drawn board.
    pub(super) fn turned_back(&self, verdict: &Verdict) -> Verdict {
        let turned = verdict.turned(self.symmetry.inverse());
        for steps in [Count::Pushes, Count::Moves].into_iter().filter_map(|count| turned.solution(count)) {
            let ending = self.drawn.replay(directions(steps)).ending;
            assert_eq!(ending, Ending::Solved, "a solution of the canonical board does not replay on the drawn one");
        }
        turned
    }

    /// The pushes of a solution of the drawn board, made on the canonical one. Its walks may lead into dead ends, so
    /// they are found anew.
    pub(super) fn carried_over(&self, solution: &[Step], budget: &Budget) -> Result<Vec<Step>, Stop> {
        let turn = |cell| self.symmetry.cell(cell, self.drawn.board().size());
        // The squirrel shows how many rows and columns were trimmed off.
        let untrimmed = turn(self.drawn.mover());
        let top = untrimmed.row - self.canonical.mover().row;
        let left = untrimmed.column - self.canonical.mover().column;
        let carry = |push: Push<Cell>| Push {
            from: Cell::new(turn(push.from).row - top, turn(push.from).column - left),
            direction: self.symmetry.direction(push.direction),
        };
        let pushes: Vec<_> = route::pushes(self.drawn, solution).into_iter().map(carry).collect();
        Ok(route::walk_through(&self.canonical, &pushes, budget)?.expect("a solution needs none of the new walls"))
    }
}
