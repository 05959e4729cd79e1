//! The table of levels: what the commands mean in it, and what is done to the selected levels.

use rustc_hash::FxHashMap;

use super::Workbench;
use crate::editor::{Document, Entry, Subject};
use crate::i18n::t;
use crate::puzzle::Solution;
use crate::solver::Objective;
use crate::workbench::index::Found;
use crate::workbench::table::numbered_title;
use crate::workbench::{Column, Command, Dialog, Filter, Order, Pick, Prompt, Purpose, Request, Work};

impl Workbench {
    pub(crate) fn show_table(&mut self, is_open: bool) {
        self.cancel_drag();
        self.enter_edit();
        self.table.is_open = is_open;
        self.update_table();
    }

    /// Brings the list and the table up to date with the document.
    pub(super) fn update_table(&mut self) {
        self.table.is_open &= self.mode.editing().is_some();
        self.index.update_matches(&self.document);
        self.table.update(&self.document, &self.index, &self.knowledge, &self.scheduler);
    }

    /// Takes in what the checks have found, and stores what they were asked to.
    pub(super) fn update_index(&mut self) {
        self.index.update(&mut self.outbox);
        if !self.document.is_mid_gesture() {
            self.index.replay_stored(&self.document, &self.knowledge, &self.scheduler);
        }
        if !self.mode.is_dragging()
            && let Some(found) = self.index.take_found()
        {
            self.store_found(found);
        }
        self.update_table();
    }

    /// What a check has found is unsaved work, so it goes into the document before that may be put away.
    pub(super) fn store_found_so_far(&mut self) {
        let found = self.index.take_found_so_far();
        if !found.is_empty() {
            self.store_found(found);
        }
    }

    /// Once the user has answered for the unsaved work, no check may add to it.
    pub(super) fn stop_finding(&mut self) {
        if self.index.is_finding() {
            self.index.stop_checking();
        }
        self.store_found_so_far();
    }

    /// A level that was edited meanwhile is left as it is.
    fn store_found(&mut self, found: Found) {
        let mut found = FxHashMap::from_iter(found);
        let entries = self.document.entries().iter().enumerate();
        let (chosen, steps): (Vec<_>, Vec<_>) =
            entries.filter_map(|(index, entry)| Some((index, found.remove(&entry.revision)?))).unzip();
        self.edit(|document| {
            document.edit_levels(&chosen, |place, level| {
                let name = t!("solution-name", number = level.solutions.len() + 1);
                level.solutions.push(Solution::of_steps(name, &steps[place]));
            });
        });
        self.outbox.announce(t!("notice-stored-many", count = chosen.len()));
    }

    pub(super) fn check_all(&mut self, work: Work) {
        self.index.check(self.document.entries(), work, self.settings.time_limit(), &self.knowledge, &self.scheduler);
    }

    /// Fills in the figures that a sort or a filter goes by.
    fn check_the_unknown(&mut self) {
        let is_checked =
            |entry: &Entry| self.index.was_found_faulty(entry) || self.knowledge.of(entry.board_id()).is_checked;
        let unknown = Vec::from_iter(self.document.entries().iter().filter(|entry| !is_checked(entry)));
        if !unknown.is_empty() && self.index.check_progress().is_none() {
            self.index.check(unknown, Work::Check, self.settings.time_limit(), &self.knowledge, &self.scheduler);
        }
    }

    /// The same column again turns the order round.
    pub(crate) fn sort_table(&mut self, column: Column) {
        let is_descending = self.table.order == Order { column, is_descending: false };
        self.table.order = Order { column, is_descending };
        if column.needs_check() {
            self.check_the_unknown();
        }
        self.update_table();
    }

    pub(crate) fn filter_table(&mut self, filter: Filter) {
        self.table.filter = filter;
        if filter.needs_check() {
            self.check_the_unknown();
        }
        self.update_table();
    }

    /// Makes the order of the rows that of the file. Levels that are filtered out keep their places.
    pub(crate) fn keep_table_order(&mut self) {
        let rows = self.table.rows().to_vec();
        self.table.order = Order::default();
        self.edit(|document| document.reorder_levels(&rows));
        self.outbox.announce(t!("notice-reordered"));
    }

    pub(crate) fn pick_row(&mut self, row: usize, pick: Pick) {
        if let Some(index) = self.table.pick(row, pick, &self.document) {
            self.select_level(index);
        }
    }

    /// Picks the row so many below the current one.
    pub(crate) fn step_row(&mut self, rows: isize, pick: Pick) {
        let row = self.table.current_row().map_or(0, |row| row.saturating_add_signed(rows));
        self.pick_row(row.min(self.table.rows().len().saturating_sub(1)), pick);
    }

    fn edit_selected(&mut self, change: impl FnOnce(&mut Document, &[usize])) {
        let selected = self.table.selected(&self.document);
        self.edit(|document| change(document, &selected));
    }

    /// Moves the selected levels to before the level at index `gap`.
    pub(crate) fn drop_selected(&mut self, gap: usize) {
        self.edit_selected(|document, chosen| {
            document.move_levels(chosen, gap - chosen.iter().filter(|&&index| index < gap).count())
        });
    }

    pub(crate) fn export_selected(&mut self) {
        let ids = self.table.selected(&self.document).into_iter().map(|index| self.document.entries()[index].id);
        self.outbox.request(Request::ChooseFile(Purpose::SaveLevels(ids.collect())));
    }

    pub(crate) fn ask_author(&mut self) {
        let own = &self.document.level().about.author;
        let author = if own.is_empty() { &self.document.about(Subject::Collection).author } else { own };
        self.outbox.ask(Dialog::Prompt(Prompt::Author(author.clone())));
    }

    pub(super) fn answer_prompt(&mut self, prompt: Prompt) {
        self.edit_selected(|document, chosen| match prompt {
            Prompt::Author(author) => {
                document.edit_levels(chosen, |_, level| level.about.author = author.trim().into())
            }
            Prompt::Renumber { pattern, first } => document.edit_levels(chosen, |place, level| {
                level.about.title = numbered_title(&pattern, first + place, &level.about.title);
            }),
            Prompt::Move(number) => document.move_levels(chosen, number.saturating_sub(1)),
        });
    }

    /// While the table is open; `None` for a command that is as it is elsewhere.
    pub(super) fn is_enabled_in_table(&self, command: Command) -> Option<bool> {
        use Command as C;
        let has_selection = self.table.selection_count() > 0;
        match command {
            _ if !self.table.is_open => None,
            C::Cut | C::Copy | C::Delete | C::DeleteLevel | C::Solve | C::ShortenMoves | C::ShortenPushes => {
                Some(has_selection)
            }
            C::ExportPicture | C::CopyPicture => Some(has_selection),
            C::MoveLevelUp | C::MoveLevelDown => Some(has_selection && self.table.is_whole_file(&self.document)),
            C::SelectAll | C::PreviousLevel | C::NextLevel | C::First | C::Last | C::PressAtCursor => Some(true),
            C::New | C::Open | C::Append | C::Save | C::SaveAs | C::Quit | C::Undo | C::Redo | C::Paste => None,
            C::NewLevel | C::Generate | C::Details | C::FindLevel | C::ShowTable | C::FindDuplicates => None,
            C::CheckAll | C::CheckAndStore | C::Stop | C::Play | C::ReversePlay | C::ShowVariants => None,
            C::LiveVerdict | C::HideSpoilers | C::Keys | C::Licences | C::About => None,
            _ => Some(false),
        }
    }

    /// Says whether the command has a meaning of its own in the table, and was carried out so.
    pub(super) fn run_in_table(&mut self, command: Command) -> bool {
        use Command as C;
        const PAGE: isize = 10;
        let selected = self.table.selected(&self.document);
        let entries = || selected.iter().map(|&index| &self.document.entries()[index]);
        match command {
            C::SelectAll => self.table.select_all(&self.document),
            C::Copy => self.clipboard.copy_levels(self.document.snapshot_of(entries()), &self.scheduler),
            C::Cut => return self.run_in_table(C::Copy) && self.run_in_table(C::Delete),
            C::Delete | C::DeleteLevel => {
                self.edit_selected(Document::delete_levels);
                self.outbox.announce(t!("notice-deleted-many", count = selected.len()));
            }
            C::MoveLevelUp => self.drop_selected(selected[0].saturating_sub(1)),
            C::MoveLevelDown => self.drop_selected((selected[selected.len() - 1] + 2).min(self.table.rows().len())),
            C::Solve | C::ShortenMoves | C::ShortenPushes => {
                let work = match command {
                    C::ShortenMoves => Work::Shorten(Objective::Moves),
                    C::ShortenPushes => Work::Shorten(Objective::Pushes),
                    _ => Work::Solve,
                };
                self.index.check(entries(), work, self.settings.time_limit(), &self.knowledge, &self.scheduler);
            }
            C::PreviousLevel => self.step_row(-PAGE, Pick::Only),
            C::NextLevel => self.step_row(PAGE, Pick::Only),
            C::First => self.step_row(isize::MIN, Pick::Only),
            C::Last => self.step_row(isize::MAX, Pick::Only),
            C::FindLevel => self.outbox.request(Request::FocusSearch),
            C::PressAtCursor => self.show_table(false),
            C::Stop if self.index.check_progress().is_none() => self.show_table(false),
            C::NewLevel | C::Details => {
                self.show_table(false);
                return false;
            }
            _ => return false,
        }
        true
    }
}
