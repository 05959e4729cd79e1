//! `songshu suggest`.

use serde_json::{Value, json};

use super::input::Input;
use super::limits::Limits;
use super::list::estimate_mark;
use super::output::{Failure, Outcome, Status, counted, level_name, print_json, print_line, warn};
use crate::analysis::{
    Brief, Closure, Count, Difficulty, Edit, EditAim, Length, Suggestion, Suggestions, Verdict, intended, suggest,
};
use crate::format::board_rows;
use crate::grid::Cell;
use crate::puzzle::{Level, Square, spell};
use crate::solver::{Control, Options};

const MOST_EDITS: i64 = 20;
const MOST_SUGGESTIONS: i64 = 100;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |limit| limit.default_value("10")))]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// What the edits should achieve. An unsolvable level gets repairs instead
    #[arg(long, value_enum, default_value = "longer")]
    aim: EditAim,
    /// Maximum number of edits. An edit adds or removes a wall, or moves a box, a target or the squirrel
    #[arg(long, value_name = "N", default_value_t = Brief::USUAL_EDITS as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MOST_EDITS))]
    edits: u8,
    /// Keep this cell as it is, counted from 0, or all cells with "walls", "boxes" or "targets"; may be repeated
    #[arg(long, value_name = "ROW,COLUMN", value_parser = lock)]
    lock: Vec<Lock>,
    /// Keep the level as symmetric as it is. An edit and its mirror images count as one
    #[arg(long)]
    symmetric: bool,
    /// Maximum number of suggestions for each level
    #[arg(long, value_name = "N", default_value_t = Brief::USUAL_COUNT as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MOST_SUGGESTIONS))]
    count: u8,
    /// Print one JSON object for each suggestion
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy)]
enum Lock {
    Cell(Cell),
    All(Square),
}

fn lock(text: &str) -> Result<Lock, String> {
    match text {
        "walls" => Ok(Lock::All(Square::WALL)),
        "boxes" => Ok(Lock::All(Square::BOX)),
        "targets" => Ok(Lock::All(Square::TARGET)),
        _ => super::analyze::cell(text).map(Lock::Cell).map_err(|error| format!("{error}, or walls, boxes or targets")),
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let levels = arguments.input.load_within(&arguments.limits)?;
    for (number, level) in &levels {
        let size = level.board.size();
        let is_off_board = |cell: &Cell| cell.row >= size.height || cell.column >= size.width;
        if let Some(Cell { row, column }) = arguments.locked(level).into_iter().find(is_off_board) {
            let (width, height) = (size.width, size.height);
            let message = format!("--lock {row},{column} is outside level {number}, which is {width}×{height}");
            return Err(Failure::new(message));
        }
    }
    let options = arguments.limits.options_beside(&levels);
    let mut status = Status::Success;
    for (number, level) in &levels {
        let name = level_name(*number, &level.about.title);
        match arguments.search(level, &options) {
            Ok(found) if arguments.json => {
                found.list.iter().try_for_each(|suggestion| print_json(&object(*number, found.aim, suggestion)))?;
            }
            Ok(found) => print_line(text(&name, &found))?,
            Err(reason) => {
                warn(format_args!("{name}: {reason}"));
                status = Status::LevelFailed;
            }
        }
    }
    Ok(status)
}

impl Arguments {
    fn locked(&self, level: &Level) -> Vec<Cell> {
        let cells = |lock: &Lock| match (*lock, level.board.squares()) {
            (Lock::Cell(cell), _) => vec![cell],
            (Lock::All(thing), Some(grid)) => grid.cells_where(|square| square.has(thing)).collect(),
            (Lock::All(_), None) => Vec::new(),
        };
        self.lock.iter().flat_map(cells).collect()
    }

    /// The suggestions, or why there are none.
    fn search(&self, level: &Level, options: &Options) -> Result<Suggestions, String> {
        let puzzle = level.board.check().map_err(|faults| {
            format!("invalid: {}", Vec::from_iter(faults.iter().map(ToString::to_string)).join("; "))
        })?;
        if !puzzle.kind().has_boxes() {
            return Err("edits are only suggested for Sokoban levels".to_owned());
        }
        let brief = Brief {
            aim: self.aim,
            most_edits: self.edits.into(),
            locked: self.locked(level),
            keeps_symmetry: self.symmetric,
            count: self.count.into(),
            threads: options.threads,
        };
        let budget = &options.budget(&Control::default());
        let intended = intended(level, &puzzle, budget);
        let known = Verdict::from_stored(level, &puzzle);
        suggest(&puzzle, &known, intended.as_deref(), &brief, budget, &|_| ()).map_err(|reason| reason.to_string())
    }
}

fn object(number: usize, aim: EditAim, suggestion: &Suggestion) -> Value {
    let Suggestion { edits, puzzle, verdict, difficulty, enforcement } = suggestion;
    let Length { moves, pushes } = Length::of(suggestion.solution());
    let mut object = json!({
        "level": number,
        "aim": aim,
        "rows": board_rows(puzzle.board()),
        "edits": edits.len(),
        "changes": Vec::from_iter(edits.iter().map(change)),
        "solution": spell(suggestion.solution()),
        "moves": moves,
        "pushes": pushes,
        "optimal": verdict.fewest(Count::Pushes) == Some(pushes),
        "lower_bound": verdict.least(Count::Pushes),
        "difficulty": difficulty.map(Difficulty::score),
        "difficulty_estimated": difficulty.map(Difficulty::is_estimate),
    });
    if let Some(enforcement) = enforcement {
        object["enforced"] = json!(enforcement.closure);
    }
    object
}

fn change(edit: &Edit) -> Value {
    let [from, to] = edit.cells().map(|cell| [cell.row, cell.column]);
    match edit {
        Edit::AddWall(_) => json!({ "change": "add-wall", "cell": to }),
        Edit::RemoveWall(_) => json!({ "change": "remove-wall", "cell": to }),
        Edit::Move { piece, .. } => json!({ "change": format!("move-{piece}"), "from": from, "cell": to }),
    }
}

fn text(name: &str, found: &Suggestions) -> String {
    let mut lines = vec![format!("{name}: {}", figures(&found.verdict, found.difficulty))];
    for (number, suggestion) in (1..).zip(&found.list) {
        let edits = Vec::from_iter(suggestion.edits.iter().map(describe)).join(", ");
        let doubt = match suggestion.enforcement.as_ref().map(|enforcement| enforcement.closure) {
            None | Some(Closure::Proved) => "",
            Some(Closure::Unproved) => "; no unintended solution was found, but one may be left",
            Some(Closure::Partly) => "; another solution still leaves a box unused",
        };
        lines.push(format!("\nSuggestion {number}: {}{doubt}", figures(&suggestion.verdict, suggestion.difficulty)));
        lines.push(format!("Edits: {edits}"));
        lines.extend(board_rows(suggestion.puzzle.board()));
    }
    lines.join("\n") + "\n"
}

fn figures(verdict: &Verdict, difficulty: Option<Difficulty>) -> String {
    let pushes = match (verdict.least(Count::Pushes), verdict.most(Count::Pushes)) {
        (_, None) => "unsolvable".to_owned(),
        (0, Some(most @ 1..)) => format!("at most {}", counted(most, "push", "pushes")),
        (least, Some(most)) if least < most => format!("between {least} and {most} pushes"),
        (_, Some(most)) => format!("{} (optimal)", counted(most, "push", "pushes")),
    };
    match difficulty {
        Some(difficulty) => format!("{pushes}, difficulty {:.0}{}", difficulty.score(), estimate_mark(difficulty)),
        None => pushes,
    }
}

fn describe(edit: &Edit) -> String {
    let [from, to] = edit.cells().map(|cell| format!("{},{}", cell.row, cell.column));
    match edit {
        Edit::AddWall(_) => format!("add a wall at {to}"),
        Edit::RemoveWall(_) => format!("remove the wall at {to}"),
        Edit::Move { piece, .. } => format!("move the {piece} from {from} to {to}"),
    }
}
