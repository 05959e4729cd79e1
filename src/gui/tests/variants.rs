//! Trying things out on a level: variants, and what each wall does to its difficulty.

use super::*;

#[test]
fn a_variant_is_kept_compared_and_gone_back_to_and_nothing_is_lost() {
    let mut user = User::with(CORRIDOR);
    user.chord(CTRL, Key::B);
    user.keys(&[Key::A, Key::A]);
    user.stroke(&[(2, 4)]);
    let walled = rows_of(user.board());
    user.chord(SHIFT, Key::A);
    assert_eq!(user.figures("Fewest moves"), ["–", "3"]);
    user.click("Restore variant 1");
    user.expect_rows(CORRIDOR);
    let level = user.bench().document().level();
    assert_eq!(Vec::from_iter(level.variants.iter().map(|variant| rows_of(&variant.board))), [CORRIDOR, &walled]);
    assert_eq!(level.solutions.len(), 1);
    user.chord(CTRL, Key::Z);
    assert_eq!((rows_of(user.board()), user.bench().document().level().variants.len()), (walled, 1));
}

#[test]
fn undo_shows_the_level_that_it_changes_even_if_a_search_hid_it() {
    let mut user = User::with_boards([ROOM, CORRIDOR].map(Board::sokoban));
    user.stroke(&[(1, 1)]);
    user.chord(CTRL, Key::F);
    user.type_text("2");
    user.keys(&[Key::Enter]);
    user.chord(CTRL, Key::Z);
    user.expect_rows(ROOM);
    assert_eq!(user.bench().file().index().matches(), [0, 1]);
    user.expect("Switched to level 1");
}
