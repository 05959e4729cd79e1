//! A stored list of moves as letters.

use rustc_hash::FxHashSet;

use super::runs::{MOVES_PER_LINE, wrapped};
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::{Board, Level, Solution, Square, Step};

pub(super) struct Spelled {
    pub(super) lines: Vec<String>,
    /// Whether the moves solve a Sokoban level.
    pub(super) solves: bool,
}

/// Spells the solutions of one board.
pub(super) struct Speller<'a> {
    has_boxes: bool,
    start: Option<Start<'a>>,
}

/// A Sokoban level with a squirrel.
struct Start<'a> {
    grid: &'a Grid<Square>,
    squirrel: Cell,
    loose_boxes: usize,
}

impl<'a> Speller<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let start = match &level.board {
            Board::Sokoban(grid) if !level.solutions.is_empty() => Start::of(grid),
            _ => None,
        };
        Self { has_boxes: level.board.kind().has_boxes(), start }
    }

    /// The capitals of a list that solves the level are its pushes. Any other list stays as it was written.
    pub(super) fn spell(&self, solution: &Solution) -> Spelled {
        let (mut letters, solves) = match &self.start {
            Some(start) => start.play(&solution.moves),
            None => (solution.moves.iter().map(|direction| direction.letter()).collect(), false),
        };
        if self.has_boxes
            && !solves
            && let Some(steps) = solution.written_steps()
        {
            letters = steps.map(Step::letter).collect();
        }
        let mut lines = wrapped(&letters);
        if let Some(made) = solution.position.filter(|&made| made <= letters.len() && !lines.is_empty()) {
            let line = made.saturating_sub(1) / MOVES_PER_LINE;
            lines[line].insert(made - line * MOVES_PER_LINE, '*');
        }
        Spelled { lines, solves }
    }
}

impl<'a> Start<'a> {
    fn of(grid: &'a Grid<Square>) -> Option<Self> {
        let squirrel = grid.cells_where(|square| square.has(Square::SQUIRREL)).next()?;
        Some(Self { grid, squirrel, loose_boxes: grid.cells_where(|square| square.is_loose_box()).count() })
    }

    /// The letters, with capitals for the pushes up to the first illegal move, and whether they solve the level.
    ///
    /// A replay would copy the board, which costs too much when a huge one has many short lists.
    fn play(&self, moves: &[Direction]) -> (String, bool) {
        let Self { grid, mut squirrel, mut loose_boxes } = *self;
        // The cells that have gained or lost a box.
        let mut changed = FxHashSet::default();
        let mut make = |direction| {
            let has_box = |cell| grid[cell].has(Square::BOX) != changed.contains(&cell);
            let beside = |cell| grid.size().step(cell, direction).filter(|&next| !grid[next].has(Square::WALL));
            squirrel = beside(squirrel)?;
            let is_push = has_box(squirrel);
            if is_push {
                let beyond = beside(squirrel).filter(|&cell| !has_box(cell))?;
                loose_boxes += usize::from(grid[squirrel].has(Square::TARGET));
                loose_boxes -= usize::from(grid[beyond].has(Square::TARGET));
                for cell in [squirrel, beyond] {
                    if !changed.remove(&cell) {
                        changed.insert(cell);
                    }
                }
            }
            Some(Step { direction, is_push }.letter())
        };
        let mut letters: String = moves.iter().map_while(|&direction| make(direction)).collect();
        let made = letters.len();
        letters.extend(moves[made..].iter().map(|direction| direction.letter()));
        (letters, made == moves.len() && loose_boxes == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Ending, random, spell};

    #[test]
    fn the_pushes_and_the_ending_are_those_of_the_plain_rules() {
        let (mut random, mut solved) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..3000 {
            let puzzle = random::sokoban(&mut random, 4, 2);
            let moves: Vec<Direction> = (0..random.usize(..6)).map(|_| Direction::ALL[random.usize(..4)]).collect();
            let (letters, solves) = Start::of(puzzle.board().squares().unwrap()).unwrap().play(&moves);
            let replay = puzzle.replay(moves);
            assert!(letters.starts_with(&spell(&replay.steps)));
            assert_eq!(solves, replay.ending == Ending::Solved);
            solved += usize::from(solves && letters.contains(char::is_uppercase));
        }
        assert!(solved > 5, "{solved}");
    }
}
