//! Playing the level: fatal pushes, hints, and the win.

use std::sync::Arc;
use std::time::Duration;

use super::Game;
use super::recorder::Recorder;
use super::stopwatch::Stopwatch;
use super::way_on::{Known, Situation};
use crate::analysis::{Count, Hint, Verdict};

use crate::grid::Cell;
use crate::i18n::t;
use crate::play::{Author, History};
use crate::puzzle::{Puzzle, Step, directions};
use crate::search::Stop;
use crate::sokoban::{self, Layout};
use crate::storage::progress::{Change, KeptAttempt};
use crate::workbench::{Outbox, Scheduler, Task, Urgency};

/// Why a push can never be made good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fatal {
    DeadSquare,
    Frozen,
}

/// Which of the player's best results a win has beaten. A first win beats none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Records {
    pub(crate) is_shortest: bool,
    pub(crate) is_quickest: bool,
}

/// What the solver has been asked about the position.
enum Question {
    Hint(Task<Result<Hint, Stop>>),
    /// What is left of a hint that the player is walking along.
    Followed(Result<Hint, Stop>),
    Rest(Task<Verdict>),
}

pub(crate) struct Play {
    start: Arc<Puzzle>,
    layout: Option<Arc<Layout>>,
    game: Game,
    question: Option<Question>,
    /// The first fatal push: which move it is, where the box went, and why.
    fatal: Option<(usize, Cell, Fatal)>,
    /// The solution that the last hint was a step along, from the level's start.
    hinted: Vec<Step>,
    /// The number of moves made that `question` and `win` are about.
    noted_at: usize,
    win: Win,
    stopwatch: Stopwatch,
    recorder: Recorder,
    /// How long the win has been on show.
    won_for: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Win {
    NotYet,
    Unrecorded,
    Recorded(Records),
}

impl Play {
    pub(super) fn new(
        start: Arc<Puzzle>,
        layout: Option<Arc<Layout>>,
        game: Game,
        stopwatch: Stopwatch,
        recorder: Recorder,
    ) -> Self {
        let mut play = Self {
            start,
            layout,
            game,
            question: None,
            fatal: None,
            hinted: Vec::new(),
            noted_at: 0,
            win: Win::NotYet,
            stopwatch,
            recorder,
            won_for: Duration::ZERO,
        };
        play.find_fatal_push();
        play.note_position();
        // A game that was won earlier is not celebrated again.
        play.won_for = Duration::MAX;
        play
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    fn moves_made(&self) -> usize {
        self.game.timeline().playhead().index()
    }

    /// The moves, once they have won the level.
    pub(crate) fn win(&self) -> Option<&[Step]> {
        (self.win != Win::NotYet).then(|| self.game.timeline().past())
    }

    pub(crate) fn records(&self) -> Records {
        if let Win::Recorded(records) = self.win { records } else { Records::default() }
    }

    /// How long the moves so far took, if they were timed.
    pub(crate) fn time(&self) -> Option<Duration> {
        self.stopwatch.time_for(self.moves_made())
    }

    /// What the progress has to learn since the last call.
    pub(super) fn take_changes(&mut self, now: Duration) -> Vec<Change> {
        let attempt = self.game.has_changed().then(|| self.recorder.note(self.game.history(), now)).flatten();
        self.game.take_changes(self.stopwatch.clock(), attempt)
    }

    /// Gives the attempt that a restart ends.
    pub(super) fn end_attempt(&mut self, now: Duration) -> Option<KeptAttempt> {
        self.recorder.end(now)
    }

    pub(crate) fn won_for(&self) -> Option<Duration> {
        self.win().map(|_| self.won_for)
    }

    /// Moves the clock on to `now`, and the celebration by `frame`.
    pub(super) fn advance(&mut self, now: Duration, frame: Duration) {
        self.stopwatch.set_now(now);
        self.won_for = self.won_for.saturating_add(frame);
    }

    /// Hands each win to `record` once, with its time.
    pub(super) fn record_win(&mut self, record: impl FnOnce(&Game, Option<Duration>) -> Records) {
        if self.win == Win::Unrecorded {
            self.win = Win::Recorded(record(&self.game, self.time()));
        }
    }

    /// The fatal push among the moves made so far.
    pub(crate) fn fatal(&self) -> Option<(usize, Cell, Fatal)> {
        self.fatal.filter(|&(index, ..)| index < self.moves_made())
    }

    pub(crate) fn hint(&self) -> Option<&Result<Hint, Stop>> {
        match self.question.as_ref()? {
            Question::Hint(task) => task.result(),
            Question::Followed(hint) => Some(hint),
            Question::Rest(_) => None,
        }
    }

    /// The rest of the hint, if the moves since it was given are its first ones.
    fn followed_hint(&self) -> Option<Question> {
        let Ok(Hint::Next { steps, solution, optimal }) = self.hint()? else { return None };
        let walked = self.game.timeline().past().get(self.noted_at..)?;
        let is_under_way = walked.len() < steps.len() && steps.starts_with(walked);
        is_under_way.then(|| Question::Followed(Ok(Hint::along(solution[walked.len()..].to_vec(), *optimal))))
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.question.is_some() && self.hint().is_none()
    }

    /// Says whether the solver was at work.
    pub(crate) fn stop_thinking(&mut self) -> bool {
        let was_thinking = self.is_thinking();
        self.question = None;
        was_thinking
    }

    /// Drops whatever was about the position before.
    fn note_position(&mut self) {
        if let Some(Ok(Hint::Next { solution, .. })) = self.hint()
            && let Some(before) = self.game.timeline().steps().get(..self.noted_at)
        {
            self.hinted = [before, solution].concat();
        }
        (self.question, self.noted_at) = (self.followed_hint(), self.moves_made());
        let is_won = self.noted_at > 0 && self.game.timeline().position().is_solved();
        self.win = if is_won { Win::Unrecorded } else { Win::NotYet };
        self.won_for = Duration::ZERO;
        if self.noted_at == 0 {
            self.stopwatch.note_start();
        }
    }

    pub(crate) fn replace(&mut self, history: History) {
        self.question = None;
        self.stopwatch.forget();
        self.game.replace(history);
        self.find_fatal_push();
        self.note_position();
    }

    /// Makes legal moves. Once the level is won, no more are taken.
    pub(crate) fn make_moves(&mut self, steps: &[Step], author: Author) {
        if self.win().is_none() {
            self.stopwatch.note_moves(self.moves_made(), self.moves_made() + steps.len());
            self.set_future(steps, author);
            self.game.steer(|playhead| playhead.glide_to(playhead.index() + steps.len()));
            self.note_position();
        }
    }

    /// Plays legal moves that are not the user's own, from the position now.
    pub(crate) fn play_on(&mut self, steps: &[Step], author: Author) {
        if !steps.is_empty() {
            self.set_future(steps, author);
            self.game.steer(|playhead| {
                playhead.jump_to(playhead.index());
                playhead.toggle();
            });
        }
    }

    fn set_future(&mut self, steps: &[Step], author: Author) {
        self.recorder.begin();
        let (timeline, made) = (self.game.timeline(), self.moves_made());
        if !timeline.steps()[made..].starts_with(steps) {
            self.fatal = self.fatal().or_else(|| self.first_fatal_push(timeline.position(), made, steps));
        }
        self.game.set_future(steps, author);
    }

    fn find_fatal_push(&mut self) {
        self.fatal = self.first_fatal_push(&self.start, 0, self.game.timeline().steps());
    }

    /// Among `steps`, which go on from `position` after `made` moves.
    fn first_fatal_push(&self, position: &Puzzle, made: usize, steps: &[Step]) -> Option<(usize, Cell, Fatal)> {
        let (layout, mut position) = (self.layout.as_ref()?, position.clone());
        (made..).zip(steps).find_map(|(index, step)| {
            position.step(step.direction);
            let grid = position.board().squares().filter(|_| step.is_push)?;
            let cell = grid.size().step(position.mover(), step.direction)?;
            let frozen = || sokoban::is_frozen(layout, grid, cell).then_some(Fatal::Frozen);
            Some((index, cell, (!layout.is_live(layout.spot(cell))).then_some(Fatal::DeadSquare).or_else(frozen)?))
        })
    }

    /// Asks for a hint, or takes the one that is shown.
    pub(crate) fn ask_for_hint(&mut self, known: Known, time: Option<Duration>, scheduler: &Scheduler) {
        match self.hint().cloned() {
            Some(Ok(Hint::Next { steps, .. })) => self.make_moves(&steps, Author::Solver),
            Some(Ok(Hint::LostAfter { moves })) => self.game.steer(|playhead| playhead.glide_to(moves)),
            _ if self.is_thinking() => {}
            _ => {
                let situation = self.situation(known);
                let task = scheduler.compute(Urgency::Bulk, move |worker| situation.hint(time, worker.control()));
                self.question = Some(Question::Hint(task));
            }
        }
    }

    fn situation(&self, mut known: Known) -> Situation {
        known.solutions.push(directions(&self.hinted));
        let timeline = self.game.timeline();
        Situation {
            start: self.start.clone(),
            played: timeline.past().to_vec(),
            position: timeline.position().clone(),
            known,
        }
    }

    pub(crate) fn solve_rest(&mut self, known: Known, time: Option<Duration>, scheduler: &Scheduler) {
        let situation = self.situation(known);
        let task = scheduler.compute(Urgency::Bulk, move |worker| situation.decide(time, worker.control()));
        self.question = Some(Question::Rest(task));
    }

    pub(crate) fn update(&mut self, outbox: &mut Outbox) {
        if self.noted_at != self.moves_made() {
            self.note_position();
        }
        let has_ended = |question: &mut Question| matches!(question, Question::Rest(task) if !task.is_running());
        if let Some(Question::Rest(task)) = self.question.take_if(has_ended) {
            match &task.into_result() {
                Some(found) if let Some(steps) = found.solution(Count::Moves) => self.play_on(steps, Author::Solver),
                Some(found) if found.is_unsolvable() => outbox.notify(t!("notice-lost")),
                _ => outbox.notify(t!("notice-undecided")),
            }
        }
    }
}
