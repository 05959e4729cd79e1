//! The dialog that shows a picture beside the level that was read from it.

use std::collections::VecDeque;
use std::sync::Arc;

use eframe::egui::{
    Button, Color32, ColorImage, Context, CursorIcon, DragValue, Key, Modifiers, Painter, Pos2, Rect, Response,
    RichText, Role, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo,
    emath::RectTransform, pos2, vec2,
};

use image::RgbImage;

use super::signs::square_names;
use super::{Dialog, Reply, Sheet};
use crate::format::Error;
use crate::grid::{Cell, Size};
use crate::gui::board::{CENTRE, Placement, WHOLE_TEXTURE, fitted_rect, paint_fitted, paint_skinned, square};
use crate::gui::theme::{Colours, colour};
use crate::gui::widgets;
use crate::i18n::{self, sentence, t};
use crate::picture::square_shapes;
use crate::puzzle::{Board, Fault, Kind, Level, Square};
use crate::screenshot::{self, Lattice, MAX_GIVEN_SIDE, Reading};
use crate::search::Budget;
use crate::workbench::{Destination, Scheduler, Task, Urgency, Workbench, explain};

/// The height of all but the two pictures, with the room around the dialog.
const REST_HEIGHT: f32 = 284.0;
/// How near to a corner of the grid a drag takes hold of it.
const GRIP: f32 = 12.0;
/// How many cells of the picture show around the level.
const MARGIN_CELLS: f32 = 1.5;
/// A drag over less is a slip of the hand.
const LEAST_FRAME: f32 = 24.0;

/// The grid that a frame starts with, where none is found in it.
const GUESSED_COLUMNS: usize = 10;
const UNDO_STEPS: usize = 20;

type Search = Box<dyn FnOnce(&RgbImage, &Budget) -> Result<Reading, Error> + Send>;

pub(super) struct Review {
    destination: Destination,
    title: String,
    image: Arc<RgbImage>,
    preview: RgbImage,
    texture: Option<TextureHandle>,
    /// A search that is asked for and has not started.
    wanted: Option<Search>,
    task: Option<Task<Result<Reading, Error>>>,
    /// The grid that is being read, if the user gave it.
    given: Option<Lattice>,
    shown: Option<Shown>,
    /// What was shown before each change, the latest last.
    earlier: VecDeque<Reading>,
    /// Why the last search gave nothing.
    failure: Option<String>,
    /// What a click makes of a group.
    brush: Square,
    shows_whole_picture: bool,
}

/// A reading, with what follows from it.
struct Shown {
    reading: Reading,
    board: Board,
    faults: Vec<Fault>,
}

impl Shown {
    fn new(reading: Reading) -> Self {
        let board = reading.board();
        Self { faults: board.faults(), board, reading }
    }
}

impl Review {
    /// `preview` is the `image`, small enough to be shown.
    pub(super) fn new(image: RgbImage, preview: RgbImage, title: String, destination: Destination) -> Self {
        Self {
            destination,
            title,
            image: Arc::new(image),
            preview,
            texture: None,
            wanted: Some(Box::new(screenshot::read)),
            task: None,
            given: None,
            shown: None,
            earlier: VecDeque::new(),
            failure: None,
            brush: Square::WALL,
            shows_whole_picture: false,
        }
    }

    /// The picture's width and height, in the pixels of a [`Lattice`].
    fn extent(&self) -> [f32; 2] {
        [self.image.width() as f32, self.image.height() as f32]
    }

    fn texture(&mut self, context: &Context) -> TextureHandle {
        let size = [self.preview.width(), self.preview.height()].map(|side| side as usize);
        let load =
            || context.load_texture("reviewed", ColorImage::from_rgb(size, &self.preview), TextureOptions::LINEAR);
        self.texture.get_or_insert_with(load).clone()
    }

    /// The grid of the reading, or of the one that is coming.
    fn lattice(&self) -> Option<Lattice> {
        self.given.filter(|_| self.is_busy()).or(self.shown.as_ref().map(|shown| shown.reading.lattice))
    }

    fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.task.is_some()
    }

    fn opens_document(&self) -> bool {
        matches!(self.destination, Destination::NewDocument(_))
    }

    fn update(&mut self, scheduler: &Scheduler) {
        if let Some(search) = self.wanted.take() {
            let image = self.image.clone();
            self.task = Some(scheduler.compute(Urgency::Prompt, move |worker| search(&image, &worker.budget(None))));
        }
        match Task::finish(&mut self.task) {
            Some(Ok(reading)) => self.show(reading),
            Some(Err(error)) => self.failure = Some(explain(&error)),
            None => {}
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Reading)) {
        if let Some(mut reading) = self.shown.as_ref().map(|shown| shown.reading.clone()) {
            change(&mut reading);
            self.show(reading);
        }
    }

    fn show(&mut self, reading: Reading) {
        let before = self.shown.take().map(|shown| shown.reading);
        self.earlier.extend(before.filter(|before| *before != reading));
        self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_STEPS));
        (self.shown, self.failure) = (Some(Shown::new(reading)), None);
    }

    fn can_undo(&self) -> bool {
        !self.earlier.is_empty() && !self.is_busy()
    }

    /// Takes back the last correction, of cells or of the grid.
    fn undo(&mut self) {
        if let Some(reading) = self.earlier.pop_back() {
            (self.shown, self.failure) = (Some(Shown::new(reading)), None);
        }
    }

    /// Gives the brush's meaning to all cells that look like `cell`, or to that one alone.
    fn paint(&mut self, cell: Cell, is_alone: bool) {
        let brush = self.brush;
        self.change(|reading| reading.correct(cell, brush, is_alone));
    }

    fn swap_boxes_and_targets(&mut self) {
        self.change(Reading::swap);
    }

    /// Reads the picture again on this grid.
    fn set_lattice(&mut self, lattice: Lattice) {
        let kind = self.shown.as_ref().map_or(Kind::Sokoban, |shown| shown.reading.kind);
        self.given = Some(lattice);
        self.wanted = Some(Box::new(move |image, budget| screenshot::read_on(image, kind, lattice, budget)));
    }

    /// Looks for the level between two corners. If none is found, they become the grid's.
    fn frame(&mut self, corners: [[f32; 2]; 2]) {
        let [width, height] = [0, 1].map(|axis| corners[1][axis] - corners[0][axis]);
        let count = |side: f32| (GUESSED_COLUMNS as f32 * side / width.max(height)).round().max(1.0) as usize;
        let lattice = Lattice::between(corners, Size::new(count(width), count(height)));
        self.given = None;
        self.wanted = Some(Box::new(move |image, budget| {
            screenshot::read_near(image, corners, budget)
                .or_else(|_| screenshot::read_on(image, Kind::Sokoban, lattice, budget))
        }));
    }
}

impl Dialog for Review {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let room = context.content_rect().size();
        let texture = self.texture(context);
        let accept = if self.opens_document() { t!("open") } else { t!("review-add") };
        let reply = Sheet::new(t!("review-title")).wide(1200.0).yes(accept).show(context, |ui| {
            ui.add_enabled_ui(self.shown.is_some(), |ui| brushes(ui, self));
            let (whole, _) = ui.allocate_exact_size(
                vec2(ui.available_width(), (room.y - REST_HEIGHT).clamp(120.0, 620.0)),
                Sense::hover(),
            );
            let (left, right) = whole.split_left_right_at_fraction(0.5);
            panes(ui, self, &texture, [left.with_max_x(left.max.x - 5.0), right.with_min_x(right.min.x + 5.0)]);
            ui.add_enabled_ui(self.shown.is_some(), |ui| controls(ui, self));
            ui.allocate_ui(vec2(ui.available_width(), 36.0), |ui| {
                ui.set_min_height(36.0);
                let state = state(self, Colours::of(ui));
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::paragraph(ui, state);
                if self.shown.is_some() {
                    widgets::note(ui, t!("review-grid"));
                }
            });
            !self.is_busy() && self.shown.is_some()
        });
        self.update(bench.scheduler());
        reply
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        let Some(shown) = self.shown else { return };
        let mut level = Level::new(shown.reading.cropped().board());
        level.about.title = self.title;
        bench.add_pictured(level, self.destination);
    }
}

fn brushes(ui: &mut Ui, review: &mut Review) {
    let (colours, kind) = (Colours::of(ui), review.shown.as_ref().map_or(Kind::Sokoban, |shown| shown.reading.kind));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (meaning, name) in
            square_names().into_iter().filter(|(meaning, _)| kind.has_boxes() || !meaning.has(Square::BOX))
        {
            let button = widgets::bare_button(ui, Vec2::splat(36.0), &name, Some(review.brush == meaning));
            let tile = square(button.rect.center(), 26.0);
            let ground = if meaning == Square::WALL { colours.palette.wall } else { colours.palette.floor };
            ui.painter().rect(tile, 4, colour(ground), Stroke::new(1.0, colours.line), StrokeKind::Inside);
            if !paint_skinned(ui.painter(), meaning, tile) {
                Placement::cell(tile).paint(ui.painter(), colours.palette, square_shapes(meaning, kind, None, CENTRE));
            }
            if button.on_hover_text(name).clicked() {
                review.brush = meaning;
            }
        }
        ui.add_space(10.0);
        let taken = square_names().into_iter().find(|(meaning, _)| *meaning == review.brush).unwrap_or_default().1;
        widgets::note(ui, t!("review-help", meaning = taken));
    });
}

fn controls(ui: &mut Ui, review: &mut Review) {
    let before = review.lattice();
    widgets::row_from_right(ui, 26.0, |ui| {
        let has_boxes = review.shown.as_ref().is_none_or(|shown| shown.reading.kind.has_boxes());
        if has_boxes && ui.button(t!("review-swap")).clicked() {
            review.swap_boxes_and_targets();
        }
        let undo = ui.add_enabled(review.can_undo(), Button::new(t!("command-undo")));
        if undo.clicked() || undo.enabled() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z)) {
            review.undo();
        }
        let Some(before) = before else { return };
        widgets::rest_of_row(ui, |ui| {
            let mut size = before.size;
            for (name, count) in [(t!("width"), &mut size.width), (t!("height"), &mut size.height)] {
                let (label, most) = (ui.label(name).id, MAX_GIVEN_SIDE.max(*count));
                let field = DragValue::new(count).range(1..=most).speed(0.1).update_while_editing(false);
                ui.add_sized([48.0, 24.0], field).labelled_by(label);
            }
            if size != before.size {
                review.set_lattice(Lattice::between(before.corners(), size));
            }
            ui.add_space(8.0);
            ui.checkbox(&mut review.shows_whole_picture, t!("review-whole"));
        });
    });
}

fn state(review: &Review, colours: Colours) -> RichText {
    let shown = match (&review.shown, review.failure.as_deref()) {
        _ if review.is_busy() => return RichText::new(t!("review-reading")).weak(),
        (Some(shown), None) => shown,
        (_, failure) => {
            return RichText::new(t!("review-failed", cause = failure.unwrap_or_default())).color(colours.bad);
        }
    };
    let doubted = shown.reading.doubted().count();
    let warnings = [
        shown.faults.first().map(|fault| sentence("fault", fault)),
        (doubted > 0).then(|| t!("review-doubted", count = doubted)),
        shown.reading.may_be_swapped.then(|| t!("review-may-be-swapped")),
    ];
    match Vec::from_iter(warnings.into_iter().flatten()).join(" ") {
        text if text.is_empty() && !shown.reading.is_sure => RichText::new(t!("review-unsure")).color(colours.caution),
        text if text.is_empty() => {
            RichText::new(t!("signs-playable", kind = i18n::name("kind", &shown.reading.kind))).color(colours.good)
        }
        text => RichText::new(text).color(colours.caution),
    }
}

fn rect_of(corners: [[f32; 2]; 2]) -> Rect {
    Rect::from_min_max(corners[0].into(), corners[1].into())
}

/// The picture at the left and the level at the right. Each has its cells within one of `boards`.
fn panes(ui: &mut Ui, review: &mut Review, texture: &TextureHandle, rects: [Rect; 2]) {
    let colours = Colours::of(ui);
    let responses = [(0, t!("review-picture"), Sense::click_and_drag()), (1, t!("review-level"), Sense::click())].map(
        |(pane, name, sense)| {
            ui.painter().rect_filled(rects[pane], 8, colours.backdrop);
            let response = ui.interact(rects[pane], ui.scope_id().with(("pane", pane)), sense);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &name));
            response
        },
    );
    let picture = Rect::from_min_size(Pos2::ZERO, review.extent().into());
    let viewed = match review.shown.as_ref().filter(|_| !review.shows_whole_picture) {
        Some(Shown { reading: Reading { lattice, .. }, .. }) => {
            rect_of(lattice.corners()).expand(MARGIN_CELLS * lattice.pitch[0]).intersect(picture)
        }
        None => picture,
    };
    let scale = (rects[0].shrink(GRIP).size() / viewed.size()).min_elem();
    let to_screen = RectTransform::from_to(viewed, Rect::from_center_size(rects[0].center(), viewed.size() * scale));
    let painter = ui.painter_at(rects[0]);
    painter.image(texture.id(), to_screen.transform_rect(picture), WHOLE_TEXTURE, Color32::WHITE);
    if let Some(lattice) = drag(&responses[0], &painter, review, to_screen).or(review.lattice()) {
        paint_grid(&painter, to_screen.transform_rect(rect_of(lattice.corners())), lattice, colours);
    }

    let Some(Shown { reading, board, .. }) = &review.shown else { return };
    paint_fitted(ui, board, rects[1].shrink(GRIP));
    if review.is_busy() || responses[0].dragged() {
        return;
    }
    let boards =
        [to_screen.transform_rect(rect_of(reading.lattice.corners())), fitted_rect(ui, board, rects[1].shrink(GRIP))];
    let cells = Rect::from_min_size(Pos2::ZERO, vec2(board.size().width as f32, board.size().height as f32));
    let pointed = responses.iter().zip(boards).find_map(|(response, board)| {
        let place =
            RectTransform::from_to(board, cells) * response.hover_pos().filter(|&place| board.contains(place))?;
        Some(Cell::new(place.y as usize, place.x as usize)).filter(|&cell| reading.cells.get(cell).is_some())
    });
    let is_alone = ui.input(|input| input.modifiers.shift);
    for (pane, board) in rects.into_iter().zip(boards) {
        let painter = ui.painter_at(pane);
        for (cell, read) in reading.cells.iter() {
            let unit = Rect::from_min_size(pos2(cell.column as f32, cell.row as f32), Vec2::splat(1.0));
            let rect = RectTransform::from_to(cells, board).transform_rect(unit);
            if pointed.is_some_and(|pointed| pointed == cell || !is_alone && reading.cells[pointed].group == read.group)
            {
                painter.rect_filled(rect.shrink(0.5), 2, colours.accent.gamma_multiply(0.35));
            }
            if read.is_doubted {
                paint_doubt(ui, &painter, rect, colours);
            }
        }
    }
    if let Some(cell) = pointed.filter(|_| responses.iter().any(Response::clicked)) {
        review.paint(cell, is_alone);
    }
}

fn paint_doubt(ui: &Ui, painter: &Painter, rect: Rect, colours: Colours) {
    painter.rect_stroke(rect, 2, Stroke::new(2.0, colours.bad), StrokeKind::Inside);
    if rect.width() >= 16.0 {
        let centre = rect.right_top() + vec2(-6.5, 6.5);
        painter.circle_filled(centre, 6.5, colours.bad);
        widgets::caption(ui, centre, "?".into(), 11.0, colours.card);
    }
}

/// Dark under light, so that it shows on any artwork.
fn paint_grid(painter: &Painter, rect: Rect, lattice: Lattice, colours: Colours) {
    for (width, ink) in [(2.0, Color32::from_black_alpha(50)), (1.0, Color32::from_white_alpha(130))] {
        let shares = |count: usize| (0..=count).map(move |line| line as f32 / count as f32);
        for share in shares(lattice.size.width) {
            painter.vline(rect.left() + share * rect.width(), rect.y_range(), Stroke::new(width, ink));
        }
        for share in shares(lattice.size.height) {
            painter.hline(rect.x_range(), rect.top() + share * rect.height(), Stroke::new(width, ink));
        }
    }
    for corner in corners(rect) {
        painter.circle(corner, 5.5, colours.accent, Stroke::new(1.5, Color32::WHITE));
    }
}

/// Clockwise, so that opposite ones are two apart.
fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// A drag from a corner of the grid moves that corner, and any other frames the level. Gives the grid as it is dragged.
fn drag(response: &Response, painter: &Painter, review: &mut Review, to_screen: RectTransform) -> Option<Lattice> {
    let (context, lattice) = (&response.ctx, review.lattice());
    let opposite = |place: Pos2| {
        let corners = corners(to_screen.transform_rect(rect_of(lattice?.corners())));
        Some(corners[corners.iter().position(|corner| corner.distance(place) < GRIP)? ^ 2])
    };
    if response.hover_pos().and_then(opposite).is_some() {
        context.set_cursor_icon(CursorIcon::Move);
    }
    if let Some(pressed) = context.input(|input| input.pointer.press_origin()) {
        context.data_mut(|data| data.insert_temp(response.id, pressed));
    }
    let now = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())?;
    let pressed = context.data(|data| data.get_temp::<Pos2>(response.id))?;
    let on_screen = Rect::from_two_pos(opposite(pressed).unwrap_or(pressed), painter.clip_rect().clamp(now));
    let picture = Rect::from_min_size(Pos2::ZERO, review.extent().into());
    let frame = to_screen.inverse().transform_rect(on_screen).intersect(picture);
    let moved = opposite(pressed)
        .and(lattice)
        .map(|lattice| Lattice::between([frame.min.into(), frame.max.into()], lattice.size));
    if moved.is_none() {
        painter.rect_stroke(on_screen, 0, Stroke::new(3.0, Color32::BLACK), StrokeKind::Middle);
        painter.rect_stroke(on_screen, 0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Middle);
    }
    if response.drag_stopped() && to_screen.transform_rect(frame).size().min_elem() >= LEAST_FRAME {
        match moved {
            Some(lattice) => review.set_lattice(lattice),
            None => review.frame([frame.min.into(), frame.max.into()]),
        }
    }
    moved
}
