//! Shapes as SVG.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;

use super::art::UNITS;
use super::page::{Place, Surface};
use super::text::{Label, printable};
use super::{Block, IN_MEMORY, Palette, Point, Shape, Style};
use crate::grid::Size;
use crate::search::{Budget, Lease, Stop};

/// The text grows by at least this much, and the budget is checked each time.
const BLOCK_BYTES: usize = 1 << 16;

pub(super) struct Document<'a> {
    text: String,
    style: Style<'a>,
    /// The stamps and pieces defined so far, each centred on the origin. The place here gives the id.
    defined: Vec<Shape>,
    /// The paint of the path that is still open.
    open_path: Option<String>,
    budget: &'a Budget,
    lease: Lease,
    /// The length of the text at which the budget is next checked.
    next_check: usize,
}

/// A length with at most three decimals.
struct Short(f32);

impl fmt::Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 1000.0).round() / 1000.0).fmt(formatter)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", Short(self.x), Short(self.y))
    }
}

impl<'a> Document<'a> {
    /// Backdrop, of `size` pixels.
    pub(super) fn new(size: Size, title: &str, style: Style<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let lease = budget.lease(0)?;
        let mut document =
            Self { text: String::new(), style, defined: Vec::new(), open_path: None, budget, lease, next_check: 0 };
        let (Size { width, height }, title) = (size, escape(printable(title)));
        let Palette { backdrop, floor, floor_alternate, .. } = style.palette;
        document.write(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif">
<title>{title}</title>
<defs><pattern id="floor" width="2" height="2" patternUnits="userSpaceOnUse"><path fill="{floor}" d="M0 0h2v2H0z"/><path fill="{floor_alternate}" d="M1 0h1v1H0v1h1z"/></pattern></defs>
<rect width="{width}" height="{height}" fill="{backdrop}"/>
"#
        ))?;
        Ok(document)
    }

    pub(super) fn finish(self) -> Vec<u8> {
        (self.text + "</svg>\n").into_bytes()
    }

    fn write(&mut self, text: fmt::Arguments<'_>) -> Result<(), Stop> {
        if self.text.len() >= self.next_check {
            self.budget.check()?;
            self.next_check = self.text.len() + BLOCK_BYTES;
            self.lease.resize(2 * self.next_check)?;
        }
        let _ = self.text.write_fmt(text);
        Ok(())
    }

    /// Shapes of one paint in a row form one path, since viewers leave hairlines between separate ones.
    fn set_path(&mut self, paint: Option<String>) -> Result<(), Stop> {
        if self.open_path == paint {
            return Ok(());
        }
        if std::mem::replace(&mut self.open_path, paint.clone()).is_some() {
            self.write(format_args!("\"/>\n"))?;
        }
        paint.map_or(Ok(()), |paint| self.write(format_args!("<path {paint} d=\"")))
    }

    fn block(&mut self, block: Block, paint: String) -> Result<(), Stop> {
        self.set_path(Some(paint))?;
        for (index, [before, tip, after]) in block.outline().into_iter().enumerate() {
            match index {
                0 => self.write(format_args!("\nM{before}"))?,
                2 => self.write(format_args!("V{}", Short(before.y)))?,
                _ => self.write(format_args!("H{}", Short(before.x)))?,
            }
            if before != after {
                self.write(format_args!("Q{tip} {after}"))?;
            }
        }
        self.write(format_args!("z"))
    }

    /// Puts `drawing` with its top left corner at a point. The first time, it is defined by its `markup`.
    fn reuse(&mut self, drawing: Shape, Point { x, y }: Point, markup: impl FnOnce() -> String) -> Result<(), Stop> {
        self.set_path(None)?;
        let id = self.defined.iter().position(|&known| known == drawing).unwrap_or(self.defined.len());
        if id == self.defined.len() {
            self.defined.push(drawing);
            self.write(format_args!("<defs><g id=\"s{id}\">{}</g></defs>\n", markup()))?;
        }
        self.write(format_args!("<use xlink:href=\"#s{id}\" x=\"{}\" y=\"{}\"/>\n", Short(x), Short(y)))
    }
}

impl Surface for Document<'_> {
    fn paint(&mut self, place: Place, shapes: impl Iterator<Item = Shape>) -> Result<(), Stop> {
        const ORIGIN: Point = Point { x: 0.0, y: 0.0 };
        let Place { top_left: [left, top], cell_px } = place;
        self.write(format_args!("<g transform=\"translate({left} {top}) scale({cell_px})\">\n"))?;
        for shape in shapes {
            match shape {
                Shape::Floor(block) => self.block(block, r#"fill="url(#floor)""#.into())?,
                Shape::Block(block, colour, opacity) => {
                    self.block(block, format!(r#"fill="{colour}" opacity="{}""#, Short(opacity)))?
                }
                Shape::Dots { line, a_cell, radius, colour } => {
                    let ([from, to], width, gap) =
                        (line.map(Point::centre_of), 2.0 * radius, 1.0 / f32::from(a_cell) - 0.004);
                    self.set_path(Some(format!(
                        r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-dasharray=".004 {gap}" stroke-dashoffset=".002""#
                    )))?;
                    self.write(format_args!("\nM{from}L{to}"))?;
                }
                Shape::Stamp { stamp, centre, side } => {
                    let markup = || format!(r#"<g transform="scale({})">{}</g>"#, side / UNITS, stamp.markup());
                    self.reuse(
                        Shape::Stamp { stamp, centre: ORIGIN, side },
                        Block::square(centre, side).top_left,
                        markup,
                    )?
                }
                Shape::Piece(piece, centre) => {
                    let skin = self.style.skin.expect("a piece has its skin");
                    // Viewers smooth what they enlarge.
                    let side_px = skin.side_px() * if skin.is_pixel_art() { 8 } else { 1 };
                    let _working = self.budget.lease(skin.bytes_to_rasterise(side_px))?;
                    self.reuse(Shape::Piece(piece, ORIGIN), Block::square(centre, 1.0).top_left, || {
                        let png = BASE64_STANDARD.encode(skin.rasterise(piece, side_px).encode_png().expect(IN_MEMORY));
                        format!(r#"<image width="1" height="1" xlink:href="data:image/png;base64,{png}"/>"#)
                    })?
                }
            }
        }
        self.set_path(None)?;
        self.write(format_args!("</g>\n"))
    }

    fn label(&mut self, label: &Label) -> Result<(), Stop> {
        let Label { start: [left, y], room, size, colour, .. } = *label;
        let (x, anchor) = if label.is_centred { (left + room / 2.0, "middle") } else { (left, "start") };
        let (x, size, weight, text) = (Short(x), Short(size), label.weight(), escape(printable(&label.text)));
        self.write(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-weight=\"{weight}\" text-anchor=\"{anchor}\" fill=\"{colour}\">{text}</text>\n"
        ))
    }
}
