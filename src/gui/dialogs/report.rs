//! The player's report to the designer: what it holds, and the words to add.

use eframe::egui::{Button, Context, Label, RichText, ScrollArea, TextEdit, Ui};

use super::{Dialog, Reply, Sheet};
use crate::gui::theme::Colours;
use crate::gui::widgets;
use crate::i18n::t;
use crate::puzzle::{Feedback, RATINGS};
use crate::workbench::{Purpose, Remarks, Workbench};

const LONGEST_NAME: usize = 100;
const LONGEST_COMMENT: usize = 2000;
const ROW_HEIGHT: f32 = 28.0;

pub(super) struct Report {
    remarks: Remarks,
    /// The indices of the levels that have attempts.
    played: Vec<usize>,
}

impl Report {
    pub(super) fn new(bench: &Workbench) -> Self {
        let entries = bench.document().entries();
        let played = (0..entries.len()).filter(|&index| bench.player().has_attempts(&entries[index])).collect();
        Self { remarks: bench.player().remarks().clone(), played }
    }

    fn levels(&mut self, ui: &mut Ui, bench: &Workbench) {
        let height = Sheet::scrolling_height(ui.ctx(), 400.0) - 200.0;
        ui.spacing_mut().item_spacing.y = 4.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        area.show_rows(ui, ROW_HEIGHT, self.played.len(), |ui, rows| {
            for (index, entry) in
                self.played[rows].iter().filter_map(|&at| Some((at, bench.document().entries().get(at)?)))
            {
                let name = widgets::level_name(index, &entry.level.about.title);
                let feedback = self.remarks.levels.entry(entry.board_id()).or_default();
                ui.push_id(index, |ui| widgets::row_from_right(ui, ROW_HEIGHT, |ui| level(ui, name, feedback)));
            }
        });
    }
}

/// From the right: the comment, the stars and the level's name.
fn level(ui: &mut Ui, name: String, feedback: &mut Feedback) {
    ui.add_space(10.0);
    let field = TextEdit::singleline(&mut feedback.comment).hint_text(t!("report-comment")).char_limit(LONGEST_COMMENT);
    ui.add(widgets::text_field(field).desired_width(250.0))
        .accessible_name(t!("report-comment-on", name = name.clone()));
    ui.spacing_mut().item_spacing.x = 1.0;
    for star in RATINGS.rev() {
        let is_lit = feedback.rating.is_some_and(|rating| star <= rating);
        let (sign, ink) = if is_lit { ("★", Colours::of(ui).accent) } else { ("☆", Colours::of(ui).weak) };
        let button = Button::new(RichText::new(sign).size(16.0).color(ink)).frame(false);
        if ui.add(button).accessible_name(t!("report-rate", name = name.clone(), rating = star)).clicked() {
            // The same star again takes the rating back.
            feedback.rating = (feedback.rating != Some(star)).then_some(star);
        }
    }
    widgets::rest_of_row(ui, |ui| ui.add(Label::new(name).truncate()));
}

impl Dialog for Report {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        if self.played.is_empty() {
            return Sheet::telling(t!("report-title")).say(context, t!("report-nothing"));
        }
        let sheet = Sheet::new(t!("report-title")).wide(560.0).yes(t!("export")).other(t!("export-copy"));
        let reply = sheet.without_enter().show(context, |ui| {
            widgets::paragraph(ui, t!("report-contents", count = self.played.len()));
            let name =
                TextEdit::singleline(&mut self.remarks.name).hint_text(t!("report-name")).char_limit(LONGEST_NAME);
            ui.add(widgets::text_field(name)).accessible_name(t!("report-name"));
            ScrollArea::vertical().id_salt("comment").max_height(64.0).show(ui, |ui| {
                let comment = TextEdit::multiline(&mut self.remarks.comment).hint_text(t!("report-overall"));
                let comment = comment.desired_rows(2).char_limit(LONGEST_COMMENT);
                ui.add(widgets::text_field(comment)).accessible_name(t!("report-overall"));
            });
            ui.scope(|ui| self.levels(ui, bench));
            true
        });
        if reply != Reply::None {
            bench.set_remarks(std::mem::take(&mut self.remarks));
        }
        reply
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.choose_file(Purpose::ExportReport);
    }

    fn choose_other(self: Box<Self>, bench: &mut Workbench) {
        bench.export_report(None);
    }
}
