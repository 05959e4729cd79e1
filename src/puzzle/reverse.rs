//! Reverse play: where it starts, and the plain rules for a game as SOK spells it.

use super::{Board, Ending, Puzzle, Replay, Square, Step};
use crate::grid::{Cell, Direction, Grid, Size};

/// The Sokoban level with its boxes on the targets. One with no box yet gets a box on every target, and a squirrel
/// that is missing or covered takes the nearest free cell. `None` without a target, or without room.
pub(crate) fn solved_position(board: &Board) -> Option<Puzzle> {
    let Board::Sokoban(grid) = board else { return None };
    let mut targets: Vec<Cell> = grid.cells_where(|square| square.has(Square::TARGET)).collect();
    let squirrel = grid.cells_where(|square| square.has(Square::SQUIRREL)).next();
    let wanted = squirrel.or(targets.first().copied())?;
    let room = grid.flood([wanted], |square| !square.has(Square::WALL));

    // With spare targets, those that hold a box already are filled first, and walled-off ones last.
    targets.sort_by_key(|&cell| (!grid[cell].has(Square::BOX), !room[cell]));
    targets.truncate(Some(board.count(Square::BOX)).filter(|&boxes| boxes > 0).unwrap_or(usize::MAX));
    let mut solved = grid.map(|square| square.without(Square::BOX | Square::SQUIRREL));
    targets.into_iter().for_each(|cell| solved[cell] |= Square::BOX);

    let free = room.cells_where(|&inside| inside).filter(|&cell| !solved[cell].has(Square::BOX));
    let nearest = free.min_by_key(|cell| cell.manhattan(wanted))?;
    solved[nearest] |= Square::SQUIRREL;
    Board::Sokoban(solved).check().ok()
}

/// The position with the squirrel lifted to `cell`, if that is free floor of its room. A level may end with the
/// squirrel anywhere, so this is allowed before the first pull.
pub(crate) fn with_squirrel_at(position: &Puzzle, cell: Cell) -> Option<Puzzle> {
    let mut board = position.board().clone();
    let grid = board.squares_mut()?;
    if !grid.flood([position.mover()], |square| !square.has(Square::WALL))[cell] {
        return None;
    }
    grid[position.mover()] = grid[position.mover()].without(Square::SQUIRREL);
    grid[cell] |= Square::SQUIRREL;
    board.check().ok()
}

/// Where a jump from `from` lands, if that is on the board. It takes the `letters` up to the `]`.
pub(crate) fn jump(from: Cell, letters: impl Iterator<Item = char>, size: Size) -> Option<Cell> {
    let directions = letters.take_while(|&letter| letter != ']').filter_map(Direction::from_letter);
    let offset = directions.map(Direction::offset).fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
    size.shifted(from, offset)
}

impl Puzzle {
    /// Plays a reverse game of this level. Each step is the move that undoes one of its own. It has solved the level
    /// if it ends with the boxes at their starts, and the squirrel can walk to its own.
    pub(super) fn replay_reverse(&self, letters: &str) -> Replay {
        let mut steps = Vec::new();
        let ending = match self.pull(letters, &mut steps) {
            Some(end) if end.has_boxes_of(self) && end.can_walk_to(self.mover()) => Ending::Solved,
            Some(_) => Ending::Unfinished,
            None => Ending::Illegal,
        };
        Replay { steps, ending }
    }

    /// The position at the end, unless a move is illegal.
    fn pull(&self, letters: &str, steps: &mut Vec<Step>) -> Option<Self> {
        let size = self.board().size();
        let mut letters = letters.chars();
        let mut position = solved_position(self.board())?;
        // The level's squirrel may stand where a box now does, and jump on from there.
        let mut squirrel = self.mover();
        let mut has_pulled = false;
        while let Some(letter) = letters.next() {
            if letter == '[' {
                squirrel = jump(squirrel, letters.by_ref(), size)?;
            } else if let Some(written) = Step::from_letter(letter) {
                position = position.landed_at(squirrel, has_pulled)?;
                let step = Step { direction: written.direction.opposite(), ..written };
                position.step_back(step).then(|| steps.push(step))?;
                has_pulled |= step.is_push;
                squirrel = position.mover();
            }
        }
        if steps.is_empty() { Some(position) } else { position.landed_at(squirrel, has_pulled) }
    }

    /// After the first pull, a jump stands for a walk.
    fn landed_at(self, cell: Cell, has_pulled: bool) -> Option<Self> {
        if cell == self.mover() {
            return Some(self);
        }
        let may_land = !has_pulled || self.can_walk_to(cell);
        may_land.then(|| with_squirrel_at(&self, cell))?
    }

    fn can_walk_to(&self, cell: Cell) -> bool {
        let is_free = |square: &Square| !square.has(Square::WALL | Square::BOX);
        self.board().squares().is_some_and(|grid| grid.flood([self.mover()], is_free)[cell])
    }

    /// Whether the boxes stand where those of `other` do.
    pub(crate) fn has_boxes_of(&self, other: &Self) -> bool {
        let boxes = |grid: &Grid<Square>| grid.map(|square| square.has(Square::BOX));
        self.board().squares().map(boxes) == other.board().squares().map(boxes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reverse_game_ends_as_a_forward_one_does() {
        let level = Board::sokoban("#######|#     #|#@ $ .#|#######").check().unwrap();
        let cases = [
            ("[rrr]L*L", 2, Ending::Solved),
            ("[]rrrL[ur][dl]Ll", 6, Ending::Solved),
            ("[rrr]L", 1, Ending::Unfinished),
            ("[]", 0, Ending::Unfinished),
            ("[rrr]LLLL", 3, Ending::Illegal),
            ("[rr]L", 0, Ending::Illegal),
            ("[rrrr]l", 0, Ending::Illegal),
            ("[uuu]l", 0, Ending::Illegal),
        ];
        for (letters, moves, ending) in cases {
            let replay = level.replay_reverse(letters);
            assert_eq!((replay.steps.len(), replay.ending), (moves, ending), "{letters}");
        }
    }

    #[test]
    fn the_squirrel_neither_ends_nor_jumps_behind_a_box() {
        let level = Board::sokoban(" .$ @").check().unwrap();
        assert_eq!(level.replay_reverse("[ll]R").ending, Ending::Solved);
        assert_eq!(level.replay_reverse("[ll]R[lll]").ending, Ending::Illegal);
        assert_eq!(Board::sokoban("@.$  ").check().unwrap().replay_reverse("[rr]R").ending, Ending::Unfinished);
    }
}
