//! The gesture under way, the selection and the cell cursor. Pointer and cursor both work by press, drag and release.
//!
//! A drag edits the document as it goes, taking back and redoing its open gesture where the shape calls for it,
//! so what is previewed is exactly what is committed.

use std::mem::{replace, take};

use super::tools::{is_unique, put, remove_all};
use super::{Area, Brush, Document, Entry, Point, Shape, Tool, Tools, shapes};
use crate::grid::{Direction, Grid, Symmetry};
use crate::puzzle::{Board, MAX_SIDE, Square};

/// What a drag acts on.
#[derive(Clone, Copy, Debug)]
enum Grip {
    Paint(Brush),
    /// A box, a target or the squirrel.
    Thing(Square),
    Tile,
    Marquee,
    Selection(Area),
}

#[derive(Clone, Copy, Debug)]
struct Drag {
    grip: Grip,
    tools: Tools,
    from: Point,
    to: Point,
    /// The board when the drag began. Mirrors keep to its centre while the board grows.
    board: Area,
    /// Whether it has left the cell on which it began. Until then it may be a click.
    has_moved: bool,
    /// What a click paints, where that is not what the drag does.
    on_click: Option<Brush>,
}

#[derive(Debug, Default)]
enum Pointer {
    #[default]
    Idle,
    Dragging(Drag),
    /// Pasted squares that follow the pointer until a press puts them down.
    Floating(Grid<Square>),
}

#[derive(Debug, Default)]
pub(crate) struct Editing {
    pointer: Pointer,
    selection: Option<Area>,
    /// The keyboard's cell cursor, when it is on.
    cursor: Option<Point>,
}

impl Editing {
    pub(crate) fn selection(&self) -> Option<Area> {
        self.selection
    }

    pub(crate) fn select(&mut self, area: Option<Area>) {
        self.selection = area;
    }

    pub(crate) fn cursor(&self) -> Option<Point> {
        self.cursor
    }

    pub(crate) fn set_cursor(&mut self, cursor: Option<Point>) {
        self.cursor = cursor;
    }

    fn drag(&self) -> Option<&Drag> {
        if let Pointer::Dragging(drag) = &self.pointer { Some(drag) } else { None }
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag().is_some()
    }

    /// Whether the drag has hold of a box, a target or the squirrel.
    pub(crate) fn holds_piece(&self) -> bool {
        self.drag().is_some_and(|drag| matches!(drag.grip, Grip::Thing(_)))
    }

    /// Whether every point that the drag passes counts, and not only the last.
    pub(crate) fn follows_every_point(&self) -> bool {
        self.drag().is_some_and(|drag| drag.tools.shape == Shape::Freehand && matches!(drag.grip, Grip::Paint(_)))
    }

    /// Whether a press at `point` would pick something up.
    pub(crate) fn would_grab(&self, tools: Tools, entry: &Entry, point: Point) -> bool {
        self.floating(point).is_none()
            && matches!(self.grip(tools, entry, point), Some(Grip::Thing(_) | Grip::Tile | Grip::Selection(_)))
    }

    /// The floating paste, and where it lies when the pointer is at `point`.
    pub(crate) fn floating(&self, point: Point) -> Option<(&Grid<Square>, Area)> {
        let Pointer::Floating(squares) = &self.pointer else { return None };
        Some((squares, Area::spanning(point, point).recentred(squares.size())))
    }

    pub(crate) fn float(&mut self, squares: Grid<Square>) {
        (self.pointer, self.selection) = (Pointer::Floating(squares), None);
    }

    /// Begins a gesture; with `erase`, one that erases whichever tool is chosen.
    pub(crate) fn press(&mut self, document: &mut Document, tools: Tools, point: Point, erase: bool) {
        self.cancel_drag(document);
        self.cursor = self.cursor.map(|_| point);
        if let Some((squares, area)) = self.floating(point).map(|(squares, area)| (squares.clone(), area)) {
            self.pointer = Pointer::Idle;
            if !erase {
                self.put_down(document, area, &squares);
            }
            return;
        }
        let entry = document.entry();
        let eraser = (erase && entry.level.board.squares().is_some()).then_some(Grip::Paint(Brush::Erase));
        let Some(grip) = eraser.or_else(|| self.grip(tools, entry, point)) else { return };
        self.selection.take_if(|_| !matches!(grip, Grip::Selection(_)));
        let holds_piece = matches!(grip, Grip::Thing(_));
        let on_click = (holds_piece && tools.tool == Tool::Paint).then_some(tools.brush);
        let drag = Drag { grip, tools, from: point, to: point, board: entry.area(), has_moved: false, on_click };
        self.perform(document, &drag, point);
        self.pointer = Pointer::Dragging(drag);
    }

    pub(crate) fn drag_to(&mut self, document: &mut Document, point: Point) {
        if let Pointer::Dragging(drag) = &mut self.pointer {
            let previous = replace(&mut drag.to, within_size_limit(drag.board, point));
            drag.has_moved |= previous != drag.to;
            let drag = *drag;
            if previous != drag.to {
                self.perform(document, &drag, previous);
            }
        }
    }

    /// Makes the gesture under way erase its cell, if it turns out to be a click.
    pub(crate) fn erase_on_click(&mut self) {
        if let Pointer::Dragging(drag) = &mut self.pointer {
            drag.on_click = Some(Brush::Erase);
        }
    }

    /// Ends the drag, and leaves the gesture for the caller to commit. Says whether it was only a click.
    pub(crate) fn release(&mut self, document: &mut Document) -> bool {
        let Some(has_moved) = self.drag().map(|drag| drag.has_moved) else { return false };
        if !has_moved {
            self.paint_as_click(document);
        }
        self.pointer = Pointer::Idle;
        !has_moved
    }

    /// Lets go of the piece that the drag holds, if a click would paint there, and paints.
    fn paint_as_click(&mut self, document: &mut Document) {
        if let Pointer::Dragging(drag) = &mut self.pointer
            && let Some(brush) = drag.on_click.take()
        {
            drag.grip = Grip::Paint(brush);
            let drag = *drag;
            self.perform(document, &drag, drag.from);
        }
    }

    pub(crate) fn cancel_drag(&mut self, document: &mut Document) {
        if let Some(drag) = self.drag() {
            document.roll_back();
            self.selection = if let Grip::Selection(area) = drag.grip { Some(area) } else { None };
            self.pointer = Pointer::Idle;
        }
    }

    /// Takes back the drag or drops the floating paste, and says whether there was either.
    pub(crate) fn cancel(&mut self, document: &mut Document) -> bool {
        let was_dragging = self.is_dragging();
        self.cancel_drag(document);
        was_dragging | !matches!(take(&mut self.pointer), Pointer::Idle)
    }

    /// Moves the cell cursor, which may go one cell past the edge, or as far as a drag takes it.
    pub(crate) fn move_cursor(&mut self, document: &mut Document, direction: Direction) {
        let Some(next) = self.cursor.map(|cursor| cursor.step(direction)) else { return };
        let can_grow = document.level().board.squares().is_some();
        let allowed = document.entry().area().widened(can_grow.into());
        let next = if self.is_dragging() && can_grow { next } else { allowed.nearest(next) };
        self.cursor = Some(next);
        self.drag_to(document, next);
    }

    /// Paints at the cell cursor, or begins or ends there whatever needs two points.
    pub(crate) fn press_at_cursor(&mut self, document: &mut Document, tools: Tools) {
        if let Some(cursor) = self.cursor.filter(|_| !self.is_dragging()) {
            self.press(document, tools, cursor, false);
            self.paint_as_click(document);
            let is_painting = self.drag().is_some_and(|drag| matches!(drag.grip, Grip::Paint(_)));
            let needs_second_point = !is_painting || !matches!(tools.shape, Shape::Freehand | Shape::Fill);
            if needs_second_point {
                return;
            }
        }
        self.release(document);
    }

    /// Deletes the selection, or else what is under the cell cursor.
    pub(crate) fn delete(&mut self, document: &mut Document, tools: Tools) {
        self.cancel_drag(document);
        if let Some(area) = self.selection {
            clear(document, area);
        } else if let Some(cursor) = self.cursor {
            self.press(document, tools, cursor, true);
            self.release(document);
        }
    }

    /// Turns the floating paste, or else the selection, or else the level.
    pub(crate) fn turn(&mut self, document: &mut Document, symmetry: Symmetry) {
        self.cancel_drag(document);
        if let Pointer::Floating(squares) = &mut self.pointer {
            *squares = symmetry.grid(squares);
        } else if let Some(area) = self.selection.filter(|&area| area != document.entry().area()) {
            let turned = symmetry.grid(&document.entry().squares_in(area));
            clear(document, area);
            self.put_down(document, area.recentred(turned.size()), &turned);
        } else {
            document.turn(symmetry);
            self.selection = self.selection.map(|_| document.entry().area());
        }
    }

    /// Every tool picks up a piece. Where two share a cell, a brush picks up its own kind.
    fn grip(&self, tools: Tools, entry: &Entry, point: Point) -> Option<Grip> {
        match &entry.level.board {
            Board::Unreadable(_) => return None,
            Board::Tiles(_) | Board::TilesWithGoal(_) => return entry.area().contains(point).then_some(Grip::Tile),
            _ => {}
        }
        let pieces = entry.square(point).without(Square::WALL);
        let own = (tools.tool == Tool::Paint).then_some(tools.brush.thing());
        let mut in_order = own.into_iter().chain([Square::SQUIRREL, Square::BOX, Square::TARGET]);
        let piece = in_order.find(|&thing| pieces.has(thing)).map(Grip::Thing);
        match tools.tool {
            Tool::Paint => piece.or(Some(Grip::Paint(tools.brush))),
            Tool::Select => {
                let selection = self.selection.filter(|area| area.contains(point));
                selection.map(Grip::Selection).or(piece).or(Some(Grip::Marquee))
            }
            Tool::Pull => piece,
        }
    }

    fn perform(&mut self, document: &mut Document, drag: &Drag, previous: Point) {
        let Drag { tools, from, to, board, .. } = *drag;
        let accumulates = matches!(tools.shape, Shape::Freehand | Shape::Fill)
            && matches!(drag.grip, Grip::Paint(brush) if !is_unique(brush.thing(), document.entry()));
        if !accumulates {
            document.roll_back();
        }
        match drag.grip {
            Grip::Paint(brush) if is_unique(brush.thing(), document.entry()) => put(document, &[to], brush.thing()),
            Grip::Paint(brush) => {
                let points = match tools.shape {
                    Shape::Freehand => shapes::line(previous, to),
                    Shape::Line => shapes::line(from, to),
                    Shape::Rectangle => shapes::outline(Area::spanning(from, to)),
                    Shape::FilledRectangle => Area::spanning(from, to).points().collect(),
                    Shape::Fill if previous == to => shapes::patch(document.entry(), from),
                    Shape::Fill => Vec::new(),
                };
                put(document, &tools.mirrored(points, board), brush.thing());
            }
            Grip::Thing(thing) => {
                let blockers = if thing == Square::TARGET { thing } else { Square::BOX | Square::SQUIRREL };
                if !document.entry().square(to).has(Square::WALL | blockers) {
                    document.paint(&[from], |_, square| square.without(thing));
                    document.paint(&[to], |_, square| square | thing);
                }
            }
            Grip::Tile => {
                let mut swapped = document.level().board.clone();
                if let (Some(tiles), Some(a), Some(b)) = (swapped.tile_grid_mut(), board.cell(from), board.cell(to)) {
                    (tiles[a], tiles[b]) = (tiles[b], tiles[a]);
                    document.set_board(swapped, board.first);
                }
            }
            Grip::Marquee => self.selection = board.intersection(Area::spanning(from, to)),
            Grip::Selection(area) => {
                self.selection = Some(area);
                if from != to {
                    let lifted = document.entry().squares_in(area);
                    clear(document, area);
                    self.put_down(document, area.shifted(to - from), &lifted);
                }
            }
        }
    }

    /// Covers `area` with `squares`, and selects it.
    fn put_down(&mut self, document: &mut Document, area: Area, squares: &Grid<Square>) {
        let has_boxes = document.entry().kind().has_boxes();
        for thing in [Square::SQUIRREL, Square::TARGET] {
            if is_unique(thing, document.entry()) && squares.values().iter().any(|square| square.has(thing)) {
                remove_all(document, thing);
            }
        }
        document.paint(&area.points().collect::<Vec<_>>(), |point, old| {
            match area.cell(point).map(|cell| squares[cell]) {
                Some(square) if !has_boxes => square.without(Square::BOX),
                Some(square) if square.has(Square::WALL) => Square::WALL,
                square => square.unwrap_or(old),
            }
        });
        self.selection = document.entry().area().intersection(area);
    }
}

fn clear(document: &mut Document, area: Area) {
    document.paint(&area.points().collect::<Vec<_>>(), |_, _| Square::FLOOR);
}

/// The nearest point that `board` could grow to hold.
fn within_size_limit(board: Area, point: Point) -> Point {
    let reach = Point::new(MAX_SIDE as isize - 1, MAX_SIDE as isize - 1);
    Area::spanning(board.last() - reach, board.first + reach).nearest(point)
}
