//! Starting searches, and putting solutions on the timeline.

use super::{LevelState, Overlay, Source, Stage, Verdict};
use crate::analysis::{AttemptId, Shortcut};
use crate::editor::Entry;
use crate::grid::Direction;
use crate::i18n::t;
use crate::picture::Trails;
use crate::play::Playhead;
use crate::puzzle::{Attempt, Ending, Replay, Step};
use crate::solver::{Aim, Method, Metric};
use crate::workbench::{Outbox, Services};

impl Stage {
    pub(crate) fn solve(&mut self, method: Method, services: &mut Services) {
        let Some(puzzle) = self.level.puzzle().cloned() else {
            return services.outbox.notify(t!("notice-fix-faults"));
        };
        let known = self.level.verdict().clone();
        self.level.searches.solve((puzzle, &known), services.settings.options(method), &services.scheduler);
        // The solution is about to be drawn.
        self.revealed.extend(self.shown.map(|(id, _)| id));
        self.overlay = Overlay::None;
    }

    pub(crate) fn optimise(&mut self, metric: Metric, services: &Services) {
        let Some((puzzle, steps)) = self.level.puzzle().cloned().zip(self.level.solution().map(<[_]>::to_vec)) else {
            return;
        };
        let known = self.level.verdict().clone();
        let aim = Aim { metric, stretch: self.level.chosen_stretch() };
        let options = services.settings.options(Method::Auto);
        self.level.searches.shorten((puzzle, known), steps, aim, options, &services.scheduler);
    }

    /// Changes the range of moves that is to be optimised.
    pub(crate) fn change_range(&mut self, change: impl FnOnce(&mut LevelState)) {
        change(&mut self.level);
    }

    pub(crate) fn count_solutions(&mut self, services: &Services) {
        let Services { settings, knowledge, scheduler, .. } = services;
        if let Some(puzzle) = self.level.puzzle().cloned() {
            self.level.answers.count_alternatives(puzzle, settings.time_limit(), knowledge, scheduler);
        }
    }

    /// Takes note that `steps` solve the board on show.
    pub(crate) fn learn_solution(&mut self, steps: &[Step]) {
        self.level.learn(Verdict::solved_by(steps));
    }

    /// Puts the player's win on the timeline, to be stored or optimised.
    pub(crate) fn show_win(&mut self, steps: &[Step]) {
        self.level.show(steps, Source::Played, true);
    }

    /// Puts a replayed list of moves on the timeline, and says so if it is no solution.
    fn show_replay(&mut self, replay: &Replay, source: Source, outbox: &mut Outbox) {
        self.level.show(&replay.steps, source, replay.ending == Ending::Solved);
        match replay.ending {
            Ending::Solved => {}
            Ending::Unfinished => outbox.notify(t!("notice-unfinished")),
            Ending::Illegal => outbox.notify(t!("notice-illegal", number = replay.steps.len() + 1)),
        }
    }

    pub(crate) fn play_pasted(&mut self, moves: Vec<Direction>, outbox: &mut Outbox) {
        let Some(puzzle) = self.level.puzzle() else { return outbox.notify(t!("notice-fix-faults")) };
        self.show_replay(&puzzle.replay(moves), Source::Pasted, outbox);
        self.steer(Playhead::toggle);
    }

    pub(crate) fn show_stored(&mut self, entry: &Entry, index: usize, outbox: &mut Outbox) {
        if let Some(replay) = self.level.replays().get(index).cloned() {
            self.show_replay(&replay, Source::Stored(index), outbox);
            let position = entry.level.solutions[index].position.unwrap_or(0);
            self.steer(|playhead| playhead.jump_to(position));
        }
    }

    pub(crate) fn show_alternative(&mut self, index: usize) {
        if let Some(steps) = self.level.answers.alternative(index).cloned() {
            self.level.show(&steps, Source::Alternative(index), true);
        }
    }

    /// Puts an unintended solution on the timeline, at the move where it parts from the intended one.
    pub(crate) fn show_shortcut(&mut self, index: usize) {
        if let Some(shortcut) = self.level.answers.shortcut(index).cloned() {
            self.overlay = Overlay::None;
            self.level.show(&shortcut.steps, Source::Shortcut(index), true);
            self.steer(|playhead| playhead.jump_to(shortcut.parts_after));
        }
    }

    pub(crate) fn show_attempt(&mut self, attempt: &Attempt, id: AttemptId) {
        self.level.show_attempt(attempt, id);
    }

    pub(crate) fn show_bypass(&mut self, shortcut: Shortcut, id: AttemptId) {
        self.level.show_bypass(shortcut, id);
    }

    /// The box under the pointer, on the board or in the list of moves, by its place among the solution's paths.
    pub(crate) fn pointed_box(&self, entry: &Entry) -> Option<usize> {
        let playback = self.level.playback().filter(|_| !self.editing.is_dragging())?;
        let made = playback.timeline().playhead().index();
        let on_board = self.pointed_cell(entry).and_then(|cell| playback.box_at(cell, made));
        self.hovered_box.filter(|&moved| moved < playback.paths().len()).or(on_board)
    }

    /// The part of the solution's path to draw: one box's, or the stretch ahead of the playhead.
    pub(crate) fn trails(&self, entry: &Entry) -> Option<Trails> {
        let playback = self.level.playback()?;
        let trails = playback.timeline().trails();
        let parting = self.level.parting().and_then(|(moved, _)| moved);
        Some(match self.pointed_box(entry).or(parting) {
            Some(moved) => trails.of_pushes(&playback.paths()[moved].moves),
            None => trails.of_stretch(playback.stretch()),
        })
    }

    /// Goes to where the squirrel takes up the next box, or the one before.
    pub(crate) fn skip_box(&mut self, is_forward: bool) {
        let Some(playback) = self.level.playback() else { return };
        let playhead = playback.timeline().playhead();
        let mut starts = playback.runs().iter().map(|(moves, _)| moves.start);
        let to = if is_forward {
            starts.find(|&start| start > playhead.index()).unwrap_or(playhead.len())
        } else {
            starts.take_while(|&start| start < playhead.index()).last().unwrap_or(0)
        };
        self.steer(|playhead| playhead.jump_to(to));
    }
}
