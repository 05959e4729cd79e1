//! New Sokoban levels: take the designer's targets or place some, then search backward for a hard start.
//!
//! Each attempt has random numbers of its own and an effort that is counted in work, and attempts are judged in
//! order. So neither the clock nor the number of threads has a say in the levels.

mod attempt;
mod backward;
mod candidate;
mod conflicts;
mod room;
mod starts;
mod tangle;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde::Serialize;

use super::duplicates::Form;
use super::{Difficulty, unfillable_targets};
use crate::grid::{Grid, Size};
use crate::puzzle::{Board, Level, Solution, Square, tidied};
use crate::search::threads::ordered_map;
use crate::search::{Budget, Stop};
use crate::sokoban::filled_dead_ends;

use candidate::{Candidate, Rated};
use room::RoomSpec;
use starts::Starts;

/// How many rounds of attempts in a row may find no level, or only levels that were made before, until we give up.
const MOST_FAILURES: usize = 12;
const MOST_REPEATS: usize = 100;
/// With every target given, a level is the best of so many attempts. Otherwise each attempt gives one.
const ATTEMPTS_AT_A_START: usize = 8;

/// Where the levels are made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Room {
    /// Walls of our own choice. The size counts the outer wall.
    Random(Size),
    /// These walls, with these targets. The boxes stay too, unless they leave nothing to add. The squirrel, if there is
    /// one, tells which side is the inside.
    Drawn(Grid<Square>),
}

impl Room {
    /// The walls of `grid`, without its boxes and targets.
    pub(crate) fn walls_of(grid: &Grid<Square>) -> Self {
        Self::Drawn(grid.map(|square| square.without(Square::BOX | Square::TARGET)))
    }
}

/// A new level, with its solution stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Generated {
    pub(crate) level: Level,
    /// No solution has fewer. The stored one may have more.
    pub(crate) least_pushes: usize,
    pub(crate) difficulty: Difficulty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) room: Room,
    pub(crate) boxes: usize,
    pub(crate) count: usize,
    pub(crate) seed: u64,
    /// No level may be solvable in fewer pushes.
    pub(crate) min_pushes: usize,
    pub(crate) threads: usize,
}

/// Why there are fewer levels than were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum GenerateError {
    #[error("a level needs at least one box")]
    NoBoxes,
    #[error("the room has {floor} floor cell(s), which is too few for {boxes} box(es), their targets and the squirrel")]
    TooSmall { floor: usize, boxes: usize },
    #[error("the room is too large: the generator allows at most {most} floor cells, and {side} cells per side")]
    TooLarge { most: usize, side: usize },
    #[error("the room already has {kept} boxes or targets, more than the {boxes} requested")]
    TooManyKept { kept: usize, boxes: usize },
    #[error("{count} target(s) can never all be filled, wherever the boxes start; move a target or a wall")]
    Unfillable { count: usize },
    #[error("no level was found that starts with the boxes and targets as placed; move one, or keep only the walls")]
    NoLevelWithKept,
    #[error("no level was found in which all {boxes} box(es) start off the targets; try a larger room or fewer boxes")]
    NoLevel { boxes: usize },
    #[error(
        "no more levels with at least {wanted} pushes were found (the best is proved to need {best}); \
         try fewer pushes, a larger room or more boxes"
    )]
    TooFewPushes { wanted: usize, best: usize },
    #[error("only {made} different level(s) were found; try a larger room or a different number of boxes")]
    NoMoreLevels { made: usize },
    #[error("generating levels needs more memory than the limit allows")]
    OutOfMemory,
    #[error("level generation was stopped")]
    Stopped,
}

impl From<Stop> for GenerateError {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Memory { Self::OutOfMemory } else { Self::Stopped }
    }
}

/// Gives `found` each level as it comes.
///
/// No two levels are the same when turned or mirrored, and each is tidied. Where targets are added, no box but the
/// designer's starts on one.
pub(crate) fn generate(
    request: &Request,
    budget: &Budget,
    found: &mut (dyn FnMut(Generated) + Send),
) -> Result<(), GenerateError> {
    let room = RoomSpec::new(&request.room, request.boxes)?;
    if request.count == 0 {
        return Ok(());
    }
    let (budget, mut seeds) = (budget.aside(None), fastrand::Rng::with_seed(request.seed));
    let layout = room.has_all_targets().then(|| backward::layout_of(&room.drawn_goal().floor, &budget)).transpose()?;
    let starts = layout.as_ref().map(|layout| Starts::new(&room, layout, &budget)).transpose()?;
    let unfillable = match &starts {
        Some(starts) if starts.exist() => None,
        Some(_) => Some(request.boxes),
        None if room.kept_targets.is_empty() => None,
        None => Some(unfillable_targets(&room.draft(), &budget)?.len()).filter(|&count| count > 0),
    };
    if let Some(count) = unfillable {
        return Err(GenerateError::Unfillable { count });
    }

    let keeps_things = !room.kept_boxes.is_empty() || !room.kept_targets.is_empty();
    let mut filter =
        CandidateFilter { request, keeps_things, seen: HashSet::new(), failures: 0, repeats: 0, most_pushes: 0 };
    let attempts_a_round = if starts.is_some() { ATTEMPTS_AT_A_START } else { 1 };
    let mut round = Vec::new();
    let ending = ordered_map(
        std::iter::repeat_with(move || seeds.u64(..)),
        request.threads.min(request.count.saturating_mul(attempts_a_round)),
        &budget,
        |seed| match &starts {
            Some(starts) => starts.candidates(request.min_pushes, seed, &budget.branch()),
            None => attempt::candidates(&room, request.min_pushes, seed, &budget.branch()),
        },
        |candidates| {
            round.push(candidates.map_err(|stop| Err(stop.into()))?);
            if round.len() < attempts_a_round {
                return Ok(());
            }
            match filter.choose(round.drain(..).flatten().collect(), &budget, found) {
                Ok(ControlFlow::Continue(())) => Ok(()),
                verdict => Err(verdict.map(drop)),
            }
        },
    );
    ending.expect_err("the seeds never run out")
}

/// Chooses among the candidates of one round after another.
struct CandidateFilter<'a> {
    request: &'a Request,
    seen: HashSet<Option<Form>>,
    keeps_things: bool,
    failures: usize,
    repeats: usize,
    /// Of the candidates that fell short.
    most_pushes: usize,
}

impl CandidateFilter<'_> {
    /// Passes on the hardest candidate that is new and hard enough. Breaks once there are enough levels.
    fn choose(
        &mut self,
        mut candidates: Vec<Rated>,
        budget: &Budget,
        found: &mut dyn FnMut(Generated),
    ) -> Result<ControlFlow<()>, GenerateError> {
        let Request { boxes, count, min_pushes, .. } = *self.request;
        if let Room::Drawn(grid) = &self.request.room {
            // The start of a finished level is no news, so it comes last.
            let drawn = Form::of(&Board::Sokoban(grid.clone()));
            for (merit, candidate) in &mut candidates {
                if Form::of(&Board::Sokoban(candidate.grid.clone())) == drawn {
                    *merit = f64::MIN;
                }
            }
        }
        candidates.sort_by(|first, second| {
            first.0.total_cmp(&second.0).then(first.1.least_pushes.cmp(&second.1.least_pushes))
        });
        let best = candidates.iter().map(|(_, candidate)| candidate.least_pushes).max().unwrap_or(0);
        for (_, mut candidate) in
            candidates.into_iter().rev().filter(|(_, candidate)| candidate.least_pushes >= min_pushes.max(1))
        {
            if matches!(self.request.room, Room::Random(_)) {
                for cell in filled_dead_ends(&candidate.grid).cells_where(|&is_filled| is_filled) {
                    candidate.grid[cell] = Square::WALL;
                }
            }
            if self.seen.insert(Form::of(&Board::Sokoban(candidate.grid.clone()))) {
                found(self.level(candidate, budget)?);
                (self.failures, self.repeats) = (0, 0);
                return Ok(if self.seen.len() == count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
            }
        }
        if best >= min_pushes.max(1) {
            self.repeats += 1;
        } else {
            (self.failures, self.most_pushes) = (self.failures + 1, self.most_pushes.max(best));
        }
        // Each level that was made shows that the request can be met, and earns it more patience.
        let is_hopeless = self.failures >= MOST_FAILURES * (1 + self.seen.len().min(4));
        match self.most_pushes {
            _ if self.repeats == MOST_REPEATS => Err(GenerateError::NoMoreLevels { made: self.seen.len() }),
            0 if is_hopeless && self.keeps_things && self.seen.is_empty() => Err(GenerateError::NoLevelWithKept),
            0 if is_hopeless => Err(GenerateError::NoLevel { boxes }),
            best if is_hopeless => Err(GenerateError::TooFewPushes { wanted: min_pushes, best }),
            _ => Ok(ControlFlow::Continue(())),
        }
    }

    fn level(&self, mut candidate: Candidate, budget: &Budget) -> Result<Generated, Stop> {
        let difficulty = candidate.difficulty(&budget.branch())?;
        let (_, steps) = candidate.solved(budget)?;
        let (grid, _) = tidied(&candidate.grid, false).expect("a candidate has floor");
        let mut level = Level::new(Board::Sokoban(grid));
        level.about.title = format!("Seed {}, level {}", self.request.seed, self.seen.len());
        let name = if candidate.is_proved() { "Solution with the fewest pushes" } else { "Solution" };
        level.solutions.push(Solution::of_steps(name, &steps));
        Ok(Generated { level, least_pushes: candidate.least_pushes, difficulty })
    }
}
