//! Squirrel maps and S/B/T maps.

use super::lines::Line;
use super::{Fit, MOST_SLIPS, Taken, is_playable};
use crate::format::Notices;
use crate::format::rows::{GridBuilder, Unfit, squares_in};
use crate::grid::{Grid, Size};
use crate::puzzle::{Board, Kind, Square};

/// Each square that a map can show, with its character in a squirrel map and in an S/B/T map.
pub(super) const NOTATION: [(Square, [char; 2]); 5] = [
    (Square::WALL, ['#', '#']),
    (Square::FLOOR, ['.', '.']),
    (Square::SQUIRREL, ['@', 'S']),
    (Square::BOX, ['%', 'B']),
    (Square::TARGET, ['*', 'T']),
];

/// The map that `lines` begin with, its size included.
pub(super) fn take(lines: &[Line], notices: &mut Notices) -> Option<Taken> {
    let stated = lines[0].numbers::<2>().filter(|_| !lines[0].is_terminator());
    let body = &lines[usize::from(stated.is_some())..];
    let rows = &body[..count_rows(body)];
    // Unless a size announces it, a row with no squirrel is a remark, such as `...`.
    if rows.is_empty() || stated.is_none() && rows.len() == 1 && !has_squirrel(rows) {
        return None;
    }
    let grid = read_rows(rows);
    let is_stated = |size| {
        stated.is_some_and(|[first, second]| [Size::new(first, second), Size::new(second, first)].contains(&size))
    };
    let is_sized = grid.as_ref().is_ok_and(|grid| is_stated(grid.size()));
    if let (Some(_), Ok(grid), false) = (stated, &grid, is_sized) {
        notices.size_ignored(lines[0].number, grid.size());
    }
    let board = grid.map(Board::Sokoban);
    let fit = fit(rows, is_sized, &board);
    Some(Taken { length: lines.len() - body.len() + rows.len(), kind: Kind::Sokoban, board, fit })
}

/// `is_sized` if a line gave the size that the board has.
fn fit(rows: &[Line], is_sized: bool, board: &Result<Board, Unfit>) -> Fit {
    let has = |signs: &[char]| rows.iter().any(|row| row.text.contains(signs));
    let (has_box, has_target) = (has(&['%', 'B']), has(&['*', 'T']));
    let is_read = board.is_ok();
    let is_stranger = |cell: &char| !NOTATION.iter().any(|(_, signs)| signs.contains(cell));
    let has_other_signs = rows.iter().flat_map(Line::cells).filter(is_stranger).count() > MOST_SLIPS;
    if is_playable(board) || is_sized && has_box {
        Fit::Exact
    } else if has_squirrel(rows) && !has_other_signs && (is_sized || has_box && (has_target || is_read)) {
        Fit::Near
    } else if is_read && has(&['.']) && has(&['@', '*']) && !has(&['%', 'S', 'B', 'T']) && !is_sized {
        Fit::Ambiguous
    } else {
        Fit::Poor
    }
}

fn has_squirrel(rows: &[Line]) -> bool {
    rows.iter().any(|row| row.text.contains(['@', 'S']))
}

/// Blank lines may stand within a map. They end it where a second squirrel follows.
fn count_rows(lines: &[Line]) -> usize {
    let (mut count, mut found_squirrel) = (0, false);
    let is_row = |line: &Line| line.is_map();
    if !lines.first().is_some_and(is_row) {
        return 0;
    }
    for block in lines.chunk_by(|above, line| is_row(above) && is_row(line) && !line.is_apart) {
        if !is_row(&block[0]) || found_squirrel && has_squirrel(block) {
            break;
        }
        found_squirrel |= has_squirrel(block);
        count += block.len();
    }
    count
}

fn read_rows(rows: &[Line]) -> Result<Grid<Square>, Unfit> {
    let count = |signs: [char; 3]| rows.iter().map(|row| row.text.matches(signs).count()).sum::<usize>();
    let form = usize::from(count(['S', 'B', 'T']) > count(['@', '%', '*']));
    let notation = |character| NOTATION.iter().find(|(_, signs)| signs[form] == character).map(|&(square, _)| square);
    let mut grid = GridBuilder::new();
    for row in rows {
        grid.push_row(row.number, squares_in(row.number, row.cells(), notation))?;
    }
    Ok(grid.rectangular(rows[0].number)?)
}
