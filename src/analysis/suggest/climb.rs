//! The search for a longer or a harder level: each thread varies one of the best variants so far, and judges the result.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::edit::{Edit, Variant};
use super::population::{Member, Population};
use super::proposal::{Base, Proposal, Proposer, cannot_lengthen, is_only_a_walk, unhindered_pushes};
use super::{EditAim, FIRST_PROOF, NoSuggestion, Search, Suggestion};
use crate::analysis::carry::MENDING;
use crate::analysis::{Count, Difficulty, Verdict};
use crate::puzzle::Puzzle;
use crate::search::{Budget, MILLISECOND, Stop, Work, threads};
use crate::solver::{Inquiry, Question};

/// A variant's search gets so many times the work that its parent's took, since the long ones take longest.
const FIRST_EFFORT_FACTOR: Work = 3;
const LEAST_EFFORT: Work = 15 * MILLISECOND;
/// One that is solvable and may be a leader then gets so many times as much again.
const SECOND_EFFORT_FACTOR: Work = 5;
/// Mending the parent's solution gets one part in so many of the parent's work, up to a limit.
const MENDING_DIVISOR: Work = 2;
const MOST_MENDING: Work = 2 * MENDING;
/// Where the level's own proof is out of reach, each variant gets this much for a lower bound. Such a level is large,
/// so mending is the likeliest way to a solution.
const EFFORT_FOR_A_BOUND: Work = 25 * MILLISECOND;
const MENDING_FOR_A_BOUND: Work = 12 * MILLISECOND;
/// If mending fails, a variant gets about the work that solves the level, within these bounds.
const SOLVING: RangeInclusive<Work> = 8 * MILLISECOND..=100 * MILLISECOND;
/// That is done, too, where such a bound comes to this share of the fewest, and the proof takes more than this.
const GOOD_BOUND: f64 = 0.95;
const QUICK_PROOF: Work = 200 * MILLISECOND;
/// A rating goes by the fewest moves. Variants are solved for those, too, if the level's take no more work than this.
const MOST_EFFORT_FOR_MOVES: Work = 100 * MILLISECOND;
/// A thread ends after so many turns, or so much work, in which it has changed no leader.
const MOST_IDLE_TURNS: usize = 20_000;
const PATIENCE: Work = 20_000 * MILLISECOND;
/// The best of many guesses at a difficulty are too high, so only this much of a guessed gain is believed.
const CREDENCE: f64 = 0.7;
/// A guess may be so many points too low. It gets the benefit of that, so that such a variant is rated too.
const DOUBT: f64 = 3.0;
/// An edit that adds fewer points of difficulty than this is not worth making.
const LEAST_POINTS: f64 = 1.0;
/// How many points of difficulty a push is taken for, when edits are chosen.
const POINTS_A_PUSH: f64 = 0.2;

/// What is to be raised.
#[derive(Clone, Copy)]
enum Measure {
    Pushes,
    /// With the level's own rating, and the quick guess at that.
    Difficulty {
        rating: Difficulty,
        guess: f64,
    },
}

struct Climb<'a> {
    search: &'a Search<'a>,
    measure: Measure,
    /// What each variant is solved for.
    count: Count,
    /// The work for finding any solution, if variants are compared by their lower bounds and not proved.
    solving: Option<Work>,
    population: Mutex<Population>,
}

/// For more difficulty if that is the aim, and else for more pushes.
pub(super) fn climb(search: &Search, budget: &Budget) -> Result<Vec<Suggestion>, NoSuggestion> {
    let is_for_difficulty = search.level.aim == EditAim::Harder;
    let rating = is_for_difficulty.then(|| search.level.difficulty.ok_or(NoSuggestion::Undecided)).transpose()?;
    match Climb::new(search, rating, budget) {
        Ok(climb) => Ok(climb.run(budget)),
        Err(Stop::Memory) => Err(NoSuggestion::OutOfMemory),
        Err(_) => Ok(Vec::new()),
    }
}

/// The work that proves the fewest of `count` from scratch, or else the lower bound that `effort` gives.
fn attempt(puzzle: &Puzzle, count: Count, effort: Work, budget: &Budget) -> Result<Work, usize> {
    let (own, mut verdict) = (budget.branch(), Verdict::default());
    let ending = verdict.ask(puzzle, Inquiry::from(Question::Best(count.objective())).within(effort), &own).ending;
    ending.map(|()| own.work_done()).map_err(|_| verdict.least(count))
}

/// What proving the fewest pushes takes. `None` if that is too much, or if a quick bound is nearly as good.
fn cost_of_proof(puzzle: &Puzzle, known: &Verdict, budget: &Budget) -> Option<Work> {
    let fewest = known.fewest(Count::Pushes)?;
    match attempt(puzzle, Count::Pushes, EFFORT_FOR_A_BOUND, budget) {
        Ok(cost) => Some(cost),
        Err(least) => {
            let is_good = least as f64 >= GOOD_BOUND * fewest as f64;
            attempt(puzzle, Count::Pushes, if is_good { QUICK_PROOF } else { FIRST_PROOF }, budget).ok()
        }
    }
}

/// A level that takes longer than [`SOLVING`] allows has few variants that take less, so those get the least.
fn effort_for_solving(puzzle: &Puzzle, budget: &Budget) -> Work {
    let (own, (least, most)) = (budget.branch(), SOLVING.into_inner());
    let is_solved = Verdict::afresh(puzzle, Inquiry::from(Question::Solvable).within(most), &own).is_ok();
    if is_solved { (FIRST_EFFORT_FACTOR * own.work_done()).clamp(least, most) } else { least }
}

impl<'a> Climb<'a> {
    /// For more difficulty than the level's `rating`, or without one for more pushes.
    fn new(search: &'a Search<'a>, rating: Option<Difficulty>, budget: &Budget) -> Result<Self, Stop> {
        let (puzzle, known) = (search.site.level, &search.level.verdict);
        let cost_of_moves = rating.and_then(|_| attempt(puzzle, Count::Moves, MOST_EFFORT_FOR_MOVES, budget).ok());
        let count = if cost_of_moves.is_some() { Count::Moves } else { Count::Pushes };
        let cost = cost_of_moves.or_else(|| cost_of_proof(puzzle, known, budget));
        let solution = known.solution(count).expect("the level is solvable");
        let (measure, score) = match rating {
            None => (Measure::Pushes, known.least(Count::Pushes) as f64),
            Some(rating) => {
                let guess = Difficulty::rough_score(puzzle, solution, budget)?;
                (Measure::Difficulty { rating, guess }, rating.score())
            }
        };
        let level = Member {
            suggestion: Suggestion::new(Vec::new(), puzzle.clone(), known.clone()),
            score,
            unhindered: unhindered_pushes(puzzle, budget)?.unwrap_or(0.0),
            cost: cost.unwrap_or(EFFORT_FOR_A_BOUND),
        };
        let least_gain = if rating.is_some() { LEAST_POINTS } else { 1.0 };
        let population = Mutex::new(Population::new(level, search.brief, least_gain, budget)?);
        let solving = cost.is_none().then(|| effort_for_solving(puzzle, budget));
        Ok(Self { search, measure, count, solving, population })
    }

    fn population(&self) -> MutexGuard<'_, Population> {
        self.population.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, budget: &Budget) -> Vec<Suggestion> {
        let work = |seed: usize| _ = self.work(seed as u64, &budget.aside(None).branch());
        threads::fan_out(self.search.brief.threads, budget, || work(0), work);
        self.list(&self.population())
    }

    fn list(&self, population: &Population) -> Vec<Suggestion> {
        let is_sure = |member: &Member| match self.measure {
            Measure::Pushes => true,
            Measure::Difficulty { .. } => member.suggestion.difficulty.is_some(),
        };
        population.best(self.search.brief.count, is_sure).iter().map(|member| member.suggestion.clone()).collect()
    }

    /// One thread's share. Up to half of it goes on rating the leaders, if difficulty is the aim.
    fn work(&self, seed: u64, budget: &Budget) -> Result<(), Stop> {
        let mut proposer = Proposer::new(&self.search.site, seed);
        let (mut idle_turns, mut last_change, mut spent_rating) = (0, 0, 0);
        loop {
            budget.check()?;
            let began = budget.work_done();
            let is_exhausted = idle_turns >= MOST_IDLE_TURNS || began - last_change >= PATIENCE;
            let may_rate = is_exhausted || 2 * spent_rating <= began;
            let member = if let Some(leader) = may_rate.then(|| self.leader_to_rate()).flatten() {
                let rated = self.rate(&leader, budget);
                spent_rating += budget.work_done() - began;
                rated
            } else if is_exhausted {
                return Ok(());
            } else {
                idle_turns += 1;
                let trial = self.next_trial(&mut proposer, budget)?;
                trial.map_or(Ok(None), |trial| self.judge(trial, budget))?
            };
            let mut population = self.population();
            if member.is_some_and(|member| population.admit(member)) {
                (idle_turns, last_change) = (0, budget.work_done());
                self.search.show(self.list(&population));
            }
        }
    }

    fn leader_to_rate(&self) -> Option<Arc<Member>> {
        let Measure::Difficulty { .. } = self.measure else { return None };
        self.population().claim_for_rating()
    }

    fn rate(&self, leader: &Member, budget: &Budget) -> Option<Member> {
        let mut suggestion = leader.suggestion.clone();
        suggestion.complete(budget);
        let score = suggestion.difficulty?.score();
        Some(Member { suggestion, score, ..*leader })
    }

    /// A leader with an edit left out, if one is due, or else the most promising of a few new variants.
    fn next_trial(&self, proposer: &mut Proposer, budget: &Budget) -> Result<Option<Trial>, Stop> {
        let mut population = self.population();
        let (base, drawn) = if let Some((parent, edits)) = population.due.pop() {
            (Base::of(parent, edits), vec![Proposal::default()])
        } else {
            let base = Base::draw(&population, self.search.brief.most_edits, &mut proposer.random);
            let drawn = proposer.draw(&base, self.search.brief.most_edits - base.edits.len(), &population);
            (base, drawn)
        };
        drop(population);

        let mut best: Option<(f64, Trial)> = None;
        for proposal in drawn {
            budget.check()?;
            let Some(variant) = self.untried_variant(&base, &proposal.edits) else { continue };
            let Some(unhindered) = unhindered_pushes(&variant.puzzle, budget)? else { continue };
            let pushes = unhindered - base.parent.unhindered;
            let points = if let Measure::Pushes = self.measure { pushes } else { pushes * POINTS_A_PUSH };
            let promise = proposal.promise(points);
            if best.as_ref().is_none_or(|(most, _)| promise > *most) {
                let base_score = self.population().score(&base.edits);
                let edit = if let [edit] = proposal.edits[..] { Some(edit) } else { None };
                best = Some((promise, Trial { variant, parent: base.parent.clone(), edit, base_score, unhindered }));
            }
        }
        let Some((_, trial)) = best else { return Ok(None) };
        Ok(self.population().claim(&trial.variant.edits)?.then_some(trial))
    }

    fn untried_variant(&self, base: &Base, new: &[Edit]) -> Option<Variant> {
        // With an edit to spare, one that gains nothing alone may yet be of use.
        let is_last = base.edits.len() + 1 == self.search.brief.most_edits;
        let is_all_that_changes = is_last && base.edits.len() == base.parent.edits().len();
        let counts_pushes = matches!(self.measure, Measure::Pushes);
        if counts_pushes && is_all_that_changes && new.iter().any(|&edit| cannot_lengthen(edit, &base.parent)) {
            return None;
        }
        let variant = self.search.site.variant(&[&base.edits, new].concat())?;
        let is_idle = new.iter().any(|&edit| is_only_a_walk(edit, &variant));
        (!is_idle && !self.population().is_tried(&variant.edits)).then_some(variant)
    }

    /// `None` if it is not found to be solvable.
    fn judge(&self, trial: Trial, budget: &Budget) -> Result<Option<Member>, Stop> {
        let (verdict, cost) = self.solve(&trial, budget);
        budget.check()?;
        let Trial { variant: Variant { edits, puzzle }, edit, base_score, unhindered, parent } = trial;
        let score = match (verdict.solution(self.count), self.measure) {
            (None, _) => None,
            (Some(_), Measure::Pushes) => Some(verdict.least(Count::Pushes) as f64),
            (Some(solution), Measure::Difficulty { rating, guess }) => {
                Some(rating.score() + DOUBT + CREDENCE * (Difficulty::rough_score(&puzzle, solution, budget)? - guess))
            }
        };
        if let Some(edit) = edit {
            let mut population = self.population();
            let before = base_score.unwrap_or(parent.score).max(population.level.score);
            population.note(edit, score.map(|score| score - before));
        }
        Ok(score.map(|score| Member { suggestion: Suggestion::new(edits, puzzle, verdict), score, unhindered, cost }))
    }

    /// Searches only as long as the variant may yet be of use. Gives what its last search took, too.
    fn solve(&self, trial: &Trial, budget: &Budget) -> (Verdict, Work) {
        let (puzzle, parent) = (&trial.variant.puzzle, &trial.parent);
        let has_edits_to_spare = trial.variant.edits.len() < self.search.brief.most_edits;
        let bar = if has_edits_to_spare { self.population().level.score } else { self.population().bar() };
        let is_too_short = |verdict: &Verdict| {
            matches!(self.measure, Measure::Pushes)
                && verdict.most(Count::Pushes).is_some_and(|most| most as f64 <= bar)
        };
        let Efforts { mending, first, second } = self.efforts(parent);
        let mut verdict = Verdict::default();
        verdict.carry_over(puzzle, (&parent.suggestion.puzzle, &parent.suggestion.verdict), mending, budget);
        let mut cost = parent.cost;
        for (needs_solution, effort) in [(false, first), (true, second)] {
            let is_due = needs_solution == (verdict.is_solvable() == Some(true));
            if is_due && !verdict.is_settled(Some(self.count)) && !is_too_short(&verdict) {
                let began = budget.work_done();
                // A search that is too short for a proof had better look for any solution.
                let wants_any = !needs_solution && self.solving.is_some();
                let question = if wants_any { Question::Solvable } else { Question::Best(self.count.objective()) };
                verdict.ask(puzzle, Inquiry::from(question).within(effort), budget);
                cost = budget.work_done() - began;
            }
        }
        (verdict, cost)
    }

    fn efforts(&self, parent: &Member) -> Efforts {
        if let Some(solving) = self.solving {
            return Efforts { mending: MENDING_FOR_A_BOUND, first: solving, second: EFFORT_FOR_A_BOUND };
        }
        let first = (FIRST_EFFORT_FACTOR * parent.cost).clamp(LEAST_EFFORT, FIRST_PROOF);
        let second = (first * SECOND_EFFORT_FACTOR).min(2 * FIRST_PROOF);
        Efforts { mending: (parent.cost / MENDING_DIVISOR).min(MOST_MENDING), first, second }
    }
}

/// The work that a variant gets.
struct Efforts {
    /// For mending its parent's solution.
    mending: Work,
    /// While it has no solution.
    first: Work,
    /// Once it has one.
    second: Work,
}

/// A variant that is about to be judged.
struct Trial {
    variant: Variant,
    parent: Arc<Member>,
    /// The new one, if there is just one.
    edit: Option<Edit>,
    /// The score without the new edit, if that is known.
    base_score: Option<f64>,
    unhindered: f64,
}
