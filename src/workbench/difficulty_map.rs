//! The what-if map's other figure: what each change does to the difficulty.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::scheduler::Job;
use super::{Scheduler, Urgency};
use crate::analysis::{Difficulty, Effect, Verdict, WhatIf};
use crate::editor::Revision;
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Step};

/// A changed cell, or `None` for the level as it is.
type Place = Option<Cell>;
/// The moves of a solution, and the difficulty by it.
type Score = (usize, Option<Difficulty>);
/// The map that is shown, with its level and that one's solution.
type Subject<'a> = (&'a Arc<WhatIf>, &'a Arc<Puzzle>, &'a Arc<[Step]>);

#[derive(Default)]
pub(crate) struct DifficultyMap {
    pub(crate) is_on: bool,
    map: Option<Arc<WhatIf>>,
    scores: FxHashMap<Place, Score>,
    job: Option<Job<(Place, Score)>>,
    revision: Option<Revision>,
}

impl DifficultyMap {
    /// Changes whenever a figure does; `None` while there is no map.
    pub(super) fn revision(&self) -> Option<Revision> {
        self.revision
    }

    /// The difficulty before and after the change at `cell`.
    pub(crate) fn scores(&self, cell: Cell) -> Option<(f64, f64)> {
        self.ratings(cell).map(|(before, after)| (before.score(), after.score()))
    }

    fn ratings(&self, cell: Cell) -> Option<(Difficulty, Difficulty)> {
        self.scores.get(&None)?.1.zip(self.scores.get(&Some(cell))?.1)
    }

    /// What to show at `cell` in place of `by_length`.
    pub(super) fn effect(&self, cell: Cell, by_length: Effect) -> Effect {
        if self.map.is_none() || by_length == Effect::Unsolvable {
            return by_length;
        }
        let Some((before, after)) = self.ratings(cell) else { return Effect::Unknown };
        let Some(change) = before.change_to(after) else { return Effect::Same };
        let by = change.unsigned_abs() as usize;
        if change > 0 { Effect::More { by, is_exact: true } } else { Effect::Fewer { by, is_exact: true } }
    }

    /// Rates what has a new solution.
    pub(super) fn update(&mut self, subject: Option<Subject<'_>>, scheduler: &Scheduler) {
        let subject = subject.filter(|(_, puzzle, _)| self.is_on && puzzle.kind().has_boxes());
        if subject.map(|(map, ..)| Arc::as_ptr(map)) != self.map.as_ref().map(Arc::as_ptr) {
            let (map, revision) = subject.map(|(map, ..)| (map.clone(), Revision::fresh())).unzip();
            *self = Self { is_on: self.is_on, map, revision, ..Self::default() };
        }
        let Some((map, puzzle, solution)) = subject else { return };
        for (place, score) in self.job.iter().flat_map(Job::poll) {
            self.scores.insert(place, score);
            self.revision = Some(Revision::fresh());
        }
        if self.job.as_ref().is_some_and(Job::is_running) {
            return;
        }
        let variants = map.findings().filter_map(|(cell, finding)| Some((Some(cell), finding.best?.moves)));
        let is_new = |(place, moves): &(Place, usize)| self.scores.get(place).is_none_or(|known| known.0 != *moves);
        let due: Vec<_> = [(None, solution.len())].into_iter().chain(variants).filter(is_new).collect();
        let (map, puzzle, solution) = (map.clone(), puzzle.clone(), solution.clone());
        self.job = (!due.is_empty()).then(|| {
            scheduler.spawn(Urgency::Bulk, move |worker| {
                let budget = worker.budget(None);
                let rate = |puzzle: &Puzzle, steps: &[Step]| {
                    Difficulty::of(puzzle, &mut Verdict::solved_by(steps), &budget).ok()?
                };
                for (place, moves) in due.into_iter().take_while(|_| budget.check().is_ok()) {
                    let difficulty = match place {
                        Some(cell) => map
                            .solution(cell, &budget)
                            .and_then(|steps| rate(&map.change().made(&puzzle, cell), &steps)),
                        None => rate(&puzzle, &solution),
                    };
                    worker.send((place, (moves, difficulty)));
                }
            })
        });
    }
}
