//! Search on show: the stepper's frontier, its marks on the board, and the wave of sliding tiles.

use eframe::egui::{Align2, Painter, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::grid::Cell;
use crate::gui::board::{CENTRE, Placement, paint_small, square};
use crate::gui::theme::{Colours, bold};
use crate::gui::widgets;
use crate::i18n::{grouped, t};
use crate::picture::{Icon, Palette, badge};
use crate::puzzle::{Board, Kind};
use crate::sokoban::Way;
use crate::solver::Method;
use crate::solver::textbook::Fate;
use crate::workbench::{Tracing, Workbench};

pub(in crate::gui) const QUEUE_HEIGHT: f32 = 152.0;
const CARD: Vec2 = vec2(96.0, 74.0);

pub(in crate::gui) fn paint_sign(painter: &Painter, fate: Fate, rect: Rect) {
    let palette = &Palette::LIGHT;
    let (icon, fill) = match fate {
        Fate::Queued(_) | Fate::Shorter(_) => (Icon::Plus, palette.good),
        Fate::Seen(_) => (Icon::Equals, palette.weak),
        Fate::Pruned => (Icon::Cross, palette.bad),
        Fate::Goal(_) | Fate::Met(_) => (Icon::Flag, palette.accent),
    };
    Placement::cell(rect).paint(painter, palette, badge(icon, fill, CENTRE, 1.0));
}

/// Marks each neighbour of the expanded state on the cell that its move leads to.
pub(in crate::gui) fn paint_neighbours(painter: &Painter, tracing: &Tracing, rect_of: impl Fn(Cell) -> Rect) {
    let Some((search, last)) = tracing.search().zip(tracing.last()) else { return };
    let (board, mover) = (tracing.board(), search.mover(last.node));
    // Going back from the goal, a step and a pull may lead to the same cell, and only the first is marked.
    for neighbour in last.neighbours.iter().rev() {
        if let Some(rect) = board.size().step(mover, neighbour.step.direction).map(&rect_of) {
            let share = if board.kind().has_walls() { 0.0 } else { 0.45 };
            let place = rect.center().lerp(rect_of(mover).center(), share);
            paint_sign(painter, neighbour.fate, square(place, (rect.width() * 0.5).clamp(10.0, 32.0)));
        }
    }
}

/// In a maze, where a state is a cell, numbers those at the front of the frontier as the queue does.
pub(in crate::gui) fn paint_numbers(
    painter: &Painter,
    tracing: &Tracing,
    colours: Colours,
    rect_of: impl Fn(Cell) -> Rect,
) {
    // In a smaller cell the number would hide the other marks.
    const LEGIBLE_FROM: f32 = 32.0;
    let Some(search) = tracing.search().filter(|_| tracing.board().kind() == Kind::Maze) else { return };
    for &(id, _) in tracing.front() {
        let rect = rect_of(search.mover(id));
        if rect.width() >= LEGIBLE_FROM {
            let text = painter.layout_no_wrap(
                format!("#{}", id.0),
                bold((rect.width() * 0.24).clamp(9.0, 13.0)),
                colours.text,
            );
            let place = Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom(), text.size());
            painter.rect_filled(place.expand2(vec2(2.0, 0.0)), 3, colours.card);
            painter.galley(place.min, text, colours.text);
        }
    }
}

/// The states that wait, from the one that comes out next.
pub(in crate::gui) fn queue(ui: &mut Ui, tracing: &Tracing) {
    let (count, method) = (grouped(tracing.statistics().frontier), tracing.options().method);
    widgets::note(
        ui,
        match method {
            Method::Dfs => t!("trace-stack", count = count),
            Method::AStar => t!("trace-priority-queue", count = count),
            Method::Bidirectional => t!("trace-two-queues", count = count),
            _ => t!("trace-queue", count = count),
        },
    );
    let Some(search) = tracing.search() else { return };
    let (colours, fitting) = (Colours::of(ui), (ui.available_width() / (CARD.x + 4.0)) as usize);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (id, board) in tracing.front().iter().take(fitting) {
            let ((rect, response), node) = (ui.allocate_exact_size(CARD, Sense::hover()), search.node(*id));
            let name = format!("#{}", id.0);
            let detail = match node.way {
                _ if method == Method::AStar => format!("g {} + h {} = f {}", node.depth, node.estimate, node.total()),
                Way::Push => t!("trace-depth", depth = node.depth),
                Way::Pull => t!("trace-depth-from-goal", depth = node.depth),
            };
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name} · {detail}")));
            ui.painter().rect_filled(rect, 6, colours.backdrop);
            if let Some(board) = board {
                paint_small(ui, board, rect.shrink(4.0).with_min_y(rect.top() + 15.0).with_max_y(rect.bottom() - 15.0));
            }
            widgets::caption(ui, rect.center_top() + vec2(0.0, 8.0), name, 10.5, colours.text);
            widgets::caption(ui, rect.center_bottom() - vec2(0.0, 8.0), detail, 10.0, colours.weak);
        }
    });
}

/// The count and a few of the positions at the depth on show.
pub(in crate::gui) fn paint_tile_wave(ui: &Ui, bench: &Workbench, view: Rect) {
    let Some(wave) = bench.stage().wave() else { return };
    let Some(layer) = wave.wave().and_then(|found| found.layers.get(wave.playhead().index())) else { return };
    let heading = t!("wave-tiles", count = grouped(layer.new_states), depth = wave.playhead().index());
    let place = view.center_top() + vec2(0.0, 26.0);
    ui.painter().text(place, Align2::CENTER_CENTER, heading, bold(17.0), Colours::of(ui).text);
    let room = view.shrink(16.0).with_min_y(view.top() + 48.0);
    let slot = (room.size() / vec2(3.0, 2.0)).min_elem();
    for (index, tiles) in layer.samples.iter().enumerate() {
        let centre = room.center() + vec2((index % 3) as f32 - 1.0, (index / 3) as f32 - 0.5) * slot;
        paint_small(
            ui,
            &Board::Tiles(tiles.clone()).with_goal_of(&bench.entry().level.board),
            square(centre, slot * 0.88),
        );
    }
}
