//! A backward search for a start whose boxes are in each other's way. It does not prove the fewest pushes.
//!
//! As Bento, Pereira and Lelis do ("Procedural Generation of Initial States of Sokoban", IJCAI 2019), it prefers
//! positions that are novel and that have conflicts between boxes. A move pulls one box any distance.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::backward::layout_of;
use super::candidate::Candidate;
use super::conflicts::Conflicts;
use super::room::{RoomSpec, pick};
use crate::grid::Grid;
use crate::puzzle::Square;
use crate::search::{Arena, Budget, Lease, MILLISECOND, StateStore, Stop, Work, path_to};
use crate::sokoban::position::{Islands, REACHED, Scratch};
use crate::sokoban::{BySpot, Layout, Push, Spot, Way, box_distances, members};

/// For all the searches of [`starts`]. None is begun with less than [`LEAST_EFFORT`] left.
const EFFORT: Work = 700 * MILLISECOND;
const LEAST_EFFORT: Work = 60 * MILLISECOND;
/// What it takes to judge a start.
const WORK_A_START: Work = 40 * MILLISECOND;
/// [`starts_beyond`] begins after one part in so many of the solution.
const OPENING_DIVISOR: usize = 4;
/// Positions with more regions of free floor than this share their queues.
const MOST_REGIONS: usize = 5;
/// Of a position's moves, so many are kept for each queue.
const MOVES_A_QUEUE: usize = 6;

/// A box is pulled to at most so many places, the nearest. Only a very large room has more.
const MOST_ENDS: usize = 400;
/// How often the next pull comes from a queue with about the fewest misfits, in percent.
const FOCUS: u32 = 70;
/// A search ends after so much work without a gain, times the floor cells and the square of the boxes.
const PATIENCE: usize = 300;

/// What a position's features add to its worth. Each search draws its own weights from the ranges.
const CONFLICT_WORTH: i32 = 300;
const DISTANCE_WORTH: RangeInclusive<i32> = 1..=8;
const REGION_WORTH: RangeInclusive<i32> = 0..=60;
/// A box on a target may be a conflict too, so this outweighs one.
const MISFIT_WORTH: i32 = -400;
const PULL_WORTH: i32 = -3;
/// What a pull's promise gains by novelty, and at most by chance.
const NOVELTY_PROMISE: i32 = 50;
const CHANCE_PROMISE: i32 = 100;

/// One box is pulled from a stored position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pull {
    /// A guess at the worth of the position that it leads to.
    promise: i32,
    parent: u32,
    from: Spot,
    to: Spot,
    /// Where the squirrel ends.
    squirrel: Spot,
}

#[derive(Clone, Copy)]
struct Node {
    /// `None` where the search begins.
    reached_by: Option<Pull>,
    squirrel: Spot,
    depth: i32,
}

/// The starts that a fixed effort finds for the targets of `room`. With no boxes to keep, it is empty only if there is
/// no start.
pub(super) fn starts(room: &RoomSpec, random: &mut Rng, budget: &Budget) -> Result<Vec<Candidate>, Stop> {
    searches(room, &room.board(&room.drawn_goal()), None, random, budget)
}

/// As [`starts`], by pulling on from a position early in the solution of `origin`. Its start would not do, as
/// the search for it ended where no more pulls could be made.
pub(super) fn starts_beyond(
    room: &RoomSpec,
    origin: &Candidate,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Candidate>, Stop> {
    let (made, rest) = origin.pushes.split_at(origin.pushes.len().div_ceil(OPENING_DIVISOR));
    let mut position = origin.grid.clone();
    for push in made {
        let to = position.size().step(push.from, push.direction).expect("a box stays on the board");
        position = position.map(|square| square.without(Square::SQUIRREL));
        position[push.from] = position[push.from].without(Square::BOX).with(Square::SQUIRREL);
        position[to] |= Square::BOX;
    }
    let mut found = searches(room, &room.emptied(&position), Some(&position), random, budget)?;
    for start in &mut found {
        start.pushes.extend(rest);
    }
    Ok(found)
}

/// `board` has no boxes in `room`. The pulls begin at `origin`, or else with the targets filled.
fn searches(
    room: &RoomSpec,
    board: &Grid<Square>,
    origin: Option<&Grid<Square>>,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Candidate>, Stop> {
    let (mut found, mut left) = (Vec::new(), EFFORT);
    while left >= LEAST_EFFORT {
        let (start, work) = search(room, board, origin, left, random, budget)?;
        found.extend(start);
        left = left.saturating_sub(work + WORK_A_START);
    }
    Ok(found)
}

/// The best start of one search, and the work that it took.
fn search(
    room: &RoomSpec,
    board: &Grid<Square>,
    origin: Option<&Grid<Square>>,
    effort: Work,
    random: &mut Rng,
    budget: &Budget,
) -> Result<(Option<Candidate>, Work), Stop> {
    let layout = &layout_of(&room.floor_of(board), budget)?;
    let spots_with =
        |thing, grid: &Grid<Square>| Vec::from_iter(layout.floor().filter(|&spot| grid[layout.cell(spot)].has(thing)));
    let targets = spots_with(Square::TARGET, board);
    let kept = Vec::from_iter(room.kept_boxes.iter().map(|&cell| layout.spot(cell)));
    let islands = Islands::new(layout, budget)?;
    let mut scratch = Scratch::new(&islands, budget)?;
    let most_misfits = targets.len() + kept.len();
    let tables_bytes = layout.len() * (most_misfits + 1 + Conflicts::BYTES_A_SPOT);
    let pulls_bytes = 2 * targets.len() * MOST_ENDS.min(4 * layout.len()) * size_of::<(usize, Pull)>();
    let mut search = Search {
        lease: budget.lease(tables_bytes + pulls_bytes)?,
        layout,
        distance_worth: random.i32(DISTANCE_WORTH),
        region_worth: random.i32(REGION_WORTH),
        clears_first: random.u32(..3) == 0,
        distances: box_distances(layout, Way::Pull, targets.iter().copied()),
        is_target: layout.marks(&targets),
        is_kept: layout.marks(&kept),
        kept,
        conflicts: Conflicts::new(&targets, &mut scratch),
        scratch,
        positions: StateStore::new(layout.words() + 1, budget)?,
        nodes: Arena::new(1, budget)?,
        queues: vec![BinaryHeap::new(); (most_misfits + 1) * MOST_REGIONS],
        is_seen: vec![layout.table(false); most_misfits + 1],
        best: None,
        improved_at: 0,
        random,
    };
    let (boxes, squirrels) = match origin {
        Some(origin) => (spots_with(Square::BOX, origin), spots_with(Square::SQUIRREL, origin)),
        None => (targets.clone(), search.scratch.regions_around(&targets)),
    };
    for squirrel in squirrels {
        search.visit(&boxes, Node { reached_by: None, squirrel, depth: 0 })?;
    }
    let patience = (PATIENCE * layout.len()) as Work * (targets.len() as Work).pow(2);
    while search.may_go_on(effort, patience)
        && let Some(pull) = search.next_pull()
    {
        let moved = |spot| if spot == pull.from { pull.to } else { spot };
        let boxes = Vec::from_iter(search.boxes(pull.parent).map(moved));
        let depth = search.nodes[pull.parent].depth + 1;
        search.visit(&boxes, Node { reached_by: Some(pull), squirrel: pull.squirrel, depth })?;
    }
    let start = search.best.map(|(_, node)| search.candidate(node, board)).transpose()?;
    Ok((start, search.scratch.pace.total))
}

struct Search<'a> {
    layout: &'a Layout,
    distance_worth: i32,
    region_worth: i32,
    /// Whether conflicts count only once there is no misfit. Earlier ones may shut boxes in on their targets.
    clears_first: bool,
    /// A lone box's pushes to the nearest target.
    distances: BySpot<u32>,
    is_target: BySpot<bool>,
    /// The designer's boxes.
    kept: Vec<Spot>,
    is_kept: BySpot<bool>,
    conflicts: Conflicts,
    scratch: Scratch<'a>,
    /// The set of boxes, and then the lowest spot of the squirrel's region.
    positions: StateStore,
    nodes: Arena<Node>,
    /// The pulls not yet tried, by the misfits and then the regions that they lead to. So pulls that shut the
    /// squirrel in, however promising, never crowd out those that keep the way to the targets open.
    queues: Vec<BinaryHeap<Pull>>,
    /// By the misfits, the spots to which a box has been pulled.
    is_seen: Vec<BySpot<bool>>,
    /// The worth and the number of the best start.
    best: Option<(i32, u32)>,
    /// The work that had been done when that was found.
    improved_at: Work,
    random: &'a mut Rng,
    lease: Lease,
}

impl Search<'_> {
    fn boxes(&self, node: u32) -> impl Iterator<Item = Spot> {
        members(&self.positions.key(node)[..self.layout.words()])
    }

    /// What a box on `spot` adds to the misfits: the boxes on targets, and the designer's that are missing.
    fn misfit(&self, spot: Spot) -> isize {
        if self.is_kept[spot] { -1 } else { self.is_target[spot].into() }
    }

    /// A search that has not improved for `patience` is caught in one kind of tangle, and a new one does better.
    fn may_go_on(&self, effort: Work, patience: Work) -> bool {
        let work = self.scratch.pace.total;
        match self.best {
            Some(_) => work < effort.min(self.improved_at + patience),
            None => work < effort || self.kept.is_empty(),
        }
    }

    /// Mostly from a queue with about the fewest misfits.
    fn next_pull(&mut self) -> Option<Pull> {
        let mut open = Vec::from_iter((0..self.queues.len()).filter(|&queue| !self.queues[queue].is_empty()));
        let fewest_misfits = open.first()? / MOST_REGIONS;
        if self.random.u32(..100) < FOCUS {
            open.retain(|queue| queue / MOST_REGIONS <= fewest_misfits + 1);
        }
        self.queues[pick(self.random, &open)].pop()
    }

    /// Stores a position if it is new, and queues its pulls.
    fn visit(&mut self, boxes: &[Spot], node: Node) -> Result<(), Stop> {
        let Scratch { position, pace, .. } = &mut self.scratch;
        pace.spend(self.layout.len() + 8 * boxes.len() + self.queues.len() / 2)?;
        position.load(boxes.iter().copied());
        let mut key = self.layout.set(boxes.iter().copied());
        key.push(position.flood_reach(node.squirrel).0.into());
        let (number, is_new) = self.positions.insert(&key)?;
        if !is_new {
            return Ok(());
        }
        self.nodes.push(&[node])?;
        position.flood_corrals();
        let regions = position.region_count();
        let misfits = self.kept.len().saturating_add_signed(boxes.iter().map(|&spot| self.misfit(spot)).sum());
        if let Some(pull) = node.reached_by {
            self.is_seen[misfits][pull.to] = true;
        }
        let conflicts = if self.clears_first && misfits > 0 {
            0
        } else {
            self.conflicts.count(boxes, node.squirrel, &mut self.scratch)?
        };
        let distance: u32 = boxes.iter().map(|&spot| self.distances[spot]).sum();
        let worth = CONFLICT_WORTH * conflicts as i32
            + self.distance_worth * distance as i32
            + self.region_worth * regions as i32
            + MISFIT_WORTH * misfits as i32
            + PULL_WORTH * node.depth;
        let is_start = distance > 0 && self.kept.iter().all(|spot| spot.is_in(&key));
        if is_start && self.best.is_none_or(|(best, _)| worth > best) {
            (self.best, self.improved_at) = (Some((worth, number)), self.scratch.pace.total);
        }
        self.queue_pulls(boxes, number, worth, misfits, regions)
    }

    /// For the position that is loaded.
    fn queue_pulls(
        &mut self,
        boxes: &[Spot],
        parent: u32,
        worth: i32,
        misfits: usize,
        regions: usize,
    ) -> Result<(), Stop> {
        let mut pulls = Vec::new();
        for &from in boxes {
            let Scratch { position, macro_moves, pace, .. } = &mut self.scratch;
            let sides = position.reached_sides(from);
            if sides.is_empty() {
                continue;
            }
            position.lift(from);
            let ends = Cell::new(0);
            let is_last = |_: &_| ends.replace(ends.get() + 1) == MOST_ENDS;
            let _ = macro_moves.explore(position, Way::Pull, [(from, sides)], None, is_last);
            position.put_back(from);
            pace.spend(10 * macro_moves.states().len() + 6 * boxes.len())?;
            let macro_moves = &self.scratch.macro_moves;
            let other_regions = regions - usize::from(macro_moves.states()[0].cut.regions);
            for end in macro_moves.moves() {
                let misfits = misfits.saturating_add_signed(self.misfit(end.spot) - self.misfit(from));
                let regions = other_regions + usize::from(end.cut.regions);
                let gain = self.distances[end.spot] as i32 - self.distances[from] as i32;
                let novelty = if self.is_seen[misfits][end.spot] { 0 } else { NOVELTY_PROMISE };
                let promise = worth + self.distance_worth * gain + novelty + self.random.i32(0..=CHANCE_PROMISE);
                let queue = misfits * MOST_REGIONS + regions.clamp(1, MOST_REGIONS) - 1;
                pulls.push((queue, Pull { promise, parent, from, to: end.spot, squirrel: end.squirrel(self.layout) }));
            }
        }
        pulls.sort_unstable_by_key(|&entry| Reverse(entry));
        for of_one_queue in pulls.chunk_by(|first, second| first.0 == second.0) {
            // A heap may be half empty.
            self.lease.grow(2 * of_one_queue.len().min(MOVES_A_QUEUE) * size_of::<Pull>())?;
            for &(queue, pull) in of_one_queue.iter().take(MOVES_A_QUEUE) {
                self.queues[queue].push(pull);
            }
        }
        Ok(())
    }

    fn candidate(&mut self, node: u32, board: &Grid<Square>) -> Result<Candidate, Stop> {
        let mut pushes: Vec<Push> = Vec::new();
        for pull in path_to(node, |node| self.nodes[node].reached_by.map(|pull| (pull.parent, pull))) {
            let boxes = Vec::from_iter(self.boxes(pull.parent));
            let Scratch { position, macro_moves, pace, .. } = &mut self.scratch;
            position.load(boxes);
            position.flood_reach(self.nodes[pull.parent].squirrel);
            let sides = position.reached_sides(pull.from);
            position.lift(pull.from);
            let end = macro_moves.explore(position, Way::Pull, [(pull.from, sides)], None, |end| {
                end.spot == pull.to && end.squirrel(self.layout) == pull.squirrel
            });
            position.put_back(pull.from);
            macro_moves.append_pushes(Way::Pull, end.break_value().expect("a stored pull can be made"), &mut pushes);
            pace.spend(3 * self.layout.len())?;
        }
        pushes.reverse();
        let boxes = Vec::from_iter(self.boxes(node));
        let position = &mut self.scratch.position;
        position.load(boxes.iter().copied());
        position.flood_reach(self.nodes[node].squirrel);
        let squirrel = pick(self.random, position.spots_in(REACHED));
        let least_pushes = boxes.iter().map(|&spot| self.distances[spot] as usize).sum();
        Ok(Candidate {
            least_pushes,
            ..Candidate::new(board.clone(), self.layout, boxes.into_iter(), squirrel, &pushes)
        })
    }
}
