//! The time that `playtest` takes for many reports.
//!
//!     cargo bench --no-default-features --bench playtest -- FILE [REPORTS]
//!
//! Each of REPORTS (100) simulated testers makes three attempts at each of the first fifty levels of FILE. An attempt
//! follows a solution for a while, and then walks at random and undoes. Half of the third attempts win instead.

mod process;

use std::path::Path;

use fastrand::Rng;
use process::{Run, songshu};
use serde_json::{Value, json};
use songshu::format::{self, ReadOptions};
use songshu::grid::Direction;
use songshu::puzzle::Puzzle;

const LEVELS: usize = 50;
const RANDOM_MOVES: usize = 60;
const UNDO_ODDS: u8 = 6;

fn lost_attempt(start: &Puzzle, solution: &str, random: &mut Rng) -> String {
    let mut letters = solution[..random.usize(..solution.len())].to_owned();
    let mut position = start.clone();
    for direction in letters.chars().filter_map(Direction::from_letter) {
        position.step(direction);
    }
    let mut earlier = Vec::new();
    for _ in 0..RANDOM_MOVES {
        let before = position.clone();
        if let Some(undone) = earlier.pop_if(|_| random.u8(..UNDO_ODDS) == 0) {
            position = undone;
            letters.push('z');
        } else if let Some(step) = position.step(Direction::ALL[random.usize(..4)]) {
            earlier.push(before);
            letters.push(step.letter());
        }
    }
    letters
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let file = Path::new(arguments.first().expect("a file of Sokoban levels"));
    let count = arguments.get(1).map_or(100, |count| count.parse().expect("a number of reports"));
    let levels = format::open(file, &ReadOptions::default()).unwrap().collection.levels;
    let range = format!("1-{}", levels.len().min(LEVELS));
    let listed = Vec::from_iter(Run::of(songshu("list", file).args(["--level", &range])).json());
    let solved = Vec::from_iter(Run::of(songshu("solve", file).args(["--level", &range, "--objective", "any"])).json());

    let folder = tempfile::tempdir().unwrap();
    let mut command = songshu("playtest", file);
    let mut random = Rng::with_seed(1);
    let mut moves = 0;
    for tester in 0..count {
        let mut played = Vec::new();
        for (index, answer) in solved.iter().enumerate() {
            let Some(solution) = answer["solution"].as_str().filter(|letters| !letters.is_empty()) else { continue };
            let start = levels[index].board.check().unwrap();
            let mut attempts = [(); 3].map(|()| lost_attempt(&start, solution, &mut random));
            if random.bool() {
                attempts[2] = solution.to_owned();
            }
            moves += attempts.iter().map(String::len).sum::<usize>();
            let attempts = attempts.map(|moves| json!({ "moves": moves, "seconds": random.u8(5..) }));
            played.push(
                json!({ "number": index + 1, "kind": "sokoban", "rows": listed[index]["rows"], "attempts": attempts }),
            );
        }
        let path = folder.path().join(format!("{tester}.json"));
        let report = json!({ "songshu_report": 1, "tester": tester.to_string(), "written": 0, "levels": played });
        std::fs::write(&path, report.to_string()).unwrap();
        command.arg(path);
    }

    let run = Run::of(command.args(["--level", &range, "--threads", "1"]));
    let number = |value: &Value| value.as_u64().unwrap();
    let fatal_of =
        |level: Value| level["fatal_pushes"].as_array().unwrap().iter().map(|push| number(&push["count"])).sum::<u64>();
    let fatal: u64 = run.json().map(fatal_of).sum();
    let undecided: u64 = run.json().map(|level| number(&level["undecided_pushes"])).sum();
    println!(
        "{count} reports, {moves} moves: {fatal} fatal pushes and {undecided} undecided, in {:.2} s and {:.0} MiB",
        run.cpu_seconds, run.peak_mebibytes
    );
}
