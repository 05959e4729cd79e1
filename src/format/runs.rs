//! Run lengths, and the move lists that use them.

use super::limits::{MAX_BYTES, MAX_NESTING};
use super::{Cause, Error};
use crate::grid::Direction;
use crate::puzzle::Solution;

/// The length in bytes that [`expand`] would give, found without taking that memory.
pub(super) fn expanded_length(text: &str) -> Result<usize, Cause> {
    let mut outer: Vec<(usize, usize)> = Vec::new();
    let mut length = 0_usize;
    for token in tokens(text) {
        match token? {
            (_, '(') if outer.len() == MAX_NESTING => return Err(Cause::NestedTooDeep),
            (count, '(') => outer.push((std::mem::take(&mut length), count)),
            (_, ')') => {
                let (before, count) = outer.pop().ok_or(Cause::BadRunLength)?;
                length = before.saturating_add(length.saturating_mul(count));
            }
            (count, other) => length = length.saturating_add(count.saturating_mul(other.len_utf8())),
        }
    }
    if outer.is_empty() { Ok(length) } else { Err(Cause::BadRunLength) }
}

/// Writes out counts and groups: `2(3#-)` is `###-###-`. Gives `None` where that would pass `limit` bytes.
pub(super) fn expand(text: &str, limit: usize) -> Result<Option<String>, Cause> {
    let length = expanded_length(text)?;
    if length > limit {
        return Ok(None);
    }
    let mut expanded = String::with_capacity(length);
    let mut groups = Vec::new();
    for token in tokens(text) {
        match token? {
            (count, '(') => groups.push((expanded.len(), count)),
            (_, ')') => {
                let (start, count) = groups.pop().ok_or(Cause::BadRunLength)?;
                let group = start..expanded.len();
                if !group.is_empty() {
                    for _ in 1..count {
                        expanded.extend_from_within(group.clone());
                    }
                }
            }
            (count, other) => expanded.extend(std::iter::repeat_n(other, count)),
        }
    }
    Ok(Some(expanded))
}

/// Each character that is no digit, with its count, which is at least 1.
fn tokens(text: &str) -> impl Iterator<Item = Result<(usize, char), Cause>> {
    let mut characters = text.chars();
    std::iter::from_fn(move || {
        let mut count: Option<usize> = None;
        for character in characters.by_ref() {
            match (character.to_digit(10), count) {
                (Some(digit), _) => count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize)),
                (None, Some(count)) if count == 0 || character == ')' => break,
                (None, _) => return Some(Ok((count.unwrap_or(1), character))),
            }
        }
        count.map(|_| Err(Cause::BadRunLength))
    })
}

/// Reads the letters `lurd` in either case, with run lengths. Spaces, commas and line breaks may stand anywhere, even
/// inside a count, and so may SOK's `*`, which marks the current position.
pub(crate) fn read_moves(text: &str) -> Result<Vec<Direction>, Error> {
    Ok(read_letters(text)?.chars().filter_map(Direction::from_letter).collect())
}

/// One letter for each move, in the case that it has in `text`.
fn read_letters(text: &str) -> Result<String, Error> {
    let mut joined = String::with_capacity(text.len());
    for character in text.chars().filter(|&sign| !sign.is_whitespace() && !matches!(sign, '*' | ',')) {
        if Direction::from_letter(character).is_none() && !matches!(character, '0'..='9' | '(' | ')') {
            return Err(Cause::BadMove { text: character.to_string() }.into());
        }
        joined.push(character);
    }
    Ok(expand(&joined, MAX_BYTES)?.ok_or(Cause::TooMuchContent)?)
}

/// Appends the moves of `text` to a solution, and notes where its `*` stands.
pub(super) fn extend_solution(solution: &mut Solution, text: &str) -> Result<(), Error> {
    let letters = read_letters(text)?;
    let made = text.split_once('*').and_then(|(made, _)| read_letters(made).ok());
    if let Some(made) = made
        && !letters.is_empty()
    {
        solution.position.get_or_insert(solution.moves.len() + made.len().min(letters.len()));
    }
    solution.moves.reserve(letters.len());
    solution.moves.extend(letters.chars().filter_map(Direction::from_letter));
    solution.capitals.extend(letters.bytes().map(|letter| letter.is_ascii_uppercase()));
    Ok(())
}

/// The letters of a [`ReverseGame`](crate::puzzle::ReverseGame), from a list that may have spaces and run lengths.
pub(super) fn read_reverse_moves(text: &str) -> Result<String, Error> {
    let joined: String = text.split_whitespace().collect();
    let letters = expand(&joined, MAX_BYTES)?.ok_or(Cause::TooMuchContent)?;
    if let Some(stray) = letters.chars().find(|&sign| Direction::from_letter(sign).is_none() && !"[]*".contains(sign)) {
        return Err(Cause::BadMove { text: stray.to_string() }.into());
    }
    if letters.starts_with('[') && letters.contains(']') { Ok(letters) } else { Err(Cause::BadRunLength.into()) }
}

/// How many moves a written line holds.
pub(super) const MOVES_PER_LINE: usize = 70;

pub(super) fn wrapped(letters: &str) -> Vec<String> {
    letters.as_bytes().chunks(MOVES_PER_LINE).map(|line| String::from_utf8_lossy(line).into_owned()).collect()
}
