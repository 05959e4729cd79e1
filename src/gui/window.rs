//! The layout of the window, and what passes between the workbench and the window system.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{self, CentralPanel, ColorImage, Context, Event, Frame, Margin, Panel, Ui, ViewportCommand};

use super::canvas::Canvas;
use super::chooser::Chooser;
use super::dialogs::Dialogs;
use super::level_list::LevelList;
use super::table::TableView;
use super::theme::{self, Colours};
use super::typeahead::Typeahead;
use super::{board, dock, game_bar, keys, learn, legend, menus, side, status_bar, toolbar, widgets, win};
use crate::i18n::{Language, t};
use crate::workbench::{Command, Intent, Request, Settings, Theme, Workbench, Workspace};

/// Below this width the list of levels folds away, and the side panels are narrower.
const NARROW: f32 = 1120.0;
/// Between the strips under the board.
const STRIP_GAP: i8 = 6;

pub(super) struct Window {
    pub(super) bench: Workbench,
    pub(super) canvas: Canvas,
    pub(super) chooser: Chooser,
    pub(super) dialogs: Dialogs,
    pub(super) system_locale: String,
    levels: LevelList,
    table: TableView,
    title: String,
    is_focused: bool,
    /// Whether a text field, a menu or a dialog had the keyboard in the last frame. Esc closes those before this
    /// frame sees it, and must then do nothing more.
    keyboard_was_taken: bool,
    /// The language that was asked for last, so that a missing font is mentioned once.
    wanted_language: Option<Language>,
}

impl Window {
    pub(super) fn new(context: &Context, settings: Settings, data_folder: PathBuf) -> Self {
        theme::install(context);
        context.add_plugin(Typeahead::default());
        let repainted = context.clone();
        let wake = Arc::new(move |within| repainted.request_repaint_after(within));
        Self {
            bench: Workbench::new(settings, data_folder, wake),
            canvas: Canvas::default(),
            chooser: Chooser::default(),
            dialogs: Dialogs::default(),
            system_locale: String::new(),
            levels: LevelList::default(),
            table: TableView::default(),
            title: String::new(),
            is_focused: true,
            keyboard_was_taken: false,
            wanted_language: None,
        }
    }

    /// All that must go on while the window is hidden.
    pub(super) fn update_hidden(&mut self, context: &Context) {
        let (now, frame) = context.input(|input| (input.time, input.stable_dt.min(0.1)));
        self.bench.advance(Duration::from_secs_f64(now), Duration::from_secs_f32(frame.max(0.0)));
        let is_focused = context.input(|input| input.focused);
        if !std::mem::replace(&mut self.is_focused, is_focused) && is_focused {
            self.bench.refresh();
        }
        if context.input(|input| input.viewport().close_requested()) && !self.bench.may_close() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.bench.intend(Intent::Quit);
        }
        self.update(context);
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        // Fonts and styles that were set during a frame come into force with the next.
        if !theme::is_installed(&context) {
            return context.request_discard("the fonts are not ready");
        }
        self.update_settings(&context);
        let is_blocked = self.dialogs.is_open() || self.chooser.is_open();
        let is_free = !is_blocked && !self.keyboard_was_taken;
        if !is_free {
            self.refuse_long_paste(&context);
        }
        if !is_blocked {
            keys::handle(&context, &mut self.bench, is_free);
            self.take_dropped_files(&context);
        }
        let shows_board = !self.bench.file().table().is_open() && self.bench.stage().comparison().is_none();
        let takes_pointer = shows_board && !is_blocked && !context.any_popup_open();
        self.canvas.handle_pointer(ui, &mut self.bench, takes_pointer);
        self.update(&context);

        board::set_skin(&context, self.bench.skins().skin());
        let (colours, bench) = (Colours::of(ui), &mut self.bench);
        let is_narrow = ui.available_width() < NARROW;
        let panel = |x, y| Frame::new().fill(colours.panel).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus").frame(panel(8, 5)).show(ui, |ui| menus::show(ui, bench));
        Panel::bottom("status").frame(panel(14, 4)).show(ui, |ui| status_bar::show(ui, bench));
        bench.set_look(is_narrow, context.theme() == egui::Theme::Dark);
        if bench.file().table().is_open() {
            self.table.show(ui, bench, is_narrow, is_free);
        } else {
            self.show_board(ui, is_narrow);
        }
        let bench = &mut self.bench;
        self.dialogs.show(&context, bench);
        self.chooser.show(&context, bench);

        // What a widget changed in this frame is drawn in the next, which egui asks for after any input.
        self.update(&context);
        self.keyboard_was_taken =
            is_blocked || self.dialogs.is_open() || context.any_popup_open() || context.text_edit_focused();
        self.show_title(&context);
    }

    /// The board with the panels around it.
    fn show_board(&mut self, ui: &mut Ui, is_narrow: bool) {
        let (colours, bench) = (Colours::of(ui), &mut self.bench);
        let panel = |x, y| Frame::new().fill(colours.panel).inner_margin(Margin::symmetric(x, y));
        if bench.is_on(Command::ShowLevels) == Some(true) {
            let list = Panel::left("levels").resizable(false).exact_size(if is_narrow { 160.0 } else { 204.0 });
            list.frame(panel(10, 10)).show(ui, |ui| self.levels.show(ui, bench));
        }
        if side::is_shown(bench) {
            let side = Panel::right("side").resizable(false).exact_size(if is_narrow { 272.0 } else { 312.0 });
            let frame = panel(0, 0).inner_margin(Margin { top: 12, ..Margin::ZERO });
            side.frame(frame).show(ui, |ui| side::show(ui, bench));
        }
        CentralPanel::no_frame().frame(Frame::new().fill(colours.backdrop)).show(ui, |ui| self.show_middle(ui));
    }

    /// The board between its strips. Their heights depend on no result, so the board never moves by itself.
    fn show_middle(&mut self, ui: &mut Ui) {
        let bench = &mut self.bench;
        let gap = if widgets::is_compact(ui) { 6 } else { 12 };
        let strip = |panel: Panel, height: f32, top: i8, bottom: i8| {
            let frame = Frame::new().inner_margin(Margin { left: gap, right: gap, top, bottom });
            panel.resizable(false).show_separator_line(false).frame(frame).exact_size(height + f32::from(top + bottom))
        };
        strip(Panel::top("tools"), toolbar::height(ui, bench), gap, 3).show(ui, |ui| toolbar::show(ui, bench));
        let dock_height = dock::height(ui, bench);
        if bench.player().play().is_some_and(|play| play.win().is_some()) {
            let height = dock_height + f32::from(STRIP_GAP) + game_bar::HEIGHT;
            strip(Panel::bottom("win"), height, 0, gap).show(ui, |ui| win::card(ui, bench));
        } else if dock_height > 0.0 {
            strip(Panel::bottom("dock"), dock_height, 0, gap).show(ui, |ui| dock::show(ui, bench));
            if bench.workspace() == Workspace::Play {
                strip(Panel::bottom("game"), game_bar::HEIGHT, 0, STRIP_GAP).show(ui, |ui| game_bar::show(ui, bench));
            }
        }
        if bench.stage().comparison().is_some() {
            return learn::comparison::show(ui, bench, gap);
        }
        if bench.workspace() == Workspace::Learn {
            let entries = learn::legend(bench, Colours::of(ui));
            let height = legend::strip_height(ui, &entries, ui.available_width() - 2.0 * f32::from(gap));
            strip(Panel::bottom("legend"), height, 0, 2).show(ui, |ui| legend::strip(ui, &entries));
        }
        self.canvas.show(ui, bench);
    }

    fn update(&mut self, context: &Context) {
        self.dialogs.take_prompts(context, &mut self.bench);
        if let Some(within) = self.bench.update() {
            context.request_repaint_after(within);
        }
        self.dialogs.take_prompts(context, &mut self.bench);
        for request in self.bench.take_requests() {
            context.request_repaint();
            match request {
                Request::Close => context.send_viewport_cmd(ViewportCommand::Close),
                Request::ChooseFile(purpose) => self.chooser.open(purpose, &self.bench),
                Request::Copy(text) => context.copy_text(text),
                Request::CopyPicture(pixels) => {
                    let size = [pixels.width(), pixels.height()].map(|side| side as usize);
                    context.copy_image(ColorImage::from_rgba_premultiplied(size, pixels.data()));
                }
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Zoom(factor) => self.canvas.camera.zoom(factor, None),
                Request::Fit => self.canvas.camera.fit_again(),
                Request::Reveal(point) => self.canvas.camera.reveal(point),
                Request::FocusSearch if self.bench.file().table().is_open() => self.table.wants_focus = true,
                Request::FocusSearch => self.levels.wants_focus = true,
                Request::FocusTitle => side::focus_title(context),
            }
        }
    }

    fn update_settings(&mut self, context: &Context) {
        context.set_theme(match self.bench.settings().theme {
            None => egui::ThemePreference::System,
            Some(Theme::Light) => egui::ThemePreference::Light,
            Some(Theme::Dark) => egui::ThemePreference::Dark,
        });

        let wanted = self.bench.settings().language.unwrap_or_else(|| Language::for_locale(&self.system_locale));
        if self.wanted_language.replace(wanted) != Some(wanted) {
            let is_legible = wanted == Language::English || theme::has_chinese_font(context);
            if is_legible { wanted } else { Language::English }.activate();
            if !is_legible {
                self.bench.announce(t!("notice-no-chinese-font"));
            }
        }
    }

    fn refuse_long_paste(&mut self, context: &Context) {
        let is_long = |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > widgets::MOST_FIELD_BYTES);
        if context.input_mut(|input| input.events.extract_if(.., is_long).count()) > 0 {
            self.bench.announce(t!("notice-paste-too-long"));
        }
    }

    fn take_dropped_files(&mut self, context: &Context) {
        let paths =
            context.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())));
        if !paths.is_empty() {
            self.bench.drop_files(paths);
        }
    }

    fn show_title(&mut self, context: &Context) {
        let mark = if self.bench.document().is_modified() { " *" } else { "" };
        let title = format!("{}{mark} - {}", self.bench.file().name(), t!("app-name"));
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
