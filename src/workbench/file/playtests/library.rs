//! All the reports that the designer has added, kept in step with their folder in the background.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Reports;
use crate::format;
use crate::i18n::t;
use crate::puzzle::TesterReport;
use crate::storage::ReportFolder;
use crate::workbench::{Outbox, Scheduler, Task, Urgency, explain, file_name};

/// More failures than this in one message would not be read.
const FAILURES_TOLD: usize = 5;

pub(crate) enum ReportChange {
    Add(Vec<TesterReport>),
    /// Each file must hold reports.
    AddFiles(Vec<PathBuf>),
    /// The first of the files that holds none is to be opened.
    AddDropped(Vec<PathBuf>),
    Remove(Arc<TesterReport>),
}

/// What a change did that is not a failure.
#[derive(Default)]
pub(super) struct News {
    /// What was to be added, whether it was new or not.
    pub(super) arrived: Vec<Arc<TesterReport>>,
    pub(super) repeats: usize,
    pub(super) to_open: Option<PathBuf>,
}

/// A report with its file, unless that could not be written.
type Kept = (Option<PathBuf>, Arc<TesterReport>);

/// One job's work on the reports.
struct Work {
    folder: ReportFolder,
    kept: Vec<Kept>,
    news: News,
    /// Each with the file that it is about.
    unread: Vec<(PathBuf, format::Error)>,
    unwritten: Option<format::Error>,
}

pub(super) struct Library {
    folder: ReportFolder,
    kept: Vec<Kept>,
    reports: Arc<Reports>,
    waiting: VecDeque<ReportChange>,
    task: Option<Task<(Work, Reports)>>,
}

impl Library {
    pub(super) fn new(folder: PathBuf, scheduler: &Scheduler) -> Self {
        let folder = ReportFolder::new(folder);
        let mut library =
            Self { folder, kept: Vec::new(), reports: Arc::default(), waiting: VecDeque::new(), task: None };
        library.start(Work::load, scheduler);
        library
    }

    /// It is replaced whenever a change is done.
    pub(super) fn reports(&self) -> &Arc<Reports> {
        &self.reports
    }

    pub(super) fn is_busy(&self) -> bool {
        self.task.is_some() || !self.waiting.is_empty()
    }

    pub(super) fn change(&mut self, change: ReportChange) {
        self.waiting.push_back(change);
    }

    fn start(&mut self, act: impl FnOnce(&mut Work) + Send + 'static, scheduler: &Scheduler) {
        let (folder, kept) = (self.folder.clone(), self.kept.clone());
        self.task = Some(scheduler.compute(Urgency::Prompt, move |_| {
            let mut work = Work { folder, kept, news: News::default(), unread: Vec::new(), unwritten: None };
            act(&mut work);
            let reports = Reports::new(work.kept.iter().map(|(_, report)| report.clone()).collect());
            (work, reports)
        }));
    }

    /// Gives what has been done since the last call. Failures go to `outbox`.
    pub(super) fn update(&mut self, scheduler: &Scheduler, outbox: &mut Outbox) -> Option<News> {
        let news = Task::finish(&mut self.task).map(|(work, reports)| {
            work.complain(outbox);
            self.kept = work.kept;
            self.reports = Arc::new(reports);
            work.news
        });
        if self.task.is_none()
            && let Some(change) = self.waiting.pop_front()
        {
            self.start(|work| work.apply(change), scheduler);
        }
        news
    }
}

impl Work {
    fn load(&mut self) {
        for (path, read) in self.folder.read_all() {
            match read {
                Ok(all) => self.kept.extend(all.into_iter().map(|report| (Some(path.clone()), Arc::new(report)))),
                Err(error) => self.unread.push((path, error)),
            }
        }
    }

    fn apply(&mut self, change: ReportChange) {
        match change {
            ReportChange::Add(reports) => self.add(reports),
            ReportChange::AddFiles(paths) => {
                for path in paths {
                    match format::open_reports(&path, usize::MAX) {
                        Ok(reports) => self.add(reports),
                        Err(error) => self.unread.push((path, error)),
                    }
                }
            }
            ReportChange::AddDropped(paths) => {
                for path in paths {
                    match format::open_if_reports(&path) {
                        Some(Ok(reports)) => self.add(reports),
                        Some(Err(error)) => self.unread.push((path, error)),
                        None => _ = self.news.to_open.get_or_insert(path),
                    }
                }
            }
            ReportChange::Remove(removed) => self.kept.retain(|(path, report)| {
                if !Arc::ptr_eq(report, &removed) {
                    return true;
                }
                self.unwritten = path.as_deref().and_then(|path| ReportFolder::remove(path).err());
                self.unwritten.is_some()
            }),
        }
    }

    fn add(&mut self, reports: Vec<TesterReport>) {
        for report in reports.into_iter().map(Arc::new) {
            if let Some((_, known)) = self.kept.iter().find(|(_, known)| *known == report) {
                self.news.arrived.push(known.clone());
                self.news.repeats += 1;
                continue;
            }
            let path = self.folder.add(&report).map_err(|error| self.unwritten = Some(error)).ok();
            self.news.arrived.push(report.clone());
            self.kept.push((path, report));
        }
    }

    fn complain(&self, outbox: &mut Outbox) {
        match &self.unread[..] {
            [] => {}
            [(path, error)] => outbox.complain(t!("error-open", name = file_name(path)), self.explain(path, error)),
            all => {
                let line = |(path, error): &(PathBuf, _)| format!("{}: {}", file_name(path), self.explain(path, error));
                let lines = Vec::from_iter(all.iter().take(FAILURES_TOLD).map(line));
                outbox.complain(t!("error-open-reports", count = all.len()), lines.join("\n"));
            }
        }
        if let Some(error) = &self.unwritten {
            outbox.complain(t!("error-reports-not-kept"), explain(error));
        }
    }

    /// The user did not choose a file of the folder, and so needs to be told where it is.
    fn explain(&self, path: &Path, error: &format::Error) -> String {
        if self.folder.holds(path) { format!("{}\n{}", explain(error), path.display()) } else { explain(error) }
    }
}
