//! What every search shares: limits, cancelling, progress, threads and storage for states.

mod arena;
mod buckets;
mod budget;
mod control;
mod index;
mod pace;
mod pages;
mod path;
mod store;
pub(crate) mod threads;

pub(crate) use arena::Arena;
pub(crate) use buckets::Buckets;
pub(crate) use budget::{Budget, Lease, MemoryPool};
pub(crate) use control::Progress;
pub use control::{Control, Statistics, Stop};
pub(crate) use index::{Hash, HashIndex, hash_words};
pub(crate) use pace::{MILLISECOND, Pace, Work};
pub(crate) use pages::{prefer_huge_pages, prefetch, return_freed_memory};
pub(crate) use path::path_to;
pub(crate) use store::StateStore;
