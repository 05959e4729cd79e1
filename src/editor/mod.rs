//! The document, its history, and the tools that change it.

mod board_id;
mod bulk;
mod document;
mod editing;
mod plane;
mod reshape;
mod shapes;
mod start;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod variants;

pub(crate) use board_id::BoardId;
pub(crate) use document::{Document, Entry, LevelId, Revision, Snapshot, Subject};
pub(crate) use editing::Editing;
pub(crate) use plane::{Area, Point};
pub(crate) use reshape::{Axis, blank_board};
pub(crate) use text::Field;
pub(crate) use tools::{Brush, Shape, Tool, Tools};
pub(crate) use variants::differing_cells;
