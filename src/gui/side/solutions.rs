//! The lower part of the Analyse tab: what the solution is made of, whether it is the only one, and the ways round
//! the intended one.

use eframe::egui::{Button, Id, Label, RichText, Ui};

use super::figures::amount;

use crate::analysis::{Alternatives, Count, Difference, EditAim, Sought, is_intended};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{grouped, t};
use crate::puzzle::count_pushes;
use crate::workbench::{Command, Fate, Source, Workbench, stop_reason};

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    widgets::section(ui, t!("the-solution"));
    super::difficulty(ui, bench);
    if let Some(usage) = bench.level().answers().usage().filter(|_| !bench.settings().hide_spoilers) {
        for (name, help, count) in [
            (t!("box-lines"), t!("box-lines-help"), usage.box_lines),
            (t!("box-changes"), t!("box-changes-help"), usage.box_changes),
        ] {
            widgets::explained_figure(ui, name, grouped(count), help);
        }
    }
    intended(ui, bench);
    alternatives(ui, bench);
}

/// Scrolls to here when `subject` is new.
fn reveal(ui: &mut Ui, name: &str, subject: impl std::hash::Hash + std::fmt::Debug) {
    let (id, subject) = (Id::unique(name), Id::unique(subject));
    if ui.data_mut(|data| data.get_temp_mut_or(id, None).replace(subject)) != Some(subject) {
        ui.scroll_to_cursor(None);
    }
}

fn intended(ui: &mut Ui, bench: &mut Workbench) {
    let Some(stored) = bench.document().level().solutions.iter().find(|stored| is_intended(stored)) else {
        return widgets::command_button(ui, bench, Command::IntendSolution);
    };
    let (colours, subject) = (Colours::of(ui), (bench.entry().id, stored.name.clone()));
    let Some(intent) = bench.level().answers().intent() else {
        if bench.stage().keeper().fate() != Some(&Fate::Broken) {
            let is_checking = bench.level().puzzle().is_some();
            return widgets::note(ui, if is_checking { t!("intended-checking") } else { t!("overlay-needs-level") });
        }
        widgets::paragraph(ui, RichText::new(t!("intended-broken")).small().color(colours.caution));

        return widgets::command_button(ui, bench, Command::IntendSolution);
    };
    let (source, mut clicked) = (bench.level().playback().map(|playback| playback.source()), None);
    widgets::card(ui).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::note(ui, t!("intended-heading", amount = amount(count_pushes(&intent.steps), Count::Pushes)));
        let names = [t!("shortcut-fewer"), t!("shortcut-idle"), t!("shortcut-order")];
        for (index, (name, (_, sought))) in names.into_iter().zip(intent.found.each()).enumerate() {
            widgets::row_from_right(ui, 26.0, |ui| {
                let answer = match sought {
                    Sought::Found(shortcut) => {
                        let text = amount(count_pushes(&shortcut.steps), Count::Pushes);
                        let button = Button::new(text).selected(source == Some(Source::Shortcut(index)));
                        let response = ui.add(button).accessible_name(t!("show-shortcut", name = name.clone()));
                        clicked = clicked.or(response.on_hover_text(t!("shortcut-help")).clicked().then_some(index));
                        None
                    }
                    Sought::RuledOut => Some(t!("shortcut-ruled-out")),
                    Sought::NotFound if intent.is_running() => Some(t!("shortcut-looking")),
                    Sought::NotFound => Some(t!("shortcut-not-found")),
                };
                if let Some(answer) = answer {
                    ui.label(RichText::new(answer).weak());
                }
                widgets::rest_of_row(ui, |ui| ui.add(Label::new(name).truncate()));
            });
        }
        if bench.level().parting().is_some() {
            ui.add_space(4.0);
            widgets::note(ui, t!("shortcut-shown"));
        }
    });
    let has_way_round = intent.found.each().iter().any(|(_, sought)| matches!(sought, Sought::Found(_)));
    if has_way_round
        && ui.add_sized([ui.available_width(), 28.0], Button::new(t!("intended-enforce")).truncate()).clicked()
    {
        bench.suggest(Some(EditAim::Enforce));
    }
    reveal(ui, "intended", subject);
    if let Some(index) = clicked {
        bench.show_shortcut(index);
    }
}

fn large(count: u128) -> String {
    if count > 999_999_999_999 {
        format!("{}{:.1e}", if count == u128::MAX { "> " } else { "" }, count as f64)
    } else {
        grouped(count)
    }
}

fn alternatives(ui: &mut Ui, bench: &mut Workbench) {
    let Some(task) = bench.level().answers().alternatives() else {
        return widgets::command_button(ui, bench, Command::CountSolutions);
    };
    let Alternatives { pushes, distinct, is_distinct_exact, examples, .. } = match task.result() {
        Some(Ok(Some(counted))) => counted,
        Some(Ok(None)) => return widgets::note(ui, t!("verdict-unsolvable")),
        None if task.is_running() => return widgets::note(ui, t!("counting")),
        stopped => {
            if let Some(&Err(cause)) = stopped {
                widgets::note(ui, t!("result-stopped", reason = stop_reason(cause)));
            }
            return widgets::command_button(ui, bench, Command::CountSolutions);
        }
    };
    let pushes = amount(*pushes, Count::Pushes);
    let answer = match (distinct, is_distinct_exact) {
        (1, true) => t!("only-solution", pushes = pushes),
        (_, true) => t!("other-solutions", count = large(*distinct), pushes = pushes),
        (1, false) => t!("solutions-uncounted", pushes = pushes),
        (_, false) => t!("other-solutions-at-least", count = large(*distinct), pushes = pushes),
    };
    widgets::paragraph(ui, widgets::strong(answer));
    let (source, mut clicked) = (bench.level().playback().map(|playback| playback.source()), None);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, example) in examples.iter().enumerate() {
            let text = format!("{}   {}", index + 1, difference(example.difference));
            let button =
                Button::new(text).selected(source == Some(Source::Alternative(index))).truncate().right_text("");
            let response = ui.add_sized([ui.available_width(), 24.0], button);
            clicked = clicked
                .or(response.accessible_name(t!("solution-name", number = index + 1)).clicked().then_some(index));
        }
    });
    reveal(ui, "alternatives", bench.entry().revision);
    if let Some(index) = clicked {
        bench.show_alternative(index);
    }
}

fn difference(Difference { targets, order, paths }: Difference) -> String {
    match (targets, order, paths) {
        (0, 0, 0) => t!("example-first"),
        (1.., ..) => t!("example-targets", count = targets),
        (_, 1.., _) => t!("example-order"),
        _ => t!("example-paths", count = paths),
    }
}
