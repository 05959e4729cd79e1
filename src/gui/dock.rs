//! The timeline under the board. It steers a solution, a game or a search.

use eframe::egui::{
    Align, Button, FontId, Key, Label, Layout, Margin, Popup, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::board::paint_icon;
use super::theme::{Colours, bold};
use super::{learn, move_list, side, stretch, widgets};
use crate::analysis::{Count, Length};
use crate::i18n::{grouped, one_line, t};
use crate::picture::Icon;
use crate::play::Playhead;
use crate::puzzle::Kind;
use crate::workbench::{Choice, Command, Source, Teaching, Workbench, Workspace};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 32.0];

const ONE_ROW: f32 = 42.0;
const TWO_ROWS: f32 = 82.0;

/// It stays the same with or without a solution, so that the board above does not move.
pub(super) fn height(ui: &Ui, bench: &Workbench) -> f32 {
    let usual = if widgets::is_compact(ui) { ONE_ROW } else { TWO_ROWS };
    match (bench.workspace(), bench.classroom().teaching()) {
        (Workspace::Design, _) | (Workspace::Learn, Teaching::Wave) => usual,
        (Workspace::Play, _) => ONE_ROW,
        (Workspace::Learn, Teaching::Stepper) => learn::QUEUE_HEIGHT,
        // Only the searches of a maze are pictured.
        (Workspace::Learn, Teaching::Comparison) if bench.kind() == Kind::Maze => ONE_ROW,
        (Workspace::Learn, Teaching::Comparison) => 0.0,
    }
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let is_one_row = height(ui, bench) == ONE_ROW;
    widgets::card(ui).inner_margin(Margin::symmetric(10, if is_one_row { 3 } else { 8 })).show(ui, |ui| {
        ui.take_available_space();
        ui.spacing_mut().item_spacing = vec2(2.0, 4.0);

        ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), Layout::left_to_right(Align::Center), |ui| {
            controls(ui, bench)
        });
        match bench.stage().tracing() {
            Some(tracing) => learn::queue(ui, tracing),
            None if is_one_row => {}
            None => widgets::row_from_right(ui, 26.0, |ui| moves_row(ui, bench)),
        }
    });
}

fn controls(ui: &mut Ui, bench: &mut Workbench) {
    let playhead = bench.playhead().cloned().unwrap_or_default();
    let middle = if playhead.is_playing() { Icon::Pause } else { Icon::Play };
    let buttons = [
        (Command::First, Icon::First),
        (Command::Back, Icon::Back),
        (Command::PlayPause, middle),
        (Command::Forward, Icon::Forward),
        (Command::Last, Icon::Last),
    ];
    for (command, icon) in buttons {
        widgets::command_control(ui, bench, command, |ui, label| {
            if command != Command::PlayPause {
                return widgets::icon_button(ui, icon, label);
            }
            let (response, colours) = (widgets::bare_button(ui, Vec2::splat(34.0), label, None), Colours::of(ui));
            ui.painter().circle_filled(response.rect.center(), 16.0, colours.accent);
            paint_icon(ui.painter(), icon, response.rect.shrink(9.5), colours.on_accent);
            response
        });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let speed =
            Button::new(RichText::new(format!("{}×", bench.settings().speed)).weak()).frame_when_inactive(false);
        Popup::menu(&ui.add(speed).accessible_name(t!("speed")).on_hover_text(t!("speed"))).show(|ui| {
            for speed in SPEEDS {
                if ui.selectable_label(bench.settings().speed == speed, format!("{speed}×")).clicked() {
                    bench.choose(Choice::Speed(speed));
                }
            }
        });
        let is_wave = bench.stage().wave().is_some();
        let is_narrow = ui.available_width() < 320.0;
        // An attempt's undos are steps too, so its steps are more than its moves.
        let source = bench.level().playback().filter(|_| bench.is_designing()).map(|playback| playback.source());
        let is_attempt = matches!(source, Some(Source::Attempt(_)));
        let place = |index: usize| {
            if bench.workspace() == Workspace::Learn && !is_wave || is_attempt && !is_narrow {
                t!("dock-step", index = grouped(index), count = grouped(playhead.len()))
            } else if is_narrow {
                format!("{index} / {}", playhead.len())
            } else if is_wave {
                t!("dock-depth", index = index, count = playhead.len())
            } else {
                t!("dock-move", index = index, count = playhead.len())
            }
        };
        // The room is that of the longest text, so that the slider keeps its length.
        let widest =
            ui.painter().layout_no_wrap(place(playhead.len()), FontId::proportional(13.0), Colours::of(ui).weak);
        let has_name = bench.is_designing();
        let name_width = if is_narrow { 96.0 } else { 158.0 };
        let width = (widest.size().x + 8.0).max(if has_name { name_width } else { 0.0 });
        let (_, mut room) = ui.allocate_space(vec2(width, 32.0));
        if has_name && let Some(name) = solution_name(bench) {
            let above;
            (above, room) = room.split_top_bottom_at_fraction(0.5);
            ui.place(above, Label::new(RichText::new(name).font(bold(11.5))).truncate());
        }
        ui.place(room, Label::new(RichText::new(place(playhead.index())).weak()).extend());
        if let Some(index) = ui.add_enabled_ui(playhead.len() > 0, |ui| slider(ui, &playhead, bench)).inner {
            stretch::go_or_choose(ui, bench, index);
        }
    });
}

/// Which moves the timeline holds in Design.
fn solution_name(bench: &Workbench) -> Option<String> {
    let playback = bench.level().playback()?;
    Some(match playback.source() {
        Source::Stored(index) => {
            let name = one_line(&bench.document().level().solutions.get(index)?.name);
            if name.is_empty() { t!("solution-name", number = index + 1) } else { name }
        }
        Source::Alternative(index) => t!("dock-alternative", number = index + 1),
        Source::Shortcut(_) | Source::Bypass(_) => t!("dock-shortcut"),
        Source::Attempt((tester, attempt)) => {
            let record = bench.results()?.records.get(tester)?;
            t!("dock-attempt", name = side::tester_name(&record.name, &record.tester), number = attempt + 1)
        }
        Source::Played => t!("dock-played"),
        Source::Pasted => t!("dock-pasted"),
        Source::Verdict | Source::Asked => {
            let moves = playback.solution()?.len();
            standing(bench, Length { moves, pushes: playback.timeline().trails().pushes.len() })
        }
    })
}

/// How a solution of `length` compares with what is known of the level.
fn standing(bench: &Workbench, length: Length) -> String {
    let verdict = bench.level().verdict();
    let applies = |count: Count| count.for_kind(bench.kind()) == count;
    let is_fewest = |count| applies(count) && verdict.fewest(count) == Some(length.get(count));
    let is_best = |count| applies(count) && verdict.most(count) == Some(length.get(count));
    match (is_fewest(Count::Pushes), is_fewest(Count::Moves)) {
        (true, true) => t!("dock-fewest-both"),
        (true, false) => side::fewest_name(Count::Pushes),
        (false, true) => side::fewest_name(Count::Moves),
        (false, false) if is_best(Count::Pushes) || is_best(Count::Moves) => t!("dock-best-found"),
        (false, false) => t!("dock-not-best"),
    }
}

/// A slider, with the chosen range and a tick at each push. Where ticks would blur, each box that is taken up has a
/// band. Gives the place that the user chose.
fn slider(ui: &mut Ui, playhead: &Playhead, bench: &Workbench) -> Option<usize> {
    let (colours, len) = (Colours::of(ui), playhead.len().max(1) as f32);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(30.0), 26.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), playhead.index() as f64, t!("timeline")));
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width() - 24.0, 4.0));
    let at = |index: f32| pos2(rail.left() + rail.width() * index / len, rail.center().y);
    let handle = at(playhead.shown() as f32);
    stretch::paint(ui, bench, rail.expand2(vec2(0.0, 9.0)));
    ui.painter().rect_filled(rail, 2, colours.line);
    ui.painter().rect_filled(rail.with_max_x(handle.x), 2, colours.accent);
    let is_crowded = len * 2.5 >= rail.width();
    let runs = bench.level().playback().filter(|_| is_crowded && bench.is_designing());
    let pointed = bench.pointed_box();
    let mut right = f32::MIN;
    for (moves, moved) in runs.map_or(&[][..], |playback| playback.runs()) {
        let (from, to, is_lit) = (at(moves.start as f32).x, at(moves.end as f32).x, pointed == Some(*moved));
        // Runs narrower than a pixel share a band.
        if to - right >= 3.0 || is_lit && to - right >= 1.0 {
            let band = Rect::from_x_y_ranges(
                from.min(to - 2.0) + 1.0..=to,
                rail.expand(if is_lit { 6.0 } else { 3.0 }).y_range(),
            );
            let ink = if is_lit || to <= handle.x { colours.accent } else { colours.weak.gamma_multiply(0.45) };
            ui.painter().rect_filled(band, 1, ink);
            right = to;
        }
    }
    let pushes = bench.timeline().map_or(&[][..], |timeline| &timeline.trails().pushes);
    for &(index, ..) in pushes.iter().filter(|_| !is_crowded) {
        ui.painter().rect_filled(Rect::from_center_size(at(index as f32 + 1.0), vec2(2.0, 10.0)), 1, colours.accent);
    }
    ui.painter().circle(handle, if response.hovered() { 8.5 } else { 7.5 }, colours.accent, (2.0, colours.card));
    widgets::focus_ring(ui, &response);

    if response.has_focus() {
        let filter = eframe::egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let [back, forward] = [Key::ArrowLeft, Key::ArrowRight].map(|key| ui.input(|input| input.num_presses(key)));
        if back != forward {
            return Some((playhead.index() + forward).saturating_sub(back));
        }
    }
    response
        .interact_pointer_pos()
        .map(|position| ((position.x - rail.left()) / rail.width() * len).round().max(0.0) as usize)
}

fn moves_row(ui: &mut Ui, bench: &mut Workbench) {
    let has_moves = bench.is_enabled(Command::CopyMoves);
    if has_moves {
        widgets::command_control(ui, bench, Command::CopyMoves, |ui, label| {
            widgets::icon_button(ui, Icon::Copy, label)
        });
    }
    if bench.is_designing() && bench.level().playback().is_some_and(|playback| playback.runs().len() > 1) {
        for (command, icon) in [(Command::NextBox, Icon::NextBox), (Command::PreviousBox, Icon::PreviousBox)] {
            widgets::command_control(ui, bench, command, |ui, label| widgets::icon_button(ui, icon, label));
        }
    }
    widgets::rest_of_row(ui, |ui| {
        ui.add_space(4.0);
        let pointing = bench.timeline().filter(|_| has_moves).map(|timeline| move_list::show(ui, bench, timeline));
        if pointing.is_none() {
            ui.add(Label::new(RichText::new(caption(bench)).weak()).truncate());
        }
        let move_list::Pointing { clicked, hovered_box } = pointing.unwrap_or_default();
        bench.point_at_box(hovered_box);
        if let Some(index) = clicked {
            stretch::go_or_choose(ui, bench, index);
        }
    });
}

/// What stands in place of the moves while there are none.
fn caption(bench: &Workbench) -> String {
    let Some(view) = bench.stage().wave() else {
        let may_be_solvable = bench.level().puzzle().is_some() && !bench.level().verdict().is_unsolvable();
        let has_attempts =
            bench.reviewing().is_some() && bench.results().is_some_and(|results| results.tally.testers > 0);
        return match (bench.is_designing(), may_be_solvable) {
            _ if has_attempts => t!("dock-pick-attempt"),
            (true, true) => t!("dock-solve-first"),
            (true, false) => t!("dock-no-solution-yet"),
            (false, _) => String::new(),
        };
    };
    match view.wave().and_then(|wave| Some((wave.layers.get(view.playhead().index())?, wave.complete))) {
        Some((layer, true)) => t!("dock-new-states", count = grouped(layer.new_states)),
        Some((layer, false)) => t!("dock-new-states-cut", count = grouped(layer.new_states)),
        None => t!("searching"),
    }
}
