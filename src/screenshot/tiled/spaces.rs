//! The spaces that cells of one look enclose. One of them is the room, and those cells are its walls.
//!
//! How alike the walls are is not known. So the cells are opened one by one, from those least like a common tile to
//! those most like it, and a space counts if it stays the same for long (Matas and others, "Robust Wide Baseline
//! Stereo from Maximally Stable Extremal Regions", 2002).

use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::quarters::Quarters;
use crate::grid::{Cell, Grid};

/// The fewest cells in a room and around it, and the most in it.
const LEAST_ROOM: usize = 3;
const LEAST_WALLS: usize = 8;
const MOST_ROOM: usize = 6000;
/// How many common tiles are tried as the wall.
const SEEDS: usize = 12;
/// How many of those are tried as the background, on which the walls are the outline.
const BACKGROUNDS: usize = 2;
/// No wall of an outline counts as further than this from the others.
const SAME_WALL: f32 = 1.0;
/// Cells whose tones are this near count as one tile.
const SAME_TONE: f32 = 9.0;
/// A tile of the same tone is another one if its look is this far off.
const OTHER_PATTERN: f32 = 2.5;
/// How many levels of tone weigh as much as a unit of look.
const TONE_UNIT: f32 = 3.0;
/// A space must last while the distance shrinks by this factor.
const LEAST_STABILITY: f32 = 1.12;
/// How many spaces are kept for each tile and each way to measure.
const SPACES_PER_SWEEP: usize = 5;

pub(super) struct Space {
    /// In reading order.
    pub(super) cells: Vec<Cell>,
    /// The factor by which the distance may change before the space does.
    pub(super) stability: f32,
}

/// `likely_walls` are cells that an earlier look took for the walls of a room. There may be none. With
/// `tries_outlines`, the outline of what lies on a background is taken for such walls too.
pub(super) fn spaces(cells: &Cells, likely_walls: &[Cell], tries_outlines: bool) -> Vec<Space> {
    let is_cut_off = Grid::from_fn(cells.lattice.size, |cell| cells.is_cut_off(cell));
    let mut found = FxHashMap::<Vec<Cell>, f32>::default();
    let mut add = |distances: &Grid<f32>| {
        for Space { cells, stability } in sweep(distances, &is_cut_off) {
            let known = found.entry(cells).or_default();
            *known = known.max(stability);
        }
    };
    let mut rings = vec![likely_walls.to_vec()];
    for (rank, seed) in seeds(cells, &is_cut_off).into_iter().enumerate() {
        let tile = &cells.looks[seed];
        let by_look = cells.looks.map(|look| look.distance(tile));
        add(&by_look);
        add(&cells.looks.map(|look| look.tone.distance(&tile.tone) / TONE_UNIT));
        if rank < BACKGROUNDS && tries_outlines {
            rings.push(outline(&by_look));
        }
    }
    for ring in rings.iter().filter(|ring| ring.len() >= LEAST_WALLS) {
        let quarters = Quarters::of(cells, ring);
        let mut distances = cells.looks.map(|look| quarters.distance(look));
        ring.iter().for_each(|&cell| distances[cell] = distances[cell].min(SAME_WALL));
        add(&distances);
    }
    found.into_iter().map(|(cells, stability)| Space { cells, stability }).collect()
}

/// The outermost cells of the largest thing that lies on a background, given each cell's distance from that.
fn outline(from_background: &Grid<f32>) -> Vec<Cell> {
    let size = from_background.size();
    let mut is_thing = Grid::filled(size, false);
    let stands_out = Grid::from_fn(size, |cell| from_background[cell] > OTHER_PATTERN);
    let is_clear_of_edge = |piece: &Vec<Cell>| !piece.iter().any(|&cell| size.is_on_edge(cell));
    let largest = stands_out.fold_pieces(Vec::push).filter(is_clear_of_edge).max_by_key(Vec::len);
    largest.into_iter().flatten().for_each(|cell| is_thing[cell] = true);
    let outside = is_thing.flood([Cell::new(0, 0)], |&is_thing| !is_thing);
    is_thing.cells_where(|&is_thing| is_thing).filter(|&cell| size.neighbours(cell).any(|next| outside[next])).collect()
}

/// A typical cell of each common tile.
fn seeds(cells: &Cells, is_cut_off: &Grid<bool>) -> Vec<Cell> {
    const MOST_TONES: usize = 100;
    let tone = |cell: Cell| &cells.looks[cell].tone;
    // A photograph has more tones than are kept. Beyond those, a tile shows itself by standing beside its like.
    let repeats = |cell: Cell| {
        cell.column > 0 && tone(cell).distance(tone(Cell::new(cell.row, cell.column - 1))) < SAME_TONE / 4.0
    };
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for cell in is_cut_off.cells_where(|&is_cut_off| !is_cut_off) {
        match groups.iter().position(|group| tone(group[0]).distance(tone(cell)) < SAME_TONE) {
            Some(place) => groups[place].push(cell),
            None if groups.len() < MOST_TONES || repeats(cell) => groups.push(vec![cell]),
            None => {}
        }
    }
    groups.retain(|group| group.len() >= LEAST_WALLS / 2);
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut seeds = Vec::new();
    for mut group in groups {
        for _ in 0..2 {
            let seed = cells.typical(&group);
            seeds.push(seed);
            group.retain(|&cell| cells.looks[cell].distance(&cells.looks[seed]) > OTHER_PATTERN);
            if group.len() < LEAST_WALLS {
                break;
            }
        }
        if seeds.len() >= SEEDS {
            break;
        }
    }
    seeds
}

/// The cells that are open so far, as a forest with a tree for each space.
#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    /// These three hold for a root.
    count: usize,
    reaches_edge: bool,
    /// The distance at which the space last grew.
    since: f32,
}

fn root(nodes: &mut [Node], mut at: usize) -> usize {
    while nodes[at].parent != at {
        nodes[at].parent = nodes[nodes[at].parent].parent;
        at = nodes[at].parent;
    }
    at
}

/// The most stable spaces between the cells that are near to a tile. A cell that is cut off may be a wall.
fn sweep(distances: &Grid<f32>, is_cut_off: &Grid<bool>) -> Vec<Space> {
    let size = distances.size();
    let distances = Grid::from_fn(size, |cell| if is_cut_off[cell] { -1.0 } else { distances[cell] });
    let mut order = Vec::from_iter(
        distances
            .iter()
            .filter(|&(cell, _)| !is_cut_off[cell])
            .map(|(cell, distance)| (distance.to_bits(), size.index(cell))),
    );
    order.sort_unstable();
    let mut nodes =
        Vec::from_iter((0..size.area()).map(|parent| Node { parent, count: 0, reaches_edge: false, since: 0.0 }));
    // Each as its stability, its size, one of its cells and the least distance in it.
    let mut stable = Vec::new();
    for &(_, at) in order.iter().rev() {
        let (cell, distance) = (size.cell(at), distances.values()[at]);
        nodes[at] = Node { parent: at, count: 1, reaches_edge: size.is_on_edge(cell), since: distance };
        for next in size.neighbours(cell) {
            let other = root(&mut nodes, size.index(next));
            let Node { count, reaches_edge, since, .. } = nodes[other];
            let own = root(&mut nodes, at);
            if count == 0 || other == own {
                continue;
            }
            let stability = (since + 1.0) / (distance + 1.0);
            if !reaches_edge && (LEAST_ROOM..=MOST_ROOM).contains(&count) && stability > LEAST_STABILITY {
                stable.push((stability, count, size.cell(other), since));
            }
            let (large, small) = if count > nodes[own].count { (other, own) } else { (own, other) };
            nodes[large] = Node {
                parent: large,
                count: count + nodes[own].count,
                reaches_edge: reaches_edge || nodes[own].reaches_edge,
                since: distance,
            };
            nodes[small].parent = large;
        }
    }
    let promise = |&(stability, count, ..): &(f32, usize, Cell, f32)| stability.ln().min(0.7) * (count.min(40) as f32);
    stable.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
    let space = |&(stability, _, start, least): &(f32, usize, Cell, f32)| {
        let is_inside = distances.flood([start], |&distance| distance >= least);
        Space { cells: is_inside.cells_where(|&is_in| is_in).collect(), stability }
    };
    stable.iter().take(SPACES_PER_SWEEP).map(space).collect()
}
