//! Every method against unpruned search, and against each other where that would take too long.

use fastrand::Rng;

use super::algorithm_from_both_ends;
use crate::grid::{Cell, Grid, Size, Symmetry};
use crate::puzzle::{Board, Puzzle, Square, random};
use crate::search::Budget;
use crate::sokoban::{Layout, Pruning};
use crate::solver::sokoban::bfs;
use crate::solver::sokoban::scheduler::tests::{Job, run_alone};
use crate::solver::sokoban::tests::{OBJECTIVES, answer, assert_best, score};
use crate::solver::{Algorithm, Count, Objective, Options, Question, Verdict, fewest};

fn auto(puzzle: &Puzzle, objective: Objective) -> Verdict {
    Verdict::afresh(puzzle, Question::Best(objective), &Budget::unlimited()).unwrap()
}

fn assert_same_as_bfs(puzzle: &Puzzle) {
    for objective in OBJECTIVES {
        let expected = bfs::solve(puzzle, &Options { objective, ..Options::default() }, &Budget::unlimited()).1;
        let found = score(puzzle, objective, answer(&auto(puzzle, objective), objective));
        assert_eq!(found, score(puzzle, objective, expected), "{objective:?} {puzzle:?}");
    }
}

#[test]
fn a_star_alone_gets_the_optimum_of_unpruned_search() {
    let mut random = Rng::with_seed(6);
    let puzzles = (0..200).map(|_| random::sokoban(&mut random, 5, 3));
    for puzzle in puzzles.filter(|puzzle| puzzle.board().count(Square::BOX) > 1) {
        for objective in OBJECTIVES {
            let verdict = run_alone(&puzzle, &[Job::AStar(objective)], None, &Budget::unlimited());
            assert_best(&puzzle, objective, &verdict.unwrap());
        }
    }
}

#[test]
fn the_bound_from_penalties_is_true_and_is_attained_where_it_is_tight() {
    let (mut random, mut tight) = (Rng::with_seed(12), 0);
    for turn in 0..100 {
        let puzzle = random::pulled(&mut random, Size::new(6, 5), 6, 3, turn % 2);
        let (_, pushes) = fewest(&puzzle, Objective::Pushes).unwrap();
        let bound = run_alone(&puzzle, &[Job::Penalties], None, &Budget::unlimited()).unwrap().least(Count::Pushes);
        assert!(bound <= pushes, "{puzzle:?}");
        let effort = Budget::unlimited().for_work(3_000_000);
        if bound == pushes
            && let Ok(verdict) = run_alone(&puzzle, &[Job::Penalties, Job::Attain], None, &effort)
        {
            assert_best(&puzzle, Objective::Pushes, &verdict);
            tight += 1;
        }
    }
    assert!(tight > 50, "{tight}");
}

#[test]
fn levels_hard_enough_for_deadlock_patterns_get_the_optimum() {
    let mut random = Rng::with_seed(7);
    for turn in 0..60 {
        assert_same_as_bfs(&random::pulled(&mut random, Size::new(6, 6), 5, 3 + turn % 2, turn % 3));
    }
}

#[test]
fn boards_of_several_words_get_the_optimum() {
    let mut random = Rng::with_seed(8);
    for (width, potential) in [(10, 9), (5, 20), (45, 3), (13, 12), (70, 4), (180, 3), (350, 3)] {
        assert_same_as_bfs(&random::pulled(&mut random, Size::new(width, potential), 6, 2, 0));
    }
}

#[test]
fn many_spare_targets_are_searched_from_the_start_alone() {
    let mut random = Rng::with_seed(9);
    let puzzles = (0..30).map(|_| random::pulled(&mut random, Size::new(6, 5), 12, 4, 14));
    let runs_a_star = |puzzle: &Puzzle| {
        let layout = Layout::new(puzzle, Pruning::ALL, &Budget::unlimited()).unwrap().unwrap();
        !puzzle.is_solved() && algorithm_from_both_ends(&layout) == Algorithm::AStar
    };
    assert!(puzzles.filter(runs_a_star).take(5).inspect(assert_same_as_bfs).count() > 2);
}

#[test]
fn symmetric_levels_get_the_optimum() {
    let (mut random, size, mut solvable) = (Rng::with_seed(10), Size::new(6, 6), 0);
    for symmetry in (0..40).flat_map(|_| Symmetry::all()) {
        let mut grid = Grid::filled(size, Square::FLOOR);
        for thing in [Square::WALL, Square::TARGET, Square::TARGET, Square::BOX, Square::BOX] {
            let margin = usize::from(thing == Square::BOX);
            let mut cell = Cell::new(random.usize(margin..6 - margin), random.usize(margin..6 - margin));
            while !grid[cell].has(thing | Square::WALL)
                && (thing != Square::BOX || grid.cells_where(|square| square.has(thing)).count() < 4)
            {
                grid[cell] |= thing;
                cell = symmetry.cell(cell, size);
            }
        }
        let free: Vec<Cell> = grid.cells_where(|&square| square == Square::FLOOR).collect();
        grid[free[random.usize(..free.len())]] = Square::SQUIRREL;
        if let Ok(puzzle) = Board::Sokoban(grid).check()
            && solvable < 50
        {
            assert_same_as_bfs(&puzzle);
            solvable += usize::from(!auto(&puzzle, Objective::Pushes).is_unsolvable());
        }
    }
    assert_eq!(solvable, 50);
}

#[test]
fn one_box_gets_the_optimum_among_many_walls() {
    let mut random = Rng::with_seed(11);
    for turn in 0..150 {
        assert_same_as_bfs(&random::pulled(&mut random, Size::new(14, 12), 3 + turn % 3, 1, usize::from(turn % 2)));
        assert_same_as_bfs(&random::sokoban(&mut random, 12, 1));
    }
}

#[test]
fn a_long_first_walk_to_one_box_is_not_counted_too_long() {
    assert_same_as_bfs(&Board::sokoban("    |@.$ | .  |    |    |  # ").check().unwrap());
    assert_same_as_bfs(&Board::sokoban("    @ |    .#|    $ |  .   ").check().unwrap());
}
