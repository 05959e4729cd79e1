//! What a format cannot hold.

use std::collections::HashSet;

use serde::Serialize;

use super::rows::hidden_things;
use super::{Format, exercise, slc, sok};
use crate::puzzle::{About, Board, Collection, Level, Square};

/// One kind of thing that writing would leave out or change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Loss {
    #[error("mazes and sliding tiles are left out: {count}")]
    OtherKinds { count: usize },
    #[error("levels that could not be read are left out: {count}")]
    UnreadableLevels { count: usize },
    #[error("levels that cannot be written as plain text are left out: {count}")]
    NoExerciseForm { count: usize },
    #[error("stored solutions are left out: {count}")]
    Solutions { count: usize },
    #[error("titles are left out: {count}")]
    Titles { count: usize },
    #[error("authors are left out: {count}")]
    Authors { count: usize },
    #[error("notes are left out: {count}")]
    Notes { count: usize },
    #[error("metadata fields, such as dates, are left out: {count}")]
    Keys { count: usize },
    #[error("objects that share a cell with a wall or a box are left out; levels affected: {count}")]
    HiddenThings { count: usize },
    #[error("control characters are replaced; texts affected: {count}")]
    ControlCharacters { count: usize },
    #[error("duplicate titles have the level number added: {count}")]
    RepeatedTitles { count: usize },
    #[error("variants are left out: {count}")]
    Variants { count: usize },
}

/// Whether `format` can hold this level's board.
pub(crate) fn is_kept(level: &Level, format: Format) -> bool {
    match format {
        Format::Ron => true,
        Format::Xsb | Format::Sok => sok::holds_board(level),
        Format::Slc => matches!(level.board, Board::Sokoban(_)),
        Format::Text => exercise::holds_board(&level.board),
    }
}

/// What writing `collection` as `format` would lose. Empty when all of it would come back.
/// SLC gives a level with no title its number, which is no loss.
pub fn losses(collection: &Collection, format: Format) -> Vec<Loss> {
    if format == Format::Ron {
        return Vec::new();
    }
    let (kept, dropped): (Vec<&Level>, Vec<&Level>) =
        collection.levels.iter().partition(|level| is_kept(level, format));
    let mut losses = Vec::new();
    let mut note = |count: usize, loss: fn(usize) -> Loss| losses.extend((count > 0).then(|| loss(count)));

    let unreadable = dropped.iter().filter(|level| matches!(level.board, Board::Unreadable(_))).count();
    note(unreadable, |count| Loss::UnreadableLevels { count });
    if format == Format::Text {
        note(dropped.len() - unreadable, |count| Loss::NoExerciseForm { count });
    } else {
        note(dropped.len() - unreadable, |count| Loss::OtherKinds { count });
        note(kept.iter().filter(|level| hides_things(&level.board)).count(), |count| Loss::HiddenThings { count });
    }
    note(kept.iter().map(|level| level.variants.len()).sum(), |count| Loss::Variants { count });
    if format != Format::Sok {
        note(kept.iter().map(|level| level.solutions.len() + level.reverse_games.len()).sum(), |count| {
            Loss::Solutions { count }
        });
    }

    let own = &collection.about;
    let of_levels = || kept.iter().map(|level| &level.about);
    let count = |text: fn(&About) -> &String| of_levels().filter(|about| !text(about).is_empty()).count();
    let with_own = |text: fn(&About) -> &String| count(text) + usize::from(!text(own).is_empty());
    let level_keys: usize = of_levels().map(|about| about.keys.len()).sum();
    if format == Format::Text {
        note(with_own(|about| &about.title), |count| Loss::Titles { count });
        note(with_own(|about| &about.author), |count| Loss::Authors { count });
        note(with_own(|about| &about.notes), |count| Loss::Notes { count });
        note(level_keys + own.keys.len(), |count| Loss::Keys { count });
    } else if format == Format::Slc {
        let held_keys = || slc::held_keys(own).map(|(_, value)| value);
        let titles = || of_levels().map(|about| &about.title).filter(|title| !title.is_empty());
        note(titles().count() - HashSet::<_>::from_iter(titles()).len(), |count| Loss::RepeatedTitles { count });
        note(count(|about| &about.notes), |count| Loss::Notes { count });
        note(level_keys + own.keys.len() - held_keys().count(), |count| Loss::Keys { count });
        let names = of_levels().chain([own]).flat_map(|about| [&about.title, &about.author]);
        let changed = names.chain([&own.notes]).chain(held_keys()).filter(|text| text.contains(slc::is_forbidden));
        note(changed.count(), |count| Loss::ControlCharacters { count });
    }
    losses
}

fn hides_things(board: &Board) -> bool {
    board.squares().is_some_and(|grid| grid.values().iter().any(|&square| hidden_things(square) != Square::FLOOR))
}
