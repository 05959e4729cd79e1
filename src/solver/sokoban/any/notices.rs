//! The deadlocks that the searches for a first solution have learnt, for all engines on all threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::fess::Shared;
use crate::search::{Lease, Stop};
use crate::sokoban::position::Scratch;
use crate::sokoban::{Spot, Way};

/// Boxes that are lost with the squirrel in the region of a spot.
type Deadlock = (Arc<[Spot]>, Spot);

/// For one level.
#[derive(Default)]
pub(crate) struct Notices {
    /// By [`Way`].
    boards: [Mutex<Board>; 2],
}

#[derive(Default)]
struct Board {
    deadlocks: Vec<Deadlock>,
    /// For the deadlocks.
    lease: Option<Lease>,
}

/// How far one engine has come with the deadlocks of each [`Way`].
#[derive(Default)]
pub(super) struct Bookmarks {
    /// Among the notices.
    read: [usize; 2],
    /// Among its own patterns.
    posted: [usize; 2],
}

impl Notices {
    fn board(&self, way: Way) -> MutexGuard<'_, Board> {
        self.boards[way as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Posts the deadlocks that `shared` has learnt since the last time, and teaches it those of the others. They hold
    /// for all, as long as no search has a limit on its moves.
    pub(super) fn swap_deadlocks(&self, shared: &mut Shared, marks: &mut Bookmarks) -> Result<(), Stop> {
        debug_assert!(shared.limit.is_none());

        let Scratch { spare: position, pace, .. } = &mut shared.scratch;
        for way in [Way::Push, Way::Pull] {
            let patterns = &mut shared.deadlocks[way as usize].quick.patterns;
            let (read, posted) = (&mut marks.read[way as usize], &mut marks.posted[way as usize]);
            let mut board = self.board(way);
            let news = board.deadlocks[*read..].to_vec();
            for (boxes, squirrel) in (*posted..patterns.len()).map(|number| patterns.get(number)) {
                let lease = match &mut board.lease {
                    Some(lease) => lease,
                    none => none.insert(pace.budget.lease(0)?),
                };
                lease.grow(2 * size_of::<Deadlock>() + size_of_val(boxes))?;
                board.deadlocks.push((boxes.into(), squirrel));
            }
            *read = board.deadlocks.len();
            drop(board);

            for (boxes, squirrel) in news {
                position.load(boxes.iter().copied());
                position.flood_reach(squirrel);
                if patterns.all_present(position).next().is_none() {
                    patterns.learn(position)?;
                }
                pace.spend(2 * position.layout.len())?;
            }
            *posted = patterns.len();
        }
        Ok(())
    }
}
