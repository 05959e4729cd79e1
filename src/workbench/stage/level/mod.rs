//! The current board, with the jobs that work on it. An edit replaces it whole, which cancels them, so no result can
//! land on a board that it was not made for. Its verdict is kept in step with the [`Knowledge`], where it outlasts that.
//!
//! [`LevelState`] joins these parts: `live` (the verdict), `searches` (those asked for), `playback` (the moves on the
//! timeline), `overlays` and `map_view` (marks), and `answers`. `facts` and `history` outlast an edit, and are
//! kept beside it.

mod answers;
mod facts;
mod history;
mod live;
mod map_view;
mod overlays;
mod playback;
mod searches;
mod stretch;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use answers::Answers;
pub(crate) use answers::Blame;
pub(crate) use facts::{BoardFacts, FactsCache, is_quick};
pub(crate) use history::VerdictHistory;
use history::{LastEdit, Record};
use live::LiveVerdict;
use map_view::MapView;
use overlays::Marks;
pub(crate) use overlays::Overlay;
use playback::Playback;
pub(crate) use playback::Source;
pub(crate) use searches::Run;
use searches::Searches;
use stretch::ChosenStretch;

pub(crate) use crate::analysis::Verdict;
use crate::analysis::{AttemptId, Change, Count, Difficulty, Effect, Idea, Shortcut};
use crate::editor::{BoardId, Document, Entry, Revision};
use crate::grid::{Cell, Direction};
use crate::picture::Mark;
use crate::play::{Playhead, Timeline};
use crate::puzzle::{Attempt, Puzzle, Replay, Step};
use crate::search::Progress;
use crate::workbench::scheduler::Worker;
use crate::workbench::{Knowledge, Scheduler, Settings, Task, Urgency};

#[derive(Default)]
pub(crate) struct LevelState {
    pub(super) searches: Searches,
    pub(super) answers: Answers,
    /// `None` while the board has faults, or its facts are not known yet.
    puzzle: Option<Arc<Puzzle>>,
    board_id: Option<BoardId>,
    live: LiveVerdict,
    difficulty: Option<Difficulty>,
    rating: Option<Task<()>>,
    /// What the verdict counts.
    count: Count,
    last_edit: Option<LastEdit>,
    /// Whether the board has been seen outside a stroke.
    is_committed: bool,
    playback: Option<Playback>,
    /// The tester's unintended win that was last put on the timeline.
    bypass: Option<Shortcut>,
    chosen: Option<ChosenStretch>,
    marks: Option<Marks>,
    map: Option<MapView>,
    /// Otherwise the map only serves another overlay.
    shows_map: bool,

    /// How each stored solution replays, as of the document's state `replayed_at`.
    replays: Vec<Replay>,
    replayed_at: Option<Revision>,
    /// The most promising position of a long search, and the moves that lead to it.
    promising: Option<(Arc<[Direction]>, Puzzle)>,
    age: Duration,
}

impl LevelState {
    pub(crate) fn puzzle(&self) -> Option<&Arc<Puzzle>> {
        self.puzzle.as_ref()
    }

    pub(crate) fn verdict(&self) -> &Verdict {
        self.live.verdict()
    }

    pub(crate) fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    pub(crate) fn count(&self) -> Count {
        self.count
    }

    pub(crate) fn last_edit(&self) -> Option<&LastEdit> {
        self.last_edit.as_ref()
    }

    pub(crate) fn map(&self) -> Option<&MapView> {
        self.map.as_ref()
    }

    pub(crate) fn playback(&self) -> Option<&Playback> {
        self.playback.as_ref()
    }

    pub(crate) fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()
    }

    pub(crate) fn searches(&self) -> &Searches {
        &self.searches
    }

    pub(crate) fn answers(&self) -> &Answers {
        &self.answers
    }

    pub(crate) fn replays(&self) -> &[Replay] {
        &self.replays
    }

    pub(crate) fn promising(&self) -> Option<&Puzzle> {
        self.promising.as_ref().map(|(_, position)| position)
    }

    /// How long this board has been in view.
    pub(crate) fn age(&self) -> Duration {
        self.age
    }

    /// The solution on the timeline, or else the verdict's.
    pub(crate) fn solution(&self) -> Option<&[Step]> {
        self.playback().and_then(Playback::solution).or(self.verdict().solution(self.count).map(|steps| &steps[..]))
    }

    /// How far the search for a verdict has come, while one runs. One that the user started comes first.
    pub(crate) fn progress(&self) -> Option<Progress> {
        self.searches.progress().or_else(|| self.live.progress())
    }

    /// What the overlay says of `cell`.
    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        match (self.marks(), self.map()) {
            (Some(marks), map) => {
                let is_needed = matches!(map.and_then(|map| map.effect(cell)), Some(Effect::Fewer { .. }));
                if is_needed { Some(Mark::NeededWall) } else { marks.mark(cell) }
            }
            (None, Some(map)) if self.shows_map => match map.effect(cell) {
                // To a level with no solution, a change that leaves it so is no change.
                Some(Effect::Unsolvable) if self.verdict().is_unsolvable() => Some(Mark::Effect(Effect::Same)),
                Some(effect) => Some(Mark::Effect(effect)),
                None => map.subject().0.piece().filter(|&(_, from)| from == cell).map(|_| Mark::Chosen),
            },
            _ => None,
        }
    }

    /// Changes whenever one of the overlay's marks does; `None` while there is none.
    pub(crate) fn marks_version(&self) -> Option<impl Hash + Debug + use<>> {
        let version = (self.marks().and_then(Marks::revision), self.map().and_then(MapView::revision));
        Some(version).filter(|version| *version != (None, None))
    }

    /// While a shortcut is on the timeline: the box at which it parts, if it moves that, and its intended path.
    pub(crate) fn parting(&self) -> Option<(Option<usize>, &[Cell])> {
        let playback = self.playback()?;
        let shortcut = match playback.source() {
            Source::Shortcut(index) => self.answers.shortcut(index),
            Source::Bypass(_) => self.bypass.as_ref(),
            _ => None,
        };
        let shortcut = shortcut.filter(|found| *found.steps == *playback.timeline().steps())?;
        let moved = playback.box_at(shortcut.cell, shortcut.parts_after);
        let start = moved.map_or(shortcut.cell, |moved| playback.paths()[moved].start());
        Some((moved, self.answers.intent()?.path(start).unwrap_or_default()))
    }

    /// Starts from all that is known of the board, and all that follows from the boards before it.
    pub(super) fn set_puzzle(
        &mut self,
        puzzle: Arc<Puzzle>,
        board_id: BoardId,
        history: &VerdictHistory,
        knowledge: &Knowledge,
    ) {
        (self.live, self.last_edit) = history.recall(&puzzle, knowledge.of(board_id));
        self.puzzle = Some(puzzle);
        self.board_id = Some(board_id);
    }

    /// Adds to `knowledge` what was found here, and takes in what was found elsewhere.
    pub(super) fn exchange(&mut self, knowledge: &Knowledge) {
        let Some(board_id) = self.board_id else { return };
        let known = knowledge.add(board_id, self.verdict());
        let mut news = Verdict::default();
        news.take_solutions(&known.verdict);
        news.take_bounds(&known.verdict);
        self.learn(news);
        self.difficulty = known.difficulty;
    }

    /// Has the difficulty worked out, once there is a solution.
    pub(super) fn rate(&mut self, knowledge: &Knowledge, scheduler: &Scheduler) {
        let is_due = self.difficulty.is_none() && self.rating.is_none() && self.verdict().is_solvable() == Some(true);
        if is_due && let Some(puzzle) = self.puzzle.clone().filter(|puzzle| puzzle.kind().has_boxes()) {
            self.exchange(knowledge);
            let knowledge = knowledge.clone();
            let rate = move |worker: &Worker<()>| _ = knowledge.rate(&puzzle, &worker.budget(None));
            self.rating = Some(scheduler.compute(Urgency::Bulk, rate));
        }
    }

    /// Hands on what is known, now that another board is shown.
    pub(super) fn retire(mut self, history: &mut VerdictHistory, knowledge: &Knowledge) {
        self.exchange(knowledge);
        if let Some((puzzle, board_id)) = self.puzzle.clone().zip(self.board_id) {
            let is_searched = self.live.is_searched();
            knowledge.note(board_id, |figures| figures.is_searched = is_searched);
            let record = Record { puzzle, verdict: self.verdict().clone(), is_searched };
            history.keep(record, self.is_committed, self.map().and_then(MapView::map).cloned());
        }
    }

    pub(super) fn learn(&mut self, news: Verdict) {
        self.live.learn(&news);
    }

    /// Puts legal `steps` on the timeline.
    pub(super) fn show(&mut self, steps: &[Step], source: Source, solves: bool) {
        if solves {
            self.learn(Verdict::solved_by(steps));
        }
        self.playback = self.puzzle().map(|puzzle| Playback::new(puzzle, steps, source, solves));
    }

    /// A win with no undo is a solution like any other, which can be stored or optimised.
    pub(super) fn show_attempt(&mut self, attempt: &Attempt, id: AttemptId) {
        if attempt.is_won {
            self.learn(Verdict::solved_by(&attempt.line()));
        }
        let solves = attempt.is_won && attempt.undos() == 0;
        let timeline = self.puzzle().map(|puzzle| Timeline::of_attempt(puzzle, attempt));
        self.playback = timeline.map(|timeline| Playback::of_timeline(timeline, Source::Attempt(id), solves));
    }

    pub(super) fn show_bypass(&mut self, shortcut: Shortcut, id: AttemptId) {
        self.show(&shortcut.steps, Source::Bypass(id), true);
        self.steer(|playhead| playhead.jump_to(shortcut.parts_after));
        self.bypass = Some(shortcut);
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        if let Some(playback) = &mut self.playback {
            playback.steer(steer);
        }
    }

    /// Stops what the user asked for, and says whether any of that was running.
    pub(super) fn stop_asked(&mut self) -> bool {
        let was_counting = self.answers.alternatives().is_some_and(|task| task.is_running());
        self.answers.stop_counting();
        if self.searches.is_running() {
            self.searches.stop();
            self.live.stop();
        }
        was_counting || self.searches.is_running()
    }

    /// Stops the searches that run by themselves.
    pub(super) fn stop_unasked(&mut self) {
        self.live.stop();
        self.answers.stop_unasked();
        if let Some(map) = &mut self.map {
            map.stop();
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.age += elapsed;
    }

    /// Takes in the stored solutions and what the searches have found, and searches on if the verdict `is_wanted`.
    /// Its solution goes on the timeline only if the level `is_revealed`.
    pub(super) fn update_verdict(
        &mut self,
        document: &Document,
        is_wanted: bool,
        is_revealed: bool,
        settings: &Settings,
        scheduler: &Scheduler,
    ) {
        self.count = settings.count(document.entry().kind());
        self.is_committed |= !document.is_mid_gesture();
        let Some(puzzle) = self.puzzle.clone() else { return };
        if self.replayed_at.replace(document.state()) != self.replayed_at {
            let level = document.level();
            self.replays = level.solutions.iter().map(|stored| puzzle.replay(stored.moves.iter().copied())).collect();
            self.learn(Verdict::from_stored(level, &puzzle));
            if let Some(playback) = &mut self.playback {
                playback.compare_with_stored(&self.replays);
            }
        }
        let (found, to_show) = self.searches.update(self.live.verdict(), scheduler);
        self.learn(found);
        if let Some(steps) = to_show {
            self.show(&steps, Source::Asked, true);
        }
        self.live.update(&puzzle, is_wanted, settings, scheduler);
        self.update_promising(&puzzle);
        let is_shown = is_revealed && settings.live_verdict && !settings.hide_spoilers;
        let solution = self.live.verdict().solution(self.count).filter(|steps| is_shown && !steps.is_empty());
        if self.chosen_stretch().is_none() {
            Playback::offer(&mut self.playback, &puzzle, solution.map(|steps| &steps[..]));
        }
    }

    fn update_promising(&mut self, puzzle: &Puzzle) {
        let is_wanted = self.searches.is_running() || self.verdict().is_solvable().is_none();
        let moves = self.progress().and_then(|progress| progress.promising).filter(|_| is_wanted);
        let Some(moves) = moves else { return self.promising = None };
        if !self.promising.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, &moves)) {
            let mut position = puzzle.clone();
            for &direction in moves.iter() {
                position.step(direction);
            }
            self.promising = Some((moves, position));
        }
    }

    /// Keeps the map of `change` up to date, with the cell that is `pointed` at first.
    pub(super) fn update_map(
        &mut self,
        (change, pointed): (Option<Change>, Option<Cell>),
        history: &VerdictHistory,
        knowledge: &Knowledge,
        settings: &Settings,
        scheduler: &Scheduler,
    ) {
        let subject = change.map(|change| (change, self.count));
        let earlier = self.map.take_if(|map| Some(map.subject()) != subject);
        let Some((puzzle, subject)) = self.puzzle.as_ref().zip(subject) else { return };
        let map = self.map.get_or_insert_with(|| {
            let earlier = earlier.as_ref().and_then(MapView::map).or(history.map()).cloned();
            MapView::new(
                (puzzle.clone(), self.live.verdict()),
                subject,
                earlier,
                settings.time_limit(),
                knowledge,
                scheduler,
            )
        });
        if let Some(shown) = map.update(self.live.verdict(), pointed, scheduler) {
            self.live.learn(shown);
        }
    }

    /// Finds out which changes on the map would break the intended solution.
    pub(super) fn update_breaks(&mut self, idea: Option<&Idea>, scheduler: &Scheduler) {
        if let Some(map) = self.map.as_mut().filter(|_| self.shows_map) {
            map.update_breaks(idea, scheduler);
        }
    }

    /// Whether the map's change at `cell` is known to break the intended solution.
    pub(crate) fn breaks_idea(&self, cell: Cell) -> bool {
        self.map().is_some_and(|map| map.breaks_idea(cell))
    }

    /// Keeps the marks of `overlay` and the other answers up to date.
    pub(super) fn update_analysis(
        &mut self,
        entry: &Entry,
        overlay: Overlay,
        idea: Option<&Idea>,
        scheduler: &Scheduler,
    ) {
        self.marks.take_if(|marks| marks.overlay() != overlay);

        self.shows_map = overlay != Overlay::Idle;
        if let Some(puzzle) = &self.puzzle {
            let shown = self.playback.as_ref();
            let solution =
                shown.and_then(Playback::solution).or(self.live.verdict().solution(self.count).map(|steps| &steps[..]));
            if solution
                .is_some_and(|steps| self.answers.update_usage(puzzle, steps, shown.map(Playback::revision), scheduler))
            {
                self.marks.take_if(|_| overlay.needs_solution());
            }

            if self.verdict().is_unsolvable() && puzzle.kind().has_boxes() {
                self.answers.find_blame(puzzle, scheduler);
            }
            let intended = idea.map(|idea| &idea.steps[..]);
            if let Some(steps) = self.answers.update_intent((puzzle, self.live.verdict()), intended, scheduler) {
                self.live.learn(&Verdict::solved_by(&steps));
            }
        }
        match &mut self.marks {
            Some(marks) => marks.update(),
            None => self.marks = Marks::start(overlay, entry, self.answers.usage(), scheduler),
        }
    }
}
