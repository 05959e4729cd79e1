//! Where a game meets a solution: both have the boxes on the same cells, and the squirrel can walk across.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::{History, walk};
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Square, Step};
use crate::sokoban::Way;

/// Legal moves, with where they start.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a>(pub(crate) &'a Puzzle, pub(crate) &'a [Step]);

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Path<'_> {
    fn after(self, moves: usize) -> Puzzle {
        self.0.after(&self.1[..moves])
    }

    /// After each number of moves, a hash of the boxes' cells; where there are no boxes, of the position.
    fn hashes(self) -> Vec<u64> {
        let (mut position, has_boxes) = (self.0.clone(), self.0.kind().has_boxes());
        let mut boxes = boxes(self.0).fold(0, |all, cell| all ^ hash(cell));
        let of = |position: &Puzzle, boxes| {
            if has_boxes { boxes } else { hash((position.mover(), position.board().tile_grid())) }
        };
        let mut hashes = vec![of(&position, boxes)];
        for step in self.1 {
            position.step(step.direction);
            if step.is_push {
                let (from, size) = (position.mover(), position.board().size());
                boxes ^= hash(from) ^ size.step(from, step.direction).map_or(0, hash);
            }
            hashes.push(of(&position, boxes));
        }
        hashes
    }
}

fn boxes(position: &Puzzle) -> impl Iterator<Item = Cell> {
    position.board().squares().into_iter().flat_map(|grid| grid.cells_where(|square| square.has(Square::BOX)))
}

/// How many moves of `game` to keep, and the moves that solve the level from there along `solution`.
fn meet(game: Path, solution: Path) -> Option<(usize, Vec<Step>)> {
    // The game is left right after a push and the solution entered right before one, so no walk is made twice.
    let mut entries = FxHashMap::<u64, Vec<usize>>::default();
    for (index, (step, hash)) in solution.1.iter().zip(solution.hashes()).enumerate() {
        if step.is_push || !game.0.kind().has_boxes() {
            entries.entry(hash).or_default().push(index);
        }
    }
    let exits = game.hashes().into_iter().enumerate().filter(|&(made, _)| made == 0 || game.1[made - 1].is_push);
    let mut pairs: Vec<(usize, usize)> = exits
        .flat_map(|(made, hash)| entries.get(&hash).into_iter().flatten().map(move |&entry| (made, entry)))
        .collect();
    pairs.sort_by_key(|&(made, entry)| made + solution.1.len() - entry);
    pairs.into_iter().find_map(|(made, entry)| {
        let (here, there) = (game.after(made), solution.after(entry));
        let can_walk = here.kind().has_boxes() && boxes(&here).eq(boxes(&there));
        let across =
            if here == there { Vec::new() } else { can_walk.then(|| walk(&here, there.mover(), Way::Push))?? };
        Some((made, [&across, &solution.1[entry..]].concat()))
    })
}

/// The moves that finish the level, if `position` lies on `solution`.
pub(crate) fn rest_of_solution(position: &Puzzle, solution: Path) -> Option<Vec<Step>> {
    meet(Path(position, &[]), solution).map(|(_, rest)| rest)
}

/// The won game that `forward`, which starts at `level`, and `reverse` make together, if they have met.
pub(crate) fn join_games(level: &Puzzle, forward: &History, reverse: &History) -> Option<History> {
    let pulled = reverse.timeline().past();
    let undone: Vec<Step> = pulled[pulled.iter().position(|step| step.is_push)?..].iter().rev().copied().collect();
    let (made, rest) = meet(Path(level, forward.timeline().past()), Path(reverse.timeline().position(), &undone))?;
    let mut joined = forward.clone();
    joined.steer(|playhead| playhead.jump_to(made));
    joined.set_future(&rest, reverse.author());
    joined.steer(|playhead| playhead.jump_to(made + rest.len()));
    joined.timeline().position().is_solved().then_some(joined)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::play::Author;
    use crate::puzzle::{Board, Ending, SavedGame, directions, random, solved_position, spell};

    #[test]
    fn games_that_pass_through_one_position_join_into_a_solution() {
        let (mut random, mut joins) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..300 {
            let level = random::sokoban(&mut random, 5, 1);
            let Some(goal) = solved_position(level.board()) else { continue };
            let mut wander = |start, way| {
                let (mut history, mut seen) = (History::new(start, way), Vec::new());
                for _ in 0..40 {
                    let step = history.legal_step(Direction::ALL[random.usize(..4)], true);
                    history.set_future(step.as_slice(), Author::Player);
                    history.steer(|playhead| playhead.jump_to(playhead.len()));
                    if way == Way::Push || history.timeline().pushes_made() > 0 {
                        seen.push(history.timeline().position().clone());
                    }
                }
                (history, seen)
            };
            let ((forward, ahead), (reverse, behind)) = (wander(&level, Way::Push), wander(&goal, Way::Pull));
            match join_games(&level, &forward, &reverse) {
                Some(joined) => assert_eq!(level.replay(directions(joined.timeline().past())).ending, Ending::Solved),
                None => assert!(!ahead.iter().any(|position| behind.contains(position))),
            }
            joins += usize::from(ahead.iter().any(|position| behind.contains(position)));
        }
        assert!(joins > 20, "{joins}");
    }

    #[test]
    fn a_solution_is_followed_from_wherever_the_squirrel_can_walk_onto_it() {
        let rest = |board: Board, solution: &str, played: &str| {
            let level = board.check().unwrap();
            let [solution, played] = [solution, played]
                .map(|letters| History::read(&level, &SavedGame::of_letters(letters.into())).unwrap().0);
            rest_of_solution(played.timeline().position(), Path(&level, solution.timeline().steps()))
                .map(|steps| spell(&steps))
        };
        let hall = || Board::sokoban("     |@ $ .|     ");
        assert_eq!(rest(hall(), "rRR", "rRu").as_deref(), Some("dR"));
        assert_eq!(rest(hall(), "rRR", "urrD"), None);
        assert_eq!(rest(Board::maze("@  |  ."), "drr", "rd").as_deref(), Some("r"));
        assert_eq!(rest(Board::tiles(3, &[1, 2, 3, 0, 4, 5]), "rr", "r").as_deref(), Some("r"));
    }
}
