//! What the window keeps in its data folder: recovery copies and the player's progress.

pub(crate) mod progress;
mod recovery;

pub(crate) use recovery::{Orphan, Recovery};
