//! Tests that use the real interface, by pointer, keys and the controls' names.

mod agreement;
mod analysis;
mod classroom;
mod collection;
mod designing;
mod drawing;
mod files;
mod keeping;
mod pictures;
mod playing;
mod playtests;
mod progress;
mod pulling;
mod random;
mod sharing;
mod shortening;
mod signs_and_goals;
mod solving;
mod suggesting;
mod table;
mod variants;
mod workspaces;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{
    Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role, ViewportCommand, ViewportId,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::window::Window;
use crate::grid::Cell;
use crate::puzzle::{Board, Collection, Level, Solution, spell};
use crate::workbench::{Choice, Command, Intent, Settings, Workbench, Workspace};

const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ROOM: &str = "#######|#     #|#     #|#     #|#######";
/// Solved by `rRR`.
const CORRIDOR: &str = "#######|#     #|#@ $ .#|#     #|#######";

/// A user at the window.
struct User {
    harness: Harness<'static, Option<Window>>,
    folder: TempDir,
    clipboard: String,
    /// Its width and height.
    copied_picture: [usize; 2],
    title: String,
    has_closed: bool,
}

impl User {
    fn at_first_launch() -> Self {
        Self::launch(TempDir::new().unwrap())
    }

    /// With the Sokoban samples open, whose first is the classic example.
    fn on_samples() -> Self {
        let mut user = Self::at_first_launch();
        user.pick(Choice::BuiltIn(0));
        user
    }

    fn launch(folder: TempDir) -> Self {
        let data = folder.path().to_owned();
        let frame = move |ui: &mut eframe::egui::Ui, window: &mut Option<Window>| {
            let window = window.get_or_insert_with(|| Window::new(ui.ctx(), Settings::default(), data.clone()));
            window.chooser.uses_own = true;
            window.update_hidden(ui.ctx());
            window.show(ui);
        };
        let harness = Harness::builder().with_size([1280.0, 1000.0]).with_step_dt(0.1).build_ui_state(frame, None);
        let mut user = Self {
            harness,
            folder,
            clipboard: String::new(),
            copied_picture: [0; 2],
            title: String::new(),
            has_closed: false,
        };
        user.settle();
        user
    }

    /// The next start, after quitting or after being killed in a quiet moment.
    fn start_again(mut self, is_killed: bool) -> Self {
        if is_killed {
            self.settle();
        } else {
            self.bench_mut().shut_down();
        }
        drop(self.harness);
        Self::launch(self.folder)
    }

    fn open(&mut self, path: &Path) {
        self.bench_mut().intend(Intent::Open(path.to_owned(), None));
        self.settle();
    }

    fn drop_files(&mut self, paths: &[&Path]) {
        for &path in paths {
            self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
        }
        self.send([]);
    }

    /// Walks by the arrow keys.
    fn walk(&mut self, letters: &str) {
        for direction in letters.chars().filter_map(crate::grid::Direction::from_letter) {
            self.keys(&[[Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown][direction as usize]]);
        }
    }

    fn with_boards(boards: impl IntoIterator<Item = Board>) -> Self {
        let mut user = Self::at_first_launch();

        user.install(Collection::new(boards.into_iter().map(Level::new).collect()));
        user.settle();
        user
    }

    fn with(rows: &str) -> Self {
        Self::with_boards([Board::sokoban(rows)])
    }

    /// With the solution on the timeline.
    fn solving(rows: &str) -> Self {
        let mut user = Self::with(rows);
        user.keys(&[Key::F5]);
        user
    }

    fn install(&mut self, collection: Collection) {
        self.bench_mut().intend(installing(collection));
    }

    /// Opens the current level anew, with `solution` stored. Any other level stays as it is.
    fn store(&mut self, solution: Solution) {
        let mut collection = self.bench().document().snapshot().collection();
        collection.levels[self.bench().document().current()].solutions.push(solution);
        self.install(collection);
        self.settle();
    }

    fn run(&mut self, command: Command) {
        self.bench_mut().run(command);
        self.settle();
    }

    fn pick(&mut self, choice: Choice) {
        self.bench_mut().choose(choice);
        self.settle();
    }

    /// Runs the first match of `query` in the command palette.
    fn by_palette(&mut self, query: &str) {
        self.chord(CTRL | SHIFT, Key::P);
        self.type_text(query);
        self.keys(&[Key::Enter]);
    }

    /// Rests the pointer on the control of that name, until its tooltip shows.
    fn point_at(&mut self, name: &str) {
        self.send([Event::PointerMoved(self.place_of(name))]);
        for _ in 0..10 {
            self.frame([]);
        }
    }

    fn close_dialogs(&mut self) {
        while self.window().dialogs.is_open() {
            self.keys(&[Key::Escape]);
        }
    }

    #[track_caller]
    fn expect_win(&self, moves: usize) {
        self.expect("Play again");
        self.expect(&format!("Moves: {moves}"));
    }

    fn window(&self) -> &Window {
        self.harness.state().as_ref().unwrap()
    }

    fn bench(&self) -> &Workbench {
        &self.window().bench
    }

    fn bench_mut(&mut self) -> &mut Workbench {
        &mut self.harness.state_mut().as_mut().unwrap().bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// One frame, with `events` in it.
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            match command {
                OutputCommand::CopyText(text) => self.clipboard.clone_from(text),
                OutputCommand::CopyImage(image) => self.copied_picture = image.resolution(),
                _ => {}
            }
        }
        for command in &output.viewport_output[&ViewportId::ROOT].commands {
            match command {
                ViewportCommand::Title(title) => self.title.clone_from(title),
                ViewportCommand::Close => self.has_closed = true,
                _ => {}
            }
        }
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "the window never got there");
            // A frame costs as much as a millisecond of searching, so a long wait has few.
            std::thread::sleep((began.elapsed() / 4).clamp(Duration::from_millis(1), Duration::from_millis(50)));
            self.frame([]);
        }
    }

    /// Runs until no job and no animation is left.
    fn settle(&mut self) {
        let is_calm = |user: &Self| {
            user.bench().scheduler().is_idle()
                && user.bench().player().progress().is_written()
                && !user.bench().playhead().is_some_and(|playhead| playhead.is_moving())
        };
        let mut calm_frames = 0;
        while calm_frames < 3 {
            calm_frames = if is_calm(self) { calm_frames + 1 } else { 0 };
            self.wait_until(is_calm);
            self.frame([]);
        }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(events);
        self.settle();
    }

    fn key_events(modifiers: Modifiers, key: Key) -> [Event; 2] {
        [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.send(Self::key_events(modifiers, key));
    }

    fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.chord(Modifiers::NONE, key);
        }
    }

    fn type_text(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
    }

    fn button_event(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
        Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
    }

    fn drag_through(&mut self, button: PointerButton, positions: &[Pos2]) {
        self.frame([Event::PointerMoved(positions[0])]);
        self.frame([Self::button_event(positions[0], button, true)]);
        for &position in &positions[1..] {
            self.frame([Event::PointerMoved(position)]);
        }
        self.send([Self::button_event(positions[positions.len() - 1], button, false)]);
    }

    /// The middle of the control of that name. Of several, the last is the one on top.
    fn place_of(&self, name: &str) -> Pos2 {
        let control = self.harness.query_all_by_label(name).last();
        control.unwrap_or_else(|| panic!("no control is called {name:?}")).rect().center()
    }

    fn click(&mut self, name: &str) {
        self.drag_through(PointerButton::Primary, &[self.place_of(name)]);
    }

    /// Replaces the text or the number in the field of that name.
    fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.chord(CTRL, Key::A);
        self.type_text(text);
    }

    /// Where a row and column of the board are on screen. They may lie past its edge.
    fn position(&self, (row, column): (isize, isize)) -> Pos2 {
        let point = self.bench().entry().area().first + crate::editor::Point::new(row, column);
        self.window().canvas.camera.projection().unwrap().rect(point).center()
    }

    fn stroke_with(&mut self, button: PointerButton, cells: &[(isize, isize)]) {
        let positions: Vec<Pos2> = cells.iter().map(|&cell| self.position(cell)).collect();
        self.drag_through(button, &positions);
    }

    fn stroke(&mut self, cells: &[(isize, isize)]) {
        self.stroke_with(PointerButton::Primary, cells);
    }

    /// Answers the file dialog.
    fn choose(&mut self, path: &Path) {
        self.type_text(path.to_str().unwrap());
        self.keys(&[Key::Enter]);
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn expect(&self, text: &str) {
        assert!(self.sees(text), "{text:?} is not in the window");
    }

    /// The texts in the window, other than the names of controls.
    fn texts(&self) -> Vec<(Rect, String)> {
        let labels = self.harness.query_all_by_role(Role::Label);
        labels.filter_map(|label| Some((label.rect(), label.value()?))).collect()
    }

    /// The figure to the right of each text that is just `name`. Those of a dialog come last.
    fn figures(&self, name: &str) -> Vec<String> {
        let texts = self.texts();
        let is_beside = |name: &Rect, figure: &Rect| {
            name.y_range().contains(figure.center().y) && (name.right()..name.left() + 300.0).contains(&figure.left())
        };
        let pairs = texts.windows(2).filter(|pair| pair[1].1 == name && is_beside(&pair[1].0, &pair[0].0));
        pairs.map(|pair| pair[0].1.clone()).collect()
    }

    fn board(&self) -> &Board {
        &self.bench().document().level().board
    }

    #[track_caller]
    fn expect_rows(&self, rows: &str) {
        assert_eq!(rows_of(self.board()), rows);
    }

    #[track_caller]
    fn expect_shown(&self, rows: &str) {
        assert_eq!(rows_of(self.bench().view().pose.board), rows);
    }

    /// The moves made so far on the timeline.
    fn past(&self) -> String {
        spell(self.bench().timeline().unwrap().past())
    }

    fn marked(&self, mark: crate::picture::Mark) -> Vec<(usize, usize)> {
        let cells = self.board().size().cells().filter(|&cell| self.bench().mark(cell) == Some(mark));
        cells.map(|Cell { row, column }| (row, column)).collect()
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);
impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }
    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn installing(collection: Collection) -> Intent {
    Intent::Install(crate::editor::Document::new(collection).into(), None)
}

fn rows_of(board: &Board) -> String {
    let rows = board.squares().unwrap().rows().map(|row| row.iter().map(|square| square.to_xsb()).collect::<String>());
    rows.collect::<Vec<_>>().join("|")
}
