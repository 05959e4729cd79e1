//! Cuts a file into boards, move lists and the text between them.

use std::borrow::Cow;

use super::boards::{find_board, find_rules, is_double_spaced, looks_hexagonal, with_open_margins};
use super::macros::Macros;
use super::remarks::{drop_headers, is_remark};
use super::words::{
    Key, Line, comment_start, has_only_moves, is_comment_end, is_moves_heading, is_name_key, is_risky_note,
    is_risky_value, parse_key, unquote,
};
use crate::format::limits::{LEAST_BYTES_PER_LINE, Tally, check_line_count};
use crate::format::lines::{Class, Lines, Text, TextLine};
use crate::format::rows::{Numbered, dedent, encoded_squares, keep_broken, number_words};
use crate::format::runs::{expanded_length, extend_solution, read_moves, read_reverse_moves};
use crate::format::{Cause, Error, Notice, Notices};
use crate::grid::{Direction, Size};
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

pub(super) fn scan<'a>(text: &'a Text, tally: Tally, notices: &mut Notices) -> Result<Scanned<'a>, Error> {
    check_line_count(text.source)?;
    let mut scanner = Scanner {
        lines: text.lines(),
        is_double_spaced: is_double_spaced(text),
        tally,
        source: text.source,
        macros: Macros::default(),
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
    lines: Lines<'a>,
    is_double_spaced: bool,
    tally: Tally,
    source: &'a str,
    macros: Macros<'a>,
    /// The last board, once it has been checked.
    puzzle: Option<Option<Puzzle>>,
    /// Remarks that a blank line parts from the last block. They are the next level's, if that comes next.
    loose_remarks: Vec<&'a str>,
    notices: &'n mut Notices,
    found: Scanned<'a>,
}

impl<'a> Scanner<'a, '_> {
    /// Takes a line, with the lines after it that belong to it.
    fn take(&mut self, first: TextLine<'a>) -> Result<(), Error> {
        let line = first.text;
        let follows_board = !self.found.entries.is_empty();
        if is_remark(line) {
            self.take_remarks(line)?;
        } else if let Some(comment) = comment_start(line) {
            self.take_comment(comment)?;
        } else if is_comment_end(line) {
            // It ends no comment, and says nothing.
        } else if follows_board
            && let Some((name, moves)) = moves_start(line, || self.is_below_heading() || self.is_legal(line))
        {
            self.take_moves(name, first.numbered(), moves)?;
        } else if first.is(Class::XSB) {
            self.take_rows(first)?;
        } else if follows_board && let Some(expansion) = self.macros.expand(line) {
            self.take_expansion(first.number, expansion)?;
        } else {
            self.push_as_text(&[first])?;
        }
        Ok(())
    }

    fn text(&mut self) -> &mut Vec<Line<'a>> {
        self.found.entries.last_mut().map_or(&mut self.found.header, Entry::tail_mut)
    }

    fn take_remarks(&mut self, first: &'a str) -> Result<(), Error> {
        let mut run = vec![first.trim()];
        while let Some(line) = self.next_if(is_remark) {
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

    fn push_as_text(&mut self, lines: &[TextLine<'a>]) -> Result<(), Error> {
        for line in lines {
            if self.found.entries.is_empty() {
                self.macros.define(line.text);
            }
            self.push_counted(Line::parse(line.text))?;
        }
        Ok(())
    }

    fn push_counted(&mut self, line: Line<'a>) -> Result<(), Error> {
        let key_bytes = if let Line::Key(_) = line { 2 * size_of::<Key>() } else { 0 };
        self.tally.hold(|| size_of::<Line>().next_multiple_of(16) + key_bytes + 2 * line.text().len())?;
        self.push(line);
        Ok(())
    }

    /// What a macro stands for is keys and notes, and never the next level's title.
    fn take_expansion(&mut self, number: usize, lines: impl Iterator<Item = &'a str>) -> Result<(), Error> {
        for text in lines {
            self.tally.admit_bytes(LEAST_BYTES_PER_LINE + text.len(), number)?;
            self.push_counted(match Line::parse(text) {
                Line::Text { text, .. } => Line::Note(text.into()),
                other => other,
            })?;
        }
        Ok(())
    }

    fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let mut ahead = self.lines.clone();
        let line = ahead.next().filter(|line| test(line.text))?;
        self.lines = ahead;
        Some(line.text)
    }

    /// A comment is a block if its end comes before the next comment, and else one line. One that begins on its key's
    /// line does not run over a level, which is a board with a title or a key.
    fn take_comment(&mut self, first: &str) -> Result<(), Error> {
        let ends = |line: &str| is_comment_end(line) || comment_start(line).is_some();
        let mut is_block =
            self.lines.clone().find(|line| ends(line.text)).is_some_and(|line| is_comment_end(line.text));
        let inside = || self.lines.clone().take_while(|line| !ends(line.text));
        if is_block && let Some(row) = inside().find(|row| row.text.contains(['@', '+']) && row.is_wall_row()) {
            let is_key = |text: &str| parse_key(text.trim()).is_some_and(|key| key.is_known());
            let above = inside().take_while(|line| !line.is_wall_row());
            let titles = above.skip_while(|line| !line.is(Class::BLANK)).filter(|line| !line.is(Class::BLANK)).count();
            is_block = first.is_empty() || titles != 1 && !inside().any(|line| is_key(line.text));
            if is_block {
                self.notices.push(Notice::BoardInComment { line: row.number });
            }
        }
        let mut note =
            if first.is_empty() { String::new() } else { unquote(first, is_risky_value).into_owned() + "\n" };
        if is_block {
            for line in self.lines.by_ref().take_while(|line| !is_comment_end(line.text)) {
                note.extend([&*unquote(line.text, is_risky_note), "\n"]);
            }
        }
        self.tally.hold(|| size_of::<Line>() + 3 * note.len())?;
        if note.pop().is_some() {
            self.push(Line::Note(note.into()));
        }
        Ok(())
    }

    fn take_rows(&mut self, first: TextLine<'a>) -> Result<(), Error> {
        let mut run = vec![first];
        let mut is_encoded = first.is(Class::ENCODED);
        loop {
            let before = self.lines.clone();
            if self.is_double_spaced {
                self.next_if(|line| line.trim().is_empty());
            }
            match self.lines.next().filter(|row| row.is(Class::XSB) && (is_encoded || !row.is(Class::COUNTED))) {
                Some(row) => {
                    is_encoded |= row.is(Class::ENCODED);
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
                self.push_board(&Vec::from_iter(part[rows.clone()].iter().map(TextLine::numbered)))?;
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
        drop_stated_size(self.text(), board.size());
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
        // Numbers alone are the next level's title or size.
        let is_numbers = |line: &str| line.split_whitespace().all(|word| word.parse::<u64>().is_ok());
        while let Some(line) = self.next_if(|line| has_only_moves(line) && !is_numbers(line)) {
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
        let mut ahead = self.lines.clone().enumerate().skip_while(|(_, line)| line.is(Class::BLANK));
        let Some((gap, next)) = ahead.next() else { return false };
        let Some(entry) = self.found.entries.last() else { return true };
        if line.trim().len() > LONGEST_MOVELIKE_TITLE || !next.is(Class::SOUND_XSB) {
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

/// Takes off the one or two lines of numbers that end the text above a board, if they begin with its size.
fn drop_stated_size(text: &mut Vec<Line>, Size { width, height }: Size) {
    for count in [1, 2] {
        let Some(start) = text.len().checked_sub(count) else { return };
        let is_bare = text[start..].iter().all(|line| matches!(line, Line::Text { is_commented: false, .. }));
        let words = text[start..].iter().flat_map(|line| number_words(line.text()));
        let numbers: Option<Vec<usize>> = words.take(4).map(|word| word.parse().ok()).collect();
        // A third number counts the boxes.
        if let Some([first, second] | [first, second, _]) = numbers.as_deref()
            && is_bare
            && [(width, height), (height, width)].contains(&(*first, *second))
        {
            return text.truncate(start);
        }
    }
}

/// The moves on a line that begins a list, and the key before them if there is one. Spaces among bare moves need a
/// reason, or words would be taken for a list.
pub(super) fn moves_start(line: &str, may_have_spaces: impl FnOnce() -> bool) -> Option<(Option<&str>, &str)> {
    let is_list = |text: &str| {
        has_only_moves(text) && text.contains(char::is_alphabetic)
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
