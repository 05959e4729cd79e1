//! A position as a list of shapes, which the window paints; and that list as PNG, SVG or GIF, with no display.
//!
//! `scene`, `tracks` and `marks` make the shapes, from the drawings in `art` and `icon` or from a `skin`. A `page` lays
//! out boards, captions and a legend for export, and `raster`, `svg` and `animation` paint it.

// Only the window shows marks, and has buttons.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod animation;
mod art;
#[cfg(feature = "gui")]
mod chart;
mod gif_writer;
mod icon;
mod marks;
mod page;
mod palette;
mod raster;
mod scene;
mod shape;
pub(crate) mod skin;
mod svg;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod tracks;
mod trails;

use std::path::Path;
use std::time::Duration;

pub(crate) use resvg::tiny_skia::Pixmap;
use serde::Serialize;

pub(crate) use animation::{flip_book, frames_of_wave};
pub(crate) use art::{Sprite, Stamp, rasterise};
#[cfg(feature = "gui")]
pub(crate) use chart::{Bar, Chart};
pub(crate) use icon::Icon;
pub(crate) use marks::{Arrival, Mark, badge, corner_badge};
pub(crate) use page::{LegendEntry, Page, Panel, Style};
pub(crate) use palette::{Palette, Rgb};
pub(crate) use scene::{Motion, Pose, Scene, TINY_PX, square_shapes};
pub(crate) use shape::{Block, Point, Shape};
pub(crate) use skin::{Piece, Skin, SkinError};
pub(crate) use tracks::Tracks;
pub(crate) use trails::Trails;

use crate::grid::Cell;
use crate::puzzle::{Board, Puzzle, Step};
use crate::search::{Budget, Pace, Stop};

/// The sides of a cell that can be asked for, in pixels.
pub(crate) const CELL_SIDES: std::ops::RangeInclusive<u16> = 2..=512;

pub(crate) const IN_MEMORY: &str = "writing to memory cannot fail";

/// A kind of picture file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray)]
pub(crate) enum Picture {
    #[default]
    Png,
    Svg,
    /// Moves or a search, animated.
    Gif,
}

impl Picture {
    /// The kind that the extension of `path` names, in either case.
    pub(crate) fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        <Self as strum::VariantArray>::VARIANTS
            .iter()
            .copied()
            .find(|picture| extension.eq_ignore_ascii_case(picture.extension()))
    }

    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

/// Why there is no picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Error {
    #[error("the level has no board that can be drawn")]
    NoBoard,
    #[error(
        "the picture would be {width}×{height} pixels, over the limit of {most} per side; choose smaller cells or fewer levels"
    )]
    TooLarge { width: usize, height: usize, most: usize },
    #[error("the moves cannot be played on this level")]
    IllegalMoves,
    #[error("the time limit was reached before the picture was finished")]
    Stopped,
    #[error("the picture needs more memory than the limit allows")]
    OutOfMemory,
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Memory { Self::OutOfMemory } else { Self::Stopped }
    }
}

/// How much of `budget`'s time may go on finding a solution, so that some is left for drawing it.
pub(crate) fn time_to_search(budget: &Budget) -> Option<Duration> {
    budget.time_left().map(|time| time - time / 5)
}

/// Plays `steps` from `board`, and gives the position that they start from. `visit` is told of each move as the rules
/// make it, between the cells that it leaves and enters.
fn replay(
    board: &Board,
    steps: &[Step],
    budget: &Budget,
    mut visit: impl FnMut(Cell, Step, Cell) -> Result<(), Stop>,
) -> Result<Puzzle, Error> {
    const WORK_OF_A_MOVE: usize = 4;
    let start = board.check().map_err(|_| Error::IllegalMoves)?;
    let mut position = start.clone();
    let mut pace = Pace::new(budget);
    for step in steps {
        pace.spend(WORK_OF_A_MOVE)?;
        let from = position.mover();
        let made = position.step(step.direction).ok_or(Error::IllegalMoves)?;
        visit(from, made, position.mover())?;
    }
    Ok(start)
}
