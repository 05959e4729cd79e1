//! SokoPlayer's links, which hold a level in the forums' letters.

use percent_encoding::percent_decode_str;

use super::detect::{Answer, Found};
use super::limits::Tally;
use super::lines::{Class, Text, TextLine};
use super::rows::{keep_broken, plain_squares, xsb_square};
use super::{Error, Format, Notices, forum};
use crate::puzzle::{Board, Collection, Kind, Level, MAX_SIDE};
#[cfg(any(feature = "gui", test))]
use crate::{
    grid::{Grid, Size},
    puzzle::Square,
};

const ROWS_KEY: &str = "lvl=";
/// One more than a board may have, so that too many are refused.
const MAX_ROWS: usize = MAX_SIDE + 1;

/// The link that opens a Sokoban level in SokoPlayer.
#[cfg(any(feature = "gui", test))]
pub(crate) fn link_text(grid: &Grid<Square>) -> String {
    let Size { width, height } = grid.size();
    let rows = Vec::from_iter(forum::rows(grid)).join("|");
    format!("http://sokoban.ws/sokoplayer/?w={width}&h={height}&{ROWS_KEY}{rows}")
}

/// It is sure of a text with a link and no other board. Beside a board, a link is only a note.
pub(super) fn answer(text: &Text, mut tally: Tally) -> Result<Answer, Error> {
    let is_row = |line: TextLine| line.is(Class::PLAIN) && line.is_wall_row();
    if !text.source.contains(ROWS_KEY) || text.lines().any(is_row) {
        return Ok(Answer::NotMine);
    }
    let mut notices = Notices::default();
    let mut levels = Vec::new();
    for (line, words) in (1..).zip(text.source.lines()) {
        let addresses = words.split(|sign: char| sign.is_whitespace() || "\"'<>[]()，。".contains(sign));
        for query in addresses.filter_map(|address| Some(address.split_once('?')?.1)) {
            if let Some(level) = read(query, line, &mut notices)? {
                levels.push(tally.admit(level, line)?);
            }
        }
    }
    forum::merge_repeats(&mut levels);
    Ok(match levels.is_empty() {
        true => Answer::NotMine,
        false => Answer::Sure(Found { collection: Collection::new(levels), format: Format::Xsb, notices }),
    })
}

/// The level in the part of an address after its `?`, if that has rows.
fn read(query: &str, line: usize, notices: &mut Notices) -> Result<Option<Level>, Error> {
    let value = |key: &str| {
        // A page's source has `&amp;` for `&`.
        let encoded = query.split('&').find_map(|pair| pair.trim_start_matches("amp;").strip_prefix(key))?;
        Some(percent_decode_str(encoded).decode_utf8_lossy())
    };
    let Some(letters) = value(ROWS_KEY).filter(|letters| letters.contains('|') || letters.contains('$')) else {
        return Ok(None);
    };
    let [width, height] = ["w=", "h="].map(|key| value(key).and_then(|number| number.parse::<usize>().ok()));
    let xsb: String = letters.chars().map(forum::xsb_sign).collect();
    let mut rows = Vec::from_iter(xsb.split_terminator('|').take(MAX_ROWS).map(|row| (line, row)));
    if let Some(((_, last), width)) = rows.last_mut().zip(width) {
        *last = without_punctuation(last, width);
    }
    let board = keep_broken(plain_squares(line, &rows, xsb_square).map(Board::Sokoban), Kind::Sokoban, &rows)?;
    let size = board.size();
    let is_misstated = width.zip(height).is_some_and(|stated| stated != (size.width, size.height));
    if is_misstated && board.squares().is_some() {
        notices.size_ignored(line, size);
    }
    Ok(Some(Level::new(board)))
}

/// A full stop after a link looks like a target, and only the stated `width` tells them apart.
fn without_punctuation(row: &str, width: usize) -> &str {
    match row.split_at_checked(width) {
        Some((cells, rest)) if rest.chars().all(|sign| ".,;:!?".contains(sign)) => cells,
        _ => row,
    }
}
