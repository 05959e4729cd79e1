//! Why a level is unsolvable, seen from its end: a group of targets that cannot all be filled.

use super::{Culprits, squares};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Square};
use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::deadlock::GroupSearch;
use crate::sokoban::{Layout, Pruning, Spot, Way};

/// For the searches of the first round, and of each later one.
const POSITIONS: [u32; 3] = [1 << 10, 1 << 14, 1 << 18];
/// For a board that is still being drawn.
const QUICK_LOOK: Work = 200 * MILLISECOND;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CulpritTargets {
    /// In reading order. These cannot all be filled even if the others may stay empty.
    pub(crate) targets: Vec<Cell>,
    /// Whether that holds wherever the boxes start, short of on targets that have none now.
    /// Otherwise it is proved only for the cells on which they do start.
    pub(crate) wherever_boxes_start: bool,
}

impl CulpritTargets {
    /// Whether to show these rather than `boxes`: when no placing of boxes would help, or when they are fewer.
    pub(crate) fn explain_better(&self, boxes: Option<&Culprits>) -> bool {
        self.wherever_boxes_start || boxes.is_none_or(|culprits| self.targets.len() < culprits.boxes.len())
    }
}

/// Targets to blame for an unsolvable Sokoban level, if any are found. With a target to spare, none has to be filled.
pub(crate) fn culprit_targets(puzzle: &Puzzle, budget: &Budget) -> Result<Option<CulpritTargets>, Stop> {
    let layout = &Layout::of_board(squares(puzzle), Pruning::NONE, budget)?;
    if layout.targets.len() > layout.boxes.len() {
        return Ok(None);
    }
    let _lease = budget.lease(layout.len() * 64)?;
    let blame = |search: &mut GroupSearch, mut group: Vec<Spot>, wherever_boxes_start| {
        // A limit leaves a group that is stuck all the same.
        let _ = search.narrow(&mut group);
        Some(CulpritTargets {
            targets: group.into_iter().map(|spot| layout.cell(spot)).collect(),
            wherever_boxes_start,
        })
    };
    let mut from_here = None;
    let mut round = |positions| {
        let mut to_anywhere = GroupSearch::new(layout, Way::Pull, possible_starts(layout), positions, budget);
        if let Some(group) = to_anywhere.stuck_part(&layout.targets)? {
            return Ok(blame(&mut to_anywhere, group, true));
        }
        // Boxes that each get off their target may still jam each other close by.
        let mut to_starts = GroupSearch::new(layout, Way::Pull, layout.boxes.iter().copied(), positions, budget);
        let jammed = to_starts.stuck_part(&layout.targets)?;
        for group in jammed.iter().chain([&layout.targets]) {
            if to_anywhere.is_stuck(group)? {
                return Ok(blame(&mut to_anywhere, group.clone(), true));
            }
        }
        from_here = from_here.take().or_else(|| blame(&mut to_starts, jammed?, false));
        Ok(None)
    };
    match POSITIONS.into_iter().find_map(|positions| round(positions).transpose()) {
        Some(Err(Stop::Time | Stop::Memory | Stop::GaveUp)) | None => Ok(from_here),
        found => found.transpose(),
    }
}

/// Targets of a half-drawn board that cannot all be filled unless a box starts on a target that has none now. They are
/// in reading order. It is empty if a quick look finds none.
///
/// It is never wrong. A solution, played backward, pulls the boxes from all the targets to where they start. With the
/// boxes of the other targets taken away those pulls can still be made. But a search from every place of the squirrel
/// has shown that no pulls bring this group to cells that have a box now or are no target.
pub(crate) fn unfillable_targets(grid: &Grid<Square>, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let look = |budget: &Budget| {
        let layout = &Layout::of_board(grid, Pruning::NONE, budget)?;
        let _lease = budget.lease(layout.len() * 64)?;
        let mut search = GroupSearch::new(layout, Way::Pull, possible_starts(layout), POSITIONS[0], budget);
        let mut group = match search.stuck_part(&layout.targets)? {
            Some(group) => group,
            None if !layout.targets.is_empty() && search.is_stuck(&layout.targets)? => layout.targets.clone(),
            None => return Ok(Vec::new()),
        };
        // A limit leaves a group that is stuck all the same.
        let _ = search.narrow(&mut group);
        Ok(group.into_iter().map(|spot| layout.cell(spot)).collect())
    };
    match look(&budget.branch().for_work(QUICK_LOOK)) {
        Err(Stop::GaveUp | Stop::TooLarge) => Ok(Vec::new()),
        found => found,
    }
}

/// The floor but for the targets that have no box.
fn possible_starts(layout: &Layout) -> impl Iterator<Item = Spot> {
    layout.floor().filter(|&spot| !layout.is_target(spot)).chain(layout.boxes.iter().copied())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::Direction;
    use crate::puzzle::{Board, Step, random};
    use crate::solver::{Objective, fewest};

    fn blamed(rows: &str) -> Option<(Vec<[usize; 2]>, bool)> {
        let found = culprit_targets(&Board::sokoban(rows).check().unwrap(), &Budget::unlimited()).unwrap()?;
        Some((found.targets.iter().map(|cell| [cell.row, cell.column]).collect(), found.wherever_boxes_start))
    }

    #[test]
    fn targets_that_block_each_other_are_blamed() {
        let rows = "#########|###    ##|#   #.. #|#@ $ $. #|# # #$. #|#  $    #|##    ###|#########";
        assert_eq!(blamed(rows), Some((vec![[2, 6], [4, 6]], true)));
        assert_eq!(blamed("$@    |  $ . |    . |      "), None);
        assert_eq!(blamed("$@ $ .|     .|      "), Some((vec![[1, 5]], false)));
    }

    /// Whether boxes on `group` can be pulled, by the plain rules, to cells that all pass `is_start`.
    fn can_be_filled(grid: &Grid<Square>, group: &[Cell], is_start: impl Fn(Square) -> bool) -> bool {
        let mut end = grid.map(|square| square.without(Square::BOX | Square::SQUIRREL));
        for &cell in group {
            end[cell] |= Square::BOX;
        }
        let with_squirrel = |cell| {
            let mut end = end.clone();
            end[cell] |= Square::SQUIRREL;
            Board::Sokoban(end).check().ok()
        };
        let (mut pending, mut seen) = (Vec::from_iter(grid.size().cells().filter_map(with_squirrel)), HashSet::new());
        while let Some(position) = pending.pop() {
            if squares(&position).iter().all(|(cell, square)| !square.has(Square::BOX) || is_start(grid[cell])) {
                return true;
            }
            for (direction, is_push) in Direction::ALL.into_iter().flat_map(|way| [(way, false), (way, true)]) {
                let mut before = position.clone();
                if before.step_back(Step { direction, is_push }) && seen.insert(before.clone()) {
                    pending.push(before);
                }
            }
        }
        false
    }

    #[test]
    fn the_targets_of_a_draft_are_called_unfillable_just_when_they_are() {
        let (mut random, mut met) = (fastrand::Rng::with_seed(9), [0; 3]);
        for _ in 0..600 {
            let mut grid = squares(&random::sokoban(&mut random, 5, 3)).clone();
            for cell in grid.size().cells().filter(|_| random.u8(..4) > 0) {
                grid[cell] = grid[cell].without(Square::BOX | Square::SQUIRREL);
            }
            let is_start = |square: Square| square.has(Square::BOX) || !square.has(Square::TARGET);
            let all = Vec::from_iter(grid.cells_where(|square| square.has(Square::TARGET)));
            let found = unfillable_targets(&grid, &Budget::unlimited()).unwrap();
            assert_eq!(found.is_empty(), can_be_filled(&grid, &all, is_start), "{grid:?}");
            assert!(found.is_empty() || !can_be_filled(&grid, &found, is_start), "{grid:?}");
            met[found.len().min(2)] += 1;
        }
        assert!(met.iter().all(|&count| count > 3), "{met:?}");
    }

    #[test]
    fn blamed_targets_cannot_be_filled_and_none_can_be_left_out() {
        let (mut random, mut met) = (fastrand::Rng::with_seed(8), [0; 3]);
        for _ in 0..1500 {
            let puzzle = random::sokoban(&mut random, 5, 3);
            let (grid, found) = (squares(&puzzle), culprit_targets(&puzzle, &Budget::unlimited()).unwrap());
            let anywhere = |square: Square| square.has(Square::BOX) || !square.has(Square::TARGET);
            let all = Vec::from_iter(grid.cells_where(|square| square.has(Square::TARGET)));
            let is_at_fault = all.len() == puzzle.board().count(Square::BOX) && !can_be_filled(grid, &all, anywhere);
            assert_eq!(found.as_ref().is_some_and(|found| found.wherever_boxes_start), is_at_fault, "{puzzle:?}");
            let Some(CulpritTargets { targets, wherever_boxes_start }) = found else { continue };
            let is_start = |square: Square| square.has(Square::BOX) || wherever_boxes_start && anywhere(square);
            assert!(fewest(&puzzle, Objective::Moves).is_none() && !can_be_filled(grid, &targets, is_start));
            for left_out in targets.iter().filter(|_| targets.len() > 1) {
                let rest = Vec::from_iter(targets.iter().copied().filter(|cell| cell != left_out));
                assert!(can_be_filled(grid, &rest, is_start), "{puzzle:?}");
            }
            met[usize::from(wherever_boxes_start) + usize::from(wherever_boxes_start && targets.len() > 1)] += 1;
        }
        assert!(met.iter().all(|&count| count > 3), "{met:?}");
    }
}
