//! The searches and shortenings that the user asks for.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{Count, Verdict};
use crate::puzzle::{Puzzle, Step, count_pushes, directions};
use crate::search::Progress;
use crate::solver::{Aim, Method, Metric, Objective, Options, Outcome, Report, Statistics, count_box_lines};
use crate::workbench::Job;
use crate::workbench::{Scheduler, Task, Urgency};

/// A finished search.
pub(crate) struct Run {
    pub(crate) options: Options,
    pub(crate) report: Report,
}

/// Breadth-first search gets one part in so many of the time limit, and leaves the rest to the automatic method.
const BREADTH_FIRST_DIVISOR: u32 = 4;

/// Whether a breadth-first search is not going to reach `needed_depth` within its limits.
///
/// This is an estimate. The states up to a depth are taken to go on growing with the power of the depth that they have
/// so far.
fn is_out_of_reach(statistics: &Statistics, needed_depth: usize, options: &Options) -> bool {
    const TOO_EARLY: Duration = Duration::from_millis(500);
    /// Growth slows as a level fills up, so the estimate must be this far past a limit.
    const MARGIN: f64 = 10.0;
    let (layers, depth) = (&statistics.states_at_depth, statistics.states_at_depth.len());
    let states_within = |depth: usize| layers[..depth].iter().sum::<u64>().max(1) as f64;
    let power = (states_within(depth) / states_within(depth / 2)).log2();
    let growth = (needed_depth as f64 / depth.max(1) as f64).powf(power);
    let time = options.time_limit.map_or(0.0, |limit| statistics.elapsed.div_duration_f64(limit));
    let used = time.max(statistics.memory_bytes as f64 / options.memory_limit_bytes as f64);
    statistics.elapsed > TOO_EARLY && used * growth > MARGIN
}

fn breadth_first_share(options: &Options) -> Options {
    Options { time_limit: options.time_limit.map(|limit| limit / BREADTH_FIRST_DIVISOR), ..options.clone() }
}

/// How far a shortening has come, in moves and pushes.
#[derive(Clone, Copy)]
pub(crate) struct Shortening {
    pub(crate) before: (usize, usize),
    pub(crate) after: (usize, usize),
    /// Before and after, if they are what it cuts.
    pub(crate) box_lines: Option<[usize; 2]>,
    pub(crate) is_running: bool,
}

/// What a shortening has to tell.
enum Shortened {
    To(Vec<Step>),
    Ended(Verdict),
}

#[derive(Default)]
pub(crate) struct Searches {
    search: Option<Task<Run>>,
    /// What the automatic method takes over, if the breadth-first search that is running has no hope.
    fallback: Option<(Arc<Puzzle>, Options)>,
    /// Whether the latest search is one that took over so.
    has_fallen_back: bool,
    last: Option<Run>,
    shortening: Option<(Job<Shortened>, Shortening)>,
}

impl Searches {
    pub(crate) fn last(&self) -> Option<&Run> {
        self.last.as_ref()
    }

    /// Of the search that is running.
    pub(crate) fn progress(&self) -> Option<Progress> {
        self.search.as_ref().map(|task| task.job().progress())
    }

    pub(crate) fn has_fallen_back(&self) -> bool {
        self.has_fallen_back
    }

    pub(crate) fn shortening(&self) -> Option<Shortening> {
        self.shortening.as_ref().map(|&(_, shortening)| shortening)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.search.is_some() || self.shortening().is_some_and(|shortening| shortening.is_running)
    }

    /// Breadth-first search gives way to the automatic method where it has no hope. They share the time limit.
    pub(crate) fn solve(&mut self, (puzzle, known): (Arc<Puzzle>, &Verdict), options: Options, scheduler: &Scheduler) {
        self.shortening = None;
        self.has_fallen_back = false;
        self.fallback = (options.method == Method::Bfs).then(|| (puzzle.clone(), options.clone()));
        let options = if self.fallback.is_some() { breadth_first_share(&options) } else { options };
        self.start((puzzle, known), options, scheduler);
    }

    /// The automatic method goes on from what is `known`. If that is the answer already, it searches afresh, so that
    /// there is a search to show.
    fn start(&mut self, (puzzle, known): (Arc<Puzzle>, &Verdict), options: Options, scheduler: &Scheduler) {
        let is_answered = match options.objective {
            Objective::Any => known.is_settled(None),
            objective => known.is_unsolvable() || known.is_proved(objective),
        };
        let mut verdict = if is_answered { Verdict::default() } else { known.clone() };
        self.search = Some(scheduler.compute(Urgency::Bulk, move |worker| Run {
            report: verdict.search(&puzzle, &options, &options.budget(worker.control())),
            options,
        }));
    }

    /// The time that breadth-first search has taken, if it has hit a limit or plainly is going to. It has to go most of
    /// the length of the best solution `known`.
    fn time_spent_in_vain(&self, known: &Verdict) -> Option<Duration> {
        let (search, (_, options)) = self.search.as_ref().zip(self.fallback.as_ref())?;
        if let Some(Run { report, .. }) = search.result() {
            return matches!(report.outcome, Outcome::Stopped { .. }).then_some(report.statistics.elapsed);
        }
        let count = Count::first_of(options.objective);
        let needed = known.least(count).max(known.most(count).unwrap_or(0) * 3 / 4);
        let statistics = search.job().progress().statistics;
        is_out_of_reach(&statistics, needed, &breadth_first_share(options)).then_some(statistics.elapsed)
    }

    fn fall_back(&mut self, known: &Verdict, scheduler: &Scheduler) {
        if let Some(spent) = self.time_spent_in_vain(known)
            && let Some((puzzle, options)) = self.fallback.take()
        {
            let time_limit = options.time_limit.map(|limit| limit.saturating_sub(spent));
            self.start((puzzle, known), Options { method: Method::Auto, time_limit, ..options }, scheduler);
            self.has_fallen_back = true;
        }
    }

    /// It goes on from a better solution in `known`, if there is one.
    pub(crate) fn shorten(
        &mut self,
        (puzzle, mut known): (Arc<Puzzle>, Verdict),
        steps: Vec<Step>,
        aim: Aim,
        options: Options,
        scheduler: &Scheduler,
    ) {
        let before = (steps.len(), count_pushes(&steps));
        let box_lines = (aim.metric == Metric::BoxLines).then(|| [count_box_lines(&steps); 2]);
        let job = scheduler.spawn(Urgency::Bulk, move |worker| {
            let mut improved = |steps: &[Step]| worker.send(Shortened::To(steps.to_vec()));
            let budget = worker.budget(options.time_limit);
            known.shorten(&puzzle, &directions(&steps), aim, &options, &budget, &mut improved);
            worker.send(Shortened::Ended(known));
        });
        self.shortening = Some((job, Shortening { before, after: before, box_lines, is_running: true }));
    }

    pub(super) fn stop(&mut self) {
        self.fallback = None;
        if let Some(task) = &self.search {
            task.job().stop();
        }
        if let Some((job, _)) = &self.shortening {
            job.stop();
        }
    }

    /// What has been found since the last call, and the solution to show, if there is a new one.
    pub(super) fn update(&mut self, known: &Verdict, scheduler: &Scheduler) -> (Verdict, Option<Vec<Step>>) {
        let has_ended = self.search.as_ref().is_some_and(|search| !search.is_running());
        self.fall_back(known, scheduler);
        let mut found = Verdict::default();
        // One that ends only now has yet to be looked at for a fallback.
        if has_ended && let Some(run) = Task::finish(&mut self.search) {
            found.record(run.options.objective, &run.report.outcome);
            self.last = Some(run);
            let steps = found.solution(Count::Moves).map(|steps| steps.to_vec());
            return (found, steps);
        }
        let Some((job, shortening)) = &mut self.shortening else { return (found, None) };
        let mut shorter = None;
        for news in job.poll() {
            match news {
                Shortened::To(steps) => shorter = Some(steps),
                Shortened::Ended(verdict) => found.merge(&verdict),
            }
        }
        shortening.is_running = job.is_running();
        let Some(steps) = shorter else { return (found, None) };
        shortening.after = (steps.len(), count_pushes(&steps));
        if let Some([_, after]) = &mut shortening.box_lines {
            *after = count_box_lines(&steps);
        }
        (found, Some(steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_depth_far_beyond_the_limits_is_out_of_reach() {
        let states_at_depth = (1..=30_u64).map(|depth| depth.pow(4)).collect();
        let statistics = Statistics { states_at_depth, elapsed: Duration::from_secs(1), ..Statistics::default() };
        assert_eq!(
            [0, 60, 200].map(|depth| is_out_of_reach(&statistics, depth, &Options::default())),
            [false, false, true]
        );
    }
}
