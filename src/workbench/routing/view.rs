//! Which position and marks the board shows, and which timeline the controls steer.

use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use super::Workbench;
use crate::editor::{Area, Point};
use crate::grid::{Cell, Direction};
use crate::picture::{Mark, Pose};
use crate::play::{Playhead, Timeline};
use crate::puzzle::{Board, Kind};
use crate::workbench::level::{Blame, BoardFacts};
use crate::workbench::{Mode, Overlay, Tracing};

/// How long a search runs before its most promising position is shown.
const PROMISING_AFTER: Duration = Duration::from_secs(1);

pub(crate) struct BoardView<'a> {
    pub(crate) pose: Pose<'a>,
    /// Whether this is the level as drawn, so that marks about its start apply.
    pub(crate) is_start: bool,
    /// Whether it shows a search at work, and so takes no painting.
    pub(crate) is_watching: bool,
}

impl Workbench {
    pub(crate) fn mode(&self) -> &Mode {
        &self.mode
    }

    pub(crate) fn overlay(&self) -> Overlay {
        self.overlay
    }

    pub(crate) fn kind(&self) -> Kind {
        self.document.entry().kind()
    }

    /// The facts of the board as it is now, once they are known.
    pub(crate) fn facts(&self) -> Option<&BoardFacts> {
        self.facts.current(self.document.entry())
    }

    /// On a large board they may be an edit or two behind.
    pub(crate) fn latest_facts(&self) -> Option<&BoardFacts> {
        self.facts.latest(self.document.entry())
    }

    pub(crate) fn cursor(&self) -> Option<Point> {
        self.mode.editing()?.cursor()
    }

    pub(super) fn selection(&self) -> Option<Area> {
        self.mode.editing()?.selection()
    }

    /// The cell that the keyboard or the pointer is at.
    pub(crate) fn pointed_at(&self) -> Option<Point> {
        self.cursor().or(self.hover)
    }

    /// As [`Workbench::pointed_at`], if that is on the board.
    pub(super) fn pointed_cell(&self) -> Option<Cell> {
        self.document.entry().area().cell(self.pointed_at()?)
    }

    /// The moves in view: the game in Play, the solution in Edit.
    pub(crate) fn timeline(&self) -> Option<&Timeline> {
        match &self.mode {
            Mode::Edit(_) if self.level.wave().is_none() => Some(self.level.playback()?.timeline()),
            mode => Some(mode.game()?.timeline()),
        }
    }

    pub(crate) fn playhead(&self) -> Option<&Playhead> {
        self.timeline()
            .map(Timeline::playhead)
            .or(self.mode.tracing().map(Tracing::playhead))
            .or(self.level.wave().map(|wave| wave.playhead()))
    }

    pub(crate) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        if let Some(game) = self.mode.game_mut() {
            game.steer(steer);
        } else if let Mode::Trace(tracing) = &mut self.mode {
            tracing.steer(steer);
        } else if self.mode.editing().is_some() {
            self.level.steer(steer);
        }
    }

    pub(crate) fn view(&self) -> BoardView<'_> {
        let (board, is_current) = (&self.document.level().board, self.shown.1 == self.document.entry().revision);
        match (self.mode.tracing(), self.timeline()) {
            (Some(tracing), _) if is_current => {
                BoardView { pose: Pose::still(tracing.board()), is_start: false, is_watching: true }
            }
            (_, Some(timeline)) if is_current => {
                let is_start = self.mode.game().is_none() && timeline.playhead().shown() == 0.0;
                BoardView { pose: timeline.pose(), is_start, is_watching: false }
            }
            _ => {
                // The wave of sliding tiles takes the board's place.
                let is_watching = self.level.wave().is_some() && board.squares().is_none();
                BoardView { pose: Pose::still(board), is_start: true, is_watching }
            }
        }
    }

    /// The best position that a long search has reached.
    pub(crate) fn promising(&self) -> Option<&Board> {
        let is_due = self.level.age() > PROMISING_AFTER && !self.settings.hide_spoilers;
        self.level.promising().filter(|_| is_due && self.mode.game().is_none()).map(|position| position.board())
    }

    fn culprits(&self) -> &[Cell] {
        let is_shown = self.mode.editing().is_some() && !self.settings.hide_spoilers;
        self.level.answers.blame().filter(|_| is_shown).map_or(&[], Blame::cells)
    }

    /// Changes whenever a mark does; `None` while there is none.
    pub(crate) fn marks_version(&self) -> Option<impl Hash + Debug> {
        let held = self.mode.game().and_then(|game| game.routes().and(game.held()));
        let (overlay, has_culprits) = (self.level.marks_version(), !self.culprits().is_empty());
        let traced = self.mode.tracing().map(Tracing::marks_version);
        (traced.is_some() || overlay.is_some() || held.is_some() || has_culprits).then_some((
            self.shown.1,
            traced,
            overlay,
            self.difficulty_map.revision(),
            held,
            has_culprits,
        ))
    }

    pub(super) fn update_difficulty_map(&mut self) {
        let shows_map = matches!(self.overlay, Overlay::WhatIf | Overlay::Elsewhere);
        let pointed = self.pointed_cell();
        self.difficulty_map.update(shows_map.then_some(&self.level), pointed, &self.knowledge, &self.scheduler);
    }

    pub(super) fn overlay_mark(&self, cell: Cell) -> Option<Mark> {
        Some(match self.level.mark(cell)? {
            Mark::Effect(effect) => Mark::Effect(self.difficulty_map.effect(cell, effect)),
            mark => mark,
        })
    }

    /// What is drawn over `cell`.
    pub(crate) fn mark(&self, cell: Cell) -> Option<Mark> {
        if let Some(tracing) = self.mode.tracing() {
            return tracing.mark(cell);
        }
        let routes = self.mode.game().and_then(|game| game.routes());
        let reachable = routes.is_some_and(|routes| routes.reaches(cell)).then_some(Mark::Reachable);
        reachable
            .or_else(|| self.overlay_mark(cell))
            .or(self.culprits().binary_search(&cell).ok().map(|_| Mark::Culprit))
            .or_else(|| self.parting_mark(cell))
    }

    /// As [`Workbench::mark`], less the marks that hold only while the board `is_start`.
    pub(crate) fn shown_mark(&self, cell: Cell, is_start: bool) -> Option<Mark> {
        self.mark(cell).filter(|mark| is_start || !matches!(mark, Mark::Culprit | Mark::IdleBox))
    }

    /// With a shortcut on the timeline: the box at which it parts, and arrows along that box's intended path.
    fn parting_mark(&self, cell: Cell) -> Option<Mark> {
        let (playback, (moved, intended)) =
            self.level.playback().zip(self.level.parting()).filter(|_| self.mode.editing().is_some())?;
        if self.overlay != Overlay::None {
            return None;
        }
        let now = moved.map(|moved| playback.paths()[moved].after(playback.timeline().playhead().index()));
        if now.or(intended.first().copied()) == Some(cell) {
            return Some(Mark::Chosen);
        }
        let size = self.document.entry().area().size;
        let push = intended.windows(2).rfind(|push| push[1] == cell)?;
        Direction::ALL.into_iter().find(|&heading| size.step(push[0], heading) == Some(cell)).map(Mark::Intended)
    }
}
