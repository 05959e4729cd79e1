//! The goal of sliding tiles, which is always in view.

use eframe::egui::{Sense, Ui, Vec2};

use crate::gui::board::paint_small;
use crate::gui::widgets;
use crate::i18n::t;
use crate::puzzle::{Board, UsualGoal};
use crate::solver::MissedGoal;
use crate::workbench::{Command, Workbench};

const PICTURE_SIDE: f32 = 104.0;

fn name(goal: Option<UsualGoal>) -> String {
    match goal {
        Some(UsualGoal::BlankLast) => t!("goal-blank-last"),
        Some(UsualGoal::BlankFirst) => t!("goal-blank-first"),
        Some(UsualGoal::Spiral) => t!("goal-spiral"),
        None => t!("goal-own"),
    }
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let board = &bench.document().level().board;
    let (Some(goal), size) = (board.tile_goal(), board.size()) else { return };
    let taken = UsualGoal::of(&goal);
    widgets::card(ui).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
            paint_small(ui, &Board::Tiles(goal.clone()).with_goal(goal.clone()), rect);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(4.0);
                ui.label(widgets::strong(t!("goal-title")));
                if !bench.is_designing() {
                    return widgets::note(ui, t!("goal-help"));
                }
                for choice in UsualGoal::ALL.map(Some).into_iter().chain([None]) {
                    match (ui.radio(choice == taken, name(choice)).clicked(), choice) {
                        (true, Some(usual)) if choice != taken => bench.set_goal(usual.grid(size)),
                        (true, None) => bench.run(Command::TypeGoal),
                        _ => {}
                    }
                }
            });
        });
    });
}

/// For the verdict on unsolvable tiles: which goal is missed, and what would help.
pub(super) fn advice(board: &Board) -> Vec<String> {
    let Some(MissedGoal { goal, reachable, .. }) = MissedGoal::of(board) else { return Vec::new() };
    let missed = goal.map_or(t!("goal-own-missed"), |_| t!("goal-missed", goal = name(goal)));
    let other = reachable.map_or(t!("goal-none-reachable"), |_| t!("goal-reachable", goal = name(reachable)));
    vec![format!("{missed} {other}"), t!("parity-repair")]
}
