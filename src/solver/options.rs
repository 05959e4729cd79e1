//! What to search for, and how.

use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::search::{Budget, Control};

/// What a solution should have the fewest of. Mazes and tiles have no pushes, so for them all but
/// [`Objective::Any`] mean fewest moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Objective {
    /// Fewest moves.
    #[default]
    Moves,
    /// Fewest pushes.
    Pushes,
    /// Fewest moves, and among those the fewest pushes.
    MovesPushes,
    /// Fewest pushes, and among those the fewest moves.
    PushesMoves,
    /// Any solution, as soon as possible.
    Any,
}

impl Objective {
    pub(crate) const fn counts_pushes_first(self) -> bool {
        matches!(self, Self::Pushes | Self::PushesMoves)
    }

    pub(crate) const fn breaks_ties(self) -> bool {
        matches!(self, Self::MovesPushes | Self::PushesMoves)
    }
}

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Choose the fastest search for the objective.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Textbook depth-first search over single moves. Its solution is not proved optimal.
    Dfs,
    /// A* over single moves, with a heuristic. Optimal for moves, but not for pushes.
    AStar,
    /// Breadth-first search over single moves, from the start and from the goal. Optimal for moves, but not for pushes.
    Bidirectional,
}

impl Method {
    /// Whether it can count pushes too, and not only moves.
    pub(crate) const fn takes_any_objective(self) -> bool {
        matches!(self, Self::Auto | Self::Bfs)
    }

    /// Those that can be followed one state at a time.
    #[cfg(feature = "gui")]
    pub(crate) const TEXTBOOK: [Self; 4] = [Self::Bfs, Self::Dfs, Self::AStar, Self::Bidirectional];
}

/// How [`Method::AStar`] estimates the moves that are still needed. None ever estimates too many.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Heuristic {
    /// Always 0.
    None,
    /// For tiles: how many are not in place.
    MisplacedTiles,
    /// For mazes and tiles: the rows and columns to the exit, or from each tile to its place.
    Manhattan,
    /// For Sokoban: the pushes that each box would need alone, to its nearest target.
    NearestTarget,
    /// For Sokoban: the same, with a different target for each box.
    Matching,
}

/// The optimisations of every method but [`Method::Auto`]. All are on by default, and none changes the fewest moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Optimisations {
    /// Never queue a state twice. [`Method::Bidirectional`] always has this on.
    pub visited_set: bool,
    /// Wall up each empty floor cell that has three or more wall neighbours, again and again.
    pub fill_dead_ends: bool,
    /// Never push a box to where it cannot reach a target.
    pub dead_squares: bool,
}

impl Default for Optimisations {
    fn default() -> Self {
        Self { visited_set: true, fill_dead_ends: true, dead_squares: true }
    }
}

/// The settings of one search. Start from [`Options::default`] and change the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Fewest moves by default.
    pub objective: Objective,
    /// [`Method::Auto`] by default.
    pub method: Method,
    /// For every method but [`Method::Auto`].
    pub optimisations: Optimisations,
    /// For [`Method::AStar`]. By default, or if it does not suit the puzzle, the strongest that does.
    pub heuristic: Option<Heuristic>,
    /// 60 seconds by default; `None` for no limit.
    pub time_limit: Option<Duration>,
    /// 2 GiB by default.
    pub memory_limit_bytes: usize,
    /// The most threads to use; one by default.
    pub threads: usize,
    /// Whether the large tables for sliding tiles are read from and written to the user's cache folder. On by default.
    pub cache_on_disk: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            objective: Objective::default(),
            method: Method::default(),
            optimisations: Optimisations::default(),
            heuristic: None,
            time_limit: Some(Duration::from_secs(60)),
            memory_limit_bytes: 2048 << 20,
            threads: 1,
            cache_on_disk: true,
        }
    }
}

impl Options {
    /// These limits, with the clock started now.
    pub(crate) fn budget(&self, control: &Control) -> Budget {
        Budget::new(control, self.time_limit, self.memory_limit_bytes)
    }
}
