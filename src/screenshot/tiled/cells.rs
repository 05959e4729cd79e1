//! A picture cut into cells.

use super::look::Look;
use super::sums::AreaSums;
use crate::grid::{Cell, Grid};
use crate::screenshot::Lattice;
use crate::search::{Budget, Lease, Stop};

/// A cell is cut off if more than this share of its side lies outside the picture.
const MOST_OUTSIDE: f32 = 0.2;

/// With the rooms that are found on them, and all that is worked out from those.
const BYTES_PER_CELL: usize = size_of::<Look>() + 512;

pub(super) struct Cells {
    pub(super) lattice: Lattice,
    pub(super) looks: Grid<Look>,
    /// The picture's width and height.
    pub(super) extent: [usize; 2],
    _memory: Lease,
}

impl Cells {
    pub(super) fn new(sums: &AreaSums, lattice: Lattice, budget: &Budget) -> Result<Self, Stop> {
        let _memory = budget.lease(lattice.size.area() * BYTES_PER_CELL)?;
        let looks = Grid::from_fn(lattice.size, |cell| Look::of(sums, &lattice, cell));
        Ok(Self { lattice, looks, extent: sums.extent, _memory })
    }

    /// The one of `group` that most others are near to. There must be at least one.
    pub(super) fn typical(&self, group: &[Cell]) -> Cell {
        const SAMPLE: usize = 12;
        let spread = |cell: Cell| {
            some_of(group, SAMPLE).map(|other| self.looks[cell].distance(&self.looks[other]).sqrt()).sum::<f32>()
        };
        let spreads = some_of(group, SAMPLE).map(|cell| (spread(cell), cell));
        spreads.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(group[0], |(_, cell)| cell)
    }

    /// Whether the picture shows too little of `cell` to tell what it is.
    pub(super) fn is_cut_off(&self, cell: Cell) -> bool {
        let (corner, pitch) = (self.lattice.corner(cell), self.lattice.pitch);
        let is_shown = |axis: usize| {
            let slack = MOST_OUTSIDE * pitch[axis];
            corner[axis] >= -slack && corner[axis] + pitch[axis] <= self.extent[axis] as f32 + slack
        };
        !is_shown(0) || !is_shown(1)
    }
}

/// Up to `most` of the cells, evenly spaced.
pub(super) fn some_of(cells: &[Cell], most: usize) -> impl ExactSizeIterator<Item = Cell> + Clone {
    cells.iter().copied().step_by(cells.len().div_ceil(most).max(1))
}

pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f32 * share).round() as usize).copied().unwrap_or(0.0)
}
