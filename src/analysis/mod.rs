//! Questions that are answered by solving. `docs/analysis.md` explains the methods.
//!
//! | module | its question |
//! |---|---|
//! | `verdict` | What is known of this level? |
//! | `carry`, `mend`, `effect` | What of that still holds after an edit, and what did the edit do? |
//! | `what_if` | What would one change do, at each cell? |
//! | `refute` | Is some part of the level unsolvable? |
//! | `culprits`, `culprit_targets` | Why is it unsolvable? |
//! | `usage`, `box_paths` | What does a solution use? |
//! | `alternatives`, `layers`, `shortcuts` | Is it the only one, and is there a way round the intended one? |
//! | `difficulty`, `duplicates` | How hard is it for people, and has it been seen before? |
//! | `hint` | What should be played next? |
//! | `generate` | Which start lies farthest from solved? |

mod alternatives;
mod box_paths;
mod carry;
mod culprit_targets;
mod culprits;
mod difficulty;
mod duplicates;
mod effect;
mod generate;
#[cfg(feature = "gui")]
mod hint;
mod layers;
mod mend;
mod refute;
mod shortcuts;
mod usage;
mod verdict;
mod what_if;

#[cfg(feature = "gui")]
pub(crate) use alternatives::Difference;
pub(crate) use alternatives::{Alternatives, alternatives};
#[cfg(feature = "gui")]
pub(crate) use box_paths::{BoxPath, box_paths};
pub(crate) use culprit_targets::{CulpritTargets, culprit_targets};
#[cfg(all(test, feature = "gui"))]
pub(crate) use culprits::Reason;
pub(crate) use culprits::{Culprits, culprits};
pub(crate) use difficulty::Difficulty;
#[cfg(test)]
pub(crate) use difficulty::DifficultyReason;
#[cfg(feature = "gui")]
pub(crate) use duplicates::Group;
pub(crate) use duplicates::{Likeness, duplicates};
pub(crate) use effect::{Comparison, Effect};
pub(crate) use generate::{GenerateError, Generated, Request, Room, generate};
#[cfg(feature = "gui")]
pub(crate) use hint::{Hint, hint};
#[cfg(feature = "gui")]
pub(crate) use shortcuts::{Shortcut, is_intended, set_intended};
pub(crate) use shortcuts::{Shortcuts, Sought, intended, shortcuts};
pub(crate) use usage::{Usage, usage};
pub(crate) use verdict::{Count, Length, Verdict};
pub(crate) use what_if::{Change, Extent, Finding, WhatIf};

use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Puzzle, Square, Step};
use crate::search::{Budget, Stop};
use crate::solver::{Objective, Options, Outcome, solve_within};

/// A solution for `objective`, or `None` if there is proved to be none. Nothing is reported to `budget`'s control.
fn solution(puzzle: &Puzzle, objective: Objective, budget: &Budget) -> Result<Option<Vec<Step>>, Stop> {
    budget.check()?;
    match solve_within(puzzle, &Options { objective, ..Options::default() }, &budget.aside(None)).outcome {
        Outcome::Solved { steps, optimal } if optimal || objective == Objective::Any => Ok(Some(steps)),
        // A solver that settles for less than the optimum has met a limit.
        Outcome::Solved { .. } => Err(budget.check().err().unwrap_or(Stop::Memory)),
        Outcome::Unsolvable(_) => Ok(None),
        Outcome::Stopped { cause, .. } => Err(cause),
    }
}

fn squares(puzzle: &Puzzle) -> &Grid<Square> {
    puzzle.board().squares().expect("only Sokoban levels and mazes are asked this")
}

/// The Sokoban level with only `boxes`, and all its targets. Without a box it has a fault.
fn with_only(puzzle: &Puzzle, boxes: &[Cell]) -> Option<Puzzle> {
    let mut grid = squares(puzzle).map(|square| square.without(Square::BOX));
    for &cell in boxes {
        grid[cell] |= Square::BOX;
    }
    Board::Sokoban(grid).check().ok()
}

fn is_open(square: &Square) -> bool {
    !square.has(Square::WALL)
}

/// Where the squirrel could walk with no box in its way.
fn walkable(puzzle: &Puzzle) -> Grid<bool> {
    squares(puzzle).flood([puzzle.mover()], is_open)
}
