use super::*;
use crate::picture::Mark;

fn playing(rows: &str) -> User {
    let mut user = User::with(rows);
    user.click("Play");
    user
}

#[test]
fn a_win_is_praised_without_telling_the_optimum_and_the_best_is_kept_outside_the_file() {
    let mut user = playing(CORRIDOR);
    user.keys(&[Key::W, Key::D, Key::S, Key::ArrowRight, Key::ArrowRight]);
    user.expect("Level complete!");
    user.expect_win(5);
    assert!(!user.sees("3 moves") && !user.sees("Optimal"));
    user.click("Play again");
    user.keys(&[Key::D; 3]);
    user.expect("Optimal: no solution has fewer moves. New personal best.");
    user.keys(&[Key::R, Key::S, Key::D, Key::W, Key::D, Key::D]);
    user.expect("Your best: 3 moves · 2 pushes · 0:0");
    user.keys(&[Key::F6]);
    user.expect_rows(CORRIDOR);
    assert_eq!(user.bench().record().best_moves.unwrap().letters, "rRR");
    assert!(!user.bench().document().is_modified());
}

#[test]
fn the_best_time_is_kept_and_only_a_game_by_hand_sets_it() {
    let mut user = User::on_samples();
    user.keys(&[Key::F6]);
    let play_slowly = |user: &mut User, letters: &str, frames: usize| {
        for _ in 0..frames {
            user.frame([]);
        }
        user.walk(letters);
    };
    play_slowly(&mut user, "uruur", 600);
    let mut user = user.start_again(false);
    user.walk("drdllll");
    let first = user.bench().record().best_time.unwrap();
    assert!(first >= Duration::from_secs(60), "{first:?}");

    // Redoing the moves takes no time, and earns none.
    user.keys(&[Key::R, Key::ArrowUp, Key::End]);
    user.expect("Level complete!");
    assert_eq!(user.bench().record().best_time, Some(first));
    user.keys(&[Key::R]);
    play_slowly(&mut user, "uruurdrdllll", 0);
    user.expect("New best time.");
    let best = user.bench().record().best_time.unwrap();
    assert!(best < first);
    assert_eq!(user.start_again(true).bench().record().best_time, Some(best));
}

#[test]
fn z_and_u_undo_and_r_restarts() {
    let mut user = playing(CORRIDOR);
    user.walk("urd");
    user.keys(&[Key::Z]);
    assert_eq!(user.past(), "ur");
    user.keys(&[Key::U]);
    assert_eq!(user.past(), "u");
    user.walk("r");
    user.keys(&[Key::R]);
    assert_eq!(user.past(), "");
}

#[test]
fn undo_and_redo_in_play_leave_the_designs_history_alone() {
    let mut user = User::with(CORRIDOR);
    user.stroke(&[(1, 5)]);
    user.keys(&[Key::F6, Key::D, Key::D]);
    for _ in 0..3 {
        user.chord(CTRL, Key::Z);
    }
    user.click("Redo");
    user.expect("Moves: 1");
    user.keys(&[Key::W]);
    assert_eq!(spell(user.bench().timeline().unwrap().steps()), "ru");
    user.keys(&[Key::F6]);
    user.chord(CTRL, Key::Z);
    user.expect_rows(CORRIDOR);
}

#[test]
fn clicks_walk_and_push_by_the_shortest_way() {
    let mut user = playing(CORRIDOR);
    user.stroke(&[(1, 3)]);
    assert_eq!(user.past().len(), 3);
    user.stroke(&[(2, 3)]);
    assert_eq!(user.marked(Mark::Reachable).len(), 14);
    user.stroke(&[(2, 2)]);
    assert_eq!(&user.past()[3..], "rdL");
    user.stroke(&[(2, 2), (2, 5)]);
    user.expect_win(13);
}

#[test]
fn a_fatal_push_is_flagged_until_it_is_undone_or_the_warning_is_off() {
    let mut user = playing(CORRIDOR);
    user.keys(&[Key::W, Key::D, Key::D, Key::S]);
    user.expect("Deadlock at move 4: that box can never reach a target.");
    user.walk("ul");
    user.click("Undo it");
    assert!(!user.sees("Deadlock at") && user.past() == "urr");

    let mut user = playing("#@$ $..#");
    user.keys(&[Key::D]);
    user.expect("a box can no longer move");
    user.click("Game");
    user.click("Warn about deadlocks");
    assert!(!user.sees("Deadlock at"));
}

#[test]
fn a_hint_gives_the_next_push_or_the_way_back() {
    let mut user = playing(CORRIDOR);
    user.point_at("Hint");
    user.expect("It counts as help only if");
    user.click("Hint");
    user.expect("Press Hint again to play it. The level then counts as solved with help.");
    assert!(!user.sees("3 moves"));
    user.keys(&[Key::H]);
    assert_eq!(user.past(), "rR");
    user.keys(&[Key::W, Key::D, Key::S, Key::A, Key::H]);
    user.expect("go back to move 4");
    user.keys(&[Key::H]);
    assert_eq!(user.past(), "rRur");
}

#[test]
fn solving_from_here_finishes_but_is_not_the_users_best() {
    let mut user = playing(CORRIDOR);
    user.keys(&[Key::W]);
    user.chord(SHIFT, Key::H);
    user.expect_win(5);
    assert!(user.bench().record().best_moves.is_none() && user.bench().record().best_with_help.is_some());
}

#[test]
fn mazes_are_walked_and_tiles_slid() {
    let mut user = User::with_boards([Board::maze("@  | # |  ."), Board::tiles(3, &[1, 2, 0, 4, 5, 3, 7, 8, 6])]);
    user.keys(&[Key::F6, Key::ArrowDown]);
    user.stroke(&[(2, 2)]);
    user.expect_win(4);
    user.keys(&[Key::Enter]);
    user.keys(&[Key::ArrowUp]);
    user.stroke(&[(2, 2)]);
    user.expect_win(2);
}

#[test]
fn winning_an_older_design_keeps_the_newer_one_to_redo() {
    let mut user = User::with(CORRIDOR);
    user.stroke(&[(1, 5)]);
    user.chord(CTRL, Key::Z);
    user.keys(&[Key::F6, Key::D, Key::D, Key::D, Key::F6]);
    user.chord(CTRL, Key::Y);
    user.expect_rows("#######|#    ##|#@ $ .#|#     #|#######");
    user.chord(CTRL, Key::Z);
    assert!(user.bench().record().best_moves.is_some());
}

#[test]
fn a_win_by_hints_is_not_the_users_best() {
    let mut user = playing(CORRIDOR);
    user.keys(&[Key::H; 4]);
    user.expect("The solver made some");
    user.expect("0 of 1 solved, 1 more with help");
    assert_eq!(user.bench().record().best_moves, None);
}

#[test]
fn reverse_play_goes_on_where_it_was_left() {
    let mut user = User::with_boards(["#  @.#", CORRIDOR].map(Board::sokoban));
    user.keys(&[Key::F6]);
    user.expect("This level cannot be played yet.");
    user.keys(&[Key::F7, Key::A, Key::F7, Key::PageDown, Key::PageUp, Key::F7]);
    user.expect("Pull the boxes back to the outlined cells.");
    user.expect_shown("# @$.#");
}

#[test]
fn redo_neither_erases_nor_spoils_the_best_play() {
    for key in [Key::R, Key::B] {
        let mut user = User::with("#######|#@  $.#|#######");
        user.chord(CTRL, key);
        user.chord(CTRL, Key::Z);
        user.keys(&[Key::F6, Key::D, Key::D, Key::D, Key::F6]);
        user.chord(CTRL, Key::Y);
        user.keys(&[Key::F6]);
        user.expect_win(3);
        let best = user.bench().record().best_moves.unwrap().letters;
        assert_eq!(best, if key == Key::R { "ddD" } else { "rrR" });
    }
}

#[test]
fn a_game_is_undone_by_move_by_push_or_by_gesture() {
    let mut user = playing("########|#      #|#@ $  .#|########");
    user.stroke(&[(2, 3), (2, 5)]);
    user.stroke(&[(1, 2)]);
    user.keys(&[Key::Backspace]);
    assert_eq!(user.past().len(), 5);
    user.chord(CTRL, Key::Z);
    assert_eq!(user.past(), "rRR");
    user.chord(SHIFT, Key::Backspace);
    assert_eq!(user.past(), "rR");
    user.chord(CTRL | SHIFT, Key::Y);
    user.chord(CTRL, Key::Z);
    assert_eq!(user.past(), "");
    user.chord(CTRL, Key::Y);
    assert_eq!(user.past(), "rRR");
}

#[test]
fn storing_in_play_stores_the_players_moves() {
    let mut user = playing(CORRIDOR);
    user.walk("urdrr");
    user.chord(CTRL, Key::B);
    assert_eq!(spell(&user.bench().level().replays()[0].steps), "urdRR");
}

#[test]
fn a_hint_follows_a_known_solution_with_no_search() {
    let mut user = User::with(CORRIDOR);
    user.bench_mut().choose(Choice::TimeLimitSeconds(1e-9));
    user.keys(&[Key::F6, Key::W, Key::H, Key::H]);
    assert_eq!(crate::puzzle::count_pushes(user.bench().timeline().unwrap().past()), 1);
    user.walk("urrddllul");
    user.keys(&[Key::H]);
    user.expect("The flag marks");
}

#[test]
fn nothing_says_solvable_after_a_fatal_push_even_with_the_panels_open() {
    let mut user = playing(CORRIDOR);
    user.click("Snapshots");
    user.walk("urrd");
    user.expect("Deadlock at");
    assert!(!user.sees("Solvable"));
}

#[test]
fn only_the_solvers_moves_are_said_to_be_the_solvers() {
    let mut user = playing(CORRIDOR);
    user.send([Event::Paste("rRR".into())]);
    user.expect("were pasted");
    user.click("Restart");
    user.chord(SHIFT, Key::H);
    user.expect("The solver made");
    user.click("Restart");
    user.walk("rrr");
    user.expect("Level complete!");
}

#[test]
fn a_reverse_game_that_meets_the_forward_one_joins_it() {
    let mut user = playing("########|#      #|#@ $  .#|#      #|########");
    user.walk("rru");
    user.keys(&[Key::F7]);
    user.stroke(&[(2, 5)]);
    user.walk("l");
    assert!(!user.sees("Solved backwards"));
    user.expect("In place: 0/1");
    user.walk("l");
    user.expect("it takes 4 moves · 3 pushes");
    user.keys(&[Key::Enter]);
    user.expect_win(4);
    assert_eq!(user.bench().record().best_moves.unwrap().letters, "rRRR");
}

#[test]
fn a_zoomed_view_follows_the_squirrel() {
    let mut user = playing(&format!("@{}$.", " ".repeat(40)));
    user.keys(&[Key::Plus; 8]);
    for column in 0..30 {
        let view = user.window().canvas.camera.view();
        assert!(view.x_range().contains(user.position((0, column)).x), "{column}");
        assert!(view.x_range().contains(user.position((0, column + 1)).x), "{column}");
        user.walk("r");
    }
    user.expect("On targets: 0/1");
}

#[test]
fn in_a_small_window_the_board_has_over_half_the_room() {
    let mut user = User::at_first_launch();
    // The harness keeps a margin of 8.
    user.harness.set_size(eframe::egui::vec2(916.0, 616.0));
    for key in [Key::Num1, Key::F6] {
        user.keys(&[key]);
        let view = user.window().canvas.camera.view();
        assert!(view.area() > 900.0 * 600.0 / 2.0, "{view:?}");
    }
    user.click("Level list");
    user.expect("0 of ");
}

#[test]
fn a_hint_stays_while_i_walk_along_it_and_those_steps_are_my_own() {
    let mut user = playing("########|#@  $ .#|#      #|########");
    user.keys(&[Key::H]);
    user.walk("rr");
    user.expect("The flag marks");
    user.walk("r");
    assert!(!user.sees("The flag marks"));
    user.keys(&[Key::H]);
    user.walk("lrr");
    user.expect("Level complete!");
}

#[test]
fn playing_backwards_says_when_only_the_squirrel_is_on_the_wrong_side() {
    let mut user = playing("#######|#  $@.#|#######");
    user.keys(&[Key::F7]);
    user.walk("ll");
    user.expect("the squirrel cannot reach its starting cell");
}

#[test]
fn a_levels_notes_are_shown_only_on_request() {
    let mut user = User::on_samples();
    user.click("Play");
    user.click("Snapshots");
    assert!(!user.sees("classic programming exercise"));
    user.click("Notes (may contain hints)");
    user.wait_until(|user| user.sees("classic programming exercise"));
    user.keys(&[Key::PageDown]);
    assert!(!user.sees("To turn a box"));
}
