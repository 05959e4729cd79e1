//! The tools and the pointer, as they act on the document. What they change is left for the caller to commit.

use super::{Overlay, Stage};
use crate::editor::{Brush, Document, Editing, Entry, Point, Shape, Tool, Tools};
use crate::i18n::t;
use crate::puzzle::{Kind, Square};
use crate::sokoban::route::touched;
use crate::workbench::{Outbox, Services};

impl Stage {
    /// For the gestures that need no pointer.
    pub(crate) fn editing_mut(&mut self) -> &mut Editing {
        &mut self.editing
    }

    /// A map that takes the clicks closes, unless these tools do what it promises.
    pub(crate) fn set_tools(&mut self, tools: Tools, document: &mut Document) {
        self.tools = tools;
        self.suggesting.locks.takes_clicks = false;
        if self.overlay == Overlay::Elsewhere || self.overlay == Overlay::WhatIf && !self.draws_walls() {
            self.overlay = Overlay::None;
        }
        self.hand.let_go();
        self.editing.cancel(document);
        if tools.tool != Tool::Select {
            self.editing.select(None);
        }
    }

    /// Unlike a change of tool, this leaves the selection and the maps as they are.
    pub(crate) fn set_mirrors(&mut self, left_right: bool, top_bottom: bool) {
        self.tools.mirror_left_right = left_right;
        self.tools.mirror_top_bottom = top_bottom;
    }

    fn draws_walls(&self) -> bool {
        (self.tools.tool, self.tools.brush, self.tools.shape) == (Tool::Paint, Brush::Wall, Shape::Freehand)
    }

    pub(super) fn take_wall_tool(&mut self) {
        self.tools = Tools { tool: Tool::Paint, brush: Brush::Wall, shape: Shape::Freehand, ..self.tools };
    }

    pub(super) fn suit_tools_to(&mut self, kind: Kind) {
        let needs_boxes = self.is_pulling() || self.tools.brush == Brush::Box;
        if needs_boxes && !kind.has_boxes() {
            self.take_wall_tool();
        }
    }

    /// Whether the board shows the level as it is drawn, and no later position.
    pub(crate) fn is_at_start(&self) -> bool {
        self.level.playback().is_none_or(|playback| playback.timeline().playhead().shown() == 0.0)
    }

    /// Edits act on the start position. If another is on show, this brings the start back and says so, and the caller
    /// must leave the pieces alone, since the user has not seen where they are.
    pub(crate) fn return_to_start(&mut self, outbox: &mut Outbox) -> bool {
        let was_elsewhere = !self.is_at_start();
        self.level.steer(|playhead| playhead.jump_to(0));
        if was_elsewhere {
            outbox.notify(t!("notice-back-at-start"));
        }
        was_elsewhere
    }

    /// Whether a click chooses a box or a target, or moves it, in place of using the tool.
    fn is_moving_pieces(&self) -> bool {
        self.overlay == Overlay::Elsewhere
    }

    /// Whether a click does something else than the tool's work.
    pub(crate) fn is_tool_suspended(&self) -> bool {
        self.is_moving_pieces() || self.suggesting.locks.takes_clicks
    }

    /// The pointer went down; with `erases`, by its right button.
    pub(crate) fn press(&mut self, document: &mut Document, point: Point, erases: bool, services: &mut Services) {
        if self.suggesting.locks.takes_clicks {
            return self.suggesting.locks.press(document.entry(), point);
        }
        let square = document.entry().square(point);
        let is_pulling = self.is_pulling();
        if erases && self.hand.let_go() {
            return;
        }
        if erases || self.editing.floating(point).is_some() {
            return self.editing.press(document, self.tools, point, erases);
        }
        if is_pulling || self.is_moving_pieces() {
            // A press on a piece may yet become a drag. The pull tool has its own way to move a box.
            let is_for_hand = is_pulling && (square.has(Square::BOX) || self.hand.held().is_some());
            if square.has(Square::BOX | Square::TARGET | Square::SQUIRREL) && !is_for_hand {
                self.editing.press(document, Tools { tool: Tool::Pull, ..self.tools }, point, false);
            } else {
                self.click(document, point, services);
            }
            return;
        }
        let removes_wall = square.has(Square::WALL) && self.is_mapped(document.entry(), point);
        self.editing.press(document, self.tools, point, false);
        if removes_wall && self.overlay == Overlay::WhatIf {
            self.editing.erase_on_click();
        }
    }

    pub(crate) fn release(&mut self, document: &mut Document, point: Point, services: &mut Services) {
        self.suggesting.locks.release(document.entry(), point);
        if let Some(cell) = document.entry().area().cell(point) {
            self.hand.release(cell);
        }
        self.editing.drag_to(document, point);
        let held_piece = self.editing.holds_piece();
        let was_click = self.editing.release(document);
        if held_piece && was_click {
            self.click(document, point, services);
        } else if held_piece && self.is_moving_pieces() {
            self.chosen_piece = pieces(document.entry(), point).next().map(|piece| (piece, point));
        }
    }

    pub(crate) fn press_at_cursor(&mut self, document: &mut Document, services: &mut Services) {
        match self.editing.cursor() {
            Some(point) if self.suggesting.locks.takes_clicks => {
                self.suggesting.locks.press(document.entry(), point);
                self.suggesting.locks.release(document.entry(), point);
            }
            Some(point) if self.is_moving_pieces() || self.is_pulling() => {
                self.click(document, point, services);
            }
            _ => self.editing.press_at_cursor(document, self.tools),
        }
    }

    /// A click with the pull tool, or on the map of a piece.
    fn click(&mut self, document: &mut Document, point: Point, services: &mut Services) {
        if self.is_moving_pieces() {
            self.choose_or_move(document, point);
        } else if self.is_pulling() {
            self.click_to_pull(document, point, services);
        }
    }

    fn is_mapped(&self, entry: &Entry, point: Point) -> bool {
        entry.area().cell(point).zip(self.level.map()).is_some_and(|(cell, map)| map.effect(cell).is_some())
    }

    /// Chooses the box or the target at `point`; where both stand, clicks take turns. On a free cell, it moves the
    /// chosen one there.
    fn choose_or_move(&mut self, document: &mut Document, point: Point) {
        let entry = document.entry();
        let chosen = self.mapped_change(entry).and(self.chosen_piece);
        let here = Vec::from_iter(pieces(entry, point));
        if !here.is_empty() {
            let place = here.iter().position(|&piece| chosen == Some((piece, point)));
            self.chosen_piece = here.get(place.map_or(0, |place| place + 1)).map(|&piece| (piece, point));
        } else if let Some((piece, from)) = chosen.filter(|_| self.is_mapped(entry, point)) {
            self.chosen_piece = Some((piece, point));
            document.paint(&[from], |_, square| square.without(piece));
            document.paint(&[point], |_, square| square | piece);
        }
    }

    /// Walls up the floor and the boxes that the solution does not use, and drops the walls that then touch no floor.
    /// The solution stays as it is, and no shorter one can appear. What the intended solution uses is spared.
    pub(crate) fn remove_unused(&mut self, document: &mut Document) {
        let Some(usage) = self.level.answers.usage() else { return };
        let area = document.entry().area();
        let intended = self.level.puzzle().zip(self.level.answers.intent());
        let needed = intended.map(|(puzzle, intended)| touched(puzzle, &intended.steps));
        let unused = usage.unused_floor.iter().chain(&usage.idle_boxes);
        let unused = unused.filter(|&&cell| needed.as_ref().is_none_or(|needed| !needed[cell]));
        document.paint(&Vec::from_iter(unused.map(|&cell| area.point(cell))), |_, _| Square::WALL);
        document.tidy();
        self.editing.select(None);
    }
}

/// The box and the target at `point`, as far as they are there.
fn pieces(entry: &Entry, point: Point) -> impl Iterator<Item = Square> {
    let square = entry.square(point);
    [Square::BOX, Square::TARGET].into_iter().filter(move |&piece| square.has(piece))
}
