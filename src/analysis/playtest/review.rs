//! What the solver says of the attempts at one Sokoban level: which pushes lost games, and which wins were unintended.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::positions::{BYTES_A_PUSH, Id, Positions};
use super::results::{AttemptId, TesterRecord};
use crate::analysis::shortcuts::{Bypass, Shortcut, bypass};
use crate::analysis::{Count, Verdict};
use crate::grid::Cell;
use crate::puzzle::{Attempt, Puzzle, Step};
use crate::search::{Budget, Stop};
use crate::sokoban::Push;
use crate::solver::{Inquiry, Question};

/// A push that is proved to have turned a solvable position into a lost one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FatalPush {
    pub(crate) push: Push<Cell>,
    /// How often it did, whether or not it was undone.
    pub(crate) count: usize,
    /// One such attempt, and how many of its actions come before the push.
    pub(crate) example: (AttemptId, usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Review {
    /// The commonest first.
    pub(crate) fatal_pushes: Vec<FatalPush>,
    /// How many of the pushes that were made could be neither blamed nor cleared.
    pub(crate) undecided_pushes: usize,
    /// The wins that go round the intended solution, each without its undone moves.
    pub(crate) unintended: BTreeMap<AttemptId, (Bypass, Shortcut)>,
}

impl Review {
    /// Works until all is decided or `budget` ends, and shows what it has after each round. `known` is about `puzzle`.
    /// Only a level with boxes has anything to review.
    pub(crate) fn of(
        puzzle: &Puzzle,
        records: &[TesterRecord],
        intended: Option<&[Step]>,
        known: &Verdict,
        budget: &Budget,
        show: &mut dyn FnMut(&Self),
    ) -> Self {
        let mut review = Self::default();
        if !puzzle.kind().has_boxes() {
            return review;
        }
        let numbered =
            |(tester, record): (usize, &TesterRecord)| (0..record.attempts.len()).map(move |at| (tester, at));
        let ids = records.iter().enumerate().flat_map(numbered);
        let attempts = Vec::from_iter(ids.map(|(tester, at)| ((tester, at), &records[tester].attempts[at])));
        if let Some(intended) = intended {
            let wins = attempts.iter().filter(|(_, attempt)| attempt.is_won).take_while(|_| budget.check().is_ok());
            review.unintended.extend(wins.filter_map(|(id, win)| Some((*id, bypass(puzzle, intended, &win.line())?))));
        }

        let count_pushes = |(_, attempt): &(_, &Attempt)| attempt.letters.matches(char::is_uppercase).count();
        review.undecided_pushes = attempts.iter().map(count_pushes).sum();
        let Ok(_lease) = budget.lease(review.undecided_pushes * BYTES_A_PUSH) else { return review };
        let mut positions = Positions::new(puzzle);
        let mut won = Vec::new();
        for &(id, attempt) in &attempts {
            let end = positions.add(id, attempt.actions());
            won.extend(attempt.is_won.then_some(end));
        }
        for end in won {
            positions.settle(end, true);
        }
        let solutions = [Count::Pushes, Count::Moves].into_iter().filter_map(|count| known.solution(count));
        for steps in solutions.map(|steps| &steps[..]).chain(intended) {
            positions.note_solution_of_level(steps);
        }

        let chains = positions.chains();
        for round in 0.. {
            let mut is_worth_more = false;
            for chain in &chains {
                is_worth_more |= decide(&mut positions, chain.clone(), round, budget);
            }
            review.blame(&positions);
            show(&review);
            if !is_worth_more || review.undecided_pushes == 0 || budget.check().is_err() {
                break;
            }
        }
        review
    }

    fn blame(&mut self, positions: &Positions) {
        let mut fatal = BTreeMap::new();
        self.undecided_pushes = 0;
        for edge in positions.edges() {
            match edge.ends.map(|id| positions.is_solvable(id)) {
                [Some(true), Some(false)] => {
                    let unseen = FatalPush { push: edge.push, count: 0, example: edge.first };
                    fatal.entry((edge.push.from, edge.push.direction as u8)).or_insert(unseen).count += edge.count;
                }
                [Some(false), _] | [_, Some(true)] => {}
                _ => self.undecided_pushes += edge.count,
            }
        }
        self.fatal_pushes = fatal.into_values().collect();
        self.fatal_pushes.sort_by_key(|fatal| Reverse(fatal.count));
    }
}

/// Asks about the open positions of `chain` by halving, since each answer settles one half. Says whether more effort
/// might decide more.
fn decide(positions: &mut Positions, chain: Range<Id>, round: u32, budget: &Budget) -> bool {
    let mut is_worth_more = false;
    let mut waiting = VecDeque::from([chain]);
    while let Some(part) = waiting.pop_front() {
        let is_open = |&id: &Id| positions.is_solvable(id).is_none();
        let Some((first, last)) = part.clone().find(is_open).zip(part.clone().rfind(is_open)) else { continue };
        if budget.check().is_err() {
            break;
        }
        let middle = first.midpoint(last);
        let inquiry = Inquiry::from(Question::Solvable).in_round(round);
        match Verdict::afresh(&positions.puzzle(middle), inquiry, budget) {
            Ok(verdict) if verdict.is_unsolvable() => positions.settle(middle, false),
            Ok(verdict) => {
                if let Some(steps) = verdict.solution(Count::Pushes) {
                    positions.note_solution(middle, steps);
                }
            }
            Err(stop) => is_worth_more |= stop == Stop::GaveUp,
        }
        waiting.extend([first..middle, middle + 1..last + 1]);
    }
    is_worth_more
}
