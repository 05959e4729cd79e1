//! Mending a solution of one level so that it solves a similar one.
//!
//! The old solution is cut into macro moves, and the boxes after each are a waypoint. A best-first search over macro
//! moves heads for the waypoints ahead. Where the old solution still works, it makes one move a waypoint and looks at
//! nothing else; elsewhere it reroutes a box, parks it on another cell, or changes the order. It never gives a verdict
//! of unsolvable.

use rustc_hash::FxHashMap;

use super::box_paths::{BoxPath, box_paths};
use super::squares;
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::{Budget, Stop};
use crate::sokoban::best_first::{self, Arrival, BestFirst, Heap, InHand, Look, Node, Policy, Shift, Via};
use crate::sokoban::deadlock::QuickDeadlocks;
use crate::sokoban::position::{Islands, Scratch};
use crate::sokoban::route::{pushes, walk_to_the_end};
use crate::sokoban::{BySpot, Layout, Pruning, Push, Sides, Spot, Way, moves_for};

/// How many waypoints ahead a position is compared with.
const LOOKAHEAD: usize = 10;
/// A box that is not where a waypoint has one counts as so many waypoints still to pass.
const STRAY_BOX_COST: u32 = 2;

/// A solution of another level, on the cells of the level to be solved.
pub(super) struct Guide {
    /// Tried first, as they are.
    pushes: Vec<Push<Cell>>,
    /// Each as the cell on which its box started the level, and the cell to which it takes it.
    macro_moves: Vec<(Cell, Cell)>,
}

impl Guide {
    /// `steps` must be legal in `other`. Between boards of different sizes, the squirrel is taken to have stayed.
    pub(super) fn new(other: &Puzzle, steps: &[Step], puzzle: &Puzzle) -> Self {
        let (from, to, size) = (other.mover(), puzzle.mover(), puzzle.board().size());
        let offset =
            |from: usize, to: usize| if other.board().size() == size { 0 } else { to as isize - from as isize };
        let shift = (offset(from.row, to.row), offset(from.column, to.column));
        let shifted = |push: Push<Cell>| Some(Push { from: size.shifted(push.from, shift)?, ..push });
        let pushes = Vec::from_iter(pushes(other, steps).into_iter().filter_map(shifted));
        let (mut origins, mut macro_moves) = (FxHashMap::default(), Vec::<(Cell, Cell)>::new());
        for push in &pushes {
            let origin = origins.remove(&push.from).unwrap_or(push.from);
            let to = size.step(push.from, push.direction).unwrap_or(push.from);
            origins.insert(to, origin);
            macro_moves.pop_if(|last| last.0 == origin);
            macro_moves.push((origin, to));
        }
        Self { pushes, macro_moves }
    }

    /// The boxes in the order in which they take their turns, each by the cell on which it starts.
    #[cfg(any(feature = "gui", test))]
    pub(super) fn turns(&self) -> impl Iterator<Item = Cell> {
        self.macro_moves.iter().map(|&(origin, _)| origin)
    }

    /// For each two boxes that arrive one after the other in `steps`: that solution with the later box sent first,
    /// and with their targets exchanged.
    pub(super) fn rearrangements(puzzle: &Puzzle, steps: &[Step]) -> impl Iterator<Item = Self> + use<> {
        let (moves, mut paths) = (Self::new(puzzle, steps, puzzle).macro_moves, box_paths(puzzle, steps));
        paths.sort_by_key(|path| path.moves.last().copied());
        (1..paths.len()).flat_map(move |second| {
            let last_move = |path: &BoxPath| moves.iter().rposition(|made| made.0 == path.start()).unwrap_or(0);
            let (earlier, later) = (last_move(&paths[second - 1]), last_move(&paths[second]));
            let (mut overtaking, mut exchanged) = (moves.clone(), moves.clone());
            overtaking[earlier..=later].sort_by_key(|made| made.0 != paths[second].start());
            (exchanged[earlier].1, exchanged[later].1) = (moves[later].1, moves[earlier].1);
            [overtaking, exchanged].map(|macro_moves| Self { pushes: Vec::new(), macro_moves })
        })
    }

    /// The sets of boxes to pass, from the start to the targets. A box or a target that the level no longer has is
    /// replaced by the nearest that the guide has no use for.
    fn waypoints(&self, puzzle: &Puzzle, layout: &Layout) -> Vec<Vec<u64>> {
        let (grid, moves) = (squares(puzzle), &self.macro_moves);
        let ends: FxHashMap<Cell, Cell> = moves.iter().copied().collect();
        let cells = |spots: &[Spot]| Vec::from_iter(spots.iter().map(|&spot| layout.cell(spot)));
        let (mut spare_boxes, mut spare_targets) = (cells(&layout.boxes), cells(&layout.targets));
        spare_boxes.retain(|cell| !ends.contains_key(cell));
        spare_targets.retain(|cell| !spare_boxes.contains(cell) && !ends.values().any(|end| end == cell));
        // Loose boxes are taken before those that are home.
        let take_nearest = |spare: &mut Vec<Cell>, to: Cell| {
            let distance = |cell: Cell| cell.row.abs_diff(to.row) + cell.column.abs_diff(to.column);
            let nearest = (0..spare.len()).min_by_key(|&at| (!grid[spare[at]].is_loose_box(), distance(spare[at])))?;
            Some(spare.swap_remove(nearest))
        };
        let mut places: FxHashMap<Cell, Option<Cell>> = FxHashMap::default();
        let mut boxes = cells(&layout.boxes);
        let as_set = |boxes: &[Cell]| layout.set(boxes.iter().map(|&cell| layout.spot(cell)));
        let mut waypoints = vec![as_set(&boxes)];
        for &(origin, mut to) in moves {
            let place = places.entry(origin).or_insert_with(|| {
                if grid[origin].has(Square::BOX) { Some(origin) } else { take_nearest(&mut spare_boxes, origin) }
            });
            let Some(moved) = boxes.iter_mut().find(|cell| Some(**cell) == *place) else { continue };
            if ends[&origin] == to && !grid[to].has(Square::TARGET) {
                to = take_nearest(&mut spare_targets, to).unwrap_or(to);
            }
            (*moved, *place) = (to, Some(to));
            waypoints.push(as_set(&boxes));
        }
        waypoints.push(layout.set(layout.targets.iter().copied()));
        waypoints
    }
}

/// A solution of the Sokoban level near `guide`, if one is found within `work`, in the units of `Pace`.
/// With no work, only the walks between the pushes change.
pub(super) fn mend(puzzle: &Puzzle, guide: &Guide, work: u64, budget: &Budget) -> Result<Option<Vec<Step>>, Stop> {
    let walked = walk_to_the_end(puzzle, &guide.pushes, budget)?;
    if walked.is_some() || work == 0 {
        return Ok(walked);
    }
    let Some(layout) = &Layout::new(puzzle, Pruning::ALL, budget)? else { return Ok(None) };
    // Following the guide alone would take more than the work allowed, or the board's regions more than 16 bits.
    if (layout.boxes.len() * layout.len()) as u64 > work || layout.len() >= usize::from(u16::MAX) {
        return Ok(None);
    }
    let islands = Islands::new(layout, budget)?;
    let mut scratch = Scratch::new(&islands, budget)?;
    let live = scratch.macro_moves.live_sides(&scratch.position, Way::Push, &layout.targets).clone();
    let mut deadlocks = QuickDeadlocks::with_live(layout, Way::Push, live.clone(), budget)?;
    let _lease = budget.lease(guide.macro_moves.len() * (layout.words() * size_of::<u64>() + 64))?;
    let mut mending = Mending { layout, waypoints: guide.waypoints(puzzle, layout), live, scratch, work };
    let mut search = BestFirst::new(layout, layout.boxes.len(), budget)?;
    let mut queue = Heap::new(budget)?;
    let rank = Rank { estimate: mending.waypoints.len() as u32, is_second_look: false, pushes: 0, waypoint: 0 };
    search.begin(&layout.boxes);
    queue.push(Arrival::start(rank, layout.squirrel))?;
    let best_first::Ending::Goal(last) = search.run(layout, &mut mending, &mut queue, &mut deadlocks)? else {
        return Ok(None);
    };
    let mut pushes = Vec::new();
    for (node, shift) in search.shifts_to(last) {
        mending.append_pushes(search.take_in_hand(layout, node, Via::Revisit), shift, &mut pushes);
    }
    Ok(moves_for(layout, &pushes, budget)?.map(|moves| puzzle.replay(moves).steps))
}

/// The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The waypoints still to pass, with the cost of the stray boxes.
    estimate: u32,
    is_second_look: bool,
    pushes: u32,
    /// The waypoint that gives the estimate.
    waypoint: u32,
}

/// The policy that heads for the waypoints by macro moves.
struct Mending<'a> {
    layout: &'a Layout,
    waypoints: Vec<Vec<u64>>,
    /// The squirrel's sides with which a lone box can still reach a target.
    live: BySpot<Sides>,
    scratch: Scratch<'a>,
    work: u64,
}

impl Mending<'_> {
    /// Gives the lowest spot of the squirrel's region.
    fn load(&mut self, hand: &InHand) -> Spot {
        self.scratch.position.load(hand.boxes.iter().copied());
        self.scratch.position.flood_reach(hand.squirrel)
    }

    fn append_pushes(&mut self, before: &InHand, shift: Shift, pushes: &mut Vec<Push>) {
        self.load(before);
        let Scratch { position, macro_moves, .. } = &mut self.scratch;
        let start = (shift.from, position.reached_sides(shift.from));
        position.lift(shift.from);
        macro_moves.explore_all(position, Way::Push, [start], Some(&self.live));
        position.put_back(shift.from);
        let end = macro_moves.moves().iter().find(|state| state.spot == shift.to && state.side == shift.side);
        macro_moves.append_pushes(Way::Push, *end.expect("the move was found this way"), pushes);
    }
}

impl Policy for Mending<'_> {
    type Rank = Rank;
    type Queue = Heap<Rank>;

    fn pauses(&mut self, _: &Heap<Rank>) -> Result<bool, Stop> {
        let is_spent = self.scratch.pace.total >= self.work;
        self.scratch.pace.spend(16 * self.layout.boxes.len())?;
        Ok(is_spent)
    }

    fn look(&mut self, hand: &InHand, _: Via) -> Result<Look, Stop> {
        if hand.boxes.iter().all(|&spot| self.layout.is_target(spot)) {
            return Ok(Look::Goal);
        }
        self.scratch.pace.spend(self.layout.len())?;
        Ok(Look::Store(self.load(hand)))
    }

    /// The first look tries only the boxes that the next waypoint wants elsewhere, and the second all the others.
    fn expand(
        &mut self,
        hand: &InHand,
        parent: Node,
        arrival: Arrival<Rank>,
        queue: &mut Heap<Rank>,
    ) -> Result<(), Stop> {
        let Scratch { position, macro_moves, pace, .. } = &mut self.scratch;
        let rank = arrival.rank;
        let (first, all) = (rank.waypoint as usize, self.waypoints.len());
        let ahead = &self.waypoints[first..all.min(first + LOOKAHEAD)];
        let strays = |waypoint: &Vec<u64>| hand.boxes.iter().filter(|spot| !spot.is_in(waypoint)).count() as u32;
        let strays: Vec<u32> = ahead.iter().map(strays).collect();
        let next = &ahead[strays.iter().position(|&strays| strays > 0).unwrap_or(0)];
        for &from in hand.boxes.iter().filter(|spot| spot.is_in(next) == rank.is_second_look) {
            let sides = position.reached_sides(from);
            if sides.is_empty() {
                continue;
            }
            position.lift(from);
            macro_moves.explore_all(position, Way::Push, [(from, sides)], Some(&self.live));
            position.put_back(from);
            pace.spend(4 * hand.boxes.len() + macro_moves.states().len() * (8 + ahead.len()))?;
            for state in macro_moves.moves() {
                let estimates = ahead.iter().zip(&strays).zip(first..).map(|((boxes, strays), waypoint)| {
                    let strays = strays + u32::from(from.is_in(boxes)) - u32::from(state.spot.is_in(boxes));
                    ((all - waypoint) as u32 + STRAY_BOX_COST * strays, waypoint as u32)
                });
                let (estimate, waypoint) = estimates.min().expect("a waypoint is never passed beyond the last");
                let rank = Rank { estimate, is_second_look: false, pushes: rank.pushes + state.pushes, waypoint };
                let via = Via::Shift(Shift { from, to: state.spot, side: state.side });
                queue.push(Arrival { rank, parent, via })?;
            }
        }
        if !rank.is_second_look {
            queue.push(Arrival { rank: Rank { is_second_look: true, ..rank }, parent, via: Via::Revisit })?;
        }
        Ok(())
    }
}
