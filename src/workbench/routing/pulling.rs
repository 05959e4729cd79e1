//! Reverse play as a way to design: it outlasts edits, and can go on from the level's start.

use super::Workbench;
use crate::analysis::{Count, is_intended};
use crate::editor::{Point, Revision};
use crate::i18n::t;
use crate::play::{self, History};
use crate::puzzle::{Ending, Puzzle, Step, solved_position};
use crate::sokoban::Way;
use crate::workbench::Mode;
use crate::workbench::mode::Reverse;

pub(super) struct LeftReverse {
    history: History,
    /// The board that it was played on, and where that lay on the plane.
    revision: Revision,
    origin: Point,
}

impl Workbench {
    pub(super) fn leave_reverse(&mut self, reverse: &Reverse) {
        let ((level, revision), history) = (self.shown, reverse.game().history());
        if history.began_solved() {
            self.left_reverse.insert(level, LeftReverse { history: history.clone(), revision, origin: self.shown_at });
        }
    }

    /// Goes on with the reverse game that was left on an earlier board of this level, as far as the edits since allow.
    /// Says whether there was one. The game of the board as it is now comes from the progress.
    pub(super) fn resume_reverse(&mut self) -> bool {
        let entry = self.document.entry();
        let left = self.left_reverse.remove(&entry.id).filter(|left| left.revision != entry.revision);
        let (Some(LeftReverse { history, origin, .. }), Mode::Reverse(reverse)) = (left, &mut self.mode) else {
            return false;
        };
        let Some(goal) = solved_position(&entry.level.board) else { return false };
        let shift = origin - entry.area().first;
        let carried = play::carry_pulls(&history, &goal, (shift.row, shift.column));
        let (before, kept) = (history.timeline().pushes_made(), carried.timeline().pushes_made());
        if kept < before {
            self.outbox.notify(t!("notice-pulls-lost", kept = kept, before = before));
        }
        if kept > 0 {
            reverse.replace(carried);
        }
        kept > 0
    }

    /// Plays in reverse from the start as it is drawn. A known solution becomes the pulls that led there.
    pub(super) fn pull_from_start(&mut self) {
        self.enter_edit();
        let Some((start, game)) = self.level.puzzle().cloned().zip(self.stored_game(Way::Pull)) else { return };
        let solution = self.solution_to_pull_on_from(&start);
        let mut reverse = Reverse::new(game);
        reverse.replace(play::undo_solution(&start, solution.as_deref().unwrap_or_default()));
        self.left_reverse.remove(&self.document.entry().id);
        self.set_mode(Mode::Reverse(reverse.into()));
        if solution.is_some() {
            self.outbox.notify(t!("notice-pulling-on"));
        }
    }

    /// The designer's own come before the solver's: the last pulls, the intended solution, or the last one stored.
    fn solution_to_pull_on_from(&self, start: &Puzzle) -> Option<Vec<Step>> {
        let pulled_name = t!("solution-reverse");
        let mut stored = Vec::from_iter(&self.document.level().solutions);
        stored.sort_by_key(|solution| (solution.name == pulled_name, is_intended(solution)));
        let mut replays = stored.iter().rev().map(|solution| start.replay(solution.moves.iter().copied()));
        let own = replays.find(|replay| replay.ending == Ending::Solved).map(|replay| replay.steps);
        own.or_else(|| self.level.verdict().solution(Count::Moves).map(|steps| steps.to_vec()))
    }
}
