//! Between the game on the board and the player's progress: saving, best results, snapshots and joining.

use std::sync::Arc;
use std::time::Duration;

use super::Workbench;
use crate::i18n::t;
use crate::play::{self, Author, History};
use crate::puzzle::{Puzzle, SavedGame};
use crate::sokoban::Way;
use crate::storage::progress::{BoardKey, Change, Record, Snapshot};
use crate::workbench::mode::{Game, Keeping};
use crate::workbench::progress::Progress;
use crate::workbench::{Dialog, Mode, Verdict};

impl Workbench {
    fn played(&self) -> Option<&(Arc<Puzzle>, BoardKey)> {
        self.facts()?.played.as_ref()
    }

    /// The progress of the current board, turned to suit it.
    pub(crate) fn record(&self) -> Record {
        self.played().map(|(_, key)| self.progress.record(key)).unwrap_or_default()
    }

    /// The solution that the forward and the reverse game make together, if it is on offer.
    pub(crate) fn joined(&self) -> Option<&History> {
        self.joined.as_ref()
    }

    pub(super) fn update_progress(&mut self) -> Option<Duration> {
        // A game that has come in takes the place of one that has not begun.
        if self.exchange.update(&mut self.progress, &mut self.outbox)
            && self.mode.game().is_some_and(|game| game.timeline().steps().is_empty())
        {
            let way = self.mode.way();
            self.enter_edit();
            self.set_way(way);
        }
        let due = self.progress.update(self.now, &self.scheduler, &mut self.outbox);
        self.update_place();
        self.solved.update(&self.document, &mut self.progress, &self.scheduler);
        due.or_else(|| self.progress.update(self.now, &self.scheduler, &mut self.outbox))
    }

    /// The game that was left on this board, or a new one. `None` if the board cannot be played at all.
    pub(super) fn stored_game(&self, way: Way) -> Option<Game> {
        let ((puzzle, key), record) = (self.played()?, self.record());
        let saved = if way == Way::Push { record.forward } else { record.reverse };
        let read = if saved.is_empty() { None } else { History::read(puzzle, &saved) };
        let history = read.map(|(history, _)| history).or_else(|| self.new_history(way))?;
        let title = self.document.level().about.title.clone();
        Some(Game::new(history, Keeping { key: key.clone(), title, squirrel: puzzle.mover(), saved }))
    }

    pub(super) fn new_history(&self, way: Way) -> Option<History> {
        let no_moves = SavedGame::of_letters(if way == Way::Push { "" } else { "[]" }.into());
        History::read(&self.played()?.0, &no_moves).map(|(history, _)| history)
    }

    /// Hands whatever is new in the game to the progress, and says whether anything was.
    pub(super) fn save_game(&mut self) -> bool {
        if let Mode::Play(play) = &mut self.mode {
            play.record_win(|game| {
                self.level.learn(Verdict::solved_by(game.timeline().past()));
                record_win(game.history(), game.keeping(), &mut self.progress)
            });
        }
        let Some(game) = self.mode.game_mut() else { return false };
        let (changes, keeping) = (game.take_changes(), game.keeping());
        let has_changed = !changes.is_empty();
        for change in changes {
            self.progress.change(&keeping.key, &keeping.title, change);
        }
        has_changed
    }

    /// Looks whether the two games meet. A solution that pulling completes is recorded at once; in Play, where an old
    /// reverse game would meet every new try, only one that beats the best results is offered.
    pub(super) fn update_joined(&mut self) {
        self.joined = self.find_joined();
        if let (Some(joined), Mode::Reverse(reverse)) = (&self.joined, &self.mode) {
            record_win(joined, reverse.game().keeping(), &mut self.progress);
        }
    }

    fn find_joined(&self) -> Option<History> {
        let (game, level) = (self.mode.game().filter(|_| self.kind().has_boxes())?, self.level.puzzle()?);
        let other = self.stored_game(game.timeline().way().opposite())?;
        let reverse = if self.mode.play().is_some() { &other } else { game };
        // Pulls that go on from a known solution are a designer's, and no way to win.
        if reverse.history().author() == Author::Solver {
            return None;
        }
        let Some(play) = self.mode.play() else { return play::join_games(level, other.history(), game.history()) };
        let joined = play::join_games(level, game.history(), other.history()).filter(|_| play.win().is_none())?;
        let (record, win) = (self.record(), SavedGame::of_steps(joined.timeline().past()));
        let is_wanted =
            if joined.author() == Author::Player { record.is_beaten_by(&win) } else { record.wins().next().is_none() };
        is_wanted.then_some(joined)
    }

    pub(super) fn join_games(&mut self) {
        if let Some(joined) = self.joined.take() {
            self.go_on_with(joined);
        }
    }

    /// Puts `history` on the board, in its own mode. The game that it replaces is set aside.
    fn go_on_with(&mut self, history: History) {
        self.set_way(Some(history.timeline().way()));
        match &mut self.mode {
            Mode::Play(play) => play.replace(history),
            Mode::Reverse(reverse) => reverse.replace(history),
            Mode::Edit(_) | Mode::Trace(_) => {}
        }
        self.update_game();
    }

    /// Opens a snapshot or a best result; with an `author`, a game from the level's file.
    pub(crate) fn open_game(&mut self, game: &SavedGame, author: Option<Author>) {
        let Some((mut history, is_whole)) = self.played().and_then(|(puzzle, _)| History::read(puzzle, game)) else {
            return self.outbox.notify(t!("notice-game-does-not-fit"));
        };
        if !is_whole {
            self.outbox.notify(t!("notice-illegal", number = history.timeline().steps().len() + 1));
        }
        if let Some(author) = author {
            history.ascribe_to(author);
        }
        self.go_on_with(history);
    }

    pub(super) fn ask_snapshot_name(&mut self) {
        let count = self.record().snapshots.iter().filter(|snapshot| !snapshot.name.is_empty()).count();
        self.outbox.ask(Dialog::Snapshot(t!("snapshot-name", number = count + 1)));
    }

    pub(super) fn take_snapshot(&mut self, name: &str) {
        if let Some(game) = self.mode.game() {
            let keeping = game.keeping();
            let snapshot = Record::of_snapshot(name.trim().to_owned(), game.history().write(keeping.squirrel));
            self.progress.change(&keeping.key, &keeping.title, Change::Merge(snapshot.into()));
            self.panels.show_snapshots(true);
        }
    }

    pub(crate) fn delete_snapshot(&mut self, snapshot: Snapshot) {
        if let Some(keeping) = self.mode.game().map(Game::keeping) {
            self.progress.change(&keeping.key, &keeping.title, Change::DeleteSnapshot(snapshot));
        }
    }

    pub(super) fn next_unsolved(&mut self) {
        match self.solved.next_unsolved(&self.document, &self.progress) {
            Some(index) => self.select_level(index),
            None => self.outbox.notify(t!("notice-no-other-unsolved")),
        }
    }

    /// Enter in a game: joins the two games, or after a win goes to the next unsolved level, or else the next level.
    pub(crate) fn go_on(&mut self) {
        let next = Some(self.document.current() + 1).filter(|&next| next < self.document.entries().len());
        match next {
            _ if self.mode.play().is_none_or(|play| play.win().is_none()) => self.join_games(),
            Some(next) if self.solved.next_unsolved(&self.document, &self.progress).is_none() => {
                self.select_level(next)
            }
            _ => self.next_unsolved(),
        }
    }
}

/// Says whether it is a new best result of the player's own.
fn record_win(won: &History, keeping: &Keeping, progress: &mut Progress) -> bool {
    let (win, is_own) = (SavedGame::of_steps(won.timeline().past()), won.author() == Author::Player);
    let is_new_best = is_own && progress.stored(&keeping.key.name).is_none_or(|record| record.is_beaten_by(&win));
    progress.change(&keeping.key, &keeping.title, Change::Merge(Record::of_win(win, is_own).into()));
    is_new_best
}
