//! The Learn workspace: the lessons, stepping through a search, the wave, and comparing searches.

use egui_kittest::kittest::NodeT;
use strum::VariantArray;

use super::*;
use crate::picture::{Arrival, Mark};
use crate::solver::Method;
use crate::workbench::Lesson;

fn using(board: Board, method: Method) -> User {
    let mut user = User::with_boards([board]);
    user.pick(Choice::StudyMethod(method));
    user
}

#[test]
fn the_methods_are_compared_and_the_table_copies() {
    let mut user = User::with_boards([Board::maze(".  @ |#    ")]);
    user.by_palette("compare searches");
    user.click("Breadth-first, no visited set");
    user.click("Copy as CSV");
    let rows: Vec<Vec<&str>> = user.clipboard.lines().map(|line| line.rsplitn(7, ',').collect()).collect();
    let column = |from_right: usize| Vec::from_iter(rows.iter().map(|row| row[from_right]));
    let names = [
        "Method",
        "Breadth-first",
        "Depth-first",
        "Bidirectional",
        "A*: Manhattan distance",
        "\"Breadth-first, no visited set\"",
    ];
    assert_eq!(column(6), names);
    assert_eq!(column(5), ["Result", "optimal", "not proved optimal", "optimal", "optimal", "optimal"]);
    assert_eq!(column(4), ["Moves", "3", "5", "3", "3", "3"]);
    user.click("Copy as Markdown");
    assert!(
        user.clipboard.contains("|---|---|--:|--:|--:|--:|--:|\n| Breadth-first | optimal | 3 | "),
        "{}",
        user.clipboard
    );
}

#[test]
fn the_stepper_goes_back_plays_and_shows_the_parents() {
    let mut user = using(Board::maze("@  | # |  ."), Method::AStar);
    user.keys(&[Key::N; 3]);
    user.expect("f = 4: g = 1 so far, and at least h = 3 to go");
    user.expect("#0 ↓ #2");
    user.expect("#3 · g 2 + h 2 = f 4");
    let on_chain = Mark::Wave { squirrel: Some(Arrival::Now), boxes: None };
    assert_eq!(user.marked(on_chain), [(0, 0), (1, 0)]);
    user.keys(&[Key::ArrowLeft]);
    assert_eq!(user.marked(on_chain), [(0, 0)]);
    user.expect("Priority queue: lowest f, then lowest h, then newest (2 waiting)");
    user.keys(&[Key::Space]);
    user.expect("Goal found at depth 4");
}

#[test]
fn the_stepper_starts_again_with_another_method() {
    let mut user = using(Board::maze("@  | # |  ."), Method::Bfs);
    user.keys(&[Key::N; 3]);
    user.expect("Queue, front first");
    user.click("Method");
    user.click("Depth-first");
    user.expect("Stack, top first (1 waiting)");
    user.keys(&[Key::End]);
    user.expect("which may not be optimal");
}

#[test]
fn the_stepper_names_parity_and_not_an_empty_queue() {
    let mut user = using(Board::tiles(2, &[2, 1, 3, 0]), Method::Bfs);
    user.keys(&[Key::N]);
    user.expect("No solution, proved without a search");
    assert!(!user.sees("The frontier is empty"));
}

#[test]
fn switches_that_a_method_ignores_are_disabled() {
    for (method, expected) in [(Method::Bfs, [true, true]), (Method::Bidirectional, [false, true])] {
        let mut user = using(Board::sokoban(CORRIDOR), method);
        user.keys(&[Key::N]);
        let is_enabled = |name| !user.harness.get_by_label(name).accesskit_node().is_disabled();
        assert_eq!(["Visited set", "Dead-end filling"].map(is_enabled), expected, "{method:?}");
    }
}

#[test]
fn the_automatic_method_says_what_it_counts() {
    let mut user = User::with(CORRIDOR);
    user.pick(Choice::Method(Method::Auto));
    user.keys(&[Key::F5]);
    user.expect("counts box positions");
}

#[test]
fn learn_opens_on_the_lessons_and_leaves_my_file_as_it_is() {
    let mut user = User::with(CORRIDOR);
    user.stroke(&[(1, 1)]);
    let mine = rows_of(user.board());
    user.click("Learn");
    for &lesson in Lesson::VARIANTS {
        user.expect(&lesson.explanation());
        assert_ne!(user.bench().entry().level.board, *user.board());
        user.keys(&[Key::PageDown]);
    }
    user.stroke(&[(1, 1)]);
    user.click("1");
    user.expect("Level 1");
    assert_eq!(rows_of(&user.bench().entry().level.board), mine);
    user.click("Design");
    user.expect_shown(&mine);
    user.chord(CTRL, Key::Z);
    user.expect_rows(CORRIDOR);
}

#[test]
fn each_comparing_lesson_shows_its_point_at_once() {
    let mut user = User::at_first_launch();
    let cases = [
        (Lesson::VisitedSet, ["33", "16,007"]),
        (Lesson::DeadEnds, ["494", "1,893"]),
        (Lesson::DepthFirst, ["3", "49"]),
        (Lesson::AStar, ["330", "26"]),
        (Lesson::Heuristics, ["24,569", "313"]),
    ];
    for (lesson, figures) in cases {
        user.bench_mut().choose(Choice::Lesson(lesson));
        user.wait_until(|user| figures.iter().all(|figure| user.texts().iter().any(|(_, text)| text == figure)));
    }
}

#[test]
fn a_pasted_maze_takes_the_place_of_the_lesson_and_gets_a_file_of_its_own() {
    let mut user = User::at_first_launch();
    user.click("Learn");
    user.send([Event::Paste("#####\n#S  #\n# #E#\n#####\n".into())]);
    assert_eq!((user.bench().lesson(), user.bench().document().entries().len()), (None, 1));
    user.click("Run to end");
    user.expect("Goal found at depth 3");
}

#[test]
fn the_search_advances_one_state_at_a_time_with_its_statistics_explained() {
    let mut user = User::with_boards([Board::maze("@  | # |  .")]);
    user.keys(&[Key::N]);
    user.click("Next state");
    user.expect("Right: queued as #1");
    user.expect("Queue, front first (2 waiting)");
    assert_eq!(user.marked(Mark::Waiting), [(0, 1), (1, 0)]);
    user.keys(&[Key::N]);
    user.expect("Left: already visited as #0");
    assert_eq!([user.figures("States expanded"), user.figures("Duplicates skipped")], [["2"], ["1"]]);
    for meaning in ["Current path", "In the frontier", "Just queued", "Already visited"] {
        user.expect(meaning);
    }
    user.point_at("Duplicates skipped");
    user.expect("Moves that led to a state that was already visited.");
    user.keys(&[Key::N; 6]);
    user.expect("Goal found at depth 4");
}

#[test]
fn the_stepper_finishes_the_hardest_eight_puzzle() {
    let mut user = using(Board::tiles(3, &[8, 6, 7, 2, 5, 4, 3, 0, 1]), Method::Bfs);
    user.keys(&[Key::N, Key::F5]);
    user.expect("Goal found at depth 31");
    assert!(user.bench().playhead().unwrap().len() > 181_000);
}

#[test]
fn the_wave_goes_depth_by_depth() {
    let mut user = User::with_boards([Board::maze("@  | # |  ."), Board::tiles(3, &[1, 2, 3, 4, 5, 0, 7, 8, 6])]);
    user.run(Command::ShowWave);
    user.keys(&[Key::Home, Key::ArrowRight]);
    user.expect("Depth 1 of 4");
    assert_eq!(user.marked(Mark::Wave { squirrel: Some(Arrival::Now), boxes: None }), [(0, 1), (1, 0)]);
    user.keys(&[Key::PageDown, Key::End]);
    user.expect("New states at this depth: 3");
}

#[test]
fn filled_dead_ends_show_while_their_switch_is_on_and_the_switch_stays_in_learn() {
    let mut user = User::with("#######|#@$ .*#|# #####|#######");
    user.keys(&[Key::N]);
    assert_eq!(user.marked(Mark::DeadEnd), [(2, 1)]);
    user.click("Dead-end filling");
    assert_eq!(user.marked(Mark::DeadEnd), []);
    user.click("Design");
    user.keys(&[Key::F5]);
    assert!(user.bench().level().searches().last().unwrap().options.optimisations.fill_dead_ends);
}

#[test]
fn the_trace_and_the_chart_are_exported() {
    let mut user = using(Board::maze("@ |#."), Method::AStar);
    user.keys(&[Key::N]);
    user.click("Export trace…");
    user.choose(&user.path("trace"));
    let expected = "step,state,parent,depth,h,f,row,column,frontier,neighbours\n\
        1,0,,0,2,2,1,1,1,r: queued 1\n\
        2,1,0,1,1,2,1,2,1,l: seen 0; d: queued 2\n\
        3,2,1,2,0,2,2,2,0,goal\n";
    assert_eq!(std::fs::read_to_string(user.path("trace.csv")).unwrap(), expected);

    user.click("Compare");
    user.click("Log scale");
    for (format, name) in [("SVG", "chart.svg"), ("PNG", "chart.png")] {
        user.click("Export chart…");
        user.click(format);
        user.click("Export…");
        user.choose(&user.path(name));
    }
    let svg = std::fs::read_to_string(user.path("chart.svg")).unwrap();
    assert!(
        [">States expanded, on a log scale<", ">Depth-first<", ">10<"].iter().all(|text| svg.contains(text)),
        "{svg}"
    );
    assert!(std::fs::read(user.path("chart.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_searches_that_i_compare_on_my_level_outlast_a_lesson() {
    let mut user = User::with_boards([Board::maze(".  @ |#    ")]);
    user.run(Command::Compare);
    let chosen = |user: &User| user.bench().stage().comparison().unwrap().chosen().len();
    let check_box = user.harness.get_by_role_and_label(Role::CheckBox, "Depth-first").rect().center();
    user.drag_through(PointerButton::Primary, &[check_box]);
    user.pick(Choice::Lesson(Lesson::AStar));
    assert_eq!(chosen(&user), 2);
    user.click("Use my level instead");
    assert_eq!(chosen(&user), 3);
}
