//! XSB and SOK: boards and move lists among free text. XSB is read as a SOK file that has no move lists.

mod answer;
mod boards;
mod credit;
mod macros;
mod read;
mod remarks;
mod scan;
mod titles;
mod words;
mod write;

pub(super) use answer::{answer, answer_last, has_dots_for_floor};
pub(super) use credit::credit;
pub(super) use read::read;
pub(super) use remarks::is_marked;
#[cfg(any(feature = "gui", test, fuzzing))]
pub(super) use words::is_moves_heading;
pub(crate) use write::level_with_solutions;
pub(super) use write::{holds_board, write};
