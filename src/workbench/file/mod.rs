//! The open file: its document, the list and the table of its levels, testers' results, saving and recovery.

mod autosave;
pub(super) mod checks;
mod collection;
mod disk;
mod index;
mod opening;
mod playtests;
mod table;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use autosave::Autosave;
pub(crate) use checks::{Checked, Work};
pub(crate) use disk::{Destination, Intent, LevelExport, Purpose, Reread, SavePlan, explain, file_name};
use disk::{Disk, Origin};
use index::LevelIndex;
pub(crate) use playtests::{Arrival, Playtests, ReportChange, Reviewing};
use table::Table;
pub(crate) use table::{Column, Filter, Order, Pick};

use super::{Scheduler, Services};
use crate::builtin::FIRST_OPENED;
use crate::editor::{Document, Field, LevelId, Revision, Subject};
use crate::i18n::{one_line, t};
use crate::puzzle::Collection;

pub(super) fn built_in() -> &'static [Collection] {
    static COLLECTIONS: LazyLock<Vec<Collection>> = LazyLock::new(crate::builtin::builtin);
    &COLLECTIONS
}

pub(crate) struct OpenFile {
    document: Document,
    /// Changes whenever another document takes the place of this one.
    opening: Revision,
    /// Which built-in collection the document began as.
    built_in: Option<usize>,
    index: LevelIndex,
    table: Table,
    playtests: Playtests,
    disk: Disk,
    autosave: Autosave,
    /// The field that the last undo step typed in, and the state after it.
    typing: Option<(Field, LevelId, Revision)>,
    /// The state of the document that the user agreed to put away.
    released: Option<Revision>,
    /// Whether the window is to close once the files in progress are written.
    is_quitting: bool,
}

impl OpenFile {
    /// Starts on the built-in collection to play.
    pub(super) fn new(data_folder: &Path, scheduler: &Scheduler) -> Self {
        Self {
            document: Document::new(built_in()[FIRST_OPENED].clone()),
            opening: Revision::fresh(),
            built_in: Some(FIRST_OPENED),
            index: LevelIndex::default(),
            table: Table::default(),
            playtests: Playtests::new(data_folder.join("reports"), scheduler),
            disk: Disk::default(),
            autosave: Autosave::new(data_folder.join("recovery"), scheduler),
            typing: None,
            released: None,
            is_quitting: false,
        }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    /// For a gesture, which [`OpenFile::commit`] then ends.
    pub(super) fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    pub(super) fn opening(&self) -> Revision {
        self.opening
    }

    /// Which built-in collection it is, until it is saved as a file.
    pub(crate) fn built_in(&self) -> Option<usize> {
        self.built_in.filter(|_| self.origin().is_none())
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.disk.origin()
    }

    pub(crate) fn index(&self) -> &LevelIndex {
        &self.index
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn playtests(&self) -> &Playtests {
        &self.playtests
    }

    /// Whether `path` leads to the document's own file.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        let own = self.origin().and_then(|origin| origin.path.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    /// The name of its file without the extension, or empty.
    fn stem(&self) -> String {
        let stem = self.origin().and_then(|origin| origin.path.file_stem());
        stem.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What a web page and a report call the collection: its title, or else the name of its file.
    pub(crate) fn shared_name(&self) -> String {
        let names = [self.document.about(Subject::Collection).title.clone(), self.stem()];
        names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| t!("untitled"))
    }

    pub(super) fn change_reports(&mut self, change: ReportChange) {
        self.playtests.change(change);
    }

    /// Keeps the testers' results up to date, and has the current level's attempts reviewed if it `is_reviewed`.
    pub(super) fn update_playtests(&mut self, is_reviewed: bool, services: &mut Services) -> Option<Arrival> {
        // Reports are told apart by the collection that is about to be open.
        if self.disk.is_busy() {
            return None;
        }
        let (stem, before) = (self.stem(), self.playtests.revision());
        let arrival = self.playtests.update(&self.document, stem, services);
        self.playtests.review(is_reviewed.then(|| self.document.entry()), services);
        if self.playtests.revision() != before {
            self.update_table(services);
            self.rate_tested(services);
        }
        arrival
    }

    pub(super) fn stop_reviewing(&self) {
        self.playtests.stop_reviewing();
    }

    /// Whether a file is being read or written.
    pub(crate) fn is_busy(&self) -> bool {
        self.disk.is_busy()
    }

    /// What the document is called: its file's name, or else its title.
    pub(crate) fn name(&self) -> String {
        let title = &self.document.about(Subject::Collection).title;
        match self.origin() {
            Some(origin) => one_line(&file_name(&origin.path)),
            None if title.is_empty() => t!("untitled"),
            None => one_line(title),
        }
    }

    /// Ends the gesture as one undo step.
    pub(super) fn commit(&mut self, services: &mut Services) {
        if let Err(error) = self.document.commit() {
            services.outbox.complain(t!("error-edit-refused"), explain(&error));
        }
        self.update_table(services);
    }

    /// Makes `change` one undo step.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Document), services: &mut Services) {
        change(&mut self.document);
        self.commit(services);
    }

    /// Undoes or redoes, and brings the level that this changes into view.
    pub(super) fn rewind(&mut self, rewind: fn(&mut Document), services: &mut Services) {
        let before = self.document.entry().id;
        self.edit(rewind, services);
        if self.document.entry().id != before {
            if self.index.matches().binary_search(&self.document.current()).is_err() {
                self.search(String::new(), services);
            }
            services.outbox.announce(t!("notice-changed-level", number = self.document.current() + 1));
        }
    }

    /// Sets a field's text. A run of typing in one field is one undo step.
    pub(super) fn type_text(&mut self, field: Field, text: String, services: &mut Services) {
        let (level, before) = (self.document.entry().id, self.document.state());
        self.edit(|document| document.set_text(field, text), services);
        let after = self.document.state();
        if after != before && self.typing.replace((field, level, after)) == Some((field, level, before)) {
            self.document.join_typing();
        }
    }

    /// Takes in what the jobs have sent. While the user `is_dragging`, the document stays as it is. Gives the time after
    /// which it needs to be called again.
    pub(super) fn update(&mut self, is_dragging: bool, services: &mut Services) -> Option<Duration> {
        if !is_dragging {
            self.update_disk(services);
        }
        self.update_index(is_dragging, services);
        let Services { now, scheduler, outbox, .. } = services;
        self.autosave.update(&self.document, self.disk.origin(), *now, scheduler, outbox)
    }

    /// Leaves a recovery copy if there is work that the user has neither saved nor given up. It waits for the disk.
    pub(super) fn shut_down(&mut self, services: &mut Services) {
        self.stop_finding(services);
        self.autosave.shut_down(&self.document, self.origin(), !self.may_put_away());
    }
}
