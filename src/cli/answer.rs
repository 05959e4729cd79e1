//! A level's answer as text, as JSON, and as a bare number.

use serde_json::{Value, json};

use super::output::{self, level_name, printable};
use crate::puzzle::{Fault, Kind, Level, Step, count_pushes, spell};
use crate::solver::{Algorithm, MissedGoal, Objective, Outcome, Report, Statistics, Stop, cost};

/// What came of one level.
pub(super) struct Answer<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) level: &'a Level,
    pub(super) objective: Objective,
    pub(super) report: Result<Report, Vec<Fault>>,
}

impl Answer<'_> {
    pub(super) fn name(&self) -> String {
        level_name(self.number, &self.level.about.title)
    }

    /// The solution, and whether it is proved best.
    pub(super) fn solution(&self) -> Option<(&[Step], bool)> {
        match &self.report {
            Ok(Report { outcome: Outcome::Solved { steps, optimal }, .. }) => Some((steps, *optimal)),
            _ => None,
        }
    }

    /// The best solution of a search that was stopped.
    pub(super) fn best(&self) -> Option<&[Step]> {
        match &self.report {
            Ok(Report { outcome: Outcome::Stopped { best, .. }, .. }) => best.as_deref(),
            _ => None,
        }
    }

    /// The limit that kept a solution from being improved further.
    fn stopped_early(&self) -> Option<Stop> {
        self.solution().and(self.report.as_ref().ok()?.stopped_by)
    }

    fn has_pushes(&self) -> bool {
        self.level.board.kind() == Kind::Sokoban
    }

    fn counts_pushes(&self) -> bool {
        self.has_pushes() && self.objective.counts_pushes_first()
    }

    /// The status and the reason, for a person to read. What the JSON calls `stopped` is "unknown" here.
    pub(super) fn why_unsolved(&self) -> String {
        let (status, reason) = self.verdict();
        let is_stopped = matches!(self.report, Ok(Report { outcome: Outcome::Stopped { .. }, .. }));
        format!("{}: {}", if is_stopped { "unknown" } else { status }, reason.unwrap_or_default())
    }

    /// The JSON's status, with the reason for any but `solved`.
    fn verdict(&self) -> (&'static str, Option<String>) {
        match self.report.as_ref().map(|report| &report.outcome) {
            Ok(Outcome::Solved { .. }) => ("solved", None),
            Ok(Outcome::Unsolvable(proof)) => {
                let goal = MissedGoal::of(&self.level.board).map_or(String::new(), |missed| format!("{missed}: "));
                ("unsolvable", Some(format!("{goal}{proof}")))
            }
            Ok(Outcome::Stopped { cause, lower_bound, best }) if best.is_some() || *lower_bound > Some(0) => {
                let counted = if self.counts_pushes() { pushes } else { moves };
                let (least, most) =
                    (lower_bound.unwrap_or(0), best.as_deref().map(|best| cost(best, self.objective).0));
                let range = match most {
                    None => format!("a solution needs at least {}", counted(least)),
                    Some(most) if most == least => {
                        format!("an optimal solution has {}, but the tie-break is not proved optimal", counted(most))
                    }
                    Some(most) => format!("an optimal solution has between {least} and {}", counted(most)),
                };
                ("stopped", Some(format!("{cause}; {range}")))
            }
            Ok(Outcome::Stopped { cause, .. }) => ("stopped", Some(cause.to_string())),
            Err(faults) => ("invalid", Some(Vec::from_iter(faults.iter().map(Fault::to_string)).join("; "))),
        }
    }

    /// What the objective counts first, or -1 for unsolvable. `None` with no verdict.
    pub(super) fn length(&self) -> Option<i64> {
        match &self.report.as_ref().ok()?.outcome {
            Outcome::Solved { steps, .. } if self.counts_pushes() => Some(count_pushes(steps) as i64),
            Outcome::Solved { steps, .. } => Some(steps.len() as i64),
            Outcome::Unsolvable(_) => Some(-1),
            Outcome::Stopped { .. } => None,
        }
    }

    pub(super) fn json(&self) -> Value {
        let (status, reason) = self.verdict();
        let mut object = json!({
            "level": self.number,
            "title": self.level.about.title,
            "kind": self.level.board.kind(),
            "status": status,
        });
        let mut add = |more: Value| {
            for (key, value) in more.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
                object[key] = value.clone();
            }
        };
        let solution =
            |steps: &[Step]| json!({ "solution": spell(steps), "moves": steps.len(), "pushes": count_pushes(steps) });
        if let Some((steps, _)) = self.solution() {
            add(solution(steps));
        }
        let optimal = self.solution().is_some_and(|(_, optimal)| optimal);
        add(json!({ "reason": reason, "optimal": optimal, "objective": self.objective }));
        if let Ok(Report { outcome, algorithm, statistics, .. }) = &self.report {
            let stopped_early = self.stopped_early().map(|stop| stop.to_string());
            let lower_bound = if let Outcome::Stopped { lower_bound, .. } = outcome { *lower_bound } else { None };
            add(json!({
                "stopped_early": stopped_early,
                "lower_bound": lower_bound,
                "best": self.best().map(solution),
                "method": algorithm,
                "expanded": statistics.expanded,
                "generated": statistics.generated,
                "duplicates": statistics.duplicates,
                "pruned": statistics.pruned,
                "largest_frontier": statistics.largest_frontier,
                "depth": statistics.depth,
                "memory_bytes": statistics.memory_bytes,
                "seconds": statistics.elapsed.as_micros() as f64 / 1e6,
            }));
        }
        object
    }

    pub(super) fn text(&self) -> String {
        let name = self.name();
        let mut text = match self.solution() {
            Some(([], _)) => format!("{name}: solved in 0 moves: the level is already solved"),
            Some((steps, optimal)) => {
                let pushed =
                    if self.has_pushes() { format!(" and {}", pushes(count_pushes(steps))) } else { "".into() };
                let claim =
                    if optimal { format!("optimal: {}", self.minimised()) } else { "not proved optimal".into() };
                format!("{name}: solved in {}{pushed} ({claim})\n  {}", moves(steps.len()), spell(steps))
            }
            None => format!("{name}: {}", printable(&self.why_unsolved())),
        };
        if let Some(best) = self.best() {
            text += &format!(
                "\n  best solution found ({}, {}): {}",
                moves(best.len()),
                pushes(count_pushes(best)),
                spell(best)
            );
        }
        if let Some(stop) = self.stopped_early() {
            text += &format!("\n  stopped early: {stop}");
        }
        if let Ok(report) = &self.report
            && report.statistics.expanded > 0
        {
            text += &format!("\n  {}: {}", algorithm_name(report.algorithm), figures(&report.statistics));
        }
        text
    }

    /// What an optimal solution has. `--save` writes these words into files, as part of the solution's name.
    pub(super) fn minimised(&self) -> &'static str {
        match self.objective {
            _ if !self.has_pushes() => "fewest moves",
            Objective::Moves | Objective::Any => "fewest moves",
            Objective::Pushes => "fewest pushes",
            Objective::MovesPushes => "fewest moves, then fewest pushes",
            Objective::PushesMoves => "fewest pushes, then fewest moves",
        }
    }
}

fn moves(count: usize) -> String {
    output::counted(count, "move", "moves")
}

fn pushes(count: usize) -> String {
    output::counted(count, "push", "pushes")
}

fn algorithm_name(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Bfs => "breadth-first search",
        Algorithm::AStar => "A* search",
        Algorithm::Bidirectional => "bidirectional search",
        Algorithm::OneBox => "one-box search",
        Algorithm::Fess => "feature-space search",
        Algorithm::IdaStar => "IDA* search",
        Algorithm::Dfs => "depth-first search",
        Algorithm::Greedy => "greedy search",
        Algorithm::RowByRow => "row-by-row method",
    }
}

fn figures(statistics: &Statistics) -> String {
    let Statistics { expanded, generated, duplicates, pruned, memory_bytes, elapsed, .. } = statistics;
    let memory = match memory_bytes.div_ceil(1 << 10) {
        kibibytes @ ..10_000 => format!("{kibibytes} KiB"),
        kibibytes => format!("{} MiB", kibibytes >> 10),
    };
    format!(
        "{expanded} expanded, {generated} generated, {duplicates} duplicates, {pruned} pruned, {memory}, {elapsed:.1?}"
    )
}
