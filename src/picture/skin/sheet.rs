//! Finding the tiles of a skin in a picture, and telling a skin from any other picture.

use std::ops::RangeInclusive;

use image::RgbaImage;

use super::SkinError;
use super::bitmap::{Bitmap, CLEAR, Pixel, difference, premultiplied};
use crate::grid::{Cell, Direction, Size};
use crate::picture::Palette;

pub(super) const COLUMNS: RangeInclusive<u32> = 4..=7;
const LEAST_ROWS: u32 = 4;
pub(super) const TILE_SIDES: RangeInclusive<u32> = 8..=512;
const MAGENTA: Pixel = [255, 0, 255, 255];
/// Pixels that differ by no more than this look alike, in spite of soft shadows and noise.
pub(super) const ALIKE: u8 = 20;
/// On a skin's own grid nearly all of the edges are clean, and on a photograph few.
const LEAST_CLEAN_EDGES: f32 = 0.6;

/// A picture, taken as a grid of tiles.
pub(super) struct Sheet<'a> {
    image: &'a RgbaImage,
    side: u32,
    /// The colour that stands for "transparent", if there is one.
    key: Option<Pixel>,
    /// The floor, and the target on it.
    pub(super) grounds: [Bitmap; 2],
}

impl<'a> Sheet<'a> {
    /// Of the grids that the picture's size allows, the one that fits its content best.
    pub(super) fn find(image: &'a RgbaImage) -> Result<Self, SkinError> {
        let (width, height) = image.dimensions();
        let fits = |side: &u32| TILE_SIDES.contains(side) && height % side == 0 && height / side >= LEAST_ROWS;
        let sides = COLUMNS.filter(|columns| width % columns == 0).map(|columns| width / columns).filter(fits);
        let mut sheets = sides.map(|side| Self::new(image, side)).peekable();
        sheets.peek().ok_or(SkinError::Size { width, height })?;
        let rated = sheets.filter(Self::has_distinct_tiles).map(|sheet| (sheet.clean_edges(), sheet));
        let best = rated.filter(|rated| rated.0 >= LEAST_CLEAN_EDGES).max_by(|one, other| one.0.total_cmp(&other.0));
        best.map(|(_, sheet)| sheet).ok_or(SkinError::Content)
    }

    fn new(image: &'a RgbaImage, side: u32) -> Self {
        let [red, green, blue] = Palette::LIGHT.floor.0;
        let plain = Bitmap::filled(Size::new(side as usize, side as usize), [red, green, blue, u8::MAX]);
        let mut sheet = Self { image, side, key: None, grounds: [plain.clone(), plain.clone()] };
        let floor = sheet.tile(0, 0).over(&plain);
        sheet.key = sheet.find_key(&floor);
        sheet.grounds = [floor.clone(), sheet.tile(0, 1).over(&floor)];
        sheet
    }

    /// A key surrounds the player, is no colour of the floor, and either is magenta or surrounds the box too.
    fn find_key(&self, floor: &Bitmap) -> Option<Pixel> {
        let (player, box_tile) = (self.tile(1, 0), self.tile(2, 0));
        let key = player.values()[0];
        let is_key = player.is_surrounded_by(key) && (key == MAGENTA || box_tile.is_surrounded_by(key));
        (is_key && floor.values().iter().all(|&pixel| difference(pixel, key) > ALIKE)).then_some(key)
    }

    pub(super) fn rows(&self) -> u32 {
        self.image.height() / self.side
    }

    pub(super) fn tile(&self, column: u32, row: u32) -> Bitmap {
        let tile = Bitmap::from_fn(self.grounds[0].size(), |cell| {
            let (x, y) = (column * self.side + cell.column as u32, row * self.side + cell.row as u32);
            premultiplied(self.image.get_pixel(x, y).0)
        });
        match self.key.filter(|&key| key == MAGENTA || tile.is_surrounded_by(key)) {
            Some(key) => tile.map(|&pixel| if pixel == key { CLEAR } else { pixel }),
            None => tile,
        }
    }

    /// A tile as it looks on the board: the second row on the target, and the others on the floor.
    pub(super) fn grounded(&self, column: u32, row: u32) -> Bitmap {
        self.tile(column, row).over(&self.grounds[usize::from(row == 1 && column > 0)])
    }

    /// Whether a level drawn with these tiles could be read.
    fn has_distinct_tiles(&self) -> bool {
        let [floor, target] = &self.grounds;
        let stands_out = |one: &Bitmap, other: &Bitmap| one.middle().share_unlike(&other.middle(), ALIKE) >= 0.15;
        let has_things = [(0, floor), (1, target)]
            .into_iter()
            .all(|(row, ground)| [1, 2].into_iter().all(|column| stands_out(&self.grounded(column, row), ground)));
        has_things
            && stands_out(&self.grounded(1, 0), &self.grounded(2, 0))
            && target.share_unlike(floor, ALIKE / 2) > 0.0
            && [(0, 2), (1, 2), (0, 3)]
                .into_iter()
                .all(|(column, row)| self.grounded(column, row).share_unlike(floor, ALIKE / 2) >= 0.1)
    }

    /// The share of the edges of the players and boxes at which the drawing ends: bare ground shows there, or the
    /// next tile begins abruptly. A photograph runs on across them.
    fn clean_edges(&self) -> f32 {
        let (mut clean, mut all) = (0, 0);
        for (column, row) in [(1, 0), (2, 0), (1, 1), (2, 1)] {
            let tile = self.grounded(column, row);
            for side in Direction::ALL {
                let Some(next) = Size::new(4, 4).step(Cell::new(row as usize, column as usize), side) else { continue };
                let beyond = self.grounded(next.column as u32, next.row as u32).edge(side.opposite());
                let (edge, grounds) = (tile.edge(side), self.grounds.each_ref().map(|ground| ground.edge(side)));
                let is_clean = |&place: &usize| {
                    let grain = [&edge, &beyond].map(|line| difference(line[place], line[place - 1]));
                    let step = difference(edge[place], beyond[place]);
                    grounds.iter().any(|ground| difference(ground[place], edge[place]) <= ALIKE)
                        || step > ALIKE / 2 && step / 2 > grain[0].max(grain[1])
                };
                clean += (1..edge.len()).filter(is_clean).count();
                all += edge.len() - 1;
            }
        }
        clean as f32 / all as f32
    }
}
