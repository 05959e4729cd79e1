//! Exporting what is on the screen.

use std::path::PathBuf;

use super::Workbench;
use crate::editor;
use crate::grid::Grid;
use crate::i18n::{self, grouped, t};
use crate::picture::{Mark, Picture, frames_of_wave};
use crate::workbench::exports::{Order, Position, Subject};
use crate::workbench::{Dialog, Export, Overlay};

impl Workbench {
    /// The colours and the path are those on the screen, and the rest is as the user chose last.
    fn usual_export(&self) -> Export {
        let shows_path = self.level.marks_version().is_none() && self.kind().has_walls() && !self.table.is_open();
        let (chosen, with_path) = (self.exports.chosen, shows_path && self.solution_trails().is_some());
        let picture =
            if self.table.is_open() && chosen.picture == Picture::Gif { Picture::Png } else { chosen.picture };
        Export { picture, with_path, is_dark: self.is_dark, ..chosen }
    }

    /// Whatever plays stops where it is, since that is what the user asks for.
    pub(super) fn ask_export(&mut self) {
        self.steer(|playhead| playhead.jump_to(playhead.index()));
        self.outbox.ask(Dialog::Export(self.usual_export()));
    }

    pub(super) fn copy_picture(&mut self) {
        self.export(self.usual_export(), None);
    }

    /// With no `path`, a still picture goes to the clipboard.
    pub(super) fn export(&mut self, export: Export, path: Option<PathBuf>) {
        let picture = path.as_deref().and_then(Picture::from_path).unwrap_or_default();
        let (export, about) = (Export { picture, ..export }, self.document.about(editor::Subject::Collection));
        let order = Order {
            export,
            subject: self.subject(picture == Picture::Gif),
            legend: if self.table.is_open() { Vec::new() } else { self.legend() },
            skin: self.skins.skin().cloned(),
            about: [about.title.clone(), about.author.clone()],
            knowledge: self.knowledge.clone(),
        };
        self.exports.start(order, path, self.settings.time_limit(), &self.scheduler);
    }

    fn subject(&self, is_animated: bool) -> Subject {
        if self.table.is_open() {
            let numbered = |index: usize| (index + 1, self.document.entries()[index].level.clone());
            return Subject::Sheet(self.table.selected(&self.document).into_iter().map(numbered).collect());
        }
        let level = self.document.entry().level.clone();
        let Some((wave, playhead)) = self.level.wave().and_then(|view| Some((view.wave()?, view.playhead()))) else {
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
        let board = if is_animated { &self.document.level().board } else { view.pose.board };
        let moves_made = timeline.map_or(0, |timeline| timeline.playhead().shown() as usize);
        let solution = self.level.solution().filter(|_| *board == self.document.level().board);
        let steps = match timeline {
            Some(timeline) if self.mode.editing().is_some() => {
                Some(&timeline.steps()[if is_animated { 0 } else { moves_made }..])
            }
            Some(timeline) if is_animated && self.mode.play().is_some() && moves_made > 0 => Some(timeline.past()),
            _ => solution,
        };
        let mark = |cell| match is_animated {
            true => self.overlay_mark(cell).filter(|mark| *mark != Mark::IdleBox),
            false => self.shown_mark(cell, view.is_start),
        };
        let step = timeline.filter(|_| moves_made > 0 && !is_animated);
        Position {
            board: board.clone(),
            facing: view.pose.facing.filter(|_| !is_animated),
            marks: self.marks_version().map(|_| Grid::from_fn(board.size(), mark)),
            heading: self
                .heading(step.map(|timeline| t!("dock-move", index = moves_made, count = timeline.steps().len()))),
            steps: steps.map(<[_]>::to_vec),
        }
    }

    /// The overlay's name, and the `place` on the timeline.
    fn heading(&self, place: Option<String>) -> String {
        let overlay = (self.overlay != Overlay::None).then(|| i18n::name("overlay", &self.overlay));
        Vec::from_iter(overlay.into_iter().chain(place)).join(" · ")
    }
}
