//! All that an exported picture shows, and where: one board or a sheet of them, with captions and a legend.

use std::borrow::Cow;

use super::raster::Raster;
use super::text::{Label, printable, rough_width};
use super::{Error, Mark, Palette, Point, Pose, Scene, Shape, Skin, Tracks, svg};
use crate::grid::{Cell, Direction, Size};
use crate::puzzle::{About, Board, MAX_SIDE, Step, inside};
use crate::search::{Budget, Stop};

/// No side of a PNG or a GIF is longer.
pub(super) const MOST_PIXELS_A_SIDE: usize = 16_384;
/// The size of text where cells are small, and the least to which a long line shrinks.
const TEXT_PX: f32 = 14.0;
const LEAST_TEXT_PX: f32 = 11.0;
/// In font sizes.
const LINE_HEIGHT: f32 = 1.4;
const SWATCH_SIDE: f32 = 1.7;

/// How large cells are drawn when the user has not said.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) largest_cell_px: usize,
    /// The longer side stays within this, unless a cell would fall below two pixels.
    pub(super) longest_side_px: usize,
}

pub(super) const STILL: Scale = Scale { largest_cell_px: 64, longest_side_px: 4100 };

impl Scale {
    /// An even number, so that the margin is the same on all sides.
    fn cell_px(self, size: Size) -> usize {
        (self.longest_side_px / (size.width.max(size.height) + 1)).clamp(2, self.largest_cell_px) & !1
    }

    /// For each board of a sheet with so many columns.
    fn shared(self, columns: usize) -> Self {
        let longest_side_px = (self.longest_side_px / columns).clamp(160, 400);
        if columns == 1 { self } else { Self { largest_cell_px: self.largest_cell_px.min(40), longest_side_px } }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub(crate) palette: &'a Palette,
    pub(crate) skin: Option<&'a Skin>,
    /// With `None`, cells shrink as the board grows.
    pub(crate) cell_px: Option<u16>,
}

/// Some marks, and what they mean.
pub(crate) type LegendEntry = (Vec<Mark>, String);

/// One board of a page.
pub(crate) struct Panel<'a> {
    pub(crate) board: Cow<'a, Board>,
    pub(crate) facing: Option<Direction>,
    pub(crate) mark: Box<dyn Fn(Cell) -> Option<Mark> + 'a>,
    pub(crate) tracks: Option<Tracks>,
    /// The title, and the author. Either may be empty.
    pub(crate) caption: [String; 2],
}

impl<'a> Panel<'a> {
    pub(crate) fn new(board: Cow<'a, Board>) -> Self {
        Self { board, facing: None, mark: Box::new(|_| None), tracks: None, caption: Default::default() }
    }

    /// Adds the path of `steps`, whose memory counts against `budget` from now on.
    pub(crate) fn add_path(&mut self, steps: &[Step], budget: &Budget) -> Result<(), Error> {
        self.tracks = Some(Tracks::of_steps(&self.board, steps, budget)?);
        Ok(())
    }

    /// About how much memory it takes, with its place on the page. The board and the path are not counted.
    pub(crate) fn memory_bytes(&self) -> usize {
        const ALLOCATOR_BYTES: usize = 32;
        let caption: usize = self.caption.iter().map(|line| line.capacity() + ALLOCATOR_BYTES).sum();
        size_of::<Self>() + size_of::<(Place, Band)>() + caption
    }

    /// With the title and the author in `about`, if there is that, after the level's `number` on a sheet. A level with
    /// no author of its own has the `collection_author`.
    pub(crate) fn with_caption(self, number: Option<usize>, about: Option<&About>, collection_author: &str) -> Self {
        let most_letters = if number.is_some() { 48 } else { 120 };
        let line = |text: &str| {
            let end = text.char_indices().nth(most_letters).map(|(end, _)| end);
            printable(&end.map_or_else(|| text.into(), |end| format!("{}…", &text[..end]))).trim().to_owned()
        };
        let title = line(about.map_or("", |about| &about.title));
        let author = about.map(|about| if about.author.is_empty() { collection_author } else { &about.author });
        let title = match number.map(|number| number.to_string()) {
            Some(number) if title.is_empty() || title == number => number,
            // Or "1. 5" would read as one number.
            Some(number) if title.starts_with(char::is_numeric) => format!("{number}. “{title}”"),
            Some(number) => format!("{number}. {title}"),
            None => title,
        };
        Self { caption: [title, line(author.unwrap_or_default())], ..self }
    }

    /// A half-drawn level can be drawn too.
    pub(crate) fn is_drawable(&self) -> bool {
        let size = self.board.size();
        size.area() > 0 && size.width.max(size.height) <= MAX_SIDE
    }

    fn size(&self) -> Size {
        if self.is_drawable() { self.board.size() } else { Size::new(0, 0) }
    }

    /// Hands its scene to `paint`.
    pub(super) fn with_scene<T>(
        &self,
        style: Style,
        cell_px: usize,
        budget: &Budget,
        paint: impl FnOnce(&Scene) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        // The floor.
        let _memory = budget.lease(4 * self.board.size().area())?;
        let floor = inside(&self.board);
        let is_floor = |cell| floor[cell];
        paint(&Scene {
            pose: Pose { facing: self.facing, ..Pose::still(&self.board) },
            skin: style.skin,
            mark: &self.mark,
            tracks: self.tracks.as_ref(),
            ..Scene::new(&self.board, &is_floor, style.palette, cell_px as f32)
        })
    }
}

pub(crate) struct Page<'a> {
    pub(crate) style: Style<'a>,
    /// What an SVG file calls itself.
    pub(crate) title: &'a str,
    /// At least one.
    pub(crate) panels: Vec<Panel<'a>>,
    /// The line above the legend. It may be empty.
    pub(crate) heading: String,
    pub(crate) legend: &'a [LegendEntry],
}

/// Where a board lies on a picture.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// In pixels.
    pub(super) top_left: [isize; 2],
    pub(super) cell_px: usize,
}

/// What a page is painted on.
pub(super) trait Surface {
    fn paint(&mut self, place: Place, shapes: impl Iterator<Item = Shape>) -> Result<(), Stop>;
    fn label(&mut self, label: &Label) -> Result<(), Stop>;
}

/// A row of the picture that holds text: its top left corner and its width, in pixels.
#[derive(Clone, Copy)]
struct Band([f32; 2], f32);

pub(super) struct Layout {
    /// In pixels.
    pub(super) size: Size,
    text_px: f32,
    /// For each panel, its board and its caption.
    panels: Vec<(Place, Band)>,
    legend: Band,
}

impl Layout {
    pub(super) fn first_place(&self) -> Place {
        self.panels[0].0
    }
}

impl<'a> Page<'a> {
    pub(crate) fn new(style: Style<'a>, title: &'a str, panels: Vec<Panel<'a>>) -> Self {
        Self { style, title, panels, heading: String::new(), legend: &[] }
    }

    pub(crate) fn png(&self, budget: &Budget) -> Result<Vec<u8>, Error> {
        Ok(self.raster(&self.lay_out(STILL)?, budget)?.into_png()?)
    }

    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn pixels(&self, budget: &Budget) -> Result<super::Pixmap, Error> {
        Ok(self.raster(&self.lay_out(STILL)?, budget)?.pixmap)
    }

    pub(crate) fn svg(&self, budget: &Budget) -> Result<Vec<u8>, Error> {
        let layout = self.lay_out(STILL)?;
        let mut document = svg::Document::new(layout.size, self.title, self.style, budget)?;
        self.paint(&layout, &mut document, budget)?;
        Ok(document.finish())
    }

    pub(super) fn raster(&self, layout: &Layout, budget: &'a Budget) -> Result<Raster<'a>, Error> {
        let mut raster = Raster::new(layout.size, self.style, budget)?;
        self.paint(layout, &mut raster, budget)?;
        Ok(raster)
    }

    /// Boards stand in a square of rows and columns, each with half a cell around it and its caption below.
    pub(super) fn lay_out(&self, scale: Scale) -> Result<Layout, Error> {
        if !self.panels.iter().any(Panel::is_drawable) {
            return Err(Error::NoBoard);
        }
        let columns = (self.panels.len() - 1).isqrt() + 1;
        let cell_px =
            |panel: &Panel| self.style.cell_px.map_or(scale.shared(columns).cell_px(panel.size()), usize::from);
        let extent = |panel: &Panel| [panel.size().width, panel.size().height].map(|side| (side + 1) * cell_px(panel));
        let widest = self.panels.iter().map(|panel| extent(panel)[0]).max().unwrap_or(0);
        let largest_cell = self.panels.iter().map(cell_px).max().unwrap_or(0);
        let text_px = TEXT_PX.max(0.28 * largest_cell as f32).max(widest as f32 / 64.0).round();
        let pixels = |font_sizes: f32| (font_sizes * text_px).ceil() as usize;

        let mut widths = vec![0; columns];
        for (index, panel) in self.panels.iter().enumerate() {
            let lines = panel.caption.iter().filter(|line| !line.is_empty());
            let caption = lines.map(|line| (rough_width(line) * LEAST_TEXT_PX) as usize + pixels(1.0)).max();
            widths[index % columns] = widths[index % columns].max(extent(panel)[0]).max(caption.unwrap_or(0));
        }
        let entries = self.legend.iter().map(|(_, meaning)| self.legend_indent() + rough_width(meaning));
        let legend_width = entries.fold(rough_width(&self.heading), f32::max);
        let has_legend = legend_width > 0.0;
        let boards_width: usize = widths.iter().sum();
        let width = boards_width.max(if has_legend { pixels(legend_width + 2.0) } else { 0 });

        let (mut panels, mut top) = (Vec::new(), 0);
        for row in self.panels.chunks(columns) {
            let (mut left, height) = ((width - boards_width) / 2, row.iter().map(|panel| extent(panel)[1]).max());
            let bottom = top + height.unwrap_or(0);
            for (panel, &room) in row.iter().zip(&widths) {
                let ([across, down], cell_px) = (extent(panel), cell_px(panel));
                let top_left = [left + (room - across) / 2, bottom - down].map(|side| (side + cell_px / 2) as isize);
                let caption_top = bottom as f32 - cell_px as f32 / 4.0;
                let band = Band([left as f32 + text_px / 2.0, caption_top], room as f32 - text_px);
                panels.push((Place { top_left, cell_px }, band));
                left += room;
            }
            let lines = row.iter().map(|panel| panel.caption.iter().filter(|line| !line.is_empty()).count()).max();
            top = bottom + lines.filter(|&lines| lines > 0).map_or(0, |lines| pixels(lines as f32 * LINE_HEIGHT + 0.4));
        }
        let legend_left = (width as f32 - legend_width * text_px) / 2.0;
        let legend = Band([legend_left, top as f32], width as f32 - legend_left - text_px / 2.0);
        let legend_height = pixels((self.legend.len() + 1) as f32 * (SWATCH_SIDE + 0.2) + 0.8);
        Ok(Layout { size: Size::new(width, top + usize::from(has_legend) * legend_height), text_px, panels, legend })
    }

    /// The room for the swatches of an entry, in font sizes.
    fn legend_indent(&self) -> f32 {
        self.legend.iter().map(|(marks, _)| marks.len()).max().unwrap_or(0) as f32 * SWATCH_SIDE + 0.5
    }

    /// `layout` may be that of another page with at least as many panels.
    pub(super) fn paint(&self, layout: &Layout, surface: &mut impl Surface, budget: &Budget) -> Result<(), Stop> {
        for (panel, &(place, _)) in self.panels.iter().zip(&layout.panels).filter(|(panel, _)| panel.is_drawable()) {
            panel.with_scene(self.style, place.cell_px, budget, |scene| surface.paint(place, scene.shapes()))?;
        }
        self.paint_words(layout, surface)
    }

    pub(super) fn paint_words(&self, layout: &Layout, surface: &mut impl Surface) -> Result<(), Stop> {
        let (text_px, palette) = (layout.text_px, self.style.palette);
        let label = |text: &str, Band([left, top], room): Band, line_height: f32| Label {
            text: text.into(),
            start: [left, (top + text_px * (line_height / 2.0 + 0.36)).round()],
            room,
            size: text_px.min(room / rough_width(text)),
            colour: palette.text,
            is_bold: false,
            is_centred: false,
        };
        for (panel, &(_, Band([left, mut top], room))) in self.panels.iter().zip(&layout.panels) {
            for (line, is_title) in panel.caption.iter().zip([true, false]).filter(|(line, _)| !line.is_empty()) {
                let colour = if is_title { palette.text } else { palette.weak };
                let line = label(line, Band([left, top], room), LINE_HEIGHT);
                surface.label(&Label { colour, is_bold: is_title, is_centred: true, ..line })?;
                top += text_px * LINE_HEIGHT;
            }
        }
        let (Band([left, top], room), indent) = (layout.legend, self.legend_indent() * text_px);
        if !self.heading.is_empty() {
            surface.label(&Label { is_bold: true, ..label(&self.heading, layout.legend, SWATCH_SIDE) })?;
        }
        let side = (SWATCH_SIDE * text_px).floor();
        for (row, (marks, meaning)) in (1..).zip(self.legend) {
            let top = top + row as f32 * (SWATCH_SIDE + 0.2) * text_px;
            let swatch = |(column, mark): (usize, &Mark)| {
                mark.swatch(Point::centre_of(Cell::new(0, column)), 0.96, side, palette)
            };
            let place = Place { top_left: [left as isize, top as isize], cell_px: side as usize };
            surface.paint(place, marks.iter().enumerate().flat_map(swatch))?;
            surface.label(&label(meaning, Band([left + indent, top], room - indent), SWATCH_SIDE))?;
        }
        Ok(())
    }
}
