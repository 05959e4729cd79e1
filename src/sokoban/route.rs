//! From steps to pushes, and back by the shortest walks.

use super::{Layout, Pruning, Push, Reach};
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::{Ending, Puzzle, Step, directions};
use crate::search::{Budget, Pace, Stop};

/// Each of `steps`, which must be legal, with the cell that it leads to.
pub(crate) fn arrivals<'a>(puzzle: &Puzzle, steps: &'a [Step]) -> impl Iterator<Item = (Step, Cell)> + use<'a> {
    let size = puzzle.board().size();
    steps.iter().scan(puzzle.mover(), move |here, &step| {
        *here = size.step(*here, step.direction)?;
        Some((step, *here))
    })
}

pub(crate) fn pushes(puzzle: &Puzzle, steps: &[Step]) -> Vec<Push<Cell>> {
    let pushing = arrivals(puzzle, steps).filter(|(step, _)| step.is_push);
    pushing.map(|(step, from)| Push { from, direction: step.direction }).collect()
}

/// The cells on which the squirrel or a box that it moves ever stands.
pub(crate) fn touched(puzzle: &Puzzle, steps: &[Step]) -> Grid<bool> {
    let size = puzzle.board().size();
    let mut touched = Grid::filled(size, false);
    touched[puzzle.mover()] = true;
    for (step, cell) in arrivals(puzzle, steps) {
        touched[cell] = true;
        if let Some(beyond) = size.step(cell, step.direction).filter(|_| step.is_push) {
            touched[beyond] = true;
        }
    }
    touched
}

/// The moves that make `pushes` from the start, with a shortest walk before each; `None` if one cannot be made.
pub(crate) fn moves_for(layout: &Layout, pushes: &[Push], budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    let _lease = budget.lease(layout.len() * (Reach::BYTES_A_SPOT + 1))?;
    let (mut reach, mut has_box, mut squirrel) = (Reach::new(layout), layout.marks(&layout.boxes), layout.squirrel);
    let (mut moves, mut pace) = (Vec::new(), Pace::new(budget));
    for push in pushes {
        let (behind, to) = (push.behind(layout), push.to(layout));
        reach.explore_until(layout, squirrel, |spot| has_box[spot], |spot, _| spot == behind);
        if !has_box[push.from]
            || has_box[to]
            || !to.is_floor()
            || reach.append_walk(layout, behind, &mut moves).is_none()
        {
            return Ok(None);
        }
        moves.push(push.direction);
        (has_box[push.from], has_box[to], squirrel) = (false, true, push.from);
        pace.spend(reach.spots().len())?;
    }
    Ok(Some(moves))
}

/// As [`moves_for`], on a puzzle's own grid.
pub(crate) fn walk_through(start: &Puzzle, pushes: &[Push<Cell>], budget: &Budget) -> Result<Option<Vec<Step>>, Stop> {
    let Some(layout) = Layout::new(start, Pruning::NONE, budget)? else { return Ok(None) };
    let pushes: Vec<Push> = pushes.iter().map(|&push| layout.numbered(push)).collect();
    Ok(moves_for(&layout, &pushes, budget)?.map(|moves| start.replay(moves).steps))
}

/// As [`walk_through`], if the pushes also solve `puzzle`.
pub(crate) fn walk_to_the_end(
    puzzle: &Puzzle,
    pushes: &[Push<Cell>],
    budget: &Budget,
) -> Result<Option<Vec<Step>>, Stop> {
    let solves = |steps: &Vec<Step>| puzzle.replay(directions(steps)).ending == Ending::Solved;
    Ok(walk_through(puzzle, pushes, budget)?.filter(solves))
}
