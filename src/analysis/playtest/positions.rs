//! The positions that attempts at a Sokoban level passed through, and the pushes between them.
//!
//! Walking never wins or loses a level, so a position is taken only after a push. Testers share most of them, and one
//! answer settles many: all that leads to a solvable position is solvable, and all that follows a lost one is lost.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::results::AttemptId;
use crate::analysis::squares;
use crate::grid::{Cell, Direction};
use crate::puzzle::{Action, Board, Puzzle, Square, Step};

type Push = crate::sokoban::Push<Cell>;

/// About what a position and the push to it take, with their places in the maps.
pub(super) const BYTES_A_PUSH: usize = 400;

/// A position's place in [`Positions`].
pub(super) type Id = usize;
const START: Id = 0;

/// The boxes and the squirrel as a Zobrist hash. Its keys are drawn anew each time, so no report can make two collide.
type Key = u128;

struct Position {
    key: Key,
    /// The position that it was first reached from, and by which push.
    origin: Option<(Id, Push)>,
    before: Vec<Id>,
    after: Vec<Id>,
    is_solvable: Option<bool>,
}

/// One push from one position, with all the times that it was made.
pub(super) struct Edge {
    pub(super) ends: [Id; 2],
    pub(super) push: Push,
    pub(super) count: usize,
    /// Where it was first made, with how many actions came before it.
    pub(super) first: (AttemptId, usize),
}

pub(super) struct Positions<'a> {
    start: &'a Puzzle,
    seed: u64,
    all: Vec<Position>,
    ids: FxHashMap<Key, Id>,
    edges: Vec<Edge>,
    edge_ids: FxHashMap<[Id; 2], usize>,
}

impl<'a> Positions<'a> {
    pub(super) fn new(start: &'a Puzzle) -> Self {
        let (ids, edge_ids) = Default::default();
        let mut positions = Self { start, seed: fastrand::u64(..), all: Vec::new(), ids, edges: Vec::new(), edge_ids };
        positions.find_or_add(positions.key_of(start.mover(), Square::SQUIRREL), None);
        positions
    }

    fn key_of(&self, cell: Cell, thing: Square) -> Key {
        let number = 2 * self.start.board().size().index(cell) + usize::from(thing == Square::BOX);
        fastrand::Rng::with_seed(self.seed.wrapping_add(number as u64)).u128(..)
    }

    /// The key after `push`, from a position with `key` whose squirrel was counted on `squirrel`.
    fn key_after(&self, key: Key, squirrel: Cell, push: Push) -> Key {
        let things = [
            (squirrel, Square::SQUIRREL),
            (push.from, Square::SQUIRREL),
            (push.from, Square::BOX),
            (self.next(push.from, push.direction), Square::BOX),
        ];
        things.into_iter().fold(key, |key, (cell, thing)| key ^ self.key_of(cell, thing))
    }

    fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.start.board().size().step(cell, direction).expect("the moves are legal")
    }

    fn squirrel(&self, id: Id) -> Cell {
        self.all[id].origin.map_or(self.start.mover(), |(_, push)| push.from)
    }

    fn find_or_add(&mut self, key: Key, origin: Option<(Id, Push)>) -> Id {
        *self.ids.entry(key).or_insert_with(|| {
            self.all.push(Position { key, origin, before: Vec::new(), after: Vec::new(), is_solvable: None });
            self.all.len() - 1
        })
    }

    /// Follows legal `actions` from the start, and gives the position in which they end. All attempts must be added
    /// before any position is settled.
    pub(super) fn add(&mut self, place: AttemptId, actions: impl Iterator<Item = Action>) -> Id {
        let mut squirrel = self.start.mover();
        let mut earlier = Vec::new();
        let mut here = START;
        for (index, Action { step, is_undo }) in actions.enumerate() {
            squirrel = self.next(squirrel, if is_undo { step.direction.opposite() } else { step.direction });
            if step.is_push && is_undo {
                here = earlier.pop().expect("only a push that was made is undone");
            } else if step.is_push {
                earlier.push(here);
                here = self.add_push(here, Push { from: squirrel, direction: step.direction }, (place, index));
            }
        }
        here
    }

    fn add_push(&mut self, from: Id, push: Push, first: (AttemptId, usize)) -> Id {
        let to = self.find_or_add(self.key_after(self.all[from].key, self.squirrel(from), push), Some((from, push)));
        let edge = *self.edge_ids.entry([from, to]).or_insert_with(|| {
            self.all[from].after.push(to);
            self.all[to].before.push(from);
            self.edges.push(Edge { ends: [from, to], push, count: 0, first });
            self.edges.len() - 1
        });
        self.edges[edge].count += 1;
        to
    }

    pub(super) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub(super) fn is_solvable(&self, id: Id) -> Option<bool> {
        self.all[id].is_solvable
    }

    /// All the positions, in runs of which each leads to the next.
    pub(super) fn chains(&self) -> Vec<Range<Id>> {
        let follows = |id: Id| self.all[id].origin.is_some_and(|(from, _)| from + 1 == id);
        let mut starts = Vec::from_iter((0..self.all.len()).filter(|&id| !follows(id)));
        starts.push(self.all.len());
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub(super) fn puzzle(&self, id: Id) -> Puzzle {
        let origins = std::iter::successors(self.all[id].origin, |&(from, _)| self.all[from].origin);
        let mut grid = squares(self.start).clone();
        for (_, push) in Vec::from_iter(origins).into_iter().rev() {
            grid[push.from] -= Square::BOX;
            grid[self.next(push.from, push.direction)] |= Square::BOX;
        }
        grid[self.start.mover()] -= Square::SQUIRREL;
        grid[self.squirrel(id)] |= Square::SQUIRREL;
        Board::Sokoban(grid).check().expect("moves make no fault")
    }

    /// Takes note of a proved answer, and of all that follows from it.
    pub(super) fn settle(&mut self, id: Id, is_solvable: bool) {
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            let position = &mut self.all[id];
            if position.is_solvable.is_none() {
                position.is_solvable = Some(is_solvable);
                waiting.extend(if is_solvable { &position.before } else { &position.after });
            }
        }
    }

    /// Takes note that `steps` solve the level from its start.
    pub(super) fn note_solution_of_level(&mut self, steps: &[Step]) {
        self.note_solution(START, steps);
    }

    /// Takes note that `steps` solve position `id`, and so each position on their way.
    pub(super) fn note_solution(&mut self, id: Id, steps: &[Step]) {
        self.settle(id, true);
        let mut key = self.all[id].key;
        let mut counted = self.squirrel(id);
        let mut squirrel = counted;
        for step in steps {
            squirrel = self.next(squirrel, step.direction);
            if step.is_push {
                key = self.key_after(key, counted, Push { from: squirrel, direction: step.direction });
                counted = squirrel;
                if let Some(&passed) = self.ids.get(&key) {
                    self.settle(passed, true);
                }
            }
        }
    }
}
