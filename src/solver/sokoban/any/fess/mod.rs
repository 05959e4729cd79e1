//! Feature-space search (Shoham and Schaeffer, 2020).
//!
//! The cells of feature space take turns. Each makes the move with the least weight among those that start in it.
//! A move adds its cost to its position's weight, or nothing if an advisor picked it. A novel position weighs nothing.
//! Every move is tried in the end.

mod advisors;
mod guide;
mod macro_move;
mod shared;
mod tree;

pub(super) use guide::{Floor, Forecast, Guide, Standing};
pub(crate) use shared::ExcessLimit;
pub(super) use shared::Shared;
pub(super) use tree::{Node, Tree};

use super::frontier::Frontier;
use super::rank::{Rank, Ties};
use crate::search::{Arena, Stop};
use crate::sokoban::{Push, Spot, Way};
use advisors::{Advisors, Rating};
use macro_move::{MacroMove, Queued, Weight};
use tree::Link;

/// A position is kept if so many positions of the easier puzzle do not show that it wastes too much.
const POSITIONS_TO_BOUND: u64 = 200;

/// How a turn ended.
#[derive(Debug)]
pub(crate) enum Turn {
    Solved(Vec<Push>),
    /// Every position that is not proved lost has been reached.
    Exhausted,
    Unfinished,
}

/// How this search reached a position.
#[derive(Clone, Copy, Debug)]
struct Visit {
    weight: Weight,
    /// Where the box that moved last came from, and where it is. Both are the wall for a root.
    last_move: [u16; 2],
}

const UNVISITED: Visit = Visit { weight: Weight::MAX, last_move: [0; 2] };

/// One search, led by its guide.
#[derive(Debug)]
pub(crate) struct Fess<G> {
    pub(crate) way: Way,
    advisors: Advisors<G>,
    frontier: Frontier<Queued>,
    /// By [`Node`].
    visits: Arena<Visit>,
    movable: Vec<Spot>,
    /// The position with the most merit.
    best: Option<(Rank, Node)>,
    /// The work done in earlier turns, and how much it was when `best` last changed.
    work: u64,
    improved_at: u64,
}

impl<G: Guide> Fess<G> {
    pub(super) fn new(way: Way, guide: G, ties: Ties, roots: &[Node], shared: &mut Shared) -> Result<Self, Stop> {
        let budget = shared.scratch.pace.budget;
        let mut fess = Self {
            way,
            advisors: Advisors::new(guide, ties, shared.scratch.position.layout, budget)?,
            frontier: Frontier::new(budget)?,
            visits: Arena::new(1, budget)?,
            movable: Vec::new(),
            best: None,
            work: 0,
            improved_at: 0,
        };
        for &root in roots {
            *fess.visit(root)? = Visit { weight: 0, ..UNVISITED };
            fess.resume(root, None, shared)?;
        }
        Ok(fess)
    }

    pub(crate) fn waiting(&self) -> u64 {
        self.frontier.len() as u64
    }

    pub(crate) fn best(&self) -> Option<Node> {
        self.best.map(|best| best.1)
    }

    /// The work done since the search last found a better position.
    pub(crate) fn fruitless_work(&self) -> u64 {
        self.work - self.improved_at
    }

    /// Searches for about so much work.
    pub(crate) fn run(&mut self, work: u64, shared: &mut Shared) -> Result<Turn, Stop> {
        let until = shared.scratch.pace.total + work;
        self.work += work;
        while shared.scratch.pace.total < until {
            let Some(bucket) = self.frontier.next_bucket(|queued| queued.weight()) else { return Ok(Turn::Exhausted) };
            let expanded = shared.statistics.expanded;
            while let Some(queued) = self.frontier.pop(bucket) {
                let candidate = queued.as_move(self.visits[queued.parent()].weight);
                if queued.ends_batch() {
                    self.resume(queued.parent(), Some(candidate), shared)?;
                }
                if let Some(pushes) = self.make(queued, candidate, shared)? {
                    return Ok(Turn::Solved(pushes));
                }
                if shared.statistics.expanded > expanded {
                    break;
                }
            }
        }
        Ok(Turn::Unfinished)
    }

    /// Makes a move, and expands the position unless it is known or lost. Gives the solution if that completes one.
    fn make(&mut self, queued: Queued, candidate: MacroMove, shared: &mut Shared) -> Result<Option<Vec<Push>>, Stop> {
        let Shared { scratch, tree, deadlocks, statistics, limit, .. } = shared;
        let (position, deadlocks) = (&mut scratch.position, &mut deadlocks[self.way as usize]);
        let excess = if limit.is_some() { tree.record(queued.parent()).excess + candidate.excess() } else { 0 };
        let link = Link { parent: queued.parent(), from: candidate.from(), to: candidate.to(), excess };
        statistics.generated += 1;
        position.load(tree.boxes(link.parent).map(|spot| if spot == link.from { link.to } else { spot }));
        scratch.pace.spend(8 * position.boxes().len())?;
        let squirrel = candidate.squirrel(position.layout);
        if deadlocks.quick.is_deadlock(position, link.to, squirrel) {
            statistics.pruned += 1;
            return Ok(None);
        }
        scratch.pace.spend(position.layout.len())?;
        let squirrel = position.flood_reach(squirrel);
        let (node, is_new) = tree.insert(position.boxes(), squirrel, self.way, Some(link))?;
        if tree.record(node).way != self.way {
            return tree.pushes(node, Some(link), scratch).map(Some);
        }
        if self.way == Way::Push && position.boxes().iter().all(|&spot| position.layout.is_target(spot)) {
            return tree.pushes(node, None, scratch).map(Some);
        }
        if tree.record(node).is_deadlock || !is_new && self.visit(node)?.weight != UNVISITED.weight {
            statistics.duplicates += 1;
            return Ok(None);
        }
        position.flood_corrals();
        if is_new && deadlocks.is_deadlock(scratch)? {
            tree.record(node).is_deadlock = true;
            statistics.pruned += 1;
            return Ok(None);
        }
        if let Some(ExcessLimit { penalties, allowed }) = limit {
            let (slack, before) = (*allowed - u32::from(tree.record(node).excess), penalties.work());
            let bound = penalties.bound(scratch.position.boxes(), squirrel, slack, POSITIONS_TO_BOUND)?;
            scratch.pace.spend((penalties.work() - before) as usize / 4)?;
            if bound > Some(slack) {
                tree.record(node).is_deadlock = true;
                statistics.pruned += 1;
                return Ok(None);
            }
        }
        statistics.expanded += 1;
        let last_move = [link.from, link.to].map(|spot| spot.0 as u16);
        *self.visit(node)? = Visit { weight: queued.weight().min(Queued::MAX_PARENT_WEIGHT), last_move };
        self.expand(node, None, shared)?;
        Ok(None)
    }

    /// Loads a position, and queues its moves from `after` on.
    fn resume(&mut self, node: Node, after: Option<MacroMove>, shared: &mut Shared) -> Result<(), Stop> {
        let position = &mut shared.scratch.position;
        position.load(shared.tree.boxes(node));
        position.flood_reach(shared.tree.squirrel(node));
        position.flood_corrals();
        shared.scratch.pace.spend(position.layout.len())?;
        self.expand(node, after, shared)
    }

    fn expand(&mut self, node: Node, after: Option<MacroMove>, shared: &mut Shared) -> Result<(), Stop> {
        let Shared { scratch, deadlocks, corrals, limit, tree, .. } = shared;
        let slack =
            limit.as_ref().map(|limit| (limit.penalties.costs, limit.allowed - u32::from(tree.record(node).excess)));
        let Visit { weight, last_move } = *self.visit(node)?;
        scratch.position.boxes().clone_into(&mut self.movable);
        if self.way == Way::Push {
            scratch.pace.spend(corrals.narrow(&scratch.position, &mut self.movable))?;
        }
        let Rating { standing: Standing { features, merit, .. }, is_novel } = self.advisors.rate(
            &self.movable,
            (last_move.map(|spot| Spot(spot.into())), after),
            slack,
            &mut deadlocks[self.way as usize],
            scratch,
        )?;
        let weight = if is_novel { 0 } else { weight };
        self.visit(node)?.weight = weight;
        if self.best.is_none_or(|best| merit < best.0) {
            self.best = Some((merit, node));
            self.improved_at = self.work;
        }
        let bucket = self.frontier.bucket(features)?;
        let mut last = None;
        for candidate in self.advisors.picks().filter(|&candidate| last.replace(candidate) != Some(candidate)) {
            self.frontier.push(bucket, Queued::new(node, weight, candidate, false))?;
        }
        let (batch, has_more) = self.advisors.batch();
        for (index, &candidate) in batch.iter().enumerate() {
            self.frontier.push(bucket, Queued::new(node, weight, candidate, has_more && index + 1 == batch.len()))?;
        }
        Ok(())
    }

    fn visit(&mut self, node: Node) -> Result<&mut Visit, Stop> {
        while self.visits.len() <= node {
            self.visits.push(&[UNVISITED])?;
        }
        Ok(&mut self.visits[node])
    }
}
