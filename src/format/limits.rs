//! How much a collection may hold.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

use super::native::{about_bytes, level_bytes};
use super::{Cause, Error};
use crate::puzzle::{About, Collection, Level, MAX_SIDE};

pub(super) const MAX_MEBIBYTES: usize = 64;
/// The most bytes in a file, and in a collection written out as RON.
pub(crate) const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
pub(super) const MAX_LEVELS: usize = 200_000;
/// The deepest that run-length groups and XML elements may nest.
pub(super) const MAX_NESTING: usize = 32;

/// A row, a key, and a line of notes or moves each take at least this in RON.
pub(super) const LEAST_BYTES_PER_LINE: usize = 12;

/// An upper bound of what part of a collection takes against the limits.
///
/// A collection weighs the sum of its levels and its own [`About`]. What passes [`Weight::check`] can be saved as RON
/// and opened again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weight {
    bytes: usize,
    levels: usize,
    oversized_boards: usize,
}

impl Weight {
    pub(crate) fn of_level(level: &Level) -> Self {
        let size = level.board.size();
        Self {
            bytes: level_bytes(level),
            levels: 1,
            oversized_boards: usize::from(size.width.max(size.height) > MAX_SIDE),
        }
    }

    /// The weight of a collection's own words.
    pub(crate) fn of_about(about: &About) -> Self {
        Self { bytes: about_bytes(about), ..Self::default() }
    }

    pub(crate) fn of_collection(collection: &Collection) -> Self {
        Self::of_about(&collection.about) + collection.levels.iter().map(Self::of_level).sum()
    }

    /// No fewer than it takes as RON.
    pub(crate) fn bytes(self) -> usize {
        self.bytes
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        if self.oversized_boards > 0 {
            Err(Cause::BoardTooLarge.into())
        } else if self.levels > MAX_LEVELS {
            Err(Cause::TooManyLevels.into())
        } else if self.bytes > MAX_BYTES {
            Err(Cause::TooMuchContent.into())
        } else {
            Ok(())
        }
    }

    fn combine(self, other: Self, operation: fn(usize, usize) -> usize) -> Self {
        Self {
            bytes: operation(self.bytes, other.bytes),
            levels: operation(self.levels, other.levels),
            oversized_boards: operation(self.oversized_boards, other.oversized_boards),
        }
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, usize::saturating_add)
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Weight {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, usize::saturating_sub)
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), Add::add)
    }
}

/// Refuses a text with more lines than could fit, before a reader makes a list of them.
pub(super) fn check_line_count(text: &str) -> Result<(), Error> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let most = MAX_BYTES / LEAST_BYTES_PER_LINE;
    if text.len() > most && lines.nth(most).is_some() { Err(Cause::TooMuchContent.into()) } else { Ok(()) }
}

/// What a reader has taken so far. It stops a small file that expands to a huge one before the memory is gone.
#[derive(Clone, Default)]
pub(super) struct Tally {
    weight: Weight,
    /// `None` for no limit.
    memory_left: Option<usize>,
}

impl Tally {
    pub(super) fn new(memory_limit_bytes: Option<usize>) -> Self {
        Self { weight: Weight::default(), memory_left: memory_limit_bytes }
    }

    /// Counts a level that begins on `line`, and hands it back.
    pub(super) fn admit(&mut self, level: Level, line: usize) -> Result<Level, Error> {
        self.weight += Weight::of_level(&level);
        self.weight.check().map_err(|error| error.cause.at(line))?;
        self.hold(|| level.memory_bytes()).map(|()| level)
    }

    /// Counts moves or words on `line`, which will take at least `count` bytes in RON.
    pub(super) fn admit_bytes(&mut self, count: usize, line: usize) -> Result<(), Error> {
        self.weight.bytes = self.weight.bytes.saturating_add(count);
        self.weight.check().map_err(|error| error.cause.at(line))?;
        self.hold(|| 2 * count)
    }

    /// Counts memory that stays in use until the reading ends. With no limit it is not even measured.
    pub(super) fn hold(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Error> {
        if let Some(left) = &mut self.memory_left {
            *left = left.checked_sub(bytes()).ok_or(Cause::OutOfMemory)?;
        }
        Ok(())
    }
}

/// The items in order. Their memory is given back as they go, so that turning one long list into another never needs
/// room for both.
pub(crate) fn drain_releasing<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.reverse();
    std::iter::from_fn(move || {
        if items.len() % 4096 == 4095 {
            items.shrink_to_fit();
        }
        items.pop()
    })
}
