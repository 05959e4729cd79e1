//! GIFs: moves played on a board, and one page after another.

use super::gif_writer::{FRAME_DELAY, GifWriter};
use super::page::{Place, Scale, Surface};
use super::raster::Raster;
use super::{Block, Error, Motion, Page, Piece, Point, Pose, Scene, Shape, Sprite, Stamp, Style, Tracks, replay};
use crate::grid::{Cell, Direction, Size};
use crate::puzzle::{Puzzle, Square, Step};
use crate::search::{Budget, Stop};

const SCALE: Scale = Scale { largest_cell_px: 48, longest_side_px: 1000 };
/// A longer solution gets fewer frames a move, and then several moves a frame.
pub(super) const MOST_FRAMES: usize = 1200;
const MOST_FRAMES_A_MOVE: usize = 4;
/// A push changes the squirrel's cell and the next two.
const MOST_CELLS_A_MOVE: usize = 3;

impl Page<'_> {
    /// A GIF of `steps` played on the first board.
    pub(crate) fn gif(&self, steps: &[Step], budget: &Budget) -> Result<Vec<u8>, Error> {
        let (layout, panel, style) = (self.lay_out(SCALE)?, &self.panels[0], self.style);
        let start = replay(&panel.board, steps, budget, |_, _, _| Ok(()))?;
        let place = layout.first_place();
        let mut ground = Raster::new(layout.size, style, budget)?;
        self.paint_words(&layout, &mut ground)?;
        let view = Raster::new(Size::new(place.cell_px, place.cell_px), style, budget)?;
        let sampler = sampler(&start, style, budget)?;
        Ok(panel.with_scene(style, place.cell_px, budget, |scene| {
            ground.paint(place, scene.ground())?;
            let gif = GifWriter::new(&ground.pixmap, &sampler.pixmap, style.palette, budget)?;
            play(Frames { scene, place, ground, view, gif }, &start, steps, budget)
        })?)
    }
}

/// Which of the depths up to `deepest` get a frame, evenly spread. Each is drawn whole, so a large board gets fewer.
pub(crate) fn frames_of_wave(deepest: usize, board: Size) -> impl Iterator<Item = usize> {
    let steps = deepest.min((8_000_000 / board.area().max(1)).clamp(12, 200));
    (0..=steps).map(move |frame| frame * deepest / steps.max(1))
}

/// A GIF of `pages` in turn, in at most about ten seconds. There is at least one, and all have boards of one size.
pub(crate) fn flip_book(pages: &[Page], budget: &Budget) -> Result<Vec<u8>, Error> {
    let fullest = pages.iter().max_by_key(|page| (page.panels.len(), page.heading.len())).ok_or(Error::NoBoard)?;
    let layout = fullest.lay_out(SCALE)?;
    let (mut raster, sampler) = (pages[0].raster(&layout, budget)?, fullest.raster(&layout, budget)?);
    let mut gif = GifWriter::new(&raster.pixmap, &sampler.pixmap, fullest.style.palette, budget)?;
    gif.delay = ((1000 / pages.len()) as u16).clamp(FRAME_DELAY, if fullest.panels.len() > 1 { 80 } else { 25 });
    gif.end_frame()?;
    for page in &pages[1..] {
        raster.clear();
        page.paint(&layout, &mut raster, budget)?;
        gif.paste(&raster.pixmap, [0, 0])?;
        gif.end_frame()?;
    }
    Ok(gif.finish())
}

/// Only the cells that a move touches are drawn again. `steps` must be legal from `start`.
fn play(mut frames: Frames, start: &Puzzle, steps: &[Step], budget: &Budget) -> Result<Vec<u8>, Stop> {
    let (size, kind, scene) = (start.board().size(), start.kind(), frames.scene);
    let is_occupied =
        |cell: Cell| start.board().squares().is_none_or(|grid| grid[cell].without(Square::WALL) != Square::FLOOR);
    frames.add(scene.pose, size.cells().filter(|&cell| is_occupied(cell) || (scene.mark)(cell).is_some()))?;

    let (mut position, mut facing) = (start.clone(), scene.pose.facing);
    let frames_a_move = (MOST_FRAMES / steps.len().max(1)).clamp(1, MOST_FRAMES_A_MOVE);
    let moves_a_frame = steps.len().div_ceil(MOST_FRAMES).max(1);
    let _memory = budget.lease(moves_a_frame * MOST_CELLS_A_MOVE * size_of::<Cell>())?;
    let mut touched = Vec::with_capacity(moves_a_frame * MOST_CELLS_A_MOVE);
    for batch in steps.chunks(moves_a_frame) {
        for &Step { direction: heading, .. } in batch {
            let from = position.mover();
            let to = size.step(from, heading).expect("the moves were replayed");
            let is_push = position.board().squares().is_some_and(|grid| grid[to].has(Square::BOX));
            let beyond = if is_push { size.step(to, heading) } else { None };
            let cells = [from, to].into_iter().chain(beyond);
            facing = Some(heading);
            for frame in 1..frames_a_move {
                let progress = frame as f32 / frames_a_move as f32;
                let motion = Motion { from, heading, moved_box: is_push.then_some(to), progress };
                frames.add(Pose { board: position.board(), facing, motion: Some(motion) }, cells.clone())?;
            }
            // A maze's squirrel may be a few pixels wide, so it leaves its path behind.
            if kind.has_walls() && !kind.has_boxes() {
                let tracks = Tracks::of_move(from, to);
                frames.ground.paint(frames.place, Scene { tracks: Some(&tracks), ..*scene }.paths())?;
            }
            position.step(heading);
            touched.extend(cells);
        }
        touched.sort_unstable();
        touched.dedup();
        frames.add(Pose { board: position.board(), facing, motion: None }, touched.drain(..))?;
    }
    Ok(frames.gif.finish())
}

/// Every piece on floor, and a path: what the colours of the GIF are chosen from, beside the ground.
fn sampler<'a>(start: &Puzzle, style: Style<'a>, budget: &'a Budget) -> Result<Raster<'a>, Error> {
    let (palette, line) = (style.palette, [Cell::default(), Cell::new(0, 9)]);
    let place = Place { top_left: [0, 0], cell_px: SCALE.largest_cell_px };
    let mut sampler = Raster::new(Size::new(10 * place.cell_px, 2 * place.cell_px), style, budget)?;
    let path = Shape::Dots { line, a_cell: 4, radius: 0.1, colour: palette.squirrel_path };
    sampler.paint(place, [Shape::Floor(Block::of_cells(line)), path].into_iter())?;
    let things = [false, true].map(|on_target| [Piece::Box { on_target }, Piece::Player { on_target, facing: None }]);
    let pieces = things.into_iter().flatten().chain(Direction::ALL.map(Piece::MovingPlayer));
    let pieces = pieces.enumerate().map(|(column, piece)| Shape::Piece(piece, Point::centre_of(Cell::new(1, column))));
    sampler.paint(place, pieces.filter(|_| style.skin.is_some()))?;
    let sprites = Direction::ALL.map(Sprite::Squirrel).into_iter().chain([
        Sprite::Box,
        Sprite::BoxOnTarget,
        start.kind().target_sprite(),
    ]);
    for (column, stamp) in sprites.map(Stamp::Sprite).chain([Stamp::Figure(None, 8, palette.tile_text); 2]).enumerate()
    {
        let centre = Point::centre_of(Cell::new(0, column));
        let tile = column
            .checked_sub(7)
            .map(|index| Block::square(centre, 1.0).filled([palette.tile, palette.tile_home][index]));
        sampler.paint(place, tile.into_iter().chain([Shape::Stamp { stamp, centre, side: 1.0 }]))?;
    }
    Ok(sampler)
}

struct Frames<'a> {
    scene: &'a Scene<'a>,
    place: Place,
    ground: Raster<'a>,
    /// One cell, where each is put together in turn.
    view: Raster<'a>,
    gif: GifWriter<'a>,
}

impl Frames<'_> {
    /// Adds a frame of `pose`, which differs from the last in `cells` only.
    fn add(&mut self, pose: Pose, cells: impl Iterator<Item = Cell>) -> Result<(), Stop> {
        for cell in cells {
            let corner = self.place.pixel(Block::of_cells([cell; 2]).top_left).map(|pixels| pixels as usize);
            let top_left = [0, 1].map(|axis| self.place.top_left[axis] - corner[axis] as isize);
            self.view.copy_from(&self.ground, corner);
            let scene = Scene { pose, visible: [cell; 2], ..*self.scene };
            self.view.paint(Place { top_left, ..self.place }, scene.above_ground())?;
            self.gif.paste(&self.view.pixmap, corner)?;
        }
        self.gif.end_frame()
    }
}
