//! Edits that would improve a Sokoban level. `docs/internals/analysis.md` explains the methods.
//!
//! | module | its job |
//! |---|---|
//! | `edit` | the edits, and the levels that they make |
//! | `climb`, `population`, `proposal` | longer or harder: judging a variant, those judged so far, and the next to try |
//! | `smallest` | the fewest edits that remove a flaw |
//! | `enforce`, `repair` | the two flaws: a way round the intended solution, and no solution at all |

mod climb;
mod edit;
mod enforce;
mod population;
mod proposal;
mod repair;
mod smallest;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

pub(crate) use edit::Edit;
#[cfg(feature = "gui")]
pub(crate) use edit::Piece;

use super::{Count, Difficulty, Verdict};
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Step};
use crate::search::{Budget, MILLISECOND, Stop, Work, threads};
use crate::solver::{Inquiry, Objective, Question};
use edit::Site;

/// For proving the level's own fewest pushes, and for one more try at those of each suggestion that is listed.
const FIRST_PROOF: Work = 600 * MILLISECOND;
const LAST_PROOF: Work = 100 * MILLISECOND;
/// About how long that try and the rating take at most.
const TIME_TO_COMPLETE: Duration = Duration::from_millis(800);
/// The most of the time that is kept for those last figures.
const MOST_RESERVED: f64 = 0.4;
/// The copies of the board that a thread holds at once, in bytes for each cell.
const BYTES_A_CELL: usize = 48;

/// What the designer wants of the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EditAim {
    /// More pushes at fewest
    #[default]
    Longer,
    /// A higher difficulty
    Harder,
    /// The intended solution still works, and the ways round it are gone
    Enforce,
    /// What any aim becomes on a level with no solution.
    #[value(skip)]
    Repair,
}

#[derive(Clone, Debug)]
pub(crate) struct Brief {
    pub(crate) aim: EditAim,
    pub(crate) most_edits: usize,
    /// No edit changes these cells.
    pub(crate) locked: Vec<Cell>,
    /// Whether each edit brings its mirror images along, which do not count as edits.
    pub(crate) keeps_symmetry: bool,
    /// The most suggestions to list.
    pub(crate) count: usize,
    pub(crate) threads: usize,
}

impl Brief {
    pub(crate) const USUAL_EDITS: usize = 3;
    pub(crate) const USUAL_COUNT: usize = 8;
}

/// A solvable variant of the level.
#[derive(Clone, Debug)]
pub(crate) struct Suggestion {
    pub(crate) edits: Vec<Edit>,
    pub(crate) puzzle: Puzzle,
    pub(crate) verdict: Verdict,
    /// `None` until it is rated, which comes last.
    pub(crate) difficulty: Option<Difficulty>,
    /// For [`EditAim::Enforce`].
    pub(crate) enforcement: Option<Enforcement>,
}

#[derive(Clone, Debug)]
pub(crate) struct Enforcement {
    /// The intended solution, as it now plays.
    pub(crate) steps: Arc<[Step]>,
    pub(crate) closure: Closure,
}

/// How far the ways round the intended solution are gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Closure {
    Proved,
    /// None was found, but one may be left.
    Unproved,
    /// Only those with fewer pushes were blocked. Another still leaves a box unused.
    Partly,
}

impl Suggestion {
    fn new(edits: Vec<Edit>, puzzle: Puzzle, verdict: Verdict) -> Self {
        Self { edits, puzzle, verdict, difficulty: None, enforcement: None }
    }

    /// The intended solution if that is enforced, or else the one with the fewest pushes so far.
    pub(crate) fn solution(&self) -> &Arc<[Step]> {
        let enforced = self.enforcement.as_ref().map(|enforcement| &enforcement.steps);
        enforced.or(self.verdict.solution(Count::Pushes)).expect("a suggestion is solvable")
    }

    /// Works out the figures that it lacks, as far as `budget` allows.
    fn complete(&mut self, budget: &Budget) {
        if !self.verdict.is_settled(Some(Count::Pushes)) {
            self.verdict.ask(&self.puzzle, fewest_pushes().within(LAST_PROOF), budget);
        }
        self.difficulty = Difficulty::of(&self.puzzle, &mut self.verdict, budget).ok().flatten();
    }
}

/// Why nothing is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum NoSuggestion {
    #[error("the level was not solved and rated within the limits, so edits cannot be compared with it")]
    Undecided,
    #[error("the level has no intended solution that works; mark a solution as intended, which names it \"Intended\"")]
    NoIntendedSolution,
    #[error("no unintended solution was found that could be blocked")]
    NoWayRound,
    #[error("no edits were found that make the level longer")]
    NotLonger,
    #[error("no edits were found that make the level harder")]
    NotHarder,
    #[error("no edits were found that block the unintended solutions and keep the intended one")]
    NotEnforced,
    #[error("the level is unsolvable, and no edits were found that repair it")]
    NotRepaired,
    #[error("the search needs more memory than the limit allows")]
    OutOfMemory,
}

/// The list, as far as it has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Suggestions {
    pub(crate) aim: EditAim,
    /// Of the unchanged level.
    pub(crate) verdict: Verdict,
    pub(crate) difficulty: Option<Difficulty>,
    /// The best comes first.
    pub(crate) list: Vec<Suggestion>,
}

impl Suggestions {
    /// Fills in the figures of those that are not rated, from the top of the list, as far as `budget` allows.
    pub(crate) fn complete(&mut self, threads: usize, budget: &Budget, show: &dyn Fn(Self)) {
        let complete_one = |(place, mut suggestion): (usize, Suggestion)| {
            if budget.check().is_ok() {
                suggestion.complete(&budget.aside(None).branch());
            }
            (place, suggestion)
        };
        let unrated =
            self.list.clone().into_iter().enumerate().filter(|(_, suggestion)| suggestion.difficulty.is_none());
        let Ok(()) = threads::ordered_map(unrated, threads, budget, complete_one, |(place, completed)| {
            self.list[place] = completed;
            show(self.clone());
            Ok::<(), Infallible>(())
        });
        if self.aim == EditAim::Longer {
            self.list.sort_by_key(|suggestion| Reverse(suggestion.verdict.least(Count::Pushes)));
        }
    }
}

/// What each of the searches works with.
struct Search<'a> {
    site: Site<'a>,
    brief: &'a Brief,
    /// With an empty list.
    level: Suggestions,
    show: &'a (dyn Fn(Suggestions) + Sync),
}

impl Search<'_> {
    /// Within a search, the lists of edits lack their mirror images.
    fn result(&self, mut list: Vec<Suggestion>) -> Suggestions {
        for suggestion in &mut list {
            suggestion.edits = self.site.with_images(&suggestion.edits);
        }
        Suggestions { list, ..self.level.clone() }
    }

    fn show(&self, list: Vec<Suggestion>) {
        (self.show)(self.result(list));
    }
}

fn fewest_pushes<'a>() -> Inquiry<'a> {
    Question::Best(Objective::Pushes).into()
}

/// Searches until `budget` ends or nothing more is to be gained, and shows the list whenever it changes. `known` is
/// about `puzzle`, a Sokoban level, and the `intended` solution solves it. A list that is given is not empty.
pub(crate) fn suggest(
    puzzle: &Puzzle,
    known: &Verdict,
    intended: Option<&[Step]>,
    brief: &Brief,
    budget: &Budget,
    show: &(dyn Fn(Suggestions) + Sync),
) -> Result<Suggestions, NoSuggestion> {
    let budget = &budget.aside(None);
    let bytes = threads::affordable(brief.threads, budget) * puzzle.board().size().area() * BYTES_A_CELL;
    let _lease = budget.lease(bytes).map_err(|_| NoSuggestion::OutOfMemory)?;
    let level = study(puzzle, known, brief, budget)?;
    let site = Site::new(puzzle, &brief.locked);
    let site = if brief.keeps_symmetry { site.keeping_symmetry() } else { site };
    let search = Search { site, brief, level, show };
    search.show(Vec::new());

    let searching = &budget.part(1.0 - reserved_share(&search, budget));
    let (list, if_none) = match search.level.aim {
        EditAim::Longer => (climb::climb(&search, searching)?, NoSuggestion::NotLonger),
        EditAim::Harder => (climb::climb(&search, searching)?, NoSuggestion::NotHarder),
        EditAim::Enforce => {
            let intended = intended.ok_or(NoSuggestion::NoIntendedSolution)?;
            (enforce::enforce(&search, intended, searching)?, NoSuggestion::NotEnforced)
        }
        EditAim::Repair => (repair::repair(&search, searching), NoSuggestion::NotRepaired),
    };
    if list.is_empty() {
        return Err(if_none);
    }
    let mut found = search.result(list);
    found.complete(brief.threads, budget, show);
    Ok(found)
}

/// The level's own figures.
fn study(puzzle: &Puzzle, known: &Verdict, brief: &Brief, budget: &Budget) -> Result<Suggestions, NoSuggestion> {
    let mut verdict = known.clone();
    let inquiry = Inquiry::from(Question::Solvable).on_threads(brief.threads);
    if verdict.ask(puzzle, inquiry, budget).ending == Err(Stop::Memory) {
        return Err(NoSuggestion::OutOfMemory);
    }
    if !verdict.is_solvable().ok_or(NoSuggestion::Undecided)? {
        return Ok(Suggestions { aim: EditAim::Repair, verdict, ..Suggestions::default() });
    }
    let mut rated = verdict.clone();
    let mut prove = || _ = verdict.ask(puzzle, fewest_pushes().within(FIRST_PROOF), &budget.part(0.25).branch());
    let mut rate = || Difficulty::of(puzzle, &mut rated, &budget.part(0.5).branch()).ok().flatten();
    let ((), difficulty) = if brief.threads > 1 { threads::join(budget, prove, rate) } else { (prove(), rate()) };
    verdict.merge(&rated);
    let aim = if brief.aim == EditAim::Repair { EditAim::default() } else { brief.aim };
    Ok(Suggestions { aim, verdict, difficulty, list: Vec::new() })
}

/// The share of `budget` that [`Suggestions::complete`] may need.
fn reserved_share(search: &Search, budget: &Budget) -> f64 {
    // The search for difficulty lists only what it has rated.
    let Some(time_left) = budget.time_left().filter(|_| search.level.aim != EditAim::Harder) else { return 0.0 };
    let turns = search.brief.count.div_ceil(search.brief.threads);
    (TIME_TO_COMPLETE.div_duration_f64(time_left) * turns as f64).min(MOST_RESERVED)
}
