//! Bytes to levels and back.
//!
//! Reading finds the format and the encoding from the content. A broken level does not stop its collection from
//! opening: it is kept as a [`Board::Unreadable`](crate::puzzle::Board::Unreadable).
//!
//! ```
//! use songshu::format::{self, Format, ReadOptions};
//!
//! let loaded = format::read(b"#####\n#@$.#\n#####\nTitle: One push", &ReadOptions::default())?;
//! assert_eq!(loaded.collection.levels[0].about.title, "One push");
//!
//! let ron = format::write(&loaded.collection, Format::Ron)?;
//! assert_eq!(format::read(&ron, &ReadOptions::default())?.collection, loaded.collection);
//! # Ok::<(), format::Error>(())
//! ```

mod caution;
mod detect;
mod encoding;
mod error;
mod exercise;
mod forum;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod gaps;
mod image;
mod limits;
mod lines;
mod link;
mod loss;
mod native;
mod normalise;
#[cfg(any(feature = "gui", test, fuzzing))]
mod paste;
mod place;
mod report;
mod rows;
mod runs;
mod signs;
mod slc;
mod sok;
mod spelling;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ::image::RgbaImage;
#[cfg(any(feature = "gui", test))]
pub(crate) use caution::Caution;
pub(crate) use caution::cautions;
use detect::{Found, copied_bytes, read_text};
#[cfg(any(feature = "gui", test))]
pub(crate) use encoding::ENCODINGS;
use error::Notices;
pub(crate) use error::{Cause, Notice};
pub use error::{Error, ErrorKind};
#[cfg(any(feature = "gui", test, fuzzing))]
pub(crate) use exercise::read_tiles;
#[cfg(feature = "gui")]
pub(crate) use image::check_image_size;
use limits::Tally;
pub(crate) use limits::{MAX_BYTES, Weight, drain_releasing};
pub(crate) use loss::is_kept;
pub use loss::{Loss, losses};
#[cfg(any(test, fuzzing))]
use paste::level_text;
#[cfg(feature = "gui")]
pub(crate) use paste::levels_text;
#[cfg(any(feature = "gui", test, fuzzing))]
pub(crate) use paste::{Pasted, read_pasted, read_squares, squares_text};
use place::LineFinder;
#[cfg(feature = "gui")]
pub(crate) use report::REPORT_EXTENSION;
#[cfg(any(feature = "gui", test, fuzzing))]
pub(crate) use report::write_report;
pub(crate) use rows::{board_rows, dashed_rows, number_words, read_tile, tile_rows};
pub(crate) use runs::read_moves;
#[cfg(feature = "gui")]
pub(crate) use signs::SignQuestion;
pub use signs::Signs;
pub(crate) use sok::level_with_solutions;
#[cfg(any(feature = "gui", test))]
pub(crate) use {forum::forum_text, link::link_text};

use crate::disk::write_atomically;
use crate::puzzle::{Collection, Level, TesterReport};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Our own, and the only one that holds everything.
    Ron,
    /// Sokoban levels with their words.
    Xsb,
    /// XSB with stored solutions.
    Sok,
    /// Sokoban levels in XML.
    Slc,
    /// Each kind's programming-exercise form, which holds boards alone.
    Text,
}

impl Format {
    pub(crate) const ALL: [Self; 5] = [Self::Ron, Self::Xsb, Self::Sok, Self::Slc, Self::Text];

    /// The format that a file of this name is written in.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Xsb => "xsb",
            Self::Sok => "sok",
            Self::Slc => "slc",
            Self::Text => "txt",
        }
    }
}

/// How to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The name of an encoding, such as `gbk`, to use instead of the one that the content suggests.
    pub encoding: Option<String>,
    /// What the signs of the boards stand for, instead of what the content suggests. RON and SLC ignore it.
    pub signs: Option<Signs>,
    /// The most memory that reading may take, with the file's bytes and the levels.
    pub(crate) memory_limit_bytes: Option<usize>,
}

/// A file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What it holds, which is at least one level.
    pub collection: Collection,
    /// The format of its content, whatever its name.
    pub format: Format,
    /// The name of the encoding that it was read in.
    pub encoding: &'static str,
    pub(crate) notices: Vec<Notice>,
}

/// Reads a file's bytes in any format.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Cause::FileTooLarge.into());
    }
    // Until the text is known to need no decoding and tidying, there must be room for two copies of it.
    Tally::new(options.memory_limit_bytes).hold(|| 3 * bytes.len())?;
    let decoded = encoding::decode(bytes, options.encoding.as_deref())?;
    let mut tally = Tally::new(options.memory_limit_bytes);
    tally.hold(|| bytes.len() + copied_bytes(&decoded.text))?;
    let Found { collection, format, notices } = read_text(&decoded.text, options.signs.as_ref(), tally)?;
    Ok(Loaded { collection, format, encoding: decoded.encoding, notices: decoded.notices.and(notices).0 })
}

/// Reads a file in any format.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Loaded, Error> {
    read_named(&file_bytes(path, options.memory_limit_bytes)?, path, options)
}

fn read_named(bytes: &[u8], path: &Path, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut loaded = read(bytes, options)?;
    // A SOK file need not use anything that XSB lacks.
    if loaded.format == Format::Xsb && Format::from_path(path) == Some(Format::Sok) {
        loaded.format = Format::Sok;
    }
    Ok(loaded)
}

/// Reads a stream, and gives up once it passes the limit.
#[cfg(feature = "gui")]
pub(crate) fn read_from(source: impl Read, options: &ReadOptions) -> Result<Loaded, Error> {
    read(&read_bytes(source, options.memory_limit_bytes)?, options)
}

/// What a user's file may hold.
pub(crate) enum Content {
    Levels(Loaded),
    Image(RgbaImage),
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    Reports(Vec<TesterReport>),
}

impl Content {
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self, Error> {
        Self::of(&file_bytes(path, options.memory_limit_bytes)?, path, options)
    }

    pub(crate) fn read_from(source: impl Read, options: &ReadOptions) -> Result<Self, Error> {
        Self::of(&read_bytes(source, options.memory_limit_bytes)?, Path::new(""), options)
    }

    fn of(bytes: &[u8], path: &Path, options: &ReadOptions) -> Result<Self, Error> {
        if image::is_image(bytes) {
            return image::decode_image(bytes, options.memory_limit_bytes).map(Self::Image);
        }
        if is_report(bytes, path) {
            return read_reports(bytes).map(Self::Reports);
        }
        read_named(bytes, path, options).map(Self::Levels)
    }
}

/// The testers' reports in a file, which are at least one. Reading them may take `memory_bytes`.
pub(crate) fn open_reports(path: &Path, memory_bytes: usize) -> Result<Vec<TesterReport>, Error> {
    reports_within(File::open(path)?, memory_bytes)
}

/// As [`open_reports`], but `None` for a file that is not meant as a report.
#[cfg(feature = "gui")]
pub(crate) fn open_if_reports(path: &Path) -> Option<Result<Vec<TesterReport>, Error>> {
    let bytes = file_bytes(path, None).ok()?;
    is_report(&bytes, path).then(|| read_reports(&bytes))
}

fn is_report(bytes: &[u8], path: &Path) -> bool {
    // A file of levels may quote a report in its notes.
    let is_named_for_levels = Format::from_path(path).is_some_and(|format| format != Format::Text);
    !is_named_for_levels && report::holds_report(&encoding::decode_roughly(bytes))
}

/// The reports in a stream. It gives up once that passes the limit of size, or could take more than `memory_bytes`.
pub(crate) fn reports_within(source: impl Read, memory_bytes: usize) -> Result<Vec<TesterReport>, Error> {
    /// What reading takes for each byte of a text that is all tiny levels.
    const MEMORY_A_BYTE: usize = 12;
    let mut bytes = Vec::new();
    source.take(report::MAX_REPORT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() <= report::MAX_REPORT_BYTES && bytes.len() * MEMORY_A_BYTE > memory_bytes {
        return Err(Cause::OutOfMemory.into());
    }
    read_reports(&bytes)
}

fn read_reports(bytes: &[u8]) -> Result<Vec<TesterReport>, Error> {
    if bytes.len() > report::MAX_REPORT_BYTES {
        return Err(Cause::ReportTooLarge.into());
    }
    let decoded = encoding::decode(bytes, None).map_err(|_| Cause::NotReport)?;
    report::read_text(&decoded.text)
}

/// The pixels of a picture.
pub(crate) fn open_image(path: &Path, memory_limit_bytes: Option<usize>) -> Result<RgbaImage, Error> {
    image::decode_image(&file_bytes(path, memory_limit_bytes)?, memory_limit_bytes)
}

fn file_bytes(path: &Path, memory_limit_bytes: Option<usize>) -> Result<Vec<u8>, Error> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(Cause::FileTooLarge.into());
    }
    Ok(read_bytes(file, memory_limit_bytes)?)
}

/// It stops one byte past what the limits allow.
fn read_bytes(source: impl Read, memory_limit_bytes: Option<usize>) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = memory_limit_bytes.map_or(MAX_BYTES, |limit| MAX_BYTES.min(limit / 3));
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes of a file, in UTF-8, that [`read`] can open again.
///
/// Every format but [`Format::Ron`] leaves out what it cannot hold, such as mazes in XSB; [`losses`] tells what.
/// It is an error if no level remains.
pub fn write(collection: &Collection, format: Format) -> Result<Vec<u8>, Error> {
    Weight::of_collection(collection).check()?;
    let levels: Vec<&Level> = collection.levels.iter().filter(|level| loss::is_kept(level, format)).collect();
    if levels.is_empty() {
        return Err(Cause::NothingToWrite.into());
    }
    let text = match format {
        Format::Ron => native::write(collection)?,
        Format::Xsb | Format::Sok => sok::write(&collection.about, &levels, format),
        Format::Slc => slc::write(&collection.about, &levels),
        Format::Text => exercise::write(&levels),
    };
    if text.len() > MAX_BYTES { Err(Cause::TooMuchContent.into()) } else { Ok(text.into_bytes()) }
}

/// Writes a file as [`write()`] does. If it fails, or is cut short, the old file stays whole.
pub fn save(path: &Path, collection: &Collection, format: Format) -> Result<(), Error> {
    Ok(write_atomically(path, &write(collection, format)?)?)
}
