//! Which level each part of a report is about.
//!
//! A board is matched in its canonical form, so rotating a level or decorating it keeps its reports.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::order::{effort, misplacements};
use super::results::{EarlierVersion, LevelResults, Tally, TesterRecord};
use crate::grid::Symmetry;
use crate::puzzle::{Attempt, Board, Canonical, Level, PlayedLevel, TesterReport};

/// Any number of reports, on any collections, indexed by their boards.
#[derive(Default)]
pub(crate) struct Reports {
    /// Oldest first.
    all: Vec<Arc<TesterReport>>,
    /// Each canonical board's place in `parts`.
    forms: HashMap<Board, usize>,
    /// What the reports hold on each canonical board, oldest first.
    parts: Vec<Vec<Part>>,
}

/// One level of one report.
#[derive(Clone, Copy)]
struct Part {
    report: usize,
    level: usize,
    /// From the tester's board to the canonical one.
    symmetry: Symmetry,
}

/// Where the reports have a designer's board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    form: usize,
    /// From the designer's board to the canonical one.
    symmetry: Symmetry,
}

/// How a report fits a collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coverage {
    /// How many of its boards the collection has, as levels or as variants.
    pub(crate) matched: usize,
    /// Whether it is about this collection, by its boards, by a board that is nearly the same, or by the title.
    pub(crate) belongs: bool,
}

/// What reports say of one collection.
#[derive(Default)]
pub(crate) struct Playtest {
    /// By index, for the levels that any report is about.
    pub(crate) levels: BTreeMap<usize, LevelResults>,
    /// For each report, oldest first.
    pub(crate) coverage: Vec<Coverage>,
}

/// A level by its index, or one of its variants.
type Version = (usize, Option<usize>);

impl Reports {
    pub(crate) fn new(mut all: Vec<Arc<TesterReport>>) -> Self {
        all.sort_by_key(|report| report.written);
        let mut reports = Self::default();
        for (report, levels) in all.iter().map(|report| &report.levels).enumerate() {
            for (level, played) in levels.iter().enumerate() {
                let Canonical { board, symmetry } = Canonical::of(played.start.board());
                let form = *reports.forms.entry(board).or_insert(reports.parts.len());
                reports.parts.resize_with(reports.forms.len(), Vec::new);
                reports.parts[form].push(Part { report, level, symmetry });
            }
        }
        Self { all, ..reports }
    }

    /// Oldest first.
    #[cfg(feature = "gui")]
    pub(crate) fn all(&self) -> &[Arc<TesterReport>] {
        &self.all
    }

    pub(crate) fn find(&self, board: &Board) -> Option<Found> {
        let Canonical { board: canonical, symmetry } = Canonical::of(board);
        let form = *self.forms.get(&canonical)?;
        board.faults().is_empty().then_some(Found { form, symmetry })
    }

    /// The results for the `levels` of a collection that is known by any of `names`. `find` is [`Reports::find`],
    /// which a caller may remember.
    pub(crate) fn on(
        &self,
        names: &[&str],
        levels: &[&Level],
        mut find: impl FnMut(&Board) -> Option<Found>,
    ) -> Playtest {
        let mut versions: BTreeMap<usize, Vec<(Version, &Board, Symmetry)>> = BTreeMap::new();
        for (index, level) in levels.iter().enumerate() {
            let variants = level.variants.iter().enumerate().map(|(place, variant)| (Some(place), &variant.board));
            for (variant, board) in [(None, &level.board)].into_iter().chain(variants) {
                if let Some(Found { form, symmetry }) = find(board) {
                    versions.entry(form).or_default().push(((index, variant), board, symmetry));
                }
            }
        }

        let is_named =
            |report: &Arc<TesterReport>| !report.collection.is_empty() && names.contains(&&*report.collection);
        let coverage = self.all.iter().map(|report| Coverage { matched: 0, belongs: is_named(report) }).collect();
        let mut playtest = Playtest { coverage, levels: BTreeMap::new() };
        for (&form, versions) in &versions {
            for part in &self.parts[form] {
                playtest.coverage[part.report].matched += 1;
                playtest.coverage[part.report].belongs = true;
            }
            for &(version, board, symmetry) in versions {
                // Where one level is another's mirror image, each gets what was played on its own drawing.
                let is_for_twin = |part: &&Part| {
                    let played = self.played(part).start.board();
                    let is_twin = |&((index, variant), twin, _): &(Version, &Board, _)| {
                        index != version.0 && variant.is_none() && twin == played
                    };
                    played != board && versions.iter().any(is_twin)
                };
                let records = self.records(self.parts[form].iter().filter(|part| !is_for_twin(part)), symmetry);
                playtest.add(version, board, records);
            }
        }

        let strays = self.parts.iter().enumerate().filter(|(form, _)| !versions.contains_key(form));
        self.note_out_of_date(strays.map(|(_, parts)| &parts[..]), levels, &mut playtest);
        playtest.note_order();
        playtest
    }

    fn played(&self, part: &Part) -> &PlayedLevel {
        &self.all[part.report].levels[part.level]
    }

    /// One for each tester. `symmetry` leads from the designer's board to the canonical one.
    fn records<'a>(&self, parts: impl Iterator<Item = &'a Part>, symmetry: Symmetry) -> Vec<TesterRecord> {
        let mut by_tester: HashMap<&str, Vec<&Part>> = HashMap::new();
        for part in parts {
            by_tester.entry(&self.all[part.report].tester).or_default().push(part);
        }
        let mut records = Vec::from_iter(by_tester.values().map(|parts| self.record(parts, symmetry)));
        records.sort_by_cached_key(|record| (record.name.is_empty(), record.name.clone(), record.tester.clone()));
        records
    }

    /// Joins one tester's `parts`, which come oldest first.
    fn record(&self, parts: &[&Part], symmetry: Symmetry) -> TesterRecord {
        let mut record = TesterRecord::default();
        // A tester's record of one drawing only grows, so the longest has all.
        let mut longest: HashMap<&Board, (usize, usize)> = HashMap::new();
        for (place, part) in parts.iter().enumerate() {
            let (report, played) = (&self.all[part.report], self.played(part));
            record.tester.clone_from(&report.tester);
            for (kept, newer) in
                [(&mut record.name, &report.name), (&mut record.feedback.comment, &played.feedback.comment)]
            {
                if !newer.trim().is_empty() {
                    newer.trim().clone_into(kept);
                }
            }
            record.feedback.rating = played.feedback.rating.or(record.feedback.rating);
            let length = played.attempts.iter().map(|attempt| attempt.letters.len()).sum();
            let best = longest.entry(played.start.board()).or_default();
            *best = (length, place).max(*best);
        }
        let mut last_start = 0;
        for place in BTreeSet::from_iter(longest.into_values().map(|(_, place)| place)) {
            let turn = |attempt: &Attempt| attempt.turned(parts[place].symmetry).turned(symmetry.inverse());
            let attempts = Vec::from_iter(self.played(parts[place]).attempts.iter().map(turn));
            // On a rotated board the page starts afresh, and the window goes on.
            let last = &record.attempts[last_start..];
            let goes_on =
                attempts.len() >= last.len() && attempts.iter().zip(last).all(|(new, old)| new.continues(old));
            if goes_on {
                record.attempts.truncate(last_start);
            }
            last_start = record.attempts.len();
            record.attempts.extend(attempts);
        }
        record
    }

    /// A board that the collection no longer has goes with the level of its title. With none, its number decides.
    fn note_out_of_date<'a>(
        &self,
        strays: impl Iterator<Item = &'a [Part]> + Clone,
        levels: &[&Level],
        playtest: &mut Playtest,
    ) {
        let titled = levels.iter().enumerate().filter(|(_, level)| !level.about.title.is_empty());
        let by_title: HashMap<&str, usize> = titled.map(|(index, level)| (level.about.title.trim(), index)).collect();
        let level_of = |played: &PlayedLevel| {
            let title = played.title.trim();
            let has_title = |&index: &usize| levels.get(index).is_some_and(|level| level.about.title.trim() == title);
            played.number.checked_sub(1).filter(has_title).or_else(|| by_title.get(title).copied())
        };
        // A collection may have changed its name and all of its boards, as one of a single level easily does.
        for part in strays.clone().flatten() {
            let played = self.played(part);
            let is_edited =
                level_of(played).is_some_and(|index| is_retouched(&levels[index].board, played.start.board()));
            playtest.coverage[part.report].belongs |= is_edited;
        }
        for on_one_board in strays {
            let mut by_level: BTreeMap<usize, Vec<&Part>> = BTreeMap::new();
            for part in on_one_board.iter().filter(|part| playtest.coverage[part.report].belongs) {
                if let Some(index) = level_of(self.played(part)) {
                    by_level.entry(index).or_default().push(part);
                }
            }
            for (index, parts) in by_level {
                let records = self.records(parts.iter().copied(), parts[0].symmetry);
                let version = EarlierVersion::new(None, self.played(parts[0]).start.board(), records);
                playtest.levels.entry(index).or_default().earlier.push(version);
            }
        }
    }
}

/// Whether two boards of one size differ in so few cells that one was made from the other.
fn is_retouched(board: &Board, earlier: &Board) -> bool {
    const CELLS_A_CHANGE: usize = 8;
    let Some((grid, earlier)) = board.squares().zip(earlier.squares()) else { return false };
    let changes = grid.values().iter().zip(earlier.values()).filter(|(now, then)| now != then);
    grid.size() == earlier.size() && changes.count() * CELLS_A_CHANGE <= grid.size().area()
}

impl Playtest {
    fn add(&mut self, (index, variant): Version, board: &Board, records: Vec<TesterRecord>) {
        if records.is_empty() {
            return;
        }
        let results = self.levels.entry(index).or_default();
        match variant {
            Some(_) => results.earlier.push(EarlierVersion::new(variant, board, records)),
            None => (results.tally, results.records) = (Tally::of(&records), records),
        }
    }

    fn note_order(&mut self) {
        let tested = Vec::from_iter(self.levels.values_mut().filter(|results| results.tally.testers > 0));
        let efforts = Vec::from_iter(tested.iter().map(|results| effort(&results.records)));
        for (results, misplacement) in tested.into_iter().zip(misplacements(&efforts)) {
            results.misplacement = misplacement;
        }
    }
}
