//! The searches for Sokoban, all built on [`crate::sokoban`].
//!
//! | module | its job |
//! |---|---|
//! | `scheduler` | gives the engines their turns, and keeps what they find in the verdict |
//! | `optimal` | the engines that raise the lower bounds |
//! | `any` | those that find a first solution |
//! | `vicinity` | the one that improves a solution |
//! | `refute` | those that prove a part of the level lost |
//! | `bfs` | plain breadth-first search, which runs only by name |

mod any;
pub(super) mod bfs;
mod cost;
mod optimal;
mod refute;
pub(super) mod scheduler;
#[cfg(test)]
mod tests;
mod vicinity;

#[cfg(feature = "gui")]
pub(super) use bfs::watch_bfs;
pub(crate) use optimal::sample_best;
