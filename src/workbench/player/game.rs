//! A game, forward or in reverse, and what the progress has to learn of it.

use crate::grid::{Cell, Direction};
use crate::play::{Author, History, Playhead, Timeline};
use crate::puzzle::{Puzzle, SavedGame, Step};
use crate::storage::progress::{BoardKey, Change, Clock, KeptAttempt, Record};
use crate::workbench::{Hand, Services};

/// A move that cuts off this many moves to redo sets the game aside first.
const LONG_TAIL: usize = 30;

/// Where a game is kept.
pub(crate) struct Keeping {
    pub(crate) key: BoardKey,
    pub(crate) title: String,
    /// Where the squirrel stands at the level's start.
    pub(crate) squirrel: Cell,
    /// The game as it was last handed to the progress.
    pub(crate) saved: SavedGame,
}

pub(crate) struct Game {
    history: History,
    hand: Hand,
    keeping: Keeping,
    /// Since the last save, if it has changed: how many moves it may have lost without the old game being set aside.
    changed: Option<usize>,
}

impl Game {
    pub(crate) fn new(history: History, keeping: Keeping) -> Self {
        Self { history, hand: Hand::default(), keeping, changed: None }
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        self.history.timeline()
    }

    pub(crate) fn keeping(&self) -> &Keeping {
        &self.keeping
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed.is_some()
    }

    /// What the progress has to learn since the last call.
    pub(super) fn take_changes(&mut self, clock: Option<Clock>, attempt: Option<KeptAttempt>) -> Vec<Change> {
        let Some(may_lose) = self.changed.take() else { return Vec::new() };
        let now = self.history.write(self.keeping.squirrel);
        let base = std::mem::replace(&mut self.keeping.saved, now.clone());
        let set_aside = (now.lacks(&base) > may_lose).then(|| Record::of_snapshot(String::new(), base.clone()));
        [Change::Game { base, now, clock, attempt: attempt.map(Box::new) }]
            .into_iter()
            .chain(set_aside.map(|record| Change::Merge(record.into())))
            .collect()
    }

    fn note_change(&mut self, may_lose: usize) {
        self.changed = Some(self.changed.map_or(may_lose, |before| before.min(may_lose)));
    }

    /// Starts again from `start`. Like a move, that cuts off the moves to redo.
    pub(super) fn restart_at(&mut self, start: &Puzzle) {
        self.history = self.history.restarted_at(start);
        self.note_change(LONG_TAIL);
    }

    /// Goes on with another game. The moves to redo stay if it is only an earlier or later place in this one.
    pub(super) fn replace(&mut self, other: History) {
        let is_within = self.history.extends(&other);
        let mut moved = self.history.clone();
        moved.steer(|playhead| playhead.jump_to(other.made()));
        self.history = if is_within && moved.author() == other.author() { moved } else { other };
        self.hand.let_go();
        self.note_change(0);
    }

    pub(crate) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        let before = self.history.made();
        self.history.steer(steer);
        if self.history.made() != before {
            self.hand.let_go();
            self.note_change(LONG_TAIL);
        }
    }

    /// Makes legal `steps` the next gesture, without playing them yet.
    pub(super) fn set_future(&mut self, steps: &[Step], author: Author) {
        self.history.set_future(steps, author);
        self.note_change(if author == Author::Player { LONG_TAIL } else { 0 });
    }

    /// Makes legal moves, as one gesture.
    pub(super) fn make_moves(&mut self, steps: &[Step], author: Author) {
        self.set_future(steps, author);
        self.steer(|playhead| playhead.glide_to(playhead.index() + steps.len()));
    }

    /// The move for an arrow key, if it is legal. In reverse, a box is pulled along if `pull` is set.
    pub(crate) fn step_towards(&mut self, heading: Direction, pull: bool) -> Option<Step> {
        self.history.legal_step(self.timeline().position().kind().move_towards(heading), pull)
    }

    pub(crate) fn hand(&self) -> &Hand {
        &self.hand
    }

    pub(super) fn hand_mut(&mut self) -> &mut Hand {
        &mut self.hand
    }

    /// The moves that a click on `cell` asks for.
    pub(super) fn press(&mut self, cell: Cell, services: &mut Services) -> Vec<Step> {
        let timeline = self.history.timeline();
        self.hand.press(timeline.position(), timeline.way(), cell, services)
    }
}
