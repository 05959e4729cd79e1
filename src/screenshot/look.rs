//! What a cell looks like, and how far two looks are apart.

use std::array::from_fn;

use image::RgbImage;

use super::Lattice;
use crate::grid::Cell;

/// Samples along a cell's side.
const SIDE: usize = 8;
const HALF: usize = SIDE / 2;
/// The numbers in a quarter of a cell.
const QUARTER: usize = 3 * HALF * HALF;
/// The variance that noise gives a sample of an even surface.
const NOISE_VARIANCE: f32 = 4.5;
/// How much of the squared step to its neighbours is added to that, since scaling and JPEG disturb edges most.
const EDGE_VARIANCE: f32 = 0.006;

type Colour = [f32; 3];

/// A summed-area table, which gives the mean colour of any rectangle at once.
pub(super) struct AreaSums {
    pub(super) extent: [usize; 2],
    sums: Vec<[u32; 3]>,
}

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
    pub(super) fn look(&self, lattice: &Lattice, cell: Cell) -> Look {
        let corner = lattice.corner(cell);
        // For each line between samples: a pixel of the picture, and how far past that pixel's start the line lies.
        let [across, down]: [[(usize, f64); SIDE + 1]; 2] = from_fn(|axis| {
            // The neighbours bleed into a cell's outermost pixels.
            let inset = 0.5 + 0.02 * lattice.pitch[axis];
            let step = (lattice.pitch[axis] - 2.0 * inset) / SIDE as f32;
            from_fn(|line| {
                let place = corner[axis] + inset + line as f32 * step;
                let pixel = (place as usize).min(self.extent[axis] - 1);
                (pixel, f64::from(place) - pixel as f64)
            })
        });
        let stride = self.extent[0] + 1;
        let sums: [[[f64; 3]; SIDE + 1]; SIDE + 1] = down.map(|(y, below)| {
            across.map(|(x, beside)| {
                let (upper, lower) = (&self.sums[y * stride + x..][..2], &self.sums[(y + 1) * stride + x..][..2]);
                from_fn(|channel| {
                    let along = |pair: &[[u32; 3]]| {
                        f64::from(pair[0][channel]) + beside * f64::from(pair[1][channel] - pair[0][channel])
                    };
                    along(upper) + below * (along(lower) - along(upper))
                })
            })
        });
        let step = |lines: [(usize, f64); SIDE + 1]| (lines[1].0 - lines[0].0) as f64 + lines[1].1 - lines[0].1;
        let per_area = 1.0 / (step(across) * step(down));
        Look::new(&from_fn(|y| {
            from_fn(|x| {
                from_fn(|channel| {
                    let sum = |y: usize, x: usize| sums[y][x][channel];
                    ((sum(y + 1, x + 1) - sum(y + 1, x) - sum(y, x + 1) + sum(y, x)) * per_area) as f32
                })
            })
        }))
    }
}

#[derive(Clone)]
pub(super) struct Quarter {
    values: [f32; QUARTER],
    variances: [f32; QUARTER],
}

impl Quarter {
    /// This quarter's share of the square of [`Look::distance`].
    pub(super) fn misfit(&self, other: &Self) -> f32 {
        // Separate sums, so that the compiler may use vector instructions.
        const LANES: usize = 8;
        let mut lanes = [0.0; LANES];
        let own = self.values.as_chunks::<LANES>().0.iter().zip(self.variances.as_chunks::<LANES>().0);
        let others = other.values.as_chunks::<LANES>().0.iter().zip(other.variances.as_chunks::<LANES>().0);
        for ((values, variances), (other_values, other_variances)) in own.zip(others) {
            lanes = from_fn(|lane| {
                let difference = values[lane] - other_values[lane];
                lanes[lane] + difference * difference / (variances[lane] + other_variances[lane])
            });
        }
        lanes.iter().sum::<f32>() / (4 * QUARTER) as f32
    }
}

/// A cell as 8×8 colours, by quarters, since a wall's quarters change one by one with its neighbours.
#[derive(Clone)]
pub(super) struct Look {
    pub(super) quarters: [Quarter; 4],
    /// How far the samples lie from their mean colour.
    pub(super) contrast: f32,
}

impl Look {
    fn new(samples: &[[Colour; SIDE]; SIDE]) -> Self {
        let mut quarters: [_; 4] = from_fn(|_| Quarter { values: [0.0; QUARTER], variances: [0.0; QUARTER] });
        for y in 0..SIDE {
            for x in 0..SIDE {
                let here = samples[y][x];
                let step = |other: Colour| squared_distance(here, other) / 3.0;
                let steps = step(samples[y][x.saturating_sub(1)]).max(step(samples[y][(x + 1).min(SIDE - 1)]))
                    + step(samples[y.saturating_sub(1)][x]).max(step(samples[(y + 1).min(SIDE - 1)][x]));
                let (quarter, start) = Self::place(y, x);
                quarters[quarter].values[start..start + 3].copy_from_slice(&here);
                quarters[quarter].variances[start..start + 3].fill(NOISE_VARIANCE + EDGE_VARIANCE * steps);
            }
        }
        let (all, count) = (samples.as_flattened(), (SIDE * SIDE) as f32);
        let mean = from_fn(|channel| all.iter().map(|sample| sample[channel]).sum::<f32>() / count);
        let contrast = (all.iter().map(|&sample| squared_distance(sample, mean)).sum::<f32>() / (3.0 * count)).sqrt();
        Self { quarters, contrast }
    }

    fn place(y: usize, x: usize) -> (usize, usize) {
        (y / HALF * 2 + x / HALF, 3 * (y % HALF * HALF + x % HALF))
    }

    fn sample(&self, y: usize, x: usize) -> Colour {
        let (quarter, start) = Self::place(y, x);
        from_fn(|channel| self.quarters[quarter].values[start + channel])
    }

    /// In units of noise: two pictures of one tile are less than about 1 apart.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        self.distance_below(other, f32::INFINITY).unwrap_or(f32::MAX)
    }

    /// The distance if it is below `limit`. It is quick to find that it is not.
    pub(super) fn distance_below(&self, other: &Self, limit: f32) -> Option<f32> {
        let mut pairs = self.quarters.iter().zip(&other.quarters);
        pairs
            .try_fold(0.0, |sum, (one, other)| Some(sum + one.misfit(other)).filter(|&sum| sum < limit * limit))
            .map(f32::sqrt)
    }

    /// Quantiles of each channel in the middle of the cell: its colours, wherever they lie.
    pub(super) fn tones(&self) -> [Colour; 4] {
        let sorted: [[f32; 36]; 3] = from_fn(|channel| {
            let mut values = from_fn(|index| self.sample(1 + index / 6, 1 + index % 6)[channel]);
            values.sort_unstable_by(f32::total_cmp);
            values
        });
        [4, 13, 22, 31].map(|rank| from_fn(|channel| sorted[channel][rank]))
    }

    /// The outline of what stands on `floor` here.
    pub(super) fn figure_on(&self, floor: &Self) -> Figure {
        let cover: [[f32; SIDE]; SIDE] =
            from_fn(|y| from_fn(|x| (squared_distance(self.sample(y, x), floor.sample(y, x)).sqrt() / 60.0).min(1.0)));
        let places = || (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x)));
        let area = places().map(|(y, x)| cover[y][x]).sum::<f32>() + 0.5;
        let change = |(y, x): (usize, usize)| (cover[y][x] - cover[x][y]).abs();
        let middle = places().filter(|(y, x)| (2..6).contains(y) && (2..6).contains(x));
        Figure {
            area: area / (SIDE * SIDE) as f32,
            middle: middle.map(|(y, x)| cover[y][x]).sum::<f32>() / 16.0,
            asymmetry: places().map(change).sum::<f32>() / area,
        }
    }
}

/// Shares, from 0 to about 1.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    /// Of the cell, how much is covered.
    pub(super) area: f32,
    /// The same, of its middle.
    pub(super) middle: f32,
    /// Of the figure, how much changes when it is mirrored in the diagonal.
    pub(super) asymmetry: f32,
}

pub(super) fn squared_distance(one: Colour, other: Colour) -> f32 {
    (0..3).map(|channel| (one[channel] - other[channel]).powi(2)).sum()
}
