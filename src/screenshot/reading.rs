//! A level as it was read from a picture, which the user may still correct.

use super::Lattice;
use super::lattice::include;
use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Kind, Square};

/// What one cell was read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadCell {
    pub(crate) square: Square,
    /// Cells that look alike have the same number.
    pub(crate) group: usize,
    pub(crate) is_doubted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    /// Sokoban, or a maze in our own artwork.
    pub(crate) kind: Kind,
    pub(crate) lattice: Lattice,
    pub(crate) cells: Grid<ReadCell>,
    /// Whether the boxes might be the targets, and the targets the boxes.
    pub(crate) may_be_swapped: bool,
    /// Whether it may be used with nobody looking at it. Then no cell is doubted.
    pub(crate) is_sure: bool,
}

/// With a loose box for a bare target, and the reverse.
pub(super) fn swapped(square: Square) -> Square {
    match square {
        Square::BOX => Square::TARGET,
        Square::TARGET => Square::BOX,
        _ => square,
    }
}

impl Reading {
    pub(crate) fn board(&self) -> Board {
        let squares = self.cells.map(|cell| cell.square);
        if self.kind == Kind::Maze { Board::Maze(squares) } else { Board::Sokoban(squares) }
    }

    pub(crate) fn doubted(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells_where(|cell| cell.is_doubted)
    }

    /// Gives a meaning to the group of `cell`, or to that cell alone, which then has a group of its own.
    pub(crate) fn correct(&mut self, cell: Cell, square: Square, is_alone: bool) {
        if is_alone {
            self.cells[cell].group = self.cells.values().iter().map(|read| read.group + 1).max().unwrap_or_default();
        }
        let group = self.cells[cell].group;
        self.cells = self
            .cells
            .map(|&read| if read.group == group { ReadCell { square, group, is_doubted: false } } else { read });
    }

    /// Takes the boxes for targets, and the targets for boxes.
    pub(crate) fn swap(&mut self) {
        self.cells = self.cells.map(|&read| ReadCell { square: swapped(read.square), ..read });
    }

    /// As [`Lattice::transformed`].
    pub(super) fn transformed(self, factor: f32, offset: [f32; 2]) -> Self {
        Self { lattice: self.lattice.transformed(factor, offset), ..self }
    }

    /// Without the rows and columns of bare floor around it.
    pub(crate) fn cropped(self) -> Self {
        let mut used = None;
        self.cells.cells_where(|cell| cell.square != Square::FLOOR).for_each(|cell| include(&mut used, cell));
        let Some([first, last]) = used.filter(|_| self.kind.has_boxes()) else { return self };
        let lattice = self.lattice.part([first, last]);
        let cells =
            Grid::from_fn(lattice.size, |cell| self.cells[Cell::new(first.row + cell.row, first.column + cell.column)]);
        Self { lattice, cells, ..self }
    }
}
