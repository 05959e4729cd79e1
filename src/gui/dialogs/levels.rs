//! Dialogs that make or change a level.

use eframe::egui::{Context, Key, Label, Modifiers, RichText, TextEdit, TextStyle};

use super::{Reply, Sheet};
use crate::grid::Size;
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{self, t};
use crate::puzzle::Kind;
use crate::workbench::{Command, NewLevel};

pub(super) fn new_level(context: &Context, new: &mut NewLevel) -> Reply {
    let title = if new.released.is_some() { t!("new-file-title") } else { t!("new-level-title") };
    Sheet::new(title).wide(340.0).yes(t!("create")).show(context, |ui| {
        let kinds = Kind::ALL.map(|kind| (kind, i18n::name("kind", &kind)));
        if widgets::segments(ui, ui.available_width(), &kinds, &mut new.kind, true) {
            *new = NewLevel::new(new.kind, new.released);
        }
        let width = widgets::size_rows(ui, &mut new.size, new.kind.sides());
        widgets::focus_on_opening(ui, &width, &new.size.width.to_string());
        if new.kind.tools().contains(&Command::Randomise) {
            ui.checkbox(&mut new.random, new.kind.label(Command::Randomise));
        } else {
            ui.add_sized(
                [ui.available_width(), 24.0],
                Label::new(RichText::new(t!("new-sokoban-help")).small().weak()),
            );
        }
        true
    })
}

pub(super) fn resize(context: &Context, size: &mut Size, kind: Kind) -> Reply {
    Sheet::new(t!("resize-title")).wide(320.0).yes(t!("resize")).show(context, |ui| {
        let width = widgets::size_rows(ui, size, kind.sides());
        widgets::focus_on_opening(ui, &width, &size.width.to_string());
        widgets::note(ui, if kind.has_walls() { t!("resize-help") } else { t!("resize-tiles-help") });
        true
    })
}

/// `problem` tells what is wrong with a text.
pub(super) fn type_tiles(
    context: &Context,
    title: String,
    text: &mut String,
    problem: impl Fn(&str) -> Option<String>,
) -> Reply {
    let is_entered =
        problem(text).is_none() && context.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    let reply = Sheet::new(title).wide(340.0).yes(t!("apply")).show(context, |ui| {
        widgets::note(ui, t!("type-tiles-help"));
        let editor =
            widgets::text_field(TextEdit::multiline(text)).font(TextStyle::Monospace).desired_rows(5).char_limit(400);
        let response = ui.add(editor).accessible_name(t!("type-tiles-field"));
        widgets::focus_on_opening(ui, &response, text);
        problem(text)
            .inspect(|problem| _ = widgets::paragraph(ui, RichText::new(problem).color(Colours::of(ui).bad)))
            .is_none()
    });
    if is_entered { Reply::Yes } else { reply }
}

pub(super) fn snapshot(context: &Context, name: &mut String) -> Reply {
    Sheet::new(t!("snapshot-title")).wide(340.0).yes(t!("snapshot-keep")).show(context, |ui| {
        let field = ui
            .add(widgets::text_field(TextEdit::singleline(name)).char_limit(80))
            .accessible_name(t!("snapshot-field"));
        widgets::focus_on_opening(ui, &field, name);
        !name.trim().is_empty()
    })
}
