use super::mobility::{trapped, trapped_by};
use super::*;
use crate::grid::Size;
use crate::puzzle::{Puzzle, random};
use crate::search::{Budget, MILLISECOND};
use crate::sokoban::position::{Islands, Position};
use crate::sokoban::{Layout, Pruning};
use crate::solver::sokoban::any::tests::{crowded_level, doubtful_levels, is_solvable};
use crate::solver::sokoban::scheduler::tests::{Job, run_alone};

/// Whether hubs alone find a solution within so much `work`, if they take the level.
fn solves(puzzle: &Puzzle, work: Work) -> Option<bool> {
    match run_alone(puzzle, &[Job::Hubs], None, &Budget::unlimited().for_work(work)) {
        Err(Stop::TooLarge) => None,
        ending => Some(ending.is_ok_and(|verdict| verdict.is_solvable() == Some(true))),
    }
}

#[test]
fn small_levels_are_solved_just_if_unpruned_search_solves_them() {
    let mut verdicts = [0; 2];
    for (puzzle, _) in doubtful_levels(1).take(300) {
        let Some(is_solved) = solves(&puzzle, 10 * MILLISECOND) else { continue };
        assert_eq!(is_solved, is_solvable(&puzzle), "{puzzle:?}");
        verdicts[usize::from(is_solved)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

#[test]
fn levels_with_many_boxes_are_solved_with_and_without_spare_targets() {
    let mut random = Rng::with_seed(2);
    for spare_targets in [0, 0, 3] {
        let puzzle = crowded_level(&mut random, spare_targets);
        assert_eq!(solves(&puzzle, 2000 * MILLISECOND), Some(true), "{puzzle:?}");
    }
}

#[test]
fn what_one_more_box_traps_agrees_with_counting_afresh() {
    let (mut random, budget) = (Rng::with_seed(3), Budget::unlimited());
    for puzzle in (0..100).map(|_| random::pulled(&mut random, Size::new(8, 7), 6, 12, 0)) {
        let layout = &Layout::new(&puzzle, Pruning::ALL, &budget).unwrap().unwrap();
        let islands = Islands::new(layout, &budget).unwrap();
        let (mut before, mut after) = (Position::new(&islands), Position::new(&islands));
        before.load(layout.boxes.iter().copied());
        for spot in layout.floor().filter(|&spot| before.is_free(spot)) {
            after.load(layout.boxes.iter().copied().chain([spot]));
            for way in [Way::Push, Way::Pull] {
                assert_eq!(trapped(&before, way) + trapped_by(&before, way, spot), trapped(&after, way), "{puzzle:?}");
            }
        }
    }
}
