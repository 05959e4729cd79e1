//! A level as the engines get it.

use std::borrow::Cow;

use crate::puzzle::{Board, Puzzle, Square};
use crate::search::{Budget, Stop};
use crate::sokoban::bitboard::Packing;
use crate::sokoban::{Freeze, Layout, Pruning, Way, box_distances};
use crate::solver::Count;
use crate::solver::sokoban::any::Meetings;

/// With up to 2 to this power of ways to place the boxes, the search from both ends may find the first solution.
const MAX_BITS_TO_SEEK: f64 = 40.0;
/// With up to so many it is the likeliest to prove the optimum.
const MAX_BITS_TO_PROVE: f64 = 36.0;
/// It tries every order of the pushes, so for the fewest pushes either those or the orders must be fewer still.
const MAX_BITS_OF_ORDERS: f64 = 24.0;

/// A level that is neither solved nor plainly lost. Each box that can never move has become a wall, and the same moves
/// solve it as before.
pub(in crate::solver::sokoban) struct Prepared<'a> {
    pub(in crate::solver::sokoban) puzzle: Cow<'a, Puzzle>,
    pub(in crate::solver::sokoban) layout: Layout,
    /// `None` with one box, and on a board that is too large for a bitboard.
    pub(in crate::solver::sokoban) packing: Option<Packing>,
    pub(in crate::solver::sokoban) meetings: Meetings,
    /// The logarithm of the number of ways to place the boxes.
    placement_bits: f64,
    has_few_orders: bool,
}

impl<'a> Prepared<'a> {
    /// `None` if a box is stuck. The puzzle must not be solved.
    pub(super) fn new(puzzle: &'a Puzzle, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut puzzle = Cow::Borrowed(puzzle);
        if puzzle.board().count(Square::BOX) == 1 {
            // One box finds its dead squares with its distances, and its walks are too short to stray into dead ends.
            let layout = Layout::new(&puzzle, Pruning::NONE, budget)?;
            return Ok(layout.map(|layout| Self::of(puzzle, layout)));
        }
        loop {
            let Some(layout) = Layout::new(&puzzle, Pruning::ALL, budget)? else { return Ok(None) };
            let _freezing = budget.lease(Freeze::most_bytes(&layout))?;
            let mut freeze = Freeze::new(&layout);
            let frozen = freeze.at_start(&layout);
            if frozen.is_empty() {
                return Ok(Some(Self::of(puzzle, layout)));
            }
            if frozen.iter().any(|&spot| !layout.is_target(spot)) {
                return Ok(None);
            }
            let mut grid = puzzle.board().squares().expect("a Sokoban level has squares").clone();
            for &spot in frozen {
                grid[layout.cell(spot)] = Square::WALL;
            }
            puzzle =
                Cow::Owned(Board::Sokoban(grid).check().expect("a box and its target less leave a box off target"));
        }
    }

    fn of(puzzle: Cow<'a, Puzzle>, layout: Layout) -> Self {
        let packing = if layout.boxes.len() == 1 { None } else { Packing::find(&layout) };
        let ways_to_place = |placed: usize| (layout.live_count() - placed) as f64 / (placed + 1) as f64;
        let placement_bits: f64 = (0..layout.boxes.len()).map(|placed| ways_to_place(placed).log2()).sum();
        let has_few_orders = placement_bits <= MAX_BITS_OF_ORDERS
            || placement_bits <= MAX_BITS_TO_PROVE && order_bits(&layout) <= MAX_BITS_OF_ORDERS;
        Self { puzzle, layout, packing, meetings: Meetings::default(), placement_bits, has_few_orders }
    }

    pub(super) fn has_one_box(&self) -> bool {
        self.layout.boxes.len() == 1
    }

    pub(super) fn is_small_to_seek(&self) -> bool {
        self.placement_bits <= MAX_BITS_TO_SEEK
    }

    /// Whether the search from both ends is the likeliest to prove the fewest of `count`.
    pub(super) fn is_small_to_prove(&self, count: Count) -> bool {
        let is_small = match count {
            Count::Moves => self.placement_bits <= MAX_BITS_TO_PROVE,
            Count::Pushes => self.has_few_orders,
        };
        self.packing.is_some() && is_small
    }
}

/// The logarithm of the number of ways in which the boxes can be part of the way to their nearest targets.
fn order_bits(layout: &Layout) -> f64 {
    let distances = box_distances(layout, Way::Pull, layout.targets.iter().copied());
    layout.boxes.iter().map(|&spot| (f64::from(distances[spot]) + 1.0).log2()).sum()
}
