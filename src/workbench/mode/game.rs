//! Moving by hand, forward or in reverse: keys and clicks become moves.

use std::time::Duration;

use crate::grid::{Cell, Direction};
use crate::i18n::t;
use crate::play::{self, Author, BoxRoutes, History, Playhead, Timeline};
use crate::puzzle::{Puzzle, SavedGame, Square, Step};
use crate::search::Stop;
use crate::storage::progress::{BoardKey, Change, Record};
use crate::workbench::{Outbox, Scheduler, Task, Urgency};

const TIME_FOR_ROUTES: Duration = Duration::from_secs(20);

/// A move that cuts off this many moves to redo sets the game aside first.
const LONG_TAIL: usize = 30;

/// The box that the user has picked up.
struct Held {
    cell: Cell,
    routes: Task<Result<BoxRoutes, Stop>>,
    /// Where it is to go once the routes are known.
    destination: Option<Cell>,
}

/// Where a game is kept.
pub(crate) struct Keeping {
    pub(crate) key: BoardKey,
    pub(crate) title: String,
    /// Where the squirrel stands at the level's start.
    pub(crate) squirrel: Cell,
    /// The game as it was last handed to the progress.
    pub(crate) saved: SavedGame,
}

pub(crate) struct Game {
    history: History,
    held: Option<Held>,
    keeping: Keeping,
    /// Since the last save, if it has changed: how many moves it may have lost without the old game being set aside.
    changed: Option<usize>,
}

impl Game {
    pub(crate) fn new(history: History, keeping: Keeping) -> Self {
        Self { history, held: None, keeping, changed: None }
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        self.history.timeline()
    }

    pub(crate) fn keeping(&self) -> &Keeping {
        &self.keeping
    }

    /// What the progress has to learn since the last call.
    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        let Some(may_lose) = self.changed.take() else { return Vec::new() };
        let now = self.history.write(self.keeping.squirrel);
        let base = std::mem::replace(&mut self.keeping.saved, now.clone());
        let set_aside = (now.lacks(&base) > may_lose).then(|| Record::of_snapshot(String::new(), base.clone()));
        [Change::Game { base, now }].into_iter().chain(set_aside.map(|record| Change::Merge(record.into()))).collect()
    }

    fn note_change(&mut self, may_lose: usize) {
        self.changed = Some(self.changed.map_or(may_lose, |before| before.min(may_lose)));
    }

    /// Starts again from `start`. Like a move, that cuts off the moves to redo.
    pub(super) fn restart_at(&mut self, start: &Puzzle) {
        self.history = self.history.restarted_at(start);
        self.note_change(LONG_TAIL);
    }

    /// Goes on with another game. The moves to redo stay if it is only an earlier or later place in this one.
    pub(super) fn replace(&mut self, other: History) {
        let is_within = self.history.extends(&other);
        let mut moved = self.history.clone();
        moved.steer(|playhead| playhead.jump_to(other.made()));
        self.history = if is_within && moved.author() == other.author() { moved } else { other };
        self.held = None;
        self.note_change(0);
    }

    pub(crate) fn held(&self) -> Option<Cell> {
        self.held.as_ref().map(|held| held.cell)
    }

    /// Where the held box can be brought.
    pub(crate) fn routes(&self) -> Option<&BoxRoutes> {
        self.held.as_ref()?.routes.result()?.as_ref().ok()
    }

    /// Says whether a box was held.
    pub(crate) fn let_go(&mut self) -> bool {
        self.held.take().is_some()
    }

    pub(crate) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        let before = self.history.made();
        self.history.steer(steer);
        if self.history.made() != before {
            self.held = None;
            self.note_change(LONG_TAIL);
        }
    }

    /// Makes legal `steps` the next gesture, without playing them yet.
    pub(super) fn set_future(&mut self, steps: &[Step], author: Author) {
        self.history.set_future(steps, author);
        self.note_change(if author == Author::Player { LONG_TAIL } else { 0 });
    }

    /// Makes legal moves, as one gesture.
    pub(super) fn make_moves(&mut self, steps: &[Step], author: Author) {
        self.set_future(steps, author);
        self.steer(|playhead| playhead.glide_to(playhead.index() + steps.len()));
    }

    /// The move for an arrow key, if it is legal. In reverse, a box is pulled along if `pull` is set.
    pub(crate) fn step_towards(&mut self, heading: Direction, pull: bool) -> Option<Step> {
        self.history.legal_step(self.timeline().position().kind().move_towards(heading), pull)
    }

    /// The moves that a click on `cell` asks for. A click on a box picks it up, and the next says where it goes.
    pub(crate) fn press(&mut self, cell: Cell, scheduler: &Scheduler, outbox: &mut Outbox) -> Vec<Step> {
        let (position, way) = (self.history.timeline().position(), self.history.timeline().way());
        let Some(grid) = position.board().squares() else { return slide_towards(position.mover(), cell) };
        match &mut self.held {
            Some(held) if held.cell == cell => self.held = None,
            _ if grid[cell].has(Square::BOX) => {
                let position = position.clone();
                let routes = scheduler.compute(Urgency::Prompt, move |worker| {
                    BoxRoutes::new(&position, cell, way, &worker.budget(Some(TIME_FOR_ROUTES)))
                });
                self.held = Some(Held { cell, routes, destination: None });
            }
            Some(held) => held.destination = Some(cell),
            None => match play::walk(position, cell, way) {
                Some(steps) => return steps,
                None if grid[cell].has(Square::WALL) => {}
                None => outbox.notify(t!("notice-cannot-walk")),
            },
        }
        Vec::new()
    }

    pub(crate) fn release(&mut self, cell: Cell) {
        if let Some(held) = self.held.as_mut().filter(|held| held.cell != cell) {
            held.destination = Some(cell);
        }
    }

    /// The moves that bring the held box to where it was dropped, once they are known.
    pub(crate) fn take_route(&mut self, outbox: &mut Outbox) -> Option<Vec<Step>> {
        let Held { routes, destination, .. } =
            self.held.take_if(|held| held.destination.is_some() && !held.routes.is_running())?;
        let route = routes.into_result().and_then(|routes| routes.ok()?.to(destination?));
        if route.is_none() {
            outbox.notify(t!("notice-cannot-push"));
        }
        route
    }
}

/// The moves of the blank that slide every tile from `tile` to it, if the two are in line.
fn slide_towards(blank: Cell, tile: Cell) -> Vec<Step> {
    let (direction, count) = match (blank.row.abs_diff(tile.row), blank.column.abs_diff(tile.column)) {
        (0, count) => (if tile < blank { Direction::Left } else { Direction::Right }, count),
        (count, 0) => (if tile < blank { Direction::Up } else { Direction::Down }, count),
        _ => return Vec::new(),
    };
    vec![Step { direction, is_push: false }; count]
}
