//! The designer's answers, as they follow the edits.

use super::*;
use crate::analysis::{Count, Effect};
use crate::picture::Mark;

/// Five pushes along the second row, or seven round a wall in it.
const HALL: &str = "##########|#        #|#@$    . #|#        #|#        #|##########";

fn designing(rows: &str) -> User {
    let mut user = User::with(rows);
    user.chord(SHIFT, Key::P);
    user
}

/// Presses on a cell, and gives no job the time to answer.
fn press(user: &mut User, cell: (isize, isize)) {
    let position = user.position(cell);
    user.frame([Event::PointerMoved(position), User::button_event(position, PointerButton::Primary, true)]);
    user.frame([User::button_event(position, PointerButton::Primary, false)]);
}

#[test]
fn the_verdict_counts_what_is_chosen_and_says_what_the_last_edit_did() {
    let mut user = designing(HALL);
    let tabs = user.place_of("Analyse");
    user.expect("Fewest pushes: 5 ·");
    user.expect("Fewest moves: 5 · optimal");
    for (cell, change) in
        [((4, 8), "no change"), ((2, 5), "+2 pushes"), ((2, 3), "no change"), ((3, 2), "now unsolvable")]
    {
        user.stroke(&[cell]);
        user.expect(&format!("Last edit: {change}"));
        assert_eq!(user.place_of("Analyse"), tabs);
    }
    user.chord(CTRL, Key::Z);
    user.expect("Last edit: now solvable");
    user.chord(SHIFT, Key::P);
    user.expect("Fewest pushes: 7 · optimal");
}

#[test]
fn the_verdict_starts_from_the_last_one_and_undo_needs_no_search() {
    let mut user = designing(HALL);
    user.keys(&[Key::V]);
    press(&mut user, (2, 5));
    assert_eq!(user.bench().level().verdict().most(Count::Pushes), Some(7));
    assert_eq!(user.bench().level().verdict().least(Count::Pushes), 5);
    user.expect("Fewest pushes: 5–7 · not proved");
    user.expect("Last edit: not shorter in pushes");
    user.keys(&[Key::V]);
    user.frame(User::key_events(CTRL, Key::Z));
    assert!(user.bench().level().progress().is_none());
    assert_eq!(user.bench().level().verdict().fewest(Count::Pushes), Some(5));
}

#[test]
fn a_new_box_and_its_target_are_one_edit_to_the_verdict() {
    let mut user = designing(HALL);
    user.keys(&[Key::Num3]);
    user.stroke(&[(3, 3)]);
    user.expect("Incomplete");
    user.keys(&[Key::Num4]);
    user.stroke(&[(3, 6)]);
    user.expect("Last edit: +3 pushes");
}

#[test]
fn a_click_on_the_map_makes_the_change() {
    let mut user = designing(HALL);
    user.click("Analyse");
    user.click("What if I change a wall?");
    assert!(user.marked(Mark::Effect(Effect::More { by: 2, is_exact: true })).contains(&(2, 5)));
    user.stroke(&[(2, 5)]);
    assert_eq!(user.marked(Mark::Effect(Effect::Fewer { by: 2, is_exact: true })), [(2, 5)]);
    user.stroke(&[(2, 5)]);
    user.expect_rows(HALL);

    user.click("What if I move a box or target?");
    user.stroke(&[(2, 2)]);
    assert_eq!(user.marked(Mark::Chosen), [(2, 2)]);
    user.send([Event::PointerMoved(user.position((2, 4)))]);
    user.expect("With the box here: 3 pushes (−2 pushes)");
    user.stroke(&[(2, 4)]);
    user.expect_rows(&HALL.replace("@$  ", "@  $"));
    assert_eq!(user.marked(Mark::Chosen), [(2, 4)]);
    user.keys(&[Key::Escape]);
    user.stroke(&[(2, 7)]);
    user.stroke(&[(2, 8)]);
    user.expect("Last edit: +1 push");
}

#[test]
fn what_is_idle_goes_in_one_undo_step() {
    let rows = "########|#@$ .*##|# ######|########";
    let mut user = designing(rows);
    user.click("Analyse");
    user.click("Unused cells");
    assert!(user.marked(Mark::IdleWall).contains(&(3, 3)));
    user.click("Remove unused cells");
    user.expect_rows("######|#@$ .#|######");
    user.expect("Fewest pushes: 2 ·");
    user.chord(CTRL, Key::Z);
    user.expect_rows(rows);

    let mut user = designing(&HALL.replace("$    .", "$  # ."));
    user.click("Analyse");
    user.click("Unused cells");
    assert_eq!(user.marked(Mark::NeededWall), [(2, 5)]);
}

#[test]
fn targets_are_blamed_when_they_are_at_fault() {
    let user = User::with("#########|###    ##|#   #.. #|#@ $ $. #|# # #$. #|#  $    #|##    ###|#########");
    user.expect("The 2 marked targets cannot all be filled, wherever the boxes start.");
    assert_eq!(user.marked(Mark::Culprit), [(2, 6), (4, 6)]);
}

#[test]
fn a_way_round_the_intended_solution_is_shown_where_it_parts() {
    let mut user = designing(HALL);
    user.send([Event::Paste("RurDldRRRRdrU".into())]);
    user.bench_mut().run(Command::IntendSolution);
    user.settle();
    assert_eq!(user.bench().document().level().solutions[0].name, "Intended");
    user.expect("Unintended solutions (intended: 7 pushes)");
    user.click("Show unintended solution: Fewer pushes");
    user.expect("Move 1 of 5");
    assert_eq!(user.marked(Mark::Chosen), [(2, 3)]);
    assert_eq!(user.marked(Mark::Intended(crate::grid::Direction::Down)), [(3, 3)]);
    user.click("Details");
    user.fill("Name of solution 1", "Intended: the long way");
    user.click("Mark solution 1 as intended");
    assert_eq!(user.bench().document().level().solutions[0].name, "the long way");
}

#[test]
fn a_long_solution_is_drawn_a_stretch_or_a_box_at_a_time() {
    let lane = format!("# ${}.#", " ".repeat(24));
    let mut user = designing(&format!("#@{}#|{lane}|#{}#|{lane}", " ".repeat(26), " ".repeat(27)));
    user.keys(&[Key::F5]);
    let drawn =
        |user: &User| Vec::from_iter(user.bench().solution_trails().unwrap().pushes.iter().map(|push| push.1.row));
    let first = drawn(&user);
    assert_eq!(first, [first[0]; 25]);
    user.click("Next box");
    assert_eq!(drawn(&user), [4 - first[0]; 25]);
    user.keys(&[Key::Comma]);
    user.send([Event::PointerMoved(user.position((4 - first[0] as isize, 2)))]);
    assert_eq!((user.past(), drawn(&user)), (String::new(), vec![4 - first[0]; 25]));
}

#[test]
fn a_click_on_a_map_does_what_the_map_says_whichever_tool_was_chosen() {
    let mut user = designing(HALL);
    user.click("Squirrel");
    user.click("Analyse");
    user.click("What if I change a wall?");
    user.stroke(&[(2, 5)]);
    user.expect_rows(&HALL.replace("$    .", "$  # ."));
    user.chord(CTRL, Key::Z);

    user.click("What if I move a box or target?");
    user.stroke(&[(2, 2)]);
    user.stroke(&[(2, 7)]);
    user.expect_rows(HALL);
    assert_eq!(user.marked(Mark::Chosen), [(2, 7)]);
}
