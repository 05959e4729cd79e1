//! A level's findings for a terminal: each as a sentence, or as marks on the board.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::{Answer, Findings, marked};
use crate::analysis::{
    Alternatives, Change, Count, CulpritTargets, Culprits, Effect, Shortcuts, Sought, Usage, WhatIf,
};
use crate::cli::list::{estimate_mark, reasons};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Kind, Square, count_pushes, spell};
use crate::solver::Objective;

/// A board with a longer side is not drawn, since no terminal would show it whole.
const LONGEST_SIDE: usize = 60;

pub(super) fn describe(answer: &Answer<'_>, findings: &Findings) -> String {
    let Some(grid) = answer.level.board.squares() else { return answer.text() + "\n" };
    let mut page = Page { lines: vec![answer.text()], grid, is_sokoban: answer.level.board.kind() == Kind::Sokoban };
    let blame = findings.culprit_targets.as_ref().filter(|targets| targets.explain_better(findings.culprits.as_ref()));
    if let Some(targets) = blame {
        page.culprit_targets(targets);
    }
    let adds_something = |culprits: &&Culprits| blame.is_none_or(|blame| culprits.boxes.len() <= blame.targets.len());
    if let Some(culprits) = findings.culprits.as_ref().filter(adds_something) {
        page.culprits(culprits);
    }
    if let Some(difficulty) = findings.difficulty {
        let mark = estimate_mark(difficulty);
        page.heading(format!("Difficulty {:.0} of 100{mark}: {}", difficulty.score(), reasons(difficulty).join("; ")));
    }
    match &findings.what_if {
        Some(Ok(map)) => page.what_if(map, answer),
        Some(Err(stop)) => page.heading(format!("What-if map: unknown: {stop}")),
        None => {}
    }
    if page.is_sokoban && answer.report.is_ok() {
        let (dead, filled) = (|| marked(&findings.dead_squares), || marked(&findings.dead_ends));
        page.heading(format!("Dead squares (x): {}. Filled dead ends (%): {}", dead().count(), filled().count()));
        page.board(marks(dead(), "x").chain(marks(filled(), "%")));
    }
    if let Some(usage) = &findings.usage {
        page.usage(usage);
    }
    match &findings.alternatives {
        Some(Ok(alternatives)) => page.alternatives(alternatives),
        Some(Err(stop)) => page.heading(format!("Push-optimal solutions: not counted: {stop}")),
        None => {}
    }
    if let Some(shortcuts) = &findings.shortcuts {
        page.shortcuts(shortcuts);
    }
    page.lines.join("\n") + "\n"
}

fn marks(cells: impl IntoIterator<Item = impl Borrow<Cell>>, mark: &str) -> impl Iterator<Item = (Cell, String)> {
    cells.into_iter().map(|cell| (*cell.borrow(), mark.to_owned()))
}

struct Page<'a> {
    lines: Vec<String>,
    grid: &'a Grid<Square>,
    is_sokoban: bool,
}

impl Page<'_> {
    fn heading(&mut self, text: String) {
        self.lines.push(format!("\n  {text}"));
    }

    fn note(&mut self, text: impl AsRef<str>) {
        self.lines.push(format!("    {}", text.as_ref()));
    }

    /// The board in XSB, spaced out, with `marks` in place of some cells.
    fn board(&mut self, marks: impl Iterator<Item = (Cell, String)>) {
        let size = self.grid.size();
        if size.width.max(size.height) > LONGEST_SIDE {
            return self.note("(the board is too large to draw here; --json lists the cells)");
        }
        let mut words = self.grid.map(|square| square.to_xsb().to_string());
        for (cell, mark) in marks {
            words[cell] = mark;
        }
        let width = words.values().iter().map(String::len).max().unwrap_or(1);
        for row in words.rows() {
            self.note(Vec::from_iter(row.iter().map(|word| format!("{word:width$}"))).join(" ").trim_end());
        }
    }

    fn culprits(&mut self, Culprits { boxes, reason, minimal }: &Culprits) {
        let doubt = if *minimal { "" } else { " (a limit was reached, so fewer boxes may be enough)" };
        self.heading(format!("Why it is unsolvable (!): {reason}{doubt}"));
        self.board(marks(boxes, "!"));
    }

    fn culprit_targets(&mut self, CulpritTargets { targets, wherever_boxes_start }: &CulpritTargets) {
        let which = if targets.len() == 1 { "this target cannot be" } else { "these targets cannot all be" };
        let from = if *wherever_boxes_start { "wherever the boxes start" } else { "from where the boxes start" };
        self.heading(format!("Why it is unsolvable (!): {which} filled, {from}"));
        self.board(marks(targets, "!"));
    }

    fn what_if(&mut self, map: &WhatIf, answer: &Answer<'_>) {
        self.heading(match map.change() {
            Change::Wall => "What if a wall (#) is removed, or one is added?".to_owned(),
            Change::Box(Cell { row, column }) => format!("What if the box at {row},{column} is moved?"),
            Change::Target(Cell { row, column }) => format!("What if the target at {row},{column} is moved?"),
        });
        let (is_unsolvable, has_figures) = (answer.length() == Some(-1), answer.objective != Objective::Any);
        let mark = |effect| match effect {
            Effect::Unknown => ("unknown (?)", "?".to_owned()),
            Effect::Unsolvable if is_unsolvable => ("still unsolvable (unmarked)", String::new()),
            Effect::Unsolvable => ("unsolvable (x)", "x".to_owned()),
            Effect::Repairs(fewest) => {
                ("becomes solvable (=)", fewest.map_or("=".to_owned(), |fewest| format!("={fewest}")))
            }
            _ if !has_figures => ("solvable (unmarked)", String::new()),
            Effect::Same => ("unchanged (unmarked)", String::new()),
            Effect::Fewer { by, is_exact: true } => ("shorter (-N)", format!("-{by}")),
            Effect::More { by, is_exact: true } => ("longer (+N)", format!("+{by}")),
            Effect::Fewer { by, .. } => ("at least N shorter (<-N)", format!("<-{by}")),
            Effect::More { by, .. } => ("at least N longer (>+N)", format!(">+{by}")),
            Effect::NoMore => ("not longer (<)", "<".to_owned()),
            Effect::NoFewer => ("not shorter (>)", ">".to_owned()),
            Effect::Solvable => ("solvable (~)", "~".to_owned()),
        };
        let mut tally = BTreeMap::<_, usize>::new();
        for (_, finding) in map.findings() {
            *tally.entry(mark(finding.effect).0).or_default() += 1;
        }
        let unit = match Count::first_of(answer.objective).for_kind(answer.level.board.kind()) {
            _ if !has_figures => "",
            Count::Pushes => "change in pushes: ",
            Count::Moves => "change in moves: ",
        };
        self.note(
            unit.to_owned() + &Vec::from_iter(tally.iter().map(|(name, cells)| format!("{name}: {cells}"))).join(", "),
        );
        let grid = self.grid;
        self.board(map.findings().filter_map(|(cell, finding)| {
            let (wall, mark) = (if grid[cell].has(Square::WALL) { "#" } else { "" }, mark(finding.effect).1);
            (!mark.is_empty()).then(|| (cell, format!("{wall}{mark}")))
        }));
    }

    fn usage(&mut self, usage: &Usage) {
        let Usage { crossings, unused_floor, idle_boxes, box_lines, box_changes, .. } = usage;
        self.heading(format!("How often the squirrel visits each cell. Unused cells (-): {}", unused_floor.len()));
        if self.is_sokoban {
            let idle = idle_boxes.len();
            self.note(format!("boxes that never move (!): {idle}, box lines: {box_lines}, box changes: {box_changes}"));
        }
        let crossed = crossings.iter().filter(|(_, count)| **count > 0).map(|(cell, count)| (cell, count.to_string()));
        self.board(crossed.chain(marks(unused_floor, "-")).chain(marks(idle_boxes, "!")));
    }

    fn alternatives(&mut self, Alternatives { pushes, count, distinct, is_distinct_exact, examples }: &Alternatives) {
        let at_least = |is_exact| if is_exact { "" } else { "at least " };
        let is_exact = *is_distinct_exact && *distinct < u128::MAX;
        self.heading(format!("Push-optimal solutions (pushes: {pushes}): {}{distinct}", at_least(is_exact)));
        self.note(match count {
            Ok(count) => format!("including reorderings of the same pushes: {}{count}", at_least(*count < u128::MAX)),
            Err(stop) => format!("not all were counted: {stop}"),
        });
        for example in examples.iter().filter(|example| !example.steps.is_empty()) {
            self.note(spell(&example.steps));
        }
    }

    fn shortcuts(&mut self, shortcuts: &Shortcuts) {
        self.heading("Unintended solutions".to_owned());
        let names = ["fewer pushes", "an unused box", "targets filled in another order"];
        for (name, (_, sought)) in names.into_iter().zip(shortcuts.each()) {
            self.note(match sought {
                Sought::NotFound => format!("{name}: none found"),
                Sought::RuledOut => format!("{name}: none exists"),
                Sought::Found(shortcut) => {
                    let (Cell { row, column }, steps) = (shortcut.cell, &shortcut.steps);
                    let (pushes, moves) = (count_pushes(steps), shortcut.parts_after);
                    format!(
                        "{name} (box {row},{column}; pushes: {pushes}; differs after move {moves}): {}",
                        spell(steps)
                    )
                }
            });
        }
    }
}
