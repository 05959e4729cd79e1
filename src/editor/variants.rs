//! Keeping a level's board as a variant, going back to one, and telling how two differ.

use super::Document;
use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Level, Solution, Square, inside};

/// Boards that could be laid on each other in more ways than this are only tried corner to corner.
const MOST_SHIFTS: usize = 64;

impl Document {
    /// Keeps the current board with its solutions and games, and gives the variant's index. A variant of the same board
    /// serves if it has all of them already, or if they include all of its own.
    pub(crate) fn keep_variant(&mut self) -> usize {
        let level = self.level();
        let mut variants = level.variants.to_vec();
        if let Some(index) = variants.iter().position(|variant| includes(variant, level)) {
            return index;
        }
        let index = variants.iter().position(|variant| includes(level, variant)).unwrap_or(variants.len());
        if index == variants.len() {
            variants.push(Level::new(level.board.clone()));
        }
        variants[index].solutions.clone_from(&level.solutions);
        variants[index].reverse_games.clone_from(&level.reverse_games);
        self.set_variants(variants.into());
        index
    }

    /// Adds a board from elsewhere, and gives the variant's index.
    pub(crate) fn add_variant(&mut self, variant: Level) -> usize {
        let mut variants = self.level().variants.to_vec();
        let index = variants.len();
        variants.push(variant);
        self.set_variants(variants.into());
        index
    }

    /// Makes a variant the level. What it replaces is kept as a variant too.
    pub(crate) fn restore_variant(&mut self, index: usize) {
        self.keep_variant();
        if let Some(Level { board, solutions, reverse_games, .. }) = self.level().variants.get(index).cloned() {
            self.set_board(board, self.entry().area().first);
            self.edit_solutions(|all| *all = solutions);
            self.edit_reverse_games(|all| *all = reverse_games);
        }
    }

    pub(crate) fn delete_variant(&mut self, index: usize) {
        let others = self.level().variants.iter().enumerate().filter(|&(other, _)| other != index);
        self.set_variants(Vec::from_iter(others.map(|(_, variant)| variant.clone())).into());
    }
}

/// Whether `whole` has the board of `part`, and each of its solutions and games.
fn includes(whole: &Level, part: &Level) -> bool {
    let has =
        |solution: &Solution| whole.solutions.iter().any(|own| own == solution && own.capitals == solution.capitals);
    whole.board == part.board
        && part.solutions.iter().all(has)
        && part.reverse_games.iter().all(|game| whole.reverse_games.contains(game))
}

/// The cells of `board` that are otherwise in `other`, when the two are laid on each other as well as they fit. A wall
/// and what lies outside the walls count as the same, since they play the same.
pub(crate) fn differing_cells(board: &Board, other: &Board) -> Vec<Cell> {
    let Some((grid, other)) = as_played(board).zip(as_played(other)) else {
        let tile = |board: &Board, cell| board.tile_grid()?.get(cell).copied();
        return board.size().cells().filter(|&cell| tile(board, cell) != tile(other, cell)).collect();
    };
    let (size, other_size) = (grid.size(), other.size());
    let shifts = |length: usize, other_length: usize| {
        let most = other_length as isize - length as isize;
        let ways = (size.width.abs_diff(other_size.width) + 1) * (size.height.abs_diff(other_size.height) + 1);
        if ways <= MOST_SHIFTS { Vec::from_iter(most.min(0)..=most.max(0)) } else { vec![0, most] }
    };
    let differing = |shift| {
        let counterpart = |cell| other_size.shifted(cell, shift).map_or(Square::WALL, |cell| other[cell]);
        Vec::from_iter(size.cells().filter(|&cell| grid[cell] != counterpart(cell)))
    };
    let columns = shifts(size.width, other_size.width);
    let all = shifts(size.height, other_size.height)
        .into_iter()
        .flat_map(|row| columns.iter().map(move |&column| (row, column)));
    all.map(differing).min_by_key(Vec::len).unwrap_or_default()
}

/// The squares, with wall on the bare floor outside.
fn as_played(board: &Board) -> Option<Grid<Square>> {
    let (grid, inside) = (board.squares()?, inside(board));
    let is_outside = |cell| !inside[cell] && grid[cell] == Square::FLOOR;
    Some(Grid::from_fn(grid.size(), |cell| if is_outside(cell) { Square::WALL } else { grid[cell] }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_that_grew_at_the_top_left_differs_only_where_play_is_changed() {
        let (before, after) = (Board::sokoban("#####|#@$.#|#####"), Board::sokoban("#     | #####| #@*.#| #####"));
        assert_eq!(differing_cells(&before, &after), [Cell::new(1, 2)]);
        assert_eq!(differing_cells(&after, &before), [Cell::new(2, 3)]);
    }
}
