//! Breadth-first, depth-first, A* and bidirectional search as textbooks have them, over single moves.
//!
//! They are written to be read, and the tuned searches are elsewhere. Start with [`StateSpace`] here, which is all that
//! a search knows of a puzzle. Then `search` has the one loop that the four share, and `frontier` what sets them apart.
//! `maze`, `tiles` and `sokoban` each describe one puzzle. `docs/learn.md` is the lesson that goes with it.

mod frontier;
mod maze;
mod search;
mod sokoban;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use search::{Ending, Expansion, Fate, Neighbour, NodeId, Search};

use super::{Algorithm, Answer, Attempt, Heuristic, Method, Objective, Options, Proof};
use crate::grid::Cell;
use crate::puzzle::{Board, Kind, Puzzle, Square, Step, directions};
use crate::search::{Budget, Pace, Progress, Stop};
use crate::sokoban::Way;

/// A position of the puzzle, by a number of its [`StateSpace`]'s choosing. Equal positions have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State(u32);

/// A legal move, and the state that it leads to: `None` if that is pruned.
type Successor = (Step, Option<State>);

/// States joined by moves. It may fail for want of time or memory.
trait StateSpace: Send {
    fn start(&self) -> State;

    fn is_goal(&mut self, state: State) -> bool;

    /// The moves from `state`, in the order left, up, right, down. Going [`Way::Pull`], the moves that lead to it.
    fn successors(&mut self, state: State, way: Way) -> Result<Vec<Successor>, Stop>;

    /// For bidirectional search: every goal in which a shortest solution could end.
    fn goals(&mut self) -> Result<Vec<State>, Stop>;

    /// For A*: at most the moves to a goal, and one move changes it by at most one. `None` if there is surely no way.
    fn estimate(&mut self, state: State) -> Result<Option<u32>, Stop>;

    /// For showing a state: where the squirrel is, or the blank.
    fn mover(&self, state: State) -> Cell;

    /// For showing a state: the whole board.
    fn board(&self, state: State) -> Board;
}

/// The puzzle's states, or the proof that makes a search needless.
fn state_space(
    puzzle: &Puzzle,
    options: &Options,
    budget: &Budget,
) -> Result<Result<Box<dyn StateSpace>, Proof>, Stop> {
    let heuristic = puzzle.kind().heuristic(options.heuristic);
    let heuristic = if options.method == Method::AStar { heuristic } else { Heuristic::None };
    match puzzle.kind() {
        Kind::Maze => Ok(maze::space(puzzle, heuristic)),
        Kind::Tiles => tiles::space(puzzle, heuristic, budget),
        Kind::Sokoban => sokoban::space(puzzle, options.optimisations, heuristic, budget),
    }
}

impl Kind {
    /// The heuristics that A* has for it, from the weakest to the strongest.
    pub(crate) fn heuristics(self) -> &'static [Heuristic] {
        match self {
            Self::Sokoban => &[Heuristic::None, Heuristic::NearestTarget, Heuristic::Matching],
            Self::Maze => &[Heuristic::None, Heuristic::Manhattan],
            Self::Tiles => &[Heuristic::None, Heuristic::MisplacedTiles, Heuristic::Manhattan],
        }
    }

    /// The `wanted` one if it suits, and otherwise the strongest.
    pub(crate) fn heuristic(self, wanted: Option<Heuristic>) -> Heuristic {
        let all = self.heuristics();
        wanted.filter(|wanted| all.contains(wanted)).unwrap_or(all[all.len() - 1])
    }
}

/// Runs `options.method` to its end, and tells `see` of each expansion. [`Method::Auto`] counts as breadth-first.
pub(crate) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    budget: &Budget,
    mut see: impl FnMut(&Search, &Expansion),
) -> Attempt {
    let algorithm = match options.method {
        Method::Auto | Method::Bfs => Algorithm::Bfs,
        Method::Dfs => Algorithm::Dfs,
        Method::AStar => Algorithm::AStar,
        Method::Bidirectional => Algorithm::Bidirectional,
    };
    // Every move costs the same, so these searches prove the fewest moves and nothing about pushes.
    let has_pushes = puzzle.kind() == Kind::Sokoban;
    let optimal =
        algorithm != Algorithm::Dfs && (!has_pushes || matches!(options.objective, Objective::Moves | Objective::Any));
    let bounds_objective = !(has_pushes && options.objective.counts_pushes_first());
    let show = |search: &Search, progress: &mut Progress| {
        progress.statistics.clone_from(search.statistics());
        progress.lower_bound = search.lower_bound().filter(|_| bounds_objective);
    };
    let answer = Search::new(puzzle, options, budget).and_then(|mut search| {
        let (mut pace, work) = (Pace::new(budget), 64 + 8 * puzzle.board().count(Square::BOX));
        let mut run = || {
            while let Some(expansion) = search.advance()? {
                see(&search, &expansion);
                pace.spend_and_report(work, |progress| show(&search, progress))?;
            }
            Ok(())
        };
        let ending = run();
        budget.report(|progress| show(&search, progress));
        ending.map(|()| match search.ending() {
            Some(Ending::Solved(steps)) => Answer::Solved { moves: directions(steps), optimal },
            Some(&Ending::Refuted(proof)) => Answer::Unsolvable(proof),
            Some(Ending::Exhausted) | None => Answer::Unsolvable(Proof::Exhausted),
        })
    });
    (algorithm, answer)
}
