//! Where the lines of a grid lie, once the size of its cells is guessed.
//!
//! On the true grid, many cells are just like their neighbours. On a shifted one, each cell is part of several tiles,
//! and is like its neighbour only where all of those are. So the differences are gathered into the fewest cells.

use super::sums::{AreaSums, Colour, Window, mean_between};
use crate::screenshot::Lattice;

/// The places that are tried along a cell's side.
const STEPS: usize = 8;
/// A difference of this many levels, summed over the channels, may be noise.
const NOISE: f32 = 4.0;
/// A second place for the lines is tried if it gains this share of what the best gains.
const RIVAL_SHARE: f32 = 0.6;

/// The samples of a cell, and their differences from those of the next.
pub(super) const BYTES_PER_CELL: usize = STEPS * STEPS * (size_of::<Colour>() + size_of::<f32>());

/// A grid, and by how much it gathers the differences better than the others of its size.
pub(super) struct Phase {
    pub(super) lattice: Lattice,
    pub(super) gain: f32,
}

/// The best grid with cells of this size, and a rival if there is one.
pub(super) fn phases(sums: &AreaSums, window: Window, pitch: [f32; 2]) -> Vec<Phase> {
    let costs = costs(sums, window, pitch);
    let cost = |x: usize, y: usize| costs[y % STEPS][x % STEPS];
    let mean = costs.as_flattened().iter().sum::<f32>() / (STEPS * STEPS) as f32;
    let mut phases = Vec::new();
    for (x, y) in (STEPS..2 * STEPS).flat_map(|y| (STEPS..2 * STEPS).map(move |x| (x, y))) {
        let is_lowest = (y - 1..=y + 1).all(|row| (x - 1..=x + 1).all(|column| cost(x, y) <= cost(column, row)));
        if is_lowest && cost(x, y) < mean {
            let place = [
                x as f32 + bottom([cost(x - 1, y), cost(x, y), cost(x + 1, y)]),
                y as f32 + bottom([cost(x, y - 1), cost(x, y), cost(x, y + 1)]),
            ];
            let through = [0, 1].map(|axis| place[axis] / STEPS as f32 * pitch[axis]);
            let lattice = Lattice::covering(window.extent, through, pitch)
                .transformed(1.0, window.origin.map(|place| place as f32));
            phases.push(Phase { lattice, gain: mean - cost(x, y) });
        }
    }
    phases.sort_by(|one, other| other.gain.total_cmp(&one.gain));
    let best = phases.first().map_or(0.0, |phase| phase.gain);
    phases.retain(|phase| phase.gain >= RIVAL_SHARE * best);
    phases.truncate(2);
    phases
}

/// How far from the middle of three costs, which is the lowest, the bottom of a V through them lies.
fn bottom([before, middle, after]: [f32; 3]) -> f32 {
    (before - after) / (2.0 * (before.max(after) - middle) + 1e-6)
}

/// For each place of the lines, down and then across.
fn costs(sums: &AreaSums, window: Window, pitch: [f32; 2]) -> [[f32; STEPS]; STEPS] {
    let step = pitch.map(|pitch| f64::from(pitch) / STEPS as f64);
    let [width, height] = [0, 1].map(|axis| (window.extent[axis] as f64 / step[axis]) as usize);
    let across = Vec::from_iter((0..=width).map(|line| sums.line(0, window.origin[0] as f64 + line as f64 * step[0])));
    let row_of_sums = |line: usize| {
        let down = sums.line(1, window.origin[1] as f64 + line as f64 * step[1]);
        Vec::from_iter(across.iter().map(|&across| sums.before(across, down)))
    };
    let mut samples: Vec<Colour> = Vec::with_capacity(width * height);
    let mut upper = row_of_sums(0);
    for line in 1..=height {
        let lower = row_of_sums(line);
        samples.extend(
            upper.windows(2).zip(lower.windows(2)).map(|(upper, lower)| mean_between(upper, lower, step[0] * step[1])),
        );
        upper = lower;
    }
    let mut costs = [[0.0; STEPS]; STEPS];
    for [right, down] in [[STEPS, 0], [0, STEPS]] {
        let (columns, rows) = (width.saturating_sub(right), height.saturating_sub(down));
        let mut differences = Vec::with_capacity(columns * rows);
        for y in 0..rows {
            let pairs =
                samples[y * width..][..columns].iter().zip(&samples[((y + down) * width + right).min(samples.len())..]);
            differences.extend(
                pairs.map(|(one, other)| {
                    (one[0] - other[0]).abs() + (one[1] - other[1]).abs() + (one[2] - other[2]).abs()
                }),
            );
        }
        add_costs(&mut costs, [columns, rows], &differences);
    }
    costs
}

/// Adds the cost of each cell that can be laid on the differences. One that sticks out counts by its share.
fn add_costs(costs: &mut [[f32; STEPS]; STEPS], [columns, rows]: [usize; 2], differences: &[f32]) {
    let overlap = |end: usize, length: usize| (end.min(length) - end.saturating_sub(STEPS).min(length)) as f32;
    let ends = (columns + STEPS).next_multiple_of(STEPS);
    let widths = Vec::from_iter((0..ends).map(|end| overlap(end, columns)));
    // The sums of the last rows of differences, by column, with a cell's width of nothing on each side.
    let mut recent = vec![0.0; ends + STEPS];
    for bottom in 1..rows + STEPS {
        for (row, sign) in
            [(bottom - 1, 1.0), (bottom.wrapping_sub(STEPS + 1), -1.0)].into_iter().filter(|&(row, _)| row < rows)
        {
            for (sum, difference) in recent[STEPS..].iter_mut().zip(&differences[row * columns..][..columns]) {
                *sum += sign * difference;
            }
        }
        let height = overlap(bottom, rows);
        let mut sums = [0.0; STEPS];
        for (near, widths) in recent.windows(2 * STEPS).step_by(STEPS).zip(widths.as_chunks::<STEPS>().0) {
            for step in 0..STEPS {
                let area = widths[step] * height;
                let mean = near[step..step + STEPS].iter().sum::<f32>() / (area + 1e-3);
                sums[step] += area * ((mean.abs() + NOISE).sqrt().sqrt() - NOISE.sqrt().sqrt());
            }
        }
        for (cost, sum) in costs[bottom % STEPS].iter_mut().zip(sums) {
            *cost += sum / (STEPS * STEPS) as f32;
        }
    }
}
