//! `songshu convert`: a file's levels in another format, or as a playable page.

use std::path::PathBuf;

use super::input::{Chosen, Input};
use super::out_file::OutFile;
use super::output::{Failure, Outcome, Status};
use super::render::open_skin;
use crate::format::Format;
use crate::puzzle::Collection;
use crate::search::Control;
use crate::solver::Options;
use crate::webpage;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write: .ron, .xsb, .sok, .slc, .txt for the plain-text exercise formats, or .html for a page that
    /// plays the levels in a browser
    out: PathBuf,
    /// Leave out stored solutions and games. A page never has them
    #[arg(long)]
    without_solutions: bool,
    /// Use this skin on a page: a PNG or BMP file in the YASC and JSoko layout
    #[arg(long, value_name = "SHEET")]
    skin: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    if webpage::is_page(&arguments.out) { write_page(arguments) } else { write_levels(arguments) }
}

fn write_levels(arguments: &Arguments) -> Outcome {
    let out = &arguments.out;
    let format = Format::from_path(out)
        .ok_or_else(|| Failure::in_file(out, "the extension must be .ron, .xsb, .sok, .slc, .txt or .html"))?;
    if arguments.skin.is_some() {
        return Err(Failure::in_file(out, "--skin applies only to an .html page"));
    }
    let mut file = OutFile::claim(out, arguments.force)?;
    let chosen = arguments.input.load()?;
    let levels = chosen.levels.into_iter().map(|(_, level)| level).collect();
    let mut collection = Collection { about: chosen.about, levels };
    if arguments.without_solutions {
        collection = collection.without_solutions();
    }
    file.warn_of(&collection, format);
    file.write_levels(&collection, format)?;
    Ok(Status::Success)
}

fn write_page(arguments: &Arguments) -> Outcome {
    let mut file = OutFile::claim(&arguments.out, arguments.force)?;
    let Chosen { about, levels, .. } = arguments.input.load()?;
    let budget = Options::default().budget(&Control::default());
    let skin = arguments.skin.as_deref().map(|path| open_skin(path, &budget)).transpose()?;
    let levels = levels.iter().map(|(number, level)| (*number, level));
    let name = arguments.input.stem();
    let page = webpage::write_numbered(&about, levels, &name, skin.as_ref()).map_err(|error| file.failure(error))?;
    if page.left_out > 0 {
        file.warn(format_args!("levels that cannot be played are left out: {}", page.left_out));
    }
    file.write(&page.bytes)?;
    Ok(Status::Success)
}
