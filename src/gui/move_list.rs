//! The moves as letters under the timeline, in a group for each box that is taken up.

use std::ops::Range;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Align2, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::board::{paint_icon, square};
use super::theme::{Colours, bold};
use crate::i18n::t;
use crate::picture::Icon;
use crate::play::Timeline;
use crate::puzzle::Step;
use crate::workbench::Workbench;

const LETTER_WIDTH: f32 = 12.0;
/// Before each group: a gap, and the number of its box.
const LABEL_WIDTH: f32 = 28.0;

/// What the pointer does in the list.
#[derive(Default)]
pub(super) struct Pointing {
    /// The place after the move that was clicked, or before the group.
    pub(super) clicked: Option<usize>,
    /// The box of the group under it, by its place among the solution's paths.
    pub(super) hovered_box: Option<usize>,
}

/// Only the letters in view are drawn.
pub(super) fn show(ui: &mut Ui, bench: &Workbench, timeline: &Timeline) -> Pointing {
    let (steps, made, colours) = (timeline.steps(), timeline.playhead().index(), Colours::of(ui));
    let playback = bench.level().playback();
    // A solution that moves only one box is not grouped.
    let runs = playback.filter(|playback| playback.paths().len() > 1).map_or(&[][..], |playback| playback.runs());
    let groups_before = |index: usize| runs.partition_point(|(moves, _)| moves.start <= index);
    let left_of = |index: usize| index as f32 * LETTER_WIDTH + groups_before(index) as f32 * LABEL_WIDTH;
    // The first move that ends to the right of `x`.
    let move_at = |x: f32| {
        let group = runs.partition_point(|(moves, _)| left_of(moves.start) - LABEL_WIDTH <= x);
        let first = group.checked_sub(1).map_or(0, |group| runs[group].0.start);
        first + ((x - left_of(first)) / LETTER_WIDTH) as usize
    };
    ui.style_mut().always_scroll_the_only_direction = true;
    ui.spacing_mut().scroll.bar_width = 4.0;
    // Each solution is scrolled for itself, so a new one is shown from its start.
    let area = ScrollArea::horizontal().id_salt(playback.map(|playback| playback.revision()));
    let list = area.auto_shrink([false, true]).show_viewport(ui, |ui, view| {
        let (rect, response) = ui.allocate_exact_size(vec2(left_of(steps.len()), 24.0), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::List, true, t!("move-list")));
        let slot = |index: usize| Rect::from_min_size(rect.min + vec2(left_of(index), 1.0), vec2(LETTER_WIDTH, 20.0));
        let pointer = response.hover_pos().map(|position| position.x - rect.left());
        let pointed = pointer.map(move_at).filter(|&index| index < steps.len());
        let on_label = pointer.zip(pointed).is_some_and(|(x, index)| x < left_of(index));
        let hovered_box = pointed.and_then(|index| Some(runs[groups_before(index).checked_sub(1)?].1));
        let shown: Range<usize> = move_at(view.left())..steps.len().min(move_at(view.right()) + 1);

        for (moves, moved) in &runs[groups_before(shown.start).saturating_sub(1)..groups_before(shown.end)] {
            let whole = slot(moves.start).union(slot(moves.end - 1));
            let label = Rect::from_min_size(whole.min - vec2(LABEL_WIDTH - 6.0, 0.0), vec2(LABEL_WIDTH - 8.0, 20.0));
            let is_lit = hovered_box.or(bench.pointed_box()) == Some(*moved);
            ui.painter().rect_filled(
                whole.union(label),
                5,
                if is_lit { colours.tint(colours.accent) } else { colours.panel },
            );
            ui.painter().rect_filled(label, 5, if is_lit { colours.accent } else { colours.control });
            let ink = if is_lit { colours.on_accent } else { colours.weak };
            ui.painter().text(label.center(), Align2::CENTER_CENTER, moved + 1, bold(10.5), ink);
        }
        for (index, &step) in steps.iter().enumerate().take(shown.end).skip(shown.start) {
            let (fill, ink) = match index + 1 {
                number if number == made => (Some(colours.accent), colours.on_accent),
                number => (
                    (pointed == Some(index) && !on_label).then_some(colours.control),
                    if number < made || step.is_push { colours.text } else { colours.weak },
                ),
            };
            ui.painter().rect_filled(slot(index), 4, fill.unwrap_or_default());
            if timeline.is_undo(index) {
                let ink = if index + 1 == made { ink } else { colours.caution };
                paint_icon(ui.painter(), Icon::Undo, square(slot(index).center(), LETTER_WIDTH - 1.0), ink);
            } else {
                let letter = Step { direction: timeline.way().heading(step), ..step }.letter();
                ui.painter().text(slot(index).center(), Align2::CENTER_CENTER, letter, FontId::monospace(13.0), ink);
            }
        }
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(response.id, made), made)) != made {
            let near = slot(made.saturating_sub(1)).expand2(vec2(view.width() / 3.0, 0.0));
            ui.scroll_to_rect_animation(near, None, ScrollAnimation::none());
        }
        let help = match (runs.is_empty(), bench.kind().has_walls()) {
            (false, _) => t!("move-list-groups-help"),
            (true, true) => t!("move-list-help"),
            (true, false) => t!("move-list-tiles-help"),
        };
        let clicked = pointed.filter(|_| response.on_hover_text(help).clicked());
        Pointing { clicked: clicked.map(|index| index + usize::from(!on_label)), hovered_box }
    });
    list.inner
}
