//! Reads a Sokoban level in any artwork, and says whether it is sure of it.
//!
//! | | |
//! |---|---|
//! | `sums`, `look`, `cells` | what the cells of a grid look like |
//! | `pitches`, `phases`, `align` | likely grids |
//! | `spaces`, `quarters`, `room` | likely rooms on a grid |
//! | `pieces`, `meanings`, `figure`, `artists` | likely levels in a room |
//! | `clues`, `fit` | how likely, and how that is learned |
//! | `search`, `conclusion` | the stages in order, and the result |

mod align;
mod artists;
mod cells;
mod clues;
mod conclusion;
mod figure;
#[cfg(test)]
mod fit;
mod look;
mod meanings;
mod phases;
mod pieces;
mod pitches;
mod quarters;
mod room;
mod search;
mod spaces;
mod sums;

use image::RgbImage;

use super::{Lattice, ReadCell, Reading};
use crate::grid::{Cell, Grid};
use crate::puzzle::Kind;
use crate::search::{Budget, Stop};
use cells::Cells;
use conclusion::conclude;
use search::{Search, judged};
pub(super) use sums::squared_distance;

/// The most cells along a side of a grid that the user gives.
pub(crate) const MAX_GIVEN_SIDE: usize = 120;
/// A picture whose best reading scores less shows no level.
const LEAST_SCORE: f32 = -6.0;
/// A reading that scores this much less than the best casts no doubt on it.
const NO_RIVAL: f32 = 8.0;
/// How many cells around a room may hold more walls.
const OUTSKIRTS: usize = 8;

/// `None` if the picture shows nothing like a level.
pub(super) fn find(image: &RgbImage, budget: &Budget) -> Result<Option<Reading>, Stop> {
    let search = Search::new(image, budget);
    let rooms = search.aligned_rooms(&search.rough_rooms()?)?;
    let candidates = judged(search.candidates(rooms)?, NO_RIVAL, budget)?;
    let Some(best) = candidates.first().filter(|best| best.clues.score() > LEAST_SCORE) else { return Ok(None) };
    let cells = search.cut(best.room.cells.lattice.padded(OUTSKIRTS))?;
    Ok(Some(conclude(&candidates, &cells, OUTSKIRTS).cropped()))
}

/// Reads the cells of `lattice`. If they make no level, they are only grouped, and all doubted.
pub(super) fn read_on(image: &RgbImage, lattice: Lattice, budget: &Budget) -> Result<Option<Reading>, Stop> {
    if lattice.size.width.max(lattice.size.height) > MAX_GIVEN_SIDE || lattice.pitch.iter().any(|&pitch| pitch < 2.0) {
        return Ok(None);
    }
    let search = Search::new(image, budget);
    let candidates = judged(search.candidates(search.rooms_on_given(lattice.padded(1))?)?, NO_RIVAL, budget)?;
    let Some(best) = candidates.first() else { return Ok(Some(grouped(&search.cut(lattice)?))) };
    let padded = conclude(&candidates, &best.room.cells, 0);
    let cells = Grid::from_fn(lattice.size, |cell| padded.cells[Cell::new(cell.row + 1, cell.column + 1)]);
    Ok(Some(Reading { lattice, cells, ..padded }))
}

/// Bare floor, in groups of one look, for the user to name.
fn grouped(cells: &Cells) -> Reading {
    const SAME_LOOK: f32 = 1.5;
    const MOST_GROUPS: usize = 150;
    let mut firsts: Vec<Cell> = Vec::new();
    let read = Grid::from_fn(cells.lattice.size, |cell| {
        let is_alike = |&first: &Cell| cells.looks[first].distance(&cells.looks[cell]) < SAME_LOOK;
        let first = firsts.iter().copied().find(is_alike).unwrap_or(cell);
        if first == cell && firsts.len() < MOST_GROUPS {
            firsts.push(cell);
        }
        ReadCell { group: cells.lattice.size.index(first), is_doubted: true, ..ReadCell::default() }
    });
    Reading { kind: Kind::Sokoban, lattice: cells.lattice, cells: read, may_be_swapped: false, is_sure: false }
}
