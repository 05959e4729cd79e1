//! Shapes as pixels.

use std::collections::hash_map::Entry;
use std::io::{self, Write};

use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, PixmapPaint, Rect, SpreadMode, Transform,
};
use rustc_hash::FxHashMap;

use super::page::{MOST_PIXELS_A_SIDE, Place, Surface};
use super::text::{Fonts, Label};
use super::{Block, Error, Icon, Piece, Point, Rgb, Shape, Stamp, Style, rasterise};
use crate::grid::Size;
use crate::search::{Budget, Lease, Stop};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Drawing {
    Stamp(Stamp),
    Piece(Piece),
}

pub(super) struct Raster<'a> {
    pub(super) pixmap: Pixmap,
    style: Style<'a>,
    /// Each drawing, at each size that it was needed in.
    drawings: FxHashMap<(Drawing, u32), Pixmap>,
    /// The floor's colours, one pixel a cell.
    checks: Pixmap,
    fonts: Fonts,
    budget: &'a Budget,
    lease: Lease,
}

/// A file in memory. Writing fails only when the budget has no more memory for it.
struct LeasedFile {
    bytes: Vec<u8>,
    lease: Lease,
}

impl Write for LeasedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The bytes may be copied when they outgrow their block.
        self.lease.grow(2 * bytes.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Place {
    /// The corner between pixels that is nearest to `point`.
    pub(super) fn pixel(self, point: Point) -> [f32; 2] {
        let along = |cells: f32, start: isize| (cells * self.cell_px as f32 + 0.5).floor() + start as f32;
        [along(point.x, self.top_left[0]), along(point.y, self.top_left[1])]
    }
}

fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

impl<'a> Raster<'a> {
    /// Backdrop, of `size` pixels.
    pub(super) fn new(size: Size, style: Style<'a>, budget: &'a Budget) -> Result<Self, Error> {
        let (Size { width, height }, palette) = (size, style.palette);
        if width.max(height) > MOST_PIXELS_A_SIDE {
            return Err(Error::TooLarge { width, height, most: MOST_PIXELS_A_SIDE });
        }
        budget.check()?;
        let lease = budget.lease(4 * size.area())?;
        let pixmap = Pixmap::new(width as u32, height as u32).ok_or(Stop::Memory)?;
        let mut checks = Pixmap::new(2, 2).expect("the size is not zero");
        for (pixel, rgb) in checks.pixels_mut().iter_mut().zip([
            palette.floor,
            palette.floor_alternate,
            palette.floor_alternate,
            palette.floor,
        ]) {
            *pixel = colour(rgb).premultiply().to_color_u8();
        }
        let mut raster =
            Self { pixmap, style, drawings: FxHashMap::default(), checks, fonts: Fonts::new(), budget, lease };
        raster.clear();
        Ok(raster)
    }

    pub(super) fn clear(&mut self) {
        self.pixmap.fill(colour(self.style.palette.backdrop));
    }

    /// Fills this with the pixels of `whole` from `left` and `top` on.
    pub(super) fn copy_from(&mut self, whole: &Self, [left, top]: [usize; 2]) {
        let (width, stride) = (self.pixmap.width() as usize, whole.pixmap.width() as usize);
        for (row, pixels) in self.pixmap.pixels_mut().chunks_mut(width).enumerate() {
            pixels.copy_from_slice(&whole.pixmap.pixels()[(top + row) * stride + left..][..width]);
        }
    }

    /// Written row by row, so that the budget can end it.
    pub(super) fn into_png(self) -> Result<Vec<u8>, Stop> {
        let mut file = LeasedFile { bytes: Vec::new(), lease: self.budget.lease(0)? };
        let mut encoder = png::Encoder::new(&mut file, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().map_err(|_| Stop::Memory)?;
        let mut rows = writer.stream_writer().map_err(|_| Stop::Memory)?;
        // Every pixel is opaque, so premultiplying has changed none.
        for row in self.pixmap.data().chunks(4 * self.pixmap.width() as usize) {
            self.budget.check()?;
            rows.write_all(row).map_err(|_| Stop::Memory)?;
        }
        rows.finish().and_then(|()| writer.finish()).map_err(|_| Stop::Memory)?;
        Ok(file.bytes)
    }

    /// With no `ink`, as floor.
    fn fill(&mut self, place: Place, block: Block, ink: Option<(Rgb, f32)>) -> Option<()> {
        let (mut paint, scale) = (Paint::default(), place.cell_px as f32);
        if let Some((Rgb([red, green, blue]), opacity)) = ink {
            paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
        } else {
            let [left, top] = place.top_left.map(|start| start as f32);
            let to_pixels = Transform::from_scale(scale, scale).post_translate(left, top);
            paint.shader =
                Pattern::new(self.checks.as_ref(), SpreadMode::Repeat, FilterQuality::Nearest, 1.0, to_pixels);
        }
        let corners = block.outline().map(|corner| corner.map(|point| place.pixel(point)));
        if block.radii == [0.0; 4] {
            let ([left, top], [right, bottom]) = (corners[0][1], corners[2][1]);
            self.pixmap.fill_rect(Rect::from_ltrb(left, top, right, bottom)?, &paint, Transform::identity(), None);
            return Some(());
        }
        let mut path = PathBuilder::new();
        path.move_to(corners[0][0][0], corners[0][0][1]);
        for [before, tip, after] in corners {
            path.line_to(before[0], before[1]);
            path.quad_to(tip[0], tip[1], after[0], after[1]);
        }
        self.pixmap.fill_path(&path.finish()?, &paint, FillRule::Winding, Transform::identity(), None);
        Some(())
    }

    fn stamp(&mut self, place: Place, stamp: Stamp, centre: Point, side: f32) -> Result<(), Stop> {
        // An even size keeps the stamp centred on a corner between pixels.
        let half_px = (side * place.cell_px as f32 / 2.0).round().max(1.0);
        self.draw(Drawing::Stamp(stamp), place.pixel(centre).map(|pixels| pixels - half_px), 2 * half_px as u32)
    }

    fn draw(&mut self, drawing: Drawing, [left, top]: [f32; 2], side_px: u32) -> Result<(), Stop> {
        let image = match self.drawings.entry((drawing, side_px)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                self.lease.grow(4 * side_px.pow(2) as usize)?;
                unknown.insert(match drawing {
                    Drawing::Stamp(stamp) => rasterise(stamp, side_px),
                    Drawing::Piece(piece) => {
                        let skin = self.style.skin.expect("a piece has its skin");
                        let _working = self.budget.lease(skin.bytes_to_rasterise(side_px))?;
                        skin.rasterise(piece, side_px)
                    }
                })
            }
        };
        let paint = PixmapPaint::default();
        self.pixmap.draw_pixmap(left as i32, top as i32, image.as_ref(), &paint, Transform::identity(), None);
        Ok(())
    }
}

impl Surface for Raster<'_> {
    fn paint(&mut self, place: Place, shapes: impl Iterator<Item = Shape>) -> Result<(), Stop> {
        for shape in shapes {
            self.budget.check()?;
            match shape {
                Shape::Floor(block) => _ = self.fill(place, block, None),
                Shape::Block(block, rgb, opacity) => _ = self.fill(place, block, Some((rgb, opacity))),
                Shape::Dots { line, a_cell, radius, colour } => {
                    for centre in Point::dots(line, a_cell) {
                        self.stamp(place, Stamp::Icon(Icon::Disc, colour), centre, 2.0 * radius)?;
                    }
                }
                Shape::Stamp { stamp, centre, side } => self.stamp(place, stamp, centre, side)?,
                Shape::Piece(piece, centre) => {
                    self.draw(Drawing::Piece(piece), place.pixel(centre.moved(-0.5, -0.5)), place.cell_px as u32)?
                }
            }
        }
        Ok(())
    }

    fn label(&mut self, label: &Label) -> Result<(), Stop> {
        self.budget.check()?;
        if let Some(outline) = self.fonts.outline(label, self.budget)? {
            let mut paint = Paint::default();
            paint.set_color(colour(label.colour));
            self.pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        }
        Ok(())
    }
}
