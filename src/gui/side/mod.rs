//! The panel at the right. In Design it has the verdict, always in view, above the tabs.

mod analyse;
mod difficulty;
mod figures;
mod game;
mod goal;
mod level;
mod playtest;
mod solutions;
mod solve;
mod statistics;
mod suggest;
mod verdict;
mod welcome;

use eframe::egui::{Frame, Margin, ScrollArea, Ui};

pub(super) use analyse::explain_mark;
pub(super) use difficulty::difficulty;
pub(super) use figures::{fewest, fewest_amount, fewest_name, rating};
pub(super) use level::focus_title;
pub(super) use playtest::{misplacement, tester_name};
pub(super) use statistics::{counts, plot};
pub(super) use verdict::reason;

use super::{learn, widgets};
use crate::i18n::t;
use crate::workbench::{Choice, Tab, Workbench, Workspace};

/// Play has it only on request, or to show the goal of sliding tiles.
pub(super) fn is_shown(bench: &Workbench) -> bool {
    bench.workspace() != Workspace::Play || bench.panels().shows_snapshots() || !bench.kind().has_walls()
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    // The scroll bar runs in the margin, clear of the controls.
    let margins = Frame::new().inner_margin(Margin::symmetric(14, 0));
    margins.show(ui, |ui| match bench.workspace() {
        Workspace::Design => {
            goal::show(ui, bench);
            verdict::show(ui, bench);
            ui.add_space(4.0);
            tabs(ui, bench);
        }
        Workspace::Play => goal::show(ui, bench),
        Workspace::Learn => {}
    });
    let (workspace, tab) = (bench.workspace(), bench.panels().tab());
    let subject = (workspace as u8, tab as u8, bench.lesson().map(|lesson| lesson as u8));
    ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
        margins.show(ui, |ui| {
            ui.add_space(2.0);
            match (workspace, tab) {
                (Workspace::Design, Tab::Solve) => solve::show(ui, bench),
                (Workspace::Design, Tab::Analyse) => analyse::show(ui, bench),
                (Workspace::Design, Tab::Suggest) => suggest::show(ui, bench),
                (Workspace::Design, Tab::Level) => level::show(ui, bench),
                (Workspace::Design, Tab::Playtest) => playtest::show(ui, bench),
                (Workspace::Play, _) => game::show(ui, bench),
                (Workspace::Learn, _) => learn::panel(ui, bench),
            }
            ui.add_space(12.0);
        });
    });
}

fn tabs(ui: &mut Ui, bench: &mut Workbench) {
    let mut tabs = vec![(Tab::Solve, t!("tab-solve"))];
    // Sliding tiles have no analyses.
    tabs.extend(bench.kind().has_walls().then(|| (Tab::Analyse, t!("tab-analyse"))));
    tabs.extend(bench.kind().has_boxes().then(|| (Tab::Suggest, t!("tab-suggest"))));
    tabs.push((Tab::Level, t!("tab-level")));
    tabs.extend(bench.file().playtests().has_any().then(|| (Tab::Playtest, t!("tab-playtest"))));
    if !tabs.iter().any(|(tab, _)| *tab == bench.panels().tab()) {
        bench.choose(Choice::Tab(Tab::Solve));
    }
    if let Some(tab) = widgets::segments(ui, ui.available_width(), &tabs, &bench.panels().tab(), false) {
        bench.choose(Choice::Tab(tab));
    }
}
