//! Beside the table: the current level, and what can be done to the selected ones.

use eframe::egui::{Button, Frame, Label, Margin, Panel, ScrollArea, Ui, vec2};

use crate::gui::board::paint_thumbnail;
use crate::gui::theme::Colours;
use crate::gui::{side, widgets};
use crate::i18n::{one_line, t};
use crate::workbench::{Command, Workbench};

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let buttons = Panel::bottom("selection buttons").resizable(false).show_separator_line(false);
    buttons.frame(Frame::new().inner_margin(Margin::ZERO)).show(ui, |ui| actions(ui, bench));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ui.available_width() * 0.68));
        ui.painter().rect_filled(rect, 8, Colours::of(ui).backdrop);
        paint_thumbnail(ui, bench.entry(), rect.shrink(8.0));
        let about = &bench.document().level().about;
        ui.add(Label::new(widgets::strong(widgets::level_name(bench.document().current(), &about.title))).truncate());
        if !about.author.is_empty() {
            widgets::note(ui, one_line(&about.author));
        }
        side::misplacement(ui, bench);
        side::difficulty(ui, bench);
    });
}

fn actions(ui: &mut Ui, bench: &mut Workbench) {
    use Command as C;
    const GAP: f32 = 5.0;
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.spacing_mut().button_padding.x = 3.0;
    widgets::section(ui, t!("table-selected", count = bench.file().table().selection_count()));
    if bench.is_enabled(C::SelectRepeats) {
        widgets::command_button(ui, bench, C::SelectRepeats);
    }
    let rows: [&[Command]; 6] = [
        &[C::Solve],
        &[C::OptimiseMoves],
        &[C::OptimisePushes],
        &[C::SetAuthor, C::Renumber],
        &[C::MoveLevels, C::Delete],
        &[C::ExportLevels, C::ExportPicture],
    ];
    for row in rows {
        let width = (ui.available_width() + GAP) / row.len() as f32 - GAP;
        ui.horizontal(|ui| {
            for &command in row {
                let label = match command {
                    C::Solve => t!("table-solve"),
                    C::SetAuthor => t!("table-author"),
                    C::Renumber => t!("table-renumber"),
                    C::MoveLevels => t!("table-move"),
                    C::ExportLevels => t!("export"),
                    C::ExportPicture => t!("table-sheet"),
                    _ => bench.label(command),
                };
                widgets::command_control(ui, bench, command, |ui, _| {
                    ui.add_sized([width, 26.0], Button::new(label).truncate())
                });
            }
        });
    }
}
