use super::*;

/// A needless walk, a push, another needless walk and the last push.
fn with_two_detours() -> User {
    let mut user = User::with("@ $ .|     ");
    user.send([Event::Paste("durrdur".into())]);
    user
}

fn shown(user: &User) -> String {
    crate::puzzle::spell(user.bench().timeline().unwrap().steps())
}

#[test]
fn only_the_marked_stretch_is_shortened_until_it_is_cleared() {
    let mut user = with_two_detours();
    user.keys(&[Key::Home, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::OpenBracket]);
    user.expect("Optimise the range 4–7 for");
    user.click("Optimise moves");
    assert_eq!(shown(&user), "durRR");
    user.expect("Optimise the range 4–5 for");
    user.click("Clear range");
    user.keys(&[Key::F8]);
    assert_eq!(shown(&user), "rRR");
}

#[test]
fn a_click_with_shift_chooses_the_moves_from_the_playhead() {
    let mut user = with_two_detours();
    user.keys(&[Key::Home]);
    user.frame([Event::ModifiersChanged(Modifiers::SHIFT)]);
    let place = user.place_of("Timeline") + eframe::egui::vec2(10.0, 0.0);
    user.drag_through(PointerButton::Primary, &[place]);
    user.frame([Event::ModifiersChanged(Modifiers::NONE)]);
    user.expect("Optimise the range 1–4 for");
    user.keys(&[Key::F8]);
    assert_eq!(shown(&user), "rRduR");

    // The stretch was of that solution alone.
    user.send([Event::Paste("rrr".into())]);
    assert_eq!(user.bench().level().chosen_stretch(), None);
}

#[test]
fn box_lines_are_cut_and_counted() {
    let mut user = User::with("@    | $   |     |   . ");
    user.send([Event::Paste("dRurDldRurD".into())]);
    user.chord(CTRL | Modifiers::SHIFT, Key::F8);
    user.expect("Optimised from 4 box lines · 11 moves · 4 pushes to 2 box lines · 7 moves · 4 pushes.");
}

#[test]
fn a_shorter_solution_is_offered_only_beside_one_that_is_not_proved() {
    let offers = |user: &User| ["Optimise moves", "Narrowing it down", "Optimising"].map(|text| user.sees(text));
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F5]);
    user.expect(" · optimal");
    assert_eq!(offers(&user), [false; 3]);

    user.send([Event::Paste("udrrr".into())]);
    assert_eq!(offers(&user), [true, false, false]);
    user.click("Optimise moves");
    assert_eq!((shown(&user).as_str(), offers(&user)), ("rRR", [false; 3]));
}
