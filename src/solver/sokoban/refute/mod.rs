//! The engines that prove a level unsolvable through a part of it, where the whole has too many positions to exhaust.
//!
//! Taking boxes away never makes a level unsolvable. So it is enough that some of its boxes are lost among themselves.

mod lost_parts;
mod stuck_groups;
#[cfg(test)]
mod tests;

pub(super) use lost_parts::LostParts;
pub(super) use stuck_groups::StuckGroups;

/// Both take a search for each box, which on a level of more boxes costs more than it saves.
const MAX_BOXES: usize = 100;
