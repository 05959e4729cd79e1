//! Breadth-first search depth by depth, with the depth on show.

use std::sync::Arc;
use std::time::Duration;

use crate::grid::{Cell, Grid};
use crate::picture::{Arrival, Mark};
use crate::play::Playhead;
use crate::puzzle::Puzzle;
use crate::solver::Optimisations;
use crate::solver::wave::{Wave, wave};
use crate::workbench::{Scheduler, Task, Urgency};

const TIME: Duration = Duration::from_secs(3);

pub(crate) struct WaveView {
    task: Option<Task<Wave>>,
    wave: Option<Arc<Wave>>,
    playhead: Playhead,
    optimisations: Optimisations,
}

impl WaveView {
    pub(super) fn new(puzzle: Arc<Puzzle>, optimisations: Optimisations, scheduler: &Scheduler) -> Self {
        let task =
            scheduler.compute(Urgency::Bulk, move |worker| wave(&puzzle, optimisations, &worker.budget(Some(TIME))));
        Self { task: Some(task), wave: None, playhead: Playhead::default(), optimisations }
    }

    pub(super) fn optimisations(&self) -> Optimisations {
        self.optimisations
    }

    /// Plays the wave once it is there.
    pub(super) fn update(&mut self) {
        if let Some(wave) = Task::finish(&mut self.task) {
            self.playhead = Playhead::new(wave.layers.len().saturating_sub(1));
            self.playhead.toggle();
            self.wave = Some(wave.into());
        }
    }

    pub(crate) fn wave(&self) -> Option<&Arc<Wave>> {
        self.wave.as_ref()
    }

    pub(crate) fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        steer(&mut self.playhead);
    }

    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        wave_mark(self.wave()?, self.playhead.index(), cell)
    }
}

/// What `wave` has brought to `cell` by the depth that is `shown`.
pub(crate) fn wave_mark(wave: &Wave, shown: usize, cell: Cell) -> Option<Mark> {
    let arrival = |depths: &Grid<Option<u32>>| {
        let depth = depths.get(cell)?.filter(|&depth| depth as usize <= shown)?;
        Some(if depth as usize == shown { Arrival::Now } else { Arrival::Earlier })
    };
    let (squirrel, boxes) = (arrival(&wave.squirrel_depth), arrival(&wave.box_depth));
    squirrel.or(boxes).map(|_| Mark::Wave { squirrel, boxes })
}
