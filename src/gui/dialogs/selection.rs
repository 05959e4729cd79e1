//! What is asked before the levels that are selected in the table are changed.

use eframe::egui::{Context, Key, TextEdit, Ui};

use super::{Dialog, Reply, Sheet};
use crate::editor::Subject;
use crate::gui::widgets;
use crate::i18n::{one_line, t};
use crate::workbench::Workbench;

pub(super) enum Selection {
    Author(String),
    /// In `pattern`, `#` stands for the number and `*` for the old title.
    Renumber {
        pattern: String,
        first: usize,
    },
    /// The number that the first is to have.
    Move(usize),
}

impl Selection {
    pub(super) fn author(bench: &Workbench) -> Self {
        let own = &bench.document().level().about.author;
        Self::Author(if own.is_empty() { &bench.document().about(Subject::Collection).author } else { own }.clone())
    }
}

impl Dialog for Selection {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let (count, mut is_entered) = (bench.file().table().selection_count(), false);
        let mut field = |ui: &mut Ui, text: &mut String, name: String| {
            let field = ui.add(widgets::text_field(TextEdit::singleline(text)).char_limit(200)).accessible_name(name);
            widgets::focus_on_opening(ui, &field, text);
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        };
        let title = match self {
            Self::Author(_) => t!("author-title", count = count),
            Self::Renumber { .. } => t!("renumber-title", count = count),
            Self::Move(_) => t!("move-title", count = count),
        };
        let reply = Sheet::new(title).yes(t!("apply")).show(context, |ui| {
            match self {
                Self::Author(author) => field(ui, author, t!("author")),
                Self::Renumber { pattern, first } => {
                    field(ui, pattern, t!("title"));
                    widgets::number_row(ui, t!("renumber-first"), first, 0..=1_000_000);
                    let example = numbered_title(pattern, *first, &one_line(&bench.document().level().about.title));
                    widgets::note(ui, t!("renumber-help", example = example));
                }
                Self::Move(number) => {
                    let last = bench.document().entries().len() + 1 - count.max(1);
                    widgets::number_row(ui, t!("move-to"), number, 1..=last);
                }
            }
            true
        });
        if is_entered { Reply::Yes } else { reply }
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        match *self {
            Self::Author(author) => bench.edit_selected(|_, level| level.about.author = author.trim().into()),
            Self::Renumber { pattern, first } => bench.edit_selected(|place, level| {
                level.about.title = numbered_title(&pattern, first + place, &level.about.title);
            }),
            Self::Move(number) => bench.move_selected(number.saturating_sub(1)),
        }
    }
}

fn numbered_title(pattern: &str, number: usize, old: &str) -> String {
    let parts: Vec<String> = pattern.split('*').map(|part| part.replace('#', &number.to_string())).collect();
    parts.join(old).trim().to_owned()
}
