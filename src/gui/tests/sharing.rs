//! Passing levels on, and taking some in.

use std::fs;

use super::*;

#[test]
fn a_level_goes_to_another_window_as_a_link_or_as_forum_text() {
    for (form, start) in [("SokoPlayer link", "http://sokoban.ws/"), ("Forum text", "[soko=7,5]")] {
        let mut user = User::solving(CORRIDOR);
        user.run(Command::StoreSolution);
        for name in ["Edit", "Copy level as", form] {
            user.click(name);
        }
        assert!(user.clipboard.starts_with(start) && !user.clipboard.contains("rRR"), "{}", user.clipboard);
        let mut other = User::with(ROOM);
        other.send([Event::Paste(user.clipboard)]);
        other.expect_rows(CORRIDOR);
    }
}

#[test]
fn append_takes_only_the_levels_that_are_picked() {
    let mut user = User::with(CORRIDOR);
    let path = user.path("three.xsb");
    let level = |title| format!("#####\n#@$.#\n#####\nTitle: {title}\n\n");
    fs::write(&path, ["Oak", "Elm", "Fir"].map(level).concat()).unwrap();
    user.chord(CTRL | SHIFT, Key::O);
    user.choose(&path);
    user.click("Select none");
    user.click("Append");
    for name in ["3  Fir", "1  Oak", "Append"] {
        user.click(name);
    }
    let titles = user.bench().document().entries().iter().map(|entry| &*entry.level.about.title);
    assert_eq!(Vec::from_iter(titles), ["", "Oak", "Fir"]);
}

#[test]
fn an_export_holds_solutions_only_where_the_dialog_says_so() {
    let mut user = User::with_boards([CORRIDOR, ROOM].map(Board::sokoban));
    user.keys(&[Key::F5]);
    user.run(Command::StoreSolution);
    let mut exported = |clicks: &[&str], typed: &str, name: &str| {
        user.chord(CTRL | SHIFT, Key::E);
        for name in clicks.iter().chain(&["Export…"]) {
            user.click(name);
        }
        user.choose(&user.path(typed));
        (fs::read_to_string(user.path(name)).unwrap(), user.sees("1 level cannot be played, and was left out."))
    };
    let (page, has_told) = exported(&[], "a", "a.html");
    assert!(page.contains("#@-$-.#") && !page.contains("rRR") && has_told);
    assert!(exported(&["RON"], "b", "b.ron").0.contains("rRR"));
    assert!(!exported(&["RON", "Exclude solutions"], "c", "c.ron").0.contains("rRR"));
    let (one, _) = exported(&["Current level"], "d.sok", "d.sok");
    assert!(!one.contains("rRR") && one.matches("#######").count() == 2, "{one}");
    assert_eq!(user.bench().document().level().solutions.len(), 1);
}

#[test]
fn an_export_never_replaces_the_open_file() {
    let mut user = User::solving(CORRIDOR);
    user.run(Command::StoreSolution);
    user.run(Command::Save);
    user.choose(&user.path("mine.ron"));
    let saved = fs::read(user.path("mine.ron")).unwrap();
    let export = |user: &mut User| {
        user.run(Command::ExportLevels);
        for name in ["RON", "Exclude solutions", "Export…"] {
            user.click(name);
        }
    };
    export(&mut user);
    user.choose(&user.path("./mine"));
    user.expect("This is the open file");
    user.close_dialogs();
    export(&mut user);
    user.keys(&[Key::Enter]);
    assert!(fs::read(user.path("mine.ron")).unwrap() == saved && user.path("mine copy.ron").exists());
}
