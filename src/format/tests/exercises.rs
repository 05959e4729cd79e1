use super::*;
use crate::format::{Format, Notice, read_tiles, write};
use crate::grid::Cell;
use crate::puzzle::{Collection, Square};

#[test]
fn a_squirrel_map_is_read_however_it_was_typed() {
    let texts = [
        "2 4\n#.%*\n.@.#",
        "4 2\n\n# . % *\n\n. @\u{a0}. #\n",
        "#.%*\n.@.#",
        "Sample input\n2, 4\n#.%*\n\n.@.#\nSample output\n3",
        "1\n2 4\n#.BT\n.S.#\n0 0\n",
        "grid = [[\"#\",\".\",\"B\",\"T\"],\n        [\".\",\"S\",\".\",\"#\"]]",
        "> 2 4\n> #.%*\n> .@.#",
    ];
    for text in texts {
        assert_eq!(boards(text), [Board::sokoban("# $.| @ #")], "{text:?}");
        let loaded = attempt(text).unwrap();
        assert_eq!((loaded.format, loaded.notices), (Format::Text, vec![]), "{text:?}");
    }
}

#[test]
fn a_file_may_hold_several_maps() {
    let expected = [Board::sokoban("@$."), Board::sokoban("@|$|.")];
    assert_eq!(boards("1 3\nSBT\n3 1\nS\nB\nT\n0 0"), expected);
    assert_eq!(boards("@%*\n\n@\n%\n*"), expected);
    assert_eq!(boards(".@\n\n%*\n\n\n\n%*\n\n@."), [Board::sokoban(" @|$."), Board::sokoban("$.|@ ")]);
}

#[test]
fn the_rows_decide_a_maps_size_and_a_slip_is_named() {
    assert_eq!(attempt("9 9\n@%*").unwrap().notices, [Notice::SizeIgnored { line: 1, height: 1, width: 3 }]);
    assert_eq!(faults("3 4\n....\n@%*\n...."), [Fault::RowLength { line: 3, found: 3, expected: 4 }]);
    assert_eq!(faults("3 4\n....\n@%*.\n..o."), [Fault::BadCell { line: 4, text: "o".into() }]);
}

#[test]
fn dots_and_stars_are_never_guessed_at() {
    assert_eq!(refusal("#####\n#@.*#\n#####"), (Cause::XsbOrSquirrelMap, None));
    assert_eq!(boards("3 5\n#####\n#@.*#\n#####"), [Board::sokoban("#####|#@ .#|#####")]);
    assert_eq!(boards("#####\n#@.*#\n#####\nTitle: a"), [Board::sokoban("#####|#@.*#|#####")]);
    assert_eq!(boards("######\n#@ .*#\n######"), [Board::sokoban("######|#@ .*#|######")]);
}

#[test]
fn a_maze_is_read_however_it_was_typed() {
    let texts = [
        "3 3\n0 1 0\n0 0 0 \n1 1 0",
        "3 3\n\n010\n000\n110\n",
        "3\n010\n000\n110",
        "0 1 0\n0 0 0\n1 1 0",
        "3 3\n\n0 1 0\n\n0 0 0\n\n1 1 0\n\n1 1\n\n3 3",
        "3 3\n010\n000\n110\n1 1 3 3",
        "3 3\n010\n000\n110\n0 0",
        "int maze[3][3] = {\n0, 1, 0,\n0, 0, 0,\n1, 1, 0,\n};",
    ];
    for text in texts {
        assert_eq!(boards(text), [Board::maze("@# |   |##.")], "{text:?}");
    }
    assert_eq!(boards("2 2\n0 0\n1 0\n1 2\n1 1"), [Board::maze(".@|# ")]);
    assert_eq!(boards("1 3\n000\n2 2\n0 1\n0 0\n2 3\n010\n000"), ["@ .", "@#| .", "@# |  ."].map(Board::maze));
    assert_eq!(
        boards("1 1\n1")[0].squares().unwrap()[Cell::new(0, 0)],
        Square::WALL | Square::SQUIRREL | Square::TARGET
    );
}

#[test]
fn a_broken_maze_is_named_precisely() {
    let wrong_size = |rows, columns, height, width| vec![Fault::WrongSize { line: 1, rows, columns, height, width }];
    assert_eq!(faults("3 3\n0 0 0\n0 0 0"), wrong_size(3, 3, 2, 3));
    assert_eq!(faults("2 3\n0 0 0\n0 0 0\n0 0 0"), wrong_size(2, 3, 3, 3));
    assert_eq!(faults("2 4\n000\n000"), wrong_size(2, 4, 2, 3));
    assert_eq!(faults("3 3\n0 0 0\n0 0 0 1\n0 0 0"), [Fault::RowLength { line: 3, found: 4, expected: 3 }]);
    assert_eq!(faults("3 3\n0 0 0\n0 1\n0 0 0"), [Fault::RowLength { line: 3, found: 2, expected: 3 }]);
    assert_eq!(faults("3 3\n0 0 0\n0 0 0\n0 1"), [Fault::RowLength { line: 4, found: 2, expected: 3 }]);
    assert_eq!(faults("3 3\n0 1\n0 0 0\n0 0 0"), [Fault::RowLength { line: 2, found: 2, expected: 3 }]);
    assert_eq!(faults("2 3\n0 2 0\n0 0 0"), [Fault::BadCell { line: 2, text: "2".into() }]);
    assert_eq!(faults("2 3\n0 0 0\n0 o 0"), [Fault::BadCell { line: 3, text: "o".into() }]);
    assert_eq!(faults("2 3\n000\n000\n1 1\n3 2"), [Fault::OutsideMaze { line: 5, row: 3, column: 2 }]);
    assert_eq!(faults("2 3\n000\n000\n0 0\n1 2"), [Fault::OutsideMaze { line: 4, row: 0, column: 0 }]);
    assert_eq!(faults("2 3\n000\n000\n2 2"), [Fault::Incomplete { line: 4 }]);
}

#[test]
fn tiles_are_read_however_they_were_typed() {
    let board = Board::tiles(3, &[2, 3, 4, 1, 5, 0, 7, 6, 8]);
    let texts = [
        "2 3 4 1 5 x 7 6 8",
        "2,3,4,1,5,0,7,6,8\n",
        "23415X768",
        "2 3 4\n1 5 _\n7 6 8",
        "234\n15x\n768",
        "3 3\n2 3 4\n1 5 0\n7 6 8",
        "3\n2 3 4\n\n1 5 0\n\n7 6 8",
        "[[2,3,4],[1,5,0],[7,6,8]]",
        "2,3,4\n,,\n1,5,0\n7,6,8",
        "2.0;3.0;4.0\n1E+00;5.0;0.0\n7.0;6.0;8.0",
    ];
    for text in texts {
        assert_eq!(boards(text), std::slice::from_ref(&board), "{text:?}");
    }
    assert_eq!(boards("2\n23415x768\n23415x768"), [board.clone(), board]);
    assert_eq!(boards("2 3\n1 0\n\n2 2\n2 3\n1 0"), vec![Board::tiles(2, &[2, 3, 1, 0]); 2]);
    assert_eq!(boards("2 3\n1 2 3 4 5 x"), [Board::tiles(3, &[1, 2, 3, 4, 5, 0])]);
    assert_eq!(boards("3 2\n1 0\n4 5"), [Board::tiles(2, &[3, 2, 1, 0, 4, 5])]);
}

#[test]
fn broken_tiles_are_named_precisely() {
    assert_eq!(
        faults("1 2 3 4 5 5 7 8 x"),
        [Fault::RepeatedTile { tile: 5, count: 2 }, Fault::MissingTile { tile: 6 }]
    );
    assert_eq!(faults("1 2 3 4 5 6 7 8 9"), [Fault::NoBlank, Fault::TileTooHigh { tile: 9, highest: 8 }]);
    assert_eq!(faults("1 2 3 4 5 6 7 x"), [Fault::TileCount { line: 1, count: 8 }]);
    assert_eq!(faults("1 2 3 4 y 6 7 8 x"), [Fault::BadCell { line: 1, text: "y".into() }]);
    assert_eq!(faults("1 2 3\n4 5\n7 8 x"), [Fault::RowLength { line: 2, found: 2, expected: 3 }]);
    assert_eq!(faults("1 2\n4 5 6\n7 8 x"), [Fault::RowLength { line: 1, found: 2, expected: 3 }]);
    assert_eq!(
        faults("4 4\n1 2 3\n4 5 6\n7 8 x"),
        [Fault::WrongSize { line: 1, rows: 4, columns: 4, height: 3, width: 3 }]
    );
    assert_eq!(faults("1 2 3 4 5 6\n7 8 9 10 11 x"), [Fault::TilesSize { width: 6, height: 2 }]);
}

#[test]
fn typed_tiles_may_have_faults_but_not_slips() {
    assert_eq!(Board::Tiles(read_tiles("1 1\r\n3 x").unwrap()), Board::tiles(2, &[1, 1, 3, 0]));
    assert_eq!(read_tiles("1 2\nthree x"), Err(Cause::BadTile { text: "three".into() }.at(2)));
    assert_eq!(read_tiles("1 2 3 4 x"), Err(Cause::TileCount { count: 5 }.at(1)));
    assert_eq!(read_tiles("1 2 3\n4 5 6\n7 x"), Err(Cause::TileRowLength { found: 2, expected: 3 }.at(3)));
    assert_eq!(read_tiles(" "), Err(Cause::NoLevel.into()));
}

#[test]
fn each_kind_is_written_in_its_own_form() {
    let boards = [Board::sokoban("@$.|#  "), Board::maze("@#| ."), Board::maze(". @"), Board::tiles(2, &[1, 2, 0, 3])];
    let written = write(&Collection::new(boards.map(Level::new).into()), Format::Text).unwrap();
    assert_eq!(
        String::from_utf8(written).unwrap(),
        "2 3\n@%*\n#..\n\n2 2\n0 1\n0 0\n\n1 3\n0 0 0\n1 3\n1 1\n\n1 2\nx 3\n"
    );
    let box_on_target = Collection::new(vec![Level::new(Board::sokoban("@*"))]);
    assert_eq!(write(&box_on_target, Format::Text), Err(Cause::NothingToWrite.into()));
}

#[test]
fn sizes_and_tiles_have_other_spellings() {
    for size in ["2x3", "3 × 2", "2*3", "2\n3", "2,,\n3,,"] {
        assert_eq!(boards(&format!("{size}\n0 1 0\n0 0 0")), [Board::maze("@# |  .")], "{size:?}");
    }
    let board = Board::tiles(3, &[1, 2, 3, 4, 0, 5, 6, 7, 8]);
    let texts = [
        "(1, 2, 3, 4, 0, 5, 6, 7, 8)",
        "((1,2,3),(4,0,5),(6,7,8))",
        "1-2-3\n4-0-5\n6-7-8",
        "1 2 3\n4 __ 5\n6 7 8",
        "3x3\n1 2 3\n4 * 5\n6 7 8",
        "123\n4x5\n678",
        "1,2,3\n4,,5\n6,7,8",
        "start = (1, 2, 3, 4, 0, 5, 6, 7, 8)",
        "12.  1 2 3 4 0 5 6 7 8   14 22 1803",
        "１　２　３\n４　０　５\n６　７　８",
    ];
    for text in texts {
        assert_eq!(boards(text), std::slice::from_ref(&board), "{text:?}");
    }
    assert_eq!(titles("8  1 2 3 4 0 5 6 7 8\n9: 1 2 3 4 0 5 6 7 8"), ["8", "9"]);
}

#[test]
fn a_goal_in_the_file_is_the_levels_goal() {
    let expected = Board::tiles(3, &[2, 8, 3, 1, 6, 4, 7, 0, 5]);
    let expected = expected.with_goal(read_tiles("1238x4765").unwrap());
    let texts = [
        "Start:\n2 8 3\n1 6 4\n7 0 5\n\nGoal state:\n1 2 3\n8 0 4\n7 6 5",
        "goal = [1,2,3,8,0,4,7,6,5]\ninitial = [2,8,3,1,6,4,7,0,5]",
        "start = [[2,8,3],\n [1,6,4],\n [7,0,5]]\ngoal_state = [[1,2,3],[8,0,4],[7,6,5]]",
    ];
    for text in texts {
        assert_eq!(boards(text), std::slice::from_ref(&expected), "{text:?}");
    }
    assert_eq!(faults("1 2\n3 x\nGoal\n1 1\n3 x"), [Fault::BadGoal]);
}

#[test]
fn other_numbers_are_no_tiles() {
    for text in ["3 6\n14 1 1 1 2 1 3\n1 2 4\n2 2", "10 20 30\n\n11 21 31\n\n12 22 32", &"7 7 7 7\n".repeat(2000)] {
        assert_eq!(refusal(text), (Cause::NoLevel, None));
    }
}

#[test]
fn the_last_of_a_series_is_no_goal_and_a_goal_after_one_is_told() {
    let series = |last: &str| format!("Start\n1 2\nx 3\n\nMiddle\nx 2\n1 3\n\n{last}\n2 x\n1 3");
    assert_eq!(titles(&series("Final")), ["Start", "Middle", "Final"]);
    assert_eq!(attempt(&series("Goal")).unwrap().notices, [Notice::GoalOfOne { line: 9 }]);
    assert_eq!(titles("Start\n1 2\nx 3\n\nFinal\nx 2\n1 3"), ["Start"]);
}
