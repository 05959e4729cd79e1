//! The overlays' marks. Each has a shape or a sign of its own, so that none relies on colour.

use super::{Block, Icon, Palette, Point, Rgb, Shape, Stamp};
use crate::analysis::Effect;
use crate::grid::Direction;

const BLUE: Rgb = Rgb::hex(0x2f74c0);
const SKY: Rgb = Rgb::hex(0x5c9fe6);
const VIOLET: Rgb = Rgb::hex(0x8450b8);
const GREY: Rgb = Rgb::hex(0x6f6a64);
/// On cells smaller than this, figures give way to bare signs.
const LEGIBLE_PX: f32 = 20.0;

/// When the search wave came to a cell, seen from the depth on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Earlier,
    Now,
}

/// What an overlay says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Effect(Effect),
    /// The change would break the intended solution. With its effect, if it has one to show.
    Breaks(Option<Effect>),
    Dead,
    DeadEnd,
    UnusedFloor,
    IdleBox,
    /// It touches no floor that the solution uses.
    IdleWall,
    /// Without it there would be a shorter solution.
    NeededWall,
    /// The box or target that the map moves, or the box at which two solutions part.
    Chosen,
    /// The intended solution pushes a box here, this way.
    Intended(Direction),
    /// A count, and the highest on the board.
    Heat(u32, u32),
    Wave {
        squirrel: Option<Arrival>,
        boxes: Option<Arrival>,
    },
    /// A state with the squirrel here waits in the frontier.
    Waiting,
    Culprit,
    /// By direction, how often testers lost by pushing a box from here.
    Fatal([u32; 4]),
    /// The held box can be brought here.
    Reachable,
    /// A suggestion puts something here, or takes it away.
    Added,
    Removed,
    /// No suggestion may change it.
    Locked,
}

/// A white sign in a disc of `fill`.
pub(crate) fn badge(icon: Icon, fill: Rgb, centre: Point, side: f32) -> [Shape; 3] {
    [(Icon::Disc, Rgb::WHITE, 1.1), (Icon::Disc, fill, 0.96), (icon, Rgb::WHITE, 0.54)]
        .map(|(icon, colour, share)| Shape::Stamp { stamp: Stamp::Icon(icon, colour), centre, side: side * share })
}

/// A [`badge`] at the top right of the cell around `centre`.
pub(crate) fn corner_badge(icon: Icon, fill: Rgb, centre: Point, cell_px: f32) -> [Shape; 3] {
    let side = (10.0 / cell_px).max(0.34);
    badge(icon, fill, centre.moved(0.5 - side * 0.43, side * 0.43 - 0.5), side)
}

impl Mark {
    /// The one colour, with its opacity, that stands for the mark where cells are tiny.
    pub(crate) fn flat_colour(self, palette: &Palette) -> (Rgb, f32) {
        match self {
            Self::Effect(Effect::Same | Effect::Solvable | Effect::NoMore | Effect::NoFewer) => (GREY, 0.0),
            Self::Effect(Effect::Fewer { .. } | Effect::Repairs(_)) | Self::Reachable | Self::Waiting => {
                (Palette::LIGHT.good, 1.0)
            }
            Self::Effect(Effect::More { .. }) | Self::IdleBox | Self::NeededWall | Self::Intended(_) => (BLUE, 1.0),
            Self::Chosen => (Palette::LIGHT.accent, 1.0),
            Self::Breaks(_) => (VIOLET, 1.0),
            Self::Added | Self::Removed => (BLUE, 1.0),
            Self::Locked => (GREY, 1.0),
            Self::IdleWall => (palette.floor, 0.6),
            Self::Effect(Effect::Unsolvable) | Self::Culprit | Self::Fatal(_) => (Palette::LIGHT.bad, 1.0),
            Self::Effect(Effect::Unknown) => (GREY, 1.0),
            Self::Dead => (palette.bad, 0.45),
            Self::DeadEnd | Self::UnusedFloor => (palette.text, 0.35),
            Self::Heat(count, highest) => (palette.heat, 0.12 + 0.78 * count as f32 / highest.max(1) as f32),
            Self::Wave { squirrel, boxes } if [squirrel, boxes].contains(&Some(Arrival::Now)) => (palette.accent, 1.0),
            Self::Wave { .. } => (SKY, 0.5),
        }
    }

    /// What the mark lays over the floor in `block`.
    pub(super) fn tint(self, block: Block, palette: &Palette) -> Option<Shape> {
        let (colour, opacity) = match self {
            Self::Dead => (palette.bad, 0.16),
            Self::UnusedFloor => (palette.text, 0.13),
            Self::Heat(..) => self.flat_colour(palette),
            Self::Wave { squirrel: Some(Arrival::Earlier), .. } => (SKY, 0.3),
            _ => return None,
        };
        Some(Shape::Block(block, colour, opacity))
    }

    /// Whether it goes over the box, target or squirrel that a cell `is_occupied` by.
    pub(super) fn is_on_top(self, is_occupied: bool) -> bool {
        matches!(self, Self::Culprit | Self::Fatal(_) | Self::IdleBox | Self::Chosen | Self::Intended(_))
            || matches!(self, Self::Added | Self::Removed | Self::Locked)
            || is_occupied && matches!(self, Self::Heat(..) | Self::Effect(_) | Self::Breaks(_))
    }

    /// The mark on a plain plate of `side`, as in a legend.
    pub(crate) fn swatch(self, centre: Point, side: f32, cell_px: f32, palette: &Palette) -> Vec<Shape> {
        let plate = Block::square(centre, 1.0).rounded(0.12);
        let ground = if matches!(self, Self::IdleWall | Self::NeededWall) { palette.wall } else { palette.floor };
        let shapes = [plate.filled(ground)].into_iter().chain(self.tint(plate, palette));
        let shapes = shapes.chain(self.shapes(centre, false, cell_px * side, palette));
        shapes.map(|shape| shape.scaled(centre, side)).collect()
    }

    /// The mark over a skin, which may have any colours. One with no backing of its own gets a plate.
    pub(super) fn on_skin(self, centre: Point, is_occupied: bool, cell_px: f32, palette: &Palette) -> Vec<Shape> {
        let is_backed = match self {
            Self::Heat(..) => is_occupied && cell_px >= LEGIBLE_PX,
            Self::Dead
            | Self::DeadEnd
            | Self::UnusedFloor
            | Self::IdleWall
            | Self::Wave { .. }
            | Self::Waiting
            | Self::Reachable => false,
            Self::Effect(_)
            | Self::IdleBox
            | Self::NeededWall
            | Self::Chosen
            | Self::Intended(_)
            | Self::Culprit
            | Self::Fatal(_)
            | Self::Breaks(_)
            | Self::Added
            | Self::Removed
            | Self::Locked => true,
        };
        if is_backed {
            return self.shapes(centre, is_occupied, cell_px, palette);
        }
        let (centre, side) = if is_occupied { (centre.moved(0.24, 0.24), 0.44) } else { (centre, 0.7) };
        let border = Block::square(centre, side + 2.0 / cell_px).rounded(0.12 * side + 1.0 / cell_px);
        [vec![Shape::Block(border, palette.text, 0.6)], self.swatch(centre, side, cell_px, palette)].concat()
    }

    /// All but its tint, for the cell around `centre`. On a cell that `is_occupied`, a figure moves to a corner.
    pub(super) fn shapes(self, centre: Point, is_occupied: bool, cell_px: f32, palette: &Palette) -> Vec<Shape> {
        let icon = |icon, colour, side| Shape::Stamp { stamp: Stamp::Icon(icon, colour), centre, side };
        let figure = |count, centre, side| Shape::Stamp {
            stamp: Stamp::Figure(None, count as usize, palette.text),
            centre,
            side,
        };
        let (flat, _) = self.flat_colour(palette);
        let flagged = |frame, sign| [&[frame][..], &corner_badge(sign, flat, centre, cell_px)].concat();
        match self {
            Self::Effect(effect) if is_occupied => {
                effect_shapes(effect, flat, centre.moved(0.14, 0.16), cell_px, palette)
            }
            Self::Effect(effect) => effect_shapes(effect, flat, centre, cell_px, palette),
            Self::Breaks(None) => badge(Icon::Flag, flat, centre, (17.0 / cell_px).clamp(0.5, 0.78)).into(),
            Self::Breaks(Some(effect)) => {
                let figure = Self::Effect(effect).shapes(centre, is_occupied, cell_px, palette);
                [&figure[..], &corner_badge(Icon::Flag, flat, centre, cell_px)].concat()
            }
            Self::Added => flagged(icon(Icon::Frame, SKY, 1.0), Icon::Plus),
            Self::Removed => flagged(icon(Icon::DashedFrame, SKY, 1.0), Icon::Minus),
            Self::Locked => corner_badge(Icon::Lock, flat, centre, cell_px).into(),
            Self::Dead => vec![icon(Icon::Cross, palette.bad, if cell_px < 30.0 { 0.55 } else { 0.34 })],
            Self::DeadEnd => vec![icon(Icon::Hatching, palette.floor.mixed(palette.text, 0.5), 1.0)],
            Self::UnusedFloor => vec![icon(Icon::Stipple, palette.weak, 1.0)],
            Self::IdleBox => flagged(icon(Icon::DashedFrame, SKY, 1.0), Icon::Pause),
            Self::IdleWall => vec![icon(Icon::Hatching, palette.floor, 1.0)],
            Self::NeededWall => badge(Icon::Alert, flat, centre, 0.56).into(),
            Self::Intended(heading) => badge(Icon::Arrow(heading), flat, centre.moved(-0.22, -0.22), 0.42).into(),
            Self::Chosen => flagged(icon(Icon::Frame, palette.accent, 1.0), Icon::Flag),
            Self::Culprit => flagged(icon(Icon::Frame, palette.bad, 1.0), Icon::Alert),
            Self::Fatal(counts) => fatal_shapes(counts, flat, centre, cell_px),
            Self::Heat(..) if cell_px < LEGIBLE_PX => Vec::new(),
            Self::Heat(count, _) if is_occupied => {
                let side = (14.0 / cell_px).max(0.36);
                let corner = centre.moved(0.5 - side * 0.58, 0.5 - side / 2.0);
                let plate = Block::square(corner, side).grown(side * 0.08, 0.0).rounded(side / 4.0);
                vec![plate.filled(palette.card), figure(count, corner, side * 1.2)]
            }
            Self::Heat(count, _) => vec![figure(count, centre, (21.0 / cell_px).clamp(0.62, 0.95))],
            Self::Wave { squirrel, boxes } => {
                let dot = |arrival| {
                    if arrival == Arrival::Now {
                        icon(Icon::Disc, palette.accent, 0.54)
                    } else {
                        icon(Icon::Disc, SKY, 0.18)
                    }
                };
                let frame = |arrival| {
                    if arrival == Arrival::Now {
                        icon(Icon::Frame, palette.accent, 0.8)
                    } else {
                        icon(Icon::ThinFrame, palette.weak, 0.8)
                    }
                };
                squirrel.map(dot).into_iter().chain(boxes.map(frame)).collect()
            }
            Self::Reachable | Self::Waiting => vec![
                Shape::Block(Block::square(centre, 0.82).rounded(0.1), palette.good, 0.22),
                icon(Icon::ThinFrame, palette.good, 0.84),
            ],
        }
    }
}

/// For each direction with a count, a disc that holds it and has a tip that points that way.
fn fatal_shapes(counts: [u32; 4], fill: Rgb, centre: Point, cell_px: f32) -> Vec<Shape> {
    let pushes = Vec::from_iter(Direction::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0));
    // One disc can be large, and stays within its cell. Several must make room for each other.
    let lone_side = (16.0 / cell_px).clamp(0.46, 0.66);
    let (side, offset) = if pushes.len() == 1 { (lone_side, 0.5 - lone_side * 0.9) } else { (0.42, 0.29) };
    let mut shapes = Vec::new();
    for (heading, count) in pushes {
        let disc = centre.towards(heading, offset);
        let tip = disc.towards(heading, side * 0.55);
        for (colour, rim) in [(Rgb::WHITE, 0.07), (fill, 0.0)] {
            let stamp = |icon, centre, side| Shape::Stamp { stamp: Stamp::Icon(icon, colour), centre, side };
            shapes.push(stamp(Icon::Arrow(heading), tip, side * 0.8 + 2.0 * rim));
            shapes.push(stamp(Icon::Disc, disc, side + rim));
        }
        let figure = Stamp::Figure(None, count as usize, Rgb::WHITE);
        shapes.extend((cell_px >= LEGIBLE_PX).then_some(Shape::Stamp {
            stamp: figure,
            centre: disc,
            side: side * 1.25,
        }));
    }
    shapes
}

fn effect_shapes(effect: Effect, fill: Rgb, centre: Point, cell_px: f32, palette: &Palette) -> Vec<Shape> {
    let chip = (19.8 / cell_px).clamp(0.58, 0.9);
    let stamp = |stamp, share: f32| Shape::Stamp { stamp, centre, side: chip * share };
    let icon = |icon, colour, share| stamp(Stamp::Icon(icon, colour), share);
    let quiet = |sign| {
        let (disc, ink) = (palette.floor.mixed(palette.card, 0.6), palette.weak.mixed(palette.text, 0.4));
        vec![icon(Icon::Disc, disc, 0.68), icon(sign, ink, 0.36)]
    };
    // A figure that is only a bound is hollow.
    let (back, ink) =
        if effect.is_exact() || effect == Effect::Repairs(None) { (fill, Rgb::WHITE) } else { (Rgb::WHITE, fill) };
    let face = match effect {
        Effect::Same => return quiet(Icon::Equals),
        Effect::NoMore => return quiet(Icon::AtMost),
        Effect::NoFewer => return quiet(Icon::AtLeast),
        Effect::Solvable => return quiet(Icon::Tick),
        Effect::Unsolvable => return badge(Icon::Cross, fill, centre, chip * 0.86).into(),
        Effect::Unknown => return vec![icon(Icon::Disc, fill, 0.68), icon(Icon::Question, Rgb::WHITE, 0.42)],
        Effect::Fewer { by, .. } if cell_px >= LEGIBLE_PX => stamp(Stamp::Figure(Some('−'), by, ink), 1.1),
        Effect::More { by, .. } if cell_px >= LEGIBLE_PX => stamp(Stamp::Figure(Some('+'), by, ink), 1.1),
        Effect::Fewer { .. } => icon(Icon::Minus, ink, 0.56),
        Effect::More { .. } => icon(Icon::Plus, ink, 0.56),
        Effect::Repairs(_) => icon(Icon::Tick, ink, 0.56),
    };
    let (plate, rim) = (Block::square(centre, chip).grown(0.06, 0.0).rounded(0.1), -1.2 / cell_px);
    vec![Shape::Block(plate, ink, 0.9), plate.grown(rim, rim).filled(back), face]
}
