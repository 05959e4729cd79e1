//! The way on from a position in a game, for a hint or to finish it.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{self, Count, Hint, Verdict};
use crate::editor::BoardId;
use crate::grid::Direction;
use crate::play::{self, Path};
use crate::puzzle::{Ending, Puzzle, Step};
use crate::search::{Budget, Control, Stop};
use crate::solver::Question;
use crate::workbench::Knowledge;

/// What a hint starts from.
pub(crate) struct Known {
    /// Lists of moves from the level's start that may solve it.
    pub(crate) solutions: Vec<Vec<Direction>>,
    pub(crate) knowledge: Knowledge,
}

/// The position of a game, as a job that looks for the way on needs it.
pub(super) struct Situation {
    pub(super) start: Arc<Puzzle>,
    pub(super) played: Vec<Step>,
    pub(super) position: Puzzle,
    pub(super) known: Known,
}

impl Situation {
    /// What is known of the position with no search. A known solution that passes through it goes on from there.
    fn recall(&self) -> Verdict {
        let Known { solutions, knowledge } = &self.known;
        let replays = solutions.iter().map(|moves| self.start.replay(moves.iter().copied()));
        let mut solutions =
            Vec::from_iter(replays.filter(|replay| replay.ending == Ending::Solved).map(|replay| replay.steps));
        let mut of_start = Verdict::default();
        for steps in &solutions {
            of_start.offer(&steps[..]);
        }
        let of_start = knowledge.add(BoardId::of(self.start.board()), &of_start).verdict;
        let best = [Count::Moves, Count::Pushes].into_iter().filter_map(|count| of_start.solution(count));
        solutions.extend(best.map(|steps| steps.to_vec()));

        let mut verdict = knowledge.of(BoardId::of(self.position.board())).verdict;
        for steps in &solutions {
            if let Some(rest) = play::rest_of_solution(&self.position, Path(&self.start, steps)) {
                verdict.offer(rest);
            }
        }
        // A shorter way on would make a shorter solution of the whole, and any way on would make one.
        verdict.raise(Count::Moves, of_start.least(Count::Moves).saturating_sub(self.played.len()));
        if let Some(proof) = of_start.refutation() {
            verdict.refute(proof);
        }
        verdict
    }

    /// Takes note that `rest` solves the position, and so the level.
    fn keep(&self, rest: &[Step]) {
        let whole = Verdict::solved_by(&[&self.played, rest].concat());
        self.known.knowledge.add(BoardId::of(self.start.board()), &whole);
    }

    /// It searches only if it is not known whether the position can be won.
    pub(super) fn decide(&self, time: Option<Duration>, control: &Control) -> Verdict {
        let mut verdict = self.recall();
        if verdict.is_solvable().is_none() {
            verdict.ask(&self.position, Question::Short, &Budget::new(control, time, usize::MAX));
            self.known.knowledge.add(BoardId::of(self.position.board()), &verdict);
        }
        if let Some(rest) = verdict.solution(Count::Moves) {
            self.keep(rest);
        }
        verdict
    }

    pub(super) fn hint(&self, time: Option<Duration>, control: &Control) -> Result<Hint, Stop> {
        let budget = Budget::new(control, time, usize::MAX);
        let verdict = self.decide(time, control);
        if let Some(rest) = verdict.solution(Count::Moves) {
            return Ok(Hint::along(rest.to_vec(), verdict.fewest(Count::Moves).is_some()));
        }
        if !verdict.is_unsolvable() {
            return Err(verdict.stopped_by().unwrap_or(Stop::Time));
        }
        if self.known.knowledge.of(BoardId::of(self.start.board())).verdict.is_unsolvable() {
            return Ok(Hint::NeverWinnable);
        }
        analysis::last_chance(&self.start, &self.played, &budget)
    }
}
