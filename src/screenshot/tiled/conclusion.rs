//! The best candidate as a reading: how sure it is, which cells are in doubt, and what lies beyond its room.

use rustc_hash::FxHashMap;

use super::cells::{Cells, quantile, some_of};
use super::clues::LevelClue;
use super::look::Look;
use super::quarters::Quarters;
use super::search::Candidate;
use crate::grid::{Cell, Grid};
use crate::puzzle::{Kind, Square};
use crate::screenshot::reading::swapped;
use crate::screenshot::{ReadCell, Reading};

/// A reading is sure if its chance of being right is at least this. On pictures that the weights were not fitted to,
/// no wrong one came near it.
const SURE_CHANCE: f32 = 0.95;
/// Of a reading that is not sure, a rival with this share of its chance casts doubt on the cells in which it differs.
const RIVAL_SHARE: f32 = 0.02;
/// A cell beyond the room is a wall if it is at most this share as far from the walls as the floor is.
const LIKE_WALLS: f32 = 0.35;
/// How much further from the walls one that is just the same may be than they are from each other.
const SAME_WALL: f32 = 1.0;
/// A wall that the picture's edge cuts off is judged by its tone, with this share. Any other may be more of the room.
const LIKE_CUT_WALLS: f32 = 0.5;

/// `candidates` are not empty, and have the best first. `cells` are that one's, with `margin` more on each side.
pub(super) fn conclude(candidates: &[Candidate], cells: &Cells, margin: usize) -> Reading {
    let best = &candidates[0];
    let (room, squares) = (&*best.room, &best.labelling.squares);
    let odds = |candidate: &Candidate| (candidate.clues.score() - best.clues.score()).exp();
    let odds_of_none = (-best.clues.score()).exp();
    let chance = (candidates.iter().map(odds).sum::<f32>() + odds_of_none).recip();
    let surroundings = Surroundings::of(best);
    let mut doubted = Vec::from_iter(room.walls.iter().copied().filter(|&cell| surroundings.may_be_open(cell)));
    let is_sure = chance >= SURE_CHANCE && doubted.is_empty() && !hides_targets(best);

    let other_way = best.level().map(|&square| swapped(square));
    let rivals = candidates[1..].iter().filter(|rival| !is_sure && odds(rival) > RIVAL_SHARE);
    let (swaps, others): (Vec<_>, Vec<_>) = rivals.partition(|rival| rival.level() == other_way);
    for rival in others.into_iter().filter(|rival| rival.room.cells.lattice == room.cells.lattice) {
        doubted.extend(room.inside.iter().filter(|&&cell| rival.labelling.squares[cell] != squares[cell]));
    }

    let widened = |cell: &Cell| Cell::new(cell.row + margin, cell.column + margin);
    let mut read = surroundings.read(cells, widened);
    let mut groups = FxHashMap::default();
    for (cell, &look) in room.inside.iter().zip(&best.labelling.looks) {
        let next = OUTER_GROUPS + groups.len();
        let group = *groups.entry((squares[*cell], look)).or_insert(next);
        read[widened(cell)] = ReadCell { square: squares[*cell], group, is_doubted: false };
    }
    doubted.iter().for_each(|cell| read[widened(cell)].is_doubted = true);
    Reading { kind: Kind::Sokoban, lattice: cells.lattice, cells: read, may_be_swapped: !swaps.is_empty(), is_sure }
}

/// Whether the level needs a target that the picture does not show. One under the squirrel is shown by its rim, or by
/// there being no other place for it, since boxes on targets have a look of their own.
fn hides_targets(Candidate { clues, .. }: &Candidate) -> bool {
    const CLEAR_RIM: f32 = 0.2;
    let is_shown = clues[LevelClue::TargetAroundSquirrel] > CLEAR_RIM || clues[LevelClue::Placed] > 0.0;
    clues[LevelClue::Unbalanced] > 0.0 || clues[LevelClue::SquirrelOnTarget] > 0.0 && !is_shown
}

/// The groups of the cells beyond the room: the outside, the walls, and boxes on targets.
const OUTER_GROUPS: usize = 3;
const OUTSIDE: ReadCell = ReadCell { square: Square::FLOOR, group: 0, is_doubted: false };
const WALL: ReadCell = ReadCell { square: Square::WALL, group: 1, is_doubted: false };
const DECORATION: ReadCell = ReadCell { square: Square::BOX.with(Square::TARGET), group: 2, is_doubted: false };

/// What a room's walls and floor look like.
struct Surroundings<'a> {
    candidate: &'a Candidate,

    quarters: Quarters<'a>,
    floor: &'a Look,
}

impl<'a> Surroundings<'a> {
    fn of(candidate: &'a Candidate) -> Self {
        let (room, cells) = (&*candidate.room, &*candidate.room.cells);

        let floor = &cells.looks[cells.typical(&room.inside)];
        Self { candidate, quarters: Quarters::of(cells, &room.shown_walls), floor }
    }

    fn tone_from_walls(&self, look: &Look) -> f32 {
        let room = &self.candidate.room;
        let walls = room.shown_walls.iter().map(|&wall| &room.cells.looks[wall]);
        quantile(walls.map(|wall| wall.tone.distance(&look.tone)), 0.0)
    }

    /// Whether a wall of the room is only the place where the picture ends.
    fn may_be_open(&self, wall: Cell) -> bool {
        let cells = &self.candidate.room.cells;
        cells.is_cut_off(wall)
            && self.tone_from_walls(&cells.looks[wall]) > LIKE_CUT_WALLS * self.tone_from_walls(self.floor)
    }

    /// The room's walls with those that adjoin them. What goes on to the picture's edge may be a background in their
    /// colour, so it must be more like them; and what goes on beyond `cells` is one.
    fn walls(&self, cells: &Cells, widened: impl Fn(&Cell) -> Cell) -> Grid<bool> {
        let (room, size) = (&*self.candidate.room, cells.lattice.size);
        let distances = Grid::from_fn(size, |cell| {
            if cells.is_cut_off(cell) { f32::MAX } else { self.quarters.distance(&cells.looks[cell]) }
        });
        let like = LIKE_WALLS * self.quarters.distance(self.floor);
        let among_walls = some_of(&room.shown_walls, 60).map(|wall| self.quarters.distance(&room.cells.looks[wall]));
        let same = like.min(SAME_WALL + 2.0 * quantile(among_walls, 0.9));
        let corners =
            room.inside.iter().flat_map(|cell| size.surrounding(widened(cell))).filter(|&cell| distances[cell] < like);
        let sure_walls = Vec::from_iter(room.walls.iter().map(&widened).chain(corners));
        let within = |limit: f32| {
            let mut may_be_wall = distances.map(|&distance| distance < limit);
            sure_walls.iter().for_each(|&cell| may_be_wall[cell] = true);
            let adjoining = may_be_wall.flood(sure_walls.iter().copied(), |&may_be| may_be);
            let outside = adjoining.flood_from_edge(|&is_wall| !is_wall);
            Grid::from_fn(size, |cell| may_be_wall[cell] && !outside[cell])
        };
        let reaches =
            |walls: &Grid<bool>, is_end: &dyn Fn(Cell) -> bool| walls.cells_where(|&is_wall| is_wall).any(is_end);
        let mut walls = within(like);
        if reaches(&walls, &|cell| size.is_on_edge(cell) || size.neighbours(cell).any(|next| cells.is_cut_off(next))) {
            walls = within(same);
        }
        if reaches(&walls, &|cell| size.is_on_edge(cell)) { within(0.0) } else { walls }
    }

    /// The walls, and the boxes on targets that stand between them as decoration.
    fn read(&self, cells: &Cells, widened: impl Fn(&Cell) -> Cell) -> Grid<ReadCell> {
        let (room, size) = (&*self.candidate.room, cells.lattice.size);
        let is_wall = self.walls(cells, widened);
        let outside = is_wall.flood_from_edge(|&is_wall| !is_wall);
        let placed = room.inside.iter().find(|&&cell| self.candidate.labelling.squares[cell] == DECORATION.square);
        let placed = placed.map(|&cell| &room.cells.looks[cell]);
        let is_decoration = |cell: Cell| {
            placed.is_some_and(|placed| cells.looks[cell].distance(placed) < LIKE_WALLS * self.floor.distance(placed))
        };
        Grid::from_fn(size, |cell| {
            if is_wall[cell] {
                WALL
            } else if !outside[cell] && is_decoration(cell) {
                DECORATION
            } else {
                OUTSIDE
            }
        })
    }
}
