//! The strip under the board in a game: what there is to say of the position, and the counts.

use eframe::egui::{
    Align, Button, Color32, FontId, Label, Layout, Margin, RichText, Role, Spinner, Ui, WidgetInfo, vec2,
};

use super::theme::{Colours, bold};
use super::widgets;
use crate::analysis::Hint;
use crate::grid::Grid;
use crate::i18n::{clock_time, grouped, sentence, t};

use crate::puzzle::Square;
use crate::workbench::{Command, Fatal, Play, Workbench, stop_reason};

pub(super) const HEIGHT: f32 = 46.0;

/// What can be done about a message.
enum Offer {
    Stop,
    Join,
    /// Going back to after so many moves.
    Rewind(usize),
    /// Going to Design, to complete the level.
    Mend,
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (colours, message) = (Colours::of(ui), message(bench, &Colours::of(ui)));
    let fill = message.as_ref().map_or(colours.card, |&(_, colour, _)| colours.tint(colour));
    widgets::card(ui).fill(fill).inner_margin(Margin::symmetric(12, 2)).show(ui, |ui| {
        ui.take_available_space();
        widgets::row_from_right(ui, ui.available_height(), |ui| {
            for (name, figure) in counts(bench).into_iter().rev() {
                count(ui, name, figure);
            }
            match message.as_ref().and_then(|(.., offer)| offer.as_ref()) {
                Some(Offer::Stop) => {
                    widgets::command_control(ui, bench, Command::Stop, |ui, label| ui.add(Button::new(label)))
                }
                Some(Offer::Join) => widgets::command_control(ui, bench, Command::GoOn, |ui, _| {
                    ui.add(widgets::primary_button(ui, t!("join")))
                }),
                Some(&Offer::Rewind(moves)) => {
                    let undo = ui.button(t!("undo-deadlock"));
                    if undo.clicked() {
                        bench.seek(moves);
                    }
                }
                Some(Offer::Mend) => {
                    widgets::command_control(ui, bench, Command::Design, |ui, _| ui.button(t!("edit-level")))
                }
                None => {}
            }
            widgets::rest_of_row(ui, |ui| match message {
                Some((text, _, offer)) => {
                    if matches!(offer, Some(Offer::Stop)) {
                        ui.add(Spinner::new().color(colours.accent)).accessible_name(t!("progress"));
                    }
                    let size = if ui.available_width() < 380.0 { 11.0 } else { 12.5 };
                    widgets::lines_at_most(ui, text, FontId::proportional(size), 3);
                }
                None => heading(ui, bench),
            });
        });
    });
}

fn counts(bench: &Workbench) -> Vec<(String, String)> {
    let Some(timeline) = bench.timeline() else { return Vec::new() };
    let mut counts = vec![(t!("game-moves"), grouped(timeline.playhead().index()))];
    if let Some(grid) = timeline.position().board().squares().filter(|_| bench.kind().has_boxes()) {
        let is_forward = bench.player().play().is_some();
        let (pushes, placed) = if is_forward {
            (t!("game-pushes"), t!("game-on-targets"))
        } else {
            (t!("game-pulls"), t!("game-in-place"))
        };
        let [done, boxes] = boxes_done(bench, grid);
        counts.extend([(pushes, grouped(timeline.pushes_made())), (placed, format!("{done}/{boxes}"))]);
    }
    counts
}

/// How many boxes of `grid` are where the game has to bring them, and how many there are.
fn boxes_done(bench: &Workbench, grid: &Grid<Square>) -> [usize; 2] {
    let wanted = if bench.player().play().is_some() { Square::TARGET } else { Square::BOX };
    let level = bench.entry().level.board.squares().unwrap_or(grid);
    let mut done = 0;
    let mut boxes = 0;
    for cell in grid.cells_where(|square| square.has(Square::BOX)) {
        done += usize::from(level[cell].has(wanted));
        boxes += 1;
    }
    [done, boxes]
}

pub(super) fn count(ui: &mut Ui, name: String, figure: String) {
    ui.allocate_ui_with_layout(vec2(56.0, 36.0), Layout::top_down(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let label = ui.add(Label::new(RichText::new(&figure).font(bold(17.0))).extend());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {figure}")));
        ui.add(Label::new(RichText::new(&name).size(10.5).weak()).extend());
    });
}

/// The level's name, and under it the player's best results and how far the collection is solved.
fn heading(ui: &mut Ui, bench: &Workbench) {
    let document = bench.document();
    let mut facts = Vec::from_iter(best_results(bench));
    if document.entries().len() > 1 {
        facts.push(tally(bench));
    }
    if bench.player().reverse().is_some() {
        facts = vec![t!("reverse-goal")];
    }
    let height = if facts.is_empty() { 16.0 } else { 32.0 };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(widgets::strong(widgets::level_title(document))).truncate());
        if !facts.is_empty() {
            ui.add(Label::new(RichText::new(facts.join("   ·   ")).small().weak()).truncate());
        }
    });
}

/// How far the collection is solved.
pub(super) fn tally(bench: &Workbench) -> String {
    let solved = t!("solved-count", count = bench.player().solved_count(), total = bench.document().entries().len());
    match bench.player().helped_count() {
        0 => solved,
        count => t!("solved-and-helped", solved = solved, count = count),
    }
}

/// The player's fewest moves and best time, if they have won the level.
pub(super) fn best_results(bench: &Workbench) -> Option<String> {
    let results = bench.player().results(bench.entry())?;
    let (moves, pushes) = results.best_moves.as_ref()?.counts();
    let mut parts = vec![widgets::counts(moves, pushes, bench.kind())];
    parts.extend(results.best_time.map(clock_time));
    Some(t!("your-best", length = parts.join(" · ")))
}

fn message(bench: &Workbench, colours: &Colours) -> Option<(String, Color32, Option<Offer>)> {
    let joined = bench.player().joined().map(|joined| {
        let length = widgets::length(joined.timeline().past(), bench.kind());
        let text = if bench.player().play().is_some() {
            t!("games-meet", length = length)
        } else {
            t!("solved-backwards", length = length)
        };
        (text, colours.good, Some(Offer::Join))
    });
    let Some(play) = bench.player().play() else { return joined.or_else(|| obstacle(bench, colours)) };
    if play.is_thinking() {
        return Some((t!("hint-thinking"), colours.accent, Some(Offer::Stop)));
    }
    let fatal = play.fatal().filter(|_| bench.settings().warn_of_fatal_pushes).map(|(index, _, why)| {
        let text = match why {
            Fatal::DeadSquare => t!("fatal-dead-square", number = index + 1),
            Fatal::Frozen => t!("fatal-frozen", number = index + 1),
        };
        (text, colours.bad, Some(Offer::Rewind(index)))
    });
    hint(play, colours).map(|(text, colour)| (text, colour, None)).or(fatal).or(joined)
}

/// What keeps the level from being played, or the reverse game from going on.
fn obstacle(bench: &Workbench, colours: &Colours) -> Option<(String, Color32, Option<Offer>)> {
    match bench.player().reverse() {
        Some(reverse) => {
            let [done, boxes] = boxes_done(bench, reverse.game().timeline().position().board().squares()?);
            if done == boxes && bench.level().puzzle().is_some() && reverse.game().history().made() > 0 {
                return Some((t!("reverse-wrong-side"), colours.caution, None));
            }
            reverse.is_sealed_in().then(|| (t!("reverse-sealed"), colours.caution, None))
        }
        None => {
            let fault = sentence("fault", bench.facts()?.faults.first()?);
            Some((t!("play-incomplete", fault = fault), colours.caution, Some(Offer::Mend)))
        }
    }
}

fn hint(play: &Play, colours: &Colours) -> Option<(String, Color32)> {
    Some(match play.hint()? {
        Ok(Hint::Next { .. }) => (t!("hint-next"), colours.accent),
        Ok(Hint::LostAfter { moves }) => (t!("hint-lost", count = *moves), colours.bad),
        Ok(Hint::NeverWinnable) => (t!("hint-never"), colours.bad),
        Ok(Hint::Solved) => (t!("verdict-already"), colours.good),
        Err(cause) => (t!("result-stopped", reason = stop_reason(*cause)), colours.caution),
    })
}
