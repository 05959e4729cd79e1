//! Printing, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

/// How a command ends.
pub(super) type Outcome = Result<Status, Failure>;

/// The result of a command that ran to its end. The greater of two is the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Exit status 0.
    Success,
    /// Exit status 1: some level is unsolvable, invalid or stopped, or has a broken solution.
    LevelFailed,
}

impl Status {
    pub(super) fn from_success(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::LevelFailed }
    }
}

/// Why a command ended early.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// Exit status 2: bad arguments, or a file that cannot be read or written.
    Refused(String),
    /// Whoever read the output has seen enough. Nothing is said, and the exit status is 0.
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    /// A failure that names its file.
    pub(super) fn in_file(path: &Path, message: impl Display) -> Self {
        Self::Refused(format!("{}: {message}", path.display()))
    }
}

/// Tells of a failure on standard error, and gives the exit status.
pub(super) fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(Status::Success) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Ok(Status::LevelFailed) => ExitCode::from(1),
        Err(Failure::Refused(message)) => {
            warn(message);
            ExitCode::from(2)
        }
    }
}

/// Lets `write` write to standard output, and flushes that. A closed pipe is no panic, as it is for `println!`.
fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<(), Failure> {
    let mut output = BufWriter::new(io::stdout().lock());
    write(&mut output).and_then(|()| output.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format_args!("cannot write the output: {error}")),
    })
}

pub(super) fn print_bytes(bytes: &[u8]) -> Result<(), Failure> {
    print(|output| output.write_all(bytes))
}

pub(super) fn print_line(line: impl Display) -> Result<(), Failure> {
    print(|output| writeln!(output, "{line}"))
}

/// Prints one object on one line, which is never held in memory whole.
pub(super) fn print_json(object: &impl Serialize) -> Result<(), Failure> {
    print(|output| {
        serde_json::to_writer(&mut *output, object)?;
        writeln!(output)
    })
}

/// Prints one line on standard error, after the program's name.
pub(super) fn warn(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "songshu: {}", printable(&message.to_string()));
}

/// A user's text made fit for one line of a terminal, which would obey control characters.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `Level 3`, with the title where it says more than the number.
pub(super) fn level_name(number: usize, title: &str) -> String {
    if title.is_empty() || title == number.to_string() {
        format!("Level {number}")
    } else {
        format!("Level {number} ({})", printable(title))
    }
}

/// A count with its noun, which is `one` or `many`.
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
