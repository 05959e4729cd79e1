//! The conditions that the table of commands names: the kinds of level, and when a command is enabled.

use crate::puzzle::{Board, Kind};
use crate::workbench::{Blame, Filter, Workbench, Workspace};

pub(super) fn any(_: Kind) -> bool {
    true
}

pub(super) fn squares(kind: Kind) -> bool {
    kind.has_walls()
}

pub(super) fn sokoban(kind: Kind) -> bool {
    kind.has_boxes()
}

pub(super) fn tiles(kind: Kind) -> bool {
    !kind.has_walls()
}

/// The kinds that have random boards.
pub(super) fn random(kind: Kind) -> bool {
    !kind.has_boxes()
}

pub(super) fn always(_: &Workbench) -> bool {
    true
}

pub(super) fn never(_: &Workbench) -> bool {
    false
}

pub(super) fn has_recent_files(bench: &Workbench) -> bool {
    !bench.settings().recent_files.is_empty()
}

pub(super) fn has_file(bench: &Workbench) -> bool {
    bench.file().origin().is_some()
}

pub(super) fn is_readable(bench: &Workbench) -> bool {
    !matches!(bench.entry().level.board, Board::Unreadable(_))
}

pub(super) fn has_squares(bench: &Workbench) -> bool {
    bench.entry().level.board.squares().is_some()
}

/// A large board counts as playable until its faults are known.
pub(super) fn is_playable(bench: &Workbench) -> bool {
    bench.level().puzzle().is_some() || bench.facts().is_none()
}

pub(super) fn can_undo(bench: &Workbench) -> bool {
    match bench.workspace() {
        Workspace::Play => can_go_back(bench),
        _ => bench.document().can_undo() || bench.stage().editing().is_dragging(),
    }
}

pub(super) fn can_redo(bench: &Workbench) -> bool {
    match bench.workspace() {
        Workspace::Play => can_go_forward(bench),
        _ => bench.document().can_redo(),
    }
}

pub(super) fn has_selection(bench: &Workbench) -> bool {
    bench.stage().editing().selection().is_some()
}

pub(super) fn has_cursor(bench: &Workbench) -> bool {
    bench.stage().editing().cursor().is_some()
}

pub(super) fn can_delete(bench: &Workbench) -> bool {
    has_selection(bench) || has_cursor(bench)
}

pub(super) fn has_previous_level(bench: &Workbench) -> bool {
    bench.shown_document().current() > 0
}

pub(super) fn has_next_level(bench: &Workbench) -> bool {
    bench.shown_document().current() + 1 < bench.shown_document().entries().len()
}

pub(super) fn has_other_levels(bench: &Workbench) -> bool {
    bench.document().entries().len() > 1
}

pub(super) fn can_move_up(bench: &Workbench) -> bool {
    if bench.file().table().is_open() { can_move_rows(bench) } else { has_previous_level(bench) }
}

pub(super) fn can_move_down(bench: &Workbench) -> bool {
    if bench.file().table().is_open() { can_move_rows(bench) } else { has_next_level(bench) }
}

fn can_move_rows(bench: &Workbench) -> bool {
    let table = bench.file().table();
    table.selection_count() > 0 && table.is_whole_file(bench.document())
}

pub(super) fn shows_duplicates(bench: &Workbench) -> bool {
    bench.file().table().is_open() && bench.file().table().filter() == Filter::Duplicates
}

pub(super) fn has_solution(bench: &Workbench) -> bool {
    bench.level().solution().is_some_and(|steps| !steps.is_empty())
}

pub(super) fn shows_solution(bench: &Workbench) -> bool {
    bench.level().playback().is_some_and(|playback| playback.solution().is_some())
}

pub(super) fn knows_usage(bench: &Workbench) -> bool {
    has_solution(bench) && bench.level().answers().usage().is_some()
}

pub(super) fn has_locks(bench: &Workbench) -> bool {
    bench.stage().suggesting().locks.has_any(bench.entry())
}

pub(super) fn is_symmetric(bench: &Workbench) -> bool {
    bench.latest_facts().is_some_and(|facts| facts.is_symmetric)
}

pub(super) fn has_culprits(bench: &Workbench) -> bool {
    matches!(bench.level().answers().blame(), Some(Blame::Boxes(_)))
}

pub(super) fn has_range(bench: &Workbench) -> bool {
    bench.level().chosen_stretch().is_some()
}

pub(super) fn has_moves(bench: &Workbench) -> bool {
    bench.timeline().is_some_and(|timeline| !timeline.steps().is_empty())
}

pub(super) fn has_moves_to_store(bench: &Workbench) -> bool {
    bench.moves_to_store().is_some()
}

pub(super) fn can_go_back(bench: &Workbench) -> bool {
    bench.playhead().is_some_and(|playhead| playhead.index() > 0)
}

pub(super) fn can_go_forward(bench: &Workbench) -> bool {
    bench.playhead().is_some_and(|playhead| playhead.index() < playhead.len())
}

pub(super) fn can_play(bench: &Workbench) -> bool {
    bench.playhead().is_some_and(|playhead| playhead.len() > 0)
}

pub(super) fn is_unfinished(bench: &Workbench) -> bool {
    bench.player().play().is_some_and(|play| play.win().is_none())
}

pub(super) fn can_go_on(bench: &Workbench) -> bool {
    let is_won = bench.player().play().is_some_and(|play| play.win().is_some());
    is_won && has_other_levels(bench) || bench.player().joined().is_some()
}

pub(super) fn is_stepping(bench: &Workbench) -> bool {
    bench.stage().tracing().is_some_and(|tracing| tracing.search().is_some())
}

pub(super) fn can_step(bench: &Workbench) -> bool {
    bench.stage().tracing().is_none_or(|tracing| !tracing.is_at_end())
}
