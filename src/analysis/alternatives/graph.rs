//! Every position on a solution with the fewest pushes, and the pushes between them.
//!
//! Layers grow from the start and from the goal until their depths add up to the fewest pushes. Every best sequence
//! then passes through exactly one state that is in both last layers.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::analysis::layers::Layers;
use crate::search::{Budget, Lease, Pace, Stop};
use crate::sokoban::deadlock::QuickDeadlocks;
use crate::sokoban::potentials::GoalDistances;
use crate::sokoban::{BySpot, Layout, Push, Spot, Way, box_distances, members};

/// With more pairs of a goal and a spot, boxes are not matched to goals.
const MAX_GOALS_TIMES_SPOTS: usize = 1 << 16;
/// Stands for no way at all. The sum over all boxes still fits.
const FAR: u32 = 1 << 20;

pub(super) type Node = u32;

pub(super) struct Graph {
    /// By [`Node`]. Those at the goal have none.
    successors: Vec<Vec<(Push, Node)>>,
    pub(super) start: Node,
    /// The ways from the start to the goal. It saturates.
    pub(super) count: u128,
    _lease: Lease,
}

impl Graph {
    /// `pushes` is the fewest that solve the level.
    pub(super) fn new(layout: &Layout, pushes: usize, budget: &Budget) -> Result<Self, Stop> {
        const BYTES_AN_EDGE: usize = 96;
        let (forward, backward) = grow(layout, pushes, budget)?;
        let (mut lease, mut pace) = (budget.lease(0)?, Pace::new(budget));
        let (mut nodes, mut pending, mut successors) = (FxHashMap::default(), Vec::new(), Vec::new());
        let mut count = 0_u128;
        for state in forward.last_layer() {
            pace.spend(16 + layout.words())?;
            let squirrel = members(forward.region(state)).next().expect("the squirrel is somewhere");
            let twin = backward.as_ref().map(|layers| Some((layers, layers.find(forward.boxes(state), squirrel)?)));
            if matches!(twin, Some(None)) {
                continue;
            }
            let ways_on = twin.flatten().map_or(1, |(layers, twin)| layers.ways(twin));
            count = count.saturating_add(forward.ways(state).saturating_mul(ways_on));
            for key in
                [(Way::Push as u8, state)].into_iter().chain(twin.flatten().map(|twin| (Way::Pull as u8, twin.1)))
            {
                nodes.insert(key, successors.len() as Node);
                pending.push(key);
            }
            successors.push(Vec::new());
        }
        while let Some((way, state)) = pending.pop() {
            let layers = backward.as_ref().filter(|_| way == Way::Pull as u8).unwrap_or(&forward);
            let node = nodes[&(way, state)];
            for (parent, push) in layers.parents(state) {
                pace.spend(64 + 4 * layout.boxes.len())?;
                lease.grow(BYTES_AN_EDGE)?;
                let other = *nodes.entry((way, parent)).or_insert_with(|| {
                    pending.push((way, parent));
                    successors.push(Vec::new());
                    successors.len() as Node - 1
                });
                let (from, to) = if way == Way::Push as u8 { (other, node) } else { (node, other) };
                successors[from as usize].push((push, to));
            }
        }
        Ok(Self { successors, start: nodes[&(Way::Push as u8, 0)], count, _lease: lease })
    }

    pub(super) fn successors(&self, node: Node) -> &[(Push, Node)] {
        &self.successors[node as usize]
    }

    pub(super) fn random_way(&self, random: &mut Rng) -> Vec<Push> {
        let mut next = |node| random.choice(self.successors(node)).copied();
        std::iter::successors(next(self.start), |&(_, node)| next(node)).map(|(push, _)| push).collect()
    }
}

/// With spare targets there are many goals, so the forward half goes all the way.
fn grow<'a>(layout: &'a Layout, pushes: usize, budget: &'a Budget) -> Result<(Layers<'a>, Option<Layers<'a>>), Stop> {
    let [boxes, targets] = [&layout.boxes, &layout.targets].map(|spots| layout.set(spots.iter().copied()));
    let mut forward = Layers::new(layout, Way::Push, &boxes, [layout.squirrel], budget)?;
    let has_one_goal = layout.boxes.len() == layout.targets.len();
    let mut backward =
        has_one_goal.then(|| Layers::new(layout, Way::Pull, &targets, layout.floor(), budget)).transpose()?;
    let _lease = budget.lease(2 * size_of::<u32>() * (MAX_GOALS_TIMES_SPOTS + layout.len()))?;
    let mut bounds = [Bound::new(layout, Way::Push, budget)?, Bound::new(layout, Way::Pull, budget)?];
    for _ in 0..pushes {
        match &mut backward {
            Some(backward) if backward.last_layer().len() < forward.last_layer().len() => {
                bounds[1].advance(backward, pushes)?;
            }
            _ => bounds[0].advance(&mut forward, pushes)?,
        }
        let states = backward.iter().chain([&forward]).map(|layers| layers.len() as u64).sum();
        budget.report(|progress| progress.statistics.expanded = states);
    }
    Ok((forward, backward))
}

/// Leaves out the moves after which the goal is lost or too far. Each box needs a goal of its own, and at least the moves
/// that it would need alone to get there.
struct Bound<'a> {
    layout: &'a Layout,
    /// To the nearest goal.
    nearest: BySpot<u32>,
    /// It has no goals on a large level.
    distances: GoalDistances,
    deadlocks: QuickDeadlocks,
    pace: Pace<'a>,
}

impl<'a> Bound<'a> {
    fn new(layout: &'a Layout, way: Way, budget: &'a Budget) -> Result<Self, Stop> {
        let goals = if way == Way::Push { &layout.targets } else { &layout.boxes };
        let to = |goals: &[Spot]| box_distances(layout, way.opposite(), goals.iter().copied());
        let is_small = layout.boxes.len() > 1 && goals.len() * layout.len() <= MAX_GOALS_TIMES_SPOTS;
        let mut distances = GoalDistances::new(layout.len(), FAR);
        if is_small {
            goals.iter().for_each(|&goal| distances.add_goal(to(&[goal]).0));
        }
        let deadlocks = QuickDeadlocks::new(layout, way, goals, budget)?;
        Ok(Self { layout, nearest: to(goals), distances, deadlocks, pace: Pace::new(budget) })
    }

    fn advance(&mut self, layers: &mut Layers, pushes: usize) -> Result<(), Stop> {
        let (moves_left, mut box_moves) = ((pushes - layers.depth() - 1) as i64, Vec::new());
        for parent in layers.open_layer() {
            let boxes = Vec::from_iter(members(layers.boxes(parent)));
            // With the potential that suits the parent, each child's bound is a sum.
            let goals = self.distances.goal_count();
            let potential =
                self.distances.matched(boxes.len().min(goals), |index| boxes[index].index(), &mut self.pace)?;
            let price = |spot: Spot| i64::from(potential.at(spot.index()));
            let matched = i64::from(potential.matching);
            let nearest = |spot| i64::from(self.nearest[spot]);
            let alone: i64 = boxes.iter().map(|&spot| nearest(spot)).sum();
            layers.list_moves(parent, &mut box_moves);
            self.pace.spend(self.layout.words() + box_moves.len() * (1 + goals))?;
            box_moves.retain(|made| {
                let has_box = |spot: Spot| spot == made.to || spot != made.from && spot.is_in(layers.boxes(parent));
                let side = self.layout.direction(made.from, made.squirrel[0]);
                alone + nearest(made.to) - nearest(made.from) <= moves_left
                    && matched + price(made.to) - price(made.from) <= moves_left
                    && !self.deadlocks.is_lost(self.layout, made.to, side, has_box)
            });
            box_moves.iter().try_for_each(|&made| layers.follow(parent, made))?;
        }
        Ok(())
    }
}
