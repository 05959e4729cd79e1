//! The Analyse tab: one overlay at a time with its legend, and what the solution is made of.

use eframe::egui::{Rect, RichText, Sense, Ui, Vec2, vec2};

use super::figures::{amount, effect_in_words, range, rating};
use super::verdict::{self, stop_reason};
use crate::analysis::{Change, Effect, Finding};
use crate::grid::Cell;
use crate::gui::board::{CENTRE, Placement};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{self, t};
use crate::picture::Mark;
use crate::puzzle::{Kind, Square};
use crate::workbench::{Command, Overlay, Workbench};

/// The side of a mark in the legend.
const SAMPLE: f32 = 22.0;

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let kind = bench.kind();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for &overlay in kind.overlays() {
            if ui.radio(bench.overlay() == overlay, i18n::name("overlay", &overlay)).clicked() {
                bench.set_overlay(overlay);
            }
        }
    });
    legend(ui, bench, kind);
    ui.add_space(2.0);
    widgets::command_button(ui, bench, Command::Trace);
    if kind.has_boxes() {
        super::solutions::show(ui, bench);
    }
}

fn legend(ui: &mut Ui, bench: &mut Workbench, kind: Kind) {
    if bench.overlay() == Overlay::None {
        if kind.has_walls() {
            widgets::command_checkbox(ui, bench, Command::ShowPath);
        }
        return;
    }
    widgets::card(ui).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = SAMPLE;
        widgets::note(ui, i18n::name("about-overlay", &bench.overlay()));
        if kind.has_boxes() && matches!(bench.overlay(), Overlay::WhatIf | Overlay::Elsewhere) {
            ui.checkbox(&mut bench.difficulty_map.is_on, t!("map-difficulty"));
        }
        let entries = bench.legend();
        let columns = entries.iter().map(|(marks, _)| marks.len()).max().unwrap_or(0);
        for (marks, meaning) in entries {
            ui.horizontal(|ui| {
                let (room, _) = ui.allocate_exact_size(vec2(SAMPLE * columns as f32, SAMPLE), Sense::hover());
                for (place, mark) in marks.into_iter().enumerate() {
                    sample(
                        ui,
                        mark,
                        Rect::from_min_size(room.min + vec2(SAMPLE * place as f32, 0.0), Vec2::splat(SAMPLE)),
                    );
                }
                widgets::paragraph(ui, RichText::new(meaning).size(12.0));
            });
        }
        status(ui, bench);
        if bench.overlay() == Overlay::Idle {
            widgets::command_button(ui, bench, Command::RemoveIdle);
        }
    });
}

fn sample(ui: &Ui, mark: Mark, rect: Rect) {
    let palette = Colours::of(ui).palette;
    Placement::cell(rect).paint(ui.painter(), palette, mark.swatch(CENTRE, 0.96, rect.width(), palette));
}

/// How far the overlay has come, or what it lacks.
fn status(ui: &mut Ui, bench: &Workbench) {
    let (overlay, map) = (bench.overlay(), bench.level.map());
    let caution =
        |ui: &mut Ui, text| _ = widgets::paragraph(ui, RichText::new(text).small().color(Colours::of(ui).caution));
    if bench.level.puzzle().is_none() && bench.level.marks_version().is_none() {
        caution(ui, t!("overlay-needs-level"));
    } else if overlay.needs_solution() && bench.level.marks().is_none() {
        caution(ui, t!("overlay-needs-solution"));
    } else if let Some(cause) = map.and_then(|map| map.failure()) {
        caution(ui, t!("result-stopped", reason = stop_reason(cause)));
    } else if let Some(map) = map.filter(|_| overlay != Overlay::Idle && bench.kind().has_boxes()) {
        // These rows stay when the work is done, so that nothing below them moves.
        let tally = map.tally();
        let text = match bench.difficulty_map.rated() {
            Some(rated) => t!("map-tally-rated", cells = tally.cells, decided = tally.decided, rated = rated),
            None => t!("map-tally", cells = tally.cells, decided = tally.decided, exact = tally.exact),
        };
        widgets::note(ui, text);
        let share = (tally.decided + tally.exact) as f32 / (2 * tally.cells).max(1) as f32;
        ui.scope(|ui| {
            ui.multiply_opacity(f32::from(map.is_running()));
            widgets::progress_bar(ui, share);
        });
    } else if overlay != Overlay::Idle && bench.level.marks().is_some_and(|marks| marks.found_nothing()) {
        widgets::paragraph(ui, widgets::strong(t!("overlay-nothing")));
    }
}

/// The figure behind the mark on `cell`, in words.
pub(in crate::gui) fn explain_mark(bench: &Workbench, cell: Cell) -> Option<String> {
    match bench.mark(cell)? {
        Mark::Heat(count, _) if bench.overlay() == Overlay::Distances => {
            return Some(t!("hover-distance", count = count));
        }
        Mark::Heat(count, _) => return Some(t!("hover-crossed", count = count)),
        Mark::Culprit => return bench.level.answers.blame().map(verdict::explain),
        Mark::Effect(_) | Mark::NeededWall => {}
        _ => return None,
    }
    let (view, count) = (bench.level.map()?, bench.level.count());
    let Finding { effect, best, least } = view.map()?.finding(cell)?;
    let fewest = best.map(|best| range(least, best.get(count), |most| amount(most, count)));
    let outcome = match (fewest, effect_in_words(effect, count)) {
        (Some(amount), Some(change)) => t!("hover-changed", amount = amount, change = change),
        (Some(amount), None) => t!("hover-solvable", amount = amount),
        (None, _) if effect == Effect::Unsolvable => t!("hover-unsolvable"),
        (None, _) => t!("hover-unknown"),
    };
    let outcome = match bench.difficulty_map.ratings(cell) {
        Some((before, after)) => {
            t!("hover-difficulty", outcome = outcome, before = rating(before), after = rating(after))
        }
        None => outcome,
    };
    Some(match view.subject().0 {
        Change::Box(_) => t!("hover-with-box", outcome = outcome),
        Change::Target(_) => t!("hover-with-target", outcome = outcome),
        Change::Wall if bench.document.level().board.squares()?.get(cell)?.has(Square::WALL) => {
            t!("hover-without-wall", outcome = outcome)
        }
        Change::Wall => t!("hover-with-wall", outcome = outcome),
    })
}
