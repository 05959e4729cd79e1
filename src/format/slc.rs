//! SLC: Sokoban levels in XML. Nothing is loaded from outside, and no custom entity is expanded.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::limits::{LEAST_BYTES_PER_LINE, MAX_NESTING, Tally};
use super::rows::{Numbered, encoded_squares, keep_broken, plain_squares, xsb_rows, xsb_square};
use super::{Cause, Error, LineFinder, Notices};
use crate::puzzle::{About, Board, Collection, Kind, Level, MAX_SIDE};

/// The only keys that SLC has a place for, and only on the collection.
const KEYS: [&str; 2] = ["Email", "Url"];

pub(super) fn is_slc(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with("<?xml") || start.starts_with('<') && text.contains("<SokobanLevels")
}

pub(super) fn read(text: &str, tally: Tally, notices: &mut Notices) -> Result<Collection, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let lines = LineFinder::new(text);
    let mut parser =
        Parser { reader, lines, tally, words_tally: Tally::default(), comments: About::default(), notices };
    let mut collection = Collection::default();
    parser.collection(&mut collection, 0)?;
    collection.about.add_note(&parser.comments.notes);
    Ok(collection)
}

struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    lines: LineFinder<'a>,
    tally: Tally,
    /// Keys are counted as they come, and once more in `tally` when their level ends.
    words_tally: Tally,
    /// Its notes gather the XML comments, which may hold the file's credit.
    comments: About,
    notices: &'a mut Notices,
}

impl<'a> Parser<'a> {
    fn line(&mut self) -> usize {
        self.lines.line_at(self.reader.buffer_position() as usize)
    }

    fn broken(&mut self, detail: impl Display) -> Error {
        Cause::BrokenXml { detail: detail.to_string() }.at(self.line())
    }

    /// The next event within `depth` open elements, or `None` where the innermost ends.
    fn next(&mut self, depth: usize) -> Result<Option<Event<'a>>, Error> {
        match self.reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_NESTING => Err(Cause::NestedTooDeep.at(self.line())),
            Ok(Event::Eof) if depth > 0 => Err(self.broken("unexpected end of file")),
            Ok(Event::End(_) | Event::Eof) => Ok(None),
            Ok(event) => {
                if let Event::Comment(comment) = &event {
                    self.comments.add_note(comment.trim());
                }
                Ok(Some(event))
            }
            Err(error) => {
                let line = self.lines.line_at(self.reader.error_position() as usize);
                Err(Cause::BrokenXml { detail: error.to_string() }.at(line))
            }
        }
    }

    fn next_child(&mut self, depth: usize) -> Result<Option<BytesStart<'a>>, Error> {
        while let Some(event) = self.next(depth)? {
            if let Event::Start(child) = event {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    fn collection(&mut self, collection: &mut Collection, depth: usize) -> Result<(), Error> {
        while let Some(child) = self.next_child(depth)? {
            let about = &mut collection.about;
            match child.local_name().as_ref() {
                "SokobanLevels" => self.collection(collection, depth + 1)?,
                "LevelCollection" => {
                    self.attributes(&child, about)?;
                    self.collection(collection, depth + 1)?;
                }
                "Level" => collection.levels.push(self.level(&child, depth + 1)?),
                name => self.words(name, about, depth + 1)?,
            }
        }
        Ok(())
    }

    fn level(&mut self, start: &BytesStart, depth: usize) -> Result<Level, Error> {
        let line = self.line();
        let mut about = About::default();
        let stated = self.attributes(start, &mut about)?;
        let mut rows = Vec::new();
        while let Some(child) = self.next_child(depth)? {
            match child.local_name().as_ref() {
                "L" if rows.len() == MAX_SIDE => return Err(Cause::BoardTooLarge.at(self.line())),
                "L" => rows.push((self.line(), self.text(depth + 1, false)?)),
                name => self.words(name, &mut about, depth + 1)?,
            }
        }
        let rows: Vec<Numbered> = rows.iter().map(|(line, row)| (*line, row.as_str())).collect();
        let is_encoded = rows.iter().any(|(_, row)| row.contains(|character: char| character.is_ascii_digit()));
        let grid = if is_encoded || rows.len() == 1 {
            encoded_squares(line, &rows)
        } else {
            let unbarred: Vec<Numbered> = rows.iter().map(|&(line, row)| (line, row.trim_end_matches('|'))).collect();
            plain_squares(line, &unbarred, |sign| xsb_square(if sign == '|' { ' ' } else { sign }))
        };
        let board = keep_broken(grid.map(Board::Sokoban), Kind::Sokoban, &rows)?;
        if let (Some(height), Some(grid)) = (stated, board.squares())
            && height != grid.size().height
        {
            self.notices.size_ignored(line, grid.size());
        }
        self.tally.admit(Level { about, ..Level::new(board) }, line)
    }

    /// Takes an element's attributes into `about`, and gives its stated height.
    fn attributes(&mut self, element: &BytesStart, about: &mut About) -> Result<Option<usize>, Error> {
        let mut height = None;
        // Looking for repeated names would take quadratic time.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.broken(error))?;
            let value = attribute.value.trim_ascii().replace(['\n', '\t'], " ");
            let value = escape::unescape(&value).map_or_else(|_| value.clone(), Cow::into_owned);
            match attribute.key.local_name().as_ref() {
                "Height" => height = value.parse().ok(),
                "Width" | "MaxWidth" | "MaxHeight" => {}
                "Id" if about.title.is_empty() => about.title = value,
                "Copyright" if about.author.is_empty() => about.author = value,
                name => self.keep_key(about, name, value)?,
            }
        }
        Ok(height)
    }

    fn words(&mut self, name: &str, about: &mut About, depth: usize) -> Result<(), Error> {
        let text = self.text(depth, true)?;
        match name {
            "Title" if about.title.is_empty() => about.title = text,
            "Description" if about.notes.is_empty() => about.notes = text,
            _ => self.keep_key(about, name, text)?,
        }
        Ok(())
    }

    fn keep_key(&mut self, about: &mut About, name: &str, value: String) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        }
        about.keys.push((name.to_owned(), value));
        let line = self.line();
        self.words_tally.admit_bytes(LEAST_BYTES_PER_LINE + name.len(), line)
    }

    /// All the text within the open element. With `is_trimmed`, the layout around it goes, and escaped spaces stay.
    fn text(&mut self, depth: usize, is_trimmed: bool) -> Result<String, Error> {
        let is_layout = |character: char| is_trimmed && character.is_ascii_whitespace();
        let mut text = String::new();
        let mut layout_at_end = 0;
        while let Some(event) = self.next(depth)? {
            match event {
                Event::Text(piece) => {
                    let piece = if text.is_empty() { piece.trim_start_matches(is_layout) } else { &piece };
                    text.push_str(piece);
                    layout_at_end = piece.len() - piece.trim_end_matches(is_layout).len();
                    continue;
                }
                Event::CData(piece) => text.push_str(&piece),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", &*name);
                    text.push_str(escape::unescape(&reference).as_deref().unwrap_or(&reference));
                }
                Event::Start(_) => text.push_str(&self.text(depth + 1, false)?),
                _ => continue,
            }
            layout_at_end = 0;
        }
        text.truncate(text.len() - layout_at_end);
        Ok(text)
    }
}

/// Writes levels that have Sokoban boards.
pub(super) fn write(about: &About, levels: &[&Level]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n");
    for (name, text) in [("Title", &about.title), ("Description", &about.notes)].into_iter().chain(held_keys(about)) {
        xml += &format!("  <{name}>{}</{name}>\n", escaped(text, false));
    }
    let sizes = || levels.iter().map(|level| level.board.size());
    let (width, height) = (sizes().map(|size| size.width).max(), sizes().map(|size| size.height).max());
    xml += &format!(
        "  <LevelCollection Copyright=\"{}\" MaxWidth=\"{}\" MaxHeight=\"{}\">\n",
        escaped(&about.author, true),
        width.unwrap_or(0),
        height.unwrap_or(0)
    );
    for (Level { about, board, .. }, id) in levels.iter().zip(ids(levels)) {
        let (title, size) = (escaped(&id, true), board.size());
        xml += &format!("    <Level Id=\"{title}\" Width=\"{}\" Height=\"{}\"", size.width, size.height);
        if !about.author.is_empty() {
            xml += &format!(" Copyright=\"{}\"", escaped(&about.author, true));
        }
        xml += ">\n";
        for row in board.squares().into_iter().flat_map(|grid| xsb_rows(grid, ' ')) {
            xml.extend(["      <L>", &row, "</L>\n"]);
        }
        xml += "    </Level>\n";
    }
    xml + "  </LevelCollection>\n</SokobanLevels>\n"
}

/// The collection's keys that SLC has a place for: one of each, in the schema's order.
pub(super) fn held_keys(about: &About) -> impl Iterator<Item = (&str, &String)> {
    let first = |wanted| about.keys.iter().find(|(name, value)| name.eq_ignore_ascii_case(wanted) && !value.is_empty());
    KEYS.into_iter().filter_map(move |name| Some((name, &first(name)?.1)))
}

/// Each level's `Id`, which must be there and unique: its title, its number, or where that is taken both.
pub(super) fn ids(levels: &[&Level]) -> Vec<String> {
    let title = |level: &Level| level.about.title.replace(is_forbidden, "\u{fffd}");
    // Titles go first, so that no made-up `Id` takes one.
    let mut taken = HashSet::from([String::new()]);
    let own: Vec<_> = levels.iter().map(|level| Some(title(level)).filter(|id| taken.insert(id.clone()))).collect();
    let mut made_up = |level: &Level, number: usize| {
        let mut id = if level.about.title.is_empty() { number.to_string() } else { title(level) };
        while !taken.insert(id.clone()) {
            id += &format!(" ({number})");
        }
        id
    };
    (1..).zip(levels).zip(own).map(|((number, level), id)| id.unwrap_or_else(|| made_up(level, number))).collect()
}

/// XML has no way to write these.
pub(super) fn is_forbidden(character: char) -> bool {
    character < ' ' && !matches!(character, '\t' | '\n' | '\r') || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Escapes markup, and the white space that a reader would take for layout.
fn escaped(text: &str, is_attribute: bool) -> String {
    let text = escape::escape(text);
    let mut escaped = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let is_layout = match character {
            '\r' | '\u{feff}' => true,
            '\n' | '\t' if is_attribute => true,
            '\n' | '\t' | ' ' => offset == 0 || offset + 1 == text.len(),
            _ => false,
        };
        if is_layout {
            escaped += &format!("&#{};", u32::from(character));
        } else {
            escaped.push(if is_forbidden(character) { char::REPLACEMENT_CHARACTER } else { character });
        }
    }
    escaped
}
