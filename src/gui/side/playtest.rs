//! The Playtest tab: how testers fared on the level, the pushes that lost their games, and each attempt.

use eframe::egui::{Button, Label, RichText, Ui};

use crate::analysis::{AttemptId, Bypass, EarlierVersion, LevelResults, Misplacement, Review, TesterRecord};
use crate::grid::Direction;
use crate::gui::theme::Colours;
use crate::gui::{legend, widgets};
use crate::i18n::{clock_time, excerpt, grouped, one_line, t};
use crate::puzzle::{Attempt, Feedback, RATINGS};
use crate::workbench::{Choice, Command, Reviewing, Source, Workbench};

/// The map has all of them.
const FATAL_PUSHES_LISTED: usize = 3;
/// A list begins with so many testers, or attempts, and grows by as many on request.
const LISTED_AT_ONCE: usize = 12;
const ROW_HEIGHT: f32 = 24.0;

/// A tester who gave no name is told apart by the start of the id.
pub(in crate::gui) fn tester_name(name: &str, id: &str) -> String {
    if name.trim().is_empty() {
        t!("tester-unnamed", id = one_line(&String::from_iter(id.chars().take(4))))
    } else {
        one_line(name)
    }
}

fn stars(rating: u8) -> String {
    RATINGS.map(|star| if star <= rating { '★' } else { '☆' }).collect()
}

/// The warning for a level that is out of order.
pub(in crate::gui) fn misplacement(ui: &mut Ui, bench: &Workbench) {
    let text = match bench.results().and_then(|results| results.misplacement) {
        Some(Misplacement::Harder) => t!("playtest-harder"),
        Some(Misplacement::Easier) => t!("playtest-easier"),
        None => return,
    };
    widgets::paragraph(ui, RichText::new(text).small().color(Colours::of(ui).caution));
}

pub(super) fn explain_fatal(counts: [u32; 4]) -> String {
    let pushes = Direction::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0);
    let line = |(direction, count)| t!("hover-fatal", direction = widgets::direction_name(direction), count = count);
    Vec::from_iter(pushes.map(line)).join("\n")
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let results = bench.results().cloned().unwrap_or_default();
    if results.tally.testers == 0 {
        widgets::paragraph(ui, t!("playtest-nobody"));
    } else {
        figures(ui, &results);
        misplacement(ui, bench);
    }
    let out_of_date = results.out_of_date();
    if out_of_date > 0 {
        let text = t!("playtest-out-of-date", count = out_of_date);
        widgets::paragraph(ui, RichText::new(text).small().color(Colours::of(ui).caution));
    }
    if results.tally.testers > 0 && bench.kind().has_boxes() {
        fatal_pushes(ui, bench);
    }
    widgets::row_from_right(ui, 18.0, |ui| {
        if ui.link(t!("playtest-all-reports")).clicked() {
            bench.run(Command::ShowReports);
        }
        if !results.records.is_empty() {
            widgets::rest_of_row(ui, |ui| ui.label(widgets::section_title(&t!("column-testers"))));
        }
    });
    let level = bench.entry().id;
    growing_list(ui, level, results.records.len(), |ui, index| tester(ui, bench, index, &results.records[index]));
    // A variant of the board as it is now has nothing more to tell.
    let earlier = Vec::from_iter(
        results.earlier.iter().filter(|version| version.tally != results.tally || version.variant.is_none()),
    );
    growing_list(ui, (level, "earlier"), earlier.len(), |ui, index| earlier_version(ui, bench, earlier[index]));
}

fn figures(ui: &mut Ui, results: &LevelResults) {
    let tally = results.tally;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let solved = t!("playtest-solved-of", solved = tally.solved, testers = tally.testers);
        widgets::explained_figure(ui, t!("column-solved"), solved, t!("playtest-solved-help"));
        widgets::explained_figure(ui, t!("column-attempts"), grouped(tally.attempts), t!("playtest-attempts-help"));
        let time = tally.median_time.map_or("–".into(), clock_time);
        widgets::explained_figure(ui, t!("column-median-time"), time, t!("playtest-time-help"));
        if let Some(rating) = tally.rating {
            widgets::figure(ui, t!("playtest-rating"), format!("★ {rating:.1}"));
        }
    });
}

/// What testers said stays in view, since the designer is likely to be acting on it.
fn earlier_version(ui: &mut Ui, bench: &mut Workbench, version: &EarlierVersion) {
    ui.add_space(4.0);
    widgets::card(ui).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        let name =
            version.variant.map_or_else(|| t!("playtest-earlier"), |place| t!("variant-name", number = place + 1));
        let (solved, testers) = (version.tally.solved, version.tally.testers);
        widgets::note(ui, t!("playtest-version", name = name, solved = solved, testers = testers));
        let remarks = Vec::from_iter(version.records.iter().filter(|record| record.feedback != Feedback::default()));
        growing_list(ui, "remarks", remarks.len(), |ui, index| feedback(ui, remarks[index]));
        if version.variant.is_none() {
            let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], Button::new(t!("playtest-keep")).truncate());
            if button.on_hover_text(t!("playtest-keep-help")).clicked() {
                bench.add_variant(crate::puzzle::Level::new(version.board.clone()));
            }
        }
    });
}

fn fatal_pushes(ui: &mut Ui, bench: &mut Workbench) {
    let is_running = bench.reviewing().is_none_or(Reviewing::is_running);
    let review = bench.reviewing().map(Reviewing::review);
    let undecided = review.map_or(0, |review| review.undecided_pushes);
    let commonest =
        Vec::from_iter(review.iter().flat_map(|review| &review.fatal_pushes).take(FATAL_PUSHES_LISTED).copied());
    widgets::card(ui).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut is_mapped = bench.panels().maps_fatal_pushes();
        if ui.checkbox(&mut is_mapped, t!("playtest-map")).changed() {
            bench.choose(Choice::MapsFatalPushes(is_mapped));
        }
        if !commonest.is_empty() {
            ui.scope(|ui| legend::list(ui, vec![Reviewing::legend()]));
        }
        for fatal in &commonest {
            let (row, column) = (fatal.push.from.row + 1, fatal.push.from.column + 1);
            let text = t!(
                "playtest-push",
                direction = widgets::direction_name(fatal.push.direction),
                row = row,
                column = column
            );
            let button = Button::new(text).truncate().right_text(format!("×{}", fatal.count));
            if ui
                .add_sized([ui.available_width(), ROW_HEIGHT], button)
                .on_hover_text(t!("playtest-push-help"))
                .clicked()
            {
                bench.show_attempt(fatal.example.0, Some(fatal.example.1));
            }
        }
        if is_running {
            widgets::note(ui, t!("searching"));
        } else if undecided > 0 {
            widgets::note(ui, t!("playtest-undecided", count = undecided));
        } else if commonest.is_empty() {
            widgets::note(ui, t!("playtest-no-fatal"));
        }
    });
}

/// Shows the first of `count` items, and a button for more. A report may hold thousands.
fn growing_list(
    ui: &mut Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    count: usize,
    mut item: impl FnMut(&mut Ui, usize),
) {
    let id = ui.scope_id().with(name);
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(LISTED_AT_ONCE).min(count);
    for index in 0..shown {
        ui.push_id((id, index), |ui| item(ui, index));
    }
    if shown < count && ui.link(t!("playtest-more", count = count - shown)).clicked() {
        ui.data_mut(|data| data.insert_temp(id, shown + LISTED_AT_ONCE));
    }
}

/// The tester's name, with any rating and comment.
fn feedback(ui: &mut Ui, record: &TesterRecord) {
    let name = tester_name(&record.name, &record.tester);
    widgets::row_from_right(ui, 20.0, |ui| {
        if let Some(rating) = record.feedback.rating {
            ui.label(RichText::new(stars(rating)).color(Colours::of(ui).accent));
        }
        widgets::rest_of_row(ui, |ui| ui.add(Label::new(widgets::strong(&name)).truncate()));
    });
    if !record.feedback.comment.is_empty() {
        widgets::paragraph(ui, RichText::new(format!("“{}”", excerpt(&record.feedback.comment))).size(12.0));
    }
}

fn tester(ui: &mut Ui, bench: &mut Workbench, index: usize, record: &TesterRecord) {
    let name = tester_name(&record.name, &record.tester);
    ui.spacing_mut().item_spacing.y = 2.0;
    feedback(ui, record);
    growing_list(ui, "attempts", record.attempts.len(), |ui, place| {
        attempt(ui, bench, &name, (index, place), &record.attempts[place]);
    });
}

fn attempt(ui: &mut Ui, bench: &mut Workbench, name: &str, id: AttemptId, attempt: &Attempt) {
    let colours = Colours::of(ui);
    let source = bench.level().playback().map(|playback| playback.source());
    let (outcome, ink) = match (attempt.is_won, attempt.is_helped) {
        (true, false) => (t!("attempt-solved"), colours.good),
        (true, true) => (t!("mark-with-help"), colours.text),
        (false, _) => (t!("attempt-unsolved"), colours.text),
    };
    let undos = attempt.undos();
    // Each undo takes a move with it, as on the tester's own counter.
    let moves = t!("moves", count = attempt.letters.len() - 2 * undos);
    let title = t!("dock-attempt", name = name, number = id.1 + 1);
    let button = Button::new((RichText::new((id.1 + 1).to_string()).weak(), RichText::new(outcome).color(ink)))
        .right_text(RichText::new(format!("{moves} · {}", clock_time(attempt.time))).small().weak())
        .selected(source == Some(Source::Attempt(id)));
    let response = ui.add_sized([ui.available_width(), ROW_HEIGHT], button.truncate()).accessible_name(title);
    if response.on_hover_text(t!("attempt-help", count = undos)).clicked() {
        bench.show_attempt(id, None);
    }
    let flag = |review: &Review| review.unintended.get(&id).map(|(kind, win)| (*kind, win.parts_after));
    let Some((kind, parts_after)) = bench.reviewing().map(Reviewing::review).and_then(flag) else { return };
    let how = match kind {
        Bypass::FewerPushes => t!("shortcut-fewer"),
        Bypass::IdleBox => t!("shortcut-idle"),
        Bypass::OtherOrder => t!("shortcut-order"),
    };
    let label = t!("attempt-unintended", how = how, number = parts_after + 1);
    let text = RichText::new(&label).small().color(colours.caution);
    let is_shown = source == Some(Source::Bypass(id));
    let button = Button::new(text).fill(colours.tint(colours.caution)).right_text("").wrap().selected(is_shown);
    let response = ui.add_sized([ui.available_width(), ROW_HEIGHT], button).accessible_name(label);
    if response.on_hover_text(t!("shortcut-help")).clicked() {
        bench.show_bypass(id);
    }
    if is_shown {
        widgets::note(ui, t!("shortcut-shown"));
    }
}
