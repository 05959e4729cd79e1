//! The levels as a list and a table: adding, finding, checking, sorting and selecting them.

use rustc_hash::FxHashMap;

use super::index::Found;
use super::table::Sources;
use super::{Column, Filter, Intent, OpenFile, Order, Pick, Work};
use crate::editor::{Document, Entry};
use crate::i18n::t;
use crate::puzzle::Solution;
use crate::workbench::Services;

impl OpenFile {
    /// Adds the user's levels before index `at`. They do not join the built-in ones, but start a file of their own.
    pub(crate) fn add_levels(&mut self, at: usize, levels: Vec<Entry>, services: &mut Services) {
        if self.built_in().is_none() {
            return self.insert_levels(at, levels, services);
        }
        let mut document = Document::of_entries(Default::default(), levels);
        document.mark_saved(None);
        if !self.document.is_modified() {
            services.outbox.announce(t!("notice-own-file"));
        }
        self.intend(Intent::Install(document.into(), None), services);
    }

    pub(crate) fn insert_levels(&mut self, at: usize, levels: Vec<Entry>, services: &mut Services) {
        let (count, before) = (levels.len(), self.document.state());
        self.index.set_query(String::new());
        self.edit(|document| document.insert_levels(at, levels), services);
        if count > 1 && self.document.state() != before {
            services.outbox.announce(t!("notice-added", count = count));
        }
    }

    /// Lists only the levels that match `query`.
    pub(crate) fn search(&mut self, query: String, services: &Services) {
        self.index.set_query(query);
        self.update_table(services);
    }

    pub(crate) fn show_table(&mut self, is_open: bool, services: &Services) {
        self.table.is_open = is_open;
        self.update_table(services);
        self.rate_tested(services);
    }

    /// Brings the list and the table up to date with the document.
    pub(super) fn update_table(&mut self, services: &Services) {
        self.index.update_matches(&self.document);
        let sources = Sources { index: &self.index, knowledge: &services.knowledge, playtests: &self.playtests };
        self.table.update(&self.document, sources, &services.scheduler);
    }

    /// Takes in what the checks have found, and stores what they were asked to.
    pub(super) fn update_index(&mut self, is_dragging: bool, services: &mut Services) {
        self.index.update(&mut services.outbox);
        if !self.document.is_mid_gesture() {
            self.index.replay_stored(&self.document, &services.knowledge, &services.scheduler);
        }
        if !is_dragging && let Some(found) = self.index.take_found() {
            self.store_found(found, services);
        }
        self.update_table(services);
    }

    /// What a check has found is unsaved work, so it goes into the document before that may be put away.
    pub(super) fn store_found_so_far(&mut self, services: &mut Services) {
        let found = self.index.take_found_so_far();
        if !found.is_empty() {
            self.store_found(found, services);
        }
    }

    /// Once the user has answered for the unsaved work, no check may add to it.
    pub(crate) fn stop_finding(&mut self, services: &mut Services) {
        if self.index.is_finding() {
            self.index.stop_checking();
        }
        self.store_found_so_far(services);
    }

    /// Says whether a check was running.
    pub(crate) fn stop_checking(&mut self) -> bool {
        let was_checking = self.index.check_progress().is_some();
        self.index.stop_checking();
        was_checking
    }

    /// A level that was edited meanwhile is left as it is.
    fn store_found(&mut self, found: Found, services: &mut Services) {
        let mut found = FxHashMap::from_iter(found);
        let entries = self.document.entries().iter().enumerate();
        let (chosen, steps): (Vec<_>, Vec<_>) =
            entries.filter_map(|(index, entry)| Some((index, found.remove(&entry.revision)?))).unzip();
        self.document.edit_levels(&chosen, |place, level| {
            let name = t!("solution-name", number = level.solutions.len() + 1);
            level.solutions.push(Solution::of_steps(name, &steps[place]));
        });
        self.commit(services);
        services.outbox.announce(t!("notice-stored-many", count = chosen.len()));
    }

    fn check(&mut self, indices: impl IntoIterator<Item = usize>, work: Work, services: &Services) {
        let entries = indices.into_iter().map(|index| &self.document.entries()[index]);
        self.index.check(entries, work, services.settings.time_limit(), &services.knowledge, &services.scheduler);
    }

    pub(crate) fn check_all(&mut self, work: Work, services: &Services) {
        self.check(0..self.document.entries().len(), work, services);
    }

    pub(crate) fn check_selected(&mut self, work: Work, services: &Services) {
        self.check(self.selected(), work, services);
    }

    /// Fills in the figures that a sort or a filter goes by.
    fn check_the_unknown(&mut self, services: &Services) {
        self.check_unknown_among(0..self.document.entries().len(), services);
    }

    /// The table has the predicted difficulty beside the testers' figures.
    pub(super) fn rate_tested(&mut self, services: &Services) {
        if self.table.is_open && self.playtests.has_any() {
            let entries = self.document.entries().iter().enumerate();
            let tested = entries.filter(|(_, entry)| self.playtests.of(entry).is_some()).map(|(index, _)| index);
            self.check_unknown_among(Vec::from_iter(tested), services);
        }
    }

    fn check_unknown_among(&mut self, indices: impl IntoIterator<Item = usize>, services: &Services) {
        let entries = self.document.entries();
        let is_checked =
            |entry: &Entry| self.index.was_found_faulty(entry) || services.knowledge.of(entry.board_id()).is_checked;
        let unknown = Vec::from_iter(indices.into_iter().filter(|&index| !is_checked(&entries[index])));
        if !unknown.is_empty() && self.index.check_progress().is_none() {
            self.check(unknown, Work::Check, services);
        }
    }

    /// The same column again turns the order round.
    pub(crate) fn sort_table(&mut self, column: Column, services: &Services) {
        let is_descending = self.table.order == Order { column, is_descending: false };
        self.table.order = Order { column, is_descending };
        if column.needs_check() {
            self.check_the_unknown(services);
        }
        self.update_table(services);
    }

    pub(crate) fn filter_table(&mut self, filter: Filter, services: &Services) {
        self.table.filter = filter;
        if filter.needs_check() {
            self.check_the_unknown(services);
        }
        self.update_table(services);
    }

    pub(crate) fn find_duplicates(&mut self, services: &Services) {
        self.table.order = Order::default();
        self.table.filter = Filter::Duplicates;
        self.show_table(true, services);
    }

    /// Makes the order of the rows that of the file. Levels that are filtered out keep their places.
    pub(crate) fn keep_table_order(&mut self, services: &mut Services) {
        let rows = self.table.rows().to_vec();
        self.table.order = Order::default();
        self.edit(|document| document.reorder_levels(&rows), services);
        services.outbox.announce(t!("notice-reordered"));
    }

    pub(crate) fn pick_row(&mut self, row: usize, pick: Pick, services: &mut Services) {
        if let Some(index) = self.table.pick(row, pick, &self.document) {
            self.edit(|document| document.select(index), services);
        }
    }

    pub(crate) fn select_all(&mut self) {
        self.table.select_all(&self.document);
    }

    pub(crate) fn select_repeats(&mut self) {
        self.table.select_repeats(&self.document);
    }

    /// The indices of the levels that are selected in the table, in the order of its rows.
    pub(crate) fn selected(&self) -> Vec<usize> {
        self.table.selected(&self.document)
    }
}
