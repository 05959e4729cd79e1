//! Our own format, RON, which holds every collection exactly. `docs/formats.md` describes it.

mod comments;
mod read;
mod schema;
mod write;

pub(super) use read::{is_ron, read};
pub(super) use write::{about_bytes, level_bytes, write};

/// The newest version that is read. A collection is written in the oldest that holds it.
const VERSION: u64 = 2;
