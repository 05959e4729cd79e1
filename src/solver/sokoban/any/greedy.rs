//! Taking the boxes to their goals one at a time. That solves a plain level at once, in about the fewest pushes.

use crate::search::{Budget, Pace, Stop};
use crate::sokoban::position::{Islands, REACHED, Scratch};
use crate::sokoban::{Layout, Push, Spot, Way, assign, box_distances};

/// With more boxes times spots than this, each box takes the nearest empty goal, and no matching is worked out.
const MAX_MATCHED: usize = 1 << 27;
/// The work that may go on boxes that turn out to be blocked, in searches of the whole board for each box.
const PATIENCE: u64 = 12;

/// Pushing fills a heap of targets from the outside, and shuts the inner ones in. Pulling empties it from the outside,
/// which is right, so both are tried. `None` proves nothing.
pub(super) fn solve(layout: &Layout, budget: &Budget) -> Result<Option<Vec<Push>>, Stop> {
    let islands = Islands::new(layout, budget)?;
    let scratch = &mut Scratch::new(&islands, budget)?;
    let pairs = pair_up(layout, &mut scratch.pace)?.0;
    if let Some(pushes) = deliver(Way::Push, &pairs, layout.squirrel, scratch)? {
        return Ok(Some(pushes));
    }
    let turned: Vec<_> = pairs.iter().map(|&[start, target]| [target, start]).collect();
    let ends: Vec<Spot> = turned.iter().map(|pair| pair[0]).collect();
    for squirrel in scratch.regions_around(&ends).into_iter().take(4) {
        if let Some(pushes) = deliver(Way::Pull, &turned, squirrel, scratch)? {
            return Ok(Some(pushes));
        }
    }
    Ok(None)
}

/// About the fewest pushes, if no box is in another's way; `None` on a level too large to tell.
pub(in crate::solver::sokoban) fn estimate_pushes(layout: &Layout, budget: &Budget) -> Result<Option<usize>, Stop> {
    Ok(pair_up(layout, &mut Pace::new(budget))?.1)
}

/// Each box with a target, and the pushes between them. Those that are on one keep it, and the others share the rest.
fn pair_up(layout: &Layout, pace: &mut Pace) -> Result<(Vec<[Spot; 2]>, Option<usize>), Stop> {
    const FAR: u32 = 1 << 16;
    let (placed, loose): (Vec<Spot>, Vec<Spot>) = layout.boxes.iter().partition(|&&spot| layout.is_target(spot));
    let empty: Vec<Spot> =
        layout.targets.iter().copied().filter(|spot| layout.boxes.binary_search(spot).is_err()).collect();
    let (mut columns, mut pushes) = (Vec::from_iter(0..loose.len()), None);
    if loose.len() * layout.len() <= MAX_MATCHED
        && let Ok(_lease) = pace.budget.lease((loose.len() * empty.len() + 2 * layout.len()) * size_of::<i32>())
    {
        let mut costs = Vec::with_capacity(loose.len() * empty.len());
        for &start in &loose {
            let distances = box_distances(layout, Way::Push, [start]);
            costs.extend(empty.iter().map(|&target| distances[target].min(FAR).cast_signed()));
            pace.spend(layout.len())?;
        }
        let cheapest = assign(loose.len(), empty.len(), |row, column| costs[row * empty.len() + column], pace)?;
        (columns, pushes) = (cheapest.columns, usize::try_from(cheapest.total).ok());
    }
    let moving = loose.into_iter().zip(columns).map(|(start, column)| [start, empty[column]]);
    Ok((moving.chain(placed.into_iter().map(|spot| [spot; 2])).collect(), pushes))
}

/// Takes the nearest box that can go to its goal there, again and again. If none can, any empty goal will do.
fn deliver(
    way: Way,
    pairs: &[[Spot; 2]],
    mut squirrel: Spot,
    scratch: &mut Scratch,
) -> Result<Option<Vec<Push>>, Stop> {
    let Scratch { position, macro_moves, pace, .. } = scratch;
    let layout = position.layout;
    let _lease = pace.budget.lease(layout.len() * 2 * size_of::<Spot>())?;
    // For each box that has yet to move, its goal; and for each empty goal, its box.
    let (mut goal_of, mut box_of) = (layout.table(Spot::WALL), layout.table(Spot::WALL));
    let (mut boxes, mut pushes, mut left) = (Vec::from_iter(pairs.iter().map(|pair| pair[0])), Vec::new(), 0);
    for &[start, goal] in pairs.iter().filter(|[start, goal]| start != goal) {
        (goal_of[start], box_of[goal], left) = (goal, start, left + 1);
    }
    let (mut wasted, patience) = (0, PATIENCE * (left + 8) * 4 * layout.len() as u64);
    let is_matched = left as usize * layout.len() <= MAX_MATCHED;
    loop {
        position.load(boxes.iter().copied());
        position.flood_reach(squirrel);
        pace.spend(layout.len() + 8 * boxes.len())?;
        if left == 0 {
            if way == Way::Pull {
                pushes.reverse();
            }
            // Pulling must end where the squirrel can walk to its start.
            return Ok(Some(pushes).filter(|_| way == Way::Push || position.reaches(layout.squirrel)));
        }
        let beside =
            position.spots_in(REACHED).iter().flat_map(|&spot| layout.neighbours(spot).map(|from| (spot, from)));
        let is_first_side = |&(spot, from): &(Spot, Spot)| {
            goal_of[from].is_floor()
                && layout.neighbours(from).into_iter().find(|&side| position.reaches(side)) == Some(spot)
        };
        let waiting: Vec<Spot> = beside.filter(is_first_side).map(|(_, from)| from).collect();
        let mut arrival = None;
        for (takes_any, &from) in
            [!is_matched, true].into_iter().flat_map(|any| waiting.iter().map(move |from| (any, from)))
        {
            position.lift(from);
            let is_goal = |spot| spot == goal_of[from] || takes_any && box_of[spot].is_floor();
            let end = macro_moves
                .explore(position, way, [(from, position.reached_sides(from))], None, |state| is_goal(state.spot));
            position.put_back(from);
            let work = macro_moves.states().len() + boxes.len();
            pace.spend(4 * work)?;
            wasted += if end.is_continue() { work as u64 } else { 0 };
            arrival = end.break_value().map(|end| (from, end));
            if arrival.is_some() || wasted > patience {
                break;
            }
        }
        let Some((from, end)) = arrival else { return Ok(None) };
        macro_moves.append_pushes(way, end, &mut pushes);
        // The box that was meant for this goal takes the one that is left.
        let (other, goal) = (box_of[end.spot], goal_of[from]);
        (goal_of[other], box_of[goal]) = (goal, other);
        (goal_of[from], box_of[end.spot]) = (Spot::WALL, Spot::WALL);
        *boxes.iter_mut().find(|spot| **spot == from).expect("a box is there") = end.spot;
        (squirrel, left) = (end.squirrel(layout), left - 1);
    }
}
