//! The work on one variant of a Sokoban level, with as little search as can be.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::table::{Table, Task};
use super::{Change, Extent};
use crate::analysis::carry::MENDING;
use crate::analysis::{Comparison, Count, Verdict, is_open, squares, walkable};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Puzzle, Square};
use crate::search::{Budget, Stop};
use crate::sokoban::filled_dead_ends;
use crate::solver::{Inquiry, Proof, Question};

pub(super) struct Variants {
    puzzle: Puzzle,
    change: Change,
    table: Mutex<Table>,
    /// Apart from the table, so that setting it never waits for a worker.
    focus: Mutex<Option<Cell>>,
    /// The level of an earlier map, and what that knew of each cell, in reading order.
    earlier: Option<(Puzzle, Vec<(Cell, Verdict)>)>,
}

impl Variants {
    pub(super) fn new(
        puzzle: &Puzzle,
        verdict: &Verdict,
        change: Change,
        count: Option<Count>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut table = Table::new(puzzle, change, count, budget)?;
        table.learn_of_level(verdict);
        Ok(Self { puzzle: puzzle.clone(), change, table: Mutex::new(table), focus: Mutex::default(), earlier: None })
    }

    #[cfg(any(feature = "gui", test))]
    pub(super) fn inherit(&mut self, earlier: &Self) {
        if earlier.change == self.change && earlier.puzzle.board().size() == self.puzzle.board().size() {
            let verdicts = earlier.table().verdicts().map(|(cell, verdict)| (cell, verdict.clone())).collect();
            self.earlier = Some((earlier.puzzle.clone(), verdicts));
        }
    }

    #[cfg(feature = "gui")]
    pub(super) fn focus_on(&self, cell: Option<Cell>) {
        *self.focus.lock().unwrap_or_else(PoisonError::into_inner) = cell;
    }

    pub(super) fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn work(&self, extent: Extent, budget: &Budget) {
        let budget = &budget.aside(None).branch();
        while budget.check().is_ok() {
            let focus = *self.focus.lock().unwrap_or_else(PoisonError::into_inner);
            let Some((cell, task)) = self.table().start_turn(extent, focus) else { return };
            let work_before = budget.work_done();
            let variant = self.change.made(&self.puzzle, cell);
            let mut verdict = self.table().verdict(cell).cloned().unwrap_or_default();
            let ending = self.answer(task, cell, &variant, &mut verdict, budget);
            // When all the work ends, the turn was not the cell's own to lose.
            let ending = budget.check().map_err(|_| Stop::Cancelled).and(ending);
            let mut table = self.table();
            table.learn(cell, &verdict);
            table.end_turn(cell, task, budget.work_done() - work_before, ending);
        }
    }

    /// Adds to `verdict`. What the other cells have shown since the last turn is tried first.
    fn answer(
        &self,
        task: Task,
        cell: Cell,
        variant: &Puzzle,
        verdict: &mut Verdict,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let level = self.table().level().clone();
        let comparison = verdict.carry_over(variant, (&self.puzzle, &level), MENDING, budget);
        let milder = self.milder_walls(cell, variant);
        for other in &milder {
            let Some(known) = self.table().verdict(*other).cloned() else { continue };
            verdict.take_bounds(&known);
            for steps in [Count::Pushes, Count::Moves].into_iter().filter_map(|count| known.solution(count)) {
                verdict.adapt(variant, (&self.puzzle, steps), 0, budget);
            }
        }
        match task {
            Task::Inspect => {
                if comparison == Comparison::Same || self.opens_useless_pocket(variant, cell, budget)? {
                    self.table().learn_is_same(cell);
                }
                let is_as_harsh = |&&other: &&Cell| {
                    other < cell && self.milder_walls(other, &self.change.made(&self.puzzle, other)).contains(&cell)
                };
                if let Some(&leader) = milder.iter().take(4).find(is_as_harsh) {
                    self.table().learn_follows(cell, leader);
                }
                self.recall(cell, variant, verdict, budget);
                // A look that is cut short proves nothing, and a search follows.
                verdict.ask(variant, Question::Stuck, budget);
                Ok(())
            }
            Task::Solvable { round } => self.decide(round, cell, variant, verdict, budget),
            Task::Fewest { count, round } => {
                let others = self.table().solutions_between(count, verdict.least(count), verdict.most(count));
                for steps in others {
                    verdict.adapt(variant, (&self.puzzle, &steps), 0, budget);
                }
                verdict.ask(variant, Inquiry::from(Question::Best(count.objective())).in_round(round), budget).ending
            }
        }
    }

    /// Asks whether the variant can be solved. After the first round, it first asks of the parts that refuted others.
    fn decide(
        &self,
        round: u32,
        cell: Cell,
        variant: &Puzzle,
        verdict: &mut Verdict,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let is_solvable = |round| Inquiry::from(Question::Solvable).changed_at(cell).in_round(round);
        if round > 0 && !verdict.is_settled(None) {
            let parts = self.table().lost_groups.parts_to_try(variant, cell);
            let is_lost =
                |part| Verdict::afresh(part, is_solvable(round - 1), budget).is_ok_and(|part| part.is_unsolvable());
            if parts.iter().any(is_lost) {
                verdict.refute(Proof::Exhausted);
            }
        }
        let reply = verdict.ask(variant, is_solvable(round), budget);
        if let Some(boxes) = reply.lost_boxes {
            self.table().lost_groups.add(cell, boxes);
        }
        reply.ending
    }

    /// Adds what follows from the same change to the level of the earlier map.
    fn recall(&self, cell: Cell, variant: &Puzzle, verdict: &mut Verdict, budget: &Budget) {
        if let Some((puzzle, verdicts)) = &self.earlier
            && let Ok(place) = verdicts.binary_search_by_key(&cell, |entry| entry.0)
        {
            verdict.carry_over(variant, (&self.change.made(puzzle, cell), &verdicts[place].1), MENDING, budget);
        }
    }

    /// A wall across a corridor makes dead ends of the rest of it, so it does at least the harm of any wall there.
    fn milder_walls(&self, cell: Cell, variant: &Puzzle) -> Vec<Cell> {
        let grid = squares(&self.puzzle);
        if self.change != Change::Wall || !is_open(&grid[cell]) {
            return Vec::new();
        }
        let (filled, already) = (filled_dead_ends(squares(variant)), filled_dead_ends(grid));
        filled.cells_where(|&is_filled| is_filled).filter(|&other| !already[other] && other != cell).collect()
    }

    /// Whether the floor gained by removing `wall` is empty, has one door, and lets no box that enters it return.
    ///
    /// Then no solution pushes a box in. The squirrel alone leaves by the cell that it came from, where no box can
    /// have arrived meanwhile, so its visit changes nothing.
    fn opens_useless_pocket(&self, variant: &Puzzle, wall: Cell, budget: &Budget) -> Result<bool, Stop> {
        if self.change != Change::Wall || is_open(&squares(&self.puzzle)[wall]) {
            return Ok(false);
        }
        let (grid, before, after) = (squares(variant), walkable(&self.puzzle), walkable(variant));
        let [door] = Vec::from_iter(grid.size().neighbours(wall).filter(|&cell| before[cell]))[..] else {
            return Ok(false);
        };
        let is_gained = |cell: Cell| after[cell] && !before[cell];
        if grid.iter().any(|(cell, &square)| is_gained(cell) && square != Square::FLOOR) {
            return Ok(false);
        }
        let mut pocket = Grid::from_fn(grid.size(), |cell| if is_gained(cell) { Square::FLOOR } else { Square::WALL });
        (pocket[door], pocket[wall]) = (Square::SQUIRREL | Square::TARGET, Square::BOX);
        let pocket = Board::Sokoban(pocket).check().expect("it has a squirrel, a box and a target");
        Ok(Verdict::afresh(&pocket, Question::Solvable, budget)?.is_unsolvable())
    }
}
