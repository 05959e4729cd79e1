//! New starts for the rooms of real levels: how many get one, how soon, and how they rate beside the author's own.
//!
//!     cargo bench --no-default-features --bench starts -- FILE LEVELS [FILE LEVELS]...
//!
//! LEVELS is as for `--level`. The generator gets the walls, the targets and the squirrel, and two threads.
//! Both starts are then rated from their boards alone, so a stored solution has no say.

#[allow(dead_code, reason = "the memory is not reported")]
mod process;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use process::{Run, songshu};

const MOST_BOXES: u64 = 20;

fn board(level: &Value) -> String {
    level["rows"].as_array().unwrap().iter().map(|row| format!("{}\n", row.as_str().unwrap())).collect()
}

/// `None` if the solver finds no solution in time.
fn rating(board: &str, file: &Path) -> Option<f64> {
    std::fs::write(file, board).unwrap();
    let rated = Run::of(songshu("list", file).args(["--difficulty", "--threads", "1", "--time-limit", "20"]));
    rated.json().next()?["difficulty"].as_f64()
}

fn start_for(board: &str, file: &Path) -> Run {
    std::fs::write(file, board.replace('$', " ").replace('*', ".")).unwrap();
    let options = "generate --json --seed 1 --threads 2 --walls";
    Run::of(Command::new(env!("CARGO_BIN_EXE_songshu")).args(options.split(' ')).arg(file))
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments.is_empty() || arguments.len() % 2 == 1 {
        return eprintln!("usage: starts FILE LEVELS [FILE LEVELS]...");
    }
    let folder = tempfile::tempdir().unwrap();
    let file = &folder.path().join("room.xsb");
    let (mut rooms, mut started, mut cleared, mut as_hard, mut unrated, mut slowest) = (0, 0, 0, 0, 0, 0f64);
    println!("| room | boxes | on targets | author's | ours | seconds | CPU |\n|---|--:|--:|--:|--:|--:|--:|");
    for pair in arguments.chunks(2) {
        let set = Path::new(&pair[0]);
        let listed = Run::of(songshu("list", set).args(["--level", &pair[1]]));
        for level in listed.json().filter(|level| level["boxes"].as_u64().is_some_and(|boxes| boxes <= MOST_BOXES)) {
            let name = format!("{} {} | {}", set.file_stem().unwrap().display(), level["level"], level["boxes"]);
            let began = Instant::now();
            let run = start_for(&board(&level), file);
            let seconds = began.elapsed().as_secs_f64();
            (rooms, slowest) = (rooms + 1, slowest.max(seconds));
            let Some(start) = run.json().next().as_ref().map(board) else {
                println!("| {name} | | | no start | {seconds:.1} | {:.1} |", run.cpu_seconds);
                continue;
            };
            let (ratings, on_targets) =
                ([rating(&board(&level), file), rating(&start, file)], start.matches('*').count());
            started += 1;
            cleared += usize::from(on_targets == 0);
            match ratings {
                [Some(authors), Some(ours)] => as_hard += usize::from(ours >= authors),
                _ => unrated += 1,
            }
            let [authors, ours] = ratings.map(|rating| rating.map_or("?".into(), |score| format!("{score:.1}")));
            println!("| {name} | {on_targets} | {authors} | {ours} | {seconds:.1} | {:.1} |", run.cpu_seconds);
        }
    }
    println!(
        "\n{started} of {rooms} rooms got a start, {cleared} with no box on a target. The slowest took {slowest:.1} s."
    );
    println!("{as_hard} rate at least as hard as the author's. {unrated} could not be compared.");
}
