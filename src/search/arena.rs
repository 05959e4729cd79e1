//! Flat storage for states, counted against a budget.

use std::ops::{Index, IndexMut};

use super::pages::{HUGE_PAGE_BYTES, prefer_huge_pages};
use super::{Budget, Lease, Stop};

const FIRST_CHUNK_BYTES: usize = 2048;

/// A growing list of rows, each of `width` values. Rows are numbered with `u32`, from 0.
///
/// Each chunk is twice the one before, and none ever moves, so growing takes no time. A chunk is leased bit by bit
/// as it fills, since pages that were never written take no memory.
#[derive(Debug)]
pub(crate) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    width: usize,
    /// The first chunk holds `1 << first_bits` rows.
    first_bits: u32,
    len: u32,
    leased_rows: u32,
    lease: Lease,
}

impl<T: Copy> Arena<T> {
    pub(crate) fn new(width: usize, budget: &Budget) -> Result<Self, Stop> {
        let first_bits = (FIRST_CHUNK_BYTES / (width * size_of::<T>()).max(1)).max(1).ilog2();
        Ok(Self { chunks: Vec::new(), width, first_bits, len: 0, leased_rows: 0, lease: budget.lease(0)? })
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    /// Forgets all rows, and keeps the first chunk.
    pub(crate) fn clear(&mut self) {
        self.chunks.truncate(1);
        self.chunks.iter_mut().for_each(Vec::clear);
        self.len = 0;
        self.leased_rows = self.leased_rows.min(1 << self.first_bits);
    }

    /// Adds a row and gives its number.
    #[inline(always)]
    pub(crate) fn push(&mut self, row: &[T]) -> Result<u32, Stop> {
        debug_assert_eq!(row.len(), self.width);
        if self.len == self.leased_rows {
            self.grow()?;
        }
        self.chunks.last_mut().expect("growing leaves a chunk").extend_from_slice(row);
        self.len += 1;
        Ok(self.len - 1)
    }

    #[inline(always)]
    pub(crate) fn row(&self, number: u32) -> &[T] {
        let (chunk, row) = self.place(number);
        &self.chunks[chunk][row * self.width..][..self.width]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, number: u32) -> &mut [T] {
        let (chunk, row) = self.place(number);
        &mut self.chunks[chunk][row * self.width..][..self.width]
    }

    /// The chunk, and the row within it.
    #[inline(always)]
    fn place(&self, number: u32) -> (usize, usize) {
        let shifted = u64::from(number) + (1 << self.first_bits);
        let bits = (shifted | 1).ilog2();
        ((bits - self.first_bits) as usize, (shifted ^ 1 << bits) as usize)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let (chunk, row) = self.place(self.len);
        let chunk_rows = 1 << (self.first_bits as usize + chunk);
        let rows = (chunk_rows / 16).max(1 << self.first_bits).min(chunk_rows - row);
        let leased_rows = u32::try_from(self.len as usize + rows).map_err(|_| Stop::Memory)?;
        let bytes = leased_rows as usize * self.width * size_of::<T>();
        // The last huge page is resident as a whole, however little of it is written.
        self.lease.resize(bytes + if bytes > HUGE_PAGE_BYTES { HUGE_PAGE_BYTES } else { 0 })?;
        if chunk == self.chunks.len() {
            let mut values = Vec::new();
            values.try_reserve_exact(chunk_rows * self.width).map_err(|_| Stop::Memory)?;
            prefer_huge_pages(&mut values);
            self.chunks.push(values);
        }
        self.leased_rows = leased_rows;
        Ok(())
    }
}

/// For an arena of width one.
impl<T: Copy> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        debug_assert_eq!(self.width, 1);
        let (chunk, row) = self.place(number);
        &self.chunks[chunk][row]
    }
}

impl<T: Copy> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        debug_assert_eq!(self.width, 1);
        let (chunk, row) = self.place(number);
        &mut self.chunks[chunk][row]
    }
}
