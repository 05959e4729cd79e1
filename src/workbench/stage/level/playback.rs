//! The moves that the timeline shows in Design.

use std::ops::Range;

use crate::analysis::{AttemptId, BoxPath, paths_of_pushes};
use crate::editor::Revision;
use crate::grid::Cell;
use crate::play::{Playhead, Timeline};
use crate::puzzle::{Puzzle, Replay, Step};
use crate::sokoban::Way;

const MOVES_READ_AT_ONCE: usize = 60;
/// The path goes on to the end of the run that is so far ahead.
const MOVES_AHEAD: usize = 12;

/// Where the moves came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The verdict's solution, which a better one may replace.
    Verdict,
    /// A search that the user asked for, or a stored solution that has since changed.
    Asked,
    /// The player's win.
    Played,
    Pasted,
    Stored(usize),
    Alternative(usize),
    /// A way round the intended solution, by its kind.
    Shortcut(usize),
    /// A tester's, with its undos.
    Attempt(AttemptId),
    /// A tester's win that goes round the intended solution.
    Bypass(AttemptId),
}

pub(crate) struct Playback {
    timeline: Timeline,
    paths: Vec<BoxPath>,
    runs: Vec<(Range<usize>, usize)>,
    source: Source,
    solves: bool,
    revision: Revision,
}

impl Playback {
    /// `steps` must be legal.
    pub(super) fn new(puzzle: &Puzzle, steps: &[Step], source: Source, solves: bool) -> Self {
        Self::of_timeline(Timeline::new(puzzle, Way::Push, steps), source, solves)
    }

    pub(super) fn of_timeline(timeline: Timeline, source: Source, solves: bool) -> Self {
        let paths = paths_of_pushes(timeline.position().board().size(), timeline.trails().pushes.iter().copied());
        let numbered =
            paths.iter().enumerate().flat_map(|(moved, path)| path.moves.iter().map(move |&index| (index, moved)));
        let mut pushes = Vec::from_iter(numbered);
        pushes.sort_unstable();
        let mut start = 0;
        let run = |pushes: &[(usize, usize)]| {
            let (last, moved) = pushes[pushes.len() - 1];
            (std::mem::replace(&mut start, last + 1)..last + 1, moved)
        };
        let runs = pushes.chunk_by(|one, other| one.1 == other.1).map(run).collect();
        Self { timeline, paths, runs, source, solves, revision: Revision::fresh() }
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Of the boxes that move, in the reading order of their starts.
    pub(crate) fn paths(&self) -> &[BoxPath] {
        &self.paths
    }

    /// Each stretch of moves in which the squirrel walks to one box and pushes it, with that box's place in
    /// [`Playback::paths`].
    pub(crate) fn runs(&self) -> &[(Range<usize>, usize)] {
        &self.runs
    }

    /// The moves whose path is drawn. All of a short solution can be read at once; of a long one, only the runs
    /// around the playhead.
    pub(crate) fn stretch(&self) -> Range<usize> {
        let (here, all) = (self.timeline.playhead().shown().round() as usize, self.timeline.steps().len());
        if self.runs.is_empty() || all <= MOVES_READ_AT_ONCE {
            return here..all;
        }
        let ahead = &self.runs[self.runs.partition_point(|(moves, _)| moves.end <= here)..];
        let end = ahead.iter().map(|(moves, _)| moves.end).find(|&end| end >= here + MOVES_AHEAD).unwrap_or(all);
        here..end.min(here + MOVES_READ_AT_ONCE)
    }

    /// The place in [`Playback::paths`] of the box that stands on `cell` after so many moves.
    pub(crate) fn box_at(&self, cell: Cell, moves: usize) -> Option<usize> {
        self.paths.iter().position(|path| path.after(moves) == cell)
    }

    pub(crate) fn source(&self) -> Source {
        self.source
    }

    /// The moves, if they solve the level.
    pub(crate) fn solution(&self) -> Option<&[Step]> {
        self.solves.then(|| self.timeline.steps())
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        self.timeline.steer(steer);
    }

    /// Stops claiming to be a stored solution once that has changed or gone.
    pub(super) fn compare_with_stored(&mut self, replays: &[Replay]) {
        if let Source::Stored(index) = self.source
            && replays.get(index).is_none_or(|replay| replay.steps != self.timeline.steps())
        {
            self.source = Source::Asked;
        }
    }

    /// Keeps the verdict's `solution` in `slot`, unless the user has put something there or is stepping.
    pub(super) fn offer(slot: &mut Option<Self>, puzzle: &Puzzle, solution: Option<&[Step]>) {
        match (&*slot, solution) {
            (Some(shown), _) if shown.source != Source::Verdict => {}
            (Some(Self { timeline, .. }), Some(steps))
                if timeline.playhead().index() > 0 || timeline.steps() == steps => {}
            _ => *slot = solution.map(|steps| Self::new(puzzle, steps, Source::Verdict, true)),
        }
    }
}
