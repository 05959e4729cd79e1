//! One way to share the walks out among the pushes, and the bound that it gives.

use std::collections::VecDeque;

use super::pushes::{Place, PushGraph};
use crate::search::{Pace, Stop};
use crate::sokoban::{Assignment, Spot, assign};

/// Fares are whole numbers of this part of a move, so that no rounding can raise a bound.
pub(super) const PARTS: i32 = 64;
/// No fare or sum of fares along a box's way counts for more. Counting less only lowers the bound.
const DEAREST: i32 = 1 << 20;

/// The fares that follow from what each push is charged for the walk before it.
#[derive(Debug)]
pub(super) struct Tariff {
    /// For each push, what it is charged for the walk after it, and the next push that leaves no more than that.
    pub(super) after: Vec<(i32, Option<usize>)>,
    /// For each target and place, the least fare of a lone box's way, and the first push of that way.
    ways: Vec<Vec<(i32, Option<usize>)>>,
    /// Of the boxes at the start to the targets.
    assignment: Assignment,
    /// What is left of the first walk, and the push to which it leads.
    first: (i32, Option<usize>),
    /// What the end is charged.
    pub(super) end: i32,
}

#[inline]
fn fare_of(walk: u16) -> i32 {
    i32::from(walk) * PARTS
}

/// The least that is left of any of `walks` when the push after it has paid its part, and that push.
fn least_left(walks: &[u16], before: &[i32]) -> (i32, Option<usize>) {
    let left = || walks.iter().zip(before).map(|(&walk, charge)| fare_of(walk) - charge);
    let least = left().fold(DEAREST, i32::min);
    (least, left().position(|left| left == least))
}

/// The charge of one push was lowered to what that of another allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cap {
    pub(super) held: usize,
    pub(super) by: usize,
}

/// Lowers the charges `before` until no fare is negative, by Dijkstra's method. Gives the caps, the lowest first.
pub(super) fn rule_out_refunds(graph: &PushGraph, before: &mut [i32]) -> Vec<Cap> {
    let mut open = Vec::from_iter(0..=graph.end());
    let (mut holders, mut caps) = (vec![u32::MAX; before.len()], Vec::new());
    while let Some(lowest) = (0..open.len()).min_by_key(|&index| before[open[index]]) {
        let push = open.swap_remove(lowest);
        caps.extend((holders[push] != u32::MAX).then_some(Cap { held: push, by: holders[push] as usize }));
        if push == graph.end() {
            continue;
        }
        let charged = before[push] + PARTS;
        for ((next, holder), &walk) in before.iter_mut().zip(&mut holders).zip(graph.walks_from(push)) {
            let most = charged + fare_of(walk);
            (*next, *holder) = if most < *next { (most, push as u32) } else { (*next, *holder) };
        }
    }
    caps
}

impl Tariff {
    /// `before` must have been through [`rule_out_refunds`].
    pub(super) fn new(graph: &PushGraph, before: &[i32], pace: &mut Pace) -> Result<Self, Stop> {
        let layout = graph.layout;
        let after = Vec::from_iter((0..graph.end()).map(|push| least_left(graph.walks_from(push), before)));
        let fares = Vec::from_iter(before.iter().zip(&after).map(|(before, after)| before + PARTS + after.0));
        pace.spend(before.len().pow(2) / 4)?;
        let ways: Vec<_> = layout
            .targets
            .iter()
            .map(|&target| cheapest_ways(graph, &fares, target, pace))
            .collect::<Result<_, _>>()?;
        let cost = |row: usize, target: usize| ways[target][graph.place(layout.boxes[row], layout.squirrel)].0;
        let assignment = assign(layout.boxes.len(), layout.targets.len(), cost, pace)?;
        Ok(Self { first: least_left(&graph.first_walks, before), after, ways, assignment, end: before[graph.end()] })
    }

    /// No solution costs less, in [`PARTS`].
    pub(super) fn bound(&self) -> i32 {
        self.first.0 + self.assignment.total + self.end
    }

    /// For each push, by how much the bound rises with its charge: how much more often the boxes' ways make it than the
    /// walks lead to it.
    pub(super) fn slopes(&self, graph: &PushGraph) -> Vec<i32> {
        let mut slopes = vec![0; graph.end() + 1];
        let mut add = |push: Option<usize>, count: i32| push.into_iter().for_each(|push| slopes[push] += count);
        for (&spot, &target) in graph.layout.boxes.iter().zip(&self.assignment.columns) {
            let mut place = graph.place(spot, graph.layout.squirrel);
            while let Some(push) = self.ways[target][place].1 {
                add(Some(push), 1);
                add(self.after[push].1, -1);
                place = graph.ends[push][1];
            }
        }
        add(self.first.1, -1);
        add(Some(graph.end()), 1);
        slopes
    }

    /// The [potential](crate::sokoban::potentials) of each place, and the most that the boxes' come to in the end.
    pub(super) fn potentials(&self) -> (Vec<i32>, i32) {
        let duals = &self.assignment.duals;
        let potential = |place: Place| self.ways.iter().zip(duals).map(|(ways, dual)| ways[place].0 + dual).min();
        ((0..self.ways[0].len()).filter_map(potential).collect(), duals.iter().sum())
    }
}

/// By the method of Bellman and Ford, which is quicker than Dijkstra's on so sparse a graph.
fn cheapest_ways(
    graph: &PushGraph,
    fares: &[i32],
    target: Spot,
    pace: &mut Pace,
) -> Result<Vec<(i32, Option<usize>)>, Stop> {
    let mut ways = vec![(DEAREST, None); graph.arrivals.len()];
    let mut changed = VecDeque::from_iter(4 * target.index()..4 * target.index() + 4);
    for &place in &changed {
        ways[place].0 = 0;
    }
    let mut work = ways.len() / 4;
    while let Some(place) = changed.pop_front() {
        for &push in &graph.arrivals[place] {
            let (fare, start) = (ways[place].0 + fares[push], graph.ends[push][0]);
            if fare < ways[start].0 {
                ways[start] = (fare, Some(push));
                changed.push_back(start);
            }
        }
        work += 2;
    }
    pace.spend(work)?;
    Ok(ways)
}
