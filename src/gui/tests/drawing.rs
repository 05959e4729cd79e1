use super::*;
use crate::grid::Size;

#[test]
fn the_brushes_paint_and_each_gesture_undoes_in_one_step() {
    let mut user = User::with(ROOM);
    user.stroke(&[(1, 1), (1, 5)]);
    user.expect_rows("#######|#######|#     #|#     #|#######");
    user.click("Target");
    user.stroke(&[(2, 1), (2, 2)]);
    user.keys(&[Key::Num3]);
    user.stroke(&[(2, 3), (2, 2)]);
    user.keys(&[Key::Num2]);
    user.stroke(&[(3, 5)]);
    user.stroke(&[(2, 1)]);
    user.stroke_with(PointerButton::Secondary, &[(1, 4), (1, 5)]);
    user.expect_rows("#######|####  #|#+*$  #|#     #|#######");
    assert_eq!(user.title, "Untitled * - Songshu");

    for _ in 0..6 {
        user.chord(CTRL, Key::Z);
    }
    user.expect_rows(ROOM);
    assert_eq!(user.title, "Untitled - Songshu");
    user.chord(CTRL | SHIFT, Key::Z);
    user.chord(CTRL, Key::Y);
    user.expect_rows("#######|#######|#..   #|#     #|#######");
}

#[test]
fn faults_and_warnings_are_named_and_marked() {
    let mut user = User::with(ROOM);
    user.expect("There is no squirrel.");
    user.expect("There is no box.");
    user = User::with("#@$$.#");
    user.expect("There are more boxes (2) than targets (1).");
    assert_eq!(user.bench().facts().unwrap().flagged.len(), 2);
    user = User::with("#@*#*#");
    user.expect("Already solved");
    user.expect("cannot reach the cells");
}

#[test]
fn a_target_that_cannot_be_filled_is_marked_before_any_box_is_placed() {
    let mut user = User::with("#######|#.#   #|#    .#|## ####|#######");
    user.expect("The marked target can never be filled");
    assert_eq!(Vec::from_iter(&user.bench().facts().unwrap().flagged), [&crate::grid::Cell::new(1, 1)]);
    user = User::with("#######|#.    #|#    .#|## ####|#######");
    user.expect("There is no box.");
    assert!(!user.sees("can never"));
}

#[test]
fn shapes_are_drawn_from_press_to_release() {
    for (key, modifiers, drawn) in [
        (Key::L, Modifiers::NONE, "#######|##    #|###   #|# ##  #|#######"),
        (Key::R, Modifiers::NONE, "#######|####  #|## #  #|####  #|#######"),
        (Key::R, SHIFT, "#######|####  #|####  #|####  #|#######"),
        (Key::F, Modifiers::NONE, "#######|#######|#######|#######|#######"),
    ] {
        let mut user = User::with(ROOM);
        user.chord(modifiers, key);
        user.stroke(&[(1, 1), (2, 5), (3, 3)]);
        user.expect_rows(drawn);
    }
}

#[test]
fn mirrors_paint_on_both_axes() {
    let mut user = User::with(ROOM);
    user.click("Shape");
    user.click("Mirror left and right");
    user.keys(&[Key::Y, Key::Num3]);
    user.stroke(&[(1, 2)]);
    user.expect_rows("#######|# $ $ #|#     #|# $ $ #|#######");
}

#[test]
fn painting_past_the_edge_grows_the_board_and_leaves_the_view_still() {
    let mut user = User::with(ROOM);
    let (corner, outside) = (user.position((0, 0)), user.position((-1, 0)));
    user.frame([Event::PointerMoved(corner), User::button_event(corner, PointerButton::Primary, true)]);
    user.frame([Event::PointerMoved(outside)]);
    user.frame([]);
    assert_eq!((user.board().size(), user.position((1, 0))), (Size::new(7, 6), corner));
    user.send([User::button_event(outside, PointerButton::Primary, false)]);
    user.chord(CTRL, Key::Z);
    user.expect_rows(ROOM);
}

#[test]
fn after_zooming_and_panning_a_click_paints_the_cell_under_the_pointer() {
    let mut user = User::with(ROOM);
    let (fitted, middle) = (user.position((1, 2)), user.position((2, 3)));
    user.keys(&[Key::Plus]);
    user.drag_through(PointerButton::Middle, &[middle, middle + eframe::egui::vec2(33.0, 47.0)]);
    assert_ne!(user.position((1, 2)), fitted);
    user.stroke(&[(1, 2)]);
    user.expect_rows("#######|# #   #|#     #|#     #|#######");
    user.keys(&[Key::Num0]);
    assert_eq!(user.position((1, 2)), fitted);
}

#[test]
fn a_piece_is_dragged_with_any_tool_and_a_click_on_it_still_paints() {
    for (tools, clicked) in [
        (&[Key::Num1][..], '#'),
        (&[Key::Num2], '@'),
        (&[Key::Num3], '$'),
        (&[Key::Num4], '*'),
        (&[Key::Num5], ' '),
        (&[Key::Num1, Key::L], '#'),
        (&[Key::M], '$'),
    ] {
        let mut user = User::with(CORRIDOR);
        user.keys(tools);
        user.stroke(&[(2, 3), (1, 3), (1, 4)]);
        user.stroke(&[(2, 5), (3, 4)]);
        user.stroke(&[(2, 1), (3, 4)]);
        user.expect_rows("#######|#   $ #|#     #|#   + #|#######");
        user.stroke(&[(1, 4)]);
        assert_eq!(user.board().squares().unwrap()[Cell::new(1, 4)].to_xsb(), clicked, "{tools:?}");
        user.click("Undo");
        assert_ne!(rows_of(user.board()), CORRIDOR);
    }
}

#[test]
fn the_tool_digits_and_wasd_go_by_their_place_on_a_french_keyboard() {
    let press = |user: &mut User, key, place| {
        user.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }));
    };
    let mut user = User::with(CORRIDOR);
    press(&mut user, Key::Quote, Key::Num4);
    assert_eq!(user.bench().is_on(Command::Target), Some(true));
    press(&mut user, Key::Minus, Key::Num6);
    assert_eq!(user.bench().is_on(Command::Select), Some(true));
    user.keys(&[Key::F6]);
    for (key, place) in [(Key::Z, Key::W), (Key::D, Key::D), (Key::Q, Key::A)] {
        press(&mut user, key, place);
    }
    assert_eq!(user.past(), "url");
}

#[test]
fn a_selection_moves_turns_and_is_deleted() {
    let mut user = User::with("#######|# $.  #|#     #|#     #|#######");
    user.click("Select");
    user.stroke(&[(1, 1), (1, 3)]);
    user.stroke(&[(1, 2), (2, 3)]);
    user.expect_rows("#######|#     #|#  $. #|#     #|#######");
    user.chord(CTRL, Key::R);
    user.expect_rows("#######|#     #|#  $  #|#  .  #|#######");
    user.chord(SHIFT, Key::Y);
    user.expect_rows("#######|#  .  #|#  $  #|#     #|#######");
    user.keys(&[Key::Delete]);
    user.expect_rows(ROOM);
}

#[test]
fn a_cut_selection_is_stamped_into_another_level() {
    let mut user = User::with_boards([Board::sokoban(CORRIDOR), Board::sokoban(ROOM)]);
    user.click("Select");
    user.stroke(&[(2, 2), (2, 5)]);
    user.send([Event::Cut]);
    user.expect_rows("#######|#     #|#@    #|#     #|#######");
    user.keys(&[Key::PageDown]);
    user.send([Event::Paste(user.clipboard.clone())]);
    user.expect_rows(ROOM);
    user.stroke(&[(3, 2)]);
    user.expect_rows("#######|#     #|#     #|# $ . #|#######");
}

#[test]
fn the_level_turns_with_its_stored_solution() {
    let mut user = User::with(CORRIDOR);
    user.chord(CTRL, Key::B);
    user.chord(CTRL, Key::R);
    user.expect_rows("#####|# @ #|#   #|# $ #|#   #|# . #|#####");
    user.click("Details");
    user.expect("Valid: 3 moves · 2 pushes");
}

#[test]
fn everything_works_from_the_cell_cursor() {
    let mut user = User::with(ROOM);
    user.keys(&[Key::K, Key::Num3, Key::Enter, Key::ArrowLeft, Key::Num2, Key::Enter]);
    user.keys(&[
        Key::ArrowUp,
        Key::Num4,
        Key::L,
        Key::Enter,
        Key::ArrowRight,
        Key::ArrowRight,
        Key::Enter,
        Key::Delete,
    ]);
    user.expect_rows("#######|# ..  #|# @$  #|#     #|#######");
    user.keys(&[Key::M, Key::ArrowLeft, Key::Enter, Key::ArrowDown, Key::ArrowDown, Key::Enter, Key::J, Key::I]);
    user.expect_rows("########|# .    #|# @ $  #|#      #|#   .  #|########");
    user.chord(SHIFT, Key::I);
    user.chord(SHIFT, Key::J);
    user.expect_rows("#######|# .   #|# @$  #|#  .  #|#######");
}

#[test]
fn resizing_and_tidying_undo_exactly() {
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F3]);
    user.type_text("4");
    user.keys(&[Key::Enter]);
    user.expect_rows("####|#   |#@ $|#   |####");
    user.chord(CTRL, Key::T);
    user.expect_rows("#####|#   #|#@ $#|#   #|#####");
    for _ in 0..2 {
        user.chord(CTRL, Key::Z);
    }
    user.expect_rows(CORRIDOR);
}

#[test]
fn keys_typed_in_the_title_do_nothing_to_the_board() {
    let mut user = User::solving(CORRIDOR);
    user.keys(&[Key::F2]);
    for (key, text) in [(Key::Num3, "3"), (Key::K, "k"), (Key::Space, " ")] {
        user.send(User::key_events(Modifiers::NONE, key).into_iter().chain([Event::Text(text.into())]));
    }
    user.keys(&[Key::ArrowRight, Key::Escape]);
    let bench = user.bench();
    assert_eq!(bench.document().level().about.title, "3k ");
    assert_eq!(
        (bench.stage().tools().brush, bench.stage().editing().cursor(), user.past()),
        (crate::editor::Brush::Wall, None, String::new())
    );
    user.chord(CTRL, Key::Z);
    assert!(!user.bench().document().is_modified());
}

#[test]
fn a_maze_takes_the_same_tools() {
    let mut user = User::with_boards([Board::maze("@    |     |    .")]);
    user.keys(&[Key::L]);
    user.stroke(&[(0, 2), (1, 2)]);
    user.click("Exit");
    user.stroke(&[(0, 4)]);
    user.expect_rows("@ # .|  #  |     ");
    user.expect("Fewest moves: 8 ·");
    user.click("Random");
    assert_eq!(user.board().size(), Size::new(5, 3));
    assert_ne!(rows_of(user.board()), "@ # .|  #  |     ");
    user.expect(" · optimal");
}

#[test]
fn tiles_are_dragged_typed_and_shuffled() {
    let mut user = User::with_boards([Board::tiles(3, &[1, 2, 3, 4, 5, 6, 7, 8, 0])]);
    user.stroke(&[(0, 0), (0, 1)]);
    assert_eq!(*user.board(), Board::tiles(3, &[2, 1, 3, 4, 5, 6, 7, 8, 0]));
    user.expect("both even or both odd");
    user.click("Enter…");
    user.fill("Tiles", "1 1 3 4 5 6 7 8 x");
    user.expect("Tile 1 appears 2 times.");
    user.fill("Tiles", "2 3 4 1 5 x 7 6 8");
    user.click("Apply");
    user.expect("Fewest moves: 19 ·");
    user.click("Shuffle");
    user.expect("Fewest moves: ");
}

#[test]
fn f1_lists_the_keys_and_a_menu_runs_its_commands() {
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F1]);
    user.expect("Rotate clockwise");
    user.expect("Ctrl+R");
    user.keys(&[Key::Num3, Key::Escape]);
    assert_eq!(user.bench().stage().tools().brush, crate::editor::Brush::Wall);
    user.click("Edit");
    user.click("Flip horizontally");
    user.expect_rows("#######|#     #|#. $ @#|#     #|#######");
}

#[test]
fn without_a_chinese_font_the_window_stays_in_english_and_says_why() {
    let mut user = User::with(CORRIDOR);
    user.by_palette("chinese");
    user.expect("No Chinese font is installed");
    user.expect("Fewest moves: 3 ·");
}
