//! Whether a text that does not say so is XSB.

use super::read;
use crate::format::detect::Answer;
use crate::format::limits::Tally;
use crate::format::lines::{Class, Text, TextLine};
use crate::format::{Error, board_rows};
use crate::grid::Grid;
use crate::puzzle::{Board, Fault, Level, Square};

/// It is sure of a text with one evident level, and takes a board that has XSB's three things for one with a slip.
pub(in crate::format) fn answer(text: &Text, tally: Tally) -> Result<Answer, Error> {
    let has = |signs: &[char]| text.lines().any(|line| line.is(Class::XSB) && line.text.contains(signs));
    if !has(&['$', 'b']) || has_digits_for_signs(text) {
        return Ok(Answer::NotMine);
    }
    let found = read(text, tally)?;
    let levels = &found.collection.levels;
    // To SOK, `P` and `B` stand on targets. Where that leaves targets over, they are rather a player and a box.
    let is_balanced = |level: &Level| level.board.count(Square::BOX) == level.board.count(Square::TARGET);
    let has_capitals = || text.lines().any(|line| line.is(Class::PLAIN) && line.text.contains(['P', 'B']));
    let mut evident = levels.iter().filter(|level| is_evident(level)).peekable();
    if evident.peek().is_some() && (evident.any(is_balanced) || !has_capitals()) {
        return Ok(Answer::Sure(found));
    }
    let has_slip = |level: &Level| {
        let rows = board_rows(&level.board);
        let has = |signs: &[char]| rows.iter().any(|row| row.contains(signs));
        has(&['@', '+']) && has(&['$']) && has(&['.']) && !has_dots_for_floor(&rows)
    };
    Ok(if levels.iter().any(has_slip) { Answer::Ask(Ok(found)) } else { Answer::NotMine })
}

/// Takes any board that the other readers left, however little of a level it is.
pub(in crate::format) fn answer_last(text: &Text, tally: Tally) -> Result<Answer, Error> {
    if !text.lines().any(|line| line.is(Class::XSB)) {
        return Ok(Answer::NotMine);
    }
    Ok(Answer::Ask(Ok(read(text, tally)?)))
}

/// Whether a level is unlikely to come of a misreading. One that starts solved may: to SOK, a `B` is home already.
pub(super) fn is_evident(level: &Level) -> bool {
    match &level.board {
        Board::Unreadable(kept) => matches!(kept.fault, Fault::OtherGame { .. }),
        Board::Sokoban(grid) => {
            let is_unsolved = level.board.check().is_ok_and(|puzzle| !puzzle.is_solved());
            is_unsolved && !is_stretched(grid) && !has_dots_for_floor(&board_rows(&level.board))
        }
        _ => false,
    }
}

/// Whether the first board has digits that are no run lengths. Those would have shortened its walls, and its rows unevenly.
fn has_digits_for_signs(text: &Text) -> bool {
    let rows = || text.lines().skip_while(|line| !line.is_wall_row()).take_while(|line| line.is(Class::XSB));
    let has_digits = |row: TextLine| row.is(Class::ENCODED) && row.is_wall_row() && !row.text.contains('|');
    let is_rectangle =
        rows().count() > 2 && rows().map(|row| row.text.len()).min() == rows().map(|row| row.text.len()).max();
    rows().any(has_digits) && (is_rectangle || rows().any(|row| row.text.contains("####")))
}

/// XSB with a space after each sign leaves every other column bare.
fn is_stretched(grid: &Grid<Square>) -> bool {
    let are_bare = |first: usize| {
        grid.rows().flat_map(|row| row.iter().skip(first).step_by(2)).all(|&square| square == Square::FLOOR)
    };
    grid.size().height > 2 && (are_bare(0) || are_bare(1))
}

/// Whether there are far more dots than any boxes need, and hardly any other floor.
pub(in crate::format) fn has_dots_for_floor(rows: &[String]) -> bool {
    let count = |signs: &[char]| rows.iter().map(|row| row.trim().matches(signs).count()).sum::<usize>();
    let dots = count(&['.']);
    dots > count(&['$', 'b']) + 1 && dots > 2 * count(&[' ', '-', '_'])
}
