//! What testers' reports say of the open collection.

mod library;
mod reviewing;

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use library::ReportChange;
use library::{Library, News};
pub(crate) use reviewing::Reviewing;

use crate::analysis::{Coverage, Found, LevelResults, Reports};
use crate::editor::{BoardId, Document, Entry, LevelId, Revision, Subject};
use crate::i18n::{one_line, t};
use crate::puzzle::{Board, TesterReport};
use crate::workbench::{Scheduler, Services, Task, Urgency};

/// What a gathering is made from: the document's state, and the name of its file.
type Basis = (Revision, String);

/// The reports' results for one state of the document.
#[derive(Default)]
struct Gathered {
    reports: Arc<Reports>,
    basis: Option<Basis>,
    /// Each with the board that it is of.
    levels: FxHashMap<LevelId, (Revision, Arc<LevelResults>)>,
    coverage: Vec<Coverage>,
    /// What `reports` have on each of the document's boards, which is slow to find again.
    found: Arc<FxHashMap<BoardId, Option<Found>>>,
}

/// What the rest of the window has to act on.
pub(crate) enum Arrival {
    /// Reports on the open collection have been added.
    Reports,
    /// A file that was dropped holds no report.
    OtherFile(PathBuf),
}

pub(crate) struct Playtests {
    library: Library,
    gathered: Gathered,
    gathering: Option<Task<Gathered>>,
    /// Changes whenever the results may have.
    revision: Revision,
    /// What has been added, until it is known how it fits.
    news: News,
    reviewing: Option<Reviewing>,
}

impl Playtests {
    pub(super) fn new(folder: PathBuf, scheduler: &Scheduler) -> Self {
        Self {
            library: Library::new(folder, scheduler),
            gathered: Gathered::default(),
            gathering: None,
            revision: Revision::fresh(),
            news: News::default(),
            reviewing: None,
        }
    }

    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether the folder of reports is being read or written.
    pub(crate) fn is_busy(&self) -> bool {
        self.library.is_busy()
    }

    /// Whether any report is about the open collection.
    pub(crate) fn has_any(&self) -> bool {
        self.gathered.coverage.iter().any(|coverage| coverage.belongs)
    }

    /// Every report that has been added, oldest first, with how it fits the open collection.
    pub(crate) fn reports(&self) -> impl DoubleEndedIterator<Item = (&Arc<TesterReport>, Coverage)> {
        self.gathered.reports.all().iter().zip(self.gathered.coverage.iter().copied())
    }

    pub(crate) fn of(&self, entry: &Entry) -> Option<&Arc<LevelResults>> {
        let (board, results) = self.gathered.levels.get(&entry.id)?;
        (*board == entry.revision).then_some(results)
    }

    /// The solver's work on the attempts at `entry`, if that is the level being reviewed.
    pub(crate) fn reviewing(&self, entry: &Entry) -> Option<&Reviewing> {
        self.reviewing
            .as_ref()
            .filter(|reviewing| self.of(entry).is_some_and(|results| reviewing.is_of(entry, results)))
    }

    pub(super) fn change(&mut self, change: ReportChange) {
        self.library.change(change);
    }

    /// Forgets the results, since another collection is open.
    pub(super) fn change_collection(&mut self) {
        self.gathered = Gathered::default();
        self.gathering = None;
        self.reviewing = None;
    }

    /// `file_stem` is empty for a document with no file.
    pub(super) fn update(
        &mut self,
        document: &Document,
        file_stem: String,
        services: &mut Services,
    ) -> Option<Arrival> {
        if let Some(news) = self.library.update(&services.scheduler, &mut services.outbox) {
            self.news.arrived.extend(news.arrived);
            self.news.repeats += news.repeats;
            self.news.to_open = news.to_open;
        }
        if let Some(gathered) = Task::finish(&mut self.gathering) {
            self.gathered = gathered;
            self.revision = Revision::fresh();
        }
        let basis = (document.state(), file_stem);
        let has_all_reports = Arc::ptr_eq(&self.gathered.reports, self.library.reports());
        let is_current = has_all_reports && self.gathered.basis.as_ref() == Some(&basis);
        if !is_current && self.gathering.is_none() && !document.is_mid_gesture() {
            self.gather(document, basis, &services.scheduler);
        }
        if let Some(path) = self.news.to_open.take() {
            return Some(Arrival::OtherFile(path));
        }
        let has_news = is_current && !self.news.arrived.is_empty();
        (has_news && self.announce(services)).then_some(Arrival::Reports)
    }

    fn gather(&mut self, document: &Document, basis: Basis, scheduler: &Scheduler) {
        let reports = self.library.reports().clone();
        if reports.all().is_empty() {
            self.gathered = Gathered { reports, basis: Some(basis), ..Gathered::default() };
            return;
        }
        let known =
            if Arc::ptr_eq(&reports, &self.gathered.reports) { self.gathered.found.clone() } else { Arc::default() };
        let entries = document.entries().to_vec();
        let title = document.about(Subject::Collection).title.clone();
        self.gathering = Some(scheduler.compute(Urgency::Prompt, move |_| {
            let mut found = FxHashMap::default();
            let find = |board: &Board| {
                let id = BoardId::of(board);
                *found.entry(id).or_insert_with(|| known.get(&id).copied().unwrap_or_else(|| reports.find(board)))
            };
            let playtest =
                reports.on(&[&title, &basis.1], &Vec::from_iter(entries.iter().map(|entry| &*entry.level)), find);
            let by_id =
                |(index, results): (usize, _)| (entries[index].id, (entries[index].revision, Arc::new(results)));
            let levels = playtest.levels.into_iter().map(by_id).collect();
            Gathered { reports, basis: Some(basis), levels, coverage: playtest.coverage, found: found.into() }
        }));
    }

    /// Tells what has been added, and says whether any of it is about the open collection.
    fn announce(&mut self, services: &mut Services) -> bool {
        let News { arrived, repeats, .. } = std::mem::take(&mut self.news);
        let has_arrived = |report| arrived.iter().any(|new| Arc::ptr_eq(new, report));
        let (own, foreign): (Vec<_>, Vec<_>) =
            self.reports().filter(|(report, _)| has_arrived(report)).partition(|(_, coverage)| coverage.belongs);
        let mut lines = Vec::new();
        if arrived.len() > repeats {
            lines.push(t!("notice-reports-added", count = arrived.len() - repeats));
        }
        if repeats > 0 {
            lines.push(t!("notice-reports-repeated", count = repeats));
        }
        if let Some((first, _)) = foreign.first() {
            lines.push(t!("notice-reports-foreign", count = foreign.len(), name = one_line(&first.collection)));
        }
        services.outbox.announce(lines.join("\n"));
        !own.is_empty()
    }

    /// Keeps the solver at work on the attempts at `entry`, or with `None` lets it rest.
    pub(super) fn review(&mut self, entry: Option<&Entry>, services: &Services) {
        let subject = entry.and_then(|entry| Some((entry, self.of(entry)?.clone())));
        let Some((entry, results)) = subject else { return self.reviewing = None };
        self.reviewing.take_if(|reviewing| !reviewing.is_of(entry, &results));
        self.reviewing.get_or_insert_with(|| Reviewing::start(entry, results, services)).update();
    }

    pub(super) fn stop_reviewing(&self) {
        if let Some(reviewing) = &self.reviewing {
            reviewing.stop();
        }
    }
}
