//! `songshu generate`.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use super::input::Input;
use super::limits::Limits;
use super::output::{Failure, Outcome, Status, print_json, print_line, warn};
use crate::analysis::{GenerateError, Generated, Request, Room, generate, unfillable_targets};
use crate::format::{self, board_rows};
use crate::grid::Size;
use crate::puzzle::{Square, count_pushes, spell};
use crate::search::{Budget, Control, threads};

const USUAL_BOXES: usize = 4;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Width and height, including the outer wall
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = size)]
    size: Size,
    /// Use the walls of the level in this file instead of random ones; "-" reads standard input.
    /// Its targets stay. So do its boxes, unless the level is finished
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    walls: Option<PathBuf>,
    /// Ignore the boxes and targets of the --walls level
    #[arg(long, requires = "walls")]
    walls_only: bool,
    /// Which level of the --walls file, counted from 1
    #[arg(long, value_name = "N", requires = "walls", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    /// Number of boxes in each level [default: one for each target of the --walls level, or 4]
    #[arg(long, value_name = "N")]
    boxes: Option<usize>,
    /// Number of levels to generate
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Random seed; the same seed gives the same levels [default: random, shown in the titles]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Minimum number of pushes that each level must need
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_pushes: usize,
    /// Print one JSON object for each level instead of XSB
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
    size.ok_or("expected a width and a height, as in 10x8")
}

impl Arguments {
    fn room(&self) -> Result<Room, Failure> {
        let Some(file) = &self.walls else { return Ok(Room::Random(self.size)) };
        let (number, level) =
            Input::new(file.clone(), self.level.map(|number| number as usize)).load_one(&self.limits)?;
        let grid =
            level.board.squares().ok_or_else(|| Failure::in_file(file, format!("level {number} has no walls")))?;
        Ok(if self.walls_only { Room::walls_of(grid) } else { Room::Drawn(grid.clone()) })
    }

    fn boxes(&self, room: &Room) -> usize {
        let placed = |thing| match room {
            Room::Drawn(grid) => grid.cells_where(|square| square.has(thing)).count(),
            Room::Random(_) => 0,
        };
        let for_targets = Some(placed(Square::TARGET)).filter(|&targets| targets > 0).unwrap_or(USUAL_BOXES);
        self.boxes.unwrap_or(for_targets.max(placed(Square::BOX)))
    }

    fn print(&self, number: usize, Generated { level, least_pushes, difficulty }: Generated) -> Result<(), Failure> {
        if !self.json {
            return print_line(format::level_with_solutions(&level));
        }
        let puzzle = level.board.check().expect("a generated level has no faults");
        let steps = puzzle.replay(level.solutions[0].moves.iter().copied()).steps;
        let pushes = count_pushes(&steps);
        print_json(&json!({
            "level": number, "title": level.about.title, "rows": board_rows(&level.board),
            "solution": spell(&steps), "moves": steps.len(), "pushes": pushes,
            "optimal": pushes == least_pushes, "lower_bound": least_pushes, "difficulty": difficulty.score(),
            "difficulty_estimated": difficulty.is_estimate(),
        }))
    }
}

/// A limit that cuts this look short ends the generator too, which reports it.
fn warn_of_unfillable_targets(room: &Room, budget: &Budget) {
    let Room::Drawn(grid) = room else { return };
    let targets = unfillable_targets(grid, budget).unwrap_or_default();
    let places = Vec::from_iter(targets.iter().map(|cell| format!("row {}, column {}", cell.row + 1, cell.column + 1)));
    match &places[..] {
        [] => {}
        [place] => warn(format!("the target at {place} cannot be filled unless a box starts on a target")),
        _ => warn(format!("the targets at {} cannot all be filled unless a box starts on a target", places.join("; "))),
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (options, control) = (arguments.limits.options(), Control::default());
    let Arguments { count, min_pushes, .. } = *arguments;
    let room = arguments.room()?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let request = Request { boxes: arguments.boxes(&room), room, count, seed, min_pushes, threads: options.threads };
    let budget = Budget::new(&control, None, options.memory_limit_bytes);
    let (tick, ticks) = mpsc::channel();
    let (mut made, mut printed) = (0, Ok(()));
    let make_levels = || {
        let tick = tick;
        let mut found = |generated| {
            made += 1;
            let _ = tick.send(());
            if printed.is_ok() {
                printed = arguments.print(made, generated).inspect_err(|_| control.cancel());
            }
            let _ = tick.send(());
        };
        warn_of_unfillable_targets(&request.room, &budget);
        generate(&request, &budget, &mut found)
    };
    // The time limit is for each level, so the clock stops when one comes and starts anew once it is printed.
    let watch_the_clock = || {
        let ticks = ticks;
        while ticks.recv_timeout(options.time_limit.unwrap_or(Duration::MAX)).is_ok() && ticks.recv().is_ok() {}
        control.cancel();
    };
    // That thread only waits, so it is not left out for want of memory.
    let (ending, ()) = threads::join(&Budget::unlimited(), make_levels, watch_the_clock);
    printed?;
    match ending {
        Ok(()) => return Ok(Status::Success),
        Err(error @ (GenerateError::NoBoxes | GenerateError::TooSmall { .. } | GenerateError::TooLarge { .. })) => {
            return Err(Failure::new(error));
        }
        Err(error @ GenerateError::TooManyKept { .. }) => {
            return Err(Failure::new(format!("{error}; raise --boxes, or give --walls-only for new targets")));
        }
        Err(GenerateError::Stopped) => {
            warn("the time limit was reached before the next level was found; try a higher --time-limit")
        }
        Err(error) => warn(error),
    }
    Ok(Status::LevelFailed)
}
