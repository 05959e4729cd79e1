//! The clipboard: what is copied, and where each kind of paste goes.

use super::Workbench;
use crate::format;
use crate::grid::Direction;
use crate::i18n::t;
use crate::puzzle::{Board, Level, spell};
use crate::workbench::clipboard::Paste;
use crate::workbench::file::ReportChange;
use crate::workbench::{Request, SharedForm, Workspace, explain};

impl Workbench {
    /// Puts `text` on the clipboard, and says so by `notice`.
    pub(crate) fn copy_text(&mut self, text: String, notice: String) {
        self.services.outbox.request(Request::Copy(text));
        self.services.outbox.notify(notice);
    }

    /// Copies the selection, or else the level as it is shown.
    pub(super) fn copy(&mut self) {
        if let Some(area) = self.stage.editing().selection() {
            let text = self.clipboard.copy_squares(self.entry().squares_in(area));
            return self.copy_text(text, t!("notice-copied-selection"));
        }
        let mut level = self.credited_level();
        // Variants would take RON, which no other program reads. The table copies them.
        level.variants = Default::default();
        let played = self.player.game().map(|game| game.timeline().position().board());
        if let Some(board) = played.filter(|&board| *board != level.board) {
            level = Level { about: level.about, ..Level::new(board.clone()) };
        }
        let text = self.clipboard.copy_level(level);
        self.copy_text(text, t!("notice-copied-level"));
    }

    /// The level on show, with the credit that goes with it when it leaves its collection.
    fn credited_level(&self) -> Level {
        self.shown_document().snapshot_of([self.entry()]).collection().into_credited_levels().remove(0)
    }

    /// Copies the level's start with its credit, and nothing that would spoil it.
    pub(super) fn copy_level_as(&mut self, form: SharedForm) {
        let level = self.credited_level();
        let Board::Sokoban(grid) = &level.board else { return };
        match form {
            SharedForm::Link => self.copy_text(format::link_text(grid), t!("notice-copied-link")),
            SharedForm::ForumText => self.copy_text(format::forum_text(grid, &level.about), t!("notice-copied-forum")),
        }
    }

    pub(super) fn copy_moves(&mut self) {
        if let Some(timeline) = self.timeline() {
            self.copy_text(spell(&timeline.line(timeline.steps().len())), t!("notice-copied-moves"));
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
            Ok(()) => self.file.review_pasted(image, &mut self.services),
            Err(error) => self.services.outbox.complain(t!("error-paste"), explain(&error)),
        }
    }

    pub(super) fn paste_as(&mut self, text: String, signs: Option<format::Signs>) {
        self.cancel_drag();
        if let Some(squares) = self.clipboard.selection(&text) {
            return self.take_in(Paste::Squares(squares));
        }
        self.clipboard.start_paste(text, signs, self.entry().revision, &self.services.scheduler);
        self.update_paste();
    }

    pub(crate) fn is_pasting(&self) -> bool {
        self.clipboard.is_pasting()
    }

    /// Takes in the pasted texts that have been read. They wait while the user is in a stroke or a dialog.
    pub(super) fn update_paste(&mut self) {
        while !self.stage.editing().is_dragging()
            && !self.services.outbox.is_asking()
            && let Some((board, paste)) = self.clipboard.take_paste()
        {
            let is_for_board = matches!(paste, Paste::Squares(_) | Paste::Moves(_));
            if is_for_board && board != self.entry().revision {
                self.services.outbox.notify(t!("notice-paste-cancelled"));
            } else {
                self.take_in(paste);
            }
        }
    }

    fn take_in(&mut self, paste: Paste) {
        match paste {
            Paste::Squares(_) if !self.is_designing() => self.services.outbox.notify(t!("notice-paste-in-design")),
            Paste::Squares(squares) if self.entry().level.board.squares().is_some() => {
                self.show_table(false);
                self.stage.editing_mut().float(squares);
            }
            Paste::Squares(squares) => self.add_levels(vec![Level::new(Board::Sokoban(squares)).into()]),
            Paste::Levels(levels) => self.add_levels(levels),
            Paste::Moves(moves) => self.with_facts(|bench| bench.play_pasted(moves)),
            Paste::Reports(reports) => self.file.change_reports(ReportChange::Add(reports)),
            Paste::Question(prompt) => self.services.outbox.ask(prompt),
            Paste::Refused(error) => self.services.outbox.complain(t!("error-paste"), explain(&error)),
        }
    }

    fn play_pasted(&mut self, moves: Vec<Direction>) {
        match self.workspace {
            Workspace::Design => self.stage.play_pasted(moves, &mut self.services.outbox),
            Workspace::Play => self.player.play_pasted(&moves, &mut self.services),
            Workspace::Learn => self.services.outbox.notify(t!("notice-paste-in-design")),
        }
    }
}
