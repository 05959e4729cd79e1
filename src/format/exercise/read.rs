//! Takes the levels of an exercise one after another, and gives each the words above it.

use std::borrow::Cow;

use super::lines::{Line, split};
use super::respell::respell;
use super::{Fit, Taken, map, maze, tiles};
use crate::format::detect::{Answer, Found};
use crate::format::limits::{Tally, check_line_count};
use crate::format::lines::Text;
use crate::format::rows::{Numbered, keep_broken};
use crate::format::sok::credit;
use crate::format::{Cause, Error, Format, Notice, Notices};
use crate::grid::Grid;
use crate::puzzle::{About, Board, Collection, Level, Tile};

/// The titles of a goal, and those that may as well belong to the last of a series.
const GOAL_WORDS: [&str; 5] = ["goal", "goalstate", "target", "目标", "目标状态"];
const LAST_WORDS: [&str; 2] = ["final", "end"];

/// A rectangle in other signs may be the true level, unless more than this many boards speak against that.
const EXACT_PER_OTHER: usize = 4;

/// It is sure where at least half of the boards fit their form exactly.
pub(in crate::format) fn answer(text: &Text, mut tally: Tally) -> Result<Answer, Error> {
    check_line_count(text.source)?;
    let respelled = respell(text.source);
    let reclassified = matches!(respelled, Cow::Owned(_)).then(|| Text::new(&respelled));
    tally.hold(|| respelled.lines().count() * size_of::<Line>())?;
    let lines = split(reclassified.as_ref().unwrap_or(text));
    let mut reader = Reader { tally, ..Reader::default() };
    let mut rest = &lines[..];
    while !rest.is_empty() {
        rest = &rest[reader.take(rest)?..];
    }
    let count = |wanted| reader.fits.iter().filter(|&&(fit, _)| fit == wanted).count();
    let others =
        reader.fits.iter().filter(|&&(fit, length)| fit == Fit::Poor && length > 2).count() + count_rectangles(&lines);
    let board_lines: usize = reader.fits.iter().map(|(_, length)| length).sum();
    let (exact, near, all) = (count(Fit::Exact), count(Fit::Near), reader.fits.len());
    let is_mostly_boards = 2 * board_lines >= lines.len();
    Ok(if exact > EXACT_PER_OTHER * others && 2 * exact >= all {
        Answer::Sure(reader.finish())
    } else if 2 * (exact + near) > all && is_mostly_boards {
        Answer::Ask(Ok(reader.finish()))
    } else if all > 0 && count(Fit::Ambiguous) == all && board_lines == lines.len() {
        Answer::Ask(Err(Cause::XsbOrSquirrelMap.into()))
    } else {
        Answer::NotMine
    })
}

/// How many runs of lines that are no exercise's have one length, as the rows of a board have.
fn count_rectangles(lines: &[Line]) -> usize {
    const LEAST_ROWS: usize = 4;
    let carries_on = |above: &Line, line: &Line| {
        above.is_words() && line.is_words() && !line.is_apart && above.text.len() == line.text.len()
    };
    lines.chunk_by(carries_on).filter(|run| run.len() >= LEAST_ROWS).count()
}

#[derive(Default)]
struct Reader<'a> {
    collection: Collection,
    notices: Notices,
    tally: Tally,
    /// The lines since the last level.
    words: Vec<Line<'a>>,
    /// A goal that stood before the first level, and so holds for all.
    first_goal: Option<Grid<Tile>>,
    /// How many boards of tiles there were in a row since the last goal.
    tiles_above: usize,
    /// Of each board, with the number of its lines.
    fits: Vec<(Fit, usize)>,
}

impl<'a> Reader<'a> {
    /// Takes a level or a line of words, and gives the number of its lines.
    fn take(&mut self, lines: &[Line<'a>]) -> Result<usize, Error> {
        let first = lines[0];
        let (mut level, length, fit) = if let Some((label, grid, notes)) = tiles::labelled(first.text) {
            let about = About { title: label.to_owned(), notes, ..About::default() };
            (Level { about, ..Level::new(Board::Tiles(grid)) }, 1, Fit::Exact)
        } else if let Some(Taken { length, kind, board, fit }) = take_board(lines, &mut self.notices) {
            let rows: Vec<Numbered> = lines[..length].iter().map(Line::numbered).collect();
            (Level::new(keep_broken(board, kind, &rows)?), length, fit)
        } else {
            self.take_words(first);
            return Ok(1);
        };
        self.fits.push((fit, length));
        let heading = self.words.pop_if(|line| line.is_words() && level.about.title.is_empty());
        if let Some(heading) = heading {
            level.about.title = heading.text.trim_start_matches(';').trim_start().to_owned();
        }
        if !self.take_as_goal(&level, heading.unwrap_or(first)) {
            self.push(level, first.number)?;
        }
        Ok(length)
    }

    fn take_words(&mut self, line: Line<'a>) {
        let Collection { about, levels } = &mut self.collection;
        if levels.is_empty() && about.author.is_empty() {
            about.author = credit(line.text).unwrap_or_default().to_owned();
        }
        if !line.is_terminator() {
            self.words.push(line);
        }
    }

    /// A goal belongs to the tiles above it, or if it comes first, to all below. Says whether `level` is one.
    fn take_as_goal(&mut self, level: &Level, heading: Line) -> bool {
        let Some(goal) = level.board.tile_grid() else { return false };
        let follows_series = self.tiles_above > 1;
        let title = &level.about.title;
        if !is_titled(title, &GOAL_WORDS) && (follows_series || !is_titled(title, &LAST_WORDS)) {
            return false;
        }
        match self.collection.levels.last_mut() {
            Some(above) if self.first_goal.is_none() && above.board.tile_grid().is_some() => {
                above.board = above.board.clone().with_goal(goal.clone());
                if follows_series && heading.is_apart {
                    self.notices.push(Notice::GoalOfOne { line: heading.number });
                }
            }
            _ => self.first_goal = Some(goal.clone()),
        }
        self.tiles_above = 0;
        true
    }

    fn push(&mut self, mut level: Level, line: usize) -> Result<(), Error> {
        if let Some(goal) = &self.first_goal {
            level.board = level.board.with_goal(goal.clone());
        }
        self.tiles_above = if level.board.tile_grid().is_some() { self.tiles_above + 1 } else { 0 };
        level.about.notes = [self.take_notes(), level.about.notes].join("\n").trim().to_owned();
        self.collection.levels.push(self.tally.admit(level, line)?);
        Ok(())
    }

    fn take_notes(&mut self) -> String {
        Vec::from_iter(self.words.drain(..).map(|line| line.text)).join("\n")
    }

    fn finish(mut self) -> Found {
        self.collection.about.notes = self.take_notes();
        // A goal alone is a level after all.
        if self.collection.levels.is_empty() {
            self.collection.levels.extend(self.first_goal.map(|goal| Level::new(Board::Tiles(goal))));
        }
        Found { collection: self.collection, format: Format::Text, notices: self.notices }
    }
}

/// Whether a title is one of `names`, spelled as in `Goal:` or `final_state =`.
fn is_titled(title: &str, names: &[&str]) -> bool {
    let title = title.to_lowercase();
    let mut words = title
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !["", "the", "state", "board", "position"].contains(word));
    words.next().is_some_and(|word| names.contains(&word)) && words.next().is_none()
}

fn take_board(lines: &[Line], notices: &mut Notices) -> Option<Taken> {
    let map = map::take(lines, notices);
    if map.is_some() || !lines[0].is_numbers() {
        return map;
    }
    // A small board of tiles can begin like a maze's size and first row, so it is tried first.
    tiles::take_sound(lines).or_else(|| maze::take(lines, notices)).or_else(|| tiles::take(lines))
}
