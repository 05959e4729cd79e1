//! XSB and SOK: boards and move lists among free text. XSB is read as a SOK file that has no move lists.

mod boards;
mod credit;
mod read;
mod remarks;
mod scan;
mod titles;
mod words;
mod write;

pub(super) use boards::is_wall_row;
pub(super) use credit::credit;
pub(super) use read::read;
#[cfg(any(feature = "gui", test, fuzzing))]
pub(super) use words::is_moves_heading;
pub(crate) use write::level_with_solutions;
pub(super) use write::{holds_board, write};
