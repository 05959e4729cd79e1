//! The states that each search expands on some of our own levels, on one thread.
//!
//! A refactoring leaves these counts alone. A commit that changes one says why.

use super::OBJECTIVES;
use crate::analysis::alternatives;
use crate::builtin::builtin;
use crate::puzzle::{Board, Puzzle};
use crate::search::Budget;
use crate::sokoban::{Layout, Pruning};
use crate::solver::sokoban::{Thoroughness, any, optimal, search_vicinity};
use crate::solver::{Known, Method, Objective, Options, Outcome, solve_within};

const NINE_BOXES: &str = "###############|####      #####|####  $   #####|#      #$ #####|# $ ## # ##   #|\
    #    $   # ...#|#  #$##$   ...#|#  #       ...#|# $ $### #    #|# @$     ######|### ## ##  ####|###       #####|\
    ###############";

fn level(title: &str) -> Puzzle {
    let mut levels = builtin().into_iter().flat_map(|collection| collection.levels);
    levels.find(|level| level.about.title == title).unwrap().board.check().unwrap()
}

fn drawn(rows: &str) -> Puzzle {
    Board::sokoban(rows).check().unwrap()
}

fn expanded<R>(search: impl FnOnce(&Budget) -> R) -> u64 {
    let budget = Budget::unlimited();
    search(&budget);
    budget.control().statistics().expanded
}

fn by_bfs(puzzle: &Puzzle, objective: Objective) -> u64 {
    expanded(|budget| solve_within(puzzle, &Options { method: Method::Bfs, objective, ..Options::default() }, budget))
}

fn by_optimal(puzzle: &Puzzle) -> [u64; 4] {
    OBJECTIVES.map(|objective| {
        let options = Options { objective, ..Options::default() };
        expanded(|budget| optimal::solve(puzzle, &options, Known::default(), optimal::Company::Alone, budget))
    })
}

#[test]
fn breadth_first_search() {
    assert_eq!(OBJECTIVES.map(|objective| by_bfs(&level("Pantry"), objective)), [20289, 23594, 20446, 23594]);
    let second_of = |kind: usize| builtin()[kind].levels[1].board.check().unwrap();
    assert_eq!([1, 2].map(|kind| by_bfs(&second_of(kind), Objective::Moves)), [146, 180_628]);
}

#[test]
fn iterative_deepening_on_tiles() {
    let puzzle = builtin()[2].levels[1].board.check().unwrap();
    assert_eq!(expanded(|budget| solve_within(&puzzle, &Options::default(), budget)), 21283);
}

#[test]
fn one_box_search() {
    assert_eq!(by_optimal(&level("Turning room")), [8; 4]);
}

#[test]
fn bidirectional_search() {
    assert_eq!(
        ["Pantry", "Owl", "Winter store"].map(|title| by_optimal(&level(title))),
        [[3740, 95, 3841, 2343], [9008, 78, 9688, 1898], [23570, 688, 16096, 7432]]
    );
}

#[test]
fn a_star_on_a_board_too_large_for_a_bitboard() {
    let rows = format!("@| $ $| #  $|  . ..{}{}", "|".repeat(36), " ".repeat(40));
    assert_eq!(by_optimal(&drawn(&rows)), [8, 50, 8, 103]);
}

#[test]
fn feature_space_search() {
    let counts = [level("Pantry"), level("Winter store"), drawn(NINE_BOXES)].map(|puzzle| {
        let layout = Layout::new(&puzzle, Pruning::ALL, &Budget::unlimited()).unwrap().unwrap();
        expanded(|budget| any::race(&layout, 1, budget, &mut |_| ()))
    });
    assert_eq!(counts, [2, 49, 47]);
}

#[test]
fn vicinity_search() {
    let (puzzle, options) = (level("Winter store"), Options { method: Method::Bfs, ..Options::default() });
    let Outcome::Solved { steps, .. } = solve_within(&puzzle, &options, &Budget::unlimited()).outcome else { panic!() };
    let search =
        |budget: &Budget| search_vicinity(&puzzle, &steps, Objective::Pushes, Thoroughness::Quick, budget, &mut drop);
    assert_eq!(expanded(search), 533);
}

#[test]
fn counting_solutions() {
    assert_eq!(
        ["Pantry", "Owl"].map(|title| expanded(|budget| alternatives(&level(title), &Default::default(), budget))),
        [171, 713]
    );
}
