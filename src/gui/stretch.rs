//! Choosing a stretch of the timeline, and shortening only that.

use eframe::egui::{Button, Rect, StrokeKind, Ui};

use super::theme::Colours;
use super::widgets;
use crate::i18n::t;
use crate::picture::Icon;
use crate::workbench::{Command, Workbench};

/// For a click or a drag on the timeline. With Shift it chooses the moves between the playhead and `index`.
pub(super) fn go_or_choose(ui: &Ui, bench: &mut Workbench, index: usize) {
    let is_choosing =
        ui.input(|input| input.modifiers.shift && (input.pointer.any_down() || input.pointer.any_released()));
    if is_choosing && bench.is_enabled(Command::SetRangeStart) { bench.choose_range(index) } else { bench.seek(index) }
}

/// Paints the chosen stretch over `track`, which stands for all the moves.
pub(super) fn paint(ui: &Ui, bench: &Workbench, track: Rect) {
    let chosen = bench.level().chosen_stretch().filter(|_| bench.is_enabled(Command::SetRangeStart));
    let Some((moves, timeline)) = chosen.zip(bench.timeline()) else { return };
    let at = |index: usize| track.left() + track.width() * index as f32 / timeline.steps().len() as f32;
    let (band, accent) =
        (Rect::from_x_y_ranges(at(moves.start)..=at(moves.end), track.y_range()), Colours::of(ui).accent);
    ui.painter().rect(band, 4, accent.gamma_multiply(0.16), (1.0, accent), StrokeKind::Inside);
}

/// The stretch's part of the Solve tab, while one is chosen.
pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let Some(moves) = bench.level().chosen_stretch() else { return };
    ui.add_space(4.0);
    widgets::row_from_right(ui, 26.0, |ui| {
        widgets::command_control(ui, bench, Command::ClearRange, |ui, label| {
            widgets::icon_button(ui, Icon::Cross, label)
        });
        widgets::rest_of_row(ui, |ui| {
            ui.label(widgets::strong(t!("stretch", first = moves.start + 1, last = moves.end)));
        });
    });
    let buttons = [
        (Command::OptimiseMoves, t!("stretch-moves")),
        (Command::OptimisePushes, t!("stretch-pushes")),
        (Command::OptimiseBoxLines, t!("box-lines")),
    ];
    let buttons = &buttons[..if bench.kind().has_boxes() { buttons.len() } else { 1 }];
    ui.columns(buttons.len(), |columns| {
        for (ui, (command, text)) in columns.iter_mut().zip(buttons) {
            widgets::command_control(ui, bench, *command, |ui, label| {
                ui.add_sized([ui.available_width(), 28.0], Button::new(text).truncate()).accessible_name(label)
            });
        }
    });
}
