//! The form of Chinese forums, `[soko=W,H]` … `[/soko]`, which is XSB in other letters.

use std::mem::take;

use super::Notices;
use super::lines::Class;
use super::rows::board_rows;
use crate::grid::Size;
use crate::puzzle::{About, Level};
#[cfg(any(feature = "gui", test))]
use crate::{grid::Grid, puzzle::Square};

/// XSB's signs, and the letters that stand for them. Floor is `_`, which XSB allows too.
const LETTERS: [(char, char); 3] = [('#', 'H'), ('@', 'a'), ('+', 'x')];

pub(super) fn xsb_sign(letter: char) -> char {
    LETTERS.iter().find(|&&(_, known)| known == letter).map_or(letter, |&(sign, _)| sign)
}

#[cfg(any(feature = "gui", test))]
pub(super) fn rows(grid: &Grid<Square>) -> impl Iterator<Item = String> {
    let letter = |sign| LETTERS.iter().find(|&&(known, _)| known == sign).map_or(sign, |&(_, letter)| letter);
    super::rows::xsb_rows(grid, '_').map(move |row| row.chars().map(letter).collect())
}

/// A Sokoban level as a post, with its title and author.
#[cfg(any(feature = "gui", test))]
pub(crate) fn forum_text(grid: &Grid<Square>, about: &About) -> String {
    let Size { width, height } = grid.size();
    let mut lines = vec![format!("[soko={width},{height}]")];
    lines.extend(rows(grid));
    for (key, words) in [("Title", &about.title), ("Author", &about.author)] {
        // A forum would take square brackets for its tags.
        let words = words.replace('[', "(").replace(']', ")").replace(char::is_control, " ");
        if !words.trim().is_empty() {
            lines.push(format!("{key}: {}", words.trim()));
        }
    }
    lines.join("\n") + "\n[/soko]\n"
}

/// The text before a tag that begins with `name`, what follows the name within it, and the text after it.
fn find_tag<'a>(text: &'a str, name: &str) -> Option<(&'a str, &'a str, &'a str)> {
    text.match_indices('[').find_map(|(at, _)| {
        let rest = text
            .get(at..at + name.len())
            .filter(|found| found.eq_ignore_ascii_case(name))
            .map(|_| &text[at + name.len()..])?;
        let length = rest.bytes().take_while(|byte| b"=, 0123456789".contains(byte)).count();
        Some((&text[..at], &rest[..length], rest[length..].strip_prefix(']')?))
    })
}

/// The same text with its boards in XSB and its tags gone. `None` if it has no tag.
pub(super) fn to_xsb(mut text: &str) -> Option<(String, Notices)> {
    find_tag(text, "[soko")?;
    let mut notices = Notices::default();
    let mut xsb = String::with_capacity(text.len());
    let mut line = 1;
    while let Some((before, stated, rest)) = find_tag(text, "[soko") {
        let (inside, _, after) = find_tag(rest, "[/soko").unwrap_or((rest, "", ""));
        line += before.matches('\n').count();
        // A row that shares its line with a tag must not run into the text around it.
        let apart = |one: Option<&str>, other: Option<&str>| {
            [one, other].iter().all(|text| text.is_some_and(|text| !text.trim().is_empty()))
        };
        xsb += before;
        if apart(before.rsplit('\n').next(), inside.lines().next()) {
            xsb.push('\n');
        }
        let size = translate(inside, &mut xsb);
        if inside.rsplit('\n').next().is_some_and(|last| !last.trim().is_empty()) {
            xsb.push('\n');
        }
        let stated: Vec<usize> =
            stated.split(['=', ',']).filter_map(|number| number.trim().parse().ok()).take(3).collect();
        if matches!(stated[..], [width, height] if width > 0 && Size::new(width, height) != size) {
            notices.size_ignored(line, size);
        }
        line += inside.matches('\n').count();
        text = after;
    }
    Some((xsb + text, notices))
}

/// Appends the lines between two tags, and gives the size of the board among them.
fn translate(inside: &str, xsb: &mut String) -> Size {
    let mut size = Size::new(0, 0);
    for line in inside.split_inclusive('\n') {
        let row = String::from_iter(line.chars().map(xsb_sign));
        let class = Class::of(&row);
        if class.contains(Class::PLAIN) || class.contains(Class::DAMAGED) && line.matches('H').count() > 1 {
            xsb.push_str(&row);
            size = Size::new(size.width.max(row.trim_end().chars().count()), size.height + 1);
        } else {
            xsb.push_str(line);
        }
    }
    size
}

/// Posts often give a level twice, as XSB and in tags. The second is merged into the first.
pub(super) fn merge_repeats(levels: &mut Vec<Level>) {
    let outline =
        |level: &Level| board_rows(&level.board).iter().map(|row| row.trim_end().to_owned()).collect::<Vec<_>>();
    levels.dedup_by(|second, first| {
        let is_repeat = outline(first) == outline(second);
        if is_repeat {
            let (About { title, author, notes, keys }, kept) = (take(&mut second.about), &mut first.about);
            for (own, other) in [(&mut kept.title, title), (&mut kept.author, author), (&mut kept.notes, notes)] {
                if own.is_empty() {
                    *own = other;
                } else if *own != other && !other.is_empty() {
                    kept.keys.push(("Also".to_owned(), other));
                }
            }
            kept.keys.extend(keys);
            first.solutions.append(&mut second.solutions);
            first.reverse_games.append(&mut second.reverse_games);
        }
        is_repeat
    });
}
