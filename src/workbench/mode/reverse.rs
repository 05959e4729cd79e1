//! Reverse play: pulling the boxes off their targets.

use std::cell::Cell as Cache;

use super::Game;
use crate::editor::Document;
use crate::grid::Cell;
use crate::i18n::t;
use crate::play::{self, Author, History};
use crate::puzzle::{Ending, Solution, Square, Step, directions, with_squirrel_at};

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
        let is_placing = timeline.pushes_made() == 0 && self.game.held().is_none() && !is_box;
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

    /// Makes the position the level's start, with the moves that undo the pulls as a solution. If they lead to the old
    /// start and go on as a stored solution does, that one is extended. No other is touched.
    pub(crate) fn keep_position(&self, document: &mut Document) {
        let timeline = self.game.timeline();
        let (start, old_board) = (timeline.position(), document.level().board.clone());
        document.set_board(start.board().clone(), document.entry().area().first);
        let replay = start.replay(timeline.past().iter().rev().map(|step| step.direction));
        let Some(last_push) = replay.steps.iter().rposition(|step| step.is_push) else { return };
        if replay.ending != Ending::Solved {
            return;
        }
        let (with_last_walk, solution) = (&replay.steps[..], &replay.steps[..=last_push]);
        let is_extended_by = |stored: &Solution, steps: &[Step]| {
            let Some(added) = steps.len().checked_sub(stored.moves.len()) else { return false };
            directions(&steps[added..]) == stored.moves && *start.after(&steps[..added]).board() == old_board
        };
        let moves = directions(solution);
        document.edit_solutions(|all| {
            if all.iter().any(|stored| stored.moves == moves) {
                return;
            }
            let extension =
                |stored: &Solution| [solution, with_last_walk].into_iter().find(|steps| is_extended_by(stored, steps));
            let extended = all.iter_mut().rev().find_map(|stored| Some((extension(stored)?, stored)));
            match extended {
                Some((steps, stored)) => stored.set_steps(steps),
                None => all.push(Solution::of_steps(t!("solution-reverse"), solution)),
            }
        });
    }
}
