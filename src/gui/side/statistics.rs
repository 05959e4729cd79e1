//! What a search did: its figures, and the plot of new states.

use eframe::egui::{Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::gui::theme::Colours;
use crate::gui::widgets::{self, explained_figure};
use crate::i18n::{self, grouped, t};
use crate::solver::Statistics;

pub(super) fn show(ui: &mut Ui, statistics: &Statistics) {
    counts(ui, statistics);
    ui.add_space(-3.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        explained_figure(ui, t!("memory"), i18n::bytes(statistics.memory_bytes), t!("memory-help"));
        explained_figure(ui, t!("time"), i18n::duration(statistics.elapsed), t!("time-help"));
    });
    if statistics.states_at_depth.len() > 1 {
        plot(ui, &statistics.states_at_depth, None);
    }
}

/// The figures that hold after any step of a search.
pub(in crate::gui) fn counts(ui: &mut Ui, statistics: &Statistics) {
    widgets::section(ui, t!("statistics"));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let frontier = [statistics.frontier, statistics.largest_frontier].map(grouped).join(" / ");
        explained_figure(ui, t!("expanded"), grouped(statistics.expanded), t!("expanded-help"));
        explained_figure(ui, t!("generated"), grouped(statistics.generated), t!("generated-help"));
        explained_figure(ui, t!("duplicates"), grouped(statistics.duplicates), t!("duplicates-help"));
        explained_figure(ui, t!("pruned"), grouped(statistics.pruned), t!("pruned-help"));
        explained_figure(ui, t!("frontier"), frontier, t!("frontier-help"));
        explained_figure(ui, t!("depth"), grouped(statistics.depth), t!("depth-help"));
    });
}

/// The new states at each depth. The bar under the pointer stands out, or else that of the depth that is `shown`.
pub(in crate::gui) fn plot(ui: &mut Ui, counts: &[u64], shown: Option<usize>) {
    let colours = Colours::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, t!("plot")));
    // With more depths than there is room for, a bar stands for the highest of several.
    let per_bar = counts.len().div_ceil((rect.width() / 2.0).max(1.0) as usize);
    let tallest =
        |first: usize| (first..).zip(counts[first..].iter().copied()).take(per_bar).max_by_key(|&(_, count)| count);
    let bars: Vec<(usize, u64)> = (0..counts.len()).step_by(per_bar).filter_map(tallest).collect();
    let (filled, radius) = if rect.width() / bars.len() as f32 > 4.0 { (0.8, 2) } else { (1.0, 0) };
    let (highest, width) = (counts.iter().copied().max().unwrap_or(0).max(1), rect.width() / bars.len() as f32);
    let pointed = response.hover_pos().map(|position| ((position.x - rect.left()) / width) as usize);
    let lit = pointed.or(shown.map(|depth| depth / per_bar));
    for (index, &(_, count)) in bars.iter().enumerate() {
        let (left, height) =
            (rect.left() + index as f32 * width, (rect.height() * count as f32 / highest as f32).max(1.0));
        let bar = Rect::from_min_size(pos2(left, rect.bottom() - height), vec2(width * filled, height));
        let strength = if lit == Some(index) { 1.0 } else { 0.55 };
        ui.painter().rect_filled(bar, radius, colours.panel.lerp_to_gamma(colours.accent, strength));
    }
    let caption = lit
        .and_then(|index| bars.get(index))
        .map(|&(depth, count)| t!("plot-depth", depth = depth, count = grouped(count)));
    ui.vertical_centered(|ui| widgets::note(ui, caption.unwrap_or_else(|| t!("plot"))));
}
