//! Boards as rows of text, in the XSB notation that most formats share.

use super::runs::expand;
use super::{Cause, Error};
use crate::grid::{Cell, Grid, Size};
use crate::puzzle::{Board, Fault, Kind, MAX_SIDE, Square, Tile, Unreadable};

/// A line of a file with its number, from 1.
pub(super) type Numbered<'a> = (usize, &'a str);

/// Why rows gave no board.
pub(super) enum Unfit {
    /// The level is broken, and the rest of its file can be read.
    Broken(Fault),
    /// The file is past a limit.
    Refused(Error),
}

impl From<Fault> for Unfit {
    fn from(fault: Fault) -> Self {
        Self::Broken(fault)
    }
}

impl From<Error> for Unfit {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// The board that was read from `rows`, or else one that keeps them as they were written.
pub(super) fn keep_broken(read: Result<Board, Unfit>, kind: Kind, rows: &[Numbered]) -> Result<Board, Error> {
    match read {
        Ok(board) => Ok(board),
        Err(Unfit::Refused(error)) => Err(error),
        Err(Unfit::Broken(fault)) => {
            let rows = rows.iter().map(|&(_, row)| row.to_owned()).collect();
            Ok(Board::Unreadable(Box::new(Unreadable { kind, rows, fault })))
        }
    }
}

/// Collects rows of cells, and refuses a board past the limit as soon as it gets there.
pub(super) struct GridBuilder<T> {
    cells: Vec<T>,
    /// For each row: its line, and where it lies in `cells`.
    rows: Vec<(usize, std::ops::Range<usize>)>,
}

impl<T: Copy + Default> GridBuilder<T> {
    pub(super) fn new() -> Self {
        Self { cells: Vec::new(), rows: Vec::new() }
    }

    pub(super) fn push_row(&mut self, line: usize, row: impl Iterator<Item = Result<T, Fault>>) -> Result<(), Unfit> {
        let start = self.cells.len();
        for cell in row.take(MAX_SIDE + 1) {
            self.cells.push(cell?);
        }
        self.rows.push((line, start..self.cells.len()));
        if self.rows.len().max(self.cells.len() - start) > MAX_SIDE {
            return Err(Cause::BoardTooLarge.at(line).into());
        }
        Ok(())
    }

    /// The grid with its short rows padded. `line` is the place to name if it has no cell.
    pub(super) fn padded(self, line: usize) -> Result<Grid<T>, Fault> {
        let width = self.rows.iter().map(|(_, row)| row.len()).max().filter(|&width| width > 0);
        let size = Size::new(width.ok_or(Fault::Incomplete { line })?, self.rows.len());
        let value = |cell: Cell| self.cells[self.rows[cell.row].1.clone()].get(cell.column).copied();
        Ok(Grid::from_fn(size, |cell| value(cell).unwrap_or_default()))
    }

    /// The grid, whose rows must be of one length. The odd row out is named.
    pub(super) fn rectangular(self, line: usize) -> Result<Grid<T>, Fault> {
        let mut lengths: Vec<usize> = self.rows.iter().map(|(_, row)| row.len()).collect();
        lengths.sort_unstable();
        let commonest = lengths.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0]);
        match self.rows.iter().find(|(_, row)| row.len() != commonest) {
            Some((line, row)) => Err(Fault::RowLength { line: *line, found: row.len(), expected: commonest }),
            None => self.padded(line),
        }
    }
}

/// Whether this is a space, or one of its look-alikes from web pages and Chinese keyboards.
pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{2002}' | '\u{2007}' | '\u{202f}' | '\u{3000}')
}

pub(super) fn xsb_square(character: char) -> Option<Square> {
    Square::from_xsb(character).or_else(|| is_space(character).then_some(Square::FLOOR))
}

/// The squares of one row, by `notation`.
pub(super) fn squares_in(
    line: usize,
    row: impl Iterator<Item = char>,
    notation: impl Fn(char) -> Option<Square>,
) -> impl Iterator<Item = Result<Square, Fault>> {
    row.map(move |character| notation(character).ok_or_else(|| Fault::BadCell { line, text: character.to_string() }))
}

/// Reads rows with one character for each square. `line` is where the level begins.
pub(super) fn plain_squares(
    line: usize,
    rows: &[Numbered],
    notation: impl Fn(char) -> Option<Square>,
) -> Result<Grid<Square>, Unfit> {
    let mut grid = GridBuilder::new();
    for &(line, row) in rows {
        grid.push_row(line, squares_in(line, row.chars(), &notation))?;
    }
    Ok(grid.padded(line)?)
}

/// Reads XSB rows that may have run lengths, and `|` between rows. `line` is where the level begins.
pub(super) fn encoded_squares(line: usize, rows: &[Numbered]) -> Result<Grid<Square>, Unfit> {
    let mut grid = GridBuilder::new();
    for &(line, row) in rows {
        if !row.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'(' | b')' | b'|')) {
            grid.push_row(line, squares_in(line, row.chars(), xsb_square))?;
            continue;
        }
        let expanded = match expand(row, 4 * MAX_SIDE * MAX_SIDE) {
            Ok(expanded) => expanded.ok_or(Cause::BoardTooLarge.at(line))?,
            Err(Cause::BadRunLength) => {
                let stray = row.chars().rfind(|&sign| xsb_square(sign).is_none() && sign != '|');
                return Err(Fault::BadCell { line, text: stray.into_iter().collect() }.into());
            }
            Err(cause) => return Err(cause.at(line).into()),
        };
        for row in expanded.strip_suffix('|').unwrap_or(&expanded).split('|') {
            grid.push_row(line, squares_in(line, row.chars(), xsb_square))?;
        }
    }
    Ok(grid.padded(line)?)
}

/// Takes off the indentation that all rows share, and the spaces that end them.
pub(super) fn dedent(rows: &mut [Numbered]) {
    let Some(&(_, first)) = rows.first() else { return };
    let alike = |(a, b): &(char, char)| a.is_whitespace() && (a == b || is_space(*a) && is_space(*b));
    let shared = rows.iter().map(|(_, row)| row.chars().zip(first.chars()).take_while(alike).count()).min();
    for (_, row) in rows {
        let indentation: usize = row.chars().take(shared.unwrap_or(0)).map(char::len_utf8).sum();
        *row = row[indentation..].trim_end();
    }
}

/// The rows at full width, with `floor` for an empty square.
pub(super) fn xsb_rows(grid: &Grid<Square>, floor: char) -> impl Iterator<Item = String> {
    let character = move |square: &Square| if *square == Square::FLOOR { floor } else { square.to_xsb() };
    grid.rows().map(move |row| row.iter().map(character).collect())
}

/// What a square holds that its XSB character does not show, such as a maze's start inside a wall.
pub(super) fn hidden_things(square: Square) -> Square {
    square.without(Square::from_xsb(square.to_xsb()).unwrap_or_default())
}

/// The rows as aligned numbers, with `x` for the blank.
pub(crate) fn tile_rows(grid: &Grid<Tile>) -> impl Iterator<Item = String> {
    let width = grid.values().iter().max().map_or(1, |highest| highest.0.to_string().len());
    let word = move |tile: &Tile| match *tile {
        Tile::BLANK => format!("{:>width$}", 'x'),
        Tile(number) => format!("{number:>width$}"),
    };
    grid.rows().map(move |row| row.iter().map(word).collect::<Vec<_>>().join(" "))
}

/// The words of a row of numbers, between spaces, commas or the brackets of a program's array.
pub(crate) fn number_words(row: &str) -> impl Iterator<Item = &str> + Clone {
    let is_mark = |sign| matches!(sign, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '|' | '"' | '\'' | '，' | '、');
    row.split(move |sign: char| sign.is_whitespace() || is_mark(sign)).filter(|word| !word.is_empty())
}

pub(crate) fn read_tile(line: usize, word: &str) -> Result<Tile, Fault> {
    match word {
        "x" | "X" | "_" | "__" | "-" | "--" | "*" | "." | "b" | "B" | "-1" => Ok(Tile::BLANK),
        _ => word.parse().map(Tile).map_err(|_| Fault::BadCell { line, text: word.chars().take(20).collect() }),
    }
}

/// As [`board_rows`], with `-` for floor, which no mail program trims. A page hands them on to its report.
pub(crate) fn dashed_rows(board: &Board) -> Vec<String> {
    board.squares().map_or_else(|| board_rows(board), |grid| xsb_rows(grid, '-').collect())
}

/// A board as text: XSB characters at full width for Sokoban and mazes, numbers for tiles.
pub(crate) fn board_rows(board: &Board) -> Vec<String> {
    match board {
        Board::Sokoban(grid) | Board::Maze(grid) => xsb_rows(grid, ' ').collect(),
        Board::Tiles(grid) => tile_rows(grid).collect(),
        Board::TilesWithGoal(board) => tile_rows(&board.tiles).collect(),
        Board::Unreadable(unreadable) => unreadable.rows.clone(),
    }
}
