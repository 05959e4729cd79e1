//! Which lines are titles. Whether they stand before or after their boards is decided once for the file, since
//! deciding level by level would shift them by one.

use super::read::COLLECTION_TITLE_KEYS;
use super::scan::{Entry, Scanned};
use super::words::{Line, is_moves_heading, is_risky_name, unquote};

/// The most lines in a heading: a number, a credit and a name.
const HEADING_LINES: usize = 3;

/// Gives each level its label, and the keys and notes that stand above its board.
pub(super) fn take_headings(file: &mut Scanned) {
    let count = file.entries.len();
    if has_keys_above(file) {
        for index in (0..count).rev() {
            if let Some(at) = keys_above(text_above(file, index), index == 0) {
                move_below_board(file, index, at);
            }
        }
        return;
    }
    let mut above = labels_above(file);
    if labels_are_below(file, &above) {
        for entry in file.entries.iter_mut().filter(|entry| !has_title_key(entry)) {
            entry.label = label_below(&entry.text).map(|at| entry.text.remove(at).text().into());
        }
        return;
    }
    // A line that stands apart above the first of several untitled boards names them all.
    let is_only_label = count > 1 && above[1..].iter().all(Option::is_none);
    if is_only_label && !touches_next(&file.header) {
        let has_set_name = COLLECTION_TITLE_KEYS.iter().any(|name| file.header.iter().any(|line| line.is_key(name)));
        let is_first = |at: usize| file.header[..at].iter().all(Line::is_blank);
        above[0] = above[0].filter(|&at| has_set_name || !is_first(at) || is_numbered(file.header[at].text()));
    }
    // Among levels with `Title:` keys, a stray line above a board more likely ends the notes before it.
    let are_labels_usual = count > 1 && above.iter().flatten().count() * 2 > count;
    let is_wanted: Vec<bool> = file.entries.iter().map(|entry| are_labels_usual || !has_title_key(entry)).collect();
    for (index, at) in above.into_iter().enumerate().rev() {
        if let Some(at) = at.filter(|_| is_wanted[index] || touches_next(text_above(file, index))) {
            let has_key = has_title_key(&file.entries[index]);
            let text = text_above_mut(file, index);
            let label = match name_below(&text[at..]).filter(|_| !has_key) {
                Some(name) => format!("{} {}", text[at].text(), text.remove(at + name).text()).into(),
                None => text[at].text().into(),
            };
            move_below_board(file, index, at + 1);
            text_above_mut(file, index).truncate(at);
            file.entries[index].label = Some(label);
        }
    }
}

/// Where a heading has the level's name, if that is not on its first line: in quotes, or alone under a bare number.
fn name_below(heading: &[Line]) -> Option<usize> {
    let is_quoted = |line: &Line| line.may_be_title() && without_quotes(line.text()) != line.text();
    match heading {
        [number, name] | [number, name, Line::Blank] if name.may_be_title() && !number.is_commented() => Some(1),
        _ => heading.iter().skip(1).position(is_quoted).map(|at| at + 1),
    }
}

pub(super) fn without_quotes(title: &str) -> &str {
    let inside = |quote| title.strip_prefix(quote)?.strip_suffix(quote).filter(|inner: &&str| !inner.contains(quote));
    inside('\'').or_else(|| inside('"')).unwrap_or(title)
}

fn is_numbered(title: &str) -> bool {
    are_alike(title, "1") || are_alike(title, "Level 1")
}

/// For a file that is known to follow SOK's rule: a last line that stands alone is the title of the board below.
pub(super) fn take_title_lines(file: &mut Scanned) {
    for index in 0..file.entries.len() {
        let text = text_above_mut(file, index);
        if let (at, [line @ Line::Text { .. }]) = last_paragraph(text) {
            let label = line.text();
            text.truncate(at);
            let is_stand_in = has_title_key(&file.entries[index]) && label.starts_with(super::write::STAND_IN_TITLE);
            file.entries[index].label = (!is_stand_in).then_some(label.into());
        }
    }
}

/// Makes the text above a board, from line `at` on, the start of the level's own. That shifts the text above the next
/// board, so go from the last level to the first.
fn move_below_board(file: &mut Scanned, index: usize, at: usize) {
    let lines = text_above_mut(file, index).split_off(at);
    let text = &mut file.entries[index].text;
    text.reserve_exact(lines.len());
    text.splice(..0, lines);
}

/// Takes a move list's name from the end of the text above it.
pub(super) fn take_solution_name(text: &mut Vec<Line>) -> Option<String> {
    let (start, paragraph) = last_paragraph(text);
    let (last, others) = paragraph.split_last()?;
    let is_name = match last {
        Line::Key(key) => !key.is_known() && is_moves_heading(&key.name) && touches_next(text),
        _ => last.may_be_title() && (is_moves_heading(last.text()) || !others.iter().any(Line::may_be_title)),
    };
    let name = last.text();
    let at = start + others.len();
    is_name.then(|| text.truncate(at))?;
    Some(name.strip_suffix(':').map_or_else(|| unquote(name, is_risky_name).into_owned(), name_from_key))
}

/// `Solution:` alone is no name.
pub(super) fn name_from_key(key: &str) -> String {
    let key = key.trim_start_matches(';').trim();
    if key.eq_ignore_ascii_case("solution") { String::new() } else { key.to_owned() }
}

fn text_above<'f, 'a>(file: &'f Scanned<'a>, index: usize) -> &'f [Line<'a>] {
    index.checked_sub(1).map_or(&file.header, |before| file.entries[before].tail())
}

fn text_above_mut<'f, 'a>(file: &'f mut Scanned<'a>, index: usize) -> &'f mut Vec<Line<'a>> {
    index.checked_sub(1).map_or(&mut file.header, |before| file.entries[before].tail_mut())
}

/// The last lines with no blank one among them, and where they begin.
fn last_paragraph<'t, 'a>(text: &'t [Line<'a>]) -> (usize, &'t [Line<'a>]) {
    let end = text.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    let start = text[..end].iter().rposition(Line::is_blank).map_or(0, |blank| blank + 1);
    (start, &text[start..end])
}

fn touches_next(text: &[Line]) -> bool {
    text.last().is_some_and(|line| !line.is_blank())
}

fn has_title_key(entry: &Entry) -> bool {
    entry.text.iter().any(|line| line.is_key("title"))
}

/// Whether `Title:` keys stand above their boards: then the first board has one above, and the last has none below.
fn has_keys_above(file: &Scanned) -> bool {
    let Some((last, others)) = file.entries.split_last() else { return false };
    let titled = (0..=others.len()).filter(|&index| keys_above(text_above(file, index), index == 0).is_some()).count();
    let is_set_apart = |entry: &Entry| last_paragraph(entry.tail()).0 > 0 || touches_next(entry.tail());
    let looks_so = others.first().map_or(touches_next(&file.header), is_set_apart);
    !has_title_key(last) && keys_above(&file.header, true).is_some() && titled * 2 > others.len() + 1 && looks_so
}

/// Where the keys of the board below begin, if a `Title:` is among them.
fn keys_above(text: &[Line], is_header: bool) -> Option<usize> {
    let (start, paragraph) = last_paragraph(text);
    let title = paragraph.iter().rposition(|line| line.is_key("title"))?;
    let is_shared = start == 0 && (!is_header || title > 0);
    Some(if is_shared { title } else { start })
}

fn labels_above(file: &Scanned) -> Vec<Option<usize>> {
    let mut labels = vec![None; file.entries.len()];
    let mut model = None;
    let mut second = None;
    for (index, label) in labels.iter_mut().enumerate().skip(1) {
        let text = text_above(file, index);
        *label = label_above(text, false, model);
        model = label.map(|at| text[at].text()).or(model);
        second = second.or(model.filter(|_| index == 1));
    }
    if let Some(first) = labels.first_mut() {
        *first = label_above(&file.header, true, second);
    }
    labels
}

/// The line that would be the title of the board below. `model` is a neighbour's title.
fn label_above(text: &[Line], is_header: bool, model: Option<&str>) -> Option<usize> {
    let (start, paragraph) = last_paragraph(text);
    let last = paragraph.len().checked_sub(1)?;
    let (is_apart, touches) = (start > 0, touches_next(text));
    let candidates: Vec<usize> = (0..=last).filter(|&at| paragraph[at].may_be_title()).collect();
    let is_numbered_alike = |&&at: &&usize| {
        let line = &paragraph[at];
        let is_near = at == last || (line.is_commented() || at == 0) && at + HEADING_LINES > last;
        is_near && (is_numbered(line.text()) || model.is_some_and(|model| are_alike(line.text(), model)))
    };
    let at = match (&candidates[..], paragraph) {
        ([], [Line::Key(key)]) if (is_apart || is_header && (touches || model.is_some())) && !key.is_known() => 0,
        (&[only], _) if only == last || only == 0 && (if is_header { touches } else { is_apart }) => only,
        _ if let Some(&at) = candidates.iter().rfind(is_numbered_alike) => at,
        ([0, ..], [first, ..]) if is_apart && touches && !is_header && first.is_commented() => 0,
        (&[.., at], _) if at == last && touches && (if is_header { model.is_some() } else { !is_apart }) => last,
        _ => return None,
    };
    Some(start + at)
}

/// The line that would be the title of the board above.
fn label_below(text: &[Line]) -> Option<usize> {
    let paragraph =
        text.iter().enumerate().skip_while(|(_, line)| line.is_blank()).take_while(|(_, line)| !line.is_blank());
    let mut candidates = paragraph.filter(|(_, line)| line.may_be_title());
    let (at, line) = candidates.next()?;
    (line.is_commented() || candidates.next().is_none()).then_some(at)
}

fn labels_are_below(file: &Scanned, above: &[Option<usize>]) -> bool {
    let (count, below) = (file.entries.len(), |index: usize| label_below(&file.entries[index].text));
    let Some((entry, at)) = file.entries.last().and_then(|entry| Some((entry, below(count - 1)?))) else {
        return false;
    };
    let last = &entry.text[at];
    let is_stray_note = count == 1 && entry.text[0].is_blank() && !last.is_commented();
    if is_stray_note || (0..count).filter_map(below).count() * 2 <= count {
        return false;
    }
    // A line between two boards belongs to the one that it touches.
    let (mut votes_below, mut votes_above) = (0, 0);
    for (index, entry) in file.entries[..count - 1].iter().enumerate() {
        let is_one_line = entry.lists.is_empty() && below(index) == above[index + 1];
        let touches_previous = below(index).is_some() && !entry.text[0].is_blank();
        match above[index + 1] {
            None => votes_below += usize::from(touches_previous),
            Some(_) if !is_one_line => votes_above += 1,
            Some(_) if touches_previous == touches_next(&entry.text) => {}
            Some(_) if touches_previous => votes_below += 1,
            Some(_) => votes_above += 1,
        }
    }
    // The two ends of the file tell too: the one that is numbered like the middle has a title.
    let first = above[0].map(|at| file.header[at].text());
    let middle = below(0).filter(|_| count > 1).map_or("1", |at| file.entries[0].text[at].text());
    let (first_fits, last_fits) = (first.is_some_and(|title| are_alike(title, middle)), are_alike(last.text(), middle));
    if votes_below * 2 >= count {
        last_fits || !first_fits
    } else {
        votes_above == 0 && (first.is_none() || last_fits && !first_fits)
    }
}

/// Whether two titles are the same up to a number, as `Level 9` and `Level 10 'The vault'` are.
fn are_alike(one: &str, other: &str) -> bool {
    fn before_number(title: &str) -> Option<&str> {
        let (before, number) = title.split_at(title.find(|sign: char| sign.is_ascii_digit())?);
        let rest = number.trim_start_matches(|sign: char| sign.is_ascii_digit()).trim_start();
        (!rest.starts_with(char::is_alphabetic)).then_some(before.trim())
    }
    before_number(one).zip(before_number(other)).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
}
