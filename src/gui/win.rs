//! A won game: the card with its results, and confetti over the board.

use std::f32::consts::TAU;
use std::time::Duration;

use eframe::egui::{
    Align, Button, FontId, Label, Layout, Margin, Painter, Rect, RichText, Shape, Stroke, Ui, Vec2, vec2,
};

use super::board::{CENTRE, Placement};
use super::theme::{Colours, bold, colour};
use super::{game_bar, widgets};
use crate::analysis::Count;
use crate::i18n::{clock_time, grouped, t};
use crate::picture::{Icon, Palette, badge};
use crate::play::Author;
use crate::workbench::{Command, Play, Workbench};

/// With less, the figures go into the text under the headline.
const ROOM_FOR_FIGURES: f32 = 520.0;
const CELEBRATION: Duration = Duration::from_millis(2200);
const CONFETTI: u64 = 90;
/// In heights of the view a second, and a second squared.
const FASTEST_THROW: f32 = 1.15;
const GRAVITY: f32 = 0.95;

pub(super) fn card(ui: &mut Ui, bench: &mut Workbench) {
    let colours = Colours::of(ui);
    let Some(play) = bench.player().play() else { return };
    let (remark, figures) = (remark(bench, play), figures(bench, play));
    let is_own = play.game().history().author() == Author::Player;
    let is_all =
        bench.document().entries().len() > 1 && bench.player().solved_count() == bench.document().entries().len();
    let headline = match (is_own, is_all) {
        (false, _) => t!("mark-with-help"),
        (true, false) => t!("won"),
        (true, true) => t!("won-all"),
    };
    let frame = widgets::card(ui).fill(colours.tint(colours.good)).stroke((1.5, colours.good));
    frame.inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| {
        ui.take_available_space();
        widgets::row_from_right(ui, ui.available_height(), |ui| {
            ui.allocate_ui_with_layout(vec2(112.0, 64.0), Layout::top_down(Align::Center), |ui| buttons(ui, bench));
            let has_room = ui.available_width() > ROOM_FOR_FIGURES;
            let mut remark = remark;
            if has_room {
                for (name, figure) in figures.into_iter().rev() {
                    game_bar::count(ui, name, figure);
                }
            } else {
                let figures = Vec::from_iter(figures.iter().map(|(name, figure)| format!("{name}: {figure}")));
                remark = format!("{}\n{remark}", figures.join(" · "));
            }
            widgets::rest_of_row(ui, |ui| {
                if has_room {
                    let (_, place) = ui.allocate_space(Vec2::splat(44.0));
                    let icon = if is_own { Icon::Tick } else { Icon::Hint };
                    Placement::cell(place).paint(
                        ui.painter(),
                        &Palette::LIGHT,
                        badge(icon, Palette::LIGHT.good, CENTRE, 0.9),
                    );
                }
                let size = vec2(ui.available_width(), if has_room { 46.0 } else { 60.0 });
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(Label::new(RichText::new(headline).font(bold(20.0)).color(colours.good)).truncate());
                    widgets::lines_at_most(ui, remark, FontId::proportional(12.0), 2);
                });
            });
        });
    });
}

fn buttons(ui: &mut Ui, bench: &mut Workbench) {
    let size = vec2(ui.available_width(), 29.0);
    if bench.is_enabled(Command::GoOn) {
        widgets::command_control(ui, bench, Command::GoOn, |ui, _| {
            ui.add_sized(size, widgets::primary_button(ui, t!("go-on")))
        });
    } else {
        ui.add_space(size.y / 2.0);
    }
    widgets::command_control(ui, bench, Command::Restart, |ui, _| ui.add_sized(size, Button::new(t!("play-again"))));
}

fn figures(bench: &Workbench, play: &Play) -> Vec<(String, String)> {
    let timeline = play.game().timeline();
    let mut figures = vec![(t!("game-moves"), grouped(timeline.playhead().index()))];
    figures.extend(bench.kind().has_boxes().then(|| (t!("game-pushes"), grouped(timeline.pushes_made()))));
    figures.extend(play.time().map(|time| (t!("time"), clock_time(time))));
    figures
}

/// Praise, where it is due. It never tells the length of a solution that the player has not found.
fn remark(bench: &Workbench, play: &Play) -> String {
    match play.game().history().author() {
        Author::Solver => return t!("won-assisted"),
        Author::Text => return t!("won-pasted"),
        Author::Player => {}
    }
    let is_optimal = bench.level().verdict().fewest(Count::Moves) == play.win().map(<[_]>::len);
    let mut praise = Vec::from_iter(is_optimal.then(|| t!("won-optimal")));
    praise.extend(play.records().is_shortest.then(|| t!("won-new-best")));
    praise.extend(play.records().is_quickest.then(|| t!("won-best-time")));
    if praise.is_empty() { game_bar::best_results(bench).unwrap_or_default() } else { praise.join(" ") }
}

/// Bursts from the middle of `view` for a moment after the player's own win, and then leaves the window idle.
pub(super) fn paint_confetti(painter: &Painter, play: &Play, view: Rect) {
    let is_own = play.game().history().author() == Author::Player;
    let Some(age) = play.won_for().filter(|&age| is_own && age < CELEBRATION) else { return };
    let (seconds, left) = (age.as_secs_f32(), 1.0 - age.div_duration_f32(CELEBRATION));
    let palette = &Palette::LIGHT;
    let inks = [palette.accent, palette.good, palette.heat, palette.tile];
    for piece in 0..CONFETTI {
        let mut random = fastrand::Rng::with_seed(piece);
        let upward = -TAU / 4.0 + (random.f32() - 0.5) * TAU / 2.4;
        let throw = Vec2::angled(upward) * FASTEST_THROW * (0.3 + 0.7 * random.f32());
        let centre = view.center() + (throw * seconds + vec2(0.0, GRAVITY * seconds * seconds / 2.0)) * view.height();
        let along = Vec2::angled(TAU * (random.f32() + seconds * (0.5 + random.f32()))) * 5.5;
        let across = along.rot90() / 2.0;
        let corners =
            vec![centre - along - across, centre + along - across, centre + along + across, centre - along + across];
        let ink = colour(inks[random.usize(..inks.len())]).gamma_multiply((3.0 * left).min(1.0));
        painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
    }
    painter.ctx().request_repaint();
}
