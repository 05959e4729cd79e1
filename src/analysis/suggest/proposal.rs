//! Which variant a climb tries next: a good one with one edit more, or with one replaced.
//!
//! Solving a variant takes far longer than guessing at it, so several are drawn and the most promising is
//! taken. A guess only decides what is tried, and never becomes a figure.

use std::sync::Arc;

use fastrand::Rng;

use super::edit::{Edit, Piece, Site, Variant};
use super::population::{Member, Population, Record};
use crate::analysis::unhindered::Unhindered;
use crate::analysis::{Count, is_open, squares};
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Square};
use crate::search::{Budget, MILLISECOND, Pace, Stop, Work};
use crate::sokoban::route::touched;
use crate::sokoban::{Freeze, Layout, Pruning};

/// How often the level itself is varied. Once most of its single edits are tried, such turns cost next to nothing.
const FRESH_START: f64 = 0.25;
/// How often one of the best variants of some size is varied, as hill-climbing would, in place of a leader.
const BY_SIZE: f64 = 0.5;
/// How often a variant that gains nothing is varied: at the least, and at the most while there are few leaders.
const LEAST_FOOTHOLDS: f64 = 0.05;
const MOST_FOOTHOLDS: f64 = 0.6;
/// How often a variant is passed over for the next best.
const PASSING_OVER: f64 = 0.5;
/// How often an edit is taken back although there is room for another.
const TAKING_BACK: f64 = 0.15;
/// How often the new edit is one that has gained elsewhere, and how often it is near to the one taken back.
const BORROWING: f64 = 0.15;
const NUDGING: f64 = 0.15;
/// How often two edits are drawn at once. One may be lost without the other, such as a wall that needs a box moved.
const PAIRS: f64 = 0.15;
/// A trial chooses among one edit or pair for so much of its parent's cost, within these bounds.
const WORK_A_DRAW: Work = MILLISECOND / 4;
const WORK_A_PAIR: Work = MILLISECOND / 32;
const FEWEST_DRAWS: Work = 8;
const MOST_DRAWS: Work = 128;
const MOST_PAIRS: Work = 1024;
/// How often a piece moves no farther than a few cells, which more often leaves a large level solvable.
const SHORT_MOVES: f64 = 0.3;
const SHORT_MOVE: isize = 2;
/// The chance that is given to an edit of leaving a level solvable, before it has been tried.
const FIRST_CHANCE: f64 = 0.4;
/// What an untried edit is hoped to gain beyond the boxes' distances, in pushes.
const HOPE: f64 = 3.0;
/// Boxes are matched to targets only if that takes no more distances than this.
const MOST_DISTANCES: usize = 100_000;

/// A variant to start from, and the edits that are kept of it.
pub(super) struct Base {
    pub(super) parent: Arc<Member>,
    pub(super) edits: Vec<Edit>,
    taken_back: Option<Edit>,
}

impl Base {
    pub(super) fn of(parent: Arc<Member>, edits: Vec<Edit>) -> Self {
        Self { parent, edits, taken_back: None }
    }

    /// One with room for another edit.
    pub(super) fn draw(population: &Population, most_edits: usize, random: &mut Rng) -> Self {
        let leaders = population.leaders();
        let rank = std::iter::repeat_with(|| random.f64()).take_while(|&draw| draw < PASSING_OVER).count();
        let footholds = &population.footholds;
        let foothold_share = (MOST_FOOTHOLDS / (1 + leaders.len()) as f64).max(LEAST_FOOTHOLDS);
        let parent = if random.f64() < FRESH_START {
            &population.level
        } else if !footholds.is_empty() && random.f64() < foothold_share {
            &footholds[random.usize(..footholds.len())]
        } else if leaders.is_empty() || random.f64() < BY_SIZE {
            population.of_size(random.usize(..most_edits), rank).unwrap_or(&population.level)
        } else {
            &leaders[rank % leaders.len()]
        };
        let mut base = Self::of(parent.clone(), parent.edits().to_vec());
        while base.edits.len() >= most_edits || !base.edits.is_empty() && random.f64() < TAKING_BACK {
            base.taken_back = Some(base.edits.remove(random.usize(..base.edits.len())));
        }
        base
    }
}

/// What may be added to a base. The default adds nothing.
#[derive(Default)]
pub(super) struct Proposal {
    pub(super) edits: Vec<Edit>,
    /// That the result is solvable.
    chance: f64,
    /// What it has gained on other bases.
    known_gain: Option<f64>,
}

/// Draws edits at random.
pub(super) struct Proposer<'a> {
    site: &'a Site<'a>,
    boxes: Vec<Cell>,
    targets: Vec<Cell>,
    pub(super) random: Rng,
}

impl<'a> Proposer<'a> {
    pub(super) fn new(site: &'a Site<'a>, seed: u64) -> Self {
        Self { site, boxes: site.pieces(Piece::Box), targets: site.pieces(Piece::Target), random: Rng::with_seed(seed) }
    }

    /// Some proposals for `base`, which has room for so many `spare` edits. They need not fit.
    pub(super) fn draw(&mut self, base: &Base, spare: usize, population: &Population) -> Vec<Proposal> {
        let draws_pairs = spare > 1 && self.random.f64() < PAIRS;
        let count = if draws_pairs {
            (base.parent.cost / WORK_A_PAIR).clamp(FEWEST_DRAWS, MOST_PAIRS)
        } else {
            // The boldest edits seldom leave a level solvable, so few draws are as likely as many.
            let most = (base.parent.cost / WORK_A_DRAW).clamp(FEWEST_DRAWS, MOST_DRAWS);
            (most as f64).powf(self.random.f64()).round() as Work
        };
        let chance = |&edit: &Edit| {
            let Record { trials, solvable, .. } = population.record(edit);
            (f64::from(solvable) + FIRST_CHANCE) / f64::from(trials + 1)
        };
        let mut proposal = || {
            let mut edits = vec![self.edit(base, population)?];
            let mut known_gain = population.record(edits[0]).gain;
            if draws_pairs {
                edits.push(self.edit(base, population)?);
                known_gain = None;
            }
            Some(Proposal { chance: edits.iter().map(chance).product(), edits, known_gain })
        };
        (0..count).filter_map(|_| proposal()).collect()
    }

    fn edit(&mut self, base: &Base, population: &Population) -> Option<Edit> {
        let draw = self.random.f64();
        if draw < BORROWING && !population.gainful.is_empty() {
            return self.random.choice(&population.gainful).copied();
        }
        if let Some(Edit::Move { piece, from, to }) = base.taken_back.filter(|_| draw > 1.0 - NUDGING) {
            return self.nudged(piece, from, to);
        }
        let (random, site) = (&mut self.random, self.site);
        let anywhere = *random.choice(&site.floor)?;
        let (piece, from) = match random.u32(..20) {
            0..8 => (Piece::Box, *random.choice(&self.boxes)?),
            8..14 => (Piece::Target, *random.choice(&self.targets)?),
            14..17 => return Some(Edit::AddWall(anywhere)),
            17..19 => return random.choice(&site.inner_walls).copied().map(Edit::RemoveWall),
            _ => (Piece::Squirrel, site.level.mover()),
        };
        let to = if random.f64() < SHORT_MOVES { self.near(from, SHORT_MOVE)? } else { anywhere };
        Some(Edit::Move { piece, from, to })
    }

    /// A cell up to `reach` rows and columns from `cell`.
    fn near(&mut self, cell: Cell, reach: isize) -> Option<Cell> {
        let shift = (self.random.isize(-reach..=reach), self.random.isize(-reach..=reach));
        self.site.level.board().size().shifted(cell, shift)
    }

    /// The same move to a cell nearby, or of another such piece to the same cell.
    fn nudged(&mut self, piece: Piece, from: Cell, to: Cell) -> Option<Edit> {
        if self.random.bool() && piece != Piece::Squirrel {
            let others = if piece == Piece::Box { &self.boxes } else { &self.targets };
            return Some(Edit::Move { piece, from: *self.random.choice(others)?, to });
        }
        Some(Edit::Move { piece, from, to: self.near(to, 1)? })
    }
}

/// Whether `edit` leaves the fewest pushes of `parent` as they are, or lowers them, when it is all that is changed.
pub(super) fn cannot_lengthen(edit: Edit, parent: &Member) -> bool {
    let puzzle = &parent.suggestion.puzzle;
    match edit {
        Edit::RemoveWall(_) => true,
        Edit::AddWall(cell) => {
            parent.suggestion.verdict.solution(Count::Pushes).is_some_and(|steps| !touched(puzzle, steps)[cell])
        }
        Edit::Move { .. } => false,
    }
}

/// Whether `edit` only lets the squirrel of `variant` start elsewhere in its region.
pub(super) fn is_only_a_walk(edit: Edit, variant: &Variant) -> bool {
    let Edit::Move { piece: Piece::Squirrel, from, to } = edit else { return false };
    squares(&variant.puzzle).flood([to], |square| is_open(square) && !square.has(Square::BOX))[from]
}

impl Proposal {
    /// How much it is worth trying, if it adds so many `unhindered` pushes.
    pub(super) fn promise(&self, unhindered: f64) -> f64 {
        self.chance * self.known_gain.unwrap_or(unhindered + HOPE)
    }
}

/// The pushes that the boxes need alone, each to a target of its own. `None` if the level is lost at a glance.
pub(super) fn unhindered_pushes(puzzle: &Puzzle, budget: &Budget) -> Result<Option<f64>, Stop> {
    const WORK_A_CELL: usize = 8;
    let mut pace = Pace::new(budget);
    pace.spend(WORK_A_CELL * puzzle.board().size().area())?;
    let Some(layout) = &Layout::new(puzzle, Pruning::DEAD_SQUARES, budget)? else { return Ok(None) };
    if Freeze::new(layout).at_start(layout).iter().any(|&spot| !layout.is_target(spot)) {
        return Ok(None);
    }
    let distances = layout.targets.len() * layout.len();
    if distances > MOST_DISTANCES {
        return Ok(Some(0.0));
    }
    pace.spend(2 * distances)?;
    let unhindered = Unhindered::new(layout);
    let total = unhindered.pushes(&layout.boxes, &mut pace)?;
    Ok((total < unhindered.unreachable as i32).then_some(f64::from(total)))
}
