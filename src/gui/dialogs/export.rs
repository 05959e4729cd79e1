//! The choices for a picture of the screen, a contact sheet or a chart.

use eframe::egui::{Context, DragValue, Ui};

use super::{Dialog, Reply, Sheet};
use crate::gui::widgets;
use crate::i18n::t;
use crate::picture::{CELL_SIDES, Picture};
use crate::workbench::{Export, Workbench, Workspace};

/// What the cell size is when the user first sets it.
const USUAL_CELL_PX: u16 = 48;

impl Dialog for Export {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let (table, stage) = (bench.file().table(), bench.stage());
        let is_chart = stage.comparison().is_some();
        let title = if table.is_open() {
            t!("export-sheet-title", count = table.selection_count())
        } else if is_chart {
            t!("export-chart-title")
        } else {
            t!("export-title")
        };
        Sheet::new(title).wide(360.0).yes(t!("export")).other(t!("export-copy")).show(context, |ui| {
            let mut pictures = vec![(Picture::Png, "PNG".into()), (Picture::Svg, "SVG".into())];
            pictures.extend(bench.can_animate().then(|| (Picture::Gif, t!("export-gif"))));
            self.picture =
                widgets::segments(ui, ui.available_width(), &pictures, &self.picture, true).unwrap_or(self.picture);
            if !is_chart {
                board_options(ui, self, bench);
            }
            ui.checkbox(&mut self.is_dark, t!("export-dark"));
            true
        })
    }

    fn agree(self: Box<Self>, bench: &mut Workbench) {
        bench.export_to_file(*self);
    }

    fn choose_other(self: Box<Self>, bench: &mut Workbench) {
        bench.copy_picture(*self);
    }
}

fn board_options(ui: &mut Ui, export: &mut Export, bench: &Workbench) {
    let is_sheet = bench.file().table().is_open();
    let is_animated = export.picture == Picture::Gif;
    let subject = match (is_sheet, is_animated) {
        (true, _) => t!("export-of-levels"),
        (false, false) => t!("export-of-screen"),
        (false, true) if bench.stage().wave().is_some() => t!("export-of-wave"),
        (false, true) => t!("export-of-moves"),
    };
    widgets::note(ui, subject);
    if !is_sheet && bench.workspace() != Workspace::Learn {
        ui.add_enabled_ui(!is_animated, |ui| ui.checkbox(&mut export.with_path, t!("export-path")));
    }
    ui.checkbox(&mut export.with_caption, t!("export-caption"));
    let (mut is_set, mut cell_px) = (export.cell_px.is_some(), export.cell_px.unwrap_or(USUAL_CELL_PX));
    ui.horizontal(|ui| {
        ui.checkbox(&mut is_set, t!("export-cell-size"));
        ui.add_enabled(is_set, DragValue::new(&mut cell_px).range(CELL_SIDES)).accessible_name(t!("export-pixels"));
        ui.add_enabled_ui(is_set, |ui| ui.label(t!("export-pixels-unit")));
    });
    export.cell_px = is_set.then_some(cell_px);
}
