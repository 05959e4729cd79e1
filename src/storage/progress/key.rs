//! The name under which a board's progress is stored.

use std::sync::Arc;

use crate::format::read_squares;
use crate::grid::{Cell, Grid, Size, Symmetry};
use crate::puzzle::{Board, Canonical, Kind, Square};

const SOKOBAN: &str = "sokoban\n";

/// The same name for a level in any file, turned or mirrored too.
#[derive(Clone, Debug)]
pub(crate) struct BoardKey {
    /// The kind, and the rows of the canonical board.
    pub(crate) name: Arc<str>,
    /// From the board as it is drawn to the stored one.
    pub(crate) symmetry: Symmetry,
}

impl BoardKey {
    pub(crate) fn of(board: &Board) -> Self {
        let Canonical { board, symmetry } = Canonical::of(board);
        let mut name = String::from(match board.kind() {
            Kind::Sokoban => SOKOBAN,
            Kind::Maze => "maze\n",
            Kind::Tiles => "tiles\n",
        });
        for row in board.squares().into_iter().flat_map(Grid::rows) {
            name.extend(
                row.iter().map(|&square| if square == Square::FLOOR { '-' } else { square.to_xsb() }).chain(['\n']),
            );
        }
        for row in board.tile_grid().into_iter().chain(board.own_goal()).flat_map(Grid::rows) {
            name.extend(row.iter().map(|tile| format!("{} ", tile.0)).chain(["\n".into()]));
        }
        Self { name: name.into(), symmetry }
    }

    pub(crate) fn is_sokoban(name: &str) -> bool {
        name.starts_with(SOKOBAN)
    }

    /// The Sokoban level that `name` stands for, with a wall around it.
    pub(crate) fn sokoban_board(name: &str) -> Option<Board> {
        let grid = read_squares(name.strip_prefix(SOKOBAN)?)?;
        let size = Size::new(grid.size().width + 2, grid.size().height + 2);
        let square = |cell: Cell| {
            if size.is_on_edge(cell) { Square::WALL } else { grid[Cell::new(cell.row - 1, cell.column - 1)] }
        };
        Some(Board::Sokoban(Grid::from_fn(size, square)))
    }
}
