//! What the table can show, sort by and filter by.

use serde::Serialize;

use crate::analysis::Count;
use crate::editor::Entry;
use crate::workbench::Knowledge;
use crate::workbench::file::Playtests;
use crate::workbench::file::index::LevelIndex;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Column {
    #[default]
    Number,
    Title,
    Author,
    Size,
    Boxes,
    Verdict,
    Pushes,
    Moves,
    Difficulty,
    Testers,
    Solved,
    Attempts,
    MedianTime,
    Solutions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Filter {
    #[default]
    All,
    Solvable,
    Unsolvable,
    Undecided,
    NothingStored,
    Duplicates,
}

/// Where the figures come from.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub(crate) index: &'a LevelIndex,
    pub(crate) knowledge: &'a Knowledge,
    pub(crate) playtests: &'a Playtests,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SortKey {
    Number(usize),
    Text(String),
}

impl Column {
    /// Whether a level must be solved for it.
    pub(crate) fn needs_check(self) -> bool {
        matches!(self, Self::Verdict | Self::Pushes | Self::Moves | Self::Difficulty)
    }

    /// Whether it comes from testers' reports.
    pub(crate) fn is_of_testers(self) -> bool {
        matches!(self, Self::Testers | Self::Solved | Self::Attempts | Self::MedianTime)
    }

    /// `None` for what is empty or not known, which comes last in either order.
    pub(super) fn key(self, place: usize, entry: &Entry, sources: Sources) -> Option<SortKey> {
        let Sources { index, knowledge, playtests } = sources;
        let tally = || playtests.of(entry).map(|results| results.tally).filter(|tally| tally.testers > 0);
        let figures = || knowledge.of(entry.board_id());
        let text = |text: &String| (!text.is_empty()).then(|| SortKey::Text(natural_key(text)));
        Some(SortKey::Number(match self {
            Self::Number => place,
            Self::Title => return text(&entry.level.about.title),
            Self::Author => return text(&entry.level.about.author),
            Self::Size => entry.area().size.area(),
            Self::Boxes => entry.boxes(),
            Self::Verdict => {
                let verdict = figures().verdict;
                match verdict.is_solvable() {
                    Some(true) => 0,
                    None if verdict.stopped_by().is_some() => 1,
                    Some(false) => 2,
                    None => index.was_found_faulty(entry).then_some(3)?,
                }
            }
            Self::Pushes => figures().verdict.most(Count::Pushes)?,
            Self::Moves => figures().verdict.most(Count::Moves)?,
            Self::Difficulty => figures().difficulty_key()?,
            Self::Testers => tally()?.testers,
            Self::Solved => tally()?.solved,
            Self::Attempts => tally()?.attempts,
            // A level that nobody solved took longer than any other.
            Self::MedianTime => tally()?.median_time.map_or(usize::MAX, |time| time.as_millis() as usize),
            Self::Solutions => entry.level.solutions.len(),
        }))
    }
}

impl Filter {
    pub(crate) fn needs_check(self) -> bool {
        matches!(self, Self::Solvable | Self::Unsolvable | Self::Undecided)
    }

    /// Duplicates are not told by one level alone, so all pass.
    pub(super) fn admits(self, entry: &Entry, Sources { index, knowledge, .. }: Sources) -> bool {
        let is_solvable = || {
            if index.was_found_faulty(entry) {
                Some(false)
            } else {
                knowledge.of(entry.board_id()).verdict.is_solvable()
            }
        };
        match self {
            Self::All | Self::Duplicates => true,
            Self::Solvable => is_solvable() == Some(true),
            Self::Unsolvable => is_solvable() == Some(false),
            Self::Undecided => is_solvable().is_none(),
            Self::NothingStored => entry.level.solutions.is_empty(),
        }
    }
}

/// Sorts "Level 9" before "level 10": each run of digits is led by its length.
fn natural_key(text: &str) -> String {
    let letters: Vec<char> = text.chars().take(120).flat_map(char::to_lowercase).collect();
    let mut key = String::with_capacity(letters.len() + 4);
    for run in letters.chunk_by(|first, second| first.is_ascii_digit() == second.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&letter| letter == '0').count();
        if run[0].is_ascii_digit() {
            key.extend(['0', char::from((run.len() - zeros) as u8)]);
        }
        key.extend(&run[zeros..]);
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_titles_sort_by_their_value() {
        let titles = ["2", "10", "a", "Level 09", "level 10", "Level 10b", "Levels"];
        assert!(titles.is_sorted_by_key(|title| natural_key(title)));
    }
}
