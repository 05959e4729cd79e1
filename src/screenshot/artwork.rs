//! Reads a level in our own artwork, which needs no rules: it may be half drawn, or lie under a path or an overlay.

use std::array::from_fn;

use image::RgbImage;

use super::lattice::{Bounds, include};
use super::tiled::squared_distance;
use super::{Lattice, ReadCell, Reading};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::picture::{Palette, Point, Rgb, Shape, TINY_PX, rasterise, square_shapes};
use crate::puzzle::{Kind, MAX_SIDE, Square};
use crate::search::{Budget, Stop};

/// The most samples along a cell's side.
const SAMPLES: usize = 12;
/// A cell that is this far from its template, in levels of a channel, is doubted.
const DOUBTED_MISFIT: f32 = 14.0;
/// How many cells away from the rest a wall may stand, and be part of the level.
const WIDEST_GAP: usize = 3;
/// The width of a maze's frame, in cells.
const MAZE_RIM: f32 = 0.2;

fn is_near(pixel: [u8; 3], Rgb(colour): Rgb, most: u8) -> bool {
    (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= most)
}

fn is_wall_colour(pixel: [u8; 3], palette: &Palette) -> bool {
    let [top, shadow] = [palette.wall, palette.wall_shadow].map(|colour| f32::from(colour.0[1]));
    let shade = ((top - f32::from(pixel[1])) / (top - shadow)).clamp(0.0, 1.0);
    is_near(pixel, palette.wall.mixed(palette.wall_shadow, shade), 7)
}

/// The mean of `value` over each of `count`² parts of a square.
fn sample<const N: usize>(
    corner: [f32; 2],
    side: f32,
    count: usize,
    value: impl Fn(u32, u32) -> [u8; N],
) -> Vec<[f32; N]> {
    let span = |axis: usize, part: usize| {
        let [from, to] = [part, part + 1]
            .map(|line| (corner[axis].round() + side.round() * line as f32 / count as f32).round() as u32);
        (from..to.max(from + 1)).step_by((to - from) as usize / 8 + 1)
    };
    let mean = |part: Cell| {
        let (mut sums, mut pixels) = ([0.0; N], 0.0);
        for pixel in span(1, part.row).flat_map(|y| span(0, part.column).map(move |x| (x, y))).map(|(x, y)| value(x, y))
        {
            (sums, pixels) = (from_fn(|channel| sums[channel] + f32::from(pixel[channel])), pixels + 1.0);
        }
        sums.map(|sum| sum / pixels)
    };
    Size::new(count, count).cells().map(mean).collect()
}

/// Each square that can be drawn, as premultiplied RGBA samples.
fn templates(kind: Kind, palette: &Palette, pitch: f32, count: usize) -> Vec<(Square, Vec<[f32; 4]>)> {
    let side = pitch.round().min(96.0);
    let draw = |square: Square, facing: Direction, is_export: bool| {
        let mut samples = vec![[0.0; 4]; count * count];
        for shape in square_shapes(square, kind, Some(facing), Point { x: 0.5, y: 0.5 }) {
            let Shape::Stamp { stamp, side: scale, .. } = shape else { continue };
            // An export draws it at an even size, around the nearest corner between pixels.
            let (size, centre) = match is_export {
                true => (2.0 * (side * scale / 2.0).round().max(1.0), (side / 2.0).ceil()),
                false => ((side * scale).round(), side / 2.0),
            };
            let pixmap = rasterise(stamp, size as u32);
            let pixel = |x, y| {
                pixmap.pixel(x, y).map_or([0; 4], |pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
            };
            for (under, over) in samples.iter_mut().zip(sample([size / 2.0 - centre; 2], side, count, pixel)) {
                *under = from_fn(|channel| over[channel] + under[channel] * (1.0 - over[3] / 255.0));
            }
        }
        (square, samples)
    };
    let still = [Square::FLOOR, Square::TARGET, Square::BOX, Square::BOX | Square::TARGET];
    let mut templates = Vec::new();
    for &is_export in &[true, false][..1 + side as usize % 2] {
        let still = &still[..if kind.has_boxes() { 4 } else { 2 }];
        templates.extend(still.iter().map(|&square| draw(square, Direction::Right, is_export)));
        for facing in Direction::ALL {
            let squares = [Square::SQUIRREL, Square::SQUIRREL | Square::TARGET];
            templates.extend(squares.map(|square| draw(square, facing, is_export)));
        }
    }
    // On small cells a target is a dot.
    let (radius, [red, green, blue]) = ((2.0 / pitch).max(0.25), palette.good.0);
    let dot = |x: u32, y: u32| {
        let is_inside = radius >= 0.5 || (x as f32 / 95.0 - 0.5).hypot(y as f32 / 95.0 - 0.5) < radius;
        if is_inside { [red, green, blue, 255] } else { [0; 4] }
    };
    templates.push((Square::TARGET, sample([0.0; 2], 96.0, count, dot)));
    templates
}

struct Reader<'a> {
    image: &'a RgbImage,
    palette: &'a Palette,
    kind: Kind,
    lattice: Lattice,
}

impl Reader<'_> {
    fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.image.get_pixel_checked(x, y).map_or(self.palette.backdrop.0, |pixel| pixel.0)
    }

    /// The colour at these shares of a cell's width and height.
    fn colour_at(&self, cell: Cell, shares: [f32; 2]) -> [u8; 3] {
        let [x, y] = [0, 1].map(|axis| self.lattice.corner(cell)[axis] + shares[axis] * self.lattice.pitch[axis]);
        self.pixel(x as u32, y as u32)
    }

    /// By the cell's rim, which marks leave free. `None` if it is partly wall.
    fn is_wall(&self, cell: Cell) -> Option<bool> {
        let rim =
            [0.12, 0.37, 0.63].into_iter().flat_map(|at| [[at, 0.12], [0.88, at], [1.0 - at, 0.88], [0.12, 1.0 - at]]);
        match rim.filter(|&shares| is_wall_colour(self.colour_at(cell, shares), self.palette)).count() {
            0..=2 => Some(false),
            9.. => Some(true),
            _ => None,
        }
    }

    fn fits_walls(&self) -> bool {
        let size = self.lattice.size;
        size.cells().filter(|&cell| self.is_wall(cell).is_none()).nth(size.area() / 25).is_none()
    }

    /// The template that is nearest to `cell`, and how far it is.
    fn things(&self, cell: Cell, templates: &[(Square, Vec<[f32; 4]>)], count: usize) -> (Square, f32) {
        let samples = sample(self.lattice.corner(cell), self.lattice.pitch[0], count, |x, y| self.pixel(x, y));
        // An overlay may tint the floor. On small cells the things cover the corners too.
        let mut corners =
            [[0.07, 0.07], [0.93, 0.07], [0.07, 0.93], [0.93, 0.93]].map(|shares| self.colour_at(cell, shares));
        corners.sort_unstable_by_key(|colour| colour[1]);
        let Palette { floor, floor_alternate, backdrop, wall, box_path, squirrel_path, .. } = *self.palette;
        let grounds =
            if count < SAMPLES { vec![floor.0, floor_alternate.0, backdrop.0, wall.0] } else { vec![corners[2]] };
        // The path's colour, the most of a cell that it covers, and how much of its difference from the ground counts.
        // On small cells it is one broad line, which may cross itself.
        let (path, most_covered, weight) =
            if count < SAMPLES { (squirrel_path, 0.8, 0.001) } else { (box_path, 0.45, 0.02) };
        let path = path.0.map(f32::from);
        let misfit = |template: &[[f32; 4]], ground: [f32; 3]| {
            let at_sample = |(seen, drawn): (&[f32; 3], &[f32; 4])| {
                let over =
                    |under: [f32; 3]| from_fn(|channel| drawn[channel] + under[channel] * (1.0 - drawn[3] / 255.0));
                let (bare, covered): ([f32; 3], [f32; 3]) = (over(ground), over(path));
                // A path may cover any share of the ground here.
                let along = (0..3).map(|channel| (seen[channel] - bare[channel]) * (covered[channel] - bare[channel]));
                let share = (along.sum::<f32>() / (squared_distance(bare, covered) + 1.0)).clamp(0.0, 1.0);
                let nearest = from_fn(|channel| bare[channel] + share * (covered[channel] - bare[channel]));
                [
                    (squared_distance(*seen, nearest) + weight * squared_distance(*seen, bare)) / 3.0,
                    share * (1.0 - drawn[3] / 255.0),
                ]
            };
            let sums = samples
                .iter()
                .zip(template)
                .map(at_sample)
                .fold([0.0; 2], |sums, terms| from_fn(|at| sums[at] + terms[at]));
            let [error, covered] = sums.map(|sum| sum / samples.len() as f32);
            // A box has about the path's colour, and is told from it by its size.
            error.sqrt() + 100.0 * (covered - most_covered).max(0.0)
        };
        let mut best = (Square::FLOOR, f32::MAX);
        for (square, template) in templates {
            for ground in &grounds {
                let misfit = misfit(template, ground.map(f32::from));
                if misfit < best.1 {
                    best = (*square, misfit);
                }
            }
            if best.1 < 1.0 {
                break;
            }
        }
        best
    }

    /// `None` unless the squirrel or a box is there as we draw it. With the mean misfit of the open cells.
    fn read(&self, budget: &Budget) -> Result<Option<(Reading, f32)>, Stop> {
        let count = (self.lattice.pitch[0].round() as usize).clamp(1, SAMPLES);
        let templates = templates(self.kind, self.palette, self.lattice.pitch[0], count);
        let mut cells = Grid::filled(self.lattice.size, ReadCell::default());
        let (mut total, mut open, mut is_ours) = (0.0, 0.0, false);
        for cell in self.lattice.size.cells() {
            budget.check()?;
            let is_wall = self.is_wall(cell);
            let (things, misfit) = match is_wall {
                Some(true) if self.kind.has_boxes() => (Square::FLOOR, 0.0),
                _ => self.things(cell, &templates, count),
            };
            let square = if is_wall == Some(true) { things | Square::WALL } else { things };
            let is_doubted = is_wall.is_none() || misfit > DOUBTED_MISFIT && is_wall == Some(false);
            cells[cell] =
                ReadCell { square, group: usize::from(square.bits()) + 16 * usize::from(is_doubted), is_doubted };
            (total, open) = (total + misfit, open + f32::from(is_wall != Some(true)));
            is_ours |= things != Square::FLOOR && !is_doubted;
        }
        let is_sure = !cells.values().iter().any(|cell| cell.is_doubted);
        Ok(is_ours.then_some((
            Reading { kind: self.kind, lattice: self.lattice, cells, may_be_swapped: false, is_sure },
            total / open,
        )))
    }

    /// Takes in the walls that stand apart, as decoration.
    fn widen(&mut self) {
        loop {
            let size = self.lattice.size;
            let wider = Reader { lattice: self.lattice.padded(WIDEST_GAP), ..*self };
            let mut bounds = Some([
                Cell::new(WIDEST_GAP, WIDEST_GAP),
                Cell::new(size.height + WIDEST_GAP - 1, size.width + WIDEST_GAP - 1),
            ]);
            let is_in_picture = |&cell: &Cell| wider.lattice.corner(cell).iter().all(|&place| place > -1.0);
            let walls =
                wider.lattice.size.cells().filter(is_in_picture).filter(|&cell| wider.is_wall(cell) == Some(true));
            walls.for_each(|cell| include(&mut bounds, cell));
            self.lattice = bounds.map_or(self.lattice, |bounds| wider.lattice.part(bounds));
            if self.lattice.size == size {
                return;
            }
        }
    }
}

/// The largest stretch of a palette's walls and floor.
#[derive(Default)]
struct Stretch {
    bounds: Bounds,
    pixels: usize,
    floor_pixels: usize,
}

impl Stretch {
    /// `None` if it is too small to be a board, or if only the colour of the walls speaks for that.
    fn largest(image: &RgbImage, palette: &Palette) -> Option<Self> {
        let pixel = |cell: Cell| image[(cell.column as u32, cell.row as u32)].0;
        let is_floor = |pixel| is_near(pixel, palette.floor, 3) || is_near(pixel, palette.floor_alternate, 3);
        let size = Size::new(image.width() as usize, image.height() as usize);
        let mask = Grid::from_fn(size, |cell| is_floor(pixel(cell)) || is_wall_colour(pixel(cell), palette));
        let stretches = mask.fold_pieces(|stretch: &mut Self, cell| {
            include(&mut stretch.bounds, cell);
            stretch.pixels += 1;
            stretch.floor_pixels += usize::from(is_floor(pixel(cell)));
        });
        let largest = stretches.max_by_key(|stretch| stretch.pixels)?;
        let outside = size.shifted(largest.bounds?[0], (-1, -1));
        let is_on_backdrop = outside.is_some_and(|cell| is_near(pixel(cell), palette.backdrop, 1));
        let has_floor = 20 * largest.floor_pixels > largest.pixels;
        (largest.pixels > size.area() / 400 && (has_floor || is_on_backdrop)).then_some(largest)
    }
}

/// `None` if the picture shows no board of ours.
pub(super) fn find(image: &RgbImage, budget: &Budget) -> Result<Option<Reading>, Stop> {
    let _memory = budget.lease(image.len() / 3)?;
    let mut stretches = Vec::new();
    for palette in [&Palette::LIGHT, &Palette::DARK] {
        budget.check()?;
        stretches.extend(Stretch::largest(image, palette).map(|stretch| (palette, stretch)));
    }
    let largest = stretches.into_iter().max_by_key(|(_, stretch)| stretch.pixels);
    let Some((palette, Stretch { bounds: Some([first, last]), .. })) = largest else { return Ok(None) };
    let [from, to] =
        [[first.column, first.row], [last.column + 1, last.row + 1]].map(|corner| corner.map(|place| place as f32));
    let [width, height] = [0, 1].map(|axis| to[axis] - from[axis]);
    let mut best: Option<(Reader, f32)> = None;
    for (columns, kind) in (1..=MAX_SIDE).flat_map(|columns| [(columns, Kind::Sokoban), (columns, Kind::Maze)]) {
        let rim_cells = if kind == Kind::Maze { MAZE_RIM } else { 0.0 };
        let rim = (rim_cells * width / (columns as f32 + 2.0 * rim_cells)).round();
        let pitch = (width - 2.0 * rim) / columns as f32;
        let size = Size::new(columns, ((height - 2.0 * rim) / pitch).round() as usize);
        // Once a grid fits, only one of about its size can fit better.
        if pitch < 1.0
            || best
                .as_ref()
                .is_some_and(|(best, misfit)| *misfit < DOUBTED_MISFIT && 3 * best.lattice.size.width < 2 * columns)
        {
            break;
        }
        let lattice = Lattice::between([from.map(|place| place + rim), to.map(|place| place - rim)], size);
        let reader = Reader { image, palette, kind, lattice };
        let is_square = (size.height as f32 * pitch + 2.0 * rim - height).abs() < 1.5 + height / width;
        // Nearly any grid of tiny cells fits the walls, and we draw those only with a whole number of pixels.
        let is_drawn = pitch >= TINY_PX || (pitch.round() * columns as f32 + 2.0 * rim - width).abs() < 0.5;
        if is_square && is_drawn && (1..=MAX_SIDE).contains(&size.height) && reader.fits_walls() {
            let _memory = budget.lease(2 * size.area() * size_of::<ReadCell>())?;
            let misfit = reader.read(budget)?.map_or(f32::MAX, |(_, misfit)| misfit);
            if misfit < best.as_ref().map_or(2.0 * DOUBTED_MISFIT, |best| best.1) {
                best = Some((reader, misfit));
            }
        }
    }
    let Some((mut reader, _)) = best else { return Ok(None) };
    if reader.kind.has_boxes() {
        reader.widen();
    }
    Ok(reader.read(budget)?.map(|(reading, _)| reading))
}

/// Reads the cells of `lattice`, if they are in our artwork.
pub(super) fn read_on(
    image: &RgbImage,
    kind: Kind,
    lattice: Lattice,
    budget: &Budget,
) -> Result<Option<Reading>, Stop> {
    for palette in [&Palette::LIGHT, &Palette::DARK] {
        let reader = Reader { image, palette, kind, lattice };
        if lattice.size.cells().any(|cell| reader.is_wall(cell) == Some(true))
            && reader.fits_walls()
            && let Some((reading, ..DOUBTED_MISFIT)) = reader.read(budget)?
        {
            return Ok(Some(reading));
        }
    }
    Ok(None)
}
