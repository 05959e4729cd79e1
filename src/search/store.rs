//! A set of packed states.

use super::{Arena, Budget, HashIndex, Stop, hash_words};

/// Numbers each distinct key of a fixed number of words, from 0 in the order of arrival. Keys are compared in full.
#[derive(Debug)]
pub(crate) struct StateStore {
    keys: Arena<u64>,
    index: HashIndex,
}

impl StateStore {
    pub(crate) fn new(key_words: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { keys: Arena::new(key_words, budget)?, index: HashIndex::new(budget)? })
    }

    pub(crate) fn clear(&mut self) {
        self.keys.clear();
        self.index.clear();
    }

    #[inline]
    pub(crate) fn key(&self, number: u32) -> &[u64] {
        self.keys.row(number)
    }

    #[inline]
    pub(crate) fn find(&self, key: &[u64]) -> Option<u32> {
        self.index.find(hash_words(key), |number| self.key(number).iter().eq(key)).ok()
    }

    /// The key's number, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u64]) -> Result<(u32, bool), Stop> {
        self.index.reserve(self.keys.len() as usize + 1)?;
        match self.index.find(hash_words(key), |number| self.key(number).iter().eq(key)) {
            Ok(number) => Ok((number, false)),
            Err(vacancy) => {
                let number = self.keys.push(key)?;
                self.index.fill(vacancy, number);
                Ok((number, true))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Control;

    #[test]
    fn keys_keep_their_numbers_until_the_store_is_cleared() {
        let mut store = StateStore::new(3, &Budget::unlimited()).unwrap();
        let key = |number: u32| [7, u64::from(number % 300), u64::from(number / 300) << 50];
        for is_new in [true, false, true, false] {
            if is_new {
                store.clear();
            }
            for number in 0..40_000 {
                assert_eq!(store.insert(&key(number)), Ok((number, is_new)));
                assert_eq!(store.key(number), key(number));
            }
        }
    }

    #[test]
    fn a_full_store_stops_within_its_limit() {
        let mut store = StateStore::new(1, &Budget::new(&Control::default(), None, 100_000)).unwrap();
        let stored = (0..).take_while(|&key| store.insert(&[key]).is_ok()).count();
        assert!((2_000..100_000 / 16).contains(&stored), "{stored}");
    }
}
