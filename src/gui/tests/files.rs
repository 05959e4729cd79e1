use std::fs;

use strum::VariantArray;

use super::*;
use crate::format::{self, ReadOptions};
use crate::workbench::Purpose;

const WALLED: &str = "#######|##    #|#@ $ .#|#     #|#######";

fn first_board(path: &Path) -> String {
    rows_of(&format::open(path, &ReadOptions::default()).unwrap().collection.levels[0].board)
}

fn open(user: &mut User, path: &Path) {
    user.chord(CTRL, Key::O);
    user.choose(path);
}

/// A user who has saved the corridor, and painted a wall since.
fn with_unsaved_work() -> (User, PathBuf) {
    let mut user = User::with(CORRIDOR);
    let path = user.path("mine.ron");
    user.chord(CTRL, Key::S);
    user.choose(&path);
    user.stroke(&[(1, 1)]);
    (user, path)
}

#[test]
fn typing_that_is_quicker_than_the_frames_reaches_the_right_fields() {
    let press = |sign| match sign {
        '>' => User::key_events(Modifiers::NONE, Key::Tab).to_vec(),
        '<' => User::key_events(SHIFT, Key::Tab).to_vec(),
        '\n' => User::key_events(Modifiers::NONE, Key::Enter).to_vec(),
        _ => vec![Event::Text(sign.into())],
    };
    for typed in ["15>12\n", ">12<15\n", "><15>12\n"] {
        let mut user = User::at_first_launch();
        user.chord(CTRL, Key::N);
        user.frame(typed.chars().flat_map(press));
        user.wait_until(|user| !user.window().dialogs.is_open());
        assert_eq!(user.bench().document().level().board.size(), crate::grid::Size::new(15, 12), "{typed:?}");
    }
}

#[test]
fn a_half_drawn_level_is_saved_and_reopened() {
    let mut user = User::at_first_launch();
    user.chord(CTRL, Key::N);
    user.fill("Height", "3");
    for step in ["Width: decrease"; 6].into_iter().chain(["Width: increase"]) {
        user.click(step);
    }
    user.click("Create");
    user.keys(&[Key::Num3]);
    user.stroke(&[(1, 2)]);
    user.chord(CTRL, Key::S);
    user.choose(&user.path("draft"));
    assert_eq!(user.title, "draft.ron - Songshu");

    let mut other = User::at_first_launch();
    open(&mut other, &user.path("draft.ron"));
    other.chord(CTRL, Key::Z);
    other.expect_rows("#####|# $ #|#####");
    assert_eq!(other.bench().settings().recent_files, [user.path("draft.ron")]);
}

#[test]
fn an_added_extension_never_replaces_a_file_unasked() {
    let (mut user, path) = with_unsaved_work();
    user.chord(CTRL | SHIFT, Key::S);
    user.choose(&user.path("mine"));
    user.expect("Replace mine.ron?");
    user.keys(&[Key::Enter]);
    assert_eq!(first_board(&path), CORRIDOR);
    user.click("Replace");
    assert_eq!(first_board(&path), WALLED);
}

#[test]
fn new_open_and_quit_ask_about_unsaved_work() {
    let (mut user, path) = with_unsaved_work();
    for key in [Key::N, Key::O, Key::Q] {
        user.chord(CTRL, key);
        user.expect("Save changes to mine.ron?");
        user.click("Cancel");
    }
    // Giving the work up for a file that is then not chosen gives up nothing.
    user.chord(CTRL, Key::O);
    user.click("Don't save");
    user.keys(&[Key::Escape]);
    user.harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(eframe::egui::ViewportEvent::Close);
    user.settle();
    assert!(!user.has_closed);
    user.click("Save");
    assert!(user.has_closed);
    assert_eq!(first_board(&path), WALLED);
}

#[test]
fn a_broken_or_newer_file_is_explained_and_the_work_stays() {
    let (mut user, path) = with_unsaved_work();
    let text = fs::read_to_string(&path).unwrap();
    for (changed, message) in
        [(text.replace("version: 1", "version: 99"), "99"), (text.replace("levels:", "levels;"), "Line ")]
    {
        fs::write(user.path("bad.ron"), changed).unwrap();
        user.chord(CTRL, Key::O);
        user.click("Don't save");
        user.choose(&user.path("bad.ron"));
        user.expect("Could not open bad.ron");
        user.expect(message);
        user.click("Close");
        user.expect_rows(WALLED);
        assert!(!user.bench().file().may_put_away());
    }
}

#[test]
fn a_failed_save_keeps_the_work_open() {
    let (mut user, _) = with_unsaved_work();
    user.chord(CTRL | SHIFT, Key::S);
    user.choose(&user.path("no such folder/mine.ron"));
    user.expect("Could not save mine.ron");
    assert!(user.bench().document().is_modified());
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_after_asking() {
    let (mut user, path) = with_unsaved_work();
    fs::write(&path, "#@$.#").unwrap();
    user.chord(CTRL, Key::S);
    user.expect("may have changed on disk");
    assert_eq!(first_board(&path), "#@$.#");
    user.click("Replace");
    assert_eq!(first_board(&path), WALLED);
}

#[test]
fn an_imported_file_is_rewritten_only_after_asking() {
    let mut user = User::at_first_launch();
    let (path, text) = (user.path("old.xsb"), CORRIDOR.replace('|', "\r\n"));
    fs::write(&path, &text).unwrap();
    open(&mut user, &path);
    user.stroke(&[(1, 1)]);
    user.chord(CTRL, Key::S);
    user.expect("Save old.xsb as XSB?");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert!(!user.sees("RON"));
    user.click("Save as XSB");
    assert_eq!(first_board(&path), WALLED);
}

#[test]
fn a_file_that_we_wrote_is_saved_again_without_a_question() {
    for (name, format) in [("mine.sok", crate::format::Format::Sok), ("mine.slc", crate::format::Format::Slc)] {
        let mut user = User::at_first_launch();
        let path = user.path(name);
        crate::format::save(&path, &Collection::new(vec![Level::new(Board::sokoban(CORRIDOR))]), format).unwrap();
        open(&mut user, &path);
        user.stroke(&[(1, 1)]);
        user.chord(CTRL, Key::S);
        assert_eq!(first_board(&path), WALLED);
    }
}

#[test]
fn save_as_proposes_the_files_own_format_unless_it_would_leave_something_out() {
    for format in [format::Format::Xsb, format::Format::Sok, format::Format::Slc] {
        let mut user = User::at_first_launch();
        let path = user.path("mine").with_extension(format.extension());
        format::save(&path, &Collection::new(vec![Level::new(Board::sokoban(CORRIDOR))]), format).unwrap();
        open(&mut user, &path);
        user.chord(CTRL | SHIFT, Key::S);
        user.choose(&user.path("same"));
        assert_eq!(user.title, format!("same.{} - Songshu", format.extension()));

        user.chord(CTRL | SHIFT, Key::O);
        user.choose(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/mazes.ron"));
        user.click("Append");
        user.chord(CTRL | SHIFT, Key::S);
        user.keys(&[Key::Enter]);
        assert_eq!(user.title, "same.ron - Songshu");
    }
}

#[test]
fn a_save_offers_every_format_and_the_proposed_one_first() {
    assert_eq!(Purpose::SaveAs(format::Format::Slc, None).extensions(), ["slc", "ron", "xsb", "sok", "txt"]);
    assert_eq!(Purpose::ExportProgress.extensions(), ["sok"]);
}

#[test]
fn the_licences_are_under_help() {
    let mut user = User::at_first_launch();
    user.click("Help");
    user.click("Licences");
    user.expect("Permission is hereby granted");
    user.expect("Third-party notices");
}

#[test]
fn a_file_is_appended_or_dropped_on_the_window() {
    let mut user = User::at_first_launch();
    let path = user.path("two.xsb");
    fs::write(&path, "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n").unwrap();
    user.drop_files(&[&path]);
    user.chord(CTRL | SHIFT, Key::O);
    user.choose(&path);
    user.keys(&[Key::Enter]);
    assert_eq!((user.bench().document().entries().len(), user.title.as_str()), (4, "two.xsb * - Songshu"));
}

#[test]
fn work_comes_back_after_a_crash_but_not_after_it_was_given_up() {
    let (mut user, _) = with_unsaved_work();
    for _ in 0..12 {
        user.frame([]);
    }
    user.settle();
    let restart = |user: User| {
        drop(user.harness);
        User::launch(user.folder)
    };
    let mut user = restart(user);
    user.expect("unsaved changes to mine.ron");
    user.click("Recover");
    user.expect_rows(WALLED);
    assert_eq!(user.title, "mine.ron * - Songshu");

    // Some systems quit without asking.
    user.stroke(&[(3, 1)]);
    user.bench_mut().shut_down();
    let mut user = restart(user);
    user.click("Recover");
    user.expect_rows("#######|##    #|#@ $ .#|##    #|#######");
    user.chord(CTRL, Key::Q);
    user.click("Don't save");
    user.bench_mut().shut_down();
    assert!(!restart(user).sees("Recover"));
}

#[test]
fn pictures_are_exported() {
    let mut user = User::with(CORRIDOR);
    for (choice, extension, start) in
        [("PNG", "png", &b"\x89PNG"[..]), ("SVG", "svg", b"<"), ("Animated GIF", "gif", b"GIF89a")]
    {
        user.chord(CTRL, Key::E);
        user.click(choice);
        user.click("Export…");
        user.choose(&user.path("picture"));
        assert!(fs::read(user.path("picture").with_extension(extension)).unwrap().starts_with(start));
    }
}

#[test]
fn quitting_waits_for_a_file_that_is_being_written() {
    let mut user = User::with(CORRIDOR);
    let path = user.path("copy.sok");
    user.bench_mut().file_chosen(Purpose::ExportLevels(Default::default()), path.clone(), false);
    user.bench_mut().intend(Intent::Quit);
    assert!(user.bench_mut().take_requests().is_empty());
    user.wait_until(|user| user.has_closed);
    assert_eq!(first_board(&path), CORRIDOR);
}

#[test]
fn a_late_answer_never_writes_another_document_over_the_file() {
    let (mut user, path) = with_unsaved_work();
    fs::write(&path, "#@$.#").unwrap();
    user.bench_mut().run(Command::Save);
    user.bench_mut().discard_and(installing(Collection::default()));
    user.settle();
    user.click("Replace");
    assert_eq!(first_board(&path), "#@$.#");
}

#[test]
fn a_copy_tells_its_losses_first_and_leaves_the_file_as_it_is() {
    let (mut user, _) = with_unsaved_work();
    user.keys(&[Key::F2]);
    user.type_text("Mine");
    for name in ["File", "Export levels…", "TXT", "Export…"] {
        user.click(name);
    }
    user.choose(&user.path("copy"));
    user.expect("Titles are left out: 1.");
    user.click("Save as TXT");
    assert_eq!((first_board(&user.path("copy.txt")).as_str(), user.title.as_str()), (WALLED, "mine.ron * - Songshu"));
}

#[test]
fn the_menus_open_examples_recent_files_and_other_encodings() {
    let mut user = User::at_first_launch();
    let path = user.path("old.xsb");
    fs::write(&path, "Caf\u{e9}\n\n#####\n#@$.#\n#####\n").unwrap();
    open(&mut user, &path);
    let mazes = crate::builtin::builtin().remove(1);
    for name in ["File", "Open built-in levels", &mazes.about.title] {
        user.click(name);
    }
    assert_eq!(*user.board(), mazes.levels[0].board);
    let recent = format!("old.xsb  ({})", crate::workbench::file_name(user.folder.path()));
    for name in ["File", "Open recent", &recent] {
        user.click(name);
    }
    assert_eq!(user.bench().document().level().about.title, "Caf\u{e9}");
    for name in ["File", "Reopen with encoding", "windows-1252"] {
        user.click(name);
    }
    assert_eq!(user.bench().document().level().about.title, "Caf\u{c3}\u{a9}");
}

#[test]
fn no_command_trips_over_an_unreadable_or_tiny_level() {
    let text = "#####\n#@$.#\n#####\nGame: Hexoban\n";
    let unreadable = format::read(text.as_bytes(), &ReadOptions::default()).unwrap().collection.levels.remove(0).board;
    User::with_boards([unreadable.clone()]).expect("unsupported game");
    for board in [unreadable, Board::sokoban("@"), Board::maze("+"), Board::tiles(2, &[1, 1, 0, 0])] {
        let mut user = User::with_boards([board.clone()]);
        for &command in Command::VARIANTS {
            user.bench_mut().run(command);
            user.frame([]);
            user.frame(User::key_events(Modifiers::NONE, Key::Escape));
        }
        user.close_dialogs();
        user.run(Command::Design);
        while user.bench().document().can_undo() {
            user.bench_mut().run(Command::Undo);
        }
        assert_eq!(*user.board(), board);
    }
}

#[test]
fn megabytes_of_words_are_kept_but_never_laid_out() {
    let (mut user, long) = (User::at_first_launch(), "ten bytes ".repeat(1_000_000));
    let mut level = Level::new(Board::sokoban(CORRIDOR));
    (level.about.title, level.about.author, level.about.notes) = (long.clone(), long.clone(), long.clone());
    level.about.keys.push((long.clone(), long.clone()));
    level.solutions.push(Solution::new(&long, Vec::new()));
    let collection = Collection { about: level.about.clone(), levels: vec![level] };
    user.install(collection.clone());
    let letters = |user: &User| -> usize {
        let length = |shape: &eframe::egui::Shape| match shape {
            eframe::egui::Shape::Text(text) => text.galley.text().len(),
            _ => 0,
        };
        user.harness.output().shapes.iter().map(|clipped| length(&clipped.shape)).sum::<usize>() + user.title.len()
    };
    for key in [Key::F2, Key::F6] {
        user.keys(&[key]);
        assert!((100..20_000).contains(&letters(&user)));
    }
    assert_eq!(user.bench().document().snapshot().collection(), collection);

    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F2]);
    user.send([Event::Paste(long)]);
    user.expect("too long for this field");
}
