//! What each line of a text could be. Every reader goes by this one classification.

use bitflags::bitflags;
use rustc_hash::FxHashSet;

use super::Cause;
use super::rows::{Numbered, number_words, xsb_square};
use super::runs::expanded_length;

bitflags! {
    /// All that a line could be. `#####` is a row of XSB and of a squirrel map, and words have no flag at all.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Class: u8 {
        const BLANK = 1;
        /// Only XSB's characters.
        const PLAIN = 1 << 1;
        /// The same with run lengths, and a wall or a `|`.
        const ENCODED = 1 << 2;
        /// Run lengths and nothing else to go by, like the title `500+`.
        const COUNTED = 1 << 3;
        /// Much like a row of XSB, with characters that do not belong.
        const DAMAGED = 1 << 4;
        /// A row of a squirrel map or an S/B/T map, perhaps with a slip in it.
        const MAP = 1 << 5;
        /// A size, a place, or a row of a maze or of tiles, perhaps with a slip in it.
        const NUMBERS = 1 << 6;
        /// `4 5`, `4x5`, or a line of a MovingAI header.
        const SIZE = 1 << 7;

        const SOUND_XSB = Self::PLAIN.bits() | Self::ENCODED.bits();
        const XSB = Self::SOUND_XSB.bits() | Self::COUNTED.bits() | Self::DAMAGED.bits();
        const EXERCISE = Self::MAP.bits() | Self::NUMBERS.bits();
    }
}

/// A row holds at most a squirrel, boxes and targets that the row beside it lacks. Words have more letters than that.
pub(super) const MOST_NEW_SIGNS: usize = 3;

impl Class {
    /// By the line alone.
    pub(super) fn of(line: &str) -> Self {
        let line = line.trim();
        if line.is_empty() {
            return Self::BLANK;
        }
        let as_xsb = as_xsb(line);
        let is_size = as_xsb != Self::PLAIN && is_size(line);
        as_xsb | as_exercise(line) | if is_size { Self::SIZE } else { Self::empty() }
    }
}

fn is_run_length_sign(sign: char) -> bool {
    matches!(sign, '0'..='9' | '(' | ')' | '|')
}

/// How many characters of a line could stand in no row of XSB.
pub(super) fn count_strangers(line: &str) -> usize {
    line.trim().chars().filter(|&sign| xsb_square(sign).is_none() && !is_run_length_sign(sign)).count()
}

fn may_be_words(line: &str) -> bool {
    line.starts_with([';', '"', '|']) || line.contains([':', '：'])
}

fn as_xsb(line: &str) -> Class {
    let mut others = line.chars().filter(|&sign| xsb_square(sign).is_none()).peekable();
    if others.peek().is_none() {
        return Class::PLAIN;
    }
    if others.all(is_run_length_sign) && !line.starts_with('|') && expanded_length(line) != Err(Cause::BadRunLength) {
        return if line.contains(['#', '|']) { Class::ENCODED } else { Class::COUNTED };
    }
    let begins_as_row = line.strip_prefix('#').is_some_and(|rest| rest.contains(['#', '@', '$']));
    let is_nearly_a_row = line.len() >= 5 && line.matches(['#', '$']).nth(1).is_some() && count_strangers(line) <= 2;
    let has_slip = (is_nearly_a_row || line.contains("####")) && !may_be_words(line);
    if begins_as_row || has_slip { Class::DAMAGED } else { Class::empty() }
}

fn as_exercise(line: &str) -> Class {
    if line.starts_with(';') && !line.ends_with(';') {
        return Class::empty();
    }
    let (mut cells, mut on_maps, mut digits, mut longest_stray) = (0, 0, 0, 0);
    for word in number_words(line) {
        let mut strays = 0;
        for sign in word.chars() {
            let is_digit = matches!(sign, '0'..='9' | 'x' | 'X' | '_');
            cells += 1;
            digits += usize::from(is_digit);
            strays += usize::from(!is_digit);
            on_maps += usize::from(matches!(sign, '#' | '.' | '@' | '%' | '*' | 'S' | 'B' | 'T'));
        }
        longest_stray = longest_stray.max(strays);
    }
    let is_most = |count: usize| count > 0 && count == cells || count >= 2 && count * 3 >= cells * 2;
    if is_most(on_maps) {
        Class::MAP
    } else if is_most(digits) && longest_stray <= 1 {
        Class::NUMBERS
    } else {
        Class::empty()
    }
}

fn is_size(line: &str) -> bool {
    let is_number = |word: &str| word.split(['x', '×']).all(|side| side.parse::<usize>().is_ok());
    let mut words = number_words(line);
    match [words.next(), words.next(), words.next()] {
        [Some("type"), Some("octile"), None] | [Some("map"), None, _] => true,
        [Some(first), Some(second), None] => {
            (is_number(first) || ["height", "width"].contains(&first)) && is_number(second)
        }
        [Some(only), None, _] => only.contains(['x', '×']) && is_number(only),
        _ => false,
    }
}

/// One line of a [`Text`].
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) class: Class,
}

impl<'a> TextLine<'a> {
    /// A line by itself, which has no number.
    pub(super) fn alone(text: &'a str) -> Self {
        Self { number: 0, text, class: Class::of(text) }
    }

    /// Whether it could be any of `classes`.
    pub(super) fn is(&self, classes: Class) -> bool {
        self.class.intersects(classes)
    }

    /// Whether this is surely a row of XSB.
    pub(super) fn is_wall_row(&self) -> bool {
        self.is(Class::SOUND_XSB) && self.text.matches('#').nth(1).is_some()
    }

    pub(super) fn numbered(&self) -> Numbered<'a> {
        (self.number, self.text)
    }
}

/// A text with the class of each line.
pub(super) struct Text<'a> {
    pub(super) source: &'a str,
    classes: Vec<Class>,
}

impl<'a> Text<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        let mut classes = Vec::from_iter(source.lines().map(Class::of));
        spread(source.lines().zip(&mut classes));
        spread(source.lines().rev().zip(classes.iter_mut().rev()));
        Self { source, classes }
    }

    /// For a text that was made here, so that the class of each line is known.
    pub(super) fn classified(source: &'a str, classes: Vec<Class>) -> Self {
        Self { source, classes }
    }

    pub(super) fn lines(&self) -> Lines<'_> {
        Lines { texts: self.source.lines(), classes: self.classes.iter(), number: 0 }
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    texts: std::str::Lines<'a>,
    classes: std::slice::Iter<'a, Class>,
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = TextLine<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        Some(TextLine { number: self.number, text: self.texts.next()?, class: *self.classes.next()? })
    }
}

/// Makes a row of each line that carries on the row before it, in signs that alone would pass for words. A reader then
/// names those signs, and never takes the rest of the board for the whole.
fn spread<'a>(lines: impl Iterator<Item = (&'a str, &'a mut Class)>) {
    let (mut row, mut row_class) = ("", Class::BLANK);
    for (line, class) in lines {
        if row_class.intersects(Class::PLAIN | Class::DAMAGED) && !class.intersects(Class::XSB | Class::BLANK) {
            let has_walls = line.matches('#').nth(1).is_some();
            if (has_walls || is_as_long(line, row)) && has_signs_of(line, row) {
                *class |= Class::DAMAGED;
            }
        }
        let follows_exercise = row_class.intersects(Class::EXERCISE) && !row_class.contains(Class::SIZE);
        // Two sound rows of XSB are no exercise's, which saves comparing most rows of a large file.
        if follows_exercise
            && !(*class & row_class).contains(Class::PLAIN)
            && !class.intersects(row_class & Class::EXERCISE)
            && is_as_long(line, row)
            && has_signs_of(line, row)
        {
            *class |= row_class & Class::EXERCISE;
        }
        (row, row_class) = (line, *class);
    }
}

fn is_as_long(line: &str, row: &str) -> bool {
    line.trim_end().chars().count() == row.trim_end().chars().count()
}

/// Whether `line` is in the signs of `row`, and in few others.
fn has_signs_of(line: &str, row: &str) -> bool {
    if may_be_words(line.trim_start()) || line.contains('=') || line.contains("</") {
        return false;
    }
    let known = FxHashSet::from_iter(row.chars());
    let mut new_signs = Vec::new();
    let mut shared = 0;
    for sign in line.chars().filter(|sign| !sign.is_whitespace()) {
        if known.contains(&sign) {
            shared += 1;
        } else if !new_signs.contains(&sign) {
            new_signs.push(sign);
        }
        if new_signs.len() > MOST_NEW_SIGNS {
            return false;
        }
    }
    shared > 1
}
