//! The Solve tab: what to search for, and what the search found.

use eframe::egui::{Button, CollapsingHeader, RichText, Sense, Ui, vec2};

use super::{statistics, welcome};
use crate::analysis::{Count, Length};
use crate::gui::board::paint_small;
use crate::gui::theme::Colours;
use crate::gui::{keys, stretch, widgets};
use crate::i18n::{self, sentence, t};
use crate::puzzle::Kind;
use crate::solver::{Method, Outcome};
use crate::workbench::{Choice, Command, Run, Settings, Workbench, stop_reason};

/// A larger board's most promising position could not be made out.
const LARGEST_PICTURED: usize = 4096;

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let kind = bench.kind();
    if let Some(objective) =
        widgets::dropdown(ui, t!("find"), "objective", bench.settings().objective, kind.objectives())
    {
        bench.choose(Choice::Objective(objective));
    }
    if let Some(method) =
        widgets::dropdown(ui, t!("method"), "method", bench.settings().method, &Settings::SOLVE_METHODS)
    {
        bench.choose(Choice::Method(method));
    }
    solve_button(ui, bench);
    if bench.panels().shows_welcome() {
        return welcome::show(ui, bench);
    }
    let searches = bench.level().searches();
    if searches.has_fallen_back() {
        widgets::paragraph(ui, RichText::new(t!("bfs-hopeless")).small().color(Colours::of(ui).caution));
    }
    let progress = searches.progress();
    let last = searches.last().filter(|_| progress.is_none());
    if let Some(run) = last {
        result(ui, run, kind);
    } else if let Some(share) = progress.as_ref().and_then(|progress| progress.preparing) {
        widgets::note(ui, t!("preparing-tables", percent = (share * 100.0) as usize));
        widgets::progress_bar(ui, share);
    }
    let is_automatic = last.is_some_and(|run| run.options.method == Method::Auto);
    let figures = progress.map(|progress| progress.statistics).or(last.map(|run| run.report.statistics.clone()));
    stretch::show(ui, bench);
    shortening(ui, bench, kind);
    match figures {
        Some(figures) => statistics::show(ui, &figures),
        None if bench.is_enabled(Command::Solve) => widgets::note(ui, t!("solve-help")),
        None => {}
    }
    if let Some(board) = bench.promising().filter(|board| board.size().area() <= LARGEST_PICTURED) {
        widgets::section(ui, t!("promising"));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 170.0), Sense::hover());
        paint_small(ui, board, rect);
    }
    if is_automatic {
        widgets::note(ui, i18n::name("automatic-state", &kind));
    }
    limits(ui, bench);
}

fn solve_button(ui: &mut Ui, bench: &mut Workbench) {
    let is_running = bench.level().searches().is_running();
    let command = if is_running { Command::Stop } else { Command::Solve };
    let text = format!("{}   {}", bench.label(command), keys::shortcut_text(ui.ctx(), command));
    let button = if is_running { Button::new(widgets::strong(text)) } else { widgets::primary_button(ui, text) };
    ui.add_space(2.0);
    let add = |ui: &mut Ui| ui.add_sized([ui.available_width(), 34.0], button.corner_radius(8));
    if ui.add_enabled_ui(bench.is_enabled(command), add).inner.clicked() {
        bench.run(command);
    }
}

/// Names the method that ran and what it minimised, with both counts.
fn result(ui: &mut Ui, Run { options, report }: &Run, kind: Kind) {
    let colours = Colours::of(ui);
    let objective =
        if kind.objectives().contains(&options.objective) { options.objective } else { kind.objectives()[0] };
    let (method, aim) = (i18n::name("algorithm", &report.algorithm), i18n::name("objective", &objective));
    let (headline, detail, ink) = match &report.outcome {
        Outcome::Solved { steps, optimal } => {
            let proof = if *optimal { t!("optimal") } else { t!("not-proved-optimal") };
            (widgets::length(steps, kind), format!("{aim} · {proof} · {method}"), colours.text)
        }
        Outcome::Unsolvable(proof) => {
            (t!("result-unsolvable"), format!("{}\n{aim} · {method}", sentence("proof", proof)), colours.bad)
        }
        Outcome::Stopped { cause, lower_bound, .. } => {
            let bound = lower_bound.filter(|&bound| bound > 0).map(|count| {
                if objective.counts_pushes_first() {
                    t!("needs-pushes", count = count)
                } else {
                    t!("needs-moves", count = count)
                }
            });
            let detail = format!("{aim} · {method}\n{}", bound.unwrap_or_default());
            (t!("result-stopped", reason = stop_reason(*cause)), detail.trim_end().to_owned(), colours.caution)
        }
    };
    ui.add_space(2.0);
    widgets::paragraph(ui, widgets::strong(headline).color(ink));
    ui.add_space(-4.0);
    widgets::note(ui, detail);
}

fn shortening(ui: &mut Ui, bench: &mut Workbench, kind: Kind) {
    match bench.level().searches().shortening() {
        Some(shortening) => {
            let [mut before, mut after] =
                [shortening.before, shortening.after].map(|(moves, pushes)| widgets::counts(moves, pushes, kind));
            for (text, count) in [&mut before, &mut after].into_iter().zip(shortening.box_lines.into_iter().flatten()) {
                *text = format!("{} · {text}", t!("box-line-count", count = count));
            }
            let text = match shortening.is_running {
                true => t!("shortening", before = before, after = after),
                false if before == after => t!("shortened-nothing", before = before),
                false => t!("shortened", before = before, after = after),
            };
            widgets::paragraph(ui, RichText::new(text));
        }
        None if bench.level().chosen_stretch().is_some() => {}
        None => {
            let (count, shown) =
                (bench.level().count(), bench.level().playback().and_then(|playback| playback.solution()));
            let length = shown.map(|steps| Length::of(steps).get(count));
            if length.is_some() && length != bench.level().verdict().fewest(count) && bench.level().progress().is_none()
            {
                let command = if count == Count::Pushes { Command::OptimisePushes } else { Command::OptimiseMoves };
                widgets::command_button(ui, bench, command);
            }
        }
    }
}

fn limits(ui: &mut Ui, bench: &mut Workbench) {
    CollapsingHeader::new(t!("limits")).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let Settings { time_limit_seconds: mut seconds, memory_limit_mib: mut mib, .. } = *bench.settings();
        if widgets::number_row(ui, t!("time-limit"), &mut seconds, 0.0..=86_400.0).changed() {
            bench.choose(Choice::TimeLimitSeconds(seconds));
        }
        if widgets::number_row(ui, t!("memory-limit"), &mut mib, 16..=1 << 20).changed() {
            bench.choose(Choice::MemoryLimitMib(mib));
        }
    });
}
