//! What a caller may ask about a board. The caller gives a question and a budget, and never says which search runs.

use std::time::Duration;

use super::shorten::Draft;
use super::sokoban::scheduler;
use super::{Algorithm, Count, Method, Metric, Objective, Options, Outcome, Report, Verdict, attempt, conclude};
use crate::grid::Cell;
use crate::puzzle::{Kind, Puzzle};
use crate::search::{Budget, MILLISECOND, Stop, Work};

/// How long a user who has asked for a solution waits for a better one.
pub(crate) const PATIENCE: Work = 2000 * MILLISECOND;
/// How long a board that is on show is searched for its figures, and for any verdict at all.
pub(super) const LONG_PATIENCE: Work = 30_000 * MILLISECOND;
/// A question that is asked again gets so many times the effort, so that all its earlier tries add only a third.
pub(crate) const EFFORT_GROWTH: Work = 4;
/// The fifteen-puzzle's tables may have to be computed first.
const TIME_FOR_TILES: Duration = Duration::from_secs(90);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Is some group of boxes stuck? It is a look of about a millisecond, and solves nothing.
    Stuck,
    /// Can it be solved at all?
    Solvable,
    /// Which solution is the best? For [`Objective::Any`], one that is found soon and wastes little.
    Best(Objective),
    /// Which solution has the fewest moves? If that takes long, the best so far will do.
    Short,
    /// What are the fewest pushes and the fewest moves? If that takes long, bounds will do.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    Overview,
    /// The same with much more patience, and with few moves in the solution that has the fewest pushes.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    Figures,
    /// Can the draft be shortened?
    Shorter(Metric),
}

impl Question {
    pub(super) fn wants_any(self) -> bool {
        matches!(self, Self::Solvable | Self::Best(Objective::Any))
    }

    /// What the bound and the best solution in a search's progress count.
    pub(super) fn count(self) -> Count {
        match self {
            Self::Best(objective) => Count::first_of(objective),
            Self::Shorter(Metric::Pushes) => Count::Pushes,
            _ => Count::Moves,
        }
    }
}

/// A question, with how to go about it.
pub(crate) struct Inquiry<'a> {
    pub(super) question: Question,
    pub(super) threads: usize,
    /// The search gives up after the turn in which the calling thread has done this much.
    pub(super) effort: Work,
    /// Where the board was last changed, which is where boxes are likeliest to be lost.
    pub(super) changed: Option<Cell>,
    /// For [`Question::Shorter`].
    pub(super) draft: Option<Draft>,
    pub(super) listener: Option<Listener<'a>>,
    pub(super) cache_on_disk: bool,
}

/// Is told the verdict and the draft, on the calling thread, after either has changed.
pub(super) type Listener<'a> = &'a mut dyn FnMut(&Verdict, Option<&Draft>);

impl From<Question> for Inquiry<'_> {
    fn from(question: Question) -> Self {
        Self {
            question,
            threads: 1,
            effort: if question == Question::Figures { LONG_PATIENCE } else { Work::MAX },
            changed: None,
            draft: None,
            listener: None,
            cache_on_disk: true,
        }
    }
}

impl<'a> Inquiry<'a> {
    /// With the threads and the cache of `options`.
    pub(crate) fn with_options(self, options: &Options) -> Self {
        Self { threads: options.threads, cache_on_disk: options.cache_on_disk, ..self }
    }

    pub(crate) fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    pub(crate) fn within(self, effort: Work) -> Self {
        Self { effort, ..self }
    }

    /// For a caller with many boards, who asks about each in `round` 0, about those still open in round 1, and so on.
    pub(crate) fn in_round(self, round: u32) -> Self {
        const FIRST_ROUND: Work = 25 * MILLISECOND;
        // Each round starts afresh. The first gives a proof its lower bound, and the second is long enough for most.
        let is_proof = matches!(self.question, Question::Best(_));
        let (first, later_rounds) = if is_proof && round > 0 { (PATIENCE, round - 1) } else { (FIRST_ROUND, round) };
        self.within(first.saturating_mul(EFFORT_GROWTH.saturating_pow(later_rounds)))
    }

    pub(crate) fn changed_at(self, cell: Cell) -> Self {
        Self { changed: Some(cell), ..self }
    }

    pub(crate) fn telling(self, listener: Listener<'a>) -> Self {
        Self { listener: Some(listener), ..self }
    }
}

/// What came of a question, beside what the verdict has gained.
#[derive(Debug)]
pub(crate) struct Reply {
    /// `Ok` if the question is answered as well as it was asked.
    pub(crate) ending: Result<(), Stop>,
    /// What found the answer, or raised the bound last.
    pub(crate) algorithm: Algorithm,
    /// Boxes that were proved lost among themselves, if that is how the level was refuted.
    pub(crate) lost_boxes: Option<Vec<Cell>>,
}

impl Verdict {
    /// Searches until the question is answered or a limit is reached, starting from what is known, and adds all that
    /// is found. Progress goes to `budget`'s control. On one thread, only a limit can make two runs differ.
    pub(crate) fn ask<'a>(&mut self, puzzle: &Puzzle, inquiry: impl Into<Inquiry<'a>>, budget: &Budget) -> Reply {
        budget.report(|progress| *progress = Default::default());
        let reply = if puzzle.kind() == Kind::Sokoban {
            scheduler::run(puzzle, self, inquiry.into(), budget)
        } else {
            self.ask_without_boxes(puzzle, inquiry.into(), budget)
        };
        if let Err(cause) = reply.ending {
            self.note_stop(cause);
        }
        reply
    }

    /// The answer on a board that is made only for this question. Nothing is reported to `budget`'s control.
    pub(crate) fn afresh<'a>(puzzle: &Puzzle, inquiry: impl Into<Inquiry<'a>>, budget: &Budget) -> Result<Self, Stop> {
        let mut verdict = Self::default();
        verdict.ask(puzzle, inquiry, &budget.aside(None)).ending?;
        Ok(verdict)
    }

    /// Searches as `options` say, with the limits of `budget`. Only the automatic method starts from what is known.
    pub(crate) fn search(&mut self, puzzle: &Puzzle, options: &Options, budget: &Budget) -> Report {
        let objective = options.objective;
        if options.method != Method::Auto || puzzle.kind() != Kind::Sokoban {
            budget.report(|progress| *progress = Default::default());
            let report = conclude(puzzle, attempt(puzzle, options, budget), budget);
            self.record(if puzzle.kind() == Kind::Sokoban { objective } else { Objective::Moves }, &report.outcome);
            return report;
        }
        let reply = self.ask(puzzle, Inquiry::from(Question::Best(objective)).with_options(options), budget);
        self.report(objective, &reply, budget)
    }

    /// The answer to `objective`, after a search on `budget` that ended with `reply`.
    pub(crate) fn report(&self, objective: Objective, reply: &Reply, budget: &Budget) -> Report {
        let outcome = self.outcome(objective, reply.ending.err().unwrap_or(Stop::GaveUp));
        let stopped_by = if let Outcome::Stopped { cause, .. } = outcome { Some(cause) } else { None };
        Report { outcome, algorithm: reply.algorithm, statistics: budget.control().statistics(), stopped_by }
    }

    /// A maze or a board of tiles has one search for any solution and one for the shortest, so there are no turns.
    fn ask_without_boxes(&mut self, puzzle: &Puzzle, inquiry: Inquiry, budget: &Budget) -> Reply {
        let Inquiry { question, threads, cache_on_disk, mut listener, .. } = inquiry;
        let mut reply = Reply { ending: Ok(()), algorithm: Algorithm::Bfs, lost_boxes: None };
        let mut search = |verdict: &mut Self, objective, budget: &Budget| {
            let options = Options { objective, threads, cache_on_disk, ..Options::default() };
            let report = verdict.search(puzzle, &options, budget);
            reply.algorithm = report.algorithm;
            if let Some(listener) = &mut listener {
                listener(verdict, None);
            }
            report.stopped_by.map_or(Ok(()), Err)
        };
        let patience = Duration::from_millis(PATIENCE / MILLISECOND);
        let ending = match question {
            Question::Stuck => Ok(()),
            Question::Solvable if self.is_settled(None) => Ok(()),
            Question::Solvable | Question::Best(Objective::Any) => search(self, Objective::Any, budget),
            Question::Best(_) if self.is_settled(Some(Count::Moves)) => Ok(()),
            Question::Best(_) => search(self, Objective::Moves, budget),
            Question::Short | Question::Overview | Question::Figures | Question::Shorter(_) => {
                let any = if self.is_settled(None) { Ok(()) } else { search(self, Objective::Any, budget) };
                if any.is_ok() && !self.is_settled(Some(Count::Moves)) {
                    let time = if question == Question::Figures { TIME_FOR_TILES } else { patience };
                    // The solution in hand answers the question.
                    let _ = search(self, Objective::Moves, &budget.for_time(time));
                }
                any
            }
        };
        Reply { ending, ..reply }
    }
}
