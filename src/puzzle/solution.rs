//! The lists of moves that are stored with a level, and whether they still are what they claim to be.

use super::{Ending, Level, Replay, Step, directions};
use crate::grid::Direction;

/// A stored list of moves. It may be unfinished or illegal: replay it to learn which.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// Its name, which may be empty.
    pub name: String,
    /// The squirrel's moves, or the blank's.
    pub moves: Vec<Direction>,
    /// Free text, of any number of lines.
    pub notes: String,
    /// For a saved game with moves to redo: how many of the moves are made. SOK marks that place with `*`.
    pub(crate) position: Option<usize>,
    /// Once an edit has broken the list, no replay can tell which moves were its pushes.
    pub(crate) capitals: Capitals,
}

impl Solution {
    /// A solution with no notes.
    pub fn new(name: impl Into<String>, moves: Vec<Direction>) -> Self {
        Self { name: name.into(), moves, ..Self::default() }
    }

    pub(crate) fn of_steps(name: impl Into<String>, steps: &[Step]) -> Self {
        let mut solution = Self::new(name, Vec::new());
        solution.set_steps(steps);
        solution
    }

    /// Replaces the moves, and keeps the words.
    pub(crate) fn set_steps(&mut self, steps: &[Step]) {
        self.moves = directions(steps);
        self.capitals = Capitals::default();
        self.capitals.extend(steps.iter().map(|step| step.is_push));
        self.position = None;
    }

    /// The moves as they were written or made, if that is known.
    pub(crate) fn written_steps(&self) -> Option<impl Iterator<Item = Step>> {
        let step = |(index, &direction)| Step { direction, is_push: self.capitals.get(index) };
        (self.capitals.len == self.moves.len()).then(|| self.moves.iter().enumerate().map(step))
    }

    /// Whether its `*` or its name says that it is a game under way, which need not solve the level.
    fn is_saved_game(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_named_so = ["snapshot", "save", "快照"].iter().any(|word| name.contains(word));
        self.position.is_some() || is_named_so || name.starts_with("game ")
    }
}

/// Lists that differ only in their capitals are equal.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, moves, notes, position, capitals: _ } = self;
        *name == other.name && *moves == other.moves && *notes == other.notes && *position == other.position
    }
}

impl Eq for Solution {}

/// One bit for each move: whether its letter is a capital.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Capitals {
    bits: Vec<u8>,
    len: usize,
}

impl Capitals {
    fn get(&self, index: usize) -> bool {
        self.bits[index / 8] & (1 << (index % 8)) != 0
    }

    pub(super) fn bytes(&self) -> usize {
        self.bits.capacity()
    }
}

impl Extend<bool> for Capitals {
    fn extend<I: IntoIterator<Item = bool>>(&mut self, capitals: I) {
        for is_capital in capitals {
            if self.len.is_multiple_of(8) {
                self.bits.push(0);
            }
            self.bits[self.len / 8] |= u8::from(is_capital) << (self.len % 8);
            self.len += 1;
        }
    }
}

/// A game of Sokoban played backward, which starts with the boxes on the targets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReverseGame {
    pub(crate) name: String,
    /// As SOK spells them, without run lengths: `lurd` in capitals for a pull, a jump's steps in `[` and `]`, and
    /// perhaps a `*` at the current position. They begin with a jump, if only an empty one.
    pub(crate) letters: String,
    pub(crate) notes: String,
    /// How many of the level's solutions stand before it in a file.
    pub(crate) after_solutions: usize,
}

impl ReverseGame {
    fn is_saved_game(&self) -> bool {
        let claims_to_solve = self.name.is_empty() || self.name.to_lowercase().contains("solution");
        self.letters.contains('*') || !claims_to_solve
    }

    /// The steps of jumps are no moves.
    fn move_count(&self) -> usize {
        let moves = self.letters.split('[').filter_map(|part| Some(part.split_once(']')?.1));
        moves.map(|letters| letters.matches(char::is_alphabetic).count()).sum()
    }
}

/// A stored list, replayed on its level.
pub(crate) struct StoredReplay<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_reverse: bool,
    pub(crate) move_count: usize,
    pub(crate) replay: Replay,
    is_saved_game: bool,
}

impl StoredReplay<'_> {
    /// A saved game need only be legal. Any other list must solve the level.
    pub(crate) fn is_broken(&self) -> bool {
        match self.replay.ending {
            Ending::Solved => false,
            Ending::Unfinished => !self.is_saved_game,
            Ending::Illegal => true,
        }
    }
}

impl Level {
    /// The solutions, and then the reverse games. No move is legal on a board that cannot be played.
    pub(crate) fn replay_stored(&self) -> impl Iterator<Item = StoredReplay<'_>> {
        let count = self.solutions.len() + self.reverse_games.len();
        let puzzle = if count > 0 { self.board.check().ok() } else { None };
        let illegal = || Replay { steps: Vec::new(), ending: Ending::Illegal };
        (0..count).map(move |index| match self.solutions.get(index) {
            Some(solution) => StoredReplay {
                name: &solution.name,
                is_reverse: false,
                move_count: solution.moves.len(),
                replay: puzzle.as_ref().map_or_else(illegal, |puzzle| puzzle.replay(solution.moves.iter().copied())),
                is_saved_game: solution.is_saved_game(),
            },
            None => {
                let game = &self.reverse_games[index - self.solutions.len()];
                StoredReplay {
                    name: &game.name,
                    is_reverse: true,
                    move_count: game.move_count(),
                    replay: puzzle.as_ref().map_or_else(illegal, |puzzle| puzzle.replay_reverse(&game.letters)),
                    is_saved_game: game.is_saved_game(),
                }
            }
        })
    }
}
