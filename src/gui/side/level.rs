//! The Level tab: the words of the level and the collection, and the stored solutions.

use eframe::egui::{CollapsingHeader, Context, Id, RichText, TextEdit, Ui};

use super::game::{Click, saved_game};
use crate::analysis::is_intended;
use crate::editor::{Field, Subject};
use crate::gui::board::{paint_icon, square};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{excerpt, one_line, t};
use crate::picture::Icon;
use crate::play::Author;
use crate::puzzle::Ending;
use crate::puzzle::SavedGame;
use crate::workbench::{Command, Source, Workbench};

fn focus_request() -> Id {
    Id::unique("focus the title")
}

pub(in crate::gui) fn focus_title(context: &Context) {
    context.data_mut(|data| data.insert_temp(focus_request(), true));
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    words(ui, bench, Subject::Level, [t!("title"), t!("author"), t!("notes")]);
    widgets::section(ui, t!("stored-solutions"));
    for index in 0..bench.document().level().solutions.len() {
        ui.push_id(index, |ui| stored_solution(ui, bench, index));
    }
    for (index, stored) in bench.document().level().reverse_games.clone().into_iter().enumerate() {
        let name = if stored.name.is_empty() { t!("solution-reverse") } else { one_line(&stored.name) };
        let game = SavedGame::of_letters(stored.letters);
        match ui.push_id(("reverse", index), |ui| saved_game(ui, bench, &name, &game, true)).inner {
            Some(Click::Open) => bench.open_game(game, Some(Author::Text)),
            Some(Click::Delete) => bench.delete_reverse_game(index),
            None => {}
        }
    }
    widgets::command_button(ui, bench, Command::StoreSolution);
    let variants = bench.document().level().variants.len();
    if variants > 0 {
        widgets::section(ui, t!("variants-count", count = variants));
        widgets::command_button(ui, bench, Command::ShowVariants);
    }
    ui.add_space(4.0);
    CollapsingHeader::new(t!("collection")).show_unindented(ui, |ui| {
        words(
            ui,
            bench,
            Subject::Collection,
            [t!("collection-title"), t!("collection-author"), t!("collection-notes")],
        );
    });
}

fn words(ui: &mut Ui, bench: &mut Workbench, subject: Subject, names: [String; 3]) {
    for (field, name) in [Field::Title(subject), Field::Author(subject), Field::Notes(subject)].into_iter().zip(names) {
        widgets::note(ui, name.clone());
        ui.add_space(-3.0);
        text(ui, bench, field, name);
    }
    for (key, value) in bench.document().about(subject).keys.iter().take(50) {
        widgets::note(ui, format!("{}: {}", one_line(key), excerpt(value)));
    }
}

fn text(ui: &mut Ui, bench: &mut Workbench, field: Field, name: String) {
    if bench.document().text(field).len() > widgets::MOST_FIELD_BYTES {
        ui.vertical(|ui| {
            widgets::paragraph(ui, one_line(bench.document().text(field)) + "…");
            widgets::note(ui, t!("text-too-long"));
        });
        return;
    }
    let mut text = bench.document().text(field).to_owned();
    let editor = if matches!(field, Field::Notes(_)) {
        TextEdit::multiline(&mut text).desired_rows(3)
    } else {
        TextEdit::singleline(&mut text)
    };
    // Each level's fields have their own history of typing.
    let editor = widgets::text_field(editor).id_salt((field, bench.entry().id));
    let response = ui.add(editor).accessible_name(name);
    if field == Field::Title(Subject::Level) && ui.data_mut(|data| data.remove_temp::<bool>(focus_request())).is_some()
    {
        widgets::focus_and_select(ui, &response, &text);
    }
    if response.changed() {
        bench.type_text(field, text);
    }
}

fn stored_solution(ui: &mut Ui, bench: &mut Workbench, index: usize) {
    let (colours, number) = (Colours::of(ui), index + 1);
    let Some(stored) = bench.document().level().solutions.get(index) else { return };
    let (kind, notes, is_intended) = (bench.kind(), excerpt(&stored.notes), is_intended(stored));
    let (state, ink) = match bench.level().replays().get(index).map(|replay| (replay.ending, &replay.steps)) {
        Some((Ending::Solved, steps)) => (t!("stored-solves", length = widgets::length(steps, kind)), colours.good),
        Some((Ending::Unfinished, steps)) => {
            (t!("stored-unfinished", length = widgets::length(steps, kind)), colours.caution)
        }
        Some((Ending::Illegal, steps)) => (t!("stored-illegal", number = steps.len() + 1), colours.bad),
        None => (t!("stored-unplayable"), colours.caution),
    };
    let is_shown = bench.level().playback().is_some_and(|playback| playback.source() == Source::Stored(index));
    let frame = widgets::card(ui).inner_margin(6);
    if is_shown { frame.stroke((1.0, colours.accent)) } else { frame }.show(ui, |ui| {
        ui.spacing_mut().item_spacing = [2.0, 3.0].into();
        widgets::row_from_right(ui, 26.0, |ui| {
            let mut is_clicked =
                |icon, name: String| widgets::icon_button(ui, icon, &name).on_hover_text(name).clicked();
            let is_deleted = is_clicked(Icon::Bin, t!("delete-solution", number = number));
            if is_clicked(Icon::Play, t!("show-solution", number = number)) {
                bench.show_stored_solution(index);
            }
            if kind.has_boxes() {
                let name = t!("intend-solution", number = number);
                let response = widgets::bare_button(ui, [26.0; 2].into(), &name, Some(is_intended)).on_hover_text(name);
                let ink = if is_intended { colours.accent } else { colours.text };
                paint_icon(ui.painter(), Icon::Flag, square(response.rect.center(), 15.0), ink);
                if response.clicked() {
                    bench.toggle_intended(index);
                }
            }
            text(ui, bench, Field::SolutionName(index), t!("name-of-solution", number = number));
            if is_deleted {
                bench.delete_solution(index);
            }
        });
        let label = widgets::paragraph(ui, RichText::new(state).small().color(ink));
        if !notes.is_empty() {
            label.on_hover_text(notes);
        }
    });
}
