//! The table's heading and rows. Only the rows in view are drawn.

use eframe::egui::scroll_area::{DragScroll, ScrollSource};
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{
    Align, Color32, FontId, Key, Modifiers, Rangef, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use strum::VariantArray;

use crate::analysis::{Count, LevelResults, Likeness, Misplacement};
use crate::editor::{Entry, LevelId, Subject};
use crate::gui::theme::{Colours, bold};
use crate::gui::{menus, side, widgets};
use crate::i18n::{self, clock_time, grouped, one_line, t};
use crate::workbench::{Column, Command, Figures, Filter, Pick, Workbench};

const HEIGHT: f32 = 26.0;
/// Narrower tables have no column for the author, and less room for the lengths.
const WIDE: f32 = 760.0;
/// Beside the testers' figures, these columns give way in turn until the title has its room.
const DISPENSABLE: [Column; 6] =
    [Column::Author, Column::Size, Column::Boxes, Column::Solutions, Column::Moves, Column::Pushes];
const ROOM_FOR_TEXT: f32 = 140.0;

#[derive(Default)]
pub(super) struct Rows {
    /// The level that was last scrolled to, with its row.
    revealed: Option<(LevelId, usize)>,
    is_dragging: bool,
}

impl Rows {
    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, is_free: bool) {
        if is_free {
            step_by_keys(ui, bench);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let columns =
            columns(ui.max_rect().x_range(), bench.file().table().filter(), bench.file().playtests().has_any());
        heading(ui, bench, &columns);
        let count = bench.file().table().rows().len();
        if count == 0 {
            let text = if bench.file().table().is_searching() { t!("searching") } else { t!("no-level-matches") };
            ui.add_space(40.0);
            ui.vertical_centered(|ui| widgets::note(ui, text));
        }
        let area = ScrollArea::vertical().auto_shrink(false).animated(false);
        let area = area.scroll_source(ScrollSource { drag: DragScroll::OnTouch, ..Default::default() });
        area.show_rows(ui, HEIGHT, count, |ui, visible| {
            let (top, across) = (ui.cursor().top() - visible.start as f32 * HEIGHT, ui.max_rect().x_range());
            let rect_of =
                |row: usize| Rect::from_x_y_ranges(across, top + row as f32 * HEIGHT..=top + (row + 1) as f32 * HEIGHT);
            let current = bench.file().table().current_row().map(|row| (bench.entry().id, row));
            if let Some((_, row)) = current.filter(|_| std::mem::replace(&mut self.revealed, current) != current) {
                ui.scroll_to_rect_animation(rect_of(row), None, ScrollAnimation::none());
            }
            for row in visible {
                // A click may have changed the rows.
                let Some(&index) = bench.file().table().rows().get(row) else { break };
                let entry = bench.document().entries()[index].clone();
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
                let response = ui.interact(rect, ui.scope_id().with(entry.id), Sense::CLICK | Sense::DRAG);
                paint_row(ui, &response, bench, &columns, (row, index), &entry);
                self.respond(ui, &response, bench, row, &entry);
            }
            if self.is_dragging {
                let (gap, is_dropped) = widgets::drag_between_rows(ui, top, HEIGHT, count, 0.0);
                self.is_dragging = !is_dropped;
                if let Some(gap) = gap.filter(|_| is_dropped) {
                    bench.drop_selected(gap);
                }
            }
        });
    }

    fn respond(&mut self, ui: &Ui, response: &Response, bench: &mut Workbench, row: usize, entry: &Entry) {
        let held = ui.input(|input| input.modifiers);
        if response.double_clicked() && held.is_none() && bench.entry().id == entry.id {
            bench.show_table(false);
        } else if response.clicked() {
            bench.pick_row(
                row,
                if held.shift {
                    Pick::Range
                } else if held.command {
                    Pick::Toggle
                } else {
                    Pick::Only
                },
            );
        } else if (response.secondary_clicked() || response.drag_started()) && !bench.file().table().is_selected(entry)
        {
            bench.pick_row(row, Pick::Only);
        }
        self.is_dragging |= response.drag_started() && bench.file().table().is_whole_file(bench.document());
        response.context_menu(|ui| {
            use Command as C;
            menus::prepare(ui);
            menus::items(ui, bench, &[C::Cut, C::Copy, C::Paste, C::Delete, C::SelectAll]);
        });
    }
}

fn step_by_keys(ui: &Ui, bench: &mut Workbench) {
    for (modifiers, pick) in [(Modifiers::SHIFT, Pick::Range), (Modifiers::NONE, Pick::Only)] {
        for (key, rows) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            for _ in 0..ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) {
                bench.step_row(rows, pick);
            }
        }
    }
}

/// The columns that fit, each with its place. The texts share what the figures leave.
fn columns(across: Rangef, filter: Filter, has_testers: bool) -> Vec<(Column, Rangef)> {
    let width = |column: Column| match column {
        Column::Title | Column::Author => None,
        Column::Number => Some(54.0),
        Column::Size => Some(66.0),
        Column::Boxes => Some(60.0),
        Column::Verdict => Some(if filter == Filter::Duplicates { 120.0 } else { 102.0 }),
        Column::Pushes | Column::Moves => Some(if across.span() >= WIDE { 92.0 } else { 74.0 }),
        Column::Difficulty | Column::Solutions => Some(82.0),
        Column::Testers | Column::Attempts => Some(76.0),
        Column::Solved => Some(60.0),
        Column::MedianTime => Some(96.0),
    };
    let text_width = |shown: &[Column]| {
        let rest = across.span() - 10.0 - shown.iter().filter_map(|&column| width(column)).sum::<f32>();
        rest.max(60.0) / shown.iter().filter(|&&column| width(column).is_none()).count() as f32
    };
    let mut shown = Column::VARIANTS.to_vec();
    shown.retain(
        |&column| if column == Column::Author { across.span() >= WIDE } else { has_testers || !column.is_of_testers() },
    );
    for dispensable in DISPENSABLE {
        if has_testers && text_width(&shown) < ROOM_FOR_TEXT {
            shown.retain(|&column| column != dispensable);
        }
    }
    let each = text_width(&shown);
    let place = |left: &mut f32, &column| {
        let from = std::mem::replace(left, *left + width(column).unwrap_or(each));
        Some((column, Rangef::new(from, *left)))
    };
    shown.iter().scan(across.min, place).collect()
}

fn alignment(column: Column) -> Align {
    if matches!(column, Column::Title | Column::Author | Column::Verdict) { Align::Min } else { Align::Max }
}

/// Figures stand clear of the words that follow them.
fn text_room(rect: Rect, column: Column) -> Rect {
    let left = if alignment(column) == Align::Min { 12.0 } else { 0.0 };
    rect.with_min_x(rect.left() + left).with_max_x(rect.right() - 4.0)
}

fn heading(ui: &mut Ui, bench: &mut Workbench, columns: &[(Column, Rangef)]) {
    let (colours, order, (_, whole)) =
        (Colours::of(ui), bench.file().table().order(), ui.allocate_space(vec2(ui.available_width(), 30.0)));
    ui.painter().hline(whole.x_range(), whole.bottom() - 0.5, (1.0, colours.line));
    for &(column, across) in columns {
        let (rect, name) = (Rect::from_x_y_ranges(across, whole.y_range()), i18n::name("column", &column));
        let response = ui.interact(rect, ui.scope_id().with(("heading", column as u8)), Sense::click());
        let label = t!("table-sort-by", column = name.clone());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, order.column == column, &label));
        widgets::focus_ring(ui, &response);
        let ink = if order.column == column || response.hovered() { colours.text } else { colours.weak };
        let text = widgets::paint_line(ui, text_room(rect, column), alignment(column), name, bold(12.0), ink);
        if order.column == column {
            let x = if alignment(column) == Align::Min { text.right() + 7.0 } else { text.left() - 7.0 };
            let tip = if order.is_descending { 2.5 } else { -2.5 };
            let corners = [vec2(-4.0, -tip), vec2(4.0, -tip), vec2(0.0, tip)]
                .map(|corner: Vec2| pos2(x, rect.center().y) + corner);
            ui.painter().add(Shape::convex_polygon(corners.into(), colours.accent, Stroke::NONE));
        }
        if response.clicked() {
            bench.sort_table(column);
        }
    }
}

fn paint_row(
    ui: &Ui,
    response: &Response,
    bench: &Workbench,
    columns: &[(Column, Rangef)],
    (row, index): (usize, usize),
    entry: &Entry,
) {
    let (colours, rect, is_selected) = (Colours::of(ui), response.rect, bench.file().table().is_selected(entry));
    let fill = match row % 2 {
        _ if is_selected => colours.card.lerp_to_gamma(colours.accent, 0.22),
        _ if response.hovered() => colours.control,
        _ if is_misplaced(bench, entry) => colours.tint(colours.caution),
        0 => colours.card,
        _ => colours.card.lerp_to_gamma(colours.control, 0.35),
    };
    ui.painter().rect_filled(rect, 0, fill);
    if is_selected {
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, colours.accent);
    }
    let mut texts = Vec::new();
    for &(column, across) in columns {
        let (text, ink) = cell(bench, column, index, entry, &colours);
        let font = if column == Column::Title && index == bench.document().current() {
            bold(12.5)
        } else {
            FontId::proportional(12.5)
        };
        let room = text_room(Rect::from_x_y_ranges(across, rect.y_range()), column);
        widgets::paint_line(ui, room, alignment(column), text.clone(), font, ink);
        texts.push(text);
    }
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, texts.join(" | ")));
}

fn cell(bench: &Workbench, column: Column, index: usize, entry: &Entry, colours: &Colours) -> (String, Color32) {
    let level = &entry.level;
    let Figures { verdict, difficulty, .. } = bench.knowledge().of(entry.board_id());
    let blank = || ("–".into(), colours.weak);
    let for_boxes = |count: usize| entry.kind().has_boxes().then(|| grouped(count));
    let text = match column {
        Column::Number => return ((index + 1).to_string(), colours.weak),
        Column::Title => Some(one_line(&level.about.title)),
        Column::Author if level.about.author.is_empty() => {
            return (one_line(&bench.document().about(Subject::Collection).author), colours.weak);
        }
        Column::Author => Some(one_line(&level.about.author)),
        Column::Size => Some(format!("{} × {}", entry.area().size.width, entry.area().size.height)),
        Column::Boxes => for_boxes(entry.boxes()),
        Column::Verdict => match (bench.file().table().duplicate(entry), verdict.is_solvable()) {
            (Some(duplicate), _) if duplicate.likeness == Likeness::Same => {
                return (t!("table-same-as", number = duplicate.other + 1), colours.bad);
            }
            (Some(duplicate), _) => return (t!("table-similar-to", number = duplicate.other + 1), colours.caution),
            (_, Some(true)) if is_misplaced(bench, entry) => return (t!("table-out-of-order"), colours.caution),
            (_, Some(true)) => return (t!("verdict-solvable"), colours.good),
            (_, Some(false)) => return (t!("verdict-unsolvable"), colours.bad),
            _ if verdict.stopped_by().is_some() => return (t!("verdict-undecided"), colours.caution),
            _ if bench.file().index().has_faults(entry) => return (t!("table-draft"), colours.caution),
            _ => None,
        },
        Column::Pushes | Column::Moves if bench.settings().hide_spoilers => None,
        Column::Pushes if !entry.kind().has_boxes() => None,
        Column::Pushes => side::fewest(&verdict, Count::Pushes),
        Column::Moves => side::fewest(&verdict, Count::Moves),
        Column::Difficulty => difficulty.map(side::rating),
        Column::Testers | Column::Solved | Column::Attempts | Column::MedianTime => {
            let results = bench.file().playtests().of(entry);
            return results.and_then(|results| testers_cell(column, results, colours)).unwrap_or_else(blank);
        }
        Column::Solutions => Some(level.solutions.len()).filter(|&count| count > 0).map(grouped),
    };
    text.map_or_else(blank, |text| (text, colours.text))
}

fn is_misplaced(bench: &Workbench, entry: &Entry) -> bool {
    bench.file().playtests().of(entry).is_some_and(|results| results.misplacement.is_some())
}

fn testers_cell(column: Column, results: &LevelResults, colours: &Colours) -> Option<(String, Color32)> {
    let tally = results.tally;
    if tally.testers == 0 {
        let was_tested = !results.earlier.is_empty();
        return (was_tested && column == Column::Testers).then(|| (t!("table-out-of-date"), colours.caution));
    }
    let time = || tally.median_time.map_or("–".into(), clock_time);
    Some(match (column, results.misplacement) {
        (Column::Testers, _) => (grouped(tally.testers), colours.text),
        (Column::Solved, _) => (grouped(tally.solved), if tally.solved == 0 { colours.bad } else { colours.text }),
        (Column::Attempts, _) => (grouped(tally.attempts), colours.text),
        (_, Some(Misplacement::Harder)) => (format!("▲ {}", time()), colours.caution),
        (_, Some(Misplacement::Easier)) => (format!("▼ {}", time()), colours.caution),
        (_, None) => (time(), colours.text),
    })
}
