//! A game as text, apart from its board.

use serde::{Deserialize, Serialize};

use super::attempt::turned_letters;
use super::{Step, spell};
use crate::grid::Symmetry;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedGame {
    /// As SOK spells a game: `lurd`, in capitals where a box moves, with `*` at the current position unless that is
    /// the end. A reverse game begins with the squirrel's jump from the level's start, in `[` and `]`.
    pub(crate) letters: String,
    /// A sign for each move: whose gesture it begins, or `.` within a gesture. A move without one is the player's.
    pub(crate) gestures: String,
    /// For a reverse game that does not begin at the level's usual solved position: the moves from its start to there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lead_in: Option<String>,
}

impl SavedGame {
    pub(crate) fn of_letters(letters: String) -> Self {
        Self { letters, ..Self::default() }
    }

    pub(crate) fn of_steps(steps: &[Step]) -> Self {
        Self::of_letters(spell(steps))
    }

    pub(crate) fn is_reverse(&self) -> bool {
        self.letters.starts_with('[')
    }

    /// The letters after the first jump.
    fn body(&self) -> &str {
        self.letters.split_once(']').map_or(&self.letters, |(_, body)| body)
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.body().contains(char::is_alphabetic)
    }

    /// The moves and the pushes up to the current position.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let made = self.body().split('*').next().unwrap_or_default();
        (made.matches(char::is_alphabetic).count(), made.matches(char::is_uppercase).count())
    }

    fn line(&self) -> impl Iterator<Item = u8> {
        self.letters.bytes().filter(|&letter| letter != b'*')
    }

    /// How many of `other`'s moves, counted from where the two part, this game lacks.
    pub(crate) fn lacks(&self, other: &Self) -> usize {
        let common = self.line().zip(other.line()).take_while(|(own, theirs)| own == theirs);
        let shared = if self.lead_in == other.lead_in { common.count() } else { 0 };
        if other.is_empty() { 0 } else { other.line().count() - shared }
    }

    /// Whether this game begins with all of `other`'s moves.
    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.lacks(other) == 0
    }

    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        Self {
            letters: turned_letters(&self.letters, symmetry),
            gestures: self.gestures.clone(),
            lead_in: self.lead_in.as_ref().map(|letters| turned_letters(letters, symmetry)),
        }
    }
}
