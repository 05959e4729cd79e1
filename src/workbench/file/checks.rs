//! Solving, rating and shortening many levels in the background.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::analysis::{Count, Verdict};
use crate::editor::{Entry, Revision};
use crate::puzzle::{Puzzle, Step, directions};
use crate::search::{Budget, Control};
use crate::solver::{self, Metric, Objective, Options, Question};
use crate::workbench::{Job, Knowledge, Scheduler, Urgency};

/// The most time for each level, and as much again to shorten it.
const TIME_A_LEVEL: Duration = Duration::from_secs(11);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    Check,
    /// Checks, and stores each solution that is shorter than the level's own.
    Solve,
    /// Checks, shortens the best solution known, and stores it if it beats the level's own.
    Shorten(Objective),
}

/// A level is done. Its figures are in the [`Knowledge`].
pub(crate) struct Checked {
    pub(crate) revision: Revision,
    pub(crate) has_faults: bool,
    pub(super) is_solvable: Option<bool>,
    pub(super) to_store: Option<Vec<Step>>,
}

/// Works on each level, starting from what is known of it, on all cores.
pub(crate) fn start(
    levels: Vec<Entry>,
    work: Work,
    time_limit: Option<Duration>,
    knowledge: &Knowledge,
    scheduler: &Scheduler,
) -> Job<Checked> {
    let time = time_limit.unwrap_or(TIME_A_LEVEL).min(TIME_A_LEVEL);
    let knowledge = knowledge.clone();
    scheduler.spawn(Urgency::Bulk, move |worker| {
        let next = AtomicUsize::new(0);
        worker.on_all_cores(|| {
            let control = worker.control().child();
            while !control.is_cancelled()
                && let Some(entry) = levels.get(next.fetch_add(1, Ordering::Relaxed))
            {
                let mut checked =
                    Checked { revision: entry.revision, has_faults: true, is_solvable: None, to_store: None };
                if let Ok(puzzle) = entry.level.board.check() {
                    let verdict = check(entry, &puzzle, work, time, &knowledge, &control);
                    checked.has_faults = false;
                    checked.is_solvable = verdict.is_solvable();
                    checked.to_store = solution_to_store(entry, &puzzle, &verdict, work);
                }
                worker.send(checked);
            }
        });
    })
}

/// Gives the verdict at its end.
fn check(
    entry: &Entry,
    puzzle: &Puzzle,
    work: Work,
    time: Duration,
    knowledge: &Knowledge,
    control: &Control,
) -> Verdict {
    let board = entry.board_id();
    let budget = |time| Budget::new(&control.child(), time, usize::MAX);
    knowledge.add(board, &Verdict::from_stored(&entry.level, puzzle));
    knowledge.improve(board, |verdict| _ = verdict.ask(puzzle, Question::Overview, &budget(Some(time))));
    knowledge.rate(puzzle, &budget(None));
    if let Work::Shorten(objective) = work {
        knowledge.improve(board, |verdict| {
            let Some(best) = verdict.solution(Count::first_of(objective)) else { return };
            let aim = Metric::from(objective).into();
            verdict.shorten(puzzle, &directions(best), aim, &Options::default(), &budget(Some(time)), &mut |_| ());
        });
    }
    knowledge.note(board, |figures| {
        figures.is_checked |= !control.is_cancelled();
        figures.verdict.clone()
    })
}

/// The best solution known, if `work` is to store one and it beats the level's own.
fn solution_to_store(entry: &Entry, puzzle: &Puzzle, verdict: &Verdict, work: Work) -> Option<Vec<Step>> {
    let objective = match work {
        Work::Check => return None,
        Work::Solve => Objective::Moves,
        Work::Shorten(objective) => objective,
    };
    let cost = |steps: &[Step]| solver::cost(steps, objective);
    let best = verdict.solution(Count::first_of(objective))?;
    let is_better = entry.level.best_solution(puzzle, cost).is_none_or(|stored| cost(best) < cost(&stored));
    (is_better && !best.is_empty()).then(|| best.to_vec())
}
