//! A short name for a board's contents.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use crate::puzzle::Board;

/// Equal boards have the same. It is 128 bits of a hash whose keys are drawn anew in each run, so different boards do
/// not, by chance or by design.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoardId([u64; 2]);

impl BoardId {
    pub(crate) fn of(board: &Board) -> Self {
        static KEYS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
        let Some(grid) = board.squares() else { return Self(KEYS.each_ref().map(|key| key.hash_one(board))) };
        // Bytes are hashed many at a time, and squares only one by one.
        let bytes = Vec::from_iter(grid.values().iter().map(|square| square.bits()));
        Self(KEYS.each_ref().map(|key| key.hash_one((board.kind(), board.size(), &bytes))))
    }
}
