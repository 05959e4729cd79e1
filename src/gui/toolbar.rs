//! The strip above the board: the tools in Design, those of the game in Play, and the choice of view in Learn.

use eframe::egui::{Align, Layout, Popup, Rect, Response, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use strum::VariantArray;

use super::board::{paint_icon, paint_skinned, paint_stamp, square};
use super::theme::{Colours, colour};
use super::{menus, widgets};
use crate::editor::{Shape, Tool};
use crate::grid::Direction;
use crate::i18n::t;
use crate::picture::{Icon, Sprite, Stamp};
use crate::puzzle::Kind;
use crate::workbench::{Choice, Command, Teaching, Workbench, Workspace};

const PADDING: f32 = 4.0;
const WIDEST_BUTTON: f32 = 76.0;
/// Undo and Redo in Design, which need less room than a tool.
const NARROW_BUTTON: f32 = 44.0;
const DIVIDER: f32 = 9.0;
/// Of the button that unfolds the list of levels.
const LIST_BUTTON: f32 = 36.0;
const SHAPES: [Command; 5] =
    [Command::Freehand, Command::Line, Command::Rectangle, Command::FilledRectangle, Command::Fill];
const MIRRORS: [Command; 2] = [Command::MirrorLeftRight, Command::MirrorTopBottom];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Button(Command),
    Narrow(Command),
    /// Opens the shapes and the mirrors.
    Shapes,
    Divider,
}

impl Item {
    /// `None` for those that share the rest of the room.
    fn fixed_width(self) -> Option<f32> {
        match self {
            Self::Narrow(_) => Some(NARROW_BUTTON),
            Self::Divider => Some(DIVIDER),
            Self::Button(_) | Self::Shapes => None,
        }
    }
}

fn items(bench: &Workbench) -> Vec<Item> {
    use Command as C;
    let kind = bench.kind();
    if bench.workspace() == Workspace::Play {
        let commands = [C::Undo, C::Redo, C::Restart, C::Hint, C::PlayBackwards, C::ShowSnapshots];
        return commands.into_iter().filter(|command| command.applies_to(kind)).map(Item::Button).collect();
    }
    let mut items = vec![Item::Narrow(C::Undo), Item::Narrow(C::Redo), Item::Divider];
    items.extend(kind.tools().iter().copied().map(Item::Button));
    items.extend(kind.has_walls().then_some(Item::Shapes));
    items
}

pub(super) fn height(ui: &Ui, bench: &Workbench) -> f32 {
    match bench.workspace() {
        Workspace::Learn => LIST_BUTTON,
        Workspace::Design | Workspace::Play if widgets::is_compact(ui) => 46.0,
        Workspace::Design | Workspace::Play => 62.0,
    }
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let mut room = ui.available_rect_before_wrap();
    if bench.panels().is_narrow() || bench.is_on(Command::ShowLevels) == Some(false) {
        list_button(ui, bench, square(room.left_center() + vec2(LIST_BUTTON / 2.0, 0.0), LIST_BUTTON));
        // The tools stay in the middle as long as there is room.
        room.min.x += LIST_BUTTON + 6.0;
        room.max.x -= (room.width() - 720.0).clamp(0.0, LIST_BUTTON + 6.0);
    }
    if bench.workspace() == Workspace::Learn { teachings(ui, bench, room) } else { buttons(ui, bench, room) }
}

fn teachings(ui: &mut Ui, bench: &mut Workbench, room: Rect) {
    let inner = Rect::from_center_size(room.center().round(), vec2((room.width() - 12.0).min(390.0), 26.0));
    ui.painter().add(widgets::card(ui).paint(inner.expand(PADDING - 1.0)));
    let all = widgets::named("teaching", Teaching::VARIANTS);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(inner));
    if let Some(teaching) = widgets::segments(ui, inner.width(), &all, &bench.classroom().teaching(), false) {
        bench.choose(Choice::Teaching(teaching));
    }
}

fn buttons(ui: &mut Ui, bench: &mut Workbench, room: Rect) {
    let items = items(bench);
    let fixed: f32 = items.iter().filter_map(|item| item.fixed_width()).sum();
    let sharing = items.iter().filter(|item| item.fixed_width().is_none()).count() as f32;
    let each = ((room.width() - 2.0 * PADDING - fixed) / sharing).min(WIDEST_BUTTON).floor();
    let height = room.height() - 2.0 * PADDING;
    let inner = Rect::from_center_size(room.center().round(), vec2(fixed + each * sharing, height));
    ui.painter().add(widgets::card(ui).paint(inner.expand(PADDING - 1.0)));
    ui.scope_builder(UiBuilder::new().max_rect(inner).layout(Layout::left_to_right(Align::Center)), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for item in items {
            let size = vec2(item.fixed_width().unwrap_or(each), height);
            match item {
                Item::Button(command) | Item::Narrow(command) => button(ui, bench, command, size),
                Item::Shapes => shapes(ui, bench, size),
                Item::Divider => {
                    let (_, rect) = ui.allocate_space(size);
                    ui.painter().vline(rect.center().x, rect.shrink(PADDING).y_range(), (1.0, Colours::of(ui).line));
                }
            }
        }
    });
}

fn list_button(ui: &mut Ui, bench: &mut Workbench, place: Rect) {
    let (inner, is_on) = (place.shrink(PADDING), bench.is_on(Command::ShowLevels));
    ui.painter().add(widgets::card(ui).paint(place.shrink(1.0)));
    widgets::command_control(
        &mut ui.new_child(UiBuilder::new().max_rect(inner)),
        bench,
        Command::ShowLevels,
        |ui, label| {
            let response = widgets::bare_button(ui, inner.size(), label, is_on);
            paint_icon(ui.painter(), Icon::List, square(inner.center(), 18.0), Colours::of(ui).text);
            response
        },
    );
}

fn button(ui: &mut Ui, bench: &mut Workbench, command: Command, size: Vec2) {
    let kind = bench.kind();
    let label = match command {
        Command::Randomise if kind.has_walls() => t!("tool-random"),
        Command::Pull => t!("tool-pull"),
        Command::PlayBackwards => t!("tool-backwards"),
        Command::ShowSnapshots => t!("snapshots"),
        Command::TypeTiles => t!("tool-type-tiles"),
        _ => bench.label(command),
    };
    let is_on = bench.is_on(command);
    widgets::command_control(ui, bench, command, |ui, _| face(ui, size, &label, is_on, command, kind));
}

fn shapes(ui: &mut Ui, bench: &mut Workbench, size: Vec2) {
    let tools = bench.stage().tools();
    let is_shaped = tools.shape != Shape::Freehand && tools.tool == Tool::Paint;
    let is_mirrored = tools.mirror_left_right || tools.mirror_top_bottom;
    let taken = SHAPES.into_iter().find(|shape| shape.shape() == Some(tools.shape)).unwrap_or(SHAPES[0]);
    let pictured = if is_mirrored && !is_shaped { MIRRORS[0] } else { taken };
    let button = face(ui, size, &t!("tool-shape"), Some(is_shaped || is_mirrored), pictured, bench.kind());
    Popup::menu(&button.on_hover_text(t!("tool-shape-help"))).show(|ui| {
        menus::prepare(ui);
        menus::items(ui, bench, &SHAPES);
        ui.separator();
        menus::items(ui, bench, &MIRRORS);
    });
}

fn face(ui: &mut Ui, size: Vec2, label: &str, selected: Option<bool>, command: Command, kind: Kind) -> Response {
    let response = widgets::bare_button(ui, size, label, selected);
    let rect = response.rect;
    let (side, text_size, margin) = if widgets::is_compact(ui) { (21.0, 10.0, 2.0) } else { (28.0, 11.0, 5.5) };
    paint_face(ui, command, kind, square(rect.center_top() + vec2(0.0, margin + side / 2.0), side));
    let centre = rect.center_bottom() - vec2(0.0, margin + text_size / 2.0);
    widgets::caption(ui, centre, label.into(), text_size, Colours::of(ui).text);
    response
}

fn paint_face(ui: &Ui, command: Command, kind: Kind, rect: Rect) {
    let (painter, colours) = (ui.painter(), Colours::of(ui));
    if command.brush().is_some_and(|brush| paint_skinned(painter, brush.thing(), rect)) {
        return;
    }
    let sprite = |sprite| paint_stamp(painter, Stamp::Sprite(sprite), rect);
    let icon = match command {
        Command::Wall | Command::Erase => {
            let fill = colour(if command == Command::Wall { colours.palette.wall } else { colours.palette.floor });
            let border = Stroke::new(1.0, if command == Command::Wall { fill } else { colours.weak });
            painter.rect(rect.shrink(2.0), 4, fill, border, StrokeKind::Inside);
            return;
        }
        Command::Squirrel => return sprite(Sprite::Squirrel(Direction::Right)),
        Command::Box => return sprite(Sprite::Box),
        Command::Target => return sprite(kind.target_sprite()),
        Command::Freehand => Icon::Freehand,
        Command::Line => Icon::Line,
        Command::Rectangle | Command::Resize => Icon::Rectangle,
        Command::FilledRectangle => Icon::FilledRectangle,
        Command::Fill => Icon::Fill,
        Command::Select => Icon::Select,
        Command::Randomise => Icon::Dice,
        Command::TypeTiles => Icon::Keyboard,
        Command::Undo => Icon::Undo,
        Command::Redo => Icon::Redo,
        Command::Restart => Icon::Restart,
        Command::Hint => Icon::Hint,
        Command::ShowSnapshots => Icon::Bookmark,
        Command::Pull | Command::PlayBackwards => Icon::Pull,
        _ => Icon::Mirror,
    };
    paint_icon(painter, icon, rect.shrink(3.0), colours.weak.lerp_to_gamma(colours.text, 0.4));
}
