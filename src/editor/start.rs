//! Moving a level's start along its moves, on or back, so that the stored solutions still solve it.

use super::Document;
use crate::puzzle::{Ending, Puzzle, Solution, Step, directions};

impl Document {
    /// Makes `position` the level's start, and leaves the stored solutions as they are.
    pub(crate) fn set_start(&mut self, position: &Puzzle) {
        let area = self.entry().area();
        let Some((old, new)) = self.level().board.squares().zip(position.board().squares()) else {
            return self.set_board(position.board().clone(), area.first);
        };
        let changed = area.size.cells().filter(|&cell| old[cell] != new[cell]);
        let changed = Vec::from_iter(changed.map(|cell| area.point(cell)));
        self.paint(&changed, |point, square| area.cell(point).map_or(square, |cell| new[cell]));
    }

    /// Starts the level where `played` leads from `start`. Solutions that began with those moves go on from there, and
    /// any other list stays as it is.
    pub(crate) fn advance_start(&mut self, start: &Puzzle, played: &[Step]) {
        let position = start.after(played);
        let played = directions(played);
        self.set_start(&position);
        self.edit_solutions(|all| {
            for stored in all {
                let Some(rest) = stored.moves.strip_prefix(&played[..]) else { continue };
                let rest = position.replay(rest.iter().copied());
                if rest.ending == Ending::Solved && !rest.steps.is_empty() {
                    let marked = stored.position.map(|made| made.saturating_sub(played.len()));
                    stored.set_steps(&rest.steps);
                    stored.position = marked;
                }
            }
        });
    }

    /// Starts the level where the legal `pulls` lead back from `start`, and gives the moves that undo them. Each stored
    /// solution gets those moves in front. If `start` is solved, they become a new solution of that `name`.
    pub(crate) fn pull_start_back(&mut self, start: &Puzzle, pulls: &[Step], name: String) -> Vec<Step> {
        let mut position = start.clone();
        for &pull in pulls {
            position.step_back(pull);
        }
        let lead_in = Vec::from_iter(pulls.iter().rev().copied());
        self.set_start(&position);
        self.edit_solutions(|all| {
            if start.is_solved() {
                let last_push = lead_in.iter().rposition(|step| step.is_push);
                all.extend(last_push.map(|last| Solution::of_steps(name, &lead_in[..=last])));
                return;
            }
            for stored in all {
                let replay = start.replay(stored.moves.iter().copied());
                if replay.ending == Ending::Solved {
                    let marked = stored.position.map(|made| made + lead_in.len());
                    stored.set_steps(&[&lead_in[..], &replay.steps].concat());
                    stored.position = marked;
                }
            }
        });
        lead_in
    }
}
