//! The position that sliding tiles must reach.

use serde::Serialize;

use super::{Board, Tile};
use crate::grid::{Cell, Direction, Grid, Size};

/// Sliding tiles whose goal is not the tiles in order with the blank last. [`Board::with_goal`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TilesWithGoal {
    /// The starting position.
    pub tiles: Grid<Tile>,
    /// The position to reach.
    pub goal: Grid<Tile>,
}

/// The goals that have the tiles in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum UsualGoal {
    BlankLast,
    BlankFirst,
    /// Clockwise from the top left, with the blank at the end.
    Spiral,
}

impl UsualGoal {
    pub(crate) const ALL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Spiral];

    /// Which of them `goal` is, if any.
    pub(crate) fn of(goal: &Grid<Tile>) -> Option<Self> {
        Self::ALL.into_iter().find(|usual| usual.grid(goal.size()) == *goal)
    }

    pub(crate) fn grid(self, size: Size) -> Grid<Tile> {
        match self {
            Self::BlankLast => Tile::solved(size),
            Self::BlankFirst => Grid::from_fn(size, |cell| Tile(size.index(cell) as u8)),
            Self::Spiral => spiral(size),
        }
    }
}

fn spiral(size: Size) -> Grid<Tile> {
    const CLOCKWISE: [Direction; 4] = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let mut grid = Grid::filled(size, Tile::BLANK);
    let mut cell = Cell::new(0, 0);
    let mut turns = 0;
    for number in 1..size.area() {
        grid[cell] = Tile(number as u8);
        let ahead = |turns: usize| size.step(cell, CLOCKWISE[turns % 4]).filter(|&next| grid[next] == Tile::BLANK);
        if ahead(turns).is_none() {
            turns += 1;
        }
        cell = ahead(turns).unwrap_or(cell);
    }
    grid
}

impl Board {
    /// The same tiles, to be slid into `goal`. Any other kind of board stays as it is.
    pub fn with_goal(self, goal: Grid<Tile>) -> Self {
        let Some(tiles) = self.tile_grid().cloned() else { return self };
        if goal == Tile::solved(tiles.size()) {
            Self::Tiles(tiles)
        } else {
            Self::TilesWithGoal(Box::new(TilesWithGoal { tiles, goal }))
        }
    }

    /// The same tiles with the goal of `other`, as far as that means anything at their size.
    #[cfg(feature = "gui")]
    pub(crate) fn with_goal_of(self, other: &Self) -> Self {
        let size = self.size();
        let fitted = |goal: &Grid<Tile>| {
            if goal.size() == size { Some(goal.clone()) } else { UsualGoal::of(goal).map(|usual| usual.grid(size)) }
        };
        match other.own_goal().and_then(fitted) {
            Some(goal) => self.with_goal(goal),
            None => self,
        }
    }

    /// The sliding tiles, whatever their goal.
    pub fn tile_grid(&self) -> Option<&Grid<Tile>> {
        match self {
            Self::Tiles(tiles) => Some(tiles),
            Self::TilesWithGoal(board) => Some(&board.tiles),
            _ => None,
        }
    }

    pub(crate) fn tile_grid_mut(&mut self) -> Option<&mut Grid<Tile>> {
        match self {
            Self::Tiles(tiles) => Some(tiles),
            Self::TilesWithGoal(board) => Some(&mut board.tiles),
            _ => None,
        }
    }

    /// The position that sliding tiles must reach.
    pub fn tile_goal(&self) -> Option<Grid<Tile>> {
        self.own_goal().cloned().or_else(|| Some(Tile::solved(self.tile_grid()?.size())))
    }

    /// The goal, where it has to be stated.
    pub(crate) fn own_goal(&self) -> Option<&Grid<Tile>> {
        if let Self::TilesWithGoal(board) = self { Some(&board.goal) } else { None }
    }
}
