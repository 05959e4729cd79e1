//! Which cells belong to a level, and which lie around it.

use super::{Board, Square};
use crate::grid::Grid;

/// The floor of a level: the cells that walls enclose, and those joined to a squirrel, box or target.
/// In a maze that is every cell but the walls, and on a board of tiles every cell.
pub(crate) fn inside(board: &Board) -> Grid<bool> {
    let is_open = |square: &Square| !square.has(Square::WALL);
    match board {
        Board::Sokoban(grid) => {
            let size = grid.size();
            let outside = grid.flood_from_edge(is_open);
            let in_use = grid.flood(grid.cells_where(|&square| square != Square::FLOOR), is_open);
            Grid::from_fn(size, |cell| is_open(&grid[cell]) && (in_use[cell] || !outside[cell]))
        }
        Board::Maze(grid) => grid.map(is_open),
        _ => Grid::filled(board.size(), true),
    }
}
