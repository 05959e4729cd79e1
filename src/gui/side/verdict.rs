//! The verdict, with the level's faults or the reason why it has no solution, and what the last edit did.

use std::time::Duration;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align, Color32, FontId, Label, Layout, Rect, RichText, TextFormat, Ui, UiBuilder, vec2};
use strum::VariantArray;

use super::figures::{amount, effect_in_words, fewest, fewest_name};
use crate::analysis::{Count, Effect};
use crate::gui::theme::{Colours, bold};
use crate::gui::widgets;
use crate::i18n::{self, grouped, sentence, t};
use crate::puzzle::Warning;
use crate::solver::Proof;
use crate::workbench::{Blame, Workbench, stop_reason};

/// "Still searching" fades in over this time, so that a quick answer is not preceded by a flash.
const FADE: Duration = Duration::from_millis(250);
/// The card always has room for so many rows under its headline, so that nothing below it ever moves.
const ROWS: usize = 4;
const ROW_HEIGHT: f32 = 16.0;
const HEADLINE_HEIGHT: f32 = 22.0;
/// That of a row with the fewest pushes or moves.
const RESULT_HEIGHT: f32 = 19.0;

struct Card {
    headline: String,
    /// The counts whose fewest is shown, each in a row of its own.
    results: &'static [Count],
    lines: Vec<String>,
    colour: Color32,
    is_waiting: bool,
}

pub(super) fn show(ui: &mut Ui, bench: &Workbench) {
    let colours = Colours::of(ui);
    let Card { headline, results, mut lines, mut colour, is_waiting } = card(bench, &colours);
    let warnings = bench.facts().map_or(&[][..], |facts| &facts.warnings);
    let unusual = unusual_rules(warnings);
    if unusual.is_some() && colour == colours.good {
        colour = colours.caution;
    }
    let warnings = warnings.iter().filter_map(|warning| match warning {
        Warning::WalledOff => Some(t!("warning-walled-off")),
        Warning::InWall if bench.level().verdict().is_solvable().is_none() => Some(t!("warning-in-wall")),
        Warning::InWall | Warning::AlreadySolved | Warning::SpareTargets | Warning::OpenBorder => None,
    });
    // With no solution, a warning is the likely cause, and comes first.
    let place = if bench.level().verdict().is_unsolvable() { 0 } else { lines.len() };
    lines.splice(place..place, warnings);
    lines.extend(unusual);
    let verdict = bench.level().verdict();
    let has_two_solutions = results.len() > 1 && verdict.length(Count::Pushes) != verdict.length(Count::Moves);
    let footer = last_edit(bench);

    let shown = if is_waiting { bench.level().age().div_duration_f32(FADE).min(1.0) } else { 1.0 };
    let id = ui.scope_id().with("last verdict's colour");
    let last = if is_waiting { ui.data(|data| data.get_temp(id)).unwrap_or(colour) } else { colour };
    ui.data_mut(|data| data.insert_temp(id, last));
    if shown < 1.0 {
        ui.ctx().request_repaint();
    }
    widgets::callout(ui, last.lerp_to_gamma(colour, shown), |ui| {
        let height = HEADLINE_HEIGHT + ROWS as f32 * ROW_HEIGHT + 10.0;
        let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        ui.multiply_opacity(shown);
        ui.spacing_mut().item_spacing.y = 2.0;
        let width = ui.painter().layout_no_wrap(headline.clone(), bold(17.0), colour).size().x;
        let size = (17.0 * room.width() / width).floor().min(17.0);
        ui.add(
            Label::new(RichText::new(headline).font(bold(size)).color(colour).line_height(Some(HEADLINE_HEIGHT)))
                .truncate(),
        );
        let mut top = room.top() + HEADLINE_HEIGHT + 2.0;
        for &count in results {
            let row = Rect::from_x_y_ranges(room.x_range(), top..=top + RESULT_HEIGHT);
            result(ui, bench, count, row);
            top += RESULT_HEIGHT;
        }
        // What does not fit is cut short, and shown whole under the pointer.
        let mut rows = ((room.bottom() - top) / ROW_HEIGHT) as usize;
        if let Some(footer) = footer {
            let most_rows = if lines.is_empty() || rows > 2 { 2 } else { 1 };
            let text = ui.painter().layout_job(paragraph(footer, bold(12.5), colours.text, room.width(), most_rows));
            rows -= text.rows.len();
            let place = room.with_min_y(room.bottom() - text.size().y);
            ui.new_child(UiBuilder::new().max_rect(place)).add(Label::new(text));
        }
        if lines.is_empty() && has_two_solutions {
            lines.push(t!("verdict-two-solutions"));
        }
        if !lines.is_empty() && rows > 0 {
            let text = paragraph(lines.join("\n"), FontId::proportional(12.5), colours.text, room.width(), rows);
            let text = ui.painter().layout_job(text);
            ui.new_child(UiBuilder::new().max_rect(room.with_min_y(top + 1.0))).add(Label::new(text));
        }
    });
}

fn paragraph(text: String, font: FontId, ink: Color32, width: f32, max_rows: usize) -> LayoutJob {
    let mut text = LayoutJob::simple(text, font, ink, width);
    for section in &mut text.sections {
        section.format.line_height = Some(ROW_HEIGHT);
    }
    text.wrap = TextWrapping { max_rows, ..text.wrap };
    text
}

/// What other Sokoban programs would not allow, in one line.
fn unusual_rules(warnings: &[Warning]) -> Option<String> {
    match [Warning::SpareTargets, Warning::OpenBorder].map(|warning| warnings.contains(&warning)) {
        [true, true] => Some(t!("warning-spare-and-open")),
        [true, false] => Some(t!("warning-spare-targets")),
        [false, true] => Some(t!("warning-open-border")),
        [false, false] => None,
    }
}

/// The fewest of `count`, and whether that is proved.
fn result(ui: &mut Ui, bench: &Workbench, count: Count, row: Rect) {
    let colours = Colours::of(ui);
    let verdict = bench.level().verdict();
    let status = if verdict.fewest(count).is_some() {
        t!("optimal")
    } else if bench.level().progress().is_some() {
        t!("verdict-narrowing")
    } else {
        t!("verdict-unproved")
    };
    let append = |text: &mut LayoutJob, words: String, font, ink| {
        text.append(&words, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font, ink) });
    };
    let mut text = LayoutJob::default();
    append(&mut text, t!("verdict-result", name = fewest_name(count)), FontId::proportional(12.5), colours.text);
    append(&mut text, fewest(verdict, count).unwrap_or_default(), bold(13.5), colours.text);
    let mut with_status = text.clone();
    append(&mut with_status, format!(" · {status}"), FontId::proportional(11.5), colours.weak);
    // The figure's own form tells whether it is proved, so the word for that can go where it does not fit.
    if ui.painter().layout_job(with_status.clone()).size().x <= row.width() {
        text = with_status;
    }
    let help = if verdict.fewest(count).is_some() { t!("optimal-help") } else { t!("range-help") };
    let place = UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Center));
    ui.new_child(place).add(Label::new(text).truncate()).on_hover_text(help);
}

fn last_edit(bench: &Workbench) -> Option<String> {
    let (level, edit) = (bench.level(), bench.level().last_edit()?);
    let change = match edit.effect(level.verdict(), level.count()) {
        Effect::Unknown => return None,
        Effect::Unsolvable if edit.before().is_unsolvable() => t!("edit-still-unsolvable"),
        Effect::Unsolvable => t!("edit-now-unsolvable"),
        Effect::Repairs(_) => t!("edit-now-solvable"),
        Effect::Solvable if edit.before().is_solvable().is_none() => return None,
        _ if bench.settings().hide_spoilers => t!("edit-still-solvable"),
        effect if !bench.kind().has_boxes() => {
            effect_in_words(effect, Count::Moves).unwrap_or_else(|| t!("edit-still-solvable"))
        }
        _ => both_effects(edit.effect(level.verdict(), Count::Pushes), edit.effect(level.verdict(), Count::Moves)),
    };
    Some(t!("last-edit", change = change))
}

/// What an edit that left the level solvable did to each count.
fn both_effects(on_pushes: Effect, on_moves: Effect) -> String {
    let in_words = |effect, count| {
        let name = i18n::name("count", &count);
        if effect == Effect::Same {
            return t!("edit-same", name = name);
        }
        effect_in_words(effect, count).unwrap_or_else(|| t!("edit-unknown", name = name))
    };
    match (on_pushes, on_moves) {
        (Effect::Same, Effect::Same) => t!("effect-same"),
        (Effect::Solvable, Effect::Solvable) => t!("edit-still-solvable"),
        _ => t!("edit-both", pushes = in_words(on_pushes, Count::Pushes), moves = in_words(on_moves, Count::Moves)),
    }
}

fn card(bench: &Workbench, colours: &Colours) -> Card {
    let card = |headline, lines, colour| Card { headline, results: &[], lines, colour, is_waiting: false };
    let (level, hides) = (bench.level(), bench.settings().hide_spoilers);
    let (verdict, count, progress) = (level.verdict(), level.count(), level.progress());
    let least = Some(verdict.least(count)).filter(|&least| least > 0 && !hides);
    let at_least = least.map(|least| t!("needs-at-least", amount = amount(least, count)));
    if let Some(facts) = bench.facts().filter(|facts| !facts.faults.is_empty()) {
        let unfillable =
            (facts.unfillable_targets > 0).then(|| t!("warning-unfillable", count = facts.unfillable_targets));
        let faults = facts.faults.iter().take(ROWS).map(|fault| sentence("fault", fault));
        return card(t!("verdict-faulty"), unfillable.into_iter().chain(faults).collect(), colours.caution);
    }
    match (verdict.most(count), verdict.refutation()) {
        (Some(0), _) if bench.stage().is_pulling() => card(t!("pull-title"), vec![t!("pull-detail")], colours.accent),
        (Some(0), _) => card(t!("verdict-already"), vec![t!("verdict-already-detail")], colours.caution),
        (Some(_), _) if hides => card(t!("verdict-solvable"), vec![t!("verdict-hidden-detail")], colours.good),
        (Some(_), _) => {
            let preparing = progress.and_then(|progress| progress.preparing);
            let preparing = preparing.map(|share| t!("preparing-tables", percent = (share * 100.0) as usize));
            let results = if bench.kind().has_boxes() { Count::VARIANTS } else { &[Count::Moves] };
            Card { results, ..card(t!("verdict-solvable"), Vec::from_iter(preparing), colours.good) }
        }
        (_, Some(proof)) => {
            let mut lines =
                vec![level.answers().blame().filter(|_| !hides).map_or_else(|| sentence("proof", &proof), reason)];
            if matches!(proof, Proof::Parity { .. }) {
                lines.splice(..0, super::goal::advice(&bench.document().level().board));
            }
            card(t!("verdict-unsolvable"), lines, colours.bad)
        }
        _ if progress.is_some() || bench.facts().is_none() => {
            let effort = t!("states-so-far", count = grouped(progress.unwrap_or_default().statistics.expanded));
            let lines = [effort].into_iter().chain(at_least).collect();
            Card { is_waiting: true, ..card(t!("verdict-searching"), lines, colours.weak) }
        }
        _ if let Some(cause) = verdict.stopped_by() => {
            let lines = [t!("verdict-undecided-detail", reason = stop_reason(cause))].into_iter().chain(at_least);
            card(t!("verdict-undecided"), lines.collect(), colours.caution)
        }
        _ => card(t!("verdict-unasked"), vec![t!("verdict-unasked-detail")], colours.weak),
    }
}

pub(in crate::gui) fn reason(blame: &Blame) -> String {
    match blame {
        Blame::Boxes(culprits) => sentence("reason", &culprits.reason),
        Blame::Targets(culprits) if culprits.wherever_boxes_start => {
            t!("targets-anywhere", count = culprits.targets.len())
        }
        Blame::Targets(culprits) => t!("targets-from-here", count = culprits.targets.len()),
    }
}

/// What the marks of `blame` stand for.
pub(super) fn explain(blame: &Blame) -> String {
    match blame {
        Blame::Boxes(culprits) if culprits.minimal => t!("culprits", count = culprits.boxes.len()),
        Blame::Boxes(_) => t!("culprits-unproved"),
        Blame::Targets(_) => reason(blame),
    }
}
