//! The board's new size.

use eframe::egui::Context;

use super::{Dialog, Reply, Sheet};
use crate::grid::Size;
use crate::gui::widgets;
use crate::i18n::t;
use crate::workbench::Workbench;

pub(super) struct Resize(pub(super) Size);

impl Dialog for Resize {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let (size, kind) = (&mut self.0, bench.kind());
        Sheet::new(t!("resize-title")).wide(320.0).yes(t!("resize")).show(context, |ui| {
            let width = widgets::size_rows(ui, size, kind.sides());
            widgets::focus_on_opening(ui, &width, &size.width.to_string());
            widgets::note(ui, if kind.has_walls() { t!("resize-help") } else { t!("resize-tiles-help") });
            true
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.resize(self.0);
    }
}
