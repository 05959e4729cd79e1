//! The level on show: what is known of it, the tools that change it, its timeline, and what is drawn over it.
//!
//! | | |
//! |---|---|
//! | `level` | one board's verdict, searches and maps, which an edit replaces |
//! | `drawing`, `pulling` | the pointer and the tools |
//! | `solving` | searches, and the solutions on the timeline |
//! | `keeper` | the intended solution, through edits |
//! | `suggesting`, `locks` | the search for edits, and the cells that it leaves alone |
//! | `marks`, `legend` | what is drawn over the board, and what it means |
//! | `study` | the teaching views |

mod drawing;
mod keeper;
mod legend;
mod level;
mod locks;
mod marks;
mod pulling;
mod solving;
mod study;
mod suggesting;

use std::time::Duration;

use rustc_hash::FxHashSet;

pub(crate) use keeper::Fate;
use keeper::Keeper;
pub(crate) use level::{Blame, BoardFacts, LevelState, Overlay, Run, Source, Verdict, is_quick};
use level::{FactsCache, VerdictHistory};
use study::Study;
pub(crate) use study::{Tracing, comparison, wave_mark};
use suggesting::Suggesting;

use super::{Hand, Services};
use crate::editor::{Document, Editing, Entry, LevelId, Point, Revision, Tools};
use crate::grid::Cell;
use crate::play::Playhead;
use crate::puzzle::Square;

#[derive(Default)]
pub(crate) struct Stage {
    /// The board that all the rest is about.
    shown: Option<(LevelId, Revision)>,
    level: LevelState,
    facts: FactsCache,
    history: VerdictHistory,
    /// The levels that the user has solved or edited. Only their solutions are drawn unasked.
    revealed: FxHashSet<LevelId>,

    tools: Tools,
    editing: Editing,
    /// For the pull tool.
    hand: Hand,
    hover: Option<Point>,
    /// The box whose moves the pointer is on, under the timeline.
    hovered_box: Option<usize>,

    overlay: Overlay,
    /// The box or the target that [`Overlay::Elsewhere`] is about.
    chosen_piece: Option<(Square, Point)>,
    keeper: Keeper,
    suggesting: Suggesting,
    study: Option<Study>,
}

impl Stage {
    pub(crate) fn level(&self) -> &LevelState {
        &self.level
    }

    pub(crate) fn tools(&self) -> Tools {
        self.tools
    }

    pub(crate) fn editing(&self) -> &Editing {
        &self.editing
    }

    pub(crate) fn overlay(&self) -> Overlay {
        self.overlay
    }

    pub(crate) fn keeper(&self) -> &Keeper {
        &self.keeper
    }

    pub(crate) fn suggesting(&self) -> &Suggesting {
        &self.suggesting
    }

    pub(super) fn suggesting_mut(&mut self) -> &mut Suggesting {
        &mut self.suggesting
    }

    /// Starts the search for edits.
    pub(super) fn suggest(&mut self, entry: &Entry, services: &Services) {
        if let Some(puzzle) = self.level.puzzle() {
            self.suggesting.start(entry, puzzle.clone(), self.keeper.idea(), services);
        }
    }

    /// Gives what the last edit did to the intended solution, once, if that is news.
    pub(super) fn keep_idea(&mut self, document: &Document, services: &Services) -> Option<Fate> {
        self.keeper.update(document, self.level.puzzle(), self.level.replays(), &services.scheduler)
    }

    pub(crate) fn hover(&self) -> Option<Point> {
        self.hover
    }

    pub(super) fn set_hover(&mut self, hover: Option<Point>) {
        self.hover = hover;
    }

    pub(super) fn set_hovered_box(&mut self, hovered_box: Option<usize>) {
        self.hovered_box = hovered_box;
    }

    /// The point that the keyboard or the pointer is at.
    pub(crate) fn pointed_at(&self) -> Option<Point> {
        self.editing.cursor().or(self.hover)
    }

    fn pointed_cell(&self, entry: &Entry) -> Option<Cell> {
        entry.area().cell(self.pointed_at()?)
    }

    pub(super) fn facts(&self, entry: &Entry) -> Option<&BoardFacts> {
        self.facts.current(entry)
    }

    /// On a large board they may be an edit or two behind.
    pub(super) fn latest_facts(&self, entry: &Entry) -> Option<&BoardFacts> {
        self.facts.latest(entry)
    }

    /// Whether it is up to date with `entry`.
    pub(super) fn shows(&self, entry: &Entry) -> bool {
        self.shown == Some((entry.id, entry.revision))
    }

    /// That of the search on show.
    pub(super) fn study_playhead(&self) -> Option<&Playhead> {
        self.study.as_ref().map(Study::playhead)
    }

    /// Steers the search on show, or else the solution.
    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        match &mut self.study {
            Some(study) => study.steer(steer),
            None => self.level.steer(steer),
        }
    }

    /// Drops what belongs to the workspace that is being left. No drag may be under way.
    pub(super) fn clear(&mut self) {
        self.level.steer(|playhead| playhead.jump_to(playhead.index()));
        self.editing = Editing::default();
        self.hand.let_go();
        self.hovered_box = None;
        self.overlay = Overlay::None;
        self.study = None;
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.level.advance(elapsed);
    }

    /// Shows the current level of `document`, and brings its facts and its verdict up to date.
    pub(super) fn follow(&mut self, document: &Document, services: &mut Services) {
        let entry = document.entry();
        if !self.shows(entry) {
            self.change_board(entry, services);
        }
        let Services { settings, knowledge, scheduler, .. } = services;
        self.facts.update(entry, scheduler);
        if self.level.puzzle().is_none()
            && let Some(facts) = self.facts.current(entry)
            && let Some(puzzle) = facts.puzzle.clone()
        {
            self.level.set_puzzle(puzzle, facts.board_id, &self.history, knowledge);
        }
        let is_wanted = (settings.live_verdict || self.overlay.needs_verdict()) && !self.is_drawing_on_large(entry);
        let is_revealed = self.revealed.contains(&entry.id);
        self.level.exchange(knowledge);
        self.level.update_verdict(document, is_wanted, is_revealed, settings, scheduler);
        self.level.exchange(knowledge);
    }

    fn change_board(&mut self, entry: &Entry, services: &mut Services) {
        std::mem::take(&mut self.level).retire(&mut self.history, &services.knowledge);
        self.study = None;
        self.hand.let_go();
        self.suggesting.stop();
        let before = self.shown.replace((entry.id, entry.revision));
        if before.is_some_and(|(id, _)| id == entry.id) {
            self.revealed.insert(entry.id);
        } else {
            self.history.leave_level();
            self.chosen_piece = None;
            self.editing.select(None);
            self.editing.set_cursor(self.editing.cursor().map(|_| entry.area().centre()));
            services.outbox.leave_level();
        }
        if !entry.kind().overlays().contains(&self.overlay) {
            self.overlay = Overlay::None;
        }
        self.suit_tools_to(entry.kind());
    }

    fn is_drawing_on_large(&self, entry: &Entry) -> bool {
        self.editing.is_dragging() && !is_quick(entry.area().size)
    }

    /// Keeps the overlay and the analyses up to date. The difficulty is worked out if it `is_rated`.
    pub(super) fn update_analysis(&mut self, entry: &Entry, is_rated: bool, services: &Services) {
        let Services { settings, knowledge, scheduler, .. } = services;
        let pointed = self.pointed_cell(entry);
        if self.facts(entry).is_some() && !self.is_drawing_on_large(entry) {
            self.level.update_analysis(entry, self.overlay, self.keeper.idea(), scheduler);
            self.level.update_map((self.mapped_change(entry), pointed), &self.history, knowledge, settings, scheduler);
            self.level.update_breaks(self.keeper.idea(), scheduler);
            if is_rated {
                self.level.rate(knowledge, scheduler);
            }
            self.level.exchange(knowledge);
        }
    }

    /// Ends the searches that the user asked for, and drops what the pointer holds. Says whether there was any of that.
    pub(super) fn cancel(&mut self, document: &mut Document) -> bool {
        let was_searching = self.level.stop_asked() | self.suggesting.stop();
        let was_drawing = self.editing.cancel(document);
        let was_holding = self.hand.let_go() | std::mem::take(&mut self.suggesting.locks.takes_clicks);
        was_searching || was_drawing || was_holding
    }

    /// Ends the selection, or else the choice of a piece, or else the searches that run by themselves.
    pub(super) fn escape(&mut self) {
        if self.editing.selection().is_some() {
            self.editing.select(None);
        } else if self.overlay == Overlay::Elsewhere && self.chosen_piece.is_some() {
            self.chosen_piece = None;
        } else {
            self.steer(|playhead| playhead.jump_to(playhead.index()));
            self.level.stop_unasked();
        }
    }
}
