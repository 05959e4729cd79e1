//! Solving, rating and shortening many levels in the background.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::level::{Verdict, VerdictSearch};
use super::scheduler::Job;
use super::{Scheduler, Urgency};
use crate::analysis::{Count, Difficulty};
use crate::editor::{Entry, LevelId, Revision};
use crate::puzzle::{Puzzle, Step, directions};
use crate::search::{Budget, Control};
use crate::solver::{self, Objective, Options, Outcome};

/// What each level gets.
const TIME_FOR_SHORTEST: Duration = Duration::from_secs(1);
const TIME_IN_ALL: Duration = Duration::from_secs(11);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    Check,
    /// Checks, and stores each solution that is shorter than the level's own.
    Solve,
    /// Checks, shortens the best solution known, and stores it if it beats the level's own.
    Shorten(Objective),
}

/// What is known of a level.
#[derive(Clone, Default)]
pub(crate) struct Figures {
    pub(crate) verdict: Verdict,
    pub(crate) difficulty: Option<Difficulty>,
}

pub(super) struct Checked {
    pub(super) level: LevelId,
    pub(super) revision: Revision,
    /// A level with faults has none.
    pub(super) figures: Option<Figures>,
    pub(super) to_store: Option<Vec<Step>>,
}

/// Works on each level, starting from what is known of it, on all cores.
pub(super) fn start(
    levels: Vec<(Entry, Figures)>,
    work: Work,
    time_limit: Option<Duration>,
    scheduler: &Scheduler,
) -> Job<Checked> {
    let time = time_limit.unwrap_or(TIME_IN_ALL).min(TIME_IN_ALL);
    scheduler.spawn(Urgency::Bulk, move |worker| {
        let next = AtomicUsize::new(0);
        worker.on_all_cores(|| {
            let control = worker.control().child();
            while let Some((entry, known)) =
                levels.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !control.is_cancelled())
            {
                let checked =
                    entry.level.board.check().ok().map(|puzzle| check(entry, &puzzle, known, work, time, &control));
                let (figures, to_store) = checked.unzip();
                worker.send(Checked {
                    level: entry.id,
                    revision: entry.revision,
                    figures,
                    to_store: to_store.flatten(),
                });
            }
        });
    })
}

fn check(
    entry: &Entry,
    puzzle: &Puzzle,
    known: &Figures,
    work: Work,
    time: Duration,
    control: &Control,
) -> (Figures, Option<Vec<Step>>) {
    let mut verdict = known.verdict.clone();
    verdict.merge(&Verdict::from_stored(&entry.level, puzzle));
    verdict = VerdictSearch::new(puzzle, verdict, control).decide(TIME_FOR_SHORTEST, Some(time));
    if verdict.is_solvable() == Some(true) {
        verdict =
            VerdictSearch::new(puzzle, verdict, control).counting(Count::Pushes).decide(TIME_FOR_SHORTEST, Some(time));
    }

    let objective = if let Work::Shorten(objective) = work { objective } else { Objective::Moves };
    let cost = |steps: &[_]| solver::cost(steps, objective);
    let stored = entry.level.best_solution(puzzle, cost);
    let mut best = verdict
        .solution(Count::Moves)
        .map(|steps| steps.to_vec())
        .into_iter()
        .chain(stored.clone())
        .min_by_key(|steps| cost(steps));
    if let (Work::Shorten(_), Some(steps)) = (work, &mut best) {
        let options =
            Options { objective, time_limit: Some(time), memory_limit_bytes: usize::MAX, ..Options::default() };
        let report = solver::shorten(puzzle, &directions(steps), &options, control);
        if let Some(Outcome::Solved { steps: shorter, .. }) = report.map(|report| report.outcome) {
            verdict.merge(&Verdict::solved_by(&shorter));
            *steps = shorter;
        }
    }
    let is_news = |steps: &Vec<_>| !steps.is_empty() && stored.as_ref().is_none_or(|stored| cost(steps) < cost(stored));
    let to_store = best.filter(|steps| work != Work::Check && is_news(steps));

    let mut difficulty = known.difficulty;
    if difficulty.is_none() && verdict.is_solvable() == Some(true) {
        difficulty = Difficulty::of(puzzle, &mut verdict, &Budget::new(control, None, usize::MAX)).ok().flatten();
    }
    (Figures { verdict, difficulty }, to_store)
}
