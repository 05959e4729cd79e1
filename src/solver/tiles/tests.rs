use fastrand::Rng;

use super::*;
use crate::puzzle::{Puzzle, TILE_SIDES};
use crate::solver::{Control, Optimisations, Outcome, Report, fewest};

fn sizes() -> impl Iterator<Item = Size> {
    TILE_SIDES.flat_map(|width| TILE_SIDES.map(move |height| Size::new(width, height)))
}

/// The position after a walk from the goal, which is the usual one or any. The walk never turns straight back.
pub(in crate::solver) fn scrambled(size: Size, moves: usize, random: &mut Rng) -> Puzzle {
    let goal = if random.bool() { Tile::solved(size) } else { any_order(size, random) };
    let mut puzzle = Board::Tiles(goal.clone()).with_goal(goal).check().unwrap();
    let mut back = None;
    for _ in 0..moves {
        let is_open =
            |&candidate: &Direction| Some(candidate) != back && size.step(puzzle.mover(), candidate).is_some();
        let direction = random.choice(Vec::from_iter(Direction::ALL.into_iter().filter(is_open))).unwrap();
        back = puzzle.step(direction).map(|_| direction.opposite());
    }
    puzzle
}

fn start(board: &Board) -> Position {
    Position::new(board.tile_grid().unwrap(), &board.tile_goal().unwrap())
}

fn any_order(size: Size, random: &mut Rng) -> Grid<Tile> {
    let mut tiles = Tile::solved(size).values().to_vec();
    random.shuffle(&mut tiles);
    Grid::from_fn(size, |cell| tiles[size.index(cell)])
}

fn run(puzzle: &Puzzle, options: Options) -> Report {
    crate::solver::solve(puzzle, &options, &Control::default())
}

fn proved_length(puzzle: &Puzzle, options: Options) -> Option<usize> {
    match run(puzzle, options).outcome {
        Outcome::Solved { steps, optimal: true } => Some(steps.len()),
        Outcome::Unsolvable(Proof::Parity { .. }) => None,
        other => panic!("{other:?}"),
    }
}

fn bfs() -> Options {
    Options { method: Method::Bfs, ..Options::default() }
}

#[test]
fn both_methods_and_parity_agree_with_the_plain_rules() {
    let mut random = Rng::with_seed(1);
    for (width, cells) in [(2, 4), (2, 6), (3, 6)].repeat(40) {
        let mut numbers = Vec::from_iter(0..cells);
        random.shuffle(&mut numbers);
        let board = Board::tiles(width, &numbers);
        let goal = if random.bool() { Tile::solved(board.size()) } else { any_order(board.size(), &mut random) };
        let puzzle = board.with_goal(goal).check().unwrap();
        let expected = fewest(&puzzle, Objective::Moves).map(|(moves, _)| moves);
        assert_eq!([proved_length(&puzzle, bfs()), proved_length(&puzzle, Options::default())], [expected; 2]);
    }
}

#[test]
fn the_methods_agree_on_every_size() {
    let mut random = Rng::with_seed(2);
    let optimisations = Optimisations { visited_set: false, ..Optimisations::default() };
    for size in sizes() {
        for (moves, options) in [(0, bfs()), (14, bfs()), (7, Options { optimisations, ..bfs() })] {
            let puzzle = scrambled(size, moves, &mut random);
            assert_eq!(proved_length(&puzzle, options), proved_length(&puzzle, Options::default()), "{puzzle:?}");
        }
    }
}

#[test]
fn the_hardest_eight_puzzles_take_31_moves() {
    for numbers in [[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]] {
        let puzzle = Board::tiles(3, &numbers).check().unwrap();
        assert_eq!([proved_length(&puzzle, bfs()), proved_length(&puzzle, Options::default())], [Some(31); 2]);
    }
}

#[test]
fn swapping_two_tiles_is_proved_hopeless_with_no_search() {
    let puzzle = Board::tiles(4, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0]).check().unwrap();
    for options in [bfs(), Options::default()] {
        let report = run(&puzzle, options);
        assert_eq!(report.outcome, Outcome::Unsolvable(Proof::Parity { swaps: 1, distance: 0 }));
        assert_eq!(report.statistics.expanded, 0);
    }
}

#[test]
fn patterns_save_positions_and_change_no_solution() {
    let (mut random, cache, budget) = (Rng::with_seed(3), PatternCache::default(), Budget::unlimited());
    for size in [(2, 5), (4, 3), (3, 4), (4, 4), (5, 4)].map(|(width, height)| Size::new(width, height)) {
        let mut generated = [0; 2];
        for _ in 0..6 {
            let puzzle = scrambled(size, 36, &mut random);
            let [plain, with_patterns] = [0, 1].map(|strength| {
                let patterns = &pattern::partitions(size, start(puzzle.board()).blank_home)[strength];
                let tables = cache.tables(patterns, &budget).unwrap();
                let mut search = IdaStar::new(Adjacency::new(size), start(puzzle.board()), &budget);
                let moves = std::iter::repeat_with(|| search.round(patterns, &tables).unwrap()).flatten().next();
                generated[strength] += search.generated();
                moves
            });
            assert_eq!(plain, with_patterns, "{puzzle:?}");
        }
        assert!(2 * generated[1] < generated[0], "{size:?}: {generated:?}");
    }
}

#[test]
fn tables_are_computed_only_when_needed_and_affordable() {
    let size = Size::new(4, 3);
    let [easy, hard] =
        [Board::tiles(4, &[1, 2, 3, 4, 5, 6, 7, 8, 0, 9, 10, 11]), shuffled_tiles(&Tile::solved(size), 1)];
    let solve = |board: &Board, memory_bytes| {
        let (cache, budget) = (PatternCache::default(), Budget::new(&Control::default(), None, memory_bytes));
        let moves = shortest(size, start(board), None, &cache, &budget).unwrap();
        (moves, cache.is_in_memory(pattern::partitions(size, size.area() as u8 - 1)[1][0]))
    };
    assert_eq!(solve(&easy, usize::MAX), (Some(vec![Direction::Right; 3]), false));
    let [(roomy, true), (tight, false)] = [1 << 20, 1 << 10].map(|bytes| solve(&hard, bytes)) else {
        panic!("the memory limit should decide whether there are tables")
    };
    assert_eq!(roomy, tight);
}

#[test]
fn a_stopped_search_has_a_lower_bound() {
    let puzzle = shuffled_tiles(&Tile::solved(Size::new(5, 5)), 1).check().unwrap();
    let outcome = run(&puzzle, Options { time_limit: Some(Duration::ZERO), ..Options::default() }).outcome;
    assert!(matches!(outcome, Outcome::Stopped { cause: Stop::Time, lower_bound: Some(50..=152), .. }), "{outcome:?}");
    let outcome = run(&puzzle, Options { memory_limit_bytes: 1 << 20, ..bfs() }).outcome;
    assert!(matches!(outcome, Outcome::Stopped { cause: Stop::Memory, lower_bound: Some(8..=20), .. }), "{outcome:?}");
}

#[test]
fn every_shuffle_of_every_size_is_solved_row_by_row() {
    for size in sizes() {
        for seed in 0..if size.area() < 10 { 30 } else { 3 } {
            let goal = if seed % 3 == 0 { Tile::solved(size) } else { any_order(size, &mut Rng::with_seed(!seed)) };
            let puzzle = shuffled_tiles(&goal, seed).check().unwrap();
            let moves = rows::solve(puzzle.board().tile_grid().unwrap(), &goal, &Budget::unlimited()).unwrap();
            assert!((1..9 * size.area()).contains(&moves.len()), "{puzzle:?}");
            assert_eq!(puzzle.replay(moves).ending, crate::puzzle::Ending::Solved);
        }
    }
}

#[test]
fn any_solution_is_called_shortest_only_when_it_is() {
    let (size, any) = (Size::new(5, 5), Options { objective: Objective::Any, ..Options::default() });
    let report = run(&shuffled_tiles(&Tile::solved(size), 2).check().unwrap(), any.clone());
    assert!(matches!(
        (report.algorithm, report.outcome),
        (Algorithm::RowByRow, Outcome::Solved { optimal: false, .. })
    ));
    let near = scrambled(size, 12, &mut Rng::with_seed(4));
    assert_eq!(proved_length(&near, any), proved_length(&near, bfs()));
}

#[test]
fn a_missed_goal_is_named_with_the_one_that_can_be_reached() {
    let words = |board: Board| MissedGoal::of(&board).map(|missed| missed.to_string());
    let expected = "the goal blank-last (1 2 3 x) cannot be reached, but blank-first can, with --goal blank-first";
    assert_eq!(words(Board::tiles(2, &[1, 0, 2, 3])).unwrap(), expected);
    let swapped = Board::tiles(3, &[2, 1, 3, 4, 5, 6, 7, 8, 0]);
    assert!(words(swapped.clone()).unwrap().ends_with(", but spiral can, with --goal spiral"));
    let ordered = Board::Tiles(Tile::solved(swapped.size()));
    let own_goal = swapped.tile_grid().unwrap().clone();
    assert!(words(ordered.clone().with_goal(own_goal)).unwrap().starts_with("the goal 2 1 3 4 5 6 7 8 x cannot"));
    assert_eq!(words(ordered), None);
}

#[test]
fn the_spiral_runs_clockwise_on_any_rectangle() {
    let spirals: [(usize, &[u8]); 4] = [
        (3, &[1, 2, 3, 8, 0, 4, 7, 6, 5]),
        (4, &[1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7]),
        (3, &[1, 2, 3, 0, 5, 4]),
        (2, &[1, 2, 0, 3, 5, 4]),
    ];
    for (width, numbers) in spirals {
        let expected = Board::tiles(width, numbers);
        assert_eq!(Board::Tiles(crate::puzzle::UsualGoal::Spiral.grid(expected.size())), expected);
    }
}
