//! A new level, in the open file or in a file of its own.

use eframe::egui::{Context, Label, RichText};

use super::{Dialog, Reply, Sheet};
use crate::editor::{Revision, blank_board};
use crate::grid::Size;
use crate::gui::widgets;
use crate::i18n::t;
use crate::puzzle::{Kind, Level};
use crate::workbench::{Command, Workbench};

pub(super) struct NewLevel {
    kind: Kind,
    size: Size,
    /// A random maze or shuffled tiles, in place of a blank board.
    is_random: bool,
    /// If it starts a new file, the state of the open document that the user agreed to put away.
    released: Option<Revision>,
}

impl NewLevel {
    pub(super) fn in_open_file(kind: Kind) -> Self {
        Self { kind, size: kind.usual_size(), is_random: true, released: None }
    }

    pub(super) fn in_new_file(released: Revision) -> Self {
        Self { released: Some(released), ..Self::in_open_file(Kind::Sokoban) }
    }
}

impl Dialog for NewLevel {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let title = if self.released.is_some() { t!("new-file-title") } else { t!("new-level-title") };
        Sheet::new(title).wide(340.0).yes(t!("create")).show(context, |ui| {
            let kinds = widgets::named("kind", &Kind::ALL);
            if let Some(kind) = widgets::segments(ui, ui.available_width(), &kinds, &self.kind, true) {
                *self = Self { released: self.released, ..Self::in_open_file(kind) };
            }
            let width = widgets::size_rows(ui, &mut self.size, self.kind.sides());
            widgets::focus_on_opening(ui, &width, &self.size.width.to_string());
            if Command::Randomise.applies_to(self.kind) {
                ui.checkbox(&mut self.is_random, self.kind.label(Command::Randomise));
            } else {
                ui.add_sized(
                    [ui.available_width(), 24.0],
                    Label::new(RichText::new(t!("new-sokoban-help")).small().weak()),
                );
            }
            true
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        let blank = blank_board(self.kind, self.size);
        let level = Level::new(if self.is_random { self.kind.random_board(&blank) } else { blank });
        match self.released {
            Some(released) => bench.start_file(level, released),
            None => bench.add_levels(vec![level.into()]),
        }
        bench.run(Command::Wall);
    }
}
