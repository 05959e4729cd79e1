//! Writing XSB and SOK, so that every word comes back as it was, and other programs find the true ones.

use std::collections::HashSet;

use super::answer::is_evident;
use super::boards::looks_hexagonal;
use super::macros::macros_in;
use super::read::{COLLECTION_TITLE_KEYS, LEVEL_TITLE_KEYS, read};
use super::remarks::{SOK_MARK, XSB_MARK, is_marked, split_notes};
use super::scan::moves_start;
use super::words::{
    SNAPSHOT_NAME, SOLUTION_NAME, comment_start, has_foreign_key, in_quotes, is_risky_name, is_risky_note,
    is_risky_title, is_risky_value, needs_quotes, parse_key, quote, quote_title,
};
use crate::format::detect::is_structured;
use crate::format::normalise::normalise;
use crate::format::rows::xsb_rows;
use crate::format::runs::wrapped;
use crate::format::spelling::{Spelled, Speller};
use crate::format::{Format, lines};
use crate::grid::Grid;
use crate::puzzle::{About, Board, Fault, Level, Solution, Square};

/// With the level's number, the title line where a `Title:` key has the true title, or says that there is none.
pub(super) const STAND_IN_TITLE: &str = "Level ";

/// Writes levels whose boards pass [`holds_board`]. Only SOK gets their solutions.
pub(in crate::format) fn write(about: &About, levels: &[&Level], format: Format) -> String {
    let mut text = Text::default();
    if format == Format::Sok {
        text.line(SOK_MARK);
        text.lines_since_block = 0;
    }
    text.title("Collection", &about.title);
    text.macros = levels.iter().flat_map(|level| macros_in(&level.about.notes)).map(str::to_owned).collect();
    text.words(about, COLLECTION_TITLE_KEYS, false);
    text.macros.clear();
    // There the mark keeps a line of the header from standing alone.
    text.may_end_in_lone_line &= format != Format::Sok;
    // Single rows one blank line apart could be read as the rows of one board from a web page.
    let has_one_row = |level: &&Level| match &level.board {
        Board::Unreadable(kept) => kept.rows.len() == 1,
        board => board.size().height == 1,
    };
    let after_each_level = if levels.len() > 1 && levels.iter().any(has_one_row) { "\n" } else { "" };
    for (number, level) in (1..).zip(levels) {
        if format == Format::Sok {
            text.level_under_title(number, level);
        } else {
            text.level(level);
        }
        text.all.push_str(after_each_level);
    }
    let text = text.all;
    if is_marked(&text) || is_plain_xsb(&text, levels) { text } else { format!("{XSB_MARK}\n{text}") }
}

/// Whether a text needs no mark to say that it is XSB: it has an evident level, and nothing that a reader would undo.
fn is_plain_xsb(text: &str, levels: &[&Level]) -> bool {
    let has_evident_level = levels.iter().any(|level| matches!(level.board, Board::Sokoban(_)) && is_evident(level));
    has_evident_level && !is_structured(text) && normalise(text).text == text
}

/// One level as XSB, followed by its solutions. Such texts can be joined to make a file.
pub(crate) fn level_with_solutions(level: &Level) -> String {
    let mut text = Text::default();
    text.level(level);
    text.move_lists(level);
    text.all
}

/// Whether this level's board can be written and read back. A broken one can if it stays broken in the same rows.
pub(in crate::format) fn holds_board(level: &Level) -> bool {
    let Board::Unreadable(before) = &level.board else { return matches!(level.board, Board::Sokoban(_)) };
    let mut text = Text::default();
    text.level(level);
    let is_same = |after: &Level| {
        matches!(&after.board, Board::Unreadable(kept) if kept.rows == before.rows && kept.kind == before.kind)
            && after.about == level.about
    };

    let read = read(&lines::Text::new(&text.all), Default::default());
    // Decoding and unquoting would change these, depending on the rest of the file.
    let is_fragile =
        |row: &String| row.contains(['\0', '\r', '\x1a']) || row.trim_start().starts_with(['>', '`', '\u{feff}']);
    !before.rows.iter().any(is_fragile)
        && read.is_ok_and(|read| matches!(&read.collection.levels[..], [after] if is_same(after)))
}

#[derive(Default)]
struct Text {
    all: String,
    /// The lines since the last board, move list or blank line.
    lines_since_block: usize,
    /// Whether the text since the last board may end in a line that stands alone, once JSoko has taken out the keys
    /// and the moves that it knows. It takes such a line for the next title.
    may_end_in_lone_line: bool,
    /// While the header is written, the macros that the levels use. They often hold the true author.
    macros: HashSet<String>,
}

impl Text {
    fn line(&mut self, line: &str) {
        self.all.extend([line, "\n"]);
        self.lines_since_block = if line.trim().is_empty() { 0 } else { self.lines_since_block + 1 };
    }

    fn key(&mut self, name: &str, value: &str) {
        self.line(&format!("{name}: {}", quote(value, is_risky_value)));
    }

    /// A key, unless there is no title.
    fn title(&mut self, key: &str, title: &str) {
        if !title.is_empty() {
            self.line(&format!("{key}: {}", quote_title(title)));
        }
    }

    fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.line(line.as_ref());
        }
    }

    /// A level with its title in a key, as is usual in XSB.
    fn level(&mut self, level: &Level) {
        self.rows(level);
        self.title("Title", &level.about.title);
        if level.about.title.is_empty() && self.may_end_in_lone_line && matches!(level.board, Board::Sokoban(_)) {
            self.line("Title:");
        }
        self.level_words(level);
    }

    /// By SOK's rule, a last line or two before a board may be taken for its title. So a title line is left out only
    /// where there is no such text.
    fn level_under_title(&mut self, number: usize, level: &Level) {
        let title = &level.about.title;
        let follows_text = matches!(self.lines_since_block, 1 | 2) || self.may_end_in_lone_line;
        let needs_key = if title.is_empty() { follows_text } else { is_risky_title(title) };
        if needs_key {
            self.lines(["", &format!("{STAND_IN_TITLE}{number}")]);
        } else if !title.is_empty() {
            self.lines(["", title]);
        }
        self.rows(level);
        if needs_key && title.is_empty() {
            self.line("Title:");
        } else if needs_key {
            self.title("Title", title);
        }
        self.level_words(level);
        self.move_lists(level);
    }

    fn rows(&mut self, level: &Level) {
        if !self.all.is_empty() {
            self.line("");
        }
        match &level.board {
            Board::Unreadable(unreadable) => self.lines(&unreadable.rows),
            Board::Sokoban(grid) => self.board(grid),
            _ => {}
        }
        self.lines_since_block = 0;
    }

    fn level_words(&mut self, level: &Level) {
        let is_other_game =
            matches!(&level.board, Board::Unreadable(kept) if matches!(kept.fault, Fault::OtherGame { .. }));
        self.words(&level.about, LEVEL_TITLE_KEYS, is_other_game);
    }

    fn move_lists(&mut self, level: &Level) {
        let (speller, mut games) = (Speller::new(level), level.reverse_games.iter().peekable());
        for (place, solution) in level.solutions.iter().map(Some).chain([None]).enumerate() {
            while let Some(game) = games.next_if(|game| game.after_solutions <= place || solution.is_none()) {
                let heading = if game.name.is_empty() { "Solution:".into() } else { quote(&game.name, is_risky_name) };
                self.move_list(&heading, wrapped(&game.letters));
                self.notes(&game.notes);
            }
            if let Some(solution) = solution {
                self.solution(solution, speller.spell(solution));
            }
        }
    }

    /// JSoko finds a list only by a word in its heading. Where the name lacks that, a key after the moves has the name.
    fn solution(&mut self, Solution { name, notes, position, .. }: &Solution, Spelled { lines, solves }: Spelled) {
        let has_word = |word| name.to_lowercase().contains(word);
        let is_whole = position.is_none();
        let is_found = has_word("snapshot") || has_word("savegame") || has_word("solution") && is_whole;
        if name.is_empty() && is_whole {
            self.move_list("Solution:", lines);
        } else if is_found && !is_risky_name(name) && !has_foreign_key(name) {
            self.move_list(name, lines);
        } else {
            let (word, key) =
                if solves && is_whole { ("Solution", SOLUTION_NAME) } else { ("Snapshot", SNAPSHOT_NAME) };
            let with_name = format!("{word} ({name})");
            let is_plain = !name.is_empty() && !is_risky_name(&with_name);
            self.move_list(if is_plain { &with_name } else { word }, lines);
            self.key(key, name);
            self.may_end_in_lone_line = true;
        }
        self.notes(notes);
    }

    fn move_list(&mut self, heading: &str, moves: Vec<String>) {
        self.lines(["", heading]);
        self.lines(if moves.is_empty() { vec!["()".to_owned()] } else { moves });
        self.lines_since_block = 0;
    }

    /// Floor is a space where that keeps the board's extent, and else `-`. Rows that would not be taken for a board,
    /// such as those of an empty one, or for one of another game, end in `|`.
    fn board(&mut self, grid: &Grid<Square>) {
        let rows: Vec<String> = xsb_rows(grid, ' ').collect();
        let count = |wanted: &[char]| rows.iter().map(|row| row.matches(wanted).count()).sum::<usize>();
        let is_evident = rows.len() > 2 && count(&['#']) > 0 || count(&['@', '+']) == 1 && count(&['$', '*']) > 0;
        // With two squirrels, a row without a wall could be taken for a rule between two boards.
        let may_part = count(&['@', '+']) > 1 && rows.iter().any(|row| !row.contains('#'));
        let is_evident = is_evident && !may_part && !looks_hexagonal(grid);
        let fills_extent = rows.iter().any(|row| !row.starts_with(' ')) && rows.iter().any(|row| !row.ends_with(' '));
        if is_evident && fills_extent && rows.iter().all(|row| row.contains('#')) {
            self.lines(rows.iter().map(|row| row.trim_end()));
        } else {
            let is_anchored = count(&['#', '@']) > 0;
            self.lines(xsb_rows(grid, '-').map(|row| row + if is_evident && is_anchored { "" } else { "|" }));
        }
    }

    /// All but the title.
    fn words(&mut self, about: &About, title_keys: &[&str], is_other_game: bool) {
        self.may_end_in_lone_line = !about.keys.is_empty();
        if !about.author.is_empty() {
            self.key("Author", &about.author);
        }
        for (name, value) in &about.keys {
            let value = quote(value, is_risky_value);
            let line = format!("{name}: {value}");
            let is_plain = parse_key(&line).is_some_and(|key| {
                let has_meaning = key.is("author")
                    || key.is_credit() && about.author.is_empty()
                    || title_keys.iter().any(|name| key.is(name));
                key.name == *name && !has_meaning && (is_other_game || key.other_game().is_none())
            });
            let is_moves = moves_start(&line, || false).is_some();
            let is_plain = is_plain && !is_moves && comment_start(&line).is_none() && !has_foreign_key(&line);
            self.line(&if is_plain { line } else { format!("{}: {value}", in_quotes(name)) });
        }
        self.notes(&about.notes);
    }

    fn notes(&mut self, notes: &str) {
        let (remarks, others) = split_notes(notes);
        self.may_end_in_lone_line |= !remarks.is_empty() || others.last().is_some_and(|line| line.trim().is_empty());
        self.lines(remarks);
        if !others.is_empty() {
            self.line("Comment:");
            for line in others {
                let defines_macro = line.split_once('=').is_some_and(|(name, _)| self.macros.contains(name));
                if defines_macro && !needs_quotes(line, is_risky_note) {
                    self.line(line);
                } else {
                    self.line(&quote(line, is_risky_note));
                }
            }
            self.line("Comment-End:");
        }
    }
}
