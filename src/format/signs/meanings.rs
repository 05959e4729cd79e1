//! Signs, and what they stand for.

use std::fmt;
use std::str::FromStr;

use crate::format::{Cause, Error};
use crate::grid::Grid;
use crate::puzzle::Square;

/// What stands for one cell: a character, or a short word of an array such as `-1`. It holds up to four bytes of UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Sign([u8; 4]);

impl Sign {
    pub(super) const SPACE: Self = Self([b' ', 0, 0, 0]);

    /// `…`, for a cell that holds more than a sign can.
    pub(super) const WORD: Self = Self([0xe2, 0x80, 0xa6, 0]);

    /// An empty word, like any white space, is a space.
    pub(super) fn new(word: &str) -> Option<Self> {
        let (word, mut bytes) = (word.trim(), [0; 4]);
        bytes.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
        Some(if word.is_empty() { Self::SPACE } else { Self(bytes) })
    }

    pub(super) fn of(character: char) -> Self {
        Self::new(character.encode_utf8(&mut [0; 4])).expect("a character has at most four bytes")
    }

    fn word(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    pub(super) fn character(self) -> Option<char> {
        self.word().parse().ok()
    }

    /// With a capital letter as a small one.
    pub(super) fn folded(self) -> Self {
        Self(self.0.map(|byte| byte.to_ascii_lowercase()))
    }

    pub(super) fn is_in(self, characters: &str) -> bool {
        self.character().is_some_and(|character| characters.contains(character))
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.word())
    }
}

/// What a file's own signs stand for. It is parsed from pairs of a sign and an XSB character.
///
/// ```
/// use songshu::format::{self, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.signs = Some("1=#,0=-,2=.,3=$,4=@".parse()?);
/// let loaded = format::read(b"11111\n14321\n11111", &options)?;
/// assert!(loaded.collection.levels[0].board.check().is_ok());
/// # Ok::<(), format::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signs(pub(crate) Vec<(Sign, Square)>);

impl Signs {
    pub(super) fn get(&self, sign: Sign) -> Option<Square> {
        self.0.iter().find(|&&(own, _)| own == sign).map(|&(_, square)| square)
    }

    /// Boards without a box are mazes.
    pub(super) fn has_box(&self) -> bool {
        self.0.iter().any(|(_, square)| square.has(Square::BOX))
    }

    pub(super) fn squares(&self, board: &Grid<Sign>) -> Grid<Square> {
        board.map(|&sign| self.get(sign).unwrap_or_default())
    }
}

impl FromStr for Signs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut signs, mut rest) = (Self::default(), text);
        // The sign may itself be a comma or an equals sign, and the meaning a space.
        let pair = |text: &'_ str| {
            let equals = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0)?;
            let square = Square::from_xsb(text[equals + 1..].chars().next()?)?;
            let after = text[equals + 2..].trim_start();
            let next = if after.is_empty() { after } else { after.strip_prefix(',')? };
            Some((Sign::new(&text[..equals])?, square, text.len() - next.len()))
        };
        while signs.0.is_empty() || !rest.is_empty() {
            let pair = pair(rest).filter(|&(sign, ..)| signs.get(sign).is_none());
            let (sign, square, length) = pair.ok_or_else(|| Cause::BadSigns { text: rest.to_owned() })?;
            signs.0.push((sign, square));
            rest = &rest[length..];
        }
        Ok(signs)
    }
}

impl fmt::Display for Signs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let pair = |&(sign, square): &(Sign, Square)| match square {
            Square::FLOOR => format!("{sign}=-"),
            _ => format!("{sign}={}", square.to_xsb()),
        };
        let telling = self.0.iter().filter(|&&pair| pair != (Sign::SPACE, Square::FLOOR));
        formatter.write_str(&Vec::from_iter(telling.map(pair)).join(","))
    }
}
