//! The three workspaces: their menus, the palette, the first start, and what each may not do.

use strum::VariantArray;

use super::*;
use crate::puzzle::Kind;
use crate::workbench::{Group, Reach};

fn of_each_kind() -> User {
    User::with_boards([Board::sokoban(CORRIDOR), Board::maze("@  | # |  ."), Board::tiles(2, &[1, 2, 0, 3])])
}

fn listed(user: &User) -> Vec<Command> {
    Group::VARIANTS.iter().flat_map(|&group| user.bench().menu(group).concat()).collect()
}

#[test]
fn no_workspace_has_over_sixty_menu_entries_or_one_for_another_kind_of_level() {
    use Command as C;
    let mut user = of_each_kind();
    for &workspace in Workspace::VARIANTS {
        for (index, kind) in Kind::ALL.into_iter().enumerate() {
            user.bench_mut().choose(Choice::Workspace(workspace));
            user.bench_mut().select_level(index);
            let listed = listed(&user);
            println!("{workspace:?}, {kind:?}: {}", listed.len());
            assert!((15..=60).contains(&listed.len()));
            let foreign: &[Command] = match kind {
                Kind::Sokoban => &[C::Randomise, C::TypeTiles, C::TypeGoal],
                Kind::Maze => &[C::OptimisePushes, C::BoxesToTargets, C::PlayBackwards, C::UndoPush, C::TypeTiles],
                Kind::Tiles => &[C::OptimisePushes, C::Tidy, C::RotateClockwise, C::Cut, C::Skin, C::Generate],
            };
            assert!(!listed.iter().any(|command| foreign.contains(command)), "{workspace:?}, {kind:?}");
        }
    }
}

#[test]
fn every_menu_fits_a_small_window() {
    let mut user = User::with(CORRIDOR);
    // The harness keeps a margin of 8.
    user.harness.set_size(eframe::egui::vec2(916.0, 616.0));
    for &workspace in Workspace::VARIANTS {
        user.pick(Choice::Workspace(workspace));
        for &group in Group::VARIANTS {
            let entries = user.bench().menu(group).concat();
            let Some((&first, &last)) = entries.first().zip(entries.last()) else { continue };
            let menu = user.harness.get_all_by_label(&crate::i18n::name("menu", &group)).next().unwrap().rect();
            user.drag_through(PointerButton::Primary, &[menu.center()]);
            let [top, bottom] = [first, last].map(|command| user.place_of(&user.bench().label(command)).y);
            assert!(menu.bottom() < top && bottom < 580.0, "{workspace:?}, {group:?}: {top} to {bottom}");
            user.keys(&[Key::Escape]);
        }
    }
}

#[test]
fn the_palette_finds_every_command_by_its_name() {
    let mut user = User::with(CORRIDOR);
    user.chord(CTRL | SHIFT, Key::P);
    for &command in
        Command::VARIANTS.iter().filter(|&&command| ![Command::Palette, Command::OpenRecent].contains(&command))
    {
        let label = user.bench().label(command);
        user.frame(User::key_events(CTRL, Key::A).into_iter().chain([Event::Text(label.to_uppercase())]));
        user.frame([]);
        let is_its_line = |node: egui_kittest::Node| (130.0..170.0).contains(&(node.rect().center().y + 20.0));
        assert!(user.harness.query_all_by_label_contains(&label).any(is_its_line), "{label}");
    }
}

#[test]
fn the_palette_goes_to_the_workspace_of_a_command() {
    let mut user = User::with(CORRIDOR);
    user.by_palette("hint");
    assert_eq!(user.bench().workspace(), Workspace::Play);
    user.expect("The flag marks");
    user.by_palette("rot anti");
    assert_eq!((user.bench().workspace(), user.board().size().width), (Workspace::Design, 5));
    user.by_palette("dark");
    assert_eq!(user.bench().settings().theme, Some(crate::workbench::Theme::Dark));
}

#[test]
fn nothing_in_play_changes_the_level_or_tells_its_solution() {
    let mut user = User::with(CORRIDOR);
    user.keys(&[Key::F5, Key::F6, Key::F4, Key::F4]);
    user.click("Snapshots");
    let before = user.bench().document().state();
    // Storing one's own moves in the file is there by its key alone, and the other two are asked for.
    let asked = [Command::StoreSolution, Command::Hint, Command::FinishLevel];
    let commands = Command::VARIANTS.iter().filter(|command| command.reach(Workspace::Play) <= Reach::Key);
    for &command in commands.filter(|command| !asked.contains(command) && command.group() != Group::File) {
        user.bench_mut().choose(Choice::Workspace(Workspace::Play));
        user.bench_mut().walk(crate::grid::Direction::Up, true);
        user.bench_mut().run(command);
        user.frame([]);
        user.close_dialogs();
        if user.bench().workspace() == Workspace::Play {
            assert!(!user.sees("3 moves") && !user.sees("Solvable") && user.bench().solution_trails().is_none());
        }
    }
    user.pick(Choice::Workspace(Workspace::Play));
    user.keys(&[Key::Num3, Key::Delete, Key::A, Key::G, Key::I]);
    for key in [Key::Enter, Key::R, Key::D, Key::T, Key::Delete] {
        user.chord(CTRL, key);
    }
    user.send([Event::Cut]);
    user.stroke_with(PointerButton::Secondary, &[(2, 3)]);
    assert_eq!((user.bench().document().state(), user.bench().workspace()), (before, Workspace::Play));
}

#[test]
fn the_first_start_offers_the_workspaces_beside_a_board_that_works() {
    let mut user = User::at_first_launch();
    user.stroke(&[(2, 1)]);
    assert!(user.bench().document().is_modified() && user.bench().settings().is_welcomed);
    user.click("Learn about search");
    user.expect("Lesson 1 of");
    user.click("Design");
    assert!(!user.sees("Welcome"));

    let mut user = User::at_first_launch();
    *user.bench_mut() =
        Workbench::new(user.bench().settings().clone(), user.path("other"), std::sync::Arc::new(|_| {}));
    user.settle();
    assert!(!user.sees("Welcome"));
}

#[test]
fn a_first_level_goes_into_a_file_of_its_own() {
    let ways: [fn(&mut User); 3] = [
        |user| ["Design a level", "Create"].into_iter().for_each(|name| user.click(name)),
        |user| ["New level…", "Create"].into_iter().for_each(|name| user.click(name)),
        |user| user.send([Event::Paste(CORRIDOR.replace('|', "\n"))]),
    ];
    for add_level in ways {
        let mut user = User::at_first_launch();
        add_level(&mut user);
        assert_eq!((user.bench().document().entries().len(), user.bench().file().name()), (1, "Untitled".into()));
        user.chord(CTRL, Key::L);
        user.click("Create");
        assert_eq!(user.bench().document().entries().len(), 2);
    }
}

#[test]
fn help_has_the_rules_and_the_manual() {
    let mut user = User::with(CORRIDOR);
    user.click("Help");
    user.click("Rules");
    user.expect("it cannot pull a box");
    user.keys(&[Key::Escape]);
    user.click("Help");
    user.click("Manual");
    // A letter that no font has would fail here.
    for (page, words) in [
        ("Design", "flood fill"),
        ("Play", "Earlier game"),
        ("Learn", "frontier"),
        ("Files and settings", "recovery"),
        ("Command line", "--json"),
        ("File formats", "WHATWG"),
    ] {
        assert!(!user.sees(words), "{words}");
        // The switch of workspaces, at the top, has some of the same names.
        let button =
            user.harness.get_all_by_label(page).map(|node| node.rect().center()).find(|place| place.y > 60.0).unwrap();
        user.drag_through(PointerButton::Primary, &[button]);
        user.expect(words);
    }
}

#[test]
fn the_generators_error_does_not_outlast_its_dialog() {
    let mut user = User::with("###|# #|###");
    user.chord(CTRL, Key::G);
    user.click("Use this level's walls");
    user.click("Generate");
    assert!(!user.sees("Click the levels that you want to keep."));
    user.keys(&[Key::Escape]);
    user.chord(CTRL, Key::G);
    user.expect("Click the levels that you want to keep.");
}
