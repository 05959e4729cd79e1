//! A lower bound on moves that counts the walks between pushes: back for the next box, and round a box at each turn.
//!
//! Between two pushes the squirrel must walk from the one to the other, round both their boxes. Charge each push a part
//! of the walk before it and a part of the walk after it, such that no walk is paid more than its length. A push's
//! *fare* is those two and its own move. Every solution then costs at least the fares of its pushes, and so at least a
//! cheapest matching of boxes to targets by fares.
//!
//! That holds for any charges. They are improved by subgradient ascent: a push that the boxes make more often than the
//! walks lead to it is charged more. This is the Lagrangian relaxation of Held and Karp's bound for tours.
//!
//! | module | its job |
//! |---|---|
//! | `pushes` | the pushes, and the walks between them |
//! | `tariff` | the bound for one set of charges |

mod pushes;
mod tariff;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use crate::search::{Budget, Lease, Pace, Stop, Work};
use crate::sokoban::{BySpot, Push, Reach, Spot};
use crate::solver::sokoban::cost::Cost;
use crate::solver::sokoban::scheduler::{Engine, Status, Tables, Workshop};
use crate::solver::{Algorithm, Objective};
use pushes::{MAX_SPOTS, PushGraph};
use tariff::{Cap, PARTS, Tariff, rule_out_refunds};

/// A matching of more boxes could overflow its total.
const MAX_TARGETS: usize = 256;
/// No charge goes further from zero, so that no sum overflows.
const MAX_CHARGE: i32 = 1 << 17;

/// The stride shrinks by a factor each round, from the first to the last in about a thousand.
const FIRST_STRIDE: f32 = 10.0;
const LAST_STRIDE: f32 = 0.15;
const SHRINKING: f32 = 0.996;
/// Of a round's slopes in their running mean.
const WEIGHT_OF_NEWEST: f32 = 0.1;

/// Improves the charges in rounds.
pub(in crate::solver::sokoban) struct FareSearch<'t> {
    graph: Rc<PushGraph<'t>>,
    /// For the walk before each push, and before the end.
    charges: Vec<i32>,
    /// The running mean of the slopes, which zigzags less than they do.
    direction: Vec<f32>,
    /// How far the charges move in a round, in moves.
    stride: f32,
    best: Option<Tariff>,
    _lease: Lease,
}

impl<'t> FareSearch<'t> {
    pub(in crate::solver::sokoban) fn new(tables: &'t Tables<'t>, budget: &'t Budget) -> Result<Self, Stop> {
        let layout = tables.layout;
        if layout.targets.len() > MAX_TARGETS || layout.len() > MAX_SPOTS {
            return Err(Stop::TooLarge);
        }
        let graph = PushGraph::new(&mut tables.scratch(budget)?)?;
        let ways = layout.targets.len() * graph.arrivals.len() * size_of::<(i32, Option<usize>)>();
        Ok(Self {
            _lease: budget.lease(2 * ways)?,
            charges: first_charges(&graph),
            direction: vec![0.0; graph.end() + 1],
            graph: Rc::new(graph),
            stride: FIRST_STRIDE,
            best: None,
        })
    }

    fn round(&mut self, pace: &mut Pace) -> Result<(), Stop> {
        let caps = rule_out_refunds(&self.graph, &mut self.charges);
        let tariff = Tariff::new(&self.graph, &self.charges, pace)?;
        let mut slopes = tariff.slopes(&self.graph);
        // A charge that is held down by another can only rise with it.
        for &Cap { held, by } in caps.iter().rev() {
            slopes[by] += slopes[held].max(0);
        }
        for (mean, slope) in self.direction.iter_mut().zip(slopes) {
            *mean += WEIGHT_OF_NEWEST * (slope as f32 - *mean);
        }
        let length = self.direction.iter().map(|mean| mean * mean).sum::<f32>().sqrt().max(f32::EPSILON);
        for (charge, mean) in self.charges.iter_mut().zip(&self.direction) {
            let change = (mean / length * self.stride * PARTS as f32).round() as i32;
            *charge = (*charge + change).clamp(-MAX_CHARGE, MAX_CHARGE);
        }
        self.stride *= SHRINKING;
        if self.best.as_ref().is_none_or(|best| tariff.bound() > best.bound()) {
            self.best = Some(tariff);
        }
        Ok(())
    }
}

impl<'t> Engine<'t> for FareSearch<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        let mut pace = Pace::new(shop.budget);
        // The first round tells whether more are worth their work.
        let work = if self.best.is_some() { work } else { 1 };
        while pace.total < work && self.stride > LAST_STRIDE {
            self.round(&mut pace)?;
        }
        shop.findings.raise(Objective::Moves, self.bound(), Algorithm::AStar);

        if self.stride > LAST_STRIDE {
            return Ok(Status::Unfinished);
        }
        shop.fares = self.best.as_ref().map(|best| Rc::new(Fares::new(self.graph.clone(), best)));
        Ok(Status::Finished)
    }

    fn bound(&self) -> Cost {
        Cost::new(self.best.as_ref().map_or(0, |best| whole_moves(best.bound())), 0)
    }
}

/// Each push is charged its distance from the targets, so that every box pays for the squirrel's way back.
fn first_charges(graph: &PushGraph) -> Vec<i32> {
    let layout = graph.layout;
    let reach = Reach::from_targets(layout);

    let steps = |push: &Push| reach.steps_to(push.behind(layout)).unwrap_or(0);
    graph.pushes.iter().map(|push| steps(push).cast_signed() * PARTS).chain([0]).collect()
}

#[inline]
fn whole_moves(parts: i32) -> u32 {
    parts.max(0).cast_unsigned().div_ceil(PARTS.cast_unsigned())
}

/// The best fares found, as a bound for every position of the level.
#[derive(Debug)]
pub(in crate::solver::sokoban) struct Fares<'t> {
    graph: Rc<PushGraph<'t>>,
    /// By place.
    potentials: Vec<i32>,
    /// For each spot and direction, what that push is charged for the walk after it. `None` if no solution makes it.
    after: BySpot<[Option<i32>; 4]>,
    /// What the potentials and the last charge come to at most, in a solved position.
    in_the_end: i32,
    /// The bound at the start.
    pub(super) moves: u32,
}

/// The sum of the boxes' potentials.
#[derive(Clone, Copy, Debug)]
pub(super) struct Total(i32);

impl<'t> Fares<'t> {
    fn new(graph: Rc<PushGraph<'t>>, tariff: &Tariff) -> Self {
        let mut after = graph.layout.table([None; 4]);
        for (push, &(charge, _)) in graph.pushes.iter().zip(&tariff.after) {
            after[push.from][push.direction as usize] = Some(charge);
        }
        let (potentials, at_targets) = tariff.potentials();
        Self { graph, potentials, after, in_the_end: at_targets - tariff.end, moves: whole_moves(tariff.bound()) }
    }

    #[inline]
    fn potential(&self, spot: Spot, squirrel: Spot) -> i32 {
        self.potentials[self.graph.place(spot, squirrel)]
    }

    #[inline]
    pub(super) fn total(&self, boxes: &[Spot], squirrel: Spot) -> Total {
        Total(boxes.iter().map(|&spot| self.potential(spot, squirrel)).sum())
    }

    /// A lower bound on the moves after `push`, in a position with this `total`. `None` if there is no solution then.
    #[inline]
    pub(super) fn moves_after(&self, Total(total): Total, push: Push) -> Option<u32> {
        let layout = self.graph.layout;
        let charge = self.after[push.from][push.direction as usize]?;
        let change = self.potential(push.to(layout), push.from) - self.potential(push.from, push.behind(layout));
        Some(whole_moves(total + change + charge - self.in_the_end))
    }
}
