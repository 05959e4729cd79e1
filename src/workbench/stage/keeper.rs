//! Keeps the intended solution working through edits.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{Idea, is_intended, walk_again};
use crate::editor::{Document, LevelId, Revision};
use crate::grid::Direction;
use crate::puzzle::{Ending, Puzzle, Replay, Solution, Step, directions};
use crate::search::{Budget, Stop};
use crate::sokoban::route::pushes;
use crate::workbench::{Scheduler, Task, Urgency};

/// How long the frame after an edit waits for the solution, so that it does not flash as broken.
const WAIT_IN_FRAME: Duration = Duration::from_millis(4);

/// What became of the intended solution on the board as it now is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// The stored moves solve it.
    Works(Vec<Step>),
    /// The designer's pushes, with other walks.
    Walked(Vec<Step>),
    Mended(Vec<Step>),
    Broken,
}

impl Fate {
    pub(crate) fn steps(&self) -> Option<&[Step]> {
        match self {
            Self::Works(steps) | Self::Walked(steps) | Self::Mended(steps) => Some(steps),
            Self::Broken => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Keeper {
    /// The level, and the stored moves, that all the rest is about.
    subject: Option<(LevelId, Vec<Direction>)>,
    /// As it last worked before it was mended. It comes back when the edits allow, so no detour outlasts its cause.
    original: Option<Idea>,
    /// As it last worked.
    latest: Option<Idea>,
    /// The board and the document's state that `fate` or `task` is about.
    seen: Option<(Revision, Revision)>,
    fate: Option<Fate>,
    task: Option<Task<Fate>>,
    /// The board at the end of the last gesture, and whether the solution worked on it.
    settled: Option<(Revision, bool)>,
}

impl Keeper {
    /// `None` with no intended solution, or while that is not known.
    pub(crate) fn fate(&self) -> Option<&Fate> {
        self.fate.as_ref()
    }

    /// The intended solution, if it works on the board as it now is.
    pub(crate) fn idea(&self) -> Option<&Idea> {
        self.fate()?.steps().and(self.latest.as_ref())
    }

    /// Follows the current level, whose start is `puzzle` and whose solutions play as `replays`. Once after each edit
    /// it gives the fate, if that is news: moves to store in place of the old, or that there no longer are any.
    pub(super) fn update(
        &mut self,
        document: &Document,
        puzzle: Option<&Arc<Puzzle>>,
        replays: &[Replay],
        scheduler: &Scheduler,
    ) -> Option<Fate> {
        let entry = document.entry();
        let Some(index) = entry.level.solutions.iter().position(is_intended).filter(|_| entry.kind().has_boxes())
        else {
            *self = Self::default();
            return None;
        };
        let (stored, now) = (&entry.level.solutions[index], (entry.revision, document.state()));
        if self.seen != Some(now) {
            if !self.subject.as_ref().is_some_and(|(id, moves)| *id == entry.id && *moves == stored.moves) {
                *self = Self { subject: Some((entry.id, stored.moves.clone())), ..Self::default() };
            }
            (self.fate, self.task) = (None, None);
            self.settled.get_or_insert((entry.revision, false));
            self.start(stored, puzzle?, replays.get(index)?, scheduler);
            self.seen = Some(now);
        }
        let fate = Task::finish(&mut self.task)?;
        self.adopt(fate, puzzle?, document)
    }

    fn start(&mut self, stored: &Solution, puzzle: &Arc<Puzzle>, replay: &Replay, scheduler: &Scheduler) {
        let replayed = (replay.ending == Ending::Solved).then(|| replay.steps.clone());
        let (stored, puzzle, original, latest) =
            (stored.clone(), puzzle.clone(), self.original.clone(), self.latest.clone());
        let task = scheduler.compute(Urgency::Prompt, move |worker| {
            let earlier = original.zip(latest);
            follow(&stored, replayed, earlier.as_ref(), &puzzle, &worker.budget(None)).unwrap_or(Fate::Broken)
        });
        task.wait_briefly(WAIT_IN_FRAME);
        self.task = Some(task);
    }

    fn adopt(&mut self, fate: Fate, puzzle: &Arc<Puzzle>, document: &Document) -> Option<Fate> {
        if let Some(steps) = fate.steps() {
            let idea = self.latest.insert(Idea { puzzle: puzzle.clone(), steps: steps.into() });
            self.original.get_or_insert_with(|| idea.clone());
        }
        self.fate = Some(fate.clone());
        if document.is_mid_gesture() {
            return None;
        }
        let (board_before, did_work) = self.settled.replace((document.entry().revision, fate != Fate::Broken))?;
        // Undo brings back the solution as it was stored, and must leave Redo possible.
        let is_after_edit = board_before != document.entry().revision && !document.can_redo();
        match &fate {
            _ if !is_after_edit => None,
            Fate::Works(_) => None,
            Fate::Broken => did_work.then_some(fate),
            Fate::Walked(steps) | Fate::Mended(steps) => {
                self.subject = Some((document.entry().id, directions(steps)));
                Some(fate)
            }
        }
    }
}

/// `replayed` has the steps of `stored`, if they solve `puzzle`. `earlier` is the original idea and the latest.
fn follow(
    stored: &Solution,
    replayed: Option<Vec<Step>>,
    earlier: Option<&(Idea, Idea)>,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Fate, Stop> {
    let restored = earlier.map_or(Ok(None), |(original, _)| original.walked(puzzle, budget))?;
    match (restored, replayed) {
        (Some(restored), Some(steps)) if pushes(puzzle, &restored) == pushes(puzzle, &steps) => {
            return Ok(Fate::Works(steps));
        }
        (Some(restored), _) => return Ok(Fate::Walked(restored)),
        (None, Some(steps)) => return Ok(Fate::Works(steps)),
        (None, None) => {}
    }
    if let Some(steps) = walk_again(stored, puzzle, budget)? {
        return Ok(Fate::Walked(steps));
    }
    let mended = earlier.map_or(Ok(None), |(_, latest)| latest.followed(puzzle, budget))?;
    Ok(mended.map_or(Fate::Broken, Fate::Mended))
}
