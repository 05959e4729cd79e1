//! Entering Play and Reverse, and making moves in them.

use super::Workbench;
use crate::grid::{Cell, Direction};
use crate::i18n::t;
use crate::play::{Author, History};
use crate::puzzle::{SavedGame, Step};
use crate::sokoban::Way;
use crate::workbench::mode::{Known, Reverse};
use crate::workbench::{Command, Mode, Play};

impl Workbench {
    /// Switches to a way of playing, or with `None` out of it.
    pub(crate) fn set_way(&mut self, way: Option<Way>) {
        if way != self.mode.way() {
            self.cancel_drag();
            self.enter_edit();
            match way {
                Some(Way::Push) => self.with_facts(Self::enter_play),
                Some(Way::Pull) => self.with_facts(Self::enter_reverse),
                None => {}
            }
        }
    }

    fn enter_play(&mut self) {
        let layout = self.facts().and_then(|facts| facts.layout.clone());
        match self.level.puzzle().cloned().zip(self.stored_game(Way::Push)) {
            Some((start, game)) => self.set_mode(Mode::Play(Play::new(start, layout, game).into())),
            None => self.outbox.notify(t!("notice-fix-faults")),
        }
        self.update_joined();
    }

    /// With no reverse game of the player's own, one that the level's file holds is opened.
    fn enter_reverse(&mut self) {
        match self.stored_game(Way::Pull).map(|game| Reverse::new(game).into()) {
            Some(reverse) => self.set_mode(Mode::Reverse(reverse)),
            None => return self.outbox.notify(t!("notice-reverse-needs-target")),
        }
        if self.resume_reverse() {
            return;
        }
        // Pulls from a start with no known solution give way, and stay among the snapshots.
        if let (Some(new), Mode::Reverse(reverse)) = (self.new_history(Way::Pull), &mut self.mode)
            && !reverse.game().history().began_solved()
        {
            reverse.replace(new);
        }
        match self.document.level().reverse_games.first() {
            Some(game) if self.record().reverse == SavedGame::default() && self.level.puzzle().is_some() => {
                self.open_game(&SavedGame::of_letters(game.letters.clone()), Some(Author::Text))
            }
            _ => self.update_joined(),
        }
    }

    /// Walks, or slides the tile that can go that way. In reverse, a box is pulled along if `pull` is set.
    pub(crate) fn walk(&mut self, heading: Direction, pull: bool) {
        let step = self.mode.game_mut().and_then(|game| game.step_towards(heading, pull));
        self.make_moves(step.as_slice());
    }

    pub(super) fn press_in_game(&mut self, cell: Cell) {
        if let Mode::Reverse(reverse) = &mut self.mode
            && reverse.place_squirrel(cell)
        {
            return;
        }
        let steps = self.mode.game_mut().map(|game| game.press(cell, &self.scheduler, &mut self.outbox));
        self.make_moves(&steps.unwrap_or_default());
    }

    fn make_moves(&mut self, steps: &[Step]) {
        match &mut self.mode {
            _ if steps.is_empty() => return,
            Mode::Play(play) => play.make_moves(steps, Author::Player),
            Mode::Reverse(reverse) => reverse.make_moves(steps),
            Mode::Edit(_) | Mode::Trace(_) => {}
        }
        self.note_game();
    }

    fn note_game(&mut self) {
        if self.save_game() {
            self.update_joined();
        }
    }

    /// Undoes or redoes as far as `boundary` says.
    pub(super) fn rewind(&mut self, boundary: fn(&History, bool) -> usize, onward: bool) {
        if let Some(index) = self.mode.game().map(|game| boundary(game.history(), onward)) {
            self.steer(|playhead| playhead.glide_to(index));
        }
    }

    pub(super) fn ask_solver(&mut self, command: Command) {
        let record = self.record();
        let stored = self.document.level().solutions.iter().map(|stored| stored.moves.clone());
        let wins = record.wins().map(|win| win.letters.chars().filter_map(Direction::from_letter).collect());
        let known = Known { solutions: stored.chain(wins).collect(), knowledge: self.knowledge.clone() };
        if let Mode::Play(play) = &mut self.mode {
            let ask = if command == Command::Hint { Play::ask_for_hint } else { Play::solve_rest };
            ask(play, known, self.settings.time_limit(), &self.scheduler);
        }
    }

    pub(super) fn keep_position(&mut self) {
        match &self.mode {
            Mode::Play(play) => play.keep_position(&mut self.document),
            Mode::Reverse(reverse) => reverse.keep_position(&mut self.document),
            Mode::Edit(_) | Mode::Trace(_) => {}
        }
        self.draw(|_, _| {});
    }

    pub(super) fn update_game(&mut self) {
        if let Mode::Play(play) = &mut self.mode {
            play.update(&mut self.outbox);
        }
        let route = self.mode.game_mut().and_then(|game| game.take_route(&mut self.outbox));
        self.make_moves(&route.unwrap_or_default());
        self.note_game();
    }
}
