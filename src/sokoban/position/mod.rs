//! The incremental board. It buys macro moves and their features without a flood for each, since it tells in constant
//! time what one more box would cut off.
//!
//! Floor is joined by sides exactly where obstacles are not joined by sides or corners. So a box parts two of its
//! sides just when it touches the same component of obstacles on both ways round between them, and no flood is needed.

mod goal_tables;
mod islands;
mod macro_moves;
mod scratch;
mod table_cache;

pub(crate) use goal_tables::{FAR, GoalTables};
pub(crate) use islands::Islands;
pub(crate) use macro_moves::{BoxState, MacroMoves};
pub(crate) use scratch::Scratch;

use super::{BySpot, Layout, Sides, Spot};
use crate::grid::Direction;
use islands::Piece;

/// The number of a connected part of the free floor.
pub(crate) type Region = u16;
/// The region that the squirrel is in.
pub(crate) const REACHED: Region = 1;
const UNLABELLED: Region = 0;
const SOLID: Region = Region::MAX;

/// How the obstacles among eight cells part the free ones into gaps. A gap holds at least one side.
#[derive(Clone, Copy)]
struct Gaps {
    count: u8,
    sides: [Sides; 4],
    /// For each gap, the place of the obstacle just before it.
    posts: [u8; 4],
}

/// By which of the eight cells are obstacles.
static GAPS: [Gaps; 256] = {
    let mut table = [Gaps { count: 0, sides: [Sides::empty(); 4], posts: [0; 4] }; 256];
    table[0].count = 1;
    table[0].sides[0] = Sides::ALL;
    let mut ring = 1;
    while ring < 256 {
        let mut post = 0;
        while post < 8 {
            let (mut place, mut sides) = ((post + 1) % 8, 0);
            while ring >> post & 1 == 1 && ring >> place & 1 == 0 {
                sides |= if place % 2 == 0 { 1 << (place / 2) } else { 0 };
                place = (place + 1) % 8;
            }
            if sides != 0 {
                let gaps = &mut table[ring];
                gaps.sides[gaps.count as usize] = Sides::from_bits_retain(sides);
                gaps.posts[gaps.count as usize] = post as u8;
                gaps.count += 1;
            }
            post += 1;
        }
        ring += 1;
    }
    table
};

/// What a box on a free spot would do to the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    /// The sides that the squirrel could walk to from the one asked about.
    pub(crate) sides: Sides,
    /// How many more regions there would be.
    pub(crate) regions: u8,
    /// How many ways round an island of wall it would close.
    pub(crate) loops: u8,
}

/// Boxes on a [`Islands`].
#[derive(Debug)]
pub(crate) struct Position<'a> {
    islands: &'a Islands<'a>,
    pub(crate) layout: &'a Layout,
    boxes: Vec<Spot>,
    /// All false, except while loading.
    is_loaded: BySpot<bool>,
    /// For each piece, `SOLID` or `UNLABELLED`.
    solid: Vec<Region>,
    /// Which of the eight cells around are obstacles.
    rings: BySpot<u8>,
    /// Each pair of a box and a higher piece that touch. Empty until components are asked for.
    contacts: Vec<[Piece; 2]>,
    /// Union-find over the obstacles. A component's root is its highest piece, hence an island if it has one.
    components: Vec<Piece>,
    closed_loops: u32,
    regions: BySpot<Region>,
    /// The spots labelled so far, region by region.
    labelled: Vec<Spot>,
    /// Where each region ends in `labelled`, after a leading 0.
    region_ends: Vec<usize>,
}

impl<'a> Position<'a> {
    pub(crate) const BYTES_A_SPOT: usize = 96;

    pub(crate) fn new(islands: &'a Islands<'a>) -> Self {
        let layout = islands.layout;
        let is_solid = |piece| piece == Spot::WALL.0 || islands.is_island(piece);
        let ring = |around: &[Piece; 8]| (0..8).map(|place| u8::from(is_solid(around[place])) << place).sum::<u8>();
        let pieces = 0..islands.piece_count as Piece;
        Self {
            islands,
            layout,
            boxes: Vec::new(),
            is_loaded: layout.table(false),
            solid: pieces.clone().map(|piece| if is_solid(piece) { SOLID } else { UNLABELLED }).collect(),
            rings: BySpot(islands.around.iter().map(ring).collect()),
            contacts: Vec::new(),
            components: pieces.collect(),
            closed_loops: 0,
            regions: layout.table(SOLID),
            labelled: vec![Spot::WALL; layout.len() + 1],
            region_ends: vec![0],
        }
    }

    /// Replaces all the boxes. Those that stay cost little.
    pub(crate) fn load(&mut self, boxes: impl IntoIterator<Item = Spot>) {
        self.reset_components();
        self.contacts.clear();
        let old_count = self.boxes.len();
        for spot in boxes {
            if self.is_free(spot) {
                self.set(spot, true);
            }
            self.is_loaded[spot] = true;
            self.boxes.push(spot);
        }
        for index in 0..old_count {
            if !self.is_loaded[self.boxes[index]] {
                self.set(self.boxes[index], false);
            }
        }
        self.boxes.drain(..old_count);
        for &spot in &self.boxes {
            self.is_loaded[spot] = false;
        }
    }

    fn find_contacts(&mut self) {
        if !self.contacts.is_empty() {
            return;
        }
        for &spot in &self.boxes {
            let (mut ring, mut last) = (self.rings[spot], spot.0);
            while ring != 0 {
                let piece = self.islands.around[spot][ring.trailing_zeros() as usize];
                if piece != last && piece > spot.0 {
                    self.contacts.push([spot.0, piece]);
                }
                (ring, last) = (ring & (ring - 1), piece);
            }
        }
    }

    /// The boxes as loaded, a lifted one included.
    #[inline]
    pub(crate) fn boxes(&self) -> &[Spot] {
        &self.boxes
    }

    #[inline]
    pub(crate) fn is_free(&self, spot: Spot) -> bool {
        self.solid[spot.index()] == UNLABELLED
    }

    #[inline]
    pub(crate) fn has_box(&self, spot: Spot) -> bool {
        spot.is_floor() && !self.is_free(spot)
    }

    /// Takes a box off the board until [`Position::put_back`], and prepares for [`Position::cut`].
    pub(crate) fn lift(&mut self, spot: Spot) {
        self.find_contacts();
        self.set(spot, false);
        self.join_components();
    }

    /// Whether the obstacles round the box on `spot` hang together only through it. They do just if one region is in
    /// two of its gaps. All regions must be flooded.
    #[inline]
    pub(crate) fn is_link(&self, spot: Spot) -> bool {
        let Gaps { count, sides, .. } = GAPS[usize::from(self.rings[spot])];
        let region = |gap: u8| {
            let side = sides[usize::from(gap)].members().next().expect("a gap holds a side");
            self.regions[self.layout.step(spot, side)]
        };
        (1..count).any(|gap| (0..gap).any(|earlier| region(earlier) == region(gap)))
    }

    /// A quick [`Position::lift`] for a box that is [no link](Position::is_link). The components must be those of all
    /// the boxes, and they stay so.
    pub(crate) fn lift_unlinked(&mut self, spot: Spot) {
        self.set(spot, false);
    }

    pub(crate) fn put_back(&mut self, spot: Spot) {
        self.set(spot, true);
    }

    #[inline]
    fn set(&mut self, spot: Spot, is_box: bool) {
        self.solid[spot.index()] = if is_box { SOLID } else { UNLABELLED };
        for (place, next) in self.islands.ring(spot).into_iter().enumerate() {
            let bit = 1 << (place ^ 4);
            self.rings[next] = self.rings[next] & !bit | if is_box { bit } else { 0 };
        }
    }

    fn reset_components(&mut self) {
        for &piece in self.contacts.iter().flatten() {
            self.components[piece as usize] = piece;
        }
    }

    /// Prepares for [`Position::cut`] and [`Position::closed_loops`].
    pub(crate) fn join_components(&mut self) {
        self.reset_components();
        self.find_contacts();
        self.closed_loops = 0;
        for &[one, other] in &self.contacts {
            if self.solid[one as usize] & self.solid[other as usize] == SOLID {
                let (one, other) = (self.component(one), self.component(other));
                self.components[one.min(other) as usize] = one.max(other);
                self.closed_loops += u32::from(one != other && self.islands.is_island(one.min(other)));
            }
        }
    }

    #[inline]
    fn component(&self, mut piece: Piece) -> Piece {
        while self.components[piece as usize] != piece {
            piece = self.components[piece as usize];
        }
        piece
    }

    /// How many ways round an island of wall the boxes close.
    pub(crate) fn closed_loops(&self) -> u32 {
        self.closed_loops
    }

    /// What a box on the free `spot` would do, seen from its free side `side`.
    #[inline]
    pub(crate) fn cut(&self, spot: Spot, side: Direction) -> Cut {
        let gaps = &GAPS[usize::from(self.rings[spot])];
        if gaps.count < 2 {
            return Cut { sides: gaps.sides[0], regions: 0, loops: 0 };
        }
        let component = |gap: usize| self.component(self.islands.around[spot][usize::from(gaps.posts[gap])]);
        if gaps.count == 2 {
            let (one, other) = (component(0), component(1));
            return if one == other {
                Cut { sides: gaps.sides[usize::from(!gaps.sides[0].has(side))], regions: 1, loops: 0 }
            } else {
                let loops = u8::from(self.islands.is_island(one.min(other)));
                Cut { sides: gaps.sides[0] | gaps.sides[1], regions: 0, loops }
            };
        }
        let mut cut = Cut { sides: Sides::from_iter(gaps.sides), regions: 0, loops: 0 };
        let (mut components, mut islands) = ([0; 4], 0u8);
        for gap in 0..usize::from(gaps.count) {
            components[gap] = component(gap);
            if let Some(earlier) = components[..gap].iter().rposition(|&other| other == components[gap]) {
                let enclosed: Sides = gaps.sides[earlier..gap].iter().copied().collect();
                cut.sides &= if enclosed.has(side) { enclosed } else { !enclosed };
                cut.regions += 1;
            } else {
                islands += u8::from(self.islands.is_island(components[gap]));
            }
        }
        Cut { loops: islands.saturating_sub(1), ..cut }
    }

    /// Labels the squirrel's region as [`REACHED`], forgets the others, and gives its lowest spot.
    pub(crate) fn flood_reach(&mut self, squirrel: Spot) -> Spot {
        self.regions.copy_from_slice(&self.solid[..self.layout.len()]);
        self.region_ends.truncate(1);
        self.flood(squirrel)
    }

    /// After [`Position::flood_reach`], labels all the other regions: the corrals.
    pub(crate) fn flood_corrals(&mut self) {
        let mut from = 0;
        while self.region_ends[self.region_count()] + self.boxes.len() + 1 < self.layout.len() {
            from += self.regions.0[from..].iter().position(|&region| region == UNLABELLED).expect("some floor is left");
            self.flood(Spot(from as u32));
        }
    }

    fn flood(&mut self, start: Spot) -> Spot {
        let (label, mut next) = (self.region_ends.len() as Region, self.region_ends[self.region_count()]);
        let (regions, queue) = (&mut self.regions.0[..], &mut self.labelled[..]);
        let (mut end, mut lowest) = (next + 1, start);
        (regions[start.index()], queue[next]) = (label, start);
        while next < end {
            let spot = queue[next];
            (next, lowest) = (next + 1, lowest.min(spot));
            for neighbour in self.layout.neighbours(spot) {
                // Free of branches, which would be mispredicted half the time.
                let region = &mut regions[neighbour.index()];
                let is_new = *region == UNLABELLED;
                *region |= label * Region::from(is_new);
                queue[end] = neighbour;
                end += usize::from(is_new);
            }
        }
        self.region_ends.push(end);
        lowest
    }

    /// How many regions are labelled, from [`REACHED`] up.
    #[inline]
    pub(crate) fn region_count(&self) -> usize {
        self.region_ends.len() - 1
    }

    pub(crate) fn corrals(&self) -> impl Iterator<Item = Region> + use<> {
        REACHED + 1..=self.region_count() as Region
    }

    /// The region of a spot that was free and labelled at the last flood.
    #[inline]
    pub(crate) fn region(&self, spot: Spot) -> Option<Region> {
        Some(self.regions[spot]).filter(|&region| region != SOLID && region != UNLABELLED)
    }

    pub(crate) fn spots_in(&self, region: Region) -> &[Spot] {
        &self.labelled[self.region_ends[usize::from(region) - 1]..self.region_ends[usize::from(region)]]
    }

    #[inline]
    pub(crate) fn reaches(&self, spot: Spot) -> bool {
        self.regions[spot] == REACHED
    }

    /// The sides of `spot` that the squirrel reached at the last flood.
    #[inline]
    pub(crate) fn reached_sides(&self, spot: Spot) -> Sides {
        let around = self.layout.neighbours(spot);
        Sides::such_that(|side| self.reaches(around[side as usize]))
    }
}
