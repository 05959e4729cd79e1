//! The slow, obvious rules. Solvers have their own fast ones, and every answer is replayed through these.

use super::{Board, Fault, Kind, Square, Tile};
use crate::grid::{Cell, Direction};

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where the squirrel went, or the blank.
    pub direction: Direction,
    /// Whether a box moved with it.
    pub is_push: bool,
}

impl Step {
    /// The inverse of [`Step::letter`].
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Some(Self { direction: Direction::from_letter(letter)?, is_push: letter.is_uppercase() })
    }

    /// One of `lurd`, in capitals for a push.
    pub const fn letter(self) -> char {
        if self.is_push { self.direction.letter().to_ascii_uppercase() } else { self.direction.letter() }
    }
}

/// The steps as `lurd` letters, with capitals for pushes.
pub fn spell(steps: &[Step]) -> String {
    steps.iter().map(|step| step.letter()).collect()
}

pub(crate) fn count_pushes(steps: &[Step]) -> usize {
    steps.iter().filter(|step| step.is_push).count()
}

pub(crate) fn directions(steps: &[Step]) -> Vec<Direction> {
    steps.iter().map(|step| step.direction).collect()
}

/// How a list of moves ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every move is legal, and the last position is solved.
    Solved,
    /// Every move is legal, but the last position is not solved.
    Unfinished,
    /// The move after the last of [`Replay::steps`] cannot be made.
    Illegal,
}

/// What came of playing a list of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The moves up to the first illegal one.
    pub steps: Vec<Step>,
    /// How it ended.
    pub ending: Ending,
}

/// A position without faults. Moves keep it so.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    board: Board,
    mover: Cell,
}

impl Board {
    /// The puzzle that starts from this board, or every fault.
    pub fn check(&self) -> Result<Puzzle, Vec<Fault>> {
        let faults = self.faults();
        let mover = match self.squares() {
            Some(grid) => grid.cells_where(|square| square.has(Square::SQUIRREL)).next(),
            None => self.tile_grid().and_then(|grid| grid.cells_where(|&tile| tile == Tile::BLANK).next()),
        };
        match mover {
            Some(mover) if faults.is_empty() => Ok(Puzzle { board: self.clone(), mover }),
            _ => Err(faults),
        }
    }
}

impl Puzzle {
    /// The position now.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn kind(&self) -> Kind {
        self.board.kind()
    }

    /// Where the squirrel is, or the blank.
    #[inline]
    pub(crate) fn mover(&self) -> Cell {
        self.mover
    }

    /// Whether the goal is reached.
    pub fn is_solved(&self) -> bool {
        match &self.board {
            Board::Sokoban(grid) => !grid.values().iter().any(|square| square.is_loose_box()),
            Board::Maze(grid) => grid[self.mover] == Square::SQUIRREL | Square::TARGET,
            Board::Tiles(grid) => *grid == Tile::solved(grid.size()),
            Board::TilesWithGoal(board) => board.tiles == board.goal,
            Board::Unreadable(_) => false,
        }
    }

    /// Makes one move. An illegal one changes nothing and gives `None`.
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        let size = self.board.size();
        let next = size.step(self.mover, direction)?;
        let mut is_push = false;
        if let Some(grid) = self.board.squares() {
            if (grid[next] | grid[self.mover]).has(Square::WALL) {
                return None;
            }
            is_push = grid[next].has(Square::BOX);
            if is_push {
                let beyond = size.step(next, direction).filter(|&cell| !grid[cell].has(Square::WALL | Square::BOX))?;
                self.carry(Square::BOX, next, beyond);
            }
        }
        self.move_to(next);
        Some(Step { direction, is_push })
    }

    /// Makes the move that `step` would undo: for a push, the squirrel backs away and pulls the box.
    /// This takes back the last move, and is the rule of reverse play. Returns whether it was possible.
    pub(crate) fn step_back(&mut self, step: Step) -> bool {
        let (size, here) = (self.board.size(), self.mover);
        let Some(behind) = size.step(here, step.direction.opposite()) else { return false };
        if let Some(grid) = self.board.squares() {
            if (grid[behind] | grid[here]).has(Square::WALL | Square::BOX) {
                return false;
            }
            if step.is_push {
                let Some(ahead) = size.step(here, step.direction).filter(|&cell| grid[cell].has(Square::BOX)) else {
                    return false;
                };
                self.carry(Square::BOX, ahead, here);
            }
        }
        self.move_to(behind);
        true
    }

    /// Plays `moves` on a copy.
    pub fn replay(&self, moves: impl IntoIterator<Item = Direction>) -> Replay {
        let mut position = self.clone();
        let mut steps = Vec::new();
        for direction in moves {
            match position.step(direction) {
                Some(step) => steps.push(step),
                None => return Replay { steps, ending: Ending::Illegal },
            }
        }
        Replay { steps, ending: if position.is_solved() { Ending::Solved } else { Ending::Unfinished } }
    }

    /// The position that the legal `steps` lead to.
    pub(crate) fn after(&self, steps: &[Step]) -> Self {
        let mut position = self.clone();
        for step in steps {
            position.step(step.direction);
        }
        position
    }

    /// The Sokoban level with only `boxes`, and all its targets. `None` without a box.
    pub(crate) fn with_only(&self, boxes: &[Cell]) -> Option<Self> {
        let mut grid = self.board.squares()?.map(|square| square.without(Square::BOX));
        for &cell in boxes {
            grid[cell] |= Square::BOX;
        }
        Board::Sokoban(grid).check().ok()
    }

    fn move_to(&mut self, next: Cell) {
        if let Some(grid) = self.board.tile_grid_mut() {
            grid[self.mover] = std::mem::replace(&mut grid[next], Tile::BLANK);
        }
        self.carry(Square::SQUIRREL, self.mover, next);
        self.mover = next;
    }

    fn carry(&mut self, thing: Square, from: Cell, to: Cell) {
        if let Some(grid) = self.board.squares_mut() {
            grid[from] -= thing;
            grid[to] |= thing;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::random::{SmallLevel, config, levels};

    fn replay(board: Board, letters: &str) -> (String, Ending) {
        let replay = board.check().unwrap().replay(letters.chars().filter_map(Direction::from_letter));
        (spell(&replay.steps), replay.ending)
    }

    #[test]
    fn replay_learns_the_pushes_and_the_ending() {
        assert_eq!(replay(Board::sokoban("@ $."), "Rr"), ("rR".into(), Ending::Solved));
        assert_eq!(replay(Board::sokoban("@ $."), "rrr"), ("rR".into(), Ending::Illegal));
        assert_eq!(replay(Board::sokoban("@$$.."), "r"), ("".into(), Ending::Illegal));
        assert_eq!(replay(Board::maze("@ ."), "r"), ("r".into(), Ending::Unfinished));
        assert_eq!(replay(Board::tiles(2, &[1, 2, 0, 3]), "r"), ("r".into(), Ending::Solved));
    }

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn stepping_back_undoes_any_move(SmallLevel(mut position) in levels(6, 3), moves in vec(0..4_usize, 30)) {
            for direction in moves {
                let before = position.clone();
                if let Some(step) = position.step(Direction::ALL[direction]) {
                    let mut undone = position.clone();
                    prop_assert!(undone.step_back(step));
                    prop_assert_eq!(undone, before);
                }
            }
        }
    }
}
