//! `songshu solve --trace`: a textbook search, a state at a time.

use std::fmt::Write;

use serde_json::{Value, json};

use super::output::{Failure, print_json, print_line, warn};
use crate::puzzle::{Board, Puzzle, Tile};
use crate::sokoban::Way;
use crate::solver::textbook::{Expansion, Fate, Neighbour, NodeId, Search};
use crate::solver::{Control, Method, Options};

/// A larger board is not drawn for each state.
const MAX_DRAWN_CELLS: usize = 2500;
/// How much of the frontier's front is listed.
const MAX_LISTED_STATES: usize = 12;

/// Prints each expansion of the search for level `number`, until it ends or reaches a limit of `options`.
pub(super) fn print(number: usize, puzzle: &Puzzle, options: &Options, is_json: bool) -> Result<(), Failure> {
    let (budget, is_drawn) = (options.budget(&Control::default()), puzzle.board().size().area() <= MAX_DRAWN_CELLS);
    let cause = match Search::new(puzzle, options, &budget) {
        Err(cause) => cause,
        Ok(mut search) => loop {
            let expansion = match budget.check().and_then(|()| search.advance()) {
                Ok(Some(expansion)) => expansion,
                Ok(None) => return Ok(()),
                Err(cause) => break cause,
            };
            let rows = is_drawn.then(|| rows(&search.board(expansion.node)));
            if is_json {
                print_json(&object(number, options.method, &search, &expansion, rows))?;
            } else {
                print_line(text(options.method, &search, &expansion, rows.unwrap_or_default()))?;
            }
        },
    };
    warn(format_args!("the trace of level {number} stopped early: {cause}"));
    Ok(())
}

fn rows(board: &Board) -> Vec<String> {
    let number = |&tile: &Tile| if tile == Tile::BLANK { " x".to_owned() } else { format!("{:2}", tile.0) };
    match (board.tile_grid(), board.squares()) {
        (Some(grid), _) => grid.rows().map(|row| Vec::from_iter(row.iter().map(number)).join(" ")).collect(),
        (_, Some(grid)) => grid.rows().map(|row| row.iter().map(|square| square.to_xsb()).collect()).collect(),
        (None, None) => Vec::new(),
    }
}

fn object(number: usize, method: Method, search: &Search, expansion: &Expansion, rows: Option<Vec<String>>) -> Value {
    let neighbour = |&Neighbour { step, fate }: &Neighbour| {
        let (fate, state) = match fate {
            Fate::Queued(NodeId(state)) => ("queued", Some(state)),
            Fate::Shorter(NodeId(state)) => ("shorter", Some(state)),
            Fate::Seen(NodeId(state)) => ("seen", Some(state)),
            Fate::Goal(NodeId(state)) => ("goal", Some(state)),
            Fate::Met(NodeId(state)) => ("met", Some(state)),
            Fate::Pruned => ("pruned", None),
        };
        json!({ "move": step.letter(), "fate": fate, "state": state })
    };
    let (node, mover) = (search.node(expansion.node), search.mover(expansion.node));
    let mut object = json!({
        "level": number,
        "state": expansion.node.0,
        "parent": node.origin.map(|(parent, _)| parent.0),
        "depth": node.depth,
        "row": mover.row,
        "column": mover.column,
        "rows": rows,
        "neighbours": Vec::from_iter(expansion.neighbours.iter().map(neighbour)),
        "queue": Vec::from_iter(search.waiting().take(MAX_LISTED_STATES).map(|id| id.0)),
        "queue_length": search.statistics().frontier,
    });
    if method == Method::AStar {
        [object["g"], object["h"], object["f"]] = [node.depth, node.estimate, node.total()].map(Value::from);
    } else if method == Method::Bidirectional {
        object["from"] = json!(if node.way == Way::Push { "start" } else { "goal" });
    }
    object
}

fn text(method: Method, search: &Search, Expansion { node: id, neighbours }: &Expansion, rows: Vec<String>) -> String {
    let (node, mover) = (search.node(*id), search.mover(*id));
    let detail = match method {
        Method::AStar => format!(": f = g + h = {} + {} = {}", node.depth, node.estimate, node.total()),
        _ if node.way == Way::Pull => ", from the goal".to_owned(),
        _ => String::new(),
    };
    let (row, column) = (mover.row + 1, mover.column + 1);
    let mut text = format!("State {} at depth {} (row {row}, column {column}){detail}\n", id.0, node.depth);
    let mut add = |line: &str| _ = writeln!(text, "  {}", line.trim_end());
    for row in rows {
        add(&format!("  {row}"));
    }
    if method == Method::AStar && search.ending().is_some() {
        add("the goal");
    }
    for Neighbour { step, fate } in neighbours {
        let fate = match fate {
            Fate::Queued(NodeId(state)) => format!("queued as state {state}"),
            Fate::Shorter(NodeId(state)) => format!("a shorter path to a state in the queue, queued as state {state}"),
            Fate::Seen(NodeId(state)) => format!("already visited as state {state}"),
            Fate::Goal(NodeId(state)) => format!("the goal, state {state}"),
            Fate::Met(NodeId(state)) => format!("meets state {state} of the search from the other end"),
            Fate::Pruned => "pruned: the box would be on a dead square".to_owned(),
        };
        add(&format!("{}: {fate}", step.letter()));
    }
    let entry = |id: NodeId| match method {
        Method::AStar => format!("{} (f {})", id.0, search.node(id).total()),
        _ => id.0.to_string(),
    };
    let listed = Vec::from_iter(search.waiting().take(MAX_LISTED_STATES).map(entry)).join(" ");
    let name = if method == Method::Dfs { "stack" } else { "queue" };
    add(&match search.statistics().frontier as usize {
        0 => format!("{name}: empty"),
        1..=MAX_LISTED_STATES => format!("{name}: {listed}"),
        length => format!("{name}: {listed} and {} more", length - MAX_LISTED_STATES),
    });
    text
}
