//! The workbench itself, which hands commands and input to the owners, and their results to each other.

mod choosing;
mod editing;
mod files;
mod pasting;
mod pictures;
mod places;
mod playing;
mod playtests;
mod run;
mod solutions;
mod suggestions;
mod table;
mod view;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use view::BoardView;

use self::places::Resuming;
use super::clipboard::Clipboard;
use super::exports::Exports;
use super::panels::Panels;
use super::skins::Skins;
use super::{
    Classroom, Knowledge, OpenFile, Outbox, Player, Prompt, Request, Scheduler, Services, Settings, Stage, Tab, Wake,
    Workspace,
};
use crate::editor::Document;
use crate::i18n::t;

/// The stepper has more to read at each step than a solution has.
const STEPPER_PACE: f64 = 1.0 / 3.0;
/// A wave or a comparison of more steps than this plays faster, and so still in about ten seconds.
const STEPS_AT_NORMAL_PACE: f64 = 60.0;
/// How often the figures of a running search are redrawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

type Deferred = Box<dyn FnOnce(&mut Workbench)>;

pub(crate) struct Workbench {
    file: OpenFile,
    stage: Stage,
    player: Player,
    services: Services,

    workspace: Workspace,
    classroom: Classroom,
    panels: Panels,
    clipboard: Clipboard,
    exports: Exports,
    skins: Skins,
    resuming: Resuming,
    /// What waits for a large board's facts, or for the progress to be read.
    deferred: Option<Deferred>,
}

/// The document whose current level is on show. It takes the fields apart, so that the others can be changed.
fn on_show<'a>(file: &'a OpenFile, classroom: &'a Classroom, workspace: Workspace) -> &'a Document {
    classroom.document().filter(|_| workspace == Workspace::Learn).unwrap_or(file.document())
}

impl Workbench {
    pub(crate) fn new(mut settings: Settings, data_folder: PathBuf, wake: Wake) -> Self {
        let scheduler = Scheduler::new(wake);
        settings.tester.get_or_insert_with(|| fastrand::u64(..));
        let was_welcomed = std::mem::replace(&mut settings.is_welcomed, true);
        Self {
            file: OpenFile::new(&data_folder, &scheduler),
            stage: Stage::default(),
            player: Player::new(data_folder),
            workspace: Workspace::default(),
            classroom: Classroom::new(),
            panels: Panels::new(!was_welcomed),
            clipboard: Clipboard::default(),
            exports: Exports::default(),
            skins: Skins::new(&settings, &scheduler),
            resuming: Resuming::LastCollection,
            deferred: None,
            services: Services {
                settings,
                scheduler,
                knowledge: Knowledge::default(),
                outbox: Outbox::default(),
                now: Duration::ZERO,
            },
        }
    }

    /// Moves the clock on to `now`, and the animation by `frame`.
    pub(crate) fn advance(&mut self, now: Duration, frame: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.services.now, now));
        self.services.outbox.advance(elapsed);
        self.stage.advance(elapsed);
        self.player.advance(now, frame);
        if let Some(playhead) = self.playhead().filter(|playhead| playhead.is_moving()) {
            let pace = if self.timeline().is_some() {
                1.0
            } else if self.stage.tracing().is_some() {
                STEPPER_PACE
            } else {
                (playhead.len() as f64 / STEPS_AT_NORMAL_PACE).max(1.0)
            };
            let speed = self.settings().speed * pace;
            self.steer(|playhead| playhead.advance(frame, speed));
        }
    }

    /// Takes in what the jobs have sent and starts those that are due. Gives the time after which the window must
    /// come back even if nothing happens; `None` lets it sleep.
    pub(crate) fn update(&mut self) -> Option<Duration> {
        let Services { settings, scheduler, outbox, .. } = &mut self.services;
        scheduler.set_memory_limit(settings.memory_limit_bytes());
        if let Some(panic) = scheduler.take_panic() {
            outbox.complain(t!("error-panic"), t!("error-panic-detail", cause = panic));
        }
        if outbox.is_asking() {
            self.cancel_drag();
        }
        let autosave = self.update_file();
        self.update_paste();
        self.update_playtests();
        self.update_pulling();
        self.follow_document();

        let is_rated = self.file.table().is_open() || self.is_designing() && self.panels.tab() == Tab::Analyse;
        let shown = on_show(&self.file, &self.classroom, self.workspace);
        self.stage.update_analysis(shown.entry(), is_rated, &self.services);
        self.update_suggestions();
        self.player.update_game(&mut self.services);
        self.skins.update(&mut self.services.settings, &mut self.services.outbox);
        self.clipboard.update(&mut self.services.outbox);
        self.update_place();
        let storing = self.player.update_progress(self.file.document(), &mut self.services);

        let animation = self.playhead().filter(|playhead| playhead.is_moving()).map(|_| Duration::ZERO);
        let is_searching = self.level().progress().is_some() || self.stage.suggesting().is_running();
        let progress = is_searching.then_some(PROGRESS_INTERVAL);
        let notice = self.notice().map(|(_, time_left)| time_left);
        [autosave, storing, animation, progress, notice].into_iter().flatten().min()
    }

    /// Brings the stage and the game up to date with the level on show.
    fn follow_document(&mut self) {
        if !self.stage.shows(self.entry()) {
            self.end_game();
            self.deferred = None;
        }
        let shown = on_show(&self.file, &self.classroom, self.workspace);
        self.stage.follow(shown, &mut self.services);
        self.keep_idea();
        match self.workspace {
            Workspace::Design => {}
            Workspace::Play => self.begin_game(),
            Workspace::Learn => {
                self.stage.update_study(self.classroom.teaching(), self.classroom.entrants(), &self.services);
            }
        }
        if self.is_ready()
            && let Some(action) = self.deferred.take()
        {
            action(self);
        }
    }

    fn is_ready(&self) -> bool {
        self.facts().is_some() && self.player.is_ready()
    }

    /// Does `action` now, or once the facts and the progress are known, unless an edit comes first.
    fn with_facts(&mut self, action: impl FnOnce(&mut Self) + 'static) {
        self.deferred = None;
        self.follow_document();
        if self.is_ready() { action(self) } else { self.deferred = Some(Box::new(action)) }
    }

    /// The one place where the workspace changes.
    fn set_workspace(&mut self, workspace: Workspace) {
        if workspace == self.workspace {
            return;
        }
        self.cancel_drag();
        self.end_game();
        self.stage.clear();
        self.file.show_table(false, &self.services);
        self.panels.close_welcome();
        self.deferred = None;
        self.workspace = workspace;
        if workspace == Workspace::Learn {
            self.classroom.enter(&mut self.services.settings);
        }
        self.follow_document();
    }

    /// What only the window system can do.
    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        self.services.outbox.take_requests()
    }

    /// The dialogs to open. The window says whether it `has_open_dialog` already.
    pub(crate) fn take_prompts(&mut self, has_open_dialog: bool) -> Vec<Prompt> {
        self.services.outbox.take_prompts(has_open_dialog)
    }

    /// Shows a passing message.
    pub(crate) fn announce(&mut self, text: String) {
        self.services.outbox.announce(text);
    }

    /// The window tells whether it is narrow, and whether it is in dark colours.
    pub(crate) fn set_look(&mut self, is_narrow: bool, is_dark: bool) {
        self.panels.set_look(is_narrow, is_dark);
    }

    /// Looks for what other windows have stored.
    pub(crate) fn refresh(&mut self) {
        self.player.refresh();
    }
}
