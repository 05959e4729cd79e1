//! The collection as a table: its rows in their order, and which of them are selected.

mod columns;
mod duplicates;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

pub(crate) use columns::{Column, Filter, Sources};
pub(crate) use duplicates::Duplicate;

use super::index::Listing;

use crate::analysis::Likeness;
use crate::editor::{Document, Entry, LevelId, Revision};
use crate::workbench::Scheduler;
use duplicates::Duplicates;

/// What a click or a key does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Only,
    Toggle,
    /// From the row that was last picked in another way.
    Range,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub(crate) column: Column,
    pub(crate) is_descending: bool,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(super) is_open: bool,
    pub(super) order: Order,
    pub(super) filter: Filter,
    /// Indices into the document.
    rows: Vec<usize>,
    /// What `rows` were made from. A single verdict is not among that, so rows stay put while a check runs.
    made_from: Option<(Listing, Revision, Order, Filter)>,
    /// Only ever levels that have a row, so that nothing unseen is changed.
    selection: FxHashSet<LevelId>,
    anchor: Option<LevelId>,
    /// The current level, and its row.
    current: Option<(LevelId, Option<usize>)>,
    duplicates: Duplicates,
}

impl Table {
    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(crate) fn order(&self) -> Order {
        self.order
    }

    pub(crate) fn filter(&self) -> Filter {
        self.filter
    }

    pub(crate) fn rows(&self) -> &[usize] {
        &self.rows
    }

    pub(crate) fn current_row(&self) -> Option<usize> {
        self.current?.1
    }

    /// Whether the rows are all the levels, as the file has them.
    pub(crate) fn is_whole_file(&self, document: &Document) -> bool {
        self.order == Order::default() && self.filter == Filter::All && self.rows.len() == document.entries().len()
    }

    pub(crate) fn duplicate(&self, entry: &Entry) -> Option<Duplicate> {
        self.duplicates.of(entry).filter(|_| self.filter == Filter::Duplicates)
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.filter == Filter::Duplicates && self.duplicates.is_searching()
    }

    pub(crate) fn is_selected(&self, entry: &Entry) -> bool {
        self.selection.contains(&entry.id)
    }

    pub(crate) fn selection_count(&self) -> usize {
        self.selection.len()
    }

    /// In the order of the rows.
    pub(crate) fn selected(&self, document: &Document) -> Vec<usize> {
        self.rows.iter().copied().filter(|&index| self.is_selected(&document.entries()[index])).collect()
    }

    fn ids(&self, document: &Document) -> impl Iterator<Item = LevelId> {
        self.rows.iter().map(|&index| document.entries()[index].id)
    }

    pub(super) fn select_all(&mut self, document: &Document) {
        self.selection = self.ids(document).collect();
    }

    /// Selects each level that is the same as an earlier one.
    pub(crate) fn select_repeats(&mut self, document: &Document) {
        let is_repeat = |&(index, entry): &(usize, &Entry)| {
            self.duplicate(entry)
                .is_some_and(|duplicate| duplicate.likeness == Likeness::Same && duplicate.other < index)
        };
        let entries = self.rows.iter().map(|&index| (index, &document.entries()[index]));
        self.selection = entries.filter(is_repeat).map(|(_, entry)| entry.id).collect();
    }

    /// Gives the index of the level, which is to become current.
    pub(super) fn pick(&mut self, row: usize, pick: Pick, document: &Document) -> Option<usize> {
        let index = *self.rows.get(row)?;
        let id = document.entries()[index].id;
        match pick {
            Pick::Only => self.selection = FxHashSet::from_iter([id]),
            Pick::Toggle => _ = self.selection.remove(&id) || self.selection.insert(id),
            Pick::Range => {
                let anchor = self.ids(document).position(|id| Some(id) == self.anchor).unwrap_or(row);
                self.selection = self.ids(document).take(anchor.max(row) + 1).skip(anchor.min(row)).collect();
            }
        }
        self.anchor = self.anchor.filter(|_| pick == Pick::Range).or(Some(id));
        self.current = Some((id, Some(row)));
        Some(index)
    }

    /// `sources` must be up to date with `document`.
    pub(super) fn update(&mut self, document: &Document, sources: Sources, scheduler: &Scheduler) {
        if !self.is_open {
            (self.made_from, self.current) = (None, None);
            return;
        }
        let has_news = self.filter == Filter::Duplicates && self.duplicates.update(document, scheduler);
        let source = Some((sources.index.listing(), sources.playtests.revision(), self.order, self.filter));
        let is_stale = has_news || self.made_from != source;
        let (id, has_moved_on) = (document.entry().id, self.current.is_none_or(|(id, _)| id != document.entry().id));
        if has_moved_on && !self.selection.contains(&id) {
            (self.selection, self.anchor) = (FxHashSet::from_iter([id]), Some(id));
        }
        if is_stale {
            self.made_from = source;
            self.make_rows(document, sources);
        }
        if is_stale || has_moved_on {
            self.selection = self.ids(document).filter(|id| self.selection.contains(id)).collect();
            self.current = Some((id, self.rows.iter().position(|&index| index == document.current())));
        }
    }

    fn make_rows(&mut self, document: &Document, sources: Sources) {
        let (entries, Order { column, is_descending }) = (document.entries(), self.order);
        let mut rows = sources.index.matches().to_vec();
        rows.retain(|&place| self.filter.admits(&entries[place], sources));
        if self.filter == Filter::Duplicates {
            rows.retain(|&place| self.duplicates.of(&entries[place]).is_some());
            rows.sort_by_cached_key(|&place| self.duplicates.of(&entries[place]).map(|duplicate| duplicate.order));
        }
        let key = |&place: &usize| column.key(place, &entries[place], sources);
        if is_descending {
            rows.sort_by_cached_key(|place| Reverse(key(place)));
        } else if column != Column::Number {
            rows.sort_by_cached_key(|place| key(place).ok_or(()));
        }
        self.rows = rows;
    }
}
