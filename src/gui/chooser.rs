//! Choosing a file: by the system's dialog on a background thread, or by the window's own where there is none.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use eframe::egui::{Color32, Context, Id, Modal};
use rfd::{AsyncFileDialog, FileHandle};

use super::dialogs::Browser;
use crate::format::{Format, REPORT_EXTENSION};
use crate::i18n::t;
use crate::workbench::{Purpose, Task, Urgency, Workbench};

/// Where the system has no dialog, rfd answers just as for Cancel, but sooner than anybody could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

enum Way {
    /// Its error says whether the dialog failed to show.
    System(Task<Result<Vec<PathBuf>, bool>>),
    Own(Browser),
}

#[derive(Default)]
pub(super) struct Chooser {
    /// Whether to use the window's own dialog without trying the system's.
    pub(super) uses_own: bool,
    /// What each of the system's dialogs starts from. It names the window that they belong to.
    pub(super) blank_dialog: AsyncFileDialog,
    open: Option<(Purpose, Way)>,
}

impl Chooser {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn open(&mut self, purpose: Purpose, bench: &Workbench) {
        let (folder, name) = (starting_folder(bench), suggested_name(&purpose, bench));
        let way = if self.uses_own {
            Way::Own(Browser::new(folder, name, purpose.extension().is_some(), bench.scheduler()))
        } else {
            let dialog = self.blank_dialog.clone().set_title(title(&purpose)).set_directory(folder);
            let dialog = filters(&purpose)
                .into_iter()
                .fold(dialog, |dialog, (name, extensions)| dialog.add_filter(name, &extensions));
            // The future must be made on the window's thread, and may be waited for on another.
            let answer: Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>> + Send>> = match purpose.extension() {
                Some(_) => Box::pin(as_list(dialog.set_file_name(name).save_file())),
                None if matches!(purpose, Purpose::Reports) => Box::pin(dialog.pick_files()),
                None => Box::pin(as_list(dialog.pick_file())),
            };
            let asked = Instant::now();
            Way::System(bench.scheduler().compute(Urgency::Prompt, move |_| {
                let files = pollster::block_on(answer).ok_or_else(|| asked.elapsed() < QUICKEST_CANCEL)?;
                Ok(files.iter().map(|file| file.path().to_owned()).collect())
            }))
        };
        self.open = Some((purpose, way));
    }

    pub(super) fn show(&mut self, context: &Context, bench: &mut Workbench) {
        let Some((purpose, way)) = &mut self.open else { return };
        let outcome = match way {
            Way::Own(browser) => {
                let outcome = browser.show(context, title(purpose), &purpose.extensions(), bench.scheduler());
                outcome.map(|path| path.map(|path| vec![path]))
            }
            Way::System(task) => {
                let waiting =
                    Modal::new(Id::unique("waiting for a file")).backdrop_color(Color32::from_black_alpha(50));
                let (gives_up, wants_own) = waiting
                    .show(context, |ui| {
                        ui.label(t!("waiting-for-dialog"));
                        ui.horizontal(|ui| {
                            (ui.button(t!("cancel")).clicked(), ui.button(t!("use-own-dialog")).clicked())
                        })
                        .inner
                    })
                    .inner;
                self.uses_own = wants_own || task.result() == Some(&Err(true));
                (gives_up || wants_own || !task.is_running()).then(|| task.result().cloned()?.ok())
            }
        };
        let Some((paths, (purpose, way))) = outcome.and_then(|paths| Some((paths, self.open.take()?))) else { return };
        context.request_repaint();
        let is_system = matches!(way, Way::System(_));
        match paths.filter(|paths| !paths.is_empty()) {
            Some(paths) if matches!(purpose, Purpose::Reports) => bench.add_reports(paths),
            // The system's dialog has asked before replacing a file; the window's own has not.
            Some(mut paths) => bench.file_chosen(purpose, paths.remove(0), is_system),
            None if is_system && self.uses_own => self.open(purpose, bench),
            None => bench.no_file_chosen(),
        }
    }
}

async fn as_list(answer: impl Future<Output = Option<FileHandle>>) -> Option<Vec<FileHandle>> {
    answer.await.map(|file| vec![file])
}

fn title(purpose: &Purpose) -> String {
    match purpose {
        Purpose::Open => t!("open"),
        Purpose::Append => t!("choose-append"),
        Purpose::SaveAs(..) => t!("choose-save"),
        Purpose::ExportLevels(_) => t!("export-levels-title"),
        Purpose::Skin => t!("choose-skin"),
        Purpose::Reports => t!("choose-reports"),
        Purpose::ExportReport => t!("report-title"),
        Purpose::Export(_) => t!("export-title"),
        Purpose::ExportProgress => t!("export-progress-title"),
        Purpose::ExportTrace => t!("export-trace-title"),
    }
}

/// The name and the extensions of each kind of file that the system's dialog offers.
fn filters(purpose: &Purpose) -> Vec<(String, Vec<&'static str>)> {
    let name = |extension: &str| {
        if extension == Format::Text.extension() { t!("format-text") } else { extension.to_uppercase() }
    };
    match purpose.extension() {
        Some(_) => purpose.extensions().into_iter().map(|extension| (name(extension), vec![extension])).collect(),
        None if matches!(purpose, Purpose::Skin) => vec![(t!("filter-skins"), vec!["png", "bmp", "jpg", "jpeg"])],
        // macOS merges all filters into one and has no wildcard, and a file of levels may have any name.
        None if cfg!(target_os = "macos") => Vec::new(),
        None if matches!(purpose, Purpose::Reports) => {
            vec![(t!("filter-reports"), vec![REPORT_EXTENSION, "txt"]), (t!("filter-all"), vec!["*"])]
        }
        None => vec![
            (
                t!("filter-levels"),
                vec![
                    "ron", "xsb", "sok", "slc", "txt", "xml", "in", "json", "url", "png", "jpg", "jpeg", "gif", "webp",
                    "bmp",
                ],
            ),
            (t!("filter-all"), vec!["*"]),
        ],
    }
}

/// A folder that does not exist makes the system's dialog fail.
fn starting_folder(bench: &Workbench) -> PathBuf {
    let files = bench.file().origin().map(|origin| &origin.path).into_iter().chain(&bench.settings().recent_files);
    let folders = files
        .filter_map(|path| path.parent().map(Path::to_owned))
        .chain(std::env::current_dir())
        .chain(std::env::home_dir());
    folders.into_iter().find(|folder| folder.is_dir()).unwrap_or_default()
}

fn suggested_name(purpose: &Purpose, bench: &Workbench) -> String {
    let Some(extension) = purpose.extension() else { return String::new() };
    let own_extension = bench.file().origin().and_then(|origin| origin.path.extension());
    let level_title = &bench.entry().level.about.title;
    let stem = match bench.file().origin().and_then(|origin| origin.path.file_stem()) {
        _ if matches!(purpose, Purpose::ExportProgress) => t!("progress-file-name"),
        _ if matches!(purpose, Purpose::ExportReport) => {
            let name = format!("{} {}", bench.file().shared_name(), bench.player().remarks().name);
            t!("report-file-name", name = name.trim())
        }
        _ if matches!(purpose, Purpose::Export(_) | Purpose::ExportTrace)
            && !bench.file().table().is_open()
            && !level_title.is_empty() =>
        {
            level_title.clone()
        }
        Some(stem) if matches!(purpose, Purpose::ExportLevels(_)) && own_extension == Some(extension.as_ref()) => {
            t!("export-copy-name", name = stem.to_string_lossy())
        }
        Some(stem) => stem.to_string_lossy().into_owned(),
        None if bench.document().entries().len() == 1 && !level_title.is_empty() && bench.lesson().is_none() => {
            level_title.clone()
        }
        None => bench.file().name(),
    };
    let stem: String =
        stem.chars().filter(|&letter| !letter.is_control() && !r#"/\:*?"<>|"#.contains(letter)).take(60).collect();
    format!("{stem}.{extension}")
}
