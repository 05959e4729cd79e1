//! A search on show, in Learn: one state at a time, one depth at a time, or several searches side by side.

pub(crate) mod comparison;
mod trace;
mod trace_csv;
mod wave;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use comparison::{Comparison, Entrant};
pub(crate) use trace::Tracing;
use wave::WaveView;
pub(crate) use wave::wave_mark;

use super::{Overlay, Stage};
use crate::grid::Cell;
use crate::picture::Mark;
use crate::play::Playhead;
use crate::puzzle::Puzzle;
use crate::workbench::{Services, Teaching};

pub(super) enum Study {
    Stepper(Box<Tracing>),
    Wave(Box<WaveView>),
    Comparison(Box<Comparison>),
}

impl Study {
    fn new(teaching: Teaching, puzzle: Arc<Puzzle>, entrants: &[Entrant], services: &Services) -> Self {
        let Services { settings, scheduler, .. } = services;
        match teaching {
            Teaching::Stepper => Self::Stepper(Tracing::new(puzzle, settings.stepper_options(), scheduler).into()),
            Teaching::Wave => Self::Wave(WaveView::new(puzzle, settings.optimisations, scheduler).into()),
            Teaching::Comparison => Self::Comparison(Comparison::new(puzzle, entrants, settings).into()),
        }
    }

    fn shows(&self, teaching: Teaching, services: &Services) -> bool {
        match self {
            Self::Stepper(_) => teaching == Teaching::Stepper,
            Self::Wave(wave) => teaching == Teaching::Wave && wave.optimisations() == services.settings.optimisations,
            Self::Comparison(_) => teaching == Teaching::Comparison,
        }
    }

    pub(super) fn playhead(&self) -> &Playhead {
        match self {
            Self::Stepper(tracing) => tracing.playhead(),
            Self::Wave(wave) => wave.playhead(),
            Self::Comparison(comparison) => comparison.playhead(),
        }
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        match self {
            Self::Stepper(tracing) => tracing.steer(steer),
            Self::Wave(wave) => wave.steer(steer),
            Self::Comparison(comparison) => comparison.steer(steer),
        }
    }

    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        match self {
            Self::Stepper(tracing) => tracing.mark(cell),
            Self::Wave(wave) => wave.mark(cell),
            Self::Comparison(_) => None,
        }
    }

    /// Changes whenever a mark does.
    pub(super) fn marks_version(&self) -> impl Hash + Debug + use<> {
        let traced = if let Self::Stepper(tracing) = self { Some(tracing.marks_version()) } else { None };
        let switches = if let Self::Wave(wave) = self { Some(wave.optimisations()) } else { None };
        (traced, switches, self.playhead().index(), self.playhead().len())
    }
}

impl Stage {
    pub(crate) fn tracing(&self) -> Option<&Tracing> {
        if let Study::Stepper(tracing) = self.study.as_ref()? { Some(tracing) } else { None }
    }

    pub(crate) fn wave(&self) -> Option<&WaveView> {
        if let Study::Wave(wave) = self.study.as_ref()? { Some(wave) } else { None }
    }

    pub(crate) fn comparison(&self) -> Option<&Comparison> {
        if let Study::Comparison(comparison) = self.study.as_ref()? { Some(comparison) } else { None }
    }

    pub(crate) fn change_comparison(&mut self, change: impl FnOnce(&mut Comparison)) {
        if let Some(Study::Comparison(comparison)) = &mut self.study {
            change(comparison);
        }
    }

    pub(crate) fn run_stepper_to_end(&mut self) {
        if let Some(Study::Stepper(tracing)) = &mut self.study {
            tracing.run_to_end();
        }
    }

    /// The next update begins it afresh.
    pub(crate) fn restart_study(&mut self) {
        self.study = None;
    }

    /// Keeps the search on show in the way of `teaching`. A comparison begins with these `entrants`.
    pub(crate) fn update_study(&mut self, teaching: Teaching, entrants: &[Entrant], services: &Services) {
        let Services { settings, scheduler, .. } = services;
        self.study.take_if(|study| !study.shows(teaching, services));
        let Some(puzzle) = self.level.puzzle() else { return self.overlay = Overlay::None };
        match self.study.get_or_insert_with(|| Study::new(teaching, puzzle.clone(), entrants, services)) {
            Study::Stepper(tracing) => tracing.update(settings.stepper_options(), scheduler),
            Study::Wave(wave) => wave.update(),
            Study::Comparison(comparison) => comparison.update(settings, scheduler),
        }
        let is_filled = puzzle.kind().has_boxes() && settings.optimisations.fill_dead_ends;
        self.overlay = if is_filled && teaching != Teaching::Comparison { Overlay::DeadEnds } else { Overlay::None };
    }
}
