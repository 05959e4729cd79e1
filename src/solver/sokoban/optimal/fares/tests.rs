use fastrand::Rng;

use super::*;
use crate::grid::Size;
use crate::puzzle::{Board, Puzzle, random};
use crate::search::Budget;
use crate::sokoban::{Layout, Pruning, route};
use crate::solver::sokoban::scheduler::Tables;
use crate::solver::sokoban::scheduler::tests::{Job, run_alone};
use crate::solver::sokoban::tests::assert_best;
use crate::solver::{Count, unpruned};

/// Solvable, with narrow and open floor, and now and then a spare target.
fn levels(seed: u64) -> impl Iterator<Item = Puzzle> {
    let mut random = Rng::with_seed(seed);
    let level = move |turn: usize| {
        let (size, boxes) = [(Size::new(8, 6), 2), (Size::new(6, 5), 3), (Size::new(5, 5), 4)][turn % 3];
        random::pulled(&mut random, size, 4 + 3 * (turn % 2) as u8, boxes, usize::from(turn.is_multiple_of(5)))
    };
    (0..).map(level).filter(|puzzle| !puzzle.is_solved())
}

#[test]
fn no_bound_is_above_the_moves_that_a_solution_of_unpruned_search_has_left() {
    let (budget, mut random) = (&Budget::unlimited(), Rng::with_seed(1));
    let (mut bounds, mut fewest) = (0, 0);
    for puzzle in levels(2).take(200) {
        let layout = &Layout::new(&puzzle, Pruning::ALL, budget).unwrap().unwrap();
        let tables = Tables::new(layout);
        let mut search = FareSearch::new(&tables, budget).unwrap();
        for _ in 0..random.usize(1..200) {
            search.round(&mut Pace::new(budget)).unwrap();
        }
        let fares = Fares::new(search.graph.clone(), search.best.as_ref().unwrap());
        let best = unpruned(&puzzle, Objective::Moves).unwrap();
        assert!(fares.moves as usize <= best.len(), "{puzzle:?}");
        (bounds, fewest) = (bounds + fares.moves as usize, fewest + best.len());

        let mut boxes = layout.boxes.clone();
        let moves_left = (0..best.len()).rev().zip(&best).filter(|(_, step)| step.is_push);
        for (push, (left, _)) in route::pushes(&puzzle, &best).into_iter().zip(moves_left) {
            let push = layout.numbered(push);
            let bound = fares.moves_after(fares.total(&boxes, push.behind(layout)), push);
            assert!(bound.is_some_and(|bound| bound as usize <= left), "{puzzle:?}");
            push.make(layout, &mut boxes);
        }
    }
    assert!(3 * bounds > 2 * fewest, "{bounds} of {fewest}");
}

#[test]
fn a_star_with_fares_gets_the_optimum_of_unpruned_search() {
    let objectives = [Objective::Moves, Objective::MovesPushes, Objective::PushesMoves];
    for (puzzle, objective) in levels(3).take(45).zip(objectives.into_iter().flat_map(|objective| [objective; 15])) {
        let verdict = run_alone(&puzzle, &[Job::Fares, Job::AStar(objective)], None, &Budget::unlimited());
        assert_best(&puzzle, objective, &verdict.unwrap());
    }
}

#[test]
fn the_way_back_through_a_corridor_is_counted() {
    let puzzle = Board::sokoban("    ########   |@$           ..|  $ ########   |    ########   ").check().unwrap();
    let fewest = unpruned(&puzzle, Objective::Moves).unwrap().len();
    let bound = run_alone(&puzzle, &[Job::Fares], None, &Budget::unlimited()).unwrap().least(Count::Moves);
    assert!((fewest - 8..=fewest).contains(&bound), "{bound} of {fewest}");
}
