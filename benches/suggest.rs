//! What `songshu suggest` gains on finished levels, beside plain hill-climbing in the same time.
//!
//!     cargo bench --no-default-features --bench suggest -- FILE AIM [SECONDS]
//!
//! For `longer` and `harder`, the baseline makes three single edits, each the best that it finds in a third of the
//! time. For `enforce`, each level loses the two walls that shorten it most, and is to get its fewest pushes back.
//! Both sides have two threads. Levels that are not proved within two seconds are left out. The best suggestion is
//! replayed, and its fewest pushes are proved again from scratch.

#[expect(dead_code, reason = "memory is not measured here")]
mod process;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use process::{Run, songshu};
use serde_json::Value;
use songshu::format::{self, Format, ReadOptions};
use songshu::grid::{Cell, Direction, Grid};
use songshu::puzzle::{Board, Collection, Ending, Level, Solution, Square, Step};
use songshu::solver::{Control, Objective, Options, Outcome, solve};

const THREADS: usize = 2;
const STEPS: u32 = 3;
const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(2);
/// The baseline gives up on one variant after so long.
const TIME_FOR_A_VARIANT: Duration = Duration::from_millis(500);
const TIME_FOR_A_CHECK: Duration = Duration::from_secs(20);

type Squares = Grid<Square>;

fn shortest(grid: &Squares, time: Duration) -> Option<Vec<Step>> {
    let mut options = Options::default();
    (options.objective, options.time_limit, options.threads) = (Objective::Pushes, Some(time), 1);
    match solve(&Board::Sokoban(grid.clone()).check().ok()?, &options, &Control::default()).outcome {
        Outcome::Solved { steps, optimal: true, .. } => Some(steps),
        _ => None,
    }
}

fn fewest_pushes(grid: &Squares, time: Duration) -> Option<f64> {
    shortest(grid, time).map(|steps| steps.iter().filter(|step| step.is_push).count() as f64)
}

/// A file with the level, for this thread alone.
fn file_of(grid: &Squares, intended: Option<&[Step]>) -> PathBuf {
    let name = format!("suggest-{}-{:?}.ron", std::process::id(), std::thread::current().id());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut level = Level::new(Board::Sokoban(grid.clone()));
    let moves = intended.map(|steps| steps.iter().map(|step| step.direction).collect());
    level.solutions.extend(moves.map(|moves| Solution::new("Intended", moves)));
    let bytes = format::write(&Collection::new(vec![level]), Format::Ron).expect("any level can be written");
    std::fs::write(&path, bytes).expect("cannot write a level");
    path
}

fn difficulty(grid: &Squares, time: Duration) -> Option<f64> {
    let limits = ["--difficulty", "--threads", "1", "--time-limit", &time.as_secs_f64().to_string()];
    Run::of(songshu("list", &file_of(grid, None)).args(limits)).json().next()?["difficulty"].as_f64()
}

/// The floor that the squirrel could reach with no box in its way.
fn floor(grid: &Squares) -> Vec<Cell> {
    let mut cells =
        Vec::from_iter(grid.iter().filter(|(_, square)| square.has(Square::SQUIRREL)).map(|(cell, _)| cell));
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        let touching = grid.iter().filter(|&(other, square)| distance(cell, other) == 1 && !square.has(Square::WALL));
        cells.extend(Vec::from_iter(touching.map(|(other, _)| other).filter(|other| !cells.contains(other))));
        next += 1;
    }
    cells
}

fn distance(one: Cell, other: Cell) -> usize {
    one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
}

fn toggled(grid: &Squares, thing: Square, cells: &[Cell]) -> Squares {
    let mut grid = grid.clone();
    cells.iter().for_each(|&cell| grid[cell].toggle(thing));
    grid
}

/// The level without each wall that leaves no gap in the outer wall.
fn knocked_out(grid: &Squares) -> Vec<Squares> {
    let floor = floor(grid);
    let is_inner = |cell| {
        let is_closed = |&(other, square): &(Cell, &Square)| square.has(Square::WALL) || floor.contains(&other);
        let sides = Vec::from_iter(grid.iter().filter(|&(other, _)| distance(cell, other) == 1));
        sides.len() == 4 && sides.iter().all(is_closed) && sides.iter().any(|(other, _)| floor.contains(other))
    };
    let walls = grid.iter().filter(|&(cell, square)| square.has(Square::WALL) && is_inner(cell));
    walls.map(|(cell, _)| toggled(grid, Square::WALL, &[cell])).collect()
}

fn single_edits(grid: &Squares) -> Vec<Squares> {
    let (floor, mut variants) = (floor(grid), knocked_out(grid));
    for &cell in &floor {
        variants.extend((grid[cell] == Square::FLOOR).then(|| toggled(grid, Square::WALL, &[cell])));
        for piece in [Square::BOX, Square::TARGET, Square::SQUIRREL].into_iter().filter(|&piece| grid[cell].has(piece))
        {
            let obstacles = if piece == Square::TARGET { piece } else { Square::BOX | Square::SQUIRREL };
            let free = floor.iter().filter(|&&to| !grid[to].has(obstacles));
            variants.extend(free.map(|&to| toggled(grid, piece, &[cell, to])));
        }
    }
    variants
}

/// The variant with the highest score, of those that are judged before `deadline`.
fn best_of(
    variants: &[Squares],
    deadline: Instant,
    score: impl Fn(&Squares, Duration) -> Option<f64> + Sync,
) -> Option<(f64, Squares)> {
    let next = AtomicUsize::new(0);
    let turns = || {
        let turn =
            || Some((variants.get(next.fetch_add(1, Relaxed))?, deadline.checked_duration_since(Instant::now())?));
        Vec::from_iter(std::iter::from_fn(turn).filter_map(|(grid, left)| Some((score(grid, left)?, grid))))
    };
    let scores = std::thread::scope(|scope| [(); THREADS].map(|()| scope.spawn(turns)).map(|own| own.join().unwrap()));
    scores
        .into_iter()
        .flatten()
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(score, grid)| (score, grid.clone()))
}

fn hill_climb(grid: &Squares, start: f64, is_harder: bool, time: Duration) -> f64 {
    let score = |grid: &Squares, left: Duration| {
        let pushes = fewest_pushes(grid, left.min(TIME_FOR_A_VARIANT));
        if is_harder { pushes.and_then(|_| difficulty(grid, left)) } else { pushes }
    };
    let (began, mut best) = (Instant::now(), (start, grid.clone()));
    for step in 1..=STEPS {
        let mut variants = single_edits(&best.1);
        fastrand::Rng::with_seed(step.into()).shuffle(&mut variants);
        best = best_of(&variants, began + time * step / STEPS, score).filter(|found| found.0 > best.0).unwrap_or(best);
    }
    best.0
}

/// The first suggestion, once it is checked.
fn suggested(grid: &Squares, intended: Option<&[Step]>, aim: &str, seconds: &str) -> Option<Value> {
    let arguments = ["--aim", aim, "--time-limit", seconds, "--threads", &THREADS.to_string()];
    let first = Run::of(songshu("suggest", &file_of(grid, intended)).args(arguments)).json().next()?;
    let signs = Vec::from_iter(first["rows"].as_array()?.iter().map(|row| row.as_str().unwrap().replace(' ', "-")));
    let board =
        format::read(signs.join("\n").as_bytes(), &ReadOptions::default()).unwrap().collection.levels.remove(0).board;
    let moves = first["solution"].as_str()?.chars().filter_map(Direction::from_letter);
    assert_eq!(board.check().unwrap().replay(moves).ending, Ending::Solved, "{first}");
    let fewest = fewest_pushes(board.squares()?, TIME_FOR_A_CHECK);
    assert!(fewest.is_none_or(|fewest| first["lower_bound"].as_f64() <= Some(fewest)), "{first}");
    Some(first)
}

fn compare(levels: impl Iterator<Item = (usize, Squares)>, aim: &str, seconds: &str) {
    let (is_harder, time) = (aim == "harder", Duration::from_secs_f64(seconds.parse().expect("a number")));
    let (mut gains, mut count) = ([0.0; 2], 0.0);
    println!("level  before  hill-climbing  suggest");
    for (number, grid) in levels {
        let Some(pushes) = fewest_pushes(&grid, TIME_FOR_A_LEVEL) else { continue };
        let before = if is_harder { difficulty(&grid, TIME_FOR_A_CHECK).expect("a rating") } else { pushes };
        let baseline = hill_climb(&grid, before, is_harder, time);
        let figure = if is_harder { "difficulty" } else { "lower_bound" };
        let ours = suggested(&grid, None, aim, seconds).and_then(|first| first[figure].as_f64()).unwrap_or(before);
        println!("{number:5} {before:7} {baseline:14} {ours:8}");
        gains = [gains[0] + baseline / before - 1.0, gains[1] + ours / before - 1.0];
        count += 1.0;
    }
    let [baseline, ours] = gains.map(|sum| 100.0 * sum / count);
    println!(
        "mean gain of {count} levels: hill-climbing {baseline:.1}%, suggest {ours:.1}%, ratio {:.2}",
        ours / baseline
    );
}

fn restore(levels: impl Iterator<Item = (usize, Squares)>, seconds: &str) {
    let (mut restored, mut count) = (0, 0);
    println!("level  fewest  knocked out  enforced  edits");
    for (number, mut grid) in levels {
        let Some(intended) = shortest(&grid, TIME_FOR_A_LEVEL) else { continue };
        let fewest = intended.iter().filter(|step| step.is_push).count() as f64;
        let mut shortened = fewest;
        for _ in 0..2 {
            let saving = |grid: &Squares, _| Some(-fewest_pushes(grid, TIME_FOR_A_LEVEL)?);
            if let Some((score, weakened)) = best_of(&knocked_out(&grid), Instant::now() + TIME_FOR_A_CHECK, saving) {
                (shortened, grid) = (-score, weakened);
            }
        }
        if shortened < fewest {
            let first = suggested(&grid, Some(&intended), "enforce", seconds).unwrap_or_default();
            println!(
                "{number:5} {fewest:7} {shortened:12} {:>9} {:>6}",
                first["lower_bound"].to_string(),
                first["edits"].to_string()
            );
            restored += usize::from(first["lower_bound"].as_f64() == Some(fewest));
            count += 1;
        }
    }
    println!("{restored} of {count} levels are proved to be restored");
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [file, aim, seconds @ ..] = &arguments[..] else { return eprintln!("usage: suggest FILE AIM [SECONDS]") };
    let seconds = seconds.first().map_or("10", String::as_str);
    let collection = format::open(Path::new(file), &ReadOptions::default()).expect("a level file").collection;
    let levels =
        (1..).zip(collection.levels).filter_map(|(number, level)| Some((number, level.board.squares()?.clone())));
    if aim == "enforce" { restore(levels, seconds) } else { compare(levels, aim, seconds) }
}
