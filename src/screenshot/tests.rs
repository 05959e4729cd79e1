//! Pictures made here from invented artwork, and our own exports.

use std::borrow::Cow;
use std::io::Cursor;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{Rgb, RgbImage, RgbaImage, imageops};

use super::*;
use crate::builtin::builtin;
use crate::grid::{Cell, Size};
use crate::picture::{Page, Palette, Panel, Style};
use crate::puzzle::{Board, Square, inside};
use crate::solver::{Objective, Options, Outcome, solve_within};

const TILE: u32 = 40;

/// Colours and shapes for each thing, drawn by lot.
struct Artwork {
    /// Outside, wall, floor, target, box, box on a target, player.
    inks: [[u8; 3]; 7],
    has_bricks: bool,
    has_round_boxes: bool,
    has_cross: bool,
}

impl Artwork {
    fn random(random: &mut Rng) -> Self {
        let mut inks = [
            [20, 30, 70],
            [170, 70, 50],
            [205, 200, 185],
            [40, 150, 60],
            [230, 170, 30],
            [120, 60, 170],
            [30, 110, 230],
        ];
        random.shuffle(&mut inks);
        Self { inks, has_bricks: random.bool(), has_round_boxes: random.bool(), has_cross: random.bool() }
    }

    /// `x` and `y` run from -1 to 1 across the cell.
    fn colour(&self, square: Square, [x, y]: [f32; 2]) -> [u8; 3] {
        let [_, wall, floor, target, loose, placed, player] = self.inks;
        let shaded = |ink: [u8; 3], is_dark: bool| ink.map(|channel| if is_dark { channel / 3 * 2 } else { channel });
        let from_middle = if self.has_round_boxes { x.hypot(y) } else { x.abs().max(y.abs()) };
        let is_joint = y.abs() < 0.08 || y.abs() > 0.92 || (x - y.signum() / 2.0).abs() < 0.08;
        let is_mark =
            x.hypot(y) < 0.45 && if self.has_cross { (x.abs() - y.abs()).abs() < 0.14 } else { x.hypot(y) > 0.25 };
        match square {
            _ if square.has(Square::WALL) => shaded(wall, if self.has_bricks { is_joint } else { x.max(y) > 0.85 }),
            _ if square.has(Square::BOX) && from_middle < 0.82 => {
                shaded(if square.has(Square::TARGET) { placed } else { loose }, from_middle > 0.65)
            }
            _ if square.has(Square::SQUIRREL)
                && (x.hypot(y + 0.55) < 0.3 || x.abs() < 0.45 && (-0.3..0.85).contains(&y)) =>
            {
                shaded(player, y > 0.3)
            }
            _ if square.has(Square::TARGET) && is_mark => target,
            _ => floor,
        }
    }

    /// With an uneven margin.
    fn draw(&self, board: &Board) -> RgbImage {
        let (squares, floor, size) = (board.squares().unwrap(), inside(board), board.size());
        RgbImage::from_fn(size.width as u32 * TILE + 130, size.height as u32 * TILE + 110, |x, y| {
            let [x, y] = [x.wrapping_sub(53), y.wrapping_sub(67)];
            let cell = Cell::new((y / TILE) as usize, (x / TILE) as usize);
            let square = squares.get(cell).filter(|square| square.has(Square::WALL) || floor[cell]);
            let place = [x, y].map(|place| ((place % TILE) as f32 + 0.5) / TILE as f32 * 2.0 - 1.0);
            Rgb(square.map_or(self.inks[0], |&square| self.colour(square, place)))
        })
    }
}

/// `board` in artwork that is none of ours.
pub(crate) fn foreign_picture(board: &Board) -> RgbImage {
    Artwork::random(&mut Rng::with_seed(1)).draw(board)
}

fn scaled(image: &RgbImage, factor: f32) -> RgbImage {
    let [width, height] = [image.width(), image.height()].map(|side| (side as f32 * factor) as u32);
    imageops::resize(image, width, height, FilterType::Triangle)
}

fn as_jpeg(image: &RgbImage) -> RgbImage {
    let mut bytes = Cursor::new(Vec::new());
    JpegEncoder::new_with_quality(&mut bytes, 75).encode_image(image).unwrap();
    image::load_from_memory(bytes.get_ref()).unwrap().into_rgb8()
}

fn exported(board: &Board, palette: &Palette, cell_px: Option<u16>, with_path: bool) -> RgbImage {
    let (budget, mut panel) = (Budget::unlimited(), Panel::new(Cow::Borrowed(board)));
    if with_path {
        let options = Options { objective: Objective::Pushes, threads: 1, ..Options::default() };
        let outcome = solve_within(&board.check().unwrap(), &options, &budget).outcome;
        if let Outcome::Solved { steps, .. } = outcome {
            panel.add_path(&steps, &budget).unwrap();
        }
    }
    let pixels = Page::new(Style { palette, skin: None, cell_px }, "", vec![panel]).pixels(&budget).unwrap();
    opaque(RgbaImage::from_raw(pixels.width(), pixels.height(), pixels.take()).unwrap())
}

fn built_in(collection: usize) -> impl Iterator<Item = Board> {
    builtin().swap_remove(collection).levels.into_iter().map(|level| level.board)
}

fn read_freely(image: &RgbImage) -> Result<Reading, Error> {
    read(image, &Budget::unlimited())
}

#[test]
fn levels_are_read_in_unknown_artwork_at_any_scale_and_through_jpeg() {
    let (mut random, mut sure) = (Rng::with_seed(7), 0);
    for (number, board) in built_in(0).enumerate() {
        let image = scaled(&Artwork::random(&mut random).draw(&board), 0.5 + random.f32());
        let image = if number % 3 == 0 { as_jpeg(&image) } else { image };
        let reading = read_freely(&image).unwrap();
        // This artwork says little of which is the box.
        let mut swapped = reading.clone();
        swapped.swap();
        assert!(reading.board() == board || reading.may_be_swapped && swapped.board() == board, "level {number}");
        sure += usize::from(reading.is_sure);
    }
    assert!(2 * sure > built_in(0).count(), "{sure}");
}

#[test]
fn our_own_exports_read_back_exactly() {
    let half_drawn = Board::sokoban("#####  |#@ $## |#  $ .#|#######");
    for (number, board) in built_in(0).chain(built_in(1)).chain([half_drawn]).enumerate() {
        for palette in [&Palette::LIGHT, &Palette::DARK] {
            let (cell_px, with_path) =
                ([None, Some(24), Some(21), Some(11), Some(33)][number % 5], number % 2 == 0 && board.check().is_ok());
            let reading = read_freely(&exported(&board, palette, cell_px, with_path)).unwrap();
            assert_eq!((reading.board(), reading.is_sure), (board.clone(), true), "level {number}");
        }
    }
}

#[test]
fn paths_that_cross_on_small_cells_are_not_taken_for_things() {
    for (number, board) in built_in(0).enumerate().skip(8) {
        for (cell_px, palette) in (8..=13).flat_map(|cell_px| [(cell_px, &Palette::LIGHT), (cell_px, &Palette::DARK)]) {
            let reading = read_freely(&exported(&board, palette, Some(cell_px), true)).unwrap();
            assert_eq!(reading.board(), board, "level {number} at {cell_px}");
        }
    }
}

/// In plain colours, with `~` for a box that is drawn like any other though it stands on a target.
fn flat_picture(rows: &str) -> RgbImage {
    let rows = Vec::from_iter(rows.split('|').map(str::as_bytes));
    RgbImage::from_fn(rows[0].len() as u32 * TILE, rows.len() as u32 * TILE, |x, y| {
        Rgb(match rows[(y / TILE) as usize][(x / TILE) as usize] {
            b'#' => [60, 60, 60],
            b'$' | b'~' => [40, 90, 220],
            b'.' => [40, 200, 120],
            b'@' => [220, 40, 160],
            _ => [235, 235, 235],
        })
    })
}

#[test]
fn it_is_not_sure_where_nothing_tells_boxes_from_targets() {
    let open =
        read_freely(&flat_picture("#########|#       #|#  $ .  #|#   @ # #|#  $ .  #|#       #|#########")).unwrap();
    assert!(open.may_be_swapped && !open.is_sure);
    let rows = "#########|#..   # #|#. $  $ #|#   @   #|##  $ # #|#       #|#########";
    let cornered = read_freely(&flat_picture(rows)).unwrap();
    assert_eq!((cornered.board(), cornered.is_sure), (Board::sokoban(rows), true));
}

#[test]
fn it_is_not_sure_of_a_target_that_it_cannot_see_or_of_a_wall_beyond_the_picture() {
    let hidden = flat_picture("#########|#..   # #|#  $  $ #|#   @   #|##  ~ # #|#       #|#########");
    assert!(!read_freely(&hidden).unwrap().is_sure);
    let cut = flat_picture("#########|#..   # #|#. $  $ #|#   @   #|##  $ # #|###  ####");
    assert!(!read_freely(&cut).is_ok_and(|reading| reading.is_sure));
}

#[test]
fn a_picture_with_no_level_gives_none_that_is_sure() {
    let mut random = Rng::with_seed(3);
    let blank = [RgbImage::new(1, 1), RgbImage::new(3, 900), RgbImage::from_pixel(300, 200, Rgb([90; 3]))];
    for picture in blank {
        assert_eq!(read_freely(&picture), Err(Cause::NoLevelInImage.into()), "{:?}", picture.dimensions());
    }
    let patterned = [
        RgbImage::from_fn(300, 200, |_, _| Rgb([(); 3].map(|()| random.u8(..)))),
        RgbImage::from_fn(150, 100, |_, _| Rgb([(); 3].map(|()| random.u8(..)))),
        RgbImage::from_fn(300, 200, |x, y| Rgb([x as u8, y as u8, (x * y / 200) as u8])),
        RgbImage::from_fn(320, 320, |x, y| Rgb([255 * ((x / 32 + y / 32) % 2) as u8; 3])),
    ];
    for picture in patterned {
        assert!(!read_freely(&picture).is_ok_and(|reading| reading.is_sure), "{:?}", picture.dimensions());
    }
}

#[test]
fn a_grid_that_is_given_roughly_is_read_and_a_group_is_corrected_at_once() {
    let board = Board::sokoban("#######|#.   .#|# $ $ #|#  @  #|#     #|#######");
    let lattice = Lattice::between([[54.0, 66.0], [334.0, 308.0]], Size::new(7, 6));
    let mut reading = read_on(&foreign_picture(&board), Kind::Sokoban, lattice, &Budget::unlimited()).unwrap();
    assert_eq!(reading.board(), board);
    reading.correct(Cell::new(2, 2), Square::WALL, false);
    reading.correct(Cell::new(1, 1), Square::BOX, true);
    assert_eq!(reading.board(), Board::sokoban("#######|#$   .#|# # # #|#  @  #|#     #|#######"));
}

#[test]
fn the_limits_end_the_reading() {
    let (image, control) = (foreign_picture(&built_in(0).next().unwrap()), Default::default());
    assert_eq!(read(&image, &Budget::new(&control, None, 1 << 20)), Err(Cause::OutOfMemory.into()));
    assert_eq!(
        read(&image, &Budget::new(&control, Some(Default::default()), 1 << 30)),
        Err(Cause::ImageTimedOut.into())
    );
}
