//! The command palette, which finds every command and every choice by its name.

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{
    Align, Align2, Color32, Context, FontId, Frame, Id, Key, Modal, Modifiers, ScrollArea, TextEdit, Ui, vec2,
};
use strum::VariantArray;

use super::{Dialog, Reply};
use crate::gui::board::{paint_icon, square};
use crate::gui::theme::Colours;
use crate::gui::{keys, menus, widgets};
use crate::i18n::{self, t};
use crate::picture::Icon;
use crate::workbench::{Choice, Command, Offer, Workbench};

const WIDTH: f32 = 520.0;
const ROW_HEIGHT: f32 = 28.0;
const ROWS_SHOWN: f32 = 11.0;

#[derive(Clone)]
enum Action {
    Run(Command),
    Choose(Choice),
}

struct Line {
    label: String,
    /// Its menu, or the workspace that it leads to.
    place: String,
    shortcut: String,
    is_on: Option<bool>,
    is_enabled: bool,
    action: Action,
}

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    /// Among the lines that match.
    selected: usize,
    chosen: Option<Action>,
}

impl Dialog for Palette {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let id = Id::unique("command palette");
        let frame = Frame::popup(&context.global_style()).corner_radius(12).inner_margin(10);
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 64.0));
        let modal = Modal::new(id).area(area).frame(frame).backdrop_color(Color32::from_black_alpha(60));
        let shown = modal.show(context, |ui| self.contents(ui, bench));
        if self.chosen.is_some() {
            Reply::Yes
        } else if shown.should_close() {
            Reply::Cancel
        } else {
            Reply::None
        }
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        match self.chosen {
            Some(Action::Run(command)) => bench.run(command),
            Some(Action::Choose(choice)) => bench.choose(choice),
            None => {}
        }
    }
}

impl Palette {
    fn contents(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.set_width(WIDTH);
        // The list takes these keys before the field can.
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(presses);
        let field = widgets::text_field(TextEdit::singleline(&mut self.query)).hint_text(t!("palette-hint"));
        let field = ui.add(field.char_limit(100)).accessible_name(t!("palette-hint"));
        field.request_focus();
        if field.changed() {
            self.selected = 0;
        }

        let lines = matches(lines(ui.ctx(), bench), &self.query);
        self.selected = (self.selected + down).saturating_sub(up).min(lines.len().saturating_sub(1));
        let mut taken = (enter > 0).then_some(self.selected);
        let height = ROWS_SHOWN * ROW_HEIGHT;
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if lines.is_empty() {
                widgets::note(ui, t!("palette-nothing"));
            }
            for (index, line) in lines.iter().enumerate() {
                let row = ui.add_enabled_ui(line.is_enabled, |ui| row(ui, line, index == self.selected)).inner;
                if index == self.selected && (up + down > 0 || field.changed()) {
                    ui.scroll_to_rect_animation(row.rect, None, ScrollAnimation::none());
                }
                taken = taken.or(row.clicked().then_some(index));
            }
        });
        self.chosen =
            taken.and_then(|index| lines.get(index)).filter(|line| line.is_enabled).map(|line| line.action.clone());
    }
}

fn row(ui: &mut Ui, line: &Line, is_selected: bool) -> eframe::egui::Response {
    let colours = Colours::of(ui);
    let response = widgets::bare_button(ui, vec2(ui.available_width(), ROW_HEIGHT), &line.label, Some(is_selected));
    if ui.is_rect_visible(response.rect) {
        if line.is_on == Some(true) {
            paint_icon(
                ui.painter(),
                Icon::Tick,
                square(response.rect.left_center() + vec2(14.0, 0.0), 11.0),
                colours.accent,
            );
        }
        let room = response.rect.shrink2(vec2(12.0, 0.0));
        let (words, small) = (FontId::proportional(13.0), FontId::proportional(11.5));
        let shortcut = widgets::paint_line(ui, room, Align::Max, line.shortcut.clone(), words.clone(), colours.weak);
        let room = room.with_min_x(room.left() + 14.0).with_max_x(shortcut.left() - 8.0);
        let label = widgets::paint_line(ui, room, Align::Min, line.label.clone(), words, colours.text);
        widgets::paint_line(
            ui,
            room.with_min_x(label.right() + 10.0),
            Align::Min,
            line.place.clone(),
            small,
            colours.weak,
        );
    }
    response
}

/// One for each command, or for each of its choices. Those of this workspace come first.
fn lines(context: &Context, bench: &Workbench) -> Vec<Line> {
    let workspace = bench.workspace();
    let mut commands = Command::VARIANTS.to_vec();
    commands.sort_by_key(|command| !command.works_in(workspace));
    let mut lines = Vec::new();
    for command in commands.into_iter().filter(|&command| command != Command::Palette) {
        let (label, home) = (bench.label(command), command.home(workspace));
        let (place, is_enabled) = if home == workspace {
            (i18n::name("menu", &command.group()), bench.is_enabled(command))
        } else {
            let place = t!("palette-elsewhere", workspace = i18n::name("workspace", &home));
            (place, command.applies_to(bench.document().entry().kind()))
        };
        let Some(offers) = menus::offers(context, bench, command) else {
            let shortcut = keys::shortcut_text(context, command);
            let is_on = bench.is_on(command).filter(|_| home == workspace);
            lines.push(Line { label, place, shortcut, is_on, is_enabled, action: Action::Run(command) });
            continue;
        };
        // Adding a skin is a command of its own.
        for Offer { label: name, is_on, choice } in offers.into_iter().filter(|offer| offer.choice != Choice::AddSkin) {
            let label = t!("palette-choice", command = label.clone(), choice = name);
            lines.push(Line {
                label,
                place: place.clone(),
                shortcut: String::new(),
                is_on,
                is_enabled,
                action: Action::Choose(choice),
            });
        }
    }
    lines
}

/// The lines that have every word of `query`. The very name comes first, then what can be used, and among those the
/// names that begin so.
fn matches(mut lines: Vec<Line>, query: &str) -> Vec<Line> {
    let query = query.trim().to_lowercase();
    lines.retain(|line| {
        let text = format!("{} {}", line.label, line.place).to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    });
    lines.sort_by_cached_key(|line| {
        let label = line.label.to_lowercase();
        (
            label.trim_end_matches('…') != query.trim_end_matches('…'),
            !line.is_enabled,
            !label.starts_with(&query),
            !label.contains(&query),
        )
    });
    lines
}
