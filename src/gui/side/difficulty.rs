//! The current level's difficulty, with the reasons.

use eframe::egui::Ui;

use crate::gui::widgets;
use crate::i18n::{sentence, t};
use crate::workbench::Workbench;

pub(in crate::gui) fn difficulty(ui: &mut Ui, bench: &Workbench) {
    let Some(difficulty) = bench.level.difficulty() else { return };
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::figure(ui, t!("column-difficulty"), t!("difficulty-score", score = super::rating(difficulty)));
        for reason in difficulty.reasons().iter().filter(|_| !bench.settings.hide_spoilers) {
            widgets::note(ui, sentence("hard", reason));
        }
    });
    shown.response.on_hover_text(t!("difficulty-help"));
}
