//! The name of a snapshot.

use eframe::egui::{Context, TextEdit};

use super::{Dialog, Reply, Sheet};
use crate::gui::widgets;
use crate::i18n::t;
use crate::workbench::Workbench;

pub(super) struct SnapshotName(String);

impl SnapshotName {
    pub(super) fn new(bench: &Workbench) -> Self {
        let named = bench.record().snapshots.iter().filter(|snapshot| !snapshot.name.is_empty()).count();
        Self(t!("snapshot-name", number = named + 1))
    }
}

impl Dialog for SnapshotName {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let name = &mut self.0;
        Sheet::new(t!("snapshot-title")).wide(340.0).yes(t!("save")).show(context, |ui| {
            let field = ui
                .add(widgets::text_field(TextEdit::singleline(name)).char_limit(80))
                .accessible_name(t!("snapshot-field"));
            widgets::focus_on_opening(ui, &field, name);
            !name.trim().is_empty()
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.take_snapshot(&self.0);
    }
}
