//! A bar chart: where its bars and ticks lie, for the window, and the whole of it as a picture.

use super::page::{Place, Surface};
use super::raster::Raster;
use super::text::{Label, rough_width};
use super::{Block, Error, Palette, Point, Rgb, Style, svg};
use crate::grid::Size;
use crate::search::{Budget, Stop};

/// In pixels.
const TEXT: f32 = 20.0;
const ROW: f32 = 40.0;
const MARGIN: f32 = 24.0;
const LONGEST_BAR: f32 = 720.0;

pub(crate) struct Bar {
    pub(crate) name: String,
    /// `None` has no bar, but only its `text`.
    pub(crate) value: Option<f64>,
    pub(crate) text: String,
}

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) bars: Vec<Bar>,
    pub(crate) is_logarithmic: bool,
}

impl Chart {
    /// Whether the least bar would be too short to read on a linear axis.
    pub(crate) fn spans_magnitudes(&self) -> bool {
        const MOST_LINEAR_RATIO: f64 = 30.0;
        self.values().any(|value| value * MOST_LINEAR_RATIO < self.highest())
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.bars.iter().filter_map(|bar| bar.value).filter(|&value| value > 0.0)
    }

    fn highest(&self) -> f64 {
        self.values().reduce(f64::max).unwrap_or(1.0)
    }

    /// The powers of ten at the ends of a logarithmic axis. The lowest value lies above the first, so it has a bar.
    fn powers(&self) -> [i32; 2] {
        let lowest = self.values().reduce(f64::min).unwrap_or(1.0);
        [lowest.log10().ceil() as i32 - 1, self.highest().log10().ceil() as i32]
    }

    /// Where `value` lies on the axis, from 0 to 1.
    pub(crate) fn share(&self, value: f64) -> f32 {
        let [first, last] = self.powers().map(f64::from);
        let share = if self.is_logarithmic { (value.log10() - first) / (last - first) } else { value / self.highest() };
        share.clamp(0.0, 1.0) as f32
    }

    /// Each round value on the axis: where it lies, and its label.
    pub(crate) fn ticks(&self) -> Vec<(f32, String)> {
        let values: Vec<f64> = if self.is_logarithmic {
            let [first, last] = self.powers();
            (first..=last).map(|power| 10_f64.powi(power)).collect()
        } else {
            let power = 10_f64.powf(self.highest().log10().floor());
            let step = if self.highest() / power > 5.0 { 2.0 * power } else { power };
            (0..).map(|count| f64::from(count) * step).take_while(|&value| value <= self.highest()).collect()
        };
        values.into_iter().map(|value| (self.share(value), short(value))).collect()
    }

    fn widest(&self, text: fn(&Bar) -> &str) -> f32 {
        self.bars.iter().map(|bar| rough_width(text(bar)) * TEXT).fold(0.0, f32::max)
    }

    fn size(&self) -> Size {
        let width = self.widest(|bar| &bar.name) + LONGEST_BAR + self.widest(|bar| &bar.text) + 4.0 * MARGIN;
        let height = (self.bars.len() + 2) as f32 * ROW + 2.0 * MARGIN;
        Size::new(width as usize, height as usize)
    }

    pub(crate) fn png(&self, style: Style, budget: &Budget) -> Result<Vec<u8>, Error> {
        Ok(self.raster(style, budget)?.into_png()?)
    }

    pub(crate) fn pixels(&self, style: Style, budget: &Budget) -> Result<super::Pixmap, Error> {
        Ok(self.raster(style, budget)?.pixmap)
    }

    pub(crate) fn svg(&self, style: Style, budget: &Budget) -> Result<Vec<u8>, Error> {
        let mut document = svg::Document::new(self.size(), &self.title, style, budget)?;
        self.paint(style.palette, &mut document)?;
        Ok(document.finish())
    }

    fn raster<'a>(&self, style: Style<'a>, budget: &'a Budget) -> Result<Raster<'a>, Error> {
        let mut raster = Raster::new(self.size(), style, budget)?;
        self.paint(style.palette, &mut raster)?;
        Ok(raster)
    }

    fn paint(&self, palette: &Palette, surface: &mut impl Surface) -> Result<(), Stop> {
        let origin = self.widest(|bar| &bar.name) + 2.0 * MARGIN;
        let top_of = |row: usize| MARGIN + row as f32 * ROW;
        let label = |text: &str, left: f32, row: usize, colour: Rgb| Label {
            text: text.into(),
            start: [left, top_of(row) + ROW / 2.0 + 0.36 * TEXT],
            room: rough_width(text) * TEXT + MARGIN,
            size: TEXT,
            colour,
            is_bold: false,
            is_centred: false,
        };
        let block = |[left, top]: [f32; 2], [right, bottom]: [f32; 2]| Block {
            top_left: Point { x: left.round(), y: top },
            bottom_right: Point { x: right.round(), y: bottom },
            radii: [0.0; 4],
        };
        let in_pixels = Place { top_left: [0, 0], cell_px: 1 };

        let whole = block([0.0; 2], [self.size().width as f32, self.size().height as f32]);
        surface.paint(in_pixels, [whole.filled(palette.card)].into_iter())?;
        surface.label(&Label { is_bold: true, ..label(&self.title, MARGIN, 0, palette.text) })?;
        let axis_row = self.bars.len() + 1;
        for (share, text) in self.ticks() {
            let x = origin + share * LONGEST_BAR;
            let line = block([x, top_of(1)], [x + 1.0, top_of(axis_row)]);
            surface.paint(in_pixels, [line.filled(palette.card.mixed(palette.weak, 0.3))].into_iter())?;
            surface.label(&label(&text, x - rough_width(&text) * TEXT / 2.0, axis_row, palette.weak))?;
        }
        for (row, bar) in (1..).zip(&self.bars) {
            let end = origin + bar.value.map_or(0.0, |value| self.share(value) * LONGEST_BAR);
            let shape = block([origin, top_of(row) + ROW / 5.0], [end, top_of(row + 1) - ROW / 5.0]);
            // No tick strikes through the figure.
            let behind_text =
                block([end, top_of(row)], [end + rough_width(&bar.text) * TEXT + MARGIN / 2.0, top_of(row + 1)]);
            surface.paint(in_pixels, [behind_text.filled(palette.card), shape.filled(palette.accent)].into_iter())?;
            surface.label(&label(&bar.name, MARGIN, row, palette.text))?;
            surface.label(&label(&bar.text, end + MARGIN / 3.0, row, palette.text))?;
        }
        Ok(())
    }
}

/// A round number in few letters.
fn short(value: f64) -> String {
    match value {
        1e6.. => format!("{}M", value / 1e6),
        1e3.. => format!("{}k", value / 1e3),
        _ => ((value * 1e6).round() / 1e6).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(values: &[f64], is_logarithmic: bool) -> Chart {
        let bar = |&value: &f64| Bar { name: String::new(), value: Some(value), text: String::new() };
        Chart { title: String::new(), bars: values.iter().map(bar).collect(), is_logarithmic }
    }

    fn labels(chart: &Chart) -> Vec<String> {
        chart.ticks().into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn a_logarithmic_axis_gives_the_least_value_a_bar() {
        let chart = chart(&[0.0, 10.0, 16_007.0], true);
        assert_eq!(labels(&chart), ["1", "10", "100", "1k", "10k", "100k"]);
        assert_eq!([0.0, 10.0, 1000.0].map(|value| chart.share(value)), [0.0, 0.2, 0.6]);
    }

    #[test]
    fn a_linear_axis_ends_at_the_highest_value() {
        let chart = chart(&[0.1, 0.8], false);
        assert_eq!(labels(&chart), ["0", "0.2", "0.4", "0.6", "0.8"]);
        assert_eq!(chart.share(0.2), 0.25);
    }
}
