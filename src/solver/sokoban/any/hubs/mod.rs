//! Solving a level through a *hub*: a loose position, in which most boxes are free to move.
//!
//! An *attempt* is a relay of short feature-space searches, its *legs*. The first loosens one end of the level. Then the
//! two ends take turns, each aiming for the best position of the other, until they meet. No leg is complete, so this
//! engine never refutes a level.
//!
//! | module | its job |
//! |---|---|
//! | `attempt` | which leg comes next |
//! | `loosen`, `approach` | the guides of the two kinds of leg |
//! | `mobility`, `distances` | what those measure |

mod approach;
mod attempt;
mod distances;
mod loosen;
mod mobility;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use super::fess::{Fess, Guide, Node, Shared, Turn};
use super::rank::{Length, Ties};
use crate::search::{Stop, Work};
use crate::sokoban::Way;
use crate::solver::Algorithm;
use crate::solver::sokoban::scheduler::{Engine, Status, Workshop};
use approach::Approach;
use attempt::{Attempt, Leg, Task};
use loosen::Loosen;

/// A leg's work between two looks at whether it still gets anywhere.
const STRIDE: Work = 250_000;
const LEAST_PATIENCE: Work = 1_000_000;
/// Patience grows by one part in so many of all the work done.
const PATIENCE_DIVISOR: Work = 40;

pub(in crate::solver::sokoban) struct Hubs<'t> {
    shared: Shared<'t>,
    random: Rng,
    attempt: Attempt,
    running: Option<(Leg, Fess<Box<dyn Guide>>)>,
}

impl<'t> Hubs<'t> {
    pub(in crate::solver::sokoban) fn new(shop: &Workshop<'t>) -> Result<Self, Stop> {
        let layout = shop.layout();
        if !super::is_suited(layout) {
            return Err(Stop::TooLarge);
        }
        let shared = Shared::new(shop.tables, true, shop.budget)?;
        let mut random = Rng::with_seed(shop.worker.index as u64);
        let attempt = Attempt::new(Way::Pull, layout, &mut random);
        Ok(Self { shared, random, attempt, running: None })
    }

    fn next_leg(&mut self) -> Result<Leg, Stop> {
        loop {
            if let Some(leg) = self.attempt.next_leg(&mut self.random) {
                return Ok(leg);
            }
            self.shared.start_over()?;
            self.attempt = Attempt::another(self.shared.scratch.position.layout, &mut self.random);
        }
    }

    fn start(&mut self, leg: Leg) -> Result<Fess<Box<dyn Guide>>, Stop> {
        let Leg { way, task, resumes } = leg;

        let Shared { scratch, tree, ends, roots, .. } = &mut self.shared;
        let guide: Box<dyn Guide> = match task {
            Task::Loosen(looseness, spread) => Box::new(Loosen::new(way, looseness, spread, ends, scratch)?),
            Task::Approach(focus, aim) => {
                let aim = Vec::from_iter(tree.boxes(aim));
                Box::new(Approach::new(&aim, way, focus, self.attempt.weights(), scratch)?)
            }
        };
        let mut starts: Vec<Node> = if leg.starts_at_end() { roots[way as usize].clone() } else { Vec::new() };
        starts.extend(resumes.filter(|node| !starts.contains(node)));
        let ties = Ties { length: Length::Either, seed: self.random.u32(..) };
        Fess::new(way, guide, ties, &starts, &mut self.shared)
    }

    /// How much work a leg may do without finding a better position.
    fn patience(&self) -> Work {
        LEAST_PATIENCE + self.shared.scratch.pace.total / PATIENCE_DIVISOR
    }
}

impl<'t> Engine<'t> for Hubs<'t> {
    fn run(&mut self, work: Work, shop: &mut Workshop<'t>) -> Result<Status, Stop> {
        let last_work = self.shared.scratch.pace.total + work;
        while self.shared.scratch.pace.total < last_work {
            let (leg, mut search) = match self.running.take() {
                Some(running) => running,
                None => {
                    let leg = self.next_leg()?;
                    (leg, self.start(leg)?)
                }
            };
            let turn = search.run(STRIDE, &mut self.shared)?;
            self.shared.report(search.waiting());
            let goes_on = matches!(turn, Turn::Unfinished) && search.fruitless_work() <= self.patience();
            let solution = match turn {
                Turn::Solved(pushes) => Some(pushes),
                _ => shop.board.meetings.visit(&mut self.shared)?,
            };
            if let Some(pushes) = solution {
                shop.offer(&pushes, Algorithm::Fess)?;
                return Ok(Status::Finished);
            }
            if goes_on {
                self.running = Some((leg, search));
            } else {
                let best = search.best().expect("a leg has a start");
                self.attempt.end_leg(leg, best, &self.shared.tree);
            }
        }
        Ok(Status::Unfinished)
    }
}
