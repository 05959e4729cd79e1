//! The arguments that name a file and some of its levels.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::limits::Limits;
use super::output::{Failure, warn};
use crate::format::{self, Content, ReadOptions, Signs};
use crate::grid::{Grid, Size};
use crate::puzzle::{About, Collection, Level, Tile, UsualGoal};
use crate::screenshot;
use crate::search::Control;
use crate::solver::Options;

/// `FILE` and the options for reading it, to be flattened into a command's arguments.
#[derive(clap::Args)]
pub(super) struct Input {
    /// A level file in any format, a picture of a level, or "-" for standard input
    file: PathBuf,
    /// Only these levels, counted from 1, as in 3 or 1-20,35
    #[arg(long, value_name = "LEVELS")]
    level: Option<Selection>,
    #[command(flatten)]
    reading: Reading,
}

/// The options for reading any file.
#[derive(Clone, Default, clap::Args)]
pub(super) struct Reading {
    /// The file's encoding, such as gbk or shift_jis [default: auto-detect]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The XSB meaning of the file's custom symbols, as in '1=#,0=-,2=.,3=$,4=@' [default: auto-detect]
    #[arg(long, value_name = "PAIRS", allow_hyphen_values = true)]
    signs: Option<Signs>,
    /// The goal for sliding tiles: blank-last, blank-first, spiral, or the tiles, as in '1 2 3 4 x 5 6 7 8'
    /// [default: the level's own, or blank-last]
    #[arg(long, value_name = "GOAL")]
    goal: Option<Goal>,
    /// Take the best reading of a picture even if it is not sure
    #[arg(long)]
    guess: bool,
}

impl Reading {
    /// All of `file`.
    pub(super) fn input(&self, file: PathBuf) -> Input {
        Input { file, level: None, reading: self.clone() }
    }
}

/// The levels that were asked for.
pub(super) struct Chosen {
    /// The words of the whole collection.
    pub(super) about: About,
    /// In file order, each with its number in the file, from 1. Never empty.
    pub(super) levels: Vec<(usize, Level)>,
    /// The rest of the file's levels, if they are to be written again.
    pub(super) others: Vec<(usize, Level)>,
}

impl Input {
    /// For a file that is named by an option.
    pub(super) fn new(file: PathBuf, level: Option<usize>) -> Self {
        Self { file, level: level.map(|number| Selection(vec![number..=number])), reading: Reading::default() }
    }

    /// Reads the file, and tells its notices on standard error.
    pub(super) fn load(&self) -> Result<Chosen, Failure> {
        self.read(None, false)
    }

    /// For a command with a memory limit, which holds for the reading too.
    pub(super) fn load_within(&self, limits: &Limits) -> Result<Vec<(usize, Level)>, Failure> {
        Ok(self.load_keeping(limits, false)?.levels)
    }

    /// As [`Input::load_within`], with the collection's words, and with the other levels if `keeps_others`.
    pub(super) fn load_keeping(&self, limits: &Limits, keeps_others: bool) -> Result<Chosen, Failure> {
        self.read(Some(limits.options()), keeps_others)
    }

    fn collection(&self, limits: Option<Options>) -> Result<Collection, Failure> {
        let Reading { encoding, signs, guess, .. } = self.reading.clone();
        let memory_limit_bytes = limits.as_ref().map(|limits| limits.memory_limit_bytes);
        let options = ReadOptions { encoding, signs, memory_limit_bytes };
        let budget = limits.unwrap_or_default().budget(&Control::default());
        let tell = |notice: &dyn Display| warn(format_args!("{}: {notice}", self.name().display()));
        let failure = |error: format::Error| Failure::in_file(self.name(), error);
        let content = if self.is_standard_input() {
            Content::read_from(std::io::stdin().lock(), &options)
        } else {
            Content::open(&self.file, &options)
        };
        match content.map_err(failure)? {
            Content::Levels(loaded) => {
                loaded.notices.iter().for_each(|notice| tell(notice));
                Ok(loaded.collection)
            }
            Content::Reports(_) => Err(Failure::in_file(
                self.name(),
                "this is a tester's report; read it with `songshu playtest FILE REPORT`",
            )),
            Content::Image(image) => {
                let reading = screenshot::read(&screenshot::opaque(image), &budget).map_err(failure)?;
                if !reading.is_sure && !guess {
                    return Err(Failure::in_file(self.name(), refusal(&reading)));
                }
                if !reading.is_sure {
                    tell(&doubts(&reading));
                }
                Ok(Collection::new(vec![Level::new(reading.board())]))
            }
        }
    }

    fn read(&self, limits: Option<Options>, keeps_others: bool) -> Result<Chosen, Failure> {
        let collection = self.collection(limits)?;
        let mut levels: Vec<(usize, Level)> = (1..).zip(format::drain_releasing(collection.levels)).collect();
        let mut others = Vec::new();
        if let Some(Selection(ranges)) = &self.level {
            if let Some(missing) = ranges.iter().map(RangeInclusive::end).find(|&&end| end > levels.len()) {
                let message = format!("there is no level {missing}: the last is level {}", levels.len());
                return Err(Failure::in_file(self.name(), message));
            }
            let unasked = levels.extract_if(.., |(number, _)| !ranges.iter().any(|range| range.contains(number)));
            others.extend(unasked.filter(|_| keeps_others));
            levels.shrink_to_fit();
        }
        if let Some(goal) = &self.reading.goal {
            for (number, level) in levels.iter_mut().filter(|(_, level)| level.board.tile_grid().is_some()) {
                let size = level.board.size();
                let message = || format!("--goal does not fit level {number}, which is {}×{}", size.width, size.height);
                let goal = goal.grid(size).ok_or_else(|| Failure::in_file(self.name(), message()))?;
                level.board = level.board.clone().with_goal(goal);
            }
        }
        Ok(Chosen { about: collection.about, levels, others })
    }

    /// For a command that works on a single level: that level and its number.
    pub(super) fn load_one(&self, limits: &Limits) -> Result<(usize, Level), Failure> {
        let mut levels = self.load_within(limits)?;
        self.unless_one(&levels)?;
        Ok(levels.remove(0))
    }

    /// Refuses several levels.
    pub(super) fn unless_one(&self, levels: &[(usize, Level)]) -> Result<(), Failure> {
        match levels.len() {
            1 => Ok(()),
            count => Err(Failure::in_file(
                self.name(),
                format!("expected one level but found {count}; choose one with --level"),
            )),
        }
    }

    /// The file's name without its extension, which is what a collection with no title is called.
    pub(super) fn stem(&self) -> String {
        let stem = self.file.file_stem().filter(|_| !self.is_standard_input());
        stem.unwrap_or_default().to_string_lossy().into_owned()
    }

    fn is_standard_input(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    fn name(&self) -> &Path {
        if self.is_standard_input() { Path::new("standard input") } else { &self.file }
    }
}

/// What is not sure in a level that was read from a picture.
fn doubts(reading: &screenshot::Reading) -> String {
    const MOST_NAMED: usize = 5;
    let mut doubts = "the picture could not be read with certainty".to_owned();
    if reading.may_be_swapped {
        doubts += "; boxes and targets may be swapped";
    }
    let named = reading.doubted().take(MOST_NAMED).map(|cell| format!("({}, {})", cell.row + 1, cell.column + 1));
    let more = reading.doubted().count().checked_sub(MOST_NAMED + 1).map(|more| format!("and {} more", more + 1));
    let cells = Vec::from_iter(named.chain(more)).join(" ");
    if !cells.is_empty() {
        doubts += &format!("; the cells in doubt, by row and column, are {cells}");
    }
    doubts
}

/// Why a reading that is not sure is not used, with the ways forward.
fn refusal(reading: &screenshot::Reading) -> String {
    let rows = Vec::from_iter(format::board_rows(&reading.board()).iter().map(|row| row.trim_end().replace(' ', "-")));
    let ways = "add --guess to take it, or open the picture in the window to correct it";
    format!("{}; the best reading is {}; {ways}", doubts(reading), rows.join("|"))
}

#[derive(Clone, Debug)]
struct Selection(Vec<RangeInclusive<usize>>);

impl FromStr for Selection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| match word.trim().parse() {
            Ok(0) => Err("levels are counted from 1".to_owned()),
            Ok(number) => Ok(number),
            Err(_) => Err("expected level numbers, as in 3 or 1-20,35".to_owned()),
        };
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = number(first)?..=number(last)?;
            if range.is_empty() {
                Err(format!("the range {part} is reversed; put the lower number first"))
            } else {
                Ok(range)
            }
        };
        text.split(',').map(range).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Clone, Debug)]
enum Goal {
    Usual(UsualGoal),
    /// In reading order.
    Own(Vec<Tile>),
}

impl Goal {
    fn grid(&self, size: Size) -> Option<Grid<Tile>> {
        match self {
            Self::Usual(usual) => Some(usual.grid(size)),
            Self::Own(tiles) => {
                (tiles.len() == size.area()).then(|| Grid::from_fn(size, |cell| tiles[size.index(cell)]))
            }
        }
    }
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(usual) = text.parse() {
            return Ok(Self::Usual(usual));
        }
        let runs_together = format::number_words(text).nth(1).is_none();
        let words = format::number_words(text).flat_map(|word| word.split_inclusive(move |_| runs_together));
        let tiles: Vec<Tile> =
            words.map(|word| format::read_tile(0, word).ok()).collect::<Option<_>>().unwrap_or_default();
        let is_whole =
            !tiles.is_empty() && (0..tiles.len()).all(|number| tiles.iter().any(|tile| usize::from(tile.0) == number));
        is_whole
            .then_some(Self::Own(tiles))
            .ok_or("expected blank-last, blank-first, spiral, or each tile once and x for the blank")
    }
}
