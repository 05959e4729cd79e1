//! Which levels of the open collection are solved.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Progress;
use crate::editor::{Document, Entry, Revision};
use crate::puzzle::{Ending, SavedGame};
use crate::storage::progress::{BoardKey, Change, Record};
use crate::workbench::{Scheduler, Task, Urgency};

/// The name under which the first release stored the player's best win in the level's file.
pub(super) const BEST_PLAY: &str = "Best play";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Solved {
    #[default]
    No,
    Begun,
    WithHelp,
    Yes,
}

struct Examined {
    entry: Entry,
    /// `None` for a board that cannot be played.
    key: Option<BoardKey>,
    best_play: Option<SavedGame>,
}

#[derive(Default)]
pub(crate) struct SolvedMarks {
    names: FxHashMap<Revision, Option<Arc<str>>>,
    task: Option<Task<Vec<Examined>>>,
    count: usize,
    helped_count: usize,
    /// The states of the document and of the wins that `count` is of.
    counted: Option<(Revision, Revision)>,
}

impl SolvedMarks {
    /// How many levels the player has solved without help.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// How many others are solved with help.
    pub(crate) fn helped_count(&self) -> usize {
        self.helped_count
    }

    pub(crate) fn record<'a>(&self, entry: &Entry, progress: &'a Progress) -> Option<&'a Arc<Record>> {
        progress.stored(self.names.get(&entry.revision)?.as_ref()?)
    }

    pub(crate) fn of(&self, entry: &Entry, progress: &Progress) -> Solved {
        match self.record(entry, progress) {
            Some(record) if record.best_moves.is_some() => Solved::Yes,
            Some(record) if record.best_with_help.is_some() => Solved::WithHelp,
            Some(record) if !record.forward.is_empty() || !record.reverse.is_empty() => Solved::Begun,
            _ => Solved::No,
        }
    }

    /// The first playable level after the current one, and then from the top, that the player has yet to solve.
    pub(crate) fn next_unsolved(&self, document: &Document, progress: &Progress) -> Option<usize> {
        let (entries, current) = (document.entries(), document.current());
        (current + 1..entries.len()).chain(0..current).find(|&index| {
            self.names.get(&entries[index].revision) != Some(&None) && self.of(&entries[index], progress) != Solved::Yes
        })
    }

    pub(crate) fn update(&mut self, document: &Document, progress: &mut Progress, scheduler: &Scheduler) {
        for Examined { entry, key, best_play } in Task::finish(&mut self.task).into_iter().flatten() {
            if let Some((key, win)) =
                key.as_ref().zip(best_play).filter(|(key, win)| progress.record(key).is_beaten_by(win))
            {
                progress.change(key, &entry.level.about.title, Change::Merge(Record::of_win(win, true).into()));
            }
            self.names.insert(entry.revision, key.map(|key| key.name));
            self.counted = None;
        }
        let (entries, now) = (document.entries(), Some((document.state(), progress.wins)));
        if self.task.is_some() || document.is_mid_gesture() || self.counted == now {
            return;
        }
        self.names = entries.iter().filter_map(|entry| self.names.remove_entry(&entry.revision)).collect();
        let unknown: Vec<Entry> =
            entries.iter().filter(|entry| !self.names.contains_key(&entry.revision)).cloned().collect();
        self.counted = now;
        if unknown.is_empty() {
            let count = |state| entries.iter().filter(|entry| self.of(entry, progress) == state).count();
            [self.count, self.helped_count] = [Solved::Yes, Solved::WithHelp].map(count);
        } else {
            self.task = Some(scheduler.compute(Urgency::Bulk, move |worker| {
                unknown.into_iter().take_while(|_| !worker.control().is_cancelled()).map(examine).collect()
            }));
        }
    }
}

fn examine(entry: Entry) -> Examined {
    let Ok(puzzle) = entry.level.board.check() else { return Examined { entry, key: None, best_play: None } };
    let stored = entry.level.solutions.iter().find(|stored| stored.name == BEST_PLAY);
    let replay = stored.map(|stored| puzzle.replay(stored.moves.iter().copied()));
    let best_play =
        replay.filter(|replay| replay.ending == Ending::Solved).map(|replay| SavedGame::of_steps(&replay.steps));
    Examined { key: Some(BoardKey::of(puzzle.board())), best_play, entry }
}
