//! The stepper: a textbook search, shown one state at a time. It is recorded first, so it goes back as easily as on.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Cell;
use crate::picture::{Arrival, Mark};
use crate::play::Playhead;
use crate::puzzle::{Board, Puzzle};
use crate::search::{Budget, Lease, Statistics, Stop};
use crate::solver::Options;
use crate::solver::textbook::{Ending, Expansion, Fate, NodeId, Search};
use crate::workbench::{Scheduler, Task, Urgency};

/// More than the 181,440 states of the eight-puzzle.
const MOST_STEPS: usize = 200_000;
/// Only a board of very many boxes comes near it.
const TIME: Duration = Duration::from_secs(30);
/// A larger board's positions are too costly to picture.
const LARGEST_PICTURED: usize = 32 * 32;
const QUEUE_SHOWN: usize = 16;
/// A frame with its neighbours, and room for the list to grow.
const BYTES_A_FRAME: usize = 2 * size_of::<Frame>() + 64;

/// The search after some expansions.
struct Frame {
    last: Option<Expansion>,
    /// As many of them count as are waiting.
    front: [NodeId; QUEUE_SHOWN],
    counts: Counts,
}

/// The part of the statistics that is kept for each frame.
#[derive(Clone, Copy, Default)]
struct Counts {
    generated: u64,
    duplicates: u64,
    pruned: u64,
    frontier: u64,
    largest_frontier: u64,
    depth: usize,
}

impl Frame {
    fn new(search: &Search, last: Option<Expansion>) -> Self {
        let mut waiting = search.waiting();
        let front = std::array::from_fn(|_| waiting.next().unwrap_or(NodeId(0)));
        let &Statistics { generated, duplicates, pruned, frontier, largest_frontier, depth, .. } = search.statistics();
        Self { last, front, counts: Counts { generated, duplicates, pruned, frontier, largest_frontier, depth } }
    }

    fn front(&self) -> &[NodeId] {
        &self.front[..QUEUE_SHOWN.min(self.counts.frontier as usize)]
    }
}

struct Recording {
    search: Search,
    /// The first is before any expansion.
    frames: Vec<Frame>,
    /// The first frame in which a state with the squirrel on each cell was expanded.
    first_visits: FxHashMap<Cell, usize>,
    /// The first frame in which such a state was put in the frontier.
    first_sightings: FxHashMap<Cell, usize>,
    _memory: Lease,
}

impl Recording {
    /// A limit that comes once the search has begun only makes the recording shorter.
    fn new(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Result<Self, Stop> {
        let mut search = Search::new(puzzle, options, budget)?;
        let (mut frames, mut first_visits, mut last) = (Vec::new(), FxHashMap::default(), None);
        let mut first_sightings = FxHashMap::from_iter(search.waiting().map(|node| (search.mover(node), 0)));
        let mut memory = budget.lease(0)?;
        loop {
            frames.push(Frame::new(&search, last));
            let has_room = frames.len() <= MOST_STEPS && budget.check().is_ok() && memory.grow(BYTES_A_FRAME).is_ok();
            let Some(Ok(Some(expansion))) = has_room.then(|| search.advance()) else {
                return Ok(Self { search, frames, first_visits, first_sightings, _memory: memory });
            };
            first_visits.entry(search.mover(expansion.node)).or_insert(frames.len());
            for neighbour in &expansion.neighbours {
                if let Fate::Queued(node) = neighbour.fate {
                    first_sightings.entry(search.mover(node)).or_insert(frames.len());
                }
            }
            last = Some(expansion);
        }
    }
}

pub(crate) struct Tracing {
    start: Arc<Puzzle>,
    options: Options,
    task: Task<Result<Recording, Stop>>,
    playhead: Playhead,
    /// Whether the playhead goes to the end as soon as the recording is there.
    is_hurried: bool,
    /// The frame that the fields below are for; `None` before the recording is there.
    shown: Option<usize>,
    board: Board,
    /// From the root to the state that was expanded last, and the squirrel's cells in those.
    chain: (Vec<NodeId>, FxHashSet<Cell>),
    front: Vec<(NodeId, Option<Board>)>,
}

impl Tracing {
    pub(crate) fn new(start: Arc<Puzzle>, options: Options, scheduler: &Scheduler) -> Self {
        let (puzzle, wanted) = (start.clone(), options.clone());
        Self {
            task: scheduler
                .compute(Urgency::Prompt, move |worker| Recording::new(&puzzle, &wanted, &worker.budget(Some(TIME)))),
            board: start.board().clone(),
            start,
            options,
            playhead: Playhead::default(),
            is_hurried: false,
            shown: None,
            chain: Default::default(),
            front: Vec::new(),
        }
    }

    /// Takes in the recording and follows the playhead. Other `options` start the search again.
    pub(crate) fn update(&mut self, options: Options, scheduler: &Scheduler) {
        if options != self.options {
            *self = Self::new(self.start.clone(), options, scheduler);
        }
        let Some(Ok(Recording { search, frames, .. })) = self.task.result() else { return };
        if self.shown.is_none() {
            self.playhead = Playhead::new(frames.len() - 1);
        }
        if std::mem::take(&mut self.is_hurried) {
            self.playhead.jump_to(self.playhead.len());
        }
        if self.shown.replace(self.playhead.index()) != self.shown {
            let frame = &frames[self.playhead.index()];
            let mut chain = Vec::from_iter(frame.last.iter().flat_map(|last| search.ancestry(last.node)));
            chain.reverse();
            self.board = chain.last().map_or_else(|| self.start.board().clone(), |&node| search.board(node));
            let cells =
                chain.iter().filter(|_| self.start.kind().has_walls()).map(|&node| search.mover(node)).collect();
            self.chain = (chain, cells);
            let is_small = self.board.size().area() <= LARGEST_PICTURED;
            self.front = frame.front().iter().map(|&node| (node, is_small.then(|| search.board(node)))).collect();
        }
    }

    fn recording(&self) -> Option<&Recording> {
        self.task.result().filter(|_| self.shown.is_some())?.as_ref().ok()
    }

    fn frame(&self) -> Option<&Frame> {
        self.recording()?.frames.get(self.shown?)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// `None` while it is being recorded, or if it could not begin.
    pub(crate) fn search(&self) -> Option<&Search> {
        Some(&self.recording()?.search)
    }

    /// The limit that kept the search from beginning.
    pub(crate) fn failure(&self) -> Option<Stop> {
        self.task.result()?.as_ref().err().copied()
    }

    pub(crate) fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub(crate) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        steer(&mut self.playhead);
    }

    /// The state that was expanded last, with what became of its neighbours.
    pub(crate) fn last(&self) -> Option<&Expansion> {
        self.frame()?.last.as_ref()
    }

    /// That state's position, or the start.
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// That state's parents, from the root down to itself.
    pub(crate) fn chain(&self) -> &[NodeId] {
        &self.chain.0
    }

    /// The front of the frontier, with each state's position if the board is small.
    pub(crate) fn front(&self) -> &[(NodeId, Option<Board>)] {
        &self.front
    }

    /// Those so far, but for the memory and the time.
    pub(crate) fn statistics(&self) -> Statistics {
        let counts = self.frame().map(|frame| frame.counts).unwrap_or_default();
        let Counts { generated, duplicates, pruned, frontier, largest_frontier, depth } = counts;
        let expanded = self.shown.unwrap_or(0) as u64;
        Statistics { expanded, generated, duplicates, pruned, frontier, largest_frontier, depth, ..Default::default() }
    }

    pub(super) fn run_to_end(&mut self) {
        self.is_hurried = true;
    }

    /// The work of writing every step as CSV. It searches again, and so shares nothing with the window's thread.
    pub(crate) fn csv(&self) -> impl FnOnce(&Budget) -> Result<String, Stop> + use<> {
        let (puzzle, options, steps) = (self.start.clone(), self.options.clone(), self.playhead.len());
        move |budget| super::trace_csv::write(&puzzle, &options, steps, budget)
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.shown == Some(self.playhead.len())
    }

    /// How the search ended, once the playhead is there.
    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.search()?.ending().filter(|_| self.is_at_end())
    }

    /// Changes whenever a mark does.
    pub(crate) fn marks_version(&self) -> impl std::hash::Hash + std::fmt::Debug + use<> {
        (self.shown, self.options.method, self.options.heuristic, self.options.optimisations)
    }

    /// The cells on the chain of parents stand out among those visited. A cell is waiting until its first visit.
    pub(crate) fn mark(&self, cell: Cell) -> Option<Mark> {
        let recording = self.recording().filter(|_| self.start.kind().has_walls())?;
        let is_past =
            |frames: &FxHashMap<Cell, usize>| frames.get(&cell).is_some_and(|&frame| Some(frame) <= self.shown);
        if is_past(&recording.first_visits) {
            let arrival = if self.chain.1.contains(&cell) { Arrival::Now } else { Arrival::Earlier };
            return Some(Mark::Wave { squirrel: Some(arrival), boxes: None });
        }
        is_past(&recording.first_sightings).then_some(Mark::Waiting)
    }
}
