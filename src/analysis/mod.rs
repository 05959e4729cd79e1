//! Questions that are answered by solving. `docs/internals/analysis.md` explains the methods.
//!
//! | module | its question |
//! |---|---|
//! | `carry`, `mend`, `effect` | What of a verdict still holds after an edit, and what did the edit do? |
//! | `what_if` | What would one change do, at each cell? |
//! | `suggest` | Which few edits would improve it? |
//! | `intended`, `idea` | What becomes of the intended solution after an edit? |
//! | `culprits`, `culprit_targets` | Why is it unsolvable? |
//! | `usage`, `box_paths` | What does a solution use? |
//! | `alternatives`, `layers`, `shortcuts` | Is it the only one, and is there a way round the intended one? |
//! | `difficulty`, `duplicates` | How hard is it for people, and has it been seen before? |
//! | `survey` | All of those at once, within one budget. |
//! | `hint` | What should be played next? |
//! | `playtest` | How did testers fare, and which pushes lost their games? |
//! | `generate` | Which start makes a hard level? |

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
#[cfg(any(feature = "gui", test))]
mod idea;
mod intended;
mod layers;
mod mend;
mod playtest;
mod shortcuts;
mod suggest;
mod survey;
mod unhindered;
mod usage;
mod what_if;

#[cfg(feature = "gui")]
pub(crate) use alternatives::Difference;
pub(crate) use alternatives::{Alternatives, alternatives};
#[cfg(feature = "gui")]
pub(crate) use box_paths::{BoxPath, box_paths, paths_of_pushes};
pub(crate) use culprit_targets::{CulpritTargets, culprit_targets, unfillable_targets};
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
pub(crate) use hint::{Hint, last_chance};
#[cfg(feature = "gui")]
pub(crate) use idea::Idea;
pub(crate) use intended::intended;
#[cfg(feature = "gui")]
pub(crate) use intended::{is_intended, set_intended, walk_again};
#[cfg(feature = "gui")]
pub(crate) use playtest::{AttemptId, Coverage, EarlierVersion, Found, TesterRecord};
pub(crate) use playtest::{LevelResults, Misplacement, Playtest, Reports, Review};
#[cfg(feature = "gui")]
pub(crate) use shortcuts::Shortcut;
pub(crate) use shortcuts::{Bypass, Shortcuts, Sought, shortcuts};
pub(crate) use suggest::{Brief, Closure, Edit, EditAim, Suggestion, Suggestions, suggest};
#[cfg(feature = "gui")]
pub(crate) use suggest::{NoSuggestion, Piece};
pub(crate) use survey::{Findings, Survey};
pub(crate) use usage::{Usage, usage};
pub(crate) use what_if::{Change, Extent, Finding, WhatIf};

use crate::grid::{Grid, Symmetry};
use crate::puzzle::{Puzzle, Square};
pub(crate) use crate::solver::{Count, Length, Verdict};

fn squares(puzzle: &Puzzle) -> &Grid<Square> {
    puzzle.board().squares().expect("only Sokoban levels and mazes are asked this")
}

fn is_open(square: &Square) -> bool {
    !square.has(Square::WALL)
}

/// Where the squirrel could walk with no box in its way.
fn walkable(puzzle: &Puzzle) -> Grid<bool> {
    squares(puzzle).flood([puzzle.mover()], is_open)
}

/// The turns and mirrorings that leave all but the squirrel as it is. The first changes nothing.
pub(crate) fn symmetries(grid: &Grid<Square>) -> Vec<Symmetry> {
    let (size, fixed) = (grid.size(), |cell| grid[cell].without(Square::SQUIRREL));
    let keeps = |symmetry: &Symmetry| {
        symmetry.size(size) == size && size.cells().all(|cell| fixed(symmetry.cell(cell, size)) == fixed(cell))
    };
    Symmetry::all().filter(keeps).collect()
}
