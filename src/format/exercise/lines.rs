//! The lines of an exercise, as words and numbers.

use crate::format::lines::{Class, Text};
use crate::format::rows::{Numbered, number_words};

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) number: usize,
    pub(super) class: Class,
    /// Whether blank lines set it apart from the line before.
    pub(super) is_apart: bool,
}

impl<'a> Line<'a> {
    pub(super) fn is_map(&self) -> bool {
        self.class.contains(Class::MAP)
    }

    pub(super) fn is_numbers(&self) -> bool {
        self.class.contains(Class::NUMBERS)
    }

    pub(super) fn is_words(&self) -> bool {
        !self.class.intersects(Class::EXERCISE)
    }

    pub(super) fn numbered(&self) -> Numbered<'a> {
        (self.number, self.text)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        number_words(self.text)
    }

    /// The characters without what separates them.
    pub(super) fn cells(&self) -> impl Iterator<Item = char> + Clone + use<'a> {
        self.words().flat_map(str::chars)
    }

    /// The line's numbers, if it has exactly `N` and nothing else.
    pub(super) fn numbers<const N: usize>(&self) -> Option<[usize; N]> {
        let numbers: Option<Vec<usize>> = self.words().take(N + 1).map(|word| word.parse().ok()).collect();
        numbers?.try_into().ok()
    }

    /// Whether this is the `0 0` that ends a judge's input.
    pub(super) fn is_terminator(&self) -> bool {
        self.numbers() == Some([0, 0])
    }
}

/// The lines that are not blank. Where a web page put a blank line after every one, only a wider gap counts.
pub(super) fn split<'a>(text: &'a Text) -> Vec<Line<'a>> {
    // A line of brackets or commas alone is as good as blank.
    let filled = text.lines().filter(|line| number_words(line.text).next().is_some());
    let mut lines = Vec::from_iter(filled.map(|line| Line {
        text: line.text.trim(),
        number: line.number,
        class: line.class,
        is_apart: false,
    }));
    let gap = |pair: &[Line]| pair[1].number - pair[0].number;
    let gaps = || lines.windows(2).filter(|pair| !pair.iter().any(Line::is_words)).map(gap);
    // The first gap is often the one below a size, which tells little.
    let narrowest = gaps().skip(1).min().or(gaps().next()).unwrap_or(1);
    for index in 1..lines.len() {
        lines[index].is_apart = gap(&lines[index - 1..]) > narrowest;
    }
    lines
}
