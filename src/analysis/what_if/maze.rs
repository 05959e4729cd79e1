//! A maze's whole wall map, in little more than linear time.
//!
//! A removed wall joins the distance from the start to one neighbour with that from another to the exit. For added
//! walls we follow Nardelli, Proietti and Widmayer ("Finding the most vital node of a shortest path", 2003). Take
//! a tree of shortest paths from the start that holds the solution, and call a cell's *fork* the step at which its
//! branch leaves the solution. With step `i` walled up, cells of an earlier fork keep their distance from the start,
//! and cells of a later fork their distance to the exit. So the best detour is found where it first enters a later
//! fork, either from an earlier one or from fork `i`; and only the cells of fork `i` need searching again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Change, Finding};
use crate::analysis::{Count, Effect, Length, Verdict, is_open};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::{Budget, Lease, Pace, Stop};
use crate::solver::{Objective, Question};

/// Stands for no way at all. Three of them can be added.
const FAR: u32 = u32::MAX / 4;

pub(super) struct Detours {
    change: Change,
    from_start: Grid<u32>,
    to_exit: Grid<u32>,
    /// The cells of a shortest solution, from the start to the exit.
    path: Vec<Cell>,
    /// For each of them, the fewest moves without it.
    without: Vec<u32>,
    _lease: Lease,
}

impl Detours {
    pub(super) fn new(puzzle: &Puzzle, change: Change, budget: &Budget) -> Result<Self, Stop> {
        const BYTES_A_CELL: usize = 48;
        let size = puzzle.board().size();
        let (lease, no_walls) = (budget.lease(size.area() * BYTES_A_CELL)?, Grid::filled(size, Square::FLOOR));
        let (grid, mut pace) = (puzzle.board().squares().unwrap_or(&no_walls), Pace::new(budget));
        let from_start = distances(grid, Square::SQUIRREL, &mut pace)?;
        let to_exit = distances(grid, Square::TARGET, &mut pace)?;
        let nearer = |&cell: &Cell| size.neighbours(cell).find(|&next| to_exit[next] + 1 == to_exit[cell]);
        let path = std::iter::successors(Some(puzzle.mover()).filter(|&start| to_exit[start] < FAR), nearer).collect();
        let mut detours = Self { change, from_start, to_exit, path, without: Vec::new(), _lease: lease };
        detours.without = detours.best_without_each(&mut pace)?;
        Ok(detours)
    }

    pub(super) fn finding(&self, puzzle: &Puzzle, cell: Cell) -> Option<Finding> {
        let (grid, before) = (puzzle.board().squares()?, self.to_exit[puzzle.mover()]);
        if !self.change.can_be_made(grid, cell, |cell| is_open(&grid[cell])) {
            return None;
        }
        // The distances as they would be if the cell were open.
        let opened = |distances: &Grid<u32>, end| {
            let nearest = grid.size().neighbours(cell).map(|next| distances[next]).fold(FAR, u32::min);
            if grid[cell].has(end) { 0 } else { nearest + 1 }
        };
        let after = match self.change {
            Change::Target(_) => self.from_start[cell],
            _ if grid[cell].has(Square::WALL) => {
                before.min(opened(&self.from_start, Square::SQUIRREL) + opened(&self.to_exit, Square::TARGET))
            }
            _ if self.is_on_path(cell) => self.without[self.from_start[cell] as usize],
            _ => before,
        };
        let (moves, difference) = (after as usize, after as isize - before as isize);
        let effect = match (before < FAR, after < FAR) {
            (_, false) => return Some(Finding { effect: Effect::Unsolvable, best: None, least: 0 }),
            (false, true) => Effect::Repairs(Some(moves)),
            (true, true) => Effect::within(difference, difference),
        };
        Some(Finding { effect, best: Some(Length { moves, pushes: 0 }), least: moves })
    }

    /// One search, in time linear in the maze.
    pub(super) fn solution(&self, puzzle: &Puzzle, cell: Cell, budget: &Budget) -> Option<Vec<Step>> {
        // Making the variant already costs a pass over the maze.
        budget.check().ok()?;
        self.finding(puzzle, cell)?.best?;
        budget.check().ok()?;
        let verdict =
            Verdict::afresh(&self.change.made(puzzle, cell), Question::Best(Objective::Moves), budget).ok()?;
        Some(verdict.solution(Count::Moves)?.to_vec())
    }

    fn is_on_path(&self, cell: Cell) -> bool {
        self.path.get(self.from_start[cell] as usize) == Some(&cell)
    }

    /// Each cell's fork; [`FAR`] where the start does not lead.
    fn forks(&self, pace: &mut Pace) -> Result<Grid<u32>, Stop> {
        let mut forks = Grid::filled(self.from_start.size(), FAR);
        for &cell in self.path.iter() {
            forks[cell] = self.from_start[cell];
        }
        let mut pending = self.path.clone();
        while let Some(cell) = pending.pop() {
            pace.spend(4)?;
            for next in forks.size().neighbours(cell) {
                if forks[next] == FAR && self.from_start[next] == self.from_start[cell] + 1 {
                    forks[next] = forks[cell];
                    pending.push(next);
                }
            }
        }
        Ok(forks)
    }

    fn best_without_each(&self, pace: &mut Pace) -> Result<Vec<u32>, Stop> {
        let (size, forks) = (self.from_start.size(), self.forks(pace)?);
        let later_beside = |cell: Cell| {
            let forks = &forks;
            size.neighbours(cell).filter(move |&next| forks[cell] < forks[next] && forks[next] != FAR)
        };
        let mut best = RangeMinima::new(self.path.len());
        // The distance from the start of each cell off the path, with the step at its own fork walled up.
        let mut rerouted = Grid::filled(size, FAR);
        let mut queue = BinaryHeap::new();
        let mut offer = |queue: &mut BinaryHeap<_>, cell: Cell, moves: u32| {
            if moves < rerouted[cell] && !self.is_on_path(cell) {
                rerouted[cell] = moves;
                queue.push(Reverse((moves, size.index(cell) as u32)));
            }
        };
        for cell in size.cells() {
            pace.spend(16)?;
            for next in later_beside(cell) {
                best.lower(forks[cell] + 1, forks[next], self.from_start[cell] + 1 + self.to_exit[next]);
                offer(&mut queue, next, self.from_start[cell] + 1);
            }
        }
        while let Some(Reverse((moves, index))) = queue.pop() {
            pace.spend(16)?;
            let cell = size.cell(index as usize);
            for next in later_beside(cell) {
                best.lower(forks[cell], forks[cell] + 1, moves + 1 + self.to_exit[next]);
            }
            for next in size.neighbours(cell).filter(|&next| forks[next] == forks[cell]) {
                offer(&mut queue, next, moves + 1);
            }
        }
        Ok(best.finish())
    }
}

fn distances(grid: &Grid<Square>, from: Square, pace: &mut Pace) -> Result<Grid<u32>, Stop> {
    let mut distances = Grid::filled(grid.size(), FAR);
    let starts = grid.cells_where(|square| square.has(from) && is_open(square));
    let mut queue: VecDeque<Cell> = starts.inspect(|&cell| distances[cell] = 0).collect();
    while let Some(cell) = queue.pop_front() {
        pace.spend(4)?;
        for next in grid.size().neighbours(cell) {
            if distances[next] == FAR && is_open(&grid[next]) {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    Ok(distances)
}

/// Values that can be lowered a range at a time: a binary tree in an array, with the values as its second half.
struct RangeMinima(Vec<u32>);

impl RangeMinima {
    fn new(len: usize) -> Self {
        Self(vec![FAR; 2 * len])
    }

    /// Makes the values from `start` up to but not including `end` at most `value`.
    fn lower(&mut self, start: u32, end: u32, value: u32) {
        let [mut start, mut end] = [start, end].map(|place| place as usize + self.0.len() / 2);
        while start < end {
            for (bound, node) in [(start, start), (end, end - 1)] {
                if bound % 2 == 1 {
                    self.0[node] = self.0[node].min(value);
                }
            }
            (start, end) = (start.div_ceil(2), end / 2);
        }
    }

    fn finish(mut self) -> Vec<u32> {
        for node in 2..self.0.len() {
            self.0[node] = self.0[node].min(self.0[node / 2]);
        }
        self.0.split_off(self.0.len() / 2)
    }
}
