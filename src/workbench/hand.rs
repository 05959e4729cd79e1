//! Moving by clicks, in a game or with the pull tool: a click walks, or picks up a box and says where it goes.

use std::time::Duration;

use super::{Outbox, Services, Task, Urgency};
use crate::grid::{Cell, Direction};
use crate::i18n::t;
use crate::play::{self, BoxRoutes};
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::Stop;
use crate::sokoban::Way;

const TIME_FOR_ROUTES: Duration = Duration::from_secs(20);

/// The box that the user has picked up.
struct Held {
    cell: Cell,
    way: Way,
    routes: Task<Result<BoxRoutes, Stop>>,
    /// Where it is to go once the routes are known.
    destination: Option<Cell>,
}

/// It must let go when the position changes.
#[derive(Default)]
pub(crate) struct Hand {
    held: Option<Held>,
}

impl Hand {
    pub(crate) fn held(&self) -> Option<Cell> {
        self.held.as_ref().map(|held| held.cell)
    }

    /// Where the held box can be brought.
    pub(crate) fn routes(&self) -> Option<&BoxRoutes> {
        self.held.as_ref()?.routes.result()?.as_ref().ok()
    }

    /// Says whether a box was held.
    pub(super) fn let_go(&mut self) -> bool {
        self.held.take().is_some()
    }

    /// The moves that a click on `cell` asks for. A click on a box picks it up, and the next says where it goes.
    pub(super) fn press(&mut self, position: &Puzzle, way: Way, cell: Cell, services: &mut Services) -> Vec<Step> {
        let Some(grid) = position.board().squares() else { return slide_towards(position.mover(), cell) };
        match &mut self.held {
            Some(held) if held.cell == cell => self.held = None,
            _ if grid[cell].has(Square::BOX) => {
                let position = position.clone();
                let routes = services.scheduler.compute(Urgency::Prompt, move |worker| {
                    BoxRoutes::new(&position, cell, way, &worker.budget(Some(TIME_FOR_ROUTES)))
                });
                self.held = Some(Held { cell, way, routes, destination: None });
            }
            Some(held) => held.destination = Some(cell),
            None => match play::walk(position, cell, way) {
                Some(steps) => return steps,
                None if grid[cell].has(Square::WALL) => {}
                None => services.outbox.notify(t!("notice-cannot-walk")),
            },
        }
        Vec::new()
    }

    pub(super) fn release(&mut self, cell: Cell) {
        if let Some(held) = self.held.as_mut().filter(|held| held.cell != cell) {
            held.destination = Some(cell);
        }
    }

    /// The moves that bring the held box to where it was dropped, once they are known.
    pub(super) fn take_route(&mut self, outbox: &mut Outbox) -> Option<Vec<Step>> {
        let Held { way, routes, destination, .. } =
            self.held.take_if(|held| held.destination.is_some() && !held.routes.is_running())?;
        let route = routes.into_result().and_then(|routes| routes.ok()?.to(destination?));
        if route.is_none() {
            outbox.notify(if way == Way::Push { t!("notice-cannot-push") } else { t!("notice-cannot-pull") });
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
