//! What the pieces of a room mean. Each way to name them that the rules allow is scored by its clues.

use std::cell::OnceCell;

use super::artists::{self, Cast};
use super::clues::{LevelClue, LevelClues, RoomClue, beyond, keep_best};
use super::pieces::{MOST_PIECES, Piece, Pieces};
use super::room::Room;

use crate::grid::Grid;
use crate::puzzle::Square;

/// Some pieces, one bit each.
type Set = usize;

/// The looks of one kind are at most this many times as far from each other as from another kind.
const MOST_OVERLAP: f32 = 2.2;
/// A kind is clear if it is this many times as far from the others as its looks are from each other.
const CLEAR_GAP: f32 = 2.0;
/// How many sets of pieces are tried as a box or a target.
const MOST_SETS: usize = 70;

/// The pieces of each kind.
#[derive(Clone, Copy)]
struct Naming {
    floor: Set,
    squirrel: Set,
    boxes: Set,
    targets: Set,
    /// Boxes on targets.
    placed: Set,
    /// Whether the squirrel stands on the target that is missing.
    hides_target: bool,
}

/// A meaning for each cell of a room.
pub(super) struct Labelling {
    /// All but the room is wall.
    pub(super) squares: Grid<Square>,
    /// For each cell of the room, a number for its look. Those of one kind share it unless they clearly differ.
    pub(super) looks: Vec<usize>,
}

/// What it takes to call some pieces one kind.
#[derive(Clone, Copy, Default)]
struct Class {
    count: usize,
    cornered: usize,
    walls: usize,
    /// The piece with the most cells.
    chief: usize,
    /// How far beyond noise the links between its pieces are, and those between their middles.
    strain: f32,
    middle_strain: f32,
    longest_link: f32,
    /// The distance to the nearest piece of another kind.
    gap: f32,
}

struct Namer<'a> {
    pieces: &'a Pieces,
    /// By set, once they are needed.
    classes: Vec<OnceCell<Class>>,
    /// The room's clue of that name.
    thick_walls: f32,
}

fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    (0..MOST_PIECES).filter(move |piece| set >> piece & 1 == 1)
}

impl Class {
    fn new(pieces: &Pieces, set: Set) -> Self {
        let Some(chief) = members(set).max_by_key(|&piece| pieces.all[piece].count) else {
            return Self { gap: f32::MAX, ..Self::default() };
        };
        let sum = |value: fn(&Piece) -> usize| members(set).map(|piece| value(&pieces.all[piece])).sum();
        let mut class = Self {
            count: sum(|piece| piece.count),
            cornered: sum(|piece| piece.cornered),
            walls: sum(|piece| piece.walls),
            chief,
            ..Self::default()
        };
        let shortest = |from: Set, to: Set| {
            let links = members(from).flat_map(|from| members(to).map(move |to| (pieces.gaps[from][to], from, to)));
            links.min_by(|one, other| one.0.total_cmp(&other.0))
        };
        let mut joined = 1 << chief;
        while let Some((length, from, to)) = shortest(joined, set & !joined) {
            joined |= 1 << to;
            class.strain += beyond(length / pieces.noise);
            class.middle_strain += beyond(pieces.middle_gaps[from][to] / pieces.noise);
            class.longest_link = class.longest_link.max(length);
        }
        let others = ((1 << pieces.all.len()) - 1) & !set;
        Self { gap: shortest(set, others).map_or(f32::MAX, |(length, ..)| length), ..class }
    }
}

impl<'a> Namer<'a> {
    fn new(room: &Room, pieces: &'a Pieces) -> Self {
        Self {
            pieces,
            thick_walls: room.clues[RoomClue::ThickWalls],
            classes: vec![OnceCell::new(); 1 << pieces.all.len()],
        }
    }

    fn class(&self, set: Set) -> &Class {
        self.classes[set].get_or_init(|| Class::new(self.pieces, set))
    }

    /// The sets whose pieces are alike enough to be one kind, the empty one too. Each grows from a smaller one.
    fn likely_sets(&self) -> Vec<Set> {
        let count = self.pieces.all.len();
        let overlap = |set: Set| self.class(set).longest_link / self.class(set).gap;
        let mut sets = Vec::from_iter((0..count).map(|piece| 1 << piece));
        let mut newest = sets.clone();
        while !newest.is_empty() {
            let grown = newest
                .iter()
                .flat_map(|&set| (0..count).map(move |piece| set | 1 << piece).filter(move |&grown| grown != set));
            newest = grown.filter(|&set| overlap(set) < MOST_OVERLAP).collect();
            newest.sort_by(|&one, &other| overlap(one).total_cmp(&overlap(other)).then(one.cmp(&other)));
            newest.dedup();
            newest.truncate(2 * count);
            sets.extend(&newest);
        }
        sets.sort_by(|&one, &other| overlap(one).total_cmp(&overlap(other)));
        sets.truncate(MOST_SETS);
        sets.push(0);
        sets
    }

    /// Calls `visit` with each naming that has one squirrel and a target for each box. Where the kinds are far apart,
    /// their numbers may also differ, since some games draw a box on a target like any other.
    fn name(&self, mut visit: impl FnMut(Naming)) {
        let all: Set = self.classes.len() - 1;
        let count = |set: Set| self.class(set).count;
        let is_clear = |set: Set| {
            set != 0 && self.class(set).longest_link.max(self.pieces.noise) * CLEAR_GAP < self.class(set).gap
        };
        let commonest = count(1 << self.class(all).chief);
        let sets = self.likely_sets();
        let besides = |taken: Set| sets.iter().copied().filter(move |set| set & taken == 0);
        for squirrel in members(all).map(|piece| 1 << piece).filter(|&piece| count(piece) == 1) {
            for (boxes, targets) in
                besides(squirrel).flat_map(|boxes| besides(squirrel | boxes).map(move |targets| (boxes, targets)))
            {
                let lacks_one_target = count(boxes) == count(targets) + 1;
                let may_stand = count(boxes) == count(targets) || is_clear(boxes) && is_clear(targets);
                for hides_target in [may_stand.then_some(false), lacks_one_target.then_some(true)].into_iter().flatten()
                {
                    for placed in besides(squirrel | boxes | targets) {
                        let floor = all & !(squirrel | boxes | targets | placed);
                        let has_floor = 4 * count(floor) >= commonest || floor == 0 && targets != 0;
                        if boxes | placed != 0 && has_floor {
                            visit(Naming { floor, squirrel, boxes, targets, placed, hides_target });
                        }
                    }
                }
            }
        }
    }

    /// The clues in how the pieces are joined and in how many there are, which are quick to find.
    fn counted_clues(&self, naming: Naming) -> LevelClues {
        use LevelClue::*;
        let [floor, squirrel, boxes, targets, placed] =
            [naming.floor, naming.squirrel, naming.boxes, naming.targets, naming.placed].map(|set| self.class(set));
        let things = [boxes, targets, placed];
        let noise = self.pieces.noise;
        let longest_link = things
            .iter()
            .map(|class| class.longest_link)
            .fold(floor.longest_link.max(self.pieces.longest_link), f32::max);
        let gap = things.iter().map(|class| class.gap).fold(floor.gap.min(squirrel.gap), f32::min);
        let margin = (gap / longest_link).ln();
        let mut clues = LevelClues::default();
        clues[Noise] = (noise / 0.6).ln();
        clues[FloorStrain] = floor.strain;
        clues[FloorMiddleStrain] = floor.middle_strain;
        clues[ThingStrain] = things.iter().map(|class| class.strain).sum();
        clues[ThingMiddleStrain] = things.iter().map(|class| class.middle_strain).sum();
        clues[Margin] = margin.clamp(0.0, 1.5);
        clues[Overlap] = (-margin).max(0.0);
        clues[Indistinct] = beyond(3.0 * noise / gap);
        let surplus = boxes.count.abs_diff(targets.count + usize::from(naming.hides_target));
        clues[SquirrelOnTarget] = f32::from(naming.hides_target);
        clues[Unbalanced] = if surplus > 0 { 1.0 + (surplus as f32).ln() / 4.0 } else { 0.0 };
        clues[NoBareTarget] = f32::from(targets.count == 0);
        clues[Solved] = f32::from(boxes.count == 0);
        clues[Boxes] = if surplus > 0 { 0.0 } else { (boxes.count.clamp(1, 6) as f32).ln() };
        clues[CorneredBoxes] = f32::from(boxes.cornered > 0) + (boxes.cornered as f32).ln_1p();
        let walls_each = |class: &Class| class.walls as f32 / class.count.max(1) as f32;
        clues[TargetsAtWalls] = (walls_each(targets) - walls_each(boxes)) * (targets.count.min(6) as f32).sqrt();
        clues[WallsAsFloor] =
            f32::from(squirrel.walls + boxes.walls + targets.walls + placed.walls == 0) * self.thick_walls;
        clues[Placed] = f32::from(placed.count > 0);
        clues[MostlyPlaced] = beyond(placed.count as f32 / (boxes.count + 1) as f32);
        clues[CorneredPlaced] = f32::from(placed.cornered > 0);
        clues[LittleFloor] = beyond(1.5 * boxes.count.max(placed.count) as f32 / floor.count.max(2) as f32);
        clues[NoFloor] = f32::from(floor.count == 0);
        clues
    }

    fn cast(&self, naming: Naming) -> Cast<'a> {
        let chief = |set: Set| &self.pieces.all[self.class(set).chief].look;
        let [floor, loose, target, placed] =
            [naming.floor, naming.boxes, naming.targets, naming.placed].map(|set| (set != 0).then(|| chief(set)));
        Cast { floor, squirrel: chief(naming.squirrel), loose, target, placed }
    }

    fn labelling(&self, room: &Room, naming: Naming) -> Labelling {
        let kinds = [
            (naming.squirrel, if naming.hides_target { Square::SQUIRREL | Square::TARGET } else { Square::SQUIRREL }),
            (naming.boxes, Square::BOX),
            (naming.targets, Square::TARGET),
            (naming.placed, Square::BOX | Square::TARGET),
        ];
        let mut labelling = Labelling { squares: Grid::filled(room.is_inside.size(), Square::WALL), looks: Vec::new() };
        for (&cell, &piece) in room.inside.iter().zip(&self.pieces.piece_of) {
            let (set, square) =
                kinds.into_iter().find(|(set, _)| set >> piece & 1 == 1).unwrap_or((naming.floor, Square::FLOOR));
            let Class { chief, gap, .. } = *self.class(set);
            let is_odd = piece != chief && self.pieces.gaps[piece][chief] * CLEAR_GAP > gap;
            labelling.squares[cell] = square;
            labelling.looks.push(if is_odd { piece } else { chief });
        }
        labelling
    }
}

/// Up to `count` labellings of a room, the best first.
pub(super) fn labellings(room: &Room, count: usize) -> Vec<(Labelling, LevelClues)> {
    /// How many namings have their artwork looked at.
    const SHORTLIST: usize = 200;
    let Some(pieces) = Pieces::of(room) else { return Vec::new() };
    let namer = Namer::new(room, &pieces);
    let mut namings = Vec::new();
    namer.name(|naming| namings.push((namer.counted_clues(naming).score(), naming)));
    keep_best(&mut namings, SHORTLIST);
    let with_artwork = |&(_, naming): &(f32, Naming)| {
        let mut clues = namer.counted_clues(naming);
        artists::add_clues(&namer.cast(naming), &mut clues);
        (clues.score(), (naming, clues))
    };
    let mut scored = Vec::from_iter(namings.iter().map(with_artwork));
    keep_best(&mut scored, count);
    scored.into_iter().map(|(_, (naming, clues))| (namer.labelling(room, naming), clues)).collect()
}
