//! `songshu list`: what a file holds.

use serde_json::json;

use super::input::Input;
use super::limits::Limits;
use super::output::{Failure, Outcome, Status, counted, level_name, print_json, print_line, printable};
use crate::analysis::{Difficulty, Verdict};
use crate::format;
use crate::puzzle::{Board, Kind, Level, Square};
use crate::search::threads::ordered_map;
use crate::solver::batch::Batch;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Print each level's board too
    #[arg(long, conflicts_with = "json")]
    boards: bool,
    /// Solve each Sokoban level, and rate how hard it is for people, from 0 to 100
    #[arg(long)]
    difficulty: bool,
    #[command(flatten, next_help_heading = "Limits for --difficulty")]
    limits: Limits,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { input, limits, .. } = arguments;
    let chosen = if arguments.difficulty { input.load_keeping(limits, false) } else { input.load() }?;
    let options = limits.options_beside(&chosen.levels);
    let batch = Batch::new(options.clone(), chosen.levels.len());
    let rate = |level: &Level| {
        let puzzle = arguments.difficulty.then(|| level.board.check())?.ok()?;
        let mut known = Verdict::from_stored(level, &puzzle);
        Difficulty::of(&puzzle, &mut known, &options.budget(&batch.control())).ok()?
    };
    let mut status = Status::Success;
    let print = |((number, level), difficulty): (&(usize, Level), Option<Difficulty>)| {
        let Level { about, board, solutions, .. } = level;
        let author = if about.author.is_empty() { &chosen.about.author } else { &about.author };
        let faults: Vec<String> = board.faults().iter().map(ToString::to_string).collect();
        status = status.max(Status::from_success(faults.is_empty()));
        if arguments.json {
            let mut object = json!({
                "level": number,
                "title": about.title,
                "author": author,
                "kind": board.kind(),
                "width": board.size().width,
                "height": board.size().height,
                "boxes": board.count(Square::BOX),
                "rows": format::board_rows(board),
                "solutions": solutions.len(),
                "faults": faults,
            });
            if let Some(goal) = board.tile_goal() {
                object["goal"] = format::tile_rows(&goal).collect();
            }
            if arguments.difficulty {
                object["difficulty"] = json!(difficulty.map(Difficulty::score));
                object["difficulty_estimated"] = json!(difficulty.map(Difficulty::is_estimate));
                object["difficulty_reasons"] = json!(difficulty.map(reasons));
                object["difficulty_features"] = json!(difficulty.map(|difficulty| difficulty.features));
            }
            return print_json(&object);
        }
        print_line(format_args!("{}: {}", level_name(*number, &about.title), describe(level, author, &faults)))?;
        if arguments.difficulty && faults.is_empty() {
            print_line(format_args!("  {}", describe_difficulty(difficulty)))?;
        }
        if arguments.boards {
            let rows: String = format::board_rows(board).iter().map(|row| printable(row) + "\n").collect();
            print_line(rows)?;
        }
        Ok::<(), Failure>(())
    };
    let threads = if arguments.difficulty { options.threads } else { 1 };
    ordered_map(chosen.levels.iter(), threads, batch.budget(), |numbered| (numbered, rate(&numbered.1)), print)?;
    Ok(status)
}

pub(super) fn reasons(difficulty: Difficulty) -> Vec<String> {
    difficulty.reasons().iter().map(ToString::to_string).collect()
}

/// What follows the score.
pub(super) fn estimate_mark(difficulty: Difficulty) -> &'static str {
    if difficulty.is_estimate() { " (estimate)" } else { "" }
}

fn describe_difficulty(difficulty: Option<Difficulty>) -> String {
    match difficulty {
        Some(difficulty) => {
            let mark = estimate_mark(difficulty);
            format!("difficulty {:.0}{mark}: {}", difficulty.score(), reasons(difficulty).join("; "))
        }
        None => "difficulty not rated: only Sokoban levels that are solved within the limits get a rating".to_owned(),
    }
}

fn describe(level: &Level, author: &str, faults: &[String]) -> String {
    let size = level.board.size();
    let mut parts = vec![match (&level.board, level.board.kind()) {
        (Board::Unreadable(_), _) => "unreadable".to_owned(),
        (_, Kind::Sokoban) => format!("Sokoban {}×{}", size.width, size.height),
        (_, Kind::Maze) => format!("maze {}×{}", size.width, size.height),
        (_, Kind::Tiles) => format!("tiles {}×{}", size.width, size.height),
    }];
    for (count, one, many) in
        [(level.board.count(Square::BOX), "box", "boxes"), (level.solutions.len(), "solution", "solutions")]
    {
        if count > 0 {
            parts.push(counted(count, one, many));
        }
    }
    if !author.is_empty() {
        parts.push(format!("by {author}"));
    }
    let invalid = if faults.is_empty() { String::new() } else { format!("; invalid: {}", faults.join("; ")) };
    printable(&(parts.join(", ") + &invalid))
}
