//! The shape and the colours of what stands on the floor.

use std::array::from_fn;

use super::look::{Look, MIDDLE, SIDE, total};
use super::sums::{Colour, squared_distance};

/// A sample that is this far from the floor is covered.
const COVERING_STEP: f32 = 50.0;

/// Most are shares, from 0 to about 1.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    /// How much of each sample it covers.
    cover: [f32; SIDE * SIDE],
    /// Of the cell, of its middle, and of the corners of the square that a box would fill.
    pub(super) area: f32,
    pub(super) middle: f32,
    pub(super) corners: f32,
    /// How much of it changes when it is mirrored in the diagonal, and when it is turned upside down.
    pub(super) lopsided: f32,
    pub(super) top_heavy: f32,
    /// Its mean colour.
    pub(super) colour: Colour,
    /// How much its hues differ from each other.
    pub(super) motley: f32,
    /// How near its colour is to that of wood, and to red.
    pub(super) wooden: f32,
    pub(super) red: f32,
}

impl Figure {
    pub(super) fn new(look: &Look, floor: &Look) -> Self {
        let cover: [f32; SIDE * SIDE] =
            from_fn(|at| (squared_distance(look.sample(at), floor.sample(at)).sqrt() / COVERING_STEP).min(1.0));
        let covered = total(|at| cover[at]) + 0.1;
        let colour: Colour = from_fn(|channel| total(|at| cover[at] * look.sample(at)[channel]) / covered);
        let change = |mirrored: fn(usize, usize) -> usize| {
            let step = |at: usize| {
                let other = mirrored(at / SIDE, at % SIDE);
                let step =
                    (squared_distance(look.sample(at), look.sample(other)).sqrt() / (2.0 * COVERING_STEP)).min(1.0);
                step * cover[at].max(cover[other])
            };
            (total(step) / covered).min(1.0)
        };
        let own_hue = hue(colour);
        let hue_step = |at: usize| {
            let hue = hue(look.sample(at));
            cover[at].powi(2) * (hue[0] - own_hue[0]).hypot(hue[1] - own_hue[1])
        };
        let [red, green, blue] = colour;
        let corners = [SIDE + 1, 2 * SIDE - 2, SIDE * (SIDE - 2) + 1, SIDE * (SIDE - 1) - 2];
        Self {
            cover,
            area: covered / (SIDE * SIDE) as f32,
            middle: total(|at| cover[at] * MIDDLE[at]),
            corners: corners.iter().map(|&at| cover[at]).sum::<f32>() / 4.0,
            lopsided: change(|row, column| column * SIDE + row),
            top_heavy: change(|row, column| (SIDE - 1 - row) * SIDE + column),
            colour,
            motley: (5.0 * total(hue_step) / covered).min(1.0),
            wooden: ((green - blue).min(red - green + 25.0).min(red - blue) / (0.2 * red + 10.0)).clamp(0.0, 1.0),
            red: ((red - green.max(blue) - 2.0 * (green - blue).max(0.0)) / 60.0).clamp(0.0, 1.0),
        }
    }

    /// How much of the two shapes is not shared.
    pub(super) fn shape_gap(&self, other: &Self) -> f32 {
        total(|at| (self.cover[at] - other.cover[at]).abs()) / (total(|at| self.cover[at].max(other.cover[at])) + 0.1)
    }
}

/// The shares of red and of blue, which shading leaves as they are.
fn hue(colour: Colour) -> [f32; 2] {
    let sum = colour.iter().sum::<f32>() + 90.0;
    [(colour[0] + 30.0) / sum, (colour[2] + 30.0) / sum]
}

/// From -1 to 1, how far the change from `one[0]` to `one[1]` is the change from `other[0]` to `other[1]`.
pub(super) fn same_change(one: [&Look; 2], other: [&Look; 2]) -> f32 {
    let change = |[from, to]: [&Look; 2], at: usize| -> Colour {
        from_fn(|channel| to.sample(at)[channel] - from.sample(at)[channel])
    };
    let product =
        |one, other| total(|at| (0..3).map(|channel| change(one, at)[channel] * change(other, at)[channel]).sum());
    product(one, other) / (product(one, one) * product(other, other) + 1.0).sqrt()
}

/// From 0 to 1, how far one look is the other in other colours: it has its edges in the same places.
pub(super) fn same_pattern(one: &Look, other: &Look) -> f32 {
    let edges = |look: &Look| -> Vec<f32> {
        let inner = (1..SIDE - 2).flat_map(|row| (1..SIDE - 2).map(move |column| row * SIDE + column));
        let step = |at: usize, next: usize| {
            (0..3).map(|channel| look.sample(next)[channel] - look.sample(at)[channel]).sum::<f32>()
        };
        inner
            .flat_map(|at| [step(at, at + 1), step(at, at + SIDE)])
            .map(|step| step.signum() * step.abs().sqrt())
            .collect()
    };
    let (one, other) = (edges(one), edges(other));
    let product = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(one, other)| one * other + 0.5).sum::<f32>();
    product(&one, &other).abs() / (product(&one, &one) * product(&other, &other)).sqrt()
}
