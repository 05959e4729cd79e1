//! The side panel in a game: the best results, the snapshots, and the level's notes.

use eframe::egui::{Align, CollapsingHeader, Label, Layout, RichText, Ui, vec2};

use crate::gui::widgets;
use crate::i18n::{clock_time, one_line, t};
use crate::picture::Icon;
use crate::play::Author;
use crate::puzzle::SavedGame;
use crate::workbench::{Command, Workbench};

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (record, has_boxes) = (bench.record(), bench.kind().has_boxes());
    widgets::section(ui, t!("snapshots"));
    widgets::command_button(ui, bench, Command::TakeSnapshot);
    if record.snapshots.is_empty() {
        widgets::note(ui, t!("snapshots-help"));
    }
    for (index, snapshot) in record.snapshots.iter().enumerate().rev() {
        let name = if snapshot.name.is_empty() { t!("snapshot-set-aside") } else { one_line(&snapshot.name) };
        match ui.push_id(index, |ui| saved_game(ui, bench, &name, &snapshot.game, true)).inner {
            Some(Click::Open) => bench.open_game(snapshot.game.clone(), None),
            Some(Click::Delete) => bench.delete_snapshot(snapshot.clone()),
            None => {}
        }
    }
    if record.wins().next().is_some() {
        widgets::section(ui, t!("best-results"));
    }
    let wins = [
        (t!("best-moves"), record.best_moves, None),
        (t!("best-pushes"), record.best_pushes.filter(|_| has_boxes), None),
        (t!("best-with-help"), record.best_with_help, Some(Author::Solver)),
    ];
    for (name, win, author) in wins {
        if let Some(win) = win.filter(|win| saved_game(ui, bench, &name, win, false).is_some()) {
            bench.replay_win(&win, author);
        }
    }
    if let Some(time) = record.best_time {
        widgets::figure(ui, t!("best-time"), clock_time(time));
    }
    let notes = &bench.document().level().about.notes;
    if !notes.is_empty() {
        ui.add_space(4.0);
        CollapsingHeader::new(t!("notes-may-spoil"))
            .id_salt(bench.entry().id)
            .show_unindented(ui, |ui| widgets::note(ui, notes));
    }
}

pub(super) enum Click {
    Open,
    Delete,
}

/// A card with a game's name and length.
pub(super) fn saved_game(
    ui: &mut Ui,
    bench: &Workbench,
    name: &str,
    game: &SavedGame,
    can_delete: bool,
) -> Option<Click> {
    let ((moves, pushes), mut click) = (game.counts(), None);
    let length = if game.is_reverse() {
        t!("reverse-length", count = moves, pulls = pushes)
    } else {
        widgets::counts(moves, pushes, bench.kind())
    };
    widgets::card(ui).inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        widgets::row_from_right(ui, 32.0, |ui| {
            let mut is_clicked =
                |icon, label: String| widgets::icon_button(ui, icon, &label).on_hover_text(label).clicked();
            if can_delete && is_clicked(Icon::Bin, t!("delete-game", name = name)) {
                click = Some(Click::Delete);
            }
            if is_clicked(Icon::Play, t!("open-game", name = name)) {
                click = Some(Click::Open);
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(widgets::strong(name)).truncate());
                ui.add(Label::new(RichText::new(length).small().weak()).truncate());
            });
        });
    });
    click
}
