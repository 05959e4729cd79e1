//! A line of progress on standard error, when that is a terminal.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::searches::Searches;
use crate::search::Progress;

const INTERVAL: Duration = Duration::from_millis(200);

/// Shows how the earliest of the running searches is doing, until it is dropped.
pub(super) struct Meter {
    bar: ProgressBar,
}

impl Meter {
    pub(super) fn new(searches: Searches) -> Self {
        let earliest = move |state: &ProgressState, line: &mut dyn Write| {
            if let Some((&number, control)) = searches.running().first_key_value()
                && state.elapsed() >= INTERVAL
            {
                let _ = line.write_str(&describe(number, &control.progress()));
            }
        };
        let style =
            ProgressStyle::with_template("{search}{msg}").expect("the template is valid").with_key("search", earliest);
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(INTERVAL);
        }
        Self { bar }
    }

    /// Shows `text`, for work that is not watched.
    pub(super) fn say(&self, text: String) {
        self.bar.set_message(text);
    }

    /// Takes the line off the screen while `print` runs.
    pub(super) fn hidden<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }
}

fn describe(number: usize, progress: &Progress) -> String {
    let statistics = &progress.statistics;
    let doing = match (progress.preparing, progress.lower_bound) {
        (Some(share), _) => format!("computing tables, {:.0}%", share * 100.0),
        (None, Some(bound)) => format!("{} states, lower bound {bound}", statistics.expanded),
        (None, None) => format!("{} states", statistics.expanded),
    };
    format!("Level {number}: {doing}, {} MiB, {:.1} s", statistics.memory_bytes >> 20, statistics.elapsed.as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_in_the_making_take_the_place_of_the_search() {
        let mut progress = Progress { lower_bound: Some(41), ..Progress::default() };
        assert_eq!(describe(3, &progress), "Level 3: 0 states, lower bound 41, 0 MiB, 0.0 s");
        progress.preparing = Some(0.25);
        assert_eq!(describe(3, &progress), "Level 3: computing tables, 25%, 0 MiB, 0.0 s");
    }
}
