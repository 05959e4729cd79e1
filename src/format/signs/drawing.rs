//! A text as boards of signs, with the words between them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::customs::is_surely_wall;
use super::{MAX_SIGNS, Piece, Sign, Signs, arrays, maze, rectangles};
use crate::format::detect::Found;
use crate::format::limits::Tally;
use crate::format::lines::{Class, Text};
use crate::format::rows::xsb_rows;
use crate::format::{Cause, Error, Format, sok};
use crate::grid::Grid;
use crate::puzzle::{Board, Square};

/// A longer text is not searched for other signs. The largest board, as an array, takes half of it.
const MAX_TEXT_BYTES: usize = 8 << 20;

/// It has at least one board.
pub(super) struct Drawing<'a> {
    pieces: Vec<Piece<'a>>,
    /// How often each sign stands on the boards, the commonest first.
    counts: Vec<(Sign, usize)>,
}

impl<'a> Drawing<'a> {
    /// The text is taken for a program if that finds boards, since a program's punctuation would pass for signs too.
    pub(super) fn find(text: &'a Text, given: &Signs, tally: &mut Tally) -> Result<Option<Self>, Error> {
        if text.source.len() > MAX_TEXT_BYTES {
            return Ok(None);
        }
        tally.hold(|| 20 * text.source.len() + 192 * text.lines().count())?;
        let mut pieces = arrays::find(text.source)?;
        if pieces.is_empty() {
            pieces = rectangles::find(text, given)?;
        }
        drop_other_rectangles(&mut pieces, given);
        let drawing = Self::new(pieces);
        // XSB is not asked about, whatever else stands beside it.
        if drawing.counts.len() > MAX_SIGNS && !text.lines().any(|line| line.is_wall_row()) {
            return Err(Cause::TooManySigns.into());
        }
        Ok((1..=MAX_SIGNS).contains(&drawing.counts.len()).then_some(drawing))
    }

    fn new(pieces: Vec<Piece<'a>>) -> Self {
        let mut counts = BTreeMap::<Sign, usize>::new();
        for &sign in pieces.iter().flat_map(|piece| &piece.board).flat_map(Grid::values) {
            *counts.entry(sign).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        Self { pieces, counts }
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = &Grid<Sign>> {
        self.pieces.iter().flat_map(|piece| &piece.board)
    }

    pub(super) fn first_board(&self) -> &Grid<Sign> {
        self.boards().next().expect("a drawing has a board")
    }

    pub(super) fn first_rows(&self) -> Vec<String> {
        self.first_board().rows().map(|row| row.iter().map(Sign::to_string).collect()).collect()
    }

    /// The commonest first.
    pub(super) fn signs(&self) -> impl Iterator<Item = Sign> {
        self.counts.iter().map(|&(sign, _)| sign)
    }

    pub(super) fn count(&self, sign: Sign) -> usize {
        self.counts.iter().find(|&&(own, _)| own == sign).map_or(0, |&(_, count)| count)
    }

    /// Whether the boards stand in the text just as they are.
    pub(super) fn is_bare(&self) -> bool {
        self.pieces.iter().all(|piece| piece.is_bare || piece.board.is_none())
    }

    pub(super) fn read(&self, signs: &Signs, tally: Tally) -> Result<Found, Error> {
        let (mut xsb, mut classes) = (String::new(), Vec::new());
        let mut add = |line: &str, class: Class| {
            xsb.extend([line, "\n"]);
            classes.push(class);
        };
        for Piece { board, words, .. } in &self.pieces {
            match board {
                // The bars mark these as rows, whatever they hold.
                Some(board) => xsb_rows(&signs.squares(board), '-').for_each(|row| add(&(row + "|"), Class::ENCODED)),
                None => {
                    words.iter().for_each(|line| add(line, if line.is_empty() { Class::BLANK } else { Class::empty() }))
                }
            }
        }
        let mut found = sok::read(&Text::classified(&xsb, classes), tally)?;
        for level in &mut found.collection.levels {
            if let (Board::Sokoban(grid), false) = (&level.board, signs.has_box()) {
                level.board = maze(grid.clone());
            }
        }
        Ok(Found { format: Format::Text, ..found })
    }
}

/// Where the wall's sign is known, a rectangle without it is something else, such as a sprite. It stays as words.
fn drop_other_rectangles(pieces: &mut [Piece], given: &Signs) {
    let is_wall = |&sign: &Sign| given.get(sign).map_or(is_surely_wall(sign), |square| square == Square::WALL);
    let has_wall = |board: &Grid<Sign>| board.values().iter().any(is_wall);
    if !pieces.iter().flat_map(|piece| &piece.board).any(has_wall) {
        return;
    }
    let walled = pieces.iter().flat_map(|piece| &piece.board).filter(|board| has_wall(board));
    let known: HashSet<Sign> = walled.flat_map(Grid::values).copied().collect();
    for piece in pieces {
        piece.board.take_if(|board| !board.values().iter().all(|sign| known.contains(sign)));
    }
}
