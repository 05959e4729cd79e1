//! All that is kept about one board, and how it changes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::grid::Symmetry;
use crate::puzzle::{Attempt, SavedGame};

/// Beyond this many, the oldest game that was set aside gives way.
const MOST_SET_ASIDE: usize = 20;
/// A designer learns little from a level's later wins, and a player who hunts records makes thousands.
const MOST_ATTEMPTS_AFTER_WIN: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// Empty for a game that was set aside, because another took its place.
    pub(crate) name: String,
    pub(crate) game: SavedGame,
}

/// An attempt with a random name, by which it is known while it grows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeptAttempt {
    pub(crate) id: u64,
    pub(crate) attempt: Attempt,
}

impl KeptAttempt {
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        Self { id: self.id, attempt: self.attempt.turned(symmetry) }
    }
}

/// How long the forward game has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) time: Duration,
    /// How many moves were made in that time. Any beyond them are only redone, from an earlier try.
    pub(crate) moves: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    /// What the level was last called.
    pub(crate) title: String,
    pub(crate) forward: SavedGame,
    pub(crate) reverse: SavedGame,
    /// The player's own wins.
    pub(crate) best_moves: Option<SavedGame>,
    pub(crate) best_pushes: Option<SavedGame>,
    /// The shortest win with moves that were not the player's own.
    pub(crate) best_with_help: Option<SavedGame>,
    pub(crate) snapshots: Vec<Snapshot>,
    /// `None` for a game that was not timed from its start.
    pub(crate) clock: Option<Clock>,
    /// That of the player's quickest own win.
    pub(crate) best_time: Option<Duration>,
    /// For a report to the designer, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) attempts: Vec<KeptAttempt>,
}

/// Changes are applied to whatever is stored by then, so two windows never overwrite each other's.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// A window's game went from `base` to `now`. If another is stored by then, that one is set aside.
    Game {
        base: SavedGame,
        now: SavedGame,
        clock: Option<Clock>,
        /// The attempt that this is a part of.
        attempt: Option<Box<KeptAttempt>>,
    },
    /// Adds whatever is new or better.
    Merge(Box<Record>),
    DeleteSnapshot(Snapshot),
}

impl Record {
    pub(crate) fn of_win(game: SavedGame, is_own: bool) -> Self {
        let (own, with_help) = if is_own { (Some(game), None) } else { (None, Some(game)) };
        Self { best_moves: own.clone(), best_pushes: own, best_with_help: with_help, ..Self::default() }
    }

    pub(crate) fn of_snapshot(name: String, game: SavedGame) -> Self {
        Self { snapshots: vec![Snapshot { name, game }], ..Self::default() }
    }

    pub(crate) fn wins(&self) -> impl Iterator<Item = &SavedGame> {
        [&self.best_moves, &self.best_pushes, &self.best_with_help].into_iter().flatten()
    }

    /// Whether the player's own `win` would be a best result.
    pub(crate) fn is_beaten_by(&self, win: &SavedGame) -> bool {
        is_better(win, &self.best_moves, moves_first) || is_better(win, &self.best_pushes, pushes_first)
    }

    /// It leaves out the attempts. They are many, and this is asked for at every move.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |game: &SavedGame| game.turned(symmetry);
        let turn_snapshot = |snapshot: &Snapshot| Snapshot { name: snapshot.name.clone(), game: turn(&snapshot.game) };
        Self {
            title: self.title.clone(),
            forward: turn(&self.forward),
            reverse: turn(&self.reverse),
            best_moves: self.best_moves.as_ref().map(turn),
            best_pushes: self.best_pushes.as_ref().map(turn),
            best_with_help: self.best_with_help.as_ref().map(turn),
            snapshots: self.snapshots.iter().map(turn_snapshot).collect(),
            clock: self.clock,
            best_time: self.best_time,
            attempts: Vec::new(),
        }
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        match change {
            Change::Game { base, now, clock, attempt } => {
                if let Some(attempt) = attempt {
                    self.keep_attempt(attempt);
                }
                if !now.is_reverse() {
                    self.clock = *clock;
                }
                let stored = std::mem::replace(self.slot_for(now), now.clone());
                if stored != *base {
                    // This window goes on with its game, so the copy that the other one set aside is out of date.
                    self.snapshots
                        .retain(|snapshot| !snapshot.name.is_empty() || snapshot.game != *base || !now.contains(base));
                    self.add(Snapshot { name: String::new(), game: stored });
                }
            }
            Change::Merge(other) => self.merge(other),
            Change::DeleteSnapshot(deleted) => self.snapshots.retain(|snapshot| snapshot != deleted),
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        keep_better(&mut self.best_moves, &other.best_moves, moves_first);
        keep_better(&mut self.best_pushes, &other.best_pushes, pushes_first);
        keep_better(&mut self.best_with_help, &other.best_with_help, moves_first);
        self.best_time = self.best_time.into_iter().chain(other.best_time).min();
        for game in [&other.forward, &other.reverse].into_iter().filter(|game| !game.is_empty()) {
            if self.slot_for(game).is_empty() {
                *self.slot_for(game) = game.clone();
            }
            self.add(Snapshot { name: String::new(), game: game.clone() });
        }
        for snapshot in &other.snapshots {
            self.add(snapshot.clone());
        }
        for attempt in &other.attempts {
            self.keep_attempt(attempt);
        }
    }

    fn keep_attempt(&mut self, new: &KeptAttempt) {
        let since_win = self.attempts.iter().skip_while(|kept| !kept.attempt.is_own_win()).count();
        match self.attempts.iter_mut().rfind(|kept| kept.id == new.id) {
            Some(kept) if new.attempt.letters.len() >= kept.attempt.letters.len() => kept.clone_from(new),
            None if since_win <= MOST_ATTEMPTS_AFTER_WIN => self.attempts.push(new.clone()),
            _ => {}
        }
    }

    fn slot_for(&mut self, game: &SavedGame) -> &mut SavedGame {
        if game.is_reverse() { &mut self.reverse } else { &mut self.forward }
    }

    /// A game is not set aside if all of its moves are kept elsewhere.
    fn add(&mut self, new: Snapshot) {
        let others = self.snapshots.iter().map(|snapshot| &snapshot.game);
        let is_kept =
            self.wins().chain([&self.forward, &self.reverse]).chain(others).any(|kept| kept.contains(&new.game));
        if self.snapshots.contains(&new) || new.name.is_empty() && (is_kept || new.game.is_empty()) {
            return;
        }
        self.snapshots.push(new);
        let mut set_aside = (0..self.snapshots.len()).filter(|&index| self.snapshots[index].name.is_empty());
        if let (Some(oldest), MOST_SET_ASIDE..) = (set_aside.next(), set_aside.count()) {
            self.snapshots.remove(oldest);
        }
    }
}

type Cost = fn(&SavedGame) -> (usize, usize);

fn moves_first(game: &SavedGame) -> (usize, usize) {
    game.counts()
}

fn pushes_first(game: &SavedGame) -> (usize, usize) {
    let (moves, pushes) = game.counts();
    (pushes, moves)
}

fn is_better(win: &SavedGame, best: &Option<SavedGame>, cost: Cost) -> bool {
    best.as_ref().is_none_or(|best| cost(win) < cost(best))
}

fn keep_better(best: &mut Option<SavedGame>, other: &Option<SavedGame>, cost: Cost) {
    if other.as_ref().is_some_and(|win| is_better(win, best, cost)) {
        best.clone_from(other);
    }
}
