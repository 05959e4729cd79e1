//! Who made the levels, where no `Author:` key says so.

use crate::puzzle::COPYRIGHT_MARKS;

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// Whether the text begins with a copyright mark, or with the years before one.
pub(super) fn is_copyright_line(text: &str) -> bool {
    let text = text.trim_start_matches(is_filler);
    COPYRIGHT_MARKS.iter().any(|mark| strip_word(text, mark).is_some_and(|rest| rest.starts_with([' ', '(', '©'])))
}

/// What years are written with.
fn is_filler(sign: char) -> bool {
    sign.is_ascii_digit() || " \t,:-–".contains(sign)
}

/// The name in a line such as `Copyright (c) 2003 Ann Lee`, `These levels are © Ann Lee` or `Designed by Ann Lee`.
pub(in crate::format) fn credit(line: &str) -> Option<&str> {
    let after_mark = |(at, _)| COPYRIGHT_MARKS.iter().find_map(|mark| strip_word(&line[at..], mark));
    let verbs = ["", "created ", "designed ", "made ", "levels ", "puzzles ", "all levels "];
    let after_by = || verbs.iter().find_map(|verb| strip_word(strip_word(line, verb)?, "by "));
    let name = bare_name(line.char_indices().find_map(after_mark).or_else(after_by)?);
    name.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase()).then_some(name)
}

/// A credit without its marks, its years, its address and its `All rights reserved`.
pub(super) fn bare_name(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_filler);
        match COPYRIGHT_MARKS.iter().chain(&["by "]).find_map(|word| strip_word(text, word)) {
            Some(rest) => text = rest,
            None => break,
        }
    }
    let is_end = |&(at, sign): &(usize, char)| {
        sign == '<' || ["all rights", "(c)", "©"].iter().any(|words| strip_word(&text[at..], words).is_some())
    };
    let name = text[..text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at)]
        .trim_end_matches(|sign| " ,./*#;=".contains(sign));
    // Digits that touch the name are part of it.
    let without_years = name.trim_end_matches(is_filler);
    if name[without_years.len()..].starts_with([' ', ',']) { without_years } else { name }
}
