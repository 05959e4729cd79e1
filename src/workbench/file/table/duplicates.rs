//! Which levels of the document are the same as another, or similar.

use rustc_hash::FxHashMap;

use crate::analysis::{Group, Likeness, duplicates};
use crate::editor::{Document, Entry, LevelId, Revision};
use crate::workbench::{Scheduler, Task, Urgency};

#[derive(Clone, Copy)]
pub(crate) struct Duplicate {
    /// The closest likeness that it has.
    pub(crate) likeness: Likeness,
    /// The index of a level that it is so like.
    pub(crate) other: usize,
    /// The first level that it is similar to, and the first that is the same. Sorting by it brings groups together.
    pub(super) order: [usize; 2],
}

#[derive(Default)]
pub(super) struct Duplicates {
    /// It stays while the next search runs, so that the table does not go blank after each change.
    found: FxHashMap<LevelId, Duplicate>,
    search: Option<Task<FxHashMap<LevelId, Duplicate>>>,
    searched: Option<Revision>,
}

impl Duplicates {
    pub(super) fn of(&self, entry: &Entry) -> Option<Duplicate> {
        self.found.get(&entry.id).copied()
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Says whether there is a new result.
    pub(super) fn update(&mut self, document: &Document, scheduler: &Scheduler) -> bool {
        if self.searched.replace(document.state()) != self.searched {
            let entries = document.entries().to_vec();
            self.search = Some(scheduler.compute(Urgency::Bulk, move |worker| {
                let groups = duplicates(entries.iter().map(|entry| &entry.level.board), &worker.budget(None));
                by_level(&groups.unwrap_or_default(), &entries)
            }));
        }
        Task::finish(&mut self.search).map(|found| self.found = found).is_some()
    }
}

/// The groups of the same levels must come first.
fn by_level(groups: &[Group], entries: &[Entry]) -> FxHashMap<LevelId, Duplicate> {
    let mut found = FxHashMap::default();
    for &Group { likeness, ref levels } in groups {
        for &index in levels {
            let other = levels[usize::from(index == levels[0])];
            let first_same = if likeness == Likeness::Same { levels[0] } else { index };
            let duplicate = Duplicate { likeness, other, order: [0, first_same] };
            found.entry(entries[index].id).or_insert(duplicate).order[0] = levels[0];
        }
    }
    found
}
