//! `songshu playtest`: what testers' reports say of each level.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::input::Input;
use super::limits::Limits;
use super::output::{Failure, Outcome, Status, counted, level_name, print_json, print_line, printable, warn};
use crate::analysis::{Bypass, LevelResults, Misplacement, Playtest, Reports, Review, Verdict, intended};
use crate::format;
use crate::puzzle::{Level, Step, TesterReport, spell};
use crate::search::threads::ordered_map;
use crate::solver::batch::Batch;

/// The text names no more of a level's fatal pushes than this. The JSON has all.
const FATAL_PUSHES_TOLD: usize = 5;
/// A report is held once as it was read, once in the index of boards, and once turned to suit its level.
const COPIES_OF_A_REPORT: usize = 3;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Testers' reports, or "-" for standard input
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Limits for finding the fatal pushes")]
    limits: Limits,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { input, limits, .. } = arguments;
    let chosen = input.load_keeping(limits, true)?;
    let asked = Vec::from_iter(chosen.levels.iter().map(|&(number, _)| number));
    let mut levels = chosen.levels;
    levels.extend(chosen.others);
    levels.sort_by_key(|&(number, _)| number);

    let room = limits.options_beside(&levels).memory_limit_bytes;
    let (sources, report_bytes) = read_reports(&arguments.reports, room)?;
    let options = limits.options_beside_more(&levels, report_bytes)?;
    let reports = Reports::new(sources.iter().map(|(_, report)| report.clone()).collect());
    let names = [&*chosen.about.title, &input.stem()];
    let playtest =
        reports.on(&names, &Vec::from_iter(levels.iter().map(|(_, level)| level)), |board| reports.find(board));
    warn_of_unmatched(&sources, &playtest);

    let untested = LevelResults::default();
    let batch = Batch::new(options.clone(), asked.len());
    let review = |number: usize| {
        let level = &levels[number - 1].1;
        let results = playtest.levels.get(&(number - 1)).unwrap_or(&untested);
        let puzzle = level.board.check().ok().filter(|_| results.tally.testers > 0);
        let review = puzzle.map(|puzzle| {
            let budget = options.budget(&batch.control());
            let (meant, known) = (intended(level, &puzzle, &budget), Verdict::from_stored(level, &puzzle));
            Review::of(&puzzle, &results.records, meant.as_deref(), &known, &budget, &mut |_| ())
        });
        (number, level, results, review.unwrap_or_default())
    };
    let print = |(number, level, results, review): (usize, &Level, &LevelResults, Review)| match arguments.json {
        true => print_json(&object(number, level, results, &review)),
        false => print_line(text(number, level, results, &review)),
    };
    ordered_map(asked.into_iter(), options.threads, batch.budget(), review, print)?;
    Ok(Status::Success)
}

type Source<'a> = (&'a Path, Arc<TesterReport>);

/// The reports with their files, oldest first, and the memory that they will take, which must be within `room`.
fn read_reports(paths: &[PathBuf], room: usize) -> Result<(Vec<Source<'_>>, usize), Failure> {
    let mut sources = Vec::new();
    let mut bytes = 0;
    for path in paths {
        let (name, read) = match path.as_os_str() == "-" {
            true => (Path::new("standard input"), format::reports_within(std::io::stdin().lock(), room - bytes)),
            false => (path.as_path(), format::open_reports(path, room - bytes)),
        };
        for report in read.map_err(|error| Failure::in_file(name, error))? {
            bytes += COPIES_OF_A_REPORT * report.memory_bytes();
            sources.push((name, Arc::new(report)));
        }
        if bytes > room {
            return Err(Failure::in_file(name, "the reports need more memory than the limit allows"));
        }
    }
    sources.sort_by_key(|(_, report)| report.written);
    Ok((sources, bytes))
}

fn warn_of_unmatched(sources: &[Source], playtest: &Playtest) {
    for ((path, report), coverage) in sources.iter().zip(&playtest.coverage) {
        let (path, total) = (path.display(), report.levels.len());
        if !coverage.belongs && total > 0 {
            warn(format_args!("{path}: none of its levels is in this collection; it is about {:?}", report.collection));
        } else if coverage.matched < total {
            let count = total - coverage.matched;
            warn(format_args!("{path}: out of date for {count} of its {total} levels, whose boards have changed"));
        }
    }
}

fn push_letter(direction: crate::grid::Direction) -> char {
    Step { direction, is_push: true }.letter()
}

fn object(number: usize, level: &Level, results: &LevelResults, review: &Review) -> Value {
    let LevelResults { records, tally, .. } = results;
    let fatal_pushes = review.fatal_pushes.iter().map(|fatal| {
        let from = fatal.push.from;
        json!({ "box": [from.row, from.column], "move": push_letter(fatal.push.direction), "count": fatal.count })
    });
    let unintended = review.unintended.iter().map(|(&(tester, _), (kind, win))| {
        json!({
            "name": records[tester].name,
            "kind": kind,
            "solution": spell(&win.steps),
            "parts_after": win.parts_after,
            "box": [win.cell.row, win.cell.column],
        })
    });
    let commented = records.iter().filter(|record| !record.feedback.comment.is_empty());
    let comments = commented.map(|record| json!({ "name": record.name, "comment": record.feedback.comment }));
    let variants = results.variants().into_iter().map(|(place, tally)| {
        json!({
            "variant": place + 1,
            "testers": tally.testers,
            "solved": tally.solved,
            "attempts": tally.attempts,
            "median_seconds": tally.median_time.map(seconds),
        })
    });
    json!({
        "level": number,
        "title": level.about.title,
        "testers": tally.testers,
        "solved": tally.solved,
        "attempts": tally.attempts,
        "median_seconds": tally.median_time.map(seconds),
        "fatal_pushes": Value::from_iter(fatal_pushes),
        "undecided_pushes": review.undecided_pushes,
        "unintended_wins": Value::from_iter(unintended),
        "out_of_order": results.misplacement,
        "rating": tally.rating,
        "comments": Value::from_iter(comments),
        "variants": Value::from_iter(variants),
        "out_of_date": results.out_of_date(),
    })
}

/// To a hundredth, which is exact for the median of tenths.
fn seconds(time: std::time::Duration) -> f64 {
    (time.as_secs_f64() * 100.0).round() / 100.0
}

fn text(number: usize, level: &Level, results: &LevelResults, review: &Review) -> String {
    let LevelResults { records, tally, .. } = results;
    let mut figures = vec![counted(tally.testers, "tester", "testers")];
    if tally.testers > 0 {
        figures.extend([format!("{} solved", tally.solved), counted(tally.attempts, "attempt", "attempts")]);
    }
    figures.extend(tally.median_time.map(|time| format!("median {} s", seconds(time))));
    figures.extend(tally.rating.map(|rating| format!("rated {rating:.1} of 5")));
    let mut lines = vec![format!("{}: {}", level_name(number, &level.about.title), figures.join(", "))];
    lines.extend(results.misplacement.map(|misplacement| match misplacement {
        Misplacement::Harder => "out of order: much harder than the levels after it".to_owned(),
        Misplacement::Easier => "out of order: much easier than the levels before it".to_owned(),
    }));
    for fatal in review.fatal_pushes.iter().take(FATAL_PUSHES_TOLD) {
        let (from, letter) = (fatal.push.from, push_letter(fatal.push.direction));
        let times = counted(fatal.count, "time", "times");
        lines.push(format!("fatal push: {letter} on the box at {},{}, {times}", from.row, from.column));
    }
    if review.undecided_pushes > 0 {
        lines.push(format!("{} undecided within the limits", counted(review.undecided_pushes, "push", "pushes")));
    }
    let name = |tester: usize| if records[tester].name.is_empty() { "a tester" } else { &records[tester].name };
    for (&(tester, _), (kind, win)) in &review.unintended {
        let how = match kind {
            Bypass::FewerPushes => "with fewer pushes",
            Bypass::IdleBox => "with a box left in place",
            Bypass::OtherOrder => "in another order",
        };
        let place = format!("parts from the intended solution at move {}", win.parts_after + 1);
        lines.push(format!("unintended win by {} {how}; it {place}: {}", name(tester), spell(&win.steps)));
    }
    for (tester, record) in records.iter().enumerate().filter(|(_, record)| !record.feedback.comment.is_empty()) {
        lines.push(format!("{} says: {}", name(tester), record.feedback.comment));
    }
    for (place, tally) in results.variants() {
        lines.push(format!(
            "variant {}: {}, {} solved",
            place + 1,
            counted(tally.testers, "tester", "testers"),
            tally.solved
        ));
    }
    let out_of_date = results.out_of_date();
    if out_of_date > 0 {
        lines.push(format!("out of date: {} played an earlier version", counted(out_of_date, "tester", "testers")));
    }
    Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n  ")
}
