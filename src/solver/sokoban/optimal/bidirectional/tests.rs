//! The deadlock patterns and the bounds, held against every position of small random levels.

use fastrand::Rng;

use super::*;
use crate::grid::{Direction, Size};
use crate::puzzle::random;
use crate::search::Pace;
use crate::sokoban::Pruning;
use crate::sokoban::bitboard::{BitMove, Bits};
use crate::solver::sokoban::scheduler::tests::{Job, run_alone};
use crate::solver::sokoban::tests::{OBJECTIVES, assert_best};

thread_local! {
    /// Keeps the searches of this thread from their AVX2 copy.
    pub(super) static IS_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// The boxes and the squirrel's region.
type Position = (Bits<1>, Bits<1>);
/// A push between the numbers of two positions.
type Edge = (usize, BitMove, usize);

fn board(random: &mut Rng, spare: usize) -> Option<(Bitboard<1>, Layout, Packing)> {
    let puzzle = random::pulled(random, Size::new(6, 5), 6, 5, spare);
    let layout = Layout::new(&puzzle, Pruning::ALL, &Budget::unlimited()).unwrap().unwrap();
    let packing = Packing::find(&layout).unwrap();
    (layout.boxes.len() == 5).then(|| (Bitboard::new(&layout, &packing), layout, packing))
}

/// Each push from a position, with the position after it.
fn pushes(board: &Bitboard<1>, (boxes, region): Position) -> Vec<(BitMove, Position)> {
    let origins = Direction::ALL.into_iter().zip(board.box_moves(Way::Push, boxes, region));
    let box_moves =
        origins.flat_map(|(direction, origins)| origins.members().map(move |origin| BitMove { origin, direction }));
    let make = |box_move| {
        let (from, to) = board.cells_of(Way::Push, box_move);
        let after = boxes ^ Bits::single(from) ^ Bits::single(to);
        (box_move, (after, board.region(Bits::single(from), after)))
    };
    box_moves.map(make).collect()
}

/// Every position that pushes lead to, with nothing pruned, and whether the goal can be reached from it.
/// Then every push.
fn explore(board: &Bitboard<1>) -> (Vec<(Position, bool)>, Vec<Edge>) {
    let name = |(boxes, region): Position| (Vec::from_iter(boxes.members()), region.lowest());
    let start = (board.start, board.region(board.squirrels, board.start));
    let (mut positions, mut edges, mut next) = (vec![(start, false)], Vec::new(), 0);
    let mut numbers = rustc_hash::FxHashMap::from_iter([(name(start), 0)]);
    while let Some(&(position, _)) = positions.get(next) {
        positions[next].1 = !position.0.meets(!board.targets);
        for (box_move, after) in pushes(board, position) {
            let number = *numbers.entry(name(after)).or_insert_with(|| {
                positions.push((after, false));
                positions.len() - 1
            });
            edges.push((next, box_move, number));
        }
        next += 1;
    }
    loop {
        let wins = edges
            .iter()
            .rev()
            .filter(|&&(from, _, to)| positions[to].1 && !std::mem::replace(&mut positions[from].1, true));
        if wins.count() == 0 {
            return (positions, edges);
        }
    }
}

#[test]
fn no_move_on_any_solution_is_pruned() {
    let (mut random, mut lost, mut caught) = (Rng::with_seed(13), 0, 0);
    for (board, ..) in (0..30).filter_map(|turn| board(&mut random, turn % 2)) {
        let mut deadlocks = DeadlockTable::new(&Budget::unlimited()).unwrap();
        while deadlocks.size < deadlock_table::MOST_BOXES {
            deadlocks.deepen(&board, &Budget::unlimited()).unwrap();
        }
        let (positions, edges) = explore(&board);
        for (from, push, to) in edges.into_iter().filter(|&(from, ..)| positions[from].1) {
            let (((before, _), _), ((after, _), is_solvable)) = (positions[from], positions[to]);
            let pull = BitMove { origin: board.landing(push), direction: push.direction.opposite() };
            let is_caught = deadlocks.forbids(Way::Push, push, after) || board.has_frozen_loose_box(after);
            assert!(!(is_solvable && (is_caught || deadlocks.forbids(Way::Pull, pull, before))));
            lost += usize::from(!is_solvable);
            caught += usize::from(is_caught);
        }
    }
    assert!(lost > 1000 && caught > lost / 2, "{caught} of {lost}");
}

#[test]
fn bounds_are_zero_at_their_end_and_change_by_a_push_at_most() {
    let (mut random, budget, mut highest) = (Rng::with_seed(14), Budget::unlimited(), 0);
    for (board, layout, packing) in Vec::from_iter((0..20).filter_map(|turn| board(&mut random, turn % 3))) {
        let (mut potentials, (positions, edges)) =
            (Potentials::new(&board.symmetries, &layout, &packing), explore(&board));
        for way in [Way::Push, Way::Pull].repeat(20) {
            potentials
                .learn(way, &positions[random.usize(..positions.len())].0.0.to_vec(), &mut Pace::new(&budget))
                .unwrap();
        }
        let bounds: Vec<Bounds> = positions.iter().map(|&((boxes, _), _)| potentials.bounds(boxes.members())).collect();
        assert_eq!(bounds[0][Way::Pull as usize], 0);
        for (from, _, to) in edges {
            let ([ahead, behind], [next_ahead, next_behind]) = (bounds[from], bounds[to]);
            assert!(ahead <= next_ahead + 1 && next_behind <= behind + 1);
            assert!(next_ahead == 0 || positions[to].0.0.meets(!board.targets));
            highest = highest.max(ahead.min(behind));
        }
    }
    assert!(highest > 3);
}

#[test]
fn the_portable_and_the_avx2_copy_do_the_same_search() {
    let mut random = Rng::with_seed(15);
    for (turn, objective) in (0..40).zip(OBJECTIVES.into_iter().cycle()) {
        let puzzle = random::pulled(&mut random, Size::new(5 + turn % 5 * 9, 3), 8, 2, 0);
        let [portable, best] = [true, false].map(|is_portable| {
            IS_PORTABLE.set(is_portable);
            let budget = Budget::unlimited();
            let answer = run_alone(&puzzle, &[Job::Exact(objective)], None, &budget).unwrap();
            (answer, budget.control().statistics().generated)
        });
        assert_eq!(portable, best);
        assert_best(&puzzle, objective, &portable.0);
    }
}
