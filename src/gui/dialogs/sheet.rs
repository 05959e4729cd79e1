//! The frame and the buttons that the dialogs share.

use eframe::egui::{Button, Color32, Context, Frame, Id, Key, Modal, Modifiers, RichText, Ui};

use crate::gui::theme::bold;
use crate::gui::widgets;
use crate::i18n::t;

/// What the user did with a dialog in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    None,
    /// The main button, or Enter.
    Yes,
    /// The other way on.
    Other,
    /// The button that changes nothing, or Esc.
    Cancel,
}

/// A dialog's frame and buttons.
pub(super) struct Sheet {
    title: String,
    width: f32,
    yes: Option<String>,
    other: Option<String>,
    cancel: String,
    /// Whether Enter gives [`Reply::Yes`]. It never does where that would destroy something.
    takes_enter: bool,
}

impl Sheet {
    pub(super) fn new(title: String) -> Self {
        Self { title, width: 400.0, yes: None, other: None, cancel: t!("cancel"), takes_enter: true }
    }

    /// The height for a body that scrolls: what the window has room for, up to `most`.
    pub(super) fn scrolling_height(context: &Context, most: f32) -> f32 {
        /// The title, the buttons and the margins.
        const AROUND_BODY: f32 = 190.0;
        (context.content_rect().height() - AROUND_BODY).min(most)
    }

    /// A sheet that only tells.
    pub(super) fn telling(title: String) -> Self {
        Self { cancel: t!("close"), ..Self::new(title) }
    }

    pub(super) fn yes(self, label: String) -> Self {
        Self { yes: Some(label), ..self }
    }

    pub(super) fn other(self, label: String) -> Self {
        Self { other: Some(label), ..self }
    }

    pub(super) fn cancel(self, label: String) -> Self {
        Self { cancel: label, ..self }
    }

    pub(super) fn wide(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub(super) fn without_enter(self) -> Self {
        Self { takes_enter: false, ..self }
    }

    /// `body` says whether the main button may be used.
    pub(super) fn show(self, context: &Context, body: impl FnOnce(&mut Ui) -> bool) -> Reply {
        let frame = Frame::popup(&context.global_style()).corner_radius(12).inner_margin(20);
        let modal =
            Modal::new(Id::unique(("dialog", &self.title))).frame(frame).backdrop_color(Color32::from_black_alpha(90));
        let popup_was_open = context.any_popup_open();
        let shown = modal.show(context, |ui| {
            ui.set_width(self.width.min(context.content_rect().width() - 80.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            widgets::paragraph(ui, RichText::new(&self.title).heading());
            let is_ready = body(ui);
            ui.add_space(6.0);
            let mut clicked = Reply::None;
            widgets::row_from_right(ui, 30.0, |ui| {
                let choices =
                    [(self.yes.clone(), Reply::Yes), (self.other, Reply::Other), (Some(self.cancel), Reply::Cancel)];
                for (label, choice) in choices.into_iter().filter_map(|(label, choice)| Some((label?, choice))) {
                    let width = ui.painter().layout_no_wrap(label.clone(), bold(13.0), Color32::PLACEHOLDER).size().x;
                    let button =
                        if choice == Reply::Yes { widgets::primary_button(ui, label) } else { Button::new(label) };
                    let add = |ui: &mut Ui| ui.add_sized([(width + 28.0).max(84.0), 30.0], button);
                    if ui.add_enabled_ui(is_ready || choice != Reply::Yes, add).inner.clicked() {
                        clicked = choice;
                    }
                }
            });
            let is_free = !popup_was_open && ui.memory(|memory| memory.focused().is_none());
            let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            match clicked {
                Reply::None if !popup_was_open && pressed(Key::Escape) => Reply::Cancel,
                Reply::None if self.takes_enter && is_free && is_ready && pressed(Key::Enter) => {
                    self.yes.map_or(Reply::Cancel, |_| Reply::Yes)
                }
                clicked => clicked,
            }
        });
        // A sheet is centred by the size that it had in the frame before.
        let (id, size) = (shown.response.id.with("size"), shown.response.rect.size());
        if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, size), size)) != size {
            context.request_repaint();
        }
        shown.inner
    }

    /// Shows a sheet whose body is only `text`.
    pub(super) fn say(self, context: &Context, text: String) -> Reply {
        self.show(context, |ui| {
            widgets::paragraph(ui, text);
            true
        })
    }
}
