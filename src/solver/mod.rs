//! Solving puzzles of all three kinds.

pub(crate) mod batch;
mod maze;
mod options;
#[cfg(test)]
mod plain;
mod question;
mod report;
mod shorten;
mod sokoban;
pub(crate) mod textbook;
mod tiles;
mod verdict;
#[cfg(feature = "gui")]
pub(crate) mod wave;

#[cfg(feature = "gui")]
pub(crate) use maze::{maze_distances, random_maze};
pub use options::{Heuristic, Method, Objective, Optimisations, Options};
#[cfg(test)]
pub(crate) use plain::{fewest, unpruned};
pub(crate) use question::{EFFORT_GROWTH, Inquiry, PATIENCE, Question, Reply};
pub use report::{Algorithm, Outcome, Proof, Report};
pub(crate) use shorten::{Aim, cost, count_box_lines};
pub use shorten::{Metric, shorten, shorten_by};
pub(crate) use sokoban::sample_best;
pub(crate) use tiles::MissedGoal;
#[cfg(feature = "gui")]
pub(crate) use tiles::shuffled_tiles;
pub(crate) use verdict::{Count, Length, Verdict};

use crate::grid::Direction;
use crate::puzzle::{Board, Ending, Puzzle, Step};
use crate::search::Budget;
pub use crate::search::{Control, Statistics, Stop};

/// What a kind's solver found, before it is replayed. Figures and bounds go through [`Budget::report`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Solved { moves: Vec<Direction>, optimal: bool },
    Unsolvable(Proof),
}

/// The algorithm that ran last, with its answer.
pub(crate) type Attempt = (Algorithm, Result<Answer, Stop>);

/// Searches on the calling thread until there is an answer, a limit is reached or `control` is cancelled.
pub fn solve(puzzle: &Puzzle, options: &Options, control: &Control) -> Report {
    solve_within(puzzle, options, &options.budget(control))
}

/// As [`solve`], with the limits of `budget` in place of those in `options`.
pub(crate) fn solve_within(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Report {
    Verdict::default().search(puzzle, options, budget)
}

/// Runs the one search that `options` name. For Sokoban by the automatic method, there is the scheduler instead.
fn attempt(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Attempt {
    match puzzle.board() {
        _ if !options.method.takes_any_objective() => textbook::solve(puzzle, options, budget, |_, _| ()),
        Board::Sokoban(_) => sokoban::bfs::solve(puzzle, options, budget),
        Board::Maze(grid) => maze::solve(grid, options, budget),
        Board::Tiles(_) | Board::TilesWithGoal(_) => tiles::solve(puzzle.board(), options, budget),
        Board::Unreadable(_) => unreachable!("an unreadable board never passes its check"),
    }
}

/// Replays the answer of a search through the plain rules.
pub(crate) fn conclude(puzzle: &Puzzle, (algorithm, answer): Attempt, budget: &Budget) -> Report {
    budget.report(|progress| progress.preparing = None);
    let stopped_by = answer.as_ref().err().copied();
    let outcome = match answer {
        Ok(Answer::Solved { moves, optimal }) => {
            let replay = puzzle.replay(moves);
            assert_eq!(replay.ending, Ending::Solved, "the solution found by {algorithm} does not replay");
            Outcome::Solved { steps: replay.steps, optimal }
        }
        Ok(Answer::Unsolvable(proof)) => Outcome::Unsolvable(proof),
        Err(cause) => {
            let progress = budget.control().progress();
            Outcome::Stopped {
                cause,
                lower_bound: progress.lower_bound,
                best: progress.best.as_deref().map(<[Step]>::to_vec),
            }
        }
    };
    Report { outcome, algorithm, statistics: budget.control().statistics(), stopped_by }
}
