//! The testers' reports that have been added, with what each says of the whole collection.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use eframe::egui::{Context, Label, RichText, ScrollArea, Ui};

use super::{Dialog, Reply, Sheet};
use crate::analysis::Coverage;
use crate::gui::theme::Colours;
use crate::gui::{side, widgets};
use crate::i18n::{age, excerpt, one_line, t};
use crate::picture::Icon;
use crate::puzzle::TesterReport;
use crate::workbench::{Command, Workbench};

#[derive(Default)]
pub(super) struct Reports {
    /// The report whose removal waits to be confirmed. A pasted one may have no other copy.
    doomed: Option<Arc<TesterReport>>,
}

impl Dialog for Reports {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        let mut removed = None;
        let mut seen = HashSet::new();
        let reply = Sheet::telling(t!("reports-title")).wide(520.0).other(t!("reports-add")).show(context, |ui| {
            widgets::note(ui, t!("reports-help"));
            let height = Sheet::scrolling_height(context, 460.0) - 40.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for belongs in [true, false] {
                    let all = bench.file().playtests().reports().rev();
                    for (index, (report, coverage)) in
                        all.filter(|(_, coverage)| coverage.belongs == belongs).enumerate()
                    {
                        if index == 0 && !belongs {
                            widgets::section(ui, t!("reports-foreign"));
                        }
                        let is_latest = seen.insert((report.tester.clone(), report.collection.clone()));
                        let summary = summary(report, coverage, is_latest);
                        if ui.push_id((belongs, index), |ui| self.card(ui, report, summary)).inner {
                            removed = Some(report.clone());
                        }
                    }
                }
            });
            true
        });
        if let Some(report) = removed {
            bench.remove_report(report);
        }
        reply
    }

    fn choose_other(self: Box<Self>, bench: &mut Workbench) {
        bench.run(Command::AddReports);
    }
}

impl Reports {
    /// Says whether the user has removed it.
    fn card(&mut self, ui: &mut Ui, report: &Arc<TesterReport>, summary: String) -> bool {
        let name = side::tester_name(&report.name, &report.tester);
        let mut is_removed = false;
        widgets::card(ui).inner_margin(8).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::row_from_right(ui, 26.0, |ui| {
                if self.doomed.as_ref().is_some_and(|doomed| Arc::ptr_eq(doomed, report)) {
                    self.doomed.take_if(|_| ui.button(t!("reports-keep")).clicked());
                    is_removed = ui.button(RichText::new(t!("reports-remove")).color(Colours::of(ui).bad)).clicked();
                } else {
                    let label = t!("reports-remove-of", name = name.clone());
                    if widgets::icon_button(ui, Icon::Bin, &label).on_hover_text(label).clicked() {
                        self.doomed = Some(report.clone());
                    }
                }
                widgets::rest_of_row(ui, |ui| ui.add(Label::new(widgets::strong(&name)).truncate()));
            });
            widgets::note(ui, summary);
            if !report.comment.trim().is_empty() {
                widgets::paragraph(ui, format!("“{}”", excerpt(report.comment.trim())));
            }
        });
        is_removed
    }
}

fn summary(report: &TesterReport, coverage: Coverage, is_latest: bool) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let mut parts = vec![t!("reports-levels", count = report.levels.len())];
    if !coverage.belongs {
        parts.insert(0, one_line(&report.collection));
    } else if coverage.matched < report.levels.len() {
        parts.push(t!("reports-out-of-date", count = report.levels.len() - coverage.matched));
    }
    parts.push(age(now.saturating_sub(Duration::from_secs(report.written))));
    parts.extend((!is_latest).then(|| t!("reports-superseded")));
    parts.join(" · ")
}
