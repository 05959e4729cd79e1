//! What is painted over the board: faults, signs of the game, and the tool.

use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::board::{CENTRE, Placement, Projection, paint_icon, paint_skinned};
use super::learn;
use super::theme::{Colours, bold, colour};
use crate::analysis::Hint;
use crate::editor::{Area, Brush, Editing, Point, Tool};
use crate::grid::Cell;
use crate::picture::{Icon, Palette, Rgb, corner_badge, square_shapes};
use crate::play::Timeline;
use crate::puzzle::Square;
use crate::workbench::{BoardView, Overlay, Play, Workbench};

/// On smaller cells a box has no room for its number.
const NUMBERED_FROM: f32 = 26.0;

/// Paints over the board, where it lies.
pub(super) struct Signs<'a> {
    pub(super) painter: &'a Painter,
    pub(super) projection: Projection,
    pub(super) colours: Colours,
    pub(super) area: Area,
    pub(super) bench: &'a Workbench,
}

impl Signs<'_> {
    pub(super) fn rect(&self, cell: Cell) -> Rect {
        self.projection.rect(self.area.point(cell))
    }

    fn outline(&self, rect: Rect, ink: Color32) {
        let (width, radius) = ((self.projection.scale * 0.05).clamp(1.5, 3.0), self.projection.scale * 0.12);
        if self.bench.skins().skin().is_some() {
            self.painter.rect_stroke(rect.expand(1.0), radius, (width + 2.0, self.colours.card), StrokeKind::Inside);
        }
        self.painter.rect_stroke(rect, radius, (width, ink), StrokeKind::Inside);
    }

    /// Outlines `cell`, and puts a badge on it.
    fn flag(&self, cell: Cell, icon: Icon, ink: fn(&Palette) -> Rgb) {
        let (rect, palette) = (self.rect(cell), self.colours.palette);
        if self.painter.clip_rect().intersects(rect) {
            self.outline(rect, colour(ink(palette)));
            if !self.projection.is_tiny() {
                Placement::cell(rect).paint(
                    self.painter,
                    palette,
                    corner_badge(icon, ink(&Palette::LIGHT), CENTRE, rect.width()),
                );
            }
        }
    }

    /// Faint lines that show how far the board reaches.
    pub(super) fn paint_grid(&self, visible: Area) {
        let (whole, stroke) = (self.projection.area_rect(visible), (1.0, self.colours.weak.gamma_multiply(0.13)));
        let corner = |row, column| self.projection.rect(visible.point(Cell::new(row, column))).min;
        for column in 0..=visible.size.width {
            self.painter.vline(corner(0, column).x, whole.y_range(), stroke);
        }
        for row in 0..=visible.size.height {
            self.painter.hline(whole.x_range(), corner(row, 0).y, stroke);
        }
    }

    /// The moves that the held box or the hint would take.
    pub(super) fn preview(&self) -> Option<Timeline> {
        let (hand, position, way) = self.bench.hand()?;
        let route = hand.routes().and_then(|routes| routes.to(self.area.cell(self.bench.stage().hover()?)?));
        let steps = match (&route, self.bench.player().play().and_then(Play::hint)) {
            (Some(steps), _) | (_, Some(Ok(Hint::Next { steps, .. }))) => steps,
            _ => return None,
        };
        Some(Timeline::new(position, way, steps))
    }

    pub(super) fn paint(&self, view: &BoardView) {
        for &cell in self.bench.facts().filter(|_| view.is_start).into_iter().flat_map(|facts| &facts.flagged) {
            self.flag(cell, Icon::Alert, |palette| palette.caution);
        }
        if let Some(held) = self.bench.hand().and_then(|(hand, ..)| hand.held()) {
            self.outline(self.rect(held), self.colours.accent);
        }
        if self.bench.is_designing() {
            self.paint_box_numbers();
            self.paint_tools(self.bench.stage().editing(), view.pose.board.squares().is_some());
        } else if let Some(play) = self.bench.player().play() {
            self.paint_play(play, view.pose.motion.is_none());
        } else if self.bench.player().reverse().is_some() {
            self.paint_starts(view);
        } else if let Some(tracing) = self.bench.stage().tracing() {
            learn::paint_neighbours(self.painter, tracing, |cell| self.rect(cell));
            learn::paint_numbers(self.painter, tracing, self.colours, |cell| self.rect(cell));
        }
    }

    /// As the list of moves numbers them, while a solution that moves several is drawn.
    fn paint_box_numbers(&self) {
        let Some(playback) = self.bench.level().playback().filter(|playback| playback.paths().len() > 1) else {
            return;
        };
        let playhead = playback.timeline().playhead();
        if !self.bench.draws_solution() || playhead.is_moving() || self.projection.scale < NUMBERED_FROM {
            return;
        }
        let radius = (self.projection.scale * 0.16).clamp(6.5, 9.0);
        for (number, path) in (1..).zip(playback.paths()) {
            let centre = self.rect(path.after(playhead.index())).min + Vec2::splat(radius + 1.0);
            if self.painter.clip_rect().contains(centre) {
                self.painter.circle(centre, radius, self.colours.card, (1.0, self.colours.line));
                self.painter.text(centre, Align2::CENTER_CENTER, number, bold(radius * 1.25), self.colours.text);
            }
        }
    }

    /// Where the boxes and the squirrel start, which is where a reverse game has to bring them.
    fn paint_starts(&self, view: &BoardView) {
        let visible =
            self.projection.visible(self.area, self.painter.clip_rect()).filter(|_| !self.projection.is_tiny());
        for point in visible.into_iter().flat_map(Area::points) {
            let piece = self.bench.entry().square(point) & (Square::BOX | Square::SQUIRREL);
            let now = view.pose.board.squares().zip(self.area.cell(point)).map(|(grid, cell)| grid[cell]);
            if piece != Square::FLOOR && now.is_some_and(|square| !square.has(Square::BOX | Square::SQUIRREL)) {
                self.paint_ghost(point, piece, false, 0.28);
            }
            if piece.has(Square::BOX) {
                paint_icon(self.painter, Icon::DashedFrame, self.projection.rect(point), self.colours.accent);
            }
        }
    }

    fn paint_play(&self, play: &Play, is_still: bool) {
        let board = play.game().timeline().position().board();
        if let Some((_, cell, _)) = play.fatal().filter(|_| self.bench.settings().warn_of_fatal_pushes && is_still)
            && board.squares().is_some_and(|grid| grid[cell].has(Square::BOX))
        {
            self.flag(cell, Icon::Cross, |palette| palette.bad);
        }
        if let Some(Ok(Hint::Next { steps, .. })) = play.hint() {
            let start = play.game().timeline().position().mover();
            let end = steps.iter().try_fold(start, |cell, step| board.size().step(cell, step.direction));
            let end = end.unwrap_or(start);
            self.flag(end, Icon::Flag, |palette| palette.accent);
            if let Some(push) = steps.last().filter(|step| step.is_push)
                && let Some(to) = board.size().step(end, push.direction)
            {
                let rect = self.rect(to);
                paint_icon(
                    self.painter,
                    Icon::Arrow(push.direction),
                    rect.shrink(rect.width() * 0.27),
                    self.colours.accent,
                );
            }
        }
    }

    /// Mirror axes, the selection, the floating paste, the brush's preview and the cell cursor.
    fn paint_tools(&self, editing: &Editing, has_squares: bool) {
        let (bench, tools, accent) = (self.bench, self.bench.stage().tools(), self.colours.accent);
        let dashed = |points: &[Pos2]| {
            let clip = self.painter.clip_rect().expand(4.0);
            let points: Vec<Pos2> = points.iter().map(|&point| point.max(clip.min).min(clip.max)).collect();
            if bench.skins().skin().is_some() {
                self.painter.line(points.clone(), Stroke::new(4.0, self.colours.card));
            }
            self.painter.extend(Shape::dashed_line(&points, Stroke::new(2.0, accent), 7.0, 5.0));
        };
        let frame = |area| {
            let rect = self.projection.area_rect(area);
            self.painter.rect_filled(rect, 0, accent.gamma_multiply(0.14));
            dashed(&[rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()]);
        };
        let whole = self.projection.area_rect(self.area).expand(12.0);
        if has_squares && tools.mirror_left_right {
            dashed(&[whole.center_top(), whole.center_bottom()]);
        }
        if has_squares && tools.mirror_top_bottom {
            dashed(&[whole.left_center(), whole.right_center()]);
        }
        if let Some(area) = editing.selection() {
            frame(area);
        }
        match (editing.floating(bench.stage().pointed_at().unwrap_or(self.area.centre())), bench.stage().pointed_at()) {
            (Some((squares, area)), _) => {
                let visible =
                    self.projection.visible(area, self.painter.clip_rect()).filter(|_| !self.projection.is_tiny());
                for point in visible.into_iter().flat_map(Area::points) {
                    self.paint_ghost(point, area.cell(point).map_or(Square::FLOOR, |cell| squares[cell]), true, 0.85);
                }
                frame(area);
            }
            (_, Some(point)) if has_squares && !editing.is_dragging() => {
                let paints = tools.tool == Tool::Paint
                    && !bench.stage().is_tool_suspended()
                    && !editing.would_grab(tools, bench.entry(), point);
                for point in if paints { tools.footprint(bench.entry(), point) } else { vec![point] } {
                    if paints && bench.stage().overlay() != Overlay::WhatIf {
                        self.paint_ghost(point, tools.brush.thing(), tools.brush == Brush::Erase, 0.5);
                    }
                    self.outline(self.projection.rect(point), accent.gamma_multiply(0.7));
                }
            }
            (_, Some(point)) if !has_squares && self.area.contains(point) => {
                self.outline(self.projection.rect(point), accent)
            }
            _ => {}
        }
        if let Some(rect) = editing.cursor().map(|cursor| self.projection.rect(cursor)) {
            self.outline(rect, accent);
            paint_icon(self.painter, Icon::Select, rect.expand(rect.width() * 0.2), self.colours.text);
        }
    }

    fn paint_ghost(&self, point: Point, square: Square, with_floor: bool, opacity: f32) {
        let (rect, palette, mut painter) = (self.projection.rect(point), self.colours.palette, self.painter.clone());
        painter.multiply_opacity(opacity);
        if paint_skinned(&painter, square, rect) {
            return;
        }
        if with_floor || square.has(Square::WALL) {
            painter.rect_filled(rect, 0, colour(if square.has(Square::WALL) { palette.wall } else { palette.floor }));
        }
        Placement::cell(rect).paint(&painter, palette, square_shapes(square, self.bench.kind(), None, CENTRE));
    }
}
