//! The choice of drawing tool, and what a brush does to the squares.

use super::{Area, Document, Entry, Point};
use crate::puzzle::Square;

/// What a stroke puts down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Brush {
    #[default]
    Wall,
    Squirrel,
    Box,
    Target,
    Erase,
}

impl Brush {
    pub(crate) fn thing(self) -> Square {
        match self {
            Self::Wall => Square::WALL,
            Self::Squirrel => Square::SQUIRREL,
            Self::Box => Square::BOX,
            Self::Target => Square::TARGET,
            Self::Erase => Square::FLOOR,
        }
    }
}

/// Which cells a stroke covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    #[default]
    Freehand,
    Line,
    Rectangle,
    FilledRectangle,
    Fill,
}

/// What the pointer is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    /// With the brush, in the shape.
    #[default]
    Paint,
    Select,
    /// Pulls boxes, by the rules of the game in reverse.
    Pull,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tools {
    pub(crate) tool: Tool,
    pub(crate) brush: Brush,
    pub(crate) shape: Shape,

    pub(crate) mirror_left_right: bool,
    pub(crate) mirror_top_bottom: bool,
}

impl Tools {
    /// The points that a press at `point` would paint first.
    pub(crate) fn footprint(self, entry: &Entry, point: Point) -> Vec<Point> {
        if is_unique(self.brush.thing(), entry) { vec![point] } else { self.mirrored(vec![point], entry.area()) }
    }

    pub(super) fn mirrored(self, mut points: Vec<Point>, board: Area) -> Vec<Point> {
        let sum = board.first + board.last();
        if self.mirror_left_right {
            points.extend(points.clone().iter().map(|point| Point::new(point.row, sum.column - point.column)));
        }
        if self.mirror_top_bottom {
            points.extend(points.clone().iter().map(|point| Point::new(sum.row - point.row, point.column)));
        }
        points
    }
}

/// Whether a board of this kind holds just one such thing, so that putting it down moves it.
pub(super) fn is_unique(thing: Square, entry: &Entry) -> bool {
    entry.kind().unique_things().has(thing)
}

pub(super) fn remove_all(document: &mut Document, thing: Square) {
    let (area, squares) = (document.entry().area(), document.level().board.squares());
    let cells = squares.into_iter().flat_map(|grid| grid.cells_where(|square| square.has(thing)));
    document.paint(&cells.map(|cell| area.point(cell)).collect::<Vec<_>>(), |_, square| square.without(thing));
}

/// Puts `thing` on each point, in place of whatever cannot share a cell with it.
pub(super) fn put(document: &mut Document, points: &[Point], thing: Square) {
    let kind = document.entry().kind();
    let kept = match thing {
        Square::BOX if !kind.has_boxes() => return,
        // A maze always keeps its start and exit.
        _ if !kind.has_boxes() => kind.unique_things(),
        Square::SQUIRREL | Square::BOX => Square::TARGET,
        Square::TARGET => Square::SQUIRREL | Square::BOX,
        _ => Square::FLOOR,
    };
    if is_unique(thing, document.entry()) {
        if points.iter().all(|&point| document.entry().square(point).without(kept.without(thing)) == thing) {
            return;
        }
        remove_all(document, thing);
    }
    let displaced = (Square::WALL | Square::BOX | Square::TARGET | Square::SQUIRREL).without(kept);
    document.paint(points, |_, square| square.without(displaced) | thing);
}
