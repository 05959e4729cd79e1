//! A board with just the walls that it needs.

use super::{MAX_SIDE, Square};
use crate::grid::{Cell, Grid, Size};

/// Closes the border, drops walls that touch no floor in use, and trims. Every move stays as legal as it was.
///
/// Also gives the row and the column of `grid` at which the new grid begins. `None` if no floor is in use.
pub(crate) fn tidied(grid: &Grid<Square>, is_maze: bool) -> Option<(Grid<Square>, (isize, isize))> {
    let used = floor_in_use(grid);
    let span = |along: fn(Cell) -> usize| {
        let lines = || used.cells_where(|&is_used| is_used).map(along);
        lines().min().zip(lines().max()).map(|(first, last)| (first, last + 1 - first))
    };
    let ((top, height), (left, width)) = span(|cell| cell.row).zip(span(|cell| cell.column))?;
    // A maze needs no border and has no outside. At the size limit the grid's edge serves as the border.
    let border = usize::from(!is_maze && width.max(height) + 2 <= MAX_SIDE);
    let size = Size::new(width + 2 * border, height + 2 * border);
    let origin = (top as isize - border as isize, left as isize - border as isize);
    let used_square = |cell| grid.size().shifted(cell, origin).filter(|&old| used[old]).map(|old| grid[old]);
    let tidied = Grid::from_fn(size, |cell| match used_square(cell) {
        Some(square) => square,
        None if is_maze || size.surrounding(cell).any(|next| used_square(next).is_some()) => Square::WALL,
        None => Square::FLOOR,
    });
    Some((tidied, origin))
}

/// The things on the board with all the floor joined to them; with no things yet, the floor that walls enclose.
fn floor_in_use(grid: &Grid<Square>) -> Grid<bool> {
    let (size, is_open) = (grid.size(), |square: &Square| !square.has(Square::WALL));
    let things: Vec<Cell> = grid.cells_where(|square| square.without(Square::WALL) != Square::FLOOR).collect();
    if things.is_empty() {
        let outside = grid.flood_from_edge(is_open);
        return Grid::from_fn(size, |cell| is_open(&grid[cell]) && !outside[cell]);
    }
    let mut used = grid.flood(things.iter().copied(), is_open);
    for cell in things {
        used[cell] = true;
    }
    used
}
