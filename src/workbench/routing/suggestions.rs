//! Between the suggested edits and the document.

use super::Workbench;
use crate::analysis::{EditAim, Suggestion, is_intended};
use crate::editor::BoardId;
use crate::i18n::t;
use crate::puzzle::Level;
use crate::workbench::{Tab, Workspace};

impl Workbench {
    pub(super) fn show_suggestions(&mut self) {
        self.set_workspace(Workspace::Design);
        self.show_table(false);
        self.panels.close_welcome();
        self.show_tab(Tab::Suggest);
        self.update_suggestions();
    }

    pub(super) fn update_suggestions(&mut self) {
        let is_on_tab = self.panels.tab() == Tab::Suggest && !self.file.table().is_open();
        let is_shown = self.is_designing() && is_on_tab && self.kind().has_boxes();
        self.stage.suggesting_mut().update(is_shown, &self.services.knowledge);
    }

    /// Starts a search, for the aim that was last chosen unless one is given.
    pub(crate) fn suggest(&mut self, aim: Option<EditAim>) {
        self.show_suggestions();
        if let Some(aim) = aim {
            self.stage.suggesting_mut().set_aim(aim);
        }
        self.with_facts(|bench| bench.stage.suggest(bench.file.document().entry(), &bench.services));
    }

    /// The pointer or the keyboard is on this suggestion. While the pointer `is_on_list`, its rows stay in place.
    pub(crate) fn point_at_suggestion(&mut self, index: Option<usize>, is_on_list: bool) {
        self.stage.suggesting_mut().point_at(index, is_on_list);
    }

    pub(super) fn unlock_cells(&mut self) {
        self.stage.suggesting_mut().locks.clear(self.file.document().entry());
    }

    /// The suggestion at `index`, whose figures are from now on known to every view.
    fn take_suggestion(&self, index: usize) -> Option<Suggestion> {
        let suggestion = self.stage.suggesting().suggestion(self.entry(), index)?;
        let board = BoardId::of(suggestion.puzzle.board());
        self.services.knowledge.add_rated(board, &suggestion.verdict, suggestion.difficulty);
        Some(suggestion.clone())
    }

    /// All its edits are one undo step.
    pub(crate) fn apply_suggestion(&mut self, index: usize) {
        let Some(Suggestion { puzzle, .. }) = self.take_suggestion(index) else { return };
        self.cancel_drag();
        self.point_at_suggestion(None, false);
        self.services.outbox.notify(t!("notice-suggestion-applied"));
        self.draw(|_, document, _| document.set_board(puzzle.board().clone(), document.entry().area().first));
    }

    /// The variant gets the intended solution too, with its new walks if it is the one that is enforced.
    pub(crate) fn keep_suggestion(&mut self, index: usize) {
        let Some(Suggestion { puzzle, enforcement, .. }) = self.take_suggestion(index) else { return };
        let mut variant = Level::new(puzzle.board().clone());
        variant.solutions.extend(self.document().level().solutions.iter().find(|stored| is_intended(stored)).cloned());
        if let Some((intended, enforcement)) = variant.solutions.first_mut().zip(enforcement) {
            intended.set_steps(&enforcement.steps);
        }
        self.add_variant(variant);
    }
}
