//! Moves and stretches a grid until the cells of one tile are most alike.

use super::cells::some_of;
use super::look::{EVEN, Look};
use super::room::Room;
use super::sums::AreaSums;
use crate::grid::Cell;
use crate::screenshot::Lattice;

/// How many cells of the room are looked at, and as many of its walls.
const SAMPLE: usize = 36;
/// The moves that are tried, as shares of a cell.
const MOVES: [f32; 4] = [0.08, 0.04, 0.02, 0.008];
/// A cell joins the first tile whose tone is this near.
const SAME_TONE: f32 = 14.0;

/// The room's grid, aligned with its tiles.
pub(super) fn aligned(sums: &AreaSums, room: &Room) -> Lattice {
    let cells = &room.cells;
    let mut tiles: Vec<Vec<Cell>> = Vec::new();
    for cell in some_of(&room.inside, SAMPLE) {
        match tiles.iter_mut().find(|tile| cells.looks[tile[0]].tone.distance(&cells.looks[cell].tone) < SAME_TONE) {
            Some(tile) => tile.push(cell),
            None => tiles.push(vec![cell]),
        }
    }
    tiles.push(some_of(&room.walls, SAMPLE).filter(|&cell| !cells.is_cut_off(cell)).collect());
    tiles.retain(|tile| tile.len() > 1);
    let misfit = |lattice: &Lattice| -> f32 {
        let of_tile = |tile: &Vec<Cell>| -> f32 {
            let looks = Vec::from_iter(tile.iter().map(|&cell| Look::of(sums, lattice, cell)));
            let mean = Look::mean(looks.iter());
            looks.iter().map(|look| look.distance_by(&EVEN, &mean).ln_1p()).sum()
        };
        tiles.iter().map(of_tile).sum()
    };

    let [first, last] = room.bounds().map(|cell| [cell.column as f32, cell.row as f32]);
    let mut lattice = cells.lattice;
    let mut least = misfit(&lattice);
    for share in MOVES {
        // A move shifts the first cell and the last by these shares of it.
        for (axis, [near, far]) in [[-1.0, 1.0], [1.0, 1.0]].into_iter().flat_map(|ends| [(0, ends), (1, ends)]) {
            for sign in [1.0, -1.0] {
                let before = least;
                for _ in 0..3 {
                    let mut tried = lattice;
                    let pixels = sign * share * lattice.pitch[axis];
                    let growth = (far - near) * pixels / (last[axis] + 1.0 - first[axis]);
                    tried.pitch[axis] += growth;
                    tried.origin[axis] += near * pixels - first[axis] * growth;
                    let misfit = misfit(&tried);
                    if misfit >= least - 0.002 * least - 0.01 {
                        break;
                    }
                    (lattice, least) = (tried, misfit);
                }
                if least < before {
                    break;
                }
            }
        }
    }
    lattice
}
