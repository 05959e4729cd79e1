//! Which cells are walls. The outer ones are known by what they enclose, and the inner ones by looking like those.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::look::{Quarter, squared_distance};

use crate::grid::{Cell, Grid};

/// One way to see the walls.
pub(super) struct Walls {
    pub(super) is_wall: Grid<bool>,
    /// The largest space that they enclose, in reading order.
    pub(super) room: Vec<Cell>,
    /// How far each enclosed cell is from any wall that could be put together from quarters of the outer walls.
    pub(super) unlikeness: Grid<f32>,
    /// Whether a cell lies within the outer walls, or is one.
    pub(super) extent: Grid<bool>,
    /// For each outer wall, its distance from what can be put together from the others.
    pub(super) outer_unlikeness: Vec<f32>,
    /// The share of the outer walls that look like something on the picture's edge.
    pub(super) share_like_edge: f32,
}

/// The largest space that cannot be reached from the edge through `is_open`, without the cells that bar the way.
fn enclosed(is_open: &Grid<bool>) -> Vec<Cell> {
    let size = is_open.size();
    let outside = is_open.flood(size.cells().filter(|&cell| size.is_on_edge(cell)), |&is_open| is_open);
    let is_exposed = |cell| outside[cell] || size.is_on_edge(cell);
    Grid::from_fn(size, |cell| !is_exposed(cell) && !size.neighbours(cell).any(is_exposed)).largest_piece()
}

/// The first cells of the groups that pass `test`, from the largest group down.
fn commonest(cells: &Cells, test: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut members: FxHashMap<Cell, usize> = FxHashMap::default();
    cells.leaders.values().iter().for_each(|&leader| *members.entry(leader).or_default() += 1);
    let mut leaders: Vec<Cell> = members.keys().copied().filter(|&leader| test(leader)).collect();
    leaders.sort_unstable_by_key(|leader| (Reverse(members[leader]), *leader));
    leaders
}

/// Guesses at what the outer walls enclose, if the outside looks like something on the picture's edge.
pub(super) fn spaces_by_outside(cells: &Cells) -> Vec<Vec<Cell>> {
    let on_edge = commonest(cells, |leader| cells.on_edge.contains(&leader));
    let from_edge = cells.looks.map(|look| {
        on_edge
            .iter()
            .take(40)
            .fold(6.0, |least, &leader| look.distance_below(&cells.looks[leader], least).unwrap_or(least))
    });
    [2.5, 1.2, 5.0].map(|limit| enclosed(&from_edge.map(|&distance| distance < limit))).into()
}

/// Guesses at what the outer walls enclose, if they have the colours of some common tile.
pub(super) fn spaces_by_wall_colours(cells: &Cells) -> Vec<Vec<Cell>> {
    let (size, tones) = (cells.lattice.size, cells.looks.map(|look| look.tones()));
    let apart = |one: Cell, other: Cell| {
        (tones[one].iter().zip(tones[other]).map(|(&one, other)| squared_distance(one, other)).sum::<f32>() / 12.0)
            .sqrt()
    };
    let (mut seeds, mut spaces) = (Vec::new(), Vec::new());
    for leader in commonest(cells, |_| true) {
        if seeds.len() < 6 && seeds.iter().all(|&seed| apart(seed, leader) > 6.0) {
            seeds.push(leader);
        }
    }
    for seed in seeds {
        let from_seed = Grid::from_fn(size, |cell| apart(seed, cell));
        for limit in [5.0, 10.0, 18.0, 30.0, 50.0] {
            let space = enclosed(&from_seed.map(|&distance| distance > limit));
            if space.iter().filter(|&&cell| from_seed[cell] > limit).count() >= 3 {
                spaces.push(space);
            }
        }
    }
    spaces
}

/// The distinct quarters of some walls, for each of a cell's four corners, with how many walls have each.
struct Quarters<'a>([Vec<(&'a Quarter, usize)>; 4]);

impl<'a> Quarters<'a> {
    const SAME: f32 = 0.03;
    const MOST: usize = 48;

    fn of(cells: &'a Cells, walls: &[Cell]) -> Self {
        Self(std::array::from_fn(|corner| {
            let mut known: Vec<(&Quarter, usize)> = Vec::new();
            for quarter in walls.iter().map(|&wall| &cells.looks[wall].quarters[corner]) {
                match known.iter().position(|(other, _)| quarter.misfit(other) < Self::SAME) {
                    Some(place) => known[place].1 += 1,
                    None => known.push((quarter, 1)),
                }
            }
            known.sort_by_key(|&(_, count)| Reverse(count));
            known.truncate(Self::MOST);
            known
        }))
    }

    /// A quarter that only this cell has does not count as a match for it.
    fn distance(&self, quarters: &[Quarter; 4]) -> f32 {
        let least = |(known, quarter): (&Vec<(&Quarter, usize)>, &Quarter)| {
            let others = known.iter().filter(|&&(other, count)| count > 1 || !std::ptr::eq(other, quarter));
            others.map(|(other, _)| quarter.misfit(other)).fold(1e4, f32::min)
        };
        self.0.iter().zip(quarters).map(least).sum::<f32>().sqrt()
    }
}

/// The likeliest ways to tell wall from room within `space`.
pub(super) fn walls(cells: &Cells, space: &[Cell]) -> Vec<Walls> {
    let size = cells.lattice.size;
    let mut is_enclosed = Grid::filled(size, false);
    space.iter().for_each(|&cell| is_enclosed[cell] = true);
    let is_beside = |cell| !is_enclosed[cell] && size.neighbours(cell).any(|next| is_enclosed[next]);
    let mut outer: Vec<Cell> = size.cells().filter(|&cell| is_beside(cell)).collect();
    // A level need not have walls at its corners. Where it has, they are more like walls than like the outside.
    let is_near = |cell| size.surrounding(cell).any(|next| is_enclosed[next]);
    let corners: Vec<Cell> =
        size.cells().filter(|&cell| is_near(cell) && !is_enclosed[cell] && !is_beside(cell)).collect();
    let sides = Quarters::of(cells, &outer);
    let is_like_walls = |cell: Cell| {
        let from_walls = sides.distance(&cells.looks[cell].quarters);
        let is_like = |other: Cell| cells.looks[cell].distance_below(&cells.looks[other], from_walls).is_some();
        let farther = size.surrounding(cell).flat_map(|next| size.surrounding(next)).filter(|&other| !is_near(other));
        !size.is_on_edge(cell) && (from_walls < 1.5 || !farther.into_iter().any(is_like))
    };
    outer.extend(corners.into_iter().filter(|&cell| is_like_walls(cell)));

    let quarters = Quarters::of(cells, &outer);
    let distance = |cell: Cell| quarters.distance(&cells.looks[cell].quarters);
    let outer_unlikeness: Vec<f32> = outer.iter().map(|&cell| distance(cell)).collect();
    if 2 * outer_unlikeness.iter().filter(|&&distance| distance > 2.5).count() > outer.len() {
        return Vec::new();
    }
    let unlikeness = Grid::from_fn(size, |cell| if is_enclosed[cell] { distance(cell) } else { 0.0 });
    let share_like_edge =
        outer.iter().filter(|&&cell| cells.on_edge.contains(&cells.leaders[cell])).count() as f32 / outer.len() as f32;
    let mut extent = is_enclosed.clone();
    outer.iter().for_each(|&cell| extent[cell] = true);

    // The line between walls and the rest is likely in a wide gap between the distances.
    let mut sorted: Vec<f32> = space.iter().map(|&cell| unlikeness[cell]).chain([0.0]).collect();
    sorted.sort_by(f32::total_cmp);
    let mut gaps: Vec<(f32, f32)> =
        sorted.windows(2).map(|pair| ((pair[1] + 0.7) / (pair[0] + 0.7), pair[0])).collect();
    gaps.sort_by(|one, other| other.0.total_cmp(&one.0));
    let split = |&(_, limit): &(f32, f32)| {
        let is_wall = Grid::from_fn(size, |cell| extent[cell] && unlikeness[cell] <= limit);
        let room = Grid::from_fn(size, |cell| extent[cell] && !is_wall[cell]).largest_piece();
        let (unlikeness, extent, outer_unlikeness) = (unlikeness.clone(), extent.clone(), outer_unlikeness.clone());
        (room.len() >= 3).then_some(Walls { is_wall, room, unlikeness, extent, outer_unlikeness, share_like_edge })
    };
    gaps.iter().take(3).filter(|&&(ratio, _)| ratio > 1.15).filter_map(split).collect()
}

/// The walls, with those that adjoin them on the `outside` and look like them; and which inner ones look odd.
pub(super) fn attached_walls(
    cells: &Cells,
    is_wall: &Grid<bool>,
    outside: &Grid<bool>,
    noise: f32,
) -> (Grid<bool>, Grid<bool>) {
    let size = is_wall.size();
    let is_outer = |cell| size.surrounding(cell).any(|next| outside[next]);
    let outer: Vec<Cell> = is_wall.cells_where(|&is_wall| is_wall).filter(|&cell| is_outer(cell)).collect();
    let quarters = Quarters::of(cells, &outer);
    let is_like = |cell: Cell| quarters.distance(&cells.looks[cell].quarters) < 1.3 + 2.0 * noise;
    let may_be_wall = Grid::from_fn(size, |cell| {
        is_wall[cell] || outside[cell] && !cells.on_edge.contains(&cells.leaders[cell]) && is_like(cell)
    });
    let is_odd = Grid::from_fn(size, |cell| is_wall[cell] && !is_outer(cell) && !is_like(cell));
    (may_be_wall.flood(is_wall.cells_where(|&is_wall| is_wall), |&may_be| may_be), is_odd)
}
