//! Searching a group of boxes alone on the board, to prove that it is stuck.
//!
//! Taking boxes away never makes a position harder, pushing or pulling. So a level is unsolvable if some of its boxes
//! cannot be pushed to targets, or, with no target to spare, if boxes on some of its targets cannot be pulled back to
//! where boxes start.

use rustc_hash::FxHashMap;

use super::{QuickDeadlocks, narrow};
use crate::search::{Budget, Pace, Stop};
use crate::sokoban::best_first::{Arrival, BestFirst, Ending, Heap, InHand, Look, Node, Policy, Shift, Via};
use crate::sokoban::{BoxMove, BySpot, Layout, Reach, Spot, UNREACHABLE, Way, box_distances};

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

/// One value serves any number of groups.
pub(crate) struct GroupSearch<'a> {
    layout: &'a Layout,
    way: Way,
    goals: Vec<Spot>,
    /// For a lone box, to the nearest goal.
    distances: BySpot<u32>,
    /// How many positions one search may look at.
    most_positions: u32,
    reach: Reach,
    /// Made by the first search.
    deadlocks: Option<QuickDeadlocks>,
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
        let goals = Vec::from_iter(goals);
        Self {
            layout,
            way,
            distances: box_distances(layout, way.opposite(), goals.iter().copied()),
            goals,
            most_positions,
            reach: Reach::new(layout),
            deadlocks: None,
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

    fn search(&mut self, start: &[Spot], aim: Aim) -> Result<Fate, Stop> {
        let Self { layout, way, most_positions, .. } = *self;
        let budget = self.pace.budget;
        let mut search = BestFirst::new(layout, start.len(), budget)?;
        let mut queue = Heap::new(budget)?;
        search.begin(start);
        for squirrel in if way == Way::Push { vec![layout.squirrel] } else { self.regions_around(start) } {
            queue.push(Arrival::start(0, squirrel))?;
        }
        let Self { goals, distances, reach, deadlocks, pace, .. } = self;
        let deadlocks = match deadlocks {
            Some(deadlocks) => deadlocks,
            None => deadlocks.insert(QuickDeadlocks::new(layout, way, goals, budget)?),
        };
        let mut approach = Approach { layout, way, aim, distances, reach, pace, expanded: 0, most_positions };
        Ok(match search.run(layout, &mut approach, &mut queue, deadlocks)? {
            Ending::Goal(last) => {
                let shifts = search.shifts_to(last);
                let back = |spot, &(_, shift): &(Node, Shift)| if spot == shift.to { shift.from } else { spot };
                Fate::Arrives(shifts.last().map(|(_, shift)| shifts.iter().rfold(shift.to, back)))
            }
            Ending::Exhausted => Fate::Stuck,
            Ending::Unfinished => Fate::Unknown,
        })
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

/// The policy that ranks a move by how far its box, or all the boxes, then have to go.
struct Approach<'a, 'b> {
    layout: &'a Layout,
    way: Way,
    aim: Aim,
    distances: &'a BySpot<u32>,
    reach: &'a mut Reach,
    pace: &'a mut Pace<'b>,
    expanded: u32,
    most_positions: u32,
}

impl Policy for Approach<'_, '_> {
    type Rank = u64;
    type Queue = Heap<u64>;

    fn pauses(&mut self, _: &Heap<u64>) -> Result<bool, Stop> {
        Ok(self.expanded > self.most_positions)
    }

    fn look(&mut self, hand: &InHand, _: Via) -> Result<Look, Stop> {
        let arrived = hand.boxes.iter().filter(|&&spot| self.distances[spot] == 0).count();
        if arrived == hand.boxes.len() || self.aim == Aim::OneBox && arrived > 0 {
            return Ok(Look::Goal);
        }
        self.pace.spend(self.layout.len() + 16 * hand.boxes.len())?;
        self.reach.explore(self.layout, hand.squirrel, |spot| hand.has_box[spot]);
        Ok(Look::Store(self.reach.lowest()))
    }

    fn expand(&mut self, hand: &InHand, parent: Node, _: Arrival<u64>, queue: &mut Heap<u64>) -> Result<(), Stop> {
        self.expanded += 1;
        let distance = |spot: Spot| u64::from(self.distances[spot]);
        let total: u64 = hand.boxes.iter().map(|&spot| distance(spot)).sum();
        for made in hand.boxes.iter().flat_map(|&from| BoxMove::all(self.layout, self.way, from)) {
            let BoxMove { from, to, room, squirrel, .. } = made;
            let is_legal = !hand.has_box[to] && !hand.has_box[room] && self.reach.steps_to(squirrel[0]).is_some();
            if is_legal && self.distances[to] != UNREACHABLE {
                let rank = match self.aim {
                    Aim::OneBox => distance(to),
                    Aim::AllBoxes => total + distance(to) - distance(from),
                };
                let side = self.layout.direction(from, squirrel[0]);
                queue.push(Arrival { rank, parent, via: Via::Shift(Shift { from, to, side }) })?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Board;
    use crate::sokoban::Pruning;

    #[test]
    fn the_shared_deadlock_tests_end_the_search_at_once() {
        // No dead square and no freezing shows that the first push is fatal: only the squirrel's side does.
        let puzzle = Board::sokoban(".@$      ").check().unwrap();
        let budget = Budget::unlimited();
        let layout = &Layout::new(&puzzle, Pruning::DEAD_SQUARES, &budget).unwrap().unwrap();
        let mut search = GroupSearch::new(layout, Way::Push, layout.targets.iter().copied(), 1, &budget);
        assert_eq!(search.is_stuck(&layout.boxes), Ok(true));
    }
}
