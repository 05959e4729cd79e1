//! Lower bounds on pushes, nearly as good as a matching and as cheap as a sum.
//!
//! A potential function gives each cell a value that no push lowers by more than one. The boxes' total then falls by
//! at most one a push, which bounds both the pushes still needed and the pushes already made. The duals of a cheapest
//! matching give a function whose bound is that matching's cost, and is good for positions like it. Many functions
//! are summed side by side in vector registers, and the best bound is taken.

use std::array::from_fn;

use crate::search::{Pace, Stop};
use crate::sokoban::bitboard::{Bit, Packing};
use crate::sokoban::{Assignment, Layout, Spot, Way, assign, box_distances};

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
    ceiling: i32,
    /// For each way, and each place where it should bring a box, the distance from every cell.
    distances: [Vec<Vec<i32>>; 2],
}

impl Potentials {
    pub(super) fn new(symmetries: &[Vec<u16>], layout: &Layout, packing: &Packing) -> Self {
        let ceiling = (i32::from(i16::MAX) / layout.boxes.len() as i32).min(1000);
        let from_each = |ends: &[Spot], way| {
            let by_bit = |end| {
                let (by_spot, mut by_bit) = (box_distances(layout, way, [end]), vec![ceiling; packing.span]);
                for spot in layout.floor() {
                    by_bit[packing.bits[spot]] = by_spot[spot].min(ceiling.cast_unsigned()).cast_signed();
                }
                by_bit
            };
            let mut ends = ends.to_vec();
            ends.sort_by_key(|&end| packing.bits[end]);
            ends.into_iter().map(by_bit).collect()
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
            self.add(way, &vec![0; self.distances[way as usize].len()]);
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
            let distances = &self.distances[way as usize];
            let Assignment { total, duals, .. } =
                assign(boxes.len(), distances.len(), |row, column| distances[column][boxes[row]], pace)?;
            if total > self.bounds(boxes.iter().copied())[way as usize].into() {
                self.add(way, &duals);
            }
        }
        Ok(())
    }

    /// Adds the potential function of distances plus duals, with all its images, so that images get equal bounds.
    fn add(&mut self, way: Way, duals: &[i32]) {
        let mut nearest = vec![self.ceiling; self.cells.len()];
        for (distances, dual) in self.distances[way as usize].iter().zip(duals) {
            for (nearest, distance) in nearest.iter_mut().zip(distances) {
                *nearest = (distance + dual).min(*nearest);
            }
        }
        let first = self.used;
        for map in &self.symmetries {
            let potential = |bit: Bit| {
                let distance = nearest[usize::from(map[bit])];
                (if way == Way::Push { distance } else { self.ceiling - distance }) as i16
            };
            if (first..self.used).any(|lane| self.live.iter().all(|&bit| self.cells[bit].0[lane] == potential(bit))) {
                continue;
            }
            for &bit in &self.live {
                self.cells[bit].0[self.used] = potential(bit);
            }
            let mut at_targets: Vec<i16> = self.targets.iter().copied().map(potential).collect();
            at_targets.sort_unstable();
            self.goal.0[self.used] = at_targets.iter().rev().take(self.starting_boxes.len()).sum();
            self.start.0[self.used] = self.starting_boxes.iter().copied().map(potential).sum();
            self.used += 1;
        }
    }
}
