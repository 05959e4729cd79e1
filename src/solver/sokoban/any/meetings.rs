//! Where one engine's pushing meets another's pulling, on any thread.
//!
//! Each engine searches in a tree of its own, and copies its new positions to a common tree after each turn.

use std::sync::{Mutex, PoisonError};

use super::fess::{Shared, Tree};
use crate::search::Stop;
use crate::sokoban::Push;

/// The common tree may take one part in so many of the memory that is free when it is made.
const MEMORY_DIVISOR: usize = 8;
/// Of copying one position.
const WORK_A_POSITION: usize = 60;

/// For one level.
#[derive(Default)]
pub(crate) struct Meetings(Mutex<Common>);

#[derive(Default)]
enum Common {
    #[default]
    Unused,
    Open {
        tree: Box<Tree>,
        most_positions: usize,
    },
    /// It took too much memory. The engines do without it.
    Closed,
}

impl Meetings {
    /// Copies the positions that are new in `shared`. Gives a solution if one of them was reached from the other end.
    pub(super) fn visit(&self, shared: &mut Shared) -> Result<Option<Vec<Push>>, Stop> {
        debug_assert!(shared.limit.is_none(), "under a limit, a position's way from the root can change");
        let mut common = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match common.copy_from(shared) {
            Err(Stop::Memory) => {
                *common = Common::Closed;
                Ok(None)
            }
            solution => solution,
        }
    }
}

impl Common {
    fn copy_from(&mut self, shared: &mut Shared) -> Result<Option<Vec<Push>>, Stop> {
        let Shared { scratch, tree: own, copies, .. } = shared;
        if let Self::Unused = self {
            let budget = scratch.pace.budget;
            let most_positions = budget.available_bytes() / MEMORY_DIVISOR / own.bytes_a_position();
            let tree = Box::new(Tree::new(scratch.position.layout, &budget.memory_only())?);
            *self = Self::Open { tree, most_positions };
        }
        let Self::Open { tree, most_positions } = self else { return Ok(None) };
        let news = copies.len()..own.len();
        if tree.len() as usize + news.len() > *most_positions {
            return Err(Stop::Memory);
        }
        scratch.pace.spend(WORK_A_POSITION * news.len())?;
        for node in news {
            let record = *own.record(node);
            if record.is_deadlock {
                // No other position comes from it, so its number is never read.
                copies.push(&[0])?;
                continue;
            }
            let link = record.link().map(|link| link.with_parent(copies[link.parent]));
            let copy = tree.insert_copy(own, node, link)?;
            if tree.record(copy).way != record.way {
                return tree.pushes(copy, link, scratch).map(Some);
            }
            copies.push(&[copy])?;
        }
        Ok(None)
    }
}
