//! Other people's artwork, in the sheet layout that YASC and JSoko share. `docs/formats.md` shows the layout.

mod bitmap;
mod sheet;
#[cfg(test)]
pub(crate) mod tests;

use image::RgbaImage;
use image::imageops::FilterType;
use resvg::tiny_skia::Pixmap;
use serde::Serialize;

use super::Rgb;
use crate::grid::{Cell, Direction, Symmetry};
use crate::puzzle::Square;
use bitmap::Bitmap;
use sheet::{ALIKE, COLUMNS, Sheet, TILE_SIDES};

/// How many tiles a [`Skin`] holds if its player can face each way.
const MOST_TILES: usize = 19;

/// Why a picture is no skin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum SkinError {
    #[error(
        "this picture is not a valid skin: {width}×{height} pixels cannot be divided into 4 to 7 columns and at \
         least 4 rows of square tiles, each 8 to 512 pixels wide"
    )]
    Size { width: u32, height: u32 },
    #[error(
        "this picture is not a valid skin: it must begin with a row of tiles for floor, squirrel and box, a row of \
         the same on a target, and two rows of walls"
    )]
    Content,
}

/// What a quarter of a wall cell joins. Each has a tile of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Joint {
    Crossing,
    Horizontal,
    Vertical,
    Lone,
    /// A crossing with a wall on the diagonal too.
    Solid,
}

/// What a skin draws on one cell. Where two share a cell, the greater lies on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Piece {
    Floor,
    Target,
    /// Its quarters, in reading order.
    Wall([Joint; 4]),
    Box {
        on_target: bool,
    },
    /// It faces no way until it has moved.
    Player {
        on_target: bool,
        facing: Option<Direction>,
    },
    MovingBox,
    MovingPlayer(Direction),
}

impl Piece {
    /// A wall, given which of the cells so many rows and columns away are walls.
    pub(crate) fn wall(is_wall: impl Fn((isize, isize)) -> bool) -> Self {
        Self::Wall([(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(rows, columns)| {
            match (is_wall((0, columns)), is_wall((rows, 0))) {
                (true, true) if is_wall((rows, columns)) => Joint::Solid,
                (true, true) => Joint::Crossing,
                (true, false) => Joint::Horizontal,
                (false, true) => Joint::Vertical,
                (false, false) => Joint::Lone,
            }
        }))
    }

    /// What lies under the box or the player of `square`. A wall stands alone.
    pub(crate) fn ground(square: Square) -> Self {
        match square {
            _ if square.has(Square::WALL) => Self::wall(|_| false),
            _ if square.has(Square::TARGET) => Self::Target,
            _ => Self::Floor,
        }
    }

    /// The box or the player of `square`.
    pub(crate) fn thing(square: Square, facing: Option<Direction>) -> Option<Self> {
        let on_target = square.has(Square::TARGET);
        let player = square.has(Square::SQUIRREL).then_some(Self::Player { on_target, facing });
        player.or(square.has(Square::BOX).then_some(Self::Box { on_target }))
    }
}

/// Each pair has the tile for plain floor, and then that for a target.
pub(crate) struct Skin {
    grounds: [Bitmap; 2],
    boxes: [Bitmap; 2],
    players: [Bitmap; 2],
    /// By [`Direction`], if the sheet has them.
    facing_players: Option<[[Bitmap; 4]; 2]>,
    /// By [`Joint`].
    walls: [Bitmap; 5],
    /// The mean colours of floor and wall.
    pub(crate) colours: [Rgb; 2],
}

impl Skin {
    pub(crate) fn from_image(image: &RgbaImage) -> Result<Self, SkinError> {
        let sheet = Sheet::find(image)?;
        let [crossing, horizontal, vertical, lone] =
            [(0, 2), (1, 2), (0, 3), (1, 3)].map(|(column, row)| sheet.grounded(column, row));
        let solid = solid_wall(&crossing, sheet.grounded(2, 2));
        Ok(Self {
            boxes: [0, 1].map(|row| sheet.tile(2, row)),
            players: [0, 1].map(|row| sheet.tile(1, row)),
            facing_players: facing_players(&sheet),
            colours: [&sheet.grounds[0], &solid].map(Bitmap::mean_colour),
            walls: [crossing, horizontal, vertical, lone, solid],
            grounds: sheet.grounds,
        })
    }

    /// The side of a tile in the sheet.
    pub(crate) fn side_px(&self) -> u32 {
        self.grounds[0].side() as u32
    }

    /// Whether the tiles are so small that smoothing would only blur them when they are enlarged.
    pub(crate) fn is_pixel_art(&self) -> bool {
        self.side_px() <= 24
    }

    /// The most memory that making a skin of `image` takes, beside the image itself.
    pub(crate) fn bytes_to_make(image: &RgbaImage) -> usize {
        const TILES_IN_WORK: usize = 4;
        let largest_side = (image.width() / COLUMNS.start()).min(*TILE_SIDES.end());
        (MOST_TILES + TILES_IN_WORK) * tile_bytes(largest_side)
    }

    /// The most memory that it holds.
    pub(crate) fn memory_bytes(&self) -> usize {
        MOST_TILES * tile_bytes(self.side_px())
    }

    /// The most memory that [`Skin::rasterise`] works in. Scaling alone takes four floats a pixel.
    pub(super) fn bytes_to_rasterise(&self, side_px: u32) -> usize {
        8 * tile_bytes(side_px.max(self.side_px()))
    }

    pub(crate) fn rasterise(&self, piece: Piece, side_px: u32) -> Pixmap {
        let player = |on_target: bool, facing: Option<Direction>| match self.facing_players.as_ref().zip(facing) {
            Some((players, facing)) => &players[usize::from(on_target)][facing as usize],
            None => &self.players[usize::from(on_target)],
        };
        let [floor, target] = &self.grounds;
        let bitmap = match piece {
            Piece::Floor => floor,
            Piece::Target => target,
            Piece::Wall(joints) => &Bitmap::from_fn(floor.size(), |cell @ Cell { row, column }| {
                let half = |place| usize::from(place >= floor.side() / 2);
                self.walls[joints[2 * half(row) + half(column)] as usize][cell]
            }),
            Piece::Box { on_target } => &self.boxes[usize::from(on_target)],
            Piece::Player { on_target, facing } => player(on_target, facing),
            Piece::MovingBox => &self.boxes[0].cut_out(floor, ALIKE),
            Piece::MovingPlayer(facing) => &player(false, Some(facing)).cut_out(floor, ALIKE),
        };
        let is_crisp = self.is_pixel_art() && side_px > self.side_px();
        bitmap.scaled(side_px.max(1), if is_crisp { FilterType::Nearest } else { FilterType::CatmullRom })
    }
}

fn tile_bytes(side_px: u32) -> usize {
    size_of::<bitmap::Pixel>() * (side_px as usize).pow(2)
}

/// The tile for the inside of a block of walls, where crossings would leave holes. Many sheets have a `cap` for that,
/// some to lie on a cell and some on the corner between four. Others have nothing there, or their maker's name.
fn solid_wall(crossing: &Bitmap, cap: Bitmap) -> Bitmap {
    let unlike = |cap: &Bitmap| cap.middle().share_unlike(&crossing.middle(), ALIKE);
    let caps = [cap.shifted_by_half(), cap].into_iter().filter(|cap| unlike(cap) < 0.4);
    caps.min_by(|one, other| unlike(one).total_cmp(&unlike(other))).unwrap_or_else(|| crossing.clone())
}

/// The fifth and sixth rows hold the player's directions, or else begin the four rows of animations. Where the number
/// of rows does not tell which, directions show by left being the mirror image of right.
fn facing_players(sheet: &Sheet) -> Option<[[Bitmap; 4]; 2]> {
    // A sheet has up, left, down, right.
    let row = |row| [1, 0, 3, 2].map(|column| sheet.tile(column, row));
    let players = (sheet.rows() >= 6).then(|| [row(4), row(5)])?;
    let ([left, _, right, _], floor) = (&players[0], &sheet.grounds[0]);
    let is_mirrored = Symmetry::FLIP_HORIZONTAL.grid(left).share_unlike(right, ALIKE) < left.share_unlike(right, ALIKE);
    let is_drawn = |player: &Bitmap| player.over(floor).middle().share_unlike(&floor.middle(), ALIKE) > 0.0;
    let has_room = sheet.rows() == 6 || sheet.rows() >= 10;
    ((has_room || is_mirrored) && players.iter().flatten().all(is_drawn)).then_some(players)
}
