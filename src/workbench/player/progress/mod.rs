//! The player's progress as this window knows it, kept in step with the store in the background.

mod exchange;
mod solved;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(super) use exchange::Exchange;
pub(crate) use solved::{Solved, SolvedMarks};

use crate::editor::Revision;
use crate::i18n::{one_line, t};
use crate::storage::progress::{BoardKey, Change, Contents, Error, KeptAttempt, Place, Record, Store, Synced, Update};
use crate::workbench::{Outbox, Scheduler, Task, Urgency};

/// The least time between two writes.
const PAUSE: Duration = Duration::from_millis(200);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
const WAIT_ON_EXIT: Duration = Duration::from_secs(10);

pub(crate) struct Progress {
    store: Store,
    /// What is stored, with `pending` applied.
    contents: Contents,
    /// The updates that the store may lack, oldest first.
    pending: Vec<Update>,
    /// With how many of `pending` it writes.
    sync: Option<(usize, Task<Result<Synced, Error>>)>,
    stamp: Option<u64>,
    is_loaded: bool,
    /// Whether to look at the store even with nothing to write.
    is_stale: bool,
    is_failing: bool,
    /// Whether the store is a later release's, and so not to be tried again.
    is_foreign: bool,
    next_sync_at: Duration,
    /// Changes whenever a level may have become solved.
    wins: Revision,
}

impl Progress {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self {
            store: Store::new(folder),
            contents: Contents::default(),
            pending: Vec::new(),
            sync: None,
            stamp: None,
            is_loaded: false,
            is_stale: true,
            is_failing: false,
            is_foreign: false,
            next_sync_at: Duration::ZERO,
            wins: Revision::fresh(),
        }
    }

    /// Whether the store has been read, or has been found unreadable.
    pub(super) fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    #[cfg(test)]
    pub(crate) fn is_written(&self) -> bool {
        self.pending.is_empty() || self.is_failing
    }

    /// Looks for what other windows have stored.
    pub(crate) fn refresh(&mut self) {
        self.is_stale = true;
    }

    /// In the stored orientation, which is enough for counting.
    pub(crate) fn stored(&self, name: &str) -> Option<&Arc<Record>> {
        self.contents.records.get(name)
    }

    /// Turned to suit the board that `key` is of, and without its attempts.
    pub(crate) fn record(&self, key: &BoardKey) -> Record {
        self.stored(&key.name).map(|record| record.turned(key.symmetry.inverse())).unwrap_or_default()
    }

    /// Turned to suit the board that `key` is of.
    pub(super) fn last_attempt(&self, key: &BoardKey) -> Option<KeptAttempt> {
        Some(self.stored(&key.name)?.attempts.last()?.turned(key.symmetry.inverse()))
    }

    /// The latest first.
    pub(super) fn places(&self) -> &[Place] {
        &self.contents.places
    }

    pub(super) fn set_place(&mut self, place: Place) {
        self.add(Update::Place(place));
    }

    /// `change` suits the board that `key` is of.
    pub(super) fn change(&mut self, key: &BoardKey, title: &str, change: Change) {
        let change = match change {
            Change::Game { base, now, clock, attempt } => Change::Game {
                base: base.turned(key.symmetry),
                now: now.turned(key.symmetry),
                clock,
                attempt: attempt.map(|attempt| attempt.turned(key.symmetry).into()),
            },
            Change::Merge(record) => {
                self.wins = Revision::fresh();
                Change::Merge(record.turned(key.symmetry).into())
            }
            Change::DeleteSnapshot(mut snapshot) => {
                snapshot.game = snapshot.game.turned(key.symmetry);
                Change::DeleteSnapshot(snapshot)
            }
        };
        self.add(Update::Record { name: key.name.clone(), title: one_line(title), change });
    }

    fn add(&mut self, update: Update) {
        self.contents.apply(&update);
        let unsent = self.sync.as_ref().map_or(0, |&(count, _)| count);
        // A run of moves in one attempt is written as one change.
        let id = |attempt: &Option<Box<KeptAttempt>>| attempt.as_ref().map(|kept| kept.id);
        if let Some(Update::Record { name: last_name, change: last_change, .. }) = self.pending[unsent..].last_mut()
            && let Change::Game { now: last, clock: last_clock, attempt: last_attempt, .. } = last_change
            && let Update::Record { name, change: Change::Game { base, now, clock, attempt }, .. } = &update
            && (name, base, id(attempt)) == (last_name, last, id(last_attempt))
        {
            *last_clock = *clock;
            last_attempt.clone_from(attempt);
            return last.clone_from(now);
        }
        self.pending.push(update);
    }

    /// Gives the time after which it needs to be called again.
    pub(super) fn update(&mut self, now: Duration, scheduler: &Scheduler, outbox: &mut Outbox) -> Option<Duration> {
        if let Some((count, task)) = self.sync.take_if(|(_, task)| !task.is_running()) {
            let problem = self.conclude(count, task.into_result());
            self.next_sync_at = now + if self.is_failing { PAUSE_AFTER_FAILURE } else { PAUSE };
            if let Some((title, detail)) = problem {
                outbox.complain(title, detail);
            }
        }
        if self.sync.is_some() || self.is_foreign || self.pending.is_empty() && !self.is_stale {
            return None;
        }
        if now < self.next_sync_at {
            return Some(self.next_sync_at - now);
        }
        let (store, updates, seen) = (self.store.clone(), self.pending.clone(), self.stamp);
        self.sync = Some((updates.len(), scheduler.compute(Urgency::Prompt, move |_| store.sync(&updates, seen))));
        self.is_stale = false;
        None
    }

    /// Takes in the result of writing `count` updates. Gives the title and text of what the user must be told.
    fn conclude(&mut self, count: usize, synced: Option<Result<Synced, Error>>) -> Option<(String, String)> {
        // What the backup holds comes with the next sync.
        self.is_loaded |= !matches!(synced, Some(Err(Error::SetAside { .. })));
        let detail = match synced {
            Some(Ok(synced)) => {
                let count_damaged = synced.damaged_records;
                self.pending.drain(..count);
                self.is_failing = false;
                self.take_in(synced);
                let detail = t!("progress-records-damaged-detail", count = count_damaged);
                return (count_damaged > 0).then(|| (t!("progress-records-damaged"), detail));
            }
            Some(Err(Error::SetAside { path, is_restored })) => {
                self.write_all_again();
                let path = path.display().to_string();
                let detail = match is_restored {
                    true => t!("progress-restored-detail", path = path),
                    false => t!("progress-damaged-detail", path = path),
                };
                return Some((t!("progress-damaged"), detail));
            }
            Some(Err(Error::Newer)) => {
                self.is_foreign = true;
                t!("progress-newer")
            }
            Some(Err(Error::Disk { cause, stored })) => {
                if let Some(stored) = stored {
                    self.take_in(stored);
                }
                t!("progress-not-kept-detail", cause = cause)
            }
            None => t!("progress-not-kept-detail", cause = ""),
        };
        let is_news = !std::mem::replace(&mut self.is_failing, true);
        is_news.then(|| (t!("progress-not-kept"), detail))
    }

    fn take_in(&mut self, Synced { stamp, contents, .. }: Synced) {
        self.stamp = Some(stamp);
        let Some(contents) = contents else { return };
        self.contents = contents;
        self.wins = Revision::fresh();
        for update in &self.pending {
            self.contents.apply(update);
        }
    }

    /// What this window knows goes into the store that has replaced a damaged one. Its games are the later ones.
    fn write_all_again(&mut self) {
        self.pending.clear();
        for (name, record) in &self.contents.records {
            let games = [&record.forward, &record.reverse].into_iter().filter(|game| !game.is_empty());
            let go_on = games.map(|game| Change::Game {
                base: game.clone(),
                now: game.clone(),
                clock: record.clock,
                attempt: None,
            });
            for change in go_on.chain([Change::Merge(Record::clone(record).into())]) {
                self.pending.push(Update::Record { name: name.clone(), title: record.title.clone(), change });
            }
        }
        self.pending.extend(self.contents.places.iter().rev().cloned().map(Update::Place));
        self.stamp = None;
        self.is_stale = true;
    }

    /// Writes what is left. It waits for the disk.
    pub(super) fn shut_down(&mut self) {
        if let Some((count, task)) = self.sync.take() {
            self.conclude(count, task.wait(WAIT_ON_EXIT));
        }
        // A first try may end in setting a damaged store aside.
        for _ in 0..2 {
            if !self.pending.is_empty() && !self.is_foreign {
                self.conclude(self.pending.len(), Some(self.store.sync(&self.pending, self.stamp)));
            }
        }
        self.store.back_up();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::puzzle::{Board, SavedGame};

    #[test]
    fn what_a_window_knows_outlasts_a_failing_disk_and_a_damaged_store() {
        let (scratch, scheduler, mut outbox) = (tempfile::tempdir().unwrap(), Scheduler::detached(), Outbox::default());
        let (folder, key) = (scratch.path().join("data"), BoardKey::of(&Board::sokoban("@$.")));
        let mut clock = (0..).map(Duration::from_secs);
        let mut run = |progress: &mut Progress| {
            for now in clock.by_ref().take(12) {
                progress.update(now, &scheduler, &mut outbox);
                scheduler.wait();
            }
            outbox.take_prompts(false).len()
        };
        fs::write(&folder, "in the way").unwrap();
        let (mut progress, win) =
            (Progress::new(folder.clone()), Record::of_win(SavedGame::of_letters("R".into()), true));
        progress.change(&key, "", Change::Merge(win.clone().into()));
        assert_eq!(run(&mut progress), 1);
        fs::remove_file(&folder).unwrap();
        assert_eq!(run(&mut progress), 0);
        assert!(progress.pending.is_empty());

        fs::write(progress.store.path(), "damaged").unwrap();
        progress.refresh();
        fs::remove_file(folder.join("progress-backup.redb")).unwrap();
        assert_eq!(run(&mut progress), 1);
        let mut next_run = Progress::new(folder);
        run(&mut next_run);
        assert_eq!(next_run.record(&key), win);
    }
}
