//! What can be said of a board without solving it.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::analysis::{symmetries, unfillable_targets};
use crate::editor::{Area, BoardId, Entry, LevelId, Point, Revision};
use crate::grid::{Cell, Grid, Size};
use crate::puzzle::{Board, Fault, Puzzle, Square, Warning, inside, solved_position};
use crate::search::Budget;
use crate::sokoban::{Layout, Pruning};
use crate::storage::progress::BoardKey;
use crate::workbench::player::Playable;
use crate::workbench::{Scheduler, Task, Urgency};

/// More marks than this would tell nothing more, and only slow the drawing.
const MOST_FLAGS: usize = 2048;
/// Most looks at the targets end within this, so their warning does not flicker from edit to edit.
const WAIT_IN_FRAME: Duration = Duration::from_millis(2);

pub(crate) struct BoardFacts {
    level: LevelId,
    revision: Revision,
    pub(crate) board_id: BoardId,
    pub(crate) faults: Vec<Fault>,
    pub(crate) warnings: Vec<Warning>,
    /// How many targets of an incomplete board cannot all be filled. It is 0 until a search has shown that.
    pub(crate) unfillable_targets: usize,
    /// The cells that the faults and the warnings are about.
    pub(crate) flagged: FxHashSet<Cell>,
    pub(crate) puzzle: Option<Arc<Puzzle>>,
    /// `None` for a board that cannot be played, even in reverse.
    pub(crate) playable: Option<Playable>,
    pub(crate) boxes: usize,
    pub(crate) targets: usize,
    /// Apart from the squirrel.
    pub(crate) is_symmetric: bool,

    area: Area,
    inside: Grid<bool>,
}

/// Whether a pass over a board of `size` takes a small part of a frame, and may be made on the window's thread.
pub(crate) fn is_quick(size: Size) -> bool {
    size.area() <= 128 * 128
}

impl BoardFacts {
    fn new(entry: &Entry) -> Self {
        let board = &entry.level.board;
        let (puzzle, faults) = match board.check() {
            Ok(puzzle) => (Some(Arc::new(puzzle)), Vec::new()),
            Err(faults) => (None, faults),
        };
        let (warnings, warned): (Vec<_>, Vec<_>) = board.warnings().into_iter().unzip();
        let warned = warned.into_iter().flatten();
        let faulty = faults.iter().flat_map(|fault| board.fault_cells(fault));
        let layout = match board {
            Board::Sokoban(grid) => Layout::of_board(grid, Pruning::DEAD_SQUARES, &Budget::unlimited()).ok(),
            _ => None,
        };
        let kept_as = puzzle.clone().or_else(|| solved_position(board).map(Arc::new));
        let playable = kept_as.map(|kept_as| Playable {
            board_id: entry.board_id(),
            start: puzzle.clone(),
            key: BoardKey::of(kept_as.board()),
            kept_as,
            layout: layout.map(Arc::new),
        });
        Self {
            level: entry.id,
            revision: entry.revision,
            board_id: entry.board_id(),
            flagged: warned.take(MOST_FLAGS).chain(faulty.take(MOST_FLAGS)).collect(),
            faults,
            warnings,
            unfillable_targets: 0,
            playable,
            puzzle,
            boxes: board.count(Square::BOX),
            targets: board.count(Square::TARGET),
            is_symmetric: board.squares().is_some_and(|grid| symmetries(grid).len() > 1),
            area: entry.area(),
            inside: inside(board),
        }
    }

    /// Whether `point` is drawn as floor. It is asked by point, so that it still serves after an edit.
    pub(crate) fn is_inside(&self, point: Point) -> bool {
        self.area.cell(point).is_some_and(|cell| self.inside[cell])
    }
}

/// The facts of the current level. Those of a large board are worked out in the background.
#[derive(Default)]
pub(crate) struct FactsCache {
    known: Option<BoardFacts>,
    task: Option<Task<BoardFacts>>,
    /// For the board of `known`.
    unfillable: Option<Task<Vec<Cell>>>,
}

impl FactsCache {
    pub(crate) fn current(&self, entry: &Entry) -> Option<&BoardFacts> {
        self.known.as_ref().filter(|facts| facts.revision == entry.revision)
    }

    /// On a large board they may be an edit or two behind.
    pub(crate) fn latest(&self, entry: &Entry) -> Option<&BoardFacts> {
        self.known.as_ref().filter(|facts| facts.level == entry.id)
    }

    pub(crate) fn update(&mut self, entry: &Entry, scheduler: &Scheduler) {
        let before = self.known.as_ref().map(|facts| facts.revision);
        if let Some(facts) = Task::finish(&mut self.task).filter(|_| self.current(entry).is_none()) {
            self.known = Some(facts);
        }
        if self.current(entry).is_none() {
            if is_quick(entry.area().size) {
                self.known = Some(BoardFacts::new(entry));
            } else if self.task.is_none() {
                let entry = entry.clone();
                self.task = Some(scheduler.compute(Urgency::Prompt, move |_| BoardFacts::new(&entry)));
            }
        }
        if self.known.as_ref().map(|facts| facts.revision) != before {
            self.unfillable = self.look_at_targets(entry, scheduler);
        }
        if let Some((targets, facts)) = Task::finish(&mut self.unfillable).zip(self.known.as_mut()) {
            facts.unfillable_targets = targets.len();
            facts.flagged.extend(targets.into_iter().take(MOST_FLAGS));
        }
    }

    /// Only where boxes are still to come. The verdict speaks for a board that can be played.
    fn look_at_targets(&self, entry: &Entry, scheduler: &Scheduler) -> Option<Task<Vec<Cell>>> {
        let facts = self.current(entry)?;
        if facts.puzzle.is_some() || facts.boxes >= facts.targets || !entry.kind().has_boxes() {
            return None;
        }
        let entry = entry.clone();
        let task = scheduler.compute(Urgency::Prompt, move |worker| {
            let look = |grid| unfillable_targets(grid, &worker.budget(None)).ok();
            entry.level.board.squares().and_then(look).unwrap_or_default()
        });
        task.wait_briefly(WAIT_IN_FRAME);
        Some(task)
    }
}
