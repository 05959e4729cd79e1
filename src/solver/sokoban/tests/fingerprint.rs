//! The states that each engine, and the default schedule, expand on some of our own levels, on one thread.
//!
//! A refactoring leaves these counts alone. A commit that changes one says why.

use super::OBJECTIVES;
use crate::analysis::alternatives;
use crate::builtin::builtin;
use crate::puzzle::{Board, Puzzle};
use crate::search::{Budget, MILLISECOND};
use crate::solver::sokoban::scheduler::tests::{Job, run_alone};
use crate::solver::{Count, Inquiry, Method, Objective, Options, Outcome, Question, Verdict, solve_within};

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

fn by_engine(puzzle: &Puzzle, job: fn(Objective) -> Job) -> [u64; 4] {
    OBJECTIVES.map(|objective| expanded(|budget| run_alone(puzzle, &[job(objective)], None, budget)))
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
    assert_eq!(by_engine(&level("Turning room"), Job::Exact), [8; 4]);
}

#[test]
fn bidirectional_search() {
    assert_eq!(
        ["Pantry", "Owl", "Winter store"].map(|title| by_engine(&level(title), Job::Exact)),
        [[3740, 95, 3841, 2343], [9008, 78, 9688, 1898], [23570, 688, 16096, 7432]]
    );
}

#[test]
fn a_star_on_a_board_too_large_for_a_bitboard() {
    let rows = format!("@| $ $| #  $|  . ..{}{}", "|".repeat(36), " ".repeat(40));
    assert_eq!(by_engine(&drawn(&rows), Job::AStar), [8, 50, 8, 103]);
}

#[test]
fn feature_space_search() {
    let counts = [level("Pantry"), level("Winter store"), drawn(NINE_BOXES)]
        .map(|puzzle| expanded(|budget| run_alone(&puzzle, &[Job::Features], None, budget)));
    assert_eq!(counts, [2, 49, 47]);
}

#[test]
fn hubs() {
    let counts = [level("Winter store"), drawn(NINE_BOXES)]
        .map(|puzzle| expanded(|budget| run_alone(&puzzle, &[Job::Hubs], None, budget)));
    assert_eq!(counts, [3167, 768]);
}

#[test]
fn vicinity_search() {
    let (puzzle, options) = (level("Winter store"), Options { method: Method::Bfs, ..Options::default() });
    let Outcome::Solved { steps, .. } = solve_within(&puzzle, &options, &Budget::unlimited()).outcome else { panic!() };
    let job = Job::Vicinity(Objective::Pushes.into());
    assert_eq!(expanded(|budget| run_alone(&puzzle, &[job], Some(&steps), budget)), 92443);
}

/// Each line has the states expanded, and then the bounds on pushes and on moves.
#[test]
fn the_default_schedule() {
    let questions = [Objective::Any, Objective::Pushes, Objective::PushesMoves, Objective::Moves].map(Question::Best);
    let lines = questions.into_iter().chain([Question::Solvable, Question::Overview]).map(|question| {
        let mut verdict = Verdict::default();
        let inquiry = Inquiry::from(question).within(300 * MILLISECOND);
        let states = expanded(|budget| verdict.ask(&drawn(NINE_BOXES), inquiry, budget));
        let bounds = [Count::Pushes, Count::Moves].map(|count| verdict.least(count)..=verdict.most(count).unwrap());
        format!("{question:?} {states} {bounds:?}")
    });
    let expected = [
        "Best(Any) 44608 [0..=102, 135..=435]",
        "Best(Pushes) 4356 [98..=98, 98..=435]",
        "Best(PushesMoves) 366611 [98..=98, 98..=377]",
        "Best(Moves) 108523 [0..=102, 239..=397]",
        "Solvable 47 [0..=102, 0..=435]",
        "Overview 64299 [98..=98, 237..=397]",
    ];
    assert_eq!(Vec::from_iter(lines), expected);
}

#[test]
fn counting_solutions() {
    assert_eq!(
        ["Pantry", "Owl"].map(|title| expanded(|budget| alternatives(&level(title), &mut Default::default(), budget))),
        [171, 713]
    );
}
