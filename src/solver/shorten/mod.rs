//! Making a solution shorter. See `docs/shortening.md`.

mod loops;
mod metric;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::time::Duration;

use super::sokoban::{Costs, Thoroughness, VicinitySearch};
use super::{Algorithm, Control, Known, Objective, Options, Outcome, Report, Stop, solve_knowing};
use crate::grid::Direction;
use crate::puzzle::{Ending, Kind, Puzzle, Square, Step, directions};
use crate::search::Budget;
pub use metric::Metric;
pub(crate) use metric::{cost, count_box_lines};

/// The most time for each stage before the thorough search.
const LONGEST_TURN: Duration = Duration::from_secs(2);
/// With more boxes than this, the optimal solver seldom finishes when it counts moves.
const FEW_BOXES: usize = 8;

/// Improves a solution by the first count of `options.objective`, and then by the other, until nothing more is found,
/// a limit is reached or `control` is cancelled. The outcome is always [`Outcome::Solved`], and never worse.
///
/// Gives `None` if `moves` do not solve the puzzle; [`Puzzle::replay`] tells why.
pub fn shorten(puzzle: &Puzzle, moves: &[Direction], options: &Options, control: &Control) -> Option<Report> {
    shorten_by(puzzle, moves, options.objective.into(), options, control)
}

/// As [`shorten`], with `metric` in place of `options.objective`. Fewest box lines are never called optimal.
pub fn shorten_by(
    puzzle: &Puzzle,
    moves: &[Direction],
    metric: Metric,
    options: &Options,
    control: &Control,
) -> Option<Report> {
    shorten_within(puzzle, moves, metric.into(), options, &options.budget(control), &mut |_| ())
}

/// What to shorten, and by what.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub(crate) metric: Metric,
    /// The moves that may change, if not all. The rest stay as they are, and nothing is proved.
    pub(crate) stretch: Option<Range<usize>>,
}

impl From<Metric> for Aim {
    fn from(metric: Metric) -> Self {
        Self { metric, stretch: None }
    }
}

/// As [`shorten_by`], with the limits of `budget`. Calls `improved` with each strictly better solution.
/// What it proves of the count that comes first is left as the lower bound in the progress of `budget`.
pub(crate) fn shorten_within(
    puzzle: &Puzzle,
    moves: &[Direction],
    Aim { metric, stretch }: Aim,
    options: &Options,
    budget: &Budget,
    improved: &mut dyn FnMut(&[Step]),
) -> Option<Report> {
    let steps = Some(puzzle.replay(moves.iter().copied())).filter(|replay| replay.ending == Ending::Solved)?.steps;
    let metric = if puzzle.kind() == Kind::Sokoban { metric } else { Metric::Moves };
    let kept = stretch.map_or([0, 0], |stretch| [stretch.start, steps.len() - stretch.end]);
    let mut best = Best { puzzle, metric, options, steps, kept, lower_bound: 0, proved_by: None, improved };
    let stopped_by = best.improve(budget).err();
    budget.report(|progress| progress.lower_bound = (best.lower_bound > 0).then_some(best.lower_bound));
    Some(Report {
        outcome: Outcome::Solved { steps: best.steps, optimal: best.proved_by.is_some() },
        algorithm: best.proved_by.unwrap_or(Algorithm::AStar),
        statistics: budget.control().statistics(),
        stopped_by,
    })
}

/// One part in `shares` of the time left.
fn turn(budget: &Budget, shares: u32) -> Duration {
    budget.time_left().map_or(LONGEST_TURN, |left| LONGEST_TURN.min(left / shares))
}

/// The best solution so far.
struct Best<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    options: &'a Options,
    steps: Vec<Step>,
    /// How many steps at the start and at the end must stay.
    kept: [usize; 2],
    /// Proved, for the count that comes first.
    lower_bound: usize,
    proved_by: Option<Algorithm>,
    improved: &'a mut dyn FnMut(&[Step]),
}

impl Best<'_> {
    /// A stage that runs out of memory is passed over, since the next may need less.
    fn improve(&mut self, budget: &Budget) -> Result<(), Stop> {
        // The squirrel's exact place multiplies the positions, so where walking is free it is left out at first.
        let (first_count, both_counts) = match self.metric {
            Metric::Moves => (None, Objective::MovesPushes.into()),
            Metric::Pushes => (Some(Objective::Pushes.into()), Objective::PushesMoves.into()),
            Metric::BoxLines => (Some(Costs::BOX_LINES), Costs::BOX_LINES_MOVES),
        };
        let mut ending = loops::cut(&self.start(), self.stretch(), budget).map(|moves| self.offer(moves));
        for costs in first_count.into_iter().chain([both_counts]) {
            budget.check()?;
            // The thorough search makes up for whatever this one lacked.
            let _ = self.search_vicinity(costs, Thoroughness::Quick, Some(turn(budget, 8)), budget);
        }
        if self.metric == Metric::Pushes {
            self.solve(Objective::Pushes, 12, budget)?;
        }
        if let Some(costs) = first_count {
            let time = budget.time_left().map(|left| left - left / 8);
            ending = self.search_vicinity(costs, Thoroughness::Thorough, time, budget).and(ending);
        }
        // There is no hope of breaking ties where the first count alone was too hard.
        let is_hopeful = first_count.is_none() || self.metric.cost(&self.steps).0 == self.lower_bound;
        if let Some(objective) = self.metric.objective().filter(|_| is_hopeful) {
            let shares = if self.puzzle.board().count(Square::BOX) <= FEW_BOXES { 4 } else { 16 };
            self.proved_by = self.solve(objective, shares, budget)?;
        }
        if self.proved_by.is_some() {
            return Ok(());
        }
        budget.check()?;
        self.search_vicinity(both_counts, Thoroughness::Thorough, None, budget).and(ending)
    }

    /// Gives the optimal solver one part in `shares` of the time, for the whole puzzle. Gives what proved the optimum.
    fn solve(&mut self, objective: Objective, shares: u32, budget: &Budget) -> Result<Option<Algorithm>, Stop> {
        budget.check()?;
        if self.kept != [0, 0] {
            return Ok(None);
        }
        let Options { threads, cache_on_disk, .. } = *self.options;
        let options = Options { objective, threads, cache_on_disk, ..Options::default() };
        let known = Known { solution: Some(&self.steps), lower_bound: self.lower_bound };
        let report = solve_knowing(self.puzzle, &options, known, &budget.aside(Some(turn(budget, shares))));
        let (best, lower_bound, is_proved) = match report.outcome {
            Outcome::Solved { steps, optimal } => {
                let count = optimal.then_some(self.metric.cost(&steps).0);
                (Some(steps), count, optimal)
            }
            Outcome::Stopped { best, lower_bound, .. } => (best, lower_bound, false),
            Outcome::Unsolvable(_) => unreachable!("a solution is known"),
        };
        self.lower_bound = self.lower_bound.max(lower_bound.unwrap_or(0));
        if let Some(steps) = best {
            self.offer(directions(&steps));
        }
        Ok(is_proved.then_some(report.algorithm))
    }

    fn search_vicinity(
        &mut self,
        costs: Costs,
        thoroughness: Thoroughness,
        time: Option<Duration>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.puzzle.kind() != Kind::Sokoban {
            return Ok(());
        }
        let threads = if thoroughness == Thoroughness::Quick { 1 } else { self.options.threads };
        let search = VicinitySearch { costs, thoroughness, threads, lower_bound: self.lower_bound };
        let (start, steps) = (self.start().into_owned(), self.stretch().to_vec());
        let turn = budget.aside(time);
        let ending = search.run(&start, &steps, &turn, &mut |moves| self.offer(moves));
        budget.report(|progress| progress.statistics.add_counts(&turn.control().statistics()));
        ending
    }

    /// The steps that may change.
    fn stretch(&self) -> &[Step] {
        &self.steps[self.kept[0]..self.steps.len() - self.kept[1]]
    }

    /// The position before them.
    fn start(&self) -> Cow<'_, Puzzle> {
        let mut position = Cow::Borrowed(self.puzzle);
        for step in &self.steps[..self.kept[0]] {
            position.to_mut().step(step.direction);
        }
        position
    }

    /// Puts `moves` in place of the stretch, if that gives a better solution.
    fn offer(&mut self, moves: Vec<Direction>) {
        let (before, after) = (&self.steps[..self.kept[0]], &self.steps[self.steps.len() - self.kept[1]..]);
        let replay = self.puzzle.replay(directions(before).into_iter().chain(moves).chain(directions(after)));
        // A stretch that ends on a solved position may now end on another, where the steps after it no longer fit.
        debug_assert!(replay.ending == Ending::Solved || !after.is_empty());
        if replay.ending == Ending::Solved && self.metric.cost(&replay.steps) < self.metric.cost(&self.steps) {
            self.steps = replay.steps;
            (self.improved)(&self.steps);
        }
    }
}
