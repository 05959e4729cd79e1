//! The player's progress, which is kept by board and apart from any level file.

mod contents;
mod key;
mod record;
mod store;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use contents::{Contents, Place, Source, Update};
pub(crate) use key::BoardKey;
pub(crate) use record::{Change, Clock, KeptAttempt, Record, Snapshot};
pub(crate) use store::{Error, Store};
pub(crate) use tables::Synced;
