//! The menu bar, with the switch between the workspaces.

use eframe::egui::{
    Atom, AtomExt, Button, Context, MenuBar, Rect, RichText, Role, TextWrapMode, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use strum::VariantArray;

use super::board::{paint_icon, square};
use super::theme::{self, Colours};
use super::{keys, widgets};
use crate::i18n::{self, Language};
use crate::picture::Icon;
use crate::workbench::{Choice, Command, Group, Offer, Workbench, Workspace};

const SWITCH_WIDTH: f32 = 240.0;
/// The room before each line, for a tick.
const TICK_ROOM: Vec2 = Vec2::splat(14.0);

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let bar = ui.available_rect_before_wrap();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        for &group in Group::VARIANTS {
            menu(ui, bench, group);
        }
        let left = (bar.center().x - SWITCH_WIDTH / 2.0).max(ui.cursor().left() + 8.0);
        let place = Rect::from_min_size([left, bar.top()].into(), vec2(SWITCH_WIDTH, 26.0));
        ui.scope_builder(UiBuilder::new().max_rect(place), |ui| workspace_switch(ui, bench));
    });
}

fn menu(ui: &mut Ui, bench: &mut Workbench, group: Group) {
    let parts = bench.menu(group);
    if parts.is_empty() {
        return;
    }
    ui.menu_button(i18n::name("menu", &group), |ui| {
        prepare(ui);
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            items(ui, bench, part);
        }
    });
}

fn workspace_switch(ui: &mut Ui, bench: &mut Workbench) {
    let workspaces = widgets::named("workspace", Workspace::VARIANTS);
    if let Some(workspace) = widgets::segments(ui, SWITCH_WIDTH, &workspaces, &bench.workspace(), true) {
        bench.choose(Choice::Workspace(workspace));
    }
}

pub(super) fn prepare(ui: &mut Ui) {
    ui.set_min_width(200.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
}

/// A menu line with room for a tick. Says whether it was clicked.
fn line(ui: &mut Ui, label: String, shortcut: String, is_on: Option<bool>) -> bool {
    let button = Button::new((Atom::default().atom_size(TICK_ROOM), label.as_str()));
    let response = ui.add(if shortcut.is_empty() {
        button
    } else {
        button.shortcut_text(RichText::new(format!("     {shortcut}")).weak())
    });
    let is_enabled = ui.is_enabled();
    response.widget_info(|| match is_on {
        Some(is_on) => WidgetInfo::selected(Role::MenuItemCheckBox, is_enabled, is_on, &label),
        None => WidgetInfo::labeled(Role::MenuItem, is_enabled, &label),
    });
    if is_on == Some(true) {
        let tick = square(response.rect.left_center() + vec2(12.0, 0.0), 11.0);
        paint_icon(ui.painter(), Icon::Tick, tick, Colours::of(ui).accent);
    }
    response.clicked()
}

pub(super) fn items(ui: &mut Ui, bench: &mut Workbench, commands: &[Command]) {
    for &command in commands {
        let label = bench.label(command);
        ui.add_enabled_ui(bench.is_enabled(command), |ui| match offers(ui.ctx(), bench, command) {
            Some(offers) => submenu(ui, bench, label, offers),
            None => {
                if line(ui, label, keys::shortcut_text(ui.ctx(), command), bench.is_on(command)) {
                    bench.run(command);
                }
            }
        });
    }
}

/// What `command` lets the user choose from. Chinese also goes by its own name, if there is a font to show that in.
pub(super) fn offers(context: &Context, bench: &Workbench, command: Command) -> Option<Vec<Offer>> {
    let mut offers = bench.offers(command)?;
    let chinese = offers.iter_mut().find(|offer| offer.choice == Choice::Language(Some(Language::Chinese)));
    if let Some(offer) = chinese.filter(|_| theme::has_chinese_font(context)) {
        offer.label = format!("简体中文 ({})", offer.label);
    }
    Some(offers)
}

fn submenu(ui: &mut Ui, bench: &mut Workbench, label: String, offers: Vec<Offer>) {
    ui.menu_button((Atom::default().atom_size(TICK_ROOM), label), |ui| {
        prepare(ui);
        for Offer { label, is_on, choice } in offers {
            if line(ui, label, String::new(), is_on) {
                bench.choose(choice);
            }
        }
    });
}
