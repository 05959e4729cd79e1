//! The mean colour of any rectangle of a picture, at once.

use std::array::from_fn;

use image::RgbImage;

pub(super) type Colour = [f32; 3];

#[inline]
pub(in crate::screenshot) fn squared_distance(one: Colour, other: Colour) -> f32 {
    let steps = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
    steps[0] * steps[0] + steps[1] * steps[1] + steps[2] * steps[2]
}

/// A summed-area table.
pub(super) struct AreaSums {
    pub(super) extent: [usize; 2],
    sums: Vec<[u32; 3]>,
}

/// A rectangle of pixels. Pairs are across, then down.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) origin: [usize; 2],
    pub(super) extent: [usize; 2],
}

impl Window {
    /// The part of a picture of this `extent` that lies between two corners.
    pub(super) fn between([from, to]: [[f32; 2]; 2], extent: [usize; 2]) -> Self {
        let origin = [0, 1].map(|axis| (from[axis] as usize).min(extent[axis] - 1));
        Self {
            origin,
            extent: [0, 1].map(|axis| (to[axis] as usize).clamp(origin[axis] + 1, extent[axis]) - origin[axis]),
        }
    }

    pub(super) fn area(self) -> f32 {
        self.extent[0] as f32 * self.extent[1] as f32
    }

    /// How much of the two together lies in both.
    pub(super) fn overlap(self, other: Self) -> f32 {
        let end = |window: Self, axis: usize| window.origin[axis] + window.extent[axis];
        let side = |axis: usize| {
            end(self, axis).min(end(other, axis)).saturating_sub(self.origin[axis].max(other.origin[axis])) as f32
        };
        let shared = side(0) * side(1);
        shared / (self.area() + other.area() - shared)
    }
}

/// A place along one axis: a pixel of the picture, and how far past that pixel's start the place lies.
#[derive(Clone, Copy)]
pub(super) struct Line(usize, f64);

impl AreaSums {
    /// The picture must have fewer than 2²³ pixels.
    pub(super) fn new(image: &RgbImage) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let mut sums = vec![[0; 3]; (width + 1) * (height + 1)];
        for (y, row) in image.as_chunks::<3>().0.chunks(width).enumerate() {
            let mut running = [0; 3];
            for (x, pixel) in row.iter().enumerate() {
                running = from_fn(|channel| running[channel] + u32::from(pixel[channel]));
                let above = sums[y * (width + 1) + x + 1];
                sums[(y + 1) * (width + 1) + x + 1] = from_fn(|channel| above[channel] + running[channel]);
            }
        }
        Self { extent: [width, height], sums }
    }

    /// Past the picture's edge, its last pixels go on.
    pub(super) fn line(&self, axis: usize, place: f64) -> Line {
        let pixel = (place as usize).min(self.extent[axis] - 1);
        Line(pixel, place - pixel as f64)
    }

    /// The sum of all that lies above and to the left of a point.
    #[inline]
    pub(super) fn before(&self, Line(x, beside): Line, Line(y, below): Line) -> [f64; 3] {
        let stride = self.extent[0] + 1;
        let (upper, lower) = (&self.sums[y * stride + x..][..2], &self.sums[(y + 1) * stride + x..][..2]);
        from_fn(|channel| {
            let along = |pair: &[[u32; 3]]| {
                f64::from(pair[0][channel] as i32) + beside * f64::from((pair[1][channel] - pair[0][channel]) as i32)
            };
            along(upper) + below * (along(lower) - along(upper))
        })
    }
}

/// The mean colour of a rectangle, from [`AreaSums::before`] its upper and its lower corners.
#[inline]
pub(super) fn mean_between(upper: &[[f64; 3]], lower: &[[f64; 3]], area: f64) -> Colour {
    let per_area = area.recip();
    from_fn(|channel| {
        ((lower[1][channel] - lower[0][channel] - upper[1][channel] + upper[0][channel]) * per_area) as f32
    })
}
