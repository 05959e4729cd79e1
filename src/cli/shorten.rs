//! `songshu shorten`.

use clap::ValueEnum;
use serde_json::json;

use super::answer::Answer;
use super::input::Input;
use super::limits::{Limits, solution_copy_bytes};
use super::meter::Meter;
use super::output::{Failure, Outcome, Status, level_name, print_json, print_line, warn};
use super::save::{Save, Saver};
use crate::format::read_moves;
use crate::grid::Direction;
use crate::puzzle::{Ending, Level, Puzzle, Step, count_pushes, directions};
use crate::solver::{Aim, Control, Metric, Objective, Verdict, count_box_lines};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The solution to optimise, in LURD notation [default: the best one stored with each level]
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,
    /// What to minimise
    #[arg(long, value_enum, default_value = "moves")]
    objective: MetricName,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    save: Save,
}

#[derive(Clone, Copy, ValueEnum)]
enum MetricName {
    /// Fewer moves, then fewer pushes
    Moves,
    /// Fewer pushes, then fewer moves
    Pushes,
    /// Fewer box lines (straight runs of pushes), then fewer moves
    BoxLines,
}

impl Arguments {
    fn metric(&self) -> Metric {
        match self.objective {
            MetricName::Moves => Metric::Moves,
            MetricName::Pushes => Metric::Pushes,
            MetricName::BoxLines => Metric::BoxLines,
        }
    }

    /// Prints what `solve` does, and the box lines.
    fn print(&self, answer: &Answer) -> Result<(), Failure> {
        let is_for_lines = self.metric() == Metric::BoxLines;
        let box_lines = answer.solution().map(|(steps, _)| count_box_lines(steps));
        let box_lines = box_lines.filter(|_| answer.level.board.kind().has_boxes());
        if self.json {
            let mut object = answer.json();
            if is_for_lines {
                object["objective"] = json!(Metric::BoxLines);
            }
            if let Some(count) = box_lines {
                object["box_lines"] = json!(count);
            }
            print_json(&object)
        } else if let Some(count) = box_lines.filter(|_| is_for_lines) {
            print_line(format_args!("{}\n  box lines: {count}", answer.text()))
        } else {
            print_line(answer.text())
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let given = arguments.solution.as_deref().map(read_moves).transpose();
    let given = given.map_err(|error| Failure::new(format_args!("--solution: {error}")))?;
    let Arguments { input, limits, .. } = arguments;
    let destination = arguments.save.claim()?;
    let mut chosen = input.load_keeping(limits, destination.is_some())?;
    if given.is_some() {
        input.unless_one(&chosen.levels)?;
    }
    let saver = Saver::new(destination, &mut chosen, "Shortened solution")?;
    let copy_bytes = solution_copy_bytes(chosen.levels.iter().map(|(_, level)| level));
    let options = limits.options_beside_more(&chosen.levels, saver.memory_bytes() + copy_bytes)?;
    let (metric, control) = (arguments.metric(), Control::default());
    let shorten = |number: usize, level: &Level, meter: &Meter| {
        let report = match level.board.check() {
            Err(faults) => Err(faults),
            Ok(puzzle) => match starting_solution(&puzzle, level, given.as_deref(), metric) {
                Ok(moves) => {
                    let budget = options.budget(&control.child());
                    let improved = &mut |steps: &_| {
                        meter.say(progress(number, steps, metric));
                        saver.improve(number, steps);
                    };
                    let mut known = Verdict::from_stored(level, &puzzle);
                    let report = known.shorten(&puzzle, &moves, Aim::from(metric), &options, &budget, improved);
                    meter.say(String::new());
                    Ok(report.expect("the moves were replayed"))
                }
                Err(reason) => {
                    return meter.hidden(|| refuse(arguments, number, level, &reason)).map(|()| Status::LevelFailed);
                }
            },
        };
        let answer = Answer { number, level, objective: metric.objective().unwrap_or(Objective::MovesPushes), report };
        saver.add(&answer);
        meter.hidden(|| arguments.print(&answer))?;
        Ok(Status::from_success(answer.solution().is_some()))
    };
    saver.run(&control, || {
        let meter = Meter::new(saver.searches.clone());
        let mut levels = chosen.levels.iter().take_while(|_| !control.is_cancelled());
        levels.try_fold(Status::Success, |status, (number, level)| Ok(status.max(shorten(*number, level, &meter)?)))
    })
}

/// The moves to start from, or why there are none.
fn starting_solution(
    puzzle: &Puzzle,
    level: &Level,
    given: Option<&[Direction]>,
    metric: Metric,
) -> Result<Vec<Direction>, String> {
    let Some(moves) = given else {
        let best = level.best_solution(puzzle, |steps| metric.cost(steps)).map(|steps| directions(&steps));
        return best.ok_or_else(|| "the level has no valid stored solution; give one with --solution".to_owned());
    };
    let replay = puzzle.replay(moves.iter().copied());
    match replay.ending {
        Ending::Solved => Ok(moves.to_vec()),
        Ending::Unfinished => Err("the moves are legal, but do not solve the level".to_owned()),
        Ending::Illegal => Err(format!("move {} of the solution is illegal", replay.steps.len() + 1)),
    }
}

fn refuse(arguments: &Arguments, number: usize, level: &Level, reason: &str) -> Result<(), Failure> {
    if arguments.json {
        let (title, kind) = (&level.about.title, level.board.kind());
        print_json(&json!({
            "level": number, "title": title, "kind": kind, "status": "invalid", "reason": reason, "optimal": false,
        }))
    } else {
        warn(format_args!("{}: {reason}", level_name(number, &level.about.title)));
        Ok(())
    }
}

fn progress(number: usize, steps: &[Step], metric: Metric) -> String {
    let lines = if metric == Metric::BoxLines { format!("{} box lines, ", count_box_lines(steps)) } else { "".into() };
    format!("Level {number}: best so far {lines}{} moves, {} pushes", steps.len(), count_pushes(steps))
}
