//! Walls that block the ways round the intended solution, and leave all its pushes possible.
//!
//! Only a new wall on a cell that a way round uses can block it. Where such a wall also blocks an intended walk, only
//! removing a wall or moving the squirrel can help. Most variants are dismissed by a way that is known already.

use std::sync::{Arc, Mutex, PoisonError};

use super::edit::{Edit, Piece, Variant};
use super::smallest::{Diagnosis, Flaw, smallest};
use super::{Closure, Enforcement, NoSuggestion, Search, Suggestion};
use crate::analysis::carry::MENDING;
use crate::analysis::shortcuts::{Bypass, ShortcutSearch, Sought};
use crate::analysis::{Verdict, squares};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::Budget;
use crate::sokoban::Push;
use crate::sokoban::route::{pushes, touched, walk_through};

/// What is blocked first. Few levels can rule out another order, so that counts only where there is no worse way round.
const WORST_KINDS: &[Bypass] = &[Bypass::FewerPushes, Bypass::IdleBox];
const EVERY_KIND: &[Bypass] = &[Bypass::FewerPushes, Bypass::IdleBox, Bypass::OtherOrder];
/// Where a box cannot be made to move, the fewest pushes may still be restored.
const ONLY_SHORTER: &[Bypass] = &[Bypass::FewerPushes];
/// The level gets so many rounds to show a way round.
const FIRST_ROUNDS: u32 = 2;
/// So many of the latest ways round are mended before a variant is searched.
const MOST_MENDED: usize = 3;

struct WaysRound<'a> {
    search: &'a Search<'a>,
    intended: Vec<Push<Cell>>,
    /// Where an intended push needs floor.
    is_needed: Grid<bool>,
    /// Those that are to be blocked.
    kinds: &'a [Bypass],
    known: Mutex<Vec<Arc<Way>>>,
}

/// A way round, with the variant in which it was found.
struct Way {
    puzzle: Puzzle,
    steps: Arc<[Step]>,
    pushes: Vec<Push<Cell>>,
}

impl Way {
    fn new(puzzle: &Puzzle, steps: Arc<[Step]>) -> Arc<Self> {
        Arc::new(Self { puzzle: puzzle.clone(), pushes: pushes(puzzle, &steps), steps })
    }
}

pub(super) fn enforce(search: &Search, intended: &[Step], budget: &Budget) -> Result<Vec<Suggestion>, NoSuggestion> {
    let level = search.site.level;
    let first_look = &budget.part(0.5);
    let mut shortcuts = ShortcutSearch::new(level, intended, search.level.verdict.clone());
    let mut find = |kind| (0..FIRST_ROUNDS).find_map(|round| shortcuts.seek(kind, round, first_look).steps());
    let block = |kinds, ways: &[Option<Arc<[Step]>>], budget: &Budget| {
        let known = ways.iter().flatten().map(|steps| Way::new(level, steps.clone())).collect();
        smallest(search, &WaysRound::new(search, intended, kinds, known), budget)
    };
    let ways = [Bypass::FewerPushes, Bypass::IdleBox].map(&mut find);
    Ok(match ways {
        [None, None] => {
            let other_order = find(Bypass::OtherOrder).ok_or(NoSuggestion::NoWayRound)?;
            block(EVERY_KIND, &[Some(other_order)], budget)
        }
        [Some(_), Some(_)] => {
            let list = block(WORST_KINDS, &ways, &budget.part(0.5));
            if list.is_empty() { block(ONLY_SHORTER, &ways[..1], budget) } else { list }
        }
        _ => block(WORST_KINDS, &ways, budget),
    })
}

impl<'a> WaysRound<'a> {
    fn new(search: &'a Search<'a>, intended: &[Step], kinds: &'a [Bypass], known: Vec<Arc<Way>>) -> Self {
        let (size, intended) = (search.site.level.board().size(), pushes(search.site.level, intended));
        let mut is_needed = Grid::filled(size, false);
        for push in &intended {
            let ends = [push.direction, push.direction.opposite()].map(|direction| size.step(push.from, direction));
            for cell in ends.into_iter().flatten() {
                is_needed[cell] = true;
            }
        }
        Self { search, intended, is_needed, kinds, known: Mutex::new(known) }
    }

    /// The latest comes first.
    fn known(&self) -> Vec<Arc<Way>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).iter().rev().cloned().collect()
    }

    /// The known ways whose pushes can still be made in `puzzle`.
    fn open_in(&self, puzzle: &Puzzle, budget: &Budget) -> impl Iterator<Item = Vec<Step>> {
        self.known().into_iter().filter_map(|way| walk_through(puzzle, &way.pushes, budget).ok()?)
    }

    /// The edits that may give the intended solution its walks back.
    fn openings(&self) -> Vec<Edit> {
        let (site, first) = (&self.search.site, self.intended[0]);
        let behind = site.level.board().size().step(first.from, first.direction.opposite());
        let head_start = behind.map(|to| Edit::Move { piece: Piece::Squirrel, from: site.level.mover(), to });
        site.inner_walls.iter().copied().map(Edit::RemoveWall).chain(head_start).collect()
    }
}

impl Flaw for WaysRound<'_> {
    const MOST_PARENTS: usize = usize::MAX;

    fn remedies(&self, puzzle: &Puzzle, budget: &Budget) -> Vec<Edit> {
        if let Ok(None) = walk_through(puzzle, &self.intended, budget) {
            return self.openings();
        }
        let walls_across = |way: Vec<Step>| {
            let is_used = touched(puzzle, &way);
            let is_free = |&cell: &Cell| squares(puzzle)[cell] == Square::FLOOR && !self.is_needed[cell];
            let cells = self.search.site.floor.iter().copied().filter(|&cell| is_used[cell]);
            Vec::from_iter(cells.filter(is_free).map(Edit::AddWall))
        };
        self.open_in(puzzle, budget).map(walls_across).min_by_key(Vec::len).unwrap_or_default()
    }

    fn examine(&self, Variant { edits, puzzle }: Variant, round: u32, budget: &Budget) -> Diagnosis {
        let Ok(Some(intended)) = walk_through(&puzzle, &self.intended, budget) else {
            return Diagnosis::Flawed { severity: 1 };
        };
        if self.open_in(&puzzle, budget).next().is_some() {
            return Diagnosis::Flawed { severity: 0 };
        }
        let mut verdict = Verdict::default();
        if edits.iter().all(|edit| matches!(edit, Edit::AddWall(_))) {
            verdict.take_bounds(&self.search.level.verdict);
        }

        for way in self.known().iter().take(MOST_MENDED) {
            verdict.adapt(&puzzle, (&way.puzzle, &way.steps), MENDING, budget);
        }
        let mut shortcuts = ShortcutSearch::new(&puzzle, &intended, verdict);
        let mut is_proved = true;
        for &kind in self.kinds {
            let sought = shortcuts.seek(kind, round, budget);
            if let Some(way) = sought.steps() {
                self.known.lock().unwrap_or_else(PoisonError::into_inner).push(Way::new(&puzzle, way));
                return Diagnosis::Flawed { severity: 0 };
            }
            is_proved &= *sought == Sought::RuledOut;
        }

        let is_partial = self.kinds == ONLY_SHORTER && shortcuts.seek(Bypass::IdleBox, round, budget).steps().is_some();
        let closure = if is_partial {
            Closure::Partly
        } else if is_proved && self.kinds != ONLY_SHORTER {
            Closure::Proved
        } else {
            Closure::Unproved
        };
        let verdict = shortcuts.into_verdict();
        let enforcement = Some(Enforcement { steps: intended.into(), closure });
        let suggestion = Suggestion { enforcement, ..Suggestion::new(edits, puzzle, verdict) };
        if is_proved { Diagnosis::Cured(suggestion) } else { Diagnosis::Undecided(Some(suggestion)) }
    }
}
