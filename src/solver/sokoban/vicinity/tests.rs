use proptest::prelude::*;

use super::potential::potentials;
use super::*;
use crate::grid::Direction;
use crate::puzzle::random::{self, SmallLevel};
use crate::puzzle::{Board, Puzzle};
use crate::search::{Control, Pace};
use crate::sokoban::{BoxMove, Pruning, UNREACHABLE, Way};
use crate::solver::sokoban::scheduler::tests::{Job, run_alone};
use crate::solver::{Count, Length};

/// Eight boxes in lanes of their own. Each is pushed one cell too far, and back.
fn overshooting() -> (Puzzle, Vec<Step>) {
    let rows = format!("@{}|      ", "| $ .  |      ".repeat(8));
    let puzzle = Board::sokoban(&rows).check().unwrap();
    let letters = "dRRRurrdLdllll".repeat(8);
    let replay = puzzle.replay(letters.chars().filter_map(Direction::from_letter));
    assert_eq!((replay.ending, count_pushes(&replay.steps)), (Ending::Solved, 32));
    (puzzle, replay.steps)
}

fn improved(puzzle: &Puzzle, steps: &[Step], job: Job, budget: &Budget) -> Result<Length, Stop> {
    let count = if job == Job::Vicinity(Objective::Moves.into()) { Count::Moves } else { Count::Pushes };
    Ok(run_alone(puzzle, &[job], Some(steps), budget)?.length(count).unwrap())
}

#[test]
fn waste_is_trimmed_in_the_same_way_on_every_run() {
    let (puzzle, steps) = overshooting();
    let runs = [(); 2].map(|()| {
        let budget = Budget::unlimited();
        (improved(&puzzle, &steps, Job::Trim, &budget).unwrap(), budget.control().statistics().expanded)
    });
    assert_eq!((runs[0], runs[0].0.pushes), (runs[1], 16));
}

#[test]
fn any_shortage_of_memory_ends_without_a_wrong_offer() {
    let (puzzle, steps) = overshooting();
    let endings = [0, 2000, 10_000, 1 << 20]
        .map(|bytes| improved(&puzzle, &steps, Job::Trim, &Budget::new(&Control::default(), None, bytes)).map(drop));
    assert_eq!((endings[0], endings[3]), (Err(Stop::Memory), Ok(())));
}

#[test]
fn pushes_are_reordered_across_a_long_solution() {
    // Two boxes in lanes of their own, pushed in turns: it is far shorter to finish one and then the other.
    const LANE: usize = 40;
    let lane = format!("${}.", " ".repeat(LANE - 1));
    let puzzle = Board::sokoban(&format!("@{lane}| {lane}")).check().unwrap();
    let letters = "Rld".to_owned() + &"RuRld".repeat(LANE - 1) + "R";
    let steps = puzzle.replay(letters.chars().filter_map(Direction::from_letter)).steps;
    let best = improved(&puzzle, &steps, Job::Vicinity(Objective::Moves.into()), &Budget::unlimited()).unwrap();
    assert_eq!((steps.len(), best.pushes), (5 * LANE - 1, 2 * LANE));
    assert!(best.moves < 3 * LANE + 10, "{best:?}");
}

#[test]
fn the_vicinity_alone_finds_the_best_solution_of_a_small_level() {
    for (puzzle, moves, objective, best) in crate::solver::shorten::tests::wasteful_cases(60) {
        let (_, both_counts) = Costs::of_metric(objective.into());
        let steps = puzzle.replay(moves).steps;
        let verdict = run_alone(&puzzle, &[Job::Vicinity(both_counts)], Some(&steps), &Budget::unlimited()).unwrap();
        let count = Count::first_of(objective);
        assert_eq!(verdict.length(count).unwrap().rank(count), best, "{puzzle:?}");
    }
}

proptest! {
    #![proptest_config(random::config(200))]

    /// This is what makes the potentials a lower bound.
    #[test]
    fn no_push_or_box_line_lowers_a_potential_by_more_than_one(SmallLevel(puzzle) in random::levels(7, 4)) {
        let budget = Budget::unlimited();
        let Some(layout) = &Layout::new(&puzzle, Pruning::DEAD_SQUARES, &budget).unwrap() else { return Ok(()) };
        for (costs, longest) in [(Objective::Pushes.into(), 1), (Costs::BOX_LINES, usize::MAX)] {
            let potentials = potentials(layout, costs, &layout.boxes, &layout.targets, &mut Pace::new(&budget)).unwrap();
            prop_assert!(layout.targets.iter().all(|&target| potentials[target] != UNREACHABLE));
            for first in layout.floor().flat_map(|from| BoxMove::all(layout, Way::Push, from)) {
                let line = std::iter::successors(Some(first.to), |&spot| Some(layout.step(spot, first.direction)));
                for to in line.take_while(|spot| spot.is_floor()).take(longest) {
                    prop_assert!(potentials[first.from] <= potentials[to].saturating_add(1));
                }
            }
        }
    }
}
