//! A level beside its variants, with where they differ and their figures.

use super::checks::{self, Checked, Work};
use super::scheduler::Job;
use super::{Knowledge, Scheduler, Settings, Task, Urgency};
use crate::editor::{Document, Entry, Revision, differing_cells};
use crate::grid::Cell;

pub(crate) struct Compared {
    pub(crate) entry: Entry,
    pub(crate) is_checked: bool,
    /// Known once it is checked.
    pub(crate) has_faults: bool,
}

pub(crate) struct VariantComparison {
    /// The state of the document that it shows.
    state: Revision,
    /// The level as it is, and then its variants.
    boards: Vec<Compared>,
    differences: Task<Vec<Vec<Cell>>>,
    checks: Job<Checked>,
}

impl VariantComparison {
    pub(super) fn new(document: &Document, settings: &Settings, knowledge: &Knowledge, scheduler: &Scheduler) -> Self {
        let variants = document.level().variants.iter().cloned().map(Entry::new);
        let entries: Vec<Entry> = [document.entry().clone()].into_iter().chain(variants).collect();
        let levels: Vec<_> = entries.iter().map(|entry| entry.level.clone()).collect();
        Self {
            state: document.state(),
            boards: entries
                .iter()
                .cloned()
                .map(|entry| Compared { entry, is_checked: false, has_faults: false })
                .collect(),
            differences: scheduler.compute(Urgency::Prompt, move |_| {
                levels.iter().map(|level| differing_cells(&level.board, &levels[0].board)).collect()
            }),
            checks: checks::start(entries, Work::Check, settings.time_limit(), knowledge, scheduler),
        }
    }

    pub(crate) fn boards(&self) -> &[Compared] {
        &self.boards
    }

    /// The cells in which the board at `index` is not as the level is now, once they are known.
    pub(crate) fn differences(&self, index: usize) -> Option<&[Cell]> {
        Some(self.differences.result()?.get(index)?)
    }

    pub(crate) fn update(
        &mut self,
        document: &Document,
        settings: &Settings,
        knowledge: &Knowledge,
        scheduler: &Scheduler,
    ) {
        if self.state != document.state() {
            *self = Self::new(document, settings, knowledge, scheduler);
        }
        for checked in self.checks.poll() {
            if let Some(board) = self.boards.iter_mut().find(|board| board.entry.revision == checked.revision) {
                board.is_checked = true;
                board.has_faults = checked.has_faults;
            }
        }
    }
}
