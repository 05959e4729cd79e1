//! Legends: a sample of each mark with its meaning, as a list or as a strip.

use eframe::egui::{Color32, FontId, Label, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::board::{CENTRE, Placement};
use super::learn::paint_sign;
use super::theme::Colours;
use super::widgets;
use crate::picture::{LegendEntry, Mark};
use crate::solver::textbook::Fate;

/// The side of a sample in a list, and in a strip.
const LISTED: f32 = 22.0;
const IN_STRIP: f32 = 17.0;
const STRIP_ROW: f32 = 21.0;
const STRIP_TEXT: f32 = 11.5;
/// Between a sample and its meaning, and between two entries.
const NEAR: f32 = 5.0;
const APART: f32 = 14.0;

#[derive(Clone, Copy)]
pub(super) enum Sample {
    Mark(Mark),
    Sign(Fate),
    Colour(Color32),
}

fn paint_sample(ui: &Ui, sample: Sample, rect: Rect) {
    let palette = Colours::of(ui).palette;
    match sample {
        Sample::Mark(mark) => {
            Placement::cell(rect).paint(ui.painter(), palette, mark.swatch(CENTRE, 0.96, rect.width(), palette))
        }
        Sample::Sign(fate) => paint_sign(ui.painter(), fate, rect.shrink(1.0)),
        Sample::Colour(fill) => _ = ui.painter().rect_filled(rect.shrink(2.0), 3, fill),
    }
}

pub(super) fn list(ui: &mut Ui, entries: Vec<LegendEntry>) {
    ui.spacing_mut().interact_size.y = LISTED;
    let columns = entries.iter().map(|(marks, _)| marks.len()).max().unwrap_or(0);
    for (marks, meaning) in entries {
        ui.horizontal(|ui| {
            let (room, _) = ui.allocate_exact_size(vec2(LISTED * columns as f32, LISTED), Sense::hover());
            for (place, mark) in marks.into_iter().enumerate() {
                let corner = room.min + vec2(LISTED * place as f32, 0.0);
                paint_sample(ui, Sample::Mark(mark), Rect::from_min_size(corner, Vec2::splat(LISTED)));
            }
            widgets::paragraph(ui, RichText::new(meaning).size(12.0));
        });
    }
}

/// The widths of the entries, in the rows that they fill.
fn rows(ui: &Ui, entries: &[(Sample, String)], width: f32) -> Vec<Vec<f32>> {
    let mut rows: Vec<Vec<f32>> = Vec::new();
    for (_, meaning) in entries {
        let text = ui.painter().layout_no_wrap(meaning.clone(), FontId::proportional(STRIP_TEXT), Color32::PLACEHOLDER);
        let needed = IN_STRIP + NEAR + text.size().x + APART;
        match rows.last_mut().filter(|row| row.iter().sum::<f32>() + needed <= width + APART) {
            Some(row) => row.push(needed),
            None => rows.push(vec![needed]),
        }
    }
    rows
}

pub(super) fn strip_height(ui: &Ui, entries: &[(Sample, String)], width: f32) -> f32 {
    rows(ui, entries, width).len() as f32 * STRIP_ROW
}

pub(super) fn strip(ui: &mut Ui, entries: &[(Sample, String)]) {
    let room = ui.available_rect_before_wrap();
    let mut remaining = entries.iter();
    for (index, row) in rows(ui, entries, room.width()).into_iter().enumerate() {
        let mut left = room.center().x - (row.iter().sum::<f32>() - APART) / 2.0;
        let top = room.top() + index as f32 * STRIP_ROW;
        for (width, (sample, meaning)) in row.into_iter().zip(&mut remaining) {
            paint_sample(ui, *sample, Rect::from_min_size([left, top].into(), Vec2::splat(IN_STRIP)));
            let words = Rect::from_x_y_ranges(left + IN_STRIP + NEAR..=left + width - APART, top..=top + IN_STRIP);
            ui.place(words, Label::new(RichText::new(meaning).size(STRIP_TEXT)).extend());
            left += width;
        }
    }
}
