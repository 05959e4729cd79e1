//! One square tile of a skin.

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use resvg::tiny_skia::{ColorU8, Pixmap};

use crate::grid::{Cell, Direction, Grid, Size};
use crate::picture::Rgb;

/// Red, green and blue, each multiplied by the opacity that follows them.
pub(super) type Pixel = [u8; 4];
pub(super) type Bitmap = Grid<Pixel>;

pub(super) const CLEAR: Pixel = [0; 4];

pub(super) fn premultiplied([red, green, blue, opacity]: [u8; 4]) -> Pixel {
    let pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
    [pixel.red(), pixel.green(), pixel.blue(), opacity]
}

/// In the channel where it is greatest.
pub(super) fn difference(one: Pixel, other: Pixel) -> u8 {
    one.into_iter().zip(other).map(|(one, other)| one.abs_diff(other)).max().unwrap_or(0)
}

impl Bitmap {
    pub(super) fn side(&self) -> usize {
        self.size().width
    }

    pub(super) fn over(&self, ground: &Self) -> Self {
        Self::from_fn(self.size(), |cell| {
            let showing = |channel: usize| u16::from(ground[cell][channel]) * u16::from(u8::MAX - self[cell][3]) / 255;
            std::array::from_fn(|channel| self[cell][channel] + showing(channel) as u8)
        })
    }

    /// Without the pixels around it that are within `tolerance` of `ground`, so that it can slide over the floor.
    pub(super) fn cut_out(&self, ground: &Self, tolerance: u8) -> Self {
        let size = self.size();
        let is_ground =
            Grid::from_fn(size, |cell| self[cell] == CLEAR || difference(self[cell], ground[cell]) <= tolerance);
        let around = is_ground.flood_from_edge(|&is_ground| is_ground);
        Self::from_fn(size, |cell| if around[cell] { CLEAR } else { self[cell] })
    }

    /// Whether `colour` is in a corner, but not everywhere.
    pub(super) fn is_surrounded_by(&self, colour: Pixel) -> bool {
        let last = self.side() - 1;
        [(0, 0), (0, last), (last, 0), (last, last)].iter().any(|&(row, column)| self[Cell::new(row, column)] == colour)
            && self.values().iter().any(|&pixel| pixel != colour)
    }

    /// The square of half the side around the centre.
    pub(super) fn middle(&self) -> Self {
        let (half, quarter) = (self.side() / 2, self.side() / 4);
        Self::from_fn(Size::new(half, half), |cell| self[Cell::new(cell.row + quarter, cell.column + quarter)])
    }

    /// With its corners meeting in the centre.
    pub(super) fn shifted_by_half(&self) -> Self {
        let shifted = |place| (place + self.side() / 2) % self.side();
        Self::from_fn(self.size(), |cell| self[Cell::new(shifted(cell.row), shifted(cell.column))])
    }

    /// The outermost row or column.
    pub(super) fn edge(&self, side: Direction) -> Vec<Pixel> {
        let size = self.size();
        size.cells().filter(|&cell| size.step(cell, side).is_none()).map(|cell| self[cell]).collect()
    }

    /// The share of pixels that differ by more than `tolerance`.
    pub(super) fn share_unlike(&self, other: &Self, tolerance: u8) -> f32 {
        let unlike = self.iter().filter(|&(cell, &pixel)| difference(pixel, other[cell]) > tolerance);
        unlike.count() as f32 / self.size().area() as f32
    }

    pub(super) fn mean_colour(&self) -> Rgb {
        let sum = |channel: usize| self.values().iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>();
        Rgb(std::array::from_fn(|channel| (sum(channel) / self.size().area()) as u8))
    }

    pub(super) fn scaled(&self, side_px: u32, filter: FilterType) -> Pixmap {
        let side = self.side() as u32;
        let whole = RgbaImage::from_raw(side, side, self.values().concat()).expect("a tile is square");
        let mut pixmap = Pixmap::new(side_px, side_px).expect("a tile has a size");
        for (bytes, pixel) in pixmap.data_mut().chunks_mut(4).zip(resize(&whole, side_px, side_px, filter).pixels()) {
            // A sharp filter overshoots, and no channel may exceed the opacity.
            bytes.copy_from_slice(&pixel.0.map(|channel| channel.min(pixel[3])));
        }
        pixmap
    }
}
