use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;

use super::*;
use crate::puzzle::{Board, random, spell};
use crate::solver::{Method, Objective, fewest, solve_within};

/// Random moves that keep the level solvable, and then a solution from there.
fn wasteful_solution(puzzle: &Puzzle, random: &mut Rng) -> Option<Vec<Direction>> {
    let options = Options { method: Method::Bfs, ..Options::default() };
    let finish = |position: &Puzzle| match solve_within(position, &options, &Budget::unlimited()).outcome {
        Outcome::Solved { steps, .. } => Some(steps),
        _ => None,
    };
    let (mut position, mut moves, mut rest) = (puzzle.clone(), Vec::new(), finish(puzzle)?);
    for direction in (0..40).map(|_| Direction::ALL[random.usize(..4)]) {
        let mut next = position.clone();
        if let Some(steps) = next.step(direction).and_then(|_| finish(&next)) {
            (position, rest) = (next, steps);
            moves.push(direction);
        }
    }
    moves.extend(rest.iter().map(|step| step.direction));
    Some(moves)
}

pub(in crate::solver) fn wasteful_cases(
    count: usize,
) -> impl Iterator<Item = (Puzzle, Vec<Direction>, Objective, (usize, usize))> {
    let mut random = Rng::with_seed(8);
    let solved = std::iter::repeat_with(move || {
        let puzzle = random::sokoban(&mut random, 5, 3);
        wasteful_solution(&puzzle, &mut random).map(|moves| (puzzle, moves))
    });
    let objectives = [Objective::Moves, Objective::Pushes].into_iter().cycle();
    solved.flatten().zip(objectives).take(count).map(|((puzzle, moves), objective)| {
        let (fewest_moves, pushes) = fewest(&puzzle, objective).unwrap();
        let best = if objective == Objective::Pushes { (pushes, fewest_moves) } else { (fewest_moves, pushes) };
        (puzzle, moves, objective, best)
    })
}

#[test]
fn each_improvement_is_a_better_solution_and_the_last_is_returned() {
    for (puzzle, moves, objective, best) in wasteful_cases(40) {
        let mut last = puzzle.replay(moves.iter().copied()).steps;
        let (aim, options) = (Metric::from(objective).into(), Options::default());
        let report = Verdict::default().shorten(&puzzle, &moves, aim, &options, &Budget::unlimited(), &mut |steps| {
            assert_eq!(puzzle.replay(steps.iter().map(|step| step.direction)).ending, Ending::Solved);
            assert!(cost(steps, objective) < cost(&last, objective));
            last = steps.to_vec();
        });
        let Outcome::Solved { steps: result, .. } = report.unwrap().outcome else { panic!("a solution was given") };
        assert_eq!((cost(&result, objective), result), (best, last), "{puzzle:?}");
    }
}

#[test]
fn shortening_starts_from_what_is_known_and_adds_its_proof() {
    for (puzzle, moves, objective, best) in wasteful_cases(10) {
        let (mut verdict, count) = (Verdict::default(), Count::first_of(objective));
        for budget in [Budget::unlimited(), Budget::new(&Control::default(), None, 0)] {
            let aim = Metric::from(objective).into();
            let report = verdict.shorten(&puzzle, &moves, aim, &Options::default(), &budget, &mut |_| ()).unwrap();
            let Outcome::Solved { steps, optimal } = report.outcome else { panic!("a solution was given") };
            assert_eq!((cost(&steps, objective), optimal, verdict.fewest(count)), (best, true, Some(best.0)));
        }
    }
}

#[test]
fn a_spent_budget_or_an_unfinished_solution_changes_nothing() {
    let puzzle = Board::sokoban("@$ .|    ").check().unwrap();
    let shortened = |letters: &str, memory_limit_bytes| {
        let moves: Vec<_> = letters.chars().filter_map(Direction::from_letter).collect();
        let report =
            shorten(&puzzle, &moves, &Options { memory_limit_bytes, ..Options::default() }, &Control::default())?;
        let Outcome::Solved { steps, .. } = report.outcome else { panic!("a solution was given") };
        Some((spell(&steps), report.stopped_by))
    };
    assert_eq!(shortened("durr", 0), Some(("duRR".into(), Some(Stop::Memory))));
    assert_eq!(shortened("dur", usize::MAX), None);
    assert_eq!(shortened("durr", usize::MAX), Some(("RR".into(), None)));
}

fn shortened(puzzle: &Puzzle, moves: &[Direction], aim: Aim, threads: usize) -> (Vec<Step>, bool) {
    let options = Options { threads, ..Options::default() };
    match Verdict::default().shorten(puzzle, moves, aim, &options, &Budget::unlimited(), &mut |_| ()).unwrap().outcome {
        Outcome::Solved { steps, optimal } => (steps, optimal),
        _ => panic!("a solution was given"),
    }
}

/// The fewest box lines, and then moves, by Dijkstra's search over single moves.
fn fewest_box_lines(puzzle: &Puzzle) -> (usize, usize) {
    let (mut open, mut seen) = (BTreeSet::from([((0, 0), Vec::<usize>::new())]), HashSet::new());
    loop {
        let (cost, path) = open.pop_first().expect("the level is solvable");
        let mut position = puzzle.clone();
        let steps: Vec<Step> = path.iter().map(|&index| position.step(Direction::ALL[index]).unwrap()).collect();
        if position.is_solved() {
            return cost;
        }
        let last_push = steps.last().filter(|step| step.is_push).map(|step| step.direction);
        if seen.insert((position.board().squares().unwrap().values().to_vec(), last_push)) {
            for (index, direction) in Direction::ALL.into_iter().enumerate() {
                let Some(step) = position.clone().step(direction) else { continue };
                let lines = cost.0 + usize::from(step.is_push && last_push != Some(direction));
                open.insert(((lines, cost.1 + 1), [&path[..], &[index]].concat()));
            }
        }
    }
}

#[test]
fn a_small_level_gets_its_fewest_box_lines_on_any_number_of_threads() {
    for ((puzzle, moves, ..), threads) in wasteful_cases(40).zip([1, 3].into_iter().cycle()) {
        let (steps, optimal) = shortened(&puzzle, &moves, Metric::BoxLines.into(), threads);
        assert_eq!((Metric::BoxLines.cost(&steps), optimal), (fewest_box_lines(&puzzle), false), "{puzzle:?}");
    }
}

#[test]
fn a_box_line_ends_with_a_turn_or_another_box_but_not_with_a_walk() {
    let puzzle = Board::sokoban("       | @$  . |  $  . |       ").check().unwrap();
    let lines = ["RR", "RudR", "RldR", "RurD"]
        .map(|letters| count_box_lines(&puzzle.replay(letters.chars().filter_map(Direction::from_letter)).steps));
    assert_eq!(lines, [1, 1, 2, 2]);
}

#[test]
fn only_the_chosen_stretch_changes() {
    let (mut random, mut gains) = (Rng::with_seed(3), 0);
    let metrics = [Metric::Moves, Metric::Pushes, Metric::BoxLines].into_iter().cycle();
    for ((puzzle, moves, ..), metric) in wasteful_cases(60).filter(|case| !case.1.is_empty()).zip(metrics) {
        let (before, first) = (puzzle.replay(moves.iter().copied()).steps, random.usize(1..=moves.len()));
        let end = random.usize(first..=moves.len());
        let (after, optimal) = shortened(&puzzle, &moves, Aim { metric, stretch: Some(first..end) }, 1);
        assert!(after.starts_with(&before[..first]) && after[first..].ends_with(&before[end..]), "{puzzle:?}");
        assert!(metric.cost(&after) <= metric.cost(&before) && !optimal);
        gains += usize::from(after != before);
    }
    assert!(gains > 20, "{gains}");
}

#[test]
fn a_stretch_loses_its_needless_pushes_and_the_rest_keeps_its_own() {
    let puzzle = Board::sokoban("       |  @$  .|       |       ").check().unwrap();
    let detour = "urDlddrUluR";
    let moves: Vec<_> = format!("{detour}udRR").chars().filter_map(Direction::from_letter).collect();
    let aim = Aim { metric: Metric::Pushes, stretch: Some(0..detour.len()) };
    assert_eq!(spell(&shortened(&puzzle, &moves, aim, 1).0), "RudRR");
}
