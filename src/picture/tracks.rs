//! Paths as they are drawn.

use rustc_hash::FxHashSet;

use super::{Block, Error, Icon, Point, Scene, Shape, Stamp, Trails, replay};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Board, Step};
use crate::search::{Budget, Lease};

/// The most that one track takes, which is while its set grows.
const TRACK_BYTES: usize = 128;

/// Each push and each straight walk of a path, once however often it is made.
#[derive(Default)]
pub(crate) struct Tracks {
    /// Where the box starts, and which way it goes.
    pushes: FxHashSet<(Cell, Direction)>,
    /// Each has its top left end first.
    walks: FxHashSet<[Cell; 2]>,
    /// Whether the path has a push, even one that is out of sight.
    has_pushes: bool,
    _memory: Option<Lease>,
}

impl Tracks {
    /// The tracks of `steps` from `board`. Their memory counts against `budget` until they are dropped.
    pub(super) fn of_steps(board: &Board, steps: &[Step], budget: &Budget) -> Result<Self, Error> {
        let mut tracks = Self::default();
        let mut memory = budget.lease(0)?;
        let mut walk = Walk::default();
        replay(board, steps, budget, |from, step, to| {
            // A move adds at most a push, the walk that it ends, and the walk that it begins.
            memory.resize((tracks.pushes.len() + tracks.walks.len() + 3) * TRACK_BYTES)?;
            if step.is_push {
                tracks.pushes.insert((to, step.direction));
            }
            tracks.walks.extend(walk.go(from, to));
            Ok(())
        })?;
        tracks.walks.extend(walk.line());
        tracks.has_pushes = !tracks.pushes.is_empty();
        tracks._memory = Some(memory);
        Ok(tracks)
    }

    /// The tracks of one move that pushes nothing.
    pub(super) fn of_move(from: Cell, to: Cell) -> Self {
        Self { walks: FxHashSet::from_iter(Walk(Some([from, to])).line()), ..Self::default() }
    }

    /// The tracks of `trails` that touch the cells from the top left to the bottom right of `visible`.
    pub(crate) fn within(trails: &Trails, visible: [Cell; 2]) -> Self {
        let pushes = trails.pushes.iter().map(|&(_, from, heading)| (from, heading));
        let pushes = pushes.filter(|&(from, _)| overlap([from; 2], visible)).collect();
        let mut walk = Walk::default();
        let ended = trails.squirrel.windows(2).filter_map(|pair| walk.go(pair[0], pair[1]));
        let mut walks: FxHashSet<_> = ended.filter(|&line| overlap(line, visible)).collect();
        walks.extend(walk.line().filter(|&line| overlap(line, visible)));
        Self { pushes, walks, has_pushes: !trails.pushes.is_empty(), _memory: None }
    }

    /// Bands with arrows for the boxes, and dots for the squirrel.
    pub(super) fn shapes<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Shape> + 'a {
        let palette = scene.palette;
        let is_detailed = scene.is_detailed();
        let band = palette.floor.mixed(palette.box_path, 0.6);
        let pushes = is_detailed.then_some(&self.pushes).into_iter().flatten();
        let bands = pushes.flat_map(move |&(from, heading)| {
            let along = |share| Point::centre_of(from).towards(heading, share);
            let (down, right) = heading.offset();
            let block = Block::square(along(0.5), 0.16).grown(right.abs() as f32 / 2.0, down.abs() as f32 / 2.0);
            let arrow =
                Shape::Stamp { stamp: Stamp::Icon(Icon::Arrow(heading), band), centre: along(0.62), side: 0.36 };
            [block.rounded(0.08).filled(band), arrow]
        });

        let has_walls = scene.pose.board.kind().has_walls();
        let colour = if has_walls { palette.squirrel_path } else { palette.wall };
        // With no box to follow, the squirrel's path is all there is to see.
        let radius = (1.4 / scene.cell_px).max(if !self.has_pushes && has_walls { 0.0625 } else { 0.03125 });
        let a_cell = (scene.cell_px / 11.5).round().clamp(2.0, 5.0) as u8;
        let walks = self.walks.iter().map(move |&line| {
            let thinning = (0.8 / scene.cell_px).max(0.2) - 0.5;
            if is_detailed {
                Shape::Dots { line, a_cell, radius, colour }
            } else {
                Block::of_cells(line).grown(thinning, thinning).filled(colour)
            }
        });
        bands.chain(walks)
    }
}

/// Whether two rectangles share a cell. Each is given by its top left and its bottom right cell.
fn overlap([first, last]: [Cell; 2], [from, to]: [Cell; 2]) -> bool {
    first.row <= to.row && first.column <= to.column && last.row >= from.row && last.column >= from.column
}

/// The straight walk that is under way, from where it began to where it has got.
#[derive(Default)]
struct Walk(Option<[Cell; 2]>);

impl Walk {
    /// Makes the next move. If that turns, it gives the line of the walk that has ended.
    fn go(&mut self, from: Cell, to: Cell) -> Option<[Cell; 2]> {
        let heading = |from: Cell, to: Cell| (to.row.cmp(&from.row), to.column.cmp(&from.column));
        if let Some([start, end]) = &mut self.0
            && heading(*start, *end) == heading(from, to)
        {
            *end = to;
            return None;
        }
        std::mem::replace(self, Self(Some([from, to]))).line()
    }

    /// Its ends, with the top left one first.
    fn line(&self) -> Option<[Cell; 2]> {
        self.0.map(|[start, end]| [start.min(end), start.max(end)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::tests::{room, steps};
    use crate::search::Control;

    #[test]
    fn a_path_takes_memory_only_for_what_is_new() {
        let board = room();
        let steps = steps(&board, &("rl".repeat(1000) + "drrU"));
        let within = |tracks: usize| {
            Tracks::of_steps(&board, &steps, &Budget::new(&Control::default(), None, tracks * TRACK_BYTES))
        };
        let tracks = within(5).unwrap();
        let walks = [[(2, 1), (2, 2)], [(2, 1), (3, 1)], [(3, 1), (3, 3)], [(2, 3), (3, 3)]];
        let walks = walks.map(|line| line.map(|(row, column)| Cell::new(row, column)));
        assert_eq!(tracks.walks, FxHashSet::from_iter(walks));
        assert_eq!(tracks.pushes, FxHashSet::from_iter([(Cell::new(2, 3), Direction::Up)]));
        assert_eq!(within(4).err(), Some(Error::OutOfMemory));
    }

    #[test]
    fn only_what_is_in_sight_is_kept() {
        let squirrel = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)].map(|(row, column)| Cell::new(row, column));
        let trails = Trails { squirrel: squirrel.to_vec(), pushes: vec![(0, squirrel[1], Direction::Right)] };
        let tracks = Tracks::within(&trails, [Cell::new(1, 1), Cell::new(2, 2)]);
        assert_eq!(tracks.walks, FxHashSet::from_iter([[squirrel[2], squirrel[4]], [squirrel[5], squirrel[4]]]));
        assert!(tracks.pushes.is_empty() && tracks.has_pushes);
    }
}
