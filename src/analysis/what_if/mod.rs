//! What one change would do, for every cell at which it can be made.
//!
//! | module | its job |
//! |---|---|
//! | `change` | the changes, and the levels that they make |
//! | `maze` | all of a maze's cells at once |
//! | `sokoban` | the work on one variant of a Sokoban level |
//! | `lost_groups` | the boxes that refuted other variants |
//! | `table` | what is known of all the variants, and whose turn is next |

mod change;
mod lost_groups;
mod maze;
mod sokoban;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use change::Change;

use super::{Count, Effect, Length, Verdict};
use crate::grid::Cell;
use crate::puzzle::{Kind, Puzzle, Step};
use crate::search::{Budget, Stop};

/// What is known of the level with the change made at one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) effect: Effect,
    /// Of the best solution so far.
    pub(crate) best: Option<Length>,
    /// No solution has fewer of what the map counts.
    pub(crate) least: usize,
}

/// How far [`WhatIf::work`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Only solvable or not, and only for the cells that give way soon.
    #[cfg(test)]
    Glance,
    /// The first few turns of this one cell.
    #[cfg(any(feature = "gui", test))]
    Cell(Cell),
    /// Until every cell is settled.
    Whole,
}

enum Method {
    Maze(maze::Detours),
    Sokoban(Box<sokoban::Variants>),
}

/// The map. Any number of threads may work on it while others read it.
pub(crate) struct WhatIf {
    puzzle: Puzzle,
    change: Change,
    method: Method,
}

impl WhatIf {
    /// Starts from whatever `verdict` holds. With no `count`, the map only asks whether each variant is solvable.
    /// A board of tiles has no cells to change.
    pub(crate) fn new(
        puzzle: &Puzzle,
        verdict: &Verdict,
        change: Change,
        count: Option<Count>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let method = match puzzle.kind() {
            Kind::Sokoban => Method::Sokoban(sokoban::Variants::new(puzzle, verdict, change, count, budget)?.into()),
            _ => Method::Maze(maze::Detours::new(puzzle, change, budget)?),
        };
        Ok(Self { puzzle: puzzle.clone(), change, method })
    }

    fn variants(&self) -> Option<&sokoban::Variants> {
        if let Method::Sokoban(variants) = &self.method { Some(variants) } else { None }
    }

    /// Lets each cell start from what the map of an `earlier` level knew of it.
    #[cfg(any(feature = "gui", test))]
    pub(crate) fn inherit(&mut self, earlier: &Self) {
        if let (Method::Sokoban(variants), Some(earlier)) = (&mut self.method, earlier.variants()) {
            variants.inherit(earlier);
        }
    }

    pub(crate) fn change(&self) -> Change {
        self.change
    }

    /// Works until nothing is left within `extent` that another thread does not have in hand, or `budget` ends.
    pub(crate) fn work(&self, extent: Extent, budget: &Budget) {
        if let Some(variants) = self.variants() {
            variants.work(extent, budget);
        }
    }

    /// Whether some cell is open that no thread has in hand.
    pub(crate) fn has_work(&self) -> bool {
        self.variants().is_some_and(|variants| variants.table().has_turn())
    }

    /// The cells nearest to `cell` get their turns first.
    #[cfg(feature = "gui")]
    pub(crate) fn focus_on(&self, cell: Option<Cell>) {
        if let Some(variants) = self.variants() {
            variants.focus_on(cell);
        }
    }

    /// Adds to `verdict` what the variants have shown of the unchanged level, and the other way round.
    pub(crate) fn exchange(&self, verdict: &mut Verdict) {
        if let Some(variants) = self.variants() {
            let mut table = variants.table();
            table.learn_of_level(verdict);
            verdict.merge(table.level());
        }
    }

    /// Takes note of what is `known` of the variant at `cell`, and adds to that what the map knows.
    #[cfg(feature = "gui")]
    pub(crate) fn exchange_variant(&self, cell: Cell, known: &mut Verdict) {
        if let Some(variants) = self.variants() {
            let mut table = variants.table();
            table.learn(cell, known);
            known.merge(table.verdict(cell).unwrap_or(&Verdict::default()));
        }
    }

    /// `None` where the change cannot be made.
    pub(crate) fn finding(&self, cell: Cell) -> Option<Finding> {
        match &self.method {
            Method::Maze(detours) => detours.finding(&self.puzzle, cell),
            Method::Sokoban(variants) => variants.table().finding(cell),
        }
    }

    /// In reading order.
    pub(crate) fn findings(&self) -> impl Iterator<Item = (Cell, Finding)> {
        self.puzzle.board().size().cells().filter_map(|cell| Some((cell, self.finding(cell)?)))
    }

    #[cfg(feature = "gui")]
    pub(crate) fn effects(&self) -> crate::grid::Grid<Option<Effect>> {
        crate::grid::Grid::from_fn(self.puzzle.board().size(), |cell| Some(self.finding(cell)?.effect))
    }

    /// The variant of a Sokoban level that is changed where `other` first differs, and what is known of it.
    #[cfg(feature = "gui")]
    pub(crate) fn variant_like(&self, other: &Puzzle) -> Option<(Puzzle, Verdict)> {
        let (variants, own, other) = (self.variants()?, self.puzzle.board().squares()?, other.board().squares()?);
        let origin = self.change.piece().map(|(_, from)| from);
        let (cell, _) = own.iter().find(|&(cell, square)| Some(cell) != origin && other.get(cell) != Some(square))?;
        let verdict = variants.table().verdict(cell)?.clone();
        Some((self.change.made(&self.puzzle, cell), verdict))
    }

    /// The solution behind [`Finding::best`]. A maze's takes a search, so there is none once `budget` has ended.
    pub(crate) fn solution(&self, cell: Cell, budget: &Budget) -> Option<Arc<[Step]>> {
        match &self.method {
            Method::Maze(detours) => detours.solution(&self.puzzle, cell, budget).map(Arc::from),
            Method::Sokoban(variants) => variants.table().solution(cell),
        }
    }
}
