//! The credit that goes with a level when it leaves its collection.

use super::{About, Collection, Level, has_copyright_mark};

const NOTICE_KEYS: [&str; 3] = ["copyright", "license", "licence"];
/// Each level gets a copy of the notice, so it must be short.
const LONGEST_NOTICE: usize = 2000;

impl Collection {
    /// The levels, for use elsewhere. Each gets the collection's author if it has none, and its copyright notice.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn into_credited_levels(mut self) -> Vec<Level> {
        let notice = self.about.copyright_notice();
        for Level { about, .. } in &mut self.levels {
            if about.author.is_empty() {
                about.author.clone_from(&self.about.author);
            }
            if !about.notes.contains(&notice) {
                about.add_note(&notice);
            }
        }
        self.levels
    }
}

impl About {
    /// The keys and the paragraphs of the notes that claim a copyright or give a licence.
    pub(crate) fn copyright_notice(&self) -> String {
        let is_notice_key = |name: &str| NOTICE_KEYS.iter().any(|key| name.eq_ignore_ascii_case(key));
        let paragraphs = self.notes.split("\n\n").filter(|text| has_copyright_mark(text)).map(str::to_owned);
        let keys = self.keys.iter().filter(|(name, _)| is_notice_key(name));
        let parts: Vec<String> = paragraphs.chain(keys.map(|(name, value)| format!("{name}: {value}"))).collect();
        parts.join("\n").chars().take(LONGEST_NOTICE).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Board;

    #[test]
    fn a_level_takes_the_author_and_the_notice_along_once() {
        let about = About {
            author: "Ann".into(),
            notes: "Easy ones.\n\nCopyright 2020 Ann.\nKeep this notice.".into(),
            keys: vec![("Date".into(), "2020".into()), ("License".into(), "CC BY".into())],
            ..About::default()
        };
        let mut levels = vec![Level::new(Board::sokoban("@$."))];
        levels[0].about.notes = "Mine".into();
        for _ in 0..2 {
            levels = Collection { about: about.clone(), levels }.into_credited_levels();
            assert_eq!(levels[0].about.author, "Ann");
            assert_eq!(levels[0].about.notes, "Mine\nCopyright 2020 Ann.\nKeep this notice.\nLicense: CC BY");
        }
    }
}
