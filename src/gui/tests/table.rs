use super::*;
use crate::format::{self, ReadOptions};
use crate::grid::Direction;

/// In the table, with the levels "a" to "d". "d" is "a" mirrored, and "c" has no solution.
fn at_table() -> User {
    at_table_of(["@$  .", "@$.", "@.$ ", ".  $@"])
}

fn at_table_of(boards: [&str; 4]) -> User {
    let mut user = User::at_first_launch();
    let levels = ["a", "b", "c", "d"].into_iter().zip(boards).map(|(title, rows)| {
        let mut level = Level::new(Board::sokoban(rows));
        level.about.title = title.into();
        level
    });
    user.install(Collection::new(levels.collect()));
    user.settle();
    user.click("Table");
    user
}

fn levels(user: &User) -> Vec<Level> {
    user.bench().document().snapshot().collection().levels
}

fn titles(user: &User) -> String {
    levels(user).into_iter().map(|level| level.about.title).collect()
}

fn rows(user: &User) -> String {
    user.bench().file().table().rows().iter().map(|&index| levels(user).swap_remove(index).about.title).collect()
}

fn select_last_three(user: &mut User) {
    user.keys(&[Key::ArrowDown]);
    user.chord(SHIFT, Key::ArrowDown);
    user.chord(SHIFT, Key::ArrowDown);
}

/// Checks that `act` changes the levels, and that one undo takes all of it back.
#[track_caller]
fn one_step(user: &mut User, act: impl FnOnce(&mut User)) -> Vec<Level> {
    let before = levels(user);
    act(user);
    let after = levels(user);
    assert_ne!(after, before);
    user.chord(CTRL, Key::Z);
    assert_eq!(levels(user), before);
    after
}

#[test]
fn sorting_by_a_figure_finds_it_and_can_become_the_order_of_the_file() {
    // The walk to the box makes "a" and "d" a little harder than "b".
    let mut user = at_table_of(["@ $ .", "@$.", "@.$ ", ". $ @"]);
    user.click("Sort by Difficulty");
    assert_eq!((rows(&user), titles(&user)), ("badc".into(), "abcd".into()));
    user.click("Sort by Difficulty");
    assert_eq!(rows(&user), "adbc");
    user.expect("4 | d |  | 5 × 1 | 1 | Solvable | 2 | 3 | ");
    let sorted = one_step(&mut user, |user| user.click("Apply this order"));
    assert_eq!(String::from_iter(sorted.into_iter().map(|level| level.about.title)), "adbc");
}

#[test]
fn a_filter_hides_levels_from_every_action() {
    let mut user = at_table();
    user.click("Check all");
    user.chord(CTRL, Key::A);
    user.click("Show");
    user.click("Solvable");
    assert_eq!(rows(&user), "abd");
    user.keys(&[Key::Delete]);
    assert_eq!(titles(&user), "c");
}

#[test]
fn each_action_on_the_selection_is_one_undo_step() {
    let mut user = at_table();
    select_last_three(&mut user);
    let words =
        |levels: Vec<Level>| Vec::from_iter(levels.into_iter().map(|level| level.about.title + &level.about.author));
    let answer = |button: &'static str, text: &'static str| {
        move |user: &mut User| {
            user.click(button);
            user.type_text(text);
            user.click("Apply");
        }
    };
    assert_eq!(words(one_step(&mut user, answer("Author…", "X"))), ["a", "bX", "cX", "dX"]);
    assert_eq!(words(one_step(&mut user, answer("Renumber…", "#. *"))), ["a", "1. b", "2. c", "3. d"]);
    assert_eq!(words(one_step(&mut user, answer("Move…", ""))), ["b", "c", "d", "a"]);
    assert_eq!(words(one_step(&mut user, |user| user.chord(Modifiers::ALT, Key::ArrowUp))), ["b", "c", "d", "a"]);
    let solved = one_step(&mut user, |user| user.click("Solve and store"));
    assert_eq!(Vec::from_iter(solved.iter().map(|level| level.solutions.len())), [0, 1, 0, 1]);
    assert_eq!(words(one_step(&mut user, |user| user.click("Delete"))), ["a"]);
}

#[test]
fn only_a_better_solution_is_stored() {
    let mut user = User::with_boards([CORRIDOR, CORRIDOR].map(Board::sokoban));
    let moves = "udrRR".chars().filter_map(Direction::from_letter).collect();
    user.store(Solution::new("Long", moves));
    let lengths = |user: &User| {
        let of_level = |level: &Level| Vec::from_iter(level.solutions.iter().map(|stored| stored.moves.len()));
        Vec::from_iter(levels(user).iter().map(of_level))
    };
    user.click("Table");
    user.click("Optimise moves");
    assert_eq!(lengths(&user), [vec![5, 3], vec![]]);
    user.chord(SHIFT, Key::F9);
    assert_eq!(lengths(&user), [vec![5, 3], vec![3]]);
    // It is the second level that undo changes.
    user.chord(CTRL, Key::Z);
    assert_eq!(user.bench().document().current(), 1);
}

#[test]
fn selected_levels_are_exported_and_copied_to_another_window() {
    let mut user = at_table();
    user.keys(&[Key::ArrowDown, Key::Enter, Key::A]);
    user.chord(SHIFT, Key::F4);
    user.chord(SHIFT, Key::ArrowDown);
    user.send([Event::Copy]);
    let mut other = User::with(ROOM);
    other.send([Event::Paste(user.clipboard.clone())]);
    assert_eq!(levels(&other)[1..], levels(&user)[1..3]);

    let path = user.path("some.sok");
    for name in ["Export…", "SOK", "Export…"] {
        user.click(name);
    }
    user.choose(&path);
    user.expect("Variants are left out: 1");
    user.click("Save as SOK");
    let written = format::open(&path, &ReadOptions::default()).unwrap().collection.levels;
    assert_eq!(String::from_iter(written.into_iter().map(|level| level.about.title)), "bc");
    assert!(user.bench().document().is_modified());
}

#[test]
fn duplicates_are_listed_and_the_repeats_deleted() {
    let mut user = at_table();
    user.click("Level");
    user.click("Find duplicates");
    assert_eq!(rows(&user), "ad");
    user.expect("Same as 1");
    user.click("Select exact duplicates");
    user.click("Delete");
    assert_eq!((titles(&user), rows(&user)), ("abc".into(), String::new()));
}
