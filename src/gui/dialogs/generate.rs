//! The generator: its settings at the left, and the candidates as they come.

use std::cmp::Reverse;

use eframe::egui::{Button, Context, RichText, ScrollArea, StrokeKind, Ui, vec2};

use super::trial::Trial;
use super::{Reply, Sheet};
use crate::analysis::{self, Count, GenerateError, Request, Room};
use crate::editor::{Entry, LevelId};
use crate::grid::Size;
use crate::gui::board::{CENTRE, Placement, paint_thumbnail, square};
use crate::gui::theme::Colours;
use crate::gui::{side, widgets};
use crate::i18n::{sentence, t};
use crate::picture::{Icon, Palette, badge};
use crate::puzzle::{Board, Square};
use crate::search::threads::core_count;
use crate::workbench::{Figures, Job, Urgency, Workbench};

const HEIGHT: f32 = 372.0;

/// Its figures are in the workbench's knowledge.
struct Candidate {
    entry: Entry,
    is_kept: bool,
}

#[derive(Clone, Copy)]
struct GeneratorOptions {
    size: Size,
    within_drawn_walls: bool,
    keeps_boxes_and_targets: bool,
    boxes: usize,
    count: usize,
    seed: u32,
    min_pushes: usize,
}

impl Default for GeneratorOptions {
    fn default() -> Self {
        Self {
            size: Size::new(9, 9),
            within_drawn_walls: false,
            keeps_boxes_and_targets: true,
            boxes: 3,
            count: 8,
            seed: 1,
            min_pushes: 1,
        }
    }
}

#[derive(Default)]
pub(in crate::gui) struct Generator {
    options: GeneratorOptions,
    /// The targets that were to stay in the last frame. When that changes, the number of boxes follows.
    kept_targets: usize,
    candidates: Vec<Candidate>,
    failure: Option<GenerateError>,
    /// The candidate that is being played.
    trial: Option<(LevelId, Trial)>,
    job: Option<Job<Result<Entry, GenerateError>>>,
}

impl Generator {
    #[cfg(test)]
    pub(in crate::gui) fn candidate(&self, index: usize) -> &Entry {
        &self.candidates[index].entry
    }

    pub(super) fn show(&mut self, context: &Context, bench: &Workbench) -> Reply {
        self.update();
        let kept = self.candidates.iter().filter(|candidate| candidate.is_kept).count();
        let sheet = Sheet::telling(t!("generate-title")).wide(780.0).yes(t!("generate-keep", count = kept));
        sheet.without_enter().show(context, |ui| {
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2(210.0, HEIGHT), |ui| ui.vertical(|ui| self.settings(ui, bench)));
                ui.add_space(8.0);
                ui.vertical(|ui| {
                    ui.set_height(HEIGHT);
                    if self.trial.is_some() {
                        self.show_trial(ui);
                    } else {
                        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.candidates(ui, bench));
                    }
                });
            });
            kept > 0
        })
    }

    /// Stops, and if it `keeps`, hands over the candidates that are marked. A failure was about the level on show, and
    /// is forgotten.
    pub(super) fn close(&mut self, keeps: bool, bench: &mut Workbench) {
        self.job = None;
        self.trial = None;
        self.failure = None;
        if keeps {
            let kept = self.candidates.extract_if(.., |candidate| candidate.is_kept);
            bench.add_levels(kept.map(|candidate| candidate.entry).collect());
        }
    }

    /// Starts anew. Candidates that are marked to keep stay.
    fn start(&mut self, bench: &Workbench) {
        let GeneratorOptions { size, within_drawn_walls, keeps_boxes_and_targets, boxes, count, seed, min_pushes } =
            self.options;
        let room = match &bench.entry().level.board {
            Board::Sokoban(grid) if within_drawn_walls && keeps_boxes_and_targets => Room::Drawn(grid.clone()),
            Board::Sokoban(grid) if within_drawn_walls => Room::walls_of(grid),
            _ => Room::Random(size),
        };
        let request = Request { room, boxes, count, seed: seed.into(), min_pushes, threads: core_count() };
        self.candidates.retain(|candidate| candidate.is_kept);
        (self.failure, self.trial) = (None, None);
        let knowledge = bench.knowledge().clone();
        self.job = Some(bench.scheduler().spawn(Urgency::Bulk, move |worker| {
            let mut found = |made| worker.send(Ok(knowledge.add_generated(made)));
            let ended = analysis::generate(&request, &worker.budget(None), &mut found);
            ended.unwrap_or_else(|error| worker.send(Err(error)));
        }));
    }

    fn update(&mut self) {
        for update in self.job.iter().flat_map(Job::poll) {
            match update {
                Ok(entry) => {
                    if self.candidates.iter().all(|known| known.entry.board_id() != entry.board_id()) {
                        self.candidates.push(Candidate { entry, is_kept: false });
                    }
                }
                Err(error) => self.failure = Some(error),
            }
        }
        // The next run then gives other levels.
        if self.job.take_if(|job| !job.is_running()).is_some() && self.failure.is_none() {
            self.options.seed = self.options.seed.wrapping_add(1);
        }
    }

    fn show_trial(&mut self, ui: &mut Ui) {
        let Some((id, trial)) = &mut self.trial else { return };
        let candidate = self.candidates.iter_mut().find(|candidate| candidate.entry.id == *id);
        if candidate.is_none_or(|candidate| trial.show(ui, &mut candidate.is_kept)) {
            self.trial = None;
        }
    }

    fn settings(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.spacing_mut().item_spacing.y = 6.0;
        let has_walls = bench.kind().has_boxes();
        let is_running = self.job.is_some();
        let placed = [Square::BOX, Square::TARGET].map(|thing| bench.document().level().board.count(thing));
        let options = &mut self.options;
        options.within_drawn_walls &= has_walls;
        ui.add_enabled_ui(has_walls, |ui| ui.checkbox(&mut options.within_drawn_walls, t!("generate-within")));
        let mut kept = [0, 0];
        if !options.within_drawn_walls {
            widgets::size_rows(ui, &mut options.size, 5..=24);
        } else if placed != [0, 0] {
            let keeps_no_box = placed[0] == 0 || placed == [options.boxes; 2];
            let label = if keeps_no_box { t!("generate-keep-targets") } else { t!("generate-keep-placed") };
            ui.checkbox(&mut options.keeps_boxes_and_targets, label);
            if options.keeps_boxes_and_targets {
                kept = placed;
            }
        }
        let [kept_boxes, kept_targets] = kept;
        let fewest_boxes = kept_boxes.max(kept_targets).max(1);
        if std::mem::replace(&mut self.kept_targets, kept_targets) != kept_targets && kept_targets > 0 {
            options.boxes = fewest_boxes;
        }
        widgets::number_row(ui, t!("generate-boxes"), &mut options.boxes, fewest_boxes..=fewest_boxes.max(12));
        widgets::number_row(ui, t!("generate-min-pushes"), &mut options.min_pushes, 1..=500);
        widgets::number_row(ui, t!("generate-count"), &mut options.count, 1..=200);
        widgets::number_row(ui, t!("generate-seed"), &mut options.seed, 0..=u32::MAX);

        let label = if is_running { t!("command-stop") } else { t!("generate") };
        if ui.add_sized([ui.available_width(), 32.0], Button::new(widgets::strong(label))).clicked() {
            if is_running { self.job = None } else { self.start(bench) }
        }
        if let Some(failure) = &self.failure {
            widgets::paragraph(ui, RichText::new(sentence("generator", failure)).small().color(Colours::of(ui).bad));
        } else {
            widgets::note(ui, if is_running { t!("searching") } else { t!("generate-help") });
        }
    }

    fn candidates(&mut self, ui: &mut Ui, bench: &Workbench) {
        let colours = Colours::of(ui);
        let whole = ui.clip_rect().intersect(ui.max_rect());
        if self.candidates.is_empty() {
            ui.painter().rect_filled(whole, 8, colours.backdrop);
            widgets::caption(ui, whole.center(), t!("generate-empty"), 13.0, colours.weak);
        }
        // Nothing moves under the pointer.
        if !ui.rect_contains_pointer(whole) {
            self.candidates.sort_by_cached_key(|candidate| {
                Reverse(bench.knowledge().of(candidate.entry.board_id()).difficulty_key())
            });
        }
        let mut played = None;
        let columns = (whole.width() / 130.0).floor().max(1.0);
        let size = vec2((whole.width() + 6.0) / columns - 7.0, 180.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            for (index, candidate) in self.candidates.iter_mut().enumerate() {
                let response = widgets::bare_button(
                    ui,
                    size,
                    &t!("generate-candidate", number = index + 1),
                    Some(candidate.is_kept),
                );
                candidate.is_kept ^= response.clicked();
                let rect = response.rect;
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                paint_thumbnail(ui, &candidate.entry, rect.shrink(8.0).with_max_y(rect.bottom() - 64.0));
                let Figures { verdict, difficulty, .. } = bench.knowledge().of(candidate.entry.board_id());
                if let Some(difficulty) = difficulty {
                    let text = t!("generate-difficulty", score = side::rating(difficulty));
                    widgets::caption(ui, rect.center_bottom() - vec2(0.0, 53.0), text, 12.5, colours.text);
                }
                if let Some(amount) = side::fewest_amount(&verdict, Count::Pushes) {
                    let text = t!("generate-pushes", amount = amount);
                    widgets::caption(ui, rect.center_bottom() - vec2(0.0, 38.0), text, 11.5, colours.weak);
                }
                let play = ui.place(
                    rect.shrink(6.0).with_min_y(rect.bottom() - 28.0),
                    Button::new(t!("workspace-play")).small(),
                );
                if play.accessible_name(t!("generate-play", number = index + 1)).clicked() {
                    played = Some(index);
                }
                if candidate.is_kept {
                    let corner = Placement::cell(square(rect.right_top() + vec2(-13.0, 13.0), 20.0));
                    corner.paint(ui.painter(), colours.palette, badge(Icon::Tick, Palette::LIGHT.accent, CENTRE, 1.0));
                } else {
                    ui.painter().rect_stroke(rect, 7, (1.0, colours.line), StrokeKind::Inside);
                }
            }
        });
        if let Some(index) = played {
            let entry = &self.candidates[index].entry;
            self.trial = entry.level.board.check().ok().map(|start| (entry.id, Trial::new(start)));
        }
    }
}
