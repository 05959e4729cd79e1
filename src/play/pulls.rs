//! What is particular to pulling boxes.

use crate::grid::{Cell, Direction};
use crate::puzzle::{Puzzle, Square};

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
