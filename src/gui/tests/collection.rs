use super::*;
use crate::puzzle::Kind;

fn widths(user: &User) -> Vec<usize> {
    user.bench().document().entries().iter().map(|entry| entry.area().size.width).collect()
}

fn three_levels() -> User {
    User::with_boards(["@$.", "@.$ ", "@    "].map(Board::sokoban))
}

#[test]
fn levels_are_added_duplicated_reordered_and_deleted_and_all_of_it_undoes() {
    let mut user = three_levels();
    user.click("2");
    user.chord(CTRL, Key::D);
    user.click("New level…");
    user.click("Maze");
    user.click("Create");
    assert_eq!((widths(&user), user.board().kind()), (vec![3, 4, 4, 21, 5], Kind::Maze));
    user.chord(Modifiers::ALT, Key::ArrowUp);
    let (first, last) = (
        user.harness.get_all_by_label("1").next().unwrap().rect().center(),
        user.harness.get_all_by_label("5").next().unwrap().rect(),
    );
    user.drag_through(PointerButton::Primary, &[first, last.center(), last.center_bottom()]);
    assert_eq!(widths(&user), [4, 21, 4, 5, 3]);
    user.chord(CTRL, Key::Delete);
    assert_eq!(widths(&user), [4, 21, 4, 5]);
    for _ in 0..5 {
        user.chord(CTRL, Key::Z);
    }
    assert_eq!(widths(&user), [3, 4, 5]);
}

#[test]
fn check_all_fills_in_every_verdict() {
    let mut user = three_levels();
    user.click("Check all");
    user.expect("Checked: 1 solvable, 1 unsolvable, 1 unknown or incomplete");
    assert!(!user.bench().document().is_modified());
}

#[test]
fn a_search_finds_a_level_by_its_title() {
    let mut user = User::on_samples();
    user.chord(CTRL, Key::F);
    user.type_text("HOURGL");
    assert_eq!(user.bench().file().index().matches().len(), 1);
    user.keys(&[Key::Enter]);
    assert_eq!(user.bench().document().level().about.title, "Hourglass");
}

#[test]
fn a_copied_level_pastes_back_and_other_text_is_refused() {
    let mut user = User::with(CORRIDOR);
    user.send([Event::Copy]);
    let quoted: String = user.clipboard.lines().map(|line| format!("> {line}\r\n")).collect();
    user.send([Event::Paste(quoted)]);
    assert_eq!(user.bench().document().current(), 1);
    user.expect_rows(CORRIDOR);
    user.send([Event::Paste("What a fine day".into())]);
    user.expect("Could not paste");
}

#[test]
fn generated_levels_are_kept_or_left() {
    let mut user = User::with(ROOM);
    user.chord(CTRL, Key::G);
    user.click("Use this level's walls");
    user.fill("Boxes", "1");
    user.fill("Levels", "2");
    user.click("Generate");
    let solution = user.window().dialogs.generator.candidate(1).level.solutions[0].moves.clone();
    user.click("Play candidate 2");
    for &direction in &solution {
        user.keys(&[[Key::A, Key::W, Key::D, Key::S][direction as usize]]);
    }
    user.expect(&format!("Solved: {} moves", solution.len()));
    user.click("Keep this level");
    user.keys(&[Key::Escape]);
    user.click("Keep 1 level");
    assert_eq!(user.bench().document().entries().len(), 2);
    assert_eq!(user.bench().level().replays()[0].ending, crate::puzzle::Ending::Solved);
}

#[test]
fn a_finished_level_gets_a_new_start_for_its_targets() {
    let mut user = User::with("#######|#.$ @ #|#.$   #|#     #|#######");
    user.chord(CTRL, Key::G);
    user.click("Use this level's walls");
    user.expect("Keep its targets");
    user.fill("Levels", "1");
    user.click("Generate");
    let made = &user.window().dialogs.generator.candidate(0).level.board;
    let targets = |board: &Board| board.squares().unwrap().map(|square| square.has(crate::puzzle::Square::TARGET));
    assert_eq!(targets(made), targets(user.board()));
    assert_ne!(made, user.board());
}

#[test]
fn a_pasted_level_is_not_named_after_the_label_above_it() {
    let mut user = User::with(ROOM);
    for (label, title) in [("Input:", ""), ("Sample Input 2", ""), ("样例输入：", ""), ("Hall", "Hall")] {
        user.send([Event::Paste(format!("{label}\n#####\n#@$.#\n#####\n"))]);
        user.expect_rows("#####|#@$.#|#####");
        assert_eq!(user.bench().document().level().about.title, title);
    }
}

#[test]
fn a_dragged_card_scrolls_the_list() {
    let mut user = User::with_boards((3..60).map(|width| Board::sokoban(&format!("{:width$}", "@$."))));
    let first = user.place_of("1");
    let mut path = vec![first];
    path.resize(30, Pos2::new(first.x, 990.0));
    user.drag_through(PointerButton::Primary, &path);
    assert_eq!(widths(&user).last(), Some(&3));
}

#[test]
fn appended_and_copied_levels_keep_their_credit_notes_and_solutions() {
    let mut user = User::with(ROOM);
    let mut level = Level::new(Board::sokoban(CORRIDOR));
    (level.about.title, level.about.notes) = ("6".into(), "Mind the wall".into());
    level.solutions.push(Solution::new("Mine", vec![crate::grid::Direction::Right; 3]));
    let (mut theirs, path) = (Collection::new(vec![level.clone()]), user.path("theirs.sok"));
    theirs.about.author = "Somebody".into();
    crate::format::save(&path, &theirs, crate::format::Format::Sok).unwrap();
    user.chord(CTRL | SHIFT, Key::O);
    user.choose(&path);
    level.about.author = "Somebody".into();
    assert_eq!(user.bench().document().level(), &level);
    user.expect("2  “6”");

    user.send([Event::Copy]);
    let mut other = User::with(ROOM);
    other.send([Event::Paste(user.clipboard.clone())]);
    assert_eq!(other.bench().document().level(), &level);

    let anonymous = other.path("anonymous.xsb");
    std::fs::write(&anonymous, CORRIDOR.replace('|', "\n")).unwrap();
    other.bench_mut().intend(Intent::Install(crate::editor::Document::new(theirs).into(), None));
    other.settle();
    other.click("Don't save");
    other.chord(CTRL | SHIFT, Key::O);
    other.choose(&anonymous);
    other.expect("are now credited to Somebody");
}

#[test]
fn a_paste_that_is_read_late_lands_only_where_it_was_meant() {
    // A dialog holds the result back, as slow reading would.
    let paste_late = |user: &mut User, text: &str, meanwhile: fn(&mut Workbench)| {
        user.run(Command::About);
        user.bench_mut().paste(text.to_owned());
        user.settle();
        user.expect("working…");
        meanwhile(user.bench_mut());
        user.click("Close");
    };
    let levels = "#####\n#@$.#\n#####\n\n".repeat(2000);
    let mut user = User::with(CORRIDOR);
    paste_late(&mut user, &levels, |bench| bench.intend(installing(Collection::default())));
    assert_eq!(user.bench().document().entries().len(), 1);
    paste_late(&mut user, &levels, |_| {});
    assert_eq!(user.bench().document().entries().len(), 2001);
    paste_late(&mut user, "R", |bench| bench.select_level(2));
    user.expect("The paste was cancelled");
    assert!(user.bench().timeline().is_none());
}
