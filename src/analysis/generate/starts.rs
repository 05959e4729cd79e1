//! Starts for a room whose targets are all given.

use std::cmp::Reverse;

use fastrand::Rng;

use super::backward::{candidate_at, search_beam};
use super::candidate::{Candidate, Rated};
use super::room::RoomSpec;
use super::tangle;
use crate::analysis::layers::{Layers, State};
use crate::grid::Grid;
use crate::puzzle::Square;
use crate::search::{Budget, Lease, Stop};
use crate::sokoban::{Layout, Way, members};

/// The work of listing all starts, in states times floor cells.
const MOST_LISTING_WORK: usize = 20_000_000;
/// How many of the listed starts an attempt rates roughly.
const SAMPLES: usize = 24;
/// The share of its rating that a start forfeits if any box is on a target, and the further share if all were.
const COST_OF_ANY_ON_TARGET: f64 = 0.04;
const COST_OF_ALL_ON_TARGETS: f64 = 0.12;

pub(super) struct Starts<'a> {
    room: &'a RoomSpec,
    layout: &'a Layout,
    /// With no boxes or squirrel.
    board: Grid<Square>,
    exist: bool,
    /// `None` if there are too many.
    list: Option<List<'a>>,
}

/// Every position from which the targets can be filled.
struct List<'a> {
    layers: Layers<'a>,
    /// The states that are not solved and have the designer's boxes, in two orders: the farthest from solved first,
    /// and those with the fewest boxes on targets first.
    orders: [Vec<State>; 2],
    _lease: Lease,
}

impl<'a> Starts<'a> {
    /// `layout` is the floor of `room`.
    pub(super) fn new(room: &'a RoomSpec, layout: &'a Layout, budget: &'a Budget) -> Result<Self, Stop> {
        let targets = layout.set(room.kept_targets.iter().map(|&cell| layout.spot(cell)));
        let mut layers = Layers::new(layout, Way::Pull, &targets, layout.floor(), budget)?;
        let solved_states = layers.len() as State;
        layers.advance(|_, _| true)?;
        let exist = !layers.last_layer().is_empty();
        let board = room.board(&room.drawn_goal());
        let mut box_moves = Vec::new();
        while !layers.last_layer().is_empty() {
            for parent in layers.open_layer() {
                if layers.len() * layout.area() > MOST_LISTING_WORK {
                    return Ok(Self { room, layout, board, exist, list: None });
                }
                layers.list_moves(parent, &mut box_moves);
                box_moves.iter().try_for_each(|&box_move| layers.follow(parent, box_move))?;
            }
        }
        let lease = budget.lease(layers.len() * 6 * size_of::<State>())?;
        let kept = Vec::from_iter(room.kept_boxes.iter().map(|&cell| layout.spot(cell)));
        let has_kept = |state: &State| kept.iter().all(|spot| spot.is_in(layers.boxes(*state)));
        let farthest = Vec::from_iter((solved_states..layers.len() as State).rev().filter(has_kept));
        let mut clearest = farthest.clone();
        let on_targets = |state| members(layers.boxes(state)).filter(|spot| spot.is_in(&targets)).count() as u32;
        clearest.sort_by_cached_key(|&state| (on_targets(state), Reverse(state)));
        let list = List { layers, orders: [farthest, clearest], _lease: lease };
        Ok(Self { room, layout, board, exist, list: Some(list) })
    }

    /// Whether any box can be pulled off its target. If not, no push can be the last of a solution.
    pub(super) fn exist(&self) -> bool {
        self.exist
    }

    /// Starts from the random numbers of `seed`. The most promising one is rated.
    pub(super) fn candidates(&self, min_pushes: usize, seed: u64, budget: &Budget) -> Result<Vec<Rated>, Stop> {
        let random = &mut Rng::with_seed(seed);
        let found = match &self.list {
            Some(list) => self.sample(list, random),
            None => {
                let mut found = tangle::starts(self.room, random, budget)?;
                // Among hundreds of boxes, only this search gets far.
                let long = search_beam(self.room, self.room.drawn_goal().floor, random, budget)?.farthest;
                found.extend(long.filter(|&(_, misfits)| misfits == 0).map(|(candidate, _)| candidate));
                found
            }
        };
        rate_most_promising(self.room, found, min_pushes, budget)
    }

    /// Some of the listed starts, mostly from early in their orders.
    fn sample(&self, list: &List<'_>, random: &mut Rng) -> Vec<Candidate> {
        let mut states = Vec::new();
        for order in list.orders.iter().filter(|order| !order.is_empty()).cycle().take(SAMPLES) {
            // Each power of two is as likely as the next.
            let among = order.len().min(2 << random.u32(..=order.len().ilog2()));
            states.push(order[random.u32(..among as u32) as usize]);
        }
        // If this one has too few pushes, all have.
        states.extend(list.orders[0].first());
        states.sort();
        states.dedup();
        let set_up = |state| candidate_at(self.board.clone(), self.layout, &list.layers, state, random);
        states.into_iter().map(set_up).collect()
    }
}

/// All of `found`, of which the one with the best rough score is rated.
pub(super) fn rate_most_promising(
    room: &RoomSpec,
    found: Vec<Candidate>,
    min_pushes: usize,
    budget: &Budget,
) -> Result<Vec<Rated>, Stop> {
    let longest = found.iter().map(|candidate| candidate.least_pushes).max().unwrap_or(0);
    let merit = |score, candidate: &Candidate| {
        score * share_for_targets(room, candidate) * share_for_length(longest, candidate)
    };
    let mut rated = Vec::new();
    for mut candidate in found {
        if !candidate.is_proved() {
            candidate.trim(budget)?;
        }
        let may_be_long_enough = candidate.pushes.len() >= min_pushes;
        rated.push((may_be_long_enough, merit(candidate.rough_score(budget)?, &candidate), candidate));
    }
    rated.sort_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
    let Some((.., mut best)) = rated.pop() else { return Ok(Vec::new()) };
    let best_merit = merit(best.difficulty(budget)?.score(), &best);
    Ok(rated.into_iter().map(|(.., candidate)| (0.0, candidate)).chain([(best_merit, best)]).collect())
}

/// A start may leave boxes on targets, but has to be harder for it.
fn share_for_targets(room: &RoomSpec, candidate: &Candidate) -> f64 {
    match room.boxes_put_on_targets(&candidate.grid) {
        0 => 1.0,
        count => 1.0 - COST_OF_ANY_ON_TARGET - COST_OF_ALL_ON_TARGETS * count as f64 / room.boxes as f64,
    }
}

/// The rating rewards a long walk to a single push. So a start with under half the pushes of the `longest` counts less.
fn share_for_length(longest: usize, candidate: &Candidate) -> f64 {
    (2.0 * candidate.pushes.len() as f64 / longest as f64).min(1.0)
}
