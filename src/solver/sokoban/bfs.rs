//! True breadth-first search over single steps.
//!
//! Each arrangement of boxes is stored once, with one visited bit for each place of the squirrel. A state is then two
//! numbers, and a step that pushes nothing needs no hashing.
//!
//! States of equal cost lie side by side in the queue as a layer. When pushes count, a layer's steps and its pushes
//! lead to different costs, and the layers are made in the objective's order, so the first visit is always a best one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost::{Cost, MoveCosts};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Arena, Budget, Pace, Progress, StateStore, Statistics, Stop};
use crate::sokoban::{Layout, Pruning, Spot};
use crate::solver::{Algorithm, Answer, Attempt, Objective, Optimisations, Options, Proof};

pub(in crate::solver) fn solve(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Attempt {
    (Algorithm::Bfs, search(puzzle, options, budget, |_, _| ()))
}

/// Calls `found` with the number of each state after the start.
fn search(
    puzzle: &Puzzle,
    options: &Options,
    budget: &Budget,
    found: impl FnMut(&Search, u32),
) -> Result<Answer, Stop> {
    let Optimisations { fill_dead_ends, dead_squares, .. } = options.optimisations;
    if puzzle.is_solved() {
        return Ok(Answer::Solved { moves: Vec::new(), optimal: true });
    }
    let Some(layout) = Layout::new(puzzle, Pruning { fill_dead_ends, dead_squares }, budget)? else {
        return Ok(Answer::Unsolvable(Proof::StuckBox));
    };
    let mut search = Search::new(&layout, options, budget)?;
    let answer = search.run(budget, found);
    budget.report(|progress| search.show(progress));
    answer
}

/// Searches for the fewest moves, and tells `see` of each state after the start: its depth, the squirrel's cell, and
/// the cell of the box that was just pushed, if any.
#[cfg(feature = "gui")]
pub(in crate::solver) fn watch_bfs(
    puzzle: &Puzzle,
    optimisations: Optimisations,
    budget: &Budget,
    mut see: impl FnMut(usize, crate::grid::Cell, Option<crate::grid::Cell>),
) -> Result<(), Stop> {
    let tell = |Search { layout, states, statistics, .. }: &Search, number| {
        let (state, parent) = (states[number], states[states[number].parent]);
        let ahead = || layout.cell(layout.step(state.squirrel, layout.direction(parent.squirrel, state.squirrel)));
        see(statistics.depth, layout.cell(state.squirrel), (state.boxes != parent.boxes).then(ahead));
    };
    search(puzzle, &Options { optimisations, ..Options::default() }, budget, tell).map(drop)
}

#[derive(Clone, Copy)]
struct State {
    /// The number of its arrangement.
    boxes: u32,
    squirrel: Spot,
    parent: u32,
}

/// The moves to try from a layer's states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Moves {
    Steps,
    Pushes,
    Both,
}

/// A layer that waits to be expanded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    /// Of the states that it will give.
    cost: Cost,
    moves: Moves,
    first: u32,
    end: u32,
}

struct Search<'a> {
    layout: &'a Layout,
    objective: Objective,
    visited_set: bool,
    /// Sets of live spots.
    arrangements: StateStore,
    /// The words in a set of live spots.
    box_words: usize,
    /// For each arrangement, its boxes and then the spots that the squirrel has visited.
    rows: Arena<u64>,
    /// A row in the making, in which nothing is visited.
    scratch: Vec<u64>,
    targets: Vec<u64>,
    /// The queue. Expanded states stay, as parents.
    states: Arena<State>,
    goal: Option<u32>,
    statistics: Statistics,
}

impl<'a> Search<'a> {
    fn new(layout: &'a Layout, options: &Options, budget: &Budget) -> Result<Self, Stop> {
        let box_words = layout.live_count() / 64 + 1;
        let (mut scratch, mut targets) =
            (layout.set(layout.boxes.iter().copied()), layout.set(layout.targets.iter().copied()));
        scratch.resize(box_words + layout.words(), 0);
        targets.truncate(box_words);
        Ok(Self {
            layout,
            objective: options.objective,
            visited_set: options.optimisations.visited_set,
            arrangements: StateStore::new(box_words, budget)?,
            box_words,
            rows: Arena::new(scratch.len(), budget)?,
            scratch,
            targets,
            states: Arena::new(1, budget)?,
            goal: None,
            statistics: Statistics::default(),
        })
    }

    fn run(&mut self, budget: &Budget, mut found: impl FnMut(&Self, u32)) -> Result<Answer, Stop> {
        let boxes = self.store_scratch()?;
        self.visit(State { boxes, squirrel: self.layout.squirrel, parent: 0 })?;
        self.statistics.count_at_depth(0, 1);
        let mut tasks: BinaryHeap<_> = self.tasks_after(Cost::ZERO, 0).map(Reverse).collect();
        let mut pace = Pace::new(budget);
        while let Some(&Reverse(Task { cost, .. })) = tasks.peek() {
            let first = self.states.len();
            self.statistics.depth = cost.major() as usize;
            while let Some(&Reverse(task)) = tasks.peek().filter(|task| task.0.cost == cost) {
                tasks.pop();
                for number in task.first..task.end {
                    let before = self.states.len();
                    let work = self.expand(number, task.moves)?;
                    for new in before..self.states.len() {
                        found(self, new);
                    }
                    self.statistics.count_at_depth(cost.major() as usize, u64::from(self.states.len() - before));
                    self.statistics.set_frontier(u64::from(self.states.len()) - self.statistics.expanded);
                    if let Some(goal) = self.goal {
                        return Ok(Answer::Solved { moves: self.path_to(goal), optimal: true });
                    }
                    pace.spend_and_report(work, |progress| self.show(progress))?;
                }
            }
            if self.states.len() > first {
                tasks.extend(self.tasks_after(cost, first).map(Reverse));
            }
        }
        Ok(Answer::Unsolvable(Proof::Exhausted))
    }

    fn show(&self, progress: &mut Progress) {
        progress.statistics.clone_from(&self.statistics);
        progress.lower_bound = Some(self.statistics.depth);
    }

    /// What is to be done with the newest layer, which has `cost` and starts at state `first`.
    fn tasks_after(&self, cost: Cost, first: u32) -> impl Iterator<Item = Task> + use<> {
        let end = self.states.len();
        let task = |more, moves| Some(Task { cost: cost + more, moves, first, end });
        let tasks = if matches!(self.objective, Objective::Moves | Objective::Any) {
            [task(Cost::new(1, 0), Moves::Both), None]
        } else {
            let costs = MoveCosts::with_tie_break(self.objective);
            [task(costs.step, Moves::Steps), task(costs.push, Moves::Pushes)]
        };
        tasks.into_iter().flatten()
    }

    /// Gives the work done.
    #[inline]
    fn expand(&mut self, parent: u32, moves: Moves) -> Result<usize, Stop> {
        let State { boxes, squirrel, .. } = self.states[parent];
        self.statistics.expanded += u64::from(moves != Moves::Pushes);
        let mut work = 4;
        for (side, next) in self.layout.neighbours(squirrel).into_iter().enumerate() {
            if !self.has_box(boxes, next) {
                if next.is_floor() && moves != Moves::Pushes {
                    self.statistics.generated += 1;
                    self.visit(State { boxes, squirrel: next, parent })?;
                }
                continue;
            }
            let beyond = self.layout.neighbours(next)[side];
            if moves == Moves::Steps || !beyond.is_floor() || self.has_box(boxes, beyond) {
                continue;
            }
            self.statistics.generated += 1;
            if !self.layout.is_live(beyond) {
                self.statistics.pruned += 1;
                continue;
            }
            work += self.scratch.len();
            self.scratch[..self.box_words].copy_from_slice(&self.rows.row(boxes)[..self.box_words]);
            next.toggle(&mut self.scratch);
            beyond.toggle(&mut self.scratch);
            let boxes = self.store_scratch()?;
            self.visit(State { boxes, squirrel: next, parent })?;
            if self.targets.iter().zip(&self.scratch).all(|(targets, boxes)| boxes & !targets == 0) {
                self.goal = Some(self.states.len() - 1);
                break;
            }
        }
        Ok(work)
    }

    #[inline]
    fn has_box(&self, boxes: u32, spot: Spot) -> bool {
        spot.index() / 64 < self.box_words && spot.is_in(self.rows.row(boxes))
    }

    /// When pushes count first, walking is free and would never end. So without the visited set each push gets a
    /// row of its own, whose bits only keep the walk after it from going in circles.
    fn store_scratch(&mut self) -> Result<u32, Stop> {
        if (self.visited_set || !self.objective.counts_pushes_first())
            && let (number, false) = self.arrangements.insert(&self.scratch[..self.box_words])?
        {
            return Ok(number);
        }
        self.rows.push(&self.scratch)
    }

    #[inline]
    fn visit(&mut self, state: State) -> Result<(), Stop> {
        if self.visited_set || self.objective.counts_pushes_first() {
            let visited = &mut self.rows.row_mut(state.boxes)[self.box_words..];
            if state.squirrel.is_in(visited) {
                self.statistics.duplicates += 1;
                return Ok(());
            }
            state.squirrel.put(visited);
        }
        self.states.push(&[state]).map(drop)
    }

    fn path_to(&self, goal: u32) -> Vec<Direction> {
        let (mut moves, mut number) = (Vec::new(), goal);
        while number != 0 {
            let State { squirrel, parent, .. } = self.states[number];
            moves.push(self.layout.direction(self.states[parent].squirrel, squirrel));
            number = parent;
        }
        moves.reverse();
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, random};
    use crate::solver::sokoban::tests::{OBJECTIVES, assert_best_answer};
    use crate::solver::{Control, Method, Optimisations, Outcome, Report, solve};

    fn run(rows: &str, optimisations: Optimisations) -> Report {
        let options = Options { method: Method::Bfs, optimisations, memory_limit_bytes: 1 << 20, ..Options::default() };
        solve(&Board::sokoban(rows).check().unwrap(), &options, &Control::default())
    }

    #[test]
    fn no_switch_changes_an_optimum() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..150 {
            let puzzle = random::sokoban(&mut random, 6, 2);
            let optimisations =
                Optimisations { visited_set: true, fill_dead_ends: random.bool(), dead_squares: random.bool() };
            for objective in OBJECTIVES {
                let options = Options { objective, optimisations, ..Options::default() };
                assert_best_answer(&puzzle, objective, super::solve(&puzzle, &options, &Budget::unlimited()).1);
            }
        }
    }

    #[test]
    fn each_switch_saves_states() {
        let all = Optimisations::default();
        let expanded = |optimisations| run("  @   |## $  |##   .", optimisations).statistics.expanded;
        assert!(expanded(Optimisations { visited_set: false, ..all }) > expanded(all));
        assert!(expanded(Optimisations { fill_dead_ends: false, ..all }) > expanded(all));
        assert!(expanded(Optimisations { dead_squares: false, ..all }) > expanded(all));
    }

    #[test]
    fn without_the_visited_set_only_a_limit_ends_a_hopeless_search() {
        let (rows, all) = (". $ $.@ ", Optimisations::default());
        let proved = run(rows, all);
        assert_eq!(proved.outcome, Outcome::Unsolvable(Proof::Exhausted));
        let Statistics { generated, duplicates, pruned, expanded, states_at_depth, .. } = proved.statistics;
        assert_eq!((1 + generated - duplicates - pruned, states_at_depth.iter().sum()), (expanded, expanded));
        let endless = run(rows, Optimisations { visited_set: false, ..all }).outcome;
        assert!(matches!(endless, Outcome::Stopped { cause: Stop::Memory, lower_bound: Some(5..), .. }), "{endless:?}");
    }

    #[test]
    fn fewest_pushes_is_found_without_the_visited_set() {
        let puzzle = Board::sokoban("@    | $$  |   ..").check().unwrap();
        let optimisations = Optimisations { visited_set: false, ..Optimisations::default() };
        let options = Options { objective: Objective::PushesMoves, optimisations, ..Options::default() };
        assert_best_answer(&puzzle, options.objective, super::solve(&puzzle, &options, &Budget::unlimited()).1);
    }

    #[test]
    fn a_walled_off_box_is_decoration_only_on_a_target() {
        let all = Optimisations::default();
        assert!(matches!(run("@$.#*", all).outcome, Outcome::Solved { .. }));
        assert_eq!(run("@$.# $ .", all).outcome, Outcome::Unsolvable(Proof::StuckBox));
    }
}
