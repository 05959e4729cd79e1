//! The designer's actions on what the analysis shows: changes from the map, removing what is idle, and the intended
//! solution.

use super::{Tab, Workbench};
use crate::analysis::{Change, is_intended, set_intended};
use crate::editor::{Brush, Point, Shape};
use crate::i18n::t;
use crate::picture::Trails;
use crate::puzzle::{Solution, Square};
use crate::sokoban::route::touched;
use crate::workbench::{Overlay, Source, Verdict};

impl Workbench {
    /// What the map in view is about.
    pub(crate) fn mapped_change(&self) -> Option<Change> {
        match self.overlay {
            Overlay::WhatIf | Overlay::Idle => Some(Change::Wall),
            Overlay::Elsewhere => {
                let (entry, (piece, point)) = (self.document.entry(), self.chosen_piece?);
                let cell = entry.area().cell(point).filter(|_| entry.square(point).has(piece))?;
                Some(if piece == Square::BOX { Change::Box(cell) } else { Change::Target(cell) })
            }
            _ => None,
        }
    }

    /// Whether a click chooses a box or target, or moves it, in place of using the tool.
    pub(crate) fn is_moving_pieces(&self) -> bool {
        self.overlay == Overlay::Elsewhere && self.mode.editing().is_some()
    }

    /// Chooses the box or target at `point`, or moves the chosen one there. Where both stand, clicks take turns.
    pub(super) fn choose_or_move(&mut self, point: Point) {
        if self.return_to_start() {
            return;
        }
        let (square, chosen) = (self.document.entry().square(point), self.mapped_change().and(self.chosen_piece));
        let cell = self.document.entry().area().cell(point);
        let is_mapped = cell.zip(self.level.map()).is_some_and(|(cell, map)| map.effect(cell).is_some());
        if let Some((piece, from)) = chosen.filter(|_| is_mapped) {
            self.chosen_piece = Some((piece, point));
            self.edit(|document| {
                document.paint(
                    &[from, point],
                    |at, square| if at == from { square.without(piece) } else { square | piece },
                );
            });
        } else {
            let pieces = [Square::BOX, Square::TARGET].into_iter().filter(|&piece| square.has(piece));
            let next = pieces.clone().skip_while(|&piece| chosen != Some((piece, point))).nth(1);
            let first = pieces.clone().next().filter(|_| chosen.is_none_or(|(_, at)| at != point));
            self.chosen_piece = next.or(first).map(|piece| (piece, point));
        }
    }

    /// Whether a click at `point` takes a wall away, as the map promises. The wall tool alone would leave it.
    pub(super) fn click_removes_wall(&self, point: Point) -> bool {
        let (entry, tools) = (self.document.entry(), self.tools);
        self.overlay == Overlay::WhatIf
            && (tools.brush, tools.shape, tools.selecting) == (Brush::Wall, Shape::Freehand, false)
            && self.mode.editing().is_some_and(|editing| editing.floating(point).is_none())
            && entry.square(point).has(Square::WALL)
            && entry.area().cell(point).is_some_and(|cell| self.mark(cell).is_some())
    }

    /// Walls up the floor and the boxes that the solution does not use, and drops the walls that then touch no floor.
    /// The solution stays as it is, and no shorter one can appear. What the intended solution uses is spared.
    pub(super) fn remove_idle(&mut self) {
        let Some(usage) = self.level.answers.usage().cloned() else { return };
        let (area, before) = (self.document.entry().area(), self.document.state());
        let intended = self.level.puzzle().zip(self.level.answers.intent());
        let needed = intended.map(|(puzzle, intended)| touched(puzzle, &intended.steps));
        let idle = usage.unused_floor.iter().chain(&usage.idle_boxes);
        let idle = idle.filter(|&&cell| needed.as_ref().is_none_or(|needed| !needed[cell]));
        let idle = Vec::from_iter(idle.map(|&cell| area.point(cell)));
        let shown = self.level.solution().map(Verdict::solved_by).unwrap_or_default();
        self.rewrite(|document| {
            document.paint(&idle, |_, _| Square::WALL);
            document.tidy();
        });
        if self.document.state() == before {
            return self.outbox.notify(t!("notice-nothing-idle"));
        }
        self.outbox.notify(t!("notice-idle-removed"));
        self.with_facts(move |bench| bench.level.learn(shown));
    }

    /// Stores the solution in view, unless it is stored already, and makes it the intended one.
    pub(super) fn intend_solution(&mut self) {
        let Some(new) = self.level.solution().map(|steps| Solution::of_steps("", steps)) else { return };
        self.tab = Tab::Analyse;
        self.edit(|document| {
            document.edit_solutions(|all| {
                let index = all.iter().position(|stored| stored.moves == new.moves).unwrap_or_else(|| {
                    all.push(new);
                    all.len() - 1
                });
                set_intended(all, Some(index));
            });
        });
    }

    pub(crate) fn toggle_intended(&mut self, index: usize) {
        let is_on = self.document.level().solutions.get(index).is_some_and(is_intended);
        self.edit(|document| document.edit_solutions(|all| set_intended(all, Some(index).filter(|_| !is_on))));
        if !is_on && self.kind().has_boxes() {
            self.tab = Tab::Analyse;
        }
    }

    /// Puts a shortcut on the timeline, at the move where it parts from the intended solution.
    pub(crate) fn show_shortcut(&mut self, index: usize) {
        if let Some(shortcut) = self.level.answers.shortcut(index).cloned() {
            self.enter_edit();
            self.overlay = Overlay::None;
            self.level.show(&shortcut.steps, Source::Shortcut(index), true);
            self.steer(|playhead| playhead.jump_to(shortcut.parts_after));
        }
    }

    /// The box under the pointer, on the board or in the list of moves, by its place among the solution's paths.
    pub(crate) fn pointed_box(&self) -> Option<usize> {
        let playback = self.level.playback().filter(|_| self.mode.editing().is_some() && !self.mode.is_dragging())?;
        let cell = self.pointed_cell();
        let on_board = cell.and_then(|cell| playback.box_at(cell, playback.timeline().playhead().index()));
        self.hovered_box.filter(|&moved| moved < playback.paths().len()).or(on_board)
    }

    /// The part of the solution's path to draw in Edit: one box's, or the stretch ahead of the playhead.
    pub(crate) fn solution_trails(&self) -> Option<Trails> {
        let playback = self.level.playback().filter(|_| self.mode.editing().is_some() && self.settings.show_path)?;
        let trails = playback.timeline().trails();
        Some(match self.pointed_box().or(self.level.parting().and_then(|(moved, _)| moved)) {
            Some(moved) => trails.of_pushes(&playback.paths()[moved].moves),
            None => trails.of_stretch(playback.stretch()),
        })
    }

    /// Goes to where the squirrel takes up the next box, or the one before.
    pub(super) fn skip_box(&mut self, is_forward: bool) {
        let Some(playback) = self.level.playback() else { return };
        let (timeline, mut starts) = (playback.timeline(), playback.runs().iter().map(|(moves, _)| moves.start));
        let here = timeline.playhead().index();
        let to = if is_forward {
            starts.find(|&start| start > here).unwrap_or(timeline.steps().len())
        } else {
            starts.take_while(|&start| start < here).last().unwrap_or(0)
        };
        self.steer(|playhead| playhead.jump_to(to));
    }
}
