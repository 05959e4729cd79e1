//! The parts that several panels are made of.

use std::ops::RangeInclusive;

use eframe::egui::{
    self, Align, Align2, Button, Color32, ComboBox, DragValue, FontId, Frame, Label, Layout, Margin, Pos2, Rect,
    Response, RichText, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, WidgetText, vec2,
};

use serde::Serialize;

use super::board::{paint_icon, square};
use super::keys;
use super::theme::{Colours, bold};
use crate::editor::Document;
use crate::grid::{Direction, Size};
use crate::i18n::{self, excerpt, one_line, t};
use crate::picture::Icon;
use crate::puzzle::{Kind, Step, count_pushes};
use crate::workbench::{Command, Workbench};

/// The longest text that a field takes. A field lays out all of its text, and megabytes would freeze the window.
pub(super) const MOST_FIELD_BYTES: usize = 1 << 15;

/// Whether the window is so low that the tools and the timeline take one slim row each.
pub(super) fn is_compact(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < 650.0
}

pub(super) fn card(ui: &Ui) -> Frame {
    let colours = Colours::of(ui);
    Frame::new().fill(colours.card).stroke(Stroke::new(1.0, colours.line)).corner_radius(10)
}

/// A box of text on a background that hints at `colour`.
pub(super) fn callout<R>(ui: &mut Ui, colour: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(Colours::of(ui).tint(colour)).corner_radius(8).inner_margin(Margin::symmetric(12, 9));
    let filled = |ui: &mut Ui| {
        ui.take_available_width();
        contents(ui)
    };
    frame.show(ui, filled).inner
}

pub(super) fn section(ui: &mut Ui, title: String) {
    ui.add_space(8.0);
    ui.label(section_title(&title));
}

pub(super) fn section_title(title: &str) -> RichText {
    RichText::new(one_line(title).to_uppercase()).font(bold(11.0)).weak()
}

pub(super) fn paragraph(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).wrap())
}

pub(super) fn note(ui: &mut Ui, text: impl AsRef<str>) {
    paragraph(ui, RichText::new(excerpt(text.as_ref())).small().weak());
}

/// Paints `text` around `centre`, taking no room.
pub(super) fn caption(ui: &Ui, centre: Pos2, text: String, size: f32, ink: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
}

/// Paints one line within `room`, cut short if need be, and gives the place that it takes.
pub(super) fn paint_line(ui: &Ui, room: Rect, align: Align, text: String, font: FontId, ink: Color32) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text, font, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(job);
    let place = Align2([align, Align::Center]).align_size_within_rect(galley.size(), room);
    ui.painter().galley(place.min, galley, ink);
    place
}

/// A level's number and title. A title that starts with a digit is quoted, or "2 6" would read as one number.
pub(super) fn level_name(index: usize, title: &str) -> String {
    let (number, title) = ((index + 1).to_string(), one_line(title));
    match title.chars().next() {
        None => number,
        _ if title == number => number,
        Some(first) if first.is_numeric() => format!("{number}  “{title}”"),
        Some(_) => format!("{number}  {title}"),
    }
}

/// For a drag in a scrolled list whose `count` rows begin at `top`: marks the gap at the pointer, and scrolls when that
/// is near an end. Gives the gap, and whether the drag is over. It goes on when its row is scrolled out of view.
pub(super) fn drag_between_rows(ui: &Ui, top: f32, pitch: f32, count: usize, spacing: f32) -> (Option<usize>, bool) {
    const EDGE: f32 = 32.0;
    let (pointer, is_down, seconds) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.any_down(), input.stable_dt));
    let (view, Some(pointer)) = (ui.clip_rect(), pointer) else { return (None, !is_down) };
    let beyond = pointer.y - view.shrink2(vec2(0.0, EDGE)).clamp(pointer).y;
    if beyond != 0.0 {
        let by = beyond * (8.0 + beyond.abs() / 3.0) * seconds.min(0.1);
        ui.scroll_with_delta_animation(vec2(0.0, -by), egui::style::ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
    let gap = (((view.clamp(pointer).y - top) / pitch).round().max(0.0) as usize).min(count);
    ui.painter().hline(view.x_range(), top + gap as f32 * pitch - spacing / 2.0, (3.0, Colours::of(ui).accent));
    (Some(gap), !is_down)
}

/// A row as wide as the panel, filled from the right. Use [`rest_of_row`] for what goes at the left.
pub(super) fn row_from_right(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), Layout::right_to_left(Align::Center), contents);
}

pub(super) fn rest_of_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

pub(super) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(13.0))
}

/// A name on the left and its value on the right.
pub(super) fn figure(ui: &mut Ui, name: String, value: String) {
    row_from_right(ui, 15.0, |ui| {
        ui.label(strong(value));
        rest_of_row(ui, |ui| ui.add(Label::new(RichText::new(name).weak()).truncate()));
    });
}

/// A [`figure`] that says under the pointer what it means.
pub(super) fn explained_figure(ui: &mut Ui, name: String, value: String, help: String) {
    let row = ui.scope(|ui| figure(ui, name, value)).response;
    ui.interact(row.rect, row.id.with("help"), Sense::hover()).on_hover_text(help);
}

/// A list of `values`, which are named by the messages of `family`. Gives the one that the user chose. If `taken` is
/// not among them, the first stands in for it.
pub(super) fn dropdown<T: Copy + PartialEq + Serialize>(
    ui: &mut Ui,
    name: String,
    family: &str,
    taken: T,
    values: &[T],
) -> Option<T> {
    const NAME_WIDTH: f32 = 72.0;
    let width = ui.available_width() - NAME_WIDTH;
    let shown = if values.contains(&taken) { taken } else { values[0] };
    let mut chosen = None;
    form_row(ui, name, |ui| {
        let list = ComboBox::from_id_salt(family).width(width).truncate().selected_text(i18n::name(family, &shown));
        list.show_ui(ui, |ui| {
            for &value in values {
                if ui.selectable_label(value == shown, i18n::name(family, &value)).clicked() {
                    chosen = Some(value);
                }
            }
        });
    });
    chosen
}

/// A name on the left and, at the right, controls that take it as their own.
pub(super) fn form_row<R>(ui: &mut Ui, name: String, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let label = ui.label(name).id;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label_inputs_by(label, controls)).inner
    };
    ui.horizontal(row).inner
}

pub(super) fn number_row<T: egui::emath::Numeric>(
    ui: &mut Ui,
    name: String,
    value: &mut T,
    range: RangeInclusive<T>,
) -> Response {
    form_row(ui, name, |ui| ui.add_sized([72.0, 24.0], DragValue::new(value).range(range).speed(0.2)))
}

/// Gives the width's field.
pub(super) fn size_rows(ui: &mut Ui, size: &mut Size, sides: RangeInclusive<usize>) -> Response {
    let width = stepped_row(ui, t!("width"), &mut size.width, sides.clone());
    stepped_row(ui, t!("height"), &mut size.height, sides);
    width
}

/// A [`number_row`] with buttons for the mouse, which Tab passes over.
fn stepped_row(ui: &mut Ui, name: String, value: &mut usize, range: RangeInclusive<usize>) -> Response {
    let step = |ui: &mut Ui, sign: &str, name: String, is_enabled: bool| {
        let button = Button::new(sign).sense(Sense::CLICK).min_size(Vec2::splat(24.0));
        ui.add_enabled(is_enabled, button).accessible_name(name).clicked()
    };
    form_row(ui, name.clone(), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        *value += usize::from(step(ui, "+", t!("increase", name = name.clone()), *value < *range.end()));
        let field = ui.add_sized([48.0, 24.0], DragValue::new(value).range(range.clone()).speed(0.2));
        if step(ui, "−", t!("decrease", name = name), *value > *range.start()) {
            *value -= 1;
        }
        field
    })
}

pub(super) fn text_field(field: TextEdit<'_>) -> TextEdit<'_> {
    field.margin(Margin::symmetric(8, 5)).desired_width(f32::INFINITY)
}

pub(super) fn primary_button(ui: &Ui, text: String) -> Button<'static> {
    let colours = Colours::of(ui);
    Button::new(strong(text).color(colours.on_accent)).fill(colours.accent).stroke(Stroke::NONE)
}

/// Any `button` as the one that runs `command`, with its name, its shortcut and any help as the tooltip.
pub(super) fn command_control(
    ui: &mut Ui,
    bench: &mut Workbench,
    command: Command,
    button: impl FnOnce(&mut Ui, &str) -> Response,
) {
    let label = bench.label(command);
    let shortcut = keys::shortcut_text(ui.ctx(), command);
    let mut tooltip = if shortcut.is_empty() { label.clone() } else { format!("{label} ({shortcut})") };
    if let Some(help) = i18n::optional_name("help", &command) {
        tooltip = format!("{tooltip}\n{help}");
    }
    if ui.add_enabled_ui(bench.is_enabled(command), |ui| button(ui, &label)).inner.on_hover_text(tooltip).clicked() {
        bench.run(command);
    }
}

/// A button as wide as the panel that runs `command`.
pub(super) fn command_button(ui: &mut Ui, bench: &mut Workbench, command: Command) {
    command_control(ui, bench, command, |ui, label| {
        ui.add_sized([ui.available_width(), 28.0], Button::new(label).truncate())
    });
}

pub(super) fn command_checkbox(ui: &mut Ui, bench: &mut Workbench, command: Command) {
    if ui.checkbox(&mut (bench.is_on(command) == Some(true)), bench.label(command)).changed() {
        bench.run(command);
    }
}

/// The frame of a button that paints its own face. `selected` is `None` for one that is not a switch.
pub(super) fn bare_button(ui: &mut Ui, size: Vec2, name: &str, selected: Option<bool>) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let is_enabled = ui.is_enabled();
    response.widget_info(|| match selected {
        Some(selected) => WidgetInfo::selected(Role::Button, is_enabled, selected, name),
        None => WidgetInfo::labeled(Role::Button, is_enabled, name),
    });
    let colours = Colours::of(ui);
    if selected == Some(true) {
        ui.painter().rect(rect, 7, colours.tint(colours.accent), Stroke::new(1.0, colours.accent), StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 7, colours.control);
    }
    focus_ring(ui, &response);
    response
}

pub(super) fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 7, Stroke::new(2.0, Colours::of(ui).text), StrokeKind::Inside);
    }
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let response = bare_button(ui, Vec2::splat(26.0), name, None);
    paint_icon(ui.painter(), icon, square(response.rect.center(), 15.0), Colours::of(ui).text);
    response
}

/// The choices for [`segments`], named by the messages of `family`.
pub(super) fn named<T: Copy + Serialize>(family: &str, values: &[T]) -> Vec<(T, String)> {
    values.iter().map(|value| (*value, i18n::name(family, value))).collect()
}

/// A row of named choices, of which `taken` is one. Gives the one that was clicked.
pub(super) fn segments<T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    choices: &[(T, String)],
    taken: &T,
    is_loud: bool,
) -> Option<T> {
    const SEGMENT_PADDING: f32 = 12.0;
    let colours = Colours::of(ui);
    let (whole, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
    ui.painter().rect_filled(whole, 7, colours.control);
    let name_width = |name: &String| ui.painter().layout_no_wrap(name.clone(), bold(13.0), colours.text).size().x;
    let needed = Vec::from_iter(choices.iter().map(|(_, name)| name_width(name)));
    let count = choices.len() as f32;
    // They are equally wide, unless a name needs more.
    let is_tight = needed.iter().any(|needed| needed + SEGMENT_PADDING > width / count);
    let padding = (width - needed.iter().sum::<f32>()) / count;
    let (mut clicked, mut left) = (None, whole.left());
    for (index, (choice, name)) in choices.iter().enumerate() {
        let own_width = if is_tight { needed[index] + padding } else { width / count };
        let rect = Rect::from_x_y_ranges(left..=left + own_width, whole.y_range());
        left += own_width;
        let response = ui.interact(rect, ui.auto_id_with(("segment", index)), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, choice == taken, name));
        let (fill, ink) = match (choice == taken, is_loud) {
            (true, true) => (colours.accent, colours.on_accent),
            (true, false) => (colours.card.lerp_to_gamma(Color32::WHITE, 0.14), colours.text),
            _ => (Color32::TRANSPARENT, if response.hovered() { colours.text } else { colours.weak }),
        };
        ui.painter().rect_filled(rect.shrink(if is_loud { 0.0 } else { 2.0 }), 6, fill);
        let font = if choice == taken { bold(13.0) } else { FontId::proportional(13.0) };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, name, font, ink);
        focus_ring(ui, &response);
        clicked = clicked.or(response.clicked().then_some(*choice));
    }
    clicked
}

pub(super) fn progress_bar(ui: &mut Ui, share: f32) {
    ui.add(egui::ProgressBar::new(share).desired_height(5.0).fill(Colours::of(ui).accent))
        .accessible_name(t!("progress"));
}

pub(super) fn direction_name(direction: Direction) -> String {
    i18n::message(&format!("direction-{}", direction.letter()), None)
}

/// The moves, and for Sokoban the pushes.
pub(super) fn length(steps: &[Step], kind: Kind) -> String {
    counts(steps.len(), count_pushes(steps), kind)
}

pub(super) fn counts(moves: usize, pushes: usize, kind: Kind) -> String {
    let moves = t!("moves", count = moves);
    if kind.has_boxes() { format!("{moves} · {}", t!("pushes", count = pushes)) } else { moves }
}

/// Gives a text field the keyboard with all of its text selected, so that typing replaces it.
pub(super) fn focus_and_select(ui: &Ui, field: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    field.request_focus();
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), field.id);
}

/// Calls [`focus_and_select`] in the first frame in which the field is back on screen.
pub(super) fn focus_on_opening(ui: &Ui, field: &Response, text: &str) {
    let frame = ui.ctx().cumulative_frame_nr();
    if !ui.is_sizing_pass() {
        let last_seen = ui.data_mut(|data| data.get_temp_mut_or(field.id.with("last seen"), None).replace(frame));
        if last_seen.is_none_or(|last_seen| last_seen + 1 < frame) {
            focus_and_select(ui, field, text);
        }
    }
}

/// The current level's number and title, as a heading.
pub(super) fn level_title(document: &Document) -> String {
    let (number, name) = (document.current() + 1, one_line(&document.level().about.title));
    let title = t!("level-number", number = number);
    let says_nothing_more = name.is_empty() || name == title || name == number.to_string();
    if says_nothing_more { title } else { format!("{title}: {name}") }
}

/// A paragraph that is cut short after so many lines, and then shown whole under the pointer.
pub(super) fn lines_at_most(ui: &mut Ui, text: String, font: FontId, lines: usize) {
    let mut job = egui::text::LayoutJob::simple(text, font, Colours::of(ui).text, ui.available_width());
    job.wrap.max_rows = lines;
    ui.add(Label::new(ui.painter().layout_job(job)));
}
