//! The list and the table of levels: what the commands mean in the table, and what is done to the selected levels.

use super::Workbench;
use crate::editor::Entry;
use crate::i18n::t;
use crate::puzzle::Level;
use crate::solver::Objective;
use crate::workbench::file::{Work, checks};
use crate::workbench::{Checked, Column, Command, Filter, Job, OpenFile, Pick, Request};

/// How many rows Page Up and Page Down go.
const PAGE: isize = 10;

impl Workbench {
    pub(crate) fn show_table(&mut self, is_open: bool) {
        self.with_file(|file, services| file.show_table(is_open, services));
    }

    /// Lists only the levels that match `query`.
    pub(crate) fn search_levels(&mut self, query: String) {
        self.file.search(query, &self.services);
    }

    /// Solves and rates levels that need not be in the document. Their figures go into the knowledge.
    pub(crate) fn check(&self, levels: Vec<Entry>) -> Job<Checked> {
        checks::start(levels, Work::Check, self.settings().time_limit(), self.knowledge(), self.scheduler())
    }

    pub(crate) fn stop_checking(&mut self) {
        self.file.stop_checking();
    }

    pub(crate) fn sort_table(&mut self, column: Column) {
        self.file.sort_table(column, &self.services);
    }

    pub(crate) fn filter_table(&mut self, filter: Filter) {
        self.file.filter_table(filter, &self.services);
    }

    pub(crate) fn keep_table_order(&mut self) {
        self.with_file(OpenFile::keep_table_order);
    }

    pub(crate) fn pick_row(&mut self, row: usize, pick: Pick) {
        self.with_file(|file, services| file.pick_row(row, pick, services));
    }

    /// Picks the row so many below the current one.
    pub(crate) fn step_row(&mut self, rows: isize, pick: Pick) {
        let table = self.file.table();
        let row = table.current_row().map_or(0, |row| row.saturating_add_signed(rows));
        self.pick_row(row.min(table.rows().len().saturating_sub(1)), pick);
    }

    /// Changes the words of each selected level. `edit` is told its place among them.
    pub(crate) fn edit_selected(&mut self, edit: impl FnMut(usize, &mut Level)) {
        let selected = self.file.selected();
        self.edit(|document| document.edit_levels(&selected, edit));
    }

    /// Moves the selected levels so that the first is at index `to`.
    pub(crate) fn move_selected(&mut self, to: usize) {
        let selected = self.file.selected();
        self.edit(|document| document.move_levels(&selected, to));
    }

    /// Moves the selected levels to before the level at index `gap`.
    pub(crate) fn drop_selected(&mut self, gap: usize) {
        let before_gap = self.file.selected().into_iter().filter(|&index| index < gap).count();
        self.move_selected(gap - before_gap);
    }

    /// Says whether the command has a meaning of its own in the table, and was carried out so.
    pub(super) fn run_in_table(&mut self, command: Command) -> bool {
        use Command as C;
        let selected = self.file.selected();
        let entries = selected.iter().map(|&index| &self.file.document().entries()[index]);
        match command {
            C::SelectAll => self.file.select_all(),
            C::SelectRepeats => self.file.select_repeats(),
            C::Copy => self.clipboard.copy_levels(self.file.document().snapshot_of(entries), &self.services.scheduler),
            C::Cut => return self.run_in_table(C::Copy) && self.run_in_table(C::Delete),
            C::Delete | C::DeleteLevel => {
                self.edit(|document| document.delete_levels(&selected));
                self.announce(t!("notice-deleted-many", count = selected.len()));
            }
            C::MoveLevelUp => self.drop_selected(selected[0].saturating_sub(1)),
            C::MoveLevelDown => {
                self.drop_selected((selected[selected.len() - 1] + 2).min(self.file.table().rows().len()));
            }
            C::Solve => self.file.check_selected(Work::Solve, &self.services),
            C::OptimiseMoves => self.file.check_selected(Work::Shorten(Objective::Moves), &self.services),
            C::OptimisePushes => self.file.check_selected(Work::Shorten(Objective::Pushes), &self.services),
            C::PreviousLevel => self.step_row(-PAGE, Pick::Only),
            C::NextLevel => self.step_row(PAGE, Pick::Only),
            C::First => self.step_row(isize::MIN, Pick::Only),
            C::Last => self.step_row(isize::MAX, Pick::Only),
            C::FindLevel => self.services.outbox.request(Request::FocusSearch),
            C::PressAtCursor => self.show_table(false),
            C::Stop if self.file.index().check_progress().is_none() => self.show_table(false),
            C::NewLevel | C::Details => {
                self.show_table(false);
                return false;
            }
            _ => return false,
        }
        true
    }
}
