//! What artists tend to do: a figure with a head and feet, a wooden box that fills its cell, and a slight target.
//!
//! Each clue has its usual value taken off, so that a kind of thing costs nothing just for being there.

use super::clues::LevelClue::*;
use super::clues::{LevelClues, beyond};
use super::figure::{Figure, same_change, same_pattern};
use super::look::{Look, RIM};
use super::sums::squared_distance;

/// The look of each kind of square in one reading.
pub(super) struct Cast<'a> {
    pub(super) floor: Option<&'a Look>,
    pub(super) squirrel: &'a Look,
    pub(super) loose: Option<&'a Look>,
    pub(super) target: Option<&'a Look>,
    pub(super) placed: Option<&'a Look>,
}

struct Thing<'a> {
    look: &'a Look,
    figure: Figure,
    /// Its distance from the floor.
    boldness: f32,
}

/// From -1 to 1, as `one` is much less or much more than `other`.
fn excess(one: f32, other: f32) -> f32 {
    (one / other).ln().clamp(-1.0, 1.0)
}

fn busyness(look: &Look) -> f32 {
    look.tone.contrast + 4.0
}

pub(super) fn add_clues(cast: &Cast, clues: &mut LevelClues) {
    // In a room that is full, the floor shows only around the things.
    let floor = &cast.floor.cloned().unwrap_or_else(|| cast.target.unwrap_or(cast.squirrel).ground());
    let thing = |look| Thing { look, figure: Figure::new(look, floor), boldness: look.distance(floor) + 0.1 };
    let squirrel = thing(cast.squirrel);
    let [loose, target, placed] = [cast.loose, cast.target, cast.placed].map(|look| look.map(thing));

    let player = &squirrel.figure;
    clues[SquirrelFills] = player.middle - 0.9;
    clues[SquirrelCorners] = player.corners - 0.5;
    clues[SquirrelLopsided] = player.lopsided - 0.4;
    clues[SquirrelTopHeavy] = player.top_heavy - 0.4;
    clues[SquirrelMotley] = player.motley - 0.4;
    clues[SquirrelWooden] = player.wooden - 0.3;
    for Thing { figure, .. } in loose.iter().chain(&placed) {
        clues[BoxFills] += figure.middle - 0.95;
        clues[BoxCorners] += figure.corners - 0.85;
        clues[BoxLopsided] += (figure.lopsided + figure.top_heavy) / 2.0 - 0.2;
        clues[BoxMotley] += figure.motley - 0.2;
    }
    clues[BoxWooden] = loose.as_ref().map_or(0.0, |loose| loose.figure.wooden - 0.6);
    if let Some(Thing { figure, .. }) = &target {
        clues[TargetArea] = figure.area - 0.4;
        clues[TargetCorners] = figure.corners - 0.3;
        clues[TargetLopsided] = (figure.lopsided + figure.top_heavy) / 2.0 - 0.2;
        clues[TargetWooden] = figure.wooden - 0.3;
        clues[TargetRed] = figure.red - 0.3;
    }

    let solids = || loose.iter().chain(&placed).chain([&squirrel]);
    let things = || solids().chain(&target);
    let boldest = things().map(|thing| thing.boldness).fold(0.0, f32::max);
    clues[BusyFloor] = things().map(|thing| beyond(busyness(floor) / busyness(thing.look))).sum();
    clues[FaintSolid] = solids().map(|solid| beyond(0.4 * boldest / solid.boldness)).sum();
    if let (Some(loose), Some(target)) = (&loose, &target) {
        clues[BoxBolder] = excess(loose.boldness, target.boldness);
        clues[BoxBusier] = excess(busyness(loose.look), busyness(target.look));
        let rim_from = |ground: &Look| squirrel.look.distance_by(&RIM, ground) + 0.5;
        clues[TargetAroundSquirrel] = clues[SquirrelOnTarget] * excess(rim_from(floor), rim_from(target.look));
    }
    if let (Some(loose), Some(placed)) = (&loose, &placed) {
        compare_boxes(loose, placed, clues);
        if let Some(target) = &target {
            let from_target = |thing: &Thing| squared_distance(thing.figure.colour, target.figure.colour).sqrt() + 20.0;
            clues[PlacedLikeTarget] = excess(from_target(loose), from_target(placed));
            clues[TargetShowsThrough] = same_change([loose.look, placed.look], [floor, target.look]);
        }
    }
}

fn compare_boxes(loose: &Thing, placed: &Thing, clues: &mut LevelClues) {
    let brightness = |thing: &Thing| thing.figure.colour.iter().sum::<f32>() / 3.0;
    clues[PlacedSamePattern] = same_pattern(placed.look, loose.look) - 0.5;
    clues[PlacedShapeGap] = placed.figure.shape_gap(&loose.figure);
    clues[PlacedFromBox] = excess(placed.look.distance(loose.look), loose.boldness) + 0.3;
    clues[PlacedWooden] = placed.figure.wooden - loose.figure.wooden;
    clues[PlacedDarker] = ((brightness(loose) - brightness(placed)) / 40.0).clamp(-1.0, 1.0);
}
