//! Reverse play: pulling the boxes off their targets.

use std::cell::Cell as Cache;

use super::Game;

use crate::grid::Cell;

use crate::play::{self, Author, History};
use crate::puzzle::{Square, Step, with_squirrel_at};

pub(crate) struct Reverse {
    game: Game,
    /// Whether the squirrel is sealed in, after so many pulls of the game as it is.
    sealed: Cache<Option<(usize, bool)>>,
}

impl Reverse {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, sealed: Cache::new(None) }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Whether the squirrel has pulled itself into a place from which it can pull no more.
    pub(crate) fn is_sealed_in(&self) -> bool {
        let timeline = self.game.timeline();
        let pulls = timeline.pushes_made();
        let known = self.sealed.get().filter(|&(known, _)| known == pulls);
        let is_sealed =
            known.map_or_else(|| pulls > 0 && play::is_sealed_in(timeline.position()), |(_, is_sealed)| is_sealed);
        self.sealed.set(Some((pulls, is_sealed)));
        is_sealed
    }

    /// Before the first pull, a click on the floor puts the squirrel there. Says whether this click was such a one.
    pub(crate) fn place_squirrel(&mut self, cell: Cell) -> bool {
        let (timeline, position) = (self.game.timeline(), self.game.timeline().position());
        let is_box = position.board().squares().is_some_and(|grid| grid[cell].has(Square::BOX));
        let is_placing = timeline.pushes_made() == 0 && self.game.hand().held().is_none() && !is_box;
        if let Some(goal) = is_placing.then(|| with_squirrel_at(position, cell)).flatten() {
            self.game.restart_at(&goal);
        }
        is_placing
    }

    pub(crate) fn replace(&mut self, history: History) {
        self.sealed.take();
        self.game.replace(history);
    }

    pub(crate) fn make_moves(&mut self, steps: &[Step]) {
        self.sealed.take();
        self.game.make_moves(steps, Author::Player);
    }
}
