//! What the window offers for each kind of puzzle.

use super::{Command, Overlay};
use crate::editor::blank_board;
use crate::grid::{Grid, Size};
use crate::i18n::{self, t};
use crate::puzzle::{Board, Kind, Tile};
use crate::solver::{self, Objective};

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Sokoban, Self::Maze, Self::Tiles];

    /// The toolbar in Design.
    pub(crate) fn tools(self) -> &'static [Command] {
        use Command as C;
        match self {
            Self::Sokoban => &[C::Wall, C::Squirrel, C::Box, C::Target, C::Erase, C::Pull, C::Select],
            Self::Maze => &[C::Wall, C::Squirrel, C::Target, C::Erase, C::Select, C::Randomise],
            Self::Tiles => &[C::Randomise, C::TypeTiles, C::Resize],
        }
    }

    /// Those that Design offers.
    pub(crate) fn overlays(self) -> &'static [Overlay] {
        use Overlay as O;
        match self {
            Self::Sokoban => &[O::None, O::WhatIf, O::Elsewhere, O::Idle, O::DeadSquares, O::Crossings],
            Self::Maze => &[O::None, O::WhatIf, O::Idle, O::Distances],
            Self::Tiles => &[O::None],
        }
    }

    /// The first stands in for any that is not listed.
    pub(crate) fn objectives(self) -> &'static [Objective] {
        match self {
            Self::Sokoban => strum::VariantArray::VARIANTS,
            Self::Maze | Self::Tiles => &[Objective::Moves, Objective::Any],
        }
    }

    pub(crate) fn label(self, command: Command) -> String {
        match (self, command) {
            (Self::Maze, Command::Squirrel) => t!("maze-start"),
            (Self::Maze, Command::Target) => t!("maze-exit"),
            (Self::Maze, Command::Randomise) => t!("maze-random"),
            (Self::Tiles, Command::Randomise) => t!("tiles-shuffle"),
            _ => i18n::name("command", &command),
        }
    }

    pub(crate) fn how_to_play(self) -> String {
        match self {
            Self::Sokoban => t!("advice-play"),
            Self::Maze => t!("advice-play-maze"),
            Self::Tiles => t!("advice-play-tiles"),
        }
    }

    pub(crate) fn usual_size(self) -> Size {
        match self {
            Self::Sokoban => Size::new(10, 8),
            Self::Maze => Size::new(21, 15),
            Self::Tiles => Size::new(3, 3),
        }
    }

    /// A random board in place of `board`: of its size, and with its goal. Blank where the kind has no random ones.
    pub(crate) fn random_board(self, board: &Board) -> Board {
        let size = board.size();
        match self {
            Self::Maze if size.area() > 1 => solver::random_maze(size, fastrand::u64(..)),
            Self::Tiles => {
                let is_sound =
                    |goal: &Grid<Tile>| goal.size() == size && Board::Tiles(goal.clone()).faults().is_empty();
                board
                    .tile_goal()
                    .filter(is_sound)
                    .map_or(blank_board(self, size), |goal| solver::shuffled_tiles(&goal, fastrand::u64(..)))
            }
            Self::Sokoban | Self::Maze => blank_board(self, size),
        }
    }
}
