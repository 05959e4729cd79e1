//! `songshu analyze`: what the designer's panel shows.

mod json;
mod text;

use std::time::Duration;

use clap::ValueEnum;

use super::answer::Answer;
use super::input::Input;
use super::limits::{Limits, solution_copy_bytes};
use super::output::{Failure, Outcome, Status, level_name, print_json, print_line};
use crate::analysis::{Change, Findings, Survey, Verdict, intended};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Kind, Level};
use crate::search::{Budget, Control};
use crate::solver::{Objective, Options};
use json::Witnesses;

/// About how long it takes to print what the JSON says of one cell.
const TIME_TO_PRINT_A_CELL: Duration = Duration::from_nanos(400);

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// What to minimise, for the level and for its what-if map
    #[arg(long, value_enum, default_value = "moves")]
    objective: ObjectiveName,
    /// Map the effect of moving this box to each other cell, instead of changing walls; rows and columns count from 0
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    move_box: Option<Cell>,
    /// Like --move-box, for a target
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell, conflicts_with = "move_box")]
    move_target: Option<Cell>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Include a solution for each solved cell of the what-if map in the JSON
    #[arg(long)]
    witnesses: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum ObjectiveName {
    /// Fewest moves
    Moves,
    /// Fewest pushes
    Pushes,
    /// Only whether it can be solved
    Any,
}

pub(super) fn cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let cell = text.split_once(',').and_then(|(row, column)| Some(Cell::new(number(row)?, number(column)?)));
    cell.ok_or("expected a row and a column, counted from 0, as in 3,5")
}

fn marked(marks: &Option<Grid<bool>>) -> impl Iterator<Item = Cell> {
    marks.iter().flat_map(|marks| marks.cells_where(|&is_marked| is_marked))
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let levels = arguments.input.load_within(&arguments.limits)?;
    let objective = match arguments.objective {
        ObjectiveName::Moves => Objective::Moves,
        ObjectiveName::Pushes => Objective::Pushes,
        ObjectiveName::Any => Objective::Any,
    };
    let copy_bytes = solution_copy_bytes(levels.iter().map(|(_, level)| level));
    let options = Options { objective, ..arguments.limits.options_beside_more(&levels, copy_bytes)? };
    let change = arguments.move_box.map(Change::Box).or(arguments.move_target.map(Change::Target));
    if let Some(change @ (Change::Box(Cell { row, column }) | Change::Target(Cell { row, column }))) = change
        && let Some((number, level)) = levels.iter().find(|(_, level)| !change.fits(&level.board))
    {
        let (name, piece) = (level_name(*number, &level.about.title), arguments.move_box.map_or("target", |_| "box"));
        return Err(Failure::new(format!("{name} has no {piece} in row {row}, column {column}, counted from 0")));
    }
    let mut status = Status::Success;
    for &(number, ref level) in &levels {
        let mut options = options.clone();
        if arguments.json {
            options.time_limit = options.time_limit.map(|limit| time_before_printing(limit, level));
        }
        let budget = options.budget(&Control::default());
        let (answer, findings) = analyse(number, level, change.unwrap_or(Change::Wall), &options, &budget);
        status = status.max(Status::from_success(answer.solution().is_some()));
        if arguments.json {
            let witnesses = arguments.witnesses.then(|| Witnesses::within(&budget));
            print_json(&json::object(&answer, &findings, witnesses.as_ref()))?;
        } else {
            print_line(text::describe(&answer, &findings))?;
        }
    }
    Ok(status)
}

/// How much of `limit` leaves time to print the JSON of `level`. It is at least half.
fn time_before_printing(limit: Duration, level: &Level) -> Duration {
    let printing = TIME_TO_PRINT_A_CELL * level.board.size().area() as u32;
    limit - printing.min(limit / 2)
}

fn analyse<'a>(
    number: usize,
    level: &'a Level,
    change: Change,
    options: &Options,
    budget: &Budget,
) -> (Answer<'a>, Findings) {
    let mut findings = Findings::of(&level.board);
    let report = level.board.check().map(|puzzle| {
        let intended = intended(level, &puzzle, budget).filter(|_| puzzle.kind() == Kind::Sokoban);
        let known = Verdict::from_stored(level, &puzzle);
        Survey { puzzle: &puzzle, known, intended, change, options, budget }.run(&mut findings)
    });
    (Answer { number, level, objective: options.objective, report }, findings)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::puzzle::Board;

    /// The map, printed with witnesses after a limit has ended the analysis.
    fn map_after_the_limit(board: Board, late_moves: usize) -> Value {
        let (level, options, control) = (Level::new(board), Options::default(), Control::default());
        let budget = options.budget(&control);
        let (answer, findings) = analyse(1, &level, Change::Wall, &options, &budget);
        control.cancel();
        let witnesses = Witnesses::within(&budget);
        witnesses.late_moves_left.set(late_moves);
        json!(json::object(&answer, &findings, Some(&witnesses)))["what_if"].take()
    }

    #[test]
    fn no_witness_is_searched_for_after_the_limit() {
        let entry = &map_after_the_limit(Board::maze("#####|#@ .#|#####"), 100)[0];
        let fields = ["status", "solution", "lower_bound", "best"].map(|key| &entry[key]);
        assert_eq!(json!(fields), json!(["stopped", null, 2, { "moves": 2, "pushes": 0 }]));
    }

    #[test]
    fn known_witnesses_outlast_the_limit_only_for_so_many_moves() {
        let map = map_after_the_limit(Board::sokoban("######|#@ $.#|######"), 5);
        let fields =
            |entry: &Value| json!(["status", "solution", "moves", "lower_bound", "best"].map(|key| &entry[key]));
        let solvable = map.as_array().unwrap().iter().filter(|entry| entry["status"] != "unsolvable");
        let entries = Vec::from_iter(solvable.map(fields));
        let (printed, left_out) = entries.split_at(2);
        assert_eq!(printed, vec![json!(["solved", "rR", 2, null, null]); 2]);
        let stopped = json!(["stopped", null, null, 2, { "moves": 2, "pushes": 1 }]);
        assert!(!left_out.is_empty() && left_out.iter().all(|entry| *entry == stopped), "{left_out:?}");
    }

    #[test]
    fn a_large_board_leaves_time_for_printing() {
        let level = Level::new(Board::maze(&vec![" ".repeat(1000); 100].join("|")));
        let left = [1000, 60].map(|limit| time_before_printing(Duration::from_millis(limit), &level).as_millis());
        assert_eq!(left, [960, 30]);
    }
}
