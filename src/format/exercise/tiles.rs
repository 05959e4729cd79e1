//! Sliding tiles, on one line or as rows.

use rustc_hash::FxHashSet;

use super::lines::Line;
use super::{Fit, Taken, is_playable};
use crate::format::rows::{GridBuilder, Unfit, number_words, read_tile};
use crate::grid::{Grid, Size};
use crate::puzzle::{Board, Fault, Kind, TILE_SIDES, Tile};

/// The board that `lines` begin with, if it has no fault.
pub(super) fn take_sound(lines: &[Line]) -> Option<Taken> {
    let lines = &lines[..lines.len().min(TILE_SIDES.end() + 2)];
    let is_sound = |taken: &Taken| taken.fit == Fit::Exact;
    // A stray blank line is known by the rows around it making one board. Two numbers may be a size.
    let width = lines[0].words().count();
    let rows = lines.iter().take_while(|line| line.is_numbers() && line.words().count() == width && width > 2);
    let joined = || Vec::from_iter(rows.map(|&line| Line { is_apart: false, ..line }));
    take(lines).filter(is_sound).or_else(|| take(&joined()).filter(is_sound))
}

/// The board that `lines` begin with, its size included if that is given.
pub(super) fn take(lines: &[Line]) -> Option<Taken> {
    // A size may stand apart from its rows, and one number before boards counts them.
    let is_size = |line: &Line| line.numbers::<2>().is_some() && !line.is_terminator();
    let rows = match lines {
        [first, ..] if is_whole_board(first) => &lines[..1],
        [first, second, ..]
            if first.numbers::<1>().is_some() && (is_whole_board(second) || second.words().count() > 1) =>
        {
            return None;
        }
        [first, second, ..] if is_size(first) && is_whole_board(second) => &lines[..2],
        [first, rest @ ..] => {
            let continues = |(index, line): &(usize, &Line)| {
                let sizes_map = is_size(line) && rest.get(index + 1).is_some_and(|next| next.is_map());
                line.is_numbers() && (!line.is_apart || *index == 0 && is_size(first)) && !sizes_map
            };
            &lines[..=rest.iter().enumerate().take_while(continues).count()]
        }
        [] => return None,
    };
    if rows.len() == 1 && tile_words(&rows[0], false).nth(2).is_none() {
        return None;
    }
    let board = match read(rows) {
        // So many numbers are no tiles, and may be some other reader's.
        Err(Unfit::Refused(_)) => Err(Fault::Incomplete { line: rows[0].number }.into()),
        read => read.map(Board::Tiles),
    };
    let fit = match is_playable(&board) {
        true => Fit::Exact,
        false if is_nearly_each_once(rows) || is_size(&rows[0]) && is_nearly_each_once(&rows[1..]) => Fit::Near,
        false => Fit::Poor,
    };
    Some(Taken { length: rows.len(), kind: Kind::Tiles, board, fit })
}

/// Whether these are the numbers from the blank up, with about one in eight amiss. Other lists of numbers are not.
fn is_nearly_each_once(rows: &[Line]) -> bool {
    const LEAST_TILES: usize = 4;
    let words = || rows.iter().flat_map(|row| tile_words(row, rows.len() > 1));
    let count = words().count();
    let tiles = words().filter_map(|word| read_tile(0, word).ok()).filter(|tile| usize::from(tile.0) <= count);
    let amiss = count - FxHashSet::from_iter(tiles).len();
    count >= LEAST_TILES && amiss <= count.div_ceil(8)
}

/// A whole board on one line, after a number or a name as in `7  1 2 3 …` and `goal = (1, 2, 3, …)`, or before further
/// figures. Gives the label, the board and those figures.
pub(super) fn labelled(text: &str) -> Option<(&str, Grid<Tile>, String)> {
    // A maze's long row is not worth a look.
    if !(10..300).contains(&text.len()) {
        return None;
    }
    let (name, numbers) =
        text.split_once([':', '：', '=']).map_or(("", text), |(name, numbers)| (name.trim(), numbers));
    let runs_together = !name.is_empty() && number_words(numbers).nth(1).is_none();
    let words: Vec<&str> =
        number_words(numbers).flat_map(|word| word.split_inclusive(move |_| runs_together)).take(40).collect();
    let board_after = |skipped: usize, side: usize| {
        let tiles = words.get(skipped..skipped + side * side)?.iter().map(|word| read_tile(0, word).ok());
        let (tiles, size): (Vec<Tile>, _) = (tiles.collect::<Option<_>>()?, Size::new(side, side));
        let grid = Grid::from_fn(size, |cell| tiles[size.index(cell)]);
        let label = if skipped == 0 { name } else { words[0].trim_end_matches('.') };
        let figures = &words[skipped + size.area()..];
        let is_sound =
            figures.len() <= if runs_together { 0 } else { 4 } && Board::Tiles(grid.clone()).faults().is_empty();
        // One number too many may as well be a slip, unless it is no tile.
        let is_apart = !label.is_empty()
            || figures.first().is_some_and(|figure| figure.parse().is_ok_and(|figure: usize| figure > size.area()));
        (is_sound && is_apart).then(|| (label, grid, figures.join(" ")))
    };
    let skips = if name.is_empty() { &[1, 0][..] } else { &[0] };
    [5, 4, 3].into_iter().find_map(|side| skips.iter().find_map(|&skipped| board_after(skipped, side)))
}

fn is_whole_board(line: &Line) -> bool {
    line.is_numbers() && matches!(tile_words(line, false).take(26).count(), 9 | 16 | 25)
}

/// Nine characters may run together, and so may a row's.
fn tile_words<'a>(line: &Line<'a>, may_run_together: bool) -> impl Iterator<Item = &'a str> + use<'a> {
    let runs_together = line.words().nth(1).is_none() && (may_run_together || (8..=10).contains(&line.cells().count()));
    line.words().flat_map(move |word| word.split_inclusive(move |_| runs_together))
}

pub(super) fn read(lines: &[Line]) -> Result<Grid<Tile>, Unfit> {
    let (Some([rows, columns]), body @ [next, ..]) = (lines[0].numbers(), &lines[1..]) else { return read_rows(lines) };
    if body.len() == 1 && rows.min(columns) > 1 && rows.checked_mul(columns) == Some(tile_words(next, true).count()) {
        return Ok(fold(&read_cells(body, true)?, Size::new(columns, rows)));
    }
    // Two numbers may be a size or a first row.
    let is_size = match tile_words(next, body.len() > 1).count() {
        2 => (rows, columns) == (body.len(), 2) && has_faults(lines),
        width => width == columns && TILE_SIDES.contains(&rows) || is_whole_board(next) || !has_faults(body),
    };
    if !is_size {
        return read_rows(lines);
    }
    let grid = read_rows(body)?;
    let Size { width, height } = grid.size();
    if (height, width) != (rows, columns) {
        return Err(Fault::WrongSize { line: lines[0].number, rows, columns, height, width }.into());
    }
    Ok(grid)
}

fn has_faults(rows: &[Line]) -> bool {
    !read_rows(rows).is_ok_and(|grid| Board::Tiles(grid).faults().is_empty())
}

/// One line alone is a square.
fn read_rows(rows: &[Line]) -> Result<Grid<Tile>, Unfit> {
    let grid = read_cells(rows, rows.len() > 1)?;
    let count = grid.size().area();
    match count.isqrt() {
        _ if rows.len() > 1 => Ok(grid),
        side if side * side == count => Ok(fold(&grid, Size::new(side, side))),
        _ => Err(Fault::TileCount { line: rows[0].number, count }.into()),
    }
}

fn read_cells(lines: &[Line], may_run_together: bool) -> Result<Grid<Tile>, Unfit> {
    let mut grid = GridBuilder::new();
    for line in lines {
        grid.push_row(line.number, tile_words(line, may_run_together).map(|word| read_tile(line.number, word)))?;
    }
    Ok(grid.rectangular(lines[0].number)?)
}

fn fold(line: &Grid<Tile>, size: Size) -> Grid<Tile> {
    Grid::from_fn(size, |cell| line.values()[size.index(cell)])
}
