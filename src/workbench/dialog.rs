//! The questions that the window may be asking. There is one at a time.

use std::path::PathBuf;
use std::sync::Arc;

use super::files::{Intent, Purpose, SavePlan, explain};
use crate::editor::{Revision, blank_board};
use crate::format::{self, Loss};
use crate::grid::{Grid, Size};
use crate::i18n::{sentence, t};
use crate::puzzle::{Board, Kind, Tile};
use crate::storage::Orphan;

pub(crate) enum Dialog {
    /// Something went wrong, and nothing was lost.
    Complaint {
        title: String,
        detail: String,
    },
    /// There is unsaved work in the way of the intent.
    Unsaved(Intent),
    /// Saving would rewrite another program's file, or leave these things out.
    Lossy(SavePlan, Vec<Loss>),
    ChangedOnDisk(SavePlan),
    Replace(Purpose, PathBuf),
    Recover(Arc<Orphan>),
    NewLevel(NewLevel),
    Resize(Size),
    TypeTiles(String),
    /// With its name.
    Snapshot(String),
    /// The goal of tiles of this size.
    TypeGoal(String, Size),
    Signs(Box<super::SignChoice>),
    Review(Box<super::Review>),
    Export(super::Export),
    Generate,
    Prompt(super::Prompt),
    Variants(Box<super::VariantComparison>),
    Compare(Box<super::comparison::Comparison>),
    Keys,
    Licences,
    About,
}

/// A level to be made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NewLevel {
    pub(crate) kind: Kind,
    pub(crate) size: Size,
    /// A random maze or shuffled tiles, in place of a blank board.
    pub(crate) random: bool,
    /// If it starts a new file, the state of the open document that the user agreed to put away. Else it joins that.
    pub(crate) released: Option<Revision>,
}

impl NewLevel {
    pub(crate) fn new(kind: Kind, released: Option<Revision>) -> Self {
        Self { kind, size: kind.usual_size(), random: true, released }
    }

    pub(super) fn board(self) -> Board {
        let blank = blank_board(self.kind, self.size);
        if self.random { self.kind.random_board(&blank) } else { blank }
    }
}

/// The playable board that `text` stands for, or what is wrong with it.
pub(crate) fn typed_tiles(text: &str) -> Result<Board, String> {
    let board = Board::Tiles(format::read_tiles(text).map_err(|error| explain(&error))?);
    let faults: Vec<String> = board.faults().iter().map(|fault| sentence("fault", fault)).collect();
    if faults.is_empty() { Ok(board) } else { Err(faults.join(" ")) }
}

/// The goal that `text` stands for on a board of `size`, or what is wrong with it.
pub(crate) fn typed_goal(text: &str, size: Size) -> Result<Grid<Tile>, String> {
    let goal = typed_tiles(text)?.tile_grid().cloned().filter(|goal| goal.size() == size);
    goal.ok_or_else(|| t!("goal-size", width = size.width, height = size.height))
}
