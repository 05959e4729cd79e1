//! Which boxes have room to move, wherever the squirrel is.

use crate::grid::Direction;
use crate::sokoban::position::Position;
use crate::sokoban::{BoxMove, Layout, Spot, Way};

#[inline]
fn has_room(layout: &Layout, way: Way, spot: Spot, is_free: impl Fn(Spot) -> bool) -> bool {
    Direction::ALL.into_iter().any(|side| {
        let BoxMove { to, room, .. } = BoxMove::new(layout, way, spot, side);
        is_free(to) && is_free(room) && layout.is_live(to)
    })
}

/// How many boxes have no room to go `way`.
pub(super) fn trapped(position: &Position, way: Way) -> u32 {
    let is_trapped = |&&spot: &&Spot| !has_room(position.layout, way, spot, |other| position.is_free(other));
    position.boxes().iter().filter(is_trapped).count() as u32
}

/// How many more would be [`trapped`] with a box on the free `spot`.
#[inline]
pub(super) fn trapped_by(position: &Position, way: Way, spot: Spot) -> u32 {
    let layout = position.layout;
    let had_room = |hindered| has_room(layout, way, hindered, |other| position.is_free(other));
    let keeps_room = |hindered| has_room(layout, way, hindered, |other| other != spot && position.is_free(other));
    let traps = |&side: &Direction| {
        let beside = layout.step(spot, side);
        // A pull needs two spots in a line.
        let hindered = if way == Way::Pull && position.is_free(beside) { layout.step(beside, side) } else { beside };
        position.has_box(hindered) && !keeps_room(hindered) && had_room(hindered)
    };
    u32::from(!had_room(spot)) + Direction::ALL.iter().filter(|side| traps(side)).count() as u32
}
