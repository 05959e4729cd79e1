//! Our drawings and a skin's tiles, as `data:` addresses under the names that the script asks for.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use serde::Serialize;

use crate::grid::Direction;
use crate::picture::skin::Joint;
use crate::picture::{IN_MEMORY, Icon, Piece, Pixmap, Rgb, Skin, Sprite};

pub(super) type Named<T> = BTreeMap<String, T>;

const LARGEST_TILE_PX: u32 = 128;
const SMALLEST_TILE_PX: u32 = 8;
const SHRINK_STEP_PX: usize = 4;
const JPEG_QUALITY: u8 = 90;

pub(super) fn sprites() -> Named<String> {
    let things = [
        ("box", Sprite::Box),
        ("box-on-target", Sprite::BoxOnTarget),
        ("target", Sprite::Target),
        ("exit", Sprite::Exit),
    ];
    let things = things.map(|(name, sprite)| (name.to_owned(), sprite));
    let squirrels = Direction::ALL.map(|facing| (format!("squirrel-{}", facing.letter()), Sprite::Squirrel(facing)));
    things.into_iter().chain(squirrels).map(|(name, sprite)| (name, sprite_address(sprite))).collect()
}

pub(super) fn sprite_address(sprite: Sprite) -> String {
    data_address("image/svg+xml", sprite.document().as_bytes())
}

/// The window's icons that the page uses too, as SVG symbols.
pub(super) fn icon_symbols() -> String {
    let icons = [
        ("back", Icon::Back),
        ("forward", Icon::Forward),
        ("cross", Icon::Cross),
        ("list", Icon::List),
        ("restart", Icon::Restart),
        ("tick", Icon::Tick),
        ("undo", Icon::Undo),
    ];
    icons
        .map(|(name, icon)| format!(r#"<symbol id="icon-{name}" viewBox="0 0 16 16">{}</symbol>"#, icon.markup()))
        .concat()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SkinTiles {
    /// Each picture once, since many pieces may share one.
    pictures: Vec<String>,
    /// For each piece, its place in `pictures`.
    pieces: Named<usize>,
    is_pixel_art: bool,
    floor: Rgb,
    wall: Rgb,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Lossless,
    /// JPEG for each opaque tile that it makes smaller.
    Lossy,
}

impl SkinTiles {
    /// The best tiles that take at most `most_bytes` as JSON. They lose exactness before they lose size.
    pub(super) fn within(skin: &Skin, most_bytes: usize) -> Self {
        let full_px = skin.side_px().min(LARGEST_TILE_PX);
        let sides = (SMALLEST_TILE_PX..=full_px).rev().step_by(SHRINK_STEP_PX);
        let choices = [(full_px, Encoding::Lossless)].into_iter().chain(sides.map(|side| (side, Encoding::Lossy)));
        choices
            .map(|(side_px, encoding)| Self::new(skin, side_px, encoding))
            .find(|tiles| serde_json::to_vec(tiles).expect(IN_MEMORY).len() <= most_bytes)
            .unwrap_or_else(|| Self::new(skin, SMALLEST_TILE_PX, Encoding::Lossy))
    }

    fn new(skin: &Skin, side_px: u32, encoding: Encoding) -> Self {
        let mut pictures = Vec::new();
        let mut pieces = Named::new();
        for (name, piece) in named_pieces() {
            let picture = tile_address(&skin.rasterise(piece, side_px), encoding);
            let place = pictures.iter().position(|known| *known == picture).unwrap_or(pictures.len());
            if place == pictures.len() {
                pictures.push(picture);
            }
            pieces.insert(name, place);
        }
        let [floor, wall] = skin.colours;
        Self { pictures, pieces, is_pixel_art: skin.is_pixel_art(), floor, wall }
    }
}

fn named_pieces() -> Named<Piece> {
    let mut pieces = Named::new();
    let mut add = |name: &str, piece| pieces.insert(name.to_owned(), piece);
    add("floor", Piece::Floor);
    add("target", Piece::Target);
    add("wall-crossing", Piece::Wall([Joint::Crossing; 4]));
    add("wall-horizontal", Piece::Wall([Joint::Horizontal; 4]));
    add("wall-vertical", Piece::Wall([Joint::Vertical; 4]));
    add("wall-lone", Piece::Wall([Joint::Lone; 4]));
    add("wall-solid", Piece::Wall([Joint::Solid; 4]));
    add("moving-box", Piece::MovingBox);
    for facing in Direction::ALL {
        add(&format!("moving-player-{}", facing.letter()), Piece::MovingPlayer(facing));
    }
    for (on_target, ending) in [(false, ""), (true, "-on-target")] {
        add(&format!("box{ending}"), Piece::Box { on_target });
        add(&format!("player{ending}"), Piece::Player { on_target, facing: None });
        for facing in Direction::ALL {
            add(&format!("player-{}{ending}", facing.letter()), Piece::Player { on_target, facing: Some(facing) });
        }
    }
    pieces
}

fn tile_address(tile: &Pixmap, encoding: Encoding) -> String {
    let png = tile.encode_png().expect(IN_MEMORY);
    let may_be_jpeg = encoding == Encoding::Lossy && tile.pixels().iter().all(|pixel| pixel.is_opaque());
    match may_be_jpeg.then(|| jpeg(tile)) {
        Some(jpeg) if jpeg.len() < png.len() => data_address("image/jpeg", &jpeg),
        _ => data_address("image/png", &png),
    }
}

fn jpeg(tile: &Pixmap) -> Vec<u8> {
    let rgb: Vec<u8> = tile.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.encode(&rgb, tile.width(), tile.height(), ExtendedColorType::Rgb8).expect(IN_MEMORY);
    bytes
}

fn data_address(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}
