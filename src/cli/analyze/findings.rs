//! Asking all the questions about one level within one time limit.

use std::time::Duration;

use crate::analysis::{
    Alternatives, Change, Count, CulpritTargets, Culprits, Difficulty, Extent, Shortcuts, Usage, Verdict, WhatIf,
    alternatives, culprit_targets, culprits, shortcuts, usage,
};
use crate::grid::Grid;
use crate::puzzle::{Board, Kind, Puzzle, Step, inside};
use crate::search::{Budget, Stop, threads};
use crate::sokoban::{dead_squares, filled_dead_ends};
use crate::solver::{Objective, Options, Outcome, Report};

/// The level's own first search gets this share of the time, up to [`LONGEST_FIRST_TURN`].
const FIRST_TURN: f64 = 0.1;
const LONGEST_FIRST_TURN: Duration = Duration::from_secs(2);
/// Enough for a small level. Any other is first looked over for a stuck group.
const MOMENT: Duration = Duration::from_millis(20);
/// The share for the count, the culprits or the shortcuts, so that the map is sure of its turn.
const SIDE_QUESTION: f64 = 0.2;

/// All that was learnt of a level. What does not apply to it is `None`.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) dead_squares: Option<Grid<bool>>,
    pub(super) dead_ends: Option<Grid<bool>>,
    pub(super) usage: Option<Usage>,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) alternatives: Option<Result<Alternatives, Stop>>,
    pub(super) culprits: Option<Culprits>,
    pub(super) culprit_targets: Option<CulpritTargets>,
    pub(super) shortcuts: Option<Shortcuts>,
    pub(super) what_if: Option<Result<WhatIf, Stop>>,
}

/// What is asked of a level, and within which limits.
pub(super) struct Questions<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) intended: Option<Vec<Step>>,
    pub(super) change: Change,
    pub(super) options: &'a Options,
    pub(super) budget: &'a Budget,
}

impl Findings {
    /// What needs no search.
    pub(super) fn of(board: &Board) -> Self {
        let Board::Sokoban(grid) = board else { return Self::default() };
        let floor = inside(board);
        let inner = |marks: Grid<bool>| Some(Grid::from_fn(grid.size(), |cell| marks[cell] && floor[cell]));
        Self { dead_squares: inner(dead_squares(grid)), dead_ends: inner(filled_dead_ends(grid)), ..Self::default() }
    }
}

impl Questions<'_> {
    fn count(&self) -> Option<Count> {
        (self.options.objective != Objective::Any).then(|| Count::first_of(self.options.objective))
    }

    fn share(&self, share: f64) -> Budget {
        self.budget.aside(self.options.time_limit.map(|limit| limit.mul_f64(share)))
    }

    /// Fills in `findings`, and gives the verdict on the level itself.
    pub(super) fn ask(&self, findings: &mut Findings) -> Report {
        let (puzzle, mut verdict) = (self.puzzle, Verdict::default());
        if let Some(steps) = &self.intended {
            verdict.offer(&steps[..]);
        }
        let mut report = if puzzle.kind() == Kind::Sokoban {
            self.ask_of_sokoban(&mut verdict, findings)
        } else {
            verdict.search(puzzle, self.options, self.budget)
        };
        if puzzle.kind() == Kind::Tiles {
            return report;
        }
        let count = self.count().unwrap_or(Count::Moves).for_kind(puzzle.kind());
        // At worst every cell is listed as unused.
        let lease = self.budget.lease(puzzle.board().size().area() * 32);
        findings.usage = verdict.solution(count).filter(|_| lease.is_ok()).map(|steps| usage(puzzle, steps));
        if puzzle.kind() == Kind::Maze {
            findings.what_if = Some(WhatIf::new(puzzle, &verdict, self.change, None, self.budget));
            return report;
        }
        let best = verdict.solution(count).map(|steps| steps.to_vec());
        report.outcome = match (best, verdict.refutation()) {
            (_, Some(proof)) => Outcome::Unsolvable(proof),
            (Some(steps), _) if verdict.is_settled(self.count()) => {
                Outcome::Solved { steps, optimal: verdict.fewest(count).is_some() }
            }
            (best, _) => {
                let cause = self.budget.check().err().or(verdict.stopped_by()).unwrap_or(Stop::Memory);
                Outcome::Stopped { cause, lower_bound: Some(verdict.least(count)), best }
            }
        };
        report.stopped_by = report.stopped_by.filter(|_| !verdict.is_settled(self.count()));
        report
    }

    /// The level's own proof may never come, so nothing waits for it. First the level gets a short turn, then every
    /// variant a glance, and then the level's own questions share the threads with the rest of the map.
    fn ask_of_sokoban(&self, verdict: &mut Verdict, findings: &mut Findings) -> Report {
        let Self { puzzle, options, budget, .. } = *self;
        let first_turn = || self.share(FIRST_TURN).aside(Some(LONGEST_FIRST_TURN));
        let mut report = verdict.search(puzzle, options, &first_turn().aside(Some(MOMENT)));
        verdict.look_for_stuck_group(puzzle, &first_turn());
        if !verdict.is_settled(self.count()) {
            report = verdict.search(puzzle, options, &first_turn());
        }
        verdict.look_for_refutation(puzzle, &first_turn());
        if verdict.is_solvable().is_none() {
            report =
                verdict.search(puzzle, &Options { objective: Objective::Any, ..options.clone() }, &self.share(0.5));
        }
        // The time may be up after the map.
        self.rate(verdict, findings);
        let made = WhatIf::new(puzzle, verdict, self.change, self.count(), budget);
        let work = |extent, budget: &Budget| made.iter().for_each(|map| map.work(extent, budget));
        let exchange = |verdict: &mut Verdict| made.iter().for_each(|map| map.exchange(verdict));
        if verdict.is_unsolvable() {
            self.blame(findings);
        }
        let glancing = self.share(0.8);
        threads::fan_out(
            options.threads,
            budget,
            || work(Extent::Glance, &glancing),
            |_| work(Extent::Glance, &glancing),
        );

        let finish_map = || work(Extent::Whole(Duration::MAX), budget);
        let mut prove = |verdict: &mut Verdict, threads, budget: Budget| {
            exchange(verdict);
            if !verdict.is_settled(self.count()) && budget.check().is_ok() {
                report = verdict.search(puzzle, &Options { threads, ..options.clone() }, &budget);
                exchange(verdict);
            }
        };
        let own_questions = || {
            prove(verdict, 1, self.share(if options.threads > 1 { 1.0 } else { 0.5 }));
            self.follow_up(verdict, findings);
            finish_map();
        };
        threads::fan_out(options.threads, budget, own_questions, |_| finish_map());
        if budget.time_left().is_some() {
            prove(verdict, options.threads, budget.aside(None));
        }
        // With the level's verdict in, or the other threads' memory free, there may be more to do.
        exchange(verdict);
        self.follow_up(verdict, findings);
        finish_map();
        self.rate(verdict, findings);
        findings.what_if = Some(made);
        report
    }

    /// Asks what the verdict leads to, unless that was done.
    fn follow_up(&self, verdict: &Verdict, findings: &mut Findings) {
        let (puzzle, turn) = (self.puzzle, || self.share(SIDE_QUESTION));
        match verdict.is_solvable() {
            Some(false) if findings.culprits.is_none() => self.blame(findings),
            Some(true) if findings.alternatives.is_none() => {
                let look = |steps: &Vec<Step>| shortcuts(puzzle, steps, verdict, &turn(), &mut |_| ());
                findings.shortcuts = self.intended.as_ref().map(look);
                findings.alternatives = alternatives(puzzle, verdict, &turn()).transpose();
            }
            _ => {}
        }
    }

    fn rate(&self, verdict: &mut Verdict, findings: &mut Findings) {
        if findings.difficulty.is_none() && verdict.is_solvable() == Some(true) {
            findings.difficulty = Difficulty::of(self.puzzle, verdict, &self.share(SIDE_QUESTION)).ok().flatten();
        }
    }

    fn blame(&self, findings: &mut Findings) {
        let turn = || self.share(SIDE_QUESTION / 2.0);
        findings.culprit_targets = culprit_targets(self.puzzle, &turn()).ok().flatten();
        findings.culprits = culprits(self.puzzle, &turn()).ok();
    }
}
