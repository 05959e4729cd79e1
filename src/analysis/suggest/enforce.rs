//! Walls that block the ways round the intended solution, and leave all its pushes possible.
//!
//! Only a new wall on a cell that a way round uses can block it. Where such a wall also blocks an intended walk, only
//! removing a wall or moving the squirrel can help. Most variants are dismissed by a way that is known already.

use std::sync::{Arc, Mutex, PoisonError};

use super::edit::{Edit, Piece, Variant};
use super::smallest::{Diagnosis, Flaw, smallest};
use super::{Enforcement, NoSuggestion, Search, Suggestion};
use crate::analysis::carry::MENDING;
use crate::analysis::shortcuts::{ShortcutSearch, Sought};
use crate::analysis::{Verdict, squares};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::Budget;
use crate::sokoban::Push;
use crate::sokoban::route::{pushes, touched, walk_through};

/// The level gets so many rounds to show a way round.
const FIRST_ROUNDS: u32 = 2;
/// So many of the latest ways round are mended before a variant is searched.
const MOST_MENDED: usize = 3;

struct WaysRound<'a> {
    search: &'a Search<'a>,
    intended: Vec<Push<Cell>>,
    /// Where an intended push needs floor.
    is_needed: Grid<bool>,
    /// Another order is a way round only where there is no worse one, since few levels can rule it out.
    counts_order: bool,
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
    let mut way = (0..FIRST_ROUNDS).find_map(|round| shortcuts.seek_saving(round, first_look));
    let counts_order = way.is_none();
    if counts_order {
        way = (0..FIRST_ROUNDS).find_map(|round| shortcuts.seek_order(round, first_look));
    }
    let known = Mutex::new(vec![Way::new(level, way.ok_or(NoSuggestion::NoWayRound)?)]);

    let size = level.board().size();
    let intended = pushes(level, intended);
    let mut is_needed = Grid::filled(size, false);
    for push in &intended {
        let ends = [push.direction, push.direction.opposite()].map(|direction| size.step(push.from, direction));
        for cell in ends.into_iter().flatten() {
            is_needed[cell] = true;
        }
    }
    Ok(smallest(search, &WaysRound { search, intended, is_needed, counts_order, known }, budget))
}

impl WaysRound<'_> {
    /// The latest comes first.
    fn known(&self) -> Vec<Arc<Way>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).iter().rev().cloned().collect()
    }

    /// The known ways whose pushes can still be made in `puzzle`.
    fn open_in<'a>(&'a self, puzzle: &'a Puzzle, budget: &'a Budget) -> impl Iterator<Item = Vec<Step>> + 'a {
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
        let mut way = shortcuts.seek_saving(round, budget);
        if self.counts_order && way.is_none() {
            way = shortcuts.seek_order(round, budget);
        }
        if let Some(way) = way {
            self.known.lock().unwrap_or_else(PoisonError::into_inner).push(Way::new(&puzzle, way));
            return Diagnosis::Flawed { severity: 0 };
        }

        let (found, verdict) = shortcuts.into_findings();
        let is_ruled_out = |sought: &Sought| *sought == Sought::RuledOut;
        let is_proved = is_ruled_out(&found.fewer_pushes)
            && is_ruled_out(&found.idle_box)
            && (!self.counts_order || is_ruled_out(&found.other_order));
        let enforcement = Some(Enforcement { steps: intended.into(), is_proved });
        let suggestion = Suggestion { enforcement, ..Suggestion::new(edits, puzzle, verdict) };
        if is_proved { Diagnosis::Cured(suggestion) } else { Diagnosis::Undecided(Some(suggestion)) }
    }
}
