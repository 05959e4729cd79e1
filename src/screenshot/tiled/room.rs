//! How much a space looks like the room of a level.

use std::rc::Rc;

use super::cells::{Cells, quantile, some_of};
use super::clues::{RoomClue, RoomClues, beyond};
use super::look::Look;
use super::quarters::Quarters;
use super::spaces::Space;
use crate::grid::{Cell, Grid};
use crate::screenshot::lattice::include;

/// A space is no room if more than this share of its walls is cut off by the picture's edge.
const MOST_CUT_OFF: f32 = 0.45;
/// How many cells of a room, and of its walls, are looked at.
const SAMPLE: usize = 120;
/// A look that is this near to an earlier one is no new one.
const SAME_LOOK: f32 = 0.8;
const MOST_LOOKS: usize = 30;

pub(super) struct Room {
    pub(super) cells: Rc<Cells>,
    /// In reading order, as are the walls, which are the cells beside it.
    pub(super) inside: Vec<Cell>,
    pub(super) walls: Vec<Cell>,
    /// Those that the picture does not cut off.
    pub(super) shown_walls: Vec<Cell>,
    pub(super) is_inside: Grid<bool>,
    pub(super) clues: RoomClues,
}

/// The distinct looks of some cells.
struct Looks<'a> {
    /// With how many cells have each.
    distinct: Vec<(&'a Look, usize)>,
    /// For each cell but the first, how far it is from all earlier ones.
    novelties: Vec<f32>,
}

impl<'a> Looks<'a> {
    fn of(cells: &'a Cells, part: impl Iterator<Item = Cell>) -> Self {
        let mut looks = Self { distinct: Vec::new(), novelties: Vec::new() };
        for look in part.map(|cell| &cells.looks[cell]) {
            let nearest = looks.nearest(look);
            looks.novelties.extend(nearest.map(|(_, distance)| distance));
            match nearest {
                Some((place, distance)) if distance < SAME_LOOK || looks.distinct.len() == MOST_LOOKS => {
                    looks.distinct[place].1 += 1
                }
                _ => looks.distinct.push((look, 1)),
            }
        }
        looks
    }

    fn nearest(&self, look: &Look) -> Option<(usize, f32)> {
        let mut nearest = None;
        for (place, (known, _)) in self.distinct.iter().enumerate() {
            let distance = known.distance(look);
            if nearest.is_none_or(|(_, least)| distance < least) {
                nearest = Some((place, distance));
            }
            if distance < SAME_LOOK / 2.0 {
                break;
            }
        }
        nearest
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

fn share(tests: impl Iterator<Item = bool>) -> f32 {
    mean(tests.map(f32::from))
}

impl Room {
    /// `grid_gain` is the share that this grid has of the best one's gain.
    pub(super) fn new(cells: &Rc<Cells>, space: Space, grid_gain: f32) -> Option<Self> {
        let size = cells.lattice.size;
        let mut is_inside = Grid::filled(size, false);
        space.cells.iter().for_each(|&cell| is_inside[cell] = true);
        let mut walls =
            Vec::from_iter(space.cells.iter().flat_map(|&cell| size.neighbours(cell)).filter(|&cell| !is_inside[cell]));
        walls.sort_unstable();
        walls.dedup();
        let cut_off = share(walls.iter().map(|&cell| cells.is_cut_off(cell)));
        if cut_off > MOST_CUT_OFF {
            return None;
        }
        let shown_walls = Vec::from_iter(walls.iter().copied().filter(|&cell| !cells.is_cut_off(cell)));
        let mut room = Self {
            cells: cells.clone(),
            inside: space.cells,
            walls,
            shown_walls,
            is_inside,
            clues: RoomClues::default(),
        };
        room.clues[RoomClue::CutOff] = cut_off;
        room.clues[RoomClue::GridGain] = grid_gain.ln();
        room.clues[RoomClue::Stability] = space.stability.ln().min(1.2);
        room.note_shape();
        room.note_looks();
        Some(room)
    }

    pub(super) fn bounds(&self) -> [Cell; 2] {
        let mut bounds = None;
        self.walls.iter().for_each(|&cell| include(&mut bounds, cell));
        bounds.expect("a room has walls")
    }

    /// Whether two rooms take the same part of the picture, on much the same grid.
    pub(super) fn has_bounds_of(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|room| room.cells.lattice.part(room.bounds()));
        let is_near = |(own, others): (f32, f32)| (own - others).abs() < one.pitch[0] / 4.0;
        one.size == other.size && one.corners().concat().into_iter().zip(other.corners().concat()).all(is_near)
    }

    /// The walls that can be reached from outside. They are surer than those within.
    pub(super) fn outer_walls(&self) -> Vec<Cell> {
        let outside = self.is_inside.flood([Cell::new(0, 0)], |&is_inside| !is_inside);
        let size = outside.size();
        let is_beyond = |cell: Cell| outside[cell] && self.walls.binary_search(&cell).is_err();
        let is_outer = |&cell: &Cell| size.is_on_edge(cell) || size.neighbours(cell).any(is_beyond);
        self.shown_walls.iter().copied().filter(is_outer).collect()
    }

    pub(super) fn walls_beside(&self, cell: Cell) -> usize {
        self.is_inside.size().neighbours(cell).filter(|&next| !self.is_inside[next]).count()
    }

    fn note_shape(&mut self) {
        let Cells { lattice, extent, .. } = &*self.cells;
        let [first, last] = self.bounds();
        let part = lattice.part([first, last]);
        let [from, to] = part.corners();
        let is_in = |row: usize, column: usize| self.is_inside[Cell::new(row, column)];
        let is_block = |row: usize, column: usize| {
            is_in(row, column) && is_in(row + 1, column) && is_in(row, column + 1) && is_in(row + 1, column + 1)
        };
        let is_in_block = |&Cell { row, column }: &Cell| {
            (row - 1..=row).any(|row| (column - 1..=column).any(|column| is_block(row, column)))
        };
        let count = self.inside.len() as f32;
        let sides = [0, 1].map(|axis| (to[axis] - from[axis]) / extent[axis] as f32);
        let stretch = (lattice.pitch[0] / lattice.pitch[1]).ln().abs();
        let corridor = 1.0 - share(self.inside.iter().map(is_in_block));
        let clues = &mut self.clues;
        clues[RoomClue::Size] = count.min(60.0).ln();
        clues[RoomClue::Huge] = beyond(count / 150.0);
        clues[RoomClue::Tiny] = 10.0 / count;
        clues[RoomClue::Corridor] = corridor;
        clues[RoomClue::OnlyCorridor] = (corridor - 0.75).max(0.0) * 4.0;
        clues[RoomClue::Rectangle] = f32::from(self.inside.len() == (part.size.width - 2) * (part.size.height - 2));
        clues[RoomClue::Narrow] = beyond(3.0 / (part.size.width.min(part.size.height) - 2) as f32);
        clues[RoomClue::ShareOfPicture] = (sides[0] * sides[1]).min(0.5).ln();
        clues[RoomClue::Stretched] = (stretch / 0.02).min(1.0) + stretch;
    }

    fn note_looks(&mut self) {
        let (cells, size) = (&*self.cells, self.cells.lattice.size);
        let shown = &self.shown_walls;
        let inside = Looks::of(cells, some_of(&self.inside, SAMPLE));
        let walls = Looks::of(cells, some_of(shown, SAMPLE / 2));
        let wall = &cells.looks[cells.typical(shown)];
        let noise = quantile(inside.novelties.iter().copied(), 0.4);
        let boldest = quantile(inside.novelties.iter().copied(), 1.0);
        let kinds = 1 + inside
            .novelties
            .iter()
            .filter(|&&novelty| novelty > (0.25 * boldest).max(2.0 * noise).max(1.5))
            .count();
        let &(floor, floor_count) = inside.distinct.iter().max_by_key(|(_, count)| *count).expect("a room has cells");
        let tones = Vec::from_iter(shown.iter().map(|&cell| cells.looks[cell].tone.distance(&wall.tone)));
        let floor_from_wall = floor.distance(wall);
        let from_walls = |look: &Look| walls.nearest(look).map_or(0.0, |(_, distance)| distance);
        let likest_to_walls = quantile(inside.distinct.iter().map(|(look, _)| from_walls(look)), 0.0);
        let oddest_wall = quantile(walls.novelties.iter().copied(), 1.0);
        let outside = Vec::from_iter(
            some_of(shown, SAMPLE / 2)
                .flat_map(|cell| size.neighbours(cell))
                .filter(|&cell| !self.is_inside[cell] && self.walls.binary_search(&cell).is_err()),
        );
        let is_like_wall =
            |&cell: &Cell| cells.looks[cell].distance(wall) < 0.4 * floor_from_wall && !cells.is_cut_off(cell);
        let mut at_walls = some_of(&self.inside, SAMPLE).filter(|&cell| self.walls_beside(cell) > 0);
        let is_lined = at_walls.all(|cell| cells.looks[cell].distance(floor) < 0.3 * boldest);
        let quarters = Quarters::of(cells, shown);
        let by_quarters = Vec::from_iter(some_of(shown, SAMPLE / 3).map(|cell| quarters.distance(&cells.looks[cell])));
        let thick = share(outside.iter().map(is_like_wall));
        let spoilage = |novelties: &[f32]| mean(novelties.iter().map(|novelty| novelty.powi(2).ln_1p()));

        let clues = &mut self.clues;
        clues[RoomClue::Novelty] = spoilage(&inside.novelties);
        clues[RoomClue::Noise] = noise.powi(2).ln_1p();
        clues[RoomClue::Boldness] = (boldest / (noise + 0.5)).ln_1p();
        clues[RoomClue::FewKinds] = 4_usize.saturating_sub(kinds) as f32;
        clues[RoomClue::ManyKinds] = beyond(kinds as f32 / 5.0);
        clues[RoomClue::NoSingle] =
            f32::from(inside.distinct.iter().all(|&(_, count)| count > 1) && self.inside.len() <= SAMPLE);
        clues[RoomClue::FloorShare] = (floor_count as f32 / (inside.novelties.len() + 1) as f32).min(0.6);
        clues[RoomClue::FloorContrast] = ((floor.tone.contrast + 4.0) / (wall.tone.contrast + 4.0)).ln();
        clues[RoomClue::FloorFromWall] = floor_from_wall.min(10.0).ln_1p();
        clues[RoomClue::WallNovelty] = spoilage(&walls.novelties);
        clues[RoomClue::WallTones] = (mean(tones.iter().copied()) / 3.0).ln_1p();
        clues[RoomClue::OddestWall] = oddest_wall.ln_1p();
        clues[RoomClue::OddestWallTone] = (quantile(tones, 1.0) / 3.0).ln_1p();
        clues[RoomClue::Separation] = likest_to_walls.min(8.0).ln_1p();
        clues[RoomClue::ThickWalls] = (thick - 0.4).max(0.0);
        clues[RoomClue::LinedByOneLook] = if is_lined { (thick - 0.4).max(0.0) } else { 0.0 };
        clues[RoomClue::QuarterNovelty] = spoilage(&by_quarters);
    }
}
