//! Searching a group of boxes alone on the board, to prove that it is stuck.
//!
//! Taking boxes away never makes a position harder, pushing or pulling. So a level is unsolvable if some of its boxes
//! cannot be pushed to targets, or, with no target to spare, if boxes on some of its targets cannot be pulled back to
//! where boxes start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::narrow;
use crate::grid::Direction;
use crate::search::{Arena, Budget, Pace, StateStore, Stop, path_to};
use crate::sokoban::{BoxMove, BySpot, Freeze, Layout, Packer, Reach, Spot, UNREACHABLE, Way, box_distances};

/// What a search tries to bring to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    OneBox,
    AllBoxes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    /// With the first place of the box that moved last, if any did.
    Arrives(Option<Spot>),
    Stuck,
    Unknown,
}

/// The parent's number, and the box's spot with the squirrel's side of it.
type Arrival = (u32, Spot, u8);

/// One value serves any number of groups.
pub(crate) struct GroupSearch<'a> {
    layout: &'a Layout,
    way: Way,
    /// For a lone box, to the nearest goal.
    distances: BySpot<u32>,
    /// How many positions one search may look at.
    most_positions: u32,
    reach: Reach,
    freeze: Freeze,
    has_box: BySpot<bool>,
    pace: Pace<'a>,
}

impl<'a> GroupSearch<'a> {
    /// Pushing starts with the layout's squirrel, and its goals must be targets. Pulling starts with it anywhere.
    pub(crate) fn new(
        layout: &'a Layout,
        way: Way,
        goals: impl IntoIterator<Item = Spot>,
        most_positions: u32,
        budget: &'a Budget,
    ) -> Self {
        Self {
            layout,
            way,
            distances: box_distances(layout, way.opposite(), goals),
            most_positions,
            reach: Reach::new(layout),
            freeze: Freeze::new(layout),
            has_box: layout.table(false),
            pace: Pace::new(budget),
        }
    }

    /// Whether it is proved that `boxes`, in ascending order, cannot all be on goals at once.
    pub(crate) fn is_stuck(&mut self, boxes: &[Spot]) -> Result<bool, Stop> {
        Ok(self.search(boxes, Aim::AllBoxes)? == Fate::Stuck)
    }

    /// Takes away each box that can get to a goal, until none of the rest can. Gives those, if there are any.
    pub(crate) fn stuck_part(&mut self, boxes: &[Spot]) -> Result<Option<Vec<Spot>>, Stop> {
        let mut boxes = Vec::from_iter(boxes.iter().copied().filter(|&spot| self.distances[spot] > 0));
        if let Some(&lost) = boxes.iter().find(|&&spot| self.distances[spot] == UNREACHABLE) {
            return Ok(Some(vec![lost]));
        }
        while let Some(&nearest) = boxes.iter().min_by_key(|&&spot| self.distances[spot]) {
            let gone = match self.search(&boxes, Aim::OneBox)? {
                Fate::Stuck => return Ok(Some(boxes)),
                Fate::Arrives(spot) => spot.unwrap_or(nearest),
                // Any box may be taken away, and fewer are quicker to search.
                Fate::Unknown => nearest,
            };
            boxes.retain(|&spot| spot != gone);
        }
        Ok(None)
    }

    /// A stuck group of one of `boxes` and its nearest neighbours, with no more than `largest` in all. Small groups
    /// come first, and a box is given up once its group is too large to search.
    pub(crate) fn stuck_cluster(&mut self, boxes: &[Spot], largest: usize) -> Result<Option<Vec<Spot>>, Stop> {
        let nearest_first = |&centre: &Spot| {
            self.reach.explore(self.layout, centre, |_| false);
            Vec::from_iter(
                self.reach.spots().iter().copied().filter(|spot| boxes.binary_search(spot).is_ok()).take(largest),
            )
        };
        let (mut clusters, mut tried) = (Vec::from_iter(boxes.iter().map(nearest_first)), FxHashMap::default());
        for size in 2..=largest {
            for cluster in std::mem::take(&mut clusters).into_iter().filter(|cluster| cluster.len() >= size) {
                let mut group = cluster[..size].to_vec();
                group.sort();
                let fate = tried.get(&group).copied().map_or_else(|| self.search(&group, Aim::AllBoxes), Ok)?;
                match fate {
                    Fate::Stuck => return Ok(Some(group)),
                    Fate::Arrives(_) => clusters.push(cluster),
                    Fate::Unknown => {}
                }
                tried.insert(group, fate);
            }
        }
        Ok(None)
    }

    /// Leaves out of a stuck group each box without which it is still stuck. A limit leaves it larger.
    pub(crate) fn narrow(&mut self, boxes: &mut Vec<Spot>) -> Result<(), Stop> {
        narrow(boxes, |rest| self.is_stuck(rest))
    }

    /// Best first, by how far the nearest box or all of them have to go.
    fn search(&mut self, start: &[Spot], aim: Aim) -> Result<Fate, Stop> {
        let (layout, budget) = (self.layout, self.pace.budget);
        let mut packer = Packer::new(layout, start.len());
        let (mut positions, mut arrivals) = (StateStore::new(packer.words(), budget)?, Arena::new(1, budget)?);
        let (mut queue, mut lease) = (BinaryHeap::<Reverse<(u64, Arrival)>>::new(), budget.lease(0)?);
        let mut squirrels = if self.way == Way::Push { vec![layout.squirrel] } else { self.regions_around(start) };
        let mut boxes = start.to_vec();
        loop {
            let (squirrel, arrival) = if let Some(squirrel) = squirrels.pop() {
                (squirrel, None)
            } else if let Some(Reverse((_, (parent, from, side)))) = queue.pop() {
                let made = BoxMove::new(layout, self.way, from, Direction::ALL[usize::from(side)]);
                packer.unpack(positions.key(parent), &mut boxes);
                boxes.retain(|&spot| spot != from);
                boxes.insert(boxes.partition_point(|&spot| spot < made.to), made.to);
                (made.squirrel[1], Some((parent, [from, made.to])))
            } else {
                return Ok(Fate::Stuck);
            };
            let distances = boxes.iter().map(|&spot| u64::from(self.distances[spot]));
            let (nearest, total) = (distances.clone().min().unwrap_or(0), distances.sum::<u64>());
            if total == 0 || aim == Aim::OneBox && nearest == 0 {
                let earlier = |(parent, _)| path_to(parent, |node| arrivals[node]);
                let back = |spot, [from, to]: [Spot; 2]| if spot == to { from } else { spot };
                return Ok(Fate::Arrives(arrival.map(|last| earlier(last).into_iter().rfold(last.1[0], back))));
            }
            self.pace.spend(layout.len() + 16 * boxes.len())?;
            self.has_box.set_all(&boxes, true);
            let is_frozen = arrival.is_some_and(|(_, [_, to])| {
                self.way == Way::Push && self.freeze.is_deadlock(layout, to, |spot| self.has_box[spot])
            });
            self.reach.explore(layout, squirrel, |spot| self.has_box[spot]);
            let name = self.reach.spots().iter().fold(squirrel, |least, &spot| least.min(spot));
            let stored = positions.insert(packer.pack(&boxes, name));
            if let Ok((node, true)) = stored {
                for made in boxes.iter().filter(|_| !is_frozen).flat_map(|&from| BoxMove::all(layout, self.way, from)) {
                    let distance = self.distances[made.to];
                    let is_free = !self.has_box[made.to] && !self.has_box[made.room];
                    if is_free && distance != UNREACHABLE && self.reach.steps_to(made.squirrel[0]).is_some() {
                        let estimate = match aim {
                            Aim::OneBox => u64::from(distance),
                            Aim::AllBoxes => total + u64::from(distance) - u64::from(self.distances[made.from]),
                        };
                        let side = layout.direction(made.from, made.squirrel[0]);
                        queue.push(Reverse((estimate, (node, made.from, side as u8))));
                    }
                }
            }
            self.has_box.set_all(&boxes, false);
            if stored?.1 && arrivals.push(&[arrival])? >= self.most_positions {
                return Ok(Fate::Unknown);
            }
            lease.resize(queue.capacity() * size_of::<(u64, Arrival)>())?;
        }
    }

    /// A spot in each region that `boxes` leave free.
    fn regions_around(&mut self, boxes: &[Spot]) -> Vec<Spot> {
        let (mut is_done, mut regions) = (self.layout.marks(boxes), Vec::new());
        for start in self.layout.floor() {
            if !is_done[start] {
                self.reach.explore(self.layout, start, |spot| is_done[spot]);
                is_done.set_all(self.reach.spots(), true);
                regions.push(start);
            }
        }
        regions
    }
}
