//! Putting moves in order.

use crate::sokoban::Spot;

/// Several small numbers packed into one that sorts as they do. Built from the most significant field down. Lower is
/// better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(pub(super) u64);

impl Rank {
    /// Appends a field of `bits` bits in which less is better. A value too large for it counts as the largest.
    #[inline]
    pub(super) fn low(self, value: u32, bits: u32) -> Self {
        Self(self.0 << bits | u64::from(value.min((1 << bits) - 1)))
    }

    /// Appends a field in which more is better.
    #[inline]
    pub(super) fn high(self, value: u32, bits: u32) -> Self {
        self.low(((1u32 << bits) - 1).saturating_sub(value), bits)
    }
}

/// Which of two macro moves that are otherwise alike goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Length {
    Short,
    Long,
    Either,
}

/// How a strategy breaks ties.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ties {
    pub(super) length: Length,
    pub(super) seed: u32,
}

impl Ties {
    pub(super) const BITS: u32 = 7;

    pub(super) const fn shortest_first(self) -> Self {
        Self { length: Length::Short, ..self }
    }

    /// Fits in [`Ties::BITS`].
    #[inline]
    pub(super) fn rank(self, from: Spot, to: Spot, pushes: u32) -> u32 {
        const LONGEST: u32 = 60;
        let noise = noise(self.seed, from, to);
        match self.length {
            Length::Short => 2 * pushes.min(LONGEST) + noise / 32,
            Length::Long => 2 * LONGEST.saturating_sub(pushes) + noise / 32,
            Length::Either => noise / 2,
        }
    }
}

/// Keeps the `count` least items, in order.
#[inline]
pub(super) fn keep_best<T: Ord>(best: &mut Vec<T>, count: usize, item: T) {
    if best.len() < count || item < best[count - 1] {
        best.truncate(count - 1);
        best.insert(best.partition_point(|other| *other < item), item);
    }
}

/// A number below 256 that breaks ties between moves, differently for each `seed`.
#[inline]
pub(super) fn noise(seed: u32, from: Spot, to: Spot) -> u32 {
    let mixed = (from.0 << 16 ^ to.0 ^ seed.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24
}
