//! Writing RON, and an upper bound of its length.

use std::borrow::Cow;

use ron::ser::PrettyConfig;
use serde::{Serialize, Serializer};

use super::schema::{File, Lines, Row, StoredLevel, StoredReverseGame, StoredSolution, Thing, options};
use crate::format::rows::{board_rows, hidden_things, tile_rows};
use crate::format::runs::{MOVES_PER_LINE, wrapped};
use crate::format::spelling::Speller;
use crate::format::{Cause, Error};
use crate::grid::Size;
use crate::puzzle::{About, Board, Collection, Fault, Level, ReverseGame, Solution, Square};

pub(in crate::format) fn write(collection: &Collection) -> Result<String, Error> {
    let About { title, author, notes, keys } = &collection.about;
    let file = File {
        version: collection.levels.iter().map(version_needed).fold(1, u64::max),
        title: title.into(),
        author: author.into(),
        notes: Lines(notes.into()),
        keys: keys.into(),
        levels: StoredOneByOne(&collection.levels),
    };
    let layout = PrettyConfig::new().new_line("\n").indentor("  ");
    let mut text = String::from("Songshu");
    let written = options().to_writer_pretty(&mut text, &file, layout);
    written.map_err(|error| Cause::BrokenRon { detail: error.to_string() })?;
    Ok(text + "\n")
}

/// The oldest version that holds a level, so that older releases open whatever they can.
fn version_needed(level: &Level) -> u64 {
    if level.board.own_goal().is_some() || !level.reverse_games.is_empty() || !level.variants.is_empty() {
        2
    } else {
        1
    }
}

struct StoredOneByOne<'a>(&'a [Level]);

impl Serialize for StoredOneByOne<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(stored_level))
    }
}

fn stored_level<'a>(level: &'a Level) -> StoredLevel<'a> {
    let Level { about: About { title, author, notes, keys }, board, solutions, reverse_games, variants } = level;
    let speller = Speller::new(level);
    let rows = |lines: Vec<String>| lines.into_iter().map(|line| Row(Cow::Owned(line))).collect();
    let stored_solution = |solution: &'a Solution| StoredSolution {
        name: (&solution.name).into(),
        moves: rows(speller.spell(solution).lines),
        notes: Lines((&solution.notes).into()),
    };
    let stored_game = |game: &'a ReverseGame| StoredReverseGame {
        name: (&game.name).into(),
        moves: rows(wrapped(&game.letters)),
        notes: Lines((&game.notes).into()),
        after_solutions: game.after_solutions,
    };
    StoredLevel {
        title: title.into(),
        author: author.into(),
        kind: board.kind(),
        rows: rows(board_rows(board)),
        goal: rows(board.own_goal().into_iter().flat_map(tile_rows).collect()),
        hidden: hidden(board).collect(),
        fault: if let Board::Unreadable(unreadable) = board { Some(unreadable.fault.clone().into()) } else { None },
        notes: Lines(notes.into()),
        keys: keys.into(),
        solutions: solutions.iter().map(stored_solution).collect(),
        reverse_games: reverse_games.iter().map(stored_game).collect(),
        variants: variants.iter().map(stored_level).collect(),
    }
}

fn hidden(board: &Board) -> impl Iterator<Item = (usize, usize, Thing)> {
    board.squares().into_iter().flat_map(|grid| {
        grid.cells_where(|&square| hidden_things(square) != Square::FLOOR).flat_map(move |cell| {
            let things = Thing::ALL.into_iter().filter(move |thing| hidden_things(grid[cell]).has(thing.square()));
            things.map(move |thing| (cell.row, cell.column, thing))
        })
    })
}

// What the layout adds, in bytes. A property test holds these against what is written.
/// A level's brackets, its `kind`, and the brackets of its `rows`.
const LEVEL: usize = 58;
/// A row's indentation, quotes, comma and line end.
const ROW: usize = 12;
/// The same for a line of notes or moves, which may lie deeper.
const LINE: usize = 16;
/// A field with one string.
const FIELD: usize = 20;
/// A field with a list, or a hidden thing.
const LIST: usize = 36;
/// A fault with the longest numbers, or the frame of the file.
const FRAME: usize = 240;

/// No fewer bytes than a file takes without its levels.
pub(in crate::format) fn about_bytes(about: &About) -> usize {
    FRAME + words_bytes(about)
}

/// No fewer bytes than this level adds to a file.
pub(in crate::format) fn level_bytes(level: &Level) -> usize {
    let size = level.board.size();
    let tile_bytes = |size: Size| size.area() * "255 ".len() + size.height * ROW;
    let board = match &level.board {
        Board::Sokoban(_) | Board::Maze(_) => {
            size.area() + size.height * ROW + list_bytes(hidden(&level.board).map(|_| LIST))
        }
        Board::Tiles(tiles) => tile_bytes(tiles.size()),
        Board::TilesWithGoal(board) => tile_bytes(size) + LIST + tile_bytes(board.goal.size()),
        Board::Unreadable(unreadable) => {
            let text = match &unreadable.fault {
                Fault::OtherGame { game: text, .. } | Fault::BadCell { text, .. } => escaped_bytes(text),
                _ => 0,
            };
            FRAME + text + unreadable.rows.iter().map(|row| escaped_bytes(row) + ROW).sum::<usize>()
        }
    };
    let game_bytes = |name, moves: usize, notes| {
        2 * LIST + field_bytes(name) + moves + moves.div_ceil(MOVES_PER_LINE) * LINE + notes_bytes(notes)
    };
    let solutions = level.solutions.iter().map(|game| game_bytes(&game.name, game.moves.len(), &game.notes));
    let reverse =
        level.reverse_games.iter().map(|game| 2 * LIST + game_bytes(&game.name, game.letters.len(), &game.notes));
    // A variant lies deeper, which adds less than half to each of its lines.
    let variants = level.variants.iter().map(|variant| level_bytes(variant) * 3 / 2);
    LEVEL + words_bytes(&level.about) + board + list_bytes(solutions) + list_bytes(reverse) + list_bytes(variants)
}

fn words_bytes(About { title, author, notes, keys }: &About) -> usize {
    let keys = keys.iter().map(|(name, value)| escaped_bytes(name) + escaped_bytes(value) + FIELD);
    field_bytes(title) + field_bytes(author) + notes_bytes(notes) + list_bytes(keys)
}

fn field_bytes(text: &str) -> usize {
    if text.is_empty() { 0 } else { FIELD + escaped_bytes(text) }
}

fn notes_bytes(notes: &str) -> usize {
    if notes.is_empty() { 0 } else { list_bytes(notes.split('\n').map(|line| escaped_bytes(line) + LINE)) }
}

fn list_bytes(items: impl Iterator<Item = usize>) -> usize {
    items.reduce(usize::saturating_add).map_or(0, |sum| sum + LIST)
}

fn escaped_bytes(text: &str) -> usize {
    let length = |character: char| match character.escape_debug().len() {
        1 => character.len_utf8(),
        escaped => escaped,
    };
    text.chars().map(length).sum()
}
