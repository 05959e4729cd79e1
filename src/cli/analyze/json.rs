//! A level's findings as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Answer, Findings, marked};
use crate::analysis::{self, Count, CulpritTargets, Difficulty, Effect, Finding, Length, Shortcuts, Sought};
use crate::cli::list::reasons;
use crate::grid::Cell;
use crate::puzzle::spell;
use crate::search::Budget;
use crate::solver::Objective;

/// How many moves of witnesses may still be printed once the time is up. They take some hundredths of a second.
const LATE_MOVES: usize = 10_000_000;

/// Hands out the solutions of a map's cells, for as long as there is time to print them.
///
/// An analysis often takes all of its time, and a large level's witnesses can come to gigabytes. So the limit neither
/// ends them at once nor lets them all pass.
pub(super) struct Witnesses<'a> {
    budget: &'a Budget,
    pub(super) late_moves_left: std::cell::Cell<usize>,
}

impl<'a> Witnesses<'a> {
    pub(super) fn within(budget: &'a Budget) -> Self {
        Self { budget, late_moves_left: LATE_MOVES.into() }
    }

    /// The letters of the solution for `cell`, which has so many `moves`.
    fn spell(&self, map: &analysis::WhatIf, cell: Cell, moves: usize) -> Option<String> {
        if self.budget.check().is_err() {
            self.late_moves_left.set(self.late_moves_left.get().checked_sub(moves)?);
        }
        map.solution(cell, self.budget).map(|steps| spell(&steps))
    }
}

/// A list that grows with the board. Its items are made as they are printed, so it takes no memory.
struct List<'a, T>(Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>);

impl<'a, T> List<'a, T> {
    fn new<I: Iterator<Item = T> + 'a>(items: impl Fn() -> I + 'a) -> Self {
        Self(Box::new(move || Box::new(items())))
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
pub(super) struct Object<'a> {
    #[serde(flatten)]
    answer: Value,
    what_if: List<'a, WhatIf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if_stopped: Option<String>,
    #[serde(flatten)]
    culprits: Option<Culprits<'a>>,
    #[serde(flatten)]
    culprit_targets: Option<Targets<'a>>,
    dead_squares: List<'a, [usize; 2]>,
    dead_ends: List<'a, [usize; 2]>,
    #[serde(flatten)]
    usage: Option<Usage<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives: Option<Alternatives>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortcuts: Option<Value>,
    difficulty: Option<f64>,
    difficulty_estimated: Option<bool>,
    difficulty_reasons: Option<Vec<String>>,
}

#[derive(Serialize)]
struct WhatIf {
    row: usize,
    column: usize,
    status: &'static str,
    moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Length>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
}

#[derive(Serialize)]
struct Culprits<'a> {
    culprits: List<'a, [usize; 2]>,
    culprits_reason: String,
    culprits_minimal: bool,
}

#[derive(Serialize)]
enum Targets<'a> {
    #[serde(rename = "culprit_targets")]
    ToBlame(List<'a, [usize; 2]>),
    #[serde(rename = "targets_out_of_reach")]
    OutOfReach(List<'a, [usize; 2]>),
}

#[derive(Serialize)]
struct Usage<'a> {
    unused_floor: List<'a, [usize; 2]>,
    idle_boxes: List<'a, [usize; 2]>,
    idle_walls: List<'a, [usize; 2]>,
    crossings: Vec<&'a [u32]>,
    box_lines: usize,
    box_changes: usize,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Alternatives {
    Counted {
        pushes: usize,
        count: u128,
        saturated: bool,
        distinct: Option<u128>,
        #[serde(skip_serializing_if = "Option::is_none")]
        distinct_at_least: Option<u128>,
        examples: Vec<String>,
    },
    Stopped {
        reason: String,
        #[serde(flatten)]
        found: Option<Value>,
    },
}

fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.column]
}

fn pairs(cells: &[Cell]) -> List<'_, [usize; 2]> {
    List::new(|| cells.iter().copied().map(pair))
}

fn shortcuts(shortcuts: &Shortcuts) -> Value {
    let entry = |sought: &Sought| match sought {
        Sought::Found(shortcut) => {
            let Length { moves, pushes } = Length::of(&shortcut.steps);
            json!({
                "status": "found", "solution": spell(&shortcut.steps), "moves": moves, "pushes": pushes,
                "parts_after": shortcut.parts_after, "box": pair(shortcut.cell),
            })
        }
        Sought::RuledOut => json!({ "status": "none" }),
        Sought::NotFound => json!({ "status": "not-found" }),
    };
    shortcuts.each().into_iter().map(|(name, sought)| (name, entry(sought))).collect()
}

/// With `witnesses`, a cell counts as solved only if its solution can be had from them.
pub(super) fn object<'a>(answer: &Answer<'_>, findings: &'a Findings, witnesses: Option<&'a Witnesses>) -> Object<'a> {
    let (map, objective) = (findings.what_if.as_ref().and_then(|map| map.as_ref().ok()), answer.objective);
    let count = Count::first_of(objective).for_kind(answer.level.board.kind());
    let what_if = move |(cell, Finding { effect, best, least }): (Cell, Finding)| {
        let solved = best.filter(|best| objective == Objective::Any || best.get(count) <= least);
        let solution = solved.and_then(|length| witnesses?.spell(map?, cell, length.moves));
        let solved = solved.filter(|_| witnesses.is_none() || solution.is_some());
        let is_stopped = solved.is_none() && effect != Effect::Unsolvable;
        WhatIf {
            row: cell.row,
            column: cell.column,
            status: solved.map_or(if is_stopped { "stopped" } else { "unsolvable" }, |_| "solved"),
            moves: solved.map(|length| length.moves),
            pushes: solved.map(|length| length.pushes),
            solution,
            best: best.filter(|_| is_stopped),
            lower_bound: is_stopped.then_some(least),
        }
    };
    Object {
        answer: answer.json(),
        what_if: List::new(move || map.into_iter().flat_map(|map| map.findings()).map(what_if)),
        what_if_stopped: findings.what_if.as_ref().and_then(|map| Some(map.as_ref().err()?.to_string())),
        culprits: findings.culprits.as_ref().map(|culprits| Culprits {
            culprits: pairs(&culprits.boxes),
            culprits_reason: culprits.reason.to_string(),
            culprits_minimal: culprits.minimal,
        }),
        culprit_targets: findings.culprit_targets.as_ref().map(|CulpritTargets { targets, wherever_boxes_start }| {
            if *wherever_boxes_start { Targets::ToBlame(pairs(targets)) } else { Targets::OutOfReach(pairs(targets)) }
        }),
        difficulty: findings.difficulty.map(Difficulty::score),
        difficulty_estimated: findings.difficulty.map(Difficulty::is_estimate),
        difficulty_reasons: findings.difficulty.map(reasons),
        shortcuts: findings.shortcuts.as_ref().map(shortcuts),
        dead_squares: List::new(|| marked(&findings.dead_squares).map(pair)),
        dead_ends: List::new(|| marked(&findings.dead_ends).map(pair)),
        usage: findings.usage.as_ref().map(|usage| Usage {
            unused_floor: pairs(&usage.unused_floor),
            idle_boxes: pairs(&usage.idle_boxes),
            idle_walls: pairs(&usage.idle_walls),
            crossings: usage.crossings.rows().collect(),
            box_lines: usage.box_lines,
            box_changes: usage.box_changes,
        }),
        alternatives: findings.alternatives.as_ref().map(|result| {
            let found = match result {
                Ok(found) => found,
                Err(stop) => return Alternatives::Stopped { reason: stop.to_string(), found: None },
            };
            let examples: Vec<String> = found.examples.iter().map(|example| spell(&example.steps)).collect();
            match found.count {
                Ok(count) => Alternatives::Counted {
                    pushes: found.pushes,
                    count,
                    saturated: count == u128::MAX,
                    distinct: found.is_distinct_exact.then_some(found.distinct),
                    distinct_at_least: (!found.is_distinct_exact).then_some(found.distinct),
                    examples,
                },
                Err(stop) => {
                    let found =
                        json!({ "pushes": found.pushes, "distinct_at_least": found.distinct, "examples": examples });
                    Alternatives::Stopped { reason: stop.to_string(), found: Some(found) }
                }
            }
        }),
    }
}
