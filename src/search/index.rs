//! A hash table of numbers, for states that are kept elsewhere.

use super::pages::prefer_huge_pages;
use super::{Budget, Lease, Stop, prefetch};

const FIRST_SLOTS: usize = 64;

/// It narrows a lookup down and never decides one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hash(u32);

#[inline(always)]
pub(crate) fn hash_words(words: &[u64]) -> Hash {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    };
    Hash((words.iter().fold(ODD.rotate_left(17), fold).wrapping_mul(ODD) >> 32) as u32)
}

/// Where a missing state belongs. It is good until the index next changes.
#[derive(Debug)]
pub(crate) struct Vacancy {
    place: usize,
    hash: Hash,
}

/// Open addressing with linear probing. A slot is 0, or a state's hash above its number plus one.
#[derive(Debug)]
pub(crate) struct HashIndex {
    slots: Vec<u64>,
    lease: Lease,
    budget: Budget,
}

impl HashIndex {
    pub(crate) fn new(budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.lease(FIRST_SLOTS * size_of::<u64>())?;
        Ok(Self { slots: vec![0; FIRST_SLOTS], lease, budget: budget.clone() })
    }

    /// Forgets all states, in a time that does not depend on how many there were.
    pub(crate) fn clear(&mut self) {
        self.slots.truncate(FIRST_SLOTS);
        self.slots.fill(0);
    }

    /// Makes room for `total` states in all. Call it before looking for one that may be added.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, total: usize) -> Result<(), Stop> {
        if total > self.slots.len() / 8 * 5 { self.grow((total * 2).next_power_of_two()) } else { Ok(()) }
    }

    /// The number with this hash for which `is_it` holds.
    #[inline(always)]
    pub(crate) fn find(&self, hash: Hash, is_it: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let mut place = home(hash, self.slots.len());
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Err(Vacancy { place, hash });
            }
            if (slot >> 32) as u32 == hash.0 && is_it(slot as u32 - 1) {
                return Ok(slot as u32 - 1);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self, vacancy: Vacancy, number: u32) {
        self.slots[vacancy.place] = u64::from(vacancy.hash.0) << 32 | u64::from(number + 1);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: Hash) {
        prefetch(&self.slots[home(hash, self.slots.len())]);
    }

    /// A guess at the number with this hash, made without a branch, for prefetching. It is 0 or a stored number.
    #[inline(always)]
    pub(crate) fn guess(&self, hash: Hash) -> u32 {
        let place = home(hash, self.slots.len());
        (0..3).fold(0, |guess, ahead| {
            let slot = self.slots[(place + ahead) & (self.slots.len() - 1)];
            std::hint::select_unpredictable((slot >> 32) as u32 == hash.0, (slot as u32).saturating_sub(1), guess)
        })
    }

    /// A slot's place follows from the hash in it, so growing reads no state and writes in order.
    #[cold]
    fn grow(&mut self, len: usize) -> Result<(), Stop> {
        let lease = self.budget.lease(len * size_of::<u64>())?;
        let mut slots = vec![0; len];
        prefer_huge_pages(&mut slots);
        let mut taken = [0; 64];
        for (count, part) in self.slots.chunks(taken.len()).enumerate() {
            if count % 1024 == 1023 {
                self.budget.check()?;
            }
            // Whether a slot is taken cannot be predicted, so they are gathered without a branch.
            let mut found = 0;
            for &slot in part {
                taken[found % taken.len()] = slot;
                found += usize::from(slot != 0);
            }
            for &slot in &taken[..found] {
                let mut place = home(Hash((slot >> 32) as u32), len);
                while slots[place] != 0 {
                    place = (place + 1) & (len - 1);
                }
                slots[place] = slot;
            }
        }
        (self.slots, self.lease) = (slots, lease);
        Ok(())
    }
}

#[inline(always)]
fn home(hash: Hash, slots: usize) -> usize {
    ((u128::from(hash.0) * slots as u128) >> 32) as usize
}
