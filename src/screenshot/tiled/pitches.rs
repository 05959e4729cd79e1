//! Guesses at the size of a cell, from the distances at which a picture's edges recur.

use image::RgbImage;

use super::sums::Window;

/// A step in colour counts no more than this, so that long edges outweigh the sharp ones of text.
const STRONGEST_STEP: i32 = 90;
/// Into how many bands the picture is cut, so that a small level is not lost among menus.
const BANDS: usize = 12;
/// The same, for edges that keep their sign. Only within thin bands do those of a tile not cancel.
const THIN_BANDS: usize = 64;
/// A level is at least this many cells across, less a little for a picture that is cropped.
const LEAST_CELLS: f32 = 2.8;
/// Cells are at most this much longer than they are wide.
const MOST_STRETCH: f32 = 2.2;
/// Two sizes that differ by less than this share are the same.
const SAME_SIZE: f32 = 0.006;

/// For each distance along one axis, how well the edges across it match those that far on.
struct Echoes {
    /// Of the edges summed over the whole picture, in bands, and with their sign in thin bands.
    kinds: [Vec<f32>; 3],
}

impl Echoes {
    fn new(image: &RgbImage, Window { origin, extent }: Window, axis: usize) -> Self {
        let stride = image.width() as usize;
        let (length, breadth) = (extent[axis], extent[1 - axis]);
        let pixels = image.as_chunks::<3>().0;
        let mut strengths = vec![vec![0.0; length + 1]; BANDS];
        let mut signed = vec![vec![0.0; length + 1]; THIN_BANDS];
        for y in 1..extent[1] {
            for x in 1..extent[0] {
                let here = (origin[1] + y) * stride + origin[0] + x;
                let (place, across, before) = if axis == 0 { (x, y, here - 1) } else { (y, x, here - stride) };
                let steps =
                    [0, 1, 2].map(|channel| i32::from(pixels[here][channel]) - i32::from(pixels[before][channel]));
                strengths[across * BANDS / breadth][place] +=
                    steps.iter().map(|step| step.abs()).sum::<i32>().min(STRONGEST_STEP) as f32;
                signed[across * THIN_BANDS / breadth][place] +=
                    steps.iter().sum::<i32>().clamp(-STRONGEST_STEP, STRONGEST_STEP) as f32;
            }
        }
        let whole = Vec::from_iter((0..=length).map(|place| strengths.iter().map(|band| band[place]).sum::<f32>()));
        let bands = Vec::from_iter(strengths.into_iter().map(sharpened));
        let reach = length.min(breadth);
        Self {
            kinds: [
                autocorrelation(&[sharpened(whole)], length),
                autocorrelation(&bands, length),
                autocorrelation(&signed, reach),
            ],
        }
    }
}

/// How much edge lies at each place beyond what lies around it.
fn sharpened(mut totals: Vec<f32>) -> Vec<f32> {
    totals.iter_mut().for_each(|total| *total = total.sqrt());
    let around = |at: usize, reach: usize| {
        let near = &totals[at.saturating_sub(reach)..totals.len().min(at + reach + 1)];
        near.iter().sum::<f32>() / near.len() as f32
    };
    (0..totals.len()).map(|at| (totals[at] + around(at, 1)) / 2.0 - around(at, 6)).collect()
}

/// Summed over `profiles`, for the distances below `reach`, as a share of that at 0.
fn autocorrelation(profiles: &[Vec<f32>], reach: usize) -> Vec<f32> {
    let at = |lag: usize| profiles.iter().map(|profile| dot(profile, &profile[lag..])).sum::<f32>();
    let whole = at(0).max(1e-6);
    (0..reach).map(|lag| at(lag) / whole).collect()
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    // Separate sums, so that the compiler may use vector instructions.
    const LANES: usize = 16;
    let mut lanes = [0.0; LANES];
    for (one, other) in one.as_chunks::<LANES>().0.iter().zip(other.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    lanes.iter().sum()
}

/// The sum of `echoes` at each multiple of `pitch`. With this power, a pitch scores more than its multiples, and much
/// more than its fractions.
fn score(echoes: &[f32], pitch: f32) -> f32 {
    let places = (1..).map(|count| count as f32 * pitch).take_while(|&at| at as usize + 1 < echoes.len());
    let sum: f32 =
        places.map(|at| echoes[at as usize] * (1.0 - at.fract()) + echoes[at as usize + 1] * at.fract()).sum();
    sum * pitch.powf(0.7)
}

/// The places of the local maxima, highest first.
fn peaks(values: &[f32]) -> Vec<usize> {
    let is_peak = |&at: &usize| values[at] > values[at + 1] && values[at] >= values[at - 1];
    let mut peaks = Vec::from_iter((1..values.len().saturating_sub(1)).filter(is_peak));
    peaks.sort_by(|&one, &other| values[other].total_cmp(&values[one]));
    peaks
}

/// Likely sizes of a cell, across and down, from `least` pixels up. Multiples of `hints` are among them.
pub(super) fn pitches(image: &RgbImage, window: Window, least: f32, hints: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let [short, long] = [usize::min, usize::max].map(|pick| pick(window.extent[0], window.extent[1]) as f32);
    let most = short / LEAST_CELLS;
    let steps = std::iter::successors(Some(least * 0.98), |pitch| Some(pitch * (1.0 + 0.3 / long.min(4000.0))));
    let tried = Vec::from_iter(steps.take_while(|&pitch| pitch < most));
    let scores = [0, 1].map(|axis| {
        Echoes::new(image, window, axis)
            .kinds
            .map(|echoes| Vec::from_iter(tried.iter().map(|&pitch| score(&echoes, pitch))))
    });
    let sum = |curves: &[&Vec<f32>]| {
        Vec::from_iter((0..tried.len()).map(|at| curves.iter().map(|curve| curve[at]).sum::<f32>()))
    };
    let best = |curve: &[f32], count: usize| Vec::from_iter(peaks(curve).into_iter().take(count).map(|at| tried[at]));

    let by_axis = scores.each_ref().map(|kinds| sum(&kinds.each_ref()));
    let overall = best(&sum(&by_axis.each_ref()), 6);
    let mut squares = overall.clone();
    for (across, down) in scores[0].iter().zip(&scores[1]) {
        squares.extend(best(&sum(&[across, down]), 3));
    }
    // Bricks and planks repeat within a cell.
    squares.extend(overall.iter().take(2).flat_map(|pitch| [2.0, 3.0, 4.0, 0.5].map(|times| times * pitch)));
    let [across, down] = by_axis.each_ref().map(|curve| best(curve, 3));
    squares.extend(across.iter().take(2).chain(down.iter().take(2)));

    let mut found = Vec::from_iter(squares.iter().map(|&pitch| [pitch; 2]));
    for (rank, &width) in across.iter().enumerate() {
        found.extend(down.iter().take(3 - rank).map(|&height| [width, height]));
    }
    for (&width, &height) in
        across.iter().take(2).flat_map(|width| down.iter().take(2).map(move |height| (width, height)))
    {
        found.extend([[1.0, 2.0], [2.0, 1.0], [2.0, 2.0]].map(|[x, y]| [x * width, y * height]));
    }
    for &[width, height] in hints {
        let times = [[1.0, 1.0], [2.0, 2.0], [1.0, 2.0], [2.0, 1.0], [3.0, 3.0], [1.0, 3.0], [3.0, 1.0]];
        found.extend(times.map(|[x, y]| [x * width, y * height]));
    }
    let mut distinct: Vec<[f32; 2]> = Vec::new();
    for pitch in found {
        let is_possible = pitch.iter().all(|side| (least * 0.98..most).contains(side))
            && (pitch[0] / pitch[1]).ln().abs() < MOST_STRETCH.ln();
        let is_same = |known: &[f32; 2]| (0..2).all(|axis| (known[axis] / pitch[axis] - 1.0).abs() < SAME_SIZE);
        if is_possible && !distinct.iter().any(is_same) {
            distinct.push(pitch);
        }
    }
    distinct
}
