//! The board in the middle of the window, and the pointer on it.

use eframe::egui::{
    Align, Align2, CursorIcon, Event, FontId, Id, Label, Layout, PointerButton, Pos2, Rect, Response, RichText, Role,
    Sense, Shape, Tooltip, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::board::{CENTRE, Camera, Placement, Raster, square};
use super::signs::Signs;
use super::theme::{Colours, colour};
use super::{learn, side, win};
use crate::analysis::Edit;
use crate::i18n::{one_line, t};
use crate::picture::{Point, Scene, Tracks, square_shapes};
use crate::puzzle::{Board, Square};
use crate::workbench::{BoardView, Workbench};

const TOOLTIP_WIDTH: f32 = 260.0;

/// What the pointer is doing while a button is down.
#[derive(Clone, Copy)]
enum Hold {
    Tool(PointerButton),
    Pan(PointerButton, Pos2),
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) camera: Camera,
    raster: Raster,
    hold: Option<Hold>,
    /// Where the squirrel was when the view last followed it, in cells, and at what scale.
    followed: Option<(Vec2, f32)>,
}

impl Canvas {
    /// Hands each of this frame's pointer events to the workbench in order, so that no part of a fast stroke is lost.
    pub(super) fn handle_pointer(&mut self, ui: &Ui, bench: &mut Workbench, is_reachable: bool) {
        let view = self.camera.view();
        let is_on_board =
            |position| is_reachable && view.contains(position) && ui.ctx().layer_id_at(position) == Some(ui.layer_id());
        let mut last_drag = None;
        for event in ui.input(|input| input.events.clone()) {
            let Some(projection) = self.camera.projection() else { return };
            // A stroke stops at the edge of the view: the board must not grow where nobody can see it.
            let point = |position: Pos2| projection.point(position.max(view.min).min(view.max - Vec2::splat(1.0)));
            match (event, self.hold) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None) if is_on_board(pos) => {
                    if button == PointerButton::Middle || modifiers.command || modifiers.alt {
                        self.hold = Some(Hold::Pan(button, pos));
                    } else if matches!(button, PointerButton::Primary | PointerButton::Secondary) {
                        self.hold = Some(Hold::Tool(button));
                        bench.press(point(pos), button == PointerButton::Secondary);
                    }
                }
                (Event::PointerMoved(position), Some(Hold::Tool(_)))
                    if bench.stage().editing().follows_every_point() =>
                {
                    bench.drag(point(position))
                }
                (Event::PointerMoved(position), Some(Hold::Tool(_))) => last_drag = Some(point(position)),
                (Event::PointerMoved(position), Some(Hold::Pan(button, from))) => {
                    self.camera.pan(position - from);
                    self.hold = Some(Hold::Pan(button, position));
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Some(Hold::Tool(held)))
                    if button == held =>
                {
                    (self.hold, last_drag) = (None, None);
                    bench.release(point(pos));
                }
                (Event::PointerButton { button, pressed: false, .. }, Some(Hold::Pan(held, _))) if button == held => {
                    self.hold = None
                }
                _ => {}
            }
        }
        if let Some(point) = last_drag {
            bench.drag(point);
        }
        // A release that went to another window must not leave the tool down.
        if self.hold.take_if(|_| !ui.input(|input| input.pointer.any_down())).is_some() {
            bench.end_drag();
        }
        let position = ui.input(|input| input.pointer.hover_pos()).filter(|&position| is_on_board(position));
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        if position.is_some() && self.hold.is_none() && (scroll != Vec2::ZERO || pinch != 1.0) {
            self.camera.zoom(pinch * (scroll.y / 400.0).exp(), position);
            self.camera.pan(vec2(scroll.x, 0.0));
        }
        bench.point_at(position.zip(self.camera.projection()).map(|(position, projection)| projection.point(position)));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, t!("board")));
        let (entry, view, colours) = (bench.entry(), bench.view(), Colours::of(ui));
        let largest = if bench.kind().has_walls() { 76.0 } else { 130.0 };
        let is_held = bench.stage().editing().is_dragging() || matches!(self.hold, Some(Hold::Tool(_)));
        let projection =
            self.camera.aim(entry.id, entry.area(), response.rect, largest, ui.pixels_per_point(), is_held);
        let signs = Signs { painter: &painter, projection, colours, area: entry.area(), bench };

        if let Board::Unreadable(unreadable) = view.pose.board {
            let rows: Vec<String> =
                unreadable.rows.iter().take(24).map(|row| one_line(row).chars().take(60).collect()).collect();
            painter.text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                rows.join("\n"),
                FontId::monospace(15.0),
                colours.weak,
            );
        } else if bench.stage().wave().is_some() && !bench.kind().has_walls() {
            learn::paint_tile_wave(ui, bench, response.rect);
        } else {
            self.paint_board(&signs, &view);
            signs.paint(&view);
        }
        self.follow_squirrel(ui, bench);
        self.describe_pointer(ui, &response, bench);
        if let Some(play) = bench.player().play() {
            win::paint_confetti(&painter, play, response.rect);
        }
        paint_notice(ui, bench, response.rect);
    }

    /// Keeps the squirrel in view as it moves, and in a game also when it is zoomed in on.
    fn follow_squirrel(&mut self, ui: &Ui, bench: &Workbench) {
        let timeline =
            bench.timeline().filter(|timeline| bench.player().game().is_some() || timeline.playhead().shown() > 0.0);
        let Some((timeline, projection)) = timeline.zip(self.camera.projection()) else { return self.followed = None };
        let (shown, path) = (timeline.playhead().shown(), &timeline.trails().squirrel);
        let [from, to] = [shown.floor(), shown.ceil()]
            .map(|index| Point::centre_of(path[index as usize]))
            .map(|point| vec2(point.x, point.y));
        let place = from + (to - from) * shown.fract() as f32;
        // Zooming by the wheel is aimed at the pointer, so only zooming by key follows.
        let is_aimed = ui.input(|input| input.smooth_scroll_delta() != Vec2::ZERO || input.zoom_delta() != 1.0);
        let before = self.followed.replace((place, projection.scale));
        if before != self.followed && self.hold.is_none() && !is_aimed {
            self.camera.follow(projection.placement(bench.entry().area()).top_left + place * projection.scale);
            ui.ctx().request_repaint();
        }
    }

    fn paint_board(&mut self, signs: &Signs, view: &BoardView) {
        let &Signs { painter, projection, colours: Colours { palette, .. }, area, bench } = signs;
        let Some(shown) = projection.visible(area, painter.clip_rect()) else { return };
        let (board, preview, facts) = (view.pose.board, signs.preview(), bench.latest_facts());
        let solution = bench.solution_trails();
        let trails = preview.as_ref().map(|timeline| timeline.trails()).or(solution.as_ref());
        let visible = [shown.first, shown.last()].map(|point| area.cell(point).unwrap_or_default());
        let tracks = trails.map(|trails| Tracks::within(trails, visible));
        let suggestion = bench.stage().suggesting().previewed(bench.entry());
        let is_opened = |cell| suggestion.is_some_and(|shown| shown.edits.contains(&Edit::RemoveWall(cell)));
        let scene = Scene {
            pose: view.pose,
            palette,
            skin: bench.skins().skin().map(|skin| &**skin).filter(|_| !projection.is_tiny()),
            cell_px: projection.scale,
            visible,
            is_floor: &|cell| facts.is_some_and(|facts| facts.is_inside(area.point(cell))) || is_opened(cell),
            mark: &|cell| bench.shown_mark(cell, view.is_start),
            tracks: tracks.as_ref().filter(|_| board.squares().is_some()),
        };
        let Some(grid) = board.squares().filter(|_| projection.is_tiny()) else {
            if bench.is_designing() && board.squares().is_some() {
                signs.paint_grid(shown);
            }
            return projection.placement(area).paint(painter, palette, scene.shapes());
        };
        let rect = projection.area_rect(area);
        painter.rect_filled(rect.expand(1.5), 1.5, colour(palette.wall));
        self.raster.paint_squares(painter, rect, grid, palette);
        if let Some(version) = bench.marks_version() {
            self.raster.paint_marks(painter, rect, area.size, Id::unique((version, palette.text)), palette, scene.mark);
        }
        projection.placement(area).paint(painter, palette, scene.paths());
        // The squirrel and a maze's exit keep a size that can be seen.
        for cell in grid.cells_where(|square| square.has(board.kind().unique_things())).take(2) {
            let shapes = square_shapes(grid[cell], board.kind(), view.pose.facing, CENTRE);
            Placement::cell(square(signs.rect(cell).center(), 22.0)).paint(painter, palette, shapes);
        }
    }

    fn describe_pointer(&self, ui: &Ui, response: &Response, bench: &Workbench) {
        let Some(point) = bench.stage().hover() else { return };
        let entry = bench.entry();
        let cell = entry.area().cell(point);
        let played = bench.player().game().and_then(|game| game.timeline().position().board().squares());
        let can_grab = played.zip(cell).is_some_and(|(grid, cell)| grid[cell].has(Square::BOX))
            || bench.is_designing() && bench.stage().editing().would_grab(bench.stage().tools(), entry, point);
        if bench.stage().is_tool_suspended() && self.hold.is_none() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        } else if matches!(self.hold, Some(Hold::Pan(..))) || can_grab && self.hold.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if can_grab {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(text) = cell.and_then(|cell| side::explain_mark(bench, cell)).filter(|_| self.hold.is_none()) {
            Tooltip::for_widget(response).at_pointer().gap(14.0).width(TOOLTIP_WIDTH).show(|ui| {
                ui.set_max_width(TOOLTIP_WIDTH);
                ui.add(Label::new(text).wrap())
            });
        }
    }
}

/// The passing message, which lies over the foot of `view` and takes no clicks.
pub(super) fn paint_notice(ui: &mut Ui, bench: &Workbench, view: Rect) {
    let Some((notice, _)) = bench.notice() else { return };
    let colours = Colours::of(ui);
    let label = Label::new(RichText::new(notice).color(colours.panel)).halign(Align::Center).wrap();
    let room = Rect::from_center_size(view.center(), vec2((view.width() - 60.0).min(520.0), view.height() - 32.0));
    let backing = ui.painter().add(Shape::Noop);
    let rect = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::bottom_up(Align::Center))).add(label).rect;
    ui.painter().set(backing, Shape::rect_filled(rect.expand2(vec2(16.0, 9.0)), 9, colours.text.gamma_multiply(0.94)));
}
