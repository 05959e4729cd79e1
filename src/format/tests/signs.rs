use super::*;
use crate::format::{ErrorKind, Notice, Signs};

const MAZE: &str = "#######|#@  # #|### # #|#    .#|#######";
const HALL: &str = "#######|#@ $ .#|#     #|#######";

/// `rows` with the characters of `signs` for wall, floor, squirrel, target and box.
fn drawn(rows: &str, signs: &str) -> Vec<Vec<String>> {
    let sign = |xsb| signs.chars().nth("# @.$".find(xsb).unwrap()).unwrap().to_string();
    rows.split('|').map(|row| row.chars().map(sign).collect()).collect()
}

/// The rows as people keep them: bare, in spreadsheets, in comments and in programs.
fn wrappings(rows: &[Vec<String>]) -> Vec<String> {
    let wrap = |[first, cells, between, last]: [&str; 4]| {
        format!("{first}{}{last}", Vec::from_iter(rows.iter().map(|row| row.join(cells))).join(between))
    };
    let forms = [
        ["", "", "\n", ""],
        ["\u{feff}A title\r\n", "", "\r\n", "\r\n"],
        ["", "", "\n\n", "\n"],
        ["", ",", "\r\n", "\r\n,,,,,,\r\n"],
        ["", " ", "\n", "\n"],
        ["", ";", "\n", "\n"],
        ["", "\t", "\n", "\n"],
        ["\"", "\",\"", "\"\n\"", "\"\n"],
        ["// ", "", "\n// ", "\n\nint main();"],
        ["{\"name\": \"hall\", \"rows\": [\"", "", "\", \"", "\"]}"],
        ["level = [\n  '", "", "',\n  '", "',\n]\nprint(level)"],
        ["String map = \"", "", "\\n\" +\n  \"", "\";"],
        ["char map[9][9] = {\n{'", "', '", "'},\n{'", "'}};"],
    ];
    forms.map(wrap).into()
}

fn with_signs(text: &str, signs: &str) -> Result<Vec<Board>, Error> {
    let options = ReadOptions { signs: Some(signs.parse()?), ..ReadOptions::default() };
    Ok(read(text.as_bytes(), &options)?.collection.levels.into_iter().map(|level| level.board).collect())
}

#[track_caller]
fn expect_everywhere(rows: &str, all_signs: &[&str], board: &Board) {
    let texts = all_signs.iter().flat_map(|signs| wrappings(&drawn(rows, signs)));
    let misread = |text: String| {
        let read =
            attempt(&text).map(|loaded| Vec::from_iter(loaded.collection.levels.into_iter().map(|level| level.board)));
        (read.as_deref() != Ok(std::slice::from_ref(board))).then(|| {
            format!(
                "{text:?}: {:?}",
                read.map(|boards| Vec::from_iter(boards.iter().map(board_rows))).map_err(|error| error.to_string())
            )
        })
    };
    let misread: Vec<String> = texts.filter_map(misread).collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn mazes_are_read_by_the_usual_conventions() {
    let signs =
        ["# SE", "#.SG", "# AB", "# @.", "10SE", "01SE", "% P.", "W.SE", "X SF", "█ SE", "* se", "#.ST", "# So"];
    expect_everywhere(MAZE, &signs, &Board::maze(MAZE));
}

#[test]
fn a_walled_maze_is_crossed_from_gap_to_gap() {
    let (gaps, ends) = ("# #####|#   # #|### # #|#      |#######", "#@#####|#   # #|### # #|#     .|#######");
    expect_everywhere(gaps, &["# ", "10", "#.", "█ "], &Board::maze(ends));
    assert_eq!(boards("#S###\n#   #\n### #"), [Board::maze("#@###|#   #|###.#")]);
    assert_eq!(boards("+  +--+\n|     |\n+--+  +"), [Board::maze("#@ ####|#     #|####. #")]);
}

#[test]
fn no_end_is_made_up_in_a_wall() {
    let needs_ends = [Fault::MazeStarts { count: 0 }, Fault::MazeExits { count: 0 }];
    for text in ["11111\n10001\n11111", "3 5\n11111\n00001\n11111", "100\n000\n000", "..#.\n.#..\n...."] {
        assert_eq!(faults(text), needs_ends, "{text:?}");
    }
    assert_eq!(attempt("010\n000").unwrap().notices, [Notice::CornersAssumed { line: 1 }]);
}

#[test]
fn sokoban_is_read_where_the_rules_leave_one_meaning() {
    expect_everywhere(HALL, &["# @.$", "#-@.$", "# &.B", "# P.B", "W-@Go", "X @*o"], &Board::sokoban(HALL));
    let two = "#######|#.   .#|# $ $ #|#  @  #|#######";
    expect_everywhere(two, &["10423", "01234"], &Board::sokoban(two));
    assert_eq!(titles("One\n#####\n#&B.#\n#####\n\nTwo\n######\n#& B.#\n######"), ["One", "Two"]);
}

#[test]
fn a_choice_is_left_to_the_user() {
    for text in wrappings(&drawn(HALL, "10423")) {
        let error = attempt(&text).map(|loaded| loaded.collection).unwrap_err();
        assert!(error.kind() == ErrorKind::Ambiguous && error.to_string().contains("`3` (1×)"), "{text:?}: {error}");
        for signs in ["1=#,0=-,2=.,3=$,4=@", "4=@", "4 =@, 0= ,1=#"] {
            assert_eq!(with_signs(&text, signs), Ok(vec![Board::sokoban(HALL)]), "{text:?} with {signs}");
        }
    }
    let maze = wrappings(&drawn(MAZE, "1023")).remove(0);
    assert_eq!(attempt(&maze).unwrap_err().kind(), ErrorKind::Ambiguous);
    assert_eq!(with_signs(&maze, "2=@,3=."), Ok(vec![Board::maze(MAZE)]));
}

#[test]
fn several_arrays_are_several_levels() {
    let text = "maps = [[[1,1,1,1,1],[1,4,3,2,1],[1,1,1,1,1]],\n[\n1,1,1,1,1, // top\n1,4,3,2,1,\n1,1,1,1,1\n]]";
    assert_eq!(with_signs(text, "1=#,2=.,3=$,4=@"), Ok(vec![room(); 2]));
    assert_eq!(boards("maps = [`{}`, `{}`];"), vec![room(); 2]);
    assert_eq!(boards(r######"["#####\n#@$.#\n#####", "#####\n#@$.#\n#####"]"######), vec![room(); 2]);
}

#[test]
fn any_sign_can_be_named_once() {
    assert_eq!(",=#,==$,-1=-".parse::<Signs>().unwrap().to_string(), ",=#,==$,-1=-");
    for bad in ["", "1", "1=", "1=x", "1=#0=-", "1=#,1=-", "wall-sign=#", "1=é"] {
        assert_eq!(bad.parse::<Signs>().unwrap_err().kind(), ErrorKind::Malformed, "{bad:?}");
    }
}

#[test]
fn a_spreadsheet_loses_no_row() {
    for text in ["1,1,1,1\n,,,\n1,S,0,1\n1,0,E,1\n1,1,1,1", "1.0,1,1E+00,1\n1,S,0.0,1\n1,0,E,1\n1,1,1,1"] {
        assert_eq!(boards(text), [Board::maze("####|#@ #|# .#|####")], "{text:?}");
    }
    assert_eq!(attempt("1,#VALUE!,1,1,1\n1,S,0,0,1\n1,0,0,E,1\n1,1,1,1,1").unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn a_suggestion_gives_playable_levels() {
    let texts = [
        "00000\n01110\n01010\n02030\n00000",
        "4 5\n.....\n.PB.X\n.#...\n.....",
        "#######\n#0 * $#\n#     #\n#######",
        "4 7\n2 1\nWWWWWWW\nW.....W\nW.#.X.W\nWWWWWWW",
        "WWWWWWW\nW S CDW\nw     w\nwwwwwww\n\nWWWWWWW\nW s cdW\nw C D w\nwwwwwww",
    ];
    for text in texts {
        let Cause::UnknownSigns { question, .. } = refusal(text).0 else { panic!("no question about {text:?}") };
        let boards = with_signs(text, &question.guess.to_string()).unwrap();
        assert!(boards.iter().all(|board| board.faults().is_empty()), "{text:?}: {}", question.guess);
    }
}

#[test]
fn no_squirrel_and_no_target_is_made_up() {
    for room in ["1020041", "1033201"] {
        let text = format!("1111111\n1000001\n{room}\n1000001\n1111111");
        assert_eq!(attempt(&text).unwrap_err().kind(), ErrorKind::Ambiguous, "{room}");
    }
    assert_eq!(attempt("######\n#    #\n# o .#\n######").unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn a_row_in_other_signs_is_never_left_out() {
    let cut = "########\n#@ $.  #\n##     #\n-#-xyz-#\n-#######";
    assert_eq!(faults(&format!("{{}}\n\n{cut}")), [Fault::BadCell { line: 8, text: "x".into() }]);
    assert_eq!(attempt("00000\n01110\nab0c0\n00000").unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn walls_that_close_the_board_go_before_a_usual_sign() {
    assert_eq!(boards("+++++\n+@#.+\n+++++"), [room()]);
}
