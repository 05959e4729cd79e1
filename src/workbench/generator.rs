//! Generating levels, and choosing which to keep.

use std::cmp::Reverse;

use super::scheduler::Job;
use super::{Knowledge, Scheduler, Urgency};
use crate::analysis::{self, Count, GenerateError, Generated, Request, Room, Verdict};
use crate::editor::{Entry, LevelId};
use crate::grid::{Direction, Size};
use crate::puzzle::{Board, Level, Puzzle, Step};
use crate::search::threads::core_count;

/// Its figures are in the [`Knowledge`].
pub(crate) struct Candidate {
    pub(crate) entry: Entry,
    pub(crate) is_kept: bool,
}

/// A candidate being played.
pub(crate) struct Trial {
    candidate: LevelId,
    position: Puzzle,
    steps: Vec<Step>,
}

impl Trial {
    pub(crate) fn position(&self) -> &Puzzle {
        &self.position
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn walk(&mut self, direction: Direction) {
        if !self.position.is_solved() {
            self.steps.extend(self.position.step(direction));
        }
    }

    /// Says whether there was a move to take back.
    pub(crate) fn undo(&mut self) -> bool {
        self.steps.pop().is_some_and(|step| self.position.step_back(step))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct GeneratorOptions {
    pub(crate) size: Size,
    pub(crate) within_drawn_walls: bool,
    pub(crate) keeps_boxes_and_targets: bool,
    pub(crate) boxes: usize,
    pub(crate) count: usize,
    pub(crate) seed: u32,
    pub(crate) min_pushes: usize,
}

impl Default for GeneratorOptions {
    fn default() -> Self {
        Self {
            size: Size::new(9, 9),
            within_drawn_walls: false,
            keeps_boxes_and_targets: true,
            boxes: 3,
            count: 8,
            seed: 1,
            min_pushes: 1,
        }
    }
}

#[derive(Default)]
pub(crate) struct Generator {
    options: GeneratorOptions,
    candidates: Vec<Candidate>,
    failure: Option<GenerateError>,
    trial: Option<Trial>,
    job: Option<Job<Result<Entry, GenerateError>>>,
}

impl Generator {
    pub(crate) fn options_mut(&mut self) -> &mut GeneratorOptions {
        &mut self.options
    }

    pub(crate) fn candidates_mut(&mut self) -> &mut [Candidate] {
        &mut self.candidates
    }

    /// Puts the most difficult first.
    pub(crate) fn rank(&mut self, knowledge: &Knowledge) {
        self.candidates
            .sort_by_cached_key(|candidate| Reverse(knowledge.of(candidate.entry.board_id()).difficulty_key()));
    }

    pub(crate) fn begin_trial(&mut self, index: usize) {
        let entry = &self.candidates[index].entry;
        self.trial =
            entry.level.board.check().ok().map(|position| Trial { candidate: entry.id, position, steps: Vec::new() });
    }

    pub(crate) fn trial_mut(&mut self) -> Option<(&mut Trial, &mut Candidate)> {
        let trial = self.trial.as_mut()?;
        let candidate = self.candidates.iter_mut().find(|candidate| candidate.entry.id == trial.candidate)?;
        Some((trial, candidate))
    }

    pub(crate) fn end_trial(&mut self) {
        self.trial = None;
    }

    pub(crate) fn failure(&self) -> Option<&GenerateError> {
        self.failure.as_ref()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn stop(&mut self) {
        self.job = None;
    }

    /// Starts anew. Candidates that are marked to keep stay.
    pub(crate) fn start(&mut self, drawn: &Board, knowledge: &Knowledge, scheduler: &Scheduler) {
        let GeneratorOptions { size, within_drawn_walls, keeps_boxes_and_targets, boxes, count, seed, min_pushes } =
            self.options;
        let room = match drawn {
            Board::Sokoban(grid) if within_drawn_walls && keeps_boxes_and_targets => Room::Drawn(grid.clone()),
            Board::Sokoban(grid) if within_drawn_walls => Room::walls_of(grid),
            _ => Room::Random(size),
        };
        let request = Request { room, boxes, count, seed: seed.into(), min_pushes, threads: core_count() };
        self.candidates.retain(|candidate| candidate.is_kept);
        (self.failure, self.trial) = (None, None);
        let knowledge = knowledge.clone();
        self.job = Some(scheduler.spawn(Urgency::Bulk, move |worker| {
            let mut found = |made| worker.send(Ok(note_figures(made, &knowledge)));
            let ended = analysis::generate(&request, &worker.budget(None), &mut found);
            ended.unwrap_or_else(|error| worker.send(Err(error)));
        }));
    }

    /// Stops, and hands over the candidates that are marked to keep.
    pub(super) fn take_kept(&mut self) -> Vec<Level> {
        self.stop();
        let kept = self.candidates.extract_if(.., |candidate| candidate.is_kept);
        kept.map(|candidate| Level::clone(&candidate.entry.level)).collect()
    }

    pub(super) fn update(&mut self) {
        for update in self.job.iter().flat_map(Job::poll) {
            match update {
                Ok(entry) => {
                    if self.candidates.iter().all(|known| known.entry.board_id() != entry.board_id()) {
                        self.candidates.push(Candidate { entry, is_kept: false });
                    }
                }
                Err(error) => self.failure = Some(error),
            }
        }
        // The next run then gives other levels.
        if self.job.take_if(|job| !job.is_running()).is_some() && self.failure.is_none() {
            self.options.seed = self.options.seed.wrapping_add(1);
        }
    }
}

/// Keeps what the generator knows of its level.
fn note_figures(Generated { level, pushes, difficulty }: Generated, knowledge: &Knowledge) -> Entry {
    let puzzle = level.board.check().expect("a generated level has no fault");
    let mut verdict = Verdict::from_stored(&level, &puzzle);
    verdict.raise(Count::Pushes, pushes);
    let entry = Entry::new(level);
    knowledge.add(entry.board_id(), &verdict);
    knowledge.note(entry.board_id(), |figures| figures.difficulty = figures.difficulty.or(Some(difficulty)));
    entry
}
