//! The current level's difficulty, with the reasons.

use eframe::egui::Ui;

use crate::gui::widgets;
use crate::i18n::{sentence, t};
use crate::workbench::Workbench;

pub(in crate::gui) fn difficulty(ui: &mut Ui, bench: &Workbench) {
    let Some(difficulty) = bench.level().difficulty() else { return };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let score = t!("difficulty-score", score = super::rating(difficulty));
        widgets::explained_figure(ui, t!("column-difficulty"), score, t!("difficulty-help"));
        for reason in difficulty.reasons().iter().filter(|_| !bench.settings().hide_spoilers) {
            widgets::note(ui, sentence("hard", reason));
        }
    });
}
