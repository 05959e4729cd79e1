//! The answers of the Analyse tab that are not overlays, each computed in the background when it is first wanted.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{
    self, Alternatives, BoxPath, CulpritTargets, Culprits, Shortcut, Shortcuts, Sought, Usage, Verdict,
};
use crate::editor::{BoardId, Revision};
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Step};
use crate::search::{MILLISECOND, Stop, Work};
use crate::workbench::Job;
use crate::workbench::{Knowledge, Scheduler, Task, Urgency};

const EFFORT_FOR_BOXES: Work = 10_000 * MILLISECOND;
/// The targets get a first look, and a longer one if the boxes leave the cause vague.
const FIRST_EFFORT_FOR_TARGETS: Work = 200 * MILLISECOND;
const EFFORT_FOR_TARGETS: Work = 3000 * MILLISECOND;
const TIME_FOR_COUNTING: Duration = Duration::from_secs(12);
const TIME_FOR_SHORTCUTS: Duration = Duration::from_secs(20);

/// What makes a level unsolvable.
pub(crate) enum Blame {
    Boxes(Culprits),
    Targets(CulpritTargets),
}

impl Blame {
    /// In order.
    pub(crate) fn cells(&self) -> &[Cell] {
        match self {
            Self::Boxes(culprits) => &culprits.boxes,
            Self::Targets(culprits) => &culprits.targets,
        }
    }
}

/// The search for ways round the intended solution.
pub(crate) struct Intention {
    pub(crate) steps: Vec<Step>,
    pub(crate) found: Shortcuts,
    paths: Vec<BoxPath>,
    job: Job<Shortcuts>,
}

impl Intention {
    pub(crate) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// The intended path of the box that starts on `start`, if it is to move.
    pub(super) fn path(&self, start: Cell) -> Option<&[Cell]> {
        self.paths.iter().find(|path| path.start() == start).map(|path| &path.cells[..])
    }
}

#[derive(Default)]
pub(crate) struct Answers {
    blame: Option<Task<Option<Blame>>>,
    alternatives: Option<Task<Result<Option<Alternatives>, Stop>>>,
    intent: Option<Intention>,
    usage: Option<Task<Arc<Usage>>>,
    /// Which solution `usage` is of: the one on the timeline, or else the verdict's, known by its length.
    usage_of: (Option<Revision>, usize),
}

impl Answers {
    pub(crate) fn usage(&self) -> Option<&Arc<Usage>> {
        self.usage.as_ref()?.result()
    }

    pub(crate) fn blame(&self) -> Option<&Blame> {
        self.blame.as_ref()?.result()?.as_ref()
    }

    pub(crate) fn alternatives(&self) -> Option<&Task<Result<Option<Alternatives>, Stop>>> {
        self.alternatives.as_ref()
    }

    pub(crate) fn alternative(&self, index: usize) -> Option<&Vec<Step>> {
        Some(&self.alternatives()?.result()?.as_ref().ok()?.as_ref()?.examples.get(index)?.steps)
    }

    pub(crate) fn intent(&self) -> Option<&Intention> {
        self.intent.as_ref()
    }

    /// By its place in [`Shortcuts::each`].
    pub(crate) fn shortcut(&self, index: usize) -> Option<&Shortcut> {
        if let (_, Sought::Found(shortcut)) = self.intent()?.found.each().get(index)? { Some(shortcut) } else { None }
    }

    pub(crate) fn count_alternatives(
        &mut self,
        puzzle: Arc<Puzzle>,
        time: Option<Duration>,
        knowledge: &Knowledge,
        scheduler: &Scheduler,
    ) {
        // A count that takes longer than this seldom ends, and the user is waiting for the examples.
        let time = Some(time.map_or(TIME_FOR_COUNTING, |time| time.min(TIME_FOR_COUNTING)));
        let knowledge = knowledge.clone();
        self.alternatives = Some(scheduler.compute(Urgency::Bulk, move |worker| {
            let board = BoardId::of(puzzle.board());
            let mut verdict = knowledge.of(board).verdict;
            let counted = analysis::alternatives(&puzzle, &mut verdict, &worker.budget(time));
            if let Ok(Some(Alternatives { examples, .. })) = &counted {
                for example in examples {
                    verdict.offer(&example.steps[..]);
                }
            }
            knowledge.add(board, &verdict);
            counted
        }));
    }

    pub(super) fn stop_counting(&self) {
        if let Some(task) = &self.alternatives {
            task.job().stop();
        }
    }

    /// Stops the searches that run by themselves.
    pub(super) fn stop_unasked(&self) {
        if let Some(task) = &self.blame {
            task.job().stop();
        }
        if let Some(intent) = &self.intent {
            intent.job.stop();
        }
    }

    pub(super) fn find_blame(&mut self, puzzle: &Arc<Puzzle>, scheduler: &Scheduler) {
        let puzzle = puzzle.clone();
        self.blame.get_or_insert_with(|| {
            scheduler.compute(Urgency::Prompt, move |worker| {
                let budget = |effort| worker.budget(None).for_work(effort);
                let blame_targets = |effort| analysis::culprit_targets(&puzzle, &budget(effort)).ok().flatten();
                let first = blame_targets(FIRST_EFFORT_FOR_TARGETS);
                let is_plain = first.as_ref().is_some_and(|targets| targets.wherever_boxes_start);
                let boxes = (!is_plain).then(|| analysis::culprits(&puzzle, &budget(EFFORT_FOR_BOXES)).ok()).flatten();
                let is_vague = boxes.as_ref().is_none_or(|culprits| !culprits.minimal);
                let targets = first.or_else(|| is_vague.then(|| blame_targets(EFFORT_FOR_TARGETS)).flatten());
                targets
                    .filter(|targets| targets.explain_better(boxes.as_ref()))
                    .map(Blame::Targets)
                    .or(boxes.map(Blame::Boxes))
            })
        });
    }

    /// Looks for ways round `intended` once. Gives a solution with fewer pushes, when one has just been found.
    pub(super) fn update_intent(
        &mut self,
        (puzzle, verdict): (&Arc<Puzzle>, &Verdict),
        intended: Option<&[Step]>,
        scheduler: &Scheduler,
    ) -> Option<Arc<[Step]>> {
        self.intent.take_if(|intent| Some(&intent.steps[..]) != intended);
        let steps = intended?;
        let intent = self.intent.get_or_insert_with(|| {
            let (own, verdict, intended) = (puzzle.clone(), verdict.clone(), steps.to_vec());
            let job = scheduler.spawn(Urgency::Bulk, move |worker| {
                let budget = worker.budget(Some(TIME_FOR_SHORTCUTS));
                analysis::shortcuts(&own, &intended, &verdict, &budget, &mut |found| worker.send(found.clone()));
            });
            Intention {
                steps: steps.to_vec(),
                found: Shortcuts::default(),
                paths: analysis::box_paths(puzzle, steps),
                job,
            }
        });
        intent.found = intent.job.poll().pop()?;
        self.shortcut(0).map(|shortcut| shortcut.steps.clone())
    }

    /// Says whether the solution is another than at the last call.
    pub(super) fn update_usage(
        &mut self,
        puzzle: &Arc<Puzzle>,
        steps: &[Step],
        shown: Option<Revision>,
        scheduler: &Scheduler,
    ) -> bool {
        let is_new = self.usage.is_none() || self.usage_of != (shown, steps.len());
        if is_new {
            let (puzzle, steps) = (puzzle.clone(), steps.to_vec());
            self.usage_of = (shown, steps.len());
            self.usage = Some(scheduler.compute(Urgency::Prompt, move |_| Arc::new(analysis::usage(&puzzle, &steps))));
        }
        is_new
    }
}
