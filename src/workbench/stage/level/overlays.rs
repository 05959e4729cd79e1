//! The marks of an overlay, computed in the background.

use std::sync::Arc;

use serde::Serialize;

use crate::analysis::Usage;
use crate::editor::{Entry, Revision};
use crate::grid::{Cell, Grid, Size};
use crate::picture::Mark;
use crate::puzzle::{Board, Square, inside};
use crate::workbench::Job;
use crate::workbench::{Scheduler, Urgency};
use crate::{sokoban, solver};

/// What is drawn over the board. There is one at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Overlay {
    #[default]
    None,
    WhatIf,
    /// Where else a box or a target could stand.
    Elsewhere,
    DeadSquares,
    /// Learn shows it while dead-end filling is on.
    DeadEnds,
    Idle,
    Crossings,
    Distances,
}

impl Overlay {
    pub(crate) fn needs_verdict(self) -> bool {
        matches!(self, Self::WhatIf | Self::Elsewhere) || self.needs_solution()
    }

    pub(crate) fn needs_solution(self) -> bool {
        matches!(self, Self::Idle | Self::Crossings)
    }
}

pub(crate) struct Marks {
    overlay: Overlay,
    job: Job<Grid<Option<Mark>>>,
    grid: Option<Grid<Option<Mark>>>,
    /// Any one of the marks, if there is one.
    sample: Option<Mark>,
    /// Changes whenever a mark does.
    revision: Revision,
}

impl Marks {
    /// Starts marking the cells, once what `overlay` needs is known.
    pub(super) fn start(
        overlay: Overlay,
        entry: &Entry,
        usage: Option<&Arc<Usage>>,
        scheduler: &Scheduler,
    ) -> Option<Self> {
        let level = entry.level.clone();
        let job = match overlay {
            Overlay::None | Overlay::WhatIf | Overlay::Elsewhere => return None,
            Overlay::Idle | Overlay::Crossings => {
                let usage = usage?.clone();
                scheduler.spawn(Urgency::Prompt, move |worker| worker.send(mark_usage(&usage, overlay)))
            }
            Overlay::DeadSquares | Overlay::DeadEnds | Overlay::Distances => {
                scheduler.spawn(Urgency::Prompt, move |worker| {
                    if let Some(grid) = mark_board(&level.board, overlay) {
                        worker.send(grid);
                    }
                })
            }
        };
        Some(Self { overlay, job, grid: None, sample: None, revision: Revision::fresh() })
    }

    pub(super) fn overlay(&self) -> Overlay {
        self.overlay
    }

    /// `None` until there are marks.
    pub(super) fn revision(&self) -> Option<Revision> {
        self.grid.as_ref().map(|_| self.revision)
    }

    /// Whether the overlay is complete and marks no cell.
    pub(crate) fn found_nothing(&self) -> bool {
        self.grid.is_some() && self.sample.is_none()
    }

    /// The highest count of a heat map.
    pub(crate) fn highest_heat(&self) -> Option<u32> {
        if let Mark::Heat(_, highest) = self.sample? { Some(highest) } else { None }
    }

    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        *self.grid.as_ref()?.get(cell)?
    }

    pub(super) fn update(&mut self) {
        if let Some(grid) = self.job.poll().pop() {
            self.sample = grid.values().iter().find_map(|&mark| mark);
            (self.grid, self.revision) = (Some(grid), Revision::fresh());
        }
    }
}

fn marked(size: Size, marks: impl IntoIterator<Item = (Cell, Mark)>) -> Grid<Option<Mark>> {
    let mut grid = Grid::filled(size, None);
    for (cell, mark) in marks {
        grid[cell] = Some(mark);
    }
    grid
}

fn heat(counts: &Grid<Option<u32>>) -> Grid<Option<Mark>> {
    let highest = counts.values().iter().flatten().copied().max().unwrap_or(0);
    counts.map(|count| count.map(|count| Mark::Heat(count, highest)))
}

fn mark_usage(usage: &Usage, overlay: Overlay) -> Grid<Option<Mark>> {
    if overlay == Overlay::Crossings {
        return heat(&usage.crossings.map(|&times| (times > 0).then_some(times)));
    }
    let floor = usage.unused_floor.iter().map(|&cell| (cell, Mark::UnusedFloor));
    let walls = usage.idle_walls.iter().map(|&cell| (cell, Mark::IdleWall));
    marked(usage.crossings.size(), floor.chain(walls).chain(usage.idle_boxes.iter().map(|&cell| (cell, Mark::IdleBox))))
}

fn mark_board(board: &Board, overlay: Overlay) -> Option<Grid<Option<Mark>>> {
    let grid = board.squares()?;
    let (cells, mark) = match overlay {
        Overlay::DeadSquares => (sokoban::dead_squares(grid), Mark::Dead),
        Overlay::DeadEnds => (sokoban::filled_dead_ends(grid), Mark::DeadEnd),
        _ => return Some(heat(&solver::maze_distances(grid))),
    };
    let inside = inside(board);
    Some(Grid::from_fn(grid.size(), |cell| {
        (cells[cell] && inside[cell] && !grid[cell].has(Square::WALL)).then_some(mark)
    }))
}
