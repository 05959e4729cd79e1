//! Proving a group of boxes lost by searching it alone.
//!
//! Taking a box off the board never makes a position harder. So if a group cannot get to goals on an empty board,
//! even when each box that finds a way out is taken off on the spot, the whole position is lost.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{QuickDeadlocks, narrow};
use crate::search::{Budget, Lease, Stop};
use crate::sokoban::best_first::{Arrival, BestFirst, Ending, Heap, InHand, Look, Node, Policy, Shift, Via};
use crate::sokoban::position::{GoalTables, REACHED, Scratch};
use crate::sokoban::{BySpot, Layout, Spot};

const MAX_BOXES: usize = 22;
/// A group is searched again, further, each time that it has been met four times as often. So the searches cost
/// about this many positions for each meeting, at worst.
const POSITIONS_A_SIGHTING: u32 = 2;
const MAX_POSITIONS: u32 = 4096;
/// The groups not proved lost are forgotten when there are so many.
const MAX_REMEMBERED: usize = 1 << 20;

/// The fewest boxes come first, and then the oldest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    boxes: u32,
    serial: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Lost,
    Free,
    Unknown,
}

/// Scratch space, and the memory of what was tried.
#[derive(Debug)]
pub(crate) struct CorralSearch {
    /// How often each group that is not proved lost has been met, by its hash. A collision only skips a test.
    sightings: FxHashMap<u32, u32>,
    search: BestFirst<Rank>,
    queue: Heap<Rank>,
    children: Vec<Shift>,
    members: Vec<Spot>,
    is_member: BySpot<bool>,
    is_exit: BySpot<bool>,
    _scratch: Lease,
    lease: Lease,
}

impl CorralSearch {
    pub(crate) fn new(layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _scratch: budget.lease(layout.len() * 10)?,
            lease: budget.lease(0)?,
            sightings: FxHashMap::default(),
            search: BestFirst::new(layout, MAX_BOXES, budget)?,
            queue: Heap::new(budget)?,
            children: Vec::new(),
            members: Vec::new(),
            is_member: layout.table(false),
            is_exit: layout.table(false),
        })
    }

    /// Tries the boxes around each corral.
    pub(crate) fn finds_deadlock(
        &mut self,
        tables: &GoalTables,
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
    ) -> Result<bool, Stop> {
        for corral in scratch.position.corrals() {
            let position = &scratch.position;
            let beside = |spot| position.layout.neighbours(spot).into_iter().filter(|&other| position.has_box(other));
            for spot in position.spots_in(corral).iter().flat_map(|&spot| beside(spot)) {
                self.add(spot);
            }
            for index in 0..self.members.len() {
                for spot in beside(self.members[index]) {
                    self.add(spot);
                }
            }
            let landmark = position.spots_in(corral)[0];
            if self.test_members(landmark, tables, scratch, quick)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn add(&mut self, spot: Spot) {
        if !std::mem::replace(&mut self.is_member[spot], true) {
            self.members.push(spot);
        }
    }

    /// Searches the boxes among the members, unless that was done before, and empties the list.
    /// `landmark` is a spot that the squirrel cannot reach, which tells cheaply which side of them it is on.
    fn test_members(
        &mut self,
        landmark: Spot,
        tables: &GoalTables,
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
    ) -> Result<bool, Stop> {
        scratch.pace.spend(2 * self.members.len())?;
        for &spot in self.members.iter() {
            self.is_member[spot] = false;
        }
        self.members.retain(|&spot| scratch.position.has_box(spot));
        let len = self.members.len();
        if !(2..=MAX_BOXES).contains(&len) {
            self.members.clear();
            return Ok(false);
        }
        let mut spots = [0; MAX_BOXES];
        for (slot, spot) in spots.iter_mut().zip(self.members.drain(..)) {
            *slot = spot.0 as u16;
        }
        spots[..len].sort_unstable();
        if self.sightings.len() >= MAX_REMEMBERED {
            self.sightings.clear();
        } else if self.sightings.len() == self.sightings.capacity() {
            self.lease.resize((self.sightings.len() + 4) * 4 * size_of::<(u32, u32)>())?;
        }
        let hash = FxBuildHasher.hash_one((spots, landmark)) as u32;
        let sightings = self.sightings.entry(hash).or_insert(0);
        *sightings = sightings.saturating_add(1);
        let limit = sightings.saturating_mul(POSITIONS_A_SIGHTING);
        if !sightings.is_power_of_two() || sightings.ilog2() % 2 == 1 || limit > MAX_POSITIONS {
            return Ok(false);
        }
        let group = spots.map(|spot| Spot(spot.into()));
        let verdict = self.judge(&group[..len], limit, tables, scratch, quick)?;
        if verdict == Verdict::Free {
            self.sightings.insert(hash, u32::MAX);
        }
        Ok(verdict == Verdict::Lost)
    }

    /// Searches up to `limit` positions, and learns a pattern if the group is lost.
    fn judge(
        &mut self,
        group: &[Spot],
        limit: u32,
        tables: &GoalTables,
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
    ) -> Result<Verdict, Stop> {
        let verdict = self.search(group, limit, tables, scratch, quick)?;
        if verdict != Verdict::Lost {
            return Ok(verdict);
        }
        // The fewer boxes a pattern has, the more positions it rules out.
        let mut pattern = Vec::from_iter(group.iter().rev().copied());
        narrow(&mut pattern, |rest| Ok(self.search(rest, 2 * limit, tables, scratch, quick)? == Verdict::Lost))?;
        scratch.spare.load(pattern.into_iter().rev());
        scratch.spare.flood_reach(scratch.position.spots_in(REACHED)[0]);
        quick.patterns.learn(&scratch.spare)?;
        Ok(verdict)
    }

    /// Searches `group` with the squirrel of `scratch.position`.
    fn search(
        &mut self,
        group: &[Spot],
        limit: u32,
        tables: &GoalTables,
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
    ) -> Result<Verdict, Stop> {
        let Self { search, queue, children, is_exit, .. } = self;
        let layout = scratch.position.layout;
        let rank = Rank { boxes: group.len() as u32, serial: 0 };
        search.begin(group);
        queue.clear();
        queue.push(Arrival::start(rank, scratch.position.spots_in(REACHED)[0]))?;
        let mut escape = Escape { tables, scratch, is_exit, children, positions_left: limit, serial: 0 };
        Ok(match search.run(layout, &mut escape, queue, quick)? {
            Ending::Goal(_) => Verdict::Free,
            Ending::Exhausted => Verdict::Lost,
            Ending::Unfinished => Verdict::Unknown,
        })
    }
}

/// The policy that takes off each box that finds a way out, and otherwise tries every single move.
struct Escape<'a, 'b> {
    tables: &'a GoalTables,
    /// The position in hand is loaded into the spare one.
    scratch: &'a mut Scratch<'b>,
    is_exit: &'a mut BySpot<bool>,
    children: &'a mut Vec<Shift>,
    positions_left: u32,
    serial: u32,
}

impl Escape<'_, '_> {
    /// Goals among the boxes are no way out, unless there is room on them for all.
    fn mark_exits(&mut self) {
        let position = &self.scratch.spare;
        let shut_in = self.tables.goals.iter().filter(|&&goal| position.is_free(goal) && !position.reaches(goal));
        let is_roomy = shut_in.count() > position.boxes().len();
        for &goal in &self.tables.goals {
            self.is_exit[goal] = is_roomy || position.reaches(goal);
        }
    }
}

impl Policy for Escape<'_, '_> {
    type Rank = Rank;
    type Queue = Heap<Rank>;

    fn look(&mut self, hand: &InHand, _: Via) -> Result<Look, Stop> {
        if hand.boxes.iter().all(|&spot| self.tables.is_goal[spot]) {
            return Ok(Look::Goal);
        } else if self.positions_left == 0 {
            return Ok(Look::GiveUp);
        }
        let Scratch { spare: position, pace, .. } = self.scratch;
        pace.spend(position.layout.len())?;
        position.load(hand.boxes.iter().copied());
        Ok(Look::Store(position.flood_reach(hand.squirrel)))
    }

    fn expand(
        &mut self,
        hand: &InHand,
        parent: Node,
        arrival: Arrival<Rank>,
        queue: &mut Heap<Rank>,
    ) -> Result<(), Stop> {
        if matches!(arrival.via, Via::Start(_)) {
            self.mark_exits();
        }
        self.positions_left -= 1;
        self.children.clear();
        let Scratch { spare: position, macro_moves, pace, .. } = self.scratch;
        let tables = self.tables;
        let mut enqueue = |boxes: u32, via: Via| {
            self.serial += 1;
            queue.push(Arrival { rank: Rank { boxes, serial: self.serial }, parent, via })
        };
        for &from in &hand.boxes {
            let Some(sides) = tables.sides_to_move(position, from) else { continue };
            position.lift(from);
            let live = Some(&tables.live);
            let exit =
                macro_moves.explore(position, tables.way, [(from, sides)], live, |state| self.is_exit[state.spot]);
            pace.spend(2 * macro_moves.states().len() + 4 * hand.boxes.len())?;
            if exit.is_break() {
                return enqueue(arrival.rank.boxes - 1, Via::Removal(from));
            }
            let single_moves = macro_moves.moves().iter().take_while(|state| state.pushes == 1);
            self.children.extend(single_moves.map(|state| Shift { from, to: state.spot, side: state.side }));
            position.put_back(from);
        }
        self.children.iter().try_for_each(|&shift| enqueue(arrival.rank.boxes, Via::Shift(shift)))
    }
}
