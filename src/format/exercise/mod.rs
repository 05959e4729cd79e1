//! The forms that programming exercises use: squirrel maps, S/B/T maps, 0/1 mazes and sliding tiles.
//! One file may hold several levels, of any of them.

mod lines;
mod map;
mod maze;
mod read;
mod respell;
mod tiles;
#[cfg(any(feature = "gui", test, fuzzing))]
mod typed;
mod write;

pub(super) use read::answer;
#[cfg(any(feature = "gui", test, fuzzing))]
pub(crate) use typed::read_tiles;
pub(super) use write::{holds_board, write};

use super::rows::Unfit;
use crate::puzzle::{Board, Kind};

/// More cells in other signs than this are a start and an exit, or a box and a target, and no slip.
const MOST_SLIPS: usize = 1;

/// How well some lines fit a form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    /// They can mean nothing else.
    Exact,
    /// They are in the form, with a slip or with something missing.
    Near,
    /// They are as good XSB as they are a squirrel map.
    Ambiguous,
    /// They only share some signs with it.
    Poor,
}

/// A level at the start of some lines.
struct Taken {
    /// How many lines it takes.
    length: usize,
    kind: Kind,
    board: Result<Board, Unfit>,
    fit: Fit,
}

fn is_playable(board: &Result<Board, Unfit>) -> bool {
    board.as_ref().is_ok_and(|board| board.faults().is_empty())
}
