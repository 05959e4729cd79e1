//! The player's attempts at the open collection, as a report for its designer.

use rustc_hash::FxHashMap;

use super::Player;
use crate::editor::{BoardId, Document, Entry};
use crate::puzzle::{Feedback, PlayedLevel, TesterReport};
use crate::storage::progress::BoardKey;

/// What the player adds to a report in words. All of it is optional.
#[derive(Clone, Default)]
pub(crate) struct Remarks {
    pub(crate) name: String,
    pub(crate) comment: String,
    pub(crate) levels: FxHashMap<BoardId, Feedback>,
}

impl Player {
    pub(crate) fn remarks(&self) -> &Remarks {
        &self.remarks
    }

    pub(in crate::workbench) fn set_remarks(&mut self, remarks: Remarks) {
        self.remarks = remarks;
    }

    pub(crate) fn has_attempts(&self, entry: &Entry) -> bool {
        self.results(entry).is_some_and(|record| !record.attempts.is_empty())
    }

    /// What fills in the words and the levels of `heading`. It is too slow for the window's thread.
    pub(in crate::workbench) fn report(
        &self,
        heading: TesterReport,
        document: &Document,
    ) -> impl FnOnce() -> TesterReport + Send + use<> {
        let Remarks { name, comment, levels: mut feedback } = self.remarks.clone();
        let with_record = |(number, entry): (usize, &Entry)| {
            let record = self.solved.record(entry, &self.progress).filter(|record| !record.attempts.is_empty())?;
            Some((number, entry.clone(), record.clone()))
        };
        let played = Vec::from_iter((1..).zip(document.entries()).filter_map(with_record));
        move || {
            let mut levels = Vec::new();
            for (number, entry, record) in played {
                let Ok(start) = entry.level.board.check() else { continue };
                let as_drawn = BoardKey::of(start.board()).symmetry.inverse();
                levels.push(PlayedLevel {
                    number,
                    title: entry.level.about.title.clone(),
                    start,
                    attempts: record.attempts.iter().map(|kept| kept.attempt.turned(as_drawn)).collect(),
                    feedback: feedback.remove(&entry.board_id()).unwrap_or_default(),
                });
            }
            TesterReport { name: name.trim().into(), comment: comment.trim().into(), levels, ..heading }
        }
    }
}
