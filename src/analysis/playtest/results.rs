//! One level's testers, and the figures that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::Misplacement;
use crate::puzzle::{Attempt, Board, Feedback};

/// An attempt, by the place of its tester's record and its place in that.
pub(crate) type AttemptId = (usize, usize);

/// All that one tester did on one board, turned to suit the designer's drawing of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TesterRecord {
    /// As in the tester's reports.
    pub(crate) tester: String,
    /// It may be empty.
    pub(crate) name: String,
    pub(crate) attempts: Vec<Attempt>,
    pub(crate) feedback: Feedback,
}

impl TesterRecord {
    pub(crate) fn has_tried(&self) -> bool {
        !self.attempts.is_empty()
    }

    /// Without help.
    pub(crate) fn has_solved(&self) -> bool {
        self.attempts.iter().any(Attempt::is_own_win)
    }

    /// That of the attempts up to and including the first own win, or else of all.
    pub(crate) fn time(&self) -> Duration {
        let count = self.attempts.iter().position(Attempt::is_own_win).map_or(self.attempts.len(), |first| first + 1);
        self.attempts[..count].iter().map(|attempt| attempt.time).sum()
    }
}

/// What the testers of one board achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) testers: usize,
    pub(crate) solved: usize,
    pub(crate) attempts: usize,
    /// Among those who solved it, of [`TesterRecord::time`].
    pub(crate) median_time: Option<Duration>,
    /// The mean.
    pub(crate) rating: Option<f64>,
}

impl Tally {
    pub(super) fn of(records: &[TesterRecord]) -> Self {
        let solvers = records.iter().filter(|record| record.has_solved());
        let mut times = Vec::from_iter(solvers.map(TesterRecord::time));
        times.sort_unstable();
        let middle = times.len() / 2;
        let ratings = Vec::from_iter(records.iter().filter_map(|record| record.feedback.rating).map(f64::from));
        Self {
            testers: records.iter().filter(|record| record.has_tried()).count(),
            solved: times.len(),
            attempts: records.iter().map(|record| record.attempts.len()).sum(),
            median_time: times.get(middle).map(|&upper| (times[(times.len() - 1) / 2] + upper) / 2),
            rating: (!ratings.is_empty()).then(|| ratings.iter().sum::<f64>() / ratings.len() as f64),
        }
    }
}

/// Another board of a level, with those who played it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EarlierVersion {
    /// Its place among the level's variants. With `None` it is out of date, and only the reports still have it.
    pub(crate) variant: Option<usize>,
    pub(crate) board: Board,
    pub(crate) records: Vec<TesterRecord>,
    pub(crate) tally: Tally,
}

impl EarlierVersion {
    pub(super) fn new(variant: Option<usize>, board: &Board, records: Vec<TesterRecord>) -> Self {
        Self { variant, board: board.clone(), tally: Tally::of(&records), records }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LevelResults {
    /// On the board as it is now.
    pub(crate) records: Vec<TesterRecord>,
    /// Of `records`.
    pub(crate) tally: Tally,
    pub(crate) earlier: Vec<EarlierVersion>,
    pub(crate) misplacement: Option<Misplacement>,
}

impl LevelResults {
    /// Each variant that was played, by its place among the level's.
    pub(crate) fn variants(&self) -> BTreeMap<usize, Tally> {
        self.earlier.iter().filter_map(|version| Some((version.variant?, version.tally))).collect()
    }

    /// How many testers played a version that is neither the board nor one of its variants.
    pub(crate) fn out_of_date(&self) -> usize {
        let records =
            self.earlier.iter().filter(|version| version.variant.is_none()).flat_map(|version| &version.records);
        BTreeSet::from_iter(records.map(|record| &record.tester)).len()
    }
}
