//! Several searches of one board, side by side. All run the textbook code, so their times and memory can be compared.

use std::sync::Arc;
use std::time::Duration;

use crate::grid::{Cell, Grid, Size};
use crate::i18n::{self, grouped, t};
use crate::picture::{Bar, Chart};
use crate::play::Playhead;
use crate::puzzle::{Kind, Puzzle, Square};
use crate::search::Budget;
use crate::solver::{self, Heuristic, Method, Optimisations, Options, Outcome, Report, textbook};
use crate::workbench::{Scheduler, Settings, Task, Urgency};

/// The most that one search may take, unless the settings allow less.
pub(crate) const TIME: Duration = Duration::from_secs(5);
const MEMORY_BYTES: usize = 512 << 20;
/// A larger maze is pictured by blocks of cells.
const PICTURED_SIDE: usize = 128;

/// One search that can take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entrant {
    Method(Method),
    AStar(Heuristic),
    /// Breadth-first search with one switch off.
    WithoutVisitedSet,
    WithoutFilling,
    WithoutDeadSquares,
}

impl Entrant {
    fn all(kind: Kind) -> Vec<Self> {
        let mut all = vec![Self::Method(Method::Bfs), Self::Method(Method::Dfs), Self::Method(Method::Bidirectional)];
        all.extend(kind.heuristics().iter().rev().copied().map(Self::AStar));
        all.push(Self::WithoutVisitedSet);
        all.extend([Self::WithoutFilling, Self::WithoutDeadSquares].into_iter().filter(|_| kind.has_boxes()));
        all
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Method(method) => i18n::name("method", &method),
            Self::AStar(heuristic) => t!("compare-a-star", heuristic = i18n::name("heuristic", &heuristic)),
            Self::WithoutVisitedSet => t!("compare-no-visited-set"),
            Self::WithoutFilling => t!("compare-no-filling"),
            Self::WithoutDeadSquares => t!("compare-no-dead-squares"),
        }
    }

    fn options(self) -> Options {
        let (method, heuristic) = match self {
            Self::Method(method) => (method, None),
            Self::AStar(heuristic) => (Method::AStar, Some(heuristic)),
            _ => (Method::Bfs, None),
        };
        let optimisations = Optimisations {
            visited_set: self != Self::WithoutVisitedSet,
            fill_dead_ends: self != Self::WithoutFilling,
            dead_squares: self != Self::WithoutDeadSquares,
        };
        Options { method, heuristic, optimisations, ..Options::default() }
    }
}

/// What a search made of one cell of a maze, or of a block of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Explored {
    pub(crate) square: Square,
    /// How many states had been expanded when it first came there, that one included.
    pub(crate) step: Option<u32>,
    pub(crate) is_on_solution: bool,
}

pub(crate) struct Finding {
    pub(crate) report: Report,
    /// For a maze.
    pub(crate) explored: Option<Grid<Explored>>,
}

impl Finding {
    fn new(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Self {
        let size = puzzle.board().size();
        let block = size.width.max(size.height).div_ceil(PICTURED_SIDE);
        let place = |cell: Cell| Cell::new(cell.row / block, cell.column / block);
        let mut explored = puzzle.board().squares().filter(|_| puzzle.kind() == Kind::Maze).map(|grid| {
            let mut blocks =
                Grid::filled(Size::new(size.width.div_ceil(block), size.height.div_ceil(block)), Explored::default());
            for (cell, &square) in grid.iter() {
                // A block is a wall if its first cell is, and has the start or the exit if any does.
                let is_first = cell.row % block + cell.column % block == 0;
                blocks[place(cell)].square |= if is_first { square } else { square.without(Square::WALL) };
            }
            blocks
        });
        let attempt = textbook::solve(puzzle, options, budget, |search, expansion| {
            if let Some(explored) = &mut explored {
                explored[place(search.mover(expansion.node))].step.get_or_insert(search.statistics().expanded as u32);
            }
        });
        let report = solver::conclude(puzzle, attempt, budget);
        if let (Some(explored), Outcome::Solved { steps, .. }) = (&mut explored, &report.outcome) {
            for (_, cell) in crate::sokoban::route::arrivals(puzzle, steps) {
                explored[place(cell)].is_on_solution = true;
            }
        }
        Self { report, explored }
    }
}

pub(crate) struct Row {
    pub(crate) entrant: Entrant,
    pub(crate) is_chosen: bool,
    task: Option<Task<Finding>>,
}

impl Row {
    /// `None` until its search has ended, and while it is not chosen.
    pub(crate) fn finding(&self) -> Option<&Finding> {
        self.task.as_ref().filter(|_| self.is_chosen)?.result()
    }
}

/// A column of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Measure {
    Length,
    Expanded,
    Frontier,
    Memory,
    Time,
}

impl Measure {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Length => t!("compare-length"),
            Self::Expanded => t!("compare-expanded"),
            Self::Frontier => t!("compare-frontier"),
            Self::Memory => t!("memory"),
            Self::Time => t!("time"),
        }
    }

    /// Its name, with the unit of [`Measure::of`].
    fn heading(self) -> String {
        match self {
            Self::Memory => format!("{} (KiB)", self.name()),
            Self::Time => format!("{} (ms)", self.name()),
            Self::Length | Self::Expanded | Self::Frontier => self.name(),
        }
    }

    /// Of a chart, which has room for the full name.
    fn title(self) -> String {
        match self {
            Self::Expanded => t!("expanded"),
            Self::Frontier => t!("largest-frontier"),
            Self::Length | Self::Memory | Self::Time => self.heading(),
        }
    }

    pub(crate) fn help(self) -> String {
        match self {
            Self::Length => t!("compare-length-help"),
            Self::Expanded => t!("expanded-help"),
            Self::Frontier => t!("largest-frontier-help"),
            Self::Memory => t!("memory-help"),
            Self::Time => t!("time-help"),
        }
    }

    /// The figure with its unit. A count that a limit cut short has a sign before it.
    pub(crate) fn in_words(self, report: &Report) -> String {
        let statistics = &report.statistics;
        let more = if matches!(report.outcome, Outcome::Stopped { .. }) { "> " } else { "" };
        let count = |count: u64| match count {
            ..1_000_000 => format!("{more}{}", grouped(count)),
            _ => format!("{more}{:.1} M", count as f64 / 1e6),
        };
        match (self, &report.outcome) {
            (Self::Length, Outcome::Solved { steps, .. }) => grouped(steps.len()),
            (Self::Length, _) => verdict(report),
            (Self::Expanded, _) => count(statistics.expanded),
            (Self::Frontier, _) => count(statistics.largest_frontier),
            (Self::Memory, _) => i18n::bytes(statistics.memory_bytes),
            (Self::Time, _) => i18n::duration(statistics.elapsed),
        }
    }

    /// In moves, states, KiB or milliseconds. Only a solution has a length.
    pub(crate) fn of(self, Report { outcome, statistics, .. }: &Report) -> Option<f64> {
        Some(match (self, outcome) {
            (Self::Length, Outcome::Solved { steps, .. }) => steps.len() as f64,
            (Self::Length, _) => return None,
            (Self::Expanded, _) => statistics.expanded as f64,
            (Self::Frontier, _) => statistics.largest_frontier as f64,
            (Self::Memory, _) => statistics.memory_bytes.div_ceil(1024) as f64,
            (Self::Time, _) => statistics.elapsed.as_micros() as f64 / 1000.0,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Csv,
    Markdown,
}

pub(crate) struct Comparison {
    puzzle: Arc<Puzzle>,
    rows: Vec<Row>,
    /// The column that is plotted.
    plotted: Measure,
    /// `None` until the user chooses: the figures then decide.
    is_logarithmic: Option<bool>,
    /// Over the states expanded, for a maze.
    playhead: Playhead,
}

impl Comparison {
    /// It begins with the `wanted` searches, or with the four methods if none of those suits the puzzle.
    pub(super) fn new(puzzle: Arc<Puzzle>, wanted: &[Entrant], settings: &Settings) -> Self {
        let kind = puzzle.kind();
        let is_any_wanted = Entrant::all(kind).iter().any(|entrant| wanted.contains(entrant));
        let is_chosen = |entrant| match entrant {
            _ if is_any_wanted => wanted.contains(&entrant),
            Entrant::Method(_) => true,
            Entrant::AStar(heuristic) => heuristic == kind.heuristic(settings.heuristic),
            Entrant::WithoutVisitedSet | Entrant::WithoutFilling | Entrant::WithoutDeadSquares => false,
        };
        let row = |entrant| Row { entrant, is_chosen: is_chosen(entrant), task: None };
        let rows = Entrant::all(kind).into_iter().map(row).collect();
        Self { rows, puzzle, plotted: Measure::Expanded, is_logarithmic: None, playhead: Playhead::default() }
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn chosen(&self) -> Vec<Entrant> {
        self.rows.iter().filter(|row| row.is_chosen).map(|row| row.entrant).collect()
    }

    pub(crate) fn enter(&mut self, entrant: Entrant, is_chosen: bool) {
        if let Some(row) = self.rows.iter_mut().find(|row| row.entrant == entrant) {
            row.is_chosen = is_chosen;
        }
    }

    pub(crate) fn plotted(&self) -> Measure {
        self.plotted
    }

    pub(crate) fn plot(&mut self, measure: Measure) {
        self.plotted = measure;
    }

    pub(crate) fn set_logarithmic(&mut self, is_logarithmic: bool) {
        self.is_logarithmic = Some(is_logarithmic);
    }

    pub(crate) fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        steer(&mut self.playhead);
    }

    /// Of the column that is plotted, with a bar for each search that is chosen.
    pub(crate) fn chart(&self) -> Chart {
        let bar = |row: &Row| {
            let report = row.finding().map(|finding| &finding.report);
            let value = report.and_then(|report| self.plotted.of(report));
            let text = report.map_or_else(|| t!("searching"), |report| self.plotted.in_words(report));
            Bar { name: row.entrant.name(), value, text }
        };
        let bars = self.rows.iter().filter(|row| row.is_chosen).map(bar).collect();
        let mut chart = Chart { title: self.plotted.title(), bars, is_logarithmic: false };
        if self.is_logarithmic.unwrap_or(chart.spans_magnitudes()) {
            chart.is_logarithmic = true;
            chart.title = t!("chart-logarithmic", name = chart.title);
        }
        chart
    }

    pub(crate) fn kind(&self) -> Kind {
        self.puzzle.kind()
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = (Entrant, &Finding)> {
        self.rows.iter().filter_map(|row| Some((row.entrant, row.finding()?)))
    }

    /// Runs the chosen searches one after another, so that none slows another. The timeline plays once all are done.
    pub(crate) fn update(&mut self, settings: &Settings, scheduler: &Scheduler) {
        for row in self.rows.iter_mut().filter(|row| !row.is_chosen) {
            row.task.take_if(|task| task.is_running());
        }
        if self.rows.iter().any(|row| row.task.as_ref().is_some_and(Task::is_running)) {
            return;
        }
        if let Some(row) = self.rows.iter_mut().find(|row| row.is_chosen && row.task.is_none()) {
            let (puzzle, options) = (self.puzzle.clone(), row.entrant.options());
            let time = settings.time_limit().map_or(TIME, |limit| limit.min(TIME));
            row.task = Some(scheduler.compute(Urgency::Bulk, move |worker| {
                Finding::new(&puzzle, &options, &Budget::new(worker.control(), Some(time), MEMORY_BYTES))
            }));
            return;
        }
        // It ends with the last new cell, since a search without the visited set goes on long after that.
        let pictures = self.findings().filter_map(|(_, finding)| finding.explored.as_ref());
        let len =
            pictures.flat_map(|explored| explored.values()).filter_map(|cell| cell.step).max().unwrap_or(0) as usize;
        if len != self.playhead.len() {
            self.playhead = Playhead::new(len);
            self.playhead.toggle();
        }
    }

    /// The finished rows, with bare numbers.
    pub(crate) fn table(&self, format: TableFormat) -> String {
        let measures = <Measure as strum::VariantArray>::VARIANTS;
        let mut lines = vec![
            [vec![t!("method"), t!("compare-result")], measures.iter().map(|measure| measure.heading()).collect()]
                .concat(),
        ];
        for (entrant, Finding { report, .. }) in self.findings() {
            let figures =
                measures.iter().map(|measure| measure.of(report).map(|value| value.to_string()).unwrap_or_default());
            lines.push([entrant.name(), verdict(report)].into_iter().chain(figures).collect());
        }
        let line = |cells: &Vec<String>| match format {
            TableFormat::Markdown => format!("| {} |\n", cells.join(" | ")),
            TableFormat::Csv => {
                let quoted = |cell: &String| if cell.contains(',') { format!("\"{cell}\"") } else { cell.clone() };
                Vec::from_iter(cells.iter().map(quoted)).join(",") + "\n"
            }
        };
        let mut text = Vec::from_iter(lines.iter().map(line));
        if format == TableFormat::Markdown {
            text.insert(1, format!("|---|---{}|\n", "|--:".repeat(measures.len())));
        }
        text.concat()
    }
}

pub(crate) fn verdict(report: &Report) -> String {
    match report.outcome {
        Outcome::Solved { optimal: true, .. } => t!("optimal"),
        Outcome::Solved { .. } => t!("not-proved-optimal"),
        Outcome::Unsolvable(_) => t!("compare-unsolvable"),
        Outcome::Stopped { .. } => t!("compare-stopped"),
    }
}
