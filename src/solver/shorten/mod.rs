//! Making a solution shorter. See `docs/internals/shortening.md`.

mod draft;
mod loops;
mod metric;
#[cfg(test)]
pub(super) mod tests;

use std::ops::Range;
use std::sync::Arc;

use super::{Algorithm, Control, Count, Inquiry, Options, Outcome, Question, Report, Stop, Verdict};
use crate::grid::Direction;
use crate::puzzle::{Ending, Kind, Puzzle, Step, directions};
use crate::search::Budget;
pub(crate) use draft::Draft;
pub use metric::Metric;
pub(crate) use metric::{cost, count_box_lines};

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
    Verdict::default().shorten(puzzle, moves, metric.into(), options, &options.budget(control), &mut |_| ())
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

impl Verdict {
    /// As [`shorten_by`], with the limits of `budget`. It takes up a better solution if one is known, and adds all that
    /// it finds and proves. Calls `improved` with each strictly better solution.
    pub(crate) fn shorten(
        &mut self,
        puzzle: &Puzzle,
        moves: &[Direction],
        mut aim: Aim,
        options: &Options,
        budget: &Budget,
        improved: &mut dyn FnMut(&[Step]),
    ) -> Option<Report> {
        if puzzle.kind() != Kind::Sokoban {
            aim.metric = Metric::Moves;
        }
        let given = solution(puzzle, moves.iter().copied())?;
        self.offer(given.clone());
        let mut draft = Draft::new(given, &aim);
        let mut keep = |draft: &mut Draft, solution: &Arc<[Step]>| {
            let before = draft.steps.clone();
            draft.consider(solution);
            if !Arc::ptr_eq(&before, &draft.steps) {
                improved(&draft.steps);
            }
        };

        // Without the memory for this, the searches may still do with less.
        let cutting = without_loops(puzzle, &draft, budget);
        if let Ok(Some(shorter)) = &cutting {
            self.offer(shorter.clone());
            keep(&mut draft, shorter);
        }
        for known in [Count::Pushes, Count::Moves].into_iter().filter_map(|count| self.solution(count)) {
            keep(&mut draft, known);
        }
        let inquiry = Inquiry { draft: Some(draft.clone()), ..Inquiry::from(Question::Shorter(aim.metric)) };
        let mut listener = |verdict: &Self, found: Option<&Draft>| {
            let found = found.map(|found| &found.steps).or(verdict.solution(Count::Moves));
            if let Some(found) = found {
                keep(&mut draft, found);
            }
        };
        let has_searches = puzzle.kind() == Kind::Sokoban || aim.stretch.is_none();
        let reply =
            has_searches.then(|| self.ask(puzzle, inquiry.with_options(options).telling(&mut listener), budget));

        let optimal = !draft.is_beyond_proof() && aim.metric.objective().is_some_and(|goal| self.is_proved(goal));
        let ending = reply.as_ref().map_or(Ok(()), |reply| reply.ending).and(cutting.map(drop));
        budget.report(|_| ());
        Some(Report {
            outcome: Outcome::Solved { steps: draft.steps.to_vec(), optimal },
            algorithm: reply.filter(|_| optimal).map_or(Algorithm::AStar, |reply| reply.algorithm),
            statistics: budget.control().statistics(),
            stopped_by: if optimal { None } else { ending.err() },
        })
    }
}

fn solution(puzzle: &Puzzle, moves: impl IntoIterator<Item = Direction>) -> Option<Arc<[Step]>> {
    let replay = puzzle.replay(moves);
    (replay.ending == Ending::Solved).then(|| replay.steps.into())
}

/// The draft without the loops in its stretch, if that still solves the puzzle.
fn without_loops(puzzle: &Puzzle, draft: &Draft, budget: &Budget) -> Result<Option<Arc<[Step]>>, Stop> {
    let moves = loops::cut(&draft.start(puzzle), draft.stretch(), budget)?;
    let [before, after] = draft.kept_steps().map(directions);
    Ok(solution(puzzle, [before, moves, after].concat()))
}
