//! Every background job starts here, and all of them draw on one memory budget.

use std::cell::{Cell, OnceCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::Duration;

use crate::search::threads::{core_count, fan_out};
use crate::search::{Budget, Control, MemoryPool, Progress};

/// Asks the window to look at its jobs again, within the given time. Any thread may call it.
pub(crate) type Wake = Arc<dyn Fn(Duration) + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Urgency {
    /// The user is waiting for it.
    Prompt,
    /// Long work, which yields the processor to the window and batches its repaints.
    Bulk,
}

pub(crate) struct Scheduler {
    pool: MemoryPool,
    wake: Wake,
    panics: (Sender<String>, Receiver<String>),
    /// Each running thread holds a clone.
    running: Arc<()>,
}

impl Scheduler {
    pub(crate) fn new(wake: Wake) -> Self {
        Self { pool: MemoryPool::new(usize::MAX), wake, panics: channel(), running: Arc::new(()) }
    }

    pub(crate) fn set_memory_limit(&self, bytes: usize) {
        self.pool.set_limit(bytes);
    }

    /// Runs `work` on a thread of its own. A panic ends the job and is kept for [`Scheduler::take_panic`].
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&Worker<T>) + Send + 'static,
    ) -> Job<T> {
        let (sender, updates) = channel();
        let control = Control::sharing(&self.pool);
        let has_news = Arc::new(AtomicBool::new(false));
        let worker =
            Worker { sender, has_news: has_news.clone(), control: control.clone(), wake: self.wake.clone(), urgency };
        let (wake, panics, running) = (self.wake.clone(), self.panics.0.clone(), self.running.clone());
        let started = thread::Builder::new().name("job".into()).spawn(move || {
            if urgency == Urgency::Bulk {
                yield_to_the_window();
            }
            if let Err(panic) = catch_unwind(AssertUnwindSafe(move || work(&worker))) {
                let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
                let _ = panics.send(text.unwrap_or_default().to_owned());
            }
            wake(Duration::ZERO);
            drop(running);
        });
        if let Err(error) = started {
            let _ = self.panics.0.send(error.to_string());
        }
        Job { control, updates, has_news, is_running: true.into() }
    }

    /// A job with one result.
    pub(crate) fn compute<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Task<T> {
        Task { job: self.spawn(urgency, move |worker| worker.send(work(worker))), result: OnceCell::new() }
    }

    /// Drops `value` in the background, for one that takes longer than a frame to free.
    pub(crate) fn discard(&self, value: impl Send + 'static) {
        drop(self.compute(Urgency::Bulk, move |_| drop(value)));
    }

    pub(crate) fn take_panic(&self) -> Option<String> {
        self.panics.1.try_recv().ok()
    }

    #[cfg(test)]
    pub(crate) fn is_idle(&self) -> bool {
        Arc::strong_count(&self.running) == 1
    }
}

/// On Linux a thread has a priority of its own, which the threads that it starts inherit.
fn yield_to_the_window() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// A job as its own thread sees it.
pub(crate) struct Worker<T> {
    sender: Sender<T>,
    /// Whether the window has been woken since it last polled. Once is enough, however much is sent.
    has_news: Arc<AtomicBool>,
    control: Control,
    wake: Wake,
    urgency: Urgency,
}

impl<T: Send> Worker<T> {
    pub(crate) fn send(&self, update: T) {
        if self.sender.send(update).is_ok() && !self.has_news.swap(true, Ordering::SeqCst) {
            (self.wake)(Duration::from_millis(if self.urgency == Urgency::Bulk { 40 } else { 0 }));
        }
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// A budget that ends with the job, or after `time`, and draws on the shared memory.
    pub(crate) fn budget(&self, time: Option<Duration>) -> Budget {
        Budget::new(&self.control, time, usize::MAX)
    }

    /// Runs `work` on as many cores as it can get, and waits for all.
    pub(crate) fn on_all_cores(&self, work: impl Fn() + Sync) {
        fan_out(core_count(), &self.budget(None), &work, |_| work());
    }
}

/// A job as the window sees it. Dropping it cancels the work and throws away whatever it still sends.
pub(crate) struct Job<T> {
    control: Control,
    updates: Receiver<T>,
    has_news: Arc<AtomicBool>,
    is_running: Cell<bool>,
}

impl<T> Job<T> {
    /// The updates that have arrived.
    pub(crate) fn poll(&self) -> Vec<T> {
        self.has_news.store(false, Ordering::SeqCst);
        let mut arrived = Vec::new();
        loop {
            match self.updates.try_recv() {
                Ok(update) => arrived.push(update),
                Err(error) => {
                    self.is_running.set(error == TryRecvError::Empty);
                    return arrived;
                }
            }
        }
    }

    /// The next update, if it comes within `patience`, which must be a small part of a frame.
    pub(crate) fn next_within(&self, patience: Duration) -> Option<T> {
        self.updates.recv_timeout(patience).ok()
    }

    /// As of the last poll.
    pub(crate) fn is_running(&self) -> bool {
        self.is_running.get()
    }

    /// Asks it to end, while its last updates still arrive.
    pub(crate) fn stop(&self) {
        self.control.cancel();
    }

    pub(crate) fn progress(&self) -> Progress {
        self.control.progress().clone()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A job that keeps its one result.
pub(crate) struct Task<T> {
    job: Job<T>,
    result: OnceCell<T>,
}

impl<T> Task<T> {
    pub(crate) fn job(&self) -> &Job<T> {
        &self.job
    }

    pub(crate) fn result(&self) -> Option<&T> {
        self.result.get().or_else(|| self.job.poll().pop().map(|arrived| self.result.get_or_init(|| arrived)))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.result().is_none() && self.job.is_running()
    }

    /// Gives the result `patience` to arrive, which must be a small part of a frame.
    pub(crate) fn wait_briefly(&self, patience: Duration) {
        if let Some(arrived) = self.job.next_within(patience) {
            self.result.get_or_init(|| arrived);
        }
    }

    /// `None` if the task has not ended, or has panicked.
    pub(crate) fn into_result(self) -> Option<T> {
        self.result.into_inner()
    }

    /// Blocks until the result is there, or `patience` has run out. Only for when the window is closing.
    pub(super) fn wait(self, patience: Duration) -> Option<T> {
        self.result.into_inner().or_else(|| self.job.next_within(patience))
    }

    /// Empties `slot` once its task has ended, and gives the result.
    pub(crate) fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(|task| !task.is_running())?.into_result()
    }
}

#[cfg(test)]
impl Scheduler {
    /// One that wakes no window.
    pub(super) fn detached() -> Self {
        Self::new(Arc::new(|_| {}))
    }

    pub(super) fn wait(&self) {
        while !self.is_idle() {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
