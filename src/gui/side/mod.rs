//! The panel at the right: the verdict, always in view, above the tabs.

mod analyse;
mod difficulty;
mod figures;
mod game;
mod goal;
mod level;
mod solutions;
mod solve;
mod statistics;
mod stepper;
mod verdict;

use eframe::egui::{Frame, Margin, ScrollArea, Ui};

pub(super) use analyse::explain_mark;
pub(super) use difficulty::difficulty;
pub(super) use figures::{fewest, fewest_amount, fewest_name, rating};
pub(super) use level::focus_title;
pub(super) use verdict::stop_reason;

use super::widgets;
use crate::i18n::t;
use crate::workbench::{Tab, Workbench};

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    // The scroll bar runs in the margin, clear of the controls.
    let margins = Frame::new().inner_margin(Margin::symmetric(14, 0));
    margins.show(ui, |ui| {
        goal::show(ui, bench);
        // The verdict is of the start, which says nothing of a game's position.
        if bench.mode().play().is_none() {
            verdict::show(ui, bench);
        }
        if bench.mode().editing().is_some() {
            let tabs =
                [(Tab::Solve, t!("tab-solve")), (Tab::Analyse, t!("tab-analyse")), (Tab::Level, t!("tab-level"))];
            ui.add_space(4.0);
            widgets::segments(ui, ui.available_width(), &tabs, &mut bench.tab, false);
        }
    });
    ScrollArea::vertical().id_salt((bench.tab as u8, bench.mode().game().is_some())).auto_shrink(false).show(
        ui,
        |ui| {
            margins.show(ui, |ui| {
                ui.add_space(2.0);
                match bench.tab {
                    _ if bench.mode().game().is_some() => game::show(ui, bench),
                    _ if bench.mode().tracing().is_some() => stepper::show(ui, bench),
                    Tab::Solve => solve::show(ui, bench),
                    Tab::Analyse => analyse::show(ui, bench),
                    Tab::Level => level::show(ui, bench),
                }
            });
        },
    );
}
