//! `songshu solve`.

use super::answer::Answer;
use super::input::Input;
use super::limits::{Limits, solution_copy_bytes};
use super::meter::Meter;
use super::output::{Failure, Outcome, Status, print_json, print_line, warn};
use super::save::{Save, Saver};
use super::trace;
use crate::puzzle::{Kind, Level, Warning};
use crate::search::threads::ordered_map;
use crate::solver::batch::Batch;
use crate::solver::{Heuristic, Method, Objective, Optimisations, Options, Verdict};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// What to minimise
    #[arg(long, value_enum, default_value = "moves")]
    objective: Objective,
    /// How to search [default: auto; a-star with --heuristic; bfs with --trace or a --no-… switch]
    #[arg(long, value_enum)]
    method: Option<Method>,
    /// Print only the number of moves or pushes, -1 for unsolvable, or ? for unknown or invalid
    #[arg(long, conflicts_with_all = ["json", "trace"])]
    length: bool,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    save: Save,
    /// How A* estimates the moves left [default: the strongest for the puzzle]
    #[arg(long, value_enum, help_heading = BFS_HEADING)]
    heuristic: Option<Heuristic>,
    /// Print each state as it is expanded, and what happens to its neighbours
    #[arg(long, help_heading = BFS_HEADING)]
    trace: bool,
    /// Do not skip states that were already visited
    #[arg(long, help_heading = BFS_HEADING)]
    no_visited_set: bool,
    /// Do not fill a Sokoban level's empty dead ends before searching
    #[arg(long, help_heading = BFS_HEADING)]
    no_dead_end_filling: bool,
    /// Do not prune pushes onto dead squares, from which a box can never reach a target
    #[arg(long, help_heading = BFS_HEADING)]
    no_dead_squares: bool,
}

const BFS_HEADING: &str = "Textbook searches";

impl Arguments {
    fn objective(&self) -> Result<Objective, Failure> {
        let can_be_traced = matches!(self.objective, Objective::Moves | Objective::Any);
        if self.trace && !can_be_traced {
            return Err(Failure::new("--trace works only with --objective moves or any"));
        }
        Ok(self.objective)
    }

    fn optimisations(&self) -> Optimisations {
        Optimisations {
            visited_set: !self.no_visited_set,
            fill_dead_ends: !self.no_dead_end_filling,
            dead_squares: !self.no_dead_squares,
        }
    }

    fn method(&self) -> Result<Method, Failure> {
        let needs_textbook = self.trace || self.optimisations() != Optimisations::default();
        let method = match self.method {
            Some(Method::Auto) if needs_textbook => {
                return Err(Failure::new(
                    "--trace and the --no-… switches cannot be used with --method auto; use bfs, dfs, a-star or bidirectional",
                ));
            }
            Some(Method::Bidirectional) if self.no_visited_set => {
                return Err(Failure::new(
                    "--no-visited-set cannot be used with --method bidirectional, which needs the visited set",
                ));
            }
            Some(method) => method,
            None if self.heuristic.is_some() => Method::AStar,
            None if needs_textbook => Method::Bfs,
            None => Method::Auto,
        };
        if self.heuristic.is_some() && method != Method::AStar {
            return Err(Failure::new("--heuristic works only with --method a-star"));
        }
        Ok(method)
    }

    fn print(&self, answer: &Answer) -> Result<(), Failure> {
        for (warning, _) in answer.report.iter().flat_map(|_| answer.level.board.warnings()) {
            let words = match warning {
                Warning::WalledOff => "a box or a target is walled off",
                Warning::AlreadySolved if self.json || self.length => "the level is already solved",
                // The answer itself says so.
                Warning::AlreadySolved | Warning::InWall => continue,
                // These matter only to the programs that a file is written for.
                Warning::SpareTargets | Warning::OpenBorder => continue,
            };
            warn(format_args!("{}: {words}", answer.name()));
        }
        if self.json {
            print_json(&answer.json())
        } else if !self.length {
            print_line(answer.text())
        } else if let Some(length) = answer.length() {
            print_line(length)
        } else {
            warn(format_args!("{}: {}", answer.name(), answer.why_unsolved()));
            print_line('?')
        }
    }
}

/// Refuses what a textbook search would answer in another way than was asked.
fn check_suits(options: &Options, number: usize, kind: Kind) -> Result<(), Failure> {
    let counts_pushes = kind == Kind::Sokoban && !matches!(options.objective, Objective::Moves | Objective::Any);
    if counts_pushes && !options.method.takes_any_objective() {
        return Err(Failure::new(
            "dfs, a-star and bidirectional count only moves; for pushes use --method auto or bfs",
        ));
    }
    match options.heuristic.filter(|heuristic| !kind.heuristics().contains(heuristic)) {
        Some(heuristic) => {
            let suitable = Vec::from_iter(kind.heuristics().iter().map(Heuristic::to_string)).join(", ");
            Err(Failure::new(format!(
                "--heuristic {heuristic} does not apply to level {number}; use one of: {suitable}"
            )))
        }
        None => Ok(()),
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (objective, method, optimisations) = (arguments.objective()?, arguments.method()?, arguments.optimisations());
    let destination = arguments.save.claim()?;
    let mut chosen = arguments.input.load_keeping(&arguments.limits, destination.is_some())?;
    let saver = Saver::new(destination, &mut chosen, "Solution")?;
    let levels = &chosen.levels;
    let limited = arguments.limits.options_beside_more(levels, saver.memory_bytes())?;
    let mut options = Options { objective, method, optimisations, heuristic: arguments.heuristic, ..limited };
    for (number, level) in levels.iter() {
        check_suits(&options, *number, level.board.kind())?;
    }
    if arguments.trace {
        options.threads = 1;
        // The search runs twice, to be printed and then for the answer. The second is quicker, so it gets as far.
        options.time_limit = options.time_limit.map(|limit| limit / 2);
    }
    let batch = Batch::new(options.clone(), levels.len());
    saver.run(batch.budget().control(), || solve_all(arguments, levels, &options, &batch, &saver))
}

fn solve_all(
    arguments: &Arguments,
    levels: &[(usize, Level)],
    options: &Options,
    batch: &Batch,
    saver: &Saver,
) -> Outcome {
    let mut status = Status::Success;
    let meter = Meter::new(saver.searches.clone());
    let solve = |place: usize| {
        let (number, ref level) = levels[place];
        let puzzle = level.board.check();
        if let (true, Ok(puzzle)) = (arguments.trace, &puzzle) {
            meter.hidden(|| trace::print(number, puzzle, options, arguments.json))?;
        }
        let control = batch.control();
        let report = puzzle.map(|puzzle| {
            // Stored solutions that are too long to be copied are done without.
            let copies = batch.budget().lease(solution_copy_bytes([level]));
            let known = if copies.is_ok() { Verdict::from_stored(level, &puzzle) } else { Verdict::default() };
            saver.searches.watch(number, &control, || batch.solve(&puzzle, &known, &control))
        });
        let answer = Answer { number, level, objective: options.objective, report };
        // It is saved without waiting for the levels before it.
        saver.add(&answer);
        Ok(answer)
    };
    let deliver = |answer: Result<Answer, Failure>| {
        let answer = answer?;
        status = status.max(Status::from_success(answer.solution().is_some()));
        meter.hidden(|| arguments.print(&answer))
    };
    let places = (0..levels.len()).take_while(|_| !batch.budget().control().is_cancelled());
    ordered_map(places, options.threads, batch.budget(), solve, deliver).map(|()| status)
}
