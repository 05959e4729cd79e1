//! The four objectives as one kind of number.

use std::ops::{Add, Mul, Sub};

use crate::solver::Objective;
use crate::solver::verdict::Rank;

/// What the objective counts first, in the high half, and its tie-break in the low half. Costs add and compare as
/// plain numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(pub(super) u64);

impl Cost {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const INFINITE: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) const fn new(major: u32, minor: u32) -> Self {
        Self((major as u64) << 32 | minor as u64)
    }

    #[inline(always)]
    pub(super) const fn major(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub(super) const fn minor(self) -> u32 {
        self.0 as u32
    }

    /// What a solution of this `rank` costs, in an objective that may or may not break ties.
    pub(super) fn of_rank((major, minor): Rank, objective: Objective) -> Self {
        Self::new(major as u32, if objective.breaks_ties() { minor as u32 } else { 0 })
    }

    pub(super) const fn rank(self) -> Rank {
        (self.major() as usize, self.minor() as usize)
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u32> for Cost {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: u32) -> Self {
        Self(self.0 * u64::from(count))
    }
}

/// What each kind of move costs. A push always adds one to what is counted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MoveCosts {
    pub(super) step: Cost,
    pub(super) push: Cost,
}

impl MoveCosts {
    pub(super) fn of(objective: Objective) -> Self {
        let (step, push) = match objective {
            Objective::Moves => (Cost::new(1, 0), Cost::new(1, 0)),
            Objective::MovesPushes => (Cost::new(1, 0), Cost::new(1, 1)),
            Objective::PushesMoves => (Cost::new(0, 1), Cost::new(1, 1)),
            Objective::Pushes | Objective::Any => (Cost::ZERO, Cost::new(1, 0)),
        };
        Self { step, push }
    }

    /// Counts what `objective` counts first, and breaks ties by the other count.
    pub(super) fn with_tie_break(objective: Objective) -> Self {
        Self::of(if objective.counts_pushes_first() { Objective::PushesMoves } else { Objective::MovesPushes })
    }

    /// What so many moves cost, of which so many are pushes.
    #[inline(always)]
    pub(super) fn total(self, moves: u32, pushes: u32) -> Cost {
        self.step * (moves - pushes) + self.push * pushes
    }

    /// Only then may all places of the squirrel within one region count as the same state.
    #[inline(always)]
    pub(super) fn walking_is_free(self) -> bool {
        self.step == Cost::ZERO
    }
}
