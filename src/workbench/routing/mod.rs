//! The workbench itself, which hands commands and input to its mode and parts, and their results to each other.

mod commands;
mod designing;
mod dialogs;
mod editing;
mod files;
mod legend;
mod pictures;
mod places;
mod playing;
mod progress;
mod pulling;
mod solving;
mod table;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use rustc_hash::FxHashMap;

pub(crate) use view::BoardView;

use self::pulling::LeftReverse;
use super::autosave::Autosave;
use super::clipboard::Clipboard;
use super::difficulty_map::DifficultyMap;
use super::exports::Exports;
use super::files::Files;
use super::generator::Generator;
use super::index::LevelIndex;
use super::level::{FactsCache, LevelState, Source, VerdictHistory, is_quick};
use super::panels::Panels;
use super::progress::{Exchange, Progress, SolvedMarks};
use super::skins::Skins;
use super::table::Table;
use super::{Knowledge, Mode, Outbox, Overlay, Scheduler, Settings, Wake};
use crate::editor::{Document, Editing, Field, LevelId, Point, Revision, Tools};
use crate::i18n::t;
use crate::play::History;
use crate::puzzle::{Collection, Square};
use places::Resuming;

/// The stepper has more to read at each step than a solution has.
const STEPPER_PACE: f64 = 1.0 / 3.0;
/// How often the figures of a running search are redrawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Solve,
    Analyse,
    Level,
}

type Deferred = Box<dyn FnOnce(&mut Workbench)>;

pub(crate) struct Workbench {
    pub(crate) document: Document,
    pub(crate) knowledge: Knowledge,
    pub(crate) level: LevelState,
    pub(crate) index: LevelIndex,
    pub(crate) table: Table,
    pub(crate) difficulty_map: DifficultyMap,
    pub(crate) files: Files,
    pub(crate) generator: Generator,
    pub(crate) progress: Progress,
    pub(crate) solved: SolvedMarks,
    pub(crate) panels: Panels,
    pub(crate) settings: Settings,
    pub(crate) skins: Skins,
    /// Whether the window is in dark colours, by the settings or by the system.
    pub(crate) is_dark: bool,
    pub(crate) scheduler: Scheduler,
    pub(crate) outbox: Outbox,
    pub(crate) tools: Tools,
    pub(crate) tab: Tab,
    pub(crate) hover: Option<Point>,
    /// The box whose moves the pointer is on, under the timeline.
    pub(crate) hovered_box: Option<usize>,
    /// The built-in collections.
    pub(crate) examples: Vec<Collection>,
    mode: Mode,
    overlay: Overlay,
    /// The box or the target that [`Overlay::Elsewhere`] is about.
    chosen_piece: Option<(Square, Point)>,
    /// The wall that the click under way will remove, unless it becomes a stroke.
    clicked_wall: Option<Point>,
    facts: FactsCache,
    history: VerdictHistory,
    autosave: Autosave,
    exports: Exports,
    clipboard: Clipboard,
    exchange: Exchange,
    resuming: Resuming,
    /// Which of `examples` the document is.
    example: Option<usize>,
    /// The won game that the forward and the reverse game make, while they meet.
    joined: Option<History>,
    /// The board that `level` and `mode` are about.
    shown: (LevelId, Revision),
    /// What waits for a large board's facts, or for the progress to be read.
    deferred: Option<Deferred>,
    /// The reverse game that was last left on each level, to be gone on with after an edit.
    left_reverse: FxHashMap<LevelId, LeftReverse>,
    /// Where the board that is `shown` lies on the plane.
    shown_at: Point,
    /// The field that the last undo step typed in, and the state after it.
    typing: Option<(Field, LevelId, Revision)>,
    /// The state of the document that the user agreed to put away.
    released: Option<Revision>,
    /// Whether the window is to close once the files in progress are written.
    is_quitting: bool,
    /// The window's clock.
    now: Duration,
}

impl Workbench {
    /// Starts on the built-in Sokoban levels.
    pub(crate) fn new(settings: Settings, data_folder: PathBuf, wake: Wake) -> Self {
        let examples = crate::builtin::builtin();
        let document = Document::new(examples.first().cloned().unwrap_or_default());
        let scheduler = Scheduler::new(wake);
        Self {
            shown: (document.entry().id, document.entry().revision),
            autosave: Autosave::new(data_folder.join("recovery"), &scheduler),
            progress: Progress::new(data_folder),
            solved: SolvedMarks::default(),
            panels: Panels::default(),
            exchange: Exchange::default(),
            resuming: Resuming::LastCollection,
            example: Some(0),
            joined: None,
            document,
            knowledge: Knowledge::default(),
            level: LevelState::default(),
            index: LevelIndex::default(),
            table: Table::default(),
            difficulty_map: DifficultyMap::default(),
            files: Files::default(),
            generator: Generator::default(),
            skins: Skins::new(&settings, &scheduler),
            is_dark: false,
            settings,
            scheduler,
            outbox: Outbox::default(),
            tools: Tools::default(),
            tab: Tab::default(),
            hover: None,
            hovered_box: None,
            examples,
            mode: Mode::Edit(Editing::default()),
            overlay: Overlay::default(),
            chosen_piece: None,
            clicked_wall: None,
            facts: FactsCache::default(),
            history: VerdictHistory::default(),
            exports: Exports::default(),
            clipboard: Clipboard::default(),
            deferred: None,
            left_reverse: FxHashMap::default(),
            shown_at: Point::default(),
            typing: None,
            released: None,
            is_quitting: false,
            now: Duration::ZERO,
        }
    }

    /// Moves the clock on to `now`, and the animation by `frame`.
    pub(crate) fn advance(&mut self, now: Duration, frame: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        self.outbox.advance(elapsed);
        self.level.advance(elapsed);
        if let Some(playhead) = self.playhead().filter(|playhead| playhead.is_moving()) {
            // The wave of a large maze has thousands of depths, and still plays in about ten seconds.
            let pace = match self.mode {
                Mode::Trace(_) => STEPPER_PACE,
                _ if self.timeline().is_some() => 1.0,
                _ => (playhead.len() as f64 / 60.0).max(1.0),
            };
            let speed = self.settings.speed * pace;
            self.steer(|playhead| playhead.advance(frame, speed));
        }
    }

    /// Takes in what the jobs have sent and starts those that are due. Gives the time after which the window must
    /// come back even if nothing happens; `None` lets it sleep.
    pub(crate) fn update(&mut self) -> Option<Duration> {
        self.scheduler.set_memory_limit(self.settings.memory_limit_bytes());
        if let Some(panic) = self.scheduler.take_panic() {
            self.outbox.complain(t!("error-panic"), t!("error-panic-detail", cause = panic));
        }
        self.update_files();
        self.update_paste();
        let autosave =
            self.autosave.update(&self.document, self.files.origin(), self.now, &self.scheduler, &mut self.outbox);
        if self.outbox.dialog().is_some() {
            self.cancel_drag();
        }
        self.update_level();
        if self.facts().is_some() && !self.is_drawing_on_large_board() {
            self.level.update_analysis(self.document.entry(), self.overlay, &self.settings, &self.scheduler);
            let subject = (self.mapped_change(), self.pointed_cell());
            self.level.update_map(subject, &self.history, &self.knowledge, &self.settings, &self.scheduler);
            let maps_difficulty = self.difficulty_map.is_on && self.level.map().is_some();
            if self.table.is_open() || self.tab == Tab::Analyse || maps_difficulty {
                self.level.rate(&self.knowledge, &self.scheduler);
            }
            self.level.exchange(&self.knowledge);
        }
        self.update_game();
        if let Mode::Trace(tracing) = &mut self.mode {
            tracing.update(self.settings.stepper_options(), &self.scheduler);
        }
        self.update_index();
        self.update_difficulty_map();
        self.skins.update(&mut self.settings, &mut self.outbox);
        self.clipboard.update(&mut self.outbox);
        self.generator.update();
        let storing = self.update_progress();

        let animation = self.playhead().filter(|playhead| playhead.is_moving()).map(|_| Duration::ZERO);
        let progress = self.level.progress().map(|_| PROGRESS_INTERVAL);
        let notice = self.outbox.notice().map(|(_, time_left)| time_left);
        [autosave, storing, animation, progress, notice].into_iter().flatten().min()
    }

    /// Brings the mode and what is known of the level up to date with the document.
    fn update_level(&mut self) {
        let (id, revision) = (self.document.entry().id, self.document.entry().revision);
        if self.shown != (id, revision) {
            self.enter_edit();
            std::mem::take(&mut self.level).retire(&mut self.history, &self.knowledge);
            if self.shown.0 != id {
                self.history.leave_level();
                self.chosen_piece = None;
                self.outbox.leave_level();
                if let Mode::Edit(editing) = &mut self.mode {
                    editing.select(None);
                    editing.set_cursor(editing.cursor().map(|_| self.document.entry().area().centre()));
                }
            }
            self.shown_at = self.document.entry().area().first;
            (self.shown, self.deferred) = ((id, revision), None);
        }
        let entry = self.document.entry();
        if !entry.kind().overlays().contains(&self.overlay) {
            self.overlay = Overlay::None;
        }
        self.facts.update(entry, &self.scheduler);
        if self.level.puzzle().is_none()
            && let Some(facts) = self.facts.current(entry)
            && let Some(puzzle) = facts.puzzle.clone()
        {
            self.level.set_puzzle(puzzle, facts.board_id, &self.history, &self.knowledge);
        }
        let is_wanted =
            (self.settings.live_verdict || self.overlay.needs_verdict()) && !self.is_drawing_on_large_board();
        self.level.exchange(&self.knowledge);
        self.level.update_verdict(&self.document, is_wanted, &self.settings, &self.scheduler);
        self.level.exchange(&self.knowledge);
        if self.is_ready()
            && let Some(action) = self.deferred.take()
        {
            action(self);
        }
    }

    fn is_drawing_on_large_board(&self) -> bool {
        self.mode.is_dragging() && !is_quick(self.document.entry().area().size)
    }

    fn is_ready(&self) -> bool {
        self.facts().is_some() && self.progress.is_loaded()
    }

    /// Does `action` now, or once the facts and the progress are known, unless an edit comes first.
    fn with_facts(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        self.deferred = None;
        self.update_level();
        if self.is_ready() { action(self) } else { self.deferred = Some(Box::new(action)) }
    }

    /// The one place where the mode changes. A game that was won stays on the timeline, to be stored or shortened.
    fn set_mode(&mut self, mode: Mode) {
        self.cancel_drag();
        self.save_game();
        self.joined = None;
        if !matches!(mode, Mode::Edit(_)) {
            self.overlay = Overlay::None;
        }
        match std::mem::replace(&mut self.mode, mode) {
            Mode::Play(ref play) if let Some(steps) = play.win() => self.level.show(steps, Source::Played, true),
            Mode::Reverse(reverse) => self.leave_reverse(&reverse),
            _ => {}
        }
    }

    fn enter_edit(&mut self) {
        if self.mode.editing().is_none() {
            self.set_mode(Mode::Edit(Editing::default()));
        }
    }
}
