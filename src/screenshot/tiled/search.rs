//! The readings of a picture, found in stages. Each stage keeps the best few for the next, which costs more.

use std::rc::Rc;

use image::RgbImage;
use rustc_hash::FxHashSet;

use super::align::aligned;
use super::cells::Cells;
use super::clues::{LevelClue, LevelClues, RoomClue, keep_best};
use super::meanings::{Labelling, labellings};
use super::phases::{self, Phase, phases};
use super::pitches::pitches;
use super::room::Room;
use super::spaces::spaces;
use super::sums::{AreaSums, Window};
use crate::grid::{Cell, Grid};
use crate::puzzle::Square;
use crate::screenshot::Lattice;
use crate::screenshot::solving::Solving;
use crate::search::{Budget, Stop};

/// The fewest pixels along a cell's side.
const LEAST_PITCH: f32 = 6.0;
/// The most cells that one grid cuts a picture into.
const MAX_CELLS: usize = 12_000;
/// The cells around a room's walls that are cut again with it.
const MARGIN_CELLS: usize = 2;
/// On a grid with less than this share of the best one's gain, no outline is tried as the walls.
const GAIN_FOR_OUTLINES: f32 = 0.45;

/// How many grids are cut in one window, and into how many cells in all.
#[derive(Clone, Copy)]
struct Effort {
    grids: usize,
    cells: usize,
}

const FOR_PICTURE: Effort = Effort { grids: 14, cells: 30_000 };
const FOR_PART: Effort = Effort { grids: 8, cells: 7_500 };
/// How many rooms are kept at first, have their grid aligned, and are then labelled.
const ROUGH_ROOMS: usize = 60;
const ROOMS_TO_ALIGN: usize = 6;
const ROOMS_TO_LABEL: usize = 12;
/// How many labellings are kept of each room, and how many of all go to the solver.
const LABELLINGS: usize = 12;
const CANDIDATES: usize = 24;

/// A level that the picture may show.
pub(super) struct Candidate {
    pub(super) room: Rc<Room>,
    pub(super) labelling: Labelling,
    pub(super) clues: LevelClues,
}

impl Candidate {
    /// The room with its walls and no more, which is the same on any grid that finds it.
    pub(super) fn level(&self) -> Grid<Square> {
        let [first, last] = self.room.bounds();
        let size = self.room.cells.lattice.part([first, last]).size;
        Grid::from_fn(size, |cell| self.labelling.squares[Cell::new(first.row + cell.row, first.column + cell.column)])
    }
}

pub(super) struct Search<'a> {
    image: &'a RgbImage,
    sums: AreaSums,
    budget: &'a Budget,
}

/// Rooms with their scores, the best first.
pub(super) type Rooms = Vec<(f32, Room)>;

impl<'a> Search<'a> {
    pub(super) fn new(image: &'a RgbImage, budget: &'a Budget) -> Self {
        Self { image, sums: AreaSums::new(image), budget }
    }

    pub(super) fn cut(&self, lattice: Lattice) -> Result<Cells, Stop> {
        self.budget.check()?;
        Cells::new(&self.sums, lattice, self.budget)
    }

    /// Likely grids, each with its share of the best one's gain. Multiples of the pitches in `hints` are tried too.
    fn grids(&self, window: Window, hints: &[[f32; 2]], count: usize) -> Result<Vec<(f32, Lattice)>, Stop> {
        let least = LEAST_PITCH.max((window.area() / MAX_CELLS as f32).sqrt());
        let _memory = self.budget.lease((window.area() / (least * least)) as usize * phases::BYTES_PER_CELL)?;
        let mut grids = Vec::new();
        for [width, height] in pitches(self.image, window, least, hints) {
            self.budget.check()?;
            // A fraction of the true size has more cells along each wall, and so would gain more. Most cells are square.
            let weight = (width * height).powf(0.7) * width.min(height) / width.max(height);
            let found = phases(&self.sums, window, [width, height]);
            grids.extend(found.into_iter().map(|Phase { lattice, gain }| (gain * weight, lattice)));
        }
        keep_best(&mut grids, count);
        let best = grids.first().map_or(1.0, |&(gain, _)| gain);
        Ok(grids.into_iter().map(|(gain, lattice)| (gain / best, lattice)).collect())
    }

    fn rooms_on(&self, lattice: Lattice, gain: f32, likely_walls: &[Cell]) -> Result<Rooms, Stop> {
        let cells = Rc::new(self.cut(lattice)?);
        let spaces = spaces(&cells, likely_walls, gain > GAIN_FOR_OUTLINES);
        let rooms = spaces.into_iter().filter_map(|space| Room::new(&cells, space, gain));
        let mut rooms = Vec::from_iter(rooms.map(|room| (room.clues.score(), room)));
        keep_best(&mut rooms, ROUGH_ROOMS);
        Ok(rooms)
    }

    fn add_rooms(&self, rooms: &mut Rooms, window: Window, hints: &[[f32; 2]], effort: Effort) -> Result<(), Stop> {
        let mut cells_left = effort.cells;
        for (gain, lattice) in self.grids(window, hints, effort.grids)? {
            if let Some(left) = cells_left.checked_sub(lattice.size.area()) {
                cells_left = left;
                rooms.extend(self.rooms_on(lattice, gain, &[])?);
                keep_best(rooms, ROUGH_ROOMS);
            }
        }
        Ok(())
    }

    /// The rooms in the whole picture, and then in two parts of it where no frame or menu misleads: around the best room,
    /// and around the best that lies elsewhere.
    pub(super) fn rough_rooms(&self) -> Result<Rooms, Stop> {
        const SAME_PART: f32 = 0.6;
        const RUNNERS_UP: usize = 10;
        let whole = Window { origin: [0; 2], extent: self.sums.extent };
        let part_of = |(_, room): &(f32, Room)| {
            let lattice = room.cells.lattice.part(room.bounds()).padded(1);
            (Window::between(lattice.corners(), whole.extent), lattice.pitch)
        };
        let mut rooms = Vec::new();
        self.add_rooms(&mut rooms, whole, &[], FOR_PICTURE)?;
        let Some((first, pitch)) = rooms.first().map(part_of) else { return Ok(rooms) };
        self.add_rooms(&mut rooms, first, &[pitch], FOR_PART)?;
        let is_new = |(part, _): &(Window, _)| whole.overlap(*part).max(first.overlap(*part)) < SAME_PART;
        if let Some((second, pitch)) = rooms.iter().take(RUNNERS_UP).map(part_of).find(is_new) {
            self.add_rooms(&mut rooms, second, &[pitch], FOR_PART)?;
        }
        Ok(rooms)
    }

    /// The rooms that are found once the grids of the best `rough` ones are aligned.
    pub(super) fn aligned_rooms(&self, rough: &Rooms) -> Result<Rooms, Stop> {
        let mut chosen: Vec<&Room> = Vec::new();
        for (_, room) in rough {
            if chosen.len() < ROOMS_TO_ALIGN && !chosen.iter().any(|known| known.has_bounds_of(room)) {
                chosen.push(room);
            }
        }
        let mut rooms = Vec::new();
        for room in chosen {
            let [first, last] = room.bounds();
            let lattice = aligned(&self.sums, room).part([first, last]).padded(MARGIN_CELLS);
            let moved =
                |cell: &Cell| Cell::new(cell.row + MARGIN_CELLS - first.row, cell.column + MARGIN_CELLS - first.column);
            let walls = Vec::from_iter(room.outer_walls().iter().map(moved));
            rooms.extend(self.rooms_on(lattice, room.clues[RoomClue::GridGain].exp(), &walls)?);
        }
        keep_best(&mut rooms, usize::MAX);
        let mut distinct = Rooms::new();
        for (score, room) in rooms {
            let is_same =
                |(_, known): &(f32, Room)| known.inside.len() == room.inside.len() && known.has_bounds_of(&room);
            if distinct.len() < ROUGH_ROOMS && !distinct.iter().any(is_same) {
                distinct.push((score, room));
            }
        }
        Ok(distinct)
    }

    /// The rooms on a grid that the user gave, once it is aligned. It keeps its cells.
    pub(super) fn rooms_on_given(&self, lattice: Lattice) -> Result<Rooms, Stop> {
        let rough = self.rooms_on(lattice, 1.0, &[])?;
        let Some((_, best)) = rough.first() else { return Ok(rough) };
        self.rooms_on(aligned(&self.sums, best), 1.0, &best.outer_walls())
    }

    /// The best first, and each level once.
    pub(super) fn candidates(&self, rooms: Rooms) -> Result<Vec<Candidate>, Stop> {
        let mut scored = Vec::new();
        for (room_score, room) in rooms.into_iter().take(ROOMS_TO_LABEL) {
            self.budget.check()?;
            let room = Rc::new(room);
            for (labelling, mut clues) in labellings(&room, LABELLINGS) {
                clues[LevelClue::Found] = 1.0;
                clues[LevelClue::Room] = room_score;
                scored.push((clues.score(), Candidate { room: room.clone(), labelling, clues }));
            }
        }
        keep_best(&mut scored, usize::MAX);
        let mut levels = FxHashSet::default();
        let distinct =
            scored.into_iter().map(|(_, candidate)| candidate).filter(|candidate| levels.insert(candidate.level()));
        Ok(distinct.take(CANDIDATES).collect())
    }
}

/// The candidates that score within `margin` of the best once the solver has had its say, the best first.
pub(super) fn judged(candidates: Vec<Candidate>, margin: f32, budget: &Budget) -> Result<Vec<Candidate>, Stop> {
    let solving = Solving::new(budget);
    let mut scored = Vec::new();
    let mut best = f32::MIN;
    for mut candidate in candidates {
        if candidate.clues.score() < best - margin {
            break;
        }
        let is_balanced = candidate.clues[LevelClue::Unbalanced] == 0.0;
        candidate.clues[LevelClue::Unsolvable] = f32::from(is_balanced && solving.is_unsolvable(candidate.level()));
        best = best.max(candidate.clues.score());
        scored.push((candidate.clues.score(), candidate));
    }
    budget.check()?;
    keep_best(&mut scored, usize::MAX);
    Ok(scored.into_iter().map(|(_, candidate)| candidate).collect())
}
