//! The boards before the last edits, from which the verdict on the next one starts.

use std::sync::Arc;
use std::time::Duration;

use super::is_quick;
use super::live::LiveVerdict;
use crate::analysis::{Comparison, Count, Effect, Verdict, WhatIf};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Control, MILLISECOND, Work};
use crate::workbench::Figures;

/// For mending a solution on the window's thread.
const MENDING: Work = 3 * MILLISECOND;
/// Only a solution of very many pushes comes near these.
const MOST_TIME: Duration = Duration::from_millis(100);
const MOST_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub(super) struct Record {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) verdict: Verdict,
    pub(super) is_searched: bool,
}

/// The verdict before the last edit, and how the boards compare.
pub(crate) struct LastEdit {
    before: Verdict,
    comparison: Comparison,
}

impl LastEdit {
    pub(crate) fn before(&self) -> &Verdict {
        &self.before
    }

    pub(crate) fn effect(&self, now: &Verdict, count: Count) -> Effect {
        Effect::between(&self.before, now, self.comparison, count)
    }
}

#[derive(Default)]
pub(crate) struct VerdictHistory {
    /// The last board that was known to be solvable.
    last_solved: Option<Record>,
    /// The last playable board that was not the middle of a stroke.
    baseline: Option<Record>,
    /// The last what-if map of the level.
    map: Option<Arc<WhatIf>>,
}

impl VerdictHistory {
    /// Keeps what was known of a board that is no longer shown.
    pub(super) fn keep(&mut self, record: Record, is_committed: bool, map: Option<Arc<WhatIf>>) {
        self.map = map.or(self.map.take());
        if is_committed {
            self.baseline = Some(record.clone());
        }
        if record.verdict.is_solvable() == Some(true) {
            self.last_solved = Some(record);
        }
    }

    /// Going to another level is no edit.
    pub(crate) fn leave_level(&mut self) {
        *self = Self::default();
    }

    pub(super) fn map(&self) -> Option<&Arc<WhatIf>> {
        self.map.as_ref()
    }

    /// All that follows for `puzzle` without a search, beyond what is `known`, and what it is to be compared with.
    pub(super) fn recall(&self, puzzle: &Puzzle, known: Figures) -> (LiveVerdict, Option<LastEdit>) {
        let budget = &Budget::new(&Control::default(), Some(MOST_TIME), MOST_BYTES);
        let Figures { mut verdict, mut is_searched, .. } = known;
        if puzzle.is_solved() {
            verdict.offer([]);
        }
        // A board that was given up gets another try.
        is_searched &= verdict.is_solvable().is_some();
        let mut carry_over = |earlier: (&Puzzle, &Verdict)| {
            if !is_quick(puzzle.board().size()) || !is_quick(earlier.0.board().size()) {
                verdict.replay_from(puzzle, earlier.1);
                return Comparison::Unrelated;
            }
            let work = if verdict.is_solvable().is_none() { MENDING } else { 0 };
            verdict.carry_over(puzzle, earlier, work, budget)
        };
        if let Some((variant, known)) = self.map.as_ref().and_then(|map| map.variant_like(puzzle)) {
            carry_over((&variant, &known));
        }
        let last_edit = self.baseline.as_ref().map(|before| {
            let comparison = carry_over((&before.puzzle, &before.verdict));
            if comparison == Comparison::Same && before.verdict.is_solvable().is_some() {
                is_searched |= before.is_searched;
            }
            LastEdit { before: before.verdict.clone(), comparison }
        });
        let is_baseline = |kept: &&Record| self.baseline.as_ref().is_some_and(|before| before.puzzle == kept.puzzle);
        if let Some(kept) = self.last_solved.as_ref().filter(|kept| !is_baseline(kept)) {
            carry_over((&kept.puzzle, &kept.verdict));
        }
        (LiveVerdict::new(verdict, is_searched), last_edit)
    }
}
