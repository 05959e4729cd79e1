//! Lines of text: keys, titles and notes, and the quoting that lets any text be one of them.

use std::borrow::Cow;

use super::boards::is_one_character;
use super::credit::is_copyright_line;
use crate::format::lines::Class;

/// A line that is neither a board's nor a move list's.
pub(super) enum Line<'a> {
    Blank,
    /// Without the `;` or `//` that may have made it a comment.
    Text {
        text: &'a str,
        is_commented: bool,
    },
    Key(Box<Key<'a>>),
    /// A comment block or a list of moves that cannot be read, which is never a title.
    Note(Box<str>),
}

pub(super) struct Key<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) value: Cow<'a, str>,
    /// The whole line, for when it turns out to be a title with a colon in it.
    pub(super) text: &'a str,
    /// A name in quotes has no meaning to us, whatever it says.
    is_quoted: bool,
}

/// Keys that other programs write. A line with one of these is never a title.
const KNOWN_KEYS: &str = "author,authors,by,作者,boxorder,collection,copyright,date,date created,date of last change,description,\
    difficulty,e-mail,email,game,goalorder,homepage,id,license,name,optimality,puzzle type,set,solver,time,title,url,view,web site,\
    website";

impl Key<'_> {
    pub(super) fn is(&self, name: &str) -> bool {
        !self.is_quoted && self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn is_known(&self) -> bool {
        self.is_quoted || KNOWN_KEYS.split(',').any(|name| self.is(name))
    }

    /// The game that this key names or implies, unless it is Sokoban.
    pub(super) fn other_game(&self) -> Option<&str> {
        if self.is("boxorder") || self.is("goalorder") {
            return Some(NUMBERED_BOXES);
        }
        let is_other = |is_game: fn(&str) -> bool| {
            let name = self.value.to_lowercase();
            if name.contains("sokoban") { name.ends_with('+') || name.ends_with("plus") } else { is_game(&name) }
        };
        // A type may also be `Classic` or `Small`, but Hexoban, Trioban, Octoban and Multiban end alike.
        let is_type = self.is("puzzle type") || self.is("type") || self.is("variant");
        (self.is("game") && is_other(|_| true)
            || is_type && is_other(|name| name.ends_with("oban") || name == "multiban"))
        .then_some(&self.value)
    }

    /// Whether it names who made the levels, where there is no `Author:`.
    pub(super) fn is_credit(&self) -> bool {
        ["copyright", "authors", "by", "creator", "designer", "作者"].iter().any(|name| self.is(name))
    }
}

const NUMBERED_BOXES: &str = "Sokoban with numbered boxes";

impl<'a> Line<'a> {
    pub(super) fn parse(line: &'a str) -> Self {
        let line = line.trim();
        let text = if line.starts_with("//") { line.trim_matches('/') } else { line.trim_start_matches(';') }.trim();
        match parse_key(text) {
            Some(key) => Self::Key(Box::new(key)),
            None if text.is_empty() => Self::Blank,
            None => Self::Text { text, is_commented: text.len() < line.len() },
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Self::Blank)
    }

    pub(super) fn is_commented(&self) -> bool {
        matches!(self, Self::Text { is_commented: true, .. })
    }

    pub(super) fn is_key(&self, name: &str) -> bool {
        matches!(self, Self::Key(key) if key.is(name))
    }

    pub(super) fn text(&self) -> &'a str {
        match self {
            Self::Text { text, .. } => text,
            Self::Key(key) => key.text,
            Self::Blank | Self::Note(_) => "",
        }
    }

    /// Whether this is text, and more than a rule such as `-----`.
    pub(super) fn may_be_title(&self) -> bool {
        let is_rule =
            |text: &str| text.len() > 2 && is_one_character(text) && text.starts_with(|sign| "-=_*#~".contains(sign));
        matches!(self, Self::Text { text, .. } if !is_rule(text) && !is_copyright_line(text))
    }
}

/// A line's two sides of its first colon, which Chinese keyboards type wide.
pub(super) fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    line.split_once([':', '：']).map(|(name, value)| (name.trim(), value.trim()))
}

pub(super) fn parse_key(text: &str) -> Option<Key<'_>> {
    let (name, value, is_quoted) = if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let name = strings.next()?.ok()?;
        (Cow::Owned(name), text[strings.byte_offset()..].strip_prefix(':')?.trim(), true)
    } else {
        // Sokoban+ writes its two keys with no colon.
        let is_order = |(name, _): &(&str, &str)| ["boxorder", "goalorder"].contains(name);
        let (name, value) = split_at_colon(text).or_else(|| text.split_once(' ').filter(is_order))?;
        // A name is a few words. `Level 1: The start` is a title, and `http://…` an address.
        let is_word = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && word.chars().all(|sign| sign.is_alphanumeric() || "-_'./".contains(sign))
        };
        if name.len() > 40 || name.split(' ').count() > 4 || !name.split(' ').all(is_word) || value.starts_with("//") {
            return None;
        }
        (Cow::Borrowed(name), value, false)
    };
    let key = Key { name, value: unquote(value, is_risky_value), text, is_quoted };
    (!value.is_empty() || key.is("title") || key.is("author")).then_some(key)
}

/// The text on a `Comment:` line.
pub(super) fn comment_start(line: &str) -> Option<&str> {
    split_at_colon(line).filter(|(name, _)| name.eq_ignore_ascii_case("comment")).map(|(_, text)| text)
}

pub(super) fn is_comment_end(line: &str) -> bool {
    let name = line.trim().trim_end_matches([':', '：']);
    ["comment-end", "comment_end", "comment end", "commentend"].iter().any(|end| name.eq_ignore_ascii_case(end))
}

/// Whether this text announces a move list.
pub(in crate::format) fn is_moves_heading(text: &str) -> bool {
    let text = text.to_lowercase();
    ["solution", "snapshot", "savegame", "saved game", "moves", "答案"].iter().any(|word| text.contains(word))
        || text == "lurd"
}

/// The key right after a solution that gives its name, whatever its heading says. JSoko has the same one.
pub(super) const SOLUTION_NAME: &str = "Solution name";
/// The same for any other list, since JSoko would give that name to the last solution.
pub(super) const SNAPSHOT_NAME: &str = "Snapshot name";

pub(super) fn is_name_key(name: &str) -> bool {
    [SOLUTION_NAME, SNAPSHOT_NAME].iter().any(|key| name.eq_ignore_ascii_case(key))
}

/// Whether a line holds only what a move list may, forward or in reverse play.
pub(super) fn has_only_moves(line: &str) -> bool {
    let line = line.trim();
    !line.is_empty() && line.bytes().all(|byte| b"lurdLURD0123456789()[]{}* ".contains(&byte))
}

// Text that would be misread where it stands is written as a JSON string. Only such a string is unquoted on reading,
// so the quotes in other programs' files stay as they are.

/// The test of whether a text would be misread in some place.
pub(super) type Risk = fn(&str) -> bool;

/// JSoko takes these for its keys wherever in a line they stand, even in quotes or in a comment block.
const FOREIGN_KEYS: [&str; 6] = ["title:", "collection:", "author:", "author :", "authors :", "solution name:"];
/// The signs that make a key, and the JSON escapes that hide them.
const KEY_SIGNS: [(char, &str); 2] = [(':', "\\u003a"), ('=', "\\u003d")];

/// Whether another program would find a title, an author or a solution's name in this text.
pub(super) fn has_foreign_key(text: &str) -> bool {
    if !text.contains([':', '=']) {
        return false;
    }
    let text = text.to_lowercase();
    // YASC also takes `=`, at the start of a line.
    let is_assigned = |(name, _): (&str, &str)| ["title", "author"].contains(&name.trim_matches([' ', ';']));
    FOREIGN_KEYS.iter().any(|key| text.contains(key)) || text.split_once('=').is_some_and(is_assigned)
}

pub(super) fn quote(text: &str, is_risky: Risk) -> Cow<'_, str> {
    if needs_quotes(text, is_risky) || has_foreign_key(text) { in_quotes(text).into() } else { text.into() }
}

/// After `Title:`, only a second `title:` is taken for a key.
pub(super) fn quote_title(title: &str) -> Cow<'_, str> {
    let is_plain = !needs_quotes(title, is_risky_value) && !title.to_lowercase().contains("title:");
    if is_plain { title.into() } else { in_quotes(title).into() }
}

pub(super) fn in_quotes(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    if !has_foreign_key(text) {
        return quoted;
    }
    KEY_SIGNS.iter().fold(quoted, |quoted, (sign, escape)| quoted.replace(*sign, escape))
}

pub(super) fn unquote(text: &str, is_risky: Risk) -> Cow<'_, str> {
    quoted_by_us(text, is_risky).map_or(Cow::Borrowed(text), Cow::Owned)
}

pub(super) fn needs_quotes(text: &str, is_risky: Risk) -> bool {
    is_risky(text) || quoted_by_us(text, is_risky).is_some()
}

/// What `text` stands for, if it is in quotes that writing would have put there.
fn quoted_by_us(text: &str, is_risky: Risk) -> Option<String> {
    let hides_key = || KEY_SIGNS.iter().any(|(_, escape)| text.contains(escape));
    // Each layer of quotes doubles the backslashes, so this recursion is shallow.
    inside_quotes(text).filter(|inner| needs_quotes(inner, is_risky) || has_foreign_key(inner) && hides_key())
}

fn inside_quotes(text: &str) -> Option<String> {
    (text.starts_with('"') && text.ends_with('"')).then(|| serde_json::from_str(text).ok())?
}

pub(super) fn has_control(text: &str) -> bool {
    text.contains(|character| character < ' ' && character != '\t')
}

/// After a key's colon.
pub(super) fn is_risky_value(text: &str) -> bool {
    text.is_empty() || text.trim() != text || text.starts_with("//") || has_control(text)
}

/// Within a comment block, where other programs still look for boards and moves.
pub(super) fn is_risky_note(line: &str) -> bool {
    let is_blocklike =
        Class::of(line).intersects(Class::XSB) || has_only_moves(line) && line.contains(char::is_alphabetic);
    let is_marked = line.trim_start().starts_with(['>', '\u{feff}'])
        || ["::", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    is_blocklike || is_marked || has_control(line) || comment_start(line).is_some() || is_comment_end(line)
}

/// On the line above a move list.
pub(super) fn is_risky_name(name: &str) -> bool {
    let is_plain = name.starts_with(char::is_alphabetic) && !name.contains([':', '：']) && !is_copyright_line(name);
    !is_plain || is_risky_value(name) || is_risky_note(name) || parse_key(name).is_some()
}

/// On the line above a board. Other programs also take `mo` for a board's letters, and `nsew` for moves.
pub(super) fn is_risky_title(title: &str) -> bool {
    let leaves = |alphabet: &str| {
        title.contains(|sign: char| sign.is_alphabetic() && !alphabet.contains(sign.to_ascii_lowercase()))
    };
    let is_word = leaves("pbmo") && leaves("lurdnsew");
    let is_plain = title.starts_with(char::is_alphanumeric) && !title.contains([':', '：', '=']);
    !(is_plain && (is_word || title.parse::<u64>().is_ok()))
        || is_risky_value(title)
        || is_risky_note(title)
        || is_copyright_line(title)
        || parse_key(title).is_some()
}
