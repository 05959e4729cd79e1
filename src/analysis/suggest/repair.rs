//! Edits that give an unsolvable level a solution.
//!
//! The culprits are lost even with all other boxes gone. So it is no use to move another box or to add a wall, and a
//! variant in which they are still lost needs no search of the whole.

use std::sync::{Mutex, PoisonError};

use super::edit::{Edit, Piece, Variant};
use super::smallest::{Diagnosis, Flaw, smallest};
use super::{Search, Suggestion};
use crate::analysis::{Verdict, culprits, squares};
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Square};
use crate::search::{Budget, MILLISECOND, Work};
use crate::solver::{Inquiry, Question};

const EFFORT_FOR_CULPRITS: Work = 300 * MILLISECOND;
const EFFORT_FOR_A_GROUP: Work = 5 * MILLISECOND;
/// A piece is moved to no more than so many cells, which are the nearest.
const MOST_DESTINATIONS: usize = 150;
/// So many boxes and targets are moved, at most.
const MOST_PIECES: usize = 100;

struct NoSolution<'a> {
    search: &'a Search<'a>,
    /// The culprits of the variants that were given a further edit.
    lost_groups: Mutex<Vec<Vec<Cell>>>,
}

pub(super) fn repair(search: &Search, budget: &Budget) -> Vec<Suggestion> {
    smallest(search, &NoSolution { search, lost_groups: Mutex::default() }, budget)
}

impl NoSolution<'_> {
    fn moves(&self, piece: Piece, from: Cell) -> impl Iterator<Item = Edit> {
        let mut cells = self.search.site.floor.clone();
        cells.retain(|&to| to != from);
        if cells.len() > MOST_DESTINATIONS {
            cells.select_nth_unstable_by_key(MOST_DESTINATIONS, |&cell| (cell.manhattan(from), cell));
        }
        cells.into_iter().take(MOST_DESTINATIONS).map(move |to| Edit::Move { piece, from, to })
    }

    /// How many of the known groups are lost in `variant`, wherever it has moved their boxes.
    fn count_lost(&self, variant: &Variant, budget: &Budget) -> usize {
        let now_at = |&cell: &Cell| {
            let moves_it = |edit: &Edit| match *edit {
                Edit::Move { piece: Piece::Box, from, to } if from == cell => Some(to),
                _ => None,
            };
            variant.edits.iter().find_map(moves_it).unwrap_or(cell)
        };
        let is_lost = |group: &&Vec<Cell>| {
            let boxes = Vec::from_iter(group.iter().map(now_at));
            let is_present = boxes.iter().all(|&cell| squares(&variant.puzzle)[cell].has(Square::BOX));
            let inquiry = Inquiry::from(Question::Solvable).within(EFFORT_FOR_A_GROUP);
            let part = variant.puzzle.with_only(&boxes).filter(|_| is_present);
            part.is_some_and(|part| Verdict::afresh(&part, inquiry, budget).is_ok_and(|part| part.is_unsolvable()))
        };
        let groups = self.lost_groups.lock().unwrap_or_else(PoisonError::into_inner).clone();
        groups.iter().filter(is_lost).count()
    }
}

impl Flaw for NoSolution<'_> {
    const MOST_PARENTS: usize = 8;

    fn remedies(&self, puzzle: &Puzzle, budget: &Budget) -> Vec<Edit> {
        let site = &self.search.site;
        let Ok(blamed) = culprits(puzzle, &budget.branch().for_work(EFFORT_FOR_CULPRITS)) else { return Vec::new() };
        let mut targets = site.pieces(Piece::Target);
        targets.sort_by_key(|target| target.manhattan(blamed.boxes[0]));
        let mut remedies = Vec::from_iter(site.inner_walls.iter().copied().map(Edit::RemoveWall));
        for (piece, cells) in [(Piece::Box, &blamed.boxes), (Piece::Target, &targets)] {
            let in_time = cells.iter().take(MOST_PIECES).take_while(|_| budget.check().is_ok());
            remedies.extend(in_time.flat_map(|&from| self.moves(piece, from)));
        }
        remedies.extend(self.moves(Piece::Squirrel, site.level.mover()));

        let mut groups = self.lost_groups.lock().unwrap_or_else(PoisonError::into_inner);
        let is_a_part = blamed.boxes.len() < puzzle.board().count(Square::BOX);
        if is_a_part && !groups.contains(&blamed.boxes) {
            groups.push(blamed.boxes);
        }
        remedies
    }

    fn examine(&self, variant: Variant, round: u32, budget: &Budget) -> Diagnosis {
        let severity = self.count_lost(&variant, budget);
        if severity > 0 {
            return Diagnosis::Flawed { severity };
        }
        let mut verdict = Verdict::default();
        let [_, changed] = variant.edits[0].cells();
        verdict.ask(&variant.puzzle, Inquiry::from(Question::Solvable).changed_at(changed).in_round(round), budget);
        match verdict.is_solvable() {
            Some(true) => Diagnosis::Cured(Suggestion::new(variant.edits, variant.puzzle, verdict)),
            Some(false) => Diagnosis::Flawed { severity },
            None => Diagnosis::Undecided(None),
        }
    }
}
