use fastrand::Rng;

use super::*;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::puzzle::{Board, Ending, Puzzle, Square, Step, random};
use crate::search::{Budget, Control};
use crate::sokoban::deadlock::{Deadlocks, PiCorrals};
use crate::sokoban::position::{GoalTables, Islands, Position, Scratch};
use crate::sokoban::{Pruning, Push, Reach, Spot, moves_for};
use crate::solver::sokoban::scheduler::Tables;
use crate::solver::{Objective, Options, Outcome, solve_within, unpruned};

fn layout_of(puzzle: &Puzzle) -> Option<Layout> {
    Layout::new(puzzle, Pruning::ALL, &Budget::unlimited()).unwrap().filter(|_| !puzzle.is_solved())
}

/// The pushes that one thread's strategies find, or `None` if they prove that there are none.
fn search(layout: &Layout, worker: Worker) -> Option<Vec<Push>> {
    let budget = Budget::unlimited();
    let tables = Tables::new(layout);
    match Portfolio::new(&tables, worker, None, &budget).unwrap().advance(Work::MAX / 2).unwrap() {
        Turn::Solved(pushes) => Some(pushes),
        Turn::Exhausted => None,
        Turn::Unfinished => unreachable!("it has work without end"),
    }
}

const ONLY_WORKER: Worker = Worker { index: 0, count: 1 };

/// How many cells the squirrel can walk to.
fn room(puzzle: &Puzzle) -> usize {
    let reached =
        puzzle.board().squares().unwrap().flood([puzzle.mover()], |square| !square.has(Square::WALL | Square::BOX));
    reached.cells_where(|&is_reached| is_reached).count()
}

/// A level made by pulling boxes off their targets, among scattered walls.
pub(super) fn pulled_level(random: &mut Rng, size: Size, boxes: usize, spare_targets: usize) -> Puzzle {
    let mut cells: Vec<Cell> = size.cells().collect();
    random.shuffle(&mut cells);
    let mut grid = Grid::filled(size, Square::FLOOR);
    let things = [(1, Square::SQUIRREL), (boxes, Square::BOX | Square::TARGET), (spare_targets, Square::TARGET)];
    let things = things.into_iter().chain([(size.area() / 7, Square::WALL)]);
    for (thing, cell) in things.flat_map(|(count, thing)| std::iter::repeat_n(thing, count)).zip(cells) {
        grid[cell] = thing;
    }
    let mut puzzle = Board::Sokoban(grid).check().unwrap();
    for direction in (0..10 * size.area()).map(|_| Direction::ALL[random.usize(..4)]) {
        let mut pulled = puzzle.clone();
        if pulled.step_back(Step { direction, is_push: true }) && room(&pulled) > size.area() / 5 {
            puzzle = pulled;
        } else {
            puzzle.step_back(Step { direction, is_push: false });
        }
    }
    puzzle
}

/// Of 18 boxes, of which most have left their targets.
pub(super) fn crowded_level(random: &mut Rng, spare_targets: usize) -> Puzzle {
    let loose_boxes = |puzzle: &Puzzle| {
        let squares = puzzle.board().squares().unwrap();
        squares.cells_where(|square| square.has(Square::BOX) && !square.has(Square::TARGET)).count()
    };
    let mut levels = std::iter::repeat_with(|| pulled_level(random, Size::new(12, 12), 18, spare_targets));
    levels.find(|puzzle| loose_boxes(puzzle) > 9).unwrap()
}

/// Small levels that the first look does not settle. Random pushes have spoiled many of them, often subtly.
pub(super) fn doubtful_levels(seed: u64) -> impl Iterator<Item = (Puzzle, Layout)> {
    let mut random = Rng::with_seed(seed);
    let next = move || {
        let (size, boxes) = (Size::new(random.usize(4..=6), random.usize(4..=5)), random.usize(2..=4));
        let spare_targets = usize::from(random.u8(..3) == 0);
        let mut puzzle = pulled_level(&mut random, size, boxes, spare_targets);
        for _ in 0..random.usize(..30) {
            _ = puzzle.step(Direction::ALL[random.usize(..4)]);
        }
        layout_of(&puzzle).map(|layout| (puzzle, layout))
    };
    std::iter::repeat_with(next).flatten()
}

pub(super) fn is_solvable(puzzle: &Puzzle) -> bool {
    unpruned(puzzle, Objective::Moves).is_some()
}

fn solves(puzzle: &Puzzle, layout: &Layout, pushes: &[Push]) -> bool {
    puzzle.replay(moves_for(layout, pushes, &Budget::unlimited()).unwrap().unwrap()).ending == Ending::Solved
}

#[test]
fn a_cut_agrees_with_flooding() {
    let mut random = Rng::with_seed(1);
    let budget = Budget::unlimited();
    for layout in (0..400).filter_map(|_| layout_of(&random::sokoban(&mut random, 9, 9))) {
        let islands = Islands::new(&layout, &budget).unwrap();
        let (mut position, mut flooded) = (Position::new(&islands), Position::new(&islands));
        position.load(layout.boxes.iter().copied());
        position.flood_reach(layout.squirrel);
        position.flood_corrals();
        position.join_components();
        let mut reach = Reach::new(&layout);
        reach.explore(&layout, layout.squirrel, |spot| layout.boxes.contains(&spot));
        assert!(layout.floor().all(|spot| position.reaches(spot) == reach.steps_to(spot).is_some()));
        for (spot, side) in layout.floor().flat_map(|spot| Direction::ALL.map(|side| (spot, side))) {
            let beside = layout.step(spot, side);
            if position.is_free(spot) && position.is_free(beside) {
                flooded.load(layout.boxes.iter().copied().chain([spot]));
                flooded.flood_reach(beside);
                flooded.flood_corrals();
                flooded.join_components();
                let cut = position.cut(spot, side);
                assert_eq!(cut.sides, flooded.reached_sides(spot));
                assert_eq!(position.region_count() + usize::from(cut.regions), flooded.region_count());
                assert_eq!(position.closed_loops() + u32::from(cut.loops), flooded.closed_loops());
            }
        }
    }
}

#[test]
fn every_worker_agrees_with_unpruned_search() {
    let mut verdicts = [0; 2];
    for (number, (puzzle, layout)) in doubtful_levels(2).take(2000).enumerate() {
        // Each worker starts with another strategy, which mostly decides a level this small by itself.
        let found = search(&layout, Worker { index: number % 18, count: 18 });
        assert_eq!(found.is_some(), is_solvable(&puzzle), "{puzzle:?}");
        assert!(found.iter().all(|pushes| solves(&puzzle, &layout, pushes)), "{puzzle:?}");
        verdicts[usize::from(found.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 80), "{verdicts:?}");
}

#[test]
fn no_position_along_a_solution_is_lost_either_way() {
    let (mut random, budget) = (Rng::with_seed(3), Budget::unlimited());
    for puzzle in (0..40).map(|_| pulled_level(&mut random, Size::new(7, 7), 7, 0)) {
        let Some(layout) = &layout_of(&puzzle) else { continue };
        let pushes = search(layout, ONLY_WORKER).expect("a pulled level is solvable");
        assert!(solves(&puzzle, layout, &pushes));
        let islands = Islands::new(layout, &budget).unwrap();
        let scratch = &mut Scratch::new(&islands, &budget).unwrap();
        for way in [Way::Push, Way::Pull] {
            let tables = GoalTables::new(way, scratch).unwrap();
            let mut deadlocks = Deadlocks::new(layout, &tables, &budget).unwrap();
            let mut boxes = layout.boxes.clone();
            for push in &pushes {
                push.make(layout, &mut boxes);
                scratch.position.load(boxes.iter().copied());
                scratch.position.flood_reach(push.from);
                scratch.position.flood_corrals();
                // Groups that are met again are searched further.
                for _ in 0..16 {
                    assert!(!deadlocks.is_deadlock(scratch).unwrap(), "{way:?} {puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn a_corral_leaves_a_push_that_keeps_the_level_solvable() {
    let (budget, mut narrowed) = (Budget::unlimited(), 0);
    for (puzzle, layout) in doubtful_levels(4).take(1500) {
        let islands = Islands::new(&layout, &budget).unwrap();
        let (mut position, mut boxes) = (Position::new(&islands), layout.boxes.clone());
        position.load(boxes.iter().copied());
        position.flood_reach(layout.squirrel);
        position.flood_corrals();
        PiCorrals::new(&layout).narrow(&position, &mut boxes);
        if boxes.len() < layout.boxes.len() && is_solvable(&puzzle) {
            let keeps_it_solvable = |from: Spot, direction: Direction| {
                let (mut next, moves) = (puzzle.clone(), moves_for(&layout, &[Push { from, direction }], &budget));
                moves.unwrap().is_some_and(|moves| moves.into_iter().all(|step| next.step(step).is_some()))
                    && is_solvable(&next)
            };
            assert!(
                boxes.iter().any(|&from| Direction::ALL.iter().any(|&direction| keeps_it_solvable(from, direction))),
                "{puzzle:?}"
            );
            narrowed += 1;
        }
    }
    assert!(narrowed > 30, "{narrowed}");
}

fn outcome(puzzle: &Puzzle, threads: usize, budget: &Budget) -> Outcome {
    solve_within(puzzle, &Options { objective: Objective::Any, threads, ..Options::default() }, budget).outcome
}

#[test]
fn levels_with_many_boxes_are_solved_and_not_called_optimal() {
    let mut random = Rng::with_seed(5);
    for (side, boxes, spare_targets, threads) in [(14, 24, 0, 1), (14, 24, 5, 2), (24, 40, 0, 1)] {
        let puzzle = pulled_level(&mut random, Size::new(side, side), boxes, spare_targets);
        let outcome = outcome(&puzzle, threads, &Budget::unlimited());
        assert!(matches!(outcome, Outcome::Solved { optimal: false, .. }), "{outcome:?}");
    }
}

/// Each of 135 boxes needs one push.
fn many_corridors() -> Puzzle {
    Board::sokoban(&format!("@|{}|{}", "#$".repeat(135), "#.".repeat(135))).check().unwrap()
}

#[test]
fn more_boxes_than_a_matching_takes_are_solved() {
    let puzzle = many_corridors();
    let layout = layout_of(&puzzle).unwrap();
    assert!(layout.boxes.len() > crate::sokoban::matching::MAX_PLACES);
    assert!(solves(&puzzle, &layout, &search(&layout, ONLY_WORKER).unwrap()));
}

#[test]
fn a_long_search_shows_its_figures_and_a_way_to_a_promising_position() {
    let puzzle = many_corridors();
    let (layout, budget) = (layout_of(&puzzle).unwrap(), Budget::unlimited());
    let tables = Tables::new(&layout);
    let mut portfolio = Portfolio::new(&tables, ONLY_WORKER, None, &budget).unwrap();
    assert!(matches!(portfolio.advance(1), Ok(Turn::Unfinished)));
    portfolio.show_promising().unwrap();
    let progress = budget.control().progress().clone();
    let replay = puzzle.replay(progress.promising.unwrap().iter().copied());
    assert!(replay.ending != Ending::Illegal && replay.steps.last().is_some_and(|step| step.is_push));
    assert!(progress.statistics.expanded > 0 && progress.statistics.generated >= progress.statistics.expanded);
}

#[test]
fn a_limit_is_never_a_verdict() {
    let puzzle = pulled_level(&mut Rng::with_seed(6), Size::new(14, 14), 24, 0);
    for kibibytes in (0..12).map(|power| 1 << power) {
        let outcome = outcome(&puzzle, 2, &Budget::new(&Control::default(), None, kibibytes << 10));
        assert!(
            matches!(outcome, Outcome::Solved { .. } | Outcome::Stopped { cause: Stop::Memory, .. }),
            "{outcome:?}"
        );
    }
    let cancelled = Budget::unlimited();
    cancelled.control().cancel();
    assert!(matches!(outcome(&puzzle, 2, &cancelled), Outcome::Stopped { cause: Stop::Cancelled, .. }));
}

#[test]
fn greedy_search_gives_only_solutions() {
    let (budget, mut solved) = (Budget::unlimited(), 0);
    for (puzzle, layout) in doubtful_levels(7).take(2000) {
        if let Some(pushes) = greedy::solve(&layout, &budget).unwrap() {
            assert!(solves(&puzzle, &layout, &pushes), "{puzzle:?}");
            solved += 1;
        }
    }
    assert!(solved > 500, "{solved}");
}

#[test]
fn greedy_search_fills_a_heap_of_targets_from_the_inside() {
    let rows = "@||  $  $  $|            ...|  $  $  $   ...|            ...|  $  $  $||                 ";
    let puzzle = Board::sokoban(rows).check().unwrap();
    let layout = layout_of(&puzzle).unwrap();
    assert!(solves(&puzzle, &layout, &greedy::solve(&layout, &Budget::unlimited()).unwrap().unwrap()));
}

#[test]
fn searches_that_never_meet_in_their_own_trees_meet_in_the_common_one() {
    let (mut random, budget, mut met) = (Rng::with_seed(8), Budget::unlimited(), 0);
    for spare_targets in (0..60).map(|turn| turn % 2) {
        let puzzle = pulled_level(&mut random, Size::new(8, 8), 8, spare_targets);
        let Some(layout) = &layout_of(&puzzle) else { continue };
        let (tables, meetings) = (Tables::new(layout), Meetings::default());
        let mut searches = [Way::Push, Way::Pull].map(|way| one_way_search(way, &tables, &budget));
        for side in [0, 1].into_iter().cycle() {
            let (search, shared) = &mut searches[side];
            if !matches!(search.run(1, shared).unwrap(), Turn::Unfinished) {
                break;
            }
            if let Some(pushes) = meetings.visit(shared).unwrap() {
                assert!(solves(&puzzle, layout, &pushes), "{puzzle:?}");
                met += 1;
                break;
            }
        }
    }
    assert!(met > 10, "{met}");
}

#[test]
fn a_common_tree_that_outgrows_its_share_of_memory_is_freed() {
    const MEMORY_BYTES: usize = 4 << 20;
    let puzzle = crowded_level(&mut Rng::with_seed(2), 0);

    let (layout, budget) = (&layout_of(&puzzle).unwrap(), Budget::new(&Control::default(), None, MEMORY_BYTES));
    let (tables, meetings) = (Tables::new(layout), Meetings::default());
    let mut shared = fess::Shared::new(&tables, true, &budget).unwrap();
    let (mut random, mut least_free) = (Rng::with_seed(1), MEMORY_BYTES);
    let free_at_first = budget.available_bytes();
    for _ in 0..1000 {
        shared.start_over().unwrap();
        for _ in 0..50 {
            let boxes = random.choose_multiple(layout.floor().filter(|&spot| layout.is_live(spot)), 18);
            shared.tree.insert(&boxes, layout.squirrel, Way::Push, None).unwrap();
        }
        assert!(meetings.visit(&mut shared).unwrap().is_none());
        least_free = least_free.min(budget.available_bytes());
    }
    assert!((MEMORY_BYTES / 16..MEMORY_BYTES / 4).contains(&(free_at_first - least_free)), "{least_free}");
    assert!(free_at_first - budget.available_bytes() < MEMORY_BYTES / 64);
}

/// Feature-space search that goes only one `way`, in a tree of its own.
fn one_way_search<'t>(
    way: Way,
    tables: &'t Tables<'t>,
    budget: &'t Budget,
) -> (fess::Fess<plan::PlanGuide<'t>>, fess::Shared<'t>) {
    let mut shared = fess::Shared::new(tables, true, budget).unwrap();
    let strategy::Strategy { order, ties, .. } = strategy::Strategy::of(ONLY_WORKER, 0);
    let goals = shared.deadlocks[way as usize].tables;
    let plan = plan::PlanTables::new(plan::Plan::unordered(&goals.goals), order, goals, &mut shared.scratch).unwrap();
    let guide = plan::PlanGuide::new(plan, goals, false, tables.layout);
    (fess::Fess::new(way, guide, ties, &shared.roots[way as usize].clone(), &mut shared).unwrap(), shared)
}

#[test]
fn a_box_that_is_no_link_is_lifted_as_well_without_joining_the_components_again() {
    let (mut random, budget, mut counts) = (Rng::with_seed(9), Budget::unlimited(), [0; 2]);
    for puzzle in (0..100).map(|_| pulled_level(&mut random, Size::new(8, 8), 12, 0)) {
        let Some(layout) = &layout_of(&puzzle) else { continue };
        let islands = Islands::new(layout, &budget).unwrap();
        let [mut quick, mut full] = [(); 2].map(|()| Position::new(&islands));
        full.load(layout.boxes.iter().copied());
        quick.load(layout.boxes.iter().copied());
        quick.flood_reach(layout.squirrel);
        quick.flood_corrals();
        quick.join_components();
        for &lifted in &layout.boxes {
            counts[usize::from(quick.is_link(lifted))] += 1;
            if quick.is_link(lifted) {
                continue;
            }
            quick.lift_unlinked(lifted);
            full.lift(lifted);
            assert_eq!(quick.closed_loops(), full.closed_loops(), "{puzzle:?}");
            for spot in layout.floor().filter(|&spot| full.is_free(spot)) {
                for side in Direction::ALL.into_iter().filter(|&side| full.is_free(layout.step(spot, side))) {
                    assert_eq!(quick.cut(spot, side), full.cut(spot, side), "{puzzle:?}");
                }
            }
            quick.put_back(lifted);
            full.put_back(lifted);
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
