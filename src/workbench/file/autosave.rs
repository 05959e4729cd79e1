//! The recovery copy that follows each edit, and the offer of copies that other runs left behind.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::disk::{Opened, Origin, explain};
use crate::editor::{Document, Revision};
use crate::format;
use crate::i18n::t;
use crate::storage::{Orphan, Recovery};
use crate::workbench::{Outbox, Prompt, Scheduler, Task, Urgency};

/// The least time between two recovery copies.
const PAUSE: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

/// This window's place on disk.
enum Slot {
    /// To be made in this folder, with the first copy.
    Unmade(PathBuf),
    Made(Recovery),
    /// On exit, so that a late job cannot bring a copy back.
    Closed,
}

type Outcome<T> = Option<Task<Result<T, format::Error>>>;

pub(super) struct Autosave {
    slot: Arc<Mutex<Slot>>,
    listing: Option<Task<Vec<Orphan>>>,
    writing: Outcome<Option<Revision>>,
    loading: Outcome<(Arc<Orphan>, Opened)>,
    /// The state that the copy on disk holds; `None` when there is no copy.
    copied: Option<Revision>,
    next_copy_at: Duration,
    /// A recovered copy, and its document's first state. It is kept until this window has a copy of its own.
    adopted: Option<(Arc<Orphan>, Revision)>,
    is_failing: bool,
}

impl Autosave {
    pub(super) fn new(folder: PathBuf, scheduler: &Scheduler) -> Self {
        Self {
            slot: Arc::new(Mutex::new(Slot::Unmade(folder.clone()))),
            listing: Some(scheduler.compute(Urgency::Prompt, move |_| Recovery::orphans(&folder))),
            writing: None,
            loading: None,
            copied: None,
            next_copy_at: Duration::ZERO,
            adopted: None,
            is_failing: false,
        }
    }

    /// Keeps the copy up to date. Gives the time after which it needs to be called again.
    pub(super) fn update(
        &mut self,
        document: &Document,
        origin: Option<&Origin>,
        now: Duration,
        scheduler: &Scheduler,
        outbox: &mut Outbox,
    ) -> Option<Duration> {
        if let Some(orphans) = Task::finish(&mut self.listing).filter(|orphans| !orphans.is_empty()) {
            outbox.ask(Prompt::Recover(orphans));
        }
        match Task::finish(&mut self.writing) {
            Some(Ok(copied)) => (self.copied, self.is_failing) = (copied, false),
            Some(Err(error)) => {
                self.next_copy_at = now + PAUSE_AFTER_FAILURE;
                if !std::mem::replace(&mut self.is_failing, true) {
                    outbox.complain(t!("error-no-recovery"), explain(&error));
                }
            }
            None => {}
        }
        let wanted = document.is_modified().then(|| document.state());
        if wanted == self.copied || self.writing.is_some() || document.is_mid_gesture() {
            return None;
        }
        if wanted.is_some() && now < self.next_copy_at {
            return Some(self.next_copy_at - now);
        }
        let write = self.writer(document, origin, wanted.is_some());
        self.writing = Some(scheduler.compute(Urgency::Prompt, move |_| write(false).map(|()| wanted)));
        self.next_copy_at = now + PAUSE;
        None
    }

    /// Leaves a last copy behind, or with `keep` off none. It waits for the disk.
    pub(super) fn shut_down(&self, document: &Document, origin: Option<&Origin>, keep: bool) {
        let _ = self.writer(document, origin, keep)(true);
    }

    /// The work of writing the copy, or of clearing it. Its argument says whether it is the last.
    fn writer(
        &self,
        document: &Document,
        origin: Option<&Origin>,
        keep: bool,
    ) -> impl FnOnce(bool) -> Result<(), format::Error> + use<> {
        let (slot, level) = (self.slot.clone(), document.current());
        let (snapshot, origin) = (keep.then(|| document.snapshot()), origin.map(|origin| origin.path.clone()));
        let adopted = self.adopted.clone().filter(|&(_, state)| document.has_been(state));
        move |is_last| {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            if let (Slot::Unmade(folder), true) = (&*slot, keep) {
                *slot = Slot::Made(Recovery::new(folder)?);
            }
            match (&*slot, snapshot) {
                (Slot::Made(recovery), Some(snapshot)) => {
                    recovery.store(&snapshot.collection(), origin.as_deref(), level)?
                }
                (Slot::Made(recovery), None) => recovery.clear(),
                _ => {}
            }
            if let Some((orphan, _)) = adopted {
                orphan.discard();
            }
            if is_last {
                *slot = Slot::Closed;
            }
            Ok(())
        }
    }

    pub(super) fn recover(&mut self, orphan: Arc<Orphan>, released: Revision, scheduler: &Scheduler) {
        self.loading = Some(scheduler.compute(Urgency::Prompt, move |_| {
            let mut document = Box::new(Document::new(orphan.load()?));
            document.select(orphan.current_level);
            document.mark_saved(None);
            let origin = orphan.origin.clone().map(Origin::recovered);
            Ok((orphan, Opened { document, origin, released }))
        }));
    }

    pub(super) fn take_recovered(&mut self, outbox: &mut Outbox) -> Option<Opened> {
        let loaded = Task::finish(&mut self.loading)?;
        let (orphan, opened) = loaded.map_err(|error| outbox.complain(t!("error-recover"), explain(&error))).ok()?;
        self.adopted = Some((orphan, opened.document.state()));
        Some(opened)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::puzzle::Collection;

    #[test]
    fn a_copy_that_failed_is_tried_again_with_no_further_edit() {
        for fails_from_the_start in [true, false] {
            let (scratch, scheduler, mut outbox) =
                (tempfile::tempdir().unwrap(), Scheduler::detached(), Outbox::default());
            let [folder, aside] = ["recovery", "aside"].map(|name| scratch.path().join(name));
            let (mut autosave, mut document) =
                (Autosave::new(folder.clone(), &scheduler), Document::new(Collection::default()));
            let mut run_until = |document: &Document, seconds: std::ops::Range<u64>| {
                for now in seconds.map(Duration::from_secs) {
                    autosave.update(document, None, now, &scheduler, &mut outbox);
                    scheduler.wait();
                }
            };
            fs::create_dir(&folder).unwrap();
            if !fails_from_the_start {
                document.mark_saved(None);
                run_until(&document, 0..3);
            }
            fs::rename(&folder, &aside).unwrap();
            fs::write(&folder, "in the way").unwrap();
            document.resize(crate::grid::Size::new(3, 3));
            document.commit().unwrap();
            run_until(&document, 3..20);
            fs::remove_file(&folder).unwrap();
            fs::rename(&aside, &folder).unwrap();
            run_until(&document, 20..30);

            drop(autosave);
            assert_eq!(Recovery::orphans(&folder)[0].load().unwrap(), document.snapshot().collection());
            assert_eq!(outbox.take_prompts(false).len(), 1, "one complaint is enough");
        }
    }
}
