//! A collection as one HTML file that plays it, and that writes the tester's report. The page's own sources are in
//! `assets/page`.

mod artwork;
mod content;
mod sources;

use std::path::Path;

use serde::Serialize;

use crate::picture::Skin;
use crate::puzzle::{About, Collection, Level};
use content::Content;

pub(crate) const EXTENSION: &str = "html";

/// The size that a skin is squeezed to fit in.
const AIMED_BYTES: usize = 200_000;
/// What a skin may take even where the levels leave less.
const LEAST_SKIN_BYTES: usize = 30_000;

pub(crate) struct WebPage {
    pub(crate) bytes: Vec<u8>,
    /// How many levels cannot be played, and so are not on the page.
    pub(crate) left_out: usize,
}

/// Why there is no page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Error {
    #[error("none of the levels can be played")]
    NothingToPlay,
}

/// Whether the extension of `path` is that of a web page, in either case.
pub(crate) fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|found| [EXTENSION, "htm"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The page that plays `collection`. `name` is its title if it has none.
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub(crate) fn write(collection: &Collection, name: &str, skin: Option<&Skin>) -> Result<WebPage, Error> {
    write_numbered(&collection.about, (1..).zip(&collection.levels), name, skin)
}

/// As [`write()`], for some of a collection's levels, each with its number in the file.
pub(crate) fn write_numbered<'a>(
    about: &'a About,
    levels: impl Iterator<Item = (usize, &'a Level)>,
    name: &'a str,
    skin: Option<&Skin>,
) -> Result<WebPage, Error> {
    let (playable, unplayable): (Vec<_>, Vec<_>) = levels.partition(|(_, level)| content::is_playable(&level.board));
    if playable.is_empty() {
        return Err(Error::NothingToPlay);
    }
    let mut content = Content::new(about, name, &playable);
    if let Some(skin) = skin {
        let room = AIMED_BYTES.saturating_sub(sources::assemble(&content).len());
        content.skin = Some(artwork::SkinTiles::within(skin, room.max(LEAST_SKIN_BYTES)));
    }
    Ok(WebPage { bytes: sources::assemble(&content).into_bytes(), left_out: unplayable.len() })
}
