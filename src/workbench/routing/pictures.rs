//! Exporting what is on the screen.

use std::path::PathBuf;

use super::Workbench;
use crate::editor;
use crate::grid::Grid;
use crate::i18n::{self, grouped, t};
use crate::picture::{Mark, Picture, frames_of_wave};
use crate::workbench::exports::{Order, Position, Subject};
use crate::workbench::{Export, Overlay, Purpose};

impl Workbench {
    /// The colours and the path are those on the screen, and the rest is as the user chose last.
    pub(crate) fn usual_export(&self) -> Export {
        let is_sheet = self.file.table().is_open();
        let with_path = !is_sheet && self.kind().has_walls() && self.solution_trails().is_some();
        let chosen = self.exports.chosen;
        let picture = if self.can_animate() || chosen.picture != Picture::Gif { chosen.picture } else { Picture::Png };
        Export { picture, with_path, is_dark: self.panels.is_dark(), ..chosen }
    }

    /// Whether what is on the screen can be exported as a GIF.
    pub(crate) fn can_animate(&self) -> bool {
        !self.file.table().is_open() && self.stage.comparison().is_none() && self.stage.tracing().is_none()
    }

    /// Asks for the file to export to.
    pub(crate) fn export_to_file(&mut self, export: Export) {
        self.exports.chosen = export;
        self.choose_file(Purpose::Export(export));
    }

    pub(crate) fn copy_picture(&mut self, export: Export) {
        self.exports.chosen = export;
        self.export(export, None);
    }

    /// With no `path`, a still picture goes to the clipboard.
    pub(super) fn export(&mut self, export: Export, path: Option<PathBuf>) {
        let picture = path.as_deref().and_then(Picture::from_path).unwrap_or_default();
        let (export, about) = (Export { picture, ..export }, self.shown_document().about(editor::Subject::Collection));
        let order = Order {
            export,
            subject: self.subject(picture == Picture::Gif),
            legend: if self.file.table().is_open() { Vec::new() } else { self.legend() },
            skin: self.skins.skin().cloned(),
            about: [about.title.clone(), about.author.clone()],
            knowledge: self.knowledge().clone(),
        };
        self.exports.start(order, path, self.services.settings.time_limit(), &self.services.scheduler);
    }

    fn subject(&self, is_animated: bool) -> Subject {
        if self.file.table().is_open() {
            let numbered = |index: usize| (index + 1, self.document().entries()[index].level.clone());
            return Subject::Sheet(self.file.selected().into_iter().map(numbered).collect());
        }
        if let Some(comparison) = self.stage.comparison() {
            return Subject::Chart(comparison.chart());
        }
        let level = self.entry().level.clone();
        let Some((wave, playhead)) = self.stage.wave().and_then(|view| Some((view.wave()?, view.playhead()))) else {
            return Subject::Position(level, self.position(is_animated).into());
        };
        let headed = |depth: usize| match wave.layers[depth].new_states {
            _ if self.kind().has_walls() => {
                (depth, self.heading(Some(t!("dock-depth", index = depth, count = playhead.len()))))
            }
            count => (depth, t!("wave-tiles", count = grouped(count), depth = depth)),
        };
        let depths = match is_animated {
            true => frames_of_wave(playhead.len(), level.board.size()).map(headed).collect(),
            false => vec![headed(playhead.index())],
        };
        Subject::Wave(level, wave.clone(), depths)
    }

    /// An animation starts from the level as it is drawn, and plays the game so far or else the solution.
    fn position(&self, is_animated: bool) -> Position {
        let (view, timeline) = (self.view(), self.timeline());
        let board = if is_animated { &self.entry().level.board } else { view.pose.board };
        let moves_made = timeline.map_or(0, |timeline| timeline.playhead().shown() as usize);
        let solution = self.level().solution().filter(|_| *board == self.entry().level.board);
        let steps = match timeline {
            Some(timeline) if self.is_designing() && is_animated => Some(timeline.line(timeline.steps().len())),
            Some(timeline) if self.is_designing() => Some(timeline.ahead(moves_made).to_vec()),
            Some(timeline) if is_animated && self.player.play().is_some() && moves_made > 0 => {
                Some(timeline.past().to_vec())
            }
            _ => solution.map(<[_]>::to_vec),
        };
        let mark = |cell| match is_animated {
            true => self.stage.mark(cell).filter(|mark| *mark != Mark::IdleBox),
            false => self.shown_mark(cell, view.is_start),
        };
        let moved = timeline.filter(|_| moves_made > 0 && !is_animated);
        let place = match self.stage.tracing().map(|tracing| tracing.playhead()) {
            Some(playhead) => Some(t!("dock-step", index = grouped(playhead.index()), count = grouped(playhead.len()))),
            None => moved.map(|timeline| t!("dock-move", index = moves_made, count = timeline.steps().len())),
        };
        Position {
            board: board.clone(),
            facing: view.pose.facing.filter(|_| !is_animated),
            marks: self.marks_version().map(|_| Grid::from_fn(board.size(), mark)),
            heading: self.heading(place),
            steps,
        }
    }

    /// The name of the search or the overlay, and the `place` on the timeline.
    fn heading(&self, place: Option<String>) -> String {
        let subject = match (self.stage.tracing(), self.stage.overlay()) {
            (Some(tracing), _) => Some(i18n::name("method", &tracing.options().method)),
            (None, _) if self.stage.wave().is_some() => Some(i18n::name("teaching", &self.classroom.teaching())),
            (None, Overlay::None) => None,
            (None, overlay) => Some(i18n::name("overlay", &overlay)),
        };
        Vec::from_iter(subject.into_iter().chain(place)).join(" · ")
    }
}
