//! Making pictures, traces, pages and reports in the background, for a file or for the clipboard.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::stage::wave_mark;
use super::{Knowledge, Outbox, Request, Scheduler, Task, Urgency, explain, file_name, stop_reason};
use crate::analysis::{Count, Verdict};
use crate::disk::Claim;
use crate::editor::{BoardId, Snapshot};
use crate::grid::{Direction, Grid};
use crate::i18n::{self, sentence, t};
use crate::picture::{self, Chart, LegendEntry, Mark, Page, Palette, Panel, Picture, Pixmap, Skin, Style};
use crate::puzzle::{Board, Level, Step, TesterReport};
use crate::search::{Budget, Stop};
use crate::solver::Question;
use crate::solver::wave::Wave;
use crate::{format, webpage};

/// What the user chooses of a picture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Export {
    pub(crate) picture: Picture,
    pub(crate) with_path: bool,
    pub(crate) with_caption: bool,
    pub(crate) is_dark: bool,
    /// With `None`, cells shrink as the board grows.
    pub(crate) cell_px: Option<u16>,
}

/// What a picture is of.
pub(super) enum Subject {
    /// Levels with their numbers.
    Sheet(Vec<(usize, Arc<Level>)>),
    Position(Arc<Level>, Box<Position>),
    /// With the depths to show, and the heading of each.
    Wave(Arc<Level>, Arc<Wave>, Vec<(usize, String)>),
    Chart(Chart),
}

/// A board as it is on the screen.
pub(super) struct Position {
    pub(super) board: Board,
    pub(super) facing: Option<Direction>,
    pub(super) marks: Option<Grid<Option<Mark>>>,
    pub(super) heading: String,
    /// The moves from here for a path or a GIF, if there are any. Otherwise a solution is searched for.
    pub(super) steps: Option<Vec<Step>>,
}

/// All that is needed to make a picture.
pub(super) struct Order {
    pub(super) export: Export,
    pub(super) subject: Subject,
    pub(super) legend: Vec<LegendEntry>,
    pub(super) skin: Option<Arc<Skin>>,
    /// The collection's title and author.
    pub(super) about: [String; 2],
    pub(super) knowledge: Knowledge,
}

enum Failure {
    NoSolution,
    /// A chart was to be a GIF.
    NoAnimation,
    Picture(picture::Error),
    Trace(Stop),
    Page(webpage::Error),
    Report(format::Error),
    Disk(std::io::Error),
}

impl From<picture::Error> for Failure {
    fn from(error: picture::Error) -> Self {
        Self::Picture(error)
    }
}

enum Made {
    File,
    /// With how many levels it leaves out.
    Page(usize),
    /// The chosen file changed while the picture was made, so it went to this one.
    Substitute(PathBuf),
    /// For the clipboard.
    Pixels(Pixmap),
    /// For the clipboard too.
    Report(String),
}

type Drawing = Task<Result<Made, Failure>>;

#[derive(Default)]
pub(super) struct Exports {
    /// Each with its file, unless it is for the clipboard.
    tasks: Vec<(Option<PathBuf>, Drawing)>,
    /// What the user chose last.
    pub(super) chosen: Export,
}

impl Exports {
    pub(super) fn is_busy(&self) -> bool {
        self.tasks.iter().any(|(path, _)| path.is_some())
    }

    /// With no `path`, the picture goes to the clipboard.
    pub(super) fn start(&mut self, order: Order, path: Option<PathBuf>, time: Option<Duration>, scheduler: &Scheduler) {
        let target = path.clone();
        let task = scheduler.compute(Urgency::Bulk, move |worker| {
            let claim = target.as_deref().map(Claim::new).transpose().map_err(Failure::Disk)?;
            let budget = &worker.budget(time);
            match claim {
                Some(claim) => write(claim, &order.bytes(budget)?),
                None => Ok(Made::Pixels(order.pixels(budget)?)),
            }
        });
        self.tasks.push((path, task));
    }

    /// Writes the text that `make` gives.
    pub(super) fn start_trace(
        &mut self,
        make: impl FnOnce(&Budget) -> Result<String, Stop> + Send + 'static,
        path: PathBuf,
        scheduler: &Scheduler,
    ) {
        let target = path.clone();
        let task = scheduler.compute(Urgency::Bulk, move |worker| {
            let claim = Claim::new(&target).map_err(Failure::Disk)?;
            write(claim, make(&worker.budget(None)).map_err(Failure::Trace)?.as_bytes())
        });
        self.tasks.push((Some(path), task));
    }

    /// Writes the page that plays `levels`. `name` is their title if they have none.
    pub(super) fn start_page(
        &mut self,
        levels: Snapshot,
        name: String,
        skin: Option<Arc<Skin>>,
        path: PathBuf,
        scheduler: &Scheduler,
    ) {
        let target = path.clone();
        let task = scheduler.compute(Urgency::Prompt, move |_| {
            let claim = Claim::new(&target).map_err(Failure::Disk)?;
            let page = webpage::write(&levels.collection(), &name, skin.as_deref()).map_err(Failure::Page)?;
            Ok(match write(claim, &page.bytes)? {
                Made::File => Made::Page(page.left_out),
                elsewhere => elsewhere,
            })
        });
        self.tasks.push((Some(path), task));
    }

    /// With no `path`, the report that `make` gives goes to the clipboard.
    pub(super) fn start_report(
        &mut self,
        make: impl FnOnce() -> TesterReport + Send + 'static,
        path: Option<PathBuf>,
        scheduler: &Scheduler,
    ) {
        let target = path.clone();
        let task = scheduler.compute(Urgency::Prompt, move |_| {
            let text = format::write_report(&make()).map_err(Failure::Report)?;
            match target {
                Some(target) => write(Claim::new(&target).map_err(Failure::Disk)?, text.as_bytes()),
                None => Ok(Made::Report(text)),
            }
        });
        self.tasks.push((path, task));
    }

    pub(super) fn update(&mut self, outbox: &mut Outbox) {
        for (path, task) in self.tasks.extract_if(.., |(_, task)| !task.is_running()) {
            let name = path.as_deref().map(file_name);
            let title = name.clone().map_or_else(|| t!("error-copy-picture"), |name| t!("error-save", name = name));
            match task.into_result() {
                Some(Ok(Made::File)) => outbox.announce(t!("notice-saved", name = name)),
                Some(Ok(Made::Page(left_out))) => {
                    let mut lines = vec![t!("notice-page-saved", name = name)];
                    lines.extend((left_out > 0).then(|| t!("notice-page-left-out", count = left_out)));
                    outbox.announce(lines.join("\n"));
                }
                Some(Ok(Made::Substitute(other))) => {
                    outbox.complain(title, t!("error-saved-beside", name = file_name(&other)))
                }
                Some(Ok(Made::Pixels(pixels))) => {
                    outbox.request(Request::CopyPicture(pixels));
                    outbox.announce(t!("notice-copied-picture"));
                }
                Some(Ok(Made::Report(text))) => {
                    outbox.request(Request::Copy(text));
                    outbox.announce(t!("notice-copied-report"));
                }
                Some(Err(Failure::Page(error))) => outbox.complain(title, sentence("page", &error)),
                Some(Err(Failure::Report(error))) => outbox.complain(t!("error-export-report"), explain(&error)),
                Some(Err(Failure::NoAnimation)) => outbox.complain(title, t!("error-chart-as-gif")),
                Some(Err(Failure::NoSolution)) => outbox.complain(title, t!("error-no-solution-to-draw")),
                Some(Err(Failure::Picture(error))) => outbox.complain(title, sentence("picture", &error)),
                Some(Err(Failure::Trace(cause))) => outbox.complain(title, i18n::capitalised(&stop_reason(cause))),
                Some(Err(Failure::Disk(error))) => outbox.complain(title, error.to_string()),
                None => {}
            }
        }
    }
}

fn write(mut claim: Claim, bytes: &[u8]) -> Result<Made, Failure> {
    claim.write(bytes).map_err(Failure::Disk)?;
    Ok(claim.substitute().map_or(Made::File, |path| Made::Substitute(path.to_owned())))
}

impl Order {
    fn style(&self) -> Style<'_> {
        let palette = if self.export.is_dark { &Palette::DARK } else { &Palette::LIGHT };
        Style { palette, skin: self.skin.as_deref(), cell_px: self.export.cell_px }
    }

    fn pixels(&self, budget: &Budget) -> Result<Pixmap, Failure> {
        if let Subject::Chart(chart) = &self.subject {
            return Ok(chart.pixels(self.style(), budget)?);
        }
        Ok(self.pages(self.steps(budget)?.as_deref(), budget)?[0].pixels(budget)?)
    }

    fn bytes(&self, budget: &Budget) -> Result<Vec<u8>, Failure> {
        if let Subject::Chart(chart) = &self.subject {
            return match self.export.picture {
                Picture::Png => Ok(chart.png(self.style(), budget)?),
                Picture::Svg => Ok(chart.svg(self.style(), budget)?),
                Picture::Gif => Err(Failure::NoAnimation),
            };
        }
        let steps = self.steps(budget)?;
        let pages = self.pages(steps.as_deref(), budget)?;
        let bytes = match (self.export.picture, steps) {
            (Picture::Png, _) => pages[0].png(budget),
            (Picture::Svg, _) => pages[0].svg(budget),
            (Picture::Gif, Some(steps)) => pages[0].gif(&steps, budget),
            (Picture::Gif, None) => picture::flip_book(&pages, budget),
        };
        Ok(bytes?)
    }

    /// The moves to draw or to play, if the picture has any.
    fn steps(&self, budget: &Budget) -> Result<Option<Vec<Step>>, Failure> {
        let is_wanted = self.export.with_path || self.export.picture == Picture::Gif;
        match &self.subject {
            Subject::Position(_, position) if is_wanted && position.steps.is_none() => {
                let puzzle = position.board.check().map_err(|_| Failure::NoSolution)?;
                let searching = budget.aside(picture::time_to_search(budget));
                let search = |verdict: &mut Verdict| _ = verdict.ask(&puzzle, Question::Short, &searching);
                let found = self.knowledge.improve(BoardId::of(&position.board), search);
                Ok(Some(found.solution(Count::Moves).ok_or(Failure::NoSolution)?.to_vec()))
            }
            Subject::Position(_, position) if is_wanted => Ok(position.steps.clone()),
            _ => Ok(None),
        }
    }

    /// One, unless the wave is to be animated.
    fn pages(&self, steps: Option<&[Step]>, budget: &Budget) -> Result<Vec<Page<'_>>, picture::Error> {
        let (Export { picture, with_caption, .. }, [title, author]) = (self.export, &self.about);
        let style = self.style();
        let panel = |board, number, level: &Level| {
            Panel::new(board).with_caption(number, with_caption.then_some(&level.about), author)
        };
        let page =
            |title, panels, heading: &str| Page { style, title, panels, heading: heading.into(), legend: &self.legend };
        Ok(match &self.subject {
            Subject::Chart(_) => return Err(picture::Error::NoBoard),
            Subject::Sheet(levels) => {
                let panels =
                    levels.iter().map(|(number, level)| panel(Cow::Borrowed(&level.board), Some(*number), level));
                vec![page(title, panels.collect(), "")]
            }
            Subject::Position(level, position) => {
                let mut shown = Panel {
                    facing: position.facing,
                    mark: Box::new(|cell| position.marks.as_ref()?[cell]),
                    ..panel(Cow::Borrowed(&position.board), None, level)
                };
                if let Some(steps) = steps.filter(|_| picture != Picture::Gif) {
                    shown.add_path(steps, budget)?;
                }
                vec![page(&level.about.title, vec![shown], &position.heading)]
            }
            Subject::Wave(level, wave, depths) => {
                let at_depth = |&(depth, ref heading): &(usize, String)| {
                    let samples = wave.layers[depth].samples.iter().map(|tiles| Board::Tiles(tiles.clone()));
                    let mut boards: Vec<_> =
                        samples.map(|board| Cow::Owned(board.with_goal_of(&level.board))).collect();
                    let first = if boards.is_empty() { Cow::Borrowed(&level.board) } else { boards.remove(0) };
                    let first =
                        Panel { mark: Box::new(move |cell| wave_mark(wave, depth, cell)), ..panel(first, None, level) };
                    page(
                        &level.about.title,
                        [first].into_iter().chain(boards.into_iter().map(Panel::new)).collect(),
                        heading,
                    )
                };
                depths.iter().map(at_depth).collect()
            }
        })
    }
}
