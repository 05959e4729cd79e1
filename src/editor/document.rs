//! The open collection and its history. One gesture is one undo step.

use std::mem::{replace, swap, take};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Area, BoardId, Point};
use crate::format::{self, Weight};
use crate::grid::{Cell, Grid};
use crate::puzzle::{About, Board, Collection, Kind, Level, MAX_SIDE, ReverseGame, Solution, Square, Variants};

/// Names one state of a board or a document, and is never given to another. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Revision(u64);

impl Revision {
    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Names a level through all edits and reordering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LevelId(Revision);

/// A level within a document. Cloning is cheap, which is how a job gets its own copy.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: LevelId,
    /// Changes whenever the board does.
    pub(crate) revision: Revision,
    pub(crate) level: Arc<Level>,
    origin: Point,
    /// As of the last finished gesture. Weighing reads the whole board, which a stroke must not do.
    weight: Weight,
    /// As of then, too.
    boxes: usize,
    /// After an edit it is worked out when it is next asked for.
    board_id: OnceLock<BoardId>,
}

impl Entry {
    /// It reads the whole board, so the entries of many levels are made in a job.
    pub(crate) fn new(level: Level) -> Self {
        let revision = Revision::fresh();
        let (weight, boxes) = (Weight::of_level(&level), level.board.count(Square::BOX));
        let board_id = BoardId::of(&level.board).into();
        Self {
            id: LevelId(revision),
            revision,
            level: Arc::new(level),
            origin: Point::default(),
            weight,
            boxes,
            board_id,
        }
    }

    pub(crate) fn board_id(&self) -> BoardId {
        *self.board_id.get_or_init(|| BoardId::of(&self.level.board))
    }

    pub(crate) fn boxes(&self) -> usize {
        self.boxes
    }

    /// `edit` must leave the board alone.
    pub(super) fn edit_words(&mut self, edit: impl FnOnce(&mut Level)) {
        let mut level = Level::clone(&self.level);
        edit(&mut level);
        if level != *self.level {
            (self.weight, self.level) = (Weight::of_level(&level), level.into());
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.level.board.kind()
    }

    /// Where the board lies on the plane.
    pub(crate) fn area(&self) -> Area {
        Area { first: self.origin, size: self.level.board.size() }
    }

    /// What is at `point`; floor beyond the edge.
    pub(crate) fn square(&self, point: Point) -> Square {
        self.level.board.squares().zip(self.area().cell(point)).map_or(Square::FLOOR, |(grid, cell)| grid[cell])
    }

    /// The squares of any part of the plane.
    pub(crate) fn squares_in(&self, area: Area) -> Grid<Square> {
        Grid::from_fn(area.size, |cell| self.square(area.point(cell)))
    }

    fn board_mut(&mut self) -> &mut Board {
        self.revision = Revision::fresh();
        self.board_id.take();
        &mut Arc::make_mut(&mut self.level).board
    }
}

impl From<Level> for Entry {
    fn from(level: Level) -> Self {
        Self::new(level)
    }
}

/// Whose words are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Level,
    Collection,
}

/// Applying a change swaps its contents with the document's, which turns it into its own inverse.
/// All but `Levels` act on the current level.
#[derive(Debug)]
enum Change {
    Squares(Vec<(Cell, Square)>),
    /// Only ever adds or removes bare floor, so it need not keep any.
    Frame(Area),
    Board(Board, Point),
    Solutions(Vec<Solution>),
    ReverseGames(Vec<ReverseGame>),
    Variants(Variants),
    About(Subject, About),
    Levels {
        at: usize,
        remove: usize,
        insert: Vec<Entry>,
    },
}

#[derive(Debug)]
struct Gesture {
    changes: Vec<Change>,
    /// The current level before and after.
    current: [usize; 2],
    /// The document's state on the other side of this gesture.
    state: Revision,
}

/// A cheap copy of a document's contents, for another thread.
pub(crate) struct Snapshot {
    about: About,
    entries: Vec<Entry>,
}

impl Snapshot {
    pub(crate) fn collection(&self) -> Collection {
        let levels = self.entries.iter().map(|entry| Level::clone(&entry.level)).collect();
        Collection { about: self.about.clone(), levels }
    }
}

/// A collection of at least one level, one of which is current. Edits gather until [`Document::commit`].
#[derive(Debug)]
pub(crate) struct Document {
    about: About,
    entries: Vec<Entry>,
    current: usize,
    weight: Weight,
    open: Vec<Change>,
    current_when_opened: usize,
    undo: Vec<Gesture>,
    redo: Vec<Gesture>,
    state: Revision,
    /// Every state that it has had.
    states: Vec<Revision>,
    saved: Option<Revision>,
}

impl Document {
    pub(crate) fn new(collection: Collection) -> Self {
        Self::of_entries(collection.about, collection.levels.into_iter().map(Entry::new).collect())
    }

    pub(crate) fn of_entries(about: About, mut entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            entries.push(Entry::new(Level::new(super::reshape::default_board())));
        }
        let weight = Weight::of_about(&about) + weigh(&entries);
        let state = Revision::fresh();
        Self {
            about,
            entries,
            current: 0,
            weight,
            open: Vec::new(),
            current_when_opened: 0,
            undo: Vec::new(),
            redo: Vec::new(),
            state,
            states: vec![state],
            saved: Some(state),
        }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn current(&self) -> usize {
        self.current
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entries[self.current]
    }

    pub(crate) fn level(&self) -> &Level {
        &self.entry().level
    }

    pub(crate) fn about(&self, subject: Subject) -> &About {
        match subject {
            Subject::Level => &self.level().about,
            Subject::Collection => &self.about,
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.snapshot_of(&self.entries)
    }

    pub(crate) fn snapshot_of<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Snapshot {
        Snapshot { about: self.about.clone(), entries: entries.into_iter().cloned().collect() }
    }

    /// The same whenever undo or redo comes back to the same committed contents.
    pub(crate) fn state(&self) -> Revision {
        self.state
    }

    /// Whether `state` is, or was, one of this document's own.
    pub(crate) fn has_been(&self, state: Revision) -> bool {
        self.states.contains(&state)
    }

    pub(crate) fn is_modified(&self) -> bool {
        self.saved != Some(self.state) || self.is_mid_gesture()
    }

    /// Records which state is on disk, if any.
    pub(crate) fn mark_saved(&mut self, state: Option<Revision>) {
        self.saved = state;
    }

    pub(crate) fn is_mid_gesture(&self) -> bool {
        !self.open.is_empty()
    }

    /// Makes another level current, abandoning any open gesture.
    pub(crate) fn select(&mut self, index: usize) {
        self.roll_back();
        self.current = index.min(self.entries.len() - 1);
    }

    /// Replaces the square at each point with `paint(point, old)`. The board grows to hold whatever is put beyond
    /// its edge, as far as the size limit allows.
    pub(crate) fn paint(&mut self, points: &[Point], paint: impl Fn(Point, Square) -> Square) {
        if self.level().board.squares().is_none() {
            return;
        }
        let mut frame = self.entry().area();
        for &point in points {
            if !frame.contains(point) && paint(point, Square::FLOOR) != Square::FLOOR {
                let grown = frame.union(Area::spanning(point, point));
                frame = if grown.size.width.max(grown.size.height) <= MAX_SIDE { grown } else { frame };
            }
        }
        if frame != self.entry().area() {
            self.record(Change::Frame(frame));
        }
        let changed = |&point: &Point| {
            let old = self.entry().square(point);
            Some((frame.cell(point)?, paint(point, old))).filter(|&(_, new)| new != old)
        };
        let squares: Vec<_> = points.iter().filter_map(changed).collect();
        if !squares.is_empty() {
            self.record(Change::Squares(squares));
        }
    }

    /// Replaces the whole board, with its top left cell at `origin`.
    pub(crate) fn set_board(&mut self, board: Board, origin: Point) {
        if board != self.level().board {
            self.record(Change::Board(board, origin));
        }
    }

    pub(crate) fn edit_solutions(&mut self, edit: impl FnOnce(&mut Vec<Solution>)) {
        let mut solutions = self.level().solutions.clone();
        edit(&mut solutions);
        if solutions != self.level().solutions {
            self.record(Change::Solutions(solutions));
        }
    }

    pub(crate) fn edit_reverse_games(&mut self, edit: impl FnOnce(&mut Vec<ReverseGame>)) {
        let mut games = self.level().reverse_games.clone();
        edit(&mut games);
        if games != self.level().reverse_games {
            self.record(Change::ReverseGames(games));
        }
    }

    pub(super) fn set_variants(&mut self, variants: Variants) {
        if variants != self.level().variants {
            self.record(Change::Variants(variants));
        }
    }

    pub(crate) fn set_about(&mut self, subject: Subject, about: About) {
        if about != *self.about(subject) {
            self.record(Change::About(subject, about));
        }
    }

    /// Inserts levels before index `at`, and makes the first of them current.
    pub(crate) fn insert_levels(&mut self, at: usize, levels: Vec<impl Into<Entry>>) {
        if !levels.is_empty() {
            self.record(Change::Levels { at, remove: 0, insert: levels.into_iter().map(Into::into).collect() });
            self.current = at;
        }
    }

    /// Replaces the list of levels, as a gesture's only change. The history keeps only the stretch that differs.
    /// The current level stays so, or if it is gone the one at index `successor` takes over.
    pub(super) fn set_entries(&mut self, mut entries: Vec<Entry>, successor: usize) {
        let is_same = |(old, new): &(&Entry, &Entry)| Arc::ptr_eq(&old.level, &new.level);
        let at = self.entries.iter().zip(&entries).take_while(is_same).count();
        let tail = self.entries[at..].iter().rev().zip(entries[at..].iter().rev()).take_while(is_same).count();
        let current = entries.iter().position(|entry| entry.id == self.entry().id);
        let current = current.unwrap_or(successor.min(entries.len() - 1));
        let is_current_touched = entries.get(self.current).is_none_or(|entry| !is_same(&(self.entry(), entry)));
        let (remove, insert) =
            (self.entries.len() - at - tail, Vec::from_iter(entries.drain(at..entries.len() - tail)));
        if remove + insert.len() > 0 {
            self.record(Change::Levels { at, remove, insert });
            // Undo is to show a level that it changes.
            if !is_current_touched && remove > 0 {
                self.current_when_opened = at;
            }
            self.current = current;
        }
    }

    pub(crate) fn delete_level(&mut self) {
        self.delete_levels(&[self.current]);
    }

    /// Moves the current level to index `to`.
    pub(crate) fn move_level(&mut self, to: usize) {
        self.move_levels(&[self.current], to);
    }

    /// Ends the gesture as one undo step. One that would make a file too large to open again is taken back.
    pub(crate) fn commit(&mut self) -> Result<(), format::Error> {
        if self.is_mid_gesture() {
            self.reweigh();
            self.weight.check().inspect_err(|_| {
                self.roll_back();
                self.reweigh();
            })?;
            let state = replace(&mut self.state, Revision::fresh());
            self.undo.push(Gesture {
                changes: take(&mut self.open),
                current: [self.current_when_opened, self.current],
                state,
            });
            self.states.push(self.state);
            self.redo.clear();
        }
        Ok(())
    }

    /// Joins the last two undo steps, when the second only typed on in the field that the first changed.
    pub(crate) fn join_typing(&mut self) {
        if self.undo.len() > 1 {
            self.undo.pop();
        }
    }

    /// Joins the last two undo steps, when the second is only a consequence of the first on the same level.
    pub(crate) fn join_consequence(&mut self) {
        if let [.., cause, consequence] = &mut self.undo[..] {
            cause.changes.append(&mut consequence.changes);
            self.undo.pop();
        }
    }

    /// Takes back the open gesture.
    pub(crate) fn roll_back(&mut self) {
        if self.is_mid_gesture() {
            self.current = self.current_when_opened;
            let mut open = take(&mut self.open);
            self.apply_all(open.iter_mut().rev());
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        self.roll_back();
        if let Some(mut gesture) = self.undo.pop() {
            self.current = gesture.current[0];
            self.apply_all(gesture.changes.iter_mut().rev());

            swap(&mut self.state, &mut gesture.state);
            self.redo.push(gesture);
            self.reweigh();
        }
    }

    pub(crate) fn redo(&mut self) {
        self.roll_back();
        if let Some(mut gesture) = self.redo.pop() {
            self.current = gesture.current[0];
            self.apply_all(&mut gesture.changes);
            self.current = gesture.current[1];

            swap(&mut self.state, &mut gesture.state);
            self.undo.push(gesture);
            self.reweigh();
        }
    }

    /// How many squares the history holds.
    #[cfg(test)]
    pub(super) fn squares_in_history(&self) -> usize {
        let squares = |change: &Change| match change {
            Change::Squares(squares) => squares.len(),
            Change::Board(board, _) => board.size().area(),
            _ => 0,
        };
        self.undo.iter().flat_map(|gesture| &gesture.changes).map(squares).sum()
    }

    fn reweigh(&mut self) {
        let entry = &mut self.entries[self.current];
        let before = replace(&mut entry.weight, Weight::of_level(&entry.level));
        self.weight = self.weight + entry.weight - before;
        entry.boxes = entry.level.board.count(Square::BOX);
    }

    fn record(&mut self, mut change: Change) {
        if self.open.is_empty() {
            self.current_when_opened = self.current;
        }
        self.apply(&mut change);
        self.open.push(change);
    }

    fn apply_all<'a>(&mut self, changes: impl IntoIterator<Item = &'a mut Change>) {
        for change in changes {
            self.apply(change);
        }
    }

    fn apply(&mut self, change: &mut Change) {
        match change {
            Change::Levels { at, remove, insert } => {
                let range = *at..*at + replace(remove, insert.len());
                self.weight = self.weight + weigh(insert) - weigh(&self.entries[range.clone()]);
                *insert = self.entries.splice(range, take(insert)).collect();
            }
            Change::About(Subject::Collection, about) => {
                self.weight = self.weight + Weight::of_about(about) - Weight::of_about(&self.about);
                swap(&mut self.about, about);
            }
            _ => apply_to_level(change, &mut self.entries[self.current]),
        }
    }
}

fn weigh(entries: &[Entry]) -> Weight {
    entries.iter().map(|entry| entry.weight).sum()
}

fn apply_to_level(change: &mut Change, entry: &mut Entry) {
    match change {
        Change::Squares(squares) => {
            if let Some(grid) = entry.board_mut().squares_mut() {
                for (cell, square) in squares.iter_mut() {
                    swap(&mut grid[*cell], square);
                }
            }
            // A cell may be listed twice, so the inverse runs backward.
            squares.reverse();
        }
        Change::Frame(area) => {
            let (framed, before) = (entry.squares_in(*area), entry.area());
            if let Some(grid) = entry.board_mut().squares_mut() {
                *grid = framed;
            }
            entry.origin = replace(area, before).first;
        }
        Change::Board(board, origin) => {
            swap(entry.board_mut(), board);
            swap(&mut entry.origin, origin);
        }
        Change::Solutions(solutions) => swap(&mut Arc::make_mut(&mut entry.level).solutions, solutions),
        Change::ReverseGames(games) => swap(&mut Arc::make_mut(&mut entry.level).reverse_games, games),
        Change::Variants(variants) => swap(&mut Arc::make_mut(&mut entry.level).variants, variants),
        Change::About(_, about) => swap(&mut Arc::make_mut(&mut entry.level).about, about),
        Change::Levels { .. } => unreachable!("it changes the list, not a level"),
    }
}
