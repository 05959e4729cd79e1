//! PiCorrals that may as well be dealt with at once (PI-corrals).
//!
//! Take some corrals and a set of boxes that includes all those beside them. Suppose that one of the boxes must move
//! sooner or later, and that every push which could be the first among them goes into the corrals and is possible
//! now. Nothing before that push touches the corrals, and it only frees a spot outside them. So it can be made
//! first, and the other boxes need not be tried.

use crate::sokoban::position::{Position, Region};
use crate::sokoban::{BySpot, Layout, Spot};

/// Scratch space. One value serves any number of positions.
#[derive(Debug)]
pub(crate) struct PiCorrals {
    is_inside: BySpot<bool>,
    inside: Vec<Spot>,
    movers: Vec<Spot>,
}

impl PiCorrals {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self { is_inside: layout.table(false), inside: Vec::new(), movers: Vec::new() }
    }

    /// Narrows `boxes` to the fewest of which one can be pushed next without losing a solution.
    /// All the position's regions must be flooded. Gives the work done.
    pub(crate) fn narrow(&mut self, position: &Position, boxes: &mut Vec<Spot>) -> usize {
        let mut work = 0;
        for corral in position.corrals() {
            if self.close(position, corral) && self.movers.len() < boxes.len() {
                boxes.clone_from(&self.movers);
            }
            work += self.inside.len();
            for spot in self.inside.drain(..) {
                self.is_inside[spot] = false;
            }
        }
        work
    }

    /// Grows the set from one corral until the conditions hold, or cannot.
    fn close(&mut self, position: &Position, corral: Region) -> bool {
        let layout = position.layout;
        // In a group of boxes alone, a box that is not of the group may be on the target already.
        let has_spare_targets = layout.targets.len() > position.boxes().len();
        let (mut next, mut is_unfinished) = (0, false);
        self.movers.clear();
        self.add(position, position.spots_in(corral)[0]);
        while let Some(&spot) = self.inside.get(next) {
            next += 1;
            let around = layout.neighbours(spot);
            if position.is_free(spot) {
                is_unfinished |= layout.is_target(spot) && !has_spare_targets;
                for member in around.into_iter().filter(|&member| position.has_box(member)) {
                    self.add(position, member);
                }
                continue;
            }
            is_unfinished |= !layout.is_target(spot);
            let mut is_mover = false;
            for side in 0..4 {
                let (stand, to) = (around[side], around[side ^ 2]);
                let is_held = self.is_inside[stand] || self.is_inside[to] && position.has_box(to);
                if !stand.is_floor() || !layout.is_live(to) || is_held {
                    continue;
                }
                if !position.reaches(stand) {
                    self.add(position, stand);
                } else if position.reaches(to) {
                    return false;
                } else {
                    self.add(position, to);
                    is_mover |= position.is_free(to);
                }
            }
            self.movers.extend(is_mover.then_some(spot));
        }
        is_unfinished
    }

    /// Takes in a box, or the whole corral that a spot lies in.
    fn add(&mut self, position: &Position, spot: Spot) {
        if !self.is_inside[spot] {
            let spots = position.region(spot).map_or(std::slice::from_ref(&spot), |corral| position.spots_in(corral));
            for &member in spots.iter() {
                self.is_inside[member] = true;
            }
            self.inside.extend(spots);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::puzzle::Board;
    use crate::search::Budget;
    use crate::sokoban::Pruning;
    use crate::sokoban::position::Islands;

    #[test]
    fn a_group_need_not_open_a_corral_whose_target_another_box_has_filled() {
        let (puzzle, budget) = (Board::sokoban("@$.#|  **").check().unwrap(), Budget::unlimited());
        let layout = &Layout::new(&puzzle, Pruning::NONE, &budget).unwrap().unwrap();
        let islands = Islands::new(layout, &budget).unwrap();
        let group = [Cell::new(0, 1), Cell::new(1, 2)].map(|cell| layout.spot(cell));
        let (mut position, mut movable) = (Position::new(&islands), group.to_vec());
        position.load(group);
        position.flood_reach(layout.squirrel);
        position.flood_corrals();
        PiCorrals::new(layout).narrow(&position, &mut movable);
        assert_eq!(movable, group);
    }
}
