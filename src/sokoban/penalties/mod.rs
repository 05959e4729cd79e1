//! Lower bounds on the excess of a position, by solving an easier puzzle.
//!
//! Take some boxes out of a solution, and the rest is still a solution, with no more excess. So any box may be taken
//! off the board at any time, and what is left still gives a lower bound. The search takes off each box that can go to
//! a target without waste. Only the boxes that are in each other's way remain, and the countless orders in which free
//! boxes could move are never looked at.
//!
//! A group that is found to cost something is cut down to the boxes that matter, and kept as a pattern with that
//! *penalty*, as in the pattern searches of Junghanns and Schaeffer (2001). Each push belongs to one box, so the
//! penalties of patterns with no box in common add up.

mod reduced_costs;
#[cfg(test)]
mod tests;

pub(crate) use reduced_costs::{FAR, ReducedCosts};

use crate::grid::Direction;
use crate::search::{Arena, StateStore, Stop};
use crate::sokoban::deadlock::{Deadlocks, Patterns, PiCorrals, narrow};
use crate::sokoban::position::{BoxState, GoalTables, Position, Scratch};
use crate::sokoban::{BitKey, BoxMove, BySpot, Spot, Way};

/// A limit for a caller that asks again and again. What the search has not finished by then it must walk down to anew.
pub(crate) const POSITIONS_AT_A_TIME: u64 = 1000;
/// The search is recursive, and gives up before its stack would overflow.
const MAX_DEPTH: usize = 600;
/// A pattern's penalty is at most so far above what the search asked about, since more would take longer to confirm.
const MAX_SURPLUS: u32 = 20;
/// A proof of fewer positions is as soon done again as learnt. The tests' small levels would then learn nothing.
const WORTH_LEARNING: u64 = if cfg!(test) { 1 } else { 8 };
const MAX_LEARNING_PERCENT: u64 = 70;

/// What is known of the least excess of a position in the easier puzzle.
#[derive(Clone, Copy, Debug)]
struct Known {
    least: u32,
    most: u32,
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug)]
enum Unknown {
    /// It came to its limit of positions.
    Limit,
    Stopped(Stop),
}

impl From<Stop> for Unknown {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// A push that waits to be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    excess: u32,
    is_other_box: bool,
    from: Spot,
    to: Spot,
    /// Afterwards.
    squirrel: Spot,
}

/// The search, with all that it has proved.
pub(crate) struct Penalties<'a> {
    pub(crate) costs: &'a ReducedCosts,
    scratch: Scratch<'a>,
    deadlocks: Deadlocks<'a>,
    corrals: PiCorrals,
    /// A box leaves the board when it comes to one of these.
    is_exit: BySpot<bool>,
    key: BitKey,
    positions: StateStore,
    known: Arena<Known>,
    patterns: Patterns,
    /// By the number of the pattern.
    penalties: Vec<u32>,
    /// All false between calls.
    is_taken: BySpot<bool>,
    /// The positions expanded so far, and the count at which the present search gives up.
    pub(crate) expanded: u64,
    limit: u64,
    /// How many of them were for cutting groups down.
    expanded_to_learn: u64,
    is_learning: bool,
    depth: usize,
}

impl<'a> Penalties<'a> {
    pub(crate) fn new(costs: &'a ReducedCosts, scratch: Scratch<'a>, deadlocks: Deadlocks<'a>) -> Result<Self, Stop> {
        let (layout, budget) = (scratch.position.layout, scratch.pace.budget);
        let key = BitKey::new(layout);
        Ok(Self {
            costs,
            scratch,
            deadlocks,
            corrals: PiCorrals::new(layout),
            positions: StateStore::new(key.words(), budget)?,
            key,
            is_exit: layout.table(false),
            known: Arena::new(1, budget)?,
            patterns: Patterns::new(budget)?,
            penalties: Vec::new(),
            is_taken: layout.table(false),
            expanded: 0,
            limit: 0,
            expanded_to_learn: 0,
            is_learning: false,
            depth: 0,
        })
    }

    /// From now on, counts only what each box wastes until it first comes to an exit. After a search, exits may only
    /// be taken away: more is then counted, so the lower bounds still hold.
    pub(crate) fn set_exits(&mut self, is_exit: BySpot<bool>) {
        debug_assert!(self.known.len() == 0 || is_exit.iter().zip(self.is_exit.iter()).all(|(new, old)| new <= old));
        self.is_exit = is_exit;
        for number in 0..self.known.len() {
            self.known[number].most = u32::MAX;
        }
    }

    /// The work done so far, in the units of a `Pace`.
    pub(crate) fn work(&self) -> u64 {
        self.scratch.pace.total
    }

    /// A result above `allowed` is a proved lower bound on the excess of the position. Any other only says that the
    /// easier puzzle can be solved within `allowed`. `None` if that takes more than `limit` positions; asking again goes on.
    pub(crate) fn bound(
        &mut self,
        boxes: &[Spot],
        squirrel: Spot,
        allowed: u32,
        limit: u64,
    ) -> Result<Option<u32>, Stop> {
        let outer_limit = std::mem::replace(&mut self.limit, self.expanded + limit);
        let on_board = boxes.iter().copied().filter(|&spot| !self.is_exit[spot]).collect();
        let found = self.search(on_board, squirrel, Spot::WALL, allowed);
        self.limit = outer_limit;
        match found {
            Ok(excess) => Ok(Some(excess)),
            Err(Unknown::Limit) => Ok(None),
            Err(Unknown::Stopped(stop)) => Err(stop),
        }
    }

    /// `moved` is the box that was pushed last, if any.
    fn search(&mut self, mut boxes: Vec<Spot>, squirrel: Spot, moved: Spot, allowed: u32) -> Result<u32, Unknown> {
        let whole = self.enter(&boxes, squirrel)?;
        if let Some(excess) = self.recall(whole, allowed) {
            return Ok(excess);
        }
        let mut number = whole;
        while self.take_off_free_boxes(&mut boxes)? {
            number = self.enter(&boxes, squirrel)?;
            if let Some(excess) = self.recall(number, allowed) {
                return Ok(self.note(whole, excess, allowed));
            }
        }
        if self.expanded >= self.limit || self.depth == MAX_DEPTH {
            return Err(Unknown::Limit);
        }
        self.depth += 1;
        let excess = self.expand(&boxes, squirrel, moved, allowed);
        self.depth -= 1;
        self.note(number, excess?, allowed);
        Ok(self.note(whole, excess?, allowed))
    }

    /// Loads a position, and gives its number.
    fn enter(&mut self, boxes: &[Spot], squirrel: Spot) -> Result<u32, Stop> {
        let Scratch { position, pace, .. } = &mut self.scratch;
        pace.spend(position.layout.len())?;
        position.load(boxes.iter().copied());
        let squirrel = position.flood_reach(squirrel);
        let (number, is_new) = self.positions.insert(self.key.pack(boxes, squirrel))?;
        if is_new {
            self.known.push(&[Known { least: 0, most: u32::MAX }])?;
        }
        if boxes.iter().all(|&spot| self.deadlocks.tables.is_goal[spot]) {
            self.known[number].most = 0;
        }
        Ok(number)
    }

    fn recall(&self, number: u32, allowed: u32) -> Option<u32> {
        let Known { least, most } = self.known[number];
        (least > allowed).then_some(least).or((most <= allowed).then_some(most))
    }

    fn note(&mut self, number: u32, excess: u32, allowed: u32) -> u32 {
        let known = &mut self.known[number];
        if excess > allowed {
            known.least = known.least.max(excess);
        } else {
            known.most = known.most.min(excess);
        }
        excess
    }

    /// Drops the boxes of the loaded position that can be pushed to a target without waste. Gives whether there were any.
    fn take_off_free_boxes(&mut self, boxes: &mut Vec<Spot>) -> Result<bool, Stop> {
        let Scratch { position, macro_moves, pace, .. } = &mut self.scratch;
        let (layout, free, before) = (position.layout, &self.costs.free, boxes.len());
        let GoalTables { way, is_goal, .. } = self.deadlocks.tables;
        let mut work = 0;
        boxes.retain(|&from| {
            let sides = position.reached_sides(from);
            let can_start = |side: Direction| {
                let to = BoxMove::new(layout, *way, from, side).to;
                free[to].has(side) && position.is_free(to)
            };
            if !sides.members().any(can_start) {
                return true;
            }
            position.lift(from);
            let is_end = |state: &BoxState| is_goal[state.spot] | self.is_exit[state.spot];
            let end = macro_moves.explore(position, *way, [(from, sides)], Some(free), is_end);
            work += 2 * macro_moves.states().len() + 4 * before;
            if end.is_continue() {
                position.put_back(from);
            }
            end.is_continue()
        });
        pace.spend(work)?;
        Ok(boxes.len() < before)
    }

    /// As [`Penalties::search`], for the loaded position, which has no free box.
    fn expand(&mut self, boxes: &[Spot], squirrel: Spot, moved: Spot, allowed: u32) -> Result<u32, Unknown> {
        let first = self.expanded;
        self.expanded += 1;
        let (penalty, rest) = self.match_patterns(boxes);
        if penalty > allowed {
            return Ok(penalty);
        }
        self.scratch.position.flood_corrals();
        if self.deadlocks.is_deadlock(&mut self.scratch)? {
            return Ok(FAR);
        }
        let children = self.children(boxes, moved)?;
        if penalty > 0 && rest.len() > 1 {
            let more = self.search(rest, squirrel, moved, allowed - penalty)?;
            if penalty + more > allowed {
                return Ok(penalty + more);
            }
        }
        let mut least = FAR;
        for Child { excess, from, to, squirrel, .. } in children {
            if excess > allowed {
                least = least.min(excess);
                break;
            }
            let after = boxes.iter().map(|&spot| if spot == from { to } else { spot });
            let after = after.filter(|&spot| !self.is_exit[spot]).collect();
            least = least.min(excess + self.search(after, squirrel, to, allowed - excess)?);
            if least <= allowed {
                return Ok(least);
            }
        }
        let cost = self.expanded - first;
        if cost >= WORTH_LEARNING
            && !self.is_learning
            && self.expanded_to_learn * 100 <= self.expanded * MAX_LEARNING_PERCENT
        {
            self.learn(boxes, squirrel, least.min(allowed + MAX_SURPLUS), cost)?;
        }
        Ok(least)
    }

    /// The pushes of the loaded position that are worth trying, the cheapest first.
    fn children(&mut self, boxes: &[Spot], moved: Spot) -> Result<Vec<Child>, Stop> {
        let Scratch { position, pace, .. } = &mut self.scratch;
        let (mut movable, mut children) = (boxes.to_vec(), Vec::new());
        let (layout, way) = (position.layout, self.deadlocks.tables.way);
        let narrowing = if way == Way::Push { self.corrals.narrow(position, &mut movable) } else { 0 };
        pace.spend(narrowing + 16 * boxes.len())?;
        for from in movable {
            for side in position.reached_sides(from).members() {
                let BoxMove { to, room, squirrel: [_, squirrel], .. } = BoxMove::new(layout, way, from, side);
                let is_legal = position.is_free(to) && position.is_free(room);
                if is_legal && !self.deadlocks.quick.is_fatal_move(position, from, side) {
                    let (before, after) = if way == Way::Push { (from, to) } else { (to, from) };
                    let excess = self.costs.excess((before, side), (after, side), 1);
                    children.push(Child { excess, is_other_box: from != moved, from, to, squirrel });
                }
            }
        }
        children.sort_unstable();
        Ok(children)
    }

    /// The total penalty of some patterns in the loaded position that share no box, and the boxes in none of them.
    fn match_patterns(&mut self, boxes: &[Spot]) -> (u32, Vec<Spot>) {
        let mut found: Vec<_> = self
            .patterns
            .all_present(&self.scratch.position)
            .map(|(number, spots)| (self.penalties[number], spots))
            .collect();
        // Greedily, the most penalty for each box first; and again with the greatest penalty of all before those.
        found.sort_unstable_by_key(|(penalty, spots)| std::cmp::Reverse(64 * penalty / spots.len() as u32));
        let greatest = found.iter().max_by_key(|(penalty, spots)| (*penalty, std::cmp::Reverse(spots.len())));
        let mut best = (0, Vec::new());
        for first in [None, greatest] {
            let mut total = 0;
            for (penalty, spots) in first.into_iter().chain(&found) {
                if !spots.iter().any(|&spot| self.is_taken[spot]) {
                    self.is_taken.set_all(spots, true);
                    total += penalty;
                }
            }
            if total > best.0 {
                best = (total, boxes.iter().copied().filter(|&spot| !self.is_taken[spot]).collect());
            }
            self.is_taken.set_all(boxes, false);
        }
        best
    }

    /// Keeps a group whose `penalty` took `cost` positions to prove, without the boxes that play no part in it.
    fn learn(&mut self, boxes: &[Spot], squirrel: Spot, penalty: u32, cost: u64) -> Result<(), Stop> {
        let (first, layout) = (self.expanded, self.scratch.position.layout);
        let (mut group, here) = (boxes.to_vec(), layout.cell(squirrel));
        // Those far from the last push are the least likely to matter.
        group.sort_by_key(|&spot| layout.cell(spot).manhattan(here));
        group.reverse();
        self.is_learning = true;
        let ending = narrow(&mut group, |rest| {
            let nearest_first = Vec::from_iter(rest.iter().rev().copied());
            let bound = self.bound(&nearest_first, squirrel, penalty - 1, 2 * cost + 50);
            bound.map(|bound| bound.is_some_and(|bound| bound >= penalty))
        });
        self.is_learning = false;
        ending?;
        self.expanded_to_learn += self.expanded - first;
        let position: &mut Position = &mut self.scratch.position;
        position.load(group.into_iter().rev());
        position.flood_reach(squirrel);
        self.patterns.learn(position)?;
        self.penalties.push(penalty);
        Ok(())
    }
}
