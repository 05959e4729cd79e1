//! Which levels testers found much harder or easier than their place in the collection suggests.

use serde::Serialize;

use super::results::TesterRecord;

/// A level stands out only if its effort differs by this factor from that of a neighbour that is in order.
const TOLERANCE: f64 = 2.0;
/// Added to each effort, since a few seconds more or less say nothing.
const NOISE_SECONDS: f64 = 10.0;
/// A level that nobody won counts as if it had so many winners.
const LEAST_WINNERS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Misplacement {
    /// Than the levels after it.
    Harder,
    /// Than the levels before it.
    Easier,
}

/// The seconds that the testers spent for each of them who won.
pub(super) fn effort(records: &[TesterRecord]) -> f64 {
    let seconds: f64 = records.iter().map(|record| record.time().as_secs_f64()).sum();
    let winners = records.iter().filter(|record| record.has_solved()).count();
    seconds / LEAST_WINNERS.max(winners as f64) + NOISE_SECONDS
}

/// The longest run of rising `efforts` is taken to be in order, so that as few levels as possible are blamed.
pub(super) fn misplacements(efforts: &[f64]) -> Vec<Option<Misplacement>> {
    let in_order = longest_rise(efforts);
    let judge = |(index, &effort): (usize, &f64)| {
        let next = in_order.binary_search(&index).err()?;
        let is_harder = in_order.get(next).is_some_and(|&after| effort > TOLERANCE * efforts[after]);
        let is_easier = in_order[..next].last().is_some_and(|&before| TOLERANCE * effort < efforts[before]);
        is_harder.then_some(Misplacement::Harder).or(is_easier.then_some(Misplacement::Easier))
    };
    efforts.iter().enumerate().map(judge).collect()
}

/// The indices of a longest subsequence that never falls, found by patience sorting.
fn longest_rise(values: &[f64]) -> Vec<usize> {
    // For each length, where the subsequence of that length with the lowest end ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        let length = ends.partition_point(|&end| values[end] <= value);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut rise = Vec::from_iter(std::iter::successors(ends.last().copied(), |&index| previous[index]));
    rise.reverse();
    rise
}
