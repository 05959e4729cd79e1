//! Telling a board's rows from the text around them.

use std::ops::Range;

use crate::format::lines::{Class, Text, TextLine, count_strangers};
use crate::format::rows::{Numbered, plain_squares, xsb_square};
use crate::grid::{Cell, Grid};
use crate::puzzle::Square;

/// The board within a run of lines that could each be a row. The lines around it are text.
pub(super) fn find_board(run: &[TextLine]) -> Option<Range<usize>> {
    let length = |row: &TextLine| row.text.trim_end().chars().count();
    let width = run.iter().filter(|row| row.text.contains(['#', '@', '+', '$'])).map(length).max().unwrap_or(0);
    let is_encoded = run.iter().skip(1).any(|row| row.is(Class::ENCODED));
    let may_be_outermost = |row: &TextLine| {
        let bare = row.text.trim();
        if row.is(Class::PLAIN) {
            let is_rule = length(row) > width && is_one_character(bare) && !is_encoded;
            bare.contains('#') || !is_rule && !bare.contains(char::is_alphabetic)
        } else if row.is(Class::DAMAGED) {
            count_strangers(bare) <= 2 && (bare.ends_with('#') || !bare.contains(' ')) || bare.contains('$')
        } else {
            row.is(Class::ENCODED)
        }
    };
    let mut start = run.iter().position(may_be_outermost)?;
    let mut end = run.iter().rposition(may_be_outermost)? + 1;
    // A damaged line beside a row that is no outer wall is that wall, and not a title.
    let is_lost_wall = |outer: Option<&TextLine>, inner: &str| {
        let is_inner =
            !inner.contains('|') && (inner.contains(['@', '+', '$', '.']) || !inner.contains("##") && !is_encoded);
        is_inner && outer.is_some_and(|outer| outer.is(Class::DAMAGED))
    };
    end += usize::from(is_lost_wall(run.get(end), run[end - 1].text));
    start -= usize::from(is_lost_wall(run[..start].last(), run[start].text));
    // `12#` above plain rows numbers the level, unless it is as long as the wall it would stand for.
    let number = run[start].text.trim().strip_suffix('#').and_then(|number| number.parse::<usize>().ok());
    if number.is_some_and(|number| number != width) && !is_encoded {
        start += 1;
    }
    is_board(&run[start..end]).then_some(start..end)
}

/// Where a rule such as `-----` parts two boards: between two outer walls, each with a squirrel behind it.
pub(super) fn find_rules(run: &[TextLine]) -> Vec<usize> {
    let has_squirrel = |row: &TextLine| row.text.contains(['@', '+']);
    let is_outer_wall = |row: &str| row.contains("###") && !row.contains(['@', '+', '$', '.', '|']);
    let is_rule = |row: &str| row.len() > 2 && is_one_character(row) && !row.starts_with('#');
    let (last_squirrel, mut is_whole, mut rules) = (run.iter().rposition(has_squirrel), false, Vec::new());
    for (at, rows) in (1..).zip(run.windows(3)) {
        is_whole |= has_squirrel(&rows[0]);
        if is_whole
            && is_rule(rows[1].text.trim())
            && is_outer_wall(rows[0].text)
            && is_outer_wall(rows[2].text)
            && last_squirrel > Some(at)
        {
            rules.push(at);
            is_whole = false;
        }
    }
    rules
}

/// Whether this is how Hexoban is written: everything stands on one colour of a chessboard, and the walls, which close
/// a board of hexagons, let the squirrel out.
pub(super) fn looks_hexagonal(grid: &Grid<Square>) -> bool {
    let things = || grid.cells_where(|&square| square != Square::FLOOR);
    let colour = |cell: Cell| (cell.row + cell.column) % 2;
    let first = things().next().map(colour);
    let lets_out = || {
        let reached =
            grid.flood(grid.cells_where(|square| square.has(Square::SQUIRREL)), |square| !square.has(Square::WALL));
        reached.cells_where(|&is_reached| is_reached).any(|cell| grid.size().is_on_edge(cell))
    };
    let is_fenced = |row: &[Square]| {
        let mut things = row.iter().filter(|&&square| square != Square::FLOOR);
        things.next() == Some(&Square::WALL) && things.next_back() == Some(&Square::WALL)
    };
    things().all(|cell| Some(colour(cell)) == first)
        && grid.size().height > 2
        && grid.rows().all(is_fenced)
        && lets_out()
}

pub(super) fn is_one_character(text: &str) -> bool {
    text.chars().next().is_some_and(|first| text.chars().all(|character| character == first))
}

fn is_board(rows: &[TextLine]) -> bool {
    let lines = || rows.iter().map(|row| row.text.trim());
    let count = |wanted: &[char]| lines().map(|row| row.matches(wanted).count()).sum::<usize>();
    let has_wall = count(&['#']) > 0;
    let (squirrels, boxes) = if has_wall {
        (count(&['@', '+', 'p', 'P']), count(&['$', '*', 'b', 'B']))
    } else {
        (count(&['@', '+']), count(&['$', '*']))
    };
    let is_banner = lines().any(|row| count_strangers(row) > 2) && count(&['@', '$']) == 0;
    // Rows that end in `|` are a board whatever they hold.
    let is_barred = !rows.is_empty() && lines().all(|row| row.ends_with('|'))
        || lines().any(|row| row.contains('|') && row.contains('#'));
    let is_walled = has_wall && (rows.len() > 2 || rows.len() == 2 && squirrels + boxes > 0);
    !is_banner && (is_barred || is_walled || squirrels == 1 && boxes > 0)
}

/// Whether a blank line follows every row, as when a board is copied from a web page.
pub(super) fn is_double_spaced(text: &Text) -> bool {
    let mut is_spaced = false;
    let mut above: Option<TextLine> = None;
    for line in text.lines().filter(|line| !line.is(Class::BLANK)) {
        let row = (line.is(Class::XSB) && !line.text.contains('|')).then_some(line);
        if let (Some(other), Some(_)) = (std::mem::replace(&mut above, row), row) {
            if line.number == other.number + 1 {
                return false;
            }
            // Rows that each have a squirrel are levels of their own.
            let is_whole = |row: TextLine| row.text.contains(['@', '+', 'p', 'P']);
            let are_rows = line.is_wall_row() && other.is_wall_row() && !(is_whole(line) && is_whole(other));
            is_spaced |= line.number == other.number + 2 && are_rows;
        }
    }
    is_spaced
}

/// Spaces around a closed board are layout, and `grid` was read without them. Where the squirrel can walk into them
/// they are floor: those on the left always, and those on the right if they fill the rows to one length.
pub(super) fn with_open_margins(grid: Grid<Square>, written: &[Numbered]) -> Grid<Square> {
    let lengths = || written.iter().map(|(_, row)| row.chars().count());
    let size = grid.size();
    if lengths().all(|length| length <= size.width) {
        return grid;
    }
    let reached =
        grid.flood(grid.cells_where(|square| square.has(Square::SQUIRREL)), |square| !square.has(Square::WALL));
    if !reached.cells_where(|&is_reached| is_reached).any(|cell| cell.column == 0 || cell.column + 1 == size.width) {
        return grid;
    }
    let is_rectangle = lengths().min() == lengths().max();
    let rows: Vec<Numbered> =
        written.iter().map(|&(line, row)| (line, if is_rectangle { row } else { row.trim_end() })).collect();
    // Tabs and run lengths give no board here, and are never a margin.
    plain_squares(0, &rows, xsb_square).unwrap_or(grid)
}
