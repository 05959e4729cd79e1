//! Finds rectangles of signs among lines of words: bare, in a spreadsheet's cells, or in comments.

use std::collections::{HashMap, HashSet};

use super::{Piece, Row, Sign, Signs, board};
use crate::format::Error;
use crate::format::lines::{Class, MOST_NEW_SIGNS, Text, TextLine};
use crate::format::rows::number_words;

/// A shorter line above or below a board is its number.
const SHORTEST_OUTER_ROW: usize = 3;

/// The signs in `given` are known to be a board's.
pub(super) fn find<'a>(text: &'a Text, given: &Signs) -> Result<Vec<Piece<'a>>, Error> {
    let lines = without_stray_blanks(text);
    let mut pieces = Vec::new();
    for paragraph in lines.chunk_by(touch) {
        let (rows, is_bare) = cells(paragraph);
        let mut start = 0;
        for run in sort_rows(&rows, given).chunk_by(bool::eq) {
            let range = start..start + run.len();
            start = range.end;
            let is_kept = |&at: &usize| !(paragraph[at].is(Class::SIZE) && rows[at].is_empty());
            let written = range.clone().filter(is_kept).map(|at| &paragraph[at]);
            let words = written.map(|line| if is_blank(line) { "" } else { line.text }).collect();
            let board = if run[0] { board(&cropped(&rows[range]))? } else { None };
            pieces.push(Piece { board, words, is_bare });
        }
    }
    Ok(pieces)
}

/// What all the rows have before and after them is layout.
fn cropped(rows: &[Row]) -> Vec<Row> {
    let is_drawn = |sign: &Sign| *sign != Sign::SPACE;
    let left = rows.iter().filter_map(|row| row.iter().position(is_drawn)).min().unwrap_or(0);
    let right = rows.iter().filter_map(|row| row.iter().rposition(is_drawn)).max().map_or(0, |last| last + 1);
    rows.iter().map(|row| row.iter().copied().take(right).skip(left).collect()).collect()
}

/// A spreadsheet's empty row and an empty comment are blank too.
fn is_blank(line: &TextLine) -> bool {
    line.text.chars().all(|sign| sign.is_whitespace() || ",;/>".contains(sign))
}

fn touch(above: &TextLine, line: &TextLine) -> bool {
    !is_blank(above) && !is_blank(line)
}

fn without_stray_blanks<'a>(text: &'a Text) -> Vec<TextLine<'a>> {
    let mut lines = Vec::from_iter(text.lines());
    // A web page may have put a blank line after every row. Only a wider gap then parts two boards.
    if !lines.windows(2).any(|pair| touch(&pair[0], &pair[1])) {
        let mut follows_row = false;
        lines.retain(|line| !std::mem::replace(&mut follows_row, !is_blank(line)) || !is_blank(line));
    }
    // A stray blank line is known by rows of one length around it, too few on one side to be a board.
    let paragraphs = Vec::from_iter(lines.chunk_by(touch));
    let is_stray = |at: usize| {
        let Some(&[above, [gap], below]) = paragraphs.get(at.wrapping_sub(1)..at + 2) else { return false };
        let (last, next) = (&above[above.len() - 1], &below[0]);
        let is_fragment = above.len().min(below.len()) < 3 && above.len() + below.len() > 2;
        is_blank(gap) && touch(last, next) && is_fragment && last.text.chars().count() == next.text.chars().count()
    };
    (0..paragraphs.len()).filter(|&at| !is_stray(at)).flat_map(|at| paragraphs[at].iter().copied()).collect()
}

/// Whole numbers may have a point. What is too long for a sign must not lose its row.
fn spreadsheet_cell(word: &str) -> Sign {
    let word = word.trim().trim_matches('"');
    let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && word.contains(['.', 'e', 'E']));
    Sign::new(&number.map_or(word.to_owned(), |number| number.to_string())).unwrap_or(Sign::WORD)
}

/// What parts the cells of a paragraph's rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    None,
    Mark(char),
    /// Just one space. Where floor is a space too, only their places tell the signs from the gaps between them.
    OneSpace,
    Spaces,
}

impl Gap {
    fn of(lines: &[&str]) -> Self {
        let is_usual = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count() * 2 > lines.len();
        let has_cells = |mark: &char| {
            is_usual(&|line| line.matches(*mark).nth(1).is_some() && (*mark != '\t' || line.trim().contains('\t')))
        };
        if let Some(mark) = ['\t', ',', ';'].into_iter().find(has_cells) {
            return Self::Mark(mark);
        }
        let is_cell = |word: &str| word.chars().count() == 1 || word.parse::<i8>().is_ok();
        let rows = Vec::from_iter(lines.iter().copied().filter(|line| !is_title(line)));
        let is_spaced = |line: &str| line.split_whitespace().all(is_cell);
        if !rows.iter().all(|line| is_spaced(line)) || !is_usual(&|line| is_spaced(line) && line.trim().len() > 4) {
            return Self::None;
        }
        let is_stretched = |line: &&str| {
            let is_in_step = indentation(line) % 2 == indentation(rows[0]) % 2;
            is_in_step && line.trim_start().chars().skip(1).step_by(2).all(|sign| sign == ' ')
        };
        // Numbers may be aligned with more spaces.
        let has_no_empty_cell =
            |line: &str| !line.trim().contains("  ") || line.contains(|sign: char| sign.is_ascii_digit());
        if rows.iter().all(is_stretched) {
            Self::OneSpace
        } else if is_usual(&|line| has_no_empty_cell(line) && line.split_whitespace().nth(2).is_some()) {
            Self::Spaces
        } else {
            Self::None
        }
    }

    fn row(self, line: &str) -> Row {
        match self {
            Self::None => line.chars().map(Sign::of).collect(),
            Self::Mark(mark) if !line.contains(mark) => Row::new(),
            Self::Mark(mark) => line.split(mark).map(spreadsheet_cell).collect(),
            Self::OneSpace | Self::Spaces if is_title(line) => Row::new(),
            Self::OneSpace => line.chars().skip(indentation(line) % 2).step_by(2).map(Sign::of).collect(),
            Self::Spaces => line.split_whitespace().map(spreadsheet_cell).collect(),
        }
    }
}

fn indentation(line: &str) -> usize {
    line.chars().take_while(|sign| sign.is_whitespace()).count()
}

fn is_level_number(line: &str) -> bool {
    line.len() < SHORTEST_OUTER_ROW && line.parse::<u8>().is_ok()
}

/// Whether the two numbers on line `at` are rather two walls, as in `1   1`. A line beside them shows that.
fn are_walls(lines: &[Option<&str>], at: usize) -> bool {
    let words = |at: usize| number_words(lines.get(at).copied().flatten().unwrap_or_default());
    let signs = |at: usize| words(at).flat_map(str::chars);
    let wall = signs(at).next();
    let has_wall_beside = [at.wrapping_sub(1), at + 1].into_iter().any(|beside| signs(beside).next() == wall);
    let counts_rows = at == 0 && words(at).any(|word| word.parse() == Ok(lines.len() - 1));
    signs(at).last() == wall && has_wall_beside && !counts_rows
}

/// Among rows whose cells stand apart, a number or a word is none of them.
fn is_title(line: &str) -> bool {
    let is_word = |word: &str| HashSet::<_>::from_iter(word.chars().filter(|sign| sign.is_alphabetic())).len() > 1;
    is_level_number(line) || line.split_whitespace().any(is_word)
}

/// The marks of a comment or a quotation that most lines begin with, and that the others lack.
fn margin<'a>(lines: &[TextLine<'a>]) -> Option<&'a str> {
    [';', '/', '>'].into_iter().find_map(|mark| {
        let marked = Vec::from_iter(lines.iter().map(|line| line.text.trim_start()).filter(|text| text.contains(mark)));
        let marks = marked.iter().map(|text| &text[..text.len() - text.trim_start_matches(mark).len()]);
        marks.min_by_key(|marks| marks.len()).filter(|marks| !marks.is_empty() && 2 * marked.len() > lines.len())
    })
}

/// The signs of each line of a paragraph, of which a size has none, and whether they are just its characters.
fn cells(lines: &[TextLine]) -> (Vec<Row>, bool) {
    let margin = margin(lines);
    let unmarked = Vec::from_iter(lines.iter().map(|line| match margin {
        Some(marks) => line.text.trim_start().strip_prefix(marks),
        None => Some(line.text),
    }));
    let is_size = |at: usize| lines[at].is(Class::SIZE) && !are_walls(&unmarked, at);
    let texts = Vec::from_iter((0..lines.len()).map(|at| if is_size(at) { None } else { unmarked[at] }));
    let gap = Gap::of(&Vec::from_iter(texts.iter().copied().flatten()));
    let rows = texts.iter().map(|text| text.map_or_else(Row::new, |text| gap.row(text)));
    (rows.collect(), margin.is_none() && gap == Gap::None)
}

fn signs(row: &Row) -> impl DoubleEndedIterator<Item = &Sign> {
    row.iter().filter(|&&sign| sign != Sign::SPACE)
}

/// The signs that may be walls or floor: the commonest two, and any that fills a line.
fn ground_signs(rows: &[Row]) -> HashSet<Sign> {
    let mut counts = HashMap::<Sign, usize>::new();
    for &sign in rows.iter().flat_map(signs) {
        *counts.entry(sign).or_default() += 1;
    }
    let mut common = Vec::from_iter(counts.into_iter().map(|(sign, count)| (count, sign)));
    common.sort_unstable_by(|one, other| other.cmp(one));
    let commonest = common.iter().take(2).filter(|&&(count, _)| count >= rows.len()).map(|&(_, sign)| sign);
    let filling = rows.iter().filter_map(|row| {
        let first = signs(row).next()?;
        (signs(row).count() >= SHORTEST_OUTER_ROW && signs(row).all(|sign| sign == first)).then_some(*first)
    });
    commonest.chain(filling).collect()
}

/// Which lines are rows. In doubt a line is one: a title among the rows leads to a question, but a row among the
/// titles to another level.
fn sort_rows(rows: &[Row], given: &Signs) -> Vec<bool> {
    let ground = ground_signs(rows);
    let length = |row: &Row| row.iter().rposition(|&sign| sign != Sign::SPACE).map_or(0, |last| last + 1);
    let is_on_ground = |at: usize| {
        let row = &rows[at];
        let is_ground = |sign: &Sign| ground.contains(sign);
        let is_framed = signs(row).next().is_some_and(is_ground) && signs(row).next_back().is_some_and(is_ground);
        let is_as_long = |other: usize| rows.get(other).is_some_and(|other| length(other) == length(row));
        let new_signs = HashSet::<_>::from_iter(signs(row).filter(|sign| !is_ground(sign))).len();
        let fits_beside = new_signs <= MOST_NEW_SIGNS && (is_as_long(at + 1) || is_as_long(at.wrapping_sub(1)));
        is_framed || fits_beside && signs(row).any(is_ground)
    };
    let on_ground = Vec::from_iter((0..rows.len()).map(is_on_ground));
    let known = rows.iter().zip(&on_ground).filter(|(_, is_row)| **is_row).flat_map(|(row, _)| signs(row));
    let known: HashSet<&Sign> = known.chain(given.0.iter().map(|(sign, _)| sign)).collect();
    let is_row = |at: usize| {
        let row = &rows[at];
        let is_between_rows = at > 0 && on_ground[at - 1] && on_ground.get(at + 1) == Some(&true);
        let is_number =
            row.len() < SHORTEST_OUTER_ROW && row.iter().all(|sign| sign.is_in("0123456789")) && !is_between_rows;
        let unknown = signs(row).filter(|sign| !known.contains(sign)).count();
        let is_mostly_known = unknown <= MOST_NEW_SIGNS && 3 * unknown < signs(row).count();
        let fills_gap = is_between_rows && unknown <= MOST_NEW_SIGNS && length(row) == length(&rows[at - 1]);
        (on_ground[at] || is_mostly_known || fills_gap) && !is_number
    };
    (0..rows.len()).map(is_row).collect()
}
