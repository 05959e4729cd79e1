//! The verdict of the current board, and the search that improves it unasked.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::analysis::{Count, Verdict};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Progress, Stop};
use crate::solver::{Inquiry, Question};
use crate::workbench::Job;
use crate::workbench::{Scheduler, Settings, Urgency};

/// How long the frame after an edit waits for the verdict. Most small levels answer within it, which spares the
/// user a flash of "Still searching".
const WAIT_IN_FRAME: Duration = Duration::from_millis(4);
/// It takes one part in so many of the memory, and leaves the rest to what the user asks for.
const MEMORY_DIVISOR: usize = 4;

#[derive(Default)]
pub(super) struct LiveVerdict {
    verdict: Verdict,
    /// Whether the search has ended, or is not needed.
    is_searched: bool,
    job: Option<Job<Verdict>>,
}

impl LiveVerdict {
    pub(super) fn new(verdict: Verdict, is_searched: bool) -> Self {
        Self { verdict, is_searched, job: None }
    }

    pub(super) fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    pub(super) fn is_searched(&self) -> bool {
        self.is_searched
    }

    pub(super) fn learn(&mut self, news: &Verdict) {
        self.verdict.merge(news);
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.job.as_ref().map(Job::progress)
    }

    pub(super) fn stop(&mut self) {
        if self.job.take().is_some() {
            self.is_searched = true;
            self.verdict.note_stop(Stop::Cancelled);
        }
    }

    /// Searches once, and only while the verdict `is_wanted`.
    pub(super) fn update(&mut self, puzzle: &Arc<Puzzle>, is_wanted: bool, settings: &Settings, scheduler: &Scheduler) {
        if !is_wanted || self.is_searched || self.verdict.is_unsolvable() {
            self.job = None;
            return;
        }
        let job = self.job.take().unwrap_or_else(|| self.start(puzzle.clone(), settings, scheduler));
        for news in job.poll() {
            self.verdict.merge(&news);
        }
        // The search for tiles raises its bound long before it ends.
        self.verdict.raise(Count::Moves, job.progress().lower_bound.unwrap_or(0));
        self.is_searched = !job.is_running();
        self.job = job.is_running().then_some(job);
    }

    fn start(&mut self, puzzle: Arc<Puzzle>, settings: &Settings, scheduler: &Scheduler) -> Job<Verdict> {
        let mut verdict = self.verdict.clone();
        let memory_bytes = settings.memory_limit_bytes() / MEMORY_DIVISOR;
        let job = scheduler.spawn(Urgency::Bulk, move |worker| {
            let mut send = |verdict: &Verdict, _: Option<&_>| worker.send(verdict.clone());
            let budget = Budget::new(worker.control(), None, memory_bytes);
            verdict.ask(&puzzle, Inquiry::from(Question::Figures).telling(&mut send), &budget);
            worker.send(verdict);
        });
        let deadline = Instant::now() + WAIT_IN_FRAME;
        while let Some(news) = job.next_within(deadline.saturating_duration_since(Instant::now())) {
            self.verdict.merge(&news);
        }
        job
    }
}
