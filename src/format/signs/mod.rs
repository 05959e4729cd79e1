//! Boards in signs of their own, bare or inside a program.
//!
//! [`arrays`] and [`rectangles`] find the boards, [`infer`] finds what their signs stand for, and they are then
//! respelled in XSB and read with the words around them like any other.

mod arrays;
mod customs;
mod drawing;
mod ground;
mod infer;
mod meanings;
mod rectangles;
mod trial;

use std::collections::HashSet;

use customs::{in_xsb, is_usual_floor, is_usual_wall};
use drawing::Drawing;
use infer::{Certainty, Inferred, infer};
use meanings::Sign;
pub use meanings::Signs;

use super::detect::{Answer, Found};
use super::gaps::{border_gaps, is_walled};
use super::limits::Tally;
use super::lines::Text;
use super::{Cause, Error, Notice, sok};
use crate::grid::{Grid, Size};
use crate::puzzle::{Board, MAX_SIDE, Square};

/// Prose has more different signs than this.
pub(super) const MAX_SIGNS: usize = 12;

type Row = Vec<Sign>;

/// Some lines of a text.
struct Piece<'a> {
    board: Option<Grid<Sign>>,
    /// The lines as they are kept if they are no board.
    words: Vec<&'a str>,
    /// Whether each character is a cell.
    is_bare: bool,
}

/// What a user is asked when signs can be read in more than one way, or in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SignQuestion {
    /// A meaning for every sign, the commonest first.
    pub(crate) guess: Signs,
    first_board: Grid<Sign>,
}

#[cfg(feature = "gui")]
impl SignQuestion {
    /// The first board, as `signs` would make it.
    pub(crate) fn preview(&self, signs: &Signs) -> Board {
        let grid = signs.squares(&self.first_board);
        if signs.has_box() { Board::Sokoban(grid) } else { maze(grid) }
    }
}

/// It is sure where the rules and the usual signs leave just one meaning, and that gives playable levels.
pub(super) fn answer(text: &Text, mut tally: Tally) -> Result<Answer, Error> {
    let Some(drawing) = Drawing::find(text, &Signs::default(), &mut tally)? else { return Ok(Answer::NotMine) };
    let meaning_each = |meaning: fn(Sign) -> Square| Signs(drawing.signs().map(|sign| (sign, meaning(sign))).collect());
    if text.source.starts_with("type octile") {
        let signs = meaning_each(|sign| if sign.is_in(".GS") { Square::FLOOR } else { Square::WALL });
        return Ok(Answer::Sure(told(drawing.read(&signs, tally)?, &signs)));
    }
    let has = |signs: &str| drawing.signs().any(|sign| sign.is_in(signs));
    let strangers = drawing.signs().filter(|&sign| in_xsb(sign).is_none()).count();
    let is_xsb = strangers == 0 && has("#");
    let has_xsb_boxes = has("$") || has("*") && has(" -_");
    if is_xsb && has_xsb_boxes && !has("PB") && !sok::has_dots_for_floor(&drawing.first_rows()) {
        let signs = meaning_each(|sign| in_xsb(sign).unwrap_or_default());
        return Ok(if drawing.is_bare() { Answer::NotMine } else { Answer::Sure(drawing.read(&signs, tally)?) });
    }
    let may_be_xsb = drawing.is_bare() && strangers == 0;
    if may_be_xsb && text.lines().any(|line| line.text.starts_with("Title:")) {
        return Ok(Answer::NotMine);
    }
    let inferred = infer(&drawing, &Signs::default());
    let Inferred { signs, certainty, has_walls } = &inferred;
    let is_usual = |&(sign, square): &(Sign, Square)| match square {
        Square::WALL => is_usual_wall(sign),
        _ => square == Square::FLOOR && is_usual_floor(sign),
    };
    // Walls and spaces alone may as well be a Sokoban level that is half drawn, and so may XSB with one odd sign.
    let is_maze_without_ends = signs.0.iter().all(is_usual) && !(may_be_xsb && has(" -_"));
    let is_half_drawn =
        may_be_xsb || drawing.is_bare() && has("#") && strangers == 1 && *certainty == Certainty::Unplayable;
    Ok(match certainty {
        Certainty::Sure => Answer::Sure(told(drawing.read(signs, tally)?, signs)),
        _ if drawing.first_board().size().height < 3 || !has_walls && has(" ") => Answer::NotMine,
        _ if is_maze_without_ends => Answer::Ask(Ok(told(drawing.read(signs, tally)?, signs))),
        _ if is_half_drawn => Answer::NotMine,
        _ => Answer::Ask(Err(question(&drawing, inferred))),
    })
}

/// Reads with the user's meanings. A sign that they leave out gets the one that the rules leave for it, or else keeps
/// its meaning in XSB. `None` if the text has no rectangle of signs.
pub(super) fn read_as(text: &Text, given: &Signs, mut tally: Tally) -> Result<Option<Found>, Error> {
    let Some(drawing) = Drawing::find(text, given, &mut tally)? else { return Ok(None) };
    let as_written: Option<_> = drawing.signs().map(|sign| Some((sign, given.get(sign).or(in_xsb(sign))?))).collect();
    let signs = match (infer(&drawing, given), as_written) {
        (Inferred { signs, certainty: Certainty::Sure, .. }, _) => signs,
        (_, Some(pairs)) => Signs(pairs),
        (unsure, None) => return Err(question(&drawing, unsure)),
    };
    drawing.read(&signs, tally).map(Some)
}

/// With a notice of the meanings, unless they are XSB's.
fn told(mut found: Found, signs: &Signs) -> Found {
    if signs.0.iter().any(|&(sign, square)| in_xsb(sign) != Some(square)) {
        found.notices.push(Notice::SignsInferred { signs: signs.to_string() });
    }
    found
}

fn question(drawing: &Drawing, Inferred { signs, certainty, .. }: Inferred) -> Error {
    let listed = Vec::from_iter(drawing.signs().map(|sign| format!("`{sign}` ({}×)", drawing.count(sign)))).join(", ");
    let question = Box::new(SignQuestion { guess: signs, first_board: drawing.first_board().clone() });
    match certainty {
        Certainty::Unplayable => Cause::UnplayableSigns { listed, question }.into(),
        _ => Cause::UnknownSigns { listed, question }.into(),
    }
}

/// The rows as a board, if they are many and uniform enough to be one.
fn board(rows: &[Row]) -> Result<Option<Grid<Sign>>, Error> {
    let size = Size::new(rows.iter().map(Vec::len).fold(0, usize::max), rows.len());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let signs = HashSet::<_>::from_iter(rows.iter().flatten()).len();
    let words = rows.iter().flatten().filter(|&&sign| sign == Sign::WORD).count();
    let is_even = size.height > 2 || size.height == 2 && cells == size.area();
    let is_uniform = (2..=MAX_SIGNS.min(cells / 2)).contains(&signs) && 4 * words < cells;
    if !is_even || !is_uniform || size.width < 3 || 4 * cells < size.area() {
        return Ok(None);
    }
    if size.width.max(size.height) > MAX_SIDE {
        return Err(Cause::BoardTooLarge.into());
    }
    Ok(Some(Grid::from_fn(size, |cell| rows[cell.row].get(cell.column).copied().unwrap_or(Sign::SPACE))))
}

/// A maze whose unmarked start or exit is a gap in its outer wall, if there are just enough of those.
fn maze(mut grid: Grid<Square>) -> Board {
    let mut missing = vec![Square::SQUIRREL, Square::TARGET];
    missing.retain(|&thing| !grid.values().iter().any(|square| square.has(thing)));
    let gaps = if is_walled(&grid) { border_gaps(&grid) } else { Vec::new() };
    if gaps.len() == missing.len() {
        for (cell, thing) in gaps.into_iter().zip(missing) {
            grid[cell] |= thing;
        }
    }
    Board::Maze(grid)
}
