//! Starting searches, and putting solutions on the timeline and into the level.

use super::{Tab, Workbench};
use crate::grid::Direction;
use crate::i18n::t;
use crate::play::{Author, Playhead};
use crate::puzzle::{Ending, Replay, Solution, Step};
use crate::solver::{Aim, Method, Metric};
use crate::workbench::comparison::Comparison;
use crate::workbench::level::LevelState;
use crate::workbench::{Dialog, Mode, Overlay, Source, Tracing};

impl Workbench {
    pub(super) fn solve(&mut self, method: Method) {
        self.tab = Tab::Solve;
        self.enter_edit();
        self.with_facts(move |bench| {
            let Some(puzzle) = bench.level.puzzle().cloned() else {
                return bench.outbox.notify(t!("notice-fix-faults"));
            };
            let known = bench.level.verdict().clone();
            bench.level.searches.solve((puzzle, known), bench.settings.options_for(method), &bench.scheduler);
            // The solution is about to be drawn.
            bench.overlay = Overlay::None;
        });
    }

    pub(super) fn shorten(&mut self, metric: Metric) {
        self.tab = Tab::Solve;
        self.enter_edit();
        if let Some((puzzle, steps)) = self.level.puzzle().cloned().zip(self.level.solution().map(<[_]>::to_vec)) {
            let known = self.level.verdict().clone();
            let aim = Aim { metric, stretch: self.level.chosen_stretch() };
            self.level.searches.shorten((puzzle, known), steps, aim, self.settings.options(), &self.scheduler);
        }
    }

    /// Whether the timeline shows a solution, and not a game or a search.
    pub(super) fn can_choose_stretch(&self) -> bool {
        let has_solution = self.level.playback().is_some_and(|playback| playback.solution().is_some());
        has_solution && self.mode.editing().is_some() && self.timeline().is_some()
    }

    pub(crate) fn change_stretch(&mut self, change: impl FnOnce(&mut LevelState)) {
        self.tab = Tab::Solve;
        change(&mut self.level);
    }

    pub(super) fn count_alternatives(&mut self) {
        self.tab = Tab::Analyse;
        if let Some(puzzle) = self.level.puzzle().cloned() {
            self.level.answers.count_alternatives(puzzle, self.settings.time_limit(), &self.knowledge, &self.scheduler);
        }
    }

    pub(crate) fn set_overlay(&mut self, overlay: Overlay) {
        if overlay == Overlay::Wave || self.mode.tracing().is_some() {
            self.enter_edit();
        }
        self.overlay = overlay;
    }

    /// Starts the trace, or expands its next state.
    pub(super) fn trace_next(&mut self) {
        match (&mut self.mode, self.level.puzzle()) {
            (Mode::Trace(tracing), _) => tracing.steer(|playhead| playhead.jump_to(playhead.index() + 1)),
            (_, Some(puzzle)) => {
                let tracing = Tracing::new(puzzle.clone(), self.settings.stepper_options(), &self.scheduler);
                self.set_mode(Mode::Trace(tracing.into()));
            }
            (_, None) => {}
        }
    }

    pub(super) fn compare(&mut self) {
        if let Some(puzzle) = self.level.puzzle() {
            self.outbox.ask(Dialog::Compare(Comparison::new(puzzle.clone(), &self.settings).into()));
        }
    }

    /// Ends the trace. If it reached the goal, the way there goes on the timeline.
    pub(crate) fn close_trace(&mut self) {
        match self.mode.tracing().and_then(Tracing::solution) {
            Some(steps) => self.show_replay(&Replay { steps, ending: Ending::Solved }, Source::Asked),
            None => self.enter_edit(),
        }
    }

    /// Puts a replayed list of moves on the timeline, and says so if it is no solution.
    fn show_replay(&mut self, replay: &Replay, source: Source) {
        self.enter_edit();
        if self.overlay == Overlay::Wave {
            self.overlay = Overlay::None;
        }
        self.level.show(&replay.steps, source, replay.ending == Ending::Solved);
        match replay.ending {
            Ending::Solved => {}
            Ending::Unfinished => self.outbox.notify(t!("notice-unfinished")),
            Ending::Illegal => self.outbox.notify(t!("notice-illegal", number = replay.steps.len() + 1)),
        }
    }

    pub(super) fn replay_pasted(&mut self, moves: Vec<Direction>) {
        let Some(puzzle) = self.level.puzzle() else { return self.outbox.notify(t!("notice-fix-faults")) };
        // In play they go on from the position now, if they can.
        if let Mode::Play(play) = &mut self.mode {
            let onward = play.game().timeline().position().replay(moves.iter().copied());
            if onward.ending != Ending::Illegal {
                return play.play_on(&onward.steps, Author::Text);
            }
        }
        self.show_replay(&puzzle.replay(moves), Source::Pasted);
        self.steer(Playhead::toggle);
    }

    pub(crate) fn show_stored_solution(&mut self, index: usize) {
        if let Some(replay) = self.level.replays().get(index).cloned() {
            self.show_replay(&replay, Source::Stored(index));
            let position = self.document.level().solutions[index].position.unwrap_or(0);
            self.steer(|playhead| playhead.jump_to(position));
        }
    }

    pub(crate) fn show_alternative(&mut self, index: usize) {
        if let Some(steps) = self.level.answers.alternative(index).cloned() {
            self.show_replay(&Replay { steps, ending: Ending::Solved }, Source::Alternative(index));
        }
    }

    /// In Play the player's own moves, and else the solution in view.
    pub(super) fn moves_to_store(&self) -> Option<&[Step]> {
        let steps = match &self.mode {
            Mode::Play(play) => Some(play.game().timeline().past()),
            Mode::Reverse(_) => self.joined().map(|joined| joined.timeline().past()),
            Mode::Edit(_) | Mode::Trace(_) => self.level.solution(),
        };
        steps.filter(|steps| !steps.is_empty())
    }

    pub(super) fn store_solution(&mut self) {
        let Some(steps) = self.moves_to_store() else { return };
        let number = self.document.level().solutions.len() + 1;
        let mut new = Solution::of_steps(t!("solution-name", number = number), steps);
        if self.mode.play().is_some_and(|play| play.win().is_none()) {
            new.name = t!("snapshot-name", number = number);
        }
        if self.document.level().solutions.iter().any(|stored| stored.moves == new.moves) {
            return self.outbox.notify(t!("notice-already-stored"));
        }
        self.edit(|document| document.edit_solutions(|all| all.push(new)));
        self.outbox.notify(t!("notice-stored"));
    }
}
