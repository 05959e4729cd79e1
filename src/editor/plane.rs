//! The endless plane that a board lies on. Tools and the view use its coordinates, so that nothing shifts under
//! the pointer when a board grows to the left or the top.

use std::ops::{Add, Sub};

use crate::grid::{Cell, Direction, Size};

/// A cell of the plane, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub(crate) row: isize,
    pub(crate) column: isize,
}

impl Point {
    pub(crate) const fn new(row: isize, column: isize) -> Self {
        Self { row, column }
    }

    pub(crate) fn step(self, direction: Direction) -> Self {
        let (rows, columns) = direction.offset();
        self + Self::new(rows, columns)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.column + other.column)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.column - other.column)
    }
}

/// A rectangle of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) first: Point,
    pub(crate) size: Size,
}

impl Area {
    /// The smallest area that holds both points.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        let first = Point::new(a.row.min(b.row), a.column.min(b.column));
        Self { first, size: Size::new(a.column.abs_diff(b.column) + 1, a.row.abs_diff(b.row) + 1) }
    }

    /// The bottom right point.
    pub(crate) fn last(self) -> Point {
        self.first + Point::new(self.size.height as isize - 1, self.size.width as isize - 1)
    }

    pub(crate) fn centre(self) -> Point {
        self.point(Cell::new(self.size.height / 2, self.size.width / 2))
    }

    pub(crate) fn point(self, cell: Cell) -> Point {
        self.first + Point::new(cell.row as isize, cell.column as isize)
    }

    /// Which of this area's cells `point` is, if any.
    pub(crate) fn cell(self, point: Point) -> Option<Cell> {
        let offset = point - self.first;
        self.size.shifted(Cell::default(), (offset.row, offset.column))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.cell(point).is_some()
    }

    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        self.size.cells().map(move |cell| self.point(cell))
    }

    /// The point of this area that is nearest to `point`.
    pub(crate) fn nearest(self, point: Point) -> Point {
        let last = self.last();
        Point::new(point.row.min(last.row).max(self.first.row), point.column.min(last.column).max(self.first.column))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (a, b) = (self.last(), other.last());
        let first = Self::spanning(self.first, other.first).first;
        Self::spanning(first, Point::new(a.row.max(b.row), a.column.max(b.column)))
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let first = self.nearest(other.first);
        (self.contains(first) && other.contains(first)).then(|| Self::spanning(first, self.nearest(other.last())))
    }

    pub(crate) fn widened(self, margin: isize) -> Self {
        Self::spanning(self.first - Point::new(margin, margin), self.last() + Point::new(margin, margin))
    }

    pub(crate) fn shifted(self, offset: Point) -> Self {
        Self { first: self.first + offset, ..self }
    }

    /// An area of `size` with the same centre. Going there and back ends where it began.
    pub(crate) fn recentred(self, size: Size) -> Self {
        let half = |from: usize, to: usize| (from as isize - to as isize) / 2;
        let offset = Point::new(half(self.size.height, size.height), half(self.size.width, size.width));
        Self { first: self.first + offset, size }
    }
}
