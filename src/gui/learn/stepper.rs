//! Beside the stepper: the state in hand, what became of its neighbours, and its chain of parents.

use eframe::egui::{Button, Label, RichText, Ui, vec2};

use super::paint_sign;
use crate::gui::board::square;
use crate::gui::{side, widgets};
use crate::i18n::{grouped, sentence, t};
use crate::sokoban::Way;
use crate::solver::Method;
use crate::solver::textbook::{Ending, Fate, Neighbour, NodeId, Search};
use crate::workbench::{Command, Tracing, Workbench, stop_reason};

/// The headline, a note and four neighbours. The room is kept, so that nothing below moves from step to step.
const STATE_HEIGHT: f32 = 116.0;
/// A longer chain of parents is shown by its two ends.
const CHAIN_SHOWN: usize = 16;
/// For each direction.
const ARROWS: [char; 4] = ['←', '↑', '→', '↓'];

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    ui.add_space(2.0);
    ui.columns(2, |columns| {
        widgets::command_control(&mut columns[0], bench, Command::Step, |ui, _| {
            ui.add_sized([ui.available_width(), 30.0], widgets::primary_button(ui, t!("trace-next")))
        });
        widgets::command_control(&mut columns[1], bench, Command::Solve, |ui, _| {
            ui.add_sized([ui.available_width(), 30.0], Button::new(t!("trace-finish")))
        });
    });
    let Some(tracing) = bench.stage().tracing() else { return };
    ui.vertical(|ui| {
        ui.set_min_height(STATE_HEIGHT);
        state(ui, tracing);
    });
    side::counts(ui, &tracing.statistics());
    if let Some(search) = tracing.search().filter(|_| tracing.last().is_some()) {
        widgets::section(ui, t!("trace-parents"));
        widgets::paragraph(ui, RichText::new(chain(tracing.chain(), search)).small());
    }
    ui.add_space(4.0);
    widgets::command_button(ui, bench, Command::ExportTrace);
}

fn state(ui: &mut Ui, tracing: &Tracing) {
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::paragraph(ui, widgets::strong(headline(tracing)));
    if let Some(Ending::Refuted(proof)) = tracing.ending() {
        widgets::note(ui, sentence("proof", proof));
    }
    let Some((search, last)) = tracing.search().zip(tracing.last()) else { return };
    let node = search.node(last.node);
    if tracing.options().method == Method::AStar {
        widgets::note(ui, t!("trace-costs", g = node.depth, h = node.estimate, f = node.total()));
    } else if node.way == Way::Pull {
        widgets::note(ui, t!("trace-backward"));
    }
    for &neighbour in &last.neighbours {
        let label = ui.add(Label::new(format!("      {}", describe(neighbour))).truncate());
        paint_sign(ui.painter(), neighbour.fate, square(label.rect.left_center() + vec2(7.0, 0.0), 14.0));
    }
}

fn headline(tracing: &Tracing) -> String {
    match (tracing.ending(), tracing.search().zip(tracing.last())) {
        (Some(Ending::Solved(steps)), _) if tracing.options().method == Method::Dfs => {
            t!("trace-found-some", depth = steps.len())
        }
        (Some(Ending::Solved(steps)), _) => t!("trace-found", depth = steps.len()),
        (Some(Ending::Exhausted), _) => t!("trace-exhausted"),
        (Some(Ending::Refuted(_)), _) => t!("trace-refuted"),
        _ if tracing.is_at_end() => t!("trace-cut", count = grouped(tracing.playhead().len())),
        (_, Some((search, last))) => t!("trace-expanded", state = last.node.0, depth = search.node(last.node).depth),
        _ if tracing.search().is_some() => t!("trace-start"),
        _ => {
            tracing.failure().map_or_else(|| t!("searching"), |cause| t!("result-stopped", reason = stop_reason(cause)))
        }
    }
}

fn describe(Neighbour { step, fate }: Neighbour) -> String {
    let direction = widgets::direction_name(step.direction);
    match fate {
        Fate::Queued(state) => t!("trace-queued", direction = direction, state = state.0),
        Fate::Shorter(state) => t!("trace-shorter", direction = direction, state = state.0),
        Fate::Seen(state) => t!("trace-seen", direction = direction, state = state.0),
        Fate::Met(state) => t!("trace-met", direction = direction, state = state.0),
        Fate::Pruned => t!("trace-pruned", direction = direction),
        Fate::Goal(_) => t!("trace-goal", direction = direction),
    }
}

/// Each state after the move that leads to it from its parent.
fn chain(nodes: &[NodeId], search: &Search) -> String {
    let link = |&id: &NodeId| match search.node(id).origin {
        Some((_, step)) => format!("{} #{}", ARROWS[search.node(id).way.heading(step) as usize], id.0),
        None => format!("#{}", id.0),
    };
    let links = |nodes: &[NodeId]| Vec::from_iter(nodes.iter().map(link)).join(" ");
    match nodes.len().checked_sub(CHAIN_SHOWN) {
        Some(hidden @ 1..) => format!("{} … {}", links(&nodes[..3]), links(&nodes[3 + hidden..])),
        _ => links(nodes),
    }
}
