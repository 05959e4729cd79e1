//! Progress as nearness to one position that the search from the other end has reached.

use super::distances::{Distances, FAR};
use crate::search::{Pace, Stop};
use crate::sokoban::position::{Position, Scratch};
use crate::sokoban::{Assigner, BySpot, Spot, Way};
use crate::solver::sokoban::any::fess::{Floor, Forecast, Guide, Standing};
use crate::solver::sokoban::any::frontier::Features;
use crate::solver::sokoban::any::rank::Rank;

/// Distances that are so far apart fall into different cells of feature space.
const DISTANCE_A_CELL: u32 = 8;
/// A longer way counts as this long, so that its price stays below [`FAR`].
const LONGEST: u32 = 1000;

/// What else counts, besides the boxes that are in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    /// Few regions.
    Regions,
    /// Few regions, even before the boxes in place.
    Openness,
    /// A short way to go. That rewards moving a gap along a chain of boxes.
    Distance,
    /// Few boxes that the squirrel cannot touch.
    Access,
}

#[derive(Debug)]
pub(super) struct Approach {
    focus: Focus,
    /// What a box on each spot adds to the misfit, and what they add up to when all are in place.
    misfits: BySpot<u32>,
    least_misfit: u32,
    distances: Distances,
    /// Of the last position's boxes to the aim's. The next position is mostly near, so little of it changes.
    assigner: Assigner,
    /// All false between calls.
    is_assigned: BySpot<bool>,
    /// The potentials of that assignment, each worked out when it is first needed.
    potentials: BySpot<Option<u32>>,
    /// Of the position.
    regions: u32,
    misfit: u32,
    distance: u32,
    /// The spot of the lifted box, and its potential.
    lifted: (Spot, u32),
}

impl Approach {
    /// Aims for boxes on the spots of `aim`. To be wrong on a spot costs one more for each of its `weights`.
    pub(super) fn new(
        aim: &[Spot],
        way: Way,
        focus: Focus,
        weights: &BySpot<u32>,
        scratch: &mut Scratch,
    ) -> Result<Self, Stop> {
        let layout = scratch.position.layout;
        let heaviest = weights.iter().copied().max().unwrap_or(0);
        let mut misfits = BySpot(weights.iter().map(|weight| heaviest + 1 + weight).collect());
        for &spot in aim {
            misfits[spot] = heaviest - weights[spot];
        }
        let price = |moves: u32| match (focus, moves.min(LONGEST)) {
            (Focus::Regions | Focus::Access, moves) => moves,
            // Each box of a chain moving up by one is then cheaper than one box going past them all.
            (Focus::Openness | Focus::Distance, moves) => moves * (moves + 7) / 4,
        };
        Ok(Self {
            focus,
            least_misfit: aim.iter().map(|&spot| misfits[spot]).sum(),
            misfits,
            distances: Distances::new(aim, way, price, scratch)?,
            assigner: Assigner::new(aim.len()),
            is_assigned: layout.table(false),
            potentials: layout.table(None),
            regions: 0,
            misfit: 0,
            distance: 0,
            lifted: (Spot::WALL, 0),
        })
    }

    /// The cost of the cheapest assignment of the boxes to the aim's.
    fn assign(&mut self, position: &Position, pace: &mut Pace) -> Result<u32, Stop> {
        let Self { assigner, distances, is_assigned, .. } = self;
        let cost = |row: usize, column: usize| distances.from(Spot(row as u32))[column];
        assigner.retain(|row| {
            let spot = Spot(row as u32);
            is_assigned[spot] = position.has_box(spot);
            is_assigned[spot]
        });
        for &spot in position.boxes() {
            if !std::mem::take(&mut is_assigned[spot]) {
                assigner.add(spot.index(), cost, pace)?;
            }
        }
        self.potentials.fill(None);
        Ok(assigner.pairs().map(|(row, column)| cost(row, column).cast_unsigned()).fold(0, u32::saturating_add))
    }

    /// A move changes the cost of the assignment by at least the change in this.
    #[inline]
    fn potential(&mut self, spot: Spot) -> u32 {
        *self.potentials[spot].get_or_insert_with(|| {
            let priced = self.distances.from(spot).iter().zip(self.assigner.duals()).map(|(cost, dual)| cost + dual);
            priced.fold(i32::MAX, i32::min).cast_unsigned()
        })
    }
}

#[inline]
fn rank(regions: u32, misfit: u32, distance: u32) -> Rank {
    Rank(0).low(regions, 7).low(misfit, 14).low(distance, 20)
}

impl Guide for Approach {
    fn enter(&mut self, position: &Position, Floor { regions, .. }: Floor, pace: &mut Pace) -> Result<Standing, Stop> {
        let boxes = position.boxes();
        pace.spend(position.layout.len() + 6 * boxes.len())?;
        let distance = self.assign(position, pace)?;
        let misfit = boxes.iter().map(|&spot| self.misfits[spot]).sum::<u32>() - self.least_misfit;
        (self.regions, self.misfit, self.distance) = (regions, misfit, distance);
        if distance >= FAR.cast_unsigned() {
            // Some box can never get to the aim.
            return Ok(Standing { features: Features::of([u32::MAX; 3]), context: [0; 3], merit: Rank(u64::MAX) });
        }
        let by_misfit = Rank(0).low(misfit, 14);
        let (third, merit) = match self.focus {
            Focus::Regions => (0, by_misfit.low(regions, 7)),
            Focus::Openness => (0, rank(regions, misfit, distance)),
            Focus::Distance => (distance / DISTANCE_A_CELL, by_misfit.low(distance, 20).low(regions, 7)),
            Focus::Access => {
                let untouched = boxes.iter().filter(|&&spot| position.reached_sides(spot).is_empty()).count() as u32;
                (untouched, by_misfit.low(untouched, 14).low(regions, 7))
            }
        };
        let context = [misfit, regions, third];
        Ok(Standing { features: Features::of(context), context, merit })
    }

    fn lift(&mut self, _: &Position, from: Spot) {
        self.lifted = (from, self.potential(from));
    }

    #[inline]
    fn rate(&mut self, _: &Position, to: Spot, _: Spot, Floor { regions, .. }: Floor) -> Forecast {
        let (from, potential) = self.lifted;
        let misfit = self.misfit + self.misfits[to] - self.misfits[from];
        let distance = self.distance.saturating_add(self.potential(to)).saturating_sub(potential);
        let after = rank(regions, misfit, distance);
        let is_nearer = after < rank(self.regions, self.misfit, self.distance);
        let joins = regions < self.regions && misfit <= self.misfit;
        Forecast { rank: after, helps: [is_nearer, joins, misfit < self.misfit, false, false] }
    }
}
