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
        let mut steps = Reach::new(layout);
        steps.flood(layout, layout.targets.iter().copied(), |_, _, to| to.is_floor(), |_, _| false);
        Self { layout, steps }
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
    use crate::grid::{Cell, Direction, Grid, Size};
    use crate::puzzle::{Board, Puzzle, Square, Step, count_pushes};
    use crate::sokoban::Pruning;
    use crate::solver::{Objective, unpruned};

    /// A level whose boxes were pulled out of one heap of targets.
    fn with_goal_room(random: &mut Rng) -> Puzzle {
        let size = Size::new(6, 5);
        let mut grid = Grid::from_fn(size, |_| if random.u8(..6) == 0 { Square::WALL } else { Square::FLOOR });
        let centre = Cell::new(random.usize(..size.height), random.usize(..size.width));
        let mut cells = Vec::from_iter(size.cells());
        cells.sort_by_cached_key(|cell| cell.manhattan(centre) + random.usize(..2));
        for &cell in &cells[..4] {
            grid[cell] = Square::BOX | Square::TARGET;
        }
        grid[cells[4]] = Square::SQUIRREL;
        let mut puzzle = Board::Sokoban(grid).check().unwrap();
        for _ in 0..1000 {
            let direction = Direction::ALL[random.usize(..4)];
            let _ = [random.bool(), false].into_iter().any(|is_push| puzzle.step_back(Step { direction, is_push }));
        }
        puzzle
    }

    #[test]
    fn pushing_and_pulling_together_never_count_more_than_unpruned_search() {
        let (mut random, budget) = (Rng::with_seed(1), &Budget::unlimited());
        let (mut pulling_counts, mut both_count) = (0, 0);
        for puzzle in (0..1000).map(|_| with_goal_room(&mut random)) {
            let layout = &Layout::new(&puzzle, Pruning::ALL, budget).unwrap().unwrap();
            let (tables, zones) = (Tables::new(layout), Zones::new(layout));
            // One search serves all zones, as in the engine.
            let mut pushing = tables.penalties(budget).unwrap();
            let fewest = count_pushes(&unpruned(&puzzle, Objective::Pushes).unwrap()) as u32;
            let excess = fewest - pushing.costs.matching;
            for zone in zones.radii().into_iter().rev().map(|radius| zones.spots_within(radius)) {
                let waste = packing_waste(&zone, &tables, budget).unwrap();
                assert!(waste <= excess, "{puzzle:?}");
                pushing.set_exits(zone);
                let mut bound = |allowed| pushing.bound(&layout.boxes, layout.squirrel, allowed, 100_000).unwrap();
                pulling_counts += usize::from(waste > 0);
                both_count += usize::from(waste > 0 && bound(0) > Some(0));
                assert!(bound(excess - waste) <= Some(excess - waste), "{puzzle:?}");
            }
        }
        assert!(pulling_counts > 5, "{pulling_counts} {both_count}");
    }
}
