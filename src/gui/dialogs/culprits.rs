//! Playing only the boxes that make a level unsolvable, to see why they do.

use eframe::egui::Context;

use super::trial::Trial;
use super::{Dialog, Reply, Sheet};
use crate::gui::{side, widgets};
use crate::i18n::t;
use crate::workbench::{Blame, Workbench};

pub(super) struct Culprits {
    trial: Trial,
    reason: String,
}

impl Culprits {
    pub(super) fn new(bench: &Workbench) -> Option<Self> {
        let blame @ Blame::Boxes(culprits) = bench.level().answers().blame()? else { return None };
        let trial = Trial::new(bench.level().puzzle()?.with_only(&culprits.boxes)?);
        Some(Self { trial, reason: side::reason(blame) })
    }
}

impl Dialog for Culprits {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        Sheet::telling(t!("command-play-culprits")).wide(620.0).show(context, |ui| {
            widgets::paragraph(ui, t!("culprits-trial", reason = self.reason.clone()));
            self.trial.handle_keys(ui);
            ui.vertical(|ui| {
                ui.set_height(Sheet::scrolling_height(context, 460.0) - 40.0);
                widgets::row_from_right(ui, 28.0, |ui| widgets::rest_of_row(ui, |ui| self.trial.show_counts(ui)));
                self.trial.show_board(ui);
            });
            true
        })
    }
}
