//! The collection as a table, in place of the board.

mod rows;
mod selection;

use eframe::egui::{Button, CentralPanel, ComboBox, Frame, Margin, Panel, Ui};
use strum::VariantArray;

use super::theme::Colours;
use super::{level_list, widgets};
use crate::i18n::{self, t};
use crate::workbench::{Command, Filter, Order, Workbench};

#[derive(Default)]
pub(super) struct TableView {
    pub(super) wants_focus: bool,
    rows: rows::Rows,
}

impl TableView {
    /// The keyboard `is_free` unless a field, a menu or a dialog has it.
    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, is_narrow: bool, is_free: bool) {
        let colours = Colours::of(ui);
        let panel = |x, y| Frame::new().fill(colours.panel).inner_margin(Margin::symmetric(x, y));
        let side = Panel::right("selected levels").resizable(false).exact_size(if is_narrow { 208.0 } else { 272.0 });
        side.frame(panel(12, 10)).show(ui, |ui| selection::show(ui, bench));
        Panel::top("table tools").frame(panel(10, 8)).show(ui, |ui| self.tools(ui, bench));
        CentralPanel::no_frame()
            .frame(Frame::new().fill(colours.card))
            .show(ui, |ui| self.rows.show(ui, bench, is_free));
    }

    fn tools(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        widgets::row_from_right(ui, 28.0, |ui| {
            if let Some((done, total)) = bench.file().index().check_progress() {
                if ui.button(t!("stop-checking", done = done, total = total)).clicked() {
                    bench.stop_checking();
                }
            } else if bench.file().table().order() != Order::default() {
                let button = widgets::primary_button(ui, t!("table-keep-order"));
                if ui.add(button).on_hover_text(t!("table-keep-order-help")).clicked() {
                    bench.keep_table_order();
                }
            } else {
                widgets::command_control(ui, bench, Command::CheckAll, |ui, label| ui.button(label));
            }
            widgets::rest_of_row(ui, |ui| {
                if ui.add(Button::new(t!("table-close"))).clicked() {
                    bench.show_table(false);
                }
                let search = level_list::search_field(ui, bench, 150.0);
                if std::mem::take(&mut self.wants_focus) {
                    search.request_focus();
                }
                filter(ui, bench);
            });
        });
    }
}

fn filter(ui: &mut Ui, bench: &mut Workbench) {
    let (taken, name) = (bench.file().table().filter(), |filter: Filter| i18n::name("show", &filter));
    let choices = ComboBox::from_id_salt("filter").width(150.0).selected_text(name(taken)).show_ui(ui, |ui| {
        for &filter in Filter::VARIANTS {
            if ui.selectable_label(filter == taken, name(filter)).clicked() {
                bench.filter_table(filter);
            }
        }
    });
    choices.response.accessible_name(t!("table-filter"));
}
