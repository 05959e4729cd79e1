//! Sokoban's states: one for each place of the squirrel with each set of places of the boxes.

use super::{State, StateSpace, Successor};
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::{Board, Puzzle, Square};
use crate::search::{Budget, Lease, Pace, StateStore, Stop};
use crate::sokoban::{BySpot, Layout, Packer, Pruning, Spot, UNREACHABLE, Way, assign, box_distances};
use crate::solver::{Heuristic, Optimisations, Proof};

struct Sokoban {
    layout: Layout,
    /// The board without the things that move.
    ground: Grid<Square>,
    packer: Packer,
    /// Numbers each position. The start is 0.
    positions: StateStore,
    heuristic: Heuristic,
    /// The pushes that a lone box needs: to the nearest target, or for the matching to each one.
    distances: Vec<BySpot<u32>>,
    budget: Budget,
    lease: Lease,
}

pub(super) fn space(
    puzzle: &Puzzle,
    Optimisations { fill_dead_ends, dead_squares, .. }: Optimisations,
    heuristic: Heuristic,
    budget: &Budget,
) -> Result<Result<Box<dyn StateSpace>, Proof>, Stop> {
    let Some(layout) = Layout::new(puzzle, Pruning { fill_dead_ends, dead_squares }, budget)? else {
        return Ok(Err(Proof::StuckBox));
    };
    let ends: Vec<&[Spot]> = match heuristic {
        Heuristic::NearestTarget => vec![&layout.targets],
        Heuristic::Matching => layout.targets.chunks(1).collect(),
        _ => Vec::new(),
    };
    let lease = budget.lease(puzzle.board().size().area() + (ends.len() + 2) * layout.len() * size_of::<u32>())?;
    let table = |targets: &[Spot]| budget.check().map(|()| box_distances(&layout, Way::Pull, targets.iter().copied()));
    let distances = ends.into_iter().map(table).collect::<Result<_, _>>()?;
    let mut ground = puzzle.board().squares().expect("a Sokoban level has squares").clone();
    for &spot in layout.boxes.iter().chain([&layout.squirrel]) {
        ground[layout.cell(spot)] -= Square::BOX | Square::SQUIRREL;
    }
    let mut packer = Packer::new(&layout, layout.boxes.len());
    let mut positions = StateStore::new(packer.words(), budget)?;
    positions.insert(packer.pack(&layout.boxes, layout.squirrel))?;
    Ok(Ok(Box::new(Sokoban { layout, ground, packer, positions, heuristic, distances, budget: budget.clone(), lease })))
}

impl Sokoban {
    fn state(&mut self, boxes: &[Spot], squirrel: Spot) -> Result<State, Stop> {
        Ok(State(self.positions.insert(self.packer.pack(boxes, squirrel))?.0))
    }

    /// The boxes in ascending order, and the squirrel.
    fn position(&self, state: State) -> (Vec<Spot>, Spot) {
        let mut boxes = Vec::with_capacity(self.layout.boxes.len() + 1);
        let squirrel = self.packer.unpack(self.positions.key(state.0), &mut boxes);
        (boxes, squirrel)
    }

    /// The state after the box on `from` has moved, or `None` if it is then on a dead square.
    fn after_moving(&mut self, boxes: &[Spot], [from, to]: [Spot; 2], squirrel: Spot) -> Result<Option<State>, Stop> {
        let mut moved = Vec::from_iter(boxes.iter().map(|&spot| if spot == from { to } else { spot }));
        moved.sort_unstable();
        self.layout.is_live(to).then(|| self.state(&moved, squirrel)).transpose()
    }
}

impl StateSpace for Sokoban {
    fn start(&self) -> State {
        State(0)
    }

    fn is_goal(&mut self, state: State) -> bool {
        self.position(state).0.iter().all(|&spot| self.layout.is_target(spot))
    }

    fn successors(&mut self, state: State, way: Way) -> Result<Vec<Successor>, Stop> {
        let ((boxes, squirrel), mut successors) = (self.position(state), Vec::new());
        let has_box = |spot| boxes.binary_search(&spot).is_ok();
        let is_free = |spot: Spot| spot.is_floor() && !has_box(spot);
        for heading in Direction::ALL {
            let (next, behind) = (self.layout.step(squirrel, heading), self.layout.step(squirrel, heading.opposite()));
            let beyond = self.layout.step(next, heading);
            if is_free(next) {
                successors.push((way.step(heading, false), Some(self.state(&boxes, next)?)));
            }
            // Going back in time, a box behind the squirrel may have been pushed there, or may have stood there before.
            let box_move = match way {
                Way::Push => (has_box(next) && is_free(beyond)).then_some([next, beyond]),
                Way::Pull => (has_box(behind) && is_free(next)).then_some([behind, squirrel]),
            };
            if let Some(box_move) = box_move {
                successors.push((way.step(heading, true), self.after_moving(&boxes, box_move, next)?));
            }
        }
        Ok(successors)
    }

    /// Each choice of targets, with the squirrel beside a box, since a shortest solution ends with a push.
    fn goals(&mut self) -> Result<Vec<State>, Stop> {
        let (count, spare) = (self.layout.boxes.len(), self.layout.targets.len() - self.layout.boxes.len());
        let (mut chosen, mut goals, budget) = (Vec::from_iter(0..count), Vec::new(), self.budget.clone());
        let mut pace = Pace::new(&budget);
        loop {
            let boxes = Vec::from_iter(chosen.iter().map(|&target| self.layout.targets[target]));
            let mut beside = Vec::from_iter(boxes.iter().flat_map(|&spot| self.layout.neighbours(spot)));
            beside.retain(|spot| spot.is_floor() && boxes.binary_search(spot).is_err());
            beside.sort_unstable();
            beside.dedup();
            self.lease.grow(2 * beside.len() * size_of::<State>())?;
            for squirrel in beside {
                pace.spend(16 + count)?;
                goals.push(self.state(&boxes, squirrel)?);
            }
            // The next choice: the last target that can move on does, and the later ones follow it.
            let Some(place) = (0..count).rfind(|&place| chosen[place] < place + spare) else { return Ok(goals) };
            let next = chosen[place] + 1;
            chosen.splice(place.., next..next + count - place);
        }
    }

    /// Each box needs at least the pushes that it would need alone. In the matching no two may share a target.
    fn estimate(&mut self, state: State) -> Result<Option<u32>, Stop> {
        let boxes = self.position(state).0;
        // More than any distance, and small enough to add up.
        let far = self.layout.len().min(i32::MAX as usize / (4 * boxes.len())) as u32;
        Ok(match self.heuristic {
            Heuristic::NearestTarget => {
                boxes.iter().map(|&spot| Some(self.distances[0][spot]).filter(|&pushes| pushes != UNREACHABLE)).sum()
            }
            Heuristic::Matching => {
                let pushes = |row: usize, target: usize| self.distances[target][boxes[row]];
                let cost = |row, target| pushes(row, target).min(far).cast_signed();
                let cheapest = assign(boxes.len(), self.distances.len(), cost, &mut Pace::new(&self.budget))?;
                Some(cheapest.total.cast_unsigned())
            }
            _ => Some(0),
        })
    }

    fn mover(&self, state: State) -> Cell {
        self.layout.cell(self.position(state).1)
    }

    fn board(&self, state: State) -> Board {
        let ((boxes, squirrel), mut grid) = (self.position(state), self.ground.clone());
        for (spot, thing) in boxes.into_iter().map(|spot| (spot, Square::BOX)).chain([(squirrel, Square::SQUIRREL)]) {
            grid[self.layout.cell(spot)] |= thing;
        }
        Board::Sokoban(grid)
    }
}
