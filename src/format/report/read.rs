//! Reading reports. They come from strangers, so every move is replayed, and the work grows only with the text.

use std::time::Duration;

use serde::Deserialize;

use super::{MAX_REPORT_BYTES, MAX_REPORTS, StoredAttempt, StoredLevel, StoredReport, VERSION};
use crate::format::detect::is_structured;
use crate::format::rows::{GridBuilder, Unfit, number_words, read_tile, squares_in, xsb_square};
use crate::format::{Cause, Error};
use crate::grid::{Direction, Grid};
use crate::puzzle::{
    Attempt, Board, Fault, Feedback, Kind, PlayedLevel, Puzzle, RATINGS, Square, Step, TesterReport, UNDO,
};

/// The key of the version, by which a report is known.
const MARK: &str = "\"songshu_report\"";
/// A year. It keeps sums of times far from overflowing.
const MAX_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

#[derive(Deserialize)]
struct Version {
    songshu_report: u64,
}

pub(in crate::format) fn holds_report(text: &str) -> bool {
    text.contains(MARK) && !is_structured(text)
}

/// All the reports in a text, which is at least one. The text may be a mail that quotes them and wraps their lines.
pub(in crate::format) fn read_text(text: &str) -> Result<Vec<TesterReport>, Error> {
    if text.len() > MAX_REPORT_BYTES {
        return Err(Cause::ReportTooLarge.into());
    }
    let joined: String = unquoted_lines(text).collect();
    let mut reports = Vec::new();
    let mut offset = 0;
    while let Some(start) = next_report(&joined[offset..]) {
        if reports.len() == MAX_REPORTS {
            return Err(Cause::TooManyReports.into());
        }
        offset += start;
        let at = |cause: Cause, within: usize| cause.at(line_at(text, offset + within));
        let (stored, length) = parse(&joined[offset..]).map_err(|(cause, within)| at(cause, within))?;
        reports.push(replayed(stored)?);
        offset += length;
    }
    if reports.is_empty() { Err(Cause::NotReport.into()) } else { Ok(reports) }
}

/// Each line without its marks of quoting, with plain spaces, and with one at its end.
fn unquoted_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| {
        let line = line.trim_start_matches(|sign: char| sign == '>' || sign.is_whitespace());
        line.trim_end().replace(['\u{a0}', '\t'], " ") + " "
    })
}

/// The line of `text` that holds an `offset` into its [`unquoted_lines`].
fn line_at(text: &str, offset: usize) -> usize {
    let mut end = 0;
    let is_before = |line: &String| {
        end += line.len();
        end <= offset
    };
    (unquoted_lines(text).take_while(is_before).count() + 1).min(text.lines().count())
}

/// Where the next report opens. Its mark is its first key, unless another program has sorted them.
fn next_report(text: &str) -> Option<usize> {
    let before = text[..text.find(MARK)?].trim_end();
    let first_brace = || before.find('{').unwrap_or(before.len());
    Some(before.strip_suffix('{').map_or_else(first_brace, str::len))
}

/// The report that `text` begins with, and its length. An error comes with its offset.
fn parse(text: &str) -> Result<(StoredReport, usize), (Cause, usize)> {
    // A newer report may have any shape, so its version is looked at first.
    let (Version { songshu_report: version }, length) = first_value(text)?;
    match version {
        0 => Err((Cause::BrokenReport { detail: "there is no version 0".into() }, 0)),
        1..=VERSION => first_value(&text[..length]),
        _ => Err((Cause::NewerVersion { version }, 0)),
    }
}

fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Result<(T, usize), (Cause, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok((value, values.byte_offset())),
        Some(Err(error)) if !error.is_eof() => {
            // The place that the parser names is one in the joined text.
            let message = error.to_string();
            let detail = message.rsplit_once(" at line ").map_or(&*message, |(detail, _)| detail);
            Err((Cause::BrokenReport { detail: detail.chars().take(200).collect() }, error.column().saturating_sub(1)))
        }
        _ => Err((Cause::ReportCutShort, text.len())),
    }
}

fn replayed(stored: StoredReport) -> Result<TesterReport, Cause> {
    let StoredReport { tester, written, name, comment, collection, levels, songshu_report: _ } = stored;
    if tester.is_empty() {
        return Err(Cause::BrokenReport { detail: "`tester` is empty".into() });
    }
    let levels = levels.into_iter().map(replayed_level).collect::<Result<_, _>>()?;
    Ok(TesterReport { tester, written, name, comment, collection, levels })
}

fn replayed_level(stored: StoredLevel) -> Result<PlayedLevel, Cause> {
    let level = stored.number;
    let start = match board(&stored).and_then(|board| Ok(board.check().map_err(|mut faults| faults.remove(0))?)) {
        Ok(start) => start,
        Err(Unfit::Refused(error)) => return Err(error.cause),
        Err(Unfit::Broken(_)) => return Err(Cause::BadReportBoard { level }),
    };
    if stored.rating.is_some_and(|rating| !RATINGS.contains(&rating)) {
        return Err(Cause::BadRating { level });
    }
    let mut referee = Referee::new(&start);
    let mut attempts = Vec::new();
    for (attempt, StoredAttempt { moves, seconds, helped }) in (1..).zip(stored.attempts) {
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            return Err(Cause::BadTime { level, attempt });
        }
        let (letters, is_won) =
            referee.replay(&moves).map_err(|number| Cause::IllegalMove { level, attempt, number })?;
        if !letters.is_empty() {
            attempts.push(Attempt { letters, time: Duration::from_secs_f64(seconds.abs()), is_won, is_helped: helped });
        }
    }
    let feedback = Feedback { rating: stored.rating, comment: stored.comment };
    Ok(PlayedLevel { number: level, title: stored.title, start, attempts, feedback })
}

fn board(stored: &StoredLevel) -> Result<Board, Unfit> {
    let squares = || grid(&stored.rows, |row| squares_in(0, row.chars(), xsb_square));
    let tiles = |rows| grid(rows, |row| number_words(row).map(|word| read_tile(0, word)));
    Ok(match stored.kind {
        Kind::Sokoban => Board::Sokoban(squares()?),
        Kind::Maze => Board::Maze(squares()?),
        Kind::Tiles if stored.goal.is_empty() => Board::Tiles(tiles(&stored.rows)?),
        Kind::Tiles => Board::Tiles(tiles(&stored.rows)?).with_goal(tiles(&stored.goal)?),
    })
}

/// The rows must be of one length, or a short text could stand for a huge board.
fn grid<'a, T: Copy + Default, Cells: Iterator<Item = Result<T, Fault>>>(
    rows: &'a [String],
    cells: impl Fn(&'a str) -> Cells,
) -> Result<Grid<T>, Unfit> {
    let mut grid = GridBuilder::new();
    for row in rows {
        grid.push_row(0, cells(row))?;
    }
    Ok(grid.rectangular(0)?)
}

/// Replays attempts on one board. It never copies or scans the board, so an attempt costs only its moves.
struct Referee {
    position: Puzzle,
    made: Vec<Step>,
    loose_boxes: usize,
}

impl Referee {
    fn new(start: &Puzzle) -> Self {
        let squares = start.board().squares().map_or(&[][..], Grid::values);
        let loose_boxes = squares.iter().filter(|square| square.is_loose_box()).count();
        Self { position: start.clone(), made: Vec::new(), loose_boxes }
    }

    /// The letters with their true capitals, and whether they win. An error is the illegal letter's number, from 1.
    fn replay(&mut self, moves: &str) -> Result<(String, bool), usize> {
        while self.undo().is_some() {}
        let mut letters = String::new();
        for letter in moves.chars().filter(|letter| !letter.is_whitespace()) {
            let played = if letter == UNDO { self.undo().map(|()| UNDO) } else { self.step(letter) };
            letters.push(played.ok_or(letters.len() + 1)?);
        }
        let is_solved =
            if self.position.kind().has_boxes() { self.loose_boxes == 0 } else { self.position.is_solved() };
        Ok((letters, is_solved && !self.made.is_empty()))
    }

    fn step(&mut self, letter: char) -> Option<char> {
        let step = self.position.step(Direction::from_letter(letter)?)?;
        if let Some([left, reached]) = self.targets_of(step) {
            self.loose_boxes = self.loose_boxes + usize::from(left) - usize::from(reached);
        }
        self.made.push(step);
        Some(step.letter())
    }

    fn undo(&mut self) -> Option<()> {
        let step = self.made.pop()?;
        if let Some([left, reached]) = self.targets_of(step) {
            self.loose_boxes = self.loose_boxes + usize::from(reached) - usize::from(left);
        }
        self.position.step_back(step);
        Some(())
    }

    /// For a push that was the last move: whether the box left a target, and whether it reached one.
    fn targets_of(&self, step: Step) -> Option<[bool; 2]> {
        let grid = self.position.board().squares().filter(|_| step.is_push)?;
        let from = self.position.mover();
        let to = grid.size().step(from, step.direction)?;
        Some([from, to].map(|cell| grid[cell].has(Square::TARGET)))
    }
}
