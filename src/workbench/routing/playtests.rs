//! Testers' reports: adding them, showing their attempts and their map, and exporting the player's own.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::Workbench;
use crate::analysis::{AttemptId, LevelResults};
use crate::puzzle::TesterReport;
use crate::workbench::file::{Arrival, ReportChange};
use crate::workbench::{Intent, Overlay, Remarks, Reviewing, Source, Tab, Workspace};

impl Workbench {
    /// Reports are added, and the first of the other files is opened.
    pub(crate) fn drop_files(&mut self, paths: Vec<PathBuf>) {
        self.file.change_reports(ReportChange::AddDropped(paths));
    }

    pub(crate) fn add_reports(&mut self, paths: Vec<PathBuf>) {
        self.file.change_reports(ReportChange::AddFiles(paths));
    }

    pub(crate) fn remove_report(&mut self, report: Arc<TesterReport>) {
        self.file.change_reports(ReportChange::Remove(report));
    }

    pub(super) fn update_playtests(&mut self) {
        match self.file.update_playtests(self.shows_playtest(), &mut self.services) {
            Some(Arrival::OtherFile(path)) => self.intend(Intent::Open(path, None)),
            Some(Arrival::Reports) => self.show_playtest(),
            None => {}
        }
    }

    /// Goes to the testers' results, at a level that has some.
    fn show_playtest(&mut self) {
        self.set_workspace(Workspace::Design);
        self.show_tab(Tab::Playtest);
        let mut entries = self.document().entries().iter();
        let first = entries.position(|entry| self.file.playtests().of(entry).is_some());
        if let Some(index) = first.filter(|_| self.results().is_none()) {
            self.select_level(index);
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.panels.show_tab(tab);
        // Their marks need the board.
        if matches!(tab, Tab::Playtest | Tab::Suggest) {
            self.stage.set_overlay(Overlay::None);
        }
    }

    fn shows_playtest(&self) -> bool {
        self.is_designing() && self.panels.tab() == Tab::Playtest && !self.file.table().is_open()
    }

    /// What testers did on the current level.
    pub(crate) fn results(&self) -> Option<&Arc<LevelResults>> {
        self.file.playtests().of(self.document().entry())
    }

    /// What the solver has found in the testers' attempts, while their tab is open.
    pub(crate) fn reviewing(&self) -> Option<&Reviewing> {
        self.shows_playtest().then(|| self.file.playtests().reviewing(self.entry())).flatten()
    }

    /// The review, if its fatal pushes are on the board. An unintended win has marks of its own.
    pub(super) fn mapped_review(&self) -> Option<&Reviewing> {
        let shows_parting = self.level().playback().is_some_and(|shown| matches!(shown.source(), Source::Bypass(_)));
        self.reviewing().filter(|reviewing| {
            self.panels.maps_fatal_pushes() && !shows_parting && reviewing.marks_version().is_some()
        })
    }

    /// Puts an attempt on the timeline as it was played. With a place `at`, it waits there, and else it plays.
    pub(crate) fn show_attempt(&mut self, id: AttemptId, at: Option<usize>) {
        let Some(results) = self.results().cloned() else { return };
        let Some(attempt) = results.records.get(id.0).and_then(|record| record.attempts.get(id.1)) else { return };
        self.stage.show_attempt(attempt, id);
        self.steer(|playhead| match at {
            Some(index) => playhead.jump_to(index),
            None => playhead.toggle(),
        });
    }

    /// Puts an unintended win on the timeline, where it parts from the intended solution.
    pub(crate) fn show_bypass(&mut self, id: AttemptId) {
        if let Some((_, shortcut)) = self.reviewing().and_then(|reviewing| reviewing.review().unintended.get(&id)) {
            self.stage.show_bypass(shortcut.clone(), id);
        }
    }

    /// Keeps what the player has typed for the report, until the window closes.
    pub(crate) fn set_remarks(&mut self, remarks: Remarks) {
        self.player.set_remarks(remarks);
    }

    /// With no `path`, it goes to the clipboard.
    pub(crate) fn export_report(&mut self, path: Option<PathBuf>) {
        let heading = TesterReport {
            tester: format!("{:016x}", self.settings().tester.unwrap_or_default()),
            written: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            collection: self.file.shared_name(),
            ..TesterReport::default()
        };
        let report = self.player.report(heading, self.file.document());
        self.exports.start_report(report, path, &self.services.scheduler);
    }
}
