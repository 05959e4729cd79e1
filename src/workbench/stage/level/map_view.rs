//! The what-if map of the current board, and the jobs that fill it in.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::analysis::{Change, Count, Effect, Extent, Idea, Verdict, WhatIf};
use crate::editor::{BoardId, Revision};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Step};
use crate::search::{Budget, Stop, threads};
use crate::workbench::scheduler::{Job, Worker};
use crate::workbench::{Knowledge, Scheduler, Task, Urgency};

/// How often the window gets the map while it fills in; less often if copying it takes long.
const INTERVAL: Duration = Duration::from_millis(60);
/// How long the frame after an edit waits for the new map, so that the board does not flash bare.
const WAIT_IN_FRAME: Duration = Duration::from_millis(4);
/// Looking up every variant takes time in the square of the area, so it is left out on larger boards than this.
const MOST_CELLS_LOOKED_UP: usize = 64 * 64;

/// Only a very large board takes so long to show where the intended solution would break.
const TIME_FOR_BREAKS: Duration = Duration::from_secs(20);

/// The map at one moment.
#[derive(Clone)]
struct Snapshot {
    map: Arc<WhatIf>,
    effects: Grid<Option<Effect>>,
    tally: Tally,
    /// With what the variants have shown of the level itself.
    verdict: Verdict,
}

/// How many cells there are, how many are known to be solvable or not, and how many have their exact effect.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) cells: usize,
    pub(crate) decided: usize,
    pub(crate) exact: usize,
}

pub(crate) struct MapView {
    subject: (Change, Count),
    job: Job<Result<Snapshot, Stop>>,
    snapshot: Option<Result<Snapshot, Stop>>,
    revision: Revision,
    /// The level's verdict, for the job to pass on to the map.
    verdict: Arc<Mutex<Verdict>>,
    /// Whether the map may know more than the job has seen.
    is_stale: bool,
    /// When the work on all the cells ends.
    deadline: Option<Instant>,
    /// The cell that is pointed at, with the job that works on it alone, even after the deadline.
    focus: Option<(Cell, Option<Job<()>>)>,
    breaks: Option<Breaks>,
}

/// The cells at which the change would break the intended solution.
struct Breaks {
    intended: Arc<[Step]>,
    task: Option<Task<Grid<bool>>>,
    cells: Option<Grid<bool>>,
}

impl MapView {
    pub(super) fn new(
        (puzzle, known): (Arc<Puzzle>, &Verdict),
        subject @ (change, count): (Change, Count),
        earlier: Option<Arc<WhatIf>>,
        time: Option<Duration>,
        knowledge: &Knowledge,
        scheduler: &Scheduler,
    ) -> Self {
        let (verdict, known) = (Arc::new(Mutex::new(known.clone())), known.clone());
        let (deadline, shared) = (time.and_then(|time| Instant::now().checked_add(time)), verdict.clone());
        let knowledge = knowledge.clone();
        let job = scheduler.spawn(Urgency::Bulk, move |worker| {
            match WhatIf::new(&puzzle, &known, change, Some(count), &worker.budget(None)) {
                Ok(mut map) => {
                    if let Some(earlier) = earlier {
                        map.inherit(&earlier);
                    }
                    let map = Arc::new(map);
                    exchange_variants(&map, &puzzle, &knowledge);
                    fill_in(&map, &shared, deadline, worker);
                    exchange_variants(&map, &puzzle, &knowledge);
                }
                Err(stop) => worker.send(Err(stop)),
            }
        });
        let (snapshot, revision) = (job.next_within(WAIT_IN_FRAME), Revision::fresh());
        Self { subject, job, snapshot, revision, verdict, is_stale: false, deadline, focus: None, breaks: None }
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()?.as_ref().ok()
    }

    pub(crate) fn subject(&self) -> (Change, Count) {
        self.subject
    }

    pub(crate) fn map(&self) -> Option<&Arc<WhatIf>> {
        Some(&self.snapshot()?.map)
    }

    /// Why there is no map.
    pub(crate) fn failure(&self) -> Option<Stop> {
        self.snapshot.as_ref()?.as_ref().err().copied()
    }

    pub(crate) fn effect(&self, cell: Cell) -> Option<Effect> {
        *self.snapshot()?.effects.get(cell)?
    }

    pub(crate) fn tally(&self) -> Tally {
        self.snapshot().map(|snapshot| snapshot.tally).unwrap_or_default()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// Changes whenever an effect does; `None` until there are any.
    pub(crate) fn revision(&self) -> Option<Revision> {
        self.snapshot().map(|_| self.revision)
    }

    pub(super) fn breaks_idea(&self, cell: Cell) -> bool {
        self.breaks.as_ref().and_then(|breaks| breaks.cells.as_ref()?.get(cell)) == Some(&true)
    }

    pub(super) fn update_breaks(&mut self, idea: Option<&Idea>, scheduler: &Scheduler) {
        if self.breaks.take_if(|breaks| idea.is_none_or(|idea| idea.steps != breaks.intended)).is_some() {
            self.revision = Revision::fresh();
        }
        let Some((idea, map)) = idea.zip(self.map().cloned()) else { return };
        let breaks = self.breaks.get_or_insert_with(|| {
            let (intended, idea) = (idea.steps.clone(), idea.clone());
            let task = scheduler.compute(Urgency::Bulk, move |worker| {
                let cells = Vec::from_iter(map.findings().map(|(cell, _)| cell));
                idea.broken_by(map.change(), &cells, &worker.budget(Some(TIME_FOR_BREAKS)))
            });
            Breaks { intended, task: Some(task), cells: None }
        });
        if let Some(cells) = Task::finish(&mut breaks.task) {
            (breaks.cells, self.revision) = (Some(cells), Revision::fresh());
        }
    }

    pub(super) fn stop(&mut self) {
        self.deadline = Some(Instant::now());
        self.job.stop();
    }

    /// Passes on the level's `verdict` and the cell that is pointed at. Gives what the map has shown of the level.
    pub(super) fn update(
        &mut self,
        verdict: &Verdict,
        pointed: Option<Cell>,
        scheduler: &Scheduler,
    ) -> Option<&Verdict> {
        if let Some(snapshot) = self.job.poll().pop() {
            (self.snapshot, self.revision) = (Some(snapshot), Revision::fresh());
        }
        let map = self.map()?.clone();
        let mut passed_on = self.verdict.lock().unwrap_or_else(PoisonError::into_inner);
        self.is_stale |= std::mem::replace(&mut *passed_on, verdict.clone()) != *verdict;
        drop(passed_on);
        self.follow_pointer(&map, pointed, scheduler);
        if !self.job.is_running() && std::mem::take(&mut self.is_stale) {
            let (verdict, deadline) = (self.verdict.clone(), self.deadline);
            self.job = scheduler.spawn(Urgency::Bulk, move |worker| fill_in(&map, &verdict, deadline, worker));
        }
        Some(&self.snapshot()?.verdict)
    }

    fn follow_pointer(&mut self, map: &Arc<WhatIf>, pointed: Option<Cell>, scheduler: &Scheduler) {
        if self.focus.as_ref().map(|focus| focus.0) != pointed {
            map.focus_on(pointed);
            self.focus = pointed.map(|cell| {
                let (map, is_open) = (map.clone(), self.effect(cell).is_some_and(|effect| !effect.is_exact()));
                let work = move |worker: &Worker<()>| map.work(Extent::Cell(cell), &worker.budget(None));
                (cell, is_open.then(|| scheduler.spawn(Urgency::Bulk, work)))
            });
        }
        if let Some((_, job)) = &mut self.focus {
            self.is_stale |= job.take_if(|job| job.poll().is_empty() && !job.is_running()).is_some();
        }
    }
}

/// Shares what is known of each variant that has been seen elsewhere. The others are too many to be worth keeping.
fn exchange_variants(map: &WhatIf, puzzle: &Puzzle, knowledge: &Knowledge) {
    if !puzzle.kind().has_boxes() || puzzle.board().size().area() > MOST_CELLS_LOOKED_UP {
        return;
    }
    for (cell, _) in map.findings() {
        let board = BoardId::of(map.change().made(puzzle, cell).board());
        if knowledge.find(board).is_some() {
            knowledge.improve(board, |known| map.exchange_variant(cell, known));
        }
    }
}

/// Works on all cores until `deadline`, and meanwhile sends the map whenever it has changed.
fn fill_in(
    map: &Arc<WhatIf>,
    verdict: &Mutex<Verdict>,
    deadline: Option<Instant>,
    worker: &Worker<Result<Snapshot, Stop>>,
) {
    let mut sent: Option<Snapshot> = None;
    let mut show = || {
        let mut verdict = verdict.lock().unwrap_or_else(PoisonError::into_inner).clone();
        map.exchange(&mut verdict);
        let effects = map.effects();
        if sent.as_ref().is_none_or(|sent| sent.effects != effects || sent.verdict != verdict) {
            let count =
                |test: fn(&Effect) -> bool| effects.values().iter().flatten().filter(|effect| test(effect)).count();
            let (decided, exact) = (count(|effect| *effect != Effect::Unknown), count(|effect| effect.is_exact()));
            let tally = Tally { cells: count(|_| true), decided, exact };
            worker.send(Ok(sent.insert(Snapshot { map: map.clone(), effects, tally, verdict }).clone()));
        }
    };
    show();
    let budget: &Budget = &worker.budget(deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())));
    let (working, done) = channel::<()>();
    let work = move || {
        worker.on_all_cores(|| map.work(Extent::Whole, budget));
        drop(working);
    };
    threads::join(budget, work, move || {
        let mut wait = INTERVAL / 4;
        while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            let began = Instant::now();
            show();
            wait = INTERVAL.max(began.elapsed() * 8);
        }
        show();
    });
}
