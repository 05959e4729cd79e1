//! The connected pieces of a mask.

use std::collections::VecDeque;

use super::{Cell, Grid};

impl Grid<bool> {
    /// Folds the cells of each piece, which are joined side to side, with `add`. Unlike a flood for each, it takes time
    /// in proportion to the mask however many pieces there are.
    pub(crate) fn fold_pieces<T: Default>(mut self, add: impl Fn(&mut T, Cell)) -> impl Iterator<Item = T> {
        let (size, mut pending) = (self.size(), VecDeque::new());
        size.cells().filter_map(move |start| {
            std::mem::take(&mut self[start]).then_some(())?;
            let mut piece = T::default();
            pending.push_back(start);
            while let Some(cell) = pending.pop_front() {
                add(&mut piece, cell);
                pending.extend(size.neighbours(cell).filter(|&next| std::mem::take(&mut self[next])));
            }
            Some(piece)
        })
    }
}
