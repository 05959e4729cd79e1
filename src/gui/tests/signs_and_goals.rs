use super::*;
use crate::puzzle::UsualGoal;

const DIGITS: &str = "[[1,1,1,1,1,1],\n [1,4,0,3,2,1],\n [1,1,1,1,1,1]]";

#[test]
fn unclear_signs_are_asked_about_when_opening_and_pasting() {
    for is_pasted in [false, true] {
        let mut user = User::with(CORRIDOR);
        if is_pasted {
            user.send([Event::Paste(DIGITS.into())]);
        } else {
            std::fs::write(user.path("maps.js"), DIGITS).unwrap();
            user.chord(CTRL, Key::O);
            user.choose(&user.path("maps.js"));
        }
        user.expect("Sokoban, ready to play.");
        user.click("Meaning of 4");
        user.click("Floor");
        assert!(!user.sees("ready to play"));
        for (sign, meaning) in [("2", "Target or exit"), ("4", "Squirrel or start")] {
            user.click(&format!("Meaning of {sign}"));
            user.click(meaning);
        }
        user.click("Open");
        user.expect_rows("######|#@ $.#|######");
    }
}

#[test]
fn a_copied_maze_pastes_back_in_another_window_whole_or_selected() {
    let maze = Board::maze("#####|#@# #|#  .#|#####");
    for selects in [false, true] {
        let (mut user, mut other) = (User::with_boards([maze.clone()]), User::with(CORRIDOR));
        if selects {
            user.chord(CTRL, Key::A);
        }
        user.send([Event::Copy]);
        other.send([Event::Paste(user.clipboard.clone())]);
        assert_eq!(other.board(), &maze, "{}", user.clipboard);
    }
}

#[test]
fn the_goal_is_chosen_beside_the_board_and_outlasts_edits() {
    let mut user = User::with_boards([Board::tiles(2, &[1, 0, 2, 3])]);
    user.expect("The goal “Blank last” cannot be reached. “Blank first” can.");
    user.click("Blank first");
    user.expect("Fewest moves: 1 ·");
    user.click("Shuffle");
    assert_eq!(user.board().tile_goal().as_ref().and_then(UsualGoal::of), Some(UsualGoal::BlankFirst));
    user.expect("Fewest moves: ");

    user.click("Custom…");
    user.fill("Tiles", "1 2 3 8 x 4 7 6 5");
    user.expect("The goal must be 2×2");
    user.fill("Tiles", "3 x 1 2");
    user.click("Apply");
    user.stroke(&[(0, 0), (1, 1)]);
    assert_eq!(user.board().tile_goal().as_ref(), Board::tiles(2, &[3, 0, 1, 2]).tile_grid());
}

#[test]
fn saving_warns_of_a_solution_that_an_edit_broke() {
    let mut user = User::with(CORRIDOR);
    let moves = crate::format::read_moves("rrr").unwrap();
    user.store(Solution::new("", moves));
    user.stroke(&[(2, 2)]);
    user.chord(CTRL, Key::S);
    user.choose(&user.path("mine.ron"));
    user.expect("A stored solution no longer solves level 1.");
}

#[test]
fn a_level_that_other_programs_may_refuse_has_a_warning_on_the_card_and_at_export() {
    let cases = [
        ("######|#@$..#|######", "Warning: more targets than boxes", "Level 1 has more targets than boxes"),
        ("## ##|#@$.#|#####", "Warning: gap in the outer wall", "Level 1 has a gap in its outer wall"),
        ("@$..", "Warning: extra targets, gap in wall", "so other programs may not open it.\nLevel 1 has a gap"),
    ];
    for (rows, on_card, at_export) in cases {
        let mut user = User::with(rows);
        user.expect(on_card);
        user.chord(CTRL, Key::S);
        user.choose(&user.path("level.sok"));
        user.expect(at_export);
    }
    assert!(!User::with(CORRIDOR).sees("Warning"));
}
