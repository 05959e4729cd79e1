use std::fs;

use eframe::egui::vec2;

use super::*;
use crate::picture::skin::tests::{ink, sheet};
use crate::picture::tests::view_gif;
use crate::picture::{Palette, Pixmap};
use crate::screenshot::tests::foreign_picture;
use crate::workbench::Overlay;

impl User {
    /// Exports after clicking the `choices`, and gives the file.
    fn export(&mut self, choices: &[&str], name: &str) -> Vec<u8> {
        self.chord(CTRL, Key::E);
        for choice in choices {
            self.click(choice);
        }
        self.click("Export…");
        self.choose(&self.path(name));
        let bytes = fs::read(self.path(name)).unwrap();
        fs::remove_file(self.path(name)).unwrap();
        bytes
    }

    fn export_svg(&mut self, choices: &[&str]) -> String {
        String::from_utf8(self.export(choices, "picture.svg")).unwrap()
    }

    /// The colour in the middle of a cell of an exported PNG that is no wider than its board.
    fn exported_colour(&mut self, (row, column): (u32, u32)) -> [u8; 4] {
        let pixels = Pixmap::decode_png(&self.export(&[], "picture.png")).unwrap();
        let pixel = pixels.pixel(64 * (column + 1), 64 * (row + 1)).unwrap();
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
    }

    fn load_skin(&mut self, path: &Path) {
        for name in ["View", "Skin", "Add skin…"] {
            self.click(name);
        }
        self.choose(path);
    }

    fn show_overlay(&mut self, overlay: Overlay) {
        self.bench_mut().choose(Choice::Overlay(overlay));
        self.frame([]);
        self.settle();
    }
}

#[test]
fn a_skin_is_used_and_remembered_until_it_has_gone() {
    let mut user = User::with(CORRIDOR);
    let (path, photo) = (user.path("skin.bmp"), user.path("photo.png"));
    sheet(4, 4, 16, None).save(&path).unwrap();
    image::RgbImage::new(640, 480).save(&photo).unwrap();
    user.load_skin(&path);
    assert_eq!(user.exported_colour((2, 3)), ink(2, 0));

    user.load_skin(&photo);
    user.expect("This picture is not a valid skin");
    user.keys(&[Key::Escape]);
    assert_eq!((user.bench().skins().path(), &user.bench().settings().skin), (Some(&*path), &Some(path.clone())));

    let restart = |user: &mut User| {
        *user.bench_mut() =
            Workbench::new(user.bench().settings().clone(), user.path("other"), std::sync::Arc::new(|_| {}));
        user.settle();
    };
    restart(&mut user);
    assert_eq!(user.bench().skins().path(), Some(&*path));
    fs::remove_file(&path).unwrap();
    restart(&mut user);
    user.expect("The default skin is used instead");
    assert_eq!((user.bench().skins().path(), &user.bench().settings().skin), (None, &None));
}

#[test]
fn an_export_has_the_step_on_the_timeline_and_the_overlay_with_its_legend() {
    let mut user = User::solving(CORRIDOR);
    let the_box = user.exported_colour((2, 3));
    for _ in 0..2 {
        user.bench_mut().run(Command::Forward);
    }
    user.settle();
    assert_eq!(user.exported_colour((2, 4)), the_box);
    assert!(user.export_svg(&[]).contains(">Move 2 of 3</text>"));
    user.show_overlay(Overlay::DeadSquares);
    let svg = user.export_svg(&[]);
    assert!(
        svg.contains(">Dead squares · Move 2 of 3</text>")
            && svg.contains(">A box here can never reach a target</text>")
    );
    let [red, green, blue] = Palette::LIGHT.bad.0;
    assert_eq!(user.exported_colour((1, 1)), [red, green, blue, 255]);
}

#[test]
fn the_wave_is_exported_at_its_depth_and_as_a_gif() {
    for board in [Board::maze("@  #|## .|    "), Board::tiles(3, &[0, 1, 2, 4, 5, 3, 7, 8, 6])] {
        let mut user = User::with_boards([board]);
        user.run(Command::ShowWave);
        user.bench_mut().seek(2);
        let heading = if user.bench().kind().has_walls() { "Depth 2 of 4<" } else { "New states at depth 2: 4," };
        assert!(user.export_svg(&[]).contains(heading));
        assert_eq!(view_gif(&user.export(&["Animated GIF"], "wave.gif")).1, 5);
    }
}

#[test]
fn the_selected_levels_make_a_contact_sheet() {
    let mut user = User::with_boards([ROOM, CORRIDOR, ROOM].map(Board::sokoban));
    user.bench_mut().select_level(1);
    user.bench_mut().type_text(crate::editor::Field::Title(crate::editor::Subject::Level), "5 oaks & elms".into());
    user.bench_mut().show_table(true);
    user.chord(SHIFT, Key::ArrowDown);
    let svg = user.export_svg(&["Include title and author"]);
    assert_eq!([">1<", ">2. “5 oaks &amp; elms”<", ">3<"].map(|caption| svg.contains(caption)), [false, true, true]);
}

#[test]
fn a_picture_goes_to_the_clipboard_at_the_size_that_was_set() {
    let mut user = User::with(CORRIDOR);
    user.chord(CTRL, Key::E);
    user.click("Custom cell size");
    user.click("Copy");
    assert_eq!(user.copied_picture, [8 * 48, 6 * 48]);
}

const PICTURED: &str = "#######|#.   .#|# $ $ #|#  @  #|#     #|#######";

#[test]
fn a_screenshot_is_opened_corrected_by_a_click_and_left_unsaved() {
    let mut user = User::with(CORRIDOR);
    let path = user.path("forum.png");
    foreign_picture(&Board::sokoban(PICTURED)).save(&path).unwrap();
    user.open(&path);
    user.wait_until(|user| user.sees("ready to play"));
    // The middle of this board is floor.
    user.click("Box on a target");
    let middle = user.place_of("Recognised level") + vec2(0.0, -10.0);
    user.drag_through(PointerButton::Primary, &[middle]);
    user.click("Swap boxes and targets");
    user.chord(CTRL, Key::Z);
    user.click("Open");
    user.expect_rows("#######|#.***.#|#*$*$*#|#**@**#|#*****#|#######");
    assert_eq!(
        (user.bench().document().level().about.title.as_str(), user.bench().document().is_modified()),
        ("forum", true)
    );
}

#[test]
fn a_pasted_picture_adds_its_level_or_says_that_it_has_none() {
    let mut user = User::with(CORRIDOR);
    let paste = |image: image::RgbImage| {
        let size = [image.width() as usize, image.height() as usize];
        [Event::PasteImage(eframe::egui::ColorImage::from_rgb(size, &image).into())]
    };
    user.send(paste(image::RgbImage::new(200, 100)));
    user.wait_until(|user| user.sees("No level was found in the picture"));
    user.keys(&[Key::Escape]);
    user.send(paste(foreign_picture(&Board::sokoban(PICTURED))));
    user.wait_until(|user| user.sees("ready to play"));
    user.click("Add");
    user.expect_rows(PICTURED);
    assert_eq!(user.bench().document().entries().len(), 2);
}

#[test]
fn skins_are_chosen_from_a_list_that_keeps_each_one() {
    let mut user = User::with(CORRIDOR);
    for name in ["oak.bmp", "elm.bmp"] {
        sheet(4, 4, 16, None).save(user.path(name)).unwrap();
        user.load_skin(&user.path(name));
    }
    for (name, expected) in
        [("oak.bmp", Some(user.path("oak.bmp"))), ("Default", None), ("elm.bmp", Some(user.path("elm.bmp")))]
    {
        for step in ["View", "Skin", name] {
            user.click(step);
        }
        assert_eq!(user.bench().skins().path(), expected.as_deref());
    }
}

#[test]
fn a_picture_of_the_stepper_has_its_legend() {
    let mut user = User::with_boards([Board::maze("@  #|## .|    ")]);
    user.keys(&[Key::N; 3]);
    let svg = user.export_svg(&[]);
    assert!(
        [">Breadth-first · Step 2 of ", ">Current path<", ">In the frontier<"].iter().all(|text| svg.contains(text))
    );
}
