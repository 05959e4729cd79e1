//! The list of levels: what their stored solutions say, "Check all", and the search by title.

use std::sync::{Arc, Weak};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{self, Checked, Work};
use crate::analysis::Verdict;
use crate::editor::{Document, Entry, LevelId, Revision};
use crate::i18n::t;
use crate::puzzle::{Level, Step};
use crate::workbench::stage::is_quick;
use crate::workbench::{Job, Knowledge, Outbox, Scheduler, Task, Urgency};

/// Solutions to be stored, each with the board that it solves.
pub(super) type Found = Vec<(Revision, Vec<Step>)>;

/// Changes when the matches do, and when a check or the replaying of stored solutions ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Listing(usize);

struct Checking {
    job: Job<Checked>,
    total: usize,
    done: usize,
    solvable: usize,
    unsolvable: usize,
    /// `None` if nothing is to be stored.
    found: Option<Found>,
}

#[derive(Default)]
pub(crate) struct LevelIndex {
    /// Each level as it was when its stored solutions were last replayed.
    replayed: FxHashMap<LevelId, Weak<Level>>,
    /// The state of the document that `replayed` is up to date with.
    replayed_at: Option<Revision>,
    replaying: Option<Task<()>>,
    /// The boards in which a check found faults.
    faulty: FxHashSet<Revision>,
    checking: Option<Checking>,
    found: Option<Found>,
    query: String,
    matches: Vec<usize>,
    matched: Option<(String, Revision)>,
    listing: Listing,
}

impl LevelIndex {
    /// Whether the level has faults. Of a large one that is only known once it has been checked.
    pub(crate) fn has_faults(&self, entry: &Entry) -> bool {
        if is_quick(entry.area().size) {
            !entry.level.board.faults().is_empty()
        } else {
            self.faulty.contains(&entry.revision)
        }
    }

    pub(super) fn was_found_faulty(&self, entry: &Entry) -> bool {
        self.faulty.contains(&entry.revision)
    }

    /// Adds what the stored solutions say to `knowledge`, in the background, for each level that is new or changed.
    pub(super) fn replay_stored(&mut self, document: &Document, knowledge: &Knowledge, scheduler: &Scheduler) {
        if Task::finish(&mut self.replaying).is_some() {
            self.listing.0 += 1;
        }
        if self.replaying.is_some() || self.replayed_at == Some(document.state()) {
            return;
        }
        self.replayed_at = Some(document.state());
        let mut changed = Vec::new();
        for entry in document.entries().iter().filter(|entry| !entry.level.solutions.is_empty()) {
            let before = self.replayed.insert(entry.id, Arc::downgrade(&entry.level));
            if before.is_none_or(|before| before.as_ptr() != Arc::as_ptr(&entry.level)) {
                changed.push(entry.clone());
            }
        }
        if changed.is_empty() {
            return;
        }
        let knowledge = knowledge.clone();
        self.replaying = Some(scheduler.compute(Urgency::Bulk, move |worker| {
            for entry in changed.iter().take_while(|_| !worker.control().is_cancelled()) {
                if let Ok(puzzle) = entry.level.board.check() {
                    knowledge.add(entry.board_id(), &Verdict::from_stored(&entry.level, &puzzle));
                }
            }
        }));
    }

    /// How many levels are checked, and of how many, while "Check all" runs.
    pub(crate) fn check_progress(&self) -> Option<(usize, usize)> {
        self.checking.as_ref().map(|checking| (checking.done, checking.total))
    }

    /// What it has found so far is still stored.
    pub(crate) fn stop_checking(&mut self) {
        if let Some(found) = self.checking.take().and_then(|checking| checking.found) {
            self.found.get_or_insert_default().extend(found);
        }
        self.listing.0 += 1;
    }

    /// The solutions of a check that has ended, if it was to store them.
    pub(super) fn take_found(&mut self) -> Option<Found> {
        self.found.take()
    }

    /// The solutions that wait to be stored, also those of a check that goes on.
    pub(super) fn take_found_so_far(&mut self) -> Found {
        let mut all = self.found.take().unwrap_or_default();
        if let Some(Checking { found: Some(found), .. }) = &mut self.checking {
            all.append(found);
        }
        all
    }

    pub(super) fn has_found(&self) -> bool {
        let running = self.checking.as_ref().and_then(|checking| checking.found.as_ref());
        running.into_iter().chain(&self.found).any(|found| !found.is_empty())
    }

    /// Whether a check is running that is to store what it finds.
    pub(super) fn is_finding(&self) -> bool {
        self.checking.as_ref().is_some_and(|checking| checking.found.is_some())
    }

    pub(super) fn listing(&self) -> Listing {
        self.listing
    }

    /// The indices of the levels whose title or author holds the query, or whose number it is.
    pub(crate) fn matches(&self) -> &[usize] {
        &self.matches
    }

    pub(crate) fn query(&self) -> &str {
        &self.query
    }

    pub(super) fn set_query(&mut self, query: String) {
        self.query = query;
    }

    pub(super) fn update_matches(&mut self, document: &Document) {
        let key = Some((self.query.trim().to_lowercase(), document.state()));
        if let Some((query, _)) = key.as_ref().filter(|_| self.matched != key) {
            let number = query.parse::<usize>().ok();
            let is_match = |&index: &usize| {
                let about = &document.entries()[index].level.about;
                let holds_query = |text: &str| text.to_lowercase().contains(query);
                query.is_empty() || number == Some(index + 1) || holds_query(&about.title) || holds_query(&about.author)
            };
            self.matches = (0..document.entries().len()).filter(is_match).collect();
            (self.matched, self.listing) = (key, Listing(self.listing.0 + 1));
        }
    }

    /// Takes the place of any check that is running.
    pub(super) fn check<'a>(
        &mut self,
        entries: impl IntoIterator<Item = &'a Entry>,
        work: Work,
        time_limit: Option<Duration>,
        knowledge: &Knowledge,
        scheduler: &Scheduler,
    ) {
        self.stop_checking();
        let levels = Vec::from_iter(entries.into_iter().cloned());
        let (total, found) = (levels.len(), (work != Work::Check).then(Vec::new));
        let job = checks::start(levels, work, time_limit, knowledge, scheduler);
        self.checking = Some(Checking { job, total, done: 0, solvable: 0, unsolvable: 0, found });
    }

    /// Follows the check that is running.
    pub(super) fn update(&mut self, outbox: &mut Outbox) {
        let Some(checking) = &mut self.checking else { return };
        for Checked { revision, has_faults, is_solvable, to_store } in checking.job.poll() {
            self.faulty.extend(has_faults.then_some(revision));
            checking.done += 1;
            checking.solvable += usize::from(is_solvable == Some(true));
            checking.unsolvable += usize::from(is_solvable == Some(false));
            if let Some(found) = &mut checking.found {
                found.extend(to_store.map(|moves| (revision, moves)));
            }
        }
        let Checking { total, solvable, unsolvable, .. } = *checking;
        if !checking.job.is_running() {
            self.stop_checking();
            let other = total - solvable - unsolvable;
            outbox.notify(t!("notice-checked", solvable = solvable, unsolvable = unsolvable, other = other));
        }
    }
}
