//! Positions packed into words, as keys of a table of states.

use super::{Layout, Spot, spot::members_of};

/// Packs the squirrel and the boxes into words, with as few bits for each as the layout allows.
#[derive(Debug)]
pub(crate) struct Packer {
    bits: usize,
    key: Vec<u64>,
}

impl Packer {
    pub(crate) fn new(layout: &Layout, boxes: usize) -> Self {
        let bits = layout.len().ilog2() as usize + 1;
        Self { bits, key: vec![0; (boxes + 1).div_ceil(64 / bits)] }
    }

    /// The length of a key.
    pub(crate) fn words(&self) -> usize {
        self.key.len()
    }

    /// `boxes` must be in ascending order. They may be fewer than it was made for.
    #[inline]
    pub(crate) fn pack(&mut self, boxes: &[Spot], squirrel: Spot) -> &[u64] {
        let mut spots = boxes.iter().chain([&squirrel]);
        for word in &mut self.key {
            let mut fields = 0;
            let mut shift = 0;
            while shift + self.bits <= 64
                && let Some(spot) = spots.next()
            {
                fields |= u64::from(spot.0) << shift;
                shift += self.bits;
            }
            *word = fields;
        }
        &self.key
    }

    /// Replaces the content of `boxes`, and gives the squirrel.
    #[inline]
    pub(crate) fn unpack(&self, key: &[u64], boxes: &mut Vec<Spot>) -> Spot {
        boxes.clear();
        for mut fields in key.iter().copied() {
            // No floor spot is 0.
            while fields != 0 {
                boxes.push(Spot((fields & ((1 << self.bits) - 1)) as u32));
                fields >>= self.bits;
            }
        }
        boxes.pop().expect("a key holds the squirrel")
    }
}

/// Packs a bit for each live spot, and the squirrel in the last sixteen. The boxes may come in any order and number.
#[derive(Debug)]
pub(crate) struct BitKey(Vec<u64>);

impl BitKey {
    const SQUIRREL_SHIFT: usize = 48;

    /// The layout must have fewer than 65,536 spots.
    pub(crate) fn new(layout: &Layout) -> Self {
        Self(vec![0; (layout.live_count() + 1 + u16::BITS as usize).div_ceil(64)])
    }

    pub(crate) fn words(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn pack(&mut self, boxes: &[Spot], squirrel: Spot) -> &[u64] {
        self.0.fill(0);
        for spot in boxes {
            spot.put(&mut self.0);
        }
        *self.0.last_mut().expect("a key has a word") |= u64::from(squirrel.0) << Self::SQUIRREL_SHIFT;
        &self.0
    }

    /// In ascending order.
    pub(crate) fn boxes(key: &[u64]) -> impl Iterator<Item = Spot> {
        let (last, words) = key.split_last().expect("a key has a word");
        members_of(words.iter().copied().chain([last & ((1 << Self::SQUIRREL_SHIFT) - 1)]))
    }

    pub(crate) fn squirrel(key: &[u64]) -> Spot {
        Spot((key[key.len() - 1] >> Self::SQUIRREL_SHIFT) as u32)
    }
}
