//! Which leg comes next.
//!
//! No kind of leg is best on all levels, and a mixture beats each. So they are drawn at random.

use fastrand::Rng;

use super::approach::Focus;
use super::loosen::{Looseness, Spread};
use crate::sokoban::{BySpot, Layout, Spot, Way};
use crate::solver::sokoban::any::fess::{Node, Tree};

/// The ends are stuck when so many legs in a row have not brought them closer.
const MAX_STALLS: u32 = 2;
/// When the ends differ in no more spots than these, each of them gains weight.
const MAX_GAP_TO_WEIGH: usize = 8;
const WEIGHT_OF_A_MISS: u32 = 2;

/// How often an attempt begins by pulling, and how often it loosens both ends.
const PERCENT_PULLING: u32 = 60;
const PERCENT_BOTH_ENDS: u32 = 15;
/// How often a leg that approaches may go on from the last on its side.
const PERCENT_RESUMING: u32 = 85;
const PERCENT_MEAN_SPREAD: u32 = 60;

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Loosen(Looseness, Spread),
    /// With the position to aim for.
    Approach(Focus, Node),
}

/// One search of an attempt.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) way: Way,
    pub(super) task: Task,
    /// A position of an earlier leg that it starts from.
    pub(super) resumes: Option<Node>,
}

impl Leg {
    /// Whether it starts from its end of the level, perhaps besides the position that it resumes.
    pub(super) fn starts_at_end(self) -> bool {
        self.resumes.is_none() || matches!(self.task, Task::Approach(..))
    }
}

#[derive(Debug)]
pub(super) struct Attempt {
    /// Of the next leg.
    way: Way,
    /// By [`Way`], the best position of the latest leg.
    bests: [Option<Node>; 2],
    /// How many of the next legs loosen.
    loosenings: u32,
    /// Whether the ends were stuck before. They are then loosened once more, from where they are.
    was_stuck: bool,
    /// The fewest spots in which the ends have differed since they were loosened, and the legs since then.
    gap: usize,
    stalls: u32,
    /// A spot that stays wrong mostly had to be dealt with first. So later legs may give it more weight.
    weighs_misses: bool,
    weights: BySpot<u32>,
}

fn is_drawn(percent: u32, random: &mut Rng) -> bool {
    random.u32(..100) < percent
}

impl Attempt {
    /// It begins by loosening the end that goes `way`, and now and then the other too.
    pub(super) fn new(way: Way, layout: &Layout, random: &mut Rng) -> Self {
        Self {
            way,
            bests: [None; 2],
            loosenings: 1 + u32::from(is_drawn(PERCENT_BOTH_ENDS, random)),
            was_stuck: false,
            gap: usize::MAX,
            stalls: 0,
            weighs_misses: random.bool(),
            weights: layout.table(0),
        }
    }

    /// One that follows an attempt that failed.
    pub(super) fn another(layout: &Layout, random: &mut Rng) -> Self {
        let way = if is_drawn(PERCENT_PULLING, random) { Way::Pull } else { Way::Push };
        Self::new(way, layout, random)
    }

    pub(super) fn weights(&self) -> &BySpot<u32> {
        &self.weights
    }

    /// `None` if the attempt is given up.
    pub(super) fn next_leg(&mut self, random: &mut Rng) -> Option<Leg> {
        if self.stalls == MAX_STALLS {
            if self.was_stuck {
                return None;
            }
            (self.was_stuck, self.loosenings, self.gap, self.stalls) = (true, 1, usize::MAX, 0);
        }
        let way = self.way;
        let (own, other) = (self.bests[way as usize], self.bests[way.opposite() as usize]);
        Some(match other.filter(|_| self.loosenings == 0) {
            Some(aim) => {
                let focus = [Focus::Regions, Focus::Openness, Focus::Distance, Focus::Access][random.usize(..4)];
                let resumes = own.filter(|_| is_drawn(PERCENT_RESUMING, random));
                Leg { way, task: Task::Approach(focus, aim), resumes }
            }
            None => {
                let looseness = if random.bool() { Looseness::Loops } else { Looseness::Room };
                let spread = if is_drawn(PERCENT_MEAN_SPREAD, random) { Spread::Mean } else { Spread::Nearest };
                Leg { way, task: Task::Loosen(looseness, spread), resumes: own }
            }
        })
    }

    /// Takes note of the `best` position of a leg that did not meet the other end.
    pub(super) fn end_leg(&mut self, leg: Leg, best: Node, tree: &Tree) {
        self.bests[leg.way as usize] = Some(best);
        self.way = leg.way.opposite();
        let Task::Approach(_, aim) = leg.task else {
            self.loosenings -= 1;
            return;
        };
        let wrong = differences(best, aim, tree);
        self.stalls = if wrong.len() < self.gap { 0 } else { self.stalls + 1 };
        self.gap = self.gap.min(wrong.len());
        if self.weighs_misses && wrong.len() <= MAX_GAP_TO_WEIGH {
            for spot in wrong {
                self.weights[spot] += WEIGHT_OF_A_MISS;
            }
        }
    }
}

/// The spots that have a box in only one of two positions.
fn differences(one: Node, other: Node, tree: &Tree) -> Vec<Spot> {
    let [one, other] = [one, other].map(|node| Vec::from_iter(tree.boxes(node)));
    let differs = |spot: &Spot| one.binary_search(spot).is_ok() != other.binary_search(spot).is_ok();
    one.iter().chain(&other).copied().filter(differs).collect()
}
