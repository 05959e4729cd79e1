use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::analysis::squares;
use crate::grid::{Cell, Grid, Size, Symmetry};
use crate::puzzle::{Board, Ending, Square, directions, random};
use crate::search::Control;
use crate::solver::{Objective, fewest, unpruned};

const ROUNDABOUT: &str = "##   |@*   |##$##|##.##";
const TIGHT: &str = "#######|#  @###|#$$####|# $   #|#.  # #|#   ..#|#######";

fn rating(board: Board) -> Option<Difficulty> {
    Difficulty::of(&board.check().unwrap(), &mut Verdict::default(), &Budget::unlimited()).unwrap()
}

#[test]
fn a_long_corridor_is_easier_than_a_short_tangle() {
    let corridor = rating(Board::sokoban(&format!("@${}.", " ".repeat(200)))).unwrap();
    let tangle = rating(Board::sokoban(TIGHT)).unwrap();
    assert!(corridor.features.moves > tangle.features.moves && corridor.score() < tangle.score(), "{tangle:?}");
    assert_eq!(corridor.reasons(), [DifficultyReason::Obvious]);
}

#[test]
fn the_reasons_claim_no_more_than_is_proved() {
    // The box on the target goes out of the way, and comes back.
    let proved = rating(Board::sokoban(ROUNDABOUT)).unwrap();
    let words = |rating: Difficulty| rating.reasons()[1..3].iter().map(ToString::to_string).collect::<Vec<_>>();
    assert!(!proved.is_estimate());
    assert_eq!(
        words(proved),
        [
            "in an optimal solution, boxes first move away from their targets (1×)",
            "in an optimal solution, boxes are pushed off targets (1×)"
        ]
    );
    let estimate = Difficulty { basis: Basis::Found, ..proved };
    assert!(estimate.is_estimate());
    assert!(words(estimate).iter().all(|reason| reason.starts_with("in the solution found,")));
}

#[test]
fn a_push_from_one_target_towards_the_next_does_not_lead_away() {
    // The box on the near target makes way for the other, which follows it.
    let features = rating(Board::sokoban("    ##|@$ * .|#    #")).unwrap().features;
    assert_eq!((features.away, features.off_target), (0.0, 1.0));
}

#[test]
fn a_long_way_to_a_box_is_named_but_does_not_make_a_level_hard() {
    let errand = rating(Board::sokoban(&format!("@{}$.", " ".repeat(200)))).unwrap();
    assert_eq!(errand.reasons(), [DifficultyReason::Obvious, DifficultyReason::Walks { basis: Basis::Shortest }]);
    assert!(errand.score() < 20.0, "{errand:?}");
}

#[test]
fn a_level_with_too_many_boxes_to_match_goes_by_the_nearest_targets() {
    let puzzle = Board::sokoban(&format!("@$.|{}", [" $."; 299].join("|"))).check().unwrap();
    let moves = "rld".repeat(300);
    let steps = puzzle.replay(moves[..898].chars().map(|letter| Step::from_letter(letter).unwrap().direction)).steps;
    let features = Features::of(&puzzle, &steps, Precision::Rough, &Budget::unlimited()).unwrap();
    assert_eq!((features.moves, features.away, features.off_target), (898.0, 0.0, 0.0));
}

/// `grid` inside a wall, with odds and ends beyond that.
fn decorated(grid: &Grid<Square>, random: &mut Rng) -> Grid<Square> {
    let (top, left) = (random.usize(1..4), random.usize(1..4));
    let (bottom, right) = (top + grid.size().height, left + grid.size().width);
    Grid::from_fn(Size::new(right + 3, bottom + 2), |Cell { row, column }| {
        if (top..bottom).contains(&row) && (left..right).contains(&column) {
            grid[Cell::new(row - top, column - left)]
        } else if (top - 1..=bottom).contains(&row) && (left - 1..=right).contains(&column) {
            Square::WALL
        } else {
            [Square::FLOOR, Square::WALL, Square::TARGET, Square::BOX | Square::TARGET][random.usize(..4)]
        }
    })
}

#[test]
fn a_rating_is_the_same_however_the_board_is_drawn_and_whatever_is_known() {
    let (mut random, budget, mut rated) = (Rng::with_seed(3), Budget::unlimited(), 0);
    for _ in 0..25 {
        let puzzle = random::sokoban(&mut random, 5, 2);
        let expected = rating(puzzle.board().clone());
        let fewest_moves = fewest(&puzzle, Objective::Moves).map(|(moves, _)| moves);
        rated += usize::from(expected.is_some_and(|rating| rating.score() > 0.0));
        for symmetry in Symmetry::all() {
            let drawn = Board::Sokoban(decorated(&symmetry.grid(squares(&puzzle)), &mut random)).check().unwrap();
            let mut known = Verdict::default();
            if random.bool()
                && let Some(stored) = unpruned(&drawn, Objective::Pushes)
            {
                known.offer(stored);
            }
            assert_eq!(Difficulty::of(&drawn, &mut known, &budget), Ok(expected), "{drawn:?}");
            assert_eq!(known.fewest(Count::Moves), fewest_moves, "{drawn:?}");
            assert_eq!(known.is_unsolvable(), fewest_moves.is_none());
        }
    }
    assert!(rated >= 8, "{rated}");
}

#[test]
fn an_estimate_does_not_depend_on_the_solution_in_hand_or_on_the_budget() {
    let rows = "######   ####|#   ##      #|# $ $  ##*. #|##   $ @$.. #|#  $ # ##.. #|# $#  $  .. #|##   #  #   #|####   ######";
    let board = Board::sokoban(rows);
    let turned = Board::Sokoban(Symmetry::all().last().unwrap().grid(board.squares().unwrap())).check().unwrap();
    let budget = &Budget::unlimited();
    let mut known = Verdict::afresh(&turned, Question::Solvable, budget).unwrap();
    let hurried = budget.for_work(20 * crate::search::MILLISECOND);
    assert_eq!(Difficulty::of(&turned, &mut known, &hurried), Err(Stop::GaveUp));

    let expected = rating(board).unwrap();
    assert!(expected.is_estimate());
    assert_eq!(Difficulty::of(&turned, &mut known, budget), Ok(Some(expected)));
}

#[test]
fn dead_ends_and_what_lies_behind_frozen_boxes_do_not_count() {
    let plain = rating(Board::sokoban("    | @$ |.   |    "));
    assert!(plain.is_some());
    assert_eq!(rating(Board::sokoban("    ###| @$    |.   ## |    ###")), plain);
    assert_eq!(rating(Board::sokoban("    #  | @$ ** |.   ** |    # .")), plain);
}

#[test]
fn a_solution_that_strays_into_a_dead_end_is_carried_over_to_the_canonical_board() {
    let budget = Budget::unlimited();
    let board = Board::sokoban("######|## ###|##@$ .|######");
    for symmetry in Symmetry::all() {
        let drawn = Board::Sokoban(symmetry.grid(board.squares().unwrap())).check().unwrap();
        let moves = "udrr".chars().map(|letter| symmetry.direction(Step::from_letter(letter).unwrap().direction));
        let reduced = Reduced::of(&drawn, &budget).unwrap().unwrap();
        let steps = reduced.carried_over(&drawn.replay(moves).steps, &budget).unwrap();
        assert_eq!((steps.len(), reduced.canonical.replay(directions(&steps)).ending), (2, Ending::Solved));
    }
}

#[test]
fn only_solvable_sokoban_levels_are_rated_and_a_limit_is_no_rating() {
    assert_eq!(rating(Board::sokoban("@.$")), None);
    assert_eq!(rating(Board::maze("@ .")), None);
    assert_eq!(rating(Board::sokoban("@ *")).map(Difficulty::score), Some(0.0));
    let budget = Budget::new(&Control::default(), Some(Duration::ZERO), usize::MAX);
    assert_eq!(
        Difficulty::of(&Board::sokoban(TIGHT).check().unwrap(), &mut Verdict::default(), &budget),
        Err(Stop::Time)
    );
}
