//! Tiles as a user types them into the window.

use super::lines::split;
use super::respell::respell;
use super::tiles::read;
use crate::format::encoding::tidy_lines;
use crate::format::lines::Text;
use crate::format::rows::Unfit;
use crate::format::{Cause, Error};
use crate::grid::Grid;
use crate::puzzle::{Fault, Tile};

/// Reads the numbers of one board as a user types them. A repeated or missing tile is no error, but the board's fault.
pub(crate) fn read_tiles(text: &str) -> Result<Grid<Tile>, Error> {
    let text = tidy_lines(text.into());
    let text = respell(&text);
    let text = Text::new(&text);
    let lines = split(&text);
    if lines.is_empty() {
        return Err(Cause::NoLevel.into());
    }
    read(&lines).map_err(|unfit| match unfit {
        Unfit::Refused(error) => error,
        Unfit::Broken(Fault::BadCell { line, text }) => Cause::BadTile { text }.at(line),
        Unfit::Broken(Fault::RowLength { line, found, expected }) => Cause::TileRowLength { found, expected }.at(line),
        Unfit::Broken(Fault::WrongSize { line, width, .. }) => {
            Cause::TileRowLength { found: 2, expected: width }.at(line)
        }
        Unfit::Broken(Fault::TileCount { line, count }) => Cause::TileCount { count }.at(line),
        Unfit::Broken(_) => Cause::NoLevel.into(),
    })
}
