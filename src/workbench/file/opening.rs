//! Putting the open document away for another, saving it, and quitting.

use std::mem::{replace, take};
use std::path::PathBuf;

use image::RgbaImage;

use super::disk::{Done, Opened, Origin};
use super::{Intent, OpenFile, Purpose, ReportChange, SavePlan, Table, built_in, file_name};
use crate::editor::{Document, Entry, Revision, Subject};
use crate::format::{Caution, Notice, ReadOptions};
use crate::i18n::{one_line, sentence, t};
use crate::workbench::{Outbox, Prompt, Request, Services};

/// More notices about one file would not be read.
const NOTICES_TOLD: usize = 3;

impl OpenFile {
    /// Whether putting the document away would lose nothing that the user wants.
    pub(crate) fn may_put_away(&self) -> bool {
        let is_saved_or_released = !self.document.is_modified() || self.released == Some(self.document.state());
        is_saved_or_released && !self.index.has_found()
    }

    pub(crate) fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    pub(crate) fn set_quitting(&mut self, is_quitting: bool) {
        self.is_quitting = is_quitting;
    }

    /// Goes ahead with `intent`, after asking about unsaved work.
    pub(crate) fn intend(&mut self, intent: Intent, services: &mut Services) {
        self.store_found_so_far(services);
        if self.document.is_modified() {
            services.outbox.ask(Prompt::Unsaved(intent));
        } else {
            self.discard_and(intent, services);
        }
    }

    pub(crate) fn discard_and(&mut self, intent: Intent, services: &mut Services) {
        let state = self.document.state();
        match intent {
            Intent::Quit => {
                self.released = Some(state);
                services.outbox.request(Request::Close);
            }
            Intent::New => services.outbox.ask(Prompt::NewFile(state)),
            Intent::ChooseFile => {
                self.released = Some(state);
                services.outbox.request(Request::ChooseFile(Purpose::Open));
            }
            Intent::Open(path, encoding) => {
                let options = ReadOptions { encoding: encoding.map(str::to_owned), ..ReadOptions::default() };
                self.open(path, options, state, services);
            }
            Intent::BuiltIn(index) => {
                self.install(Document::new(built_in()[index].clone()), None, services);
                self.built_in = Some(index);
            }
            Intent::Recover(orphan) => self.autosave.recover(orphan, state, &services.scheduler),
            Intent::Install(document, origin) => self.install(*document, origin, services),
        }
    }

    /// `released` is the state of the open document that the user agreed to put away for it.
    pub(crate) fn open(&mut self, path: PathBuf, options: ReadOptions, released: Revision, services: &mut Services) {
        self.disk.open(path, options, released, &services.scheduler, &mut services.outbox);
    }

    pub(crate) fn append(&mut self, path: PathBuf, options: ReadOptions, services: &mut Services) {
        self.disk.append(path, options, &services.scheduler, &mut services.outbox);
    }

    /// Adds levels of another file after the last.
    pub(crate) fn append_levels(&mut self, levels: Vec<Entry>, services: &mut Services) {
        let count = levels.iter().filter(|entry| entry.level.about.author.is_empty()).count();
        self.insert_levels(self.document.entries().len(), levels, services);
        let author = &self.document.about(Subject::Collection).author;
        if count > 0 && !author.is_empty() {
            services.outbox.announce(t!("notice-no-author", count = count, author = one_line(author)));
        }
    }

    /// Shows a picture from the clipboard, for its level to be added. `image` is called in the background.
    pub(crate) fn review_pasted(
        &mut self,
        image: impl FnOnce() -> RgbaImage + Send + 'static,
        services: &mut Services,
    ) {
        self.disk.review_pasted(image, &services.scheduler, &mut services.outbox);
    }

    fn install(&mut self, document: Document, origin: Option<Origin>, services: &mut Services) {
        if let Some(origin) = &origin {
            services.settings.remember(&origin.path);
        }

        let old = (replace(&mut self.document, document), take(&mut self.index));
        services.scheduler.discard(old);
        self.opening = Revision::fresh();
        self.built_in = None;
        self.table = Table::default();
        self.playtests.change_collection();
        self.disk.set_origin(origin);
        self.update_table(services);
    }

    /// Installs a document that took some time to come, unless there is newer work than the user released.
    fn install_when_free(&mut self, Opened { document, origin, released }: Opened, services: &mut Services) {
        self.store_found_so_far(services);
        if self.document.state() == released {
            self.install(*document, origin, services);
        } else {
            self.intend(Intent::Install(document, origin), services);
        }
    }

    /// Starts a document that has no file yet.
    pub(crate) fn begin(&mut self, document: Document, released: Revision, services: &mut Services) {
        self.install_when_free(Opened { document: document.into(), origin: None, released }, services);
    }

    /// The agreement to put the work away, which holds only until the file dialog closes.
    pub(crate) fn take_released(&mut self) -> Option<Revision> {
        self.released.take()
    }

    /// Saves to the document's file, and `then` goes ahead.
    pub(crate) fn save(&mut self, then: Option<Box<Intent>>, services: &mut Services) {
        match self.origin().cloned() {
            Some(target) => {
                let plan = SavePlan { check_disk: true, ..SavePlan::new(target, &self.document, then) };
                self.write(plan, services);
            }
            None => self.save_as(then, services),
        }
    }

    pub(crate) fn save_as(&mut self, then: Option<Box<Intent>>, services: &mut Services) {
        self.disk.propose_format(then, &self.document, &services.scheduler, &mut services.outbox);
    }

    /// Writes to the file that was chosen for a `purpose` of saving.
    pub(crate) fn save_to(&mut self, path: PathBuf, purpose: Purpose, services: &mut Services) {
        let plan = SavePlan::new(Origin::new(path), &self.document, None);
        let plan = match purpose {
            Purpose::SaveAs(_, then) => SavePlan { then, ..plan },
            Purpose::ExportLevels(export) => SavePlan { export: Some(export), ..plan },
            _ => plan,
        };
        self.write(plan, services);
    }

    pub(crate) fn write(&mut self, plan: SavePlan, services: &mut Services) {
        if self.document.has_been(plan.document) {
            // Undo must be able to come back to exactly what is saved.
            self.typing = None;
            self.disk.write(plan, &self.document, &services.scheduler, &mut services.outbox);
        }
    }

    pub(super) fn update_disk(&mut self, services: &mut Services) {
        match self.disk.update(&mut services.outbox) {
            Some(Done::Opened(opened, notices)) => {
                self.install_when_free(opened, services);
                tell(&notices, &mut services.outbox);
            }
            Some(Done::Appended(levels, notices)) => {
                match levels.len() {
                    1 => self.append_levels(levels, services),
                    _ => services.outbox.ask(Prompt::Append(levels)),
                }
                tell(&notices, &mut services.outbox);
            }
            Some(Done::Reports(reports)) => self.playtests.change(ReportChange::Add(reports)),
            Some(Done::Saved(plan, state, cautions)) => self.note_saved(plan, state, cautions, services),
            Some(Done::Proposed(purpose)) => services.outbox.request(Request::ChooseFile(purpose)),
            None => {}
        }
        if let Some(recovered) = self.autosave.take_recovered(&mut services.outbox) {
            self.install_when_free(recovered, services);
        }
    }

    fn note_saved(&mut self, plan: SavePlan, state: Revision, cautions: Vec<Caution>, services: &mut Services) {
        let mut lines = vec![t!("notice-saved", name = file_name(&plan.target.path))];
        lines.extend(cautions.into_iter().map(caution_in_words));
        services.outbox.notify(lines.join("\n"));
        services.settings.remember(&plan.target.path);
        if plan.export.is_none() && self.document.has_been(state) {
            self.document.mark_saved(Some(state));
            self.disk.set_origin(Some(plan.target));
        }
        if let Some(intent) = plan.then {
            self.intend(*intent, services);
        }
    }
}

fn tell(notices: &[Notice], outbox: &mut Outbox) {
    let sentences = Vec::from_iter(notices.iter().take(NOTICES_TOLD).map(|notice| sentence("read", notice)));
    if !sentences.is_empty() {
        outbox.announce(sentences.join("\n"));
    }
}

fn caution_in_words(caution: Caution) -> String {
    match caution {
        Caution::BrokenSolutions { count, first } => t!("caution-broken-solutions", count = count, first = first),
        Caution::SpareTargets { count, first } => t!("caution-spare-targets", count = count, first = first),
        Caution::OpenBorders { count, first } => t!("caution-open-borders", count = count, first = first),
    }
}
