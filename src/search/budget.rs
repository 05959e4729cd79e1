//! The time, memory and work that a search may spend.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::pages::release_free_pages;
use super::{Control, Progress, Stop, Work};

/// The allocator may hold one part in so many of a limit beyond it, so that it is not asked for its pages all the time.
const TOLERANCE_DIVISOR: usize = 64;

/// A number of bytes that several searches draw on. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct MemoryPool(Arc<Account>);

#[derive(Debug, Default)]
struct Account {
    limit: AtomicUsize,
    used: AtomicUsize,
    peak: AtomicUsize,
    /// Given back since the allocator last released its free pages. It may still hold them, for the thread that had them.
    freed: AtomicUsize,
}

impl MemoryPool {
    pub(crate) fn new(limit_bytes: usize) -> Self {
        Self(Arc::new(Account { limit: limit_bytes.into(), ..Account::default() }))
    }

    #[cfg(feature = "gui")]
    pub(crate) fn set_limit(&self, bytes: usize) {
        self.0.limit.store(bytes, Relaxed);
    }

    fn available(&self) -> usize {
        self.0.limit.load(Relaxed).saturating_sub(self.0.used.load(Relaxed))
    }

    fn take(&self, bytes: usize) -> Result<(), Stop> {
        let within_limit = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.0.limit.load(Relaxed));
        let before = self.0.used.fetch_update(Relaxed, Relaxed, within_limit).map_err(|_| Stop::Memory)?;
        self.0.peak.fetch_max(before + bytes, Relaxed);
        let freed = self.0.freed.load(Relaxed);
        let could_break_limit = freed > self.available().max(self.0.limit.load(Relaxed) / TOLERANCE_DIVISOR);
        if could_break_limit {
            self.0.freed.store(0, Relaxed);
            release_free_pages();
        }
        Ok(())
    }

    fn give_back(&self, bytes: usize) {
        self.0.used.fetch_sub(bytes, Relaxed);
        self.0.freed.fetch_add(bytes, Relaxed);
    }
}

/// One search's limits, and the place where it reports. Clones share all of it.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    control: Control,
    started: Instant,
    deadline: Option<Instant>,
    memory: MemoryPool,
    /// What every [`Pace`](super::Pace) on this budget has counted.
    work_done: Arc<AtomicU64>,
    /// The search gives up when `work_done` comes to this.
    last_work: Work,
}

impl Budget {
    pub(crate) fn new(control: &Control, time: Option<Duration>, memory_bytes: usize) -> Self {
        let started = Instant::now();
        let deadline = time.and_then(|time| started.checked_add(time));
        let memory = MemoryPool::new(memory_bytes);
        Self { control: control.clone(), started, deadline, memory, work_done: Arc::default(), last_work: Work::MAX }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(&Control::default(), None, usize::MAX)
    }

    /// A budget for a side search: it shares this one's memory and ends with it, or after `time` if that is sooner.
    /// It reports to a control of its own, and can be cancelled alone.
    pub(crate) fn aside(&self, time: Option<Duration>) -> Self {
        let started = Instant::now();
        let deadline = self.deadline.into_iter().chain(time.and_then(|time| started.checked_add(time))).min();
        Self { control: self.control.child(), started, deadline, ..self.clone() }
    }

    /// A budget for one thread of a search. It has this one's time, memory and progress, and may do as much work as
    /// this one has left. It counts that work by itself, and can be cancelled alone.
    pub(crate) fn branch(&self) -> Self {
        Self {
            control: self.control.branch(),
            started: self.started,
            deadline: self.deadline,
            memory: self.memory.clone(),
            work_done: Arc::default(),
            last_work: self.work_left(),
        }
    }

    /// This budget, ending after `time` if that is sooner.
    pub(crate) fn for_time(&self, time: Duration) -> Self {
        Self { deadline: self.aside(Some(time)).deadline, ..self.clone() }
    }

    /// This budget, ending with [`Stop::GaveUp`] after so much more `work` if that is sooner.
    pub(crate) fn for_work(&self, work: Work) -> Self {
        Self { last_work: self.work_done() + work.min(self.work_left()), ..self.clone() }
    }

    /// A budget with this one's memory, which nothing else ends.
    pub(crate) fn memory_only(&self) -> Self {
        let control = self.control.pool().map_or_else(Control::default, Control::sharing);
        Self { control, deadline: None, last_work: Work::MAX, ..self.clone() }
    }

    /// A budget [aside](Budget::aside) with a `share` of the time and of the work that are left.
    pub(crate) fn part(&self, share: f64) -> Self {
        let time = self.time_left().map(|left| left.mul_f64(share));
        self.aside(time).for_work((self.work_left() as f64 * share) as Work)
    }

    fn work_left(&self) -> Work {
        self.last_work.saturating_sub(self.work_done())
    }

    pub(crate) fn work_done(&self) -> Work {
        self.work_done.load(Relaxed)
    }

    pub(crate) fn count_work(&self, work: Work) {
        self.work_done.fetch_add(work, Relaxed);
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// Whether the search may go on. It reads the clock, so call it about once a millisecond.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.control.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else if self.work_done() >= self.last_work {
            Err(Stop::GaveUp)
        } else {
            Ok(())
        }
    }

    /// `None` with no time limit.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Updates what the search has to show. Time and memory are filled in here.
    pub(crate) fn report(&self, update: impl FnOnce(&mut Progress)) {
        let mut progress = self.control.progress();
        update(&mut progress);
        progress.statistics.elapsed = self.started.elapsed();
        progress.statistics.memory_bytes = self.memory.0.peak.load(Relaxed);
    }

    /// Counts `bytes` against the limits until the lease is dropped. Take it before allocating.
    pub(crate) fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = Lease { own: self.memory.clone(), shared: self.control.pool().cloned(), bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// How much more could be leased now.
    pub(crate) fn available_bytes(&self) -> usize {
        self.memory.available().min(self.control.pool().map_or(usize::MAX, MemoryPool::available))
    }
}

/// Memory counted against a [`Budget`].
#[derive(Debug)]
pub(crate) struct Lease {
    own: MemoryPool,
    shared: Option<MemoryPool>,
    bytes: usize,
}

impl Lease {
    /// Changes the amount held. Shrinking always succeeds, and a failure changes nothing.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes {
            let more = bytes - self.bytes;
            self.shared.iter().try_for_each(|pool| pool.take(more))?;
            if let Err(stop) = self.own.take(more) {
                if let Some(pool) = &self.shared {
                    pool.give_back(more);
                }
                return Err(stop);
            }
        } else {
            for pool in self.shared.iter().chain([&self.own]) {
                pool.give_back(self.bytes - bytes);
            }
        }
        self.bytes = bytes;
        Ok(())
    }

    pub(crate) fn grow(&mut self, more: usize) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(more))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let _ = self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_share_a_pool_and_give_it_back() {
        let pool = MemoryPool::new(100);
        let [first, second] = [80, 50].map(|limit| Budget::new(&Control::sharing(&pool), None, limit));
        let held = first.lease(70).unwrap();
        assert_eq!(second.lease(40).unwrap_err(), Stop::Memory);
        drop(held);
        assert_eq!(second.lease(60).unwrap_err(), Stop::Memory);
        assert_eq!((first.available_bytes(), second.available_bytes()), (80, 50));
    }

    #[test]
    fn no_derived_budget_allows_more_work_than_is_left() {
        let budget = Budget::unlimited().for_work(100);
        budget.count_work(20);
        let derived = [budget.branch(), budget.for_work(500), budget.for_work(30), budget.part(0.5)];
        assert_eq!(derived.map(|budget| budget.work_left()), [80, 80, 30, 40]);
    }

    #[test]
    fn cancelling_reaches_a_side_search_but_not_the_reverse() {
        let budget = Budget::unlimited();
        let [first, second] = [(); 2].map(|()| budget.aside(None));
        first.control().cancel();
        assert_eq!((budget.check(), second.check()), (Ok(()), Ok(())));
        budget.control().cancel();
        assert_eq!(second.check(), Err(Stop::Cancelled));
    }
}
