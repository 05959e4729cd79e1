//! The dialog that asks what a board's own signs stand for.

use eframe::egui::{self, Align, ComboBox, Context, Layout, RichText, ScrollArea, Sense, vec2};

use super::{Dialog, Reply, Sheet};
use crate::format::{SignQuestion, Signs};
use crate::grid::{Grid, Size};
use crate::gui::board::paint_small;
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::{self, sentence, t};
use crate::puzzle::{Board, Fault, Square};
use crate::workbench::{Reread, Workbench};

const HEIGHT: f32 = 240.0;
/// More of a board could not be made out in a dialog.
const PREVIEW: Size = Size::new(40, 30);

/// Each thing that a cell can be.
pub(super) fn square_names() -> [(Square, String); 7] {
    [
        (Square::WALL, t!("sign-wall")),
        (Square::FLOOR, t!("sign-floor")),
        (Square::SQUIRREL, t!("sign-squirrel")),
        (Square::BOX, t!("sign-box")),
        (Square::TARGET, t!("sign-target")),
        (Square::BOX | Square::TARGET, t!("sign-box-on-target")),
        (Square::SQUIRREL | Square::TARGET, t!("sign-squirrel-on-target")),
    ]
}

pub(super) struct SignChoice {
    question: SignQuestion,
    signs: Signs,
    reread: Reread,
    /// The first board with these meanings, or its top left, and the faults of the whole.
    preview: (Board, Vec<Fault>),
}

impl SignChoice {
    pub(super) fn new(question: SignQuestion, reread: Reread) -> Self {
        let signs = question.guess.clone();
        Self { preview: preview(&question, &signs), question, signs, reread }
    }

    /// Each sign with its meaning, the commonest first.
    fn meanings(&self) -> Vec<(String, Square)> {
        self.signs.0.iter().map(|(sign, square)| (sign.to_string(), *square)).collect()
    }

    /// A sign that had this meaning takes the other's, unless it is one that several signs often share.
    fn choose(&mut self, nth: usize, meaning: Square) {
        let before = self.signs.0[nth].1;
        let is_shared = |square| [Square::FLOOR, Square::WALL].contains(&square);
        for (_, other) in self.signs.0.iter_mut().filter(|(_, other)| *other == meaning && !is_shared(meaning)) {
            *other = before;
        }
        self.signs.0[nth].1 = meaning;
        self.preview = preview(&self.question, &self.signs);
    }
}

fn preview(question: &SignQuestion, signs: &Signs) -> (Board, Vec<Fault>) {
    let mut board = question.preview(signs);
    let faults = board.faults();
    if let Some(grid) = board.squares_mut() {
        let size = Size::new(grid.size().width.min(PREVIEW.width), grid.size().height.min(PREVIEW.height));
        *grid = Grid::from_fn(size, |cell| grid[cell]);
    }
    (board, faults)
}

impl Dialog for SignChoice {
    fn show(&mut self, context: &Context, _: &mut Workbench) -> Reply {
        let meanings = square_names();
        Sheet::new(t!("signs-title")).wide(600.0).yes(t!("open")).show(context, |ui| {
            let colours = Colours::of(ui);
            widgets::note(ui, t!("signs-help"));
            ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Min), |ui| {
                ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| {
                    egui::Grid::new("signs").min_col_width(36.0).spacing([6.0, 8.0]).show(ui, |ui| {
                        for (nth, (sign, taken)) in self.meanings().into_iter().enumerate() {
                            let sign = if sign == " " { t!("sign-space") } else { sign };
                            ui.label(RichText::new(&sign).monospace().size(16.0).strong());
                            let shown =
                                meanings.iter().find(|(meaning, _)| *meaning == taken).map_or("", |(_, name)| name);
                            let list = ComboBox::from_id_salt(nth)
                                .width(170.0)
                                .height(HEIGHT)
                                .selected_text(shown)
                                .show_ui(ui, |ui| {
                                    for (meaning, name) in &meanings {
                                        if ui.selectable_label(*meaning == taken, name).clicked() {
                                            self.choose(nth, *meaning);
                                        }
                                    }
                                });
                            list.response.accessible_name(t!("sign-meaning", sign = sign));
                            ui.end_row();
                        }
                    });
                });
                ui.add_space(8.0);
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
                ui.painter().rect_filled(rect, 8, colours.backdrop);
                paint_small(ui, &self.preview.0, rect.shrink(10.0));
            });
            let (board, faults) = &self.preview;
            let state = match faults.first() {
                Some(fault) => RichText::new(sentence("fault", fault)).color(colours.caution),
                None => {
                    RichText::new(t!("signs-playable", kind = i18n::name("kind", &board.kind()))).color(colours.good)
                }
            };
            widgets::paragraph(ui, state);
            true
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.reread(self.reread, self.signs);
    }
}
