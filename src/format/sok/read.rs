//! Gives each board its words and its move lists.

use super::credit::{bare_name, credit};
use super::remarks::{SOK_MARK, with_remarks};
use super::scan::{Entry, MoveList, Moves, scan};
use super::titles::{name_from_key, take_headings, take_solution_name, take_title_lines, without_quotes};
use super::words::{Line, is_name_key};
use crate::format::detect::Found;
use crate::format::limits::{Tally, drain_releasing};
use crate::format::lines::Text;
use crate::format::rows::{Numbered, dedent, keep_broken};
use crate::format::{Error, Format, Notices};
use crate::puzzle::{About, Collection, Fault, Kind, Level, ReverseGame, Solution};

/// The keys that give a title, the most telling first.
pub(super) const COLLECTION_TITLE_KEYS: &[&str] = &["collection", "set", "title", "name"];
pub(super) const LEVEL_TITLE_KEYS: &[&str] = &["title", "name"];

/// Also tells which of XSB and SOK the text is.
pub(in crate::format) fn read(text: &Text, tally: Tally) -> Result<Found, Error> {
    let mut notices = Notices::default();
    let mut file = scan(text, tally, &mut notices)?;
    let credited =
        file.header.iter().find_map(|line| if let Line::Text { text, .. } = line { credit(text) } else { None });
    for entry in &mut file.entries {
        name_solutions(entry);
    }
    if text.source.starts_with(SOK_MARK) {
        take_title_lines(&mut file);
    } else {
        take_headings(&mut file);
    }
    let game = other_game(&file.header);
    let levels = drain_releasing(file.entries).map(|entry| level(entry, game.as_ref()));
    let mut collection = Collection { levels: levels.collect::<Result<_, _>>()?, about: header(file.header) };
    collection.about.notes = with_remarks(&file.remarks, collection.about.notes);
    if collection.about.author.is_empty() {
        collection.about.author = credited.unwrap_or_default().to_owned();
    }
    Ok(Found { collection, format: if file.is_sok { Format::Sok } else { Format::Xsb }, notices })
}

fn name_solutions(entry: &mut Entry) {
    let mut above = &mut entry.text;
    for MoveList { key, name, text: below, .. } in &mut entry.lists {
        *name = key.map(name_from_key).or_else(|| take_solution_name(above)).unwrap_or_default();
        if let Some(Line::Key(key)) = below.first()
            && is_name_key(&key.name)
        {
            *name = key.value.to_string();
            below.remove(0);
        }
        above = below;
    }
    // Some programs put the level's own keys after its solution.
    for name in ["title", "author"] {
        if !entry.text.iter().any(|line| line.is_key(name))
            && let Some(MoveList { text, .. }) = entry.lists.first_mut()
            && let Some(at) = text.iter().take_while(|line| !line.is_blank()).position(|line| line.is_key(name))
        {
            entry.text.push(text.remove(at));
        }
    }
}

fn header(mut lines: Vec<Line>) -> About {
    let start = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let has_title_key = COLLECTION_TITLE_KEYS.iter().any(|name| lines.iter().any(|line| line.is_key(name)));
    // A short first line that stands alone names the set.
    let is_name = match &lines[start..] {
        [first] | [first, Line::Blank, ..] => first.may_be_title() && first.text().chars().count() <= 60,
        _ => false,
    };
    let name = (is_name && !has_title_key).then(|| lines.remove(start).text());
    about(lines, COLLECTION_TITLE_KEYS, name)
}

fn level(entry: Entry, collection_game: Option<&String>) -> Result<Level, Error> {
    let lines = entry.text;
    let names_game = lines.iter().any(|line| line.is_key("game"));
    let own_game = other_game(&lines);
    let inherited = collection_game.filter(|_| own_game.is_none() && !names_game);
    let board = match own_game.or(inherited.cloned()) {
        Some(game) => {
            let (line, source) = entry.source;
            let mut rows: Vec<Numbered> =
                (line..).zip(source.lines()).filter(|(_, row)| !row.trim().is_empty()).collect();
            dedent(&mut rows);
            keep_broken(Err(Fault::OtherGame { line, game }.into()), Kind::Sokoban, &rows)?
        }
        None => entry.board,
    };
    let mut level = Level { about: about(lines, LEVEL_TITLE_KEYS, entry.label.as_deref()), ..Level::new(board) };
    level.about.notes = with_remarks(&entry.remarks, level.about.notes);
    // The level must still say what it is when it is taken out of its collection.
    level.about.keys.extend(inherited.map(|game| ("Game".to_owned(), game.clone())));
    for MoveList { name, moves, text, remarks, .. } in entry.lists {
        let notes = with_remarks(&remarks, notes(&text));
        let after_solutions = level.solutions.len();
        match moves {
            Moves::Forward(solution) => level.solutions.push(Solution { name, notes, ..solution }),
            Moves::Reverse(letters) => level.reverse_games.push(ReverseGame { name, letters, notes, after_solutions }),
        }
    }
    level.solutions.shrink_to_fit();
    Ok(level)
}

fn other_game(lines: &[Line]) -> Option<String> {
    lines.iter().find_map(|line| match line {
        Line::Key(key) => key.other_game().map(|game| game.chars().take(40).collect()),
        _ => None,
    })
}

fn about<'a>(mut lines: Vec<Line<'a>>, title_keys: &[&str], label: Option<&'a str>) -> About {
    let mut take = |name: &str| match lines.iter().position(|line| line.is_key(name)).map(|at| lines.remove(at)) {
        Some(Line::Key(key)) => Some(key.value.into_owned()),
        _ => None,
    };
    let author = take("author");
    let title = title_keys.iter().find_map(|name| take(name)).filter(|title| !title.is_empty());
    let title = title.unwrap_or_else(|| without_quotes(label.unwrap_or_default()).to_owned());
    if let Some(text) = label.filter(|&label| without_quotes(label) != title) {
        lines.insert(0, Line::Text { text, is_commented: false });
    }
    // The key that gives the credit is kept too, with its years and its terms.
    let credited = || {
        lines.iter().find_map(|line| match line {
            Line::Key(key) if key.is_credit() => Some(bare_name(&key.value).to_owned()),
            _ => None,
        })
    };
    let author = author.or_else(credited).unwrap_or_default();
    let keys = lines.extract_if(.., |line| matches!(line, Line::Key(_))).filter_map(|line| match line {
        Line::Key(key) => Some((key.name.into_owned(), key.value.into_owned())),
        _ => None,
    });
    About { title, author, keys: keys.collect(), notes: notes(&lines) }
}

/// The lines as one text, with one blank line between paragraphs and none around them.
fn notes(lines: &[Line]) -> String {
    let mut notes = String::new();
    let mut separator = None;
    for line in lines {
        if line.is_blank() {
            separator = separator.and(Some("\n\n"));
        } else {
            notes.push_str(separator.replace("\n").unwrap_or(""));
            notes.push_str(if let Line::Note(note) = line { note } else { line.text() });
        }
    }
    notes
}
