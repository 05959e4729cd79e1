//! What is written as it is, though whoever gets the file should not find it so.

use super::Format;
use super::loss::is_kept;
use crate::puzzle::{Board, Collection, Level, StoredReplay, Warning};

/// Levels are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Caution {
    #[error("stored solutions that no longer solve their level: {count}, the first in level {first}")]
    BrokenSolutions { count: usize, first: usize },
    #[error(
        "levels with more targets than boxes, which other programs may refuse: {count}, the first is level {first}"
    )]
    SpareTargets { count: usize, first: usize },
    #[error(
        "levels with a gap in the outer wall, which other programs may refuse: {count}, the first is level {first}"
    )]
    OpenBorders { count: usize, first: usize },
}

#[derive(Default)]
struct Found {
    count: usize,
    first: Option<usize>,
}

impl Found {
    fn add(&mut self, count: usize, level: usize) {
        self.count += count;
        if count > 0 {
            self.first.get_or_insert(level);
        }
    }
}

/// What to tell about `collection` as `format` would hold it. Levels that could not be read are not judged.
pub(crate) fn cautions(collection: &Collection, format: Format) -> Vec<Caution> {
    let holds_solutions = matches!(format, Format::Ron | Format::Sok);
    let has_usual_rules = matches!(format, Format::Xsb | Format::Sok | Format::Slc);
    let is_judged = |level: &Level| !matches!(level.board, Board::Unreadable(_)) && is_kept(level, format);
    let [mut broken, mut spare, mut open] = <[Found; 3]>::default();
    for (number, level) in (1..).zip(&collection.levels).filter(|(_, level)| is_judged(level)) {
        if holds_solutions {
            broken.add(level.replay_stored().filter(StoredReplay::is_broken).count(), number);
        }
        if has_usual_rules {
            for (warning, _) in level.board.warnings() {
                spare.add(usize::from(warning == Warning::SpareTargets), number);
                open.add(usize::from(warning == Warning::OpenBorder), number);
            }
        }
    }
    let cautions = [
        broken.first.map(|first| Caution::BrokenSolutions { count: broken.count, first }),
        spare.first.map(|first| Caution::SpareTargets { count: spare.count, first }),
        open.first.map(|first| Caution::OpenBorders { count: open.count, first }),
    ];
    cautions.into_iter().flatten().collect()
}
