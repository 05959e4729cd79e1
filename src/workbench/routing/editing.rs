//! The pointer, the cell cursor, typing and the clipboard, as they act on the document.

use super::Workbench;
use crate::editor::{Axis, Document, Editing, Entry, Field, Point};
use crate::format;
use crate::grid::{Direction, Grid, Symmetry};
use crate::i18n::t;
use crate::puzzle::{Board, Level, Tile, spell};
use crate::workbench::clipboard::Paste;
use crate::workbench::files::explain;
use crate::workbench::{Command, Mode, Overlay, Request};

impl Workbench {
    /// Makes `change` one undo step.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Document)) {
        self.cancel_drag();
        change(&mut self.document);
        self.commit();
    }

    /// An edit after which the selection would mean something else.
    pub(super) fn rewrite(&mut self, change: impl FnOnce(&mut Document)) {
        self.edit(change);
        self.draw(|editing, _| editing.select(None));
    }

    /// Undoes or redoes, and brings the level that this changes into view.
    pub(super) fn rewind_document(&mut self, rewind: fn(&mut Document)) {
        let before = self.document.entry().id;
        self.rewrite(rewind);
        if self.document.entry().id != before {
            if self.index.matches().binary_search(&self.document.current()).is_err() {
                self.index.query_mut().clear();
            }
            self.outbox.notify(t!("notice-changed-level", number = self.document.current() + 1));
        }
    }

    pub(super) fn keep_variant(&mut self) {
        let mut index = 0;
        self.edit(|document| index = document.keep_variant());
        self.outbox.notify(t!("notice-variant-kept", number = index + 1));
    }

    pub(crate) fn restore_variant(&mut self, index: usize) {
        self.rewrite(|document| document.restore_variant(index));
    }

    /// Acts in Edit. What `act` changes is one undo step, together with the rest of its drag if it is part of one.
    pub(super) fn draw(&mut self, act: impl FnOnce(&mut Editing, &mut Document)) {
        self.enter_edit();
        if let Mode::Edit(editing) = &mut self.mode {
            act(editing, &mut self.document);
            if !editing.is_dragging() {
                self.commit();
            }
        }
    }

    pub(super) fn use_tool(&mut self, act: impl FnOnce(&mut Editing, &mut Document)) {
        if !self.view().is_watching && !self.return_to_start() {
            self.draw(act);
        }
    }

    /// Edits act on the start position. If another is on show, this brings the start back and says so, and the caller
    /// must leave the pieces alone, since the user has not seen where they are.
    pub(super) fn return_to_start(&mut self) -> bool {
        let was_elsewhere = !self.view().is_start;
        self.enter_edit();
        if self.timeline().is_some() {
            self.steer(|playhead| playhead.jump_to(0));
        }
        if was_elsewhere {
            self.outbox.notify(t!("notice-back-at-start"));
        }
        was_elsewhere
    }

    fn commit(&mut self) {
        if let Err(error) = self.document.commit() {
            self.outbox.complain(t!("error-edit-refused"), explain(&error));
        }
        self.update_level();
        self.update_table();
    }

    pub(super) fn cancel_drag(&mut self) {
        if let Mode::Edit(editing) = &mut self.mode {
            editing.cancel_drag(&mut self.document);
        }
    }

    pub(crate) fn set_goal(&mut self, goal: Grid<Tile>) {
        self.edit(|document| {
            document.set_board(document.level().board.clone().with_goal(goal), document.entry().area().first)
        });
    }

    /// Sets a field's text. A run of typing in one field is one undo step.
    pub(crate) fn type_text(&mut self, field: Field, text: String) {
        let (level, before) = (self.document.entry().id, self.document.state());
        self.edit(|document| document.set_text(field, text));
        let after = self.document.state();
        if after != before && self.typing.replace((field, level, after)) == Some((field, level, before)) {
            self.document.join_typing();
        }
    }

    /// The pointer went down on the board; with `secondary`, by its right button.
    pub(crate) fn press(&mut self, point: Point, secondary: bool) {
        let tools = self.tools;
        if self.is_moving_pieces() && !secondary {
            return self.choose_or_move(point);
        }
        self.clicked_wall = Some(point).filter(|&point| !secondary && self.click_removes_wall(point));
        match (self.mode.game_mut(), self.document.entry().area().cell(point)) {
            (Some(_), Some(cell)) if !secondary => self.press_in_game(cell),
            (Some(game), _) => _ = game.let_go(),
            (None, _) => self.use_tool(|editing, document| editing.press(document, tools, point, secondary)),
        }
    }

    pub(crate) fn drag(&mut self, point: Point) {
        self.clicked_wall.take_if(|wall| *wall != point);
        if let Mode::Edit(editing) = &mut self.mode {
            editing.drag_to(&mut self.document, point);
        }
    }

    pub(crate) fn release(&mut self, point: Point) {
        if let Some((game, cell)) = self.mode.game_mut().zip(self.document.entry().area().cell(point)) {
            game.release(cell);
        }
        self.drag(point);
        if let Some(wall) = self.clicked_wall.take().filter(|_| self.mode.is_dragging()) {
            let tools = self.tools;
            self.draw(|editing, document| editing.press(document, tools, wall, true));
        }
        self.end_drag();
    }

    /// Ends the gesture where it is.
    pub(crate) fn end_drag(&mut self) {
        if self.mode.is_dragging() {
            self.draw(|editing, _| editing.release());
        }
    }

    pub(crate) fn move_cursor(&mut self, direction: Direction) {
        self.draw(|editing, document| editing.move_cursor(document, direction));
        if let Some(cursor) = self.cursor() {
            self.outbox.request(Request::Reveal(cursor));
        }
    }

    pub(super) fn choose_tool(&mut self, command: Command) {
        if self.is_moving_pieces() {
            self.overlay = Overlay::None;
        }
        let tools = &mut self.tools;
        tools.selecting = command == Command::Select;
        tools.brush = command.brush().unwrap_or(tools.brush);
        tools.shape = command.shape().unwrap_or(tools.shape);
        if let Mode::Edit(editing) = &mut self.mode {
            editing.cancel(&mut self.document);
            editing.select(editing.selection().filter(|_| tools.selecting));
        }
    }

    pub(super) fn turn(&mut self, symmetry: Symmetry) {
        self.draw(|editing, document| editing.turn(document, symmetry));
    }

    pub(super) fn change_line(&mut self, axis: Axis, change: fn(&mut Document, Axis, Point)) {
        match self.cursor().or(self.selection().map(|area| area.first)).or(self.hover) {
            Some(point) => self.edit(|document| change(document, axis, point)),
            None => self.outbox.notify(t!("notice-pick-a-cell")),
        }
    }

    /// Copies the selection, or else the level as it is shown.
    pub(super) fn copy(&mut self) {
        let (text, notice) = if let Some(area) = self.selection() {
            (self.clipboard.copy_squares(self.document.entry().squares_in(area)), t!("notice-copied-selection"))
        } else {
            let level = self.document.level();
            let board = self.mode.game().map_or(&level.board, |game| game.timeline().position().board());
            let mut shown =
                self.document.snapshot_of([self.document.entry()]).collection().into_credited_levels().remove(0);
            // Variants would take RON, which no other program reads. The table copies them.
            shown.variants = Default::default();
            if *board != level.board {
                shown = Level { about: shown.about, ..Level::new(board.clone()) };
            }
            (self.clipboard.copy_level(shown), t!("notice-copied-level"))
        };
        self.outbox.request(Request::Copy(text));
        self.outbox.notify(notice);
    }

    pub(super) fn copy_moves(&mut self) {
        if let Some(timeline) = self.timeline() {
            self.outbox.request(Request::Copy(spell(timeline.steps())));
            self.outbox.notify(t!("notice-copied-moves"));
        }
    }

    /// A copied selection floats, levels join the collection, and a list of moves is replayed.
    pub(crate) fn paste(&mut self, text: String) {
        self.paste_as(text, None);
    }

    /// `image` gives the pixels, and is called in the background.
    pub(crate) fn paste_image(
        &mut self,
        [width, height]: [u32; 2],
        image: impl FnOnce() -> image::RgbaImage + Send + 'static,
    ) {
        self.cancel_drag();
        match format::check_image_size(width, height) {
            Ok(()) => self.files.review_pasted(image, &self.scheduler, &mut self.outbox),
            Err(error) => self.outbox.complain(t!("error-paste"), explain(&error)),
        }
    }

    pub(super) fn paste_as(&mut self, text: String, signs: Option<format::Signs>) {
        self.cancel_drag();
        if let Some(squares) = self.clipboard.selection(&text) {
            return self.take_in(Paste::Squares(squares));
        }
        self.clipboard.start_paste(text, signs, self.document.entry().revision, &self.scheduler);
        self.update_paste();
    }

    pub(crate) fn is_pasting(&self) -> bool {
        self.clipboard.is_pasting()
    }

    /// Takes in the pasted texts that have been read. They wait while the user is in a stroke or a dialog.
    pub(super) fn update_paste(&mut self) {
        while !self.mode.is_dragging()
            && self.outbox.dialog().is_none()
            && let Some((board, paste)) = self.clipboard.take_paste()
        {
            let is_for_board = matches!(paste, Paste::Squares(_) | Paste::Moves(_));
            if is_for_board && board != self.document.entry().revision {
                self.outbox.notify(t!("notice-paste-cancelled"));
            } else {
                self.take_in(paste);
            }
        }
    }

    fn take_in(&mut self, paste: Paste) {
        match paste {
            Paste::Squares(squares) if self.document.level().board.squares().is_some() => {
                self.show_table(false);
                self.draw(|editing, _| editing.float(squares))
            }
            Paste::Squares(squares) => self.add_levels(vec![Level::new(Board::Sokoban(squares))]),
            Paste::Levels(levels) => self.add_levels(levels),
            Paste::Moves(moves) => self.with_facts(|bench| bench.replay_pasted(moves)),
            Paste::Question(dialog) => self.outbox.ask(dialog),
            Paste::Refused(error) => self.outbox.complain(t!("error-paste"), explain(&error)),
        }
    }

    /// Adds levels after the current one.
    pub(super) fn add_levels(&mut self, levels: Vec<impl Into<Entry>>) {
        self.insert_levels(self.document.current() + 1, levels);
    }

    pub(super) fn insert_levels(&mut self, at: usize, levels: Vec<impl Into<Entry>>) {
        let (count, before) = (levels.len(), self.document.state());
        self.edit(|document| document.insert_levels(at, levels));
        self.index.query_mut().clear();
        if count > 1 && self.document.state() != before {
            self.outbox.notify(t!("notice-added", count = count));
        }
    }

    /// Shows another level, to be played if this one was.
    pub(crate) fn select_level(&mut self, index: usize) {
        let way = self.mode.way();
        self.edit(|document| document.select(index));
        if self.facts().is_none_or(|facts| facts.faults.is_empty()) {
            self.set_way(way);
        }
    }
}
