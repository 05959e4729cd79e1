//! Checks of an answer against unpruned search.

mod fingerprint;

use crate::puzzle::{Ending, Puzzle, count_pushes, directions};
use crate::search::Stop;
use crate::solver::{Answer, Count, Objective, Verdict, fewest};

pub(super) const OBJECTIVES: [Objective; 4] =
    [Objective::Moves, Objective::Pushes, Objective::MovesPushes, Objective::PushesMoves];

/// What `objective` counts of a solution's moves and pushes.
pub(super) fn counted(objective: Objective, (moves, pushes): (usize, usize)) -> (usize, usize) {
    match objective {
        Objective::Moves => (moves, 0),
        Objective::Pushes => (0, pushes),
        _ => (moves, pushes),
    }
}

/// Replays a solution, and gives what `objective` counts of it; `None` for unsolvable.
pub(super) fn score(puzzle: &Puzzle, objective: Objective, answer: Result<Answer, Stop>) -> Option<(usize, usize)> {
    let Answer::Solved { moves, optimal } = answer.unwrap() else { return None };
    let replay = puzzle.replay(moves);
    assert!(optimal && replay.ending == Ending::Solved, "{objective:?} {puzzle:?}");
    Some(counted(objective, (replay.steps.len(), count_pushes(&replay.steps))))
}

/// The answer of a verdict in which `objective` is settled.
pub(super) fn answer(verdict: &Verdict, objective: Objective) -> Result<Answer, Stop> {
    Ok(match verdict.solution(Count::first_of(objective)) {
        Some(steps) => Answer::Solved { moves: directions(steps), optimal: verdict.is_proved(objective) },
        None => Answer::Unsolvable(verdict.refutation().expect("it is decided")),
    })
}

pub(super) fn assert_best_answer(puzzle: &Puzzle, objective: Objective, answer: Result<Answer, Stop>) {
    let best = fewest(puzzle, objective).map(|counts| counted(objective, counts));
    assert_eq!(score(puzzle, objective, answer), best, "{objective:?} {puzzle:?}");
}

pub(super) fn assert_best(puzzle: &Puzzle, objective: Objective, verdict: &Verdict) {
    assert_best_answer(puzzle, objective, answer(verdict, objective));
}
