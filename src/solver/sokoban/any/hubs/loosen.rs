//! Progress as room to move, with no regard to where the boxes must go.
//!
//! A search's *home* is where its boxes begin: on the targets for pulling, and at the start for pushing.

use super::distances::{Distances, FAR};
use super::mobility::{trapped, trapped_by};
use crate::search::{Pace, Stop};
use crate::sokoban::position::{Position, Scratch};
use crate::sokoban::{BySpot, Spot, Way};
use crate::solver::sokoban::any::fess::{Floor, Forecast, Guide, Standing};
use crate::solver::sokoban::any::frontier::Features;
use crate::solver::sokoban::any::rank::Rank;

/// What counts most, after few regions and before the distance from home.
#[derive(Clone, Copy, Debug)]
pub(super) enum Looseness {
    /// Open loops, and then few boxes without room to move.
    Loops,
    /// The same the other way round.
    Room,
}

/// How far a box counts as being from the spots of home.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spread {
    Nearest,
    Mean,
}

/// The sums over some boxes.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    must_leave: u32,
    trapped: u32,
    distance: u32,
}

#[derive(Debug)]
pub(super) struct Loosen {
    way: Way,
    looseness: Looseness,
    /// The spots of home that are empty at the other end of the level.
    must_leave: BySpot<bool>,
    distances: BySpot<u32>,
    /// Of the position.
    floor: Floor,
    all: Sums,
    /// Without the lifted box.
    others: Sums,
}

impl Loosen {
    /// `ends` are the targets that are to be filled.
    pub(super) fn new(
        way: Way,
        looseness: Looseness,
        spread: Spread,
        ends: &[Spot],
        scratch: &mut Scratch,
    ) -> Result<Self, Stop> {
        let layout = scratch.position.layout;
        let (home, other_end) = if way == Way::Push { (&layout.boxes[..], ends) } else { (ends, &layout.boxes[..]) };
        let mut must_leave = layout.marks(home);
        must_leave.set_all(other_end, false);
        let back = Distances::new(home, way.opposite(), |moves| moves, scratch)?;
        let mut distances = layout.table(0);
        for spot in layout.floor() {
            let within_reach = back.from(spot).iter().filter(|&&moves| moves < FAR).map(|moves| moves.cast_unsigned());
            distances[spot] = match spread {
                Spread::Nearest => within_reach.min().unwrap_or(0),
                // In halves, so that rounding hides less.
                Spread::Mean => 2 * within_reach.clone().sum::<u32>() / within_reach.count().max(1) as u32,
            };
        }
        let sums = Sums::default();
        Ok(Self { way, looseness, must_leave, distances, floor: Floor::default(), all: sums, others: sums })
    }

    /// What a box on the free `spot` adds.
    #[inline]
    fn sums_of(&self, position: &Position, spot: Spot) -> Sums {
        let trapped = trapped_by(position, self.way, spot);
        Sums { must_leave: self.must_leave[spot].into(), trapped, distance: self.distances[spot] }
    }

    #[inline]
    fn rank(&self, Floor { regions, loops }: Floor, Sums { trapped, distance, .. }: Sums) -> Rank {
        let rank = Rank(0).low(regions, 7);
        let rank = match self.looseness {
            Looseness::Loops => rank.low(loops, 8).low(trapped, 11),
            Looseness::Room => rank.low(trapped, 11).low(loops, 8),
        };
        rank.high(distance, 18)
    }
}

impl Guide for Loosen {
    fn enter(&mut self, position: &Position, floor: Floor, pace: &mut Pace) -> Result<Standing, Stop> {
        let boxes = position.boxes();
        pace.spend(position.layout.len() + 6 * boxes.len())?;
        self.floor = floor;
        self.all = Sums {
            must_leave: boxes.iter().filter(|&&spot| self.must_leave[spot]).count() as u32,
            trapped: trapped(position, self.way),
            distance: boxes.iter().map(|&spot| self.distances[spot]).sum(),
        };
        let context = match self.looseness {
            Looseness::Loops => [floor.regions, floor.loops, 0],
            Looseness::Room => [floor.regions, self.all.trapped, floor.loops],
        };
        Ok(Standing { features: Features::of(context), context, merit: self.rank(floor, self.all) })
    }

    fn lift(&mut self, position: &Position, from: Spot) {
        let own = self.sums_of(position, from);
        self.others = Sums {
            must_leave: self.all.must_leave - own.must_leave,
            trapped: self.all.trapped - own.trapped,
            distance: self.all.distance - own.distance,
        };
    }

    #[inline]
    fn rate(&mut self, position: &Position, to: Spot, _: Spot, floor: Floor) -> Forecast {
        let own = self.sums_of(position, to);
        let after = Sums {
            must_leave: self.others.must_leave + own.must_leave,
            trapped: self.others.trapped + own.trapped,
            distance: self.others.distance + own.distance,
        };
        let rank = self.rank(floor, after);
        let is_looser = rank < self.rank(self.floor, self.all);
        let joins = floor.regions < self.floor.regions && after.must_leave <= self.all.must_leave;
        let clears = after.must_leave < self.all.must_leave;
        Forecast { rank, helps: [is_looser, joins, clears, false, false] }
    }
}
