//! The searches that are running, for the threads that look at their progress.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::search::Control;

/// Its clones share one list.
#[derive(Clone, Default)]
pub(super) struct Searches(Arc<Mutex<BTreeMap<usize, Control>>>);

impl Searches {
    /// Runs `search`, which reports to `control`, as the search for level `number`.
    pub(super) fn watch<R>(&self, number: usize, control: &Control, search: impl FnOnce() -> R) -> R {
        self.running().insert(number, control.clone());
        let result = search();
        self.running().remove(&number);
        result
    }

    /// By level number. No call of [`Searches::watch`] returns while this is held.
    pub(super) fn running(&self) -> MutexGuard<'_, BTreeMap<usize, Control>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
