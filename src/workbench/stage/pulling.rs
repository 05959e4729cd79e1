//! The pull tool. It moves the level's own pieces by the rules in reverse, so a level that was solvable stays so.

use super::{Stage, Verdict};
use crate::analysis::Count;
use crate::editor::{Document, Point, Tool};
use crate::grid::Direction;
use crate::i18n::{self, t};
use crate::play::{self, Timeline};
use crate::puzzle::{Level, Puzzle, Step, solved_position, with_squirrel_at};
use crate::sokoban::Way;
use crate::workbench::{Hand, Outbox, Services};

impl Stage {
    pub(crate) fn is_pulling(&self) -> bool {
        self.tools.tool == Tool::Pull
    }

    pub(crate) fn hand(&self) -> &Hand {
        &self.hand
    }

    /// Whether `level` was made by pulling its boxes off their targets.
    pub(crate) fn has_pulls(level: &Level) -> bool {
        let names = i18n::in_every_language("solution-reverse");
        level.solutions.iter().any(|stored| names.contains(&stored.name))
    }

    /// With no boxes, each target gets one. A squirrel is put down if there is none.
    pub(crate) fn put_boxes_on_targets(document: &mut Document, outbox: &mut Outbox) {
        let Some(solved) = solved_position(&document.level().board) else {
            return outbox.notify(t!("notice-reverse-needs-target"));
        };
        document.set_start(&solved);
        if document.is_mid_gesture() {
            outbox.notify(t!("notice-boxes-on-targets"));
        }
    }

    pub(super) fn click_to_pull(&mut self, document: &mut Document, point: Point, services: &mut Services) {
        let Some(cell) = document.entry().area().cell(point) else {
            self.hand.let_go();
            return;
        };
        let Some(start) = start_of(document, &mut services.outbox) else { return };
        // A level may end with the squirrel anywhere.
        let may_jump = start.is_solved() && self.hand.held().is_none();
        match may_jump.then(|| with_squirrel_at(&start, cell)).flatten() {
            Some(placed) => document.set_start(&placed),
            None => {
                let steps = self.hand.press(&start, Way::Pull, cell, services);
                self.pull(document, &steps, services);
            }
        }
    }

    /// Walks, and takes a box along if `pulls` is set.
    pub(crate) fn walk(&mut self, document: &mut Document, heading: Direction, pulls: bool, services: &mut Services) {
        if let Some(start) = start_of(document, &mut services.outbox) {
            let step = Timeline::new(&start, Way::Pull, &[]).legal_step(heading, pulls);
            self.pull(document, step.as_slice(), services);
        }
    }

    /// The pulls that bring the held box to where it was dropped, once they are known.
    pub(crate) fn take_route(&mut self, outbox: &mut Outbox) -> Option<Vec<Step>> {
        self.hand.take_route(outbox)
    }

    /// Makes legal `steps` in reverse.
    pub(crate) fn pull(&mut self, document: &mut Document, steps: &[Step], services: &mut Services) {
        let Some(start) = document.level().board.check().ok().filter(|_| !steps.is_empty()) else { return };
        let known = services.knowledge.of(document.entry().board_id()).verdict;
        let lead_in = document.pull_start_back(&start, steps, t!("solution-reverse"));
        if let Some(rest) = known.solution(Count::Moves).filter(|rest| !rest.is_empty()) {
            let whole = Verdict::solved_by(&[&lead_in[..], &rest[..]].concat());
            services.knowledge.add(document.entry().board_id(), &whole);
        }
        let has_pulled = steps.iter().any(|step| step.is_push);
        if has_pulled && document.level().board.check().is_ok_and(|position| play::is_sealed_in(&position)) {
            services.outbox.notify(t!("reverse-sealed"));
        }
    }
}

fn start_of(document: &Document, outbox: &mut Outbox) -> Option<Puzzle> {
    let start = document.level().board.check().ok();
    if start.is_none() {
        outbox.notify(t!("notice-fix-faults"));
    }
    start
}
