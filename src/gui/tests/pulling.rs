//! The pull tool, which moves the level's own boxes.

use super::keeping::stored;
use super::*;
use crate::analysis::Count;
use crate::picture::Mark;

/// Only a target, to pull a box from.
const EMPTY_HALL: &str = "#########|#       #|#       #|#     @.#|#########";

#[test]
fn a_level_is_made_by_dragging_a_box_off_its_target() {
    let mut user = User::with("#######|#     #|#    .#|#     #|#######");
    let place = user.position((2, 3));
    user.click("Pull");
    user.expect("Ready to pull");
    user.stroke(&[(2, 4)]);
    user.stroke(&[(2, 5)]);
    assert!(user.marked(Mark::Reachable).contains(&(2, 3)));
    user.stroke(&[(2, 3)]);
    user.stroke(&[(2, 1)]);
    user.expect_rows(CORRIDOR);
    assert_eq!((stored(&user), user.position((2, 3))), (vec!["Reverse play rRR".to_owned()], place));
    user.expect("Fewest moves: 3 · optimal");
    user.click("Undo");
    user.click("Undo");
    user.expect_rows("#######|#     #|#   @*#|#     #|#######");
    assert!(stored(&user).is_empty());
}

#[test]
fn the_pulled_boxes_stay_where_they_are_through_painting() {
    let mut user = User::with(EMPTY_HALL);
    user.keys(&[Key::F7]);
    user.walk("lll");
    user.click("Wall");
    user.stroke(&[(3, 6)]);
    user.expect_shown("#########|#       #|#       #|#  @$ #.#|#########");
    user.keys(&[Key::F7]);
    user.walk("l");
    user.expect_shown("#########|#       #|#       #|# @$  #.#|#########");
}

#[test]
fn pulling_on_extends_my_own_pulls_and_not_the_solvers() {
    let mut user = User::with(EMPTY_HALL);
    user.keys(&[Key::F7]);
    user.walk("lluurrddlll");
    user.keys(&[Key::F7]);
    let [mine] = &stored(&user)[..] else { panic!("there is one solution") };
    let letters = mine.strip_prefix("Reverse play ").unwrap().to_owned();
    assert!(letters.len() > user.bench().level().verdict().fewest(Count::Moves).unwrap());

    user.chord(SHIFT, Key::F7);
    user.walk("u");
    assert_eq!(stored(&user), [format!("Reverse play d{letters}")]);
}

#[test]
fn pulling_from_a_drawn_start_keeps_each_stored_solution_working() {
    let mut user = User::with("#######|#  @$.#|#######");
    user.chord(CTRL, Key::B);
    user.chord(SHIFT, Key::F7);
    user.expect_rows("#######|#  @$.#|#######");
    user.walk("l");
    assert!(!user.sees("No box can be pulled"));
    user.walk("l");
    user.expect("No box can be pulled");
    user.expect_rows("#######|#@$  .#|#######");
    assert_eq!(stored(&user), ["Solution 1 RRR"]);
}

#[test]
fn f7_starts_from_the_targets_and_shift_walks_without_pulling() {
    let mut user = User::with("#######|#@$  .#|#######");
    user.keys(&[Key::F7]);
    user.expect_rows("#######|#@   *#|#######");
    user.walk("rrr");
    user.chord(SHIFT, Key::ArrowLeft);
    user.expect_rows("#######|#  @ *#|#######");
    assert!(stored(&user).is_empty());
}

#[test]
fn a_position_on_the_timeline_becomes_the_start() {
    let mut user = User::solving(CORRIDOR);
    user.chord(CTRL, Key::B);
    user.keys(&[Key::ArrowRight, Key::ArrowRight]);
    user.click("Level");
    user.click("Set as starting position");
    user.expect_rows("#######|#     #|#  @$.#|#     #|#######");
    assert_eq!(stored(&user), ["Solution 1 R"]);
}

#[test]
fn in_an_empty_room_pull_asks_for_targets_and_takes_that_tool() {
    let mut user = User::with(ROOM);
    user.click("Pull");
    user.expect("place the targets first");
    user.stroke(&[(2, 3)]);
    user.click("Pull");
    user.expect_rows("#######|#  @  #|#  *  #|#     #|#######");
}
