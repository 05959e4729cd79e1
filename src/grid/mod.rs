//! Cells, directions and rectangular grids.

mod cell;
mod pieces;
mod symmetry;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

pub use cell::{Cell, Direction, Size};
pub(crate) use symmetry::Symmetry;

/// A rectangle of values, one for each [`Cell`]. Indexing outside it panics; [`Grid::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid that holds `value` everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area()] }
    }

    /// A grid that holds `value(cell)` in each cell, asked in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        values.extend(size.cells().map(value));
        Self { size, values }
    }

    /// The grid's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `cell`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.size.contains(cell).then(|| &self[cell])
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }

    /// The values in reading order; see [`Size::index`].
    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.width.max(1))
    }

    pub(crate) fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(convert).collect() }
    }

    /// The cells whose value passes `test`, in reading order.
    pub(crate) fn cells_where(&self, test: impl Fn(&T) -> bool) -> impl Iterator<Item = Cell> {
        let size = self.size;
        self.values.iter().enumerate().filter(move |(_, value)| test(value)).map(move |(index, _)| size.cell(index))
    }

    /// The cells joined to any of `starts` through `passable` values. An impassable start is left out.
    pub(crate) fn flood(&self, starts: impl IntoIterator<Item = Cell>, passable: impl Fn(&T) -> bool) -> Grid<bool> {
        let mut reached = Grid::filled(self.size, false);
        // Breadth first and one start at a time, so that only the rim of the flood is held.
        let mut pending = VecDeque::new();
        for start in starts {
            if !reached[start] && passable(&self[start]) {
                reached[start] = true;
                pending.push_back(start);
            }
            while let Some(cell) = pending.pop_front() {
                for next in self.size.neighbours(cell) {
                    if !reached[next] && passable(&self[next]) {
                        reached[next] = true;
                        pending.push_back(next);
                    }
                }
            }
        }
        reached
    }

    /// The cells that can be reached from outside the grid.
    pub(crate) fn flood_from_edge(&self, passable: impl Fn(&T) -> bool) -> Grid<bool> {
        self.flood(self.size.cells().filter(|&cell| self.size.is_on_edge(cell)), passable)
    }

    /// Whether the way from `cell` is shut on one side across and on one side down, so that no box could leave it.
    pub(crate) fn is_corner(&self, cell: Cell, passable: impl Fn(&T) -> bool) -> bool {
        let is_shut = |side| self.size.step(cell, side).is_none_or(|next| !passable(&self[next]));
        [Direction::Left, Direction::Up].into_iter().all(|side| is_shut(side) || is_shut(side.opposite()))
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}
