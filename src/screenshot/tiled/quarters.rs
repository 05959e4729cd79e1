//! Walls that change with their neighbours. Each quarter of such a wall is like that of some other wall.

use super::cells::{Cells, some_of};
use super::look::Look;
use crate::grid::Cell;

/// A quarter that is this near to a known one is no new one.
const SAME: f32 = 0.15;
const MOST_QUARTERS: usize = 16;
const SAMPLE: usize = 80;

/// For each corner of a cell, the walls that differ there, with how many are like each.
pub(super) struct Quarters<'a>([Vec<(&'a Look, usize)>; 4]);

impl<'a> Quarters<'a> {
    pub(super) fn of(cells: &'a Cells, walls: &[Cell]) -> Self {
        Self(std::array::from_fn(|corner| {
            let mut known: Vec<(&Look, usize)> = Vec::new();
            for wall in some_of(walls, SAMPLE).map(|cell| &cells.looks[cell]) {
                match known.iter().position(|(other, _)| wall.quarter_misfit(corner, other) < SAME) {
                    Some(place) => known[place].1 += 1,
                    None if known.len() < 2 * MOST_QUARTERS => known.push((wall, 1)),
                    None => {}
                }
            }
            known.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            known.truncate(MOST_QUARTERS);
            known
        }))
    }

    /// From the nearest wall that can be put together. A quarter that only this cell has is no match for it.
    pub(super) fn distance(&self, look: &Look) -> f32 {
        let least = |(corner, known): (usize, &Vec<(&Look, usize)>)| {
            let others = known.iter().filter(|&&(other, count)| count > 1 || !std::ptr::eq(other, look));
            others.map(|(other, _)| look.quarter_misfit(corner, other)).fold(1e3, f32::min)
        };
        self.0.iter().enumerate().map(least).sum::<f32>().sqrt()
    }
}
