//! Asking all the questions about one level within one time limit.

use crate::analysis::{
    Alternatives, Change, Count, CulpritTargets, Culprits, Difficulty, Extent, Shortcuts, Usage, Verdict, WhatIf,
    alternatives, culprit_targets, culprits, shortcuts, usage,
};
use crate::grid::Grid;
use crate::puzzle::{Board, Kind, Puzzle, Step, inside};
use crate::search::{Budget, Stop, threads};
use crate::sokoban::{dead_squares, filled_dead_ends};
use crate::solver::{Inquiry, Objective, Options, Question, Reply, Report};

/// The share of the time for finding out whether the level can be solved, and for its first figures.
const FIRST_VERDICT: f64 = 0.5;
const FIRST_FIGURES: f64 = 0.1;
/// For the rating, which is all or nothing, for the first look at every cell of the map, and for the level's own proof while the map waits for its thread.
const RATING: f64 = 0.75;
const GLANCES: f64 = 0.8;
const OWN_PROOF: f64 = 0.5;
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
    /// What the stored solutions say.
    pub(super) known: Verdict,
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
        let puzzle = self.puzzle;
        let mut verdict = self.known.clone();
        let report = if puzzle.kind() == Kind::Sokoban {
            self.ask_of_sokoban(&mut verdict, findings)
        } else {
            verdict.search(puzzle, self.options, self.budget)
        };
        if puzzle.kind() == Kind::Tiles {
            return report;
        }
        // At worst every cell is listed as unused.
        let lease = self.budget.lease(puzzle.board().size().area() * 32);
        findings.usage = report.outcome.best().filter(|_| lease.is_ok()).map(|steps| usage(puzzle, steps));
        if puzzle.kind() == Kind::Maze {
            findings.what_if = Some(WhatIf::new(puzzle, &verdict, self.change, None, self.budget));
        }
        report
    }

    /// The level's own proof may never come, so nothing waits for it. First the level is decided, then every variant
    /// gets a glance, and then the level's own questions share the threads with the rest of the map.
    fn ask_of_sokoban(&self, verdict: &mut Verdict, findings: &mut Findings) -> Report {
        let Self { puzzle, options, budget, .. } = *self;
        let best = || Inquiry::new(Question::Best(options.objective));
        let search = |verdict: &mut Verdict, inquiry, budget: Budget| {
            let reply = verdict.ask(puzzle, inquiry, &budget);
            (reply, budget)
        };
        let mut last: (Reply, Budget) = search(verdict, best().in_round(1), self.share(FIRST_FIGURES));
        if !verdict.is_settled(None) {
            last = search(verdict, Inquiry::new(Question::Solvable).with_options(options), self.share(FIRST_VERDICT));
        }
        let made = WhatIf::new(puzzle, verdict, self.change, self.count(), budget);
        let work = |extent, budget: &Budget| made.iter().for_each(|map| map.work(extent, budget));
        let exchange = |verdict: &mut Verdict| made.iter().for_each(|map| map.exchange(verdict));
        if verdict.is_unsolvable() {
            self.blame(findings);
        }
        let glancing = self.share(GLANCES);
        let glance = || work(Extent::Glance, &glancing);
        let was_solved = verdict.is_solvable() == Some(true);
        let rate_and_glance = || {
            self.rate(verdict, findings);
            exchange(verdict);
            glance();
        };
        threads::fan_out(options.threads, budget, rate_and_glance, |_| glance());

        let finish_map = || work(Extent::Whole, budget);
        let mut prove = |verdict: &mut Verdict, threads, budget: Budget| {
            exchange(verdict);
            if !verdict.is_settled(self.count()) && budget.check().is_ok() {
                last = search(verdict, best().with_options(&Options { threads, ..options.clone() }), budget);
                exchange(verdict);
            }
        };
        let own_questions = || {
            prove(verdict, 1, self.share(if options.threads > 1 { 1.0 } else { OWN_PROOF }));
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
        if !was_solved {
            self.rate(verdict, findings);
        }
        finish_map();
        findings.what_if = Some(made);
        let (reply, searched_on) = last;
        verdict.report(options.objective, &Reply { ending: budget.check().and(reply.ending), ..reply }, &searched_on)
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
        if verdict.is_solvable() == Some(true) {
            findings.difficulty = Difficulty::of(self.puzzle, verdict, &self.share(RATING)).ok().flatten();
        }
    }

    fn blame(&self, findings: &mut Findings) {
        let turn = || self.share(SIDE_QUESTION / 2.0);
        findings.culprit_targets = culprit_targets(self.puzzle, &turn()).ok().flatten();
        findings.culprits = culprits(self.puzzle, &turn()).ok();
    }
}
