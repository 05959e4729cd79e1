//! The status bar: what the mouse and the keys do at the moment, and a few facts of the level.

use eframe::egui::{Label, RichText, Ui};

use super::widgets;
use crate::editor::Tool;
use crate::i18n::t;
use crate::workbench::{Overlay, Teaching, Workbench, Workspace};

pub(super) fn show(ui: &mut Ui, bench: &Workbench) {
    let small = |text: String| Label::new(RichText::new(text).small().weak()).truncate();
    ui.spacing_mut().interact_size.y = 18.0;
    widgets::row_from_right(ui, 18.0, |ui| {
        ui.add(small(facts(bench).join(" · ")));
        ui.add_space(12.0);
        widgets::rest_of_row(ui, |ui| ui.add(small(advice(bench))));
    });
}

fn facts(bench: &Workbench) -> Vec<String> {
    let (area, kind) = (bench.entry().area(), bench.kind());
    let cell = bench.stage().pointed_at().and_then(|point| area.cell(point));
    let counted = bench.latest_facts().filter(|_| kind.has_boxes());
    let disk = match bench.file().origin() {
        _ if bench.lesson().is_some() => None,
        _ if bench.file().is_busy() || bench.is_pasting() => Some(t!("status-working")),
        _ if bench.document().is_modified() => Some(t!("status-unsaved")),
        origin => origin.map(|_| t!("status-saved")),
    };
    let facts = [
        cell.map(|cell| t!("status-cell", row = cell.row + 1, column = cell.column + 1)),
        Some(format!("{} × {}", area.size.width, area.size.height)),
        counted.map(|facts| t!("status-things", boxes = facts.boxes, targets = facts.targets)),
        disk,
    ];
    facts.into_iter().flatten().collect()
}

fn advice(bench: &Workbench) -> String {
    if bench.hand().is_some_and(|(hand, ..)| hand.held().is_some()) {
        return t!("advice-held");
    }
    match (bench.workspace(), bench.classroom().teaching()) {
        (Workspace::Design, _) => designers_advice(bench),
        (Workspace::Play, _) if bench.player().reverse().is_some() => t!("advice-reverse"),
        (Workspace::Play, _) => bench.kind().how_to_play(),
        (Workspace::Learn, Teaching::Stepper) => t!("advice-trace"),
        (Workspace::Learn, Teaching::Wave) => t!("advice-wave"),
        (Workspace::Learn, Teaching::Comparison) => t!("advice-compare"),
    }
}

fn designers_advice(bench: &Workbench) -> String {
    let (stage, editing) = (bench.stage(), bench.stage().editing());
    if bench.file().table().is_open() {
        return t!("advice-table");
    }
    if editing.floating(Default::default()).is_some() {
        return t!("advice-stamp");
    }
    if stage.suggesting().previewed(bench.entry()).is_some() {
        return t!("advice-suggestion");
    }
    if stage.suggesting().locks.takes_clicks() {
        return t!("advice-lock");
    }
    if editing.cursor().is_some() {
        return if editing.is_dragging() { t!("advice-cursor-drag") } else { t!("advice-cursor") };
    }
    if !stage.is_at_start() {
        return t!("advice-replay");
    }
    if !bench.kind().has_walls() {
        return t!("advice-tiles");
    }
    match (stage.overlay(), stage.tools().tool) {
        (Overlay::Elsewhere, _) => t!("advice-elsewhere"),
        (Overlay::WhatIf, _) => t!("advice-wall-map"),
        (_, Tool::Select) => t!("advice-select"),
        (_, Tool::Pull) => t!("advice-reverse"),
        (_, Tool::Paint) => t!("advice-paint"),
    }
}
