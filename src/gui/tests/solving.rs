use super::*;
use crate::solver::{Method, Objective};
use crate::workbench::{Command, Urgency, Verdict};

/// Far too much for breadth-first search.
const HALL: &str =
    "@           |  $ $ $ $   |            |  $ $ $ $   |            |            |            |  ........  ";

fn in_the_hall() -> User {
    let mut user = User::at_first_launch();
    user.keys(&[Key::V]);
    user.bench_mut().intend(Intent::Example(Collection::new(vec![Level::new(Board::sokoban(HALL))]), 0));
    user.settle();
    user
}

#[test]
fn the_first_launch_shows_the_classic_example_and_then_sleeps() {
    let mut user = User::at_first_launch();
    user.expect("Fewest pushes: 5 ·");
    user.expect("Fewest moves: 12 · proved");
    for _ in 0..20 {
        user.frame([]);
    }
    assert_eq!(user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay, Duration::MAX);
}

#[test]
fn a_solution_is_stepped_played_clicked_and_copied() {
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F5]);
    user.expect("Fewest moves · proved · breadth-first search");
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
    user.click("Copy the moves");
    assert_eq!(user.clipboard, "rRR");
    user.expect_rows(CORRIDOR);
}

#[test]
fn stop_and_limits_are_never_called_unsolvable() {
    let mut user = in_the_hall();
    user.frame(User::key_events(Modifiers::NONE, Key::F5));
    user.wait_until(|user| user.bench().level.progress().is_some_and(|progress| progress.statistics.expanded > 0));
    user.keys(&[Key::Escape]);
    user.expect("Not decided: stopped by you");

    user.bench_mut().settings.memory_limit_mib = 16;
    user.keys(&[Key::F5]);
    user.expect("Not decided: memory limit reached");
    user.expect("Needs at least");
    assert!(!user.sees("No solution"));
    (user.bench_mut().settings.objective, user.bench_mut().settings.memory_limit_mib) = (Objective::Any, 2048);
    user.click("Try the automatic method");
    user.expect("Fewest moves: ");
    assert_eq!(user.bench().settings.method, Method::Bfs);
}

#[test]
fn an_edit_cancels_the_search() {
    let mut user = in_the_hall();
    user.frame(User::key_events(Modifiers::NONE, Key::F5));
    assert!(user.bench().level.searches.is_running());
    user.stroke(&[(5, 5)]);
    assert!(!user.bench().level.searches.is_running() && *user.bench().level.verdict() == Verdict::default());
}

#[test]
fn the_verdict_follows_each_edit_and_leaves_the_history_alone() {
    let mut user = User::with(CORRIDOR);
    assert!(!user.bench().document.can_undo());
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
    user.click("Shorten for moves");
    user.expect("Shortened from 5 moves · 2 pushes to 3 moves · 2 pushes.");

    user.click("Level");
    user.fill("Name of solution 1", "Scenic");
    user.click("Show solution 1");
    user.expect("Move 0 of 5");
    user.stroke(&[(1, 2)]);
    user.expect("Does not work: move 2 is blocked");
    assert_eq!(user.bench().document.level().solutions[0].name, "Scenic");
    user.click("Delete solution 1");
    assert!(user.bench().document.level().solutions.is_empty());
}

#[test]
fn a_panic_in_a_job_becomes_a_message() {
    let mut user = User::with(CORRIDOR);
    let _job =
        user.bench().scheduler.spawn::<()>(Urgency::Bulk, |worker| worker.on_all_cores(|| panic!("out of acorns")));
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
    user.bench_mut().settings.time_limit_seconds = 0.0;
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
    user.expect("Click to put it down");
    user.keys(&[Key::Escape]);
    user.expect("stopped by you");

    for command in [Command::Solve, Command::CountSolutions] {
        let mut user = in_a_long_search(&[command, Command::Play]);
        user.bench_mut().press(crate::editor::Point::new(1, 2), false);
        assert!(user.bench().mode().game().unwrap().held().is_some());
        user.keys(&[Key::Escape]);
        assert!(user.bench().level.progress().is_none() && !user.bench().level.verdict().is_unsolvable());
    }

    let mut user = in_a_long_search(&[Command::Play, Command::SolveFromHere]);
    user.bench_mut().press(crate::editor::Point::new(1, 2), false);
    user.bench_mut().run(Command::Stop);
    assert!(!user.bench().mode().play().unwrap().is_thinking());
}

#[test]
fn solving_the_rest_keeps_to_the_time_limit() {
    let mut user = in_the_hall();
    user.bench_mut().settings.time_limit_seconds = 1e-9;
    user.keys(&[Key::F6]);
    user.click("Solve rest");
    user.expect("No solution was found in time");
}
