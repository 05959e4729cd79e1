//! Proving a group of boxes lost by searching it alone.
//!
//! Taking a box off the board never makes a position harder. So if a group cannot get to goals on an empty board,
//! even when each box that finds a way out is taken off on the spot, the whole position is lost.

use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{QuickDeadlocks, narrow};
use crate::search::{Budget, Lease, Stop};
use crate::sokoban::position::{Position, REACHED, Scratch};
use crate::sokoban::{BySpot, Layout, Spot};

const MAX_BOXES: usize = 22;
/// A group is searched again, further, each time that it has been met four times as often. So the searches cost
/// about this many positions for each meeting, at worst.
const POSITIONS_A_SIGHTING: u32 = 2;
const MAX_POSITIONS: u32 = 4096;
/// The groups not proved lost are forgotten when there are so many.
const MAX_REMEMBERED: usize = 1 << 20;

/// Some boxes, in ascending order, and the squirrel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Group {
    len: u16,
    squirrel: u16,
    spots: [u16; MAX_BOXES],
}

impl Group {
    fn new(boxes: &[Spot], squirrel: Spot) -> Option<Self> {
        let mut spots = [0; MAX_BOXES];
        let used = spots.get_mut(..boxes.len())?;
        for (slot, spot) in used.iter_mut().zip(boxes) {
            *slot = spot.0 as u16;
        }
        used.sort_unstable();
        Some(Self { len: boxes.len() as u16, squirrel: squirrel.0 as u16, spots })
    }

    fn boxes(&self) -> impl Iterator<Item = Spot> {
        self.spots[..self.len.into()].iter().map(|&spot| Spot(spot.into()))
    }

    fn without(mut self, index: usize) -> Self {
        self.spots.copy_within(index + 1.., index);
        self.spots[MAX_BOXES - 1] = 0;
        Self { len: self.len - 1, ..self }
    }

    fn moved(mut self, index: usize, to: Spot, squirrel: Spot) -> Self {
        self.spots[index] = to.0 as u16;
        self.spots[..self.len.into()].sort_unstable();
        Self { squirrel: squirrel.0 as u16, ..self }
    }

    /// Loads the group, and gives it with the squirrel on the lowest spot that it reaches.
    fn load(self, position: &mut Position) -> Self {
        position.load(self.boxes());
        Self { squirrel: position.flood_reach(Spot(self.squirrel.into())).0 as u16, ..self }
    }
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
    seen: FxHashSet<Group>,
    /// Fewest boxes first, then the oldest.
    open: BinaryHeap<(u16, i32, Group)>,
    children: Vec<Group>,
    members: Vec<Spot>,
    is_member: BySpot<bool>,
    is_exit: BySpot<bool>,
    _scratch: Lease,
    lease: Lease,
}

impl CorralSearch {
    pub(crate) fn new(layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _scratch: budget.lease(layout.len() * 10 + MAX_POSITIONS as usize * 8 * size_of::<Group>())?,
            lease: budget.lease(0)?,
            sightings: FxHashMap::default(),
            seen: FxHashSet::default(),
            open: BinaryHeap::new(),
            children: Vec::new(),
            members: Vec::new(),
            is_member: layout.table(false),
            is_exit: layout.table(false),
        })
    }

    /// Tries the boxes around each corral.
    pub(crate) fn finds_deadlock(&mut self, scratch: &mut Scratch, quick: &mut QuickDeadlocks) -> Result<bool, Stop> {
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
            if self.test_members(scratch, quick, landmark)? {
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
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
        landmark: Spot,
    ) -> Result<bool, Stop> {
        scratch.pace.spend(2 * self.members.len())?;
        for &spot in self.members.iter() {
            self.is_member[spot] = false;
        }
        self.members.retain(|&spot| scratch.position.has_box(spot));
        let group = Group::new(&self.members, scratch.position.spots_in(REACHED)[0]);
        self.members.clear();
        let Some(group) = group.filter(|group| group.len > 1) else { return Ok(false) };
        if self.sightings.len() >= MAX_REMEMBERED {
            self.sightings.clear();
        } else if self.sightings.len() == self.sightings.capacity() {
            self.lease.resize((self.sightings.len() + 4) * 4 * size_of::<(u32, u32)>())?;
        }
        let hash = FxBuildHasher.hash_one((group.spots, landmark)) as u32;
        let sightings = self.sightings.entry(hash).or_insert(0);
        *sightings = sightings.saturating_add(1);
        let limit = sightings.saturating_mul(POSITIONS_A_SIGHTING);
        if !sightings.is_power_of_two() || sightings.ilog2() % 2 == 1 || limit > MAX_POSITIONS {
            return Ok(false);
        }
        let verdict = self.judge(group, limit, scratch, quick)?;
        if verdict == Verdict::Free {
            self.sightings.insert(hash, u32::MAX);
        }
        Ok(verdict == Verdict::Lost)
    }

    /// Searches up to `limit` positions, and learns a pattern if the group is lost.
    fn judge(
        &mut self,
        group: Group,
        limit: u32,
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
    ) -> Result<Verdict, Stop> {
        let verdict = self.search(group, limit, scratch, quick)?;
        if verdict != Verdict::Lost {
            return Ok(verdict);
        }
        // The fewer boxes a pattern has, the more positions it rules out.
        let part = |boxes: &[Spot]| Group::new(boxes, Spot(group.squirrel.into())).expect("a part is no larger");
        let mut boxes = Vec::from_iter(group.boxes());
        boxes.reverse();
        narrow(&mut boxes, |rest| Ok(self.search(part(rest), 2 * limit, scratch, quick)? == Verdict::Lost))?;
        part(&boxes).load(&mut scratch.spare);
        quick.patterns.learn(&scratch.spare)?;
        Ok(verdict)
    }

    fn search(
        &mut self,
        root: Group,
        limit: u32,
        scratch: &mut Scratch,
        quick: &mut QuickDeadlocks,
    ) -> Result<Verdict, Stop> {
        let Scratch { spare: position, macro_moves, pace, .. } = scratch;
        let (tables, layout) = (quick.tables, position.layout);
        self.seen.clear();
        self.open.clear();
        self.open.push((0, 0, root));
        let mut count = 0;
        while let Some((_, _, group)) = self.open.pop() {
            if group.boxes().all(|spot| tables.is_goal[spot]) {
                return Ok(Verdict::Free);
            } else if self.seen.len() >= limit as usize {
                return Ok(Verdict::Unknown);
            }
            let group = group.load(position);
            pace.spend(layout.len())?;
            if !self.seen.insert(group) {
                continue;
            }
            if self.seen.len() == 1 {
                // Goals among the boxes are no way out, unless there is room on them for all.
                let is_roomy =
                    tables.goals.iter().filter(|&&other| position.is_free(other) && !position.reaches(other)).count()
                        > usize::from(group.len);
                for &goal in tables.goals.iter() {
                    self.is_exit[goal] = is_roomy || position.reaches(goal);
                }
            }
            self.children.clear();
            for (index, from) in group.boxes().enumerate() {
                let Some(sides) = tables.sides_to_move(position, from) else { continue };
                position.lift(from);
                let live = Some(&tables.live);
                let exit =
                    macro_moves.explore(position, tables.way, [(from, sides)], live, |state| self.is_exit[state.spot]);
                pace.spend(2 * macro_moves.states().len() + 4 * usize::from(group.len))?;
                if exit.is_break() {
                    self.children.clear();
                    self.children.push(group.without(index));
                    break;
                }
                for state in macro_moves.moves().iter().take_while(|state| state.pushes == 1) {
                    if !quick.is_deadlock(position, state.spot, state.squirrel(layout)) {
                        self.children.push(group.moved(index, state.spot, state.squirrel(layout)));
                    }
                }
                position.put_back(from);
            }
            for &child in &self.children {
                count -= 1;
                self.open.push((u16::MAX - child.len, count, child));
            }
        }
        Ok(Verdict::Lost)
    }
}
