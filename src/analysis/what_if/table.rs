//! What is known of a Sokoban level and of each variant, what each tells of the others, and whose turn is next.
//!
//! A new wall never makes a level easier, and a wall less never makes it harder. So solutions pass one way, bounds the
//! other, and a solution also serves every variant whose new wall it does not touch.

use std::sync::Arc;

use super::lost_groups::LostGroups;
use super::{Change, Extent, Finding};
use crate::analysis::{Comparison, Count, Effect, Verdict, is_open, squares, symmetries, walkable};
use crate::grid::{Cell, Symmetry};
use crate::puzzle::{Puzzle, Step, inside};
use crate::search::{Budget, Lease, Stop, Work};
use crate::sokoban::filled_dead_ends;
use crate::sokoban::route::touched;

/// So many searches for any solution come before all figures.
const GLANCES: u32 = 3;
/// A variant tries the pushes of so many others before it searches for its best solution.
const MOST_BORROWED: usize = 64;
/// Cells this near to the focus, along rows and columns, are a turn ahead of the others.
const FOCUS_RADIUS: usize = 2;

/// What a turn asks of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// What can be told without solving it.
    Inspect,
    Solvable {
        round: u32,
    },
    Fewest {
        count: Count,
        round: u32,
    },
}

struct Entry {
    cell: Cell,
    verdict: Verdict,
    comparison: Comparison,
    is_inspected: bool,
    /// An earlier cell whose variant is just as hard, and which is searched for both.
    leader: Option<Cell>,
    /// The searches so far for any solution, and for the best.
    turns: [u32; 2],
    /// In a thread's hands, too large for the memory, or the mirror image of an earlier entry.
    is_held: bool,
}

pub(super) struct Table {
    puzzle: Puzzle,
    change: Change,
    count: Option<Count>,
    level: Verdict,
    /// In reading order.
    entries: Vec<Entry>,
    /// Those that leave the level and the change as they are. Cells that they exchange have the same effect.
    symmetries: Vec<Symmetry>,
    /// The work done since the glances, for any solution and for the best.
    spent: [Work; 2],
    pub(super) lost_groups: LostGroups,
    lease: Lease,
}

impl Table {
    pub(super) fn new(puzzle: &Puzzle, change: Change, count: Option<Count>, budget: &Budget) -> Result<Self, Stop> {
        const BYTES_A_CELL: usize = 16;
        let (grid, size) = (squares(puzzle), puzzle.board().size());
        let mut lease = budget.lease(size.area() * BYTES_A_CELL)?;
        let (floor, walkable, filled) = (inside(puzzle.board()), walkable(puzzle), filled_dead_ends(grid));
        let cells = || size.cells().filter(|&cell| change.can_be_made(grid, cell, |cell| floor[cell]));
        lease.grow(cells().count() * size_of::<Entry>())?;
        budget.check()?;
        let fixed = [Some(puzzle.mover()), change.piece().map(|(_, from)| from)];
        let mut symmetries = symmetries(grid);
        symmetries.retain(|symmetry| fixed.iter().flatten().all(|&cell| symmetry.cell(cell, size) == cell));
        let compare = |cell: Cell| {
            let open_beside = size.neighbours(cell).filter(|&next| is_open(&grid[next])).count();
            match change {
                Change::Box(_) | Change::Target(_) => Comparison::Unrelated,
                // Nobody gets there, or it is a dead end.
                _ if is_open(&grid[cell]) && (filled[cell] || !walkable[cell]) => Comparison::Same,
                _ if is_open(&grid[cell]) => Comparison::NoEasier,
                _ if open_beside == 1 || !size.neighbours(cell).any(|next| walkable[next]) => Comparison::Same,
                _ => Comparison::NoHarder,
            }
        };
        let entry = |cell| Entry {
            cell,
            verdict: Verdict::default(),
            comparison: compare(cell),
            is_inspected: false,
            leader: None,
            turns: [0; 2],
            is_held: symmetries.iter().any(|symmetry| symmetry.cell(cell, size) < cell),
        };
        let mut entries = Vec::with_capacity(cells().count());
        entries.extend(cells().map(entry));
        let (puzzle, level, spent) = (puzzle.clone(), Verdict::default(), [0; 2]);
        Ok(Self { puzzle, change, count, level, entries, symmetries, spent, lost_groups: LostGroups::default(), lease })
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        self.entries.binary_search_by_key(&cell, |entry| entry.cell).ok()
    }

    /// The verdict on the unchanged level.
    pub(super) fn level(&self) -> &Verdict {
        &self.level
    }

    pub(super) fn verdict(&self, cell: Cell) -> Option<&Verdict> {
        Some(&self.entries[self.place(cell)?].verdict)
    }

    pub(super) fn verdicts(&self) -> impl Iterator<Item = (Cell, &Verdict)> {
        self.entries.iter().map(|entry| (entry.cell, &entry.verdict))
    }

    /// The variants' different solutions with at least `least` of `count` and fewer than `most`, best first.
    pub(super) fn solutions_between(&self, count: Count, least: usize, most: Option<usize>) -> Vec<Arc<[Step]>> {
        let solutions = self.verdicts().filter_map(|(_, verdict)| verdict.most(count).zip(verdict.solution(count)));
        let mut fitting = Vec::from_iter(solutions.filter(|&(length, _)| least <= length && Some(length) < most));
        fitting.sort_by_key(|&(length, steps)| (length, steps.as_ptr()));
        fitting.dedup_by_key(|(_, steps)| steps.as_ptr());
        fitting.into_iter().take(MOST_BORROWED).map(|(_, steps)| steps.clone()).collect()
    }

    pub(super) fn solution(&self, cell: Cell) -> Option<Arc<[Step]>> {
        self.verdict(cell)?.solution(self.count.unwrap_or(Count::Moves)).cloned()
    }

    pub(super) fn finding(&self, cell: Cell) -> Option<Finding> {
        let (Entry { verdict, comparison, .. }, count) =
            (&self.entries[self.place(cell)?], self.count.unwrap_or(Count::Moves));
        let effect = Effect::between(&self.level, verdict, *comparison, count);
        Some(Finding { effect, best: verdict.length(count), least: verdict.least(count) })
    }

    /// Takes note of a verdict on the unchanged level.
    pub(super) fn learn_of_level(&mut self, verdict: &Verdict) {
        let before = self.level.clone();
        self.level.merge(verdict);
        if self.level != before {
            self.spread(&self.level.clone());
        }
    }

    /// Passes a verdict on the unchanged level to each variant for which it holds.
    fn spread(&mut self, verdict: &Verdict) {
        for entry in self.entries.iter_mut().filter(|entry| entry.comparison.is_no_easier()) {
            entry.verdict.take_bounds(verdict);
        }
        let grid = squares(&self.puzzle);
        for count in [Count::Pushes, Count::Moves].into_iter().filter(|_| self.change == Change::Wall) {
            let Some(steps) = verdict.solution(count) else { return };
            let (touched, mut solved) = (touched(&self.puzzle, steps), Verdict::default());
            solved.offer(steps.clone());
            for entry in self.entries.iter_mut().filter(|entry| !is_open(&grid[entry.cell]) || !touched[entry.cell]) {
                entry.verdict.take_solutions(&solved);
            }
        }
    }

    /// Takes note that the variant for `cell` is just as hard as the level.
    pub(super) fn learn_is_same(&mut self, cell: Cell) {
        for symmetry in &self.symmetries {
            let Some(place) = self.place(symmetry.cell(cell, self.puzzle.board().size())) else { continue };
            self.entries[place].comparison = Comparison::Same;
            self.entries[place].verdict.take_bounds(&self.level);
        }
    }

    /// Takes note that the variant for `cell` is just as hard as that for the earlier `leader`.
    pub(super) fn learn_follows(&mut self, cell: Cell, leader: Cell) {
        if let Some(entry) = self.place(cell).map(|place| &mut self.entries[place]) {
            // The leader may have learnt more since the inspection began.
            entry.is_inspected &= entry.leader.replace(leader).is_some();
        }
    }

    /// Takes note of a verdict on the variant for `cell`.
    pub(super) fn learn(&mut self, cell: Cell, verdict: &Verdict) {
        for symmetry in self.symmetries.clone() {
            let Some(place) = self.place(symmetry.cell(cell, self.puzzle.board().size())) else { continue };
            let (entry, verdict) = (&mut self.entries[place], verdict.turned(symmetry));
            let (cell, before) = (entry.cell, entry.verdict.clone());
            entry.verdict.merge(&verdict);
            if entry.verdict == before {
                continue;
            }
            // A solution that cannot be leased is kept all the same: it is there already.
            let _ = self.lease.grow(verdict.most(Count::Moves).unwrap_or(0) * size_of::<Step>());
            let mut of_level = Verdict::default();
            if entry.comparison.is_no_harder() {
                of_level.take_bounds(&verdict);
            }
            if self.change == Change::Wall {
                let is_added = is_open(&squares(&self.puzzle)[cell]);
                let solutions = [Count::Pushes, Count::Moves].map(|count| verdict.solution(count));
                for steps in
                    solutions.into_iter().flatten().filter(|steps| is_added || !touched(&self.puzzle, steps)[cell])
                {
                    of_level.offer(steps.clone());
                }
            }
            for follower in self.entries.iter_mut().filter(|entry| entry.leader == Some(cell)) {
                follower.is_inspected = false;
            }
            self.level.merge(&of_level);
            self.spread(&of_level);
        }
    }

    /// The next turn, which must be given back through [`Table::end_turn`].
    ///
    /// Every cell is inspected and glanced at before any is searched for long. After that, the cells that are still
    /// unknown share the work evenly with those that lack only their figure. The shortest turn always comes first.
    pub(super) fn start_turn(&mut self, extent: Extent, focus: Option<Cell>) -> Option<(Cell, Task)> {
        let behind = usize::from(self.spent[1] < self.spent[0]);
        let wanted: Option<[Cell; 2]> = match extent {
            #[cfg(any(feature = "gui", test))]
            Extent::Cell(cell) => Some(self.searched_for(cell)?),
            _ => None,
        };
        let entries =
            self.entries.iter().enumerate().filter(|(_, entry)| wanted.is_none_or(|cells| cells.contains(&entry.cell)));
        let turns = entries.filter_map(|(place, entry)| {
            let task = self.task_for(entry, extent)?;
            let (stage, turns) = match task {
                Task::Inspect => (0, 0),
                Task::Solvable { round } if round < GLANCES => (1, round),
                Task::Solvable { round } => (2 + behind, round),
                Task::Fewest { count, round } if self.may_be_same(entry, count) => (4, round),
                Task::Fewest { round, .. } => (3 - behind, round),
            };
            let distance = focus.map_or(usize::MAX, |focus| {
                focus.row.abs_diff(entry.cell.row).max(focus.column.abs_diff(entry.cell.column))
            });
            let rank = 2 * turns + u32::from(distance > FOCUS_RADIUS);
            Some(((stage, rank, distance, !entry.comparison.is_no_easier()), place, task))
        });
        let (_, place, task) = turns.min_by_key(|turn| turn.0)?;
        let entry = &mut self.entries[place];
        entry.is_held = true;
        match task {
            Task::Inspect => entry.is_inspected = true,
            Task::Solvable { .. } => entry.turns[0] += 1,
            Task::Fewest { .. } => entry.turns[1] += 1,
        }
        Some((entry.cell, task))
    }

    pub(super) fn has_turn(&self) -> bool {
        self.entries.iter().any(|entry| self.task_for(entry, Extent::Whole).is_some())
    }

    /// The first of the cell's mirror images, and the cell that that one follows.
    #[cfg(any(feature = "gui", test))]
    fn searched_for(&self, cell: Cell) -> Option<[Cell; 2]> {
        self.place(cell)?;
        let first = self.symmetries.iter().map(|symmetry| symmetry.cell(cell, self.puzzle.board().size())).min()?;
        Some([first, self.entries[self.place(first)?].leader.unwrap_or(first)])
    }

    /// Whether the level's own proof would settle the variant too, so that a search of it can wait.
    fn may_be_same(&self, entry: &Entry, count: Count) -> bool {
        entry.comparison.is_no_easier() && entry.verdict.most(count) == self.level.most(count)
    }

    fn task_for(&self, entry: &Entry, extent: Extent) -> Option<Task> {
        // The level's own verdict settles a variant that is the same, once it has a solution that avoids the wall.
        let waits = entry.comparison == Comparison::Same
            && (entry.verdict.is_solvable() == self.level.is_solvable())
            && self.count.is_none_or(|count| entry.verdict.most(count) == self.level.most(count));
        if entry.is_held || waits || entry.verdict.is_settled(self.count) {
            return None;
        }
        if !entry.is_inspected {
            return Some(Task::Inspect);
        } else if entry
            .leader
            .and_then(|leader| self.verdict(leader))
            .is_some_and(|known| !known.is_settled(self.count))
        {
            return None;
        }
        let count = self.count.filter(|_| entry.verdict.is_solvable().is_some());
        let round = entry.turns[usize::from(count.is_some())];
        let is_within_extent = match extent {
            #[cfg(test)]
            Extent::Glance => count.is_none() && round < GLANCES,
            #[cfg(any(feature = "gui", test))]
            Extent::Cell(_) => round < GLANCES + u32::from(count.is_none()),
            Extent::Whole => true,
        };
        is_within_extent.then_some(count.map_or(Task::Solvable { round }, |count| Task::Fewest { count, round }))
    }

    /// A variant that is too large gets no further turn, and one that was interrupted gets this one again.
    pub(super) fn end_turn(&mut self, cell: Cell, task: Task, work: Work, ending: Result<(), Stop>) {
        let Some(place) = self.place(cell) else { return };
        let entry = &mut self.entries[place];
        let is_undone = ending == Err(Stop::Cancelled);
        entry.is_held = matches!(ending, Err(Stop::Memory | Stop::TooLarge));
        match task {
            Task::Inspect => entry.is_inspected &= !is_undone,
            Task::Solvable { round } => {
                entry.turns[0] -= u32::from(is_undone);
                self.spent[0] += if round < GLANCES { 0 } else { work };
            }
            Task::Fewest { .. } => {
                entry.turns[1] -= u32::from(is_undone);
                self.spent[1] += work;
            }
        }
    }
}
