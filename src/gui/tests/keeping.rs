//! What a person made is never replaced or rewritten unasked.

use std::fs;

use super::*;

/// Each stored solution's name and letters.
pub(super) fn stored(user: &User) -> Vec<String> {
    let describe = |solution: &Solution| {
        format!("{} {}", solution.name, spell(&Vec::from_iter(solution.written_steps().unwrap())))
    };
    user.bench().document().level().solutions.iter().map(describe).collect()
}

#[test]
fn a_variant_brings_back_its_solutions_and_loses_none() {
    let mut user = User::with(CORRIDOR);
    user.chord(CTRL, Key::B);
    user.keys(&[Key::A, Key::F2]);
    user.click("Delete solution 1");
    user.bench_mut().restore_variant(0);
    assert_eq!(stored(&user), ["Solution 1 rRR"]);

    user.settle();
    user.click("Delete solution 1");
    user.send([Event::Paste("urdRR".into())]);
    user.bench_mut().run(Command::StoreSolution);
    user.bench_mut().run(Command::KeepVariant);
    for (index, expected) in [(0, "Solution 1 rRR"), (1, "Solution 1 urdRR")] {
        user.bench_mut().restore_variant(index);
        assert_eq!(stored(&user), [expected]);
    }
    assert_eq!(user.bench().document().level().variants.len(), 2);
}

#[test]
fn an_edit_first_brings_back_the_pieces_that_the_timeline_has_moved() {
    let edits: [fn(&mut User); 4] = [
        |user| user.stroke(&[(2, 3)]),
        |user| user.stroke_with(PointerButton::Secondary, &[(1, 3), (3, 3)]),
        |user| user.keys(&[Key::Delete]),
        |user| user.bench_mut().run(Command::DeleteColumn),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let mut user = User::solving(CORRIDOR);
        if number > 1 {
            user.keys(&[Key::M]);
            user.stroke(&[(1, 3), (3, 4)]);
        }
        user.keys(&[Key::End]);
        user.expect_shown("#######|#     #|#   @*#|#     #|#######");
        edit(&mut user);
        user.settle();
        user.expect_shown(CORRIDOR);
        user.expect("Edits apply to the starting position");
        assert!(!user.bench().document().is_modified());
        edit(&mut user);
        assert!(user.bench().document().is_modified());
    }
}

#[test]
fn a_solution_that_an_edit_broke_is_saved_and_copied_as_it_was() {
    let mut user = User::with(CORRIDOR);
    user.chord(CTRL, Key::B);
    user.keys(&[Key::Num3]);
    user.stroke(&[(2, 3), (1, 3)]);
    user.send([Event::Copy]);
    assert!(user.clipboard.ends_with("\nrRR\n"), "{}", user.clipboard);
    user.chord(CTRL, Key::S);
    user.choose(&user.path("broken.ron"));
    assert!(fs::read_to_string(user.path("broken.ron")).unwrap().contains("\"rRR\""));
}

#[test]
fn a_game_that_is_stored_half_way_is_no_broken_solution() {
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F6]);
    user.walk("rr");
    user.chord(CTRL, Key::B);
    assert_eq!(stored(&user), ["Snapshot 1 rR"]);
    assert!(user.bench().document().level().replay_stored().all(|stored| !stored.is_broken()));
}

#[test]
fn solutions_that_are_stored_behind_the_new_dialog_are_asked_about() {
    let mut user = User::with(CORRIDOR);
    user.bench_mut().run(Command::CheckAndStore);
    user.bench_mut().run(Command::New);
    user.settle();
    user.click("Create");
    user.expect("Save changes");
    assert_eq!(stored(&user), ["Solution 1 rRR"]);
    user.click("Don't save");
    assert!(stored(&user).is_empty());
}

#[test]
fn quitting_asks_about_what_a_running_check_has_found() {
    let boxes = "#  $ $ $ $ $ #|#            #";
    let hard = format!("#@           #|{boxes}|{boxes}|#  $ $       #|#            #|#............#|#            #");
    let mut user = User::with_boards([CORRIDOR].into_iter().chain([&hard[..]; 200]).map(Board::sokoban));
    user.bench_mut().run(Command::CheckAndStore);
    user.wait_until(|user| !user.bench().may_close());
    assert!(user.bench().file().index().check_progress().is_some());
    user.bench_mut().run(Command::Quit);
    user.frame([]);
    user.wait_until(|user| user.sees("Save changes"));
    assert!(user.bench().document().entries().iter().any(|entry| !entry.level.solutions.is_empty()));
}

#[test]
fn recovered_work_has_its_files_name_and_format() {
    for name in ["mine.xsb", "mine.txt"] {
        let mut user = User::at_first_launch();
        let path = user.path(name);
        fs::write(&path, CORRIDOR.replace('|', "\n") + "\n").unwrap();
        user.open(&path);
        user.stroke(&[(1, 1)]);
        let mut user = user.start_again(false);
        user.click("Recover");
        assert_eq!(user.title, format!("{name} * - Songshu"));
        user.chord(CTRL, Key::S);
        user.click("Replace");
        assert!(fs::read_to_string(&path).unwrap().starts_with("#######\n##    #\n#@ $ .#"));
    }
}

#[test]
fn an_appended_level_keeps_its_collections_copyright_notice() {
    let mut user = User::with(CORRIDOR);
    fs::write(user.path("theirs.sok"), ":: Copyright 2020 A Designer\n\n#####\n#@$.#\n#####\n").unwrap();
    user.chord(CTRL | SHIFT, Key::O);
    user.choose(&user.path("theirs.sok"));
    assert_eq!(user.bench().document().level().about.notes, ":: Copyright 2020 A Designer");
}
