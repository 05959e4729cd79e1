//! The solution that the designer intended, and what becomes of it when the level changes.

use super::squares;
use crate::grid::Cell;
use crate::puzzle::{Ending, Level, Puzzle, Solution, Square, Step};
use crate::search::{Budget, Stop};
use crate::sokoban::Push;
use crate::sokoban::route::walk_to_the_end;

/// The name of the stored solution that is the intended one, or the start of it before a colon. So the mark needs no
/// new field in any format.
const INTENDED: &str = "Intended";

/// What is left of the name without the mark, if it has the mark.
fn unmarked_name(solution: &Solution) -> Option<&str> {
    let rest = solution.name.strip_prefix(INTENDED)?;
    rest.strip_prefix(':').map(str::trim_start).or(rest.is_empty().then_some(rest))
}

pub(crate) fn is_intended(solution: &Solution) -> bool {
    unmarked_name(solution).is_some()
}

/// Marks one of `solutions` as the intended one, or none.
#[cfg(feature = "gui")]
pub(crate) fn set_intended(solutions: &mut [Solution], intended: Option<usize>) {
    for (index, solution) in solutions.iter_mut().enumerate() {
        let name = unmarked_name(solution).unwrap_or(&solution.name);
        solution.name = match (intended == Some(index), name) {
            (true, "") => INTENDED.to_owned(),
            (true, _) => format!("{INTENDED}: {name}"),
            (false, _) => name.to_owned(),
        };
    }
}

/// The level's intended solution as it now plays, if it has one whose pushes still solve it.
pub(crate) fn intended(level: &Level, puzzle: &Puzzle, budget: &Budget) -> Option<Vec<Step>> {
    let stored = level.solutions.iter().find(|solution| is_intended(solution))?;
    let replay = puzzle.replay(stored.moves.iter().copied());
    if replay.ending == Ending::Solved { Some(replay.steps) } else { walk_again(stored, puzzle, budget).ok()? }
}

/// The pushes of `stored`, which its capitals tell, with new walks between them; `None` unless they solve `puzzle`.
///
/// The moves do not say where the squirrel stood. But they place all pushes relative to the first, which moved a box.
pub(crate) fn walk_again(stored: &Solution, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Step>>, Stop> {
    let Some(written) = stored.written_steps().filter(|_| puzzle.kind().has_boxes()) else { return Ok(None) };
    let written = Vec::from_iter(written.skip_while(|step| !step.is_push));
    for first_box in squares(puzzle).cells_where(|square| square.has(Square::BOX)) {
        budget.check()?;
        let Some(pushes) = pushes_from(first_box, &written, puzzle) else { continue };
        if let Some(steps) = walk_to_the_end(puzzle, &pushes, budget)? {
            return Ok(Some(steps));
        }
    }
    Ok(None)
}

/// The pushes among `steps`, if the first step pushes the box on `first_box`. `None` if they leave the board.
fn pushes_from(first_box: Cell, steps: &[Step], puzzle: &Puzzle) -> Option<Vec<Push<Cell>>> {
    let size = puzzle.board().size();
    let mut squirrel = size.step(first_box, steps.first()?.direction.opposite())?;
    let mut pushes = Vec::new();
    for step in steps {
        squirrel = size.step(squirrel, step.direction)?;
        pushes.extend(step.is_push.then_some(Push { from: squirrel, direction: step.direction }));
    }
    Some(pushes)
}
