//! When each command can be used, and where it goes.

use super::{Tab, Workbench};
use crate::analysis::Count;
use crate::editor::{Axis, Document};
use crate::format;
use crate::grid::Symmetry;
use crate::i18n::t;
use crate::play::{History, Playhead};
use crate::puzzle::{Board, Level};
use crate::sokoban::Way;
use crate::solver::{Method, Metric};
use crate::workbench::level::LevelState;
use crate::workbench::{
    Command, Dialog, Filter, Intent, Mode, NewLevel, Order, Overlay, Purpose, Request, VariantComparison, Work,
};

impl Workbench {
    /// What the command is called for the kind of level in view.
    pub(crate) fn label(&self, command: Command) -> String {
        self.kind().label(command)
    }

    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        use Command as C;
        if let Some(is_enabled) = self.is_enabled_in_table(command) {
            return is_enabled;
        }
        let (board, kind) = (&self.document.level().board, self.kind());
        let (is_editing, is_readable) = (self.mode.game().is_none(), !matches!(board, Board::Unreadable(_)));
        let is_drawing = is_editing && board.squares().is_some();
        let playhead = |test: fn(&Playhead) -> bool| self.playhead().is_some_and(test);
        let (current, count) = (self.document.current(), self.document.entries().len());
        match command {
            C::Undo if is_editing => self.document.can_undo() || self.mode.is_dragging(),
            C::Redo if is_editing => self.document.can_redo(),
            C::Undo | C::First | C::Back => playhead(|playhead| playhead.index() > 0),
            C::Redo | C::Forward | C::Last => playhead(|playhead| playhead.index() < playhead.len()),
            C::PlayPause => playhead(|playhead| playhead.len() > 0),
            C::CopyMoves => self.timeline().is_some_and(|timeline| !timeline.steps().is_empty()),
            C::Cut => self.selection().is_some(),
            C::Delete => is_drawing && (self.selection().is_some() || self.cursor().is_some()),
            _ if command.brush().is_some() => is_drawing && kind.tools().contains(&command),
            _ if command.shape().is_some() => is_drawing,
            C::Select | C::SelectAll | C::MirrorLeftRight | C::MirrorTopBottom | C::Tidy => is_drawing,
            C::TurnClockwise | C::TurnAnticlockwise | C::FlipLeftRight | C::FlipTopBottom => is_drawing,
            C::InsertRow | C::InsertColumn | C::DeleteRow | C::DeleteColumn => is_drawing,
            C::Cursor | C::Resize => is_editing && is_readable,
            C::ExportPicture | C::CopyPicture => is_readable,
            C::PressAtCursor => self.cursor().is_some(),
            C::Randomise => is_editing && is_readable && kind.tools().contains(&command),
            C::TypeTiles => is_editing && kind.tools().contains(&command),
            C::PreviousLevel | C::MoveLevelUp => current > 0,
            C::NextLevel | C::MoveLevelDown => current + 1 < count,
            C::Trace => self.level.puzzle().is_some() && self.mode.tracing().is_none_or(|tracing| !tracing.is_at_end()),
            C::Compare => self.level.puzzle().is_some(),
            C::CountSolutions => self.level.puzzle().is_some() && kind.has_boxes(),
            C::CountPushes => kind.has_boxes(),
            C::PreviousBox => is_editing && kind.has_boxes() && self.timeline().is_some() && self.is_enabled(C::Back),
            C::NextBox => is_editing && kind.has_boxes() && self.timeline().is_some() && self.is_enabled(C::Forward),
            C::RemoveIdle => is_drawing && self.level.answers.usage().is_some() && self.is_enabled(C::ShortenMoves),
            C::IntendSolution => is_editing && kind.has_boxes() && self.is_enabled(C::ShortenMoves),
            C::StoreSolution => self.moves_to_store().is_some(),
            C::ShortenMoves => self.level.solution().is_some_and(|steps| !steps.is_empty()),
            C::KeepVariant => is_editing && is_readable,
            C::ShowVariants => is_editing,
            C::PullFromStart => self.level.puzzle().is_some() && kind.has_boxes(),
            C::ShortenPushes | C::ShortenBoxLines => kind.has_boxes() && self.is_enabled(C::ShortenMoves),
            C::StartStretch | C::EndStretch => self.can_choose_stretch(),
            C::ClearStretch => self.level.chosen_stretch().is_some(),
            C::ReversePlay => is_readable && kind.has_boxes(),
            C::RedoPush => !is_editing && self.is_enabled(C::Redo),
            C::TakeSnapshot => self.mode.game().is_some_and(|game| game.history().made() > 0),
            C::ShowSnapshots => self.mode.play().is_some(),
            C::JoinGames => self.joined.is_some(),
            C::NextUnsolved => count > 1,
            C::Restart | C::UndoPush | C::KeepPosition => !is_editing && playhead(|playhead| playhead.index() > 0),
            C::Hint | C::SolveFromHere => self.mode.play().is_some_and(|play| play.win().is_none()),
            _ => true,
        }
    }

    /// For a command that switches something on, whether it is on.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        let (tools, settings) = (self.tools, &self.settings);
        Some(match command {
            Command::Select => tools.selecting,
            Command::MirrorLeftRight => tools.mirror_left_right,
            Command::MirrorTopBottom => tools.mirror_top_bottom,
            Command::Cursor => self.cursor().is_some(),
            Command::LiveVerdict => settings.live_verdict,
            Command::CountPushes => settings.count == Count::Pushes,
            Command::HideSpoilers => settings.hide_spoilers,
            Command::WarnOfFatalPushes => settings.warn_of_fatal_pushes,
            Command::ShowPath => settings.show_path,
            Command::ShowLevels => self.panels.shows_list(&self.mode, settings),
            Command::ShowSnapshots => self.mode.play().is_some() && self.panels.shows_side(&self.mode),
            Command::ShowTable => self.table.is_open(),
            Command::Play => matches!(self.mode, Mode::Play(_)),
            Command::ReversePlay => matches!(self.mode, Mode::Reverse(_)),
            _ => match command.brush() {
                Some(brush) => brush == tools.brush && !tools.selecting,
                None => command.shape()? == tools.shape,
            },
        })
    }

    /// Carries out `command`, if it is enabled.
    pub(crate) fn run(&mut self, command: Command) {
        use Command as C;
        self.update_level();
        if !self.is_enabled(command) || self.table.is_open() && self.run_in_table(command) {
            return;
        }
        if self.may_remove_pieces(command) && self.return_to_start() {
            return;
        }
        let (current, is_playing) = (self.document.current(), self.mode.game().is_some());
        let (kind, area, tools) = (self.kind(), self.document.entry().area(), self.tools);
        match command {
            C::New => self.intend(Intent::New),
            C::Open => self.intend(Intent::ChooseFile),
            C::Append => self.outbox.request(Request::ChooseFile(Purpose::Append)),
            C::Save => self.save(None),
            C::SaveAs => self.save_as(None),
            C::ExportPicture => self.ask_export(),
            C::Quit => self.intend(Intent::Quit),

            C::Undo if self.mode.is_dragging() => self.cancel_drag(),
            C::Undo if !is_playing => self.rewind_document(Document::undo),
            C::Redo if !is_playing => self.rewind_document(Document::redo),
            C::Cut => {
                self.copy();
                self.run(C::Delete);
            }
            C::Copy => self.copy(),
            C::Paste => self.outbox.request(Request::Paste),
            C::Delete => self.draw(|editing, document| editing.delete(document, tools)),
            C::SelectAll => {
                self.tools.selecting = true;
                self.draw(|editing, _| editing.select(Some(area)));
            }
            C::CopyMoves => self.copy_moves(),
            C::CopyPicture => self.copy_picture(),

            C::Wall | C::Squirrel | C::Box | C::Target | C::Erase | C::Select => self.choose_tool(command),
            C::Freehand | C::Line | C::Rectangle | C::FilledRectangle | C::Fill => self.choose_tool(command),
            C::MirrorLeftRight => self.tools.mirror_left_right ^= true,
            C::MirrorTopBottom => self.tools.mirror_top_bottom ^= true,
            C::Cursor => {
                let cursor = self.cursor().xor(Some(area.nearest(self.hover.unwrap_or(area.centre()))));
                self.cancel_drag();
                self.draw(|editing, _| editing.set_cursor(cursor));
            }
            C::PressAtCursor if let Some(point) = self.cursor().filter(|_| self.is_moving_pieces()) => {
                self.choose_or_move(point)
            }
            C::PressAtCursor => self.use_tool(|editing, document| editing.press_at_cursor(document, tools)),

            C::NewLevel => self.outbox.ask(Dialog::NewLevel(NewLevel::new(kind, None))),
            C::DuplicateLevel => self.add_levels(vec![Level::clone(self.document.level())]),
            C::DeleteLevel => {
                self.edit(Document::delete_level);
                self.outbox.notify(t!("notice-deleted", number = current + 1));
            }
            C::MoveLevelUp => self.edit(|document| document.move_level(current - 1)),
            C::MoveLevelDown => self.edit(|document| document.move_level(current + 1)),
            C::PreviousLevel => self.select_level(current - 1),
            C::NextLevel => self.select_level(current + 1),
            C::FindLevel => {
                self.panels.show_list(true, &self.mode, &mut self.settings);
                self.outbox.request(Request::FocusSearch);
            }
            C::ShowTable => self.show_table(!self.table.is_open()),
            C::FindDuplicates => {
                self.table.order = Order::default();
                self.filter_table(Filter::Duplicates);
                self.show_table(true);
            }
            C::KeepVariant => self.keep_variant(),
            C::ShowVariants => {
                let comparison =
                    VariantComparison::new(&self.document, &self.settings, &self.knowledge, &self.scheduler);
                self.outbox.ask(Dialog::Variants(comparison.into()));
            }
            C::Details => {
                self.enter_edit();
                self.tab = Tab::Level;
                self.outbox.request(Request::FocusTitle);
            }
            C::Resize => {
                self.return_to_start();
                self.outbox.ask(Dialog::Resize(area.size));
            }
            C::Tidy => self.rewrite(Document::tidy),
            C::RemoveIdle => self.remove_idle(),
            C::Randomise => {
                self.rewrite(|document| document.set_board(kind.random_board(&document.level().board), area.first))
            }
            C::TypeTiles => {
                self.outbox.ask(Dialog::TypeTiles(format::board_rows(&self.document.level().board).join("\n")))
            }
            C::Generate => self.outbox.ask(Dialog::Generate),
            C::TurnClockwise => self.turn(Symmetry::CLOCKWISE),
            C::TurnAnticlockwise => self.turn(Symmetry::ANTICLOCKWISE),
            C::FlipLeftRight => self.turn(Symmetry::FLIP_HORIZONTAL),
            C::FlipTopBottom => self.turn(Symmetry::FLIP_VERTICAL),
            C::InsertRow => self.change_line(Axis::Row, Document::insert_line),
            C::InsertColumn => self.change_line(Axis::Column, Document::insert_line),
            C::DeleteRow => self.change_line(Axis::Row, Document::delete_line),
            C::DeleteColumn => self.change_line(Axis::Column, Document::delete_line),

            C::Solve => self.solve(self.settings.method),
            C::SolveAuto => self.solve(Method::Auto),
            C::Stop => self.stop(),
            C::Trace => self.trace_next(),
            C::Compare => self.compare(),
            C::CheckAll => self.check_all(Work::Check),
            C::CheckAndStore => self.check_all(Work::Solve),
            C::ShortenMoves => self.shorten(Metric::Moves),
            C::ShortenPushes => self.shorten(Metric::Pushes),
            C::ShortenBoxLines => self.shorten(Metric::BoxLines),
            C::StartStretch => self.change_stretch(LevelState::start_stretch_here),
            C::EndStretch => self.change_stretch(LevelState::end_stretch_here),
            C::ClearStretch => self.level.clear_stretch(),
            C::StoreSolution => self.store_solution(),
            C::IntendSolution => self.intend_solution(),
            C::CountPushes => self.settings.count = self.settings.count.other(),
            C::CountSolutions => self.count_alternatives(),
            C::LiveVerdict => self.settings.live_verdict ^= true,
            C::HideSpoilers => self.settings.hide_spoilers ^= true,

            C::First | C::Restart => self.steer(|playhead| playhead.jump_to(0)),
            C::Undo | C::Redo => self.rewind(History::gesture_boundary, command == C::Redo),
            C::UndoPush | C::RedoPush => self.rewind(History::push_boundary, command == C::RedoPush),
            C::Back => self.steer(|playhead| playhead.glide_to(playhead.index() - 1)),
            C::PreviousBox | C::NextBox => self.skip_box(command == C::NextBox),
            C::PlayPause => self.steer(Playhead::toggle),
            C::Forward => self.steer(|playhead| playhead.glide_to(playhead.index() + 1)),
            C::Last => self.steer(|playhead| playhead.jump_to(playhead.len())),

            C::Play => self.set_way((!is_playing).then_some(Way::Push)),
            C::ReversePlay => self.set_way(Some(Way::Pull).filter(|&way| self.mode.way() != Some(way))),
            C::Hint | C::SolveFromHere => self.ask_solver(command),
            C::PullFromStart => self.with_facts(Self::pull_from_start),
            C::KeepPosition => self.keep_position(),
            C::TakeSnapshot => self.ask_snapshot_name(),
            C::ShowSnapshots => self.panels.show_snapshots(self.is_on(command) == Some(false)),
            C::JoinGames => self.join_games(),
            C::NextUnsolved => self.next_unsolved(),
            C::ExportProgress => self.outbox.request(Request::ChooseFile(Purpose::ExportProgress)),
            C::TakeInSolutions => self.exchange.take_in(self.document.entries(), &self.scheduler),
            C::WarnOfFatalPushes => self.settings.warn_of_fatal_pushes ^= true,

            C::ZoomIn => self.outbox.request(Request::Zoom(1.25)),
            C::ZoomOut => self.outbox.request(Request::Zoom(0.8)),
            C::Fit => self.outbox.request(Request::Fit),
            C::ShowPath => self.settings.show_path ^= true,
            C::ShowLevels => self.panels.show_list(self.is_on(command) == Some(false), &self.mode, &mut self.settings),
            C::Keys => self.outbox.ask(Dialog::Keys),
            C::Licences => self.outbox.ask(Dialog::Licences),
            C::About => self.outbox.ask(Dialog::About),
        }
        self.update_game();
    }

    /// Whether `command` clears or covers some of the board's cells.
    fn may_remove_pieces(&self, command: Command) -> bool {
        use Command as C;
        match command {
            C::Cut | C::Delete | C::DeleteRow | C::DeleteColumn => true,
            C::TurnClockwise | C::TurnAnticlockwise | C::FlipLeftRight | C::FlipTopBottom => self.selection().is_some(),
            _ => false,
        }
    }

    /// Ends every search that the user asked for, and drops what the pointer holds. With neither, it ends the
    /// selection or the trace, and last the searches that run by themselves.
    fn stop(&mut self) {
        let was_searching = self.level.stop_asked() | self.index.check_progress().is_some();
        self.index.stop_checking();
        let was_busy = match &mut self.mode {
            Mode::Edit(editing) => editing.cancel(&mut self.document),
            Mode::Play(play) => play.stop_thinking(),
            Mode::Reverse(_) | Mode::Trace(_) => false,
        };
        let was_holding = self.mode.game_mut().is_some_and(|game| game.let_go());
        match &mut self.mode {
            _ if was_searching || was_busy || was_holding => {}
            Mode::Edit(editing) if editing.selection().is_some() => editing.select(None),
            Mode::Edit(_) if self.overlay == Overlay::Elsewhere && self.chosen_piece.take().is_some() => {}
            Mode::Trace(_) => self.close_trace(),
            _ => {
                self.level.stop_unasked();
                self.difficulty_map.stop();
            }
        }
    }
}
