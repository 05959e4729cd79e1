//! The levels that are built into the program.

use crate::format::{ReadOptions, read};
use crate::puzzle::Collection;

/// The progress store remembers a collection by its place here, so a new one goes last.
const FILES: [&str; 5] = [
    include_str!("../levels/sokoban.ron"),
    include_str!("../levels/mazes.ron"),
    include_str!("../levels/tiles.ron"),
    include_str!("../levels/search.ron"),
    include_str!("../levels/hoard.ron"),
];

/// The place of the collection that the window first opens, and offers first.
#[cfg(any(feature = "gui", test))]
pub(crate) const FIRST_OPENED: usize = 4;

/// Samples of each kind of puzzle: Sokoban, mazes, tiles. Then the lessons in search, and the collection to play.
pub(crate) fn builtin() -> Vec<Collection> {
    let read = |text: &str| read(text.as_bytes(), &ReadOptions::default()).expect("built-in levels are tested");
    FILES.into_iter().map(|text| read(text).collection).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::analysis::{Difficulty, Verdict};
    use crate::puzzle::{Kind, Level, Square};
    use crate::search::Budget;
    use crate::solver::{Control, Method, Optimisations, Options, Outcome, solve};

    fn fewest_moves(level: &Level) -> Option<usize> {
        match solve(&level.board.check().unwrap(), &Options::default(), &Control::default()).outcome {
            Outcome::Solved { steps, optimal: true } => Some(steps.len()),
            Outcome::Unsolvable(_) => None,
            other => panic!("{}: {other:?}", level.about.title),
        }
    }

    #[test]
    fn every_level_has_its_words_and_its_verdict() {
        let expected: [(Kind, Vec<Option<usize>>); 3] = [
            (Kind::Sokoban, [12, 6, 14, 18, 54, 26, 42, 62, 103, 28, 60, 54, 95].map(Some).into()),
            (Kind::Maze, vec![Some(21), Some(20), Some(56), None]),
            (Kind::Tiles, vec![Some(6), Some(30), Some(33), Some(33), None]),
        ];
        for (collection, (kind, lengths)) in builtin().iter().zip(expected) {
            assert_eq!(Vec::from_iter(collection.levels.iter().map(fewest_moves)), lengths);
            for Level { about, board, .. } in &collection.levels {
                assert_eq!((board.kind(), board.warnings()), (kind, vec![]), "{}", about.title);
                assert!(!about.title.is_empty() && !about.notes.is_empty());
            }
        }
    }

    #[test]
    fn each_lesson_makes_its_point_in_two_lines() {
        let lessons = builtin().swap_remove(3).levels;
        let run = |lesson: usize, method, optimisations| {
            let options = Options { method, optimisations, ..Options::default() };
            let report = solve(&lessons[lesson].board.check().unwrap(), &options, &Control::default());
            let Outcome::Solved { steps, .. } = report.outcome else { panic!("{report:?}") };
            (steps.len(), report.statistics.expanded)
        };
        let all = Optimisations::default();
        let plain = |lesson| run(lesson, Method::Bfs, all);
        assert!(run(0, Method::Bfs, Optimisations { fill_dead_ends: false, ..all }).1 > 3 * plain(0).1);
        assert!(run(1, Method::Bfs, Optimisations { visited_set: false, ..all }).1 > 100 * plain(1).1);
        assert!(run(2, Method::Dfs, all).0 > 10 * plain(2).0);
        assert!(run(3, Method::AStar, all).1 * 8 < plain(3).1);
        assert!(
            lessons.iter().all(|level| level.about.notes.lines().count() == 2 && level.board.warnings().is_empty())
        );
    }

    #[test]
    fn the_collection_to_play_is_finished_work_in_rising_difficulty() {
        let Collection { about, levels } = builtin().swap_remove(FIRST_OPENED);
        assert!(levels.len() >= 50 && about.notes.contains("model-made with Songshu"));
        assert_eq!(HashSet::<&str>::from_iter(levels.iter().map(|level| &level.about.title[..])).len(), levels.len());
        let score = |level: &Level| {
            let (title, puzzle) = (&level.about.title, level.board.check().unwrap());
            assert!(!level.about.notes.is_empty() && level.board.warnings().is_empty(), "{title}");
            let mut known = Verdict::from_stored(level, &puzzle);
            assert_eq!(known.is_solvable(), Some(true), "{title}");
            let difficulty = Difficulty::of(&puzzle, &mut known, &Budget::unlimited()).unwrap().unwrap();
            assert!(!difficulty.is_estimate(), "{title}");
            difficulty.score()
        };
        let scores = Vec::from_iter(levels.iter().map(score));
        assert!(scores.is_sorted() && scores.last() >= Some(&55.0), "{scores:?}");
    }

    #[test]
    fn sokoban_levels_are_graded_by_their_boxes() {
        assert!(builtin()[0].levels.is_sorted_by_key(|level| level.board.count(Square::BOX)));
    }
}
