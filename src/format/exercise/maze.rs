//! Mazes of `0` and `1`.

use super::lines::Line;
use super::{Fit, MOST_SLIPS, Taken, is_playable};
use crate::format::gaps::{border_gaps, is_walled};
use crate::format::rows::{GridBuilder, Unfit, squares_in};
use crate::format::{Notice, Notices};
use crate::grid::{Cell, Grid, Size};
use crate::puzzle::{Board, Fault, Kind, MAX_SIDE, Square};

/// The maze that `lines` begin with: its size if given, its rows, and its start and exit if given.
pub(super) fn take(lines: &[Line], notices: &mut Notices) -> Option<Taken> {
    let stated = stated_size(lines);
    let body = &lines[usize::from(stated.is_some())..];
    let (rows, after) = body.split_at(count_rows(body, stated));
    if !is_mostly_bits(rows) || stated.is_none() && rows.len() < 2 {
        return None;
    }
    let ends = &after[..count_end_lines(after)];
    let length = lines.len() - after.len() + ends.len();
    let board = read(lines[0].number, stated, rows, ends, notices);
    let strangers = rows.iter().flat_map(Line::cells).filter(|&cell| !is_bit(cell)).count();
    // Among single digits, `10` is a sign of its own.
    let has_tens = |row: &Line| row.words().any(|word| word.len() == 1) && row.words().any(|word| word.len() > 1);
    let fit = if strangers > MOST_SLIPS || rows.iter().filter(|row| has_tens(row)).count() > MOST_SLIPS {
        Fit::Poor
    } else if is_playable(&board) {
        Fit::Exact
    } else {
        Fit::Near
    };
    Some(Taken { length, kind: Kind::Maze, board, fit })
}

fn is_bit(character: char) -> bool {
    matches!(character, '0' | '1')
}

fn is_binary(line: &Line) -> bool {
    line.is_numbers() && line.cells().all(is_bit)
}

fn is_mostly_bits(lines: &[Line]) -> bool {
    let cells = || lines.iter().flat_map(Line::cells);
    !lines.is_empty() && cells().filter(|&cell| is_bit(cell)).count() * 3 >= cells().count() * 2
}

fn is_pair(line: &Line) -> bool {
    line.numbers::<2>().is_some()
}

/// Whether this is two numbers that cannot be two cells.
fn is_size_or_place(line: &Line) -> bool {
    is_pair(line) && !line.words().all(|word| matches!(word, "0" | "1"))
}

/// `rows columns`, or one number for a square. `1 1` and `10` may also be a first row.
fn stated_size(lines: &[Line]) -> Option<Size> {
    let [first, second, ..] = lines else { return None };
    let width = second.cells().count();
    let size = match (first.numbers(), first.numbers()) {
        (Some([rows, columns]), _) => Size::new(columns, rows),
        (_, Some([side])) if side == width && side > 1 => Size::new(side, side),
        _ => return None,
    };
    let is_row = is_binary(first) && first.cells().count() == width && !is_size_or_place(first);
    (!is_row && size.width > 0 && size.height > 0).then_some(size)
}

/// The rows are those that the size announces, and any that follow them directly.
fn count_rows(lines: &[Line], stated: Option<Size>) -> usize {
    let is_row = |&(index, line): &(usize, &Line)| {
        let is_attached = line.is_numbers() && (index == 0 || !line.is_apart) && !is_size_or_place(line);
        let is_likely = || is_attached && is_mostly_bits(&[*line]);
        match stated {
            Some(size) if index < size.height => is_attached || is_binary(line) && line.cells().count() == size.width,
            Some(_) => is_likely() && !line.is_terminator() && count_end_lines(&lines[index..]) == 0,
            None => is_likely() || is_attached && index > 0 && line.cells().count() == lines[0].cells().count(),
        }
    };
    lines.iter().enumerate().take_while(is_row).count()
}

/// How many of the lines after a maze's rows give its start and exit, and are not the next level's beginning.
fn count_end_lines(lines: &[Line]) -> usize {
    let Some(first) = lines.first() else { return 0 };
    let attached = |index: usize| lines.get(index).filter(|line| !line.is_apart && !line.is_words());
    let has_rows_below = |index: usize| match lines[index].numbers() {
        _ if lines.get(index + 1).is_some_and(|next| next.is_map()) => true,
        Some([1, 2]) if !first.is_apart => false,
        Some([rows @ 1..=MAX_SIDE, 2]) => (1..=rows).all(|row| attached(index + row).is_some_and(is_binary)),
        _ => attached(index + 1).is_some_and(|next| is_binary(next) && !is_pair(next)),
    };
    if is_pair(first) && attached(1).is_some_and(is_pair) && !has_rows_below(0) && !has_rows_below(1) {
        // Standing apart, they may also be tiles, which have a 0 or further rows.
        let are_tiles = attached(2).is_some() || lines[..2].iter().flat_map(Line::words).any(|word| word == "0");
        return if first.is_apart && are_tiles { 0 } else { 2 };
    }
    let is_lone_start = is_pair(first) && !has_rows_below(0) && !first.is_terminator();
    let has_both = first.numbers::<4>().is_some() && !is_binary(first);
    usize::from(!first.is_apart && (is_lone_start || has_both))
}

fn read(
    line: usize,
    stated: Option<Size>,
    rows: &[Line],
    ends: &[Line],
    notices: &mut Notices,
) -> Result<Board, Unfit> {
    let notation = |character| is_bit(character).then_some(if character == '1' { Square::WALL } else { Square::FLOOR });
    let mut grid = GridBuilder::new();
    for row in rows {
        grid.push_row(row.number, squares_in(row.number, row.cells(), notation))?;
    }
    let mut grid = grid.rectangular(line)?;
    let Size { width, height } = grid.size();
    if let Some(stated) = stated.filter(|&stated| stated != grid.size()) {
        return Err(Fault::WrongSize { line, rows: stated.height, columns: stated.width, height, width }.into());
    }
    let numbers: Vec<usize> = ends.iter().flat_map(Line::words).filter_map(|word| word.parse().ok()).collect();
    let places = match (&numbers[..], ends) {
        (&[a, b, c, d], [first, ..]) => [(first.number, a, b), (ends[ends.len() - 1].number, c, d)],
        (_, [first, ..]) => return Err(Fault::Incomplete { line: first.number }.into()),
        (_, []) => {
            let ends = usual_ends(&grid, stated.is_some());
            for (cell, thing) in ends.into_iter().flatten().zip([Square::SQUIRREL, Square::TARGET]) {
                grid[cell] |= thing;
            }
            if stated.is_none() && ends == Some(corners(grid.size())) {
                notices.push(Notice::CornersAssumed { line });
            }
            return Ok(Board::Maze(grid));
        }
    };
    for ((line, row, column), thing) in places.into_iter().zip([Square::SQUIRREL, Square::TARGET]) {
        let cell = Cell::new(row.wrapping_sub(1), column.wrapping_sub(1));
        let square = *grid.get(cell).ok_or(Fault::OutsideMaze { line, row, column })?;
        grid[cell] = square | thing;
    }
    Ok(Board::Maze(grid))
}

fn corners(size: Size) -> [Cell; 2] {
    [Cell::new(0, 0), size.cell(size.area() - 1)]
}

/// The start and the exit where none are given. A walled maze is crossed from gap to gap. Any other is crossed from
/// corner to corner, though only the exercise's form, with its size, can mean a corner that is a wall.
fn usual_ends(grid: &Grid<Square>, is_sized: bool) -> Option<[Cell; 2]> {
    let corners = corners(grid.size());
    if is_walled(grid) {
        return border_gaps(grid).try_into().ok();
    }
    (is_sized || corners.iter().all(|&cell| !grid[cell].has(Square::WALL))).then_some(corners)
}
