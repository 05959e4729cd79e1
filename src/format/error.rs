//! What reading and writing have to say: errors, and notices about a file that did open.

use std::{fmt, io};

use serde::Serialize;

use super::image::{MAX_IMAGE_SIDE, MAX_MEGAPIXELS};
use super::limits::{MAX_LEVELS, MAX_MEBIBYTES, MAX_NESTING};
use super::report::{MAX_REPORT_MEBIBYTES, MAX_REPORTS};
use super::signs::{MAX_SIGNS, SignQuestion};
use crate::grid::Size;
use crate::puzzle::MAX_SIDE;

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) cause: Cause,
    pub(crate) line: Option<usize>,
}

/// The sorts of [`Error`] that a program may want to treat apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such file or folder.
    NotFound,
    /// Permission is denied, or the file is read-only.
    PermissionDenied,
    /// The disk is full.
    StorageFull,
    /// Any other failure of the system.
    Io,
    /// A limit on size is passed.
    TooLarge,
    /// [`ReadOptions::encoding`](super::ReadOptions::encoding) names no encoding.
    UnknownEncoding,
    /// The file holds no level, or none that the format can be written with.
    NoLevel,
    /// A later release wrote the file.
    NewerVersion,
    /// The content can be read in more than one way.
    Ambiguous,
    /// The content breaks its format's rules.
    Malformed,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        use Cause::*;
        match self.cause {
            NotFound => ErrorKind::NotFound,
            NotPermitted => ErrorKind::PermissionDenied,
            DiskFull => ErrorKind::StorageFull,
            System { .. } => ErrorKind::Io,
            FileTooLarge | TooManyLevels | TooMuchContent | BoardTooLarge | NestedTooDeep | OutOfMemory => {
                ErrorKind::TooLarge
            }
            ImageTooLarge { .. } | ReportTooLarge | TooManyReports => ErrorKind::TooLarge,
            NotReport | ReportCutShort | BrokenReport { .. } => ErrorKind::Malformed,
            BadReportBoard { .. } | BadRating { .. } | BadTime { .. } | IllegalMove { .. } => ErrorKind::Malformed,
            NotImage | BrokenImage { .. } => ErrorKind::Malformed,
            UnknownEncoding { .. } => ErrorKind::UnknownEncoding,
            NotText | PlayablePage | NoLevel | TooManySigns | NoLevelInImage | ImageTimedOut | NothingToWrite => {
                ErrorKind::NoLevel
            }
            NewerVersion { .. } => ErrorKind::NewerVersion,
            XsbOrSquirrelMap | UnknownSigns { .. } | UnplayableSigns { .. } => ErrorKind::Ambiguous,
            BrokenRon { .. } | BrokenXml { .. } | BadMove { .. } | BadRunLength | BadSigns { .. } => {
                ErrorKind::Malformed
            }
            #[cfg(any(feature = "gui", test, fuzzing))]
            BadTile { .. } | TileRowLength { .. } | TileCount { .. } => ErrorKind::Malformed,
        }
    }

    /// The line at fault, counted from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => self.cause.fmt(formatter),
        }
    }
}

impl std::error::Error for Error {}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause, line: None }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::from(match error.kind() {
            io::ErrorKind::NotFound => Cause::NotFound,
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Cause::NotPermitted,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Cause::DiskFull,
            _ => Cause::System { reason: error.to_string() },
        })
    }
}

/// An [`Error`] without its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Cause {
    #[error("no such file or folder")]
    NotFound,
    #[error("permission denied, or the file or its folder is read-only")]
    NotPermitted,
    #[error("the disk is full")]
    DiskFull,
    #[error("{reason}")]
    System { reason: String },
    #[error("the file is larger than the limit of {MAX_MEBIBYTES} MiB")]
    FileTooLarge,
    #[error("the number of levels exceeds the limit of {MAX_LEVELS}")]
    TooManyLevels,
    #[error("when expanded, the levels would exceed the limit of {MAX_MEBIBYTES} MiB")]
    TooMuchContent,
    #[error("a board is larger than the limit of {MAX_SIDE} cells per side")]
    BoardTooLarge,
    #[error("groups are nested deeper than the limit of {MAX_NESTING}")]
    NestedTooDeep,
    #[error("reading the file needs more memory than the limit allows")]
    OutOfMemory,
    #[error("this is not a text file; if it is UTF-16 with no byte-order mark, give --encoding utf-16le or utf-16be")]
    NotText,
    #[error("this is not a PNG, JPEG, BMP, GIF or WebP picture")]
    NotImage,
    #[error(
        "the picture is {width}×{height} pixels, over the limit of {MAX_IMAGE_SIDE} per side \
         or {MAX_MEGAPIXELS} million in total"
    )]
    ImageTooLarge { width: u32, height: u32 },
    #[error("the picture cannot be decoded: {detail}")]
    BrokenImage { detail: String },
    #[error("no level was found in the picture; it must show a whole level, upright and enclosed by walls")]
    NoLevelInImage,
    #[error("the time limit was reached before the picture was read")]
    ImageTimedOut,
    #[error("unknown encoding {name:?}")]
    UnknownEncoding { name: String },
    #[error("this is a playable page, which opens in a browser; ask its designer for the level file")]
    PlayablePage,
    #[error("no level was found")]
    NoLevel,
    #[error("no level was found; rows that use more than {MAX_SIGNS} different symbols are not read")]
    TooManySigns,
    #[error("the file has format version {version}, which needs a newer version of Songshu")]
    NewerVersion { version: u64 },
    #[error("invalid RON: {detail}")]
    BrokenRon { detail: String },
    #[error("invalid XML: {detail}")]
    BrokenXml { detail: String },
    #[error(
        "this could be XSB or a squirrel map with no box, which give `.` and `*` different meanings: \
         add a `Title:` line for XSB, or a line with the height and width for a map"
    )]
    XsbOrSquirrelMap,
    #[error(
        "the board uses the symbols {listed}, which can be read in more than one way: \
         give the XSB meaning of each, as in --signs '{}'", question.guess
    )]
    UnknownSigns {
        listed: String,
        #[serde(skip)]
        question: Box<SignQuestion>,
    },
    #[error(
        "no level was found: these rows use the symbols {listed}, and no meanings for them give a playable level; \
         open the file in the window to finish it, or give the XSB meaning of each with --signs"
    )]
    UnplayableSigns {
        listed: String,
        #[serde(skip)]
        question: Box<SignQuestion>,
    },
    #[error(
        "{text:?} is not a symbol=meaning pair: write pairs such as 1=#,0=-, with one of # - . $ * @ + after each ="
    )]
    BadSigns { text: String },
    #[error("{text:?} is not a move: moves are the letters l, u, r and d")]
    BadMove { text: String },
    #[error("invalid run-length encoding: a count has nothing to repeat, or a bracket is unmatched")]
    BadRunLength,
    #[error("{text:?} is not a tile")]
    #[cfg(any(feature = "gui", test, fuzzing))]
    BadTile { text: String },
    #[error("this row has {found} tiles, and the others have {expected}")]
    #[cfg(any(feature = "gui", test, fuzzing))]
    TileRowLength { found: usize, expected: usize },
    #[error("{count} tiles on one line do not form a square board; put each row on its own line")]
    #[cfg(any(feature = "gui", test, fuzzing))]
    TileCount { count: usize },
    #[error("none of the levels can be saved in this format; use .ron")]
    NothingToWrite,
    #[error("this is not a playtest report; ask the tester for the file or the text that the page gives")]
    NotReport,
    #[error("the report is larger than the limit of {MAX_REPORT_MEBIBYTES} MiB")]
    ReportTooLarge,
    #[error("one file or paste can hold at most {MAX_REPORTS} reports")]
    TooManyReports,
    #[error("the report ends too early; copy all of it, up to its last brace")]
    ReportCutShort,
    #[error("invalid report: {detail}")]
    BrokenReport { detail: String },
    #[error("invalid report: level {level} has no playable board")]
    BadReportBoard { level: usize },
    #[error("invalid report: the rating of level {level} is not from 1 to 5")]
    BadRating { level: usize },
    #[error("invalid report: the time of attempt {attempt} at level {level} is negative or longer than a year")]
    BadTime { level: usize, attempt: usize },
    #[error("invalid report: move {number} of attempt {attempt} at level {level} cannot be made")]
    IllegalMove { level: usize, attempt: usize, number: usize },
}

impl Cause {
    pub(super) fn at(self, line: usize) -> Error {
        Error { cause: self, line: Some(line) }
    }
}

/// Something to know about a file that did open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Notice {
    #[error("line {line}: invalid {encoding} bytes were replaced ({count} in total)")]
    BytesReplaced { line: usize, encoding: &'static str, count: usize },
    #[error("the encoding was guessed to be {encoding}; if titles look garbled, name another with --encoding")]
    EncodingGuessed { encoding: &'static str },
    #[error("line {line}: the stated size was ignored, because the board is {height} by {width}")]
    SizeIgnored { line: usize, height: usize, width: usize },
    #[error("line {line}: this board is inside a comment, so it was read as a note, not as a level")]
    BoardInComment { line: usize },
    #[error("line {line}: the maze has no start or exit, so the top left and bottom right cells are used")]
    CornersAssumed { line: usize },
    #[error("line {line}: this board was read as the goal of the one above it only")]
    GoalOfOne { line: usize },
    #[error("the board uses custom symbols, which were read as {signs}")]
    SignsInferred { signs: String },
}

/// The first few notices about a file. More would bury them.
#[derive(Clone, Default)]
pub(super) struct Notices(pub(super) Vec<Notice>);

impl Notices {
    const MOST: usize = 10;

    pub(super) fn push(&mut self, notice: Notice) {
        if self.0.len() < Self::MOST {
            self.0.push(notice);
        }
    }

    /// These, and then `later`.
    pub(super) fn and(mut self, later: Self) -> Self {
        later.0.into_iter().for_each(|notice| self.push(notice));
        self
    }

    pub(super) fn size_ignored(&mut self, line: usize, Size { width, height }: Size) {
        self.push(Notice::SizeIgnored { line, height, width });
    }
}
