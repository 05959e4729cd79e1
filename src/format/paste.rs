//! The clipboard.

use super::encoding::tidy_lines;
use super::limits::{MAX_BYTES, Tally};
use super::normalise::unquote_mail;
use super::rows::{Numbered, dedent, plain_squares, xsb_rows, xsb_square};
use super::{Cause, Error, Format, Signs, board_rows, read_moves, read_text, report, sok, write};
use crate::grid::{Direction, Grid};
use crate::puzzle::{About, Board, Collection, Level, Square, TesterReport};

/// What a pasted text holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pasted {
    Levels(Collection),
    Moves(Vec<Direction>),
    Reports(Vec<TesterReport>),
}

/// Reads levels in any text form, half drawn or not, or else a move list or testers' reports.
pub(crate) fn read_pasted(text: &str, signs: Option<&Signs>) -> Result<Pasted, Error> {
    if text.len() > MAX_BYTES {
        return Err(Cause::FileTooLarge.into());
    }
    let text = tidy_lines(text.into());
    if report::holds_report(&text) && !sok::is_marked(&text) {
        return report::read_text(&text).map(Pasted::Reports);
    }
    let unquoted = unquote_mail(&text);
    let moves = || read_moves(without_heading(&unquoted));
    if let Ok(moves) = moves()
        && !moves.is_empty()
    {
        return Ok(Pasted::Moves(moves));
    }
    match read_text(&text, signs, Tally::default()) {
        Ok(found) => Ok(Pasted::Levels(found.collection)),
        Err(error) if error.cause != Cause::NoLevel => Err(error),
        Err(error) => match (read_squares(&unquoted), moves()) {
            (Some(grid), _) => Ok(Pasted::Levels(Collection::new(vec![Level::new(Board::Sokoban(grid))]))),
            // Text that is nearly all moves was meant as moves.
            (_, Err(bad))
                if text.matches(|sign| Direction::from_letter(sign).is_some()).count() * 3 > text.len() * 2 =>
            {
                Err(bad)
            }
            (_, Err(bad)) if !matches!(bad.cause, Cause::BadMove { .. }) => Err(bad),
            _ => Err(error),
        },
    }
}

/// The text after a first line or key such as `Solution:`.
fn without_heading(text: &str) -> &str {
    let text = text.trim_start();
    let first_line = text.lines().next().unwrap_or_default();
    if sok::is_moves_heading(first_line.split(':').next().unwrap_or_default()) && read_moves(first_line).is_err() {
        let on_same_line = first_line.rfind(':').filter(|&colon| first_line[colon..].contains(char::is_alphabetic));
        &text[on_same_line.map_or(first_line.len(), |colon| colon + 1)..]
    } else {
        text
    }
}

/// One level for the clipboard: XSB with title and author, or the exercise form for a maze or tiles. A half-drawn board
/// that those cannot hold is given as RON. [`read_pasted`] reads any of them back.
pub(crate) fn level_text(level: &Level) -> String {
    let mut copy = Level::new(level.board.clone());
    copy.about = About { title: level.about.title.clone(), author: level.about.author.clone(), ..About::default() };
    let is_sokoban = sok::holds_board(&copy);
    let (title, copy) = (&level.about.title, Collection::new(vec![copy]));
    let text = |format| write(&copy, format).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let comes_back = |text: &String| matches!(read_pasted(text, None), Ok(Pasted::Levels(back)) if matches!(&back.levels[..], [one] if one.board == level.board));
    let own_form = if is_sokoban {
        text(Format::Xsb)
    } else {
        // An exercise has its title on the line above.
        text(Format::Text)
            .map(|rows| if title.is_empty() { rows } else { format!("{title}\n{rows}") })
            .filter(comes_back)
    };
    own_form.or_else(|| text(Format::Ron)).unwrap_or_else(|| board_rows(&level.board).join("\n"))
}

/// Whole levels for the clipboard, in the plainest form that [`read_pasted`] gives back with nothing lost.
#[cfg(feature = "gui")]
pub(crate) fn levels_text(levels: Vec<Level>) -> String {
    let collection = Collection::new(levels);
    let comes_back =
        |text: &String| matches!(read_pasted(text, None), Ok(Pasted::Levels(back)) if back.levels == collection.levels);
    let written = |format| String::from_utf8(write(&collection, format).ok()?).ok();
    let plain = match &collection.levels[..] {
        [level] => vec![level_text(level), sok::level_with_solutions(level)],
        _ => Vec::new(),
    };
    let text = plain.into_iter().find(comes_back).or_else(|| written(Format::Sok).filter(comes_back));
    text.or_else(|| written(Format::Ron)).unwrap_or_default()
}

/// Reads a bare piece of XSB, which may have no wall and no squirrel.
pub(crate) fn read_squares(text: &str) -> Option<Grid<Square>> {
    let mut rows: Vec<Numbered> =
        (1..).zip(text.trim_end().lines()).skip_while(|(_, row)| row.trim().is_empty()).collect();
    // A blank line parts two boards, and letters alone are a word.
    if rows.iter().any(|(_, row)| row.trim().is_empty()) || !text.contains(|sign| "#$*@+.-_".contains(sign)) {
        return None;
    }
    dedent(&mut rows);
    plain_squares(1, &rows, xsb_square).ok()
}

/// The inverse of [`read_squares`].
pub(crate) fn squares_text(grid: &Grid<Square>) -> String {
    xsb_rows(grid, '-').map(|row| row + "\n").collect()
}
