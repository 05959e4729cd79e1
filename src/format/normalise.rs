//! Undoes what mail, web pages, listings, tables, forums and Chinese keyboards do to a board. Lines keep their numbers.

use std::borrow::Cow;

use super::lines::{Class, TextLine};
use super::rows::{number_words, read_tile};
use super::{Notices, forum, sok};

/// A text as the readers expect it.
pub(super) struct Normalised<'a> {
    pub(super) text: Cow<'a, str>,
    /// What there is to say of its forum tags, if it had any. Its boards are then XSB.
    pub(super) forum_notices: Option<Notices>,
}

pub(super) fn normalise(text: &str) -> Normalised<'_> {
    let mut text = unquote_mail(text);
    if sok::is_marked(&text) {
        return Normalised { text, forum_notices: None };
    }
    for step in [narrow, without_row_numbers, without_frames] {
        text = step(&text).map_or(text, Cow::Owned);
    }
    match forum::to_xsb(&text) {
        Some((xsb, notices)) => Normalised { text: xsb.into(), forum_notices: Some(notices) },
        None => Normalised { text, forum_notices: None },
    }
}

/// What stands in the first code block, if there is one.
pub(super) fn fenced(text: &str) -> Option<String> {
    let (before, rest) = text.split_once("```").filter(|(before, _)| before.is_empty() || before.ends_with('\n'))?;
    let (_, inside) = rest.split_once('\n')?;
    Some("\n".repeat(before.matches('\n').count() + 1) + inside.rsplit_once("```").map_or(inside, |(inside, _)| inside))
}

/// Turns rows of full-width signs into ASCII, in a text that has no XSB of the usual kind.
fn narrow(text: &str) -> Option<String> {
    let ascii = |sign| match sign {
        '！'..='～' => char::from_u32(u32::from(sign) - (u32::from('！') - u32::from('!'))),
        '。' | '·' => Some('.'),
        '￥' => Some('$'),
        '\u{3000}' => Some(' '),
        _ => sign.is_ascii().then_some(sign),
    };
    let row = |line: &str| {
        let row: String = Some(line).filter(|line| !line.is_ascii())?.chars().map(ascii).collect::<Option<_>>()?;
        row.chars().all(|sign| sign.is_ascii_digit() || "#@%*.$+-_,[]() \txXSBTEGA".contains(sign)).then_some(row)
    };
    let is_wide = !text.is_ascii() && !text.contains('$') && text.lines().any(|line| row(line).is_some());
    is_wide.then(|| text.lines().map(|line| row(line).unwrap_or_else(|| line.to_owned()) + "\n").collect())
}

/// The number before a row of a listing, as in `12: ###`, and the length of the margin that holds it.
fn listing_margin(line: &str) -> Option<(usize, usize)> {
    let digits = line.trim_start();
    let rest = digits.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok()?;
    let row = [": ", ". ", "| ", " | ", ":", " ", "\t"].iter().find_map(|gap| rest.strip_prefix(gap))?;
    let is_row = row.contains('#') && !row.contains(|sign: char| sign.is_alphanumeric());
    is_row.then_some((number, line.len() - row.len()))
}

/// The same for a program that assigns one row at a time, as in `grid[12] = [1, 0, 1]`.
fn assignment_margin(line: &str) -> Option<(usize, usize)> {
    let (place, row) = line.split_once('=')?;
    let (_, index) = place.trim_end().strip_suffix(']')?.rsplit_once('[')?;
    let row = row.trim_start();
    let is_row = row.starts_with(['[', '{', '(', '"', '\'']);
    is_row.then_some((index.trim().parse().ok()?, line.len() - row.len()))
}

/// Takes off the margins where three or more rows of a board are counted one by one.
fn without_row_numbers(text: &str) -> Option<String> {
    let margin = |line: &str| listing_margin(line).or_else(|| assignment_margin(line));
    text.lines().filter_map(margin).nth(2)?;
    let follows = |above: &&str, line: &&str| {
        margin(above).zip(margin(line)).is_some_and(|(a, b)| b.0.checked_sub(a.0) == Some(1))
    };
    let (mut tidy, mut lines) = (String::new(), text.lines().peekable());
    while let Some(first) = lines.next() {
        let mut run = vec![first];
        while let Some(line) = lines.next_if(|line| follows(&run[run.len() - 1], line)) {
            run.push(line);
        }
        let margins: Vec<usize> =
            run.iter().map(|line| margin(line).filter(|_| run.len() > 2).map_or(0, |(_, length)| length)).collect();
        // Numbers that are flush left may have padding after them.
        let widest = margins.iter().copied().fold(0, usize::max);
        let is_padded =
            run.iter().zip(&margins).all(|(line, &own)| line.get(own..widest).is_some_and(|gap| gap.trim().is_empty()));
        for (line, own) in run.iter().zip(margins) {
            tidy.extend([&line[if is_padded { widest } else { own }..], "\n"]);
        }
    }
    (tidy.trim_end() != text.trim_end()).then_some(tidy)
}

/// Turns a ruled table of tiles into bare rows, with `x` in its empty cell.
fn without_frames(text: &str) -> Option<String> {
    const BARS: [char; 4] = ['|', '│', '┃', '║'];
    let row = |line: &str| {
        let cells = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?.split(BARS);
        let row = Vec::from_iter(cells.map(|cell| if cell.trim().is_empty() { "x" } else { cell.trim() })).join(" ");
        let are_tiles = row.split_whitespace().all(|word| read_tile(0, word).is_ok());
        (are_tiles && row.contains(' ') && row.contains(|sign: char| sign.is_ascii_digit())).then_some(row)
    };
    let is_frame = |line: &str| {
        let is_box_drawing = |sign: char| ('─'..='╿').contains(&sign);
        line.contains(['-', '=', '─', '━', '═'])
            && line.chars().all(|sign| "+-=|: ".contains(sign) || is_box_drawing(sign))
    };
    text.lines().filter_map(row).nth(1)?;
    let bare = |line| row(line).unwrap_or_else(|| if is_frame(line) { String::new() } else { line.to_owned() });
    Some(text.lines().map(|line| bare(line) + "\n").collect())
}

/// Takes off the `>` marks where a board or the whole text is quoted, and blanks the fences of a code block.
pub(super) fn unquote_mail(text: &str) -> Cow<'_, str> {
    fn unquoted(line: &str) -> Option<&str> {
        let marks = line.len() - line.trim_start_matches(|sign: char| sign == '>' || sign.is_whitespace()).len();
        line[..marks].rfind('>').map(|last| &line[last + 1..])
    }
    let is_fence = |line: &str| line.starts_with("```");
    if !text.contains('>') && !text.contains("```") {
        return text.into();
    }
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_row = |text: &str| {
        let line = TextLine::alone(text);
        let is_long = number_words(text).flat_map(str::chars).nth(4).is_some();
        line.is_wall_row() || line.is(Class::EXERCISE) && is_long
    };
    let is_quoted = lines().all(|line| unquoted(line).is_some()) || lines().filter_map(unquoted).any(is_row);
    let is_spaced = lines().filter_map(unquoted).all(|line| line.is_empty() || line.starts_with(' '));
    let tidy = |line| match unquoted(line).filter(|_| is_quoted) {
        Some(rest) => rest.strip_prefix(' ').filter(|_| is_spaced).unwrap_or(rest),
        None => line,
    };
    text.lines().map(tidy).flat_map(|line| [if is_fence(line.trim()) { "" } else { line }, "\n"]).collect()
}
