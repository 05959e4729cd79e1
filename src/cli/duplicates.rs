//! `songshu duplicates`: levels that are the same or similar, within and across files.

use std::path::PathBuf;

use serde_json::json;

use super::input::Reading;
use super::output::{Outcome, Status, level_name, print_json, print_line, printable};
use crate::analysis::{Likeness, duplicates};
use crate::search::Budget;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Level files in any format, or "-" for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Print one JSON object for each group
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let mut levels = Vec::new();
    for file in &arguments.files {
        let chosen = arguments.reading.input(file.clone()).load()?;
        levels.extend(chosen.levels.into_iter().map(|(number, level)| (file, number, level.about.title, level.board)));
    }
    let boards = levels.iter().map(|(.., board)| board);
    let groups = duplicates(boards, &Budget::unlimited()).expect("there is no limit");
    for group in &groups {
        let members = group.levels.iter().map(|&index| &levels[index]);
        if arguments.json {
            let members = members.map(|(file, number, ..)| json!({ "file": file.to_string_lossy(), "level": number }));
            print_json(&json!({ "match": group.likeness, "levels": Vec::from_iter(members) }))?;
        } else {
            let lines = members.map(|(file, number, title, _)| {
                format!("\n  {}: {}", printable(&file.to_string_lossy()), level_name(*number, title))
            });
            let heading = if group.likeness == Likeness::Same { "Identical:" } else { "Similar:" };
            print_line(format_args!("{heading}{}", String::from_iter(lines)))?;
        }
    }
    if groups.is_empty() && !arguments.json {
        print_line("No identical or similar levels were found.")?;
    }
    Ok(Status::Success)
}
