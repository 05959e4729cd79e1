//! Reverse play as a way to design: it outlasts edits, and can go on from the level's start.

use super::Workbench;
use crate::analysis::Count;
use crate::editor::{Point, Revision};
use crate::i18n::t;
use crate::play::{self, History};
use crate::puzzle::solved_position;
use crate::sokoban::Way;
use crate::workbench::Mode;
use crate::workbench::mode::{Game, Reverse};

pub(super) struct LeftReverse {
    history: History,
    /// Whether it is the player's own, and so belongs with the progress.
    is_kept: bool,
    /// The board that it was played on, and where that lay on the plane.
    revision: Revision,
    origin: Point,
}

impl Workbench {
    pub(super) fn leave_reverse(&mut self, reverse: &Reverse) {
        if !reverse.began_solved {
            return;
        }
        let ((level, revision), history) = (self.shown, reverse.game().history().clone());
        let is_kept = reverse.game().keeping().is_some();
        self.left_reverse.insert(level, LeftReverse { history, is_kept, revision, origin: self.shown_at });
    }

    /// Goes on with the reverse game that was left on this level, as far as the edits since allow.
    /// Says whether there was one.
    pub(super) fn resume_reverse(&mut self) -> bool {
        let entry = self.document.entry();
        let left = self.left_reverse.remove(&entry.id).filter(|left| !left.history.timeline().steps().is_empty());
        let (Some(LeftReverse { mut history, is_kept, revision, origin }), Mode::Reverse(reverse)) =
            (left, &mut self.mode)
        else {
            return false;
        };
        if revision != entry.revision {
            let Some(goal) = solved_position(&entry.level.board) else { return false };
            let (shift, before) = (origin - entry.area().first, history.timeline().pushes_made());
            history = play::carry_pulls(&history, &goal, (shift.row, shift.column));
            let kept = history.timeline().pushes_made();
            if kept < before {
                self.outbox.notify(t!("notice-pulls-lost", kept = kept, before = before));
            }
            if kept == 0 {
                return false;
            }
        } else if is_kept {
            // The progress has it.
            return false;
        }
        if is_kept {
            reverse.replace(history);
        } else {
            **reverse = Reverse::new(Game::new(history, None));
        }
        true
    }

    /// Plays in reverse from the start as it is drawn. A known solution becomes the pulls that led there.
    pub(super) fn pull_from_start(&mut self) {
        let Some(start) = self.level.puzzle().cloned() else { return };
        let history = match self.level.verdict().solution(Count::Moves) {
            Some(solution) => play::undo_solution(&start, solution),
            None => History::new(&start, Way::Pull),
        };
        let is_proved = self.level.verdict().solution(Count::Moves).is_some();
        self.set_way(Some(Way::Pull));
        if let Mode::Reverse(reverse) = &mut self.mode {
            // The solver's pulls are no game of the player's, so they are not kept with the progress.
            **reverse = Reverse::new(Game::new(history, None));
            (reverse.began_solved, self.joined) = (is_proved, None);
            if is_proved {
                self.outbox.notify(t!("notice-pulling-on"));
            }
        }
    }
}
