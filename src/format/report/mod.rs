//! Testers' reports, which are JSON. `docs/formats.md` describes them.

mod read;
#[cfg(any(feature = "gui", test, fuzzing))]
mod write;

use serde::{Deserialize, Serialize};

pub(super) use read::{holds_report, read_text};
#[cfg(any(feature = "gui", test, fuzzing))]
pub(crate) use write::write_report;

use crate::puzzle::Kind;

const VERSION: u64 = 1;
pub(super) const MAX_REPORT_MEBIBYTES: usize = 8;
/// The most bytes in a file or a paste of reports.
pub(super) const MAX_REPORT_BYTES: usize = MAX_REPORT_MEBIBYTES << 20;
/// The most in one file or paste, since each becomes a file of its own.
pub(super) const MAX_REPORTS: usize = 1000;
#[cfg(feature = "gui")]
pub(crate) const REPORT_EXTENSION: &str = "json";

#[derive(Serialize, Deserialize)]
struct StoredReport {
    /// The version.
    songshu_report: u64,
    tester: String,
    written: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default)]
    collection: String,
    levels: Vec<StoredLevel>,
}

#[derive(Serialize, Deserialize)]
struct StoredLevel {
    number: usize,
    #[serde(default)]
    title: String,
    kind: Kind,
    rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    goal: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rating: Option<u8>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default)]
    attempts: Vec<StoredAttempt>,
}

#[derive(Serialize, Deserialize)]
struct StoredAttempt {
    moves: String,
    seconds: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    helped: bool,
}
