//! Why a level is unsolvable: a group of boxes that cannot be solved even alone.
//!
//! Taking boxes away, and leaving their targets, never makes a level unsolvable. So a box can be left out if the rest
//! is still unsolvable, and one that is needed in a group is needed in every smaller group.

use serde::Serialize;

use super::{squares, walkable};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Square};
use crate::search::{Budget, Stop};
use crate::sokoban::deadlock::narrow;
use crate::sokoban::{Layout, Pruning, UNREACHABLE, Way, box_distances, is_frozen};
use crate::solver::{Inquiry, Question, Verdict};

/// The copies of the grid, and of the list of boxes, that exist at once.
const GRIDS: usize = 4;
const BOX_LISTS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Culprits {
    /// In reading order. These cannot be solved even with all other boxes taken away.
    pub(crate) boxes: Vec<Cell>,
    pub(crate) reason: Reason,
    /// Whether it is proved that no box can be left out.
    pub(crate) minimal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Reason {
    #[error("this box is on a dead square, from which it can never reach a target")]
    DeadSquare,
    #[error("these boxes are in a freeze deadlock: none can move, and not all are on targets")]
    Frozen,
    #[error("the squirrel cannot reach the side of this box that it needs to push from")]
    OutOfReach,
    #[error("these {boxes} boxes can reach only {targets} of the targets")]
    TooFewTargets { boxes: usize, targets: usize },
    #[error("these boxes block each other")]
    InEachOthersWay,
}

/// The culprits of a Sokoban level that is proved unsolvable. When a limit ends the search, the smallest group so far.
pub(crate) fn culprits(puzzle: &Puzzle, budget: &Budget) -> Result<Culprits, Stop> {
    let grid = squares(puzzle);
    let box_count = puzzle.board().count(Square::BOX);
    let _lease = budget.lease(GRIDS * grid.size().area() + BOX_LISTS * box_count * size_of::<Cell>())?;
    // When time is up there is still a group, so the tables that name it are made even then.
    let layout = Layout::of_board(grid, Pruning::DEAD_SQUARES, &budget.memory_only())?;
    let walkable = walkable(puzzle);
    for cell in grid.cells_where(|square| square.is_loose_box()) {
        if !layout.is_live(layout.spot(cell)) || !walkable[cell] {
            let reason = if walkable[cell] { Reason::DeadSquare } else { Reason::OutOfReach };
            return Ok(Culprits { boxes: vec![cell], reason, minimal: true });
        }
    }
    let boxes = grid.cells_where(|square| square.has(Square::BOX)).filter(|&cell| walkable[cell]).collect();
    let empty = grid.map(|square| square.without(Square::BOX));
    let mut search = CulpritSearch { puzzle, empty, layout, boxes, frozen: None, budget };
    let minimal = match search.narrow() {
        Err(Stop::Cancelled) => return Err(Stop::Cancelled),
        result => result.is_ok(),
    };
    Ok(Culprits { reason: search.reason(), boxes: search.boxes, minimal })
}

struct CulpritSearch<'a> {
    puzzle: &'a Puzzle,
    /// The level without its boxes.
    empty: Grid<Square>,
    layout: Layout,
    /// Always unsolvable together.
    boxes: Vec<Cell>,
    /// A box that is frozen off target at the start.
    frozen: Option<Cell>,
    budget: &'a Budget,
}

impl CulpritSearch<'_> {
    fn with(&self, boxes: &[Cell]) -> Grid<Square> {
        let mut grid = self.empty.clone();
        for &cell in boxes.iter() {
            grid[cell] = grid[cell].with(Square::BOX);
        }
        grid
    }

    fn is_lost(&self, boxes: &[Cell], inquiry: Inquiry) -> Result<bool, Stop> {
        self.budget.check()?;
        let Some(part) = self.puzzle.with_only(boxes) else { return Ok(false) };
        Ok(Verdict::afresh(&part, inquiry, self.budget)?.is_unsolvable())
    }

    /// One of `boxes` that is frozen off target.
    fn frozen_among(&self, boxes: &[Cell]) -> Result<Option<Cell>, Stop> {
        let grid = self.with(boxes);
        for &cell in boxes.iter().filter(|&&cell| grid[cell].is_loose_box()) {
            self.budget.check()?;
            if is_frozen(&self.layout, &grid, cell) {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Makes the group minimal, the cheap ways first.
    fn narrow(&mut self) -> Result<(), Stop> {
        let mut boxes = std::mem::take(&mut self.boxes);
        let ending = self.narrow_frozen(&mut boxes).and_then(|()| self.leave_out_boxes(&mut boxes));
        self.boxes = boxes;
        ending
    }

    /// Keeps only the boxes that hold a frozen one, if there is one.
    fn narrow_frozen(&mut self, boxes: &mut Vec<Cell>) -> Result<(), Stop> {
        let Some(frozen) = self.frozen_among(boxes)? else { return Ok(()) };
        self.frozen = Some(frozen);
        let touching = self.with(boxes).flood([frozen], |square| square.has(Square::BOX));
        boxes.retain(|&cell| touching[cell]);
        narrow(boxes, |rest| {
            self.budget.check()?;
            Ok(is_frozen(&self.layout, &self.with(rest), frozen))
        })
    }

    /// Boxes that are left out in an early round make the other trials cheaper.
    fn leave_out_boxes(&self, boxes: &mut Vec<Cell>) -> Result<(), Stop> {
        for &cell in boxes.iter() {
            if self.is_lost(&[cell], Question::Solvable.into())? {
                *boxes = vec![cell];
                return Ok(());
            }
        }
        // A group that can be solved stays so with fewer boxes.
        let mut solvable: Vec<Vec<Cell>> = Vec::new();
        for round in 0.. {
            let count = boxes.len();
            let mut stops = Vec::new();
            narrow(boxes, |rest| {
                if solvable.iter().any(|group| rest.iter().all(|cell| group.binary_search(cell).is_ok())) {
                    return Ok(false);
                }
                match self.is_lost(rest, Inquiry::from(Question::Solvable).in_round(round)) {
                    Ok(true) => return Ok(true),
                    Ok(false) => solvable.push(rest.to_vec()),
                    Err(stop) => stops.push(stop),
                }
                self.budget.check().map(|()| false)
            })?;
            let may_go_further = boxes.len() < count || stops.contains(&Stop::GaveUp);
            match stops.first() {
                None => break,
                Some(&stop) if !may_go_further => return Err(stop),
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn reason(&self) -> Reason {
        let is_frozen = self.frozen.is_some_and(|cell| is_frozen(&self.layout, &self.with(&self.boxes), cell));
        match (self.boxes.len(), self.targets_within_reach()) {
            (1, _) => Reason::OutOfReach,
            _ if is_frozen => Reason::Frozen,
            (boxes, targets) if targets < boxes => Reason::TooFewTargets { boxes, targets },
            _ => Reason::InEachOthersWay,
        }
    }

    /// The targets to which the walls let any box of the group be pushed.
    fn targets_within_reach(&self) -> usize {
        let distances = box_distances(&self.layout, Way::Push, self.boxes.iter().map(|&cell| self.layout.spot(cell)));
        self.layout.targets.iter().filter(|&&target| distances[target] != UNREACHABLE).count()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::puzzle::{Board, random};
    use crate::search::Control;
    use crate::sokoban::dead_squares;
    use crate::solver::{Objective, fewest};

    #[test]
    fn each_reason_is_told() {
        let cases = [
            ("$@$.|   .", Reason::DeadSquare, 1),
            ("@$.# $.", Reason::OutOfReach, 1),
            (" $ .@", Reason::OutOfReach, 1),
            (" $$ ..|@ $  .", Reason::Frozen, 2),
            (" $ $ .|@     |   .  ", Reason::TooFewTargets { boxes: 2, targets: 1 }, 2),
            ("@$ $ ..", Reason::InEachOthersWay, 2),
        ];
        for (rows, reason, count) in cases {
            let found = culprits(&Board::sokoban(rows).check().unwrap(), &Budget::unlimited()).unwrap();
            assert_eq!((found.reason, found.boxes.len(), found.minimal), (reason, count, true), "{rows}");
        }
    }

    #[test]
    fn a_limit_leaves_the_group_unproved() {
        let budget = Budget::new(&Control::default(), Some(Duration::ZERO), usize::MAX);
        let found = culprits(&Board::sokoban("@$ $ ..*").check().unwrap(), &budget).unwrap();
        assert_eq!((found.boxes.len(), found.minimal), (3, false));
    }

    #[test]
    fn the_tables_count_against_the_memory_limit() {
        let (puzzle, budget) = (Board::sokoban("$ @ .").check().unwrap(), Budget::new(&Control::default(), None, 0));
        assert_eq!(culprits(&puzzle, &budget), Err(Stop::Memory));
    }

    #[test]
    fn culprits_are_unsolvable_and_none_can_be_left_out() {
        let (mut random, mut groups) = (fastrand::Rng::with_seed(2), 0);
        for _ in 0..4000 {
            let puzzle = random::sokoban(&mut random, 5, 3);
            let (grid, dead) = (squares(&puzzle), dead_squares(squares(&puzzle)));
            let is_plain = grid.iter().any(|(cell, square)| square.has(Square::BOX) && dead[cell]);
            let is_unsolvable =
                || Verdict::afresh(&puzzle, Question::Solvable, &Budget::unlimited()).unwrap().is_unsolvable();
            if is_plain && random.u8(..50) != 0 || !is_unsolvable() {
                continue;
            }
            let found = culprits(&puzzle, &Budget::unlimited()).unwrap();
            let is_solvable_without = |left_out: Option<Cell>| {
                let is_kept = |cell| found.boxes.contains(&cell) && Some(cell) != left_out;
                let square = |cell| if is_kept(cell) { grid[cell] } else { grid[cell].without(Square::BOX) };
                let rest = Board::Sokoban(Grid::from_fn(grid.size(), square)).check().ok();
                rest.is_none_or(|rest| fewest(&rest, Objective::Moves).is_some())
            };
            assert!(found.minimal && !is_solvable_without(None), "{puzzle:?}");
            assert!(found.boxes.iter().all(|&cell| is_solvable_without(Some(cell))), "{puzzle:?}");
            groups += usize::from(found.boxes.len() > 1);
        }
        assert!(groups > 20, "{groups}");
    }
}
