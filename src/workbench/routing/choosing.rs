//! Where each choice goes, and what each switch stands at.

use super::Workbench;
use crate::editor::Tool;
use crate::workbench::{Choice, Command, Intent, Lesson, Purpose, Tab, Teaching, Workspace};

impl Workbench {
    pub(crate) fn choose(&mut self, choice: Choice) {
        let settings = &mut self.services.settings;
        match choice {
            Choice::Workspace(workspace) => self.set_workspace(workspace),
            Choice::Tab(tab) => self.show_tab(tab),
            Choice::MapsFatalPushes(is_on) => self.panels.map_fatal_pushes(is_on),
            Choice::CloseWelcome => self.panels.close_welcome(),

            Choice::Recent(path) => self.intend(Intent::Open(path, None)),
            Choice::BuiltIn(index) => self.intend(Intent::BuiltIn(index)),
            Choice::Encoding(encoding) => {
                if let Some(origin) = self.file.origin() {
                    self.intend(Intent::Open(origin.path.clone(), Some(encoding)));
                }
            }

            Choice::CopyLevelAs(form) => self.copy_level_as(form),

            Choice::Theme(theme) => settings.theme = theme,
            Choice::Language(language) => settings.language = language,
            Choice::Skin(None) => self.skins.use_own_artwork(settings),
            Choice::Skin(Some(path)) => self.skins.load(path, &self.services.scheduler),
            Choice::AddSkin => self.choose_file(Purpose::Skin),
            Choice::Speed(speed) => settings.speed = speed,

            Choice::Objective(objective) => settings.objective = objective,
            Choice::Method(method) => settings.method = method,
            Choice::TimeLimitSeconds(seconds) => settings.time_limit_seconds = seconds,
            Choice::MemoryLimitMib(mib) => settings.memory_limit_mib = mib,
            Choice::Overlay(overlay) => {
                self.set_workspace(Workspace::Design);
                self.show_table(false);
                self.panels.show_tab(Tab::Analyse);
                self.stage.set_overlay(overlay);
            }

            Choice::Lesson(lesson) => self.open_lesson(lesson),
            Choice::Teaching(teaching) => self.classroom.set_teaching(teaching),
            Choice::StudyMethod(method) => settings.study_method = method,
            Choice::Heuristic(heuristic) => settings.heuristic = Some(heuristic),
            Choice::Optimisations(optimisations) => settings.optimisations = optimisations,
            Choice::Entrant(entrant, is_in) => self.stage.change_comparison(|comparison| {
                comparison.enter(entrant, is_in);
                self.classroom.remember_entrants(comparison.chosen());
            }),
            Choice::Plotted(measure) => self.stage.change_comparison(|comparison| comparison.plot(measure)),
            Choice::LogScale(is_on) => self.stage.change_comparison(|comparison| comparison.set_logarithmic(is_on)),
        }
        self.follow_document();
    }

    pub(super) fn open_lesson(&mut self, lesson: Lesson) {
        self.set_workspace(Workspace::Learn);
        self.classroom.open(lesson, &mut self.services.settings);
        self.stage.restart_study();
    }

    /// The lesson that is on show.
    pub(crate) fn lesson(&self) -> Option<Lesson> {
        self.classroom.lesson().filter(|_| self.workspace == Workspace::Learn)
    }

    /// Makes way for a level of the user's own. In another workspace, Learn keeps its lesson.
    pub(super) fn leave_lesson_on_show(&mut self) {
        if self.lesson().is_some() {
            self.classroom.leave_lessons();
        }
    }

    /// For a command that switches something on, whether it is on.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        use Command as C;
        let (tools, settings) = (self.stage.tools(), self.settings());
        let teaches = |teaching| self.workspace == Workspace::Learn && self.classroom.teaching() == teaching;
        Some(match command {
            C::Select => tools.tool == Tool::Select,
            C::Pull => tools.tool == Tool::Pull,
            C::MirrorLeftRight => tools.mirror_left_right,
            C::MirrorTopBottom => tools.mirror_top_bottom,
            C::Cursor => self.stage.editing().cursor().is_some(),
            C::LockCells => self.stage.suggesting().locks.takes_clicks(),
            C::KeepSymmetry => self.stage.suggesting().keeps_symmetry,
            C::LiveVerdict => settings.live_verdict,
            C::HideSpoilers => settings.hide_spoilers,
            C::WarnAboutDeadlocks => settings.warn_of_fatal_pushes,
            C::ShowPath => settings.show_path,
            C::ShowLevels => self.panels.shows_list(settings),
            C::ShowSnapshots => self.panels.shows_snapshots(),
            C::ShowTable => self.file.table().is_open(),
            C::PlayBackwards => self.player.reverse().is_some(),
            C::ShowWave => teaches(Teaching::Wave),
            C::Compare => teaches(Teaching::Comparison),
            _ => match command.brush() {
                Some(brush) => brush == tools.brush && tools.tool == Tool::Paint && !self.stage.is_tool_suspended(),
                None => command.shape()? == tools.shape,
            },
        })
    }
}
