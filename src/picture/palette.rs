//! The colours of a board.

use std::fmt;

use serde::{Serialize, Serializer};

/// Red, green and blue, in sRGB. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

impl Rgb {
    pub(crate) const WHITE: Self = Self::hex(0xffffff);

    /// The colour `share` of the way to `other`.
    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|index| {
            (f32::from(self.0[index]) * (1.0 - share) + f32::from(other.0[index]) * share) as u8
        }))
    }

    pub(crate) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The colours of all that is not a [`Sprite`](super::Sprite).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Palette {
    /// What lies outside the level.
    pub(crate) backdrop: Rgb,
    /// Floor whose row and column add up to an even number.
    pub(crate) floor: Rgb,
    pub(crate) floor_alternate: Rgb,
    pub(crate) wall: Rgb,
    /// The lower edge of a wall.
    pub(crate) wall_shadow: Rgb,
    pub(crate) tile: Rgb,
    /// A tile that stands where it belongs.
    pub(crate) tile_home: Rgb,
    pub(crate) tile_text: Rgb,
    pub(crate) squirrel_path: Rgb,
    pub(crate) box_path: Rgb,
    /// What text lies on.
    pub(crate) card: Rgb,
    pub(crate) text: Rgb,
    pub(crate) weak: Rgb,
    pub(crate) accent: Rgb,
    pub(crate) good: Rgb,
    pub(crate) bad: Rgb,
    pub(crate) caution: Rgb,
    /// The far end of a heat map. In grey it still differs from the walls.
    pub(crate) heat: Rgb,
    /// The bars and lists around the board.
    pub(crate) panel: Rgb,
    /// Their borders.
    pub(crate) line: Rgb,
    /// The face of a button.
    pub(crate) control: Rgb,
    /// Text that lies on `accent`.
    pub(crate) on_accent: Rgb,
}

impl Palette {
    pub(crate) const LIGHT: Self = Self {
        backdrop: Rgb::hex(0xebe5d9),
        floor: Rgb::hex(0xf6ecd6),
        floor_alternate: Rgb::hex(0xf1e5cb),
        wall: Rgb::hex(0x66756b),
        wall_shadow: Rgb::hex(0x46524b),
        tile: Rgb::hex(0xe6b062),
        tile_home: Rgb::hex(0x8ccb9f),
        tile_text: Rgb::hex(0x3a2a18),
        squirrel_path: Rgb::hex(0xd2691e),
        box_path: Rgb::hex(0xd2691e),
        card: Rgb::hex(0xffffff),
        text: Rgb::hex(0x2e2a25),
        weak: Rgb::hex(0x756d61),
        accent: Rgb::hex(0xc65d14),
        good: Rgb::hex(0x1f7f4c),
        bad: Rgb::hex(0xbb3a2f),
        caution: Rgb::hex(0x96640a),
        heat: Rgb::hex(0x6fb0f0),
        panel: Rgb::hex(0xfbf8f1),
        line: Rgb::hex(0xe0d9ca),
        control: Rgb::hex(0xefeade),
        on_accent: Rgb::hex(0xffffff),
    };

    pub(crate) const DARK: Self = Self {
        backdrop: Rgb::hex(0x1f1c19),
        floor: Rgb::hex(0x443c33),
        floor_alternate: Rgb::hex(0x3e362e),
        wall: Rgb::hex(0x76867b),
        wall_shadow: Rgb::hex(0x525f57),
        tile: Rgb::hex(0xd9a357),
        tile_home: Rgb::hex(0x74b98a),
        tile_text: Rgb::hex(0x2a1e11),
        squirrel_path: Rgb::hex(0xf5a35c),
        box_path: Rgb::hex(0xf08c3c),
        card: Rgb::hex(0x322e2a),
        text: Rgb::hex(0xf0eadf),
        weak: Rgb::hex(0xaea596),
        accent: Rgb::hex(0xee8a3f),
        good: Rgb::hex(0x6fd39b),
        bad: Rgb::hex(0xf58b7e),
        caution: Rgb::hex(0xecbf5c),
        heat: Rgb::hex(0x1b4fa8),
        panel: Rgb::hex(0x272421),
        line: Rgb::hex(0x48423b),
        control: Rgb::hex(0x3e3933),
        on_accent: Rgb::hex(0x211509),
    };
}
