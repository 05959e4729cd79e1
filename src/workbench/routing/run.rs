//! Where each command goes.

use super::Workbench;
use crate::analysis::Count;
use crate::editor::{Axis, Document, Entry};
use crate::grid::Symmetry;
use crate::i18n::t;
use crate::play::{History, Playhead};
use crate::puzzle::Level;
use crate::sokoban::Way;
use crate::solver::{Method, Metric};
use crate::workbench::file::Work;
use crate::workbench::stage::LevelState;
use crate::workbench::{Command, Group, Intent, Lesson, Prompt, Purpose, Request, Stage, Tab, Teaching, Workspace};

const ZOOM_STEP: f32 = 1.25;

impl Workbench {
    /// Carries out `command` if it is enabled, after going to a workspace where it works.
    pub(crate) fn run(&mut self, command: Command) {
        self.follow_document();
        let home = command.home(self.workspace);
        if home != self.workspace {
            // A search that is asked for from the user's own level is of that level.
            if command.group() == Group::Search {
                self.classroom.leave_lessons();
            }
            self.set_workspace(home);
            if command == Command::Step {
                return self.teach(Teaching::Stepper);
            }
        }
        if !self.is_enabled(command) || self.file.table().is_open() && self.run_in_table(command) {
            return;
        }
        if self.may_remove_pieces(command) && self.stage.return_to_start(&mut self.services.outbox) {
            return;
        }
        match command.group() {
            Group::File => self.run_on_file(command),
            Group::Edit => self.run_edit(command),
            Group::Tools => self.run_tool(command),
            Group::Level => self.run_on_level(command),
            Group::Solve => self.run_solver(command),
            Group::Timeline => self.run_on_timeline(command),
            Group::Game => self.run_in_game(command),
            Group::Search => self.run_search(command),
            Group::View => self.run_on_view(command),
            Group::Help => self.prompt(command),
        }
        self.player.update_game(&mut self.services);
    }

    /// Opens the dialog of `command`. Those that offer choices are opened by the menu or the palette instead.
    fn prompt(&mut self, command: Command) {
        if self.offers(command).is_none() {
            self.services.outbox.ask(Prompt::For(command));
        }
    }

    fn run_on_file(&mut self, command: Command) {
        use Command as C;
        match command {
            C::New => self.intend(Intent::New),
            C::Open => self.intend(Intent::ChooseFile),
            C::Append => self.choose_file(Purpose::Append),
            C::AddReports => self.choose_file(Purpose::Reports),
            C::Save => self.with_file(|file, services| file.save(None, services)),
            C::SaveAs => self.save_as(None),
            C::ExportPicture => {
                // Whatever plays stops where it is, since that is what the user asks for.
                self.steer(|playhead| playhead.jump_to(playhead.index()));
                self.prompt(command);
            }
            C::ExportTrace => self.choose_file(Purpose::ExportTrace),
            C::ImportSolutions => self.player.import(self.file.document(), &self.services),
            C::ExportProgress => self.choose_file(Purpose::ExportProgress),
            C::Quit => self.intend(Intent::Quit),
            _ => self.prompt(command),
        }
    }

    fn run_edit(&mut self, command: Command) {
        use Command as C;
        let (area, tools) = (self.entry().area(), self.stage.tools());
        match command {
            C::Undo | C::Redo if !self.is_designing() => {
                self.player.rewind(History::gesture_boundary, command == C::Redo);
            }
            C::Undo if self.stage.editing().is_dragging() => self.cancel_drag(),
            C::Undo => self.rewind_document(Document::undo),
            C::Redo => self.rewind_document(Document::redo),
            C::Cut => {
                self.copy();
                self.run(C::Delete);
            }
            C::Copy => self.copy(),
            C::CopyPicture => self.copy_picture(self.usual_export()),
            C::Paste => self.services.outbox.request(Request::Paste),
            C::Delete => self.gesture(|editing, document| editing.delete(document, tools)),
            C::SelectAll => {
                self.choose_tool(C::Select);
                self.stage.editing_mut().select(Some(area));
            }
            C::RotateClockwise => self.turn(Symmetry::CLOCKWISE),
            C::RotateAnticlockwise => self.turn(Symmetry::ANTICLOCKWISE),
            C::FlipHorizontally => self.turn(Symmetry::FLIP_HORIZONTAL),
            C::FlipVertically => self.turn(Symmetry::FLIP_VERTICAL),
            C::InsertRow => self.change_line(Axis::Row, Document::insert_line),
            C::InsertColumn => self.change_line(Axis::Column, Document::insert_line),
            C::DeleteRow => self.change_line(Axis::Row, Document::delete_line),
            C::DeleteColumn => self.change_line(Axis::Column, Document::delete_line),
            _ => self.prompt(command),
        }
    }

    fn rewind_document(&mut self, rewind: fn(&mut Document)) {
        self.with_file(|file, services| file.rewind(rewind, services));
        self.stage.editing_mut().select(None);
    }

    fn turn(&mut self, symmetry: Symmetry) {
        self.gesture(|editing, document| editing.turn(document, symmetry));
    }

    fn run_tool(&mut self, command: Command) {
        use Command as C;
        let tools = self.stage.tools();
        match command {
            C::Pull => self.start_pulling(false),
            C::ReversePlay => self.toggle_reverse_play(),
            C::MirrorLeftRight => self.stage.set_mirrors(!tools.mirror_left_right, tools.mirror_top_bottom),
            C::MirrorTopBottom => self.stage.set_mirrors(tools.mirror_left_right, !tools.mirror_top_bottom),
            C::Cursor => self.toggle_cursor(),
            C::PressAtCursor => self.use_tool(Stage::press_at_cursor),
            _ => self.choose_tool(command),
        }
    }

    fn run_on_level(&mut self, command: Command) {
        use Command as C;
        let (current, kind) = (self.document().current(), self.kind());
        match command {
            // A level of the user's own does not join the built-in ones.
            C::NewLevel if self.file.built_in().is_some() => self.intend(Intent::New),
            C::DuplicateLevel => {
                let copy = Entry::new(Level::clone(self.document().level()));
                self.with_file(|file, services| file.insert_levels(current + 1, vec![copy], services));
            }
            C::DeleteLevel => {
                self.edit(Document::delete_level);
                self.announce(t!("notice-deleted", number = current + 1));
            }
            C::MoveLevelUp => self.move_level(current - 1),
            C::MoveLevelDown => self.move_level(current + 1),
            C::Details => {
                self.panels.show_tab(Tab::Level);
                self.services.outbox.request(Request::FocusTitle);
            }
            C::Resize => {
                self.seek(0);
                self.prompt(command);
            }
            C::Tidy => self.rewrite(Document::tidy),
            C::RemoveUnused => self.remove_unused(),
            C::Randomise => {
                let board = kind.random_board(&self.document().level().board);
                self.rewrite(|document| document.set_board(board, document.entry().area().first));
            }
            C::BoxesToTargets => self.start_pulling(true),
            C::SetStart => self.set_start(),
            C::KeepVariant => self.keep_variant(),
            C::ShowTable => self.show_table(!self.file.table().is_open()),
            C::FindDuplicates => self.with_file(|file, services| file.find_duplicates(services)),
            _ => self.prompt(command),
        }
    }

    fn run_solver(&mut self, command: Command) {
        use Command as C;
        match command {
            C::Solve if self.workspace == Workspace::Learn => {
                self.teach(Teaching::Stepper);
                self.stage.run_stepper_to_end();
            }
            C::Solve => self.solve(self.settings().method),
            C::SolveAuto => self.solve(Method::Auto),
            C::Stop => self.stop(),
            C::SwitchCount => {
                let objective = &mut self.services.settings.objective;
                *objective = Count::first_of(*objective).other().objective();
            }
            C::CheckAll => self.file.check_all(Work::Check, &self.services),
            C::CheckAndStore => self.file.check_all(Work::Solve, &self.services),
            C::OptimiseMoves => self.optimise(Metric::Moves),
            C::OptimisePushes => self.optimise(Metric::Pushes),
            C::OptimiseBoxLines => self.optimise(Metric::BoxLines),
            C::SetRangeStart => self.change_range(LevelState::start_stretch_here),
            C::SetRangeEnd => self.change_range(LevelState::end_stretch_here),
            C::ClearRange => self.change_range(LevelState::clear_stretch),
            C::StoreSolution => self.store_solution(),
            C::IntendSolution => self.intend_solution(),
            C::Suggest => self.suggest(None),
            C::LockCells => {
                self.show_suggestions();
                self.stage.toggle_locking();
            }
            C::PlayCulprits => self.prompt(command),
            C::KeepSymmetry => self.stage.suggesting_mut().keeps_symmetry ^= true,
            C::UnlockCells => self.unlock_cells(),
            C::CountSolutions => {
                self.panels.show_tab(Tab::Analyse);
                self.stage.count_solutions(&self.services);
            }
            C::CopyMoves => self.copy_moves(),
            _ => self.prompt(command),
        }
    }

    /// Ends every search that the user asked for, and drops what the pointer holds. With neither, it goes on to the
    /// selection, and last to the searches that run by themselves.
    fn stop(&mut self) {
        let was_checking = self.file.stop_checking();
        let was_staging = self.stage.cancel(self.file.document_mut());
        let was_playing = self.player.cancel();
        if !was_checking && !was_staging && !was_playing {
            self.stage.escape();
            self.file.stop_reviewing();
        }
    }

    fn run_on_timeline(&mut self, command: Command) {
        use Command as C;
        match command {
            C::First => {
                self.player.end_attempt(&self.services);
                self.seek(0);
            }
            C::Back => self.steer(|playhead| playhead.glide_to(playhead.index() - 1)),
            C::PlayPause => self.steer(Playhead::toggle),
            C::Forward => self.steer(|playhead| playhead.glide_to(playhead.index() + 1)),
            C::Last => self.seek(usize::MAX),
            C::PreviousBox | C::NextBox => self.stage.skip_box(command == C::NextBox),
            _ => self.prompt(command),
        }
    }

    fn run_in_game(&mut self, command: Command) {
        use Command as C;
        match command {
            C::UndoMove => self.run_on_timeline(C::Back),
            C::UndoPush | C::RedoPush => self.player.rewind(History::push_boundary, command == C::RedoPush),
            C::Restart => self.run_on_timeline(C::First),
            C::Hint | C::FinishLevel => {
                self.player.ask_solver(self.file.document().level(), command == C::FinishLevel, &self.services);
            }
            C::PlayBackwards if self.facts().is_some_and(|facts| facts.playable.is_none()) => {
                self.services.outbox.notify(t!("notice-reverse-needs-target"));
            }
            C::PlayBackwards => self.set_way(if self.player.way() == Way::Push { Way::Pull } else { Way::Push }),
            C::ShowSnapshots => self.panels.show_snapshots(!self.panels.shows_snapshots()),
            C::GoOn => self.go_on(),
            C::NextUnsolved => self.next_unsolved(),
            C::WarnAboutDeadlocks => self.services.settings.warn_of_fatal_pushes ^= true,
            _ => self.prompt(command),
        }
    }

    fn run_search(&mut self, command: Command) {
        match command {
            Command::Step if self.stage.tracing().is_some() => {
                self.steer(|playhead| playhead.jump_to(playhead.index() + 1));
            }
            Command::Step => self.teach(Teaching::Stepper),
            Command::ShowWave => self.teach(Teaching::Wave),
            Command::Compare => self.teach(Teaching::Comparison),
            _ => self.prompt(command),
        }
    }

    fn teach(&mut self, teaching: Teaching) {
        self.classroom.set_teaching(teaching);
        self.follow_document();
    }

    fn run_on_view(&mut self, command: Command) {
        use Command as C;
        let settings = &mut self.services.settings;
        match command {
            C::Design => self.set_workspace(Workspace::Design),
            C::Play if self.workspace == Workspace::Play => self.set_workspace(Workspace::Design),
            C::Play => self.set_workspace(Workspace::Play),
            C::Learn => self.set_workspace(Workspace::Learn),
            C::PreviousLevel => self.step_level(Lesson::previous, |index| index - 1),
            C::NextLevel => self.step_level(Lesson::next, |index| index + 1),
            C::FindLevel => {
                self.panels.show_list(true, settings);
                self.services.outbox.request(Request::FocusSearch);
            }
            C::ZoomIn => self.services.outbox.request(Request::Zoom(ZOOM_STEP)),
            C::ZoomOut => self.services.outbox.request(Request::Zoom(ZOOM_STEP.recip())),
            C::Fit => self.services.outbox.request(Request::Fit),
            C::ShowLevels => self.panels.show_list(!self.panels.shows_list(settings), settings),
            C::ShowPath => settings.show_path ^= true,
            C::LiveVerdict => settings.live_verdict ^= true,
            C::HideSpoilers => settings.hide_spoilers ^= true,
            C::AddSkin => self.choose_file(Purpose::Skin),
            _ => self.prompt(command),
        }
    }

    /// Goes to a neighbour of the lesson on show, or else of the level.
    fn step_level(&mut self, from_lesson: fn(Lesson) -> Option<Lesson>, from_index: fn(usize) -> usize) {
        match self.lesson().map(from_lesson) {
            Some(Some(lesson)) => self.open_lesson(lesson),
            Some(None) => {}
            None => self.select_level(from_index(self.document().current())),
        }
        self.follow_document();
    }

    /// Whether `command` clears or covers some of the board's cells.
    fn may_remove_pieces(&self, command: Command) -> bool {
        use Command as C;
        let has_selection = self.stage.editing().selection().is_some();
        match command {
            C::Cut | C::Delete | C::DeleteRow | C::DeleteColumn => true,
            C::RotateClockwise | C::RotateAnticlockwise | C::FlipHorizontally | C::FlipVertically => has_selection,
            _ => false,
        }
    }
}
