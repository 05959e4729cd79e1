//! The variants that a climb has judged, and what they have shown of single edits.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::edit::{Edit, are_alike};
use super::{Brief, Suggestion};
use crate::search::{Budget, Lease, Stop, Work};

/// So many of the best variants are kept whole, or on a large board as many as fit in these bytes.
const MOST_MEMBERS: usize = 400;
const MOST_MEMBER_BYTES: usize = 8 << 20;
const BYTES_A_MOVE: usize = 8;
/// So many that differ from each other are varied further, or as many as are to be listed.
const LEADERS: usize = 10;
/// With its share of a table that may be half empty, and of the records of edits.
const BYTES_A_TRIAL: usize = 160;

/// A solvable variant that has been judged.
#[derive(Clone)]
pub(super) struct Member {
    pub(super) suggestion: Suggestion,
    /// The pushes that it needs at least, or its difficulty. That is only a guess until it is rated.
    pub(super) score: f64,
    /// The pushes that its boxes would need if they were never in each other's way.
    pub(super) unhindered: f64,
    /// What judging it took.
    pub(super) cost: Work,
}

impl Member {
    pub(super) fn edits(&self) -> &[Edit] {
        &self.suggestion.edits
    }
}

/// How one edit has done, on whichever variants it was made.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub(super) trials: u32,
    pub(super) solvable: u32,
    /// The most that it has added to a score.
    pub(super) gain: Option<f64>,
}

pub(super) struct Population {
    pub(super) level: Arc<Member>,
    /// Those that beat the level. The best comes first, and of equals that with fewer edits.
    members: Vec<Arc<Member>>,
    most_members: usize,
    /// The best members that differ from each other.
    leaders: Vec<Arc<Member>>,
    most_leaders: usize,
    /// Each edit of a leader adds at least this much to its score.
    least_gain: f64,
    /// The latest that are solvable and have an edit to spare, but gain nothing. Some edits only pay together.
    pub(super) footholds: VecDeque<Arc<Member>>,
    most_edits: usize,

    /// By the hash of its edits, each variant that has been taken in hand, with its score if it got one.
    scores: FxHashMap<u64, Option<f64>>,
    records: FxHashMap<Edit, Record>,
    /// The edits that have gained something.
    pub(super) gainful: Vec<Edit>,
    /// The leaders, each with one edit left out. They show whether it is needed.
    pub(super) due: Vec<(Arc<Member>, Vec<Edit>)>,
    /// The members that have been taken in hand to be rated.
    rated: FxHashSet<u64>,

    lease: Lease,
}

impl Population {
    pub(super) fn new(level: Member, brief: &Brief, least_gain: f64, budget: &Budget) -> Result<Self, Stop> {
        let Suggestion { puzzle, .. } = &level.suggestion;
        let bytes =
            size_of::<Member>() + puzzle.board().size().area() + BYTES_A_MOVE * level.suggestion.solution().len();
        let most_leaders = brief.count.max(LEADERS);
        let most_members = (MOST_MEMBER_BYTES / bytes).min(MOST_MEMBERS).max(2 * most_leaders);
        Ok(Self {
            scores: FxHashMap::from_iter([(key(&[]), Some(level.score))]),
            level: Arc::new(level),
            members: Vec::new(),
            most_members,
            leaders: Vec::new(),
            most_leaders,
            least_gain,
            footholds: VecDeque::new(),
            most_edits: brief.most_edits,
            records: FxHashMap::default(),
            gainful: Vec::new(),
            due: Vec::new(),
            rated: FxHashSet::default(),

            lease: budget.lease(2 * most_members * bytes)?,
        })
    }

    pub(super) fn leaders(&self) -> &[Arc<Member>] {
        &self.leaders
    }

    /// The member with so many edits that has `rank` better ones before it, if there is one.
    pub(super) fn of_size(&self, size: usize, rank: usize) -> Option<&Arc<Member>> {
        self.members.iter().filter(|member| member.edits().len() == size).nth(rank)
    }

    /// The best members that pass `test`, need all their edits, and differ from each other.
    pub(super) fn best(&self, count: usize, test: impl Fn(&Member) -> bool) -> Vec<Arc<Member>> {
        let mut best: Vec<Arc<Member>> = Vec::new();
        for member in self.members.iter().filter(|member| test(member)) {
            if best.len() == count {
                break;
            }
            if !best.iter().any(|other| are_alike(member.edits(), other.edits())) && self.needs_all_edits(member) {
                best.push(member.clone());
            }
        }
        best
    }

    /// As far as is known. A guess does not count against a rating.
    fn needs_all_edits(&self, member: &Member) -> bool {
        let does_as_well = |score: f64| member.score - score < self.least_gain;
        let counts = |edits: &Vec<Edit>| member.suggestion.difficulty.is_none() || self.rated.contains(&key(edits));
        let mut lesser_scores = lesser_lists(member.edits()).filter(counts).filter_map(|edits| self.score(&edits));
        !does_as_well(self.level.score) && !lesser_scores.any(does_as_well)
    }

    /// A variant with no edit to spare is of use only if it scores more than this.
    pub(super) fn bar(&self) -> f64 {
        self.leaders.get(self.most_leaders - 1).unwrap_or(&self.level).score
    }

    pub(super) fn is_tried(&self, edits: &[Edit]) -> bool {
        self.scores.contains_key(&key(edits))
    }

    pub(super) fn score(&self, edits: &[Edit]) -> Option<f64> {
        *self.scores.get(&key(edits))?
    }

    pub(super) fn record(&self, edit: Edit) -> Record {
        self.records.get(&edit).copied().unwrap_or_default()
    }

    /// Takes a variant in hand, unless that has been done before.
    pub(super) fn claim(&mut self, edits: &[Edit]) -> Result<bool, Stop> {
        if self.is_tried(edits) {
            return Ok(false);
        }
        self.lease.grow(BYTES_A_TRIAL)?;
        self.scores.insert(key(edits), None);
        Ok(true)
    }

    /// Takes in hand the best leader that has only a guess at its difficulty.
    pub(super) fn claim_for_rating(&mut self) -> Option<Arc<Member>> {
        self.leaders.iter().find(|leader| self.rated.insert(key(leader.edits()))).cloned()
    }

    /// Takes note that `edit` was tried, and of what it gained if the result was solvable.
    pub(super) fn note(&mut self, edit: Edit, gain: Option<f64>) {
        let record = self.records.entry(edit).or_default();
        record.trials += 1;
        let Some(gain) = gain else { return };
        record.solvable += 1;
        if gain > 0.0 && record.gain.is_none_or(|before| before <= 0.0) {
            self.gainful.push(edit);
        }
        record.gain = Some(record.gain.map_or(gain, |before| before.max(gain)));
    }

    /// Adds `member`, or replaces what was known of it. Says whether the leaders have changed.
    pub(super) fn admit(&mut self, member: Member) -> bool {
        self.scores.insert(key(member.edits()), Some(member.score));
        let member = Arc::new(member);
        let was_member = self.members.extract_if(.., |other| other.edits() == member.edits()).count() > 0;
        if member.score <= self.level.score && !was_member {
            if member.edits().len() < self.most_edits {
                self.footholds.push_front(member);
                self.footholds.truncate(self.most_members);
            }
            return false;
        }
        let is_better = |other: &Arc<Member>| {
            other.score > member.score || other.score == member.score && other.edits().len() <= member.edits().len()
        };
        self.members.insert(self.members.partition_point(is_better), member);
        if self.members.len() > self.most_members {
            // Those with edits to spare score less, but have more ahead of them.
            let is_full = |member: &Arc<Member>| member.edits().len() == self.most_edits;
            let worst_full = self.members.iter().rposition(is_full).filter(|&place| place >= self.most_members / 2);
            self.members.remove(worst_full.unwrap_or(self.most_members));
        }

        let leaders = self.best(self.most_leaders, |_| true);
        let before = std::mem::replace(&mut self.leaders, leaders);
        let is_new = |leader: &&Arc<Member>| !before.iter().any(|earlier| Arc::ptr_eq(earlier, leader));
        let mut has_changed = before.len() != self.leaders.len();
        for leader in self.leaders.iter().filter(is_new) {
            self.due.extend(lesser_lists(leader.edits()).map(|edits| (leader.clone(), edits)));
            has_changed = true;
        }
        has_changed
    }
}

/// `edits`, with each in turn left out.
fn lesser_lists(edits: &[Edit]) -> impl Iterator<Item = Vec<Edit>> {
    (0..edits.len()).map(|left_out| [&edits[..left_out], &edits[left_out + 1..]].concat())
}

/// Two lists with one hash would only keep the second from being tried.
fn key(edits: &[Edit]) -> u64 {
    FxBuildHasher.hash_one(edits)
}
