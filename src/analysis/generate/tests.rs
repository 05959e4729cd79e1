use super::*;
use crate::analysis::{Count, DifficultyReason, Verdict, usage};
use crate::grid::{Cell, Direction, Symmetry};
use crate::puzzle::{Ending, count_pushes, random};
use crate::solver::{Objective, Question, fewest};

fn fewest_pushes(board: &Board) -> Option<usize> {
    let verdict = Verdict::afresh(&board.check().unwrap(), Question::Best(Objective::Pushes), &Budget::unlimited());
    verdict.unwrap().fewest(Count::Pushes)
}

fn request(width: usize, height: usize, boxes: usize, count: usize) -> Request {
    Request { room: Room::Random(Size::new(width, height)), boxes, count, seed: 1, min_pushes: 0, threads: 1 }
}

fn drawn(rows: &str, boxes: usize) -> Request {
    Request { room: Room::Drawn(Board::sokoban(rows).squares().unwrap().clone()), ..request(0, 0, boxes, 1) }
}

fn cells_with(thing: Square, board: &Board) -> Vec<Cell> {
    board.squares().unwrap().cells_where(|square| square.has(thing)).collect()
}

fn has_detours(level: &Level) -> bool {
    let puzzle = level.board.check().unwrap();
    let rated = Difficulty::of(&puzzle, &mut Verdict::from_stored(level, &puzzle), &Budget::unlimited());
    let reasons = rated.unwrap().unwrap().reasons();
    reasons.iter().any(|reason| matches!(reason, DifficultyReason::Away { count: 3.., .. }))
}

fn run(request: &Request) -> (Vec<(Level, usize)>, Result<(), GenerateError>) {
    let mut levels = Vec::new();
    let ending = generate(request, &Budget::unlimited(), &mut |made| levels.push((made.level, made.least_pushes)));
    (levels, ending)
}

/// The levels of a request that must be met, with their least pushes, after checking all that is promised of them but
/// that bound.
fn sound_levels(request: &Request) -> Vec<(Level, usize)> {
    let (levels, ending) = run(request);
    assert_eq!((levels.len(), ending), (request.count, Ok(())));
    let mut grids = HashSet::new();
    for (level, pushes) in &levels {
        let (puzzle, grid) = (level.board.check().unwrap(), level.board.squares().unwrap());
        let replay = puzzle.replay(level.solutions[0].moves.iter().copied());
        assert_eq!(replay.ending, Ending::Solved);
        assert!((request.min_pushes.max(1)..=count_pushes(&replay.steps)).contains(pushes));
        assert_eq!(level.solutions[0].name.contains("fewest"), count_pushes(&replay.steps) == *pushes);
        assert_eq!(&tidied(grid, false).unwrap().0, grid);
        assert_eq!([Square::BOX, Square::TARGET].map(|thing| level.board.count(thing)), [request.boxes; 2]);
        if let Room::Random(size) = request.room {
            assert!(grid.size().width <= size.width && grid.size().height <= size.height);
            assert!(usage(&puzzle, &replay.steps).idle_boxes.is_empty());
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
fn a_large_room_with_many_boxes_gives_a_level_in_which_some_go_the_wrong_way_first() {
    let (level, pushes) = sound_levels(&request(24, 18, 15, 1)).remove(0);
    assert!(pushes > 45 && has_detours(&level));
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
            // Tidying closes an open border.
            let border = (grid.size().width - drawn.size().width) / 2;
            let moved = |cell: Cell| Cell::new(cell.row + border, cell.column + border);
            assert!(drawn.iter().all(|(cell, &square)| grid[moved(cell)].contains(square)), "{grid:?}");
            assert!(fewest_pushes(&level.board) >= Some(pushes));
        }
    }
}

#[test]
fn one_attempt_clears_a_goal_room_and_bounds_the_pushes() {
    let rows = "#####   #####|#   ### #   #|#     ###.. #|##     @ .. #|#    # ##..##|#  #     .. #|##   #  #   #| ###   ######|   #####     ";
    let (room, budget) = (RoomSpec::new(&drawn(rows, 8).room, 8).unwrap(), Budget::unlimited());
    let found = tangle::starts(&room, &mut fastrand::Rng::with_seed(1), &budget).unwrap();
    let mut start = found.into_iter().find(|start| room.boxes_put_on_targets(&start.grid) == 0).unwrap();
    let pulls = start.pushes.len();
    let reasons = start.difficulty(&budget).unwrap().reasons();
    assert!(reasons.iter().any(|reason| matches!(reason, DifficultyReason::Away { .. })), "{reasons:?}");
    let (puzzle, _) = start.solved(&budget).unwrap();
    assert_eq!(cells_with(Square::TARGET, puzzle.board()), cells_with(Square::TARGET, &Board::sokoban(rows)));
    assert!(start.pushes.len() < pulls);
    assert!((start.least_pushes..=start.pushes.len()).contains(&fewest_pushes(puzzle.board()).unwrap()));
}

#[test]
fn starts_differ_from_the_authors_and_are_the_same_on_any_number_of_threads() {
    let rows = "######|#.$ @#|#.$  #|#    #|######";
    let request = Request { count: 2, min_pushes: 3, ..drawn(rows, 2) };
    let levels = sound_levels(&request);
    for (level, pushes) in &levels {
        assert_eq!(cells_with(Square::TARGET, &level.board), cells_with(Square::TARGET, &Board::sokoban(rows)));
        assert!(Form::of(&level.board) != Form::of(&Board::sokoban(rows)));
        assert_eq!(fewest_pushes(&level.board), Some(*pushes));
    }
    assert_eq!(run(&Request { threads: 3, ..request }).0, levels);
}

#[test]
fn targets_get_a_start_just_when_a_push_can_fill_the_last_of_them() {
    let (mut random, mut met) = (fastrand::Rng::with_seed(3), [0; 2]);
    for _ in 0..30 {
        let drawn =
            random::sokoban(&mut random, 4, 4).board().squares().unwrap().map(|square| square.without(Square::BOX));
        let size = drawn.size();
        let room =
            drawn.flood(drawn.cells_where(|square| square.has(Square::SQUIRREL)), |square| !square.has(Square::WALL));
        let targets = Vec::from_iter(drawn.cells_where(|square| square.has(Square::TARGET)));
        let free = |cell, way| size.step(cell, way).filter(|next| room[*next] && !targets.contains(next));
        let can_be_last = |&target: &Cell| {
            Direction::ALL.into_iter().any(|way| free(target, way).and_then(|next| free(next, way)).is_some())
        };
        let request = Request { room: Room::Drawn(drawn.clone()), ..request(0, 0, targets.len(), 1) };
        let has_start = targets.iter().any(can_be_last);
        if has_start {
            let (level, pushes) = sound_levels(&request).remove(0);
            assert_eq!(fewest_pushes(&level.board), Some(pushes));
        } else {
            assert_eq!(run(&request).1, Err(GenerateError::Unfillable { count: targets.len() }), "{drawn:?}");
        }
        met[usize::from(has_start)] += 1;
    }
    assert!(met.iter().all(|&count| count > 2), "{met:?}");
}

#[test]
fn a_target_that_is_walled_off_or_in_a_nook_stays_with_a_box_on_it() {
    let rows = "#########|#.#   #.#|#    .###|#########";
    let (level, _) = sound_levels(&drawn(rows, 3)).remove(0);
    assert_eq!(cells_with(Square::TARGET, &level.board), cells_with(Square::TARGET, &Board::sokoban(rows)));
}

#[test]
fn the_search_for_tangles_keeps_the_designers_boxes() {
    let Request { room, boxes, .. } = drawn("        | ...    |    #   |  $   $ |        ", 3);
    let (room, budget) = (RoomSpec::new(&room, boxes).unwrap(), Budget::unlimited());
    let found = tangle::starts(&room, &mut fastrand::Rng::with_seed(1), &budget);
    let (puzzle, _) = found.unwrap()[0].solved(&budget).unwrap();
    let boxes = cells_with(Square::BOX, puzzle.board());
    assert!(boxes.contains(&Cell::new(3, 2)) && boxes.contains(&Cell::new(3, 6)), "{boxes:?}");
}

#[test]
fn eight_boxes_give_a_level_in_which_some_must_go_the_wrong_way_first() {
    let request = request(10, 10, 8, 1);
    let (level, pushes) = sound_levels(&request).remove(0);
    assert_eq!(fewest_pushes(&level.board), Some(pushes));
    assert!(has_detours(&level));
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
    assert_eq!(error(drawn(" .. |    ", 1)), GenerateError::TooManyKept { kept: 2, boxes: 1 });
    assert_eq!(error(drawn("$   |    ", 1)), GenerateError::NoLevelWithKept);
    assert_eq!(error(drawn("$ ..|    ", 2)), GenerateError::NoLevelWithKept);
    assert_eq!(error(drawn(" . |   ", 1)), GenerateError::Unfillable { count: 1 });
    assert_eq!(error(drawn(".#    |      ", 2)), GenerateError::Unfillable { count: 1 });
    let budget = Budget::unlimited();
    let ending = generate(&request(7, 7, 1, 5), &budget, &mut |_| budget.control().cancel());
    assert_eq!(ending, Err(GenerateError::Stopped));
}
