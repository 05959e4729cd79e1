//! The search for edits, its list, and the suggestion that is previewed.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use super::locks::Locks;
use crate::analysis::{Brief, Edit, EditAim, Idea, NoSuggestion, Suggestion, Suggestions, suggest};
use crate::editor::{BoardId, Entry};
use crate::grid::Cell;
use crate::picture::Mark;
use crate::puzzle::Puzzle;
use crate::search::threads::core_count;
use crate::workbench::{Job, Knowledge, Services, Urgency};

/// Unless the time limit is less.
const SEARCH_TIME: Duration = Duration::from_secs(10);

type Answer = Result<Suggestions, NoSuggestion>;

/// One search. Its list outlasts an edit, so that it is there again after Undo.
pub(crate) struct Round {
    board: BoardId,
    job: Option<Job<Answer>>,
    began: Duration,
    time: Duration,
    /// What is on show.
    pub(crate) found: Suggestions,
    /// A better order, which waits until the pointer has left the list.
    waiting: Option<Suggestions>,
    pub(crate) failure: Option<NoSuggestion>,
    is_stopped: bool,
}

impl Round {
    pub(crate) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// The share of its time that has passed by `now`.
    pub(crate) fn progress(&self, now: Duration) -> f32 {
        now.saturating_sub(self.began).div_duration_f32(self.time).min(1.0)
    }

    /// While the list `is_held`, its rows stay where they are, and only gain figures or more rows below them.
    fn update(&mut self, is_held: bool, knowledge: &Knowledge) {
        match self.job.as_ref().and_then(|job| job.poll().pop()) {
            Some(Ok(found)) => self.waiting = Some(found),
            Some(Err(failure)) => {
                self.waiting = Some(Suggestions { list: Vec::new(), ..self.found.clone() });
                // A search that was stopped has shown nothing.
                self.failure = (!self.is_stopped).then_some(failure);
            }
            None => {}
        }
        self.job.take_if(|job| !job.is_running());
        if let Some(found) = self.waiting.take_if(|_| !is_held) {
            knowledge.add_rated(self.board, &found.verdict, found.difficulty);
            self.found = found;
        }
        for news in self.waiting.iter().flat_map(|waiting| &waiting.list) {
            let has_room = self.found.list.len() < Brief::USUAL_COUNT;
            match self.found.list.iter_mut().find(|shown| shown.edits == news.edits) {
                Some(shown) => shown.clone_from(news),
                None if has_room => self.found.list.push(news.clone()),
                None => {}
            }
        }
    }

    fn stop(&mut self) -> bool {
        self.is_stopped |= self.is_running();
        self.job.iter().for_each(Job::stop);
        self.is_running()
    }
}

#[derive(Default)]
pub(crate) struct Suggesting {
    pub(crate) locks: Locks,
    pub(crate) keeps_symmetry: bool,
    aim: EditAim,
    round: Option<Round>,
    /// Whether the Suggest tab is in view. The locks and the preview show only then.
    is_shown: bool,
    /// The place in the list that the pointer or the keyboard is on.
    pointed: Option<usize>,
    /// Whether the pointer is anywhere on the list.
    is_held: bool,
}

impl Suggesting {
    pub(crate) fn aim(&self) -> EditAim {
        self.aim
    }

    /// The list for another aim is put away.
    pub(crate) fn set_aim(&mut self, aim: EditAim) {
        if std::mem::replace(&mut self.aim, aim) != aim {
            self.round = None;
        }
    }

    /// The latest search, if it is about the board of `entry`.
    pub(crate) fn round(&self, entry: &Entry) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.board == entry.board_id())
    }

    pub(crate) fn is_running(&self) -> bool {
        self.round.as_ref().is_some_and(Round::is_running)
    }

    pub(crate) fn suggestion(&self, entry: &Entry, index: usize) -> Option<&Suggestion> {
        self.round(entry)?.found.list.get(index)
    }

    pub(crate) fn previewed(&self, entry: &Entry) -> Option<&Suggestion> {
        self.suggestion(entry, self.pointed.filter(|_| self.is_shown)?)
    }

    pub(crate) fn point_at(&mut self, index: Option<usize>, is_on_list: bool) {
        (self.pointed, self.is_held) = (index, is_on_list);
    }

    pub(super) fn start(&mut self, entry: &Entry, puzzle: Arc<Puzzle>, idea: Option<&Idea>, services: &Services) {
        let Services { settings, knowledge, scheduler, now, .. } = services;
        let board = entry.board_id();
        let brief = Brief {
            aim: self.aim,
            most_edits: Brief::USUAL_EDITS,
            locked: self.locks.cells(entry),
            keeps_symmetry: self.keeps_symmetry,
            count: Brief::USUAL_COUNT,
            threads: core_count(),
        };
        let time = settings.time_limit().map_or(SEARCH_TIME, |limit| limit.min(SEARCH_TIME));
        let (known, intended) = (knowledge.of(board).verdict, idea.map(|idea| idea.steps.clone()));
        let job = scheduler.spawn(Urgency::Bulk, move |worker| {
            let show = |found| worker.send(Ok(found));
            let mut answer = suggest(&puzzle, &known, intended.as_deref(), &brief, &worker.budget(Some(time)), &show);
            // On a busy machine the time may not have sufficed for the ratings.
            if let Ok(found) = &mut answer {
                found.complete(brief.threads, &worker.budget(Some(SEARCH_TIME)), &show);
            }
            worker.send(answer);
        });
        let found = Suggestions { aim: self.aim, ..Suggestions::default() };
        let (waiting, failure) = (None, None);
        self.round =
            Some(Round { board, job: Some(job), began: *now, time, found, waiting, failure, is_stopped: false });
        self.locks.takes_clicks = false;
    }

    /// Says whether a search was running. What it has found stays.
    pub(super) fn stop(&mut self) -> bool {
        self.round.as_mut().is_some_and(Round::stop)
    }

    pub(crate) fn update(&mut self, is_shown: bool, knowledge: &Knowledge) {
        self.is_shown = is_shown;
        if !is_shown {
            self.locks.takes_clicks = false;
            self.point_at(None, false);
        }
        if let Some(round) = &mut self.round {
            round.update(self.is_held, knowledge);
        }
    }

    /// Changes whenever one of its marks does; `None` while there is none.
    pub(crate) fn marks_version(&self, entry: &Entry) -> Option<impl Hash + Debug + use<>> {
        let edits = self.previewed(entry).map(|suggestion| suggestion.edits.clone());
        let shows_locks = self.is_shown && (self.locks.takes_clicks || self.locks.has_any(entry));
        (edits.is_some() || shows_locks).then_some((edits, self.locks.revision()))
    }

    pub(crate) fn mark(&self, entry: &Entry, cell: Cell) -> Option<Mark> {
        let edits = self.previewed(entry).map_or(&[][..], |suggestion| &suggestion.edits);
        let is_added = |edit: &Edit| matches!(*edit, Edit::AddWall(to) | Edit::Move { to, .. } if to == cell);
        if edits.iter().any(is_added) {
            Some(Mark::Added)
        } else if edits.iter().any(|edit| edit.cells().contains(&cell)) {
            Some(Mark::Removed)
        } else {
            (self.is_shown && self.locks.has(entry, cell)).then_some(Mark::Locked)
        }
    }
}
