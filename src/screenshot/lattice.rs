//! Where the cells lie in a picture.

use crate::grid::{Cell, Size};

/// An upright grid of cells, in pixels. Pairs are across, then down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    /// The top left corner of the first cell.
    pub(crate) origin: [f32; 2],
    /// From one cell to the next.
    pub(crate) pitch: [f32; 2],
    pub(crate) size: Size,
}

impl Lattice {
    /// The cells of `size` between two corners.
    pub(crate) fn between([from, to]: [[f32; 2]; 2], size: Size) -> Self {
        let pitch = [(to[0] - from[0]) / size.width as f32, (to[1] - from[1]) / size.height as f32];
        Self { origin: from, pitch, size }
    }

    /// The grid with a corner at `through` that covers a picture, and whose outermost cells stick out by a quarter at least.
    pub(super) fn covering(extent: [usize; 2], through: [f32; 2], pitch: [f32; 2]) -> Self {
        let origin =
            [0, 1].map(|axis| (through[axis] + pitch[axis] / 4.0).rem_euclid(pitch[axis]) - 1.25 * pitch[axis]);
        let [width, height] = [0, 1].map(|axis| ((extent[axis] as f32 - origin[axis]) / pitch[axis] + 1.25) as usize);
        Self { origin, pitch, size: Size::new(width, height) }
    }

    /// The top left corner of `cell`, which may lie past the last.
    pub(crate) fn corner(&self, cell: Cell) -> [f32; 2] {
        [self.origin[0] + cell.column as f32 * self.pitch[0], self.origin[1] + cell.row as f32 * self.pitch[1]]
    }

    /// The top left and the bottom right.
    pub(crate) fn corners(&self) -> [[f32; 2]; 2] {
        [self.origin, self.corner(Cell::new(self.size.height, self.size.width))]
    }

    /// The cells from `first` at the top left to `last`.
    pub(super) fn part(&self, [first, last]: [Cell; 2]) -> Self {
        let size = Size::new(last.column + 1 - first.column, last.row + 1 - first.row);
        Self { origin: self.corner(first), size, ..*self }
    }

    /// With `count` cells more on each side.
    pub(super) fn padded(&self, count: usize) -> Self {
        let origin = [0, 1].map(|axis| self.origin[axis] - count as f32 * self.pitch[axis]);
        Self { origin, size: Size::new(self.size.width + 2 * count, self.size.height + 2 * count), ..*self }
    }

    /// In a picture that is `factor` times as large, and then moved by `offset`.
    pub(super) fn transformed(&self, factor: f32, offset: [f32; 2]) -> Self {
        let origin = [0, 1].map(|axis| self.origin[axis] * factor + offset[axis]);
        Self { origin, pitch: self.pitch.map(|pitch| pitch * factor), ..*self }
    }
}

/// The first and the last corner of the rectangle around some cells.
pub(super) type Bounds = Option<[Cell; 2]>;

pub(super) fn include(bounds: &mut Bounds, cell: Cell) {
    let [first, last] = bounds.get_or_insert([cell; 2]);
    *first = Cell::new(first.row.min(cell.row), first.column.min(cell.column));
    *last = Cell::new(last.row.max(cell.row), last.column.max(cell.column));
}
