//! The what-if map's other figure: what each change does to the difficulty.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::level::LevelState;

use crate::analysis::{Difficulty, Effect, WhatIf};
use crate::editor::{BoardId, Revision};
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::workbench::scheduler::{Job, Worker};
use crate::workbench::{Knowledge, Scheduler, Urgency};

#[derive(Default)]
pub(crate) struct DifficultyMap {
    pub(super) is_on: bool,
    ratings: Option<Ratings>,
}

/// Those of one map, as far as they have come.
struct Ratings {
    map: Arc<WhatIf>,
    before: Option<Difficulty>,
    after: FxHashMap<Cell, Difficulty>,
    turns: Arc<Mutex<Turns>>,
    job: Option<Job<(Cell, Difficulty)>>,
    /// The state of the map, and the cell pointed at, when the last job began. Other cells may be due once they change.
    begun_at: (Option<Revision>, Option<Cell>),
    revision: Revision,
}

/// What decides which cell is rated next.
#[derive(Default)]
struct Turns {
    pointed: Option<Cell>,
    taken: FxHashSet<Cell>,
    /// Then only the cell that is pointed at is rated.
    is_stopped: bool,
}

impl DifficultyMap {
    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    /// Changes whenever a figure does; `None` while there is no map.
    pub(super) fn revision(&self) -> Option<Revision> {
        Some(self.ratings.as_ref()?.revision)
    }

    /// The difficulty before and after the change at `cell`.
    pub(crate) fn ratings(&self, cell: Cell) -> Option<(Difficulty, Difficulty)> {
        let ratings = self.ratings.as_ref()?;
        Some((ratings.before?, *ratings.after.get(&cell)?))
    }

    /// How many cells are rated; `None` while there is no map.
    pub(crate) fn rated(&self) -> Option<usize> {
        Some(self.ratings.as_ref()?.after.len())
    }

    /// Lets the cells in hand finish, and from then on rates only the one that is pointed at.
    pub(super) fn stop(&self) {
        if let Some(ratings) = &self.ratings {
            lock(&ratings.turns).is_stopped = true;
        }
    }

    /// Whether any of its figures is an estimate.
    pub(super) fn has_estimates(&self) -> bool {
        let Some(Ratings { before, after, .. }) = &self.ratings else { return false };
        before.iter().chain(after.values()).any(|difficulty| difficulty.is_estimate())
    }

    /// What to show at `cell` in place of `by_length`.
    pub(super) fn effect(&self, cell: Cell, by_length: Effect) -> Effect {
        if self.ratings.is_none() || by_length == Effect::Unsolvable {
            return by_length;
        }
        let Some((before, after)) = self.ratings(cell) else { return Effect::Unknown };
        match before.change_to(after) {
            Some(change @ 1..) => Effect::More { by: change.unsigned_abs() as usize, is_exact: true },
            Some(change) => Effect::Fewer { by: change.unsigned_abs() as usize, is_exact: true },
            None => Effect::Same,
        }
    }

    /// Rates the cells of the map of `level`, if that is on show, from the cell that is `pointed` at outward.
    pub(super) fn update(
        &mut self,
        level: Option<&LevelState>,
        pointed: Option<Cell>,
        knowledge: &Knowledge,
        scheduler: &Scheduler,
    ) {
        let level = level.filter(|level| self.is_on && level.verdict().is_solvable() == Some(true));
        let subject = level.and_then(|level| Some((level, level.puzzle()?, level.map()?.map()?)));
        let Some((level, puzzle, map)) = subject.filter(|(_, puzzle, _)| puzzle.kind().has_boxes()) else {
            return self.ratings = None;
        };
        self.ratings.take_if(|ratings| !Arc::ptr_eq(&ratings.map, map));
        let ratings = self.ratings.get_or_insert_with(|| Ratings::new(map.clone()));
        lock(&ratings.turns).pointed = pointed;
        let news = ratings.job.as_ref().map(Job::poll).unwrap_or_default();
        if !news.is_empty() || ratings.before != level.difficulty() {
            ratings.after.extend(news);
            ratings.before = level.difficulty();
            ratings.revision = Revision::fresh();
        }
        let state = (level.map().and_then(|map| map.revision()), pointed);
        let is_running = ratings.job.as_ref().is_some_and(Job::is_running);
        if !is_running && ratings.begun_at != state {
            ratings.begun_at = state;
            ratings.start(puzzle.clone(), knowledge.clone(), scheduler);
        }
    }
}

impl Ratings {
    fn new(map: Arc<WhatIf>) -> Self {
        Self {
            map,
            before: None,
            after: FxHashMap::default(),
            turns: Arc::default(),
            job: None,
            begun_at: (None, None),
            revision: Revision::fresh(),
        }
    }

    fn start(&mut self, puzzle: Arc<Puzzle>, knowledge: Knowledge, scheduler: &Scheduler) {
        let map = self.map.clone();
        let turns = self.turns.clone();
        self.job = Some(scheduler.spawn(Urgency::Bulk, move |worker: &Worker<_>| {
            worker.on_all_cores(|| {
                let budget = worker.budget(None).aside(None);
                while budget.check().is_ok()
                    && let Some(cell) = take_turn(&map, &turns)
                {
                    let variant = map.change().made(&puzzle, cell);
                    let board = BoardId::of(variant.board());
                    let exchange = || knowledge.improve(board, |known| map.exchange_variant(cell, known));
                    exchange();
                    if let Some(difficulty) = knowledge.rate(&variant, &budget) {
                        worker.send((cell, difficulty));
                    }
                    exchange();
                }
            });
        }));
    }
}

fn lock(turns: &Mutex<Turns>) -> MutexGuard<'_, Turns> {
    turns.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Of the solvable cells that have had no turn, the nearest to the pointer.
fn take_turn(map: &WhatIf, turns: &Mutex<Turns>) -> Option<Cell> {
    let solvable = Vec::from_iter(map.findings().filter(|(_, finding)| finding.best.is_some()).map(|(cell, _)| cell));
    let mut turns = lock(turns);
    let distance = |cell: &Cell| turns.pointed.map(|at| at.row.abs_diff(cell.row) + at.column.abs_diff(cell.column));
    let is_due = |cell: &Cell| !turns.taken.contains(cell) && (!turns.is_stopped || turns.pointed == Some(*cell));
    let cell = solvable.into_iter().filter(is_due).min_by_key(distance)?;
    turns.taken.insert(cell);
    Some(cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Change, Extent, Verdict};
    use crate::puzzle::Board;
    use crate::search::Budget;

    #[test]
    fn the_cell_pointed_at_comes_first_and_alone_after_a_stop() {
        let puzzle = Board::sokoban("     |@$ . |     ").check().unwrap();
        let budget = &Budget::unlimited();
        let mut verdict = Verdict::default();
        verdict.ask(&puzzle, crate::solver::Question::Solvable, budget).ending.unwrap();
        let map = WhatIf::new(&puzzle, &verdict, Change::Wall, None, budget).unwrap();
        map.work(Extent::Glance, budget);
        let turns = Mutex::new(Turns { pointed: Some(Cell::new(2, 1)), ..Turns::default() });
        assert_eq!(take_turn(&map, &turns), Some(Cell::new(2, 1)));
        assert_eq!(take_turn(&map, &turns), Some(Cell::new(2, 0)));
        lock(&turns).is_stopped = true;
        assert_eq!(take_turn(&map, &turns), None);
        lock(&turns).pointed = Some(Cell::new(0, 4));
        assert_eq!(take_turn(&map, &turns), Some(Cell::new(0, 4)));
    }
}
