//! The stepper's search as a table, with a row for each state that is expanded. The words are data, and not translated.

use crate::format::tile_rows;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Stop};
use crate::sokoban::Way;
use crate::solver::Options;
use crate::solver::textbook::{Expansion, Fate, Neighbour, NodeId, Search};

const HEADING: &str = "step,state,parent,from,g,h,f,row,column,tiles,frontier,neighbours\n";

/// At most so many `steps`.
pub(super) fn write(puzzle: &Puzzle, options: &Options, steps: usize, budget: &Budget) -> Result<String, Stop> {
    let mut search = Search::new(puzzle, options, budget)?;
    let mut memory = budget.lease(0)?;
    let mut text = HEADING.to_owned();
    for step in 1..=steps {
        budget.check()?;
        let Some(expansion) = search.advance()? else { break };
        text.push_str(&row(step, &search, &expansion, puzzle));
        memory.resize(text.capacity())?;
    }
    Ok(text)
}

fn row(step: usize, search: &Search, expansion: &Expansion, puzzle: &Puzzle) -> String {
    let node = search.node(expansion.node);
    let mover = search.mover(expansion.node);
    let board = (!puzzle.kind().has_walls()).then(|| search.board(expansion.node));
    let tiles = board.as_ref().and_then(|board| board.tile_grid());
    let cells = [
        step.to_string(),
        expansion.node.0.to_string(),
        node.origin.map(|(parent, _)| parent.0.to_string()).unwrap_or_default(),
        if node.way == Way::Push { "start" } else { "goal" }.to_owned(),
        node.depth.to_string(),
        node.estimate.to_string(),
        node.total().to_string(),
        (mover.row + 1).to_string(),
        (mover.column + 1).to_string(),
        tiles.map(|tiles| Vec::from_iter(tile_rows(tiles)).join(" | ")).unwrap_or_default(),
        search.statistics().frontier.to_string(),
        Vec::from_iter(expansion.neighbours.iter().map(neighbour)).join("; "),
    ];
    cells.join(",") + "\n"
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
