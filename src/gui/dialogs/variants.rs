//! A level and its variants, side by side.

use eframe::egui::{Button, Context, Label, RichText, ScrollArea, StrokeKind, Ui, vec2};

use super::{Dialog, Reply, Sheet};
use crate::analysis::Count;
use crate::editor::{Entry, Revision, differing_cells};
use crate::grid::Cell;
use crate::gui::board::{cell_rect, paint_thumbnail};
use crate::gui::theme::Colours;
use crate::gui::{side, widgets};
use crate::i18n::{clock_time, t};
use crate::picture::Icon;
use crate::workbench::{Checked, Figures, Job, Task, Urgency, Workbench};

const CARD_WIDTH: f32 = 226.0;
/// More differing cells than this are only counted.
const MOST_OUTLINED: usize = 500;

struct Compared {
    entry: Entry,
    is_checked: bool,
    /// Known once it is checked.
    has_faults: bool,
}

pub(super) struct Variants {
    /// The state of the document that it shows.
    state: Revision,
    /// The level as it is, and then its variants.
    boards: Vec<Compared>,
    /// For each board, the cells in which it is not as the level is now.
    differences: Task<Vec<Vec<Cell>>>,
    checks: Job<Checked>,
}

impl Variants {
    pub(super) fn new(bench: &Workbench) -> Self {
        let variants = bench.entry().level.variants.iter().cloned().map(Entry::new);
        let entries = Vec::from_iter([bench.entry().clone()].into_iter().chain(variants));
        let levels = Vec::from_iter(entries.iter().map(|entry| entry.level.clone()));
        let unchecked = |entry: &Entry| Compared { entry: entry.clone(), is_checked: false, has_faults: false };
        Self {
            state: bench.document().state(),
            boards: entries.iter().map(unchecked).collect(),
            differences: bench.scheduler().compute(Urgency::Prompt, move |_| {
                levels.iter().map(|level| differing_cells(&level.board, &levels[0].board)).collect()
            }),
            checks: bench.check(entries),
        }
    }

    fn update(&mut self, bench: &Workbench) {
        if self.state != bench.document().state() {
            *self = Self::new(bench);
        }
        for checked in self.checks.poll() {
            if let Some(board) = self.boards.iter_mut().find(|board| board.entry.revision == checked.revision) {
                board.is_checked = true;
                board.has_faults = checked.has_faults;
            }
        }
    }
}

impl Dialog for Variants {
    fn show(&mut self, context: &Context, bench: &mut Workbench) -> Reply {
        self.update(bench);

        let (screen, count) = (context.content_rect(), self.boards.len());
        let columns = (((screen.width() - 80.0) / (CARD_WIDTH + 8.0)) as usize).clamp(1, count.max(2));
        let mut is_restored = false;
        let reply =
            Sheet::telling(t!("variants-title")).wide(columns as f32 * (CARD_WIDTH + 8.0)).show(context, |ui| {
                widgets::note(ui, if count == 1 { t!("variants-none") } else { t!("variants-help") });
                let height = screen.height() - 220.0;
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                    for first in (0..count).step_by(columns) {
                        ui.horizontal_top(|ui| {
                            for index in first..count.min(first + columns) {
                                is_restored |= ui.push_id(index, |ui| card(ui, self, index, bench)).inner;
                            }
                        });
                    }
                });
                true
            });
        if is_restored { Reply::Cancel } else { reply }
    }
}

/// Says whether the user went back to it.
fn card(ui: &mut Ui, variants: &Variants, index: usize, bench: &mut Workbench) -> bool {
    let (colours, board) = (Colours::of(ui), &variants.boards[index]);
    let differences = variants.differences.result().and_then(|all| all.get(index));
    let frame = widgets::card(ui).inner_margin(8);
    let contents = |ui: &mut Ui| {
        ui.set_width(CARD_WIDTH - 18.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(widgets::strong(if index == 0 { t!("variant-now") } else { t!("variant-name", number = index) }));
        let (_, picture) = ui.allocate_space(vec2(ui.available_width(), 176.0));
        if ui.is_rect_visible(picture) {
            paint_thumbnail(ui, &board.entry, picture);
            for &cell in differences.into_iter().flatten().take(MOST_OUTLINED) {
                let rect = cell_rect(ui, &board.entry.level.board, picture, cell);
                ui.painter().rect_stroke(rect, 2, (4.0, colours.card), StrokeKind::Middle);
                ui.painter().rect_stroke(rect, 2, (2.0, colours.text), StrokeKind::Middle);
            }
        }
        let Figures { verdict, difficulty, .. } = bench.knowledge().of(board.entry.board_id());
        let (status, ink) = match verdict.is_solvable() {
            Some(true) => (t!("verdict-solvable"), colours.good),
            Some(false) => (t!("verdict-unsolvable"), colours.bad),
            None if board.has_faults => (t!("list-draft"), colours.caution),
            None if board.is_checked => (t!("verdict-undecided"), colours.caution),
            None => (t!("searching"), colours.weak),
        };
        ui.add(Label::new(RichText::new(status).color(ink)).truncate());
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".into());
        for count in [Count::Pushes, Count::Moves] {
            let is_shown = !bench.settings().hide_spoilers && count.for_kind(board.entry.kind()) == count;
            let fewest = if is_shown { side::fewest(&verdict, count) } else { None };
            widgets::figure(ui, side::fewest_name(count), or_dash(fewest));
        }
        widgets::figure(ui, t!("column-difficulty"), or_dash(difficulty.map(side::rating)));
        if bench.file().playtests().has_any() {
            let tally = bench.results().and_then(|results| match index.checked_sub(1) {
                Some(variant) => results.variants().get(&variant).copied(),
                None => Some(results.tally),
            });
            let tally = tally.filter(|tally| tally.testers > 0);
            let solved = tally.map(|tally| t!("playtest-solved-of", solved = tally.solved, testers = tally.testers));
            widgets::figure(ui, t!("column-solved"), or_dash(solved));
            widgets::figure(
                ui,
                t!("column-median-time"),
                or_dash(tally.and_then(|tally| tally.median_time).map(clock_time)),
            );
        }
        let differing = differences.filter(|_| index > 0).map(|cells| cells.len().to_string());
        widgets::figure(ui, t!("variant-differing"), or_dash(differing));
        let mut is_restored = false;
        widgets::row_from_right(ui, 28.0, |ui| {
            let Some(variant) = index.checked_sub(1) else { return ui.set_min_height(28.0) };
            let name = t!("variant-delete", number = index);
            if widgets::icon_button(ui, Icon::Bin, &name).on_hover_text(name).clicked() {
                bench.delete_variant(variant);
            }
            is_restored = ui
                .add_sized([ui.available_width(), 28.0], Button::new(t!("variant-restore", number = index)))
                .clicked();
            if is_restored {
                bench.restore_variant(variant);
            }
        });
        is_restored
    };
    if index == 0 { frame.stroke((1.0, colours.accent)) } else { frame }
        .show(ui, |ui| ui.vertical(contents).inner)
        .inner
}
