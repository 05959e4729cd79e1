//! All the questions about one level, within one budget.
//!
//! Any of them may never be answered, so none waits for another: the one that asks for the least effort comes next.
//! The level's own search and the map come again and again, each time with more. A side question comes once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use strum::VariantArray;

use super::{
    Alternatives, Change, Count, CulpritTargets, Culprits, Difficulty, Extent, Shortcuts, Usage, Verdict, WhatIf,
    alternatives, culprit_targets, culprits, shortcuts, usage,
};
use crate::grid::Grid;
use crate::puzzle::{Board, Kind, Puzzle, Step, inside};
use crate::search::{Budget, MILLISECOND, Stop, Work, threads};
use crate::sokoban::{dead_squares, filled_dead_ends};
use crate::solver::{EFFORT_GROWTH, Inquiry, Objective, Options, PATIENCE, Question, Reply, Report};

/// The first effort, and that of a side question, is one part in so many of the work that fits in the time limit.
const FIRST_EFFORT_DIVISOR: Work = 30;
const SIDE_EFFORT_DIVISOR: Work = 5;
/// At worst every cell is listed as unused.
const USAGE_BYTES_A_CELL: usize = 32;

/// All that was learnt of a level. What does not apply to it is `None`.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) dead_squares: Option<Grid<bool>>,
    pub(crate) dead_ends: Option<Grid<bool>>,
    pub(crate) usage: Option<Usage>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) alternatives: Option<Result<Alternatives, Stop>>,
    pub(crate) culprits: Option<Culprits>,
    pub(crate) culprit_targets: Option<CulpritTargets>,
    pub(crate) shortcuts: Option<Shortcuts>,
    pub(crate) what_if: Option<Result<WhatIf, Stop>>,
}

impl Findings {
    /// What needs no search.
    pub(crate) fn of(board: &Board) -> Self {
        let Board::Sokoban(grid) = board else { return Self::default() };
        let floor = inside(board);
        let inner = |marks: Grid<bool>| Some(Grid::from_fn(grid.size(), |cell| marks[cell] && floor[cell]));
        Self { dead_squares: inner(dead_squares(grid)), dead_ends: inner(filled_dead_ends(grid)), ..Self::default() }
    }
}

/// What is asked of a level, and within which limits.
pub(crate) struct Survey<'a> {
    pub(crate) puzzle: &'a Puzzle,
    /// What the stored solutions say.
    pub(crate) known: Verdict,
    pub(crate) intended: Option<Vec<Step>>,
    pub(crate) change: Change,
    pub(crate) options: &'a Options,
    pub(crate) budget: &'a Budget,
}

impl Survey<'_> {
    /// Fills in `findings`, and gives the verdict on the level itself.
    pub(crate) fn run(&self, findings: &mut Findings) -> Report {
        let Self { puzzle, options, budget, .. } = *self;
        let mut verdict = self.known.clone();
        let report = match puzzle.kind() {
            Kind::Sokoban => self.of_sokoban(findings),
            Kind::Maze => verdict.search(puzzle, options, budget),
            Kind::Tiles => return verdict.search(puzzle, options, budget),
        };
        let lease = budget.lease(puzzle.board().size().area() * USAGE_BYTES_A_CELL);
        if let (Some(steps), Ok(_)) = (report.outcome.best(), &lease) {
            findings.usage = Some(usage(puzzle, steps));
        }
        if puzzle.kind() == Kind::Maze {
            findings.what_if = Some(WhatIf::new(puzzle, &verdict, self.change, None, budget));
        }
        report
    }

    fn of_sokoban(&self, findings: &mut Findings) -> Report {
        let Self { puzzle, options, budget, .. } = *self;
        let mut agenda = Agenda {
            survey: self,
            verdict: self.known.clone(),
            findings,
            map: None,
            efforts: std::array::from_fn(|place| Some(self.first_effort(Topic::VARIANTS[place]))),
            last_search: None,
        };
        // Most cells of the map follow from the level's own verdict.
        agenda.take_turn(Topic::Best, options.threads);
        if agenda.is_open(Topic::Solvable) {
            agenda.take_turn(Topic::Solvable, options.threads);
        }
        let map = WhatIf::new(puzzle, &agenda.verdict, self.change, self.count(), budget);
        agenda.map = map.as_ref().ok();
        agenda.work_beside_map();
        let report = agenda.conclude();
        findings.what_if = Some(map);
        report
    }

    fn count(&self) -> Option<Count> {
        (self.options.objective != Objective::Any).then(|| Count::first_of(self.options.objective))
    }

    fn first_effort(&self, topic: Topic) -> Work {
        let milliseconds = self.options.time_limit.and_then(|limit| Work::try_from(limit.as_millis()).ok());
        let whole = milliseconds.map_or(Work::MAX, |milliseconds| milliseconds.max(1).saturating_mul(MILLISECOND));
        if topic.is_side_question() { whole / SIDE_EFFORT_DIVISOR } else { PATIENCE.min(whole / FIRST_EFFORT_DIVISOR) }
    }
}

/// A question about a Sokoban level. Of those with equal efforts, the earlier comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
enum Topic {
    Best,
    Solvable,
    Rating,
    Map,
    Blame,
    Shortcuts,
    Alternatives,
}

impl Topic {
    /// One that gives its best answer so far when its effort is spent.
    fn is_side_question(self) -> bool {
        matches!(self, Self::Blame | Self::Shortcuts | Self::Alternatives)
    }
}

/// The survey of a Sokoban level, under way.
struct Agenda<'a> {
    survey: &'a Survey<'a>,
    verdict: Verdict,
    findings: &'a mut Findings,
    map: Option<&'a WhatIf>,
    /// By [`Topic`]: the effort of its next turn, or `None` if more would not help.
    efforts: [Option<Work>; Topic::VARIANTS.len()],
    /// How the last search of the level itself ended, and the budget that has its statistics.
    last_search: Option<(Reply, Budget)>,
}

impl Agenda<'_> {
    /// The other threads work on the map for as long as it has work for them.
    fn work_beside_map(&mut self) {
        let Survey { options, budget, .. } = *self.survey;
        let Some(map) = self.map else { return self.work(&AtomicUsize::new(0)) };
        let threads = threads::affordable(options.threads, budget);
        let helpers = AtomicUsize::new(threads - 1);
        let help = |_| {
            map.work(Extent::Whole, budget);
            helpers.fetch_sub(1, Relaxed);
        };
        threads::fan_out(threads, budget, || self.work(&helpers), help);

        // The helpers may have decided the level, and their memory is free now.
        let lacked_memory = self.last_search.as_ref().is_some_and(|(reply, _)| reply.ending == Err(Stop::Memory));
        if lacked_memory && threads > 1 {
            self.efforts[Topic::Best as usize] = Some(Work::MAX);
            self.efforts[Topic::Solvable as usize] = Some(Work::MAX);
        }
        self.work(&AtomicUsize::new(0));
    }

    /// Takes turns until no topic is open or the budget ends. So many `helpers` are busy with the map meanwhile.
    fn work(&mut self, helpers: &AtomicUsize) {
        loop {
            if let Some(map) = self.map {
                map.exchange(&mut self.verdict);
            }
            if self.survey.budget.check().is_err() {
                return;
            }
            let helpers = helpers.load(Relaxed);
            let mut open = Vec::from_iter(Topic::VARIANTS.iter().copied().filter(|&topic| self.is_open(topic)));
            if helpers > 0 && open.len() > 1 {
                open.retain(|&topic| topic != Topic::Map);
            }
            let Some(&topic) = open.iter().min_by_key(|&&topic| self.efforts[topic as usize]) else { return };
            if open.len() == 1 && !topic.is_side_question() {
                self.efforts[topic as usize] = Some(Work::MAX);
            }
            self.take_turn(topic, self.survey.options.threads.saturating_sub(helpers).max(1));
        }
    }

    fn is_open(&self, topic: Topic) -> bool {
        let Self { survey, verdict, findings, .. } = self;
        let is_solved = verdict.is_solvable() == Some(true);
        let lacks_answer = match topic {
            Topic::Best => is_solved && !verdict.is_settled(survey.count()),
            Topic::Solvable => !verdict.is_settled(None),
            Topic::Rating => is_solved && findings.difficulty.is_none(),
            Topic::Map => self.map.is_some_and(WhatIf::has_work),
            Topic::Blame => verdict.is_unsolvable(),
            Topic::Shortcuts => is_solved && survey.intended.is_some(),
            Topic::Alternatives => is_solved,
        };
        lacks_answer && self.efforts[topic as usize].is_some()
    }

    fn take_turn(&mut self, topic: Topic, threads: usize) {
        let Some(effort) = self.efforts[topic as usize] else { return };
        // A rating is all or nothing, and its own effort is fixed.
        let allowed = if topic == Topic::Rating { effort.saturating_add(PATIENCE) } else { effort };
        let turn = self.survey.budget.aside(None).branch().for_work(allowed);
        self.ask(topic, threads, &turn);
        // The map goes on from where it was. A search that left most of its effort unused has met another limit.
        let has_used_effort = turn.work_done() >= allowed / 2;
        let may_gain = topic == Topic::Map || has_used_effort && !topic.is_side_question();
        self.efforts[topic as usize] = may_gain.then(|| effort.saturating_mul(EFFORT_GROWTH));
    }

    fn ask(&mut self, topic: Topic, threads: usize, turn: &Budget) {
        let Survey { puzzle, options, intended, .. } = self.survey;
        let Self { verdict, findings, map, .. } = self;
        match topic {
            Topic::Best | Topic::Solvable => {
                let question =
                    if topic == Topic::Best { Question::Best(options.objective) } else { Question::Solvable };
                let inquiry = Inquiry::from(question).with_options(&Options { threads, ..(*options).clone() });
                self.last_search = Some((verdict.ask(puzzle, inquiry, turn), turn.clone()));
            }
            Topic::Rating => findings.difficulty = Difficulty::of(puzzle, verdict, turn).ok().flatten(),
            Topic::Map => {
                let work = || map.iter().for_each(|map| map.work(Extent::Whole, turn));
                threads::fan_out(threads, turn, work, |_| work());
            }
            Topic::Blame => {
                findings.culprit_targets = culprit_targets(puzzle, &turn.part(0.5)).ok().flatten();
                findings.culprits = culprits(puzzle, turn).ok();
            }
            Topic::Shortcuts => {
                findings.shortcuts =
                    intended.as_ref().map(|steps| shortcuts(puzzle, steps, verdict, turn, &mut |_| ()));
            }
            Topic::Alternatives => findings.alternatives = alternatives(puzzle, verdict, turn).transpose(),
        }
    }

    /// Gives the verdict on the level.
    fn conclude(mut self) -> Report {
        let Survey { options, budget, .. } = *self.survey;
        // Past the limit, a side question still tells what needs no search, or why it has no answer.
        for &topic in Topic::VARIANTS {
            if topic.is_side_question() && self.is_open(topic) {
                self.take_turn(topic, 1);
            }
        }
        // Its effort was its part of the time limit.
        if let Some(Err(cause) | Ok(Alternatives { count: Err(cause), .. })) = &mut self.findings.alternatives
            && *cause == Stop::GaveUp
            && options.time_limit.is_some()
        {
            *cause = Stop::Time;
        }
        let (reply, searched_on) = self.last_search.expect("the level's own question comes first");
        let reply = Reply { ending: budget.check().and(reply.ending), ..reply };
        self.verdict.report(options.objective, &reply, &searched_on)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::puzzle::random;
    use crate::search::Control;

    /// The figures that do not depend on which of several best solutions was found.
    fn figures(puzzle: &Puzzle, time_limit: Option<Duration>, threads: usize) -> String {
        let options = &Options { objective: Objective::Pushes, time_limit, threads, ..Options::default() };
        // The limit sets the first efforts, and the clock is left out.
        let budget = &Budget::new(&Control::default(), None, usize::MAX);
        let mut findings = Findings::default();
        let survey =
            Survey { puzzle, known: Verdict::default(), intended: None, change: Change::Wall, options, budget };
        let pushes = survey.run(&mut findings).outcome.best().map(crate::puzzle::count_pushes);
        let map = findings.what_if.unwrap().unwrap();
        let effects = Vec::from_iter(map.findings().map(|(_, finding)| finding.effect));
        assert!(effects.iter().all(|effect| effect.is_exact()));
        let counts = findings.alternatives.map(|found| found.map(|found| (found.count, found.distinct)).unwrap());
        assert_eq!([counts.is_some(), findings.difficulty.is_some()], [pushes.is_some(); 2]);
        let is_minimal = findings.culprits.map(|found| found.minimal);
        assert_eq!(is_minimal, pushes.is_none().then_some(true));
        format!("{:?}", (pushes, effects, counts, findings.difficulty))
    }

    #[test]
    fn short_turns_and_helpers_come_to_the_same_answers() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut puzzles = Vec::from_iter((0..8).map(|_| random::sokoban(&mut random, 6, 2)));
        let several_turns = "########|#  #   #|# $$ $ #|#@ # $ #|#..#  ##|#..   ##|########";
        puzzles.push(Board::sokoban(several_turns).check().unwrap());
        for puzzle in &puzzles {
            let unhurried = figures(puzzle, None, 1);
            for threads in [1, 3] {
                assert_eq!(figures(puzzle, Some(Duration::from_millis(100)), threads), unhurried);
            }
        }
    }
}
