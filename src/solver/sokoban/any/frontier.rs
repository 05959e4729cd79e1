//! The moves not yet tried, kept by the cell of feature space that they start from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::search::{Budget, Lease, Stop};

const TURNS_BETWEEN_RATINGS: u32 = 4;

/// What tells the cells of feature space apart. Each feature is better when lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features([u32; 5]);

impl Features {
    pub(super) fn of<const COUNT: usize>(values: [u32; COUNT]) -> Self {
        let mut features = Self::default();
        features.0[..COUNT].copy_from_slice(&values);
        features
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| own <= other)
    }
}

/// The number of a cell of feature space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bucket(usize);

#[derive(Debug)]
struct Queue<T> {
    features: Features,
    items: BinaryHeap<Reverse<T>>,
}

/// A priority queue for each cell. The cells take turns, so a heap of hopeless positions that look good holds up
/// only the cells that they fall in. A cell waits with the square of how many match or beat it in every feature, and
/// longer the heavier its next move is.
#[derive(Debug)]
pub(super) struct Frontier<T> {
    numbers: FxHashMap<Features, usize>,
    queues: Vec<Queue<T>>,
    /// For each cell, the round of its next turn. The soonest is on top.
    turns: BinaryHeap<Reverse<Turn>>,
    round: u64,
    /// A new cell goes next, so that a run of progress is followed at once.
    fresh: Option<usize>,
    len: usize,
    lease: Lease,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    round: u64,
    cell: usize,
    /// The cells that match or beat this one, itself included.
    rivals: u64,
    taken: u32,
}

impl<T: Ord> Frontier<T> {
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            numbers: FxHashMap::default(),
            queues: Vec::new(),
            turns: BinaryHeap::new(),
            round: 0,
            fresh: None,
            len: 0,
            lease: budget.lease(0)?,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bucket(&mut self, features: Features) -> Result<Bucket, Stop> {
        const BYTES_A_CELL: usize = 256;
        let cell = *self.numbers.entry(features).or_insert(self.queues.len());
        if cell == self.queues.len() {
            self.queues.push(Queue { features, items: BinaryHeap::new() });
            self.turns.push(Reverse(Turn { round: self.round + 1, cell, rivals: 1, taken: 0 }));
            self.fresh = Some(cell);
            self.lease.grow(BYTES_A_CELL)?;
        }
        Ok(Bucket(cell))
    }

    #[inline]
    pub(super) fn push(&mut self, bucket: Bucket, item: T) -> Result<(), Stop> {
        let queue = &mut self.queues[bucket.0].items;
        if queue.len() == queue.capacity() {
            let more = (queue.len() / 2).max(16);
            self.lease.grow(more * size_of::<T>())?;
            queue.reserve_exact(more);
        }
        queue.push(Reverse(item));
        self.len += 1;
        Ok(())
    }

    /// The cell whose turn it is; `None` when all are empty.
    pub(super) fn next_bucket(&mut self, weight: impl Fn(&T) -> u16) -> Option<Bucket> {
        if let Some(fresh) = self.fresh.take() {
            return Some(Bucket(fresh));
        }
        while self.len > 0 {
            let Reverse(turn) = &mut *self.turns.peek_mut().expect("each cell has a turn");
            let queue = &self.queues[turn.cell];
            if !queue.items.is_empty() && turn.taken % TURNS_BETWEEN_RATINGS == 0 {
                let dominates =
                    |other: &&Queue<T>| other.features.is_as_good_as(&queue.features) && !other.items.is_empty();
                turn.rivals = self.queues.iter().filter(dominates).count() as u64;
            }
            self.round = turn.round;
            turn.round += turn.rivals.pow(2) * (2 + u64::from(queue.items.peek().map_or(0, |next| weight(&next.0))));
            if !queue.items.is_empty() {
                turn.taken += 1;
                return Some(Bucket(turn.cell));
            }
        }
        None
    }

    #[inline]
    pub(super) fn pop(&mut self, bucket: Bucket) -> Option<T> {
        let Reverse(item) = self.queues[bucket.0].items.pop()?;
        self.len -= 1;
        Some(item)
    }
}
