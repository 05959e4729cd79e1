//! What a tester did: attempts with their wrong turns, and the report that carries them.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Puzzle, Step};
use crate::grid::Symmetry;

/// The letter that takes back one move.
pub(crate) const UNDO: char = 'z';
/// The stars that a tester can give a level.
pub(crate) const RATINGS: RangeInclusive<u8> = 1..=5;

/// One letter of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) step: Step,
    /// Whether the step is taken back.
    pub(crate) is_undo: bool,
}

/// A game from the start to a win, to a restart, or to where it was left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Attempt {
    /// Legal moves as `lurd`, in capitals for a push, and [`UNDO`] for each move that was taken back.
    pub(crate) letters: String,
    /// Without the breaks.
    pub(crate) time: Duration,
    /// Whether the last position is solved.
    pub(crate) is_won: bool,
    /// Whether a hint, the solver or a paste made some of the moves.
    pub(crate) is_helped: bool,
}

impl Attempt {
    pub(crate) fn is_own_win(&self) -> bool {
        self.is_won && !self.is_helped
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        let mut made = Vec::new();
        self.letters.chars().filter_map(move |letter| match Step::from_letter(letter) {
            Some(step) => {
                made.push(step);
                Some(Action { step, is_undo: false })
            }
            None => made.pop().map(|step| Action { step, is_undo: true }),
        })
    }

    /// The moves that were not taken back.
    pub(crate) fn line(&self) -> Vec<Step> {
        without_undone(self.actions())
    }

    #[cfg(feature = "gui")]
    pub(crate) fn undos(&self) -> usize {
        self.letters.matches(UNDO).count()
    }

    /// Whether it is `earlier`, or `earlier` played on.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        self.letters.starts_with(&earlier.letters)
    }

    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        Self { letters: turned_letters(&self.letters, symmetry), ..*self }
    }
}

/// The moves that lead straight to where `actions` end.
pub(crate) fn without_undone(actions: impl Iterator<Item = Action>) -> Vec<Step> {
    let mut line = Vec::new();
    for Action { step, is_undo } in actions {
        if is_undo {
            line.pop();
        } else {
            line.push(step);
        }
    }
    line
}

/// Any sign that is no move stays as it is.
pub(super) fn turned_letters(letters: &str, symmetry: Symmetry) -> String {
    let turned = |step: Step| Step { direction: symmetry.direction(step.direction), ..step }.letter();
    letters.chars().map(|letter| Step::from_letter(letter).map_or(letter, turned)).collect()
}

/// What a tester says of a level. Both parts are optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Feedback {
    /// Within [`RATINGS`].
    pub(crate) rating: Option<u8>,
    pub(crate) comment: String,
}

/// One level of a report, as the tester had it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedLevel {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) title: String,
    pub(crate) start: Puzzle,
    /// Oldest first. None is empty.
    pub(crate) attempts: Vec<Attempt>,
    pub(crate) feedback: Feedback,
}

/// All that one tester has done in a collection so far. A later report repeats it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TesterReport {
    /// Random, and the same in all of the tester's reports.
    pub(crate) tester: String,
    /// In seconds since 1970, by the tester's clock.
    pub(crate) written: u64,
    pub(crate) name: String,
    pub(crate) comment: String,
    /// Its title, or else the name of its file.
    pub(crate) collection: String,
    pub(crate) levels: Vec<PlayedLevel>,
}

impl TesterReport {
    /// About how much memory it takes.
    pub(crate) fn memory_bytes(&self) -> usize {
        let attempt_bytes = |attempt: &Attempt| size_of::<Attempt>() + attempt.letters.capacity().max(32);
        let level_bytes = |level: &PlayedLevel| {
            let words = level.title.len() + level.feedback.comment.len();
            let attempts: usize = level.attempts.iter().map(attempt_bytes).sum();
            size_of::<PlayedLevel>() + level.start.board().size().area() + words + attempts
        };
        self.name.len() + self.comment.len() + self.levels.iter().map(level_bytes).sum::<usize>()
    }
}
