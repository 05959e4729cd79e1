//! What a search answers.

use serde::Serialize;

use super::{Statistics, Stop};
use crate::puzzle::Step;

/// The proof that a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Proof {
    #[error("every position that could lead to the goal was tried")]
    Exhausted,
    #[error("a box can never reach a target")]
    StuckBox,
    #[error("the start or the exit is a wall")]
    InWall,
    #[error("no path leads from the start to the exit")]
    NoPath,
    #[error(
        "the parity is wrong: the number of swaps needed to sort the board ({swaps}) and the blank's distance from \
         its goal cell ({distance}) must be both even or both odd"
    )]
    Parity { swaps: usize, distance: usize },
}

/// The algorithm that gave an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search.
    Bfs,
    /// Best-first search with a lower bound.
    AStar,
    /// Search from the start and from the goal until they meet.
    Bidirectional,
    /// Search over one box's cell and the squirrel's side of it.
    OneBox,
    /// Feature-space search.
    Fess,
    /// Iterative deepening with a lower bound.
    IdaStar,
    /// Tiles put in place a row or a column at a time.
    RowByRow,
    /// Boxes taken to their targets one at a time.
    Greedy,
    /// Depth-first search.
    Dfs,
}

/// The three answers. A limit is never a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution, replayed through the plain rules.
    #[non_exhaustive]
    Solved {
        /// The moves; none when the puzzle starts solved.
        steps: Vec<Step>,
        /// Whether the objective's minimum is proved. For `Objective::Any`, whether these are the fewest moves.
        optimal: bool,
    },
    /// Proved to have no solution.
    Unsolvable(Proof),
    /// Neither is known.
    #[non_exhaustive]
    Stopped {
        /// Which limit ended the search.
        cause: Stop,
        /// Proved: no solution has fewer moves, or fewer pushes if the objective counts those first.
        lower_bound: Option<usize>,
        /// The best solution found, replayed through the plain rules. It is not proved best.
        best: Option<Vec<Step>>,
    },
}

impl Outcome {
    /// The solution, proved best or not.
    pub(crate) fn best(&self) -> Option<&[Step]> {
        match self {
            Self::Solved { steps, .. } => Some(steps),
            Self::Stopped { best, .. } => best.as_deref(),
            Self::Unsolvable(_) => None,
        }
    }
}

/// A search's answer, and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The answer.
    pub outcome: Outcome,
    /// What ran last.
    pub algorithm: Algorithm,
    /// The work done.
    pub statistics: Statistics,
    /// The limit that cut the work short, if one did. Shortening has a solution even then.
    pub stopped_by: Option<Stop>,
}
