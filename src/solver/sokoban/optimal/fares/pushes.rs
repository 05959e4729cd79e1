//! The pushes that a lone box can make on its way from a start to a target, and the walks between any two.

use crate::grid::Direction;
use crate::search::{Lease, Stop};
use crate::sokoban::position::Scratch;
use crate::sokoban::{BySpot, Layout, Push, Reach, Sides, Spot, Way};

/// Longer than any walk. One push cannot follow another with this between them.
pub(super) const NO_WALK: u16 = u16::MAX;
/// There is a table of all pairs of pushes, and one of all pairs of spots.
const MAX_PUSHES: usize = 1500;
pub(super) const MAX_SPOTS: usize = 1000;

/// A box's spot with the squirrel's side of it, as an index. Sides that the squirrel can walk between are one place.
pub(super) type Place = usize;

#[derive(Debug)]
pub(super) struct PushGraph<'a> {
    pub(super) layout: &'a Layout,
    pub(super) pushes: Vec<Push>,
    /// For each push, where its box is before and after.
    pub(super) ends: Vec<[Place; 2]>,
    /// For each place, the numbers of the pushes that end there.
    pub(super) arrivals: Vec<Vec<usize>>,
    /// For each spot of a box, its place by the spot of the squirrel. Empty where no push starts or ends.
    places: BySpot<Vec<u16>>,
    /// A row for each push, with the fewest steps from it to each next one, and lastly to the end.
    walks: Vec<u16>,
    /// The same from the start.
    pub(super) first_walks: Vec<u16>,
    _lease: Lease,
}

impl<'a> PushGraph<'a> {
    /// The layout must have no more than [`MAX_SPOTS`].
    pub(super) fn new(scratch: &mut Scratch<'a>) -> Result<Self, Stop> {
        let layout = scratch.position.layout;
        let pushes = useful_pushes(scratch);
        if pushes.len() > MAX_PUSHES {
            return Err(Stop::TooLarge);
        }
        let entries = pushes.len().pow(2) + layout.len().pow(2);
        let mut graph = Self {
            _lease: scratch.pace.budget.lease(entries * size_of::<u16>() + layout.len() * 256)?,
            layout,
            ends: Vec::new(),
            arrivals: vec![Vec::new(); 4 * layout.len()],
            places: layout.table(Vec::new()),
            walks: vec![0; pushes.len() * (pushes.len() + 1)],
            first_walks: vec![NO_WALK; pushes.len() + 1],
            pushes,
        };
        let reach = &mut Reach::new(layout);
        for spot in layout.floor().take(layout.live_count()) {
            graph.places[spot] = places_of(layout, spot, reach);
            scratch.pace.spend(2 * layout.len())?;
        }
        for number in 0..graph.pushes.len() {
            let push = graph.pushes[number];
            let ends = [graph.place(push.from, push.behind(layout)), graph.place(push.to(layout), push.from)];
            graph.ends.push(ends);
            graph.arrivals[ends[1]].push(number);
            graph.measure_walks(number, reach);
            scratch.pace.spend(2 * (layout.len() + graph.pushes.len()))?;
        }
        Ok(graph)
    }

    /// Of a box on the live `spot`.
    #[inline]
    pub(super) fn place(&self, spot: Spot, squirrel: Spot) -> Place {
        self.places[spot][squirrel.index()].into()
    }

    #[inline]
    pub(super) fn walks_from(&self, push: usize) -> &[u16] {
        &self.walks[push * (self.end() + 1)..][..=self.end()]
    }

    /// The end of a solution is numbered like one more push. It follows any push onto a target without a step.
    pub(super) fn end(&self) -> usize {
        self.pushes.len()
    }

    /// Lengthens the walks to and from a push to what its own box makes them.
    fn measure_walks(&mut self, number: usize, reach: &mut Reach) {
        let (layout, push, end) = (self.layout, self.pushes[number], self.end());
        let steps = |reach: &Reach, spot| reach.steps_to(spot).map_or(NO_WALK, |steps| steps as u16);

        reach.explore(layout, push.behind(layout), |spot| spot == push.from);
        for (earlier, walk) in self.pushes.iter().zip(self.walks[number..].iter_mut().step_by(end + 1)) {
            *walk = steps(reach, earlier.from).max(*walk);
        }
        if layout.boxes.binary_search(&push.from).is_ok() {
            self.first_walks[number] = steps(reach, layout.squirrel);
        }

        let to = push.to(layout);
        reach.explore(layout, push.from, |spot| spot == to);
        let walks = &mut self.walks[number * (end + 1)..];
        walks[end] = if layout.is_target(to) { 0 } else { NO_WALK };
        for (next, walk) in self.pushes.iter().zip(walks) {
            // No box is where the squirrel has just been, and none can go where this one is.
            let is_possible = next.from != push.behind(layout) && next.to(layout) != to;
            *walk = if is_possible { steps(reach, next.behind(layout)).max(*walk) } else { NO_WALK };
        }
    }
}

/// Every solution is made of these.
fn useful_pushes(scratch: &mut Scratch) -> Vec<Push> {
    let Scratch { spare: position, macro_moves, .. } = scratch;
    let layout = position.layout;
    position.load([]);
    let can_finish = macro_moves.live_sides(position, Way::Push, &layout.targets).clone();
    let can_arise = macro_moves.live_sides(position, Way::Pull, &layout.boxes);
    let from_spot = |from: Spot| {
        let ahead = Sides::such_that(|side| can_finish[layout.step(from, side.opposite())].has(side));
        let sides = can_arise[from] & ahead;
        sides.members().map(move |side| Push { from, direction: side.opposite() })
    };
    layout.floor().take(layout.live_count()).flat_map(from_spot).collect()
}

/// The place of a lone box on `spot`, for each spot of the squirrel.
fn places_of(layout: &Layout, spot: Spot, reach: &mut Reach) -> Vec<u16> {
    let mut places = vec![0; layout.len()];
    for side in Direction::ALL {
        let beside = layout.step(spot, side);
        if beside.is_floor() && places[beside.index()] == 0 {
            reach.explore(layout, beside, |other| other == spot);
            for squirrel in reach.spots() {
                places[squirrel.index()] = 4 * spot.0 as u16 + side as u16;
            }
        }
    }
    places
}
