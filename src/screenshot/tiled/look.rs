//! What a cell looks like, and how far two looks are apart.

use std::array::from_fn;

use super::sums::{AreaSums, Colour, mean_between, squared_distance};
use crate::grid::Cell;
use crate::screenshot::Lattice;

/// Samples along a cell's side.
pub(super) const SIDE: usize = 8;
const SAMPLES: usize = SIDE * SIDE;
/// The variance that noise gives a sample of an even surface.
const NOISE_VARIANCE: f32 = 4.5;
/// How much of the squared step to its neighbours is added to that, since scaling and JPEG disturb edges most.
const EDGE_VARIANCE: f32 = 0.006;

/// How much each sample counts, in reading order. They sum to 1.
pub(super) type Emphasis = [f32; SAMPLES];

/// Shadows and tall neighbours fall on a cell's rim, so that counts less.
pub(super) const WHOLE: Emphasis = emphasis([0.4, 1.0, 1.0]);
/// All alike.
pub(super) const EVEN: Emphasis = emphasis([1.0; 3]);
/// Where things stand.
pub(super) const MIDDLE: Emphasis = emphasis([0.0, 0.0, 1.0]);
/// Where the ground shows around them.
pub(super) const RIM: Emphasis = emphasis([1.0, 0.2, 0.0]);

/// From the weights of the outer ring of samples, the next one, and the rest.
const fn emphasis(rings: [f32; 3]) -> Emphasis {
    let total = 28.0 * rings[0] + 20.0 * rings[1] + 16.0 * rings[2];
    let mut weights = [rings[2] / total; SAMPLES];
    let mut at = 0;
    while at < SAMPLES {
        weights[at] = match (at / SIDE, at % SIDE) {
            (0 | 7, _) | (_, 0 | 7) => rings[0] / total,
            (1 | 6, _) | (_, 1 | 6) => rings[1] / total,
            _ => weights[at],
        };
        at += 1;
    }
    weights
}

/// A cell as 8×8 colours.
#[derive(Clone)]
pub(super) struct Look {
    channels: [[f32; SAMPLES]; 3],
    /// How far noise may move each sample.
    variances: [f32; SAMPLES],
    pub(super) tone: Tone,
}

/// A cell's colours, wherever in it they lie.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub(super) mean: Colour,
    /// The standard deviation of the samples.
    pub(super) contrast: f32,
}

impl Tone {
    /// In levels of a channel.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        (squared_distance(self.mean, other.mean) / 3.0 + (self.contrast - other.contrast).powi(2) / 2.0).sqrt()
    }
}

impl Look {
    pub(super) fn of(sums: &AreaSums, lattice: &Lattice, cell: Cell) -> Self {
        let corner = lattice.corner(cell);
        // The neighbours bleed into a cell's outermost pixels.
        let insets = lattice.pitch.map(|pitch| (0.5 + 0.02 * pitch).min(pitch / 12.0));
        let step = [0, 1].map(|axis| f64::from(lattice.pitch[axis] - 2.0 * insets[axis]) / SIDE as f64);
        let [across, down]: [[_; SIDE + 1]; 2] = from_fn(|axis| {
            from_fn(|line| sums.line(axis, f64::from(corner[axis] + insets[axis]) + line as f64 * step[axis]))
        });
        let before = down.map(|down| across.map(|across| sums.before(across, down)));
        let colours: [Colour; SAMPLES] = from_fn(|at| {
            let (y, x) = (at / SIDE, at % SIDE);
            mean_between(&before[y][x..], &before[y + 1][x..], step[0] * step[1])
        });
        Self::new(from_fn(|channel| colours.map(|colour| colour[channel])))
    }

    /// There must be at least one.
    pub(super) fn mean<'a>(looks: impl ExactSizeIterator<Item = &'a Self>) -> Self {
        let share = (looks.len() as f32).recip();
        let mut channels = [[0.0; SAMPLES]; 3];
        for look in looks {
            for (sum, value) in channels.as_flattened_mut().iter_mut().zip(look.channels.as_flattened()) {
                *sum += share * value;
            }
        }
        Self::new(channels)
    }

    fn new(channels: [[f32; SAMPLES]; 3]) -> Self {
        // The squared steps to the next sample across and down, after a row of nothing.
        let mut steps = [[0.0; SIDE + SAMPLES]; 2];
        for values in &channels {
            for (axis, stride) in [1, SIDE].into_iter().enumerate() {
                for (at, (value, next)) in values.iter().zip(&values[stride..]).enumerate() {
                    steps[axis][SIDE + at] += (value - next).powi(2) / 3.0;
                }
            }
        }
        (1..=SIDE).for_each(|row| steps[0][SIDE + row * SIDE - 1] = 0.0);
        let variances = from_fn(|at| {
            let steepest = steps[0][SIDE + at].max(steps[0][SIDE + at - 1]) + steps[1][SIDE + at].max(steps[1][at]);
            NOISE_VARIANCE + EDGE_VARIANCE * steepest
        });
        let mean = channels.each_ref().map(|values| total(|at| values[at]) / SAMPLES as f32);
        let variance = total(|at| (0..3).map(|channel| (channels[channel][at] - mean[channel]).powi(2)).sum());
        Self { channels, variances, tone: Tone { mean, contrast: (variance / (3 * SAMPLES) as f32).sqrt() } }
    }

    /// The samples are in reading order.
    #[inline]
    pub(super) fn sample(&self, at: usize) -> Colour {
        from_fn(|channel| self.channels[channel][at])
    }

    /// In units of noise: two pictures of one tile are less than about 1 apart.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        self.distance_by(&WHOLE, other)
    }

    pub(super) fn distance_by(&self, emphasis: &Emphasis, other: &Self) -> f32 {
        (total(|at| emphasis[at] * self.misfit(other, at)) / 3.0).sqrt()
    }

    #[inline(always)]
    fn misfit(&self, other: &Self, at: usize) -> f32 {
        let step = |channel: usize| self.channels[channel][at] - other.channels[channel][at];
        (step(0) * step(0) + step(1) * step(1) + step(2) * step(2)) / (self.variances[at] + other.variances[at])
    }

    /// One quarter's share of the square of the distance. The corners are in reading order.
    pub(super) fn quarter_misfit(&self, corner: usize, other: &Self) -> f32 {
        const HALF: usize = SIDE / 2;
        let start = corner / 2 % 2 * HALF * SIDE + corner % 2 * HALF;

        let mut lanes = [0.0; HALF];
        for row in 0..HALF {
            for (lane, sum) in lanes.iter_mut().enumerate() {
                *sum += self.misfit(other, start + row * SIDE + lane);
            }
        }
        lanes.iter().sum::<f32>() / (3 * SAMPLES) as f32
    }

    /// As it would be if it stood on `other` and not on `ground`.
    pub(super) fn moved(&self, ground: &Self, other: &Self) -> Self {
        /// A sample that is this far from the ground hides it.
        const HIDING_STEP: f32 = 70.0;
        let shown: [f32; SAMPLES] = from_fn(|at| {
            (1.15 - squared_distance(self.sample(at), ground.sample(at)).sqrt() / HIDING_STEP).clamp(0.0, 1.0)
        });
        Self::new(from_fn(|channel| {
            from_fn(|at| {
                self.channels[channel][at] + shown[at] * (other.channels[channel][at] - ground.channels[channel][at])
            })
        }))
    }

    /// A cell of nothing but the colour in this one's corners.
    pub(super) fn ground(&self) -> Self {
        let corners = [0, SIDE - 1, SAMPLES - SIDE, SAMPLES - 1];
        Self::new(self.channels.map(|values| [corners.iter().map(|&at| values[at]).sum::<f32>() / 4.0; SAMPLES]))
    }

    /// As [`Look::distance`], after the shift of up to `reach` samples that suits them best. Scaling moves each tile by
    /// another part of a pixel.
    pub(super) fn shifted_distance(&self, other: &Self, reach: f32) -> f32 {
        let weights: [f32; SAMPLES] = from_fn(|at| WHOLE[at] / (self.variances[at] + other.variances[at]));
        // The least squares of the difference less its slopes across and down, which are nearly independent.
        let (mut misfit, mut along, mut steepness) = (0.0, [0.0; 2], [1e-6; 2]);
        for (own, others) in self.channels.iter().zip(&other.channels) {
            let mean: [f32; SAMPLES] = from_fn(|at| (own[at] + others[at]) / 2.0);
            let slopes: [[f32; SAMPLES]; 2] =
                [from_fn(|at| slope(&mean, at, at % SIDE, 1)), from_fn(|at| slope(&mean, at, at / SIDE, SIDE))];
            misfit += total(|at| weights[at] * (own[at] - others[at]).powi(2));
            for (axis, slopes) in slopes.iter().enumerate() {
                along[axis] += total(|at| weights[at] * slopes[at] * (own[at] - others[at]));
                steepness[axis] += total(|at| weights[at] * slopes[at].powi(2));
            }
        }
        for axis in 0..2 {
            let shift = (along[axis] / steepness[axis]).clamp(-reach, reach);
            misfit -= shift * (2.0 * along[axis] - shift * steepness[axis]);
        }
        (misfit.max(0.0) / 3.0).sqrt()
    }
}

/// At a sample that is at `place` in its row or column, where the next is `stride` further on.
#[inline]
fn slope(values: &[f32; SAMPLES], at: usize, place: usize, stride: usize) -> f32 {
    match place {
        0 => values[at + stride] - values[at],
        7 => values[at] - values[at - stride],
        _ => (values[at + stride] - values[at - stride]) / 2.0,
    }
}

/// The sum of a term for each sample.
#[inline]
pub(super) fn total(term: impl Fn(usize) -> f32) -> f32 {
    // Separate sums, so that the compiler may use vector instructions.
    let mut lanes = [0.0; SIDE];
    for row in 0..SIDE {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += term(row * SIDE + lane);
        }
    }
    lanes.iter().sum()
}
