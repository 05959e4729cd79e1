//! The Learn workspace: the lesson and the options of the search at the side, and the legend of what is on the board.

pub(super) mod comparison;
mod search;
mod stepper;

use eframe::egui::{Button, Checkbox, RichText, Ui};
use strum::VariantArray;

pub(super) use search::{QUEUE_HEIGHT, paint_neighbours, paint_numbers, paint_sign, paint_tile_wave, queue};

use super::legend::Sample;
use super::theme::{Colours, bold, colour};
use super::{side, widgets};
use crate::i18n::{sentence, t};
use crate::solver::Method;
use crate::solver::textbook::{Fate, NodeId};
use crate::workbench::{Choice, Lesson, Teaching, Workbench};

pub(super) fn panel(ui: &mut Ui, bench: &mut Workbench) {
    match bench.lesson() {
        Some(lesson) => lesson_card(ui, bench, lesson),
        None => own_level_card(ui, bench),
    }
    ui.add_space(2.0);
    match bench.classroom().teaching() {
        Teaching::Stepper => {
            method(ui, bench);
            switches(ui, bench, bench.settings().study_method != Method::Bidirectional);
            stepper::show(ui, bench);
        }
        Teaching::Wave => {
            widgets::note(ui, t!("wave-help"));
            switches(ui, bench, true);
            if let Some(wave) = bench.stage().wave().and_then(|view| view.wave()) {
                let counts = Vec::from_iter(wave.layers.iter().map(|layer| layer.new_states));
                ui.add_space(6.0);
                side::plot(ui, &counts, bench.playhead().map(|playhead| playhead.index()));
            }
        }
        Teaching::Comparison => comparison::entrants(ui, bench),
    }
}

fn lesson_card(ui: &mut Ui, bench: &mut Workbench, lesson: Lesson) {
    widgets::callout(ui, Colours::of(ui).accent, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::row_from_right(ui, 22.0, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().button_padding = [7.0, 2.0].into();
            let buttons = [
                (lesson.next(), t!("lesson-next-short"), t!("lesson-next")),
                (lesson.previous(), "‹".to_owned(), t!("lesson-previous")),
            ];
            for (other, text, name) in buttons {
                let button = ui.add_enabled(other.is_some(), Button::new(text)).accessible_name(name.clone());
                if let Some(other) = other.filter(|_| button.on_hover_text(name).clicked()) {
                    bench.choose(Choice::Lesson(other));
                }
            }
            let place = t!("lesson-number", number = lesson as usize + 1, total = Lesson::VARIANTS.len());
            widgets::rest_of_row(ui, |ui| ui.label(RichText::new(place).small().weak()));
        });
        widgets::paragraph(ui, RichText::new(lesson.title()).font(bold(16.0)));
        widgets::paragraph(ui, RichText::new(lesson.explanation()).size(12.5));
    });
    if bench.file().built_in().is_none()
        && ui.add_sized([ui.available_width(), 26.0], Button::new(t!("learn-use-own"))).clicked()
    {
        bench.select_level(bench.document().current());
    }
}

fn own_level_card(ui: &mut Ui, bench: &Workbench) {
    let colours = Colours::of(ui);
    let fault = bench.facts().and_then(|facts| facts.faults.first());
    widgets::callout(ui, if fault.is_some() { colours.caution } else { colours.weak }, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::paragraph(ui, RichText::new(widgets::level_title(bench.document())).font(bold(16.0)));
        let text = match fault {
            Some(fault) => t!("learn-incomplete", fault = sentence("fault", fault)),
            None => t!("learn-own-level"),
        };
        widgets::paragraph(ui, RichText::new(text).size(12.5));
    });
}

/// With the heuristic below it for A*.
fn method(ui: &mut Ui, bench: &mut Workbench) {
    let taken = bench.settings().study_method;
    if let Some(method) = widgets::dropdown(ui, t!("method"), "method", taken, &Method::TEXTBOOK) {
        bench.choose(Choice::StudyMethod(method));
    }
    if taken == Method::AStar {
        let kind = bench.kind();
        let taken = kind.heuristic(bench.settings().heuristic);
        if let Some(heuristic) = widgets::dropdown(ui, t!("heuristic"), "heuristic", taken, kind.heuristics()) {
            bench.choose(Choice::Heuristic(heuristic));
        }
    }
}

/// The optimisations. A method that cannot do without the visited set shows it as on.
fn switches(ui: &mut Ui, bench: &mut Workbench, may_revisit: bool) {
    let before = bench.settings().optimisations;
    let mut now = before;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 20.0;
        let mut always = true;
        let is_on = if may_revisit { &mut now.visited_set } else { &mut always };
        let visited_set = ui.add_enabled(may_revisit, Checkbox::new(is_on, t!("visited-set")));
        visited_set.on_hover_text(t!("visited-set-help")).on_disabled_hover_text(t!("switch-ignored"));
        if bench.kind().has_boxes() {
            ui.checkbox(&mut now.fill_dead_ends, t!("dead-end-filling")).on_hover_text(t!("dead-end-filling-help"));
            ui.checkbox(&mut now.dead_squares, t!("dead-square-pruning")).on_hover_text(t!("dead-square-pruning-help"));
        }
    });
    if now != before {
        bench.choose(Choice::Optimisations(now));
    }
}

/// Every mark that the board can show.
pub(super) fn legend(bench: &Workbench, colours: Colours) -> Vec<(Sample, String)> {
    let marks = bench.legend().into_iter().map(|(marks, meaning)| (Sample::Mark(marks[0]), meaning));
    let mut entries = Vec::from_iter(marks);
    if !bench.kind().has_walls() {
        entries.push((Sample::Colour(colour(colours.palette.tile_home)), t!("legend-in-place")));
    }
    if let Some(tracing) = bench.stage().tracing() {
        let state = NodeId(0);
        entries.push((Sample::Sign(Fate::Queued(state)), t!("legend-queued")));
        entries.push((Sample::Sign(Fate::Seen(state)), t!("legend-seen")));
        entries.extend(bench.kind().has_boxes().then(|| (Sample::Sign(Fate::Pruned), t!("pruned"))));
        // A* queues the goal like any other state.
        if tracing.options().method != Method::AStar {
            entries.push((Sample::Sign(Fate::Goal(state)), t!("goal-title")));
        }
    }
    entries
}
