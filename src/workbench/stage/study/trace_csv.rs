//! The stepper's search as a table, with a row for each state that is expanded. The words are data, and not translated.

use crate::format::tile_rows;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Stop};
use crate::sokoban::Way;
use crate::solver::textbook::{Expansion, Fate, Neighbour, NodeId, Search};
use crate::solver::{Method, Options};

/// At most so many `steps`.
pub(super) fn write(puzzle: &Puzzle, options: &Options, steps: usize, budget: &Budget) -> Result<String, Stop> {
    let mut search = Search::new(puzzle, options, budget)?;
    let mut memory = budget.lease(0)?;
    let mut text = String::new();
    for step in 1..=steps {
        budget.check()?;
        let Some(expansion) = search.advance()? else { break };
        let (names, values): (Vec<_>, Vec<_>) =
            cells(step, &search, &expansion, puzzle, options.method).into_iter().unzip();
        if step == 1 {
            text = names.join(",") + "\n";
        }
        text += &(values.join(",") + "\n");
        memory.resize(text.capacity())?;
    }
    Ok(text)
}

/// Each column that this puzzle and method have, with its value.
fn cells(
    step: usize,
    search: &Search,
    expansion: &Expansion,
    puzzle: &Puzzle,
    method: Method,
) -> Vec<(&'static str, String)> {
    let node = search.node(expansion.node);
    let parent = node.origin.map(|(parent, _)| parent.0.to_string()).unwrap_or_default();
    let mut cells = vec![
        ("step", step.to_string()),
        ("state", expansion.node.0.to_string()),
        ("parent", parent),
        ("depth", node.depth.to_string()),
    ];
    if method == Method::AStar {
        cells.extend([("h", node.estimate.to_string()), ("f", node.total().to_string())]);
    } else if method == Method::Bidirectional {
        cells.push(("from", if node.way == Way::Push { "start" } else { "goal" }.to_owned()));
    }
    if puzzle.kind().has_walls() {
        let mover = search.mover(expansion.node);
        cells.extend([("row", (mover.row + 1).to_string()), ("column", (mover.column + 1).to_string())]);
    } else if let Some(tiles) = search.board(expansion.node).tile_grid() {
        cells.push(("tiles", Vec::from_iter(tile_rows(tiles)).join(" | ")));
    }
    cells.push(("frontier", search.statistics().frontier.to_string()));
    let is_goal = method == Method::AStar && search.ending().is_some();
    let neighbours = Vec::from_iter(expansion.neighbours.iter().map(neighbour)).join("; ");
    cells.push(("neighbours", if is_goal { "goal".to_owned() } else { neighbours }));
    cells
}

fn neighbour(Neighbour { step, fate }: &Neighbour) -> String {
    let fate = match *fate {
        Fate::Queued(NodeId(state)) => format!("queued {state}"),
        Fate::Shorter(NodeId(state)) => format!("shorter {state}"),
        Fate::Seen(NodeId(state)) => format!("seen {state}"),
        Fate::Goal(NodeId(state)) => format!("goal {state}"),
        Fate::Met(NodeId(state)) => format!("met {state}"),
        Fate::Pruned => "pruned".to_owned(),
    };
    format!("{}: {fate}", step.letter())
}
