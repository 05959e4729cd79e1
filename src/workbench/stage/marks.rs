//! Choosing an overlay, and the marks that it draws.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Blame, Overlay, Stage, Study};
use crate::analysis::{Change, Effect};
use crate::editor::Entry;
use crate::grid::{Cell, Direction, Size};
use crate::picture::Mark;
use crate::puzzle::Square;

impl Stage {
    /// A click on a what-if map does what the map says, whichever tool was chosen before.
    pub(crate) fn set_overlay(&mut self, overlay: Overlay) {
        self.overlay = overlay;
        if self.shows_map() {
            self.take_wall_tool();
            self.hand.let_go();
            self.editing.select(None);
            self.level.steer(|playhead| playhead.jump_to(0));
        }
    }

    /// Lets a click lock or unlock cells, or use the tool again.
    pub(crate) fn toggle_locking(&mut self) {
        self.suggesting.locks.takes_clicks ^= true;
        self.hand.let_go();
        self.editing.select(None);
    }

    /// Whether the overlay is one of the two what-if maps.
    pub(crate) fn shows_map(&self) -> bool {
        matches!(self.overlay, Overlay::WhatIf | Overlay::Elsewhere)
    }

    /// What the map in view is about.
    pub(super) fn mapped_change(&self, entry: &Entry) -> Option<Change> {
        match self.overlay {
            Overlay::WhatIf | Overlay::Idle => Some(Change::Wall),
            Overlay::Elsewhere => {
                let (piece, point) = self.chosen_piece?;
                let cell = entry.area().cell(point).filter(|_| entry.square(point).has(piece))?;
                Some(if piece == Square::BOX { Change::Box(cell) } else { Change::Target(cell) })
            }
            _ => None,
        }
    }

    /// Changes whenever the mark of an overlay or of a search does; `None` while there is none.
    pub(crate) fn marks_version(&self) -> Option<impl Hash + Debug + use<>> {
        let (overlay, study) = (self.level.marks_version(), self.study.as_ref().map(Study::marks_version));
        (overlay.is_some() || study.is_some()).then_some((overlay, study))
    }

    /// That of the search on show, or else of the overlay. A map marks only the cells where something is known to
    /// change, or nothing is known yet, or the intended solution would break.
    pub(crate) fn mark(&self, cell: Cell) -> Option<Mark> {
        let searched = self.study.as_ref().and_then(|study| study.mark(cell));
        let mark = searched.or_else(|| self.level.mark(cell))?;
        let Mark::Effect(effect) = mark else { return Some(mark) };
        let is_change = !matches!(effect, Effect::Same | Effect::NoMore | Effect::NoFewer | Effect::Solvable);
        if effect != Effect::Unsolvable && self.level.breaks_idea(cell) {
            return Some(Mark::Breaks(is_change.then_some(effect)));
        }
        is_change.then_some(mark)
    }

    /// The boxes or targets that make the level unsolvable, in order.
    pub(crate) fn culprits(&self) -> &[Cell] {
        self.level.answers.blame().map_or(&[], Blame::cells)
    }

    /// With an unintended solution on the timeline: the box at which it parts, and arrows along its intended path.
    pub(crate) fn parting_mark(&self, cell: Cell, size: Size) -> Option<Mark> {
        let (playback, (moved, intended)) = self.level.playback().zip(self.level.parting())?;
        if self.overlay != Overlay::None {
            return None;
        }
        let now = moved.map(|moved| playback.paths()[moved].after(playback.timeline().playhead().index()));
        if now.or(intended.first().copied()) == Some(cell) {
            return Some(Mark::Chosen);
        }
        let push = intended.windows(2).rfind(|push| push[1] == cell)?;
        Direction::ALL.into_iter().find(|&heading| size.step(push[0], heading) == Some(cell)).map(Mark::Intended)
    }
}
