//! The Analyse tab: one overlay at a time with its legend, and what the solution is made of.

use eframe::egui::{RichText, Ui};

use super::figures::{amount, effect_in_words, range};
use super::verdict;
use crate::analysis::{Change, Count, Effect, Finding};
use crate::grid::Cell;
use crate::gui::theme::Colours;
use crate::gui::{legend, widgets};
use crate::i18n::{self, t};
use crate::picture::Mark;
use crate::puzzle::Square;
use crate::workbench::{Choice, Command, Overlay, Workbench, stop_reason};

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let kind = bench.kind();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 22.0;
        for &overlay in kind.overlays() {
            if ui.radio(bench.stage().overlay() == overlay, i18n::name("overlay", &overlay)).clicked() {
                bench.choose(Choice::Overlay(overlay));
            }
        }
    });
    if bench.stage().overlay() == Overlay::None {
        widgets::command_checkbox(ui, bench, Command::ShowPath);
    } else {
        widgets::card(ui).inner_margin(8).show(ui, |ui| about_overlay(ui, bench));
    }
    if kind.has_boxes() {
        super::solutions::show(ui, bench);
    }
}

fn about_overlay(ui: &mut Ui, bench: &mut Workbench) {
    let overlay = bench.stage().overlay();
    ui.take_available_width();
    ui.spacing_mut().item_spacing.y = 2.0;
    widgets::note(ui, i18n::name("about-overlay", &overlay));
    let is_map_of_boxes = bench.kind().has_boxes() && bench.stage().shows_map();
    legend::list(ui, bench.legend());
    status(ui, bench);
    let (level, verdict) = (bench.level(), bench.level().verdict());
    let has_only_bounds =
        level.count() == Count::Moves && verdict.is_solvable() == Some(true) && verdict.fewest(Count::Moves).is_none();
    if is_map_of_boxes && has_only_bounds {
        widgets::note(ui, t!("map-prefers-pushes"));
    }
    if overlay == Overlay::Idle {
        widgets::command_button(ui, bench, Command::RemoveUnused);
    }
}

/// How far the overlay has come, or what it lacks.
fn status(ui: &mut Ui, bench: &Workbench) {
    let (overlay, map) = (bench.stage().overlay(), bench.level().map());
    let caution =
        |ui: &mut Ui, text| _ = widgets::paragraph(ui, RichText::new(text).small().color(Colours::of(ui).caution));
    if bench.level().puzzle().is_none() && bench.level().marks_version().is_none() {
        caution(ui, t!("overlay-needs-level"));
    } else if overlay.needs_solution() && bench.level().marks().is_none() {
        caution(ui, t!("overlay-needs-solution"));
    } else if let Some(cause) = map.and_then(|map| map.failure()) {
        caution(ui, t!("result-stopped", reason = stop_reason(cause)));
    } else if let Some(map) = map.filter(|_| overlay != Overlay::Idle && bench.kind().has_boxes()) {
        // These rows stay when the work is done, so that nothing below them moves.
        let tally = map.tally();
        widgets::note(ui, t!("map-tally", cells = tally.cells, decided = tally.decided, exact = tally.exact));
        let share = (tally.decided + tally.exact) as f32 / (2 * tally.cells).max(1) as f32;
        ui.scope(|ui| {
            ui.multiply_opacity(f32::from(map.is_running()));
            widgets::progress_bar(ui, share);
        });
    } else if overlay != Overlay::Idle && bench.level().marks().is_some_and(|marks| marks.found_nothing()) {
        widgets::paragraph(ui, widgets::strong(t!("overlay-nothing")));
    }
}

/// The figure behind the mark on `cell`, in words.
pub(in crate::gui) fn explain_mark(bench: &Workbench, cell: Cell) -> Option<String> {
    match bench.mark(cell) {
        Some(Mark::Heat(count, _)) if bench.stage().overlay() == Overlay::Distances => {
            return Some(t!("hover-distance", count = count));
        }
        Some(Mark::Heat(count, _)) => return Some(t!("hover-crossed", count = count)),
        Some(Mark::Fatal(counts)) => return Some(super::playtest::explain_fatal(counts)),
        Some(Mark::Culprit) => return bench.level().answers().blame().map(verdict::explain),
        Some(Mark::Locked) => return Some(t!("hover-locked")),
        Some(Mark::Effect(_) | Mark::Breaks(_) | Mark::NeededWall) => {}
        // A map has a figure also for the cells that it does not mark.
        None if bench.stage().shows_map() => {}
        _ => return None,
    }
    let (view, count) = (bench.level().map()?, bench.level().count());
    let Finding { effect, best, least } = view.map()?.finding(cell)?;
    let fewest = best.map(|best| range(least, best.get(count), |most| amount(most, count)));
    let outcome = match (fewest, effect_in_words(effect, count)) {
        (Some(amount), Some(change)) => t!("hover-changed", amount = amount, change = change),
        (Some(amount), None) => t!("hover-solvable", amount = amount),
        (None, _) if effect == Effect::Unsolvable => t!("hover-unsolvable"),
        (None, _) => t!("hover-unknown"),
    };
    let breaks = effect != Effect::Unsolvable && bench.level().breaks_idea(cell);
    let outcome = if breaks { t!("hover-breaks", outcome = outcome) } else { outcome };
    Some(match view.subject().0 {
        Change::Box(_) => t!("hover-with-box", outcome = outcome),
        Change::Target(_) => t!("hover-with-target", outcome = outcome),
        Change::Wall if bench.document().level().board.squares()?.get(cell)?.has(Square::WALL) => {
            t!("hover-without-wall", outcome = outcome)
        }
        Change::Wall => t!("hover-with-wall", outcome = outcome),
    })
}
