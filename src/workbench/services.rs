//! What every owner may use.

use std::time::Duration;

use super::{Knowledge, Outbox, Scheduler, Settings};

pub(crate) struct Services {
    pub(super) settings: Settings,
    pub(super) knowledge: Knowledge,
    pub(super) scheduler: Scheduler,
    pub(super) outbox: Outbox,
    /// The window's clock.
    pub(super) now: Duration,
}
