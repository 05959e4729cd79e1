//! Edits of a whole board: new, resize, turn, insert and delete lines, tidy.

use super::tools::is_unique;
use super::{Area, Document, Point};
use crate::grid::{Cell, Grid, Size, Symmetry};
use crate::puzzle::{Board, Kind, MAX_SIDE, SavedGame, Square, Tile, tidied};

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Row,
    Column,
}

/// A board to start drawing on: a walled room, an open maze from corner to corner, or tiles in order.
pub(crate) fn blank_board(kind: Kind, size: Size) -> Board {
    match kind {
        Kind::Sokoban => {
            let has_room = size.width > 2 && size.height > 2;
            let square = |cell| if has_room && size.is_on_edge(cell) { Square::WALL } else { Square::FLOOR };
            Board::Sokoban(Grid::from_fn(size, square))
        }
        Kind::Maze => {
            let mut grid = Grid::filled(size, Square::FLOOR);
            let last = size.cell(size.area() - 1);
            grid[Cell::default()] = Square::SQUIRREL;
            grid[last] |= Square::TARGET;
            Board::Maze(grid)
        }
        Kind::Tiles => Board::Tiles(Tile::solved(size)),
    }
}

pub(super) fn default_board() -> Board {
    blank_board(Kind::Sokoban, Size::new(10, 8))
}

impl Document {
    /// Keeps the top left corner, and a maze's exit if that is the bottom right one. Tiles start again in order.
    pub(crate) fn resize(&mut self, size: Size) {
        let entry = self.entry();
        let before = entry.area();
        if !entry.kind().has_walls() && size != before.size {
            let board = blank_board(entry.kind(), size).with_goal_of(&entry.level.board);
            return self.set_board(
                board.tile_goal().map_or(board.clone(), |goal| Board::Tiles(goal).with_goal_of(&board)),
                before.first,
            );
        }
        let exit_follows = is_unique(Square::TARGET, entry) && entry.square(before.last()).has(Square::TARGET);
        let after = Area { size, ..before };
        let mut grid = entry.squares_in(after);
        if exit_follows {
            grid = grid.map(|square| square.without(Square::TARGET));
            let last = size.cell(size.area() - 1);
            grid[last] = grid[last].without(Square::WALL) | Square::TARGET;
        }
        self.set_squares(grid, after.first);
    }

    /// Turns or flips a Sokoban level or a maze about its centre, and its solutions with it.
    pub(crate) fn turn(&mut self, symmetry: Symmetry) {
        let Some(turned) = self.level().board.squares().map(|grid| symmetry.grid(grid)) else { return };
        let origin = self.entry().area().recentred(turned.size()).first;
        self.set_squares(turned, origin);
        self.edit_reverse_games(|games| {
            for game in games {
                game.letters = SavedGame::of_letters(game.letters.clone()).turned(symmetry).letters;
            }
        });
        self.edit_solutions(|solutions| {
            for direction in solutions.iter_mut().flat_map(|solution| &mut solution.moves) {
                *direction = symmetry.direction(*direction);
            }
        });
    }

    /// Inserts a row or column before the one through `at`. Walls that it cuts through are carried across it.
    pub(crate) fn insert_line(&mut self, axis: Axis, at: Point) {
        self.change_lines(axis, at, 1, |grid, cell, line| {
            let (index, before) = (axis.index(cell), axis.with_index(cell, axis.index(cell).saturating_sub(1)));
            match index.cmp(&line) {
                std::cmp::Ordering::Less => grid[cell],
                std::cmp::Ordering::Greater => grid[before],
                _ if grid[cell].has(Square::WALL) && grid[before].has(Square::WALL) => Square::WALL,
                _ => Square::FLOOR,
            }
        });
    }

    pub(crate) fn delete_line(&mut self, axis: Axis, at: Point) {
        self.change_lines(axis, at, -1, |grid, cell, line| {
            grid[axis.with_index(cell, axis.index(cell) + usize::from(axis.index(cell) >= line))]
        });
    }

    fn change_lines(
        &mut self,
        axis: Axis,
        at: Point,
        more: isize,
        square: impl Fn(&Grid<Square>, Cell, usize) -> Square,
    ) {
        let area = self.entry().area();
        let Some((grid, at)) = self.level().board.squares().zip(area.cell(area.nearest(at))) else { return };
        let mut size = area.size;
        let side = if axis == Axis::Row { &mut size.height } else { &mut size.width };
        *side = side.wrapping_add_signed(more);
        if (1..=MAX_SIDE).contains(side) {
            self.set_squares(Grid::from_fn(size, |cell| square(grid, cell, axis.index(at))), area.first);
        }
    }

    /// Closes the border, drops walls that touch no floor in use, and trims. Every move stays as legal as it was.
    pub(crate) fn tidy(&mut self) {
        let (entry, is_maze) = (self.entry(), !self.entry().kind().has_boxes());
        let (area, Some(grid)) = (entry.area(), entry.level.board.squares()) else { return };
        if let Some((tidied, (row, column))) = tidied(grid, is_maze) {
            self.set_squares(tidied, Point::new(area.first.row + row, area.first.column + column));
        }
    }

    fn set_squares(&mut self, grid: Grid<Square>, origin: Point) {
        match self.level().board {
            Board::Sokoban(_) => self.set_board(Board::Sokoban(grid), origin),
            Board::Maze(_) => self.set_board(Board::Maze(grid), origin),
            _ => {}
        }
    }
}

impl Axis {
    fn index(self, cell: Cell) -> usize {
        if self == Self::Row { cell.row } else { cell.column }
    }

    fn with_index(self, cell: Cell, index: usize) -> Cell {
        if self == Self::Row { Cell::new(index, cell.column) } else { Cell::new(cell.row, index) }
    }
}
