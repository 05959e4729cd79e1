//! `songshu render`: a level as a picture, or several as a contact sheet.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::answer::Answer;
use super::input::{Chosen, Input};
use super::limits::Limits;
use super::out_file::OutFile;
use super::output::{Failure, Outcome, Status, level_name, warn};
use crate::format::open_image;
use crate::picture::{self, CELL_SIDES, Page, Palette, Panel, Picture, Skin, Style, time_to_search};
use crate::puzzle::{Level, Puzzle, Step};
use crate::search::{Budget, Control};
use crate::solver::{Inquiry, Objective, Options, Question, Report, Verdict};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write: .png or .svg of the level, or .gif of its solution. Several levels make a contact sheet
    out: PathBuf,
    /// Draw the solution's path on a .png or .svg
    #[arg(long)]
    path: bool,
    /// The colour theme
    #[arg(long, value_enum, default_value = "light")]
    theme: Theme,
    /// Use this skin: a PNG or BMP file in the YASC and JSoko layout
    #[arg(long, value_name = "SHEET")]
    skin: Option<PathBuf>,
    /// Cell size [default: 64, 48 in a .gif and 40 on a contact sheet, and less on large boards]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(i64::from(*CELL_SIDES.start())..=i64::from(*CELL_SIDES.end())))]
    cell_size: Option<u16>,
    /// Write the title and the author under each level
    #[arg(long)]
    caption: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum Theme {
    Light,
    Dark,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let out = &arguments.out;
    let picture =
        Picture::from_path(out).ok_or_else(|| Failure::in_file(out, "the extension must be .png, .svg or .gif"))?;
    let mut file = OutFile::claim(out, arguments.force)?;
    let Chosen { about, levels, .. } = arguments.input.load_keeping(&arguments.limits, false)?;
    if picture == Picture::Gif {
        arguments.input.unless_one(&levels)?;
    }
    let is_sheet = levels.len() > 1;
    let options = arguments.limits.options_beside(&levels);
    // Each level has its own time, but what it leaves to be drawn stays in this memory.
    let whole = Budget::new(&Control::default(), None, options.memory_limit_bytes);
    let mut budget = whole.aside(options.time_limit);
    let skin = arguments.skin.as_deref().map(|path| open_skin(path, &whole)).transpose()?;
    let skin_bytes = skin.as_ref().map_or(0, Skin::memory_bytes);

    let panels = levels.iter().map(|(number, level)| {
        let caption = arguments.caption.then_some(&level.about);
        Panel::new(Cow::Borrowed(&level.board)).with_caption(is_sheet.then_some(*number), caption, &about.author)
    });
    let panel_bytes: usize = panels.clone().map(|panel| panel.memory_bytes()).sum();
    let Ok(_memory) = whole.lease(skin_bytes + panel_bytes) else {
        warn(format_args!("{}; nothing was written", picture::Error::OutOfMemory));
        return Ok(Status::LevelFailed);
    };
    let mut panels: Vec<Panel> = panels.collect();

    let mut steps = Vec::new();
    let mut is_whole = true;
    for ((number, level), panel) in levels.iter().zip(&mut panels) {
        let prepared = if picture == Picture::Gif {
            solution(*number, level, &options, &budget).map(|found| steps = found)
        } else if arguments.path {
            let found = solution(*number, level, &options, &budget);
            found.and_then(|found| panel.add_path(&found, &budget).map_err(|error| error.to_string()))
        } else if panel.is_drawable() {
            Ok(())
        } else {
            Err(picture::Error::NoBoard.to_string())
        };
        if let Err(reason) = prepared {
            let ending = if is_sheet { "" } else { "; nothing was written" };
            warn(format_args!("{}: {reason}{ending}", level_name(*number, &level.about.title)));
            is_whole = false;
        }
        if is_sheet {
            budget = whole.aside(options.time_limit);
        }
    }
    if !is_whole && !is_sheet {
        return Ok(Status::LevelFailed);
    }

    let palette = match arguments.theme {
        Theme::Light => &Palette::LIGHT,
        Theme::Dark => &Palette::DARK,
    };
    let (number, first) = &levels[0];
    let style = Style { palette, skin: skin.as_ref(), cell_px: arguments.cell_size };
    let page = Page::new(style, if is_sheet { &about.title } else { &first.about.title }, panels);
    let drawn = match picture {
        Picture::Png => page.png(&budget),
        Picture::Svg => page.svg(&budget),
        Picture::Gif => page.gif(&steps, &budget),
    };
    match &drawn {
        Ok(bytes) => file.write(bytes)?,
        Err(error @ picture::Error::TooLarge { .. }) => return Err(Failure::in_file(out, error)),
        Err(reason) if is_sheet => warn(format_args!("{reason}; nothing was written")),
        Err(reason) => warn(format_args!("{}: {reason}; nothing was written", level_name(*number, &first.about.title))),
    }
    Ok(Status::from_success(is_whole && drawn.is_ok()))
}

pub(super) fn open_skin(path: &Path, budget: &Budget) -> Result<Skin, Failure> {
    let image = open_image(path, Some(budget.available_bytes())).map_err(|error| Failure::in_file(path, error))?;
    let _memory = budget
        .lease(image.len() + Skin::bytes_to_make(&image))
        .map_err(|_| Failure::in_file(path, picture::Error::OutOfMemory))?;
    Skin::from_image(&image).map_err(|error| Failure::in_file(path, error))
}

/// The shortest stored solution, or else one from the solver; or why there is none.
fn solution(number: usize, level: &Level, options: &Options, budget: &Budget) -> Result<Vec<Step>, String> {
    let puzzle = level.board.check();
    if let Some(best) = puzzle.as_ref().ok().and_then(|puzzle| level.best_solution(puzzle, <[Step]>::len)) {
        return Ok(best);
    }
    let report = puzzle.map(|puzzle| search(&puzzle, options, &budget.aside(time_to_search(budget))));
    let answer = Answer { number, level, objective: Objective::Any, report };
    let best = answer.report.as_ref().ok().and_then(|report| report.outcome.best());
    best.map(<[Step]>::to_vec).ok_or_else(|| answer.why_unsolved())
}

fn search(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Report {
    let mut verdict = Verdict::default();
    let reply = verdict.ask(puzzle, Inquiry::from(Question::Short).with_options(options), budget);
    verdict.report(Objective::Moves, &reply, budget)
}
