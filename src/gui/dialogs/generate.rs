//! The generator: its settings at the left, and the candidates as they come.

use eframe::egui::{Button, Context, RichText, ScrollArea, StrokeKind, Ui, vec2};

use super::{Reply, Sheet, trial};
use crate::analysis::Count;
use crate::gui::board::{CENTRE, Placement, paint_thumbnail, square};
use crate::gui::theme::Colours;
use crate::gui::{side, widgets};
use crate::picture::{Icon, Palette, badge};

use crate::i18n::{sentence, t};
use crate::puzzle::Square;
use crate::workbench::{Figures, Workbench};

const HEIGHT: f32 = 372.0;

pub(super) fn show(context: &Context, bench: &mut Workbench) -> Reply {
    let kept = bench.generator.candidates_mut().iter().filter(|candidate| candidate.is_kept).count();
    let sheet = Sheet::telling(t!("generate-title")).wide(780.0).yes(t!("generate-keep", count = kept)).without_enter();
    sheet.show(context, |ui| {
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(210.0, HEIGHT), |ui| ui.vertical(|ui| settings(ui, bench)));
            ui.add_space(8.0);
            ui.vertical(|ui| {
                ui.set_height(HEIGHT);
                if bench.generator.trial_mut().is_some() {
                    trial::show(ui, bench);
                } else {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| candidates(ui, bench));
                }
            });
        });
        kept > 0
    })
}

fn settings(ui: &mut Ui, bench: &mut Workbench) {
    ui.spacing_mut().item_spacing.y = 6.0;
    let has_walls = bench.kind().has_boxes();
    let is_running = bench.generator.is_running();
    let placed = [Square::BOX, Square::TARGET].map(|thing| bench.document.level().board.count(thing));
    let options = bench.generator.options_mut();
    options.within_drawn_walls &= has_walls;
    ui.add_enabled_ui(has_walls, |ui| ui.checkbox(&mut options.within_drawn_walls, t!("generate-within")));
    let mut fewest_boxes = 1;
    if !options.within_drawn_walls {
        widgets::size_rows(ui, &mut options.size, 5..=24);
    } else if placed != [0, 0] {
        ui.checkbox(&mut options.keeps_boxes_and_targets, t!("generate-keep-placed"));
        if options.keeps_boxes_and_targets {
            // There must be something left to add.
            fewest_boxes = placed[0].max(placed[1]) + usize::from(placed[0] == placed[1]);
        }
    }
    widgets::number_row(ui, t!("generate-boxes"), &mut options.boxes, fewest_boxes..=fewest_boxes.max(12));
    widgets::number_row(ui, t!("generate-min-pushes"), &mut options.min_pushes, 1..=500);
    widgets::number_row(ui, t!("generate-count"), &mut options.count, 1..=200);
    widgets::number_row(ui, t!("generate-seed"), &mut options.seed, 0..=u32::MAX);

    let label = if is_running { t!("command-stop") } else { t!("generate") };
    if ui.add_sized([ui.available_width(), 32.0], Button::new(widgets::strong(label))).clicked() {
        if is_running {
            bench.generator.stop()
        } else {
            bench.generator.start(&bench.document.level().board, &bench.knowledge, &bench.scheduler)
        }
    }
    if let Some(failure) = bench.generator.failure() {
        widgets::paragraph(ui, RichText::new(sentence("generator", failure)).small().color(Colours::of(ui).bad));
    } else {
        widgets::note(ui, if is_running { t!("generate-running") } else { t!("generate-help") });
    }
}

fn candidates(ui: &mut Ui, bench: &mut Workbench) {
    let colours = Colours::of(ui);
    let whole = ui.clip_rect().intersect(ui.max_rect());
    if bench.generator.candidates_mut().is_empty() {
        ui.painter().rect_filled(whole, 8, colours.backdrop);
        widgets::caption(ui, whole.center(), t!("generate-empty"), 13.0, colours.weak);
    }
    // Nothing moves under the pointer.
    if !ui.rect_contains_pointer(whole) {
        bench.generator.rank(&bench.knowledge);
    }
    let mut played = None;
    let columns = (whole.width() / 130.0).floor().max(1.0);
    let size = vec2((whole.width() + 6.0) / columns - 7.0, 180.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        for (index, candidate) in bench.generator.candidates_mut().iter_mut().enumerate() {
            let response =
                widgets::bare_button(ui, size, &t!("generate-candidate", number = index + 1), Some(candidate.is_kept));
            candidate.is_kept ^= response.clicked();
            let rect = response.rect;
            if !ui.is_rect_visible(rect) {
                continue;
            }
            paint_thumbnail(ui, &candidate.entry, rect.shrink(8.0).with_max_y(rect.bottom() - 64.0));
            let Figures { verdict, difficulty, .. } = bench.knowledge.of(candidate.entry.board_id());
            if let Some(difficulty) = difficulty {
                let text = t!("generate-difficulty", score = side::rating(difficulty));
                widgets::caption(ui, rect.center_bottom() - vec2(0.0, 53.0), text, 12.5, colours.text);
            }
            if let Some(amount) = side::fewest_amount(&verdict, Count::Pushes) {
                let text = t!("generate-pushes", amount = amount);
                widgets::caption(ui, rect.center_bottom() - vec2(0.0, 38.0), text, 11.5, colours.weak);
            }
            let play =
                ui.place(rect.shrink(6.0).with_min_y(rect.bottom() - 28.0), Button::new(t!("mode-play")).small());
            if play.accessible_name(t!("generate-play", number = index + 1)).clicked() {
                played = Some(index);
            }
            if candidate.is_kept {
                let corner = Placement::cell(square(rect.right_top() + vec2(-13.0, 13.0), 20.0));
                corner.paint(ui.painter(), colours.palette, badge(Icon::Tick, Palette::LIGHT.accent, CENTRE, 1.0));
            } else {
                ui.painter().rect_stroke(rect, 7, (1.0, colours.line), StrokeKind::Inside);
            }
        }
    });
    if let Some(index) = played {
        bench.generator.begin_trial(index);
    }
}
