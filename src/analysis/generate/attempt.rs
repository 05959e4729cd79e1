//! One attempt at a level whose targets are ours to place: hill climbing on the fewest pushes, and then on the difficulty.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::backward::{search_all, search_beam};
use super::candidate::{Candidate, Rated};
use super::room::{Goal, RoomSpec};
use super::starts::rate_most_promising;
use super::tangle;
use crate::search::{Budget, Stop};

/// The work of a climb, in states times floor cells: that of a few exhaustive searches, but within these bounds.
const EXHAUSTIVE_EFFORT: RangeInclusive<usize> = 10_000_000..=50_000_000;
const EXHAUSTIVE_SEARCHES: usize = 6;
/// For more pushes, and then as much again for more difficulty. With few boxes that second part gains nothing.
const CROWDED_EFFORT: usize = 40_000_000;
const BEAM_ATTEMPT_EFFORT: usize = 20_000_000;
/// The further work that an attempt may do while it has no level with enough pushes.
const OVERTIME: usize = 40_000_000;
/// What a round counts for beside its search and its board, so that an attempt in a tiny room ends too.
const WORK_A_ROUND: usize = 20_000;
/// The rounds that try fresh goals, before the best is varied.
const FRESH_ROUNDS: usize = 4;
/// A room is searched exhaustively if that is expected to take no more work than this.
const MOST_EXHAUSTIVE_WORK: u64 = 20_000_000;
/// A search takes no further layer once it has this many states.
const MOST_STATES: usize = 300_000;
const MOST_CROWDED_STATES: usize = 6_000;
/// How many of the beam search's longest candidates are rated.
const RATED: usize = 8;
/// With more, the search for tangles has the time for only a few pulls.
const MOST_TANGLED_BOXES: usize = 40;
/// What a rating counts for.
const WORK_A_RATING: usize = 300_000;
/// A level is only rated if it has this share of the pushes of the longest so far, in percent.
const LEAST_LENGTH: usize = 85;

/// Levels from the random numbers of `seed`.
pub(super) fn candidates(room: &RoomSpec, min_pushes: usize, seed: u64, budget: &Budget) -> Result<Vec<Rated>, Stop> {
    let mut attempt = Attempt { room, min_pushes: min_pushes.max(1), random: Rng::with_seed(seed), budget };
    let floor = room.floor(&mut attempt.random).cells_where(|&is_floor| is_floor).count();
    if let Some(work) = exhaustive_work(floor, room.boxes) {
        let effort = (EXHAUSTIVE_SEARCHES * work).clamp(*EXHAUSTIVE_EFFORT.start(), *EXHAUSTIVE_EFFORT.end());
        attempt.climb(effort, 0, MOST_STATES, RoomSpec::goal)
    } else {
        let mut crowded = if room.can_be_crowded() {
            attempt.climb(CROWDED_EFFORT, CROWDED_EFFORT, MOST_CROWDED_STATES, RoomSpec::crowded_goal)?
        } else {
            Vec::new()
        };
        if room.is_drawn || !attempt.is_met(&crowded) {
            crowded.extend(attempt.beam()?);
        }
        Ok(crowded)
    }
}

struct Attempt<'a> {
    room: &'a RoomSpec,
    min_pushes: usize,
    random: Rng,
    budget: &'a Budget,
}

impl Attempt<'_> {
    fn is_long_enough(&self, candidate: &Candidate) -> bool {
        candidate.least_pushes >= self.min_pushes
    }

    fn is_met(&self, found: &[Rated]) -> bool {
        found.iter().rev().any(|(_, candidate)| self.is_long_enough(candidate))
    }

    fn may_go_on(&self, work: usize, effort: usize, found: &[Rated]) -> Result<bool, Stop> {
        self.budget.check()?;
        Ok(work < effort || work < effort + OVERTIME && !self.is_met(found))
    }

    /// Changes one wall or target at a time: until no box is out of place, then for more pushes, and last for more
    /// difficulty.
    fn climb(
        &mut self,
        effort: usize,
        effort_on_difficulty: usize,
        most_states: usize,
        fresh_goal: fn(&RoomSpec, &mut Rng) -> Option<Goal>,
    ) -> Result<Vec<Rated>, Stop> {
        let (mut found, mut best_goal, mut best) = (Vec::<Rated>::new(), None::<Goal>, None);
        let (mut work, mut rounds) = (0, 0);
        while self.may_go_on(work, effort + effort_on_difficulty, &found)? {
            (work, rounds) = (work + WORK_A_ROUND + 4 * self.room.size().area(), rounds + 1);
            let goal = match &best_goal {
                Some(best_goal) if rounds > FRESH_ROUNDS => self.room.varied(best_goal, &mut self.random),
                _ => fresh_goal(self.room, &mut self.random),
            };
            let Some(goal) = goal else { continue };
            let result = search_all(self.room, &goal, most_states, &mut self.random, self.budget)?;
            work += result.work;
            let Some((candidate, misfits)) = result.farthest else { continue };
            // An equal goal is taken too, to cross plateaus.
            let length = Some((Reverse(misfits), candidate.pushes.len()));
            match found
                .last_mut()
                .filter(|(_, last)| effort_on_difficulty > 0 && work >= effort && self.is_long_enough(last))
            {
                Some((difficulty, last)) => {
                    let least = best.map_or(0, |(_, pushes)| pushes * LEAST_LENGTH / 100).max(self.min_pushes);
                    if misfits > 0 || candidate.pushes.len() < least {
                        continue;
                    }
                    if *difficulty == 0.0 {
                        *difficulty = last.rough_score(self.budget)?;
                    }
                    let rating = candidate.rough_score(self.budget)?;
                    work += WORK_A_RATING;
                    if rating >= *difficulty {
                        (best, best_goal) = (best.max(length), Some(goal));
                        found.push((rating, candidate));
                    }
                }
                None if length >= best => {
                    (best, best_goal) = (length, Some(goal));
                    found.extend((misfits == 0).then_some((0.0, candidate)));
                }
                None => {}
            }
        }
        if let Some((difficulty, last)) = found.last_mut().filter(|(difficulty, _)| *difficulty == 0.0) {
            *difficulty = last.rough_score(self.budget)?;
        }
        Ok(found)
    }

    fn beam(&mut self) -> Result<Vec<Rated>, Stop> {
        let (mut found, mut work) = (Vec::new(), 0);
        while self.may_go_on(work, BEAM_ATTEMPT_EFFORT, &found)? {
            let result = search_beam(self.room, self.room.floor(&mut self.random), &mut self.random, self.budget)?;
            work += WORK_A_ROUND + 4 * self.room.size().area() + result.work;
            found.extend(result.farthest.filter(|&(_, misfits)| misfits == 0).map(|(candidate, _)| (0.0, candidate)));
        }
        found.sort_by_key(|(_, candidate)| Reverse(candidate.pushes.len()));
        for (difficulty, candidate) in found.iter_mut().take(RATED) {
            *difficulty = candidate.rough_score(self.budget)?;
        }
        let hardest = found.iter_mut().max_by(|first, second| first.0.total_cmp(&second.0));
        if let Some((merit, long)) = hardest.filter(|_| self.room.boxes <= MOST_TANGLED_BOXES) {
            // The beam takes up boxes in any order, so a rough score counts walks that no good solution makes.
            // Only ratings can be compared with that of a tangled start.
            *merit = long.difficulty(self.budget)?.score();
            let tangled = self.tangled(long)?;
            for (merit, _) in found.iter_mut().filter(|(_, candidate)| candidate.difficulty.is_none()) {
                *merit = 0.0;
            }
            found.extend(tangled);
        }
        Ok(found)
    }

    /// Other starts for the walls and targets of `long`, in which the boxes are in each other's way.
    fn tangled(&mut self, long: &Candidate) -> Result<Vec<Rated>, Stop> {
        let mut found = tangle::starts_beyond(self.room, long, &mut self.random, self.budget)?;
        found.retain(|candidate| self.room.boxes_put_on_targets(&candidate.grid) == 0);
        rate_most_promising(self.room, found, self.min_pushes, self.budget)
    }
}

/// Guesses the states of a room as the ways to put the boxes on the two thirds of its floor that are not dead.
/// `None` if that is too much.
fn exhaustive_work(floor: usize, boxes: usize) -> Option<usize> {
    let live = (floor * 2 / 3).max(boxes) as u64;
    let one_more_box = |work: u64, placed: u64| {
        Some(work * (live - placed) / (placed + 1)).filter(|&work| work <= MOST_EXHAUSTIVE_WORK)
    };
    (0..boxes as u64).try_fold(floor as u64, one_more_box).map(|work| work as usize)
}
