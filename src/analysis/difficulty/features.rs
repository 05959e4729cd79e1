//! What a rating is made of, measured on a board and one of its solutions.

use serde::Serialize;

use super::player::{self, Precision};
use crate::analysis::unhindered::Unhindered;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Budget, Pace, Stop};
use crate::sokoban::{Layout, Pruning, Push, Spot, Way, box_distances, route};

/// Hardly a level of the data has more moves to a push, and a long way to one box makes no level hard.
const MOST_WALK: f64 = 8.0;
/// Boxes get a target each only if that takes no more distances than this, and no more work at worst.
const MOST_DISTANCES: usize = 250_000;
const MOST_MATCHING_WORK: usize = 50_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Features {
    /// How often a simulated player starts over before it wins.
    pub(super) restarts: f64,
    /// The length of the solution.
    pub(super) moves: f64,
    /// How often the solution takes up a box that stands on a target.
    pub(super) off_target: f64,
    /// The solution's box lines that begin by taking the boxes farther from the targets.
    pub(super) away: f64,
    /// The solution's moves to a push, up to [`MOST_WALK`].
    pub(super) walk: f64,
}

impl Features {
    pub(super) fn of(puzzle: &Puzzle, solution: &[Step], precision: Precision, budget: &Budget) -> Result<Self, Stop> {
        let layout = &Layout::new(puzzle, Pruning::DEAD_SQUARES, budget)?.expect("the level has a solution");
        let _lease = budget.lease(layout.len() * player::BYTES_A_SPOT)?;
        let nearest = box_distances(layout, Way::Pull, layout.targets.iter().copied());
        let pushes: Vec<Push> = route::pushes(puzzle, solution).into_iter().map(|push| layout.numbered(push)).collect();
        let lines = box_lines(layout, &pushes);
        let away = if can_afford_matching(layout, lines.len()) {
            away_from_own_targets(layout, &lines, budget)?
        } else {
            lines.iter().filter(|line| nearest[line.first.to(layout)] >= nearest[line.first.from]).count()
        };
        let off_target = lines.iter().filter(|line| line.is_new_box && layout.is_target(line.first.from)).count();
        Ok(Self {
            restarts: player::restarts(layout, &nearest, pushes.len(), precision, budget)?,
            moves: solution.len() as f64,
            off_target: off_target as f64,
            away: away as f64,
            walk: MOST_WALK.min(solution.len() as f64 / pushes.len().max(1) as f64),
        })
    }
}

/// Pushes of one box in one direction.
struct BoxLine {
    first: Push,
    end: Spot,
    /// Whether the line before moved another box.
    is_new_box: bool,
}

fn box_lines(layout: &Layout, pushes: &[Push]) -> Vec<BoxLine> {
    let mut lines: Vec<BoxLine> = Vec::new();
    for &push in pushes {
        let end = push.to(layout);
        match lines.last_mut().filter(|line| line.end == push.from) {
            Some(line) if line.first.direction == push.direction => line.end = end,
            of_same_box => {
                let is_new_box = of_same_box.is_none();
                lines.push(BoxLine { first: push, end, is_new_box });
            }
        }
    }
    lines
}

fn can_afford_matching(layout: &Layout, lines: usize) -> bool {
    let work_a_matching = layout.boxes.len().saturating_pow(2).saturating_mul(layout.targets.len());
    layout.targets.len().saturating_mul(layout.len()) <= MOST_DISTANCES
        && work_a_matching.saturating_mul(2 * lines) <= MOST_MATCHING_WORK
}

/// The lines whose first push raises the pushes that the boxes would need alone, each to a target of its own.
fn away_from_own_targets(layout: &Layout, lines: &[BoxLine], budget: &Budget) -> Result<usize, Stop> {
    let _lease = budget.lease(layout.targets.len() * layout.len() * size_of::<u32>())?;
    let (unhindered, mut pace) = (Unhindered::new(layout), Pace::new(budget));
    let mut pushes_needed = |boxes: &[Spot]| unhindered.pushes(boxes, &mut pace);
    let mut boxes = layout.boxes.clone();
    let mut count = 0;
    for line in lines {
        let index = boxes.iter().position(|&spot| spot == line.first.from).expect("a push starts from a box");
        let before = pushes_needed(&boxes)?;
        boxes[index] = line.first.to(layout);
        count += usize::from(pushes_needed(&boxes)? > before);
        boxes[index] = line.end;
    }
    Ok(count)
}
