//! Progress as the steps of a plan that are done.

use super::tables::{PlanFeatures, PlanTables};
use crate::search::{Pace, Stop};
use crate::sokoban::position::{GoalTables, Position};
use crate::sokoban::{BySpot, Layout, Spot};
use crate::solver::sokoban::any::fess::{Floor, Forecast, Guide, Standing};
use crate::solver::sokoban::any::frontier::Features;
use crate::solver::sokoban::any::rank::Rank;

#[derive(Debug)]
pub(crate) struct PlanGuide<'a> {
    plan: PlanTables<'a>,
    tables: &'a GoalTables,
    sorts_by_hotspots: bool,
    /// For each live spot, the hotspots that a box there would make with the position's boxes.
    hotspots: BySpot<u16>,
    /// Of the position.
    now: PlanFeatures,
    floor: Floor,
    total_hotspots: u32,
    /// The lifted box's row of hotspots, and the hotspots among the other boxes.
    lifted: (&'a [u8], u32),
}

impl<'a> PlanGuide<'a> {
    pub(crate) fn new(plan: PlanTables<'a>, tables: &'a GoalTables, sorts_by_hotspots: bool, layout: &Layout) -> Self {
        Self {
            plan,
            tables,
            sorts_by_hotspots,
            hotspots: layout.table(0),
            now: PlanFeatures::default(),
            floor: Floor::default(),
            total_hotspots: 0,
            lifted: (&[], 0),
        }
    }
}

impl Guide for PlanGuide<'_> {
    fn enter(&mut self, position: &Position, floor: Floor, pace: &mut Pace) -> Result<Standing, Stop> {
        self.now = self.plan.enter(position);
        self.floor = floor;
        self.hotspots.fill(0);
        for &spot in position.boxes() {
            for (hotspots, &count) in self.hotspots.iter_mut().zip(self.tables.hotspots_at(spot)) {
                *hotspots += u16::from(count);
            }
        }
        self.total_hotspots = position.boxes().iter().map(|&spot| u32::from(self.hotspots[spot])).sum::<u32>() / 2;
        pace.spend(position.layout.len() * (1 + position.boxes().len() / 16))?;

        let (PlanFeatures { progress, out_of_plan, .. }, Floor { regions, loops }) = (self.now, floor);
        let features = if self.sorts_by_hotspots {
            let rough_hotspots = (2 * self.total_hotspots).isqrt() / 2;
            Features::of([u32::MAX - progress, out_of_plan, regions, loops, rough_hotspots])
        } else {
            Features::of([u32::MAX - progress, out_of_plan, regions])
        };
        let merit = Rank(0).high(progress, 16).low(out_of_plan, 16).low(regions, 16).low(loops, 16);
        Ok(Standing { features, context: [progress, regions, out_of_plan], merit })
    }

    fn lift(&mut self, _: &Position, from: Spot) {
        self.plan.lift(from);
        self.lifted = (self.tables.hotspots_at(from), self.total_hotspots - u32::from(self.hotspots[from]));
    }

    #[inline]
    fn rate(&mut self, _: &Position, to: Spot, squirrel: Spot, Floor { regions, loops }: Floor) -> Forecast {
        let PlanFeatures { progress, out_of_plan, distance } = self.plan.rate(to, squirrel);
        let (with_lifted, others) = self.lifted;
        let hotspots =
            others + u32::from(self.hotspots[to]) - with_lifted.get(to.index()).map_or(0, |&count| count.into());
        let rank = Rank(0).low(out_of_plan, 5).low(regions, 6).high(progress, 9).low(loops, 6);
        let keeps = progress >= self.now.progress;
        let is_harmless = keeps && regions <= self.floor.regions;
        let helps = [
            progress > self.now.progress,
            keeps && regions < self.floor.regions,
            is_harmless && loops < self.floor.loops,
            is_harmless && out_of_plan < self.now.out_of_plan,
            is_harmless && hotspots < self.total_hotspots,
        ];
        Forecast { rank: rank.low(hotspots, 8).low(distance, 11), helps }
    }
}
