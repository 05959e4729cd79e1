//! The choices for a copy of the levels that is meant for others: a playable page, or a level file.

use eframe::egui::{Checkbox, Context, FontId};

use super::{Dialog, Reply, Sheet};
use crate::editor::LevelId;
use crate::format::Format;
use crate::gui::widgets;
use crate::i18n::t;
use crate::workbench::{LevelExport, Purpose, Workbench};

const FORMATS: [Format; 5] = [Format::Sok, Format::Xsb, Format::Slc, Format::Ron, Format::Text];
/// The room for what is said of a format. It is fixed, so that nothing moves under the pointer.
const ABOUT_LINES: usize = 3;
const ABOUT_HEIGHT: f32 = 46.0;

pub(super) struct ExportLevels {
    /// `None` is the page.
    format: Option<Format>,
    /// Those that are selected in the table, or else the level on show.
    some: Vec<LevelId>,
    takes_all: bool,
    without_solutions: bool,
}

impl ExportLevels {
    pub(super) fn new(bench: &Workbench) -> Self {
        let (entries, is_in_table) = (bench.document().entries(), bench.file().table().is_open());
        let some = if is_in_table { bench.file().selected() } else { vec![bench.document().current()] };
        // The table always has the current level selected, so one row is no sign of a choice.
        let takes_all = some.len() < 2;
        Self {
            format: None,
            some: some.into_iter().map(|index| entries[index].id).collect(),
            takes_all,
            without_solutions: false,
        }
    }

    fn may_hold_solutions(&self) -> bool {
        matches!(self.format, Some(Format::Sok | Format::Ron))
    }

    fn leaves_out_solutions(&self) -> bool {
        self.without_solutions || !self.may_hold_solutions()
    }
}

impl Dialog for ExportLevels {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        Sheet::new(t!("export-levels-title")).wide(480.0).yes(t!("export")).show(context, |ui| {
            let files = FORMATS.map(|format| (Some(format), format.extension().to_uppercase()));
            let formats = Vec::from_iter([(None, t!("export-page"))].into_iter().chain(files));
            self.format =
                widgets::segments(ui, ui.available_width(), &formats, &self.format, true).unwrap_or(self.format);
            ui.scope(|ui| {
                ui.set_min_height(ABOUT_HEIGHT);
                widgets::lines_at_most(ui, about(self.format), FontId::proportional(12.0), ABOUT_LINES);
            });
            let total = bench.document().entries().len();
            if (1..total).contains(&self.some.len()) {
                let some = match bench.file().table().is_open() {
                    true => t!("export-selected", count = self.some.len()),
                    false => t!("export-current"),
                };
                ui.radio_value(&mut self.takes_all, true, t!("export-all", count = total));
                ui.radio_value(&mut self.takes_all, false, some);
            }
            let mut is_left_out = self.leaves_out_solutions();
            if ui
                .add_enabled(self.may_hold_solutions(), Checkbox::new(&mut is_left_out, t!("export-without-solutions")))
                .changed()
            {
                self.without_solutions = is_left_out;
            }
            true
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        // The dialog has said that they are left out, and that holds whichever extension is typed.
        let without_solutions = self.leaves_out_solutions();
        let only = (!self.takes_all).then_some(self.some);
        bench.choose_file(Purpose::ExportLevels(LevelExport { format: self.format, only, without_solutions }));
    }
}

fn about(format: Option<Format>) -> String {
    match format {
        None => t!("export-about-page"),
        Some(Format::Sok) => t!("export-about-sok"),
        Some(Format::Xsb) => t!("export-about-xsb"),
        Some(Format::Slc) => t!("export-about-slc"),
        Some(Format::Ron) => t!("export-about-ron"),
        Some(Format::Text) => t!("export-about-text"),
    }
}
