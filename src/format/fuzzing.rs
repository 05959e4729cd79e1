//! What the targets in `fuzz/` check. It lives here to reach the readers that the library does not export.

use super::{
    Format, Loss, Pasted, ReadOptions, Weight, level_text, losses, read, read_pasted, read_squares, read_tiles,
    reports_within, squares_text, write, write_report,
};
use crate::puzzle::{Attempt, Board, Collection, Ending, Fault, PlayedLevel, TesterReport, directions};

/// Larger collections come from run lengths alone, and writing them would only slow the search.
const MOST_CELLS_AND_MOVES: usize = 20_000;

/// Reads a file. What opens must come back from RON exactly, and from other formats as far as they promise.
pub fn check_file(bytes: &[u8]) {
    if let Ok(loaded) = read(bytes, &ReadOptions::default()) {
        check_round_trips(&loaded.collection);
    }
}

/// Gives a text to each reader of the clipboard and of the window's fields.
pub fn check_typed(text: &str) {
    let _ = read_tiles(text);
    if let Some(grid) = read_squares(text) {
        assert_eq!(read_squares(&squares_text(&grid)), Some(grid));
    }
    if let Ok(Pasted::Levels(collection)) = read_pasted(text, None) {
        check_round_trips(&collection);
        let copy = read_pasted(&level_text(&collection.levels[0]), None);
        assert!(
            matches!(copy, Ok(Pasted::Levels(copy)) if copy.levels[0].board.size() == collection.levels[0].board.size())
        );
    }
}

/// Reads testers' reports. What opens must come back as it was, and its attempts must end as the plain rules say.
pub fn check_report(bytes: &[u8]) {
    for report in reports_within(bytes, usize::MAX).into_iter().flatten() {
        let Ok(text) = write_report(&report) else { continue };
        let back = reports_within(text.as_bytes(), usize::MAX).expect("what was written can be read");
        let games = |report: &TesterReport| {
            let game = |attempt: &Attempt| (attempt.letters.clone(), attempt.is_won);
            let of_level = |level: &PlayedLevel| (level.start.clone(), Vec::from_iter(level.attempts.iter().map(game)));
            Vec::from_iter(report.levels.iter().map(of_level))
        };
        assert_eq!(Vec::from_iter(back.iter().map(games)), [games(&report)]);
        for (level, attempt) in
            report.levels.iter().flat_map(|level| level.attempts.iter().map(move |one| (level, one)))
        {
            let line = attempt.line();
            let ending = level.start.replay(directions(&line)).ending;
            assert_ne!(ending, Ending::Illegal);
            assert_eq!(attempt.is_won, ending == Ending::Solved && !line.is_empty());
        }
    }
}

fn check_round_trips(collection: &Collection) {
    assert_eq!(Weight::of_collection(collection).check(), Ok(()));
    let moves = collection.levels.iter().flat_map(|level| &level.solutions).map(|solution| solution.moves.len());
    if collection.levels.iter().map(|level| level.board.size().area()).chain(moves).sum::<usize>()
        > MOST_CELLS_AND_MOVES
    {
        return;
    }
    for format in Format::ALL {
        let losses = losses(collection, format);
        let dropped = losses.iter().map(|loss| match loss {
            Loss::OtherKinds { count } | Loss::UnreadableLevels { count } | Loss::NoExerciseForm { count } => *count,
            _ => 0,
        });
        let kept = collection.levels.len() - dropped.sum::<usize>();
        if kept == 0 {
            continue;
        }
        let bytes = write(collection, format).expect("what was read can be written");
        let back = read(&bytes, &ReadOptions::default()).expect("what was written can be read").collection;
        assert_eq!(back.levels.len(), kept, "{format:?}");
        if format == Format::Ron {
            assert_eq!(&back, collection);
        } else if format == Format::Slc {
            // Its `Id`s number the levels that have no title, and its keys have a fixed order.
            let boards =
                |collection: &Collection| Vec::from_iter(collection.levels.iter().map(|level| level.board.clone()));
            assert!(!losses.is_empty() || boards(&back) == boards(collection));
        } else if losses.is_empty() {
            assert_eq!(without_faults(back), without_faults(collection.clone()), "{format:?}");
        }
    }
}

/// A broken level's fault names its line, which differs from file to file.
fn without_faults(mut collection: Collection) -> Collection {
    for level in &mut collection.levels {
        if let Board::Unreadable(unreadable) = &mut level.board {
            unreadable.fault = Fault::Incomplete { line: 0 };
        }
    }
    collection
}
