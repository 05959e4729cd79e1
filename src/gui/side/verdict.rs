//! The verdict, with the level's faults or the reason why it has no solution, and what the last edit did.

use std::time::Duration;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, FontId, Label, Pos2, Rect, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use strum::VariantArray;

use super::figures::{amount, effect_in_words, range};
use crate::analysis::{Count, Effect};
use crate::gui::theme::{Colours, bold};
use crate::gui::widgets;
use crate::i18n::{self, grouped, sentence, t};
use crate::puzzle::Warning;
use crate::solver::{Proof, Stop};
use crate::workbench::{Blame, Mode, Workbench};

/// "Still searching" fades in over this time, so that a quick answer is not preceded by a flash.
const FADE: Duration = Duration::from_millis(250);
/// The card always has room for so many rows under its headline, so that nothing below it ever moves.
const ROWS: usize = 4;
const ROW_HEIGHT: f32 = 16.0;
const HEADLINE_HEIGHT: f32 = 22.0;

struct Card {
    headline: String,
    lines: Vec<String>,
    colour: Color32,
    is_waiting: bool,
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let colours = Colours::of(ui);
    let Card { headline, mut lines, mut colour, is_waiting } = card(bench, &colours);
    let warnings = bench.facts().filter(|_| bench.mode().game().is_none()).map_or(&[][..], |facts| &facts.warnings);
    let unusual = unusual_rules(warnings);
    if unusual.is_some() && colour == colours.good {
        colour = colours.caution;
    }
    let warnings = warnings.iter().filter_map(|warning| match warning {
        Warning::WalledOff => Some(t!("warning-walled-off")),
        Warning::InWall if bench.level.verdict().is_solvable().is_none() => Some(t!("warning-in-wall")),
        Warning::InWall | Warning::AlreadySolved | Warning::SpareTargets | Warning::OpenBorder => None,
    });
    // With no solution, a warning is the likely cause, and comes first.
    let place = if bench.level.verdict().is_unsolvable() { 0 } else { lines.len() };
    lines.splice(place..place, warnings);
    lines.extend(unusual);
    let footer = last_edit(bench).filter(|_| bench.mode().game().is_none());

    let shown = if is_waiting { bench.level.age().div_duration_f32(FADE).min(1.0) } else { 1.0 };
    let id = ui.scope_id().with("last verdict's colour");
    let last = if is_waiting { ui.data(|data| data.get_temp(id)).unwrap_or(colour) } else { colour };
    ui.data_mut(|data| data.insert_temp(id, last));
    if shown < 1.0 {
        ui.ctx().request_repaint();
    }
    widgets::callout(ui, last.lerp_to_gamma(colour, shown), |ui| {
        let height = HEADLINE_HEIGHT + ROWS as f32 * ROW_HEIGHT + 4.0;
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
        // What does not fit is cut short, and shown whole under the pointer.
        let mut text = LayoutJob::simple(lines.join("\n"), FontId::proportional(12.5), colours.text, room.width());
        for section in &mut text.sections {
            section.format.line_height = Some(ROW_HEIGHT);
        }
        text.wrap = TextWrapping { max_rows: ROWS - usize::from(footer.is_some()), ..text.wrap };
        ui.add(Label::new(ui.painter().layout_job(text)));
        if bench.kind().has_boxes()
            && bench.level.verdict().is_solvable() == Some(true)
            && bench.mode().game().is_none()
        {
            count_switch(ui, bench, room.right_top() + vec2(4.0, HEADLINE_HEIGHT + 2.0));
        }
        if let Some(footer) = footer {
            let row = room.with_min_y(room.bottom() - ROW_HEIGHT);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(row));
            ui.add(Label::new(RichText::new(footer).font(bold(12.5))).truncate());
        }
    });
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

/// The choice of what to count, with its top right at `corner`.
fn count_switch(ui: &mut Ui, bench: &mut Workbench, corner: Pos2) {
    let (colours, size) = (Colours::of(ui), vec2(54.0, ROW_HEIGHT + 1.0));
    let whole = Rect::from_min_size(corner - vec2(size.x, 0.0), vec2(size.x, 2.0 * size.y));
    ui.painter().rect_filled(whole, 5, colours.text.gamma_multiply(0.07));
    for (place, &count) in Count::VARIANTS.iter().enumerate() {
        let (rect, name) =
            (Rect::from_min_size(whole.min + vec2(0.0, size.y * place as f32), size), i18n::name("count", &count));
        let (response, is_on) =
            (ui.interact(rect, ui.auto_id_with(("count", place)), Sense::click()), bench.settings.count == count);
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, true, is_on, t!("count-this", name = name.clone()))
        });
        ui.painter().rect_filled(rect.shrink(1.0), 4, if is_on { colours.card } else { Color32::TRANSPARENT });
        let (font, ink) = if is_on { (bold(11.0), colours.text) } else { (FontId::proportional(11.0), colours.weak) };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, &name, font, ink);
        widgets::focus_ring(ui, &response);
        if response.on_hover_text(t!("count-help")).clicked() {
            bench.settings.count = count;
        }
    }
}

pub(in crate::gui) fn stop_reason(cause: Stop) -> String {
    match cause {
        Stop::Time => t!("stop-time"),
        Stop::Memory => t!("stop-memory"),
        Stop::Cancelled => t!("stop-cancelled"),
    }
}

fn last_edit(bench: &Workbench) -> Option<String> {
    let (level, edit) = (&bench.level, bench.level.last_edit()?);
    let change = match edit.effect(level.verdict(), level.count()) {
        Effect::Unknown => return None,
        Effect::Unsolvable if edit.before().is_unsolvable() => t!("edit-still-unsolvable"),
        Effect::Unsolvable => t!("edit-now-unsolvable"),
        Effect::Repairs(_) => t!("edit-now-solvable"),
        Effect::Solvable if edit.before().is_solvable().is_none() => return None,
        _ if bench.settings.hide_spoilers => t!("edit-still-solvable"),
        effect => effect_in_words(effect, level.count()).unwrap_or_else(|| t!("edit-still-solvable")),
    };
    Some(t!("last-edit", change = change))
}

fn card(bench: &Workbench, colours: &Colours) -> Card {
    let card = |headline, lines, colour| Card { headline, lines, colour, is_waiting: false };
    let (level, hides) = (&bench.level, bench.settings.hide_spoilers);
    let (verdict, count, progress) = (level.verdict(), level.count(), level.progress());
    let least = Some(verdict.least(count)).filter(|&least| least > 0 && !hides);
    let at_least = least.map(|least| t!("needs-at-least", amount = amount(least, count)));
    if let Mode::Reverse(reverse) = bench.mode() {
        if reverse.is_sealed_in() {
            return card(t!("reverse-sealed"), vec![t!("reverse-sealed-detail")], colours.caution);
        }
        let detail =
            if reverse.game().history().began_solved() { t!("reverse-detail") } else { t!("reverse-unproved") };
        return card(t!("reverse-title"), vec![detail], colours.accent);
    }
    if let Some(facts) = bench.facts().filter(|facts| !facts.faults.is_empty()) {
        let faults = facts.faults.iter().take(ROWS).map(|fault| sentence("fault", fault));
        return card(t!("verdict-faulty"), faults.collect(), colours.caution);
    }
    match (verdict.most(count), verdict.refutation()) {
        (Some(0), _) => card(t!("verdict-already"), vec![t!("verdict-already-detail")], colours.caution),
        (Some(_), _) if hides => card(t!("verdict-solvable-hidden"), vec![t!("verdict-hidden-detail")], colours.good),
        (Some(most), _) => {
            let status = match progress.filter(|_| level.age() > FADE) {
                _ if verdict.fewest(count).is_some() => t!("verdict-proved"),
                Some(progress) if let Some(share) = progress.preparing => {
                    t!("preparing-tables", percent = (share * 100.0) as usize)
                }
                Some(_) => t!("verdict-narrowing"),
                None => t!("verdict-unproved"),
            };
            let other = bench.kind().has_boxes().then(|| other_count(bench, count.other())).flatten();
            let headline = t!("verdict-solvable", amount = range(verdict.least(count), most, count));
            card(headline, [status].into_iter().chain(other).collect(), colours.good)
        }
        (_, Some(proof)) => {
            let mut lines =
                vec![level.answers.blame().filter(|_| !hides).map_or_else(|| sentence("proof", &proof), reason)];
            if matches!(proof, Proof::Parity { .. }) {
                lines.splice(..0, super::goal::advice(&bench.document.level().board));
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

/// The count that was not chosen, which may well be proved first.
fn other_count(bench: &Workbench, count: Count) -> Option<String> {
    let verdict = bench.level.verdict();
    let amount = range(verdict.least(count), verdict.most(count)?, count);
    Some(if verdict.fewest(count).is_some() {
        t!("other-proved", amount = amount)
    } else {
        t!("other-unproved", amount = amount)
    })
}

fn reason(blame: &Blame) -> String {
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
