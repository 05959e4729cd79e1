//! Between the solutions on the timeline and those that are stored with the level.

use super::Workbench;
use crate::analysis::{is_intended, set_intended};
use crate::i18n::t;
use crate::puzzle::{Solution, Step};
use crate::solver::{Method, Metric};
use crate::workbench::stage::{Fate, LevelState};
use crate::workbench::{Tab, Workspace};

impl Workbench {
    pub(super) fn solve(&mut self, method: Method) {
        self.panels.show_tab(Tab::Solve);
        self.panels.close_welcome();
        self.with_facts(move |bench| bench.stage.solve(method, &mut bench.services));
    }

    pub(super) fn optimise(&mut self, metric: Metric) {
        self.panels.show_tab(Tab::Solve);
        self.stage.optimise(metric, &self.services);
    }

    pub(super) fn change_range(&mut self, change: impl FnOnce(&mut LevelState)) {
        self.panels.show_tab(Tab::Solve);
        self.stage.change_range(change);
    }

    /// Chooses the moves between the playhead and `index`, to be optimised.
    pub(crate) fn choose_range(&mut self, index: usize) {
        let here = self.playhead().map_or(0, |playhead| playhead.index());
        self.change_range(|level| level.choose_stretch(here, index));
    }

    pub(crate) fn show_stored_solution(&mut self, index: usize) {
        self.stage.show_stored(self.file.document().entry(), index, &mut self.services.outbox);
    }

    pub(crate) fn show_alternative(&mut self, index: usize) {
        self.stage.show_alternative(index);
    }

    pub(crate) fn show_shortcut(&mut self, index: usize) {
        self.stage.show_shortcut(index);
    }

    /// In Play the player's own moves, and else the solution in view.
    pub(in crate::workbench) fn moves_to_store(&self) -> Option<&[Step]> {
        let steps = match (self.workspace, self.player.play()) {
            (Workspace::Play, Some(play)) => Some(play.game().timeline().past()),
            (Workspace::Play, None) => self.player.joined().map(|joined| joined.timeline().past()),
            (Workspace::Design | Workspace::Learn, _) => self.level().solution(),
        };
        steps.filter(|steps| !steps.is_empty())
    }

    pub(super) fn store_solution(&mut self) {
        let Some(steps) = self.moves_to_store() else { return };
        let stored = &self.document().level().solutions;
        let number = stored.len() + 1;
        let is_unfinished = self.player.play().is_some_and(|play| play.win().is_none());
        let name =
            if is_unfinished { t!("snapshot-name", number = number) } else { t!("solution-name", number = number) };
        let new = Solution::of_steps(name, steps);
        if stored.iter().any(|stored| stored.moves == new.moves) {
            return self.services.outbox.notify(t!("notice-already-stored"));
        }
        self.edit(|document| document.edit_solutions(|all| all.push(new)));
        self.services.outbox.notify(t!("notice-stored"));
    }

    pub(crate) fn delete_solution(&mut self, index: usize) {
        self.edit(|document| document.edit_solutions(|all| _ = all.remove(index)));
    }

    pub(crate) fn delete_reverse_game(&mut self, index: usize) {
        self.edit(|document| document.edit_reverse_games(|all| _ = all.remove(index)));
    }

    /// Stores the solution in view, unless it is stored already, and makes it the intended one.
    pub(super) fn intend_solution(&mut self) {
        let Some(new) = self.level().solution().map(|steps| Solution::of_steps("", steps)) else { return };
        let mark = |all: &mut Vec<Solution>| {
            let index = all.iter().position(|stored| stored.moves == new.moves).unwrap_or(all.len());
            if index == all.len() {
                all.push(new);
            }
            set_intended(all, Some(index));
        };
        self.edit(|document| document.edit_solutions(mark));
        self.panels.show_tab(Tab::Analyse);
    }

    /// Stores the intended solution as it plays after an edit, in the undo step of that edit.
    pub(super) fn keep_idea(&mut self) {
        let shown = super::on_show(&self.file, &self.classroom, self.workspace);
        let Some(fate) = self.stage.keep_idea(shown, &self.services) else { return };
        match fate {
            Fate::Broken => self.services.outbox.notify(t!("notice-intended-broken")),
            Fate::Mended(_) => self.services.outbox.notify(t!("notice-intended-mended")),
            Fate::Works(_) | Fate::Walked(_) => {}
        }
        let Some(steps) = fate.steps() else { return };
        let before = self.document().state();
        let rewrite = |all: &mut Vec<Solution>| {
            all.iter_mut().filter(|stored| is_intended(stored)).take(1).for_each(|stored| stored.set_steps(steps));
        };
        self.edit(|document| document.edit_solutions(rewrite));
        if self.document().state() != before {
            self.file.document_mut().join_consequence();
            self.stage.follow(self.file.document(), &mut self.services);
        }
    }

    pub(crate) fn toggle_intended(&mut self, index: usize) {
        let was_intended = self.document().level().solutions.get(index).is_some_and(is_intended);
        let intended = (!was_intended).then_some(index);
        self.edit(|document| document.edit_solutions(|all| set_intended(all, intended)));
        if intended.is_some() {
            self.panels.show_tab(Tab::Analyse);
        }
    }
}
