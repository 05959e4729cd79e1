//! A simulated player, after Jarušek and Pelánek's model of people as random walkers who are drawn to the goal.
//!
//! It sees dead squares and frozen boxes, but nothing deeper. It likes a push that brings a box nearer to a target,
//! dislikes positions that it has been in, and starts over when it is stuck or goes in circles.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::search::{Budget, Pace, Stop};
use crate::sokoban::{BoxMove, BySpot, Freeze, Layout, Reach, Spot, Way};

/// The player's tables, and the distances.
pub(super) const BYTES_A_SPOT: usize = Reach::BYTES_A_SPOT + size_of::<(u64, u32, Spot, Spot)>() + 2;
/// What a player who gives up counts for: somewhat more than those who only just win.
pub(super) const RESTARTS_ON_GIVING_UP: f64 = 500.0;
/// A player gives up after this many pushes, and ten more for each push of the solution.
const PATIENCE: usize = 3000;
/// A player starts over on coming back to positions of the same try this often.
const MOST_REPEATS: u32 = 3;
/// How strongly each earlier visit to a position puts the player off.
const AVERSION: i32 = 4;

/// How much work the players may do. More gives a steadier rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    Rough,
    Full,
}

/// How often a player starts over before it wins: a geometric mean over several, as many as the work allows.
pub(super) fn restarts(
    layout: &Layout,
    distances: &BySpot<u32>,
    solution_pushes: usize,
    precision: Precision,
    budget: &Budget,
) -> Result<f64, Stop> {
    let (most_players, most_work) = if precision == Precision::Full { (64, 12_000_000) } else { (8, 600_000) };
    let mut random = Rng::with_seed(1);
    let mut player = Player {
        layout,
        distances,
        keys: BySpot((0..layout.len()).map(|_| random.u64(..)).collect()),
        random,
        boxes: Vec::new(),
        has_box: layout.table(false),
        squirrel: layout.squirrel,
        key: 0,
        visits: FxHashMap::default(),
        reach: Reach::new(layout),
        freeze: Freeze::new(layout),
        pace: Pace::new(budget),
    };
    let patience = PATIENCE + 10 * solution_pushes;
    let _lease = budget.lease(patience.min(most_work as usize / 8) * 3 * size_of::<(u64, Visits)>())?;
    let (mut sum, mut players) = (0.0, 0);
    while players < most_players && player.pace.total < most_work {
        let restarts = player.play(patience, player.pace.total + most_work)?;
        sum += restarts.map_or(RESTARTS_ON_GIVING_UP, |count| RESTARTS_ON_GIVING_UP.min(count.into())).ln_1p();
        players += 1;
    }
    Ok((sum / f64::from(players)).exp_m1())
}

#[derive(Clone, Copy, Default)]
struct Visits {
    count: u32,
    /// The restarts before the latest.
    restarts: u32,
}

struct Player<'a> {
    layout: &'a Layout,
    /// The pushes to the nearest target.
    distances: &'a BySpot<u32>,
    /// Zobrist keys.
    keys: BySpot<u64>,
    random: Rng,
    boxes: Vec<Spot>,
    has_box: BySpot<bool>,
    squirrel: Spot,
    /// Of the boxes, relative to the start.
    key: u64,
    visits: FxHashMap<u64, Visits>,
    reach: Reach,
    freeze: Freeze,
    pace: Pace<'a>,
}

impl Player<'_> {
    /// The restarts of one player, or `None` if it runs out of `patience` pushes or reaches `last_work`.
    fn play(&mut self, patience: usize, last_work: u64) -> Result<Option<u32>, Stop> {
        self.visits.clear();
        self.restart();
        let (mut restarts, mut repeats) = (0, 0);
        for _ in 0..patience {
            let loose = self.boxes.iter().filter(|&&spot| !self.layout.is_target(spot)).count();
            if loose == 0 {
                return Ok(Some(restarts));
            }
            if self.pace.total >= last_work {
                break;
            }
            let choice = self.choose(loose);
            self.pace.spend(self.reach.spots().len() + 16 * self.boxes.len())?;
            if let Some((index, push)) = choice {
                let visits = self.visits.entry(self.key_after(push)).or_default();
                repeats += u32::from(visits.count > 0 && visits.restarts == restarts);
                *visits = Visits { count: visits.count + 1, restarts };
                (self.has_box[push.from], self.has_box[push.to]) = (false, true);
                (self.boxes[index], self.squirrel) = (push.to, push.from);
                self.key ^= self.keys[push.from] ^ self.keys[push.to];
            }
            if choice.is_none() || repeats >= MOST_REPEATS {
                (restarts, repeats) = (restarts + 1, 0);
                self.restart();
            }
        }
        Ok(None)
    }

    fn restart(&mut self) {
        self.has_box.set_all(&self.boxes, false);
        self.boxes.clone_from(&self.layout.boxes);
        self.has_box.set_all(&self.boxes, true);
        (self.squirrel, self.key) = (self.layout.squirrel, 0);
    }

    /// Of the boxes and the squirrel.
    fn key_after(&self, push: BoxMove) -> u64 {
        self.key ^ self.keys[push.from] ^ self.keys[push.to] ^ self.keys[push.from].rotate_left(1)
    }

    /// A box and its push, drawn in proportion to its appeal. A push that wins is always seen.
    fn choose(&mut self, loose: usize) -> Option<(usize, BoxMove)> {
        let (layout, has_box) = (self.layout, &self.has_box);
        self.reach.explore(layout, self.squirrel, |spot| has_box[spot]);
        let (mut chosen, mut total) = (None, 0.0);
        for (index, &from) in self.boxes.iter().enumerate() {
            for push in BoxMove::all(layout, Way::Push, from) {
                if has_box[push.to]
                    || !layout.is_live(push.to)
                    || self.reach.steps_to(push.room).is_none()
                    || self.freeze.is_deadlock(layout, push.to, |spot| spot == push.to || spot != from && has_box[spot])
                {
                    continue;
                }
                if loose == 1 && !layout.is_target(from) && layout.is_target(push.to) {
                    return Some((index, push));
                }
                let gain = f64::from(self.distances[from]) - f64::from(self.distances[push.to]);
                let visits = self.visits.get(&self.key_after(push)).map_or(0, |visits| visits.count);
                let appeal = gain.max(-20.0).exp() / f64::from(1 + visits).powi(AVERSION);
                total += appeal;
                if self.random.f64() * total <= appeal {
                    chosen = Some((index, push));
                }
            }
        }
        chosen
    }
}
