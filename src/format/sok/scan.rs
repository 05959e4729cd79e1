//! Cuts a file into boards, move lists and the text between them.

use std::borrow::Cow;
use std::iter::Zip;
use std::ops::RangeFrom;
use std::str::Lines;

use super::boards::{
    Shape, find_board, find_rules, is_double_spaced, is_wall_row, looks_hexagonal, shape, with_open_margins,
};
use super::remarks::{drop_headers, is_remark};
use super::words::{
    Key, Line, comment_start, has_only_moves, is_comment_end, is_moves_heading, is_name_key, is_risky_note,
    is_risky_value, parse_key, unquote,
};
use crate::format::limits::{LEAST_BYTES_PER_LINE, Tally, check_line_count};
use crate::format::rows::{Numbered, dedent, encoded_squares, keep_broken};
use crate::format::runs::{expanded_length, extend_solution, read_moves, read_reverse_moves};
use crate::format::{Cause, Error, Notice, Notices};
use crate::grid::Direction;
use crate::puzzle::{Board, Ending, Fault, Kind, Level, Puzzle, Solution, Step};

/// The longest title that may be mistaken for moves, as `Lulu` is.
const LONGEST_MOVELIKE_TITLE: usize = 12;
const NEAR_BOARD_LINES: usize = 16;
/// What RON needs around the moves of a list.
const LEAST_BYTES_PER_SOLUTION: usize = 5 * LEAST_BYTES_PER_LINE;

#[derive(Default)]
pub(super) struct Scanned<'a> {
    pub(super) header: Vec<Line<'a>>,
    /// The `::` lines are kept apart from the text, so that they never decide what is a title.
    pub(super) remarks: Vec<&'a str>,
    pub(super) entries: Vec<Entry<'a>>,
    /// Whether the file uses anything that SOK has and XSB lacks.
    pub(super) is_sok: bool,
}

/// A board, and all that stands between it and the next one.
pub(super) struct Entry<'a> {
    /// The line on which the board begins, and its rows as they were written.
    pub(super) source: Numbered<'a>,
    pub(super) board: Board,
    /// A line that serves as the title unless a `Title:` key gives one.
    pub(super) label: Option<Cow<'a, str>>,
    pub(super) text: Vec<Line<'a>>,
    pub(super) remarks: Vec<&'a str>,
    pub(super) lists: Vec<MoveList<'a>>,
}

pub(super) struct MoveList<'a> {
    /// The key, if one stood on the moves' own line.
    pub(super) key: Option<&'a str>,
    pub(super) name: String,
    pub(super) moves: Moves,
    /// The text after it.
    pub(super) text: Vec<Line<'a>>,
    pub(super) remarks: Vec<&'a str>,
}

pub(super) enum Moves {
    Forward(Solution),
    Reverse(String),
}

impl<'a> Entry<'a> {
    /// The text before the next board.
    pub(super) fn tail(&self) -> &[Line<'a>] {
        self.lists.last().map_or(&self.text, |list| &list.text)
    }

    pub(super) fn tail_mut(&mut self) -> &mut Vec<Line<'a>> {
        self.lists.last_mut().map_or(&mut self.text, |list| &mut list.text)
    }
}

pub(super) fn scan<'a>(text: &'a str, tally: Tally, notices: &mut Notices) -> Result<Scanned<'a>, Error> {
    check_line_count(text)?;
    let mut scanner = Scanner {
        lines: (1..).zip(text.lines()),
        is_double_spaced: is_double_spaced(text),
        tally,
        source: text,
        puzzle: None,
        loose_remarks: Vec::new(),
        notices,
        found: Scanned::default(),
    };
    while let Some(line) = scanner.lines.next() {
        scanner.take(line)?;
    }
    scanner.keep_loose_remarks();
    Ok(scanner.found)
}

struct Scanner<'a, 'n> {
    lines: Zip<RangeFrom<usize>, Lines<'a>>,
    is_double_spaced: bool,
    tally: Tally,
    source: &'a str,
    /// The last board, once it has been checked.
    puzzle: Option<Option<Puzzle>>,
    /// Remarks that a blank line parts from the last block. They are the next level's, if that comes next.
    loose_remarks: Vec<&'a str>,
    notices: &'n mut Notices,
    found: Scanned<'a>,
}

impl<'a> Scanner<'a, '_> {
    /// Takes a line, with the lines after it that belong to it.
    fn take(&mut self, (number, line): Numbered<'a>) -> Result<(), Error> {
        let follows_board = !self.found.entries.is_empty();
        if is_remark(line) {
            self.take_remarks(line)?;
        } else if let Some(first) = comment_start(line) {
            self.take_comment(first)?;
        } else if is_comment_end(line) {
            // It ends no comment, and says nothing.
        } else if follows_board
            && let Some((name, moves)) = moves_start(line, || self.is_below_heading() || self.is_legal(line))
        {
            self.take_moves(name, (number, line), moves)?;
        } else if shape(line).is_some() {
            self.take_rows((number, line))?;
        } else {
            self.push_as_text(&[(number, line)])?;
        }
        Ok(())
    }

    fn text(&mut self) -> &mut Vec<Line<'a>> {
        self.found.entries.last_mut().map_or(&mut self.found.header, Entry::tail_mut)
    }

    fn take_remarks(&mut self, first: &'a str) -> Result<(), Error> {
        let mut run = vec![first.trim()];
        while let Some((_, line)) = self.next_if(is_remark) {
            self.tally.hold(|| 4 * size_of::<&str>() + 2 * line.len())?;
            run.push(line.trim());
        }
        self.found.is_sok |= drop_headers(&mut run);
        let remarks = match self.found.entries.last_mut() {
            None => &mut self.found.remarks,
            Some(entry) if entry.tail().iter().rev().take(NEAR_BOARD_LINES).any(Line::is_blank) => {
                &mut self.loose_remarks
            }
            Some(entry) => entry.lists.last_mut().map_or(&mut entry.remarks, |list| &mut list.remarks),
        };
        remarks.append(&mut run);
        Ok(())
    }

    /// Gives them to the last level.
    fn keep_loose_remarks(&mut self) {
        if let Some(entry) = self.found.entries.last_mut() {
            entry.remarks.append(&mut self.loose_remarks);
        }
    }

    fn is_below_heading(&self) -> bool {
        let above = self.found.entries.last().and_then(|entry| entry.tail().last());
        above.is_some_and(|line| line.may_be_title() && is_moves_heading(line.text()))
    }

    /// Whether a line spells moves that can be made on the last board.
    fn is_legal(&mut self, line: &str) -> bool {
        let check = || self.found.entries.last()?.board.check().ok();
        // Run lengths could make each try cost far more than its line.
        let moves = expanded_length(line).is_ok_and(|length| length <= 100 * line.len()).then(|| read_moves(line));
        let (Some(puzzle), Some(Ok(moves))) = (self.puzzle.get_or_insert_with(check), moves) else { return false };
        let steps: Vec<Step> = moves.iter().map_while(|&direction| puzzle.step(direction)).collect();
        for &step in steps.iter().rev() {
            puzzle.step_back(step);
        }
        steps.len() == moves.len()
    }

    fn push(&mut self, line: Line<'a>) {
        let text = self.text();
        if !(line.is_blank() && text.last().is_some_and(Line::is_blank)) {
            text.push(line);
        }
    }

    fn push_as_text(&mut self, lines: &[Numbered<'a>]) -> Result<(), Error> {
        for (_, text) in lines {
            let line = Line::parse(text);
            let key_bytes = if let Line::Key(_) = line { 2 * size_of::<Key>() } else { 0 };
            self.tally.hold(|| size_of::<Line>().next_multiple_of(16) + key_bytes + 2 * text.len())?;
            self.push(line);
        }
        Ok(())
    }

    fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<Numbered<'a>> {
        let mut ahead = self.lines.clone();
        let line = ahead.next().filter(|(_, line)| test(line))?;
        self.lines = ahead;
        Some(line)
    }

    /// A comment is a block if its end comes before the next comment, and else one line. One that begins on its key's
    /// line does not run over a level, which is a board with a title or a key.
    fn take_comment(&mut self, first: &str) -> Result<(), Error> {
        let ends = |line: &str| is_comment_end(line) || comment_start(line).is_some();
        let mut is_block =
            self.lines.clone().find(|(_, line)| ends(line)).is_some_and(|(_, line)| is_comment_end(line));
        let inside = || self.lines.clone().take_while(|(_, line)| !ends(line));
        if is_block && let Some((line, _)) = inside().find(|(_, row)| row.contains(['@', '+']) && is_wall_row(row)) {
            let is_key = |text: &str| parse_key(text.trim()).is_some_and(|key| key.is_known());
            let above = inside().map(|(_, text)| text).take_while(|text| !is_wall_row(text));
            let titles =
                above.skip_while(|text| !text.trim().is_empty()).filter(|text| !text.trim().is_empty()).count();
            is_block = first.is_empty() || titles != 1 && !inside().any(|(_, text)| is_key(text));
            if is_block {
                self.notices.push(Notice::BoardInComment { line });
            }
        }
        let mut note =
            if first.is_empty() { String::new() } else { unquote(first, is_risky_value).into_owned() + "\n" };
        if is_block {
            for (_, line) in self.lines.by_ref().take_while(|(_, line)| !is_comment_end(line)) {
                note.extend([&*unquote(line, is_risky_note), "\n"]);
            }
        }
        self.tally.hold(|| size_of::<Line>() + 3 * note.len())?;
        if note.pop().is_some() {
            self.push(Line::Note(note.into()));
        }
        Ok(())
    }

    fn take_rows(&mut self, first: Numbered<'a>) -> Result<(), Error> {
        let mut run = vec![first];
        let mut is_encoded = shape(first.1) == Some(Shape::Encoded);
        loop {
            let before = self.lines.clone();
            if self.is_double_spaced {
                self.next_if(|line| line.trim().is_empty());
            }
            let row = self.lines.next().and_then(|row| Some((row, shape(row.1)?)));
            match row.filter(|&(_, shape)| shape != Shape::Counted || is_encoded) {
                Some((row, shape)) => {
                    is_encoded |= shape == Shape::Encoded;
                    run.push(row);
                }
                None => break self.lines = before,
            }
        }
        let mut start = 0;
        for end in find_rules(&run).into_iter().chain([run.len()]) {
            let part = &run[std::mem::replace(&mut start, end + 1)..end];
            let rows = find_board(part).unwrap_or(part.len()..part.len());
            self.push_as_text(&part[..rows.start])?;
            if !rows.is_empty() {
                self.push_board(&part[rows.clone()])?;
            }
            self.push_as_text(&part[rows.end..])?;
        }
        Ok(())
    }

    fn push_board(&mut self, written: &[Numbered<'a>]) -> Result<(), Error> {
        let mut rows = written.to_vec();
        dedent(&mut rows);
        let line = rows[0].0;
        let grid = encoded_squares(line, &rows).map(|grid| with_open_margins(grid, written));
        let grid = grid.and_then(|grid| match looks_hexagonal(&grid) && !rows[0].1.ends_with('|') {
            true => Err(Fault::OtherGame { line, game: "Hexoban".to_owned() }.into()),
            false => Ok(grid),
        });
        let board = keep_broken(grid.map(Board::Sokoban), Kind::Sokoban, &rows)?;
        self.found.is_sok |= board.size().height > rows.len();
        let Level { board, .. } = self.tally.admit(Level::new(board), line)?;
        let offset = |row: &str| row.as_ptr().addr() - self.source.as_ptr().addr();
        let last = written[written.len() - 1].1;
        let source = (line, &self.source[offset(written[0].1)..offset(last) + last.len()]);
        // The text so far moves to a list of its exact size, and the roomy one serves again.
        let exact = self.text().drain(..).collect();
        let text = std::mem::replace(self.text(), exact);
        self.puzzle = None;
        let remarks = std::mem::take(&mut self.loose_remarks);
        self.found.entries.push(Entry { source, board, label: None, text, remarks, lists: Vec::new() });
        Ok(())
    }

    fn take_moves(&mut self, key: Option<&'a str>, first: Numbered<'a>, moves: &str) -> Result<(), Error> {
        let mut lines = vec![first.1];
        let mut letters = moves.to_owned();
        let may_have_spaces = moves.contains(' ');
        // A number alone is the next level's title.
        let continues = |line: &str| has_only_moves(line, may_have_spaces) && line.trim().parse::<u64>().is_err();
        while let Some((_, line)) = self.next_if(continues) {
            lines.push(line);
            letters.push_str(line);
        }
        let mut solution = Solution::default();
        let moves = match letters.starts_with('[') {
            true => read_reverse_moves(&letters).map(|letters| (letters.len(), Moves::Reverse(letters))),
            false => {
                extend_solution(&mut solution, &letters).map(|()| (solution.moves.len(), Moves::Forward(solution)))
            }
        };
        match moves {
            Ok((_, Moves::Forward(solution)))
                if key.is_none() && lines.len() == 1 && self.is_title(first.1, &solution.moves) =>
            {
                self.push(Line::parse(first.1));
            }
            Ok((length, moves)) => {
                self.tally.admit_bytes(LEAST_BYTES_PER_SOLUTION + length, first.0)?;
                self.tally.hold(|| 4 * size_of::<MoveList>())?;
                self.found.is_sok = true;
                self.keep_loose_remarks();
                if let Some(entry) = self.found.entries.last_mut() {
                    entry.lists.push(MoveList {
                        key,
                        name: String::new(),
                        moves,
                        text: Vec::new(),
                        remarks: Vec::new(),
                    });
                }
            }
            Err(Error { cause: cause @ (Cause::TooMuchContent | Cause::NestedTooDeep), .. }) => {
                return Err(cause.at(first.0));
            }
            // A title such as `L1`, or the moves of another game.
            Err(_) if lines.len() == 1 && !letters.starts_with('[') => self.push(Line::parse(first.1)),
            Err(_) => self.push(Line::Note(lines.join("\n").into())),
        }
        Ok(())
    }

    /// Whether a line that spells moves is rather the title of the board after it.
    fn is_title(&self, line: &str, moves: &[Direction]) -> bool {
        let mut ahead = self.lines.clone().enumerate().skip_while(|(_, (_, line))| line.trim().is_empty());
        let Some((gap, (_, next))) = ahead.next() else { return false };
        let Some(entry) = self.found.entries.last() else { return true };
        if line.trim().len() > LONGEST_MOVELIKE_TITLE || !matches!(shape(next), Some(Shape::Plain | Shape::Encoded)) {
            return false;
        }
        let is_named = match entry.tail() {
            [.., last] if last.may_be_title() && gap > 0 => true,
            [.., last, Line::Blank] | [.., last] => last.may_be_title() && is_moves_heading(last.text()),
            [] => false,
        };
        let solves =
            || entry.board.check().is_ok_and(|puzzle| puzzle.replay(moves.iter().copied()).ending == Ending::Solved);
        // A replay copies the board, so it is tried only on the first lines below it.
        let is_near_board = entry.lists.is_empty() && entry.text.len() < NEAR_BOARD_LINES;
        !(is_named || moves.is_empty() || is_near_board && solves())
    }
}

/// The moves on a line that begins a list, and the key before them if there is one. Spaces among bare moves need a
/// reason, or words would be taken for a list.
pub(super) fn moves_start(line: &str, may_have_spaces: impl FnOnce() -> bool) -> Option<(Option<&str>, &str)> {
    let is_list = |text: &str| {
        has_only_moves(text, true) && text.contains(char::is_alphabetic)
            || text == "()"
            || text.starts_with('[') && text.chars().all(|sign| "[]*".contains(sign))
    };
    if is_list(line.trim()) && (!line.trim().contains(' ') || may_have_spaces()) {
        return Some((None, line.trim()));
    }
    // The key may have colons of its own, as `Solution (Moves: 3)` has.
    let (key, moves) = line.rsplit_once([':', '：']).map(|(key, moves)| (key.trim(), moves.trim()))?;
    let name = key.split([':', '：']).next().unwrap_or(key);
    let is_heading = || is_moves_heading(name) && !is_name_key(name) && !name.starts_with('"');
    (is_list(moves) && is_heading()).then_some((Some(key), moves))
}
