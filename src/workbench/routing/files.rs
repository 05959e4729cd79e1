//! What goes to the open file, and what follows when another takes its place.

use std::path::PathBuf;
use std::time::Duration;

use super::Workbench;
use crate::editor::{Document, Entry, Revision};
use crate::format::{ReadOptions, Signs};
use crate::i18n::t;
use crate::puzzle::{Collection, Level};
use crate::webpage;
use crate::workbench::{
    Destination, Intent, OpenFile, Prompt, Purpose, Request, Reread, SavePlan, Services, file_name,
};

impl Workbench {
    /// Lets `act` work on the file, with no drag under way.
    pub(super) fn with_file(&mut self, act: impl FnOnce(&mut OpenFile, &mut Services)) {
        self.cancel_drag();
        let opening = self.file.opening();
        act(&mut self.file, &mut self.services);
        self.follow_file(opening);
    }

    /// Catches up with the file, which was the one of `opening`.
    fn follow_file(&mut self, opening: Revision) {
        if self.file.opening() != opening {
            self.clipboard.cancel_pastes();
            self.player.change_collection(&self.services);
            self.panels.close_welcome();
            self.leave_lesson_on_show();
            self.resume_installed();
        }
        self.follow_document();
    }

    /// Gives the time after which it needs to be called again.
    pub(super) fn update_file(&mut self) -> Option<Duration> {
        let opening = self.file.opening();
        let due = self.file.update(self.stage.editing().is_dragging(), &mut self.services);
        self.follow_file(opening);
        self.exports.update(&mut self.services.outbox);
        // Quitting goes on once the files are written, unless that has raised a question or an error.
        if self.file.is_quitting() && !self.is_writing() {
            self.file.set_quitting(false);
            if !self.services.outbox.is_asking() {
                self.intend(Intent::Quit);
            }
        }
        due
    }

    fn is_writing(&self) -> bool {
        self.file.is_busy() || self.exports.is_busy() || self.player.is_busy() || self.file.playtests().is_busy()
    }

    /// Whether the window may close with no more ado.
    pub(crate) fn may_close(&self) -> bool {
        self.file.may_put_away() && (self.file.is_quitting() || !self.is_writing())
    }

    /// Stores the progress and any recovery copy. It waits for the disk.
    pub(crate) fn shut_down(&mut self) {
        self.player.update_game(&mut self.services);
        self.update_place();
        self.player.shut_down();
        self.file.shut_down(&mut self.services);
    }

    /// Goes ahead with `intent`, after asking about unsaved work.
    pub(crate) fn intend(&mut self, intent: Intent) {
        // Asking again goes ahead, in case the disk never answers.
        if matches!(intent, Intent::Quit) && self.is_writing() && !self.file.is_quitting() {
            self.file.set_quitting(true);
            return self.services.outbox.notify(t!("notice-quitting"));
        }
        self.with_file(|file, services| file.intend(intent, services));
    }

    /// Saves the work that is in the way of `intent`, and then goes ahead.
    pub(crate) fn save_and(&mut self, intent: Intent) {
        self.with_file(|file, services| {
            file.stop_finding(services);
            file.save(Some(intent.into()), services);
        });
    }

    /// Gives up the work that is in the way of `intent`, and goes ahead.
    pub(crate) fn discard_and(&mut self, intent: Intent) {
        self.with_file(|file, services| {
            file.stop_finding(services);
            file.discard_and(intent, services);
        });
    }

    pub(crate) fn write(&mut self, plan: SavePlan) {
        self.with_file(|file, services| file.write(plan, services));
    }

    /// Asks for another file to save to, and `then` goes ahead.
    pub(crate) fn save_as(&mut self, then: Option<Box<Intent>>) {
        self.with_file(|file, services| file.save_as(then, services));
    }

    pub(crate) fn choose_file(&mut self, purpose: Purpose) {
        self.services.outbox.request(Request::ChooseFile(purpose));
    }

    /// The user chose a file. `may_replace` is whether they have agreed to replace that very path.
    pub(crate) fn file_chosen(&mut self, purpose: Purpose, mut path: PathBuf, may_replace: bool) {
        let released = self.file.take_released().unwrap_or_else(Revision::fresh);
        let was_completed = purpose.complete(&mut path);
        let is_for_writing = purpose.extension().is_some();
        if matches!(purpose, Purpose::ExportLevels(_)) && self.file.is_at(&path) {
            return self
                .services
                .outbox
                .complain(t!("error-save", name = file_name(&path)), t!("error-export-over-open"));
        }
        if is_for_writing && (was_completed || !may_replace) && path.exists() {
            return self.services.outbox.ask(Prompt::Replace(purpose, path));
        }
        match purpose {
            Purpose::Open => self.file.open(path, ReadOptions::default(), released, &mut self.services),
            Purpose::Append => self.file.append(path, ReadOptions::default(), &mut self.services),
            Purpose::Reports => self.add_reports(vec![path]),
            Purpose::ExportReport => self.export_report(Some(path)),
            Purpose::Skin => self.skins.load(path, &self.services.scheduler),
            Purpose::ExportLevels(export) if webpage::is_page(&path) => {
                let (levels, skin) = (export.snapshot(self.document()), self.skins.skin().cloned());
                self.exports.start_page(levels, self.file.shared_name(), skin, path, &self.services.scheduler);
            }
            Purpose::SaveAs(..) | Purpose::ExportLevels(_) => {
                self.with_file(|file, services| file.save_to(path, purpose, services));
            }
            Purpose::ExportProgress => self.player.export(path, self.file.document(), &self.services),
            Purpose::ExportTrace => {
                if let Some(tracing) = self.stage.tracing() {
                    self.exports.start_trace(tracing.csv(), path, &self.services.scheduler);
                }
            }
            Purpose::Export(export) => {
                self.services.outbox.notify(t!("notice-exporting", name = file_name(&path)));
                self.export(export, Some(path));
            }
        }
    }

    /// The user chose no file, so the agreement to put the work away has lapsed.
    pub(crate) fn no_file_chosen(&mut self) {
        self.file.take_released();
    }

    /// Reads a text again, now that it is known what its `signs` stand for.
    pub(crate) fn reread(&mut self, reread: Reread, signs: Signs) {
        let signs = Some(signs);
        match reread {
            Reread::Open(path, options, released) => {
                self.file.open(path, ReadOptions { signs, ..options }, released, &mut self.services);
            }
            Reread::Append(path) => {
                self.file.append(path, ReadOptions { signs, ..ReadOptions::default() }, &mut self.services);
            }
            Reread::Paste(text) => self.paste_as(text, signs),
        }
    }

    /// Starts a file with a new `level`, in place of the work that the user has `released`.
    pub(crate) fn start_file(&mut self, level: Level, released: Revision) {
        let document = Document::new(Collection::new(vec![level]));
        self.with_file(|file, services| file.begin(document, released, services));
    }

    /// Takes in the level that was read from a picture.
    pub(crate) fn add_pictured(&mut self, level: Level, destination: Destination) {
        match destination {
            Destination::NewDocument(released) => {
                let mut document = Document::new(Collection::new(vec![level]));
                // The user's corrections are in no file.
                document.mark_saved(None);
                self.with_file(|file, services| file.begin(document, released, services));
            }
            Destination::AfterLast => {
                let last = self.document().entries().len();
                self.with_file(|file, services| file.insert_levels(last, vec![level.into()], services));
            }
            Destination::AfterCurrent => self.add_levels(vec![level.into()]),
        }
    }

    pub(crate) fn append_levels(&mut self, levels: Vec<Entry>) {
        self.with_file(|file, services| file.append_levels(levels, services));
    }

    /// Adds levels after the current one, and shows the first.
    pub(crate) fn add_levels(&mut self, levels: Vec<Entry>) {
        let next = self.document().current() + 1;
        self.leave_lesson_on_show();
        self.with_file(|file, services| file.add_levels(next, levels, services));
    }
}
