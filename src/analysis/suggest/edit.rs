//! The edits that may be suggested, and the levels that they make.

use serde::Serialize;

use crate::analysis::{is_open, squares, symmetries};
use crate::grid::{Cell, Grid, Size, Symmetry};
use crate::puzzle::{Board, Puzzle, Square, inside};

/// Two moves of one piece are much the same if they end no farther apart than this.
const NEARBY: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Piece {
    Box,
    Target,
    Squirrel,
}

impl Piece {
    pub(super) const ALL: [Self; 3] = [Self::Box, Self::Target, Self::Squirrel];

    pub(crate) const fn square(self) -> Square {
        match self {
            Self::Box => Square::BOX,
            Self::Target => Square::TARGET,
            Self::Squirrel => Square::SQUIRREL,
        }
    }

    /// What may not be on the cell to which it moves.
    fn obstacles(self) -> Square {
        Square::WALL | if self == Self::Target { Square::TARGET } else { Square::BOX | Square::SQUIRREL }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Edit {
    AddWall(Cell),
    RemoveWall(Cell),
    Move { piece: Piece, from: Cell, to: Cell },
}

impl Edit {
    /// The cells that it changes. A wall's is given twice.
    pub(crate) fn cells(self) -> [Cell; 2] {
        match self {
            Self::AddWall(cell) | Self::RemoveWall(cell) => [cell; 2],
            Self::Move { from, to, .. } => [from, to],
        }
    }

    /// How far a piece moves. A wall counts as one step.
    pub(super) fn extent(self) -> usize {
        let [from, to] = self.cells();
        from.manhattan(to).max(1)
    }

    /// The same edit on the level turned or mirrored. The squirrel has no mirror image.
    fn image(self, symmetry: Symmetry, size: Size) -> Self {
        let image = |cell| symmetry.cell(cell, size);
        match self {
            Self::AddWall(cell) => Self::AddWall(image(cell)),
            Self::RemoveWall(cell) => Self::RemoveWall(image(cell)),
            Self::Move { piece: Piece::Squirrel, .. } => self,
            Self::Move { piece, from, to } => Self::Move { piece, from: image(from), to: image(to) },
        }
    }

    fn resembles(self, other: Self) -> bool {
        match (self, other) {
            (Self::Move { piece: Piece::Squirrel, .. }, Self::Move { piece: Piece::Squirrel, .. }) => true,
            (Self::Move { piece, from, to }, Self::Move { piece: other_piece, from: other_from, to: other_to }) => {
                piece == other_piece && (to == other_to || from == other_from && to.manhattan(other_to) <= NEARBY)
            }
            _ => self == other,
        }
    }
}

/// Whether two lists of edits are one idea: more than half of the longer has its like in the other.
pub(super) fn are_alike(one: &[Edit], other: &[Edit]) -> bool {
    let shared = one.iter().filter(|edit| other.iter().any(|&twin| edit.resembles(twin))).count();
    2 * shared > one.len().max(other.len())
}

/// A level with some edits made.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    /// The fewest that make it, in order and without their mirror images. So equal boards have equal lists.
    pub(super) edits: Vec<Edit>,
    pub(super) puzzle: Puzzle,
}

/// The level, and where it may be changed.
pub(super) struct Site<'a> {
    pub(super) level: &'a Puzzle,
    /// The cells inside that are not locked.
    pub(super) floor: Vec<Cell>,
    /// The walls that are not locked, lie beside the floor, and leave no gap in the outer wall.
    pub(super) inner_walls: Vec<Cell>,
    is_editable: Grid<bool>,
    /// Each edit is made under all of these.
    symmetries: Vec<Symmetry>,
}

impl<'a> Site<'a> {
    pub(super) fn new(level: &'a Puzzle, locked: &[Cell]) -> Self {
        const SURROUNDING: usize = 8;
        let (grid, size, is_inside) = (squares(level), level.board().size(), inside(level.board()));
        let is_inner_wall = |cell| {
            let is_solid_or_inside = |&next: &Cell| next != cell && (is_inside[next] || !is_open(&grid[next]));
            !is_open(&grid[cell])
                && size.neighbours(cell).any(|next| is_inside[next])
                && size.surrounding(cell).filter(is_solid_or_inside).count() == SURROUNDING
        };
        let mut is_editable = Grid::from_fn(size, |cell| is_inside[cell] || is_inner_wall(cell));
        for &cell in locked.iter().filter(|&&cell| grid.get(cell).is_some()) {
            is_editable[cell] = false;
        }
        let (floor, inner_walls) =
            is_editable.cells_where(|&is_editable| is_editable).partition(|&cell| is_inside[cell]);
        Self { level, floor, inner_walls, is_editable, symmetries: Symmetry::all().take(1).collect() }
    }

    /// Each edit brings its mirror images along, so that the level stays as symmetric as it is.
    pub(super) fn keeping_symmetry(self) -> Self {
        Self { symmetries: symmetries(squares(self.level)), ..self }
    }

    pub(super) fn with_images(&self, edits: &[Edit]) -> Vec<Edit> {
        let size = self.level.board().size();
        let images = |&edit: &Edit| {
            let mut images = Vec::from_iter(self.symmetries.iter().map(|&symmetry| edit.image(symmetry, size)));
            images.sort();
            images.dedup();
            images
        };
        edits.iter().flat_map(images).collect()
    }

    /// Where the pieces of one kind stand that may be moved.
    pub(super) fn pieces(&self, piece: Piece) -> Vec<Cell> {
        let grid = squares(self.level);
        self.floor.iter().copied().filter(|&cell| grid[cell].has(piece.square())).collect()
    }

    /// The level with all of `edits` made at once; `None` if they do not fit, or leave nothing to solve.
    pub(super) fn variant(&self, edits: &[Edit]) -> Option<Variant> {
        let edits = &self.with_images(edits);
        let cells = Vec::from_iter(edits.iter().flat_map(|edit| edit.cells()));
        if !cells.iter().all(|&cell| self.is_editable[cell]) {
            return None;
        }
        let mut grid = squares(self.level).clone();
        for &edit in edits {
            let (taken, cell) = match edit {
                Edit::AddWall(_) => continue,
                Edit::RemoveWall(cell) => (Square::WALL, cell),
                Edit::Move { piece, from, .. } => (piece.square(), from),
            };
            grid[cell].has(taken).then(|| grid[cell] -= taken)?;
        }
        for &edit in edits {
            let (put, cell, obstacles) = match edit {
                Edit::AddWall(cell) => (Square::WALL, cell, Square::all()),
                Edit::RemoveWall(_) => continue,
                Edit::Move { piece, to, .. } => (piece.square(), to, piece.obstacles()),
            };
            (!grid[cell].has(obstacles)).then(|| grid[cell] |= put)?;
        }
        let edits = self.edits_to(&grid, cells);
        let puzzle = Board::Sokoban(grid).check().ok().filter(|puzzle| !puzzle.is_solved())?;
        Some(Variant { edits, puzzle })
    }

    /// The fewest edits that make `grid`, which differs from the level only at `cells`.
    fn edits_to(&self, grid: &Grid<Square>, mut cells: Vec<Cell>) -> Vec<Edit> {
        cells.sort();
        cells.dedup();
        // The first of its images stands for a cell. A piece moves between two cells that have as many.
        let images = |cell| self.with_images(&[Edit::AddWall(cell)]);
        cells.sort_by_cached_key(|&cell| images(cell).len());
        let only_in = |one: &Grid<Square>, other: &Grid<Square>, thing| {
            let differs = |&cell: &Cell| one[cell].has(thing) && !other[cell].has(thing);
            let is_first = |&cell: &Cell| thing == Square::SQUIRREL || images(cell)[0] == Edit::AddWall(cell);
            Vec::from_iter(cells.iter().copied().filter(differs).filter(is_first))
        };
        let level = squares(self.level);
        let mut edits = Vec::from_iter(only_in(grid, level, Square::WALL).into_iter().map(Edit::AddWall));
        edits.extend(only_in(level, grid, Square::WALL).into_iter().map(Edit::RemoveWall));
        for piece in Piece::ALL {
            let moves = only_in(level, grid, piece.square()).into_iter().zip(only_in(grid, level, piece.square()));
            edits.extend(moves.map(|(from, to)| Edit::Move { piece, from, to }));
        }
        edits
    }
}
