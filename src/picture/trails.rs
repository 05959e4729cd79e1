//! The squirrel's and the boxes' paths.

use crate::grid::{Cell, Direction};

/// The paths of a list of moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trails {
    /// Where the squirrel stands before each move, and after the last.
    pub(crate) squirrel: Vec<Cell>,
    /// For each push: which move it is, where the box starts, and which way it goes.
    pub(crate) pushes: Vec<(usize, Cell, Direction)>,
}

impl Trails {
    /// Only so many of the moves.
    pub(crate) fn of_stretch(&self, moves: std::ops::Range<usize>) -> Self {
        let [first, end] = [moves.start, moves.end].map(|bound| self.pushes.partition_point(|push| push.0 < bound));
        Self { squirrel: self.squirrel[moves.start..=moves.end].to_vec(), pushes: self.pushes[first..end].to_vec() }
    }

    /// Only the pushes that are these moves, with no walks.
    pub(crate) fn of_pushes(&self, moves: &[usize]) -> Self {
        let push = |index: &usize| Some(self.pushes[self.pushes.binary_search_by_key(index, |push| push.0).ok()?]);
        Self { squirrel: self.squirrel[..1].to_vec(), pushes: moves.iter().filter_map(push).collect() }
    }
}
