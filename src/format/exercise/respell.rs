//! Other spellings of rows and sizes, turned into the plain one.

use std::borrow::Cow;

use crate::format::lines::Class;
use crate::format::rows::number_words;
use crate::puzzle::{MAX_SIDE, TILE_SIDES};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

pub(super) fn respell(text: &str) -> Cow<'_, str> {
    let text = unfold_arrays(text).map_or(Cow::Borrowed(text), Cow::Owned);
    // Only short lines are respelled, and no exercise has a `$`.
    let is_product =
        |line: &str| line.split_once(TIMES).is_some_and(|(first, second)| is_number(first) && is_number(second));
    let may_differ = |line: &str| {
        line.len() <= 20 && (is_number(line) || is_product(line) || is_dashed(line)) || from_spreadsheet(line).is_some()
    };
    if text.contains('$') || !text.lines().any(may_differ) {
        return text;
    }
    let (mut plain, mut lines) = (String::new(), text.lines());
    while let Some(line) = lines.next() {
        let mut below = lines.clone();
        if let Some(size) = line.split_once(TIMES).and_then(|sides| size_of_rows(sides, lines.clone())) {
            plain += &size;
        } else if is_number(line)
            && let Some(size) = below.next().and_then(|next| size_of_rows((line, next), below.clone()))
        {
            plain += &format!("\n{size}");
            lines = below;
        } else if is_dashed(line) {
            plain += &line.replace('-', " ");
        } else {
            plain += from_spreadsheet(line).as_deref().unwrap_or(line);
        }
        plain.push('\n');
    }
    plain.into()
}

fn is_number(line: &str) -> bool {
    // A spreadsheet fills a short row with commas.
    line.trim().trim_end_matches([',', ';']).parse::<usize>().is_ok()
}

/// A row of tiles, if a spreadsheet wrote whole numbers with a point or left the blank's cell empty.
fn from_spreadsheet(line: &str) -> Option<String> {
    let cells = Vec::from_iter(line.split([',', ';', '\t']).map(str::trim).take(TILE_SIDES.end() + 1));
    let has_gap = cells.iter().filter(|cell| cell.is_empty()).count() == 1
        && cells.last() != Some(&"")
        && !line.starts_with('\t');
    if !(3..=*TILE_SIDES.end()).contains(&cells.len()) || !has_gap && !line.contains(['.', 'E']) {
        return None;
    }
    let tile = |cell: &&str| match cell.parse::<f32>() {
        Ok(number) => (number.fract() == 0.0).then(|| number.to_string()),
        Err(_) => cell.is_empty().then(|| if has_gap { "x" } else { "" }.to_owned()),
    };
    Some(cells.iter().map(tile).collect::<Option<Vec<_>>>()?.join(" "))
}

/// Whether these are tiles such as `1-2-3`.
fn is_dashed(line: &str) -> bool {
    let is_tile =
        |word: &str| (1..=2).contains(&word.len()) && word.bytes().all(|sign| b"0123456789xX_".contains(&sign));
    line.contains('-') && line.trim().split('-').all(is_tile)
}

/// The plain size line, if two numbers in either order are the size of the rows below them.
fn size_of_rows<'a>(sides: (&str, &str), below: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let side =
        |text: &str| text.trim().trim_end_matches([',', ';']).parse().ok().filter(|side| (2..=MAX_SIDE).contains(side));
    let (first, second): (usize, usize) = (side(sides.0)?, side(sides.1)?);
    let width = |row: &str| match number_words(row).nth(1) {
        Some(_) => number_words(row).count(),
        None => number_words(row).flat_map(str::chars).count(),
    };
    let rows =
        below.skip_while(|line| line.trim().is_empty()).take_while(|row| Class::of(row).intersects(Class::EXERCISE));
    let columns = width(rows.clone().next()?);
    let height = [(first, second), (second, first)].into_iter().find(|size| size.1 == columns)?.0;
    (rows.take_while(|row| width(row) == columns).take(height + 1).count() == height)
        .then(|| format!("{height} {columns}"))
}

/// Puts each row of a program's nested arrays, such as `grid = [["#","S"],["B","T"]]`, on a line of its own. Where there
/// are several, their names stay as titles.
fn unfold_arrays(text: &str) -> Option<String> {
    let (name, array) = text.split_at(text.find('[').into_iter().chain(text.find('(')).min()?);
    let is_named = name.trim().is_empty() || name.trim_end().ends_with('=') && name.trim().lines().count() == 1;
    if !is_named || !array[1..].trim_start().starts_with(['[', '(']) || !array.trim_end().ends_with([']', ')', ';']) {
        return None;
    }
    let (mut rows, mut depth) = (String::new(), 0_usize);
    for sign in if array.contains('=') { text } else { array }.chars() {
        depth = depth.saturating_add_signed(isize::from("[(".contains(sign)) - isize::from("])".contains(sign)));
        rows.push(match sign {
            ']' | ')' | '=' => '\n',
            '\n' if depth > 0 => ' ',
            other => other,
        });
    }
    Some(rows)
}
