//! A list of moves with a place in it. Solutions and play share it, so undo in play is a step back.

use super::Playhead;
use crate::grid::{Cell, Direction, Size};
use crate::picture::{Motion, Pose, Trails};
use crate::puzzle::{Action, Attempt, Puzzle, Step, without_undone};
use crate::sokoban::Way;

impl Way {
    /// Where the box that `step` moves stands, when the squirrel starts the step on `squirrel`.
    pub(crate) fn moved_box(self, size: Size, squirrel: Cell, step: Step) -> Option<Cell> {
        size.step(squirrel, step.direction).filter(|_| step.is_push)
    }
}

#[derive(Clone, Debug)]
struct Cursor {
    position: Puzzle,
    moves_made: usize,
}

impl Cursor {
    fn seek(&mut self, to: usize, steps: &[Step], way_at: impl Fn(usize) -> Way) {
        while self.moves_made != to {
            let onward = self.moves_made < to;
            let index = self.moves_made - usize::from(!onward);
            if onward == (way_at(index) == Way::Push) {
                self.position.step(steps[index].direction);
            } else {
                self.position.step_back(steps[index]);
            }
            self.moves_made = if onward { self.moves_made + 1 } else { self.moves_made - 1 };
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    way: Way,
    steps: Vec<Step>,
    /// In a tester's attempt: the places of the steps that take back an earlier one, in order.
    undos: Vec<usize>,
    trails: Trails,
    playhead: Playhead,
    now: Cursor,
    shown: Cursor,
}

impl Timeline {
    /// `steps` must be legal from `start`.
    pub(crate) fn new(start: &Puzzle, way: Way, steps: &[Step]) -> Self {
        let now = Cursor { position: start.clone(), moves_made: 0 };
        let trails = Trails { squirrel: vec![start.mover()], pushes: Vec::new() };
        let mut timeline = Self {
            way,
            steps: Vec::new(),
            undos: Vec::new(),
            trails,
            playhead: Playhead::default(),
            shown: now.clone(),
            now,
        };
        timeline.set_future(steps);
        timeline
    }

    /// An attempt as it was played, in which an undo is a step like any other. It is only to be watched.
    pub(crate) fn of_attempt(start: &Puzzle, attempt: &Attempt) -> Self {
        let mut timeline = Self::new(start, Way::Push, &[]);
        for Action { step, is_undo } in attempt.actions() {
            timeline.undos.extend(is_undo.then_some(timeline.steps.len()));
            timeline.add(step, if is_undo { Way::Pull } else { Way::Push });
        }
        timeline.playhead.set_len(timeline.steps.len());
        timeline
    }

    pub(crate) fn is_undo(&self, index: usize) -> bool {
        self.undos.binary_search(&index).is_ok()
    }

    /// The first `count` steps, less the undos and what they take back.
    pub(crate) fn line(&self, count: usize) -> Vec<Step> {
        without_undone((0..count).map(|index| Action { step: self.steps[index], is_undo: self.is_undo(index) }))
    }

    /// The steps after the first `count`, up to the next undo.
    pub(crate) fn ahead(&self, count: usize) -> &[Step] {
        let next_undo = self.undos[self.undos.partition_point(|&index| index < count)..].first();
        &self.steps[count..next_undo.copied().unwrap_or(self.steps.len())]
    }

    pub(crate) fn way(&self) -> Way {
        self.way
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The moves made so far.
    pub(crate) fn past(&self) -> &[Step] {
        &self.steps[..self.playhead.index()]
    }

    pub(crate) fn pushes_made(&self) -> usize {
        self.trails.pushes.partition_point(|&(index, ..)| index < self.playhead.index())
    }

    pub(crate) fn trails(&self) -> &Trails {
        &self.trails
    }

    pub(crate) fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    /// Moves the playhead, and the positions with it.
    pub(crate) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        steer(&mut self.playhead);
        let way_at = |index| way_at(self.way, &self.undos, index);
        self.now.seek(self.playhead.index(), &self.steps, way_at);
        self.shown.seek(self.playhead.shown() as usize, &self.steps, way_at);
    }

    /// The position after the moves made so far.
    pub(crate) fn position(&self) -> &Puzzle {
        &self.now.position
    }

    /// The position to draw, with the move that is under way from it. The squirrel faces a box that it pulls.
    pub(crate) fn pose(&self) -> Pose<'_> {
        let (position, progress) = (&self.shown.position, self.playhead.shown().fract() as f32);
        let motion = self.steps.get(self.shown.moves_made).filter(|_| progress > 0.0).map(|&step| Motion {
            from: position.mover(),
            heading: way_at(self.way, &self.undos, self.shown.moves_made).heading(step),
            moved_box: self.way.moved_box(position.board().size(), position.mover(), step),
            progress,
        });
        let last = (self.playhead.shown().ceil() as usize).checked_sub(1).map(|index| self.steps[index]);
        let facing = last.map(|step| if step.is_push { step.direction } else { self.way.heading(step) });
        Pose { board: position.board(), motion, facing }
    }

    /// Replaces the moves that are still to come with `steps`, which must be legal from [`Timeline::position`].
    pub(crate) fn set_future(&mut self, steps: &[Step]) {
        let index = self.playhead.index();
        self.steer(|playhead| playhead.set_len(index + steps.len()));
        self.trails.pushes.truncate(self.pushes_made());
        self.trails.squirrel.truncate(index + 1);
        self.steps.truncate(index);
        for &step in steps {
            self.add(step, self.way);
        }
    }

    /// Puts `step` after the last.
    fn add(&mut self, step: Step, way: Way) {
        let (size, squirrel) = (self.position().board().size(), self.trails.squirrel[self.steps.len()]);
        let moved = way.moved_box(size, squirrel, step);
        self.trails.pushes.extend(moved.map(|from| (self.steps.len(), from, way.heading(step))));
        self.trails.squirrel.push(size.step(squirrel, way.heading(step)).expect("the steps are legal"));
        self.steps.push(step);
    }

    /// The step that going `heading` would be, if it is legal. In reverse it drags a box along when `pull` is set.
    pub(crate) fn legal_step(&mut self, heading: Direction, pull: bool) -> Option<Step> {
        let position = &mut self.now.position;
        if self.way == Way::Push {
            let step = position.step(heading)?;
            position.step_back(step);
            return Some(step);
        }
        let step = [pull, false]
            .map(|pull| self.way.step(heading, pull))
            .into_iter()
            .find(|&step| position.step_back(step))?;
        position.step(step.direction);
        Some(step)
    }
}

/// An undo goes against the timeline's own `way`.
fn way_at(way: Way, undos: &[usize], index: usize) -> Way {
    if undos.binary_search(&index).is_ok() { way.opposite() } else { way }
}
