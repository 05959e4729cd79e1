//! Reverse games as a designer needs them: carried over an edit, begun at a level's start, and at a dead end.

use super::{Author, History, walk};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Puzzle, Square, Step, with_squirrel_at};
use crate::sokoban::Way;

/// Makes legal `steps` as one gesture.
fn make(history: &mut History, steps: &[Step], author: Author) {
    history.set_future(steps, author);
    history.steer(|playhead| playhead.jump_to(playhead.len()));
}

/// The pulls of `old` that can still be made from `goal`, in their order, with new walks between them.
/// `shift` takes a cell of the old board to the new one.
pub(crate) fn carry_pulls(old: &History, goal: &Puzzle, shift: (isize, isize)) -> History {
    let (timeline, size) = (old.timeline(), goal.board().size());
    let place = |moves_made: usize| size.shifted(timeline.trails().squirrel[moves_made], shift);
    let first_pull = timeline.past().iter().position(|step| step.is_push).unwrap_or(0);
    let start = [0, first_pull].into_iter().find_map(|moves_made| with_squirrel_at(goal, place(moves_made)?));
    let mut history = History::new(start.as_ref().unwrap_or(goal), Way::Pull);
    let walk_to = |history: &History, cell: Option<Cell>| walk(history.timeline().position(), cell?, Way::Pull);
    for (index, &pull) in timeline.past().iter().enumerate().filter(|(_, step)| step.is_push) {
        let Some(mut steps) = walk_to(&history, place(index)) else { continue };
        steps.push(pull);
        let mut position = history.timeline().position().clone();
        if steps.iter().all(|&step| position.step_back(step)) {
            make(&mut history, &steps, old.author());
        }
    }
    if let Some(steps) = walk_to(&history, place(old.made())) {
        make(&mut history, &steps, old.author());
    }
    history
}

/// The reverse game that undoes `solution`, and so stands at `start`. Each pull is a gesture, and none is
/// the player's.
pub(crate) fn undo_solution(start: &Puzzle, solution: &[Step]) -> History {
    let mut history = History::pulling_after(start, solution);
    for steps in Vec::from_iter(solution.iter().rev().copied()).split_inclusive(|step| step.is_push) {
        make(&mut history, steps, Author::Solver);
    }
    history
}

/// Whether there is no box that the squirrel can walk to and pull.
pub(crate) fn is_sealed_in(position: &Puzzle) -> bool {
    let Some(grid) = position.board().squares() else { return false };
    let region = grid.flood([position.mover()], |square| !square.has(Square::WALL | Square::BOX));
    let can_pull = |from: Cell, direction: Direction| {
        let beside = |cell| grid.size().step(cell, direction).filter(|&next| region[next]);
        beside(from).and_then(beside).is_some()
    };
    !grid
        .cells_where(|square| square.has(Square::BOX))
        .any(|from| Direction::ALL.into_iter().any(|way| can_pull(from, way)))
}
