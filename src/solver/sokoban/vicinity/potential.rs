//! A lower bound that is a sum over the boxes, from the duals of the cheapest matching of boxes to goals.

use super::Costs;
use crate::grid::Direction;
use crate::search::{Pace, Stop};
use crate::sokoban::potentials::GoalDistances;
use crate::sokoban::{BySpot, Layout, Spot, UNREACHABLE, Way, box_distances};

/// A value for each spot that falls by at most 1 with each push, or with each box line if those are counted. So the
/// fall of the sum over all boxes is a lower bound, and it is the cheapest matching's from `boxes` to `goals`.
/// Spots from which no goal can be reached have [`UNREACHABLE`].
pub(super) fn potentials(
    layout: &Layout,
    costs: Costs,
    boxes: &[Spot],
    goals: &[Spot],
    pace: &mut Pace,
) -> Result<BySpot<u32>, Stop> {
    let _lease = pace.budget.lease(goals.len() * layout.len() * size_of::<u32>())?;
    // Longer than any distance. The duals are sound whatever the costs were, so its size is not critical.
    let far = layout.len().min(i32::MAX as usize / (4 * goals.len() + 1)) as u32;
    let mut distances = GoalDistances::new(layout.len(), far);
    for &goal in goals {
        pace.spend(layout.len())?;
        let in_lines = costs.counts_lines();
        let table = if in_lines { line_distances(layout, goal) } else { box_distances(layout, Way::Pull, [goal]) };
        distances.add_goal(table.0);
    }
    Ok(BySpot(distances.matched(boxes.len(), |index| boxes[index].index(), pace)?.table()))
}

/// For each spot, a lower bound on the box lines that bring a box from there to `goal`.
fn line_distances(layout: &Layout, goal: Spot) -> BySpot<u32> {
    let (mut lines, mut queue, mut next) = (layout.table(UNREACHABLE), vec![goal], 0);
    lines[goal] = 0;
    while let Some(&end) = queue.get(next) {
        next += 1;
        for back in Direction::ALL {
            let mut spot = layout.step(end, back);
            // A spot that is no further than `end` sends its own line on from there.
            while layout.step(spot, back).is_floor() && lines[spot] > lines[end] {
                if lines[spot] == UNREACHABLE {
                    lines[spot] = lines[end] + 1;
                    queue.push(spot);
                }
                spot = layout.step(spot, back);
            }
        }
    }
    lines
}
