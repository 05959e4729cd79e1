use std::fs;

use super::*;
use crate::workbench::Purpose;

const THREE: &str =
    "#######\n#     #\n#@ $ .#\n#     #\n#######\n\n\n#####\n#@$.#\n#####\n\n\n######\n#@ $.#\n######\n";

fn with_file(name: &str, text: &str) -> User {
    let mut user = User::at_first_launch();
    fs::write(user.path(name), text).unwrap();
    user.open(&user.path(name));
    user
}

fn whole_game(user: &User) -> (String, String) {
    (user.past(), spell(user.bench().timeline().unwrap().steps()))
}

#[test]
fn the_file_the_level_the_mode_and_the_game_come_back_after_a_quit_or_a_kill() {
    for is_killed in [false, true] {
        let mut user = with_file("three.xsb", THREE);
        user.keys(&[Key::F6]);
        user.walk("rru");
        user.keys(&[Key::Backspace, Key::PageDown]);
        user.walk("r");
        user.keys(&[Key::Enter]);
        user.frame(User::key_events(Modifiers::NONE, Key::D));

        let mut user = user.start_again(is_killed);
        assert_eq!((&*user.bench().file().name(), user.bench().document().current()), ("three.xsb", 2));
        user.expect("Moves: 1");
        user.expect("1 of 3 solved");
        user.chord(CTRL, Key::PageDown);
        assert_eq!(whole_game(&user), ("rR".into(), "rRu".into()));
    }
}

#[test]
fn a_reverse_game_on_a_draft_comes_back_with_its_snapshots() {
    let (no_box, no_squirrel) = ("#######\n#  @..#\n#######\n", "#######\n#$$ ..#\n#######\n");
    for (draft, is_killed) in [(no_box, false), (no_squirrel, true)] {
        let mut user = with_file("draft.xsb", draft);
        user.keys(&[Key::F6, Key::F7]);
        user.walk("l");
        user.chord(CTRL, Key::K);
        user.type_text("One pull");
        user.keys(&[Key::Enter]);
        user.walk("l");
        user.expect_shown("#######|#@$ .*#|#######");

        let mut user = user.start_again(is_killed);
        user.expect_shown("#######|#@$ .*#|#######");
        user.click("Snapshots");
        user.click("Load One pull");
        user.expect_shown("#######|# @$.*#|#######");
        user.keys(&[Key::F6]);
        assert!(user.bench().player().game().is_none());
    }
}

#[test]
fn progress_follows_a_level_into_another_file_turned_and_decorated() {
    let mut user = with_file("three.xsb", THREE);
    user.keys(&[Key::F6]);
    user.walk("rrr");
    fs::write(user.path("other.xsb"), "#######\n# . #*#\n#   ###\n# $ #\n#   #\n# @ #\n#####\n").unwrap();
    user.open(&user.path("other.xsb"));
    user.expect("1 of 1 solved");
    assert_eq!(user.past(), "uUU");
}

#[test]
fn a_snapshot_is_returned_to_and_the_game_that_it_replaces_stays() {
    let mut user = with_file("three.xsb", THREE);
    user.keys(&[Key::F6]);
    user.walk("ur");
    user.chord(CTRL, Key::K);
    user.type_text("Above");
    user.keys(&[Key::Enter, Key::Home]);
    user.walk("dr");
    user.click("Load Above");
    assert_eq!(user.past(), "ur");
    user.click("Load Earlier game");
    assert_eq!(user.past(), "dr");
    user.click("Delete Above");
    assert!(!user.sees("Above"));
}

#[test]
fn exported_progress_is_taken_in_whole_on_another_machine() {
    let mut user = with_file("three.xsb", THREE);
    user.keys(&[Key::F6]);
    user.walk("urdrr");
    user.keys(&[Key::Home, Key::H, Key::H]);
    user.chord(CTRL, Key::K);
    user.keys(&[Key::Enter, Key::F7]);
    user.stroke(&[(2, 4)]);
    user.walk("l");
    let mut expected = user.bench().record();
    // With the collection closed, the level is written from the store alone.
    user.install(Collection::default());
    let path = user.path("progress.sok");
    user.bench_mut().file_chosen(Purpose::ExportProgress, path.clone(), false);
    user.settle();

    let mut other = User::at_first_launch();
    other.open(&path);
    assert!(other.bench().document().level().replay_stored().all(|stored| !stored.is_broken()));
    other.click("Play");
    other.click("File");
    other.click("Import solutions as progress");
    other.open(&user.path("three.xsb"));
    other.expect("1 of 3 solved");
    for game in [&mut expected.forward, &mut expected.snapshots[0].game] {
        game.gestures = "t".repeat(game.gestures.len());
    }
    // SOK has no place for times.
    (expected.clock, expected.best_time) = (None, None);
    assert_eq!(other.bench().record(), expected);
}

#[test]
fn the_first_releases_best_play_counts_and_other_stored_solutions_do_not() {
    let text = "#####\n#@$.#\n#####\n\nBest play\nR\n\n\n######\n#@ $.#\n######\n\nSolution\nrR\n";
    let mut user = with_file("old.sok", text);
    user.keys(&[Key::F6]);
    user.expect("1 of 2 solved");
}

#[test]
fn only_solutions_that_are_marked_as_the_players_are_taken_in_as_own_wins() {
    let cases = [
        ("Solution with the fewest moves\nrRR", false),
        ("Solution 1\nrRR", false),
        ("Best moves (with help)\nrRR", false),
        ("Best moves\nrRR", true),
        ("Solution 3/2\nrRR\nOwn solution: yes", true),
    ];
    for (list, is_own) in cases {
        let mut user = with_file("one.sok", &format!("#######\n#@ $ .#\n#######\n\n{list}\n"));
        user.bench_mut().run(Command::ImportSolutions);
        user.settle();
        let record = user.bench().record();
        assert_eq!([record.best_moves.is_some(), record.best_with_help.is_some()], [is_own, !is_own], "{list}");
    }
}

#[test]
fn a_reverse_game_in_a_file_opens_as_one_and_turns_with_its_level() {
    let mut user = with_file("reverse.sok", "#######\n#@ $ .#\n#######\n\nHalfway\n[rrr]L*L\n");
    user.chord(CTRL, Key::R);
    user.click("Details");
    user.click("Load Halfway");
    user.expect("Pulls: 1");
    user.expect_shown("###|# #|# #|#@#|#$#|#.#|###");
    user.click("Redo");
    user.expect("Solved backwards");
}

/// A user who has won the first level and made a move in the second, and has quit.
fn after_playing() -> TempDir {
    let mut user = with_file("three.xsb", THREE);
    user.keys(&[Key::F6]);
    user.walk("rrr");
    user.keys(&[Key::PageDown, Key::PageDown]);
    user.walk("r");
    user.bench_mut().shut_down();
    user.folder
}

#[test]
fn a_damaged_store_gives_way_to_its_backup_with_a_message() {
    let folder = after_playing();
    fs::write(folder.path().join("progress.redb"), "damaged").unwrap();
    let mut user = User::launch(folder);
    user.wait_until(|user| user.sees("1 of 3 solved"));
    user.expect("progress-damaged-1.redb");
    user.expect("Moves: 1");
    assert_eq!(fs::read(user.path("progress-damaged-1.redb")).unwrap(), b"damaged");
}

#[test]
fn a_read_only_store_is_still_shown() {
    let folder = after_playing();
    let path = folder.path().join("progress.redb");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let bytes = fs::read(&path).unwrap();
    let mut user = User::launch(folder);
    user.wait_until(|user| user.sees("1 of 3 solved"));
    user.expect("Your progress cannot be saved");
    user.bench_mut().shut_down();
    assert!(fs::read(&path).unwrap() == bytes);
}

#[test]
#[cfg(unix)]
fn the_data_folder_is_closed_to_other_users() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempDir::new().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let mut user = User::launch(folder);
    user.stroke(&[(2, 2)]);
    user.bench_mut().shut_down();
    for name in ["", "recovery"] {
        assert_eq!(fs::metadata(user.path(name)).unwrap().permissions().mode() & 0o777, 0o700);
    }
}
