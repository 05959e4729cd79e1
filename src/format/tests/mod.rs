//! Tests through the module's interface, with the helpers that they share.

mod credit;
mod encodings;
mod exercises;
mod keeping;
mod limits;
mod native;
mod other_programs;
mod pasting;
mod reports;
mod respelling;
mod round_trips;
mod sharing;
mod signs;
mod slc;
mod sok;

use super::{Cause, Error, Loaded, ReadOptions, board_rows, read};
use crate::puzzle::{Board, Fault, Level};

/// A small playable board.
const ROOM: &str = "#####\n#@$.#\n#####";

/// Reads `text`, in which `{}` stands for [`ROOM`].
fn attempt(text: &str) -> Result<Loaded, Error> {
    read(text.replace("{}", ROOM).as_bytes(), &ReadOptions::default())
}

#[track_caller]
fn levels(text: &str) -> Vec<Level> {
    attempt(text).unwrap_or_else(|error| panic!("{error} in {text:?}")).collection.levels
}

#[track_caller]
fn boards(text: &str) -> Vec<Board> {
    levels(text).into_iter().map(|level| level.board).collect()
}

#[track_caller]
fn titles(text: &str) -> Vec<String> {
    levels(text).into_iter().map(|level| level.about.title).collect()
}

/// The faults of all its levels.
#[track_caller]
fn faults(text: &str) -> Vec<Fault> {
    boards(text).iter().flat_map(Board::faults).collect()
}

#[track_caller]
fn refusal(text: &str) -> (Cause, Option<usize>) {
    let Error { cause, line } = attempt(text).map(|loaded| loaded.format).unwrap_err();
    (cause, line)
}

fn room() -> Board {
    Board::sokoban(&ROOM.replace('\n', "|"))
}

fn keys(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}
