//! Read, solve and replay Sokoban levels, grid mazes and sliding-tile puzzles.
//!
//! [`format`](mod@format) turns bytes into a [`puzzle::Collection`] and back. A level's [`puzzle::Board`] may be half
//! drawn; checking it gives a [`puzzle::Puzzle`], which can be played move by move or handed to [`solver::solve`].
//! Turn off the default feature `gui` to leave the window out of the build.
//!
//! ```
#![doc = include_str!("../examples/solve.rs")]
//! ```

mod analysis;
#[cfg(any(test, feature = "gui"))]
mod builtin;
mod cli;
mod disk;
#[cfg(feature = "gui")]
mod editor;
pub mod format;
pub mod grid;
#[cfg(feature = "gui")]
mod gui;
#[cfg(feature = "gui")]
mod i18n;
mod picture;
#[cfg(feature = "gui")]
mod play;
pub mod puzzle;
mod screenshot;
mod search;
mod sokoban;
pub mod solver;
#[cfg(feature = "gui")]
mod storage;
mod webpage;
#[cfg(feature = "gui")]
mod workbench;

#[doc(hidden)]
pub use cli::run_program;
