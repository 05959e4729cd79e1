//! `--save`: writing the collection again with the solutions that a command finds, as it goes and when it ends.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::input::Chosen;
use super::interrupt::Interrupt;
use super::limits::solution_copy_bytes;
use super::out_file::OutFile;
use super::output::{Failure, Outcome, warn};
use super::searches::Searches;
use crate::format::{self, Format, Weight};
use crate::puzzle::{Collection, Level, Solution, Step};
use crate::search::{Budget, Control, threads};

/// The least time between two saves while the work goes on.
const PAUSE: Duration = Duration::from_secs(10);
/// The pause is at least so many times as long as the last save took.
const PAUSE_IN_SAVES: u32 = 20;
/// How often an interrupt is looked for.
const TICK: Duration = Duration::from_millis(100);
/// How long the work may take to end after an interrupt. It never does while its output is blocked.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// `--save` and `--force`, to be flattened into a command's arguments.
#[derive(clap::Args)]
pub(super) struct Save {
    /// Save the whole collection, with the new solutions, to a .sok or .ron file.
    /// It is also saved periodically and on Ctrl+C
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, requires = "save")]
    force: bool,
}

impl Save {
    /// `None` without `--save`. Call it before reading the levels, whose file may be OUT.
    pub(super) fn claim(&self) -> Result<Option<Destination>, Failure> {
        let Some(out) = &self.save else { return Ok(None) };
        let format =
            Format::from_path(out).filter(|format| matches!(format, Format::Sok | Format::Ron)).ok_or_else(|| {
                Failure::in_file(out, "the extension must be .sok or .ron, the formats that store solutions")
            })?;
        Ok(Some(Destination { file: OutFile::claim(out, self.force)?, format }))
    }
}

pub(super) struct Destination {
    file: OutFile,
    format: Format,
}

/// Gathers solutions from any thread, and writes them. With no destination it only runs the work.
pub(super) struct Saver {
    /// The name of a solution that is not proved best.
    name: &'static str,
    writer: Option<Mutex<Writer>>,
    /// By level number, the solutions that the writer has yet to take.
    found: Mutex<BTreeMap<usize, Solution>>,
    /// Each save has the best solution that each of these has reported.
    pub(super) searches: Searches,
}

impl Saver {
    /// Takes the levels that were not asked for, and tells now what the file will leave out.
    pub(super) fn new(to: Option<Destination>, chosen: &mut Chosen, name: &'static str) -> Result<Self, Failure> {
        let writer = to.map(|to| Writer::new(to, chosen)).transpose()?.map(Mutex::new);
        Ok(Self { name, writer, found: Mutex::default(), searches: Searches::default() })
    }

    /// The memory that saving takes beside the searches.
    pub(super) fn memory_bytes(&self) -> usize {
        self.writer.as_ref().map_or(0, |writer| lock(writer).memory_bytes())
    }

    /// Notes the answer's solution, or its best so far.
    pub(super) fn add(&self, answer: &Answer) {
        match (answer.solution(), answer.best()) {
            (Some((steps, true)), _) => {
                self.note(answer.number, format!("Solution with the {}", answer.minimised()), steps)
            }
            (Some((steps, false)), _) | (None, Some(steps)) => self.improve(answer.number, steps),
            (None, None) => {}
        }
    }

    /// Notes the best solution so far of level `number`.
    pub(super) fn improve(&self, number: usize, steps: &[Step]) {
        self.note(number, self.name.to_owned(), steps);
    }

    fn note(&self, number: usize, name: String, steps: &[Step]) {
        if self.writer.is_some() && !steps.is_empty() {
            lock(&self.found).insert(number, Solution::of_steps(name, steps));
        }
    }

    /// Runs `work`, and saves beside it and after it. An interrupt cancels `control`, and ends the program once what
    /// was found is saved.
    pub(super) fn run(&self, control: &Control, work: impl FnOnce() -> Outcome) -> Outcome {
        let Some(writer) = &self.writer else { return work() };
        let interrupt = Interrupt::catch(control).map_err(Failure::new)?;
        let (running, has_ended) = mpsc::channel();
        let work = || {
            let _running = running;
            work()
        };
        let save = || {
            let has_ended = has_ended;
            let writer = &mut lock(writer);
            self.save_until(&has_ended, &interrupt, writer, PAUSE);
            if interrupt.has_come() {
                let _ = has_ended.recv_timeout(TIME_TO_END);
                writer.take(self.take_found());
                writer.write_after_interrupt();
                interrupt.end_program();
            }
            writer.take(self.take_found());
            writer.write()
        };
        // That thread mostly waits, so it is not left out for want of memory.
        let (outcome, saved) = threads::join(&Budget::unlimited(), work, save);
        saved.and(outcome)
    }

    /// Saves whatever is new after each `least_pause`, until the work ends or is interrupted.
    fn save_until(&self, has_ended: &Receiver<()>, interrupt: &Interrupt, writer: &mut Writer, least_pause: Duration) {
        let mut due = Instant::now() + least_pause;
        let mut last_result = Ok(());
        while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) && !interrupt.has_come() {
            let began = Instant::now();
            if began < due {
                continue;
            }
            if writer.take(self.take_found()) || last_result.is_err() {
                let result = writer.write();
                if let Err(Failure::Refused(message)) = &result
                    && result != last_result
                {
                    warn(message);
                }
                last_result = result;
            }
            due = Instant::now() + least_pause.max(began.elapsed() * PAUSE_IN_SAVES);
        }
    }

    fn take_found(&self) -> BTreeMap<usize, Solution> {
        // The lock stays held, so that a search's final answer always comes after its best so far.
        for (&number, control) in self.searches.running().iter() {
            let best = control.progress().best.clone();
            self.improve(number, best.as_deref().unwrap_or_default());
        }
        std::mem::take(&mut lock(&self.found))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Every level of the file, whether it was asked for or not, and where they go.
struct Writer {
    destination: Destination,
    collection: Collection,
    /// By level number, how many solutions it had before the command, once a solution of it has come.
    stored_before: BTreeMap<usize, usize>,
}

impl Writer {
    fn new(destination: Destination, chosen: &mut Chosen) -> Result<Self, Failure> {
        let mut levels = std::mem::take(&mut chosen.others);
        levels.extend_from_slice(&chosen.levels);
        levels.sort_unstable_by_key(|&(number, _)| number);
        let levels = levels.into_iter().map(|(_, level)| level).collect();
        let collection = Collection { about: chosen.about.clone(), levels };
        destination.file.warn_of(&collection, destination.format);
        if !chosen.levels.iter().any(|(_, level)| format::is_kept(level, destination.format)) {
            return Err(destination.file.failure("none of the selected levels can be saved in this format; use .ron"));
        }
        Ok(Self { destination, collection, stored_before: BTreeMap::new() })
    }

    fn memory_bytes(&self) -> usize {
        let levels: usize = self.collection.levels.iter().map(Level::memory_bytes).sum();
        levels + Weight::of_collection(&self.collection).bytes() + solution_copy_bytes(&self.collection.levels)
    }

    /// Each solution replaces the one that the command found before, and is left out if its level had the same moves.
    /// Says whether the collection has changed.
    fn take(&mut self, found: BTreeMap<usize, Solution>) -> bool {
        let mut has_changed = false;
        for (number, solution) in found {
            let solutions = &mut self.collection.levels[number - 1].solutions;
            let stored_before = *self.stored_before.entry(number).or_insert(solutions.len());
            let earlier = solutions.split_off(stored_before);
            if solutions.iter().all(|stored| stored.moves != solution.moves) {
                solutions.push(solution);
            }
            has_changed |= solutions[stored_before..] != earlier;
        }
        has_changed
    }

    fn write(&mut self) -> Result<(), Failure> {
        self.destination.file.write_levels(&self.collection, self.destination.format)
    }

    /// With nothing found, the interrupt may well have been meant to spare OUT.
    fn write_after_interrupt(&mut self) {
        let levels = &self.collection.levels;
        let has_news = |(number, before): (&usize, &usize)| levels[number - 1].solutions.len() > *before;
        let count = self.stored_before.iter().filter(|&entry| has_news(entry)).count();
        if count == 0 {
            return self.destination.file.warn("interrupted before anything new was found, so nothing was written");
        }
        match self.write() {
            Err(Failure::Refused(message)) => warn(message),
            _ => self.destination.file.warn(format_args!("interrupted; new solutions saved: {count}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{ReadOptions, read_moves};
    use crate::puzzle::{About, Board};

    #[test]
    fn a_search_that_goes_on_has_its_best_so_far_saved_in_place_of_the_last() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.sok");
        let level = Level::new(Board::sokoban("######|#@ $.#|######"));
        let puzzle = level.board.check().unwrap();
        let mut chosen = Chosen { about: About::default(), levels: vec![(1, level)], others: Vec::new() };
        let destination = Save { save: Some(path.clone()), force: false }.claim().unwrap();
        let saver = Saver::new(destination, &mut chosen, "Solution").unwrap();
        let saved = || Some(format::open(&path, &ReadOptions::default()).ok()?.collection.levels.remove(0).solutions);

        let (running, has_ended) = mpsc::channel();
        let control = Control::default();
        let search = || {
            let _running = running;
            for moves in ["rlrR", "rR"].map(|letters| read_moves(letters).unwrap()) {
                control.progress().best = Some(puzzle.replay(moves.clone()).steps.into());
                let (expected, began) = (vec![Solution::new("Solution", moves)], Instant::now());
                while saved().as_ref() != Some(&expected) {
                    assert!(began.elapsed() < Duration::from_secs(120), "it was never saved");
                    std::thread::sleep(TICK);
                }
            }
        };
        let save = || {
            let (has_ended, writer) = (has_ended, saver.writer.as_ref().unwrap());
            saver.save_until(&has_ended, &Interrupt::default(), &mut lock(writer), Duration::ZERO);
        };
        threads::join(&Budget::unlimited(), || saver.searches.watch(1, &control, search), save);
    }
}
