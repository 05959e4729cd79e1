//! Many searches at once, under one memory limit.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

use super::{Control, Options, Outcome, Report, Stop, Verdict};
use crate::puzzle::Puzzle;
use crate::search::{Budget, MemoryPool};

/// Searches that run side by side and together stay within one set of [`Options`]' threads and memory.
pub(crate) struct Batch {
    options: Options,
    threads_each: usize,
    budget: Budget,
    /// Held for reading by a first try, and for writing by a second, which thus runs alone.
    turn: RwLock<()>,
    started: AtomicUsize,
    running: AtomicUsize,
}

impl Batch {
    /// A batch for `levels` levels. Threads that would have no level of their own help with the others'.
    pub(crate) fn new(options: Options, levels: usize) -> Self {
        Self {
            threads_each: (options.threads / levels.max(1)).max(1),
            budget: Budget::new(&Control::sharing(&MemoryPool::new(options.memory_limit_bytes)), None, usize::MAX),
            options,
            turn: RwLock::default(),
            started: 0.into(),
            running: 0.into(),
        }
    }

    /// For the threads that run the searches. It has the batch's memory, and cancelling it cancels every search.
    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// A control for one search: it draws on the batch's memory and is cancelled with the batch.
    pub(crate) fn control(&self) -> Control {
        self.budget.control().child()
    }

    /// Solves one level, from what is `known`. If memory runs out while another search may have held some, it gets a second try alone.
    /// The time limit is for both tries and the wait between them.
    pub(crate) fn solve(&self, puzzle: &Puzzle, known: &Verdict, control: &Control) -> Report {
        self.with_second_try(
            control,
            |threads, budget| known.clone().search(puzzle, &Options { threads, ..self.options.clone() }, budget),
            |report| matches!(report.outcome, Outcome::Stopped { cause: Stop::Memory, .. }),
        )
    }

    fn with_second_try<R>(
        &self,
        control: &Control,
        search: impl Fn(usize, &Budget) -> R,
        ran_out_of_memory: impl Fn(&R) -> bool,
    ) -> R {
        let beside_others = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let budget = self.options.budget(control);
        let ticket = self.started.fetch_add(1, SeqCst) + 1;
        let came_late = self.running.fetch_add(1, SeqCst) > 0;
        let first = search(self.threads_each, &budget);
        let had_company = self.running.fetch_sub(1, SeqCst) > 1 || came_late || self.started.load(SeqCst) != ticket;
        drop(beside_others);
        if !(had_company && ran_out_of_memory(&first)) {
            return first;
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        if budget.check().is_ok() { search(self.options.threads, &budget) } else { first }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, Mutex};
    use std::time::Duration;

    use super::*;
    use crate::search::threads;

    /// Runs two searches that cannot both have their memory. Gives their results, and the time left at each try.
    fn starve(time_limit: Duration, pause: Duration) -> ([Result<(), Stop>; 2], Vec<Duration>) {
        let options = Options { memory_limit_bytes: 100, time_limit: Some(time_limit), ..Options::default() };
        let (batch, tries, both_running) = (Batch::new(options, 2), Mutex::new(Vec::new()), Barrier::new(2));
        let search = |_, budget: &Budget| {
            let lease = budget.lease(70);
            let is_first_try = {
                let mut tries = tries.lock().unwrap();
                tries.extend(budget.time_left());
                tries.len() <= 2
            };
            if is_first_try {
                both_running.wait();
                std::thread::sleep(pause);
            }
            lease.map(drop)
        };
        let solve = || batch.with_second_try(&batch.control(), search, Result::is_err);
        let results = threads::join(&Budget::unlimited(), solve, solve).into();
        (results, tries.into_inner().unwrap())
    }

    #[test]
    fn a_search_starved_by_its_neighbour_runs_again_in_the_time_that_it_has_left() {
        let (limit, pause) = (Duration::from_secs(3600), Duration::from_millis(50));
        let (results, time_left) = starve(limit, pause);
        assert_eq!(results, [Ok(()), Ok(())]);
        assert!(matches!(time_left[..], [_, _, second_try] if second_try <= limit - pause), "{time_left:?}");
    }

    #[test]
    fn there_is_no_second_try_after_the_deadline() {
        let (results, tries) = starve(Duration::from_millis(5), Duration::from_millis(5));
        assert!(results.contains(&Err(Stop::Memory)) && tries.len() == 2);
    }

    #[test]
    fn a_search_that_was_alone_is_not_repeated() {
        let (batch, tries) = (Batch::new(Options::default(), 1), AtomicUsize::new(0));
        batch.with_second_try(&batch.control(), |_, _| tries.fetch_add(1, SeqCst), |_| true);
        assert_eq!(tries.load(SeqCst), 1);
    }
}
