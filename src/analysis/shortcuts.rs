//! Ways round the solution that the designer intended.

use std::sync::Arc;

use serde::Serialize;

use super::box_paths::{BoxPath, box_paths, filling_order, is_reordered};
use super::mend::{Guide, mend};
use super::{Count, Verdict, squares};
use crate::grid::Cell;
use crate::puzzle::{Board, Puzzle, Square, Step, count_pushes, directions};
use crate::search::{Budget, Stop, Work};
use crate::solver::{Inquiry, Objective, Question};

/// For the first round. Each later one has four times as much.
const FIRST_MENDING: Work = 100_000;
/// Another order is looked for in so many rounds.
const ORDER_ROUNDS: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    pub(crate) steps: Arc<[Step]>,
    /// How many of `steps` come before the push at which it parts from the intended solution.
    pub(crate) parts_after: usize,
    /// The box that this is about: where that push finds it, or where it may stay.
    pub(crate) cell: Cell,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sought {
    /// None was found, which is no proof.
    #[default]
    NotFound,
    Found(Shortcut),
    RuledOut,
}

impl Sought {
    pub(super) fn steps(&self) -> Option<Arc<[Step]>> {
        if let Self::Found(shortcut) = self { Some(shortcut.steps.clone()) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shortcuts {
    pub(crate) fewer_pushes: Sought,
    /// A box that the intended solution moves stays where it is.
    pub(crate) idle_box: Sought,
    /// Two targets are filled the other way round.
    pub(crate) other_order: Sought,
}

impl Shortcuts {
    /// With the names that the command line and the translations know them by.
    pub(crate) fn each(&self) -> [(&'static str, &Sought); 3] {
        [("fewer_pushes", &self.fewer_pushes), ("idle_box", &self.idle_box), ("other_order", &self.other_order)]
    }
}

/// Looks for each kind of shortcut in a Sokoban level until all are decided or `budget` ends, and shows what it has
/// after each round. `intended` solves `puzzle`, and `verdict` is what is known of it.
pub(crate) fn shortcuts(
    puzzle: &Puzzle,
    intended: &[Step],
    verdict: &Verdict,
    budget: &Budget,
    show: &mut dyn FnMut(&Shortcuts),
) -> Shortcuts {
    let mut search = ShortcutSearch::new(puzzle, intended, verdict.clone());
    for round in 0.. {
        search.seek(Bypass::OtherOrder, round, budget);
        let endings = [search.leave_a_box(round, budget), search.save_pushes(round, budget)];
        show(&search.found);
        if budget.check().is_err() || round + 1 >= ORDER_ROUNDS && !endings.contains(&Err(Stop::GaveUp)) {
            break;
        }
    }
    search.found
}

/// The kinds of way round an intended solution, in the order of [`Shortcuts::each`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bypass {
    FewerPushes,
    IdleBox,
    OtherOrder,
}

/// The first way in which the solution `steps` goes round the `intended` one, if it does.
pub(crate) fn bypass(puzzle: &Puzzle, intended: &[Step], steps: &[Step]) -> Option<(Bypass, Shortcut)> {
    let [meant, own] = [intended, steps].map(|steps| box_paths(puzzle, steps));
    let is_moved = |start: &Cell| own.binary_search_by_key(start, BoxPath::start).is_ok();
    let parted = || parting(puzzle, &meant, steps.into());
    if count_pushes(steps) < count_pushes(intended) {
        Some((Bypass::FewerPushes, parted()))
    } else if let Some(cell) = meant.iter().map(BoxPath::start).find(|start| !is_moved(start)) {
        Some((Bypass::IdleBox, Shortcut { cell, ..parted() }))
    } else {
        is_reordered(&filling_order(&own), &filling_order(&meant)).then(|| (Bypass::OtherOrder, parted()))
    }
}

/// The two part where a box first leaves its intended path, or else at the first push that comes out of turn.
fn parting(puzzle: &Puzzle, intended: &[BoxPath], steps: Arc<[Step]>) -> Shortcut {
    let paths = box_paths(puzzle, &steps);
    let off_path = paths.iter().filter_map(|path| {
        let twin = intended.iter().find(|twin| twin.start() == path.start()).map_or(&[][..], |twin| &twin.cells);
        let push = (0..path.moves.len()).find(|push| twin.get(push + 1) != Some(&path.cells[push + 1]))?;
        Some((path.moves[push], path.cells[push]))
    });
    let in_turn = |paths: &[BoxPath]| {
        let pushes = paths.iter().flat_map(|path| path.moves.iter().copied().zip(path.cells.iter().copied()));
        let mut pushes = Vec::from_iter(pushes);
        pushes.sort();
        pushes
    };
    let out_of_turn = || in_turn(&paths).into_iter().zip(in_turn(intended)).find(|(own, twin)| own.1 != twin.1);
    let parting = off_path.min().or_else(|| Some(out_of_turn()?.0));
    let (parts_after, cell) = parting.unwrap_or((steps.len(), puzzle.mover()));
    Shortcut { steps, parts_after, cell }
}

pub(super) struct ShortcutSearch<'a> {
    puzzle: &'a Puzzle,
    intended: &'a [Step],
    /// Those of the intended solution.
    paths: Vec<BoxPath>,
    /// The boxes that start on targets, move in the intended solution, and are not proved to have to.
    may_stay: Vec<Cell>,
    verdict: Verdict,
    found: Shortcuts,
}

impl<'a> ShortcutSearch<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, intended: &'a [Step], mut verdict: Verdict) -> Self {
        let paths = box_paths(puzzle, intended);
        let on_targets = paths.iter().map(BoxPath::start).filter(|&cell| squares(puzzle)[cell].has(Square::TARGET));
        let may_stay = on_targets.collect();
        verdict.offer(intended);
        Self { puzzle, intended, paths, may_stay, verdict, found: Shortcuts::default() }
    }

    /// One round of looking for a way round of that `kind`. A search that is cut short leaves it as not found.
    pub(super) fn seek(&mut self, kind: Bypass, round: u32, budget: &Budget) -> &Sought {
        let _ = match kind {
            Bypass::FewerPushes => self.save_pushes(round, budget),
            Bypass::IdleBox => self.leave_a_box(round, budget),
            Bypass::OtherOrder if round < ORDER_ROUNDS => self.reorder(FIRST_MENDING * Work::pow(4, round), budget),
            Bypass::OtherOrder => Ok(()),
        };
        self.found.each()[kind as usize].1
    }

    pub(super) fn into_verdict(self) -> Verdict {
        self.verdict
    }

    fn parting(&self, steps: Arc<[Step]>) -> Shortcut {
        parting(self.puzzle, &self.paths, steps)
    }

    /// Any solution may fill the targets in another order.
    fn consider(&mut self, steps: Arc<[Step]>) {
        let order = filling_order(&box_paths(self.puzzle, &steps));
        if self.found.other_order == Sought::NotFound && is_reordered(&order, &filling_order(&self.paths)) {
            self.found.other_order = Sought::Found(self.parting(steps.clone()));
        }
        self.verdict.offer(steps);
    }

    fn save_pushes(&mut self, round: u32, budget: &Budget) -> Result<(), Stop> {
        let pushes = count_pushes(self.intended);
        let has_fewer = |verdict: &Verdict| verdict.most(Count::Pushes).is_some_and(|most| most < pushes);
        let ending = if has_fewer(&self.verdict) {
            Ok(())
        } else {
            let inquiry = Inquiry::from(Question::Best(Objective::Pushes)).in_round(round);
            self.verdict.ask(self.puzzle, inquiry, &budget.aside(None)).ending
        };
        if let Some(steps) = self.verdict.solution(Count::Pushes).cloned().filter(|_| has_fewer(&self.verdict)) {
            self.found.fewer_pushes = Sought::Found(self.parting(steps.clone()));
            self.consider(steps);
        } else if ending.is_ok() {
            self.found.fewer_pushes = Sought::RuledOut;
        }
        ending
    }

    /// A box that never moves is as good as a wall.
    fn leave_a_box(&mut self, round: u32, budget: &Budget) -> Result<(), Stop> {
        let mut ending = Ok(());
        for cell in std::mem::take(&mut self.may_stay) {
            let mut grid = squares(self.puzzle).clone();
            grid[cell] = Square::WALL;
            // Without its only box the level has a fault, and needs no move.
            let solve = |walled: Puzzle| {
                let verdict = Verdict::afresh(&walled, Inquiry::from(Question::Solvable).in_round(round), budget)?;
                Ok(verdict.solution(Count::Pushes).cloned())
            };
            match Board::Sokoban(grid).check().map_or(Ok(Some(Arc::default())), solve) {
                Ok(Some(steps)) => {
                    let steps: Arc<[Step]> = self.puzzle.replay(directions(&steps)).steps.into();
                    self.found.idle_box = Sought::Found(Shortcut { cell, ..self.parting(steps.clone()) });
                    self.consider(steps);
                    self.may_stay.clear();
                    return Ok(());
                }
                Ok(None) => {}
                Err(stop) => {
                    self.may_stay.push(cell);
                    ending = ending.and(Err(stop));
                }
            }
        }
        if self.may_stay.is_empty() && self.found.idle_box == Sought::NotFound {
            self.found.idle_box = Sought::RuledOut;
        }
        ending
    }

    fn reorder(&mut self, work: u64, budget: &Budget) -> Result<(), Stop> {
        if self.puzzle.board().count(Square::BOX) < 2 {
            self.found.other_order = Sought::RuledOut;
        }
        for guide in Guide::rearrangements(self.puzzle, self.intended) {
            budget.check()?;
            if self.found.other_order != Sought::NotFound {
                break;
            } else if let Some(steps) = mend(self.puzzle, &guide, work, budget)? {
                self.consider(steps.into());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::puzzle::Ending;

    fn look(rows: &str, letters: &str) -> Shortcuts {
        let puzzle = Board::sokoban(rows).check().unwrap();
        let replay = puzzle.replay(letters.chars().filter_map(Direction::from_letter));
        assert_eq!(replay.ending, Ending::Solved);
        let found = shortcuts(&puzzle, &replay.steps, &Verdict::default(), &Budget::unlimited(), &mut |_| ());
        for (_, sought) in found.each() {
            if let Sought::Found(shortcut) = sought {
                assert_eq!(puzzle.replay(directions(&shortcut.steps)).ending, Ending::Solved);
            }
        }
        found
    }

    fn parting(sought: &Sought) -> Option<(usize, Cell)> {
        if let Sought::Found(shortcut) = sought { Some((shortcut.parts_after, shortcut.cell)) } else { None }
    }

    #[test]
    fn a_detour_is_found_with_the_push_at_which_the_two_part() {
        let found = look("      |@$  . |      |      ", "RurDldRRdrU");
        assert_eq!(parting(&found.fewer_pushes), Some((1, Cell::new(1, 2))));
        assert_eq!((found.idle_box, found.other_order), (Sought::RuledOut, Sought::RuledOut));
    }

    #[test]
    fn a_box_that_need_not_move_is_named() {
        let found = look("@$.  |  *  |     ", "RdRdrruL");
        assert_eq!(parting(&found.idle_box).map(|parting| parting.1), Some(Cell::new(1, 2)));
        assert_eq!(look("@*.|#$#|#.#", "RD").idle_box, Sought::RuledOut);
    }

    #[test]
    fn another_order_is_found_only_where_there_is_one() {
        let free = look(".$@$.", "LrR");
        assert_eq!((parting(&free.other_order), free.fewer_pushes), (Some((0, Cell::new(0, 3))), Sought::RuledOut));
        assert_eq!(look("@$.|#$#|#.#", "RD").other_order, Sought::NotFound);
    }
}
