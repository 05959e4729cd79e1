//! Boards with their words and stored solutions.

use super::{Board, Ending, Puzzle, ReverseGame, Solution, Step, Variants};

/// The words that go with a level or a collection. Any of them may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Its name.
    pub title: String,
    /// Who made it.
    pub author: String,
    /// Free text, of any number of lines.
    pub notes: String,
    /// Keys that mean nothing to us, such as `Date`, with their values, in file order.
    pub keys: Vec<(String, String)>,
}

impl About {
    /// Appends `text` to the notes, on a line of its own.
    pub(crate) fn add_note(&mut self, text: &str) {
        if !self.notes.is_empty() && !text.is_empty() {
            self.notes.push('\n');
        }
        self.notes.push_str(text);
    }
}

/// What claims a copyright, in lowercase.
pub(crate) const COPYRIGHT_MARKS: [&str; 3] = ["copyright", "(c)", "©"];

pub(crate) fn has_copyright_mark(text: &str) -> bool {
    let lowercase = text.to_lowercase();
    COPYRIGHT_MARKS.iter().any(|mark| lowercase.contains(mark))
}

/// One board with its words and solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Title, author and notes.
    pub about: About,
    /// The starting position.
    pub board: Board,
    /// Stored move lists.
    pub solutions: Vec<Solution>,
    pub(crate) reverse_games: Vec<ReverseGame>,
    pub(crate) variants: Variants,
}

impl Level {
    /// A level with no words and no solutions.
    pub fn new(board: Board) -> Self {
        Self {
            about: About::default(),
            board,
            solutions: Vec::new(),
            reverse_games: Vec::new(),
            variants: Variants::default(),
        }
    }

    /// About how much memory it takes, with what the allocator adds to each of its parts.
    pub(crate) fn memory_bytes(&self) -> usize {
        let block = |bytes: usize| if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) };
        let text = |text: &String| size_of::<String>() + block(text.capacity());
        let About { title, author, notes, keys } = &self.about;
        let words = [title, author, notes].map(|text| block(text.capacity()));
        let keys = keys.iter().map(|(name, value)| text(name) + text(value));
        let solutions = self.solutions.iter().map(|Solution { name, moves, notes, capitals, .. }| {
            size_of::<Solution>() + text(name) + block(moves.capacity()) + block(capitals.bytes()) + text(notes)
        });
        let games = self.reverse_games.iter().map(|game| text(&game.name) + text(&game.letters) + text(&game.notes));
        let board = match &self.board {
            Board::Unreadable(unreadable) => size_of::<Self>() + unreadable.rows.iter().map(text).sum::<usize>(),
            board => block(board.size().area()),
        };
        let variants: usize = self.variants.iter().map(Self::memory_bytes).sum();
        size_of::<Self>()
            + board
            + variants
            + words.into_iter().chain(keys).chain(solutions).chain(games).sum::<usize>()
    }

    /// Of the stored solutions that solve `puzzle`, which is this level's, the first with the least `cost`.
    pub(crate) fn best_solution<K: Ord>(&self, puzzle: &Puzzle, cost: impl Fn(&[Step]) -> K) -> Option<Vec<Step>> {
        let replays = self.solutions.iter().map(|stored| puzzle.replay(stored.moves.iter().copied()));
        replays
            .filter(|replay| replay.ending == Ending::Solved)
            .map(|replay| replay.steps)
            .min_by_key(|steps| cost(steps))
    }
}

/// What one file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// Title, author and notes of the whole.
    pub about: About,
    /// The levels, in file order.
    pub levels: Vec<Level>,
}

impl Collection {
    /// A collection with no words.
    pub fn new(levels: Vec<Level>) -> Self {
        Self { about: About::default(), levels }
    }

    /// The same levels and variants, with no stored solutions or games.
    pub(crate) fn without_solutions(self) -> Self {
        fn bare(level: Level) -> Level {
            let variants: Vec<Level> = level.variants.iter().cloned().map(bare).collect();
            Level { about: level.about, variants: variants.into(), ..Level::new(level.board) }
        }
        Self { about: self.about, levels: self.levels.into_iter().map(bare).collect() }
    }
}
