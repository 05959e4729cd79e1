//! The stretch of the timeline that the user has chosen for shortening.

use std::ops::Range;

use super::LevelState;
use crate::puzzle::Step;

/// It is held as the moves around it. So it follows a solution that gets shorter within it, and lapses when another
/// comes on the timeline.
pub(super) struct ChosenStretch {
    before: Vec<Step>,
    after: Vec<Step>,
}

impl LevelState {
    /// The chosen moves of the solution on the timeline.
    pub(crate) fn chosen_stretch(&self) -> Option<Range<usize>> {
        let (ChosenStretch { before, after }, steps) = (self.chosen.as_ref()?, self.playback()?.solution()?);
        let moves = steps.strip_prefix(&before[..])?.strip_suffix(&after[..])?;
        (!moves.is_empty()).then(|| before.len()..before.len() + moves.len())
    }

    /// Chooses the moves between two places on the timeline, in either order. All of them, or none, is no choice.
    pub(crate) fn choose_stretch(&mut self, one: usize, other: usize) {
        let steps = self.playback().and_then(|playback| playback.solution()).unwrap_or_default();
        let [start, end] = [one.min(other), one.max(other)].map(|place| place.min(steps.len()));
        let chosen = || ChosenStretch { before: steps[..start].to_vec(), after: steps[end..].to_vec() };
        self.chosen = (start < end && end - start < steps.len()).then(chosen);
    }

    /// Makes the stretch start at the playhead. If that is past its end, it runs to the end of the solution.
    pub(crate) fn start_stretch_here(&mut self) {
        let here = self.place();
        self.choose_stretch(
            here,
            self.chosen_stretch().map(|moves| moves.end).filter(|&end| end > here).unwrap_or(usize::MAX),
        );
    }

    /// Makes the stretch end at the playhead. If that is before its start, it runs from the start of the solution.
    pub(crate) fn end_stretch_here(&mut self) {
        let here = self.place();
        self.choose_stretch(
            self.chosen_stretch().map(|moves| moves.start).filter(|&start| start < here).unwrap_or(0),
            here,
        );
    }

    pub(crate) fn clear_stretch(&mut self) {
        self.chosen = None;
    }

    fn place(&self) -> usize {
        self.playback().map_or(0, |playback| playback.timeline().playhead().index())
    }
}
