//! The schedule as a whole against unpruned search, and the means to run one engine by itself.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

pub(in crate::solver::sokoban) use super::policy::Job;
use super::*;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::puzzle::{Board, Square, Step, random};
use crate::search::{Control, MILLISECOND};
use crate::solver::sokoban::cost::Cost;
use crate::solver::sokoban::tests::{OBJECTIVES, assert_best};
use crate::solver::{Count, Length, fewest, unpruned};

/// Runs `jobs` one after the other, each until it is finished or waits, on a level that is known to be `solved_by`.
pub(in crate::solver::sokoban) fn run_alone(
    puzzle: &Puzzle,
    jobs: &[Job],
    solved_by: Option<&[Step]>,
    budget: &Budget,
) -> Result<Verdict, Stop> {
    let findings = Findings::new(puzzle, Known::default(), Count::Moves, budget);
    if let Some(steps) = solved_by {
        findings.keep(steps.to_vec(), Algorithm::Bfs);
    }
    if puzzle.is_solved() {
        findings.offer(Vec::new(), Algorithm::Bfs);
        return Ok(findings.known().verdict);
    }
    let Some(board) = &Prepared::new(puzzle, budget)? else {
        findings.refute(Proof::StuckBox, Algorithm::Bfs);
        return Ok(findings.known().verdict);
    };
    let worker = Worker { index: 0, count: 1 };
    let policy = Policy { question: Question::Solvable, board, is_beyond_proof: false };
    let orders = Orders { policy, worker, exact_threads: 1, effort: Work::MAX, changed: None };
    let tables = &Tables::new(&board.layout);
    let mut shop = Workshop { board, tables, findings: &findings, budget, worker, penalties: None, fares: None };
    for &job in jobs {
        let is_answered = |verdict: Verdict| match job {
            Job::AStar(objective) => verdict.is_unsolvable() || verdict.is_proved(objective),
            Job::Attain => verdict.is_proved(Objective::Pushes),
            _ => verdict.is_unsolvable(),
        };
        let mut engine = orders.start(job, &mut shop)?;
        while !is_answered(findings.known().verdict) && engine.run(MILLISECOND, &mut shop)? == Status::Unfinished {}
    }
    Ok(findings.known().verdict)
}

/// As on a board that is too large for the search from both ends.
fn without_bitboard(puzzle: &Puzzle, objective: Objective, threads: usize) -> Verdict {
    let budget = &Budget::unlimited();
    let findings = Findings::new(puzzle, Known::default(), Count::Moves, budget);
    let mut board = Prepared::new(puzzle, budget).unwrap().unwrap();
    board.packing = None;
    let inquiry = Inquiry { threads, ..Question::Best(objective).into() };
    search(&board, &findings, &inquiry, budget, &mut |_| ()).ending.unwrap();
    findings.known().verdict
}

fn ask(puzzle: &Puzzle, question: Question) -> Verdict {
    Verdict::afresh(puzzle, question, &Budget::unlimited()).unwrap()
}

#[test]
fn every_question_gets_the_answer_of_unpruned_search() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let puzzle = random::sokoban(&mut random, 5, 3);
        for objective in OBJECTIVES {
            assert_best(&puzzle, objective, &ask(&puzzle, Question::Best(objective)));
        }
        let figures = ask(&puzzle, Question::Figures);
        assert_best(&puzzle, Objective::PushesMoves, &figures);
        assert_best(&puzzle, Objective::Moves, &figures);
        assert_best(&puzzle, Objective::Pushes, &ask(&puzzle, Question::Overview));
        assert_best(&puzzle, Objective::Moves, &ask(&puzzle, Question::Short));
        assert_best(&puzzle, Objective::Moves, &ask(&puzzle, Question::Best(Objective::Any)));
        assert_eq!(ask(&puzzle, Question::Solvable).is_solvable(), figures.is_solvable(), "{puzzle:?}");
        assert!(!ask(&puzzle, Question::Stuck).is_unsolvable() || figures.is_unsolvable(), "{puzzle:?}");
    }
}

#[test]
fn the_other_engines_prove_the_optimum_on_any_number_of_threads() {
    let mut random = Rng::with_seed(12);
    for (turn, objective) in (0..80).zip(OBJECTIVES.into_iter().cycle()) {
        let puzzle = random::pulled(&mut random, Size::new(6, 5), 5, 3, turn % 3);
        if !puzzle.is_solved() {
            assert_best(&puzzle, objective, &without_bitboard(&puzzle, objective, 1 + turn % 3));
        }
    }
}

/// `puzzle` with an empty room behind a door in its right wall. The corridor to it bends, so no box that enters comes
/// back, and the squirrel can only return to where it went in.
fn with_large_room(puzzle: &Puzzle, random: &mut Rng) -> Puzzle {
    const ROOM_SIDE: usize = 34;
    let small = puzzle.board().squares().unwrap();
    let Size { width, height } = small.size();
    let door_row = random.usize(..height);
    let corridor = [Cell::new(door_row, width), Cell::new(door_row, width + 1), Cell::new(door_row + 1, width + 1)];
    let square = |cell: Cell| match small.get(cell) {
        Some(&square) => square,
        None if corridor.contains(&cell) => Square::FLOOR,
        None if cell.column > width && cell.row > door_row + 1 => Square::FLOOR,
        None => Square::WALL,
    };
    let size = Size::new(width + 1 + ROOM_SIDE, height + 1 + ROOM_SIDE);
    Board::Sokoban(Grid::from_fn(size, square)).check().unwrap()
}

/// The same with only the two cells behind the door, which is all of it that a box or a useful walk can reach.
fn with_door_only(large: &Puzzle, small: Size) -> Puzzle {
    let grid = large.board().squares().unwrap();
    Board::Sokoban(Grid::from_fn(Size::new(small.width + 2, small.height), |cell| {
        let is_past_bend = cell.column > small.width && grid[Cell::new(cell.row, small.width)] == Square::WALL;
        if is_past_bend { Square::WALL } else { grid[cell] }
    }))
    .check()
    .unwrap()
}

#[test]
fn a_large_empty_room_changes_no_optimum() {
    let (mut random, mut too_large_for_a_bitboard) = (Rng::with_seed(2), 0);
    for (turn, objective) in (0..60).zip(OBJECTIVES.into_iter().cycle()) {
        let small = match turn % 3 {
            0 => random::sokoban(&mut random, 5, 3),
            spare => random::pulled(&mut random, Size::new(5, 4), 6, 3, spare - 1),
        };
        let large = with_large_room(&small, &mut random);
        let same = with_door_only(&large, small.board().size());
        assert_best(&same, objective, &ask(&large, Question::Best(objective)));
        assert_eq!(ask(&large, Question::Solvable).is_solvable(), Some(fewest(&same, objective).is_some()), "{same:?}");
        let board = if large.is_solved() { None } else { Prepared::new(&large, &Budget::unlimited()).unwrap() };
        too_large_for_a_bitboard +=
            usize::from(board.is_some_and(|board| !board.has_one_box() && board.packing.is_none()));
    }
    assert!(too_large_for_a_bitboard > 20, "{too_large_for_a_bitboard}");
}

#[test]
fn a_lost_part_is_found_only_in_an_unsolvable_level() {
    let (mut random, mut refuted) = (Rng::with_seed(3), 0);
    for puzzle in (0..1500).map(|_| random::sokoban(&mut random, 5, 3)) {
        let is_plain = puzzle.is_solved() || Prepared::new(&puzzle, &Budget::unlimited()).unwrap().is_none();
        if !is_plain && run_alone(&puzzle, &[Job::LostParts], None, &Budget::unlimited()).unwrap().is_unsolvable() {
            assert_eq!(fewest(&puzzle, Objective::Moves), None, "{puzzle:?}");
            refuted += 1;
        }
    }
    assert!(refuted > 4, "{refuted}");
}

#[test]
fn a_known_solution_bounds_the_search_and_leaves_the_optimum() {
    let mut random = Rng::with_seed(13);
    for (turn, objective) in (0..120).zip(OBJECTIVES.into_iter().cycle()) {
        let puzzle = random::pulled(&mut random, Size::new(6, 5), 5, 3, turn % 2);
        let mut verdict = Verdict::default();
        verdict.offer(unpruned(&puzzle, OBJECTIVES[random.usize(..4)]).unwrap());
        verdict.ask(&puzzle, Question::Best(objective), &Budget::unlimited());
        assert_best(&puzzle, objective, &verdict);
    }
}

#[test]
fn what_is_proved_is_not_searched_for_again() {
    let (puzzle, budget) = (Board::sokoban("@$ .| $ .").check().unwrap(), Budget::unlimited());
    let mut verdict = ask(&puzzle, Question::Figures);
    for question in [Question::Best(Objective::PushesMoves), Question::Short, Question::Overview, Question::Solvable] {
        assert_eq!(verdict.ask(&puzzle, question, &budget).ending, Ok(()));
        assert_eq!(budget.control().statistics().expanded, 0);
    }
}

/// It takes a few hundred thousand box moves.
fn hard() -> Puzzle {
    Board::sokoban("@   #    | $$   $  |  # $ #  | $   $   |   ## #  |  ...... ").check().unwrap()
}

#[test]
fn an_effort_ends_the_search_at_the_same_point_on_every_run() {
    let runs = [(); 2].map(|()| {
        let (mut verdict, budget) = (Verdict::default(), Budget::unlimited());
        let inquiry = Inquiry::from(Question::Best(Objective::MovesPushes)).within(30 * MILLISECOND);
        assert_eq!(verdict.ask(&hard(), inquiry, &budget).ending, Err(Stop::GaveUp));
        (verdict, budget.work_done(), budget.control().statistics().generated)
    });
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn two_threads_prove_the_same_optimum() {
    let (puzzle, budget, mut shared) = (hard(), Budget::unlimited(), Verdict::default());
    let question = Question::Best(Objective::MovesPushes);
    shared.ask(&puzzle, Inquiry { threads: 2, ..question.into() }, &budget);
    assert!(budget.control().statistics().generated > 200_000, "too easy to need a second thread");
    assert!(shared.is_proved(Objective::MovesPushes));
    assert_eq!(shared.length(Count::Moves), ask(&puzzle, question).length(Count::Moves));
}

#[test]
fn a_search_without_the_memory_to_finish_leaves_true_bounds() {
    const BYTES: usize = 600_000;
    let fewest = ask(&hard(), Question::Best(Objective::Moves)).fewest(Count::Moves).unwrap();
    let (mut verdict, budget) = (Verdict::default(), Budget::new(&Control::default(), None, BYTES));
    assert_eq!(verdict.ask(&hard(), Question::Best(Objective::Moves), &budget).ending, Err(Stop::Memory));
    assert!((fewest / 3..=fewest).contains(&verdict.least(Count::Moves)), "{verdict:?}");
    assert!(budget.control().statistics().memory_bytes <= BYTES);
}

#[test]
fn a_false_finding_is_an_internal_error_and_changes_nothing() {
    let (puzzle, budget) = (Board::sokoban("@$ .").check().unwrap(), Budget::unlimited());
    let findings = Findings::new(&puzzle, Known::default(), Count::Moves, &budget);
    let is_refused = |report: &dyn Fn()| {
        let before = findings.known().verdict;
        catch_unwind(AssertUnwindSafe(report)).is_err() && findings.known().verdict == before
    };
    assert!(is_refused(&|| findings.offer(vec![Direction::Right], Algorithm::AStar)));
    findings.offer(vec![Direction::Right; 2], Algorithm::AStar);
    assert!(is_refused(&|| findings.raise(Objective::Moves, Cost::new(3, 0), Algorithm::AStar)));
    assert!(is_refused(&|| findings.refute(Proof::Exhausted, Algorithm::AStar)));
    assert_eq!(findings.known().verdict.length(Count::Moves), Some(Length { moves: 2, pushes: 2 }));
}
