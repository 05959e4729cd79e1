//! The pointer, the cell cursor and typing, as they reach the stage and the document.

use super::Workbench;
use crate::editor::{Axis, Document, Editing, Field, Point, Tool, Tools};
use crate::grid::{Direction, Grid, Size};
use crate::i18n::t;
use crate::puzzle::{Board, Level, Square, Tile};
use crate::workbench::{Command, Request, Services, Stage, Workspace};

impl Workbench {
    /// Makes `change` one undo step.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Document)) {
        self.with_file(|file, services| file.edit(change, services));
    }

    /// An edit after which the selection would mean something else.
    pub(super) fn rewrite(&mut self, change: impl FnOnce(&mut Document)) {
        self.edit(change);
        self.stage.editing_mut().select(None);
    }

    /// What `act` changes is one undo step, together with the rest of its drag if it is part of one.
    pub(super) fn draw(&mut self, act: impl FnOnce(&mut Stage, &mut Document, &mut Services)) {
        act(&mut self.stage, self.file.document_mut(), &mut self.services);
        if !self.stage.editing().is_dragging() {
            self.file.commit(&mut self.services);
            self.follow_document();
        }
    }

    /// As [`Workbench::draw`], for a gesture that needs no pointer.
    pub(super) fn gesture(&mut self, act: impl FnOnce(&mut Editing, &mut Document)) {
        self.draw(|stage, document, _| act(stage.editing_mut(), document));
    }

    /// As [`Workbench::draw`], unless the start has to be brought back first.
    pub(super) fn use_tool(&mut self, act: impl FnOnce(&mut Stage, &mut Document, &mut Services)) {
        if !self.stage.return_to_start(&mut self.services.outbox) {
            self.draw(act);
        }
    }

    pub(super) fn cancel_drag(&mut self) {
        self.stage.editing_mut().cancel_drag(self.file.document_mut());
    }

    /// The pointer is at `point` of the board, or elsewhere.
    pub(crate) fn point_at(&mut self, point: Option<Point>) {
        self.stage.set_hover(point);
    }

    /// The pointer is on the moves of this box in the list of moves, or on none.
    pub(crate) fn point_at_box(&mut self, moved: Option<usize>) {
        self.stage.set_hovered_box(moved);
    }

    /// The pointer went down on the board; with `secondary`, by its right button.
    pub(crate) fn press(&mut self, point: Point, secondary: bool) {
        match (self.workspace, self.entry().area().cell(point)) {
            (Workspace::Design, _) => {
                self.use_tool(|stage, document, services| stage.press(document, point, secondary, services));
            }
            (Workspace::Play, Some(cell)) if !secondary => self.player.press(cell, &mut self.services),
            (Workspace::Play, _) => self.player.let_go(),
            (Workspace::Learn, _) => {}
        }
    }

    pub(crate) fn drag(&mut self, point: Point) {
        self.stage.suggesting_mut().locks.drag_to(point);
        self.stage.editing_mut().drag_to(self.file.document_mut(), point);
    }

    pub(crate) fn release(&mut self, point: Point) {
        match (self.workspace, self.entry().area().cell(point)) {
            (Workspace::Design, _) => self.draw(|stage, document, services| stage.release(document, point, services)),
            (Workspace::Play, Some(cell)) => self.player.release(cell),
            (Workspace::Play | Workspace::Learn, _) => {}
        }
    }

    /// Ends the gesture where it is.
    pub(crate) fn end_drag(&mut self) {
        self.stage.suggesting_mut().locks.let_go();
        if self.stage.editing().is_dragging() {
            self.gesture(|editing, document| _ = editing.release(document));
        }
    }

    /// Whether the arrow keys and WASD walk the squirrel.
    pub(crate) fn walks_by_keys(&self) -> bool {
        let is_pulling = self.is_designing() && self.stage.is_pulling() && self.stage.editing().cursor().is_none();
        self.workspace == Workspace::Play || is_pulling && !self.file.table().is_open()
    }

    /// Walks, or slides the tile that can go that way. In reverse, a box is pulled along if `pulls` is set.
    pub(crate) fn walk(&mut self, heading: Direction, pulls: bool) {
        if self.is_designing() {
            self.cancel_drag();
            self.use_tool(|stage, document, services| stage.walk(document, heading, pulls, services));
        } else {
            self.player.walk(heading, pulls, &self.services);
        }
    }

    pub(crate) fn move_cursor(&mut self, direction: Direction) {
        self.gesture(|editing, document| editing.move_cursor(document, direction));
        if let Some(cursor) = self.stage.editing().cursor() {
            self.services.outbox.request(Request::Reveal(cursor));
        }
    }

    pub(super) fn toggle_cursor(&mut self) {
        let area = self.entry().area();
        let start = area.nearest(self.stage.hover().unwrap_or(area.centre()));
        self.cancel_drag();
        self.gesture(|editing, _| editing.set_cursor(editing.cursor().xor(Some(start))));
    }

    /// For the command of a tool, a brush or a shape.
    pub(super) fn choose_tool(&mut self, command: Command) {
        let tools = self.stage.tools();
        let tool = match command {
            Command::Select => Tool::Select,
            Command::Pull => Tool::Pull,
            _ => Tool::Paint,
        };
        let brush = command.brush().unwrap_or(tools.brush);
        let shape = command.shape().unwrap_or(tools.shape);
        self.stage.set_tools(Tools { tool, brush, shape, ..tools }, self.file.document_mut());
    }

    /// Takes the pull tool. The boxes go onto the targets first if `is_from_targets`, or if there are none yet.
    pub(super) fn start_pulling(&mut self, is_from_targets: bool) {
        if self.document().level().board.count(Square::TARGET) == 0 {
            self.choose_tool(Command::Target);
            return self.services.outbox.notify(t!("notice-pull-needs-targets"));
        }
        self.choose_tool(Command::Pull);
        self.seek(0);
        if is_from_targets || self.document().level().board.count(Square::BOX) == 0 {
            self.draw(|_, document, services| Stage::put_boxes_on_targets(document, &mut services.outbox));
        }
    }

    /// Pulls from the targets, or goes on with pulls that began there. The second time, it goes back to painting.
    pub(super) fn toggle_reverse_play(&mut self) {
        if self.stage.is_pulling() {
            self.choose_tool(Command::Freehand);
        } else {
            self.start_pulling(!Stage::has_pulls(self.document().level()));
        }
    }

    pub(super) fn update_pulling(&mut self) {
        if let Some(route) = self.stage.take_route(&mut self.services.outbox) {
            self.draw(|stage, document, services| stage.pull(document, &route, services));
        }
    }

    pub(super) fn change_line(&mut self, axis: Axis, change: fn(&mut Document, Axis, Point)) {
        let editing = self.stage.editing();
        match editing.cursor().or(editing.selection().map(|area| area.first)).or(self.stage.hover()) {
            Some(point) => self.edit(|document| change(document, axis, point)),
            None => self.services.outbox.notify(t!("notice-pick-a-cell")),
        }
    }

    /// Makes the position on the timeline the level's start.
    pub(super) fn set_start(&mut self) {
        let played = self.timeline().map(|timeline| timeline.line(timeline.playhead().index()));
        if let Some((start, played)) = self.level().puzzle().cloned().zip(played) {
            self.edit(|document| document.advance_start(&start, &played));
        }
    }

    pub(super) fn remove_unused(&mut self) {
        let before = self.document().state();
        let solution = self.level().solution().unwrap_or_default().to_vec();
        self.cancel_drag();
        self.draw(|stage, document, _| stage.remove_unused(document));
        if self.document().state() == before {
            return self.services.outbox.notify(t!("notice-nothing-idle"));
        }
        self.services.outbox.notify(t!("notice-idle-removed"));
        self.with_facts(move |bench| bench.stage.learn_solution(&solution));
    }

    pub(crate) fn resize(&mut self, size: Size) {
        self.rewrite(|document| document.resize(size));
    }

    /// The goal stays as it is.
    pub(crate) fn set_tiles(&mut self, tiles: Board) {
        let board = tiles.with_goal_of(&self.document().level().board);
        self.edit(|document| document.set_board(board, document.entry().area().first));
    }

    pub(crate) fn set_goal(&mut self, goal: Grid<Tile>) {
        let board = self.document().level().board.clone().with_goal(goal);
        self.edit(|document| document.set_board(board, document.entry().area().first));
    }

    pub(crate) fn type_text(&mut self, field: Field, text: String) {
        self.with_file(|file, services| file.type_text(field, text, services));
    }

    pub(super) fn keep_variant(&mut self) {
        self.make_variant(Document::keep_variant);
    }

    pub(crate) fn add_variant(&mut self, variant: Level) {
        self.make_variant(|document| document.add_variant(variant));
    }

    /// `make` gives the variant's index.
    fn make_variant(&mut self, make: impl FnOnce(&mut Document) -> usize) {
        let mut index = 0;
        self.edit(|document| index = make(document));
        self.services.outbox.notify(t!("notice-variant-kept", number = index + 1));
    }

    pub(crate) fn restore_variant(&mut self, index: usize) {
        self.rewrite(|document| document.restore_variant(index));
    }

    pub(crate) fn delete_variant(&mut self, index: usize) {
        self.edit(|document| document.delete_variant(index));
    }

    /// Shows a level of the open file.
    pub(crate) fn select_level(&mut self, index: usize) {
        self.leave_lesson_on_show();
        self.edit(|document| document.select(index));
    }

    /// Moves the current level to index `to`.
    pub(crate) fn move_level(&mut self, to: usize) {
        self.edit(|document| document.move_level(to));
    }
}
