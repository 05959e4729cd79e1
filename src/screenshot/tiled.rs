//! Reads a level in any artwork: tries likely grids, and keeps the reading that fits the rules and the pixels best.

use image::RgbImage;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::edges::Edges;
use super::look::{AreaSums, Look};
use super::meanings::{Labelling, MARGIN, is_cornered, labellings};
use super::reading::swapped;
use super::walls::{attached_walls, spaces_by_outside, spaces_by_wall_colours, walls};
use super::{Lattice, ReadCell, Reading};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Kind, Square};
use crate::search::{Budget, Lease, MILLISECOND, Stop, Work};
use crate::solver::{Question, Verdict};

/// The fewest pixels along a cell's side.
const LEAST_PITCH: f32 = 8.0;
/// The most cells that a picture is cut into.
const MAX_CELLS: usize = 14_000;
/// The most cells along a side of a grid that the user gives.
pub(crate) const MAX_GIVEN_SIDE: usize = 120;
/// For the best grid so far and the one being tried, with all that is worked out from them.
const BYTES_PER_CELL: usize = 2 * size_of::<Look>() + 512;
/// After this many cells in all, no other grid is tried; or after twice as many, while the best is doubtful.
const CELLS_TO_CUT: usize = 60_000;
/// A labelling that costs more is no level.
const HIGHEST_COST: f32 = 75.0;
/// One that costs more is more likely wrong than right, so all its room is doubted.
const DOUBTFUL_COST: f32 = 28.0;
/// After a labelling that costs less, no other grid is tried.
const CONVINCING_COST: f32 = 6.0;
/// What it costs to have no solution.
const UNSOLVABLE_COST: f32 = 8.0;
/// A rival that costs less than this more than the best casts doubt on the cells in which it differs.
const CLOSE_COST: f32 = 1.5;
const EFFORT_TO_SOLVE_ONE: Work = 150 * MILLISECOND;
const EFFORT_TO_SOLVE_ALL: Work = 600 * MILLISECOND;
/// The rest of the time is the command's own.
const SHARE_TO_SOLVE: f64 = 0.5;

/// The best lattice so far, and its labellings, the cheapest first.
struct Best {
    cells: Cells,
    labellings: Vec<Labelling>,
}

impl Best {
    /// `None` if `cells` have no labelling below `bound`.
    fn of(cells: Cells, mut bound: f32, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut found: Vec<Labelling> = Vec::new();
        let mut tried = FxHashSet::default();
        for spaces in [spaces_by_outside, spaces_by_wall_colours] {
            for space in spaces(&cells).into_iter().filter(|space| space.len() >= 3 && tried.insert(space.clone())) {
                budget.check()?;
                for walls in walls(&cells, &space) {
                    found.extend(labellings(
                        &cells,
                        &walls,
                        bound + if found.is_empty() { MARGIN } else { CLOSE_COST },
                    ));
                    bound = found.iter().map(|labelling| labelling.cost).fold(bound, f32::min);
                }
            }
            if bound < CONVINCING_COST {
                break;
            }
        }
        found.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        found.retain(|labelling| labelling.cost < bound + MARGIN);
        Ok(found.first().is_some_and(|first| first.cost <= bound).then_some(Self { cells, labellings: found }))
    }

    fn cost(&self) -> f32 {
        self.labellings[0].cost
    }
}

/// The search through the grids.
struct Search<'a> {
    sums: AreaSums,
    budget: &'a Budget,
    best: Option<Best>,
    /// Each grid that was read, as a corner and its pitch.
    tried: Vec<([f32; 2], f32)>,
    cells_cut: usize,
    memory: Lease,
    most_cells: usize,
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        match self.best.as_ref().map(Best::cost) {
            Some(..CONVINCING_COST) => true,
            Some(..DOUBTFUL_COST) => self.cells_cut > CELLS_TO_CUT,
            _ => self.cells_cut > 2 * CELLS_TO_CUT,
        }
    }

    fn cut(&mut self, through: [f32; 2], pitch: f32) -> Result<Cells, Stop> {
        let lattice = Lattice::covering(self.sums.extent, through, [pitch; 2]);
        self.budget.check()?;
        self.cells_cut += lattice.size.area();
        self.most_cells = self.most_cells.max(lattice.size.area());
        self.memory.resize(self.most_cells * BYTES_PER_CELL)?;
        Ok(Cells::new(&self.sums, lattice))
    }

    fn read(&mut self, through: [f32; 2], pitch: f32) -> Result<(), Stop> {
        if !self.is_over() && !self.tried.contains(&(through, pitch)) {
            self.tried.push((through, pitch));
            let lattice = self.cut(through, pitch)?.fitted(&self.sums);
            // Fitting and labelling take about as long as cutting so many.
            self.cells_cut += 3 * lattice.size.area() + 800;
            let bound = self.best.as_ref().map_or(HIGHEST_COST, Best::cost);
            let found = Best::of(Cells::new(&self.sums, lattice), bound, self.budget)?;
            self.best = found.or(self.best.take());
        }
        Ok(())
    }

    /// Puts first the phases of one pitch that make the cells most alike.
    fn rank(&mut self, phases: &mut [Vec<f32>; 2], pitch: f32) -> Result<(), Stop> {
        for axis in [0, 1] {
            let mut ranked = Vec::new();
            for &phase in &phases[axis] {
                if self.is_over() {
                    return Ok(());
                }
                let mut through = [phases[0][0], phases[1][0]];
                through[axis] = phase;
                ranked.push((self.cut(through, pitch)?.novelty, phase));
            }
            ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
            phases[axis] = ranked.into_iter().map(|(_, phase)| phase).collect();
        }
        Ok(())
    }

    /// Reads the grids whose phases have these places, across and down.
    fn read_ranked(&mut self, phases: &[Vec<f32>; 2], pitch: f32, places: &[[usize; 2]]) -> Result<(), Stop> {
        for &[across, down] in places {
            if let (Some(&x), Some(&y)) = (phases[0].get(across), phases[1].get(down)) {
                self.read([x, y], pitch)?;
            }
        }
        Ok(())
    }
}

/// `None` if no grid gives a level.
pub(super) fn find(image: &RgbImage, budget: &Budget) -> Result<Option<Reading>, Stop> {
    let (sums, edges) = (AreaSums::new(image), Edges::new(image));
    let least = LEAST_PITCH.max((sums.extent[0] as f32 * sums.extent[1] as f32 / MAX_CELLS as f32).sqrt());
    let mut grids = Vec::from_iter(
        edges.pitches(least).into_iter().map(|pitch| ([0, 1].map(|axis| edges.phases(axis, pitch)), pitch)),
    );
    grids.retain(|(phases, _)| !phases.iter().any(Vec::is_empty));
    let memory = budget.lease(0)?;
    let mut search = Search { sums, budget, best: None, tried: Vec::new(), cells_cut: 0, memory, most_cells: 0 };
    // The likeliest corner is mostly right, so each pitch has that tried before any has its others.
    for (phases, pitch) in grids.iter().take(4) {
        search.read([phases[0][0], phases[1][0]], *pitch)?;
    }
    if let Some(best) = &search.best {
        grids.sort_by_key(|(_, pitch)| {
            (pitch / best.cells.lattice.pitch[0] - 1.0).abs() > 0.02 || best.cost() > HIGHEST_COST / 2.0
        });
    }
    for (phases, pitch) in &mut grids {
        search.rank(phases, *pitch)?;
        search.read_ranked(phases, *pitch, &[[0, 0], [0, 1], [1, 0], [1, 1]])?;
    }
    for (phases, pitch) in &grids {
        search.read_ranked(phases, *pitch, &[[0, 2], [2, 0], [1, 2], [2, 1], [0, 3], [3, 0]])?;
    }
    search.best.map(|best| conclude(best, budget).map(Reading::cropped)).transpose()
}

/// Reads the cells of `lattice`. If they make no level, they are only grouped, and all doubted.
pub(super) fn read_on(image: &RgbImage, lattice: Lattice, budget: &Budget) -> Result<Option<Reading>, Stop> {
    if lattice.size.width.max(lattice.size.height) > MAX_GIVEN_SIDE || lattice.pitch.iter().any(|&pitch| pitch < 2.0) {
        return Ok(None);
    }
    let (sums, padded) = (AreaSums::new(image), lattice.padded());
    let _memory = budget.lease(padded.size.area() * BYTES_PER_CELL)?;
    let cells = match Best::of(Cells::new(&sums, Cells::new(&sums, padded).fitted(&sums)), f32::MAX, budget)? {
        Some(best) => conclude(best, budget)?,
        None => {
            let leaders = Cells::new(&sums, padded).leaders;
            let cells = leaders.map(|&leader| ReadCell {
                group: padded.size.index(leader),
                is_doubted: true,
                ..ReadCell::default()
            });
            Reading { kind: Kind::Sokoban, lattice, cells, may_be_swapped: false }
        }
    };
    let inner = Grid::from_fn(lattice.size, |cell| cells.cells[Cell::new(cell.row + 1, cell.column + 1)]);
    Ok(Some(Reading { lattice, cells: inner, ..cells }))
}

/// Where there are more boxes than targets, puts the missing targets under things that may hide them.
fn with_hidden_targets(cells: &Cells, mut squares: Grid<Square>) -> (Grid<Square>, Vec<Cell>) {
    let mut boxes: Vec<Cell> = squares.cells_where(|&square| square == Square::BOX).collect();
    let missing = boxes.len().saturating_sub(squares.cells_where(|&square| square == Square::TARGET).count());
    let is_wall = squares.map(|square| square.has(Square::WALL));
    let all = boxes.clone();
    let oddness =
        |cell: Cell| all.iter().take(30).map(|&other| cells.looks[cell].distance(&cells.looks[other])).sum::<f32>();
    boxes.sort_by_cached_key(|&cell| (!is_cornered(&is_wall, cell), u32::MAX - oddness(cell).to_bits()));
    if missing == 1 && !is_cornered(&is_wall, boxes[0]) {
        boxes = squares.cells_where(|&square| square == Square::SQUIRREL).collect();
    }
    boxes.truncate(missing);
    boxes.iter().for_each(|&cell| squares[cell] |= Square::TARGET);
    (squares, boxes)
}

/// Lets the solver choose among the labellings, and marks what remains in doubt.
fn conclude(Best { cells, labellings }: Best, budget: &Budget) -> Result<Reading, Stop> {
    let solving = budget.part(SHARE_TO_SOLVE).for_work(EFFORT_TO_SOLVE_ALL);
    let mut verdicts = FxHashMap::default();
    let mut is_unsolvable = |squares: &Grid<Square>| {
        *verdicts.entry(squares.clone()).or_insert_with(|| {
            let puzzle = Board::Sokoban(squares.clone()).check();
            let ask = |puzzle| Verdict::afresh(&puzzle, Question::Solvable, &solving.for_work(EFFORT_TO_SOLVE_ONE));
            puzzle.map_or(true, |puzzle| ask(puzzle).is_ok_and(|verdict| verdict.is_unsolvable()))
        })
    };
    let mut judged: Vec<(Labelling, Vec<Cell>)> = Vec::new();
    let mut least = f32::MAX;
    for Labelling { mut cost, squares, noise } in labellings {
        if cost > least + CLOSE_COST {
            break;
        }
        let (squares, guessed) = with_hidden_targets(&cells, squares);
        if is_unsolvable(&squares) {
            cost += UNSOLVABLE_COST;
        }
        least = least.min(cost);
        judged.push((Labelling { cost, squares, noise }, guessed));
    }
    judged.sort_by(|one, other| one.0.cost.total_cmp(&other.0.cost));
    let (Labelling { squares, noise, .. }, guessed) = &judged[0];
    let other_way = squares.map(|&square| swapped(square));
    let may_be_swapped = other_way != *squares
        && Board::Sokoban(other_way.clone()).check().is_ok()
        && (!is_unsolvable(&other_way) || is_unsolvable(squares));

    let mut read = describe(&cells, squares, *noise);
    let room =
        squares.flood(squares.cells_where(|square| square.has(Square::SQUIRREL)), |square| !square.has(Square::WALL));
    let rivals = judged.iter().filter(|(rival, _)| rival.cost < least + CLOSE_COST && rival.squares != other_way);
    let disputed = rivals
        .flat_map(|(rival, _)| room.cells_where(|&is_in| is_in).filter(|&cell| rival.squares[cell] != squares[cell]));
    let unlikely = room.cells_where(|&is_in| is_in && least > DOUBTFUL_COST);
    for cell in disputed.chain(unlikely).chain(guessed.iter().copied()) {
        read[cell].is_doubted = true;
    }
    budget.check()?;
    Ok(Reading { kind: Kind::Sokoban, lattice: cells.lattice, cells: read, may_be_swapped })
}

/// Groups the cells, doubts those that are unlike the rest of their kind, and reads what lies beyond the room.
fn describe(cells: &Cells, squares: &Grid<Square>, noise: f32) -> Grid<ReadCell> {
    let size = squares.size();
    let is_open = |square: &Square| !square.has(Square::WALL);
    let room = squares.flood(squares.cells_where(|square| square.has(Square::SQUIRREL)), is_open);
    let outside = squares.flood(size.cells().filter(|&cell| size.is_on_edge(cell)), is_open);
    let (is_wall, is_odd_wall) = attached_walls(cells, &squares.map(|square| !is_open(square)), &outside, noise);
    let mut counts: FxHashMap<(Square, Cell), usize> = FxHashMap::default();
    for cell in room.cells_where(|&is_in| is_in) {
        *counts.entry((squares[cell], cells.leaders[cell])).or_default() += 1;
    }
    let mut typical: FxHashMap<Square, (usize, Cell)> = FxHashMap::default();
    for (&(square, leader), &count) in &counts {
        let known = typical.entry(square).or_insert((count, leader));
        *known = (count, leader).max(*known);
    }
    let is_like = |cell: Cell, square: Square| {
        typical
            .get(&square)
            .is_some_and(|&(_, leader)| cells.looks[cell].distance(&cells.looks[leader]) < 1.3 + 2.0 * noise)
    };
    let mut groups = FxHashMap::default();
    Grid::from_fn(size, |cell| {
        let placed = Square::BOX | Square::TARGET;
        let (square, is_odd) = match () {
            _ if is_wall[cell] => (Square::WALL, is_odd_wall[cell]),
            _ if room[cell] => (squares[cell], !is_like(cell, squares[cell])),
            // Boxes on targets stand where the squirrel never comes, as decoration.
            _ if !outside[cell] && is_like(cell, placed) => (placed, false),
            _ => (Square::FLOOR, false),
        };
        // A second look that is common, as on a chequered floor, is no cause for doubt.
        let is_common = counts
            .get(&(square, cells.leaders[cell]))
            .is_some_and(|&count| 2 * count > typical[&square].0 && square == Square::FLOOR);
        let next = groups.len();
        let group = *groups.entry((square, room[cell], is_odd.then_some(cells.leaders[cell]))).or_insert(next);
        ReadCell { square, group, is_doubted: is_odd && !is_common }
    })
}
