//! Proving a level unsolvable through a part of it, where the whole has too many positions to exhaust.
//!
//! Taking boxes away never makes a level unsolvable. So it is enough that some of its boxes are lost among themselves.

use std::time::Duration;

use super::{Verdict, squares, with_only};
use crate::grid::Cell;
use crate::puzzle::{Kind, Puzzle, Square};
use crate::search::{Budget, Stop};
use crate::sokoban::deadlock::GroupSearch;
use crate::sokoban::{Layout, Pruning, Way};
use crate::solver::{Proof, any_solution};

/// For each search of a first look. A search looks at about a thousand positions a millisecond.
const FEW_POSITIONS: u32 = 200;
const LARGEST_CLUSTER: usize = 4;
/// Looking for a stuck group takes a search for each box, which on a level of more boxes costs more than it saves.
const MAX_BOXES: usize = 100;
/// A turn shorter than this only searches the whole level, and one shorter than the second looks for no hard part.
const SHORT_TURNS: [Duration; 2] = [Duration::from_millis(50), Duration::from_millis(200)];
/// How many lost groups of other levels are tried.
const GROUPS_TRIED: usize = 2;

/// Groups of boxes that were lost in similar levels, each with the cell at which that level differed.
#[derive(Clone, Debug, Default)]
pub(super) struct LostGroups(Vec<(Cell, Vec<Cell>)>);

impl LostGroups {
    pub(super) fn merge(&mut self, other: Self) {
        let new = Vec::from_iter(other.0.into_iter().filter(|group| !self.0.contains(group)));
        self.0.extend(new);
    }
}

fn distance(one: Cell, other: Cell) -> usize {
    one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
}

impl Verdict {
    /// A look that takes about a millisecond.
    pub(crate) fn look_for_stuck_group(&mut self, puzzle: &Puzzle, budget: &Budget) {
        self.refute_if(|| has_stuck_group(puzzle, FEW_POSITIONS, 0, budget));
    }

    /// Tries every way to refute a level through a part of it, within `budget`, which must have a time limit.
    pub(crate) fn look_for_refutation(&mut self, puzzle: &Puzzle, budget: &Budget) {
        self.look_for_stuck_group(puzzle, budget);
        let time = budget.time_left().unwrap_or_default();
        self.refute_if(|| has_stuck_group(puzzle, positions_in(time), LARGEST_CLUSTER, &budget.aside(Some(time / 2))));
        if puzzle.kind() == Kind::Sokoban {
            self.refute_if(|| Ok(lost_hard_part(puzzle, puzzle.mover(), time / 2, budget)?.is_some()));
        }
    }

    /// One turn at finding out whether a Sokoban level, which was changed at `changed`, can be solved. The search of
    /// the whole gets `time`, and those of its parts about as much again. A group that proves lost joins `lost`.
    pub(super) fn decide(
        &mut self,
        puzzle: &Puzzle,
        time: Duration,
        changed: Cell,
        lost: &mut LostGroups,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let share = |parts| budget.aside(Some(time / parts));
        if time >= SHORT_TURNS[0] {
            lost.0.sort_by_key(|(cell, _)| distance(*cell, changed));
            let fits = |group: &&(Cell, Vec<Cell>)| group.1.iter().all(|&cell| squares(puzzle)[cell].has(Square::BOX));
            for (_, group) in lost.0.iter().filter(fits).take(GROUPS_TRIED) {
                self.refute_if(|| is_lost(puzzle, group, &share(4)));
            }
            self.refute_if(|| has_stuck_group(puzzle, positions_in(time), LARGEST_CLUSTER, &share(4)));
        }
        let ending = self.settle(puzzle, None, &share(1));
        if time >= SHORT_TURNS[1] {
            self.refute_if(|| {
                let group = lost_hard_part(puzzle, changed, time, budget)?;
                Ok(group.map(|group| lost.0.push((changed, group))).is_some())
            });
        }
        ending
    }

    /// Asks only while it is not known whether the level can be solved. A limit proves nothing.
    fn refute_if(&mut self, is_refuted: impl FnOnce() -> Result<bool, Stop>) {
        if self.is_solvable().is_none() && is_refuted() == Ok(true) {
            self.refute(Proof::Exhausted);
        }
    }
}

fn positions_in(time: Duration) -> u32 {
    u32::try_from(time.as_micros() / 50).unwrap_or(u32::MAX)
}

/// Whether some boxes cannot be pushed to targets, or boxes on some targets cannot be pulled to where boxes start.
fn has_stuck_group(puzzle: &Puzzle, positions: u32, largest_cluster: usize, budget: &Budget) -> Result<bool, Stop> {
    if puzzle.kind() != Kind::Sokoban || puzzle.board().count(Square::BOX) > MAX_BOXES {
        return Ok(false);
    }
    let Some(layout) = &Layout::new(puzzle, Pruning::ALL, budget)? else { return Ok(true) };
    let _lease = budget.lease(layout.len() * 64)?;
    let search = |way, goals: &[_]| GroupSearch::new(layout, way, goals.iter().copied(), positions, budget);
    let (mut pulling, mut pushing) = (search(Way::Pull, &layout.boxes), search(Way::Push, &layout.targets));
    Ok(layout.targets.len() == layout.boxes.len() && pulling.stuck_part(&layout.targets)?.is_some()
        || pushing.stuck_part(&layout.boxes)?.is_some()
        || pushing.stuck_cluster(&layout.boxes, largest_cluster)?.is_some())
}

fn is_lost(puzzle: &Puzzle, boxes: &[Cell], budget: &Budget) -> Result<bool, Stop> {
    budget.check()?;
    with_only(puzzle, boxes).map_or(Ok(false), |part| Ok(any_solution(&part, budget)?.is_none()))
}

/// Takes away each box without which the level is still not solved at once, the farthest from `centre` first. What is
/// left is as hard, with fewer positions to exhaust. Gives it, if it is proved lost in about `time`.
fn lost_hard_part(puzzle: &Puzzle, centre: Cell, time: Duration, budget: &Budget) -> Result<Option<Vec<Cell>>, Stop> {
    let mut boxes = Vec::from_iter(squares(puzzle).cells_where(|square| square.has(Square::BOX)));
    let (all, trial) = (boxes.len(), time / (boxes.len() as u32).max(1));
    if all > MAX_BOXES {
        return Ok(None);
    }
    boxes.sort_by_key(|&cell| std::cmp::Reverse(distance(cell, centre)));
    for left_out in boxes.clone() {
        let rest = Vec::from_iter(boxes.iter().copied().filter(|&cell| cell != left_out));
        match is_lost(puzzle, &rest, &budget.aside(Some(trial))) {
            Ok(true) => return Ok(Some(rest)),
            Ok(false) => {}
            Err(_) => boxes = budget.check().map(|()| rest)?,
        }
    }
    Ok((boxes.len() < all && is_lost(puzzle, &boxes, &budget.aside(Some(time / 2)))?).then_some(boxes))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::Board;
    use crate::puzzle::random::{SmallLevel, config, levels};
    use crate::solver::{Objective, fewest};

    proptest! {
        #![proptest_config(config(600))]

        #[test]
        fn no_solvable_level_has_a_lost_part(SmallLevel(puzzle) in levels(5, 3), positions in 1..300_u32) {
            let budget = Budget::unlimited();
            let is_refuted = has_stuck_group(&puzzle, positions, LARGEST_CLUSTER, &budget).unwrap()
                || lost_hard_part(&puzzle, puzzle.mover(), Duration::from_secs(60), &budget).unwrap().is_some();
            prop_assert!(!is_refuted || fewest(&puzzle, Objective::Moves).is_none());
        }
    }

    #[test]
    fn a_stuck_group_is_found_from_either_end() {
        let targets = "#########|###    ##|#   #.. #|#@ $ $. #|# # #$. #|#  $    #|##    ###|#########";
        for (rows, largest_cluster) in [(targets, 0), ("@$ $ ..", 2)] {
            let puzzle = Board::sokoban(rows).check().unwrap();
            assert_eq!(has_stuck_group(&puzzle, FEW_POSITIONS, largest_cluster, &Budget::unlimited()), Ok(true));
        }
    }
}
