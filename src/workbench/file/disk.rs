//! Opening and saving. The disk is only touched in the background, and every way of losing work asks first.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;
use rustc_hash::FxHashMap;
use strum::VariantArray;

use crate::disk::Stamp;
use crate::editor::{Document, Entry, LevelId, Revision, Snapshot};
use crate::format::{self, Cause, Content, Format, Loaded, ReadOptions};
use crate::i18n::{sentence, t};
use crate::picture::Picture;
use crate::puzzle::TesterReport;

use crate::storage::Orphan;
use crate::workbench::{Export, Outbox, Prompt, Request, Scheduler, Task, Urgency};
use crate::{screenshot, webpage};

/// Every graphics card takes a texture with sides this long.
const PREVIEW_SIDE: u32 = 2048;

/// Something that puts the open work away.
pub(crate) enum Intent {
    Quit,
    New,
    ChooseFile,
    /// With the encoding to read it in, if the user chose one.
    Open(PathBuf, Option<&'static str>),
    /// By its place among the built-in collections.
    BuiltIn(usize),
    Recover(Arc<Orphan>),
    /// A document that has been read already.
    Install(Box<Document>, Option<Origin>),
}

/// Where the level in a picture goes once it is accepted.
#[derive(Clone, Copy)]
pub(crate) enum Destination {
    /// With the state of the open document that the user agreed to put away for it.
    NewDocument(Revision),
    AfterLast,
    AfterCurrent,
}

/// What is read again once its signs are known.
pub(crate) enum Reread {
    /// With the state of the open document that the user agreed to put away for it.
    Open(PathBuf, ReadOptions, Revision),
    Append(PathBuf),
    Paste(String),
}

impl Prompt {
    /// The dialog that settles `error`, if it is about signs.
    pub(in crate::workbench) fn about_signs(error: &format::Error, reread: impl FnOnce() -> Reread) -> Option<Self> {
        let (Cause::UnknownSigns { question, .. } | Cause::UnplayableSigns { question, .. }) = &error.cause else {
            return None;
        };
        Some(Self::Signs(question.clone(), reread()))
    }

    /// Too slow for the window's thread.
    fn about_picture(image: RgbaImage, title: String, destination: Destination) -> Self {
        let image = screenshot::opaque(image);
        let preview = screenshot::shrunk(&image, image.width().max(image.height()).div_ceil(PREVIEW_SIDE)).into_owned();
        Self::Picture { image, preview, title, destination }
    }
}

/// What the user chooses of a copy of the levels that is meant for others.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelExport {
    /// `None` is the playable page. The extension of the chosen file has the last word.
    pub(crate) format: Option<Format>,
    /// `None` is all of them.
    pub(crate) only: Option<Vec<LevelId>>,
    pub(crate) without_solutions: bool,
}

impl LevelExport {
    pub(in crate::workbench) fn snapshot(&self, document: &Document) -> Snapshot {
        let Some(ids) = &self.only else { return document.snapshot() };
        let by_id: FxHashMap<_, _> = document.entries().iter().map(|entry| (entry.id, entry)).collect();
        document.snapshot_of(ids.iter().filter_map(|id| by_id.get(id).copied()))
    }
}

/// What a file is being chosen for.
pub(crate) enum Purpose {
    Open,
    Append,
    Reports,
    Skin,
    /// With the format to propose, and what to do once it is saved.
    SaveAs(Format, Option<Box<Intent>>),
    ExportLevels(LevelExport),
    Export(Export),
    ExportProgress,
    ExportReport,
    ExportTrace,
}

impl Purpose {
    /// The extension of the file to be written; `None` when one is to be read.
    pub(crate) fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Append | Self::Reports | Self::Skin => None,
            Self::ExportReport => Some(format::REPORT_EXTENSION),
            Self::ExportLevels(export) => Some(export.format.map_or(webpage::EXTENSION, Format::extension)),
            Self::SaveAs(format, _) => Some(format.extension()),
            Self::ExportProgress => Some(Format::Sok.extension()),
            Self::ExportTrace => Some("csv"),
            Self::Export(export) => Some(export.picture.extension()),
        }
    }

    /// Every extension that the file to be written may have, the proposed one first.
    pub(crate) fn extensions(&self) -> Vec<&'static str> {
        let mut extensions = match self {
            Self::SaveAs(..) => Format::ALL.map(Format::extension).into(),
            Self::ExportLevels(_) => [&[webpage::EXTENSION][..], &Format::ALL.map(Format::extension)].concat(),
            Self::Export(_) => Picture::VARIANTS.iter().map(|picture| picture.extension()).collect(),
            _ => Vec::from_iter(self.extension()),
        };
        extensions.sort_by_key(|&extension| Some(extension) != self.extension());
        extensions
    }

    /// Adds the extension to a path to be written that has no known one, and says whether it did.
    pub(in crate::workbench) fn complete(&self, path: &mut PathBuf) -> bool {
        let given = path.extension().unwrap_or_default();
        let is_known = self.extensions().iter().any(|known| given.eq_ignore_ascii_case(known));
        let Some(extension) = self.extension().filter(|_| !is_known) else { return false };
        path.as_mut_os_string().push(format!(".{extension}"));
        true
    }
}

/// The file that the document came from, or was last saved to.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) path: PathBuf,
    pub(crate) format: Format,
    /// How it was on disk then.
    stamp: Option<Stamp>,
    /// Whether another program may have written it, so that saving would lay it out anew.
    pub(crate) is_foreign: bool,
}

impl Origin {
    /// A file of ours whose state on disk is not known.
    pub(super) fn new(path: PathBuf) -> Self {
        Self { format: Format::from_path(&path).unwrap_or(Format::Ron), path, stamp: None, is_foreign: false }
    }

    /// The file of a lost window, which this reads to learn its format. How it was when that window read it is not
    /// known, so the first save asks before replacing it.
    pub(super) fn recovered(path: PathBuf) -> Self {
        let named = Self::new(path);
        let found = named.path.is_file().then(|| format::open(&named.path, &ReadOptions::default()));
        let Some(Ok(Loaded { format, .. })) = found else { return named };
        Self { format, is_foreign: format != Format::Ron, ..named }
    }
}

/// A save, with the checks that it must still pass. Each question that the user agrees to clears one.
pub(crate) struct SavePlan {
    pub(crate) target: Origin,
    pub(super) check_disk: bool,
    pub(super) check_losses: bool,
    /// An export leaves the document's own file and its unsaved mark as they are.
    pub(super) export: Option<LevelExport>,
    /// A state of the document that is meant, in case another is opened while a question waits.
    pub(super) document: Revision,
    pub(super) then: Option<Box<Intent>>,
}

impl SavePlan {
    pub(super) fn new(target: Origin, document: &Document, then: Option<Box<Intent>>) -> Self {
        Self { target, check_disk: false, check_losses: true, export: None, document: document.state(), then }
    }

    /// The user has agreed to write the file anew, and to what it leaves out.
    pub(crate) fn despite_losses(self) -> Self {
        Self { check_losses: false, ..self }
    }

    /// The user has agreed to replace what is on disk.
    pub(crate) fn despite_change(self) -> Self {
        Self { check_disk: false, ..self.despite_losses() }
    }

    /// What was to be done once it is saved.
    pub(crate) fn into_sequel(self) -> Option<Box<Intent>> {
        self.then
    }

    /// Whether the user had better keep the document in RON than write it with these losses.
    pub(crate) fn calls_for_ron(&self, losses: &[format::Loss]) -> bool {
        !losses.is_empty() && self.export.is_none()
    }
}

/// A document that was read in the background.
pub(super) struct Opened {
    pub(super) document: Box<Document>,
    pub(super) origin: Option<Origin>,
    /// The state of the open document that the user agreed to put away for it.
    pub(super) released: Revision,
}

/// What came of using the disk.
pub(super) enum Done {
    Opened(Opened, Vec<format::Notice>),
    Appended(Vec<Entry>, Vec<format::Notice>),
    Reports(Vec<TesterReport>),
    Saved(SavePlan, Revision, Vec<format::Caution>),
    /// It is known what to propose in the dialog that chooses a file.
    Proposed(Purpose),
}

enum Unfinished {
    Question(Box<Prompt>),
    Reading(PathBuf, format::Error),
    Writing(PathBuf, format::Error),
}

#[derive(Default)]
pub(super) struct Disk {
    origin: Option<Origin>,
    task: Option<Task<Result<Done, Unfinished>>>,
}

/// An error of reading or writing, with its line.
pub(crate) fn explain(error: &format::Error) -> String {
    let cause = sentence("cause", &error.cause);
    error.line().map_or(cause.clone(), |line| t!("error-at-line", line = line, cause = cause))
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Disk {
    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub(super) fn set_origin(&mut self, origin: Option<Origin>) {
        self.origin = origin;
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Finds the format for *Save as*: that of the document's file, unless it would leave something out.
    pub(super) fn propose_format(
        &mut self,
        then: Option<Box<Intent>>,
        document: &Document,
        scheduler: &Scheduler,
        outbox: &mut Outbox,
    ) {
        let Some(own) = self.origin().map(|origin| origin.format).filter(|&format| format != Format::Ron) else {
            return outbox.request(Request::ChooseFile(Purpose::SaveAs(Format::Ron, then)));
        };
        let snapshot = document.snapshot();
        self.start(scheduler, outbox, move || {
            let format = if format::losses(&snapshot.collection(), own).is_empty() { own } else { Format::Ron };
            Ok(Done::Proposed(Purpose::SaveAs(format, then)))
        });
    }

    pub(super) fn write(
        &mut self,
        mut plan: SavePlan,
        document: &Document,
        scheduler: &Scheduler,
        outbox: &mut Outbox,
    ) {
        let snapshot = plan.export.as_ref().map_or_else(|| document.snapshot(), |export| export.snapshot(document));
        let state = document.state();
        self.start(scheduler, outbox, move || {
            let mut collection = snapshot.collection();
            if plan.export.as_ref().is_some_and(|export| export.without_solutions) {
                collection = collection.without_solutions();
            }
            let target = &mut plan.target;
            if plan.check_losses {
                let losses = format::losses(&collection, target.format);
                target.is_foreign = target.is_foreign && !is_as_we_write(&target.path, target.format);
                if target.is_foreign || !losses.is_empty() {
                    return Err(Unfinished::Question(Prompt::Lossy(plan, losses).into()));
                }
            }
            if plan.check_disk && Stamp::of(&target.path).is_some_and(|stamp| Some(stamp) != target.stamp) {
                return Err(Unfinished::Question(Prompt::ChangedOnDisk(plan).into()));
            }
            format::save(&target.path, &collection, target.format)
                .map_err(|error| Unfinished::Writing(target.path.clone(), error))?;
            (target.stamp, target.is_foreign) = (Stamp::of(&target.path), false);
            let cautions = format::cautions(&collection, target.format);
            Ok(Done::Saved(plan, state, cautions))
        });
    }

    pub(super) fn open(
        &mut self,
        path: PathBuf,
        options: ReadOptions,
        released: Revision,
        scheduler: &Scheduler,
        outbox: &mut Outbox,
    ) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.start(scheduler, outbox, move || {
            let stamp = Stamp::of(&path);
            let reread = || Reread::Open(path.clone(), options.clone(), released);
            read(&path, &options, Destination::NewDocument(released), reread, |loaded| {
                let Loaded { collection, format, notices, .. } = loaded;
                let origin = Some(Origin { path: path.clone(), format, stamp, is_foreign: format != Format::Ron });
                Done::Opened(Opened { document: Document::new(collection).into(), origin, released }, notices)
            })
        });
    }

    pub(super) fn append(&mut self, path: PathBuf, options: ReadOptions, scheduler: &Scheduler, outbox: &mut Outbox) {
        self.start(scheduler, outbox, move || {
            read(
                &path,
                &options,
                Destination::AfterLast,
                || Reread::Append(path.clone()),
                |loaded| {
                    let entries = loaded.collection.into_credited_levels().into_iter().map(Entry::new);
                    Done::Appended(entries.collect(), loaded.notices)
                },
            )
        });
    }

    /// Shows a picture from the clipboard, whose size is within the limits, for its level to be added.
    pub(super) fn review_pasted(
        &mut self,
        image: impl FnOnce() -> RgbaImage + Send + 'static,
        scheduler: &Scheduler,
        outbox: &mut Outbox,
    ) {
        self.start(scheduler, outbox, move || {
            Err(Unfinished::Question(Prompt::about_picture(image(), String::new(), Destination::AfterCurrent).into()))
        });
    }

    fn start(
        &mut self,
        scheduler: &Scheduler,
        outbox: &mut Outbox,
        work: impl FnOnce() -> Result<Done, Unfinished> + Send + 'static,
    ) {
        if self.is_busy() {
            return outbox.complain(t!("error-busy"), t!("error-busy-detail"));
        }
        self.task = Some(scheduler.compute(Urgency::Prompt, move |_| work()));
    }

    /// Gives what has been done since the last call. Questions and errors go to `outbox`.
    pub(super) fn update(&mut self, outbox: &mut Outbox) -> Option<Done> {
        match Task::finish(&mut self.task)? {
            Ok(done) => return Some(done),
            Err(Unfinished::Question(prompt)) => outbox.ask(*prompt),
            Err(Unfinished::Reading(path, error)) => {
                outbox.complain(t!("error-open", name = file_name(&path)), explain(&error))
            }
            Err(Unfinished::Writing(path, error)) => {
                let detail = t!("error-save-detail", cause = explain(&error));
                outbox.complain(t!("error-save", name = file_name(&path)), detail);
            }
        }
        None
    }
}

/// Whether writing what the file holds would give the same bytes.
fn is_as_we_write(path: &Path, format: Format) -> bool {
    let rewritten =
        format::open(path, &ReadOptions::default()).and_then(|loaded| format::write(&loaded.collection, format));
    rewritten.is_ok_and(|rewritten| std::fs::read(path).is_ok_and(|bytes| bytes == rewritten))
}

/// Levels go to `take`. A picture is first shown to the user, and its level then goes to `destination`.
fn read(
    path: &Path,
    options: &ReadOptions,
    destination: Destination,
    reread: impl FnOnce() -> Reread,
    take: impl FnOnce(Loaded) -> Done,
) -> Result<Done, Unfinished> {
    let question = match Content::open(path, options) {
        Ok(Content::Levels(loaded)) => return Ok(take(loaded)),
        Ok(Content::Reports(reports)) => return Ok(Done::Reports(reports)),
        Ok(Content::Image(image)) => Prompt::about_picture(
            image,
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            destination,
        ),
        Err(error) => Prompt::about_signs(&error, reread).ok_or_else(|| Unfinished::Reading(path.to_owned(), error))?,
    };
    Err(Unfinished::Question(question.into()))
}
