//! The fewest edits that remove a flaw: all that may do it alone, then all pairs, and so on.

use rustc_hash::FxHashSet;

use super::edit::{Edit, Variant, are_alike};
use super::{Search, Suggestion};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Lease, Stop, threads};

/// The variants of one size that are still undecided get so many rounds, before any with more edits is tried.
const EARLY_ROUNDS: u32 = 2;
/// If no size has a cure, the undecided get further rounds up to this.
const ROUNDS: u32 = 4;
/// The share of what is left of the budget that one round may take, unless nothing comes after it.
const ROUND_SHARE: f64 = 0.6;

/// What is wrong with a level.
pub(super) trait Flaw: Sync {
    /// How many of the variants of one size get a further edit.
    const MOST_PARENTS: usize;

    /// Edits of which every cure needs one, for a variant that has the flaw.
    fn remedies(&self, puzzle: &Puzzle, budget: &Budget) -> Vec<Edit>;

    /// Each round takes more effort than the one before.
    fn examine(&self, variant: Variant, round: u32, budget: &Budget) -> Diagnosis;
}

pub(super) enum Diagnosis {
    Cured(Suggestion),
    /// With a suggestion if it can be made without a proof.
    Undecided(Option<Suggestion>),
    /// The variants with the least `severity` are the first to get a further edit.
    Flawed {
        severity: usize,
    },
    /// The edits do not fit together.
    Impossible,
}

struct Ladder<'a, F> {
    search: &'a Search<'a>,
    flaw: &'a F,
    /// They differ from each other.
    cures: Vec<Suggestion>,
    undecided: Vec<(Vec<Edit>, Option<Suggestion>)>,
    /// Those of the latest size, with their severity.
    flawed: Vec<(usize, Vec<Edit>)>,
}

/// The cures with the fewest edits that were found. Only if none is proved, those that nothing speaks against.
pub(super) fn smallest<F: Flaw>(search: &Search, flaw: &F, budget: &Budget) -> Vec<Suggestion> {
    let mut ladder = Ladder { search, flaw, cures: Vec::new(), undecided: Vec::new(), flawed: vec![(0, Vec::new())] };
    for size in 1..=search.brief.most_edits {
        let Ok((candidates, _lease)) = ladder.next_size(budget) else { break };
        let share = if size == search.brief.most_edits { 1.0 } else { ROUND_SHARE };
        let earlier = std::mem::take(&mut ladder.undecided);
        ladder.examine(candidates.into_iter().map(|edits| (edits, None)).collect(), 0, &budget.part(share));
        for round in 1..EARLY_ROUNDS {
            ladder.examine_undecided(round, &budget.part(share));
        }
        ladder.undecided.splice(..0, earlier);
        if !ladder.cures.is_empty() {
            return ladder.cures;
        }
    }
    for round in EARLY_ROUNDS..ROUNDS {
        if ladder.cures.is_empty() {
            ladder.examine_undecided(round, budget);
        }
    }
    ladder.list()
}

impl<F: Flaw> Ladder<'_, F> {
    /// The flawed variants with one remedy more. Those that move their pieces least come first.
    fn next_size(&mut self, budget: &Budget) -> Result<(Vec<Vec<Edit>>, Lease), Stop> {
        let extent = |edits: &[Edit]| edits.iter().map(|edit| edit.extent()).sum::<usize>();
        let mut parents = std::mem::take(&mut self.flawed);
        parents.sort_by_key(|(severity, edits)| (*severity, extent(edits)));
        let mut lease = budget.lease(0)?;
        let mut candidates = Vec::new();
        let mut seen = FxHashSet::default();
        for (_, edits) in parents.into_iter().take(F::MOST_PARENTS) {
            budget.check()?;
            let variant = self.search.site.variant(&edits);
            let remedies =
                self.flaw.remedies(variant.as_ref().map_or(self.search.site.level, |own| &own.puzzle), budget);
            lease.grow(remedies.len() * 4 * (size_of::<Vec<Edit>>() + (edits.len() + 1) * size_of::<Edit>()))?;
            for remedy in remedies {
                let mut candidate = [&edits[..], &[remedy]].concat();
                candidate.sort();
                if seen.insert(candidate.clone()) {
                    candidates.push(candidate);
                }
            }
        }
        candidates.sort_by_key(|edits| extent(edits));
        Ok((candidates, lease))
    }

    fn examine_undecided(&mut self, round: u32, budget: &Budget) {
        let undecided = std::mem::take(&mut self.undecided);
        self.examine(undecided, round, budget);
    }

    /// Each candidate comes with what an earlier round has made of it, which stays if this one does not get to it.
    fn examine(&mut self, candidates: Vec<(Vec<Edit>, Option<Suggestion>)>, round: u32, budget: &Budget) {
        let (site, flaw, brief) = (&self.search.site, self.flaw, self.search.brief);
        if self.cures.len() >= brief.count {
            return;
        }
        let diagnose = |(edits, earlier): (Vec<Edit>, Option<Suggestion>)| {
            let diagnosis = if budget.check().is_err() {
                Diagnosis::Undecided(earlier)
            } else if let Some(variant) = site.variant(&edits).filter(|variant| variant.edits.len() == edits.len()) {
                match flaw.examine(variant, round, &budget.aside(None).branch()) {
                    Diagnosis::Undecided(_) if budget.check().is_err() => Diagnosis::Undecided(earlier),
                    diagnosis => diagnosis,
                }
            } else {
                Diagnosis::Impossible
            };
            (edits, diagnosis)
        };
        let _ = threads::ordered_map(candidates.into_iter(), brief.threads, budget, diagnose, |(edits, diagnosis)| {
            let is_news = matches!(diagnosis, Diagnosis::Cured(_));
            match diagnosis {
                Diagnosis::Cured(cure) => add_if_different(&mut self.cures, cure),
                Diagnosis::Undecided(suggestion) => self.undecided.push((edits, suggestion)),
                Diagnosis::Flawed { severity } => self.flawed.push((severity, edits)),
                Diagnosis::Impossible => {}
            }
            if is_news {
                self.search.show(self.list());
            }
            if self.cures.len() < brief.count { Ok(()) } else { Err(()) }
        });
        self.search.show(self.list());
    }

    fn list(&self) -> Vec<Suggestion> {
        let mut list = self.cures.clone();
        if list.is_empty() {
            for unproved in self.undecided.iter().filter_map(|(_, suggestion)| suggestion.as_ref()) {
                if list.len() < self.search.brief.count {
                    add_if_different(&mut list, unproved.clone());
                }
            }
        }
        list
    }
}

fn add_if_different(list: &mut Vec<Suggestion>, new: Suggestion) {
    if !list.iter().any(|listed| are_alike(&listed.edits, &new.edits)) {
        list.push(new);
    }
}
