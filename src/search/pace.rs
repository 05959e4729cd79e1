//! When a busy loop should look at its budget.

use std::time::{Duration, Instant};

use super::{Budget, Progress, Stop};

/// An amount of searching. A unit is about one cell or one word handled. Unlike time, it is the same on every run.
pub(crate) type Work = u64;

/// The work that one core does in about a millisecond.
pub(crate) const MILLISECOND: Work = 110_000;

/// Units of work between two looks at the clock.
const WORK_BETWEEN_CHECKS: usize = 20_000;
const REPORT_INTERVAL: Duration = Duration::from_millis(15);

/// Counts work, so that a loop checks its budget about once a millisecond whatever one turn of it costs.
#[derive(Debug)]
pub(crate) struct Pace<'a> {
    pub(crate) budget: &'a Budget,
    /// All the work so far. It does not depend on the clock, so a search that goes by it always finds the same.
    pub(crate) total: Work,
    /// That since the last check.
    work: usize,
    reported: Instant,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, total: 0, work: 0, reported: Instant::now() }
    }

    /// Counts `work`, and now and then checks the budget.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.total += work as u64;
        self.work += work;
        if self.work < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.flush();
        self.budget.check()
    }

    /// Brings the budget's count of work up to date.
    pub(crate) fn flush(&mut self) {
        self.budget.count_work(std::mem::take(&mut self.work) as Work);
    }

    /// As [`Pace::spend`], and reports through `update` often enough for a live display.
    #[inline]
    pub(crate) fn spend_and_report(&mut self, work: usize, update: impl FnOnce(&mut Progress)) -> Result<(), Stop> {
        self.spend(work)?;
        if self.work == 0 && self.reported.elapsed() >= REPORT_INTERVAL {
            self.reported = Instant::now();
            self.budget.report(update);
        }
        Ok(())
    }
}

impl Drop for Pace<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
