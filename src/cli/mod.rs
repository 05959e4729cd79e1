//! The command line: arguments and printing.

mod analyze;
mod answer;
#[cfg(all(windows, feature = "gui"))]
mod console;
mod convert;
mod duplicates;
mod generate;
mod input;
mod interrupt;
mod limits;
mod list;
mod meter;
mod out_file;
mod output;
mod playtest;
mod render;
mod save;
mod searches;
mod shorten;
mod solve;
mod suggest;
mod trace;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::{Outcome, Status};

/// A level editor and solver for Sokoban, grid mazes and sliding tiles.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "songshu", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The file to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Solve every level in a file
    Solve(solve::Arguments),
    /// Optimise a solution for moves, pushes or box lines
    Shorten(shorten::Arguments),
    /// Analyse each level: which walls matter, which cells are unused, why it is unsolvable
    Analyze(analyze::Arguments),
    /// Suggest edits that make a level longer or harder, enforce its intended solution, or repair it
    Suggest(suggest::Arguments),
    /// Generate Sokoban levels and print them as XSB
    Generate(generate::Arguments),
    /// Draw a level as PNG or SVG, or its solution as GIF
    Render(render::Arguments),
    /// List the levels in a file
    List(list::Arguments),
    /// Find identical or similar levels, within and across files
    Duplicates(duplicates::Arguments),
    /// Check the solutions stored in a file by replaying them
    Verify(verify::Arguments),
    /// Show what testers' reports say of each level
    Playtest(playtest::Arguments),
    /// Convert a level file to another format
    Convert(convert::Arguments),
    /// Print a shell completion script
    Completions {
        /// The shell to print the script for
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Solve(arguments) => solve::run(&arguments),
            Self::Shorten(arguments) => shorten::run(&arguments),
            Self::Analyze(arguments) => analyze::run(&arguments),
            Self::Suggest(arguments) => suggest::run(&arguments),
            Self::Generate(arguments) => generate::run(&arguments),
            Self::Render(arguments) => render::run(&arguments),
            Self::List(arguments) => list::run(&arguments),
            Self::Duplicates(arguments) => duplicates::run(&arguments),
            Self::Verify(arguments) => verify::run(&arguments),
            Self::Playtest(arguments) => playtest::run(&arguments),
            Self::Convert(arguments) => convert::run(&arguments),
            Self::Completions { shell } => print_completions(shell),
        }
    }
}

/// Runs the `songshu` program with the process's arguments. Not part of the library's interface.
pub fn run_program() -> ExitCode {
    #[cfg(all(windows, feature = "gui"))]
    console::attach();
    let arguments = Arguments::parse();
    match arguments.command {
        Some(command) => output::exit_code(command.run()),
        None => open_window(arguments.file),
    }
}

#[cfg(feature = "gui")]
fn open_window(file: Option<PathBuf>) -> ExitCode {
    #[cfg(windows)]
    console::leave();
    match crate::gui::open(file) {
        Ok(()) => ExitCode::SUCCESS,
        Err((cause, advice)) => {
            let status = output::exit_code(Err(output::Failure::new(cause)));
            eprintln!("{advice}");
            status
        }
    }
}

#[cfg(not(feature = "gui"))]
fn open_window(_file: Option<PathBuf>) -> ExitCode {
    output::exit_code(Err(output::Failure::new("this build has no window; `songshu --help` lists the commands")))
}

fn print_completions(shell: clap_complete::Shell) -> Outcome {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "songshu", &mut script);
    output::print_bytes(&script)?;
    Ok(Status::Success)
}
