use super::*;
use crate::analysis::Verdict;
use crate::solver::{Method, Objective};
use crate::workbench::Urgency;

/// Far too much for breadth-first search.
const HALL: &str =
    "@           |  $ $ $ $   |            |  $ $ $ $   |            |            |            |  ........  ";

fn in_the_hall() -> User {
    let mut user = User::at_first_launch();
    user.keys(&[Key::V]);
    user.install(Collection::new(vec![Level::new(Board::sokoban(HALL))]));
    user.settle();
    user
}

#[test]
fn the_first_launch_opens_the_collection_to_play_and_then_sleeps() {
    let mut user = User::at_first_launch();
    user.expect("Solvable");
    user.run(Command::Play);
    assert_eq!(user.bench().document().about(crate::editor::Subject::Collection).title, "Winter hoard");
    user.run(Command::Design);
    for _ in 0..20 {
        user.frame([]);
    }
    assert_eq!(user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay, Duration::MAX);
}

#[test]
fn a_solution_is_stepped_played_clicked_and_copied() {
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F5]);
    user.expect("Fewest moves · optimal · breadth-first search");
    user.expect("States expanded");
    user.click("Step forward");
    user.keys(&[Key::ArrowRight]);
    user.expect_shown("#######|#     #|#  @$.#|#     #|#######");
    user.expect("Move 2 of 3");
    user.keys(&[Key::Home, Key::Space]);
    assert_eq!(user.past(), "rRR");
    let list = user.harness.get_by_label("Move list").rect();
    user.drag_through(PointerButton::Primary, &[list.left_center() + eframe::egui::vec2(5.0, 0.0)]);
    assert_eq!(user.past(), "r");
    user.click("Timeline");
    assert_eq!(user.past(), "rR");
    user.click("Copy moves");
    assert_eq!(user.clipboard, "rRR");
    user.expect_rows(CORRIDOR);
}

#[test]
fn stop_and_limits_are_never_called_unsolvable() {
    let mut user = in_the_hall();
    user.frame(User::key_events(Modifiers::NONE, Key::F5));
    user.wait_until(|user| user.bench().level().progress().is_some_and(|progress| progress.statistics.expanded > 0));
    user.keys(&[Key::Escape]);
    user.expect("Search ended: cancelled");

    user.pick(Choice::MemoryLimitMib(16));
    user.pick(Choice::Method(Method::Auto));
    user.pick(Choice::TimeLimitSeconds(0.05));
    user.keys(&[Key::F5]);
    assert!(user.sees("Search ended: ") || user.sees("not proved optimal"));
    assert!(!user.sees("No solution"));
}

#[test]
fn where_breadth_first_search_has_no_hope_solve_goes_on_by_itself_and_says_so() {
    let mut user = in_the_hall();
    user.pick(Choice::Objective(Objective::Any));
    user.pick(Choice::MemoryLimitMib(16));
    user.keys(&[Key::F5]);
    user.expect("Solve switched to the automatic method");
    assert!(user.bench().timeline().is_some());
    assert_eq!(user.bench().settings().method, Method::Bfs);
    assert!(!User::solving(CORRIDOR).sees("automatic method"));
}

#[test]
fn a_solution_is_drawn_only_once_its_level_is_solved_or_edited() {
    let mut user = User::with_boards([CORRIDOR, "#####|#@$.#|#####", "######|#@ $.#|######"].map(Board::sokoban));
    let is_drawn = |user: &User| user.bench().solution_trails().is_some() || user.sees("Move list");
    user.expect("Solvable");
    assert!(!is_drawn(&user));
    user.keys(&[Key::F5]);
    assert!(is_drawn(&user));
    user.keys(&[Key::PageDown]);
    assert!(!is_drawn(&user));
    user.stroke(&[(0, -1)]);
    assert!(is_drawn(&user));
    user.keys(&[Key::PageDown]);
    assert!(!is_drawn(&user));
}

#[test]
fn an_edit_cancels_the_search() {
    let mut user = in_the_hall();
    user.frame(User::key_events(Modifiers::NONE, Key::F5));
    assert!(user.bench().level().searches().is_running());
    user.stroke(&[(5, 5)]);
    assert!(!user.bench().level().searches().is_running() && *user.bench().level().verdict() == Verdict::default());
}

#[test]
fn the_verdict_follows_each_edit_and_leaves_the_history_alone() {
    let mut user = User::with(CORRIDOR);
    assert!(!user.bench().document().can_undo());
    let harmless = user.position((1, 1));
    user.frame([Event::PointerMoved(harmless), User::button_event(harmless, PointerButton::Primary, true)]);
    user.expect("Fewest moves: 3 ·");
    user.send([User::button_event(harmless, PointerButton::Primary, false)]);
    user.stroke(&[(2, 4)]);
    user.expect("No solution");
    assert!(user.bench().timeline().is_none());
    user.chord(CTRL, Key::Z);
    user.chord(SHIFT, Key::V);
    user.expect("Spoilers are hidden.");
    assert!(!user.sees("3 moves") && user.bench().timeline().is_none());
}

#[test]
fn pasted_moves_are_replayed_shortened_stored_named_and_deleted() {
    let mut user = User::with(CORRIDOR);
    user.send([Event::Paste("urd2r".into())]);
    assert_eq!(user.past(), "urdRR");
    user.chord(CTRL, Key::B);
    user.click("Optimise moves");
    user.expect("Optimised from 5 moves · 2 pushes to 3 moves · 2 pushes.");

    user.click("Details");
    user.fill("Name of solution 1", "Scenic");
    user.click("Show solution 1");
    user.expect("Move 0 of 5");
    user.stroke(&[(1, 2)]);
    user.expect("Invalid: move 2 is blocked");
    assert_eq!(user.bench().document().level().solutions[0].name, "Scenic");
    user.click("Delete solution 1");
    assert!(user.bench().document().level().solutions.is_empty());
}

#[test]
fn a_panic_in_a_job_becomes_a_message() {
    let mut user = User::with(CORRIDOR);
    let _job =
        user.bench().scheduler().spawn::<()>(Urgency::Bulk, |worker| worker.on_all_cores(|| panic!("out of acorns")));
    user.settle();
    user.expect("out of acorns");
    user.click("Close");
    user.keys(&[Key::F5]);
    user.expect("breadth-first search");
}

#[test]
fn solve_waits_for_a_large_boards_facts() {
    let mut user =
        User::with_boards([crate::editor::blank_board(crate::puzzle::Kind::Maze, crate::grid::Size::new(1024, 1024))]);
    user.send(
        [(CTRL, Key::R), (Modifiers::NONE, Key::F5)].into_iter().flat_map(|(held, key)| User::key_events(held, key)),
    );
    user.expect("Fewest moves: 2046 ·");
    user.expect("breadth-first search");
}

/// With no time limit, and a level that no search proves optimal.
fn in_a_long_search(commands: &[Command]) -> User {
    let mut user = in_the_hall();
    user.bench_mut().choose(Choice::TimeLimitSeconds(0.0));
    for &command in commands {
        user.bench_mut().run(command);
    }
    user
}

#[test]
fn the_first_stop_ends_the_search_whatever_the_pointer_holds() {
    let mut user = in_a_long_search(&[Command::Solve]);
    user.bench_mut().run(Command::SelectAll);
    user.frame([Event::Copy]);
    user.frame([Event::Paste(user.clipboard.clone())]);
    user.frame([]);
    user.expect("Click to place");
    user.keys(&[Key::Escape]);
    user.expect("cancelled");

    for command in [Command::Solve, Command::CountSolutions] {
        let mut user = in_a_long_search(&[command, Command::Play]);
        user.bench_mut().press(crate::editor::Point::new(1, 2), false);
        assert!(user.bench().player().game().unwrap().hand().held().is_some());
        user.keys(&[Key::Escape]);
        assert!(user.bench().level().progress().is_none() && !user.bench().level().verdict().is_unsolvable());
    }

    let mut user = in_a_long_search(&[Command::Play, Command::FinishLevel]);
    user.bench_mut().press(crate::editor::Point::new(1, 2), false);
    user.bench_mut().run(Command::Stop);
    assert!(!user.bench().player().play().unwrap().is_thinking());
}

#[test]
fn solving_the_rest_keeps_to_the_time_limit() {
    let mut user = in_the_hall();
    user.bench_mut().choose(Choice::TimeLimitSeconds(1e-9));
    user.keys(&[Key::F6]);
    user.chord(SHIFT, Key::H);
    user.expect("No solution was found in time");
}
