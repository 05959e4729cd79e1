use super::*;
use crate::analysis::{Count, usage};
use crate::grid::Symmetry;
use crate::puzzle::{Ending, count_pushes};
use crate::solver::{Objective, Question, fewest};

fn fewest_pushes(board: &Board) -> Option<usize> {
    let verdict = Verdict::afresh(&board.check().unwrap(), Question::Best(Objective::Pushes), &Budget::unlimited());
    verdict.unwrap().fewest(Count::Pushes)
}

fn request(width: usize, height: usize, boxes: usize, count: usize) -> Request {
    Request { room: Room::Random(Size::new(width, height)), boxes, count, seed: 1, min_pushes: 0, threads: 1 }
}

fn run(request: &Request) -> (Vec<(Level, usize)>, Result<(), GenerateError>) {
    let mut levels = Vec::new();
    let ending = generate(request, &Budget::unlimited(), &mut |made| levels.push((made.level, made.pushes)));
    (levels, ending)
}

/// The levels of a request that must be met, after checking all that is promised of them but the fewest pushes.
fn sound_levels(request: &Request) -> Vec<(Level, usize)> {
    let (levels, ending) = run(request);
    assert_eq!((levels.len(), ending), (request.count, Ok(())));
    let mut grids = HashSet::new();
    for (level, pushes) in &levels {
        let (puzzle, grid) = (level.board.check().unwrap(), level.board.squares().unwrap());
        let replay = puzzle.replay(level.solutions[0].moves.iter().copied());
        assert_eq!((replay.ending, count_pushes(&replay.steps)), (Ending::Solved, *pushes));
        assert!(*pushes >= request.min_pushes && usage(&puzzle, &replay.steps).idle_boxes.is_empty());
        assert_eq!([Square::BOX, Square::TARGET].map(|thing| level.board.count(thing)), [request.boxes; 2]);
        if let Room::Random(size) = request.room {
            assert_eq!(grid.size(), size);
            assert!(grid.iter().all(|(cell, &square)| !size.is_on_edge(cell) || square == Square::WALL));
        }
        assert!(Symmetry::all().all(|symmetry| !grids.contains(&symmetry.grid(grid))));
        grids.insert(grid.clone());
    }
    levels
}

#[test]
fn levels_need_the_pushes_that_they_claim_on_any_number_of_threads() {
    let request = Request { min_pushes: 10, ..request(7, 6, 2, 5) };
    let levels = sound_levels(&request);
    for (level, pushes) in &levels {
        assert_eq!(fewest(&level.board.check().unwrap(), Objective::Pushes).unwrap().1, *pushes);
    }
    assert_eq!(run(&Request { threads: 3, ..request.clone() }).0, levels);
    assert_ne!(run(&Request { seed: 2, count: 1, ..request }).0[0].0.board, levels[0].0.board);
}

#[test]
fn a_level_has_the_rating_that_was_reported_for_it() {
    let (mut levels, budget) = (Vec::new(), Budget::unlimited());
    generate(&request(7, 6, 2, 2), &budget, &mut |made| levels.push(made)).unwrap();
    assert_eq!(levels.len(), 2);
    for Generated { level, difficulty, .. } in levels {
        let afterwards = Difficulty::of(&level.board.check().unwrap(), &mut Verdict::default(), &budget);
        assert_eq!(afterwards, Ok(Some(difficulty)));
    }
}

#[test]
fn pulling_uphill_proves_the_fewest_pushes() {
    let (room, budget) = (RoomSpec::new(&Room::Random(Size::new(8, 8)), 3).unwrap(), Budget::unlimited());
    let (random, mut checked) = (&mut fastrand::Rng::with_seed(8), 0);
    for _ in 0..60 {
        let found = backward::search_beam(&room, room.floor(random), random, &budget).unwrap();
        if let Some((candidate, 0)) = found.farthest {
            assert_eq!(fewest_pushes(&Board::Sokoban(candidate.grid)), Some(candidate.pushes.len()));
            checked += 1;
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn a_large_room_with_many_boxes_gives_a_level() {
    assert!(sound_levels(&request(24, 18, 15, 1))[0].1 > 45);
}

#[test]
fn drawn_walls_are_kept_and_the_outside_stays_empty() {
    let board = Board::sokoban("  #####|###   #|#   # #|# $   #|#   ###|#####  ");
    let drawn = board.squares().unwrap();
    for (level, _) in sound_levels(&Request { room: Room::walls_of(drawn), ..request(0, 0, 2, 3) }) {
        let grid = level.board.squares().unwrap();
        assert_eq!(grid.map(|square| square.has(Square::WALL)), drawn.map(|square| square.has(Square::WALL)));
        assert!(grid.iter().all(|(cell, square)| !grid.size().is_on_edge(cell) || *square == drawn[cell]));
    }
}

#[test]
fn the_designers_boxes_and_targets_stay_and_the_rest_is_filled_in() {
    let open_room = "          |  .       |          |     $    |   #      |       .  |          |          ";
    for (rows, boxes, count) in [
        ("#######|#.    #|#  #$ #|#     #|#     #|#######", 3, 3),
        ("     |.   .|     |     ", 2, 3),
        (open_room, 6, 1),
    ] {
        let board = Board::sokoban(rows);
        let drawn = board.squares().unwrap();
        for (level, pushes) in
            sound_levels(&Request { room: Room::Drawn(drawn.clone()), ..request(0, 0, boxes, count) })
        {
            let grid = level.board.squares().unwrap();
            assert!(drawn.iter().all(|(cell, &square)| grid[cell].contains(square)), "{grid:?}");
            assert_eq!(fewest_pushes(&level.board), Some(pushes));
        }
    }
}

#[test]
fn eight_boxes_give_a_level_in_which_some_must_go_the_wrong_way_first() {
    let request = request(10, 10, 8, 1);
    let (level, pushes) = sound_levels(&request).remove(0);
    let (puzzle, budget) = (level.board.check().unwrap(), Budget::unlimited());
    assert_eq!(fewest_pushes(&level.board), Some(pushes));
    let reasons = Difficulty::of(&puzzle, &mut Verdict::default(), &budget).unwrap().unwrap().reasons();
    assert!(reasons.iter().any(|reason| matches!(reason, crate::analysis::DifficultyReason::Away { count: 3.., .. })));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let error = |request: Request| run(&request).1.unwrap_err();
    assert_eq!(error(request(9, 9, 0, 1)), GenerateError::NoBoxes);
    assert_eq!(error(request(0, 4, 1, 1)), GenerateError::TooSmall { floor: 0, boxes: 1 });
    assert!(matches!(error(request(usize::MAX, 500, 1, 1)), GenerateError::TooLarge { .. }));
    assert_eq!(error(request(4, 4, 1, 1)), GenerateError::NoLevel { boxes: 1 });
    assert_eq!(
        error(Request { min_pushes: 3, ..request(6, 3, 1, 1) }),
        GenerateError::TooFewPushes { wanted: 3, best: 2 }
    );
    assert_eq!(error(request(5, 3, 1, 2)), GenerateError::NoMoreLevels { made: 1 });
    let drawn =
        |rows| Request { room: Room::Drawn(Board::sokoban(rows).squares().unwrap().clone()), ..request(0, 0, 1, 1) };
    assert_eq!(error(drawn(" .. |    ")), GenerateError::TooManyKept { kept: 2, boxes: 1 });
    assert_eq!(error(drawn("$   |    ")), GenerateError::NoLevelWithKept);
    let budget = Budget::unlimited();
    let ending = generate(&request(7, 7, 1, 5), &budget, &mut |_| budget.control().cancel());
    assert_eq!(ending, Err(GenerateError::Stopped));
}
