//! The list of levels: each one's verdict and difficulty, "Check all", and the search by title.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{self, Checked, Figures, Work};
use super::level::{Verdict, is_quick};
use super::scheduler::Job;
use super::{Outbox, Scheduler, Task, Urgency};
use crate::analysis::{Count, Difficulty};
use crate::editor::{Document, Entry, LevelId, Revision};
use crate::i18n::t;
use crate::puzzle::{Puzzle, Step};

/// Solutions to be stored, each with the board that it solves.
pub(super) type Found = Vec<(Revision, Vec<Step>)>;

/// Changes when the matches do, and when a check ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Listing(usize);

struct Checking {
    job: Job<Checked>,
    total: usize,
    done: usize,
    solvable: usize,
    unsolvable: usize,
    /// `None` if nothing is to be stored.
    found: Option<Found>,
}

/// A difficulty, with the board and the solution that it is for.
struct Rating {
    revision: Revision,
    solution: Arc<[Step]>,
    difficulty: Option<Difficulty>,
}

#[derive(Default)]
pub(crate) struct LevelIndex {
    verdicts: FxHashMap<LevelId, (Revision, Verdict)>,
    ratings: FxHashMap<LevelId, Rating>,
    /// That of the current level, while it is computed.
    rating: Option<Task<(LevelId, Rating)>>,
    /// The boards in which a check found faults.
    faulty: FxHashSet<Revision>,
    checking: Option<Checking>,
    found: Option<Found>,
    query: String,
    matches: Vec<usize>,
    matched: Option<(String, Revision)>,
    listing: Listing,
}

impl LevelIndex {
    /// What is known of the level as it is now.
    pub(crate) fn verdict(&self, entry: &Entry) -> Option<&Verdict> {
        self.verdicts.get(&entry.id).filter(|(revision, _)| *revision == entry.revision).map(|(_, verdict)| verdict)
    }

    /// Whether the level has faults. Of a large one that is only known once it has been checked.
    pub(crate) fn has_faults(&self, entry: &Entry) -> bool {
        if is_quick(entry.area().size) {
            !entry.level.board.faults().is_empty()
        } else {
            self.faulty.contains(&entry.revision)
        }
    }

    pub(super) fn was_found_faulty(&self, entry: &Entry) -> bool {
        self.faulty.contains(&entry.revision)
    }

    pub(crate) fn difficulty(&self, entry: &Entry) -> Option<Difficulty> {
        self.ratings.get(&entry.id).filter(|rating| rating.revision == entry.revision)?.difficulty
    }

    fn is_rated(&self, entry: &Entry, solution: &Arc<[Step]>) -> bool {
        self.ratings
            .get(&entry.id)
            .is_some_and(|rating| rating.revision == entry.revision && rating.solution == *solution)
    }

    /// Whether the table has all the figures that a check gives.
    pub(super) fn is_checked(&self, entry: &Entry) -> bool {
        let is_whole =
            |verdict: &Verdict| verdict.solution(Count::Moves).is_none_or(|solution| self.is_rated(entry, solution));
        self.was_found_faulty(entry) || self.verdict(entry).is_some_and(is_whole)
    }

    /// Keeps the difficulty of one level, whose start is `puzzle`, up with its verdict.
    pub(super) fn rate(&mut self, entry: &Entry, puzzle: &Arc<Puzzle>, scheduler: &Scheduler) {
        self.ratings.extend(Task::finish(&mut self.rating));
        let unrated = self
            .verdict(entry)
            .and_then(|verdict| verdict.solution(Count::Moves))
            .filter(|steps| !self.is_rated(entry, steps));
        if let Some(solution) = unrated.filter(|_| self.rating.is_none()).cloned() {
            let (level, revision, puzzle) = (entry.id, entry.revision, puzzle.clone());
            self.rating = Some(scheduler.compute(Urgency::Bulk, move |worker| {
                let difficulty = Difficulty::of(&puzzle, &mut Verdict::solved_by(&solution), &worker.budget(None));
                (level, Rating { revision, solution, difficulty: difficulty.ok().flatten() })
            }));
        }
    }

    /// What is known of the level, whose start is `puzzle`, before any search.
    pub(super) fn recall(&self, entry: &Entry, puzzle: &Puzzle) -> Verdict {
        if puzzle.is_solved() { Verdict::solved_by(&[]) } else { self.verdict(entry).cloned().unwrap_or_default() }
    }

    pub(super) fn remember(&mut self, level: LevelId, revision: Revision, verdict: &Verdict) {
        match self.verdicts.get_mut(&level) {
            _ if *verdict == Verdict::default() => {}
            Some((known, old)) if *known == revision => old.merge(verdict),
            // Revisions count up, so this is a late answer about an older board.
            Some((known, _)) if *known > revision => {}
            _ => _ = self.verdicts.insert(level, (revision, verdict.clone())),
        }
    }

    /// How many levels are checked, and of how many, while "Check all" runs.
    pub(crate) fn check_progress(&self) -> Option<(usize, usize)> {
        self.checking.as_ref().map(|checking| (checking.done, checking.total))
    }

    /// What it has found so far is still stored.
    pub(crate) fn stop_checking(&mut self) {
        if let Some(found) = self.checking.take().and_then(|checking| checking.found) {
            self.found.get_or_insert_default().extend(found);
        }
        self.listing.0 += 1;
    }

    /// The solutions of a check that has ended, if it was to store them.
    pub(super) fn take_found(&mut self) -> Option<Found> {
        self.found.take()
    }

    /// The solutions that wait to be stored, also those of a check that goes on.
    pub(super) fn take_found_so_far(&mut self) -> Found {
        let mut all = self.found.take().unwrap_or_default();
        if let Some(Checking { found: Some(found), .. }) = &mut self.checking {
            all.append(found);
        }
        all
    }

    pub(super) fn has_found(&self) -> bool {
        let running = self.checking.as_ref().and_then(|checking| checking.found.as_ref());
        running.into_iter().chain(&self.found).any(|found| !found.is_empty())
    }

    /// Whether a check is running that is to store what it finds.
    pub(super) fn is_finding(&self) -> bool {
        self.checking.as_ref().is_some_and(|checking| checking.found.is_some())
    }

    pub(super) fn listing(&self) -> Listing {
        self.listing
    }

    /// The indices of the levels whose title or author holds the query, or whose number it is.
    pub(crate) fn matches(&self) -> &[usize] {
        &self.matches
    }

    pub(crate) fn query_mut(&mut self) -> &mut String {
        &mut self.query
    }

    pub(super) fn update_matches(&mut self, document: &Document) {
        let key = Some((self.query.trim().to_lowercase(), document.state()));
        if let Some((query, _)) = key.as_ref().filter(|_| self.matched != key) {
            let number = query.parse::<usize>().ok();
            let is_match = |&index: &usize| {
                let about = &document.entries()[index].level.about;
                let holds_query = |text: &str| text.to_lowercase().contains(query);
                query.is_empty() || number == Some(index + 1) || holds_query(&about.title) || holds_query(&about.author)
            };
            self.matches = (0..document.entries().len()).filter(is_match).collect();
            (self.matched, self.listing) = (key, Listing(self.listing.0 + 1));
        }
    }

    /// Takes the place of any check that is running.
    pub(super) fn check<'a>(
        &mut self,
        entries: impl IntoIterator<Item = &'a Entry>,
        work: Work,
        time_limit: Option<Duration>,
        scheduler: &Scheduler,
    ) {
        self.stop_checking();
        let known = |entry: &Entry| {
            let verdict = self
                .verdict(entry)
                .filter(|known| known.solution(Count::Moves).is_some() || known.is_settled(Some(Count::Moves)));
            let difficulty = self.difficulty(entry).filter(|_| self.is_checked(entry));
            (entry.clone(), Figures { verdict: verdict.cloned().unwrap_or_default(), difficulty })
        };
        let levels: Vec<_> = entries.into_iter().map(known).collect();
        let (total, found) = (levels.len(), (work != Work::Check).then(Vec::new));
        let job = checks::start(levels, work, time_limit, scheduler);
        self.checking = Some(Checking { job, total, done: 0, solvable: 0, unsolvable: 0, found });
    }

    /// Gives what the check has just found out about the current level.
    pub(super) fn update(&mut self, document: &Document, outbox: &mut Outbox) -> Option<Verdict> {
        let (mut checking, mut current) = (self.checking.take()?, None);
        for Checked { level, revision, figures, to_store } in checking.job.poll() {
            self.faulty.extend(figures.is_none().then_some(revision));
            let Figures { verdict, difficulty } = figures.unwrap_or_default();
            checking.done += 1;
            checking.solvable += usize::from(verdict.solution(Count::Moves).is_some());
            checking.unsolvable += usize::from(verdict.is_unsolvable());
            if let Some(found) = &mut checking.found {
                found.extend(to_store.map(|moves| (revision, moves)));
            }
            self.remember(level, revision, &verdict);
            let is_newest = self.ratings.get(&level).is_none_or(|rating| rating.revision <= revision);
            if let Some(solution) = verdict.solution(Count::Moves).filter(|_| is_newest).cloned() {
                self.ratings.insert(level, Rating { revision, solution, difficulty });
            }
            if revision == document.entry().revision && verdict.is_solvable().is_some() {
                current = Some(verdict);
            }
        }
        let Checking { total, solvable, unsolvable, .. } = checking;
        if !self.checking.insert(checking).job.is_running() {
            self.stop_checking();
            let other = total - solvable - unsolvable;
            outbox.notify(t!("notice-checked", solvable = solvable, unsolvable = unsolvable, other = other));
        }
        current
    }
}
