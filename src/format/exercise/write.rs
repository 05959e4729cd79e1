//! Writing each kind in its exercise's form.

use super::map::NOTATION;
use crate::format::detect::Answer;
use crate::format::gaps::is_walled;
use crate::format::lines::Text;
use crate::format::rows::tile_rows;
use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Level, Square, Tile};

/// Writes boards that pass [`holds_board`], with a blank line between them.
pub(in crate::format) fn write(levels: &[&Level]) -> String {
    levels.iter().filter_map(|level| board_text(&level.board)).collect::<Vec<_>>().join("\n")
}

/// Whether this board can be written and read back. A squirrel map, for one, has no sign for a box on a target.
pub(in crate::format) fn holds_board(board: &Board) -> bool {
    let Some(text) = board_text(board) else { return false };
    let Ok(Answer::Sure(found) | Answer::Ask(Ok(found))) = super::answer(&Text::new(&text), Default::default()) else {
        return false;
    };
    matches!(&found.collection.levels[..], [level] if level.board == *board)
}

/// Without a box or a blank, a board could be taken for something else, so it has no text.
fn board_text(board: &Board) -> Option<String> {
    let size = board.size();
    let size_line = format!("{} {}\n", size.height, size.width);
    match board {
        Board::Sokoban(grid) if board.count(Square::BOX) > 0 => Some(size_line + &map_rows(grid)?),
        Board::Maze(grid) => Some(size_line + &maze_rows(grid)?),
        Board::Tiles(grid) => tile_text(grid),
        Board::TilesWithGoal(board) => Some(tile_text(&board.tiles)? + "Goal:\n" + &tile_text(&board.goal)?),
        _ => None,
    }
}

fn tile_text(grid: &Grid<Tile>) -> Option<String> {
    grid.values().contains(&Tile::BLANK).then(|| tile_rows(grid).map(|row| row + "\n").collect())
}

fn map_rows(grid: &Grid<Square>) -> Option<String> {
    let sign = |square: &Square| NOTATION.iter().find(|(shown, _)| shown == square).map(|(_, signs)| signs[0]);
    grid.rows().flat_map(|row| row.iter().map(sign).chain([Some('\n')])).collect()
}

fn maze_rows(grid: &Grid<Square>) -> Option<String> {
    let mut text = String::new();
    for row in grid.rows() {
        text.extend(row.iter().map(|square| if square.has(Square::WALL) { "1 " } else { "0 " }));
        text.pop();
        text.push('\n');
    }
    let place = |thing| grid.cells_where(|square| square.has(thing)).next();
    let ends = [place(Square::SQUIRREL)?, place(Square::TARGET)?];
    // Other programs know no ends but the corners.
    let corners = [Cell::new(0, 0), Cell::new(grid.size().height - 1, grid.size().width - 1)];
    if ends != corners || is_walled(grid) {
        text.extend(ends.map(|cell| format!("{} {}\n", cell.row + 1, cell.column + 1)));
    }
    Some(text)
}
