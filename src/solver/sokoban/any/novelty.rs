//! Which macro moves a search has seen to be possible.
//!
//! Most moves only shuffle boxes that were free anyway. One that lets another box go somewhere new is far more likely
//! to matter, so the position that it leads to has no weight.

use crate::search::{Budget, Lease, Stop};
use crate::sokoban::{Layout, Spot};

const MAX_BITS: usize = 1 << 24;

/// A bit for each context and each pair of spots. Some share a bit.
#[derive(Debug)]
pub(super) struct Novelty {
    bits: Vec<u64>,
    spots: usize,
    _lease: Lease,
}

impl Novelty {
    pub(super) fn new(layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let spots = (layout.live_count() + 1) | 1;
        let wanted = (spots * spots).saturating_mul(2 * layout.boxes.len());
        let words = wanted.clamp(64, MAX_BITS).next_power_of_two() / 64;
        Ok(Self { _lease: budget.lease(words * size_of::<u64>())?, bits: vec![0; words], spots })
    }

    /// One number for a position's `features`. The factors spread the combinations over the table.
    pub(super) fn context(features: [u32; 3]) -> u32 {
        features
            .into_iter()
            .zip([7, 1013, 50_021])
            .fold(0, |sum, (value, factor)| sum.wrapping_add(value.wrapping_mul(factor)))
    }

    /// Whether this macro move is new in this context.
    #[inline]
    pub(super) fn note(&mut self, context: u32, from: Spot, to: Spot) -> bool {
        let bit = (context as usize * self.spots + from.index()).wrapping_mul(self.spots).wrapping_add(to.index());
        let word = (bit / 64) & (self.bits.len() - 1);
        let before = self.bits[word];
        self.bits[word] |= 1 << (bit % 64);
        self.bits[word] != before
    }
}
