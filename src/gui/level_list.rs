//! The collection, at the left. Only the cards in view are drawn.

use eframe::egui::scroll_area::{DragScroll, ScrollSource};
use eframe::egui::style::ScrollAnimation;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Button, Color32, FontId, Frame, Key, Label, Margin, Panel, Pos2, Rect, Response, RichText, Role, ScrollArea, Sense,
    StrokeKind, TextEdit, Ui, WidgetInfo, vec2,
};

use strum::VariantArray;

use super::board::{CENTRE, Placement, paint_thumbnail, square};
use super::side::fewest_amount;
use super::theme::{Colours, bold};
use super::{game_bar, menus, widgets};
use crate::editor::{Entry, LevelId, Subject};
use crate::i18n::{one_line, t};
use crate::picture::{Icon, Palette, badge};
use crate::workbench::{Choice, Command, Lesson, Solved, Workbench, Workspace};

/// Collections with more levels than this get low cards, so that more are in view.
const MANY: usize = 30;
const GAP: f32 = 6.0;

#[derive(Default)]
pub(super) struct LevelList {
    pub(super) wants_focus: bool,
    /// The level that was last scrolled to, with its row.
    revealed: Option<(LevelId, usize)>,
    /// Whether the current level is being dragged.
    is_dragging: bool,
}

impl LevelList {
    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if bench.workspace() == Workspace::Learn {
            lessons(ui, bench);
        }
        let title = &bench.document().about(Subject::Collection).title;
        let heading = if title.is_empty() { t!("levels") } else { one_line(title) };
        ui.add(Label::new(RichText::new(heading.to_uppercase()).font(bold(11.0)).weak()).truncate());
        let count = bench.document().entries().len();
        if bench.workspace() == Workspace::Play {
            widgets::note(ui, game_bar::tally(bench));
        }
        if count > 1 || !bench.file().index().query().is_empty() {
            let search = search_field(ui, bench, f32::INFINITY);
            if std::mem::take(&mut self.wants_focus) {
                search.request_focus();
            }
            let is_entered = search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if let Some(&first) = bench.file().index().matches().first().filter(|_| is_entered) {
                bench.select_level(first);
            }
        }
        let footer = Panel::bottom("level buttons").resizable(false).show_separator_line(false);
        footer
            .frame(Frame::new().inner_margin(Margin { top: 8, ..Default::default() }))
            .show(ui, |ui| buttons(ui, bench));
        if bench.file().index().matches().is_empty() {
            widgets::note(ui, t!("no-level-matches"));
        }
        self.cards(ui, bench, if count > MANY || bench.workspace() == Workspace::Learn { 68.0 } else { 116.0 });
    }

    fn cards(&mut self, ui: &mut Ui, bench: &mut Workbench, height: f32) {
        let (current, pitch, rows) = (bench.document().current(), height + GAP, bench.file().index().matches().len());
        let current_row =
            bench.file().index().matches().binary_search(&current).ok().map(|row| (bench.document().entry().id, row));
        ui.spacing_mut().item_spacing.y = GAP;
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .scroll_source(ScrollSource { drag: DragScroll::OnTouch, ..Default::default() });
        list.show_rows(ui, height, rows, |ui, visible| {
            let top = ui.cursor().top() - visible.start as f32 * pitch;
            let width = ui.available_width();
            let row_rect = |ui: &Ui, row: usize| {
                Rect::from_min_size(Pos2::new(ui.max_rect().left(), top + row as f32 * pitch), vec2(width, height))
            };
            if let Some((_, row)) =
                current_row.filter(|_| std::mem::replace(&mut self.revealed, current_row) != current_row)
            {
                ui.scroll_to_rect_animation(row_rect(ui, row), None, ScrollAnimation::none());
            }
            // A click may change the list, so the rows are noted first.
            let noted = |&index: &usize| Some((index, bench.document().entries().get(index)?.clone()));
            let shown: Vec<_> =
                bench.file().index().matches().get(visible).into_iter().flatten().filter_map(noted).collect();
            for (index, entry) in shown {
                let (_, rect) = ui.allocate_space(vec2(width, height));
                let response = ui.interact(rect, ui.scope_id().with(entry.id), Sense::click_and_drag());
                card(ui, &response, bench, &entry, index);
                if !is_on_show(bench, index)
                    && (response.clicked() || response.secondary_clicked() || response.drag_started())
                {
                    bench.select_level(index);
                }
                if !bench.is_designing() {
                    continue;
                }
                response.context_menu(|ui| {
                    menus::prepare(ui);
                    use Command as C;
                    menus::items(
                        ui,
                        bench,
                        &[C::Details, C::DuplicateLevel, C::MoveLevelUp, C::MoveLevelDown, C::DeleteLevel],
                    );
                });
                // Levels are dragged into order only in the whole list.
                self.is_dragging |= response.drag_started() && rows == bench.document().entries().len();
            }
            if self.is_dragging {
                let (gap, is_dropped) = widgets::drag_between_rows(ui, top, pitch, rows, GAP);
                self.is_dragging = !is_dropped;
                if let Some(gap) = gap.filter(|_| is_dropped) {
                    bench.move_level(gap - usize::from(gap > bench.document().current()));
                }
            }
        });
    }
}

/// For the list and for the table.
pub(super) fn search_field(ui: &mut Ui, bench: &mut Workbench, width: f32) -> Response {
    let mut query = bench.file().index().query().to_owned();
    let hint = t!("search-levels", count = bench.document().entries().len());
    let field = widgets::text_field(TextEdit::singleline(&mut query)).hint_text(hint).desired_width(width);
    let response = ui.add(field).accessible_name(bench.label(Command::FindLevel));
    if response.changed() {
        bench.search_levels(query);
    }
    response
}

fn lessons(ui: &mut Ui, bench: &mut Workbench) {
    ui.label(RichText::new(t!("lessons").to_uppercase()).font(bold(11.0)).weak());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (number, &lesson) in (1..).zip(Lesson::VARIANTS) {
            let button = Button::selectable(bench.lesson() == Some(lesson), format!("{number}  {}", lesson.title()));
            if ui.add_sized([ui.available_width(), 25.0], button.truncate().right_text("")).clicked() {
                bench.choose(Choice::Lesson(lesson));
            }
        }
    });
    ui.add_space(8.0);
}

fn is_on_show(bench: &Workbench, index: usize) -> bool {
    index == bench.document().current() && bench.lesson().is_none()
}

fn buttons(ui: &mut Ui, bench: &mut Workbench) {
    match bench.workspace() {
        Workspace::Design => {}
        Workspace::Play => return widgets::command_button(ui, bench, Command::NextUnsolved),
        Workspace::Learn => {
            return widgets::command_control(ui, bench, Command::Paste, |ui, _| {
                ui.add_sized([ui.available_width(), 28.0], Button::new(t!("learn-paste")).truncate())
            });
        }
    }
    if let Some((done, total)) = bench.file().index().check_progress() {
        widgets::progress_bar(ui, done as f32 / total as f32);
        let stop = Button::new(t!("stop-checking", done = done, total = total)).truncate();
        if ui.add_sized([ui.available_width(), 28.0], stop).clicked() {
            bench.stop_checking();
        }
    } else if bench.document().entries().len() > 1 {
        ui.columns(2, |columns| {
            for (ui, (command, label)) in columns
                .iter_mut()
                .zip([(Command::CheckAll, bench.label(Command::CheckAll)), (Command::ShowTable, t!("table-open"))])
            {
                ui.spacing_mut().button_padding.x = 2.0;
                widgets::command_control(ui, bench, command, |ui, _| {
                    ui.add_sized([ui.available_width(), 28.0], Button::new(label).truncate())
                });
            }
        });
    }
    widgets::command_button(ui, bench, Command::NewLevel);
}

fn card(ui: &Ui, response: &Response, bench: &Workbench, entry: &Entry, index: usize) {
    let (colours, rect, is_current) = (Colours::of(ui), response.rect, is_on_show(bench, index));
    let title = widgets::level_name(index, &entry.level.about.title);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, &title));
    let border = if is_current {
        (2.0, colours.accent)
    } else {
        (1.0, if response.hovered() { colours.weak } else { colours.line })
    };
    ui.painter().rect(rect, 8, colours.card, border, StrokeKind::Inside);
    widgets::focus_ring(ui, response);

    let inner = rect.shrink2(vec2(9.0, 7.0));
    let (picture, title_room, summary_room) = if rect.height() < 80.0 {
        let (above, below) = inner.split_top_bottom_at_y(inner.top() + 15.0);
        let (picture, beside) = below.split_left_right_at_x(inner.left() + 40.0);
        (
            picture.expand2(vec2(0.0, 1.0)).translate(vec2(0.0, 2.0)),
            above,
            beside.with_min_x(beside.left() + 6.0).with_min_y(beside.top() + 13.0),
        )
    } else {
        let (picture, words) = inner.split_top_bottom_at_y(inner.bottom() - 31.0);
        (picture, words, words.with_min_y(words.top() + 17.0))
    };
    paint_thumbnail(ui, entry, picture.shrink2(vec2(0.0, 2.0)));
    if bench.workspace() != Workspace::Learn {
        solved_mark(ui, bench, entry, rect);
    }
    let (summary, ink) = summary(bench, entry, is_current, &colours);
    let summary_id = ui.scope_id().with((entry.id, "summary"));
    ui.interact(summary_room, summary_id, Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, &summary));
    for (text, font, ink, room) in
        [(title, bold(12.5), colours.text, title_room), (summary, FontId::proportional(11.5), ink, summary_room)]
    {
        let mut job = LayoutJob::simple_singleline(text, font, ink);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        ui.painter().galley(room.min, ui.painter().layout_job(job), ink);
    }
}

/// A badge at the top right of a level's `card`.
fn solved_mark(ui: &Ui, bench: &Workbench, entry: &Entry, card: Rect) {
    let (icon, fill, name) = match bench.player().solved(entry) {
        Solved::Yes => (Icon::Tick, Palette::LIGHT.good, t!("mark-solved")),
        Solved::WithHelp => (Icon::Hint, Palette::LIGHT.caution, t!("mark-with-help")),
        Solved::Begun => (Icon::Pause, Palette::LIGHT.weak, t!("mark-begun")),
        Solved::No => return,
    };
    let place = square(card.right_top() + vec2(-13.0, 13.0), 17.0);
    Placement::cell(place).paint(ui.painter(), &Palette::LIGHT, badge(icon, fill, CENTRE, 1.0));
    let response = ui.interact(place, ui.scope_id().with((entry.id, "solved")), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
    response.on_hover_text(name);
}

fn summary(bench: &Workbench, entry: &Entry, is_current: bool, colours: &Colours) -> (String, Color32) {
    let size = entry.area().size;
    let has_faults = match bench.latest_facts() {
        Some(facts) if is_current => !facts.faults.is_empty(),
        _ => bench.file().index().has_faults(entry),
    };
    let best = bench.player().results(entry).and_then(|record| record.best_moves.as_ref());
    let count = bench.settings().count(entry.kind());
    // In the middle of a stroke, looking the board up would take a pass over it for each cell that is painted.
    let verdict =
        if is_current { bench.level().verdict().clone() } else { bench.knowledge().of(entry.board_id()).verdict };
    let is_searching = is_current && bench.level().progress().is_some();
    let dimensions = (format!("{} × {}", size.width, size.height), colours.weak);
    if has_faults {
        return (t!("list-draft"), colours.caution);
    }
    match (bench.workspace(), best) {
        (Workspace::Design, _) => {}
        (Workspace::Play, Some(best)) => {
            return (t!("your-best", length = t!("moves", count = best.counts().0)), colours.good);
        }
        (Workspace::Play, None) if bench.player().solved(entry) == Solved::WithHelp => {
            return (t!("best-with-help"), colours.caution);
        }
        (Workspace::Play | Workspace::Learn, _) => return dimensions,
    }
    match fewest_amount(&verdict, count) {
        Some(_) if bench.settings().hide_spoilers => (t!("verdict-solvable"), colours.good),
        Some(amount) => (amount, colours.good),
        None if verdict.is_unsolvable() => (t!("verdict-unsolvable"), colours.bad),
        None if verdict.stopped_by().is_some() && !is_searching => (t!("verdict-undecided"), colours.caution),
        None => dimensions,
    }
}
