//! The arguments that bound a search.

use std::time::Duration;

use super::output::Failure;
use crate::puzzle::{Level, Step};
use crate::search::threads::core_count;
use crate::solver::Options;

/// What the program takes before any search: its code, buffers and the allocator's spare room.
/// The window's code adds to it even when it is not used, and more so when it is not optimised.
const PROGRAM_BYTES: usize = match (cfg!(feature = "gui"), cfg!(debug_assertions)) {
    (false, _) => 6 << 20,
    (true, false) => 9 << 20,
    (true, true) => 34 << 20,
};
/// A search gets this much even where the program has used up the limit.
const LEAST_SEARCH_BYTES: usize = 1 << 20;
/// More threads than this would only cost memory.
const MAX_THREADS: u16 = 1024;

/// `--time-limit`, `--memory-limit` and `--threads`, to be flattened into a command's arguments.
#[derive(clap::Args)]
pub(super) struct Limits {
    /// Time limit for each level; fractions are allowed, and 0 means no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// Memory limit for the whole process
    #[arg(long, value_name = "MIB", default_value = "2048", value_parser = mebibytes)]
    memory_limit: usize,
    /// Maximum number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

impl Limits {
    /// Default options with these limits. The memory is what the program itself leaves, for all searches together.
    pub(super) fn options(&self) -> Options {
        crate::search::return_freed_memory();
        let threads = self.threads.map_or_else(core_count, usize::from);
        Options {
            time_limit: Some(self.time_limit).filter(|time| !time.is_zero()),
            // The allocator holds a little more than it is asked for.
            memory_limit_bytes: (self.memory_limit - self.memory_limit / 64)
                .saturating_sub(PROGRAM_BYTES)
                .max(LEAST_SEARCH_BYTES),
            threads,
            ..Options::default()
        }
    }

    /// As [`Limits::options`], less the memory that the loaded `levels` take, and a replay of their solutions.
    /// Reading them has shown that there is room for both.
    pub(super) fn options_beside(&self, levels: &[(usize, Level)]) -> Options {
        self.options_less(held_bytes(levels))
    }

    /// As [`Limits::options_beside`], less `more_bytes` too. It refuses if there is no room for those.
    pub(super) fn options_beside_more(&self, levels: &[(usize, Level)], more_bytes: usize) -> Result<Options, Failure> {
        if more_bytes > self.options_beside(levels).memory_limit_bytes {
            return Err(Failure::new(
                "processing these levels needs more memory than the limit allows; try a higher --memory-limit",
            ));
        }
        Ok(self.options_less(held_bytes(levels) + more_bytes))
    }

    fn options_less(&self, held_bytes: usize) -> Options {
        let options = self.options();
        // What the reader freed between the levels' parts is of no use to a search.
        let left = options.memory_limit_bytes.saturating_sub(held_bytes + held_bytes / 8);
        Options { memory_limit_bytes: left.max(LEAST_SEARCH_BYTES), ..options }
    }
}

fn held_bytes(levels: &[(usize, Level)]) -> usize {
    let level_bytes = |(number, level): &(usize, Level)| {
        let moves: usize = level.solutions.iter().map(|solution| solution.moves.len()).sum();
        size_of_val(number) + level.memory_bytes() + moves * size_of::<Step>()
    };
    levels.iter().map(level_bytes).sum()
}

/// The memory for working on the stored solutions of `levels` one at a time, which copies and spells them.
pub(super) fn solution_copy_bytes<'a>(levels: impl IntoIterator<Item = &'a Level>) -> usize {
    const BYTES_A_MOVE: usize = 8;
    let solutions = levels.into_iter().flat_map(|level| &level.solutions);
    BYTES_A_MOVE * solutions.map(|solution| solution.moves.len()).max().unwrap_or(0)
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("expected zero or more seconds, as in 5 or 0.25")?;
    let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    // Rounding must not turn a tiny limit into none.
    Ok(if seconds > 0.0 { time.max(Duration::from_nanos(1)) } else { time })
}

/// Gives bytes.
fn mebibytes(text: &str) -> Result<usize, String> {
    const LEAST: usize = 8;
    match text.parse::<usize>() {
        Ok(mebibytes @ LEAST..) => Ok(mebibytes.saturating_mul(1 << 20)),
        _ => Err(format!("expected a whole number of MiB, at least {LEAST}")),
    }
}
