//! Writing a report.

use super::{MAX_REPORT_BYTES, StoredAttempt, StoredLevel, StoredReport, VERSION};

use crate::format::{Cause, Error, dashed_rows, tile_rows};
use crate::puzzle::{Attempt, PlayedLevel, TesterReport};

/// A space follows so many moves, for mail programs to wrap at.
const MOVES_IN_WORD: usize = 60;

/// It is an error if the text could not be read again.
pub(crate) fn write_report(report: &TesterReport) -> Result<String, Error> {
    let stored = StoredReport {
        songshu_report: VERSION,
        tester: report.tester.clone(),
        written: report.written,
        name: report.name.clone(),
        comment: report.comment.clone(),
        collection: report.collection.clone(),
        levels: report.levels.iter().map(stored_level).collect(),
    };
    let text = serde_json::to_string_pretty(&stored).expect("a report has no map") + "\n";
    if text.len() > MAX_REPORT_BYTES { Err(Cause::ReportTooLarge.into()) } else { Ok(text) }
}

fn stored_level(level: &PlayedLevel) -> StoredLevel {
    let board = level.start.board();
    StoredLevel {
        number: level.number,
        title: level.title.clone(),
        kind: board.kind(),
        rows: dashed_rows(board),
        goal: board.own_goal().into_iter().flat_map(tile_rows).collect(),
        rating: level.feedback.rating,
        comment: level.feedback.comment.clone(),
        attempts: level.attempts.iter().map(stored_attempt).collect(),
    }
}

fn stored_attempt(attempt: &Attempt) -> StoredAttempt {
    let words = attempt.letters.as_bytes().chunks(MOVES_IN_WORD).map(String::from_utf8_lossy);
    StoredAttempt {
        moves: Vec::from_iter(words).join(" "),
        seconds: (attempt.time.as_secs_f64() * 10.0).round() / 10.0,
        helped: attempt.is_helped,
    }
}
