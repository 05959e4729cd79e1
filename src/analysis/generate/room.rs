//! Walls and targets, made at random and changed a little at a time.

use fastrand::Rng;

use super::{GenerateError, Room};
use crate::analysis::is_open;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::puzzle::{Board, MAX_SIDE, Square, inside};

const MOST_FLOOR: usize = 10_000;
/// In cells within the outer wall.
const SMALL_ROOM: usize = 100;
/// Beyond these, a crowded level is not found, or would leave most of its room unused.
const MOST_CROWDED_BOXES: usize = 12;
const MOST_CROWDED_CELLS_A_BOX: usize = 25;

/// One of `items`, which must not be empty. Unlike `Rng::usize`, this does not depend on the machine's word size.
pub(super) fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.u32(..items.len() as u32) as usize]
}

/// A request's room, checked.
pub(super) struct RoomSpec {
    /// Walls, floor, and a box on each target that is walled off.
    walls: Grid<Square>,
    /// The cells that may be floor.
    ground: Grid<bool>,
    cells: Vec<Cell>,
    pub(super) is_drawn: bool,
    /// Those on the ground.
    pub(super) boxes: usize,
    /// What the designer placed on the ground. A finished level's boxes are not kept, as they leave nothing to add.
    pub(super) kept_boxes: Vec<Cell>,
    pub(super) kept_targets: Vec<Cell>,
}

/// A solved level without its squirrel.
#[derive(Clone)]
pub(super) struct Goal {
    /// All in one piece.
    pub(super) floor: Grid<bool>,
    /// The kept ones first.
    pub(super) targets: Vec<Cell>,
}

impl RoomSpec {
    pub(super) fn new(room: &Room, boxes: usize) -> Result<Self, GenerateError> {
        let too_large = GenerateError::TooLarge { most: MOST_FLOOR, side: MAX_SIDE };
        let (drawing, ground) = match *room {
            Room::Random(size) if size.width.max(size.height) > MAX_SIDE => return Err(too_large),
            Room::Random(size) => {
                (Grid::filled(size, Square::WALL), Grid::from_fn(size, |cell| !size.is_on_edge(cell)))
            }
            Room::Drawn(ref grid) if grid.size().width.max(grid.size().height) > MAX_SIDE => return Err(too_large),
            Room::Drawn(ref grid) => (grid.clone(), drawn_ground(grid)),
        };
        let walls = Grid::from_fn(drawing.size(), |cell| match drawing[cell] {
            square if !is_open(&square) => Square::WALL,
            square if square.has(Square::TARGET) && !ground[cell] => Square::TARGET | Square::BOX,
            _ => Square::FLOOR,
        });
        let walled_off = walls.cells_where(|square| square.has(Square::TARGET)).count();
        let cells: Vec<Cell> = ground.cells_where(|&is_floor| is_floor).collect();
        let [mut kept_boxes, kept_targets] = [Square::BOX, Square::TARGET]
            .map(|thing| Vec::from_iter(cells.iter().copied().filter(|&cell| drawing[cell].has(thing))));
        let kept = walled_off + kept_boxes.len().max(kept_targets.len());
        if kept > boxes {
            return Err(GenerateError::TooManyKept { kept, boxes });
        }
        if boxes == 0 {
            return Err(GenerateError::NoBoxes);
        }
        let (boxes, is_drawn) = (boxes - walled_off, matches!(room, Room::Drawn(_)));
        if [kept_boxes.len(), kept_targets.len()] == [boxes; 2] {
            kept_boxes.clear();
        }
        match cells.len() {
            floor if floor > MOST_FLOOR => Err(too_large),
            floor if kept_targets.len() < boxes && floor <= boxes.saturating_mul(2) => {
                Err(GenerateError::TooSmall { floor, boxes })
            }
            _ => Ok(Self { walls, ground, cells, is_drawn, boxes, kept_boxes, kept_targets }),
        }
    }

    pub(super) fn has_all_targets(&self) -> bool {
        self.kept_targets.len() == self.boxes
    }

    /// The floor of a drawn room, with the designer's targets.
    pub(super) fn drawn_goal(&self) -> Goal {
        Goal { floor: self.ground.clone(), targets: self.kept_targets.clone() }
    }

    /// A drawn room with all that stays of it.
    pub(super) fn draft(&self) -> Grid<Square> {
        let mut grid = self.board(&self.drawn_goal());
        for &cell in &self.kept_boxes {
            grid[cell] |= Square::BOX;
        }
        grid
    }

    /// The cells of `grid` that are floor of this room.
    pub(super) fn floor_of(&self, grid: &Grid<Square>) -> Grid<bool> {
        Grid::from_fn(grid.size(), |cell| self.ground[cell] && is_open(&grid[cell]))
    }

    /// `grid` without the squirrel and the boxes of this room.
    pub(super) fn emptied(&self, grid: &Grid<Square>) -> Grid<Square> {
        let emptied = |cell| grid[cell].without(Square::BOX | Square::SQUIRREL);
        Grid::from_fn(grid.size(), |cell| if self.ground[cell] { emptied(cell) } else { grid[cell] })
    }

    /// How many boxes of `grid` start on targets, besides the designer's and the walled-off ones.
    pub(super) fn boxes_put_on_targets(&self, grid: &Grid<Square>) -> usize {
        let on_targets = grid.cells_where(|square| square.contains(Square::BOX | Square::TARGET));
        on_targets.filter(|cell| self.ground[*cell] && !self.kept_boxes.contains(cell)).count()
    }

    pub(super) fn size(&self) -> Size {
        self.walls.size()
    }

    pub(super) fn can_be_crowded(&self) -> bool {
        self.boxes <= MOST_CROWDED_BOXES && self.cells.len() <= MOST_CROWDED_CELLS_A_BOX * self.boxes
    }

    /// The drawn floor, or random floor with room enough for the boxes.
    pub(super) fn floor(&self, random: &mut Rng) -> Grid<bool> {
        // More walls make each search cheaper, and a small room is then improved wall by wall. A large one is not.
        let percents = if self.cells.len() <= SMALL_ROOM { 30..42 } else { 20..36 };
        let mut wall_percent = if self.is_drawn { 0 } else { random.u32(percents) };
        loop {
            let scattered = self.ground.map(|&is_ground| is_ground && random.u32(..100) >= wall_percent);
            let floor = largest_piece(&scattered);
            if wall_percent == 0
                || floor.cells_where(|&is_floor| is_floor).count() >= (4 * self.boxes).max(self.cells.len() / 2)
            {
                return floor;
            }
            wall_percent -= 1;
        }
    }

    /// Random floor with random targets, or `None` if too few cells can take one.
    pub(super) fn goal(&self, random: &mut Rng) -> Option<Goal> {
        self.goal_on(self.floor(random), random)
    }

    /// As [`RoomSpec::goal`], on so little floor that the boxes have few places to be in. Drawn floor stays whole.
    pub(super) fn crowded_goal(&self, random: &mut Rng) -> Option<Goal> {
        let mut floor = self.floor(random);
        if !self.is_drawn {
            let (size, mut cells) = (self.size(), Vec::from_iter(floor.cells_where(|&is_floor| is_floor)));
            let from_centre =
                |cell: &Cell| (2 * cell.row + 1).abs_diff(size.height).max((2 * cell.column + 1).abs_diff(size.width));
            cells.sort_by_key(from_centre);
            for &cell in cells.iter().skip(4 * self.boxes + 4) {
                floor[cell] = false;
            }
            floor = largest_piece(&floor);
        }
        self.goal_on(floor, random)
    }

    fn goal_on(&self, floor: Grid<bool>, random: &mut Rng) -> Option<Goal> {
        let mut goal = Goal { floor, targets: self.kept_targets.clone() };
        (self.kept_targets.len()..self.boxes).try_for_each(|_| goal.add_target(&self.kept_boxes, random))?;
        Some(goal)
    }

    /// `goal` with one target moved or one wall toggled, or `None` if the change that was tried spoils it.
    pub(super) fn varied(&self, goal: &Goal, random: &mut Rng) -> Option<Goal> {
        let mut goal = goal.clone();
        if self.is_drawn || random.u32(..3) == 0 {
            let moved = pick(random, &goal.targets[self.kept_targets.len()..]);
            goal.targets.retain(|&cell| cell != moved);
            goal.add_target(&self.kept_boxes, random)?;
            return (!goal.targets.contains(&moved)).then_some(goal);
        }
        let cell = pick(random, &self.cells);
        let is_beside_floor = goal.floor.size().neighbours(cell).any(|next| goal.floor[next]);
        goal.floor[cell] ^= true;
        goal.floor = goal.floor.flood([goal.targets[0]], |&is_floor| is_floor);
        let is_sound = goal.targets.iter().all(|&target| can_pull_from(&goal.floor, target));
        (is_beside_floor && is_sound).then_some(goal)
    }

    /// The board of `goal`, with no boxes or squirrel.
    pub(super) fn board(&self, goal: &Goal) -> Grid<Square> {
        let mut grid =
            Grid::from_fn(self.walls.size(), |cell| if goal.floor[cell] { Square::FLOOR } else { self.walls[cell] });
        for &cell in goal.targets.iter() {
            grid[cell] = Square::TARGET;
        }
        grid
    }
}

impl Goal {
    /// Half the time beside another target, since boxes that end close together get in each other's way.
    fn add_target(&mut self, boxes: &[Cell], random: &mut Rng) -> Option<()> {
        let size = self.floor.size();
        let is_free =
            |cell: &Cell| can_pull_from(&self.floor, *cell) && !self.targets.contains(cell) && !boxes.contains(cell);
        let mut places: Vec<Cell> =
            self.targets.iter().flat_map(|&cell| size.surrounding(cell)).filter(is_free).collect();
        if places.is_empty() || random.bool() {
            places = size.cells().filter(is_free).collect();
        }
        (!places.is_empty()).then(|| self.targets.push(pick(random, &places)))
    }
}

fn can_pull_from(floor: &Grid<bool>, cell: Cell) -> bool {
    let beside = |cell, direction| floor.size().step(cell, direction).filter(|&next| floor[next]);
    floor[cell] && Direction::ALL.into_iter().any(|way| beside(cell, way).and_then(|next| beside(next, way)).is_some())
}

/// The floor around the squirrel; or else that with the most targets; or else the largest enclosed floor; or else the
/// largest floor.
fn drawn_ground(grid: &Grid<Square>) -> Grid<bool> {
    if let Some(squirrel) = grid.cells_where(|square| square.has(Square::SQUIRREL) && is_open(square)).next() {
        return grid.flood([squirrel], is_open);
    }
    let is_target = |square: &Square| square.has(Square::TARGET) && is_open(square);
    if grid.values().iter().any(is_target) {
        return heaviest_piece(&grid.map(is_open), |cell| usize::from(is_target(&grid[cell])));
    }
    let enclosed =
        inside(&Board::Sokoban(grid.map(|square| square.without(Square::BOX | Square::TARGET | Square::SQUIRREL))));
    largest_piece(&if enclosed.values().contains(&true) { enclosed } else { grid.map(is_open) })
}

/// The largest set of marked cells that are joined to each other.
fn largest_piece(marked: &Grid<bool>) -> Grid<bool> {
    heaviest_piece(marked, |_| 0)
}

/// As [`largest_piece`], among those whose cells have the most `weight` in all.
fn heaviest_piece(marked: &Grid<bool>, weight: impl Fn(Cell) -> usize) -> Grid<bool> {
    let (mut unvisited, mut best) = (marked.clone(), (0, 0, None));
    for start in marked.size().cells() {
        let (mut total, mut area, mut pending) = (0, 0, Vec::from_iter(unvisited[start].then_some(start)));
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut unvisited[cell]) {
                (total, area) = (total + weight(cell), area + 1);
                pending.extend(marked.size().neighbours(cell));
            }
        }
        best = best.max((total, area, (area > 0).then_some(start)));
    }
    marked.flood(best.2, |&is_marked| is_marked)
}
