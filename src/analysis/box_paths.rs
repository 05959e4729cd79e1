//! A solution seen box by box.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Direction, Size};
use crate::puzzle::{Puzzle, Step};
use crate::sokoban::route::arrivals;

/// One box's way through a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoxPath {
    /// From where it starts to where it ends.
    pub(crate) cells: Vec<Cell>,
    /// For each push, how many moves come before it.
    pub(crate) moves: Vec<usize>,
}

impl BoxPath {
    pub(crate) fn start(&self) -> Cell {
        self.cells[0]
    }

    pub(crate) fn end(&self) -> Cell {
        self.after(usize::MAX)
    }

    /// Where the box stands after so many moves.
    pub(crate) fn after(&self, moves: usize) -> Cell {
        self.cells[self.moves.partition_point(|&before| before < moves)]
    }
}

/// The paths of the boxes that move, in the reading order of their starts. `steps` must be legal.
pub(crate) fn box_paths(puzzle: &Puzzle, steps: &[Step]) -> Vec<BoxPath> {
    let pushes = arrivals(puzzle, steps).enumerate().filter(|(_, (step, _))| step.is_push);
    paths_of_pushes(puzzle.board().size(), pushes.map(|(moves, (step, from))| (moves, from, step.direction)))
}

/// The same from `pushes`: how many moves come before each, where its box stands, and which way that goes.
pub(crate) fn paths_of_pushes(size: Size, pushes: impl Iterator<Item = (usize, Cell, Direction)>) -> Vec<BoxPath> {
    let mut paths = FxHashMap::default();
    for (moves, from, heading) in pushes {
        let mut path = paths.remove(&from).unwrap_or_else(|| BoxPath { cells: vec![from], moves: Vec::new() });
        path.cells.extend(size.step(from, heading));
        path.moves.push(moves);
        paths.insert(path.end(), path);
    }
    let mut paths = Vec::from_iter(paths.into_values());
    paths.sort_by_key(BoxPath::start);
    paths
}

/// The cells on which the boxes end, in the order in which they get there for good.
pub(crate) fn filling_order(paths: &[BoxPath]) -> Vec<Cell> {
    let mut ends = Vec::from_iter(paths.iter().map(|path| (path.moves.last(), path.end())));
    ends.sort();
    ends.into_iter().map(|(_, cell)| cell).collect()
}

/// Whether some two cells that both orders fill come the other way round.
pub(super) fn is_reordered(one: &[Cell], other: &[Cell]) -> bool {
    !one.iter().filter(|cell| other.contains(cell)).eq(other.iter().filter(|cell| one.contains(cell)))
}
