//! What a verdict on one level tells of a level a few edits away, without solving it afresh.

use super::mend::{Guide, mend};
use super::{Comparison, Count, Verdict};
use crate::grid::Symmetry;
use crate::puzzle::{Ending, Kind, Puzzle, Step};
use crate::search::{Budget, Work};
use crate::sokoban::{Layout, Pruning};
use crate::solver::Proof;

/// For mending a solution. Ten times as much mends hardly any more.
pub(super) const MENDING: Work = 300_000;

impl Verdict {
    /// Adds what follows for `puzzle` from the verdict on an `earlier` level, and tells how the two compare.
    /// Mending a solution may take `work`, in the units of `Pace`. A limit only leaves less known.
    pub(crate) fn carry_over(
        &mut self,
        puzzle: &Puzzle,
        earlier: (&Puzzle, &Self),
        work: u64,
        budget: &Budget,
    ) -> Comparison {
        let (before, known) = earlier;
        let is_sokoban = puzzle.kind() == Kind::Sokoban && before.kind() == Kind::Sokoban;
        if let Some(symmetry) = symmetry_between(before, puzzle) {
            self.merge(&known.turned(symmetry));
            return Comparison::Same;
        }
        let comparison = if is_sokoban { Comparison::between(before, puzzle, budget) } else { Comparison::Unrelated };
        if comparison.is_no_easier() {
            self.take_bounds(known);
        }
        if is_sokoban && matches!(Layout::new(puzzle, Pruning::ALL, budget), Ok(None)) {
            self.refute(Proof::StuckBox);
        }
        let mut solutions = Vec::from_iter([Count::Pushes, Count::Moves].map(|count| known.solution(count)));
        solutions.dedup();
        for steps in solutions.into_iter().flatten() {
            if comparison == Comparison::Same && self.replay(puzzle, steps) {
                continue;
            }
            self.adapt(puzzle, (before, steps), work, budget);
        }
        comparison
    }

    /// Takes over each solution of `other` that solves `puzzle` as it is. The time is linear.
    #[cfg(feature = "gui")]
    pub(crate) fn replay_from(&mut self, puzzle: &Puzzle, other: &Self) {
        for steps in [Count::Pushes, Count::Moves].into_iter().filter_map(|count| other.solution(count)) {
            self.replay(puzzle, steps);
        }
    }

    fn replay(&mut self, puzzle: &Puzzle, steps: &[Step]) -> bool {
        let replay = puzzle.replay(steps.iter().map(|step| step.direction));
        (replay.ending == Ending::Solved).then(|| self.offer(replay.steps)).is_some()
    }

    /// Tries on `puzzle` a solution of another level: as it is, and else mended.
    pub(crate) fn adapt(&mut self, puzzle: &Puzzle, (other, steps): (&Puzzle, &[Step]), work: u64, budget: &Budget) {
        if self.is_unsolvable() {
            return;
        }
        // A solution that replays may still have shorter walks now.
        let replays = self.replay(puzzle, steps);
        if puzzle.kind() == Kind::Sokoban
            && other.kind() == Kind::Sokoban
            && let Ok(Some(mended)) =
                mend(puzzle, &Guide::new(other, steps, puzzle), if replays { 0 } else { work }, budget)
        {
            self.offer(mended);
        }
    }
}

/// The turn or mirroring that makes one level of the other.
fn symmetry_between(from: &Puzzle, to: &Puzzle) -> Option<Symmetry> {
    let (one, other) = from.board().squares().zip(to.board().squares()).filter(|_| from.kind() == to.kind())?;
    let size = one.size();
    Symmetry::all().find(|symmetry| {
        symmetry.size(size) == other.size()
            && symmetry.cell(from.mover(), size) == to.mover()
            && one.iter().all(|(cell, &square)| other[symmetry.cell(cell, size)] == square)
    })
}
