//! Boxes that hold each other in place.
//!
//! The frozen boxes are the largest set of which none can move while the others stay: whichever moved first would have
//! to go through a wall or another of them, or onto a dead square. Nothing here counts targets, so spare ones do no
//! harm.

use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::Square;
use crate::sokoban::{BySpot, Layout, Spot, Way};

/// Scratch space for finding frozen boxes. One value serves any number of positions.
#[derive(Clone, Debug)]
pub(crate) struct Freeze {
    /// True for just the spots in `frozen`.
    is_frozen: BySpot<bool>,
    frozen: Vec<Spot>,
    pending: Vec<Spot>,
}

impl Freeze {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self { is_frozen: layout.table(false), frozen: Vec::new(), pending: Vec::new() }
    }

    /// The most that one for `layout` comes to hold.
    pub(crate) fn most_bytes(layout: &Layout) -> usize {
        /// Once among the frozen, and twice among the pending.
        const ENTRIES_A_BOX: usize = 3;
        layout.len() + ENTRIES_A_BOX * layout.boxes.len() * size_of::<Spot>()
    }

    /// Whether pushing can never move the box on `start`, and it or a box frozen with it is off target.
    /// `has_box` must be false for the wall. The time is linear in the number of touching boxes.
    #[inline]
    pub(crate) fn is_deadlock(&mut self, layout: &Layout, start: Spot, has_box: impl Fn(Spot) -> bool) -> bool {
        is_held(layout, start, &has_box) && self.holds_loose_box(layout, start, has_box)
    }

    fn holds_loose_box(&mut self, layout: &Layout, start: Spot, has_box: impl Fn(Spot) -> bool) -> bool {
        // Suspect the touching boxes that would be held if no box could move.
        self.suspect_only([start]);
        let mut next = 0;
        while let Some(&spot) = self.frozen.get(next) {
            next += 1;
            for beside in layout.neighbours(spot) {
                if has_box(beside) && !self.is_frozen[beside] && is_held(layout, beside, &has_box) {
                    self.is_frozen[beside] = true;
                    self.frozen.push(beside);
                }
            }
        }
        self.release(layout, Way::Push, |spot, is_frozen| !is_held(layout, spot, |beside| is_frozen[beside]));
        let mut has_loose_box = false;
        self.pending.push(start);
        while let Some(spot) = self.pending.pop() {
            if std::mem::take(&mut self.is_frozen[spot]) {
                has_loose_box |= !layout.is_target(spot);
                self.pending.extend(layout.neighbours(spot));
            }
        }
        self.suspect_only([]);
        has_loose_box
    }

    /// Finds the frozen boxes among `suspects`. `can_move` is given a box, and the spots of those that hold it.
    pub(crate) fn find_among(
        &mut self,
        layout: &Layout,
        way: Way,
        suspects: impl IntoIterator<Item = Spot>,
        can_move: impl Fn(Spot, &BySpot<bool>) -> bool,
    ) {
        self.suspect_only(suspects);
        self.release(layout, way, can_move);
        self.frozen.retain(|&spot| self.is_frozen[spot]);
    }

    /// The boxes that are frozen before the first push.
    pub(crate) fn at_start(&mut self, layout: &Layout) -> &[Spot] {
        self.find_among(layout, Way::Push, layout.boxes.iter().copied(), |spot, is_frozen| {
            !is_held(layout, spot, |other| is_frozen[other])
        });
        &self.frozen
    }

    /// What [`Freeze::find_among`] found, in the order of its suspects.
    pub(crate) fn frozen(&self) -> &[Spot] {
        &self.frozen
    }

    pub(crate) fn is_frozen(&self, spot: Spot) -> bool {
        self.is_frozen[spot]
    }

    fn suspect_only(&mut self, suspects: impl IntoIterator<Item = Spot>) {
        for spot in self.frozen.drain(..) {
            self.is_frozen[spot] = false;
        }
        for spot in suspects {
            self.is_frozen[spot] = true;
            self.frozen.push(spot);
        }
    }

    /// Releases each suspect that the others do not hold, which may release those that it held.
    fn release(&mut self, layout: &Layout, way: Way, can_move: impl Fn(Spot, &BySpot<bool>) -> bool) {
        self.pending.extend_from_slice(&self.frozen);
        while let Some(spot) = self.pending.pop() {
            if self.is_frozen[spot] && can_move(spot, &self.is_frozen) {
                self.is_frozen[spot] = false;
                for (side, beside) in Direction::ALL.into_iter().zip(layout.neighbours(spot)) {
                    let beyond = if way == Way::Pull { layout.step(beside, side) } else { Spot::WALL };
                    self.pending.extend([beside, beyond].into_iter().filter(|&held| self.is_frozen[held]));
                }
            }
        }
    }
}

/// A box is held along an axis when a wall or a fixed box lies on either side, or dead squares on both.
#[inline]
fn is_held(layout: &Layout, spot: Spot, is_fixed: impl Fn(Spot) -> bool) -> bool {
    let [left, up, right, down] = layout.neighbours(spot);
    let blocks = |side: Spot| !side.is_floor() || is_fixed(side);
    let holds = |one, other| blocks(one) || blocks(other) || !layout.is_live(one) && !layout.is_live(other);
    holds(left, right) && holds(up, down)
}

/// [`Freeze::is_deadlock`] for the box at `cell` of `grid`, which has the walls and targets of `layout`.
pub(crate) fn is_frozen(layout: &Layout, grid: &Grid<Square>, cell: Cell) -> bool {
    let has_box = |spot: Spot| spot.is_floor() && grid[layout.cell(spot)].has(Square::BOX);
    has_box(layout.spot(cell)) && Freeze::new(layout).is_deadlock(layout, layout.spot(cell), has_box)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::puzzle::{Board, random};
    use crate::search::Budget;
    use crate::sokoban::Pruning;
    use crate::solver::{Objective, fewest};

    fn layout_of(grid: &Grid<Square>) -> Layout {
        Layout::of_board(grid, Pruning::DEAD_SQUARES, &Budget::unlimited()).unwrap()
    }

    fn frozen_cells(grid: &Grid<Square>) -> Vec<Cell> {
        let layout = layout_of(grid);
        grid.size().cells().filter(|&cell| is_frozen(&layout, grid, cell)).collect()
    }

    #[test]
    fn a_pair_on_a_wall_is_lost_unless_both_are_home() {
        let count = |rows| frozen_cells(Board::sokoban(rows).squares().unwrap()).len();
        assert_eq!(count(" $* .|@    "), 2);
        assert_eq!(count(" ** .|@    "), 0);
        assert_eq!(count(" $ *.|@    "), 0);
    }

    #[test]
    fn no_solvable_level_has_a_frozen_box() {
        let mut random = fastrand::Rng::with_seed(2);
        let levels = (0..600).map(|_| random::sokoban(&mut random, 5, 4));
        let lost: Vec<_> = levels.filter(|level| !frozen_cells(level.board().squares().unwrap()).is_empty()).collect();
        assert!(lost.len() > 100);
        for level in lost.iter() {
            assert_eq!(fewest(level, Objective::Moves), None, "{level:?}");
        }
    }

    #[test]
    fn a_huge_block_needs_no_deep_stack() {
        let size = Size::new(200, 200);
        let mut grid = Grid::filled(size, Square::BOX | Square::TARGET);

        assert!(!is_frozen(&layout_of(&grid), &grid, Cell::new(0, 0)));
        grid[Cell::new(199, 199)] = Square::BOX;
        assert!(is_frozen(&layout_of(&grid), &grid, Cell::new(0, 0)));
    }
}
