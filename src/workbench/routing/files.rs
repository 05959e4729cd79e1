//! Putting the open document away for another, saving it, and quitting.

use std::mem::{replace, take};
use std::path::PathBuf;

use super::Workbench;
use crate::editor::{Document, Revision, Subject};
use crate::format::{Caution, Notice, ReadOptions};
use crate::i18n::{one_line, sentence, t};
use crate::puzzle::{Collection, Kind};
use crate::workbench::files::{Done, Opened, Origin};
use crate::workbench::review::{Destination, Review};
use crate::workbench::table::Table;
use crate::workbench::{Dialog, Intent, NewLevel, Purpose, Request, SavePlan, Urgency, file_name};

impl Workbench {
    /// What the document is called: its file's name, or else its title.
    pub(crate) fn name(&self) -> String {
        let title = &self.document.about(Subject::Collection).title;
        match self.files.origin() {
            Some(origin) => one_line(&file_name(&origin.path)),
            None if title.is_empty() => t!("untitled"),
            None => one_line(title),
        }
    }

    /// Whether putting the document away would lose nothing that the user wants.
    pub(crate) fn may_put_away(&self) -> bool {
        let is_saved_or_released = !self.document.is_modified() || self.released == Some(self.document.state());
        is_saved_or_released && !self.index.has_found()
    }

    /// Whether the window may close with no more ado.
    pub(crate) fn may_close(&self) -> bool {
        self.may_put_away() && (self.is_quitting || !self.is_writing())
    }

    fn is_writing(&self) -> bool {
        self.files.is_busy() || self.exports.is_busy() || self.exchange.is_busy()
    }

    /// Stores the progress, and leaves a recovery copy if there is work that the user has neither saved nor given up.
    /// It waits for the disk.
    pub(crate) fn shut_down(&mut self) {
        self.stop_finding();
        self.update_game();
        self.update_place();
        self.progress.shut_down();
        self.autosave.shut_down(&self.document, self.files.origin(), !self.may_put_away());
    }

    /// Goes ahead with `intent`, after asking about unsaved work.
    pub(crate) fn intend(&mut self, intent: Intent) {
        self.cancel_drag();
        self.store_found_so_far();
        // Asking again goes ahead, in case the disk never answers.
        if matches!(intent, Intent::Quit) && self.is_writing() && !replace(&mut self.is_quitting, true) {
            self.outbox.notify(t!("notice-quitting"));
        } else if !self.document.is_modified() {
            self.discard_and(intent);
        } else if !matches!(self.outbox.dialog(), Some(Dialog::Unsaved(_))) {
            self.outbox.ask(Dialog::Unsaved(intent));
        }
    }

    pub(super) fn discard_and(&mut self, intent: Intent) {
        let state = self.document.state();
        match intent {
            Intent::Quit => {
                self.released = Some(state);
                self.outbox.request(Request::Close);
            }
            Intent::New => self.outbox.ask(Dialog::NewLevel(NewLevel::new(Kind::Sokoban, Some(state)))),
            Intent::ChooseFile => {
                self.released = Some(state);
                self.outbox.request(Request::ChooseFile(Purpose::Open));
            }
            Intent::Open(path, encoding) => self.open(path, encoding, state),
            Intent::Example(collection, level) => {
                let example = self.examples.iter().position(|example| *example == collection);
                let mut document = Document::new(collection);
                document.select(level);
                self.install(document, None);
                self.example = example;
            }
            Intent::Recover(orphan) => {
                self.outbox.withdraw_recovery_offers();
                self.autosave.recover(orphan, state, &self.scheduler);
            }
            Intent::Install(document, origin) => self.install(*document, origin),
        }
    }

    fn open(&mut self, path: PathBuf, encoding: Option<&str>, released: Revision) {
        let options = ReadOptions { encoding: encoding.map(str::to_owned), ..ReadOptions::default() };
        self.files.open(path, options, released, &self.scheduler, &mut self.outbox);
    }

    fn install(&mut self, document: Document, origin: Option<Origin>) {
        self.cancel_drag();
        if let Some(origin) = &origin {
            self.settings.remember(&origin.path);
        }
        // Freeing a large collection takes longer than a frame.
        let old = (replace(&mut self.document, document), take(&mut self.index), take(&mut self.solved));
        self.table = Table::default();
        self.clipboard.cancel_pastes();
        drop(self.scheduler.compute(Urgency::Bulk, move |_| drop(old)));
        self.files.set_origin(origin);
        self.example = None;
        self.resume_installed();
        self.update_level();
    }

    /// Installs a document that took some time to come, unless there is newer work than the user released.
    pub(super) fn install_when_free(&mut self, Opened { document, origin, released }: Opened) {
        self.store_found_so_far();
        if self.document.state() == released {
            self.install(*document, origin);
        } else {
            self.intend(Intent::Install(document, origin));
        }
    }

    /// Takes in the level that was read from a picture.
    pub(super) fn accept_reviewed(&mut self, review: Review) {
        let destination = review.destination;
        let Some(level) = review.into_level() else { return };
        match destination {
            Destination::NewDocument(released) => {
                let mut document = Box::new(Document::new(Collection::new(vec![level])));
                // The user's corrections are in no file.
                document.mark_saved(None);
                self.install_when_free(Opened { document, origin: None, released });
            }
            Destination::AfterLast => self.insert_levels(self.document.entries().len(), vec![level]),
            Destination::AfterCurrent => self.add_levels(vec![level]),
        }
    }

    /// The user chose a file. `may_replace` is whether they have agreed to replace that very path.
    pub(crate) fn file_chosen(&mut self, purpose: Purpose, mut path: PathBuf, may_replace: bool) {
        let released = self.released.take();
        if (purpose.complete(&mut path) || !may_replace) && purpose.extension().is_some() && path.exists() {
            return self.outbox.ask(Dialog::Replace(purpose, path));
        }
        let plan = |path, then| SavePlan::new(Origin::new(path), &self.document, then);
        match purpose {
            Purpose::Open => self.open(path, None, released.unwrap_or_else(Revision::fresh)),
            Purpose::Append => self.files.append(path, ReadOptions::default(), &self.scheduler, &mut self.outbox),
            Purpose::Skin => self.skins.load(path, &self.scheduler),
            Purpose::SaveAs(_, then) => self.write(plan(path, then)),
            Purpose::SaveCopy(_) => self.write(SavePlan { is_copy: true, ..plan(path, None) }),
            Purpose::ExportProgress => {
                self.exchange.export(path, self.document.snapshot(), &self.progress, &self.scheduler)
            }
            Purpose::SaveLevels(ids) => self.write(SavePlan { is_copy: true, only: Some(ids), ..plan(path, None) }),
            Purpose::Export(export) => {
                self.outbox.notify(t!("notice-exporting", name = file_name(&path)));
                self.export(export, Some(path));
            }
        }
    }

    /// The user chose no file, so the agreement to put the work away has lapsed.
    pub(crate) fn no_file_chosen(&mut self) {
        self.released = None;
    }

    pub(super) fn save(&mut self, then: Option<Box<Intent>>) {
        match self.files.origin().cloned() {
            Some(target) => self.write(SavePlan { check_disk: true, ..SavePlan::new(target, &self.document, then) }),
            None => self.save_as(then),
        }
    }

    pub(super) fn save_as(&mut self, then: Option<Box<Intent>>) {
        self.files.propose_format(then, &self.document, &self.scheduler, &mut self.outbox);
    }

    pub(super) fn write(&mut self, plan: SavePlan) {
        if self.document.has_been(plan.document) {
            self.cancel_drag();
            // Undo must be able to come back to exactly what is saved.
            self.typing = None;
            self.files.write(plan, &self.document, &self.scheduler, &mut self.outbox);
        }
    }

    pub(super) fn update_files(&mut self) {
        // What comes next may replace the document, which must not happen under the pointer.
        if self.mode.is_dragging() {
            return;
        }
        match self.files.update(&mut self.outbox) {
            Some(Done::Opened(opened, notices)) => {
                self.install_when_free(opened);
                self.tell_notices(&notices);
            }
            Some(Done::Appended(levels, notices)) => {
                let count = levels.iter().filter(|entry| entry.level.about.author.is_empty()).count();
                self.insert_levels(self.document.entries().len(), levels);
                let author = &self.document.about(Subject::Collection).author;
                if count > 0 && !author.is_empty() {
                    self.outbox.announce(t!("notice-no-author", count = count, author = one_line(author)));
                }
                self.tell_notices(&notices);
            }
            Some(Done::Saved(plan, state, cautions)) => {
                let cautions = cautions.into_iter().map(caution_in_words);
                let saved = t!("notice-saved", name = file_name(&plan.target.path));
                self.outbox.notify(Vec::from_iter([saved].into_iter().chain(cautions)).join("\n"));
                self.settings.remember(&plan.target.path);
                if !plan.is_copy && self.document.has_been(state) {
                    self.document.mark_saved(Some(state));
                    self.files.set_origin(Some(plan.target));
                }
                if let Some(intent) = plan.then {
                    self.intend(*intent);
                }
            }
            Some(Done::Proposed(purpose)) => self.outbox.request(Request::ChooseFile(purpose)),
            None => {}
        }
        if let Some(recovered) = self.autosave.take_recovered(&mut self.outbox) {
            self.install_when_free(recovered);
        }
        self.exports.update(&mut self.outbox);
        // Quitting goes on once the files are written, unless that has raised a question or an error.
        if !self.is_writing() && take(&mut self.is_quitting) && self.outbox.dialog().is_none() {
            self.intend(Intent::Quit);
        }
    }

    fn tell_notices(&mut self, notices: &[Notice]) {
        let sentences: Vec<_> = notices.iter().take(3).map(|notice| sentence("read", notice)).collect();
        if !sentences.is_empty() {
            self.outbox.notify(sentences.join("\n"));
        }
    }
}

fn caution_in_words(caution: Caution) -> String {
    match caution {
        Caution::BrokenSolutions { count, first } => t!("caution-broken-solutions", count = count, first = first),
        Caution::SpareTargets { count, first } => t!("caution-spare-targets", count = count, first = first),
        Caution::OpenBorders { count, first } => t!("caution-open-borders", count = count, first = first),
    }
}
