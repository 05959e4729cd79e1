//! Pulling the boxes away from their targets. Either search here proves the fewest pushes of the start that it finds.

use std::cmp::Reverse;

use fastrand::Rng;

use super::candidate::Candidate;
use super::room::{Goal, RoomSpec, pick};
use crate::analysis::layers::{Layers, State};
use crate::grid::{Cell, Grid};
use crate::puzzle::Square;
use crate::search::{Budget, Stop};
use crate::sokoban::{BoxMove, Layout, Pruning, Reach, Spot, Way, members};

/// The cells that a beam search may flood, as far as can be told beforehand.
const BEAM_EFFORT: usize = 4_000_000;

/// What a search found, and what it took.
pub(super) struct SearchResult {
    /// The best start, and its [`Start::misfits`]. Only one with none makes a level.
    pub(super) farthest: Option<(Candidate, u32)>,
    /// The states, times the floor cells.
    pub(super) work: usize,
}

pub(super) fn layout_of(floor: &Grid<bool>, budget: &Budget) -> Result<Layout, Stop> {
    Layout::of_board(&floor.map(|&is_floor| if is_floor { Square::FLOOR } else { Square::WALL }), Pruning::NONE, budget)
}

/// What is asked of a level's start.
struct Start {
    /// The designer's boxes.
    kept: Vec<u64>,
    /// The targets on which no box is to start.
    cleared: Vec<u64>,
    /// How many boxes will be taken away, and so may stay on targets.
    spare: u32,
}

impl Start {
    fn new(room: &RoomSpec, layout: &Layout, targets: &[u64], spare: usize) -> Self {
        let kept = layout.set(room.kept_boxes.iter().map(|&cell| layout.spot(cell)));
        let cleared = targets.iter().zip(&kept).map(|(targets, kept)| targets & !kept).collect();
        Self { kept, cleared, spare: spare as u32 }
    }

    /// The boxes that are still on targets, and the designer's that are missing.
    fn misfits(&self, boxes: &[u64]) -> u32 {
        let words = boxes.iter().zip(&self.kept).zip(&self.cleared);
        let count = words.map(|((boxes, kept), cleared)| (boxes & cleared | kept & !boxes).count_ones());
        count.sum::<u32>().saturating_sub(self.spare)
    }
}

/// Breadth-first search from the goal, wherever the squirrel ends. A state's depth is its fewest pushes.
/// It takes no further layer once it has `most_states`.
pub(super) fn search_all(
    room: &RoomSpec,
    goal: &Goal,
    most_states: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<SearchResult, Stop> {
    let layout = layout_of(&goal.floor, budget)?;
    let targets = layout.set(goal.targets.iter().map(|&cell| layout.spot(cell)));
    let mut layers = Layers::new(&layout, Way::Pull, &targets, layout.floor(), budget)?;
    while !layers.last_layer().is_empty() && layers.len() < most_states {
        layers.advance(|_, _| true)?;
    }
    let start = Start::new(room, &layout, &targets, 0);
    Ok(farthest(room.board(goal), &layout, &layers, &start, random))
}

/// For rooms with too many states: a beam search that only ever pulls boxes away from a few centres, around
/// which the targets lie.
///
/// A push lowers a box's distance from the nearest centre by at most one, so no solution is shorter than the distance
/// that the boxes have gained, which is the number of pulls.
pub(super) fn search_beam(
    room: &RoomSpec,
    ground: Grid<bool>,
    random: &mut Rng,
    budget: &Budget,
) -> Result<SearchResult, Stop> {
    let layout = layout_of(&ground, budget)?;
    let spots: Vec<Spot> = layout.floor().collect();
    // Some boxes get stuck early, so there are spare ones, and those that come farthest are kept.
    let most_spare = if room.kept_targets.is_empty() && room.kept_boxes.is_empty() { room.boxes / 2 } else { 0 };
    let most_boxes = room.boxes + random.u32(..=most_spare as u32) as usize;
    let boxes_a_centre = random.u32(1..=12) as usize;
    let kept: Vec<Spot> = room.kept_targets.iter().map(|&cell| layout.spot(cell)).collect();
    let new_centres = (0..(most_boxes - kept.len()).div_ceil(boxes_a_centre)).map(|_| pick(random, &spots));
    let centres: Vec<Spot> = new_centres.chain(kept.iter().copied()).collect();
    let mut reach = Reach::new(&layout);
    reach.flood(&layout, centres, |_, _, to| to.is_floor(), |_, _| false);
    let distance = |spot| reach.steps_to(spot).expect("the floor is in one piece");
    let rises = |from: Spot, to: Spot| distance(to) > distance(from);
    let mut lowest_first = spots;
    lowest_first.retain(|spot| !kept.contains(spot) && !room.kept_boxes.contains(&layout.cell(*spot)));
    lowest_first.sort_by_cached_key(|spot| 4 * distance(*spot) + random.u32(..6));
    let targets = place_targets(&layout, &kept, &lowest_first, most_boxes, rises, random);
    let cells: Vec<Cell> = members(&targets).map(|spot| layout.cell(spot)).collect();
    let Some(spare) = cells.len().checked_sub(room.boxes) else {
        return Ok(SearchResult { farthest: None, work: layout.area() });
    };

    let width = (BEAM_EFFORT / (layout.area() * layout.area().isqrt() * room.boxes)).clamp(6, 300);
    let mut layers = Layers::new(&layout, Way::Pull, &targets, layout.floor(), budget)?;
    let start = Start::new(room, &layout, &targets, spare);
    let (mut box_moves, mut choices, mut moved) = (Vec::new(), Vec::new(), targets.clone());
    while !layers.last_layer().is_empty() {
        // Clearing enough targets comes first, since a box on one may soon be shut in. But a squirrel that has shut
        // itself into a nook will not get far, however many it has cleared.
        for parent in layers.open_layer() {
            layers.list_moves(parent, &mut box_moves);
            let is_cramped = members(layers.region(parent)).nth(layout.area() / 4).is_none();
            for &box_move in box_moves.iter().filter(|box_move| rises(box_move.from, box_move.to)) {
                moved.copy_from_slice(layers.boxes(parent));
                box_move.from.toggle(&mut moved);
                box_move.to.toggle(&mut moved);
                let rank =
                    (is_cramped, start.misfits(&moved), gap_to_kept_boxes(room, &layout, &moved), random.u32(..));
                choices.push((rank, parent, box_move));
            }
        }
        choices.sort_by_key(|choice| choice.0);
        for (_, parent, box_move) in choices.drain(..) {
            if layers.last_layer().len() < width {
                layers.follow(parent, box_move)?;
            }
        }
    }
    let board = room.board(&Goal { floor: ground, targets: cells });
    let SearchResult { farthest, work } = farthest(board, &layout, &layers, &start, random);
    let farthest = farthest.map(|(candidate, misfits)| (candidate.keeping_busiest(room.boxes), misfits));
    Ok(SearchResult { farthest, work })
}

/// How far each of the designer's boxes is from the nearest of `boxes`, in all.
fn gap_to_kept_boxes(room: &RoomSpec, layout: &Layout, boxes: &[u64]) -> usize {
    let gap = |kept: &Cell| {
        let cells = members(boxes).map(|spot| layout.cell(spot));
        cells.map(|cell| cell.row.abs_diff(kept.row) + cell.column.abs_diff(kept.column)).min()
    };
    room.kept_boxes.iter().filter_map(gap).sum()
}

/// Up to `count` targets: those `kept`, and the first `spots` from which a box can be pulled outward. Some of the ways
/// out are kept clear of further targets.
fn place_targets(
    layout: &Layout,
    kept: &[Spot],
    spots: &[Spot],
    count: usize,
    rises: impl Fn(Spot, Spot) -> bool,
    random: &mut Rng,
) -> Vec<u64> {
    let (mut targets, mut kept_clear, mut placed) = (layout.set(kept.iter().copied()), layout.set([]), kept.len());
    let crowding = random.u32(..8);
    for &spot in spots {
        let mut exits = BoxMove::all(layout, Way::Pull, spot).filter(|box_move| rises(spot, box_move.to));
        if let Some(exit) = exits.find(|box_move| !box_move.squirrel.iter().any(|spot| spot.is_in(&targets)))
            && placed < count
            && (!spot.is_in(&kept_clear) || random.u32(..8) < crowding)
        {
            spot.put(&mut targets);
            for spot in exit.squirrel.iter() {
                spot.put(&mut kept_clear);
            }
            placed += 1;
        }
    }
    targets
}

impl Candidate {
    /// Keeps the `count` boxes off target that are pushed most, and takes the others away with their targets.
    /// The remaining pushes can still be made, and each still goes inward.
    fn keeping_busiest(mut self, count: usize) -> Self {
        let size = self.grid.size();
        let starts: Vec<Cell> = self.grid.cells_where(|square| square.has(Square::BOX)).collect();
        let (mut ends, mut owners) = (starts.clone(), Vec::new());
        for push in &self.pushes {
            let owner = ends.iter().position(|&cell| cell == push.from).expect("a box is pushed");
            ends[owner] = size.step(push.from, push.direction).expect("it stays on the board");
            owners.push(owner);
        }
        let mut ranking: Vec<usize> = (0..starts.len()).collect();
        let pushes_of = |number| owners.iter().filter(|&&owner| owner == number).count();
        ranking.sort_by_cached_key(|&number| (!self.grid[starts[number]].is_loose_box(), Reverse(pushes_of(number))));
        let (kept, dropped) = ranking.split_at(count);
        for (cell, thing) in
            dropped.iter().flat_map(|&number| [(starts[number], Square::BOX), (ends[number], Square::TARGET)])
        {
            self.grid[cell] = self.grid[cell].without(thing);
        }
        let mut owners = owners.iter();
        self.pushes.retain(|_| owners.next().is_some_and(|owner| kept.contains(owner)));
        self.least_pushes = self.pushes.len();
        self
    }
}

/// The last of the states with the fewest misfits, set up on `grid`.
fn farthest(grid: Grid<Square>, layout: &Layout, layers: &Layers<'_>, start: &Start, random: &mut Rng) -> SearchResult {
    let rank = |state: State| (start.misfits(layers.boxes(state)), Reverse(state));
    let best = (0..layers.last_layer().end).map(rank).min();
    let farthest = best.map(|(misfits, Reverse(state))| (candidate_at(grid, layout, layers, state, random), misfits));
    SearchResult { farthest, work: layers.len() * layout.area() }
}

/// `state` set up on `grid`. Its depth must be its fewest pushes.
pub(super) fn candidate_at(
    grid: Grid<Square>,
    layout: &Layout,
    layers: &Layers<'_>,
    state: State,
    random: &mut Rng,
) -> Candidate {
    let squirrel = pick(random, &members(layers.region(state)).collect::<Vec<_>>());
    let candidate = Candidate::new(grid, layout, members(layers.boxes(state)), squirrel, &layers.pushes(state, 0));
    Candidate { least_pushes: candidate.pushes.len(), ..candidate }
}
