//! Searches side by side: for a maze the cells that each explores, then a table, and a chart of one of its columns.

use eframe::egui::{
    Align, Align2, Button, Color32, ColorImage, FontId, Frame, Id, Label, Layout, Margin, Pos2, Rangef, Rect, RichText,
    Role, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use strum::VariantArray;

use crate::grid::Grid;
use crate::gui::legend::{self, Sample};
use crate::gui::theme::{Colours, bold, colour};
use crate::gui::{canvas, widgets};
use crate::i18n::t;
use crate::picture::{Arrival, Chart, Mark, Palette, Rgb};
use crate::puzzle::{Kind, Square};
use crate::workbench::comparison::{self, Comparison, Explored, Measure, TableFormat};
use crate::workbench::{Choice, Command, Workbench};

const ROW_HEIGHT: f32 = 22.0;
const FIGURE_WIDTH: f32 = 80.0;
/// The room after the longest bar, for its figure.
const BAR_TEXT_WIDTH: f32 = 74.0;
/// The headings, the axis and the margins of the table and the chart.
const CARD_EXTRAS: f32 = 3.0 * ROW_HEIGHT + 34.0;
const MAZES_HEIGHT: Rangef = Rangef { min: 96.0, max: 380.0 };

/// For the side panel: which searches take part.
pub(super) fn entrants(ui: &mut Ui, bench: &mut Workbench) {
    let Some(rows) = bench.stage().comparison().map(Comparison::rows) else { return };
    let rows = Vec::from_iter(rows.iter().map(|row| (row.entrant, row.is_chosen)));
    widgets::section(ui, t!("compare-searches"));
    ui.spacing_mut().item_spacing.y = 2.0;
    for (entrant, mut is_chosen) in rows {
        if ui.checkbox(&mut is_chosen, entrant.name()).changed() {
            bench.choose(Choice::Entrant(entrant, is_chosen));
        }
    }
    ui.add_space(4.0);
    widgets::note(ui, t!("compare-help", seconds = comparison::TIME.as_secs()));
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), 28.0);
    widgets::command_control(ui, bench, Command::ExportPicture, |ui, _| {
        ui.add_sized(size, Button::new(t!("chart-export")))
    });
    let copies = [(t!("compare-copy-csv"), TableFormat::Csv), (t!("compare-copy-markdown"), TableFormat::Markdown)];
    for (label, format) in copies {
        if ui.add_sized(size, Button::new(label)).clicked()
            && let Some(comparison) = bench.stage().comparison()
        {
            bench.copy_text(comparison.table(format), t!("compare-copied"));
        }
    }
}

/// In place of the board, with `gap` on each side.
pub(in crate::gui) fn show(ui: &mut Ui, bench: &mut Workbench, gap: i8) {
    let view = ui.available_rect_before_wrap();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(gap, 6)).show(ui, |ui| {
            let Some(comparison) = bench.stage().comparison() else { return };
            let chosen = comparison.rows().iter().filter(|row| row.is_chosen).count();
            let spare = view.height() - CARD_EXTRAS - 2.0 * chosen as f32 * ROW_HEIGHT - 50.0;
            let entries = if comparison.kind() == Kind::Maze {
                mazes(ui, comparison, MAZES_HEIGHT.clamp(spare));
                mazes_legend(Colours::of(ui).palette)
            } else {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), MAZES_HEIGHT.clamp(spare).min(260.0)));
                crate::gui::board::paint_thumbnail(ui, bench.entry(), rect);
                super::legend(bench, Colours::of(ui))
            };
            let (_, rect) =
                ui.allocate_space(vec2(ui.available_width(), legend::strip_height(ui, &entries, ui.available_width())));
            legend::strip(&mut ui.new_child(UiBuilder::new().max_rect(rect)), &entries);
            widgets::card(ui).inner_margin(10).show(ui, |ui| {
                ui.take_available_width();
                ui.spacing_mut().item_spacing.y = 0.0;
                table(ui, bench);
                ui.add_space(10.0);
                titled_chart(ui, bench);
            });
        });
    });
    canvas::paint_notice(ui, bench, view);
}

/// Puts `text` within `rect`, at one side.
fn cell(ui: &mut Ui, rect: Rect, side: Align, text: RichText) -> eframe::egui::Response {
    let layout =
        if side == Align::Max { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
    ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(6.0, 0.0))).layout(layout))
        .add(Label::new(text).truncate())
}

fn table(ui: &mut Ui, bench: &mut Workbench) {
    let Some(comparison) = bench.stage().comparison() else { return };
    let figures_width = Measure::VARIANTS.len() as f32 * FIGURE_WIDTH;
    let column = |row: Rect, index: usize| {
        let left = row.right() - figures_width + index as f32 * FIGURE_WIDTH;
        Rect::from_x_y_ranges(left..=left + FIGURE_WIDTH, row.y_range())
    };
    let (_, heading) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let mut clicked = None;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT - 2.0;
    for (index, &measure) in Measure::VARIANTS.iter().enumerate() {
        let place = UiBuilder::new().max_rect(column(heading, index)).layout(Layout::right_to_left(Align::Center));
        let button = Button::selectable(measure == comparison.plotted(), RichText::new(measure.name()).small());
        let help = format!("{}\n{}", measure.help(), t!("compare-plot"));
        clicked = clicked.or(ui.new_child(place).add(button).on_hover_text(help).clicked().then_some(measure));
    }
    for (number, row) in comparison.rows().iter().filter(|row| row.is_chosen).enumerate() {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        if number % 2 == 0 {
            ui.painter().rect_filled(rect, 4, Colours::of(ui).control.gamma_multiply(0.45));
        }
        cell(
            ui,
            rect.with_max_x(rect.right() - figures_width + 20.0),
            Align::Min,
            RichText::new(row.entrant.name()).size(12.5),
        );
        let Some(report) = row.finding().map(|finding| &finding.report) else {
            cell(ui, column(rect, 1), Align::Max, RichText::new(t!("searching")).small().weak());
            continue;
        };
        for (index, measure) in Measure::VARIANTS.iter().enumerate() {
            let figure = cell(ui, column(rect, index), Align::Max, RichText::new(measure.in_words(report)).size(12.5));
            figure.on_hover_text(format!(
                "{}\n{}",
                measure.help(),
                t!("compare-outcome", outcome = comparison::verdict(report))
            ));
        }
    }
    if let Some(measure) = clicked {
        bench.choose(Choice::Plotted(measure));
    }
}

fn titled_chart(ui: &mut Ui, bench: &mut Workbench) {
    let Some(chart) = bench.stage().comparison().map(Comparison::chart) else { return };
    widgets::row_from_right(ui, ROW_HEIGHT, |ui| {
        let mut is_logarithmic = chart.is_logarithmic;
        if ui.checkbox(&mut is_logarithmic, t!("chart-log-scale")).changed() {
            bench.choose(Choice::LogScale(is_logarithmic));
        }
        ui.add_space(6.0);
        widgets::rest_of_row(ui, |ui| {
            ui.add_space(6.0);
            ui.label(widgets::strong(&chart.title))
        });
    });
    paint_chart(ui, &chart);
}

fn paint_chart(ui: &mut Ui, chart: &Chart) {
    let colours = Colours::of(ui);
    let size = vec2(ui.available_width(), (chart.bars.len() + 1) as f32 * ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &chart.title));
    let font = FontId::proportional(11.5);
    let width_of = |name: &str| ui.painter().layout_no_wrap(name.into(), font.clone(), colours.text).size().x;
    let names_width = chart.bars.iter().map(|bar| width_of(&bar.name)).fold(0.0, f32::max) + 18.0;
    let axis = Rangef::new(rect.left() + names_width, rect.right() - BAR_TEXT_WIDTH);
    let at = |share: f32| axis.min + share * axis.span();
    for (share, label) in chart.ticks() {
        ui.painter().vline(at(share), rect.top()..=rect.bottom() - ROW_HEIGHT, (1.0, colours.line));
        widgets::caption(ui, pos2(at(share), rect.bottom() - ROW_HEIGHT / 2.0), label, 10.5, colours.weak);
    }
    for (row, bar) in chart.bars.iter().enumerate() {
        let middle = rect.top() + (row as f32 + 0.5) * ROW_HEIGHT;
        let end = at(bar.value.map_or(0.0, |value| chart.share(value)));
        ui.painter().rect_filled(Rect::from_x_y_ranges(axis.min..=end, middle - 6.0..=middle + 6.0), 2, colours.accent);
        // No tick strikes through the figure.
        let behind_text = Rect::from_x_y_ranges(end..=end + width_of(&bar.text) + 9.0, middle - 8.0..=middle + 8.0);
        ui.painter().rect_filled(behind_text, 0, colours.card);
        for (left, text) in [(rect.left() + 6.0, &bar.name), (end + 6.0, &bar.text)] {
            ui.painter().text(pos2(left, middle), Align2::LEFT_CENTER, text, font.clone(), colours.text);
        }
    }
}

fn mazes(ui: &mut Ui, comparison: &Comparison, height: f32) {
    const CAPTION: f32 = 18.0;
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let pictures = Vec::from_iter(
        comparison.findings().filter_map(|(entrant, found)| Some((entrant, found.explored.as_ref()?, &found.report))),
    );
    let Some(size) =
        pictures.first().map(|(_, explored, _)| vec2(explored.size().width as f32, explored.size().height as f32))
    else {
        return;
    };
    // The fewest columns that let the mazes be largest.
    let slot = |columns: usize| whole.size() / vec2(columns as f32, pictures.len().div_ceil(columns) as f32);
    let scale = |columns| ((slot(columns) - vec2(10.0, CAPTION + 4.0)) / size).min_elem();
    let columns = (1..=pictures.len()).rev().max_by(|&one, &other| scale(one).total_cmp(&scale(other))).unwrap_or(1);
    let (colours, step) = (Colours::of(ui), comparison.playhead().index());
    for (index, &(entrant, explored, report)) in pictures.iter().enumerate() {
        let spare = (slot(columns).y - CAPTION - size.y * scale(columns)) / 2.0;
        let top = whole.min
            + slot(columns) * vec2((index % columns) as f32 + 0.5, (index / columns) as f32)
            + vec2(0.0, spare);
        let rect = Align2::CENTER_TOP.anchor_size(top + vec2(0.0, CAPTION), size * scale(columns));
        let is_done = step as u64 >= report.statistics.expanded || step == comparison.playhead().len();
        let image = picture(explored, step, is_done, colours.palette);
        let id = Id::unique(("explored", index));
        let texture = match ui.data(|data| data.get_temp::<TextureHandle>(id)) {
            Some(mut texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            None => ui.ctx().load_texture("explored", image, TextureOptions::NEAREST),
        };
        ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
        ui.data_mut(|data| data.insert_temp(id, texture));
        let caption = ui.painter().with_clip_rect(
            Align2::CENTER_TOP.anchor_size(top, slot(columns) - vec2(4.0, 0.0)).intersect(ui.clip_rect()),
        );
        caption.text(top, Align2::CENTER_TOP, entrant.name(), bold(12.0), colours.text);
    }
}

fn mazes_legend(palette: &Palette) -> Vec<(Sample, String)> {
    let entries = [
        (palette.text, t!("maze-start")),
        (palette.good, t!("maze-exit")),
        (explored_colour(palette), t!("legend-explored")),
        (palette.accent, t!("legend-solution")),
    ];
    entries.map(|(ink, meaning)| (Sample::Colour(colour(ink)), meaning)).into()
}

fn explored_colour(palette: &Palette) -> Rgb {
    let (visited, strength) = Mark::Wave { squirrel: Some(Arrival::Earlier), boxes: None }.flat_colour(palette);
    palette.floor.mixed(visited, strength + 0.2)
}

/// One pixel a cell. The solution shows once its search `is_done`.
fn picture(explored: &Grid<Explored>, step: usize, is_done: bool, palette: &Palette) -> ColorImage {
    let visited = explored_colour(palette);
    let pixel = |cell: &Explored| match cell {
        _ if cell.square.has(Square::SQUIRREL) => palette.text,
        _ if cell.square.has(Square::TARGET) => palette.good,
        Explored { is_on_solution: true, .. } if is_done => palette.accent,
        Explored { step: Some(first), .. } if *first as usize <= step => visited,
        _ if cell.square.has(Square::WALL) => palette.wall,
        _ => palette.floor,
    };
    let size = explored.size();
    ColorImage::new([size.width, size.height], explored.values().iter().map(pixel).map(colour).collect())
}
