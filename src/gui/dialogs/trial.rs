//! Playing a board in a dialog: one of the generator's candidates, or a level's culprits.

use eframe::egui::{Button, Event, Key, Modifiers, RichText, Ui, vec2};

use crate::gui::board::paint_fitted;
use crate::gui::theme::Colours;
use crate::gui::{keys, widgets};
use crate::i18n::t;
use crate::puzzle::{Puzzle, Step};

pub(super) struct Trial {
    position: Puzzle,
    steps: Vec<Step>,
}

impl Trial {
    pub(super) fn new(position: Puzzle) -> Self {
        Self { position, steps: Vec::new() }
    }

    /// Takes back all but so many moves.
    fn go_back_to(&mut self, moves: usize) {
        for step in self.steps.split_off(moves).into_iter().rev() {
            self.position.step_back(step);
        }
    }

    fn handle_key(&mut self, key: Key, place: Option<Key>, modifiers: Modifiers) {
        match (keys::heading(key, place).filter(|_| modifiers.is_none()), key) {
            (Some(_), _) if self.position.is_solved() => {}
            (Some(heading), _) => self.steps.extend(self.position.step(heading)),
            (None, Key::Backspace | Key::Z | Key::U) => self.go_back_to(self.steps.len().saturating_sub(1)),
            (None, Key::R) => self.go_back_to(0),
            (None, _) => {}
        }
    }

    pub(super) fn handle_keys(&mut self, ui: &Ui) {
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event {
                self.handle_key(key, physical_key, modifiers);
            }
        }
    }

    /// With the button that restarts.
    pub(super) fn show_counts(&mut self, ui: &mut Ui) {
        if ui.add_enabled(!self.steps.is_empty(), Button::new(t!("command-restart"))).clicked() {
            self.go_back_to(0);
        }
        let length = widgets::length(&self.steps, self.position.kind());
        if self.position.is_solved() {
            ui.label(widgets::strong(t!("trial-solved", length = length)).color(Colours::of(ui).good));
        } else {
            ui.label(RichText::new(length).weak());
        }
    }

    /// It takes the rest of `ui`.
    pub(super) fn show_board(&self, ui: &mut Ui) {
        let (_, rect) = ui.allocate_space(ui.available_size() - vec2(0.0, 24.0));
        ui.painter().rect_filled(rect, 8, Colours::of(ui).backdrop);
        paint_fitted(ui, self.position.board(), rect.shrink(8.0));
        widgets::note(ui, t!("trial-help"));
    }

    /// A candidate, which the user may keep. Says whether the user is done with it.
    pub(super) fn show(&mut self, ui: &mut Ui, is_kept: &mut bool) -> bool {
        let mut is_over = false;
        if !ui.ctx().text_edit_focused() {
            is_over = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            self.handle_keys(ui);
        }
        widgets::row_from_right(ui, 28.0, |ui| {
            ui.checkbox(is_kept, t!("trial-keep"));
            widgets::rest_of_row(ui, |ui| {
                is_over |= ui.button(t!("trial-back")).clicked();
                self.show_counts(ui);
            });
        });
        self.show_board(ui);
        is_over
    }
}
