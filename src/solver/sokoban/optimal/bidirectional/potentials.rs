//! Lower bounds on pushes, nearly as good as a matching and as cheap as a sum.
//!
//! The boxes' total [potential](crate::sokoban::potentials) falls by at most one a push, which bounds both the pushes
//! still needed and the pushes already made. A function that is fitted to one position is good for positions like it.
//! Many functions are summed side by side in vector registers, and the best bound is taken.

use std::array::from_fn;

use crate::search::{Pace, Stop};
use crate::sokoban::bitboard::{Bit, Packing};
use crate::sokoban::potentials::{GoalDistances, final_total};
use crate::sokoban::{Layout, Spot, UNREACHABLE, Way, box_distances};

const FUNCTIONS: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; FUNCTIONS]);

const FLAT: Lanes = Lanes([0; FUNCTIONS]);

/// Fewest pushes to the goal and from the start, indexed by the [`Way`] that has them ahead.
pub(super) type Bounds = [u16; 2];

/// It lists the board's cells, so that it is compiled once for all sizes of bitboard.
pub(super) struct Potentials {
    symmetries: Vec<Vec<u16>>,
    live: Vec<Bit>,
    targets: Vec<Bit>,
    starting_boxes: Vec<Bit>,
    /// For each cell. Unused lanes are flat.
    cells: Vec<Lanes>,
    used: usize,
    /// The greatest total of any goal, and the total at the start.
    goal: Lanes,
    start: Lanes,
    /// The greatest potential, low enough for sums not to overflow.
    ceiling: u32,
    /// For each way, and each place where it should bring a box, the distance from every cell.
    distances: [GoalDistances; 2],
}

impl Potentials {
    pub(super) fn new(symmetries: &[Vec<u16>], layout: &Layout, packing: &Packing) -> Self {
        let ceiling = (i16::MAX as u32 / layout.boxes.len() as u32).min(1000);
        let places = symmetries[0].len();
        let from_each = |ends: &[Spot], way| {
            let mut ends = ends.to_vec();
            ends.sort_by_key(|&end| packing.bits[end]);
            let mut distances = GoalDistances::new(places, ceiling);
            for end in ends {
                let by_spot = box_distances(layout, way, [end]);
                let mut by_bit = vec![UNREACHABLE; places];
                for spot in layout.floor() {
                    by_bit[packing.bits[spot]] = by_spot[spot];
                }
                distances.add_goal(by_bit);
            }
            distances
        };
        let distances = [from_each(&layout.targets, Way::Pull), from_each(&layout.boxes, Way::Push)];
        let bit = |spot: Spot| packing.bits[spot];
        let mut potentials = Self {
            symmetries: symmetries.to_vec(),
            live: layout.floor().take(layout.live_count()).map(bit).collect(),
            targets: layout.targets.iter().copied().map(bit).collect(),
            starting_boxes: layout.boxes.iter().copied().map(bit).collect(),
            cells: Vec::new(),
            used: 0,
            goal: FLAT,
            start: FLAT,
            ceiling,
            distances,
        };
        potentials.reset();
        potentials
    }

    /// Keeps only the plain distances to the nearest target and from the nearest start.
    pub(super) fn reset(&mut self) {
        (self.cells, self.used, self.goal, self.start) = (vec![FLAT; self.symmetries[0].len()], 0, FLAT, FLAT);
        for way in [Way::Push, Way::Pull] {
            self.add(way, &self.distances[way as usize].nearest().table());
        }
    }

    #[inline(always)]
    pub(super) fn bounds(&self, boxes: impl IntoIterator<Item = Bit>) -> Bounds {
        let mut totals = [0; FUNCTIONS];
        for bit in boxes {
            let potentials = &self.cells[bit].0;
            totals = from_fn(|lane| totals[lane] + potentials[lane]);
        }
        let (mut to_goal, mut from_start) = (0, 0);
        for (lane, total) in totals.into_iter().enumerate() {
            to_goal = to_goal.max(total - self.goal.0[lane]);
            from_start = from_start.max(self.start.0[lane] - total);
        }
        [to_goal as u16, from_start as u16]
    }

    fn has_room(&self) -> bool {
        self.used + self.symmetries.len() <= FUNCTIONS
    }

    /// Makes the bound on what lies ahead of `boxes` as good as a matching, if there is room.
    /// A search must start afresh after this.
    pub(super) fn learn(&mut self, way: Way, boxes: &[Bit], pace: &mut Pace) -> Result<(), Stop> {
        if self.has_room() {
            let potential = self.distances[way as usize].matched(boxes.len(), |index| boxes[index], pace)?;
            if potential.matching > self.bounds(boxes.iter().copied())[way as usize].into() {
                self.add(way, &potential.table());
            }
        }
        Ok(())
    }

    /// Adds a potential function with all its images, so that images get equal bounds.
    fn add(&mut self, way: Way, function: &[u32]) {
        let first = self.used;
        for map in &self.symmetries {
            let potential = |bit: Bit| {
                let distance = function[usize::from(map[bit])].min(self.ceiling);
                (if way == Way::Push { distance } else { self.ceiling - distance }) as i16
            };
            if (first..self.used).any(|lane| self.live.iter().all(|&bit| self.cells[bit].0[lane] == potential(bit))) {
                continue;
            }
            for &bit in &self.live {
                self.cells[bit].0[self.used] = potential(bit);
            }
            let at_targets = self.targets.iter().map(|&bit| potential(bit) as u32);
            self.goal.0[self.used] = final_total(at_targets, self.starting_boxes.len()) as i16;
            self.start.0[self.used] = self.starting_boxes.iter().copied().map(potential).sum();
            self.used += 1;
        }
    }
}
