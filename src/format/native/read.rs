//! Reading RON.

use super::VERSION;
use super::comments::comments;
use super::schema::{CappedLevels, File, Row, StoredLevel, StoredReverseGame, StoredSolution, options};
use crate::format::limits::Tally;
use crate::format::rows::{
    GridBuilder, Numbered, Unfit, keep_broken, number_words, plain_squares, read_tile, xsb_square,
};
use crate::format::runs::{extend_solution, read_reverse_moves};
use crate::format::{Cause, Error, LineFinder};
use crate::grid::Cell;
use crate::puzzle::{About, Board, Collection, Fault, Kind, Level, ReverseGame, Solution};

/// Whether the text begins as a RON struct does: an optional `Songshu`, a bracket, and a field's name.
pub(in crate::format) fn is_ron(text: &str) -> bool {
    let start = skip_comments(text);
    let named = start.strip_prefix("Songshu");
    let Some(body) = skip_comments(named.unwrap_or(start)).strip_prefix('(').map(skip_comments) else { return false };
    let field = body.split_once(':').map_or("", |(name, _)| name.trim_end());
    match named {
        Some(rest) => rest.starts_with('(') || !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_lowercase()),
        None => ["version", "title", "levels"].contains(&field),
    }
}

fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let ending = |(start, end)| text.strip_prefix(start).and_then(|rest: &str| rest.split_once(end));
        match [("//", "\n"), ("/*", "*/"), ("#![", "]")].into_iter().find_map(ending) {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

pub(in crate::format) fn read(text: &str, mut tally: Tally) -> Result<Collection, Error> {
    // A newer file may have any shape, so its version is looked at first.
    let stated = stated_version(text);
    let version_line = stated.map_or(1, |(_, offset)| LineFinder::new(text).line_at(offset));
    let check_version = |version| match version {
        0 => Err(Cause::BrokenRon { detail: "there is no version 0".to_owned() }.at(version_line)),
        1..=VERSION => Ok(()),
        _ => Err(Cause::NewerVersion { version }.at(version_line)),
    };
    check_version(stated.map_or(VERSION, |(version, _)| version))?;
    // Until the levels are made, each bracket may open a level with a short list of rows, and each string may be a row.
    let count = |sign| text.bytes().filter(|&byte| byte == sign).count();
    tally.hold(|| count(b'(') * (size_of::<StoredLevel>() + 4 * size_of::<Row>()) + count(b'"') * size_of::<Row>())?;
    let file: File<CappedLevels> = options().from_str(text).map_err(|error| {
        let detail = error.code.to_string();
        let is_too_many = detail == Cause::TooManyLevels.to_string();
        if is_too_many { Cause::TooManyLevels } else { Cause::BrokenRon { detail } }.at(error.span.end.line)
    })?;
    check_version(file.version)?;

    let mut reader = Reader { lines: LineFinder::new(text), tally };
    let levels = file.levels.0.into_iter().map(|level| reader.level(level)).collect::<Result<_, _>>()?;
    let (title, author, notes) = (file.title.into(), file.author.into(), file.notes.0.into());
    let mut about = About { title, author, notes, keys: file.keys.into() };
    comments(text, |comment| about.add_note(comment));
    Ok(Collection { about, levels })
}

/// The version and its offset, where it is the first field, as it is in every file that we write.
fn stated_version(text: &str) -> Option<(u64, usize)> {
    let (_, body) = skip_comments(text).split_once('(')?;
    let value = skip_comments(body).strip_prefix("version")?.trim_start().strip_prefix(':')?.trim_start();
    let digits = value.split(|sign: char| !sign.is_ascii_digit()).next()?;
    Some((digits.parse().ok()?, text.len() - value.len()))
}

struct Reader<'a> {
    lines: LineFinder<'a>,
    tally: Tally,
}

impl Reader<'_> {
    fn level(&mut self, stored: StoredLevel) -> Result<Level, Error> {
        let (level, line) = self.unadmitted_level(stored)?;
        self.tally.admit(level, line)
    }

    /// With its line. It is not yet counted against the limits.
    fn unadmitted_level(&mut self, stored: StoredLevel) -> Result<(Level, usize), Error> {
        let rows = self.numbered(&stored.rows);
        let line = rows.first().map_or(self.lines.last(), |&(line, _)| line);
        let kind = stored.kind;
        let read = match stored.fault {
            Some(fault) => Err(Fault::from(fault).into()),
            None => read_board(kind, line, &rows),
        };
        let mut board = keep_broken(read, kind, &rows)?;
        for (row, column, thing) in stored.hidden {
            let cell = Cell::new(row, column);
            let Some(grid) = board.squares_mut().filter(|grid| grid.size().contains(cell)) else {
                let detail =
                    format!("the `hidden` entry at ({row}, {column}) is not on a cell of a Sokoban or maze board");
                return Err(Cause::BrokenRon { detail }.at(line));
            };
            grid[cell] |= thing.square();
        }
        if !stored.goal.is_empty() {
            let goal = read_board(Kind::Tiles, line, &self.numbered(&stored.goal)).ok();
            let Some(Board::Tiles(goal)) = goal.filter(|_| board.tile_grid().is_some()) else {
                return Err(Cause::BrokenRon {
                    detail: "`goal` must be rows of tiles, and is allowed only for sliding tiles".into(),
                }
                .at(line));
            };
            board = board.with_goal(goal);
        }
        let mut moves = Tally::default();
        let solutions = stored.solutions.into_iter().map(|solution| self.solution(solution, &mut moves));
        let solutions: Vec<Solution> = solutions.collect::<Result<_, _>>()?;
        let games = stored.reverse_games.into_iter().map(|game| self.reverse_game(game, solutions.len(), &mut moves));
        let mut reverse_games: Vec<ReverseGame> = games.collect::<Result<_, _>>()?;
        reverse_games.sort_by_key(|game| game.after_solutions);
        let (title, author, notes) = (stored.title.into(), stored.author.into(), stored.notes.0.into());
        let about = About { title, author, notes, keys: stored.keys.into() };
        if stored.variants.iter().any(|variant| !variant.variants.is_empty()) {
            return Err(Cause::BrokenRon { detail: "a variant cannot have variants of its own".into() }.at(line));
        }
        let variants = stored.variants.into_iter().map(|variant| Ok(self.unadmitted_level(variant)?.0));
        let variants = variants.collect::<Result<Vec<_>, Error>>()?.into();
        Ok((Level { about, board, solutions, reverse_games, variants }, line))
    }

    fn solution(&mut self, stored: StoredSolution, tally: &mut Tally) -> Result<Solution, Error> {
        let mut solution = Solution { name: stored.name.into(), notes: stored.notes.0.into(), ..Solution::default() };
        for (line, letters) in self.numbered(&stored.moves) {
            let before = solution.moves.len();
            extend_solution(&mut solution, letters).map_err(|error| error.cause.at(line))?;
            tally.admit_bytes(solution.moves.len() - before, line)?;
        }
        Ok(solution)
    }

    fn reverse_game(
        &mut self,
        stored: StoredReverseGame,
        solutions: usize,
        tally: &mut Tally,
    ) -> Result<ReverseGame, Error> {
        let letters: String = self.numbered(&stored.moves).into_iter().map(|(_, letters)| letters).collect();
        let letters = read_reverse_moves(&letters).map_err(|error| error.cause.at(self.lines.last()))?;
        tally.admit_bytes(letters.len(), self.lines.last())?;
        let (name, notes) = (stored.name.into(), stored.notes.0.into());
        Ok(ReverseGame { name, letters, notes, after_solutions: stored.after_solutions.min(solutions) })
    }

    /// A string with escapes was copied and has no place in the text. It is taken to follow the one before it.
    fn numbered<'b>(&mut self, rows: &'b [Row]) -> Vec<Numbered<'b>> {
        let mut line = self.lines.last();
        let number = |Row(row): &'b Row| {
            line = self.lines.line_of(row).unwrap_or(line + 1);
            (line, &**row)
        };
        rows.iter().map(number).collect()
    }
}

fn read_board(kind: Kind, line: usize, rows: &[Numbered]) -> Result<Board, Unfit> {
    match kind {
        Kind::Sokoban => plain_squares(line, rows, xsb_square).map(Board::Sokoban),
        Kind::Maze => plain_squares(line, rows, xsb_square).map(Board::Maze),
        Kind::Tiles => {
            let mut grid = GridBuilder::new();
            for &(line, row) in rows {
                grid.push_row(line, number_words(row).map(|word| read_tile(line, word)))?;
            }
            Ok(Board::Tiles(grid.rectangular(line)?))
        }
    }
}
