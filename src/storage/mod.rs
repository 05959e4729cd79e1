//! What the window keeps in its data folder: recovery copies, the player's progress and testers' reports.

pub(crate) mod progress;
mod recovery;
mod reports;

pub(crate) use recovery::{Orphan, Recovery};
pub(crate) use reports::ReportFolder;
