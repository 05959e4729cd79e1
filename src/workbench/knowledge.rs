//! The one store of what is known of each board. Every view reads it, and every search starts from it and adds to it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::analysis::{Count, Difficulty, Generated, Verdict};
use crate::editor::{BoardId, Entry};
use crate::puzzle::{Puzzle, Step};
use crate::search::{Budget, Stop};

/// Beyond about this much, the boards that have gone unused the longest are forgotten.
const MOST_BYTES: usize = 128 << 20;

/// What is known of one board. The default knows nothing.
#[derive(Clone, Default)]
pub(crate) struct Figures {
    pub(crate) verdict: Verdict,
    pub(crate) difficulty: Option<Difficulty>,
    /// Whether the live search has run to its end.
    pub(super) is_searched: bool,
    /// Whether a check has run to its end.
    pub(super) is_checked: bool,
}

impl Figures {
    /// Orders boards by their difficulty.
    pub(crate) fn difficulty_key(&self) -> Option<usize> {
        self.difficulty.map(|difficulty| (difficulty.score() * 10.0).round() as usize)
    }

    /// With its place in a map that may be half empty.
    fn bytes(&self) -> usize {
        let moves = |count| self.verdict.length(count).map_or(0, |length| length.moves);
        2 * size_of::<(BoardId, Self)>() + (moves(Count::Pushes) + moves(Count::Moves)) * size_of::<Step>()
    }

    /// That a search was cancelled says nothing of the board.
    fn learn(&mut self, news: &Verdict) {
        self.verdict.take_solutions(news);
        self.verdict.take_bounds(news);
        if let Some(limit) = news.stopped_by().filter(|&cause| cause != Stop::Cancelled) {
            self.verdict.note_stop(limit);
        }
    }
}

/// A board moves to `recent` whenever it is used. When that is full it becomes `older`, and what was there is dropped.
#[derive(Default)]
struct Generations {
    recent: FxHashMap<BoardId, Figures>,
    recent_bytes: usize,
    older: FxHashMap<BoardId, Figures>,
}

impl Generations {
    fn take(&mut self, board: BoardId) -> Option<Figures> {
        let recent = self.recent.remove(&board);
        self.recent_bytes -= recent.as_ref().map_or(0, Figures::bytes);
        recent.or_else(|| self.older.remove(&board))
    }

    fn put(&mut self, board: BoardId, figures: Figures) {
        if self.recent_bytes + figures.bytes() > MOST_BYTES / 2 {
            self.older = std::mem::take(&mut self.recent);
            self.recent_bytes = 0;
        }
        self.recent_bytes += figures.bytes();
        self.recent.insert(board, figures);
    }
}

/// Clones share it, on any thread. It is never locked during a search.
///
/// What it holds is true of the board itself, whichever level, variant or file has that board. So no answer comes too
/// late or lands in the wrong place.
#[derive(Clone, Default)]
pub(crate) struct Knowledge(Arc<Mutex<Generations>>);

impl Knowledge {
    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn of(&self, board: BoardId) -> Figures {
        self.find(board).unwrap_or_default()
    }

    /// `None` for a board that nothing was ever noted of.
    pub(super) fn find(&self, board: BoardId) -> Option<Figures> {
        let mut generations = self.lock();
        let figures = generations.take(board)?;
        generations.put(board, figures.clone());
        Some(figures)
    }

    /// `change` must be quick.
    pub(super) fn note<T>(&self, board: BoardId, change: impl FnOnce(&mut Figures) -> T) -> T {
        let mut generations = self.lock();
        let mut figures = generations.take(board).unwrap_or_default();
        let result = change(&mut figures);
        generations.put(board, figures);
        result
    }

    /// Gives all that is then known.
    pub(super) fn add(&self, board: BoardId, news: &Verdict) -> Figures {
        self.note(board, |figures| {
            figures.learn(news);
            figures.clone()
        })
    }

    /// Gives the difficulty that is then known.
    pub(super) fn add_rated(
        &self,
        board: BoardId,
        news: &Verdict,
        difficulty: Option<Difficulty>,
    ) -> Option<Difficulty> {
        self.note(board, |figures| {
            figures.learn(news);
            figures.difficulty = figures.difficulty.or(difficulty);
            figures.difficulty
        })
    }

    /// Keeps what the generator knows of its level, and gives the level.
    pub(crate) fn add_generated(&self, Generated { level, least_pushes, difficulty }: Generated) -> Entry {
        let puzzle = level.board.check().expect("a generated level has no fault");
        let mut verdict = Verdict::from_stored(&level, &puzzle);
        verdict.raise(Count::Pushes, least_pushes);
        let entry = Entry::new(level);
        self.add_rated(entry.board_id(), &verdict, Some(difficulty));
        entry
    }

    /// Lets `search` go on from the board's verdict, and keeps what it finds. Gives the verdict after that.
    pub(super) fn improve(&self, board: BoardId, search: impl FnOnce(&mut Verdict)) -> Verdict {
        let mut verdict = self.of(board).verdict;
        search(&mut verdict);
        self.add(board, &verdict).verdict
    }

    /// The difficulty of a Sokoban level that is known to be solvable. It is worked out once, which may take seconds.
    pub(super) fn rate(&self, puzzle: &Puzzle, budget: &Budget) -> Option<Difficulty> {
        let board = BoardId::of(puzzle.board());
        let Figures { mut verdict, difficulty, .. } = self.of(board);
        if difficulty.is_some() || verdict.is_solvable() != Some(true) {
            return difficulty;
        }
        let rated = Difficulty::of(puzzle, &mut verdict, budget).ok().flatten();
        self.add_rated(board, &verdict, rated)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::puzzle::Board;

    #[test]
    fn the_boards_that_go_unused_are_forgotten_first() {
        let knowledge = Knowledge::default();
        let long = Verdict::solved_by(&vec![Step { direction: Direction::Left, is_push: false }; 1 << 20]);
        let board = |length: usize| BoardId::of(&Board::maze(&format!("@{}.", " ".repeat(length))));
        for length in 0..100 {
            knowledge.add(board(length), &long);
            assert!(knowledge.find(board(0)).is_some());
            let generations = knowledge.lock();
            let kept = generations.recent.values().chain(generations.older.values());
            assert!(kept.map(Figures::bytes).sum::<usize>() <= MOST_BYTES);
        }
        assert!(knowledge.find(board(1)).is_none() && knowledge.find(board(99)).is_some());
    }
}
