//! What the views read: the owners, the position and the marks on the board, and the timeline that the controls steer.

use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use super::{Workbench, on_show};
use crate::editor::{Document, Entry};
use crate::grid::Cell;
use crate::picture::{LegendEntry, Mark, Pose, Trails};
use crate::play::{Playhead, Timeline};
use crate::puzzle::{Board, Kind, Puzzle};
use crate::sokoban::Way;
use crate::storage::progress::Record;
use crate::workbench::panels::Panels;
use crate::workbench::skins::Skins;
use crate::workbench::stage::{BoardFacts, LevelState};
use crate::workbench::{
    Classroom, Command, Hand, Knowledge, OpenFile, Player, Reviewing, Scheduler, Settings, Stage, Workspace,
};

/// How long a search runs before its most promising position is shown.
const PROMISING_AFTER: Duration = Duration::from_secs(1);

pub(crate) struct BoardView<'a> {
    pub(crate) pose: Pose<'a>,
    /// Whether this is the level as drawn, so that marks about its start apply.
    pub(crate) is_start: bool,
}

impl Workbench {
    pub(crate) fn file(&self) -> &OpenFile {
        &self.file
    }

    pub(crate) fn stage(&self) -> &Stage {
        &self.stage
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    pub(crate) fn classroom(&self) -> &Classroom {
        &self.classroom
    }

    pub(crate) fn panels(&self) -> &Panels {
        &self.panels
    }

    pub(crate) fn skins(&self) -> &Skins {
        &self.skins
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.services.settings
    }

    pub(crate) fn knowledge(&self) -> &Knowledge {
        &self.services.knowledge
    }

    pub(crate) fn scheduler(&self) -> &Scheduler {
        &self.services.scheduler
    }

    /// The passing message, and how much longer it stays.
    pub(crate) fn notice(&self) -> Option<(&str, Duration)> {
        self.services.outbox.notice()
    }

    /// The time since the window opened.
    pub(crate) fn now(&self) -> Duration {
        self.services.now
    }

    pub(crate) fn workspace(&self) -> Workspace {
        self.workspace
    }

    pub(crate) fn is_designing(&self) -> bool {
        self.workspace == Workspace::Design
    }

    /// That of the open file.
    pub(crate) fn document(&self) -> &Document {
        self.file.document()
    }

    /// That of the open file, or of the lessons while one is on show.
    pub(crate) fn shown_document(&self) -> &Document {
        on_show(&self.file, &self.classroom, self.workspace)
    }

    /// The level on show.
    pub(crate) fn entry(&self) -> &Entry {
        self.shown_document().entry()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.entry().kind()
    }

    /// What is known of the board on show.
    pub(crate) fn level(&self) -> &LevelState {
        self.stage.level()
    }

    /// The facts of the board as it is now, once they are known.
    pub(crate) fn facts(&self) -> Option<&BoardFacts> {
        self.stage.facts(self.entry())
    }

    /// On a large board they may be an edit or two behind.
    pub(crate) fn latest_facts(&self) -> Option<&BoardFacts> {
        self.stage.latest_facts(self.entry())
    }

    /// The player's progress on the board, turned to suit it.
    pub(crate) fn record(&self) -> Record {
        let board = self.facts().and_then(|facts| facts.playable.as_ref());
        board.map(|board| self.player.progress().record(&board.key)).unwrap_or_default()
    }

    /// What the command is called for the kind of level on show.
    pub(crate) fn label(&self, command: Command) -> String {
        self.kind().label(command)
    }

    /// The moves in view: the solution in Design, and the game in Play.
    pub(crate) fn timeline(&self) -> Option<&Timeline> {
        match self.workspace {
            Workspace::Design => Some(self.level().playback()?.timeline()),
            Workspace::Play => Some(self.player.game()?.timeline()),
            Workspace::Learn => None,
        }
    }

    pub(crate) fn playhead(&self) -> Option<&Playhead> {
        match self.workspace {
            Workspace::Design | Workspace::Play => self.timeline().map(Timeline::playhead),
            Workspace::Learn => self.stage.study_playhead(),
        }
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        match self.workspace {
            Workspace::Play => self.player.steer(steer),
            Workspace::Design | Workspace::Learn => self.stage.steer(steer),
        }
    }

    /// Moves the timeline to after so many steps.
    pub(crate) fn seek(&mut self, index: usize) {
        self.steer(|playhead| playhead.jump_to(index));
    }

    pub(crate) fn view(&self) -> BoardView<'_> {
        let as_drawn = BoardView { pose: Pose::still(&self.entry().level.board), is_start: true };
        if !self.stage.shows(self.entry()) {
            return as_drawn;
        }
        if let Some(suggestion) = self.stage.suggesting().previewed(self.entry()) {
            return BoardView { pose: Pose::still(suggestion.puzzle.board()), is_start: false };
        }
        if let Some(tracing) = self.stage.tracing() {
            return BoardView { pose: Pose::still(tracing.board()), is_start: false };
        }
        let is_start = self.is_designing() && self.stage.is_at_start();
        self.timeline().map_or(as_drawn, |timeline| BoardView { pose: timeline.pose(), is_start })
    }

    /// The hand that moves boxes by clicks, with the position and the way in which it does.
    pub(crate) fn hand(&self) -> Option<(&Hand, &Puzzle, Way)> {
        match self.player.game() {
            Some(game) => Some((game.hand(), game.timeline().position(), game.timeline().way())),
            None => Some((self.stage.hand(), self.level().puzzle()?, Way::Pull)),
        }
    }

    /// Whether the workspace and the settings let answers show that were not asked for.
    fn may_spoil(&self) -> bool {
        self.is_designing() && !self.settings().hide_spoilers
    }

    /// The best position that a long search has reached.
    pub(crate) fn promising(&self) -> Option<&Board> {
        let is_due = self.level().age() > PROMISING_AFTER && self.may_spoil();
        self.level().promising().filter(|_| is_due).map(Puzzle::board)
    }

    fn culprits(&self) -> &[Cell] {
        if self.may_spoil() { self.stage.culprits() } else { &[] }
    }

    /// Whether a solution on the timeline is drawn on the board. An overlay or a held box needs the room.
    pub(crate) fn draws_solution(&self) -> bool {
        let has_map = self.stage.marks_version().is_some() || self.mapped_review().is_some();
        let is_previewing = self.stage.suggesting().previewed(self.entry()).is_some();
        let has_room = !has_map && !is_previewing && self.stage.hand().held().is_none();
        self.is_designing() && self.settings().show_path && has_room
    }

    /// The part of the solution's path that is drawn.
    pub(crate) fn solution_trails(&self) -> Option<Trails> {
        self.draws_solution().then(|| self.stage.trails(self.entry())).flatten()
    }

    /// The box under the pointer, by its place among the solution's paths.
    pub(crate) fn pointed_box(&self) -> Option<usize> {
        self.is_designing().then(|| self.stage.pointed_box(self.entry())).flatten()
    }

    /// Changes whenever a mark does; `None` while there is none.
    pub(crate) fn marks_version(&self) -> Option<impl Hash + Debug> {
        let held = self.hand().and_then(|(hand, ..)| hand.routes().and(hand.held()));
        let (staged, has_culprits) = (self.stage.marks_version(), !self.culprits().is_empty());
        let reviewed = self.mapped_review().and_then(Reviewing::marks_version);
        let suggested = self.stage.suggesting().marks_version(self.entry());
        let has_marks = staged.is_some() || reviewed.is_some() || suggested.is_some() || held.is_some() || has_culprits;
        has_marks.then_some((self.entry().revision, staged, reviewed, suggested, held, has_culprits))
    }

    /// What is drawn over `cell`.
    pub(crate) fn mark(&self, cell: Cell) -> Option<Mark> {
        let routes = self.hand().and_then(|(hand, ..)| hand.routes());
        if routes.is_some_and(|routes| routes.reaches(cell)) {
            return Some(Mark::Reachable);
        }
        let culprit = || self.culprits().binary_search(&cell).ok().map(|_| Mark::Culprit);
        let parting = || self.is_designing().then(|| self.stage.parting_mark(cell, self.entry().area().size))?;
        let fatal = || self.mapped_review()?.mark(cell);
        let suggested = self.stage.suggesting().mark(self.entry(), cell);
        suggested.or_else(|| self.stage.mark(cell)).or_else(fatal).or_else(culprit).or_else(parting)
    }

    /// As [`Workbench::mark`], less the marks that hold only while the board `is_start`.
    pub(crate) fn shown_mark(&self, cell: Cell, is_start: bool) -> Option<Mark> {
        self.mark(cell).filter(|mark| is_start || !matches!(mark, Mark::Culprit | Mark::IdleBox))
    }

    pub(crate) fn legend(&self) -> Vec<LegendEntry> {
        let mut legend = self.stage.legend(self.kind());
        legend.extend(self.mapped_review().map(|_| Reviewing::legend()));
        legend
    }
}
