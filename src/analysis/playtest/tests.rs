use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::order::misplacements;
use super::results::TesterRecord;
use super::*;
use crate::analysis::{Bypass, Verdict};
use crate::grid::{Cell, Direction, Symmetry};
use crate::puzzle::{Attempt, Board, Feedback, Level, PlayedLevel, Puzzle, Step, TesterReport, UNDO, random};
use crate::search::{Budget, Control};
use crate::solver::{Objective, fewest};

/// `RurD` wins, and the last push of `RRR` loses.
const ROOM: &str = "     |@$   |  .  ";

fn attempt(board: &Board, letters: &str, seconds: u64) -> Attempt {
    let attempt = Attempt { letters: letters.into(), time: Duration::from_secs(seconds), ..Attempt::default() };
    Attempt { is_won: board.check().unwrap().after(&attempt.line()).is_solved(), ..attempt }
}

fn report(tester: &str, written: u64, board: &Board, attempts: &[(&str, u64)]) -> Arc<TesterReport> {
    let played = PlayedLevel {
        number: 1,
        title: "First".into(),
        start: board.check().unwrap(),
        attempts: attempts.iter().map(|&(letters, seconds)| attempt(board, letters, seconds)).collect(),
        feedback: Feedback::default(),
    };
    Arc::new(TesterReport {
        tester: tester.into(),
        written,
        collection: "Set".into(),
        levels: vec![played],
        ..Default::default()
    })
}

fn results(name: &str, levels: &[Level], reports: &[Arc<TesterReport>]) -> Playtest {
    let reports = Reports::new(reports.to_vec());
    reports.on(&[name], &Vec::from_iter(levels), |board| reports.find(board))
}

fn figures(results: &LevelResults) -> (usize, usize, usize, Option<u64>) {
    let tally = results.tally;
    (tally.testers, tally.solved, tally.attempts, tally.median_time.map(|time| time.as_secs()))
}

fn turned(board: &Board, symmetry: Symmetry) -> Board {
    Board::Sokoban(symmetry.grid(board.squares().unwrap()))
}

fn review(puzzle: &Puzzle, attempts: Vec<Attempt>, intended: Option<&[Step]>, budget: &Budget) -> Review {
    let records = [TesterRecord { attempts, ..TesterRecord::default() }];
    Review::of(puzzle, &records, intended, &Verdict::default(), budget, &mut |_| ())
}

#[test]
fn the_median_is_of_the_time_until_each_solvers_first_own_win() {
    let room = Board::sokoban(ROOM);
    let mut helped = TesterReport::clone(&report("d", 0, &room, &[("RurD", 1)]));
    helped.levels[0].attempts[0].is_helped = true;
    let reports = [
        report("a", 0, &room, &[("RRR", 10), ("RurD", 20), ("RurD", 500)]),
        report("b", 0, &room, &[("RRzurD", 10)]),
        report("c", 0, &room, &[("R", 900)]),
        helped.into(),
    ];
    assert_eq!(figures(&results("", &[Level::new(room)], &reports).levels[&0]), (4, 2, 6, Some(20)));
}

#[test]
fn a_repeated_or_earlier_report_adds_nothing_and_another_tester_does() {
    let (room, levels) = (Board::sokoban(ROOM), [Level::new(Board::sokoban(ROOM))]);
    let early = report("a", 9, &room, &[("RRR", 5), ("R", 1)]);
    // A tester's clock may be wrong.
    let late = report("a", 1, &room, &[("RRR", 5), ("RurD", 3)]);
    assert_eq!(figures(&results("", &levels, &[late.clone(), early, late.clone()]).levels[&0]), (1, 1, 2, Some(8)));
    let other = Arc::new(TesterReport { tester: "b".into(), ..TesterReport::clone(&late) });
    assert_eq!(figures(&results("", &levels, &[late, other]).levels[&0]), (2, 2, 4, Some(8)));
}

#[test]
fn a_rotated_level_keeps_its_attempts_and_they_still_win() {
    let room = Board::sokoban(ROOM);
    for symmetry in Symmetry::all() {
        let levels = [Level::new(Board::sokoban("@$.")), Level::new(turned(&room, symmetry))];
        let playtest = results("", &levels, &[report("a", 0, &room, &[("RRzurD", 1)])]);
        assert_eq!(Vec::from_iter(playtest.levels.keys()), [&1]);
        let line = playtest.levels[&1].records[0].attempts[0].line();
        assert!(levels[1].board.check().unwrap().after(&line).is_solved());
    }
}

#[test]
fn attempts_before_and_after_a_rotation_count_once_each() {
    let room = Board::sokoban(ROOM);
    let mirrored = turned(&room, Symmetry::FLIP_HORIZONTAL);
    let before = report("a", 1, &room, &[("RRR", 1)]);
    let count = |after: &[(&str, u64)], levels: &[&Board]| {
        let levels = Vec::from_iter(levels.iter().map(|&board| Level::new(board.clone())));
        let playtest = results("", &levels, &[before.clone(), report("a", 2, &mirrored, after)]);
        Vec::from_iter(playtest.levels.values().map(|results| results.tally.attempts))
    };
    assert_eq!(count(&[("LulD", 1)], &[&mirrored]), [2]);
    assert_eq!(count(&[("LLL", 1), ("LulD", 1)], &[&mirrored]), [2]);
    // Two levels that mirror each other are kept apart.
    assert_eq!(count(&[("LL", 1), ("LulD", 1)], &[&room, &mirrored]), [1, 2]);
}

#[test]
fn an_earlier_version_goes_with_its_variant_or_is_out_of_date() {
    let reports = [report("a", 0, &Board::sokoban(ROOM), &[("RurD", 1)])];
    let mut edited = Level::new(Board::sokoban("    #|@$   |  .  "));
    edited.about.title = "First".into();
    let mut levels = [Level::new(Board::sokoban("@$.")), edited];
    let moved = &results("Set", &levels, &reports).levels[&1];
    assert_eq!((moved.tally.testers, moved.out_of_date()), (0, 1));
    assert_eq!(results("Renamed", &levels, &reports).levels[&1].out_of_date(), 1);
    levels[1].board = Board::sokoban("  .  | $ @ |#   #");
    assert_eq!(results("Set", &levels, &reports).levels[&1].out_of_date(), 1);
    assert!(results("Another set", &levels, &reports).levels.is_empty());

    levels[1].variants = vec![Level::new(Board::sokoban("@ $.")), Level::new(Board::sokoban(ROOM))].into();
    let kept = &results("Another set", &levels, &reports).levels[&1];
    assert_eq!((kept.tally.testers, kept.out_of_date(), kept.earlier.len(), kept.variants()[&1].solved), (0, 0, 1, 1));
}

#[test]
fn only_levels_far_from_their_neighbours_are_out_of_order() {
    use Misplacement::{Easier, Harder};
    assert_eq!(misplacements(&[10.0, 14.0, 12.0, 30.0, 20.0, 90.0]), [None; 6]);
    let spike_and_dip = misplacements(&[10.0, 200.0, 20.0, 40.0, 80.0, 15.0, 90.0]);
    assert_eq!(spike_and_dip, [None, Some(Harder), None, None, None, Some(Easier), None]);
    assert_eq!(misplacements(&[]), []);
}

#[test]
fn fatal_pushes_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(28);
    let mut blamed = 0;
    for _ in 0..150 {
        let start = random::sokoban(&mut random, 5, 2);
        let is_solvable = |position: &Puzzle| fewest(position, Objective::Moves).is_some();
        let mut expected = BTreeMap::new();
        let mut attempts = Vec::new();
        for _ in 0..3 {
            let (mut position, mut made, mut letters) = (start.clone(), Vec::new(), String::new());
            for _ in 0..30 {
                let before = position.clone();
                if let Some(step) = made.pop_if(|_| random.u8(..4) == 0) {
                    position.step_back(step);
                    letters.push(UNDO);
                } else if let Some(step) = position.step(Direction::ALL[random.usize(..4)]) {
                    made.push(step);
                    letters.push(step.letter());
                    if step.is_push && is_solvable(&before) && !is_solvable(&position) {
                        *expected.entry((position.mover(), step.letter())).or_insert(0) += 1;
                    }
                }
            }
            attempts.push(attempt(start.board(), &letters, 1));
        }
        let found = review(&start, attempts.clone(), None, &Budget::unlimited());
        let mut counts = BTreeMap::new();
        for fatal in &found.fatal_pushes {
            let letter = Step { direction: fatal.push.direction, is_push: true }.letter();
            let ((_, example), index) = fatal.example;
            assert_eq!(attempts[example].letters.chars().nth(index), Some(letter));
            counts.insert((fatal.push.from, letter), fatal.count);
        }
        assert_eq!((counts, found.undecided_pushes), (expected, 0));
        assert!(found.fatal_pushes.is_sorted_by(|first, second| first.count >= second.count));
        blamed += found.fatal_pushes.len();
    }
    assert!(blamed > 50, "{blamed}");
}

#[test]
fn a_push_that_is_not_decided_is_not_blamed() {
    let room = Board::sokoban(ROOM);
    let attempts = vec![attempt(&room, "RRR", 1), attempt(&room, "RurD", 1)];
    let found = |budget| review(&room.check().unwrap(), attempts.clone(), None, &budget);
    for budget in
        [Budget::new(&Control::default(), Some(Duration::ZERO), usize::MAX), Budget::new(&Control::default(), None, 0)]
    {
        let found = found(budget);
        assert!(found.fatal_pushes.is_empty() && found.undecided_pushes >= 2, "{found:?}");
    }
    assert_eq!(found(Budget::unlimited()).fatal_pushes[0].push.from, Cell::new(1, 3));
}

#[test]
fn a_win_is_unintended_only_if_it_saves_pushes_a_box_or_the_order() {
    let flagged = |rows, intended, letters| {
        let board = Board::sokoban(rows);
        let (intended, win) = (attempt(&board, intended, 1).line(), attempt(&board, letters, 1));
        assert!(win.is_won);
        let found = review(&board.check().unwrap(), vec![win], Some(&intended), &Budget::unlimited());
        found.unintended.get(&(0, 0)).map(|(kind, win)| (*kind, win.parts_after, win.cell))
    };
    let hall = "      |@$  . |      |      ";
    assert_eq!(flagged(hall, "RurDldRRdrU", "RuzRR"), Some((Bypass::FewerPushes, 1, Cell::new(1, 2))));
    assert_eq!(flagged(hall, "RRR", "RurDldRRdrU"), None);
    assert_eq!(flagged(hall, "RRR", "udRRzRR"), None);
    assert_eq!(flagged(".$@$.", "LrR", "RlL"), Some((Bypass::OtherOrder, 0, Cell::new(0, 3))));
    let idle = flagged("      |@$.   |  *   |      ", "RdRdrruL", "RRRurrdLL");
    assert_eq!(idle.map(|(kind, _, cell)| (kind, cell)), Some((Bypass::IdleBox, Cell::new(2, 2))));
}
