//! `songshu convert`: a file's levels in another format.

use std::path::PathBuf;

use super::input::Input;
use super::out_file::OutFile;
use super::output::{Failure, Outcome, Status};
use crate::format::Format;
use crate::puzzle::Collection;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write: .ron, .xsb, .sok, .slc, or .txt for the plain-text exercise formats
    out: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let out = &arguments.out;
    let format = Format::from_path(out)
        .ok_or_else(|| Failure::in_file(out, "the extension must be .ron, .xsb, .sok, .slc or .txt"))?;
    let mut file = OutFile::claim(out, arguments.force)?;
    let chosen = arguments.input.load()?;
    let levels = chosen.levels.into_iter().map(|(_, level)| level).collect();
    let collection = Collection { about: chosen.about, levels };
    file.warn_of(&collection, format);
    file.write_levels(&collection, format)?;
    Ok(Status::Success)
}
