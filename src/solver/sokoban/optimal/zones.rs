//! What it wastes to pack the targets.
//!
//! The easier puzzle of [`Penalties`] takes a box off the board once it could go to a target, so it never sees the
//! targets fill up. The same search by pulls, from the solved position, sees just that.
//!
//! To add the two, draw a *zone* round the targets. Pushing counts what each box wastes until it first enters the zone,
//! and pulling what it wastes after it has last entered, or from its start if it never leaves. No push is in both.

use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::deadlock::Deadlocks;
use crate::sokoban::penalties::{FAR, POSITIONS_AT_A_TIME, Penalties};
use crate::sokoban::{BySpot, Layout, Reach, Spot};
use crate::solver::sokoban::scheduler::Tables;

/// The pulls out of one zone are searched for no longer. They mostly take a hundredth of it.
const WORK_FOR_PULLING: Work = 30 * MILLISECOND;

/// The spots within so many steps of a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Radius(u32);

pub(super) struct Zones<'t> {
    layout: &'t Layout,
    /// From the nearest target.
    steps: Reach,
}

impl<'t> Zones<'t> {
    pub(super) fn new(layout: &'t Layout) -> Self {
        Self { layout, steps: Reach::from_targets(layout) }
    }

    /// From the zone of the targets alone to one with every live spot. The larger they are, the more they differ.
    pub(super) fn radii(&self) -> Vec<Radius> {
        let farthest = self.steps.spots().iter().rfind(|&&spot| self.layout.is_live(spot));
        let largest = farthest.and_then(|&spot| self.steps.steps_to(spot)).unwrap_or(0);
        let next = |&radius: &u32| (radius < largest).then_some(radius + 1 + radius / 4);
        std::iter::successors(Some(0), next).map(Radius).collect()
    }

    pub(super) fn spots_within(&self, Radius(radius): Radius) -> BySpot<bool> {
        let is_within = |&spot: &Spot| self.steps.steps_to(spot) <= Some(radius);
        self.layout.marks(&Vec::from_iter(self.steps.spots().iter().copied().take_while(is_within)))
    }
}

/// A lower bound on what the boxes waste after they have last entered `zone`.
pub(super) fn packing_waste<'t>(zone: &BySpot<bool>, tables: &'t Tables<'t>, budget: &'t Budget) -> Result<u32, Stop> {
    let layout = tables.layout;
    if layout.targets.len() > layout.boxes.len() {
        // The solved position is not known.
        return Ok(0);
    }
    let mut scratch = tables.scratch(budget)?;
    let costs = tables.costs(&mut scratch)?.for_pulling(zone, &mut scratch)?;
    let deadlocks = Deadlocks::new(layout, tables.pulling(&mut scratch)?, budget)?;
    // The squirrel may end in any region, so the least of their bounds counts.
    let mut bounds = Vec::from_iter(scratch.regions_around(&layout.targets).into_iter().map(|end| (0, end)));
    let mut pulling = Penalties::new(&costs, scratch, deadlocks)?;
    pulling.set_exits(BySpot(zone.iter().map(|is_within| !is_within).collect()));
    loop {
        let (least, squirrel) = bounds.iter_mut().min().expect("the squirrel has a place");
        if *least >= FAR || pulling.work() >= WORK_FOR_PULLING {
            return Ok(*least);
        }
        match pulling.bound(&layout.targets, *squirrel, *least, POSITIONS_AT_A_TIME)? {
            Some(bound) if bound <= *least => return Ok(*least),
            bound => *least = bound.unwrap_or(*least),
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::grid::{Cell, Grid, Size};
    use crate::puzzle::{Board, Puzzle, Square, count_pushes, random};
    use crate::sokoban::Pruning;
    use crate::solver::{Objective, unpruned};

    /// Two rooms with a door between them, and targets close to it. Plainer levels seldom waste anything on packing.
    fn with_goal_room(random: &mut Rng) -> Puzzle {
        const BOXES: usize = 4;
        let (size, door) = (Size::new(9, 5), Cell::new(random.usize(1..4), 3));
        let is_wall = |cell: Cell| cell.column == door.column && cell != door;
        let mut grid = Grid::from_fn(size, |cell| if is_wall(cell) { Square::WALL } else { Square::FLOOR });
        let mut goal_room = Vec::from_iter(size.cells().filter(|cell| cell.column < door.column));
        goal_room.sort_by_cached_key(|cell| cell.manhattan(door) + random.usize(..3));
        for &cell in &goal_room[..BOXES] {
            grid[cell] = Square::TARGET;
        }
        grid[goal_room[random.usize(BOXES..goal_room.len())]] = Square::WALL;
        let store = size.cells().filter(|cell| (1..4).contains(&cell.row) && (5..8).contains(&cell.column));
        for cell in random.choose_multiple(store, BOXES) {
            grid[cell] = Square::BOX;
        }
        grid[Cell::new(0, 8)] = Square::SQUIRREL;
        Board::Sokoban(grid).check().unwrap()
    }

    /// For each zone, what pulling shows to be wasted, and whether pushing adds to that. Both are checked against
    /// unpruned search, if that `is_wanted` for the first of those wastes.
    fn checked_wastes(puzzle: &Puzzle, is_wanted: impl Fn(u32) -> bool) -> Option<Vec<(u32, bool)>> {
        let budget = &Budget::unlimited();
        let layout = &Layout::new(puzzle, Pruning::ALL, budget).unwrap()?;
        let (tables, zones) = (Tables::new(layout), Zones::new(layout));
        let zones = Vec::from_iter(zones.radii().into_iter().rev().map(|radius| zones.spots_within(radius)));
        let waste_in = |zone: &BySpot<bool>| packing_waste(zone, &tables, budget).unwrap();
        // One search serves all zones, as in the engine.
        let mut pushing = tables.penalties(budget).unwrap();
        if pushing.costs.matching >= FAR || !is_wanted(waste_in(&zones[0])) {
            return None;
        }
        let excess = count_pushes(&unpruned(puzzle, Objective::Pushes)?) as u32 - pushing.costs.matching;
        let check = |zone: BySpot<bool>| {
            let waste = waste_in(&zone);
            assert!(waste <= excess, "{puzzle:?}");
            pushing.set_exits(zone);
            let mut bound = |allowed| pushing.bound(&layout.boxes, layout.squirrel, allowed, 100_000).unwrap();
            assert!(bound(excess - waste) <= Some(excess - waste), "{puzzle:?}");
            (waste, bound(0) > Some(0))
        };
        Some(zones.into_iter().map(check).collect())
    }

    #[test]
    fn no_zone_counts_more_than_unpruned_search() {
        let mut random = Rng::with_seed(1);
        for turn in 0..200 {
            let puzzle = random::pulled(&mut random, Size::new(6, 5), 6, 3 + turn % 3, usize::from(turn % 7 == 0));
            assert!(checked_wastes(&puzzle, |_| true).is_some(), "{puzzle:?}");
        }
    }

    #[test]
    fn what_a_goal_room_wastes_adds_to_what_is_wasted_outside() {
        let mut random = Rng::with_seed(1);
        let is_wasteful = |waste| (1..FAR).contains(&waste);
        let levels = (0..300).filter_map(|_| checked_wastes(&with_goal_room(&mut random), is_wasteful));
        let both_count = levels.take(8).flatten().filter(|&(waste, is_more)| waste > 0 && is_more).count();
        assert!(both_count > 2, "{both_count}");
    }
}
