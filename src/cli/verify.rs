//! `songshu verify`: replays the stored solutions and games.

use serde_json::json;

use super::input::Input;
use super::output::{Outcome, Status, level_name, print_json, print_line, printable};
use crate::puzzle::{Ending, StoredReplay, count_pushes};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let mut status = Status::Success;
    for (number, level) in arguments.input.load()?.levels {
        let faults: Vec<String> = level.board.faults().iter().map(ToString::to_string).collect();
        let replays: Vec<StoredReplay> = level.replay_stored().collect();
        let [solved, unfinished, illegal] = [Ending::Solved, Ending::Unfinished, Ending::Illegal]
            .map(|ending| replays.iter().filter(|stored| stored.replay.ending == ending).count());
        let broken = replays.iter().filter(|stored| stored.is_broken()).count();
        status = status.max(Status::from_success(broken == 0 && faults.is_empty()));

        let name = level_name(number, &level.about.title);
        if arguments.json {
            print_json(&json!({
                "level": number,
                "title": level.about.title,
                "solved": solved,
                "unfinished": unfinished,
                "illegal": illegal,
                "broken": broken,
                "faults": faults,
            }))?;
        } else if !faults.is_empty() {
            print_line(format_args!("{name}: invalid: {}", printable(&faults.join("; "))))?;
        } else if replays.is_empty() {
            print_line(format_args!("{name}: no stored solution"))?;
        } else {
            print_line(format_args!("{name}: {solved} solved, {unfinished} unfinished, {illegal} illegal"))?;
            for stored in &replays {
                print_line(describe(stored))?;
            }
        }
    }
    Ok(status)
}

fn describe(stored: &StoredReplay) -> String {
    let name = if stored.name.is_empty() { "unnamed".to_owned() } else { printable(stored.name) };
    let moves = stored.replay.steps.len();
    let box_moves = if stored.is_reverse { "pulls" } else { "pushes" };
    let counts = format!("moves: {moves}, {box_moves}: {}", count_pushes(&stored.replay.steps));
    match stored.replay.ending {
        Ending::Solved => format!("  {name}: solved ({counts})"),
        Ending::Unfinished if stored.is_broken() => format!("  {name}: unfinished, so it is not a solution ({counts})"),
        Ending::Unfinished => format!("  {name}: unfinished ({counts})"),
        Ending::Illegal if moves == stored.move_count && stored.is_reverse => {
            format!("  {name}: its last jump is illegal")
        }
        Ending::Illegal => format!("  {name}: move {} of {} is illegal", moves + 1, stored.move_count),
    }
}
