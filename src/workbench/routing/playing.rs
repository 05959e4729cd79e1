//! What goes to the player.

use super::Workbench;
use crate::i18n::t;
use crate::play::{Author, Playhead};
use crate::puzzle::SavedGame;
use crate::sokoban::Way;
use crate::storage::progress::Snapshot;
use crate::workbench::Workspace;

impl Workbench {
    /// Starts the game on the level on show, as soon as that can be done.
    pub(super) fn begin_game(&mut self) {
        if self.player.game().is_none()
            && self.is_ready()
            && let Some(board) = self.facts().and_then(|facts| facts.playable.clone())
        {
            self.player.begin(board, self.file.document().level(), &mut self.services);
        }
    }

    /// A game that was won stays on the timeline of Design.
    pub(super) fn end_game(&mut self) {
        if let Some(win) = self.player.end(&self.services) {
            self.stage.show_win(&win);
        }
    }

    pub(super) fn set_way(&mut self, way: Way) {
        if way != self.player.way() {
            self.player.set_way(way, &self.services);
            self.follow_document();
        }
    }

    /// Opens a snapshot; with an `author`, a game from the level's file.
    pub(crate) fn open_game(&mut self, game: SavedGame, author: Option<Author>) {
        self.set_workspace(Workspace::Play);
        self.set_way(if game.is_reverse() { Way::Pull } else { Way::Push });
        self.with_facts(move |bench| bench.player.open_game(&game, author, &mut bench.services));
    }

    /// Plays a best result from its start.
    pub(crate) fn replay_win(&mut self, win: &SavedGame, author: Option<Author>) {
        self.open_game(SavedGame::of_letters(format!("*{}", win.letters)), author);
        self.steer(Playhead::toggle);
    }

    pub(crate) fn take_snapshot(&mut self, name: &str) {
        self.player.take_snapshot(name);
        self.panels.show_snapshots(true);
    }

    pub(crate) fn delete_snapshot(&mut self, snapshot: Snapshot) {
        self.player.delete_snapshot(snapshot);
    }

    pub(super) fn next_unsolved(&mut self) {
        match self.player.next_unsolved(self.document()) {
            Some(index) => self.select_level(index),
            None => self.services.outbox.notify(t!("notice-no-other-unsolved")),
        }
    }

    /// Joins the two games. After a win it goes to the next unsolved level, or else to the next level.
    pub(super) fn go_on(&mut self) {
        if self.player.joined().is_some() {
            return self.player.join_games(&self.services);
        }
        let document = self.document();
        let next = (document.current() + 1) % document.entries().len();
        self.select_level(self.player.next_unsolved(document).unwrap_or(next));
    }
}
