//! The searches and shortenings that the user asks for.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{Count, Verdict};
use crate::puzzle::{Puzzle, Step, count_pushes, directions};
use crate::search::Progress;
use crate::solver::{Aim, Method, Metric, Objective, Options, Outcome, Report, Statistics, Stop, count_box_lines};
use crate::workbench::scheduler::Job;
use crate::workbench::{Scheduler, Task, Urgency};

/// A finished search.
pub(crate) struct Run {
    pub(crate) options: Options,
    pub(crate) report: Report,
}

impl Run {
    /// Whether a textbook search hit a limit, so that the automatic method is worth a try.
    pub(crate) fn invites_auto(&self) -> bool {
        self.options.method != Method::Auto
            && matches!(self.report.outcome, Outcome::Stopped { cause: Stop::Time | Stop::Memory, .. })
    }
}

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
    /// Those of the latest search.
    options: Options,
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

    /// Whether the search that is running is breadth-first, and is not going to end within its limits.
    ///
    /// This is an estimate. The states up to a depth are taken to go on growing with the power of the depth that they
    /// have so far, up to most of the length of the best solution known.
    pub(crate) fn is_hopeless(&self, verdict: &Verdict) -> bool {
        let Some(Progress { statistics, .. }) = self.progress().filter(|_| self.options.method == Method::Bfs) else {
            return false;
        };
        let count = Count::first_of(self.options.objective);
        let needed = verdict.least(count).max(verdict.most(count).unwrap_or(0) * 3 / 4);
        is_out_of_reach(&statistics, needed, &self.options)
    }

    pub(crate) fn shortening(&self) -> Option<Shortening> {
        self.shortening.as_ref().map(|&(_, shortening)| shortening)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.search.is_some() || self.shortening().is_some_and(|shortening| shortening.is_running)
    }

    /// The automatic method goes on from what is `known`. If that is the answer already, it searches afresh, so that
    /// there is a search to show.
    pub(crate) fn solve(&mut self, (puzzle, known): (Arc<Puzzle>, Verdict), options: Options, scheduler: &Scheduler) {
        (self.shortening, self.options) = (None, options.clone());
        let is_answered = match options.objective {
            Objective::Any => known.is_settled(None),
            objective => known.is_unsolvable() || known.is_proved(objective),
        };
        let mut verdict = if is_answered { Verdict::default() } else { known };
        self.search = Some(scheduler.compute(Urgency::Bulk, move |worker| Run {
            report: verdict.search(&puzzle, &options, &options.budget(worker.control())),
            options,
        }));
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

    pub(super) fn stop(&self) {
        if let Some(task) = &self.search {
            task.job().stop();
        }
        if let Some((job, _)) = &self.shortening {
            job.stop();
        }
    }

    /// What has been found since the last call, and the solution to show, if there is a new one.
    pub(super) fn update(&mut self) -> (Verdict, Option<Vec<Step>>) {
        let mut found = Verdict::default();
        if let Some(run) = Task::finish(&mut self.search) {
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
