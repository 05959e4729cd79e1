//! The artwork: SVG on a square of 64 units, which stands for one cell.

use std::fmt::Write;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::{Icon, Rgb};
use crate::grid::Direction;

/// The side of the square that every drawing fills.
pub(super) const UNITS: f32 = 64.0;

/// A drawing that is the same in both themes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sprite {
    /// Facing the way it walks.
    Squirrel(Direction),
    Box,
    BoxOnTarget,
    Target,
    /// A maze's exit.
    Exit,
    /// The application's icon.
    Icon,
}

impl Sprite {
    /// An SVG file of it.
    pub(crate) fn document(self) -> String {
        document(&self.markup())
    }

    fn markup(self) -> String {
        let file = match self {
            Self::Squirrel(Direction::Left) => {
                return transformed("matrix(-1 0 0 1 64 0)", Self::Squirrel(Direction::Right));
            }
            Self::Squirrel(Direction::Right) => include_str!("../../assets/art/squirrel-side.svg"),
            Self::Squirrel(Direction::Up) => include_str!("../../assets/art/squirrel-back.svg"),
            Self::Squirrel(Direction::Down) => include_str!("../../assets/art/squirrel-front.svg"),
            Self::Box => include_str!("../../assets/art/box.svg"),
            Self::BoxOnTarget => include_str!("../../assets/art/box-on-target.svg"),
            Self::Target => include_str!("../../assets/art/target.svg"),
            Self::Exit => include_str!("../../assets/art/exit.svg"),
            Self::Icon => include_str!("../../assets/icon.svg"),
        };
        file.to_owned()
    }
}

fn document(markup: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" width="64" height="64">{markup}</svg>"#)
}

fn transformed(transform: &str, sprite: Sprite) -> String {
    format!(r#"<g transform="{transform}">{}</g>"#, sprite.markup())
}

/// The square of `stamp`, at `side_px` pixels a side.
pub(crate) fn rasterise(stamp: Stamp, side_px: u32) -> Pixmap {
    let (document, side_px) = (document(&stamp.markup()), side_px.max(1));
    let tree = Tree::from_str(&document, &Default::default(), &Default::default()).expect("the artwork is valid SVG");
    let mut pixmap = Pixmap::new(side_px, side_px).expect("a sprite has a size");
    let scale = side_px as f32 / UNITS;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap
}

/// Anything that is drawn within a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stamp {
    Sprite(Sprite),
    Icon(Icon, Rgb),
    /// A number, after a sign if it has one. Its font is half as high as the square, or less if it would not fit.
    Figure(Option<char>, usize, Rgb),
}

impl Stamp {
    pub(super) fn markup(self) -> String {
        match self {
            Self::Sprite(sprite) => sprite.markup(),
            Self::Icon(icon, colour) => format!(r#"<g color="{colour}" transform="scale(4)">{}</g>"#, icon.markup()),
            Self::Figure(sign, number, colour) => figure(sign, number, colour),
        }
    }
}

/// The digits as strokes, each 12 units wide and 22 high, so that a picture needs no font.
const DIGITS: [&str; 10] = [
    "M6 0C2 0 0 4 0 11s2 11 6 11 6-4 6-11S10 0 6 0z",
    "M2 4l5-4v22",
    "M.5 5C1 2 3 0 6 0s5.5 2 5.5 5.5C11.5 11 4 15 0 22h12",
    "M.5 3C2 1 3.5 0 6 0c7 0 7 10-1 10 9 0 9 12 .5 12C3 22 1 21 0 19",
    "M9.5 22V0L0 16h13",
    "M11 0H2L1 10c5-3 11-1 11 5.5C12 23 3 24 0 19",
    "M10 .5C4-1.5 0 4 0 14c0 5 2 8 6 8 8 0 8-13 0-13-3 0-6 2-6 5",
    "M0 0h12L4 22",
    "M6 10c-7 0-7-10 0-10s7 10 0 10c-8 0-8 12 0 12s8-12 0-12z",
    "M2 21.5C8 23.5 12 18 12 8c0-5-2-8-6-8-8 0-8 13 0 13 3 0 6-2 6-5",
];

fn figure(sign: Option<char>, number: usize, colour: Rgb) -> String {
    let sign = sign.map(|sign| if sign == '+' { "M0 12h12M6 6v12" } else { "M0 12h12" });
    let digits = number.to_string().into_bytes().into_iter().map(|digit| DIGITS[usize::from(digit - b'0')]);
    let glyphs: Vec<&str> = sign.into_iter().chain(digits).collect();
    let scale = (3.4 / glyphs.len() as f32).min(1.0);
    let mut markup = format!(
        r#"<g fill="none" stroke="{colour}" stroke-width="3.6" stroke-linecap="round" stroke-linejoin="round" transform="translate(32 32) scale({scale})">"#
    );
    for (place, path) in glyphs.iter().enumerate() {
        let left = 3 + 18 * place as isize - 9 * glyphs.len() as isize;
        let _ = write!(markup, r#"<path transform="translate({left} -11)" d="{path}"/>"#);
    }
    markup + "</g>"
}
