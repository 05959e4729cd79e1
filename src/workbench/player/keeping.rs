//! Between the game on the board and the progress: saving, best results, snapshots, joining, export and import.

use std::path::PathBuf;
use std::time::Duration;

use super::play::Records;
use super::{Game, Keeping, Playable, Player, Playing, Progress};
use crate::analysis::Verdict;
use crate::editor::Document;
use crate::play::{self, Author, History};
use crate::puzzle::SavedGame;
use crate::sokoban::Way;
use crate::storage::progress::{Change, Record, Snapshot};
use crate::workbench::Services;

impl Player {
    /// The game that was left on `board`, or a new one.
    pub(super) fn stored_game(&self, board: &Playable, title: &str, way: Way) -> Option<Game> {
        let record = self.progress.record(&board.key);
        let (saved, no_moves) = match way {
            Way::Push => (record.forward, ""),
            Way::Pull => (record.reverse, "[]"),
        };
        let read = |game: &SavedGame| History::read(&board.kept_as, game).map(|(history, _)| history);
        let left = if saved.is_empty() { None } else { read(&saved) };
        let history = left.or_else(|| read(&SavedGame::of_letters(no_moves.into())))?;
        let keeping = Keeping { key: board.key.clone(), title: title.into(), squirrel: board.kept_as.mover(), saved };
        Some(Game::new(history, keeping))
    }

    pub(super) fn note_game(&mut self, services: &Services) {
        if self.save_game(services) {
            self.update_joined();
        }
    }

    /// Hands whatever is new in the game to the progress, and says whether anything was.
    pub(super) fn save_game(&mut self, services: &Services) -> bool {
        let Some(sitting) = &mut self.sitting else { return false };
        if let Playing::Forward(play) = &mut sitting.playing {
            play.record_win(|game, time| {
                services.knowledge.add(sitting.board.board_id, &Verdict::solved_by(game.timeline().past()));
                record_win(game.history(), time, game.keeping(), &mut self.progress)
            });
        }
        let changes = match &mut sitting.playing {
            Playing::Forward(play) => play.take_changes(services.now),
            Playing::Backward(reverse) => reverse.game_mut().take_changes(None, None),
        };
        let has_changed = !changes.is_empty();
        for change in changes {
            self.progress.change(&sitting.board.key, &sitting.title, change);
        }
        has_changed
    }

    /// The game is about to be restarted, so the next move begins another attempt.
    pub(in crate::workbench) fn end_attempt(&mut self, services: &Services) {
        self.save_game(services);
        let ended = self.play_mut().and_then(|play| play.end_attempt(services.now));
        if let Some((sitting, attempt)) = self.sitting.as_ref().zip(ended) {
            let keeping = sitting.game().keeping();
            let (base, clock) = (keeping.saved.clone(), self.progress.record(&keeping.key).clock);
            let change = Change::Game { now: base.clone(), base, clock, attempt: Some(attempt.into()) };
            self.progress.change(&keeping.key, &keeping.title, change);
        }
    }

    /// Looks whether the two games meet. A solution that pulling completes is recorded at once; going forward, where an
    /// old reverse game would meet every new try, only one that beats the best results is offered.
    pub(super) fn update_joined(&mut self) {
        let joined = self.find_joined();
        let Some(sitting) = &mut self.sitting else { return };
        if let (Some(joined), Playing::Backward(reverse)) = (&joined, &sitting.playing) {
            record_win(joined, None, reverse.game().keeping(), &mut self.progress);
        }
        sitting.joined = joined;
    }

    fn find_joined(&self) -> Option<History> {
        let sitting = self.sitting.as_ref()?;
        let (game, level) = (sitting.game(), sitting.board.start.as_ref().filter(|level| level.kind().has_boxes())?);
        let other = self.stored_game(&sitting.board, &sitting.title, game.timeline().way().opposite())?;
        let reverse = if self.play().is_some() { &other } else { game };
        // Pulls that undo a solver's solution are no way to win.
        if reverse.history().author() == Author::Solver {
            return None;
        }
        let Some(play) = self.play() else { return play::join_games(level, other.history(), game.history()) };
        let joined = play::join_games(level, game.history(), other.history()).filter(|_| play.win().is_none())?;
        let record = self.progress.record(&sitting.board.key);
        let is_wanted = match joined.author() {
            Author::Player => record.is_beaten_by(&SavedGame::of_steps(joined.timeline().past())),
            Author::Text | Author::Solver => record.wins().next().is_none(),
        };
        is_wanted.then_some(joined)
    }

    pub(crate) fn take_snapshot(&mut self, name: &str) {
        if let Some(game) = self.sitting.as_ref().map(|sitting| sitting.game()) {
            let keeping = game.keeping();
            let snapshot = Record::of_snapshot(name.trim().to_owned(), game.history().write(keeping.squirrel));
            self.progress.change(&keeping.key, &keeping.title, Change::Merge(snapshot.into()));
        }
    }

    pub(crate) fn delete_snapshot(&mut self, snapshot: Snapshot) {
        if let Some(sitting) = &self.sitting {
            self.progress.change(&sitting.board.key, &sitting.title, Change::DeleteSnapshot(snapshot));
        }
    }

    pub(crate) fn export(&mut self, path: PathBuf, document: &Document, services: &Services) {
        self.exchange.export(path, document.snapshot(), &self.progress, &services.scheduler);
    }

    pub(crate) fn import(&mut self, document: &Document, services: &Services) {
        self.exchange.take_in(document.entries(), &services.scheduler);
    }

    /// Whether progress is being exported or imported.
    pub(crate) fn is_busy(&self) -> bool {
        self.exchange.is_busy()
    }

    /// Looks for what other windows have stored.
    pub(crate) fn refresh(&mut self) {
        self.progress.refresh();
    }

    /// Keeps the progress in step with the store. Gives the time after which it needs to be called again.
    pub(crate) fn update_progress(&mut self, document: &Document, services: &mut Services) -> Option<Duration> {
        // A game that has come in takes the place of one that has not begun.
        let has_imported = self.exchange.update(&mut self.progress, &mut services.outbox);
        if has_imported && self.game().is_some_and(|game| game.timeline().steps().is_empty()) {
            self.end(services);
        }
        let Services { now, scheduler, outbox, .. } = services;
        let due = self.progress.update(*now, scheduler, outbox);
        self.solved.update(document, &mut self.progress, scheduler);
        due.or_else(|| self.progress.update(*now, scheduler, outbox))
    }

    /// Writes what is left. It waits for the disk.
    pub(crate) fn shut_down(&mut self) {
        self.progress.shut_down();
    }
}

fn record_win(won: &History, time: Option<Duration>, keeping: &Keeping, progress: &mut Progress) -> Records {
    let win = SavedGame::of_steps(won.timeline().past());
    let is_own = won.author() == Author::Player;
    let best_time = time.filter(|_| is_own);
    let before = progress.stored(&keeping.key.name).filter(|record| is_own && record.best_moves.is_some());
    let records = Records {
        is_shortest: before.is_some_and(|before| before.is_beaten_by(&win)),
        is_quickest: best_time.zip(before.and_then(|before| before.best_time)).is_some_and(|(now, best)| now < best),
    };
    let record = Record { best_time, ..Record::of_win(win, is_own) };
    progress.change(&keeping.key, &keeping.title, Change::Merge(record.into()));
    records
}
