//! Sliding tiles as typed text, for the board or for its goal.

use eframe::egui::{Context, Key, Modifiers, RichText, TextEdit, TextStyle};

use super::{Dialog, Reply, Sheet};
use crate::format;
use crate::grid::{Grid, Size};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{sentence, t};
use crate::puzzle::{Board, Tile};
use crate::workbench::{Workbench, explain};

pub(super) struct TypedTiles {
    text: String,
    /// If it is the goal that is typed, the size that it must have.
    goal_size: Option<Size>,
}

impl TypedTiles {
    pub(super) fn board(bench: &Workbench) -> Self {
        Self { text: format::board_rows(&bench.entry().level.board).join("\n"), goal_size: None }
    }

    pub(super) fn goal(bench: &Workbench) -> Option<Self> {
        let board = &bench.entry().level.board;
        let text = Vec::from_iter(format::tile_rows(&board.tile_goal()?)).join("\n");
        Some(Self { text, goal_size: Some(board.size()) })
    }

    /// The tiles that the text stands for, or what is wrong with it.
    fn read(&self) -> Result<Grid<Tile>, String> {
        let tiles = format::read_tiles(&self.text).map_err(|error| explain(&error))?;
        let faults = Vec::from_iter(Board::Tiles(tiles.clone()).faults().iter().map(|fault| sentence("fault", fault)));
        if !faults.is_empty() {
            return Err(faults.join(" "));
        }
        match self.goal_size {
            Some(size) if size != tiles.size() => Err(t!("goal-size", width = size.width, height = size.height)),
            _ => Ok(tiles),
        }
    }
}

impl Dialog for TypedTiles {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let title = if self.goal_size.is_some() { t!("goal-title") } else { t!("type-tiles-title") };
        let is_entered =
            self.read().is_ok() && context.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        let reply = Sheet::new(title).wide(340.0).yes(t!("apply")).show(context, |ui| {
            widgets::note(ui, t!("type-tiles-help"));
            let editor = widgets::text_field(TextEdit::multiline(&mut self.text));
            let response = ui.add(editor.font(TextStyle::Monospace).desired_rows(5).char_limit(400));
            widgets::focus_on_opening(ui, &response.accessible_name(t!("type-tiles-field")), &self.text);
            let Err(problem) = self.read() else { return true };
            widgets::paragraph(ui, RichText::new(problem).color(Colours::of(ui).bad));
            false
        });
        if is_entered { Reply::Yes } else { reply }
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        match self.read() {
            Ok(goal) if self.goal_size.is_some() => bench.set_goal(goal),
            Ok(tiles) => bench.set_tiles(Board::Tiles(tiles)),
            Err(_) => {}
        }
    }
}
