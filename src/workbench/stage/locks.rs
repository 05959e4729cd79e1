//! The cells that suggestions must leave alone. They last as long as the level is open.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::{Area, Entry, LevelId, Point, Revision};
use crate::grid::Cell;

#[derive(Default)]
pub(crate) struct Locks {
    points: FxHashMap<LevelId, FxHashSet<Point>>,
    /// Whether a click locks or unlocks, in place of using the tool.
    pub(super) takes_clicks: bool,
    drag: Option<Drag>,
    revision: Option<Revision>,
}

/// A rectangle that is being locked or unlocked.
#[derive(Clone, Copy)]
struct Drag {
    from: Point,
    to: Point,
    locks: bool,
}

impl Locks {
    pub(crate) fn takes_clicks(&self) -> bool {
        self.takes_clicks
    }

    /// Changes whenever a lock does.
    pub(super) fn revision(&self) -> Option<Revision> {
        self.revision
    }

    pub(crate) fn has(&self, entry: &Entry, cell: Cell) -> bool {
        let point = entry.area().point(cell);
        match self.drag.filter(|drag| Area::spanning(drag.from, drag.to).contains(point)) {
            Some(drag) => drag.locks,
            None => self.points.get(&entry.id).is_some_and(|points| points.contains(&point)),
        }
    }

    pub(crate) fn has_any(&self, entry: &Entry) -> bool {
        self.points.get(&entry.id).is_some_and(|points| !points.is_empty())
    }

    pub(super) fn cells(&self, entry: &Entry) -> Vec<Cell> {
        self.points.get(&entry.id).into_iter().flatten().filter_map(|&point| entry.area().cell(point)).collect()
    }

    /// A drag that begins on a locked cell unlocks.
    pub(super) fn press(&mut self, entry: &Entry, point: Point) {
        let is_locked = entry.area().cell(point).is_some_and(|cell| self.has(entry, cell));
        self.drag = Some(Drag { from: point, to: point, locks: !is_locked });
        self.revision = Some(Revision::fresh());
    }

    pub(crate) fn drag_to(&mut self, point: Point) {
        if let Some(drag) = &mut self.drag {
            drag.to = point;
            self.revision = Some(Revision::fresh());
        }
    }

    pub(super) fn release(&mut self, entry: &Entry, point: Point) {
        let Some(Drag { from, locks, .. }) = self.drag else { return };
        let points = self.points.entry(entry.id).or_default();
        for point in Area::spanning(from, point).intersection(entry.area()).into_iter().flat_map(Area::points) {
            if locks {
                points.insert(point);
            } else {
                points.remove(&point);
            }
        }
        self.let_go();
    }

    pub(crate) fn let_go(&mut self) {
        if self.drag.take().is_some() {
            self.revision = Some(Revision::fresh());
        }
    }

    pub(crate) fn clear(&mut self, entry: &Entry) {
        self.points.remove(&entry.id);
        self.revision = Some(Revision::fresh());
    }
}
