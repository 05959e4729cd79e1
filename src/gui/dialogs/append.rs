//! Picking which levels of another file to append.

use eframe::egui::{Align, Context, FontId, Rect, ScrollArea, StrokeKind, Ui, vec2};

use super::{Dialog, Reply, Sheet};
use crate::editor::Entry;
use crate::gui::board::{paint_icon, paint_thumbnail, square};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::t;
use crate::picture::Icon;
use crate::workbench::Workbench;

const COLUMNS: usize = 5;
const CARD_HEIGHT: f32 = 112.0;
const GAP: f32 = 6.0;
const HEADING_HEIGHT: f32 = 34.0;
const SCROLL_BAR_WIDTH: f32 = 12.0;

pub(super) struct Append {
    levels: Vec<Entry>,
    is_picked: Vec<bool>,
    /// The level that was clicked last, from which Shift picks a range.
    anchor: usize,
}

impl Append {
    pub(super) fn new(levels: Vec<Entry>) -> Self {
        Self { is_picked: vec![true; levels.len()], levels, anchor: 0 }
    }

    fn card(&mut self, ui: &mut Ui, index: usize, width: f32) {
        let (colours, entry, is_picked) = (Colours::of(ui), &self.levels[index], self.is_picked[index]);
        let name = widgets::level_name(index, &entry.level.about.title);
        let response = widgets::bare_button(ui, vec2(width, CARD_HEIGHT), &name, Some(is_picked));
        let inner = response.rect.shrink(7.0);
        let (picture, caption) = inner.split_top_bottom_at_y(inner.bottom() - 18.0);
        paint_thumbnail(ui, entry, picture.shrink(2.0));
        let tick = square(caption.left_center() + vec2(7.0, 0.0), 14.0);
        if is_picked {
            ui.painter().rect_filled(tick, 4, colours.accent);
            paint_icon(ui.painter(), Icon::Tick, tick.shrink(2.5), colours.on_accent);
        } else {
            ui.painter().rect_stroke(tick, 4, (1.0, colours.weak), StrokeKind::Inside);
        }
        let room = Rect::from_x_y_ranges(tick.right() + 5.0..=caption.right(), caption.y_range());
        widgets::paint_line(ui, room, Align::Min, name, FontId::proportional(12.0), colours.text);
        if response.clicked() && ui.input(|input| input.modifiers.shift) {
            let as_anchor = self.is_picked[self.anchor];
            self.is_picked[self.anchor.min(index)..=self.anchor.max(index)].fill(as_anchor);
        } else if response.clicked() {
            self.is_picked[index] = !is_picked;
            self.anchor = index;
        }
    }
}

impl Dialog for Append {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let total = self.levels.len();
        let count = self.is_picked.iter().filter(|&&is_picked| is_picked).count();
        Sheet::new(t!("choose-append")).wide(680.0).yes(t!("append")).show(context, |ui| {
            widgets::row_from_right(ui, 26.0, |ui| {
                for (label, is_picked) in [(t!("append-none"), false), (t!("command-select-all"), true)] {
                    if ui.button(label).clicked() {
                        self.is_picked.fill(is_picked);
                    }
                }
                widgets::rest_of_row(ui, |ui| ui.label(t!("append-count", count = count, total = total)));
            });
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            let rows = total.div_ceil(COLUMNS);
            let room = Sheet::scrolling_height(context, 460.0) - HEADING_HEIGHT;
            let height = room.min(rows as f32 * (CARD_HEIGHT + GAP));
            let width = (ui.available_width() - SCROLL_BAR_WIDTH + GAP) / COLUMNS as f32 - GAP;
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
            area.show_rows(ui, CARD_HEIGHT, rows, |ui, visible| {
                for first in visible.map(|row| row * COLUMNS) {
                    ui.horizontal(|ui| {
                        for index in first..total.min(first + COLUMNS) {
                            self.card(ui, index, width);
                        }
                    });
                }
            });
            count > 0
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        let picked = self.levels.into_iter().zip(self.is_picked).filter(|&(_, is_picked)| is_picked);
        bench.append_levels(picked.map(|(entry, _)| entry).collect());
    }
}
