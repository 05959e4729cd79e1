//! The Suggest tab: what the edits are to achieve, and the list of those that were found.

use eframe::egui::{Align, Button, FontId, Rect, Sense, Ui, UiBuilder, vec2};

use super::figures::{fewest_amount, rating};
use crate::analysis::{Closure, Comparison, Count, Difficulty, Edit, EditAim, Effect, Piece, Suggestion, Suggestions};
use crate::gui::theme::{Colours, bold};
use crate::gui::widgets;
use crate::i18n::{self, sentence, t};
use crate::picture::Icon;
use crate::workbench::{Command, Workbench};

const ROW_HEIGHT: f32 = 42.0;
/// That of the button at the end of a row.
const KEEP_WIDTH: f32 = 32.0;

enum Action {
    Apply(usize),
    Keep(usize),
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let is_unsolvable = bench.level().verdict().is_unsolvable();
    let aim = if is_unsolvable { EditAim::Repair } else { bench.stage().suggesting().aim() };
    aims(ui, bench, aim);
    buttons(ui, bench);
    way_on(ui, bench, aim);
    let Some(round) = bench.stage().suggesting().round(bench.entry()) else {
        bench.point_at_suggestion(None, false);
        return widgets::note(ui, i18n::name("about-aim", &aim));
    };
    ui.scope(|ui| {
        ui.multiply_opacity(f32::from(round.is_running()));
        widgets::progress_bar(ui, round.progress(bench.now()));
    });
    match round.failure {
        Some(failure) => _ = widgets::paragraph(ui, sentence("no-suggestion", &failure)),
        None if round.found.list.is_empty() && round.is_running() => widgets::note(ui, t!("suggest-searching")),
        None => {}
    }
    list(ui, bench);
}

/// Choosing one starts its search. An unsolvable level can only be repaired.
fn aims(ui: &mut Ui, bench: &mut Workbench, taken: EditAim) {
    let aims: &[EditAim] = if taken == EditAim::Repair {
        &[EditAim::Repair]
    } else {
        &[EditAim::Longer, EditAim::Harder, EditAim::Enforce]
    };
    ui.horizontal(|ui| {
        for &aim in aims {
            let radio = ui.radio(aim == taken, i18n::name("aim", &aim));
            if radio.on_hover_text(i18n::name("about-aim", &aim)).clicked() {
                bench.suggest(Some(aim).filter(|&aim| aim != EditAim::Repair));
            }
        }
    });
}

fn buttons(ui: &mut Ui, bench: &mut Workbench) {
    let is_running = bench.stage().suggesting().round(bench.entry()).is_some_and(|round| round.is_running());
    let is_locking = bench.is_on(Command::LockCells) == Some(true);
    widgets::row_from_right(ui, 30.0, |ui| {
        widgets::command_control(ui, bench, Command::LockCells, |ui, label| {
            ui.add(Button::new(label).selected(is_locking).min_size(vec2(0.0, 30.0)))
        });
        let command = if is_running { Command::Stop } else { Command::Suggest };
        widgets::command_control(ui, bench, command, |ui, label| {
            let button = if is_running {
                Button::new(widgets::strong(label))
            } else {
                widgets::primary_button(ui, label.to_owned())
            };
            ui.add_sized([ui.available_width(), 30.0], button)
        });
    });
    if bench.is_enabled(Command::KeepSymmetry) {
        widgets::command_checkbox(ui, bench, Command::KeepSymmetry);
    }
    if is_locking {
        widgets::note(ui, t!("suggest-locking"));
        widgets::command_button(ui, bench, Command::UnlockCells);
    }
}

/// What else the designer can do about `aim`.
fn way_on(ui: &mut Ui, bench: &mut Workbench, aim: EditAim) {
    if aim == EditAim::Repair && bench.is_enabled(Command::PlayCulprits) {
        widgets::command_button(ui, bench, Command::PlayCulprits);
    } else if aim == EditAim::Enforce && bench.stage().keeper().idea().is_none() {
        widgets::command_button(ui, bench, Command::IntendSolution);
    }
}

fn list(ui: &mut Ui, bench: &mut Workbench) {
    let (entry, suggesting) = (bench.entry(), bench.stage().suggesting());
    let Some(found) = suggesting.round(entry).map(|round| &round.found) else { return };
    let is_locked = |edit: &Edit| edit.cells().into_iter().any(|cell| suggesting.locks.has(entry, cell));
    let allowed = found.list.iter().enumerate().filter(|(_, suggestion)| !suggestion.edits.iter().any(is_locked));
    let (mut pointed, mut action) = (None, None);
    let rows = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (number, (index, suggestion)) in (1_usize..).zip(allowed) {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
            ui.painter().rect_filled(rect, 7, Colours::of(ui).card);
            let (words, end) = rect.split_left_right_at_x(rect.right() - KEEP_WIDTH);
            let lines = describe(found, suggestion);
            let text = [&lines.figure[..], &lines.aside, &lines.edits].join(", ");
            let name = t!("suggestion-name", number = number, text = text);
            let place = |rect| UiBuilder::new().max_rect(rect).id_salt((index, rect == words));
            let apply = widgets::bare_button(&mut ui.new_child(place(words)), words.size(), &name, None);
            paint(ui, words.shrink2(vec2(8.0, 4.0)), lines);
            let name = t!("suggestion-keep", number = number);
            let place = place(Rect::from_center_size(end.center(), vec2(26.0, 26.0)));
            let keep = widgets::icon_button(&mut ui.new_child(place), Icon::Bookmark, &name).on_hover_text(name);
            let has_focus = apply.has_focus() || keep.has_focus();
            if ui.rect_contains_pointer(rect.expand2(vec2(0.0, 1.5))) || has_focus && pointed.is_none() {
                pointed = Some(index);
            }
            if apply.clicked() {
                action = Some(Action::Apply(index));
            } else if keep.clicked() {
                action = Some(Action::Keep(index));
            }
        }
    });
    let was_pointed = suggesting.previewed(entry).map(|suggestion| &suggestion.edits);
    if was_pointed != pointed.map(|index| &found.list[index].edits) {
        ui.ctx().request_repaint();
    }
    bench.point_at_suggestion(pointed, ui.rect_contains_pointer(rows.response.rect));
    match action {
        Some(Action::Apply(index)) => bench.apply_suggestion(index),
        Some(Action::Keep(index)) => bench.keep_suggestion(index),
        None => {}
    }
}

/// The words of one row.
struct Lines {
    /// What the aim is about.
    figure: String,
    /// The other of length and difficulty.
    aside: String,
    edits: String,
}

fn describe(found: &Suggestions, suggestion: &Suggestion) -> Lines {
    let pushes = fewest_amount(&suggestion.verdict, Count::Pushes).unwrap_or_default();
    let difficulty =
        suggestion.difficulty.map(|own| t!("generate-difficulty", score = rating(own))).unwrap_or_default();
    let edits = edits_in_words(&suggestion.edits);
    let (figure, aside) = match found.aim {
        EditAim::Longer => {
            match Effect::between(&found.verdict, &suggestion.verdict, Comparison::Unrelated, Count::Pushes) {
                Effect::More { by, is_exact: true } => (format!("{pushes} (+{by})"), difficulty),
                _ => (pushes, difficulty),
            }
        }
        EditAim::Harder => {
            let points = |difficulty: Option<Difficulty>| difficulty.map_or(0.0, |own| own.score().round());
            (format!("{difficulty} (+{})", points(suggestion.difficulty) - points(found.difficulty)), pushes)
        }
        EditAim::Enforce => {
            let closure = suggestion.enforcement.as_ref().map_or(Closure::Unproved, |own| own.closure);
            (i18n::name("closure", &closure), pushes)
        }
        EditAim::Repair => (pushes, difficulty),
    };
    Lines { figure, aside, edits }
}

fn edits_in_words(edits: &[Edit]) -> String {
    let count =
        |test: &dyn Fn(&Edit) -> bool| Some(edits.iter().filter(|edit| test(edit)).count()).filter(|&count| count > 0);
    let moves = |wanted| count(&|edit| matches!(*edit, Edit::Move { piece, .. } if piece == wanted));
    let parts = [
        count(&|edit| matches!(edit, Edit::AddWall(_))).map(|count| t!("edits-add-walls", count = count)),
        count(&|edit| matches!(edit, Edit::RemoveWall(_))).map(|count| t!("edits-remove-walls", count = count)),
        moves(Piece::Box).map(|count| t!("edits-move-boxes", count = count)),
        moves(Piece::Target).map(|count| t!("edits-move-targets", count = count)),
        moves(Piece::Squirrel).map(|_| t!("edits-move-squirrel")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

fn paint(ui: &Ui, room: Rect, Lines { figure, aside, edits }: Lines) {
    let (colours, (upper, lower)) = (Colours::of(ui), room.split_top_bottom_at_fraction(0.54));
    let taken = widgets::paint_line(ui, upper, Align::Min, figure, bold(13.0), colours.text);
    let rest = upper.with_min_x(taken.right() + 6.0);
    widgets::paint_line(ui, rest, Align::Max, aside, FontId::proportional(11.5), colours.weak);
    widgets::paint_line(ui, lower, Align::Min, edits, FontId::proportional(11.5), colours.weak);
}
