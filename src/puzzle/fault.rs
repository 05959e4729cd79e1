//! What keeps a board from being played, and what only deserves a warning.

use serde::{Deserialize, Serialize};

use super::{Board, MAX_SIDE, Square, TILE_SIDES, Tile};
use crate::grid::{Cell, Grid};

/// Why a board cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fault {
    #[error("there is no squirrel")]
    NoSquirrel,
    #[error("there are {count} squirrels; a level needs exactly one")]
    SeveralSquirrels { count: usize },
    #[error("there is no box")]
    NoBox,
    #[error("there are more boxes ({boxes}) than targets ({targets})")]
    TooFewTargets { boxes: usize, targets: usize },
    #[error("a cell contains objects that cannot overlap")]
    CrowdedCell,
    #[error("a maze needs exactly one start, but this one has {count}")]
    MazeStarts { count: usize },
    #[error("a maze needs exactly one exit, but this one has {count}")]
    MazeExits { count: usize },
    #[error("there is no blank")]
    NoBlank,
    #[error("there are {count} blanks; a board needs exactly one")]
    SeveralBlanks { count: usize },
    #[error("tile {tile} appears {count} times")]
    RepeatedTile { tile: usize, count: usize },
    #[error("tile {tile} is missing")]
    MissingTile { tile: usize },
    #[error("tile {tile} is out of range: the highest tile on this board is {highest}")]
    TileTooHigh { tile: usize, highest: usize },
    #[error("a sliding-tile board must be from 2×2 to 5×5, but this one is {width}×{height}")]
    TilesSize { width: usize, height: usize },
    #[error("a board can have at most {MAX_SIDE} cells per side, but this one is {width}×{height}")]
    TooLarge { width: usize, height: usize },
    #[error("line {line}: this level is for an unsupported game: {game}")]
    OtherGame { line: usize, game: String },
    #[error("line {line}: {text:?} is not a valid symbol for this board")]
    BadCell { line: usize, text: String },
    #[error("line {line}: this row has {found} cells, and the others have {expected}")]
    RowLength { line: usize, found: usize, expected: usize },
    #[error("line {line}: the size is given as {rows} by {columns}, but the board is {height} by {width}")]
    WrongSize { line: usize, rows: usize, columns: usize, height: usize, width: usize },
    #[error("line {line}: row {row}, column {column} is outside the maze")]
    OutsideMaze { line: usize, row: usize, column: usize },
    #[error("line {line}: {count} tiles on one line do not form a square board; put each row on its own line")]
    TileCount { line: usize, count: usize },
    #[error("line {line}: the board is empty or incomplete")]
    Incomplete { line: usize },
    #[error("the goal must be the same size as the board and contain each tile and the blank once")]
    BadGoal,
}

/// Something that a designer should know about a playable board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    /// Boxes or targets that the squirrel could not walk to even with no box in its way.
    WalledOff,
    /// A maze's start or exit.
    InWall,
    AlreadySolved,
    /// There are more targets than boxes, which other Sokoban programs do not allow.
    SpareTargets,
    /// The squirrel could walk to the edge of the grid, which they do not allow either.
    OpenBorder,
}

impl Board {
    /// Everything that keeps this board from being played; empty when it can be.
    pub fn faults(&self) -> Vec<Fault> {
        let size = self.size();
        match self {
            _ if size.width.max(size.height) > MAX_SIDE => {
                vec![Fault::TooLarge { width: size.width, height: size.height }]
            }
            Self::Sokoban(_) | Self::Maze(_) => self.square_faults(),
            Self::Tiles(grid) => tile_faults(grid),
            Self::TilesWithGoal(board) => {
                let is_bad = board.goal.size() != size || !tile_faults(&board.goal).is_empty();
                tile_faults(&board.tiles).into_iter().chain(is_bad.then_some(Fault::BadGoal)).collect()
            }
            Self::Unreadable(unreadable) => vec![unreadable.fault.clone()],
        }
    }

    fn square_faults(&self) -> Vec<Fault> {
        let [squirrels, boxes, targets] =
            [Square::SQUIRREL, Square::BOX, Square::TARGET].map(|thing| self.count(thing));
        let checks = if let Self::Sokoban(grid) = self {
            vec![
                (squirrels == 0, Fault::NoSquirrel),
                (squirrels > 1, Fault::SeveralSquirrels { count: squirrels }),
                (boxes == 0, Fault::NoBox),
                (boxes > targets, Fault::TooFewTargets { boxes, targets }),
                (grid.values().iter().any(is_crowded), Fault::CrowdedCell),
            ]
        } else {
            vec![
                (squirrels != 1, Fault::MazeStarts { count: squirrels }),
                (targets != 1, Fault::MazeExits { count: targets }),
                (boxes > 0, Fault::CrowdedCell),
            ]
        };
        checks.into_iter().filter_map(|(found, fault)| found.then_some(fault)).collect()
    }

    /// The cells to mark for one of this board's faults.
    #[cfg(feature = "gui")]
    pub(crate) fn fault_cells(&self, fault: &Fault) -> Vec<Cell> {
        let squares =
            |test: fn(&Square) -> bool| self.squares().map_or(vec![], |grid| grid.cells_where(test).collect());
        let tiles = |number: usize| match self.tile_grid() {
            Some(grid) => grid.cells_where(|tile| usize::from(tile.0) == number).collect(),
            _ => vec![],
        };
        match *fault {
            Fault::SeveralSquirrels { .. } | Fault::MazeStarts { .. } => squares(|square| square.has(Square::SQUIRREL)),
            Fault::MazeExits { .. } => squares(|square| square.has(Square::TARGET)),
            Fault::TooFewTargets { .. } => squares(|square| square.is_loose_box()),
            Fault::SeveralBlanks { .. } => tiles(0),
            Fault::RepeatedTile { tile, .. } | Fault::TileTooHigh { tile, .. } => tiles(tile),
            _ => vec![],
        }
    }

    /// The warnings, each with the cells to mark. A half-drawn board gets those that already make sense.
    pub(crate) fn warnings(&self) -> Vec<(Warning, Vec<Cell>)> {
        let mut warnings = Vec::new();
        match self {
            Self::Sokoban(grid) if self.count(Square::SQUIRREL) == 1 => {
                let reached = grid
                    .flood(grid.cells_where(|square| square.has(Square::SQUIRREL)), |square| !square.has(Square::WALL));
                let things = grid.cells_where(|square| square.has(Square::BOX | Square::TARGET));
                let walled_off: Vec<Cell> = things.filter(|&cell| !reached[cell]).collect();
                if !walled_off.is_empty() {
                    warnings.push((Warning::WalledOff, walled_off));
                }
                if (1..self.count(Square::TARGET)).contains(&self.count(Square::BOX)) {
                    warnings.push((Warning::SpareTargets, Vec::new()));
                }
                if reached.cells_where(|&is_reached| is_reached).any(|cell| grid.size().is_on_edge(cell)) {
                    warnings.push((Warning::OpenBorder, Vec::new()));
                }
            }
            Self::Maze(grid) if grid.values().iter().any(is_crowded) => {
                warnings.push((Warning::InWall, grid.cells_where(is_crowded).collect()));
            }
            _ => {}
        }
        if self.check().is_ok_and(|puzzle| puzzle.is_solved()) {
            warnings.push((Warning::AlreadySolved, Vec::new()));
        }
        warnings
    }
}

fn is_crowded(square: &Square) -> bool {
    square.has(Square::WALL) && *square != Square::WALL || square.has(Square::BOX) && square.has(Square::SQUIRREL)
}

fn tile_faults(grid: &Grid<Tile>) -> Vec<Fault> {
    let size = grid.size();
    if !TILE_SIDES.contains(&size.width) || !TILE_SIDES.contains(&size.height) {
        return vec![Fault::TilesSize { width: size.width, height: size.height }];
    }
    let mut counts = [0; 256];
    for tile in grid.values() {
        counts[usize::from(tile.0)] += 1;
    }
    let highest = size.area() - 1;
    let fault = |(tile, count): (usize, usize)| match (tile, count) {
        _ if tile > highest => (count > 0).then_some(Fault::TileTooHigh { tile, highest }),
        (_, 1) => None,
        (0, 0) => Some(Fault::NoBlank),
        (0, _) => Some(Fault::SeveralBlanks { count }),
        (_, 0) => Some(Fault::MissingTile { tile }),
        _ => Some(Fault::RepeatedTile { tile, count }),
    };
    counts.into_iter().enumerate().filter_map(fault).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fault_of_a_draft_is_named() {
        assert_eq!(Board::sokoban("# #").faults(), [Fault::NoSquirrel, Fault::NoBox]);
        assert_eq!(Board::sokoban("@$$.").faults(), [Fault::TooFewTargets { boxes: 2, targets: 1 }]);
        assert_eq!(Board::sokoban("@$..").faults(), []);
        assert_eq!(Board::maze("@@").faults(), [Fault::MazeStarts { count: 2 }, Fault::MazeExits { count: 0 }]);
        assert_eq!(
            Board::tiles(2, &[1, 1, 3, 9]).faults(),
            [
                Fault::NoBlank,
                Fault::RepeatedTile { tile: 1, count: 2 },
                Fault::MissingTile { tile: 2 },
                Fault::TileTooHigh { tile: 9, highest: 3 }
            ]
        );
    }

    #[test]
    fn walled_off_and_solved_are_only_warnings() {
        let board = Board::sokoban("#####|#@*#*|#####");
        assert_eq!(board.faults(), []);
        assert_eq!(board.warnings(), [(Warning::WalledOff, vec![Cell::new(1, 4)]), (Warning::AlreadySolved, vec![])]);
    }

    #[test]
    fn spare_targets_and_an_open_border_are_warnings() {
        assert_eq!(Board::sokoban("######|#@$..#|######").warnings(), [(Warning::SpareTargets, vec![])]);
        assert_eq!(Board::sokoban("## ##|#@$.#|#####").warnings(), [(Warning::OpenBorder, vec![])]);
        assert_eq!(Board::sokoban(" ### |#@$.#| ### ").warnings(), []);
        assert_eq!(Board::maze("@ .").warnings(), []);
    }
}
