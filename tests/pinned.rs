//! What the default schedule answers on our own levels. No change to the solver may alter these.

use songshu::format::{ReadOptions, open};
use songshu::puzzle::Puzzle;
use songshu::solver::{Control, Objective, Options, Outcome, solve};

/// The moves and the pushes of the proved best solution.
fn best(puzzle: &Puzzle, objective: Objective) -> Option<(usize, usize)> {
    let mut options = Options::default();
    options.objective = objective;
    options.time_limit = None;
    match solve(puzzle, &options, &Control::default()).outcome {
        Outcome::Solved { steps, optimal: true, .. } => {
            Some((steps.len(), steps.iter().filter(|step| step.is_push).count()))
        }
        Outcome::Unsolvable(_) => None,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_built_in_levels_keep_their_optima() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/sokoban.ron");
    let levels = open(path.as_ref(), &ReadOptions::default()).unwrap().collection.levels;
    let puzzles = Vec::from_iter(levels.iter().map(|level| level.board.check().unwrap()));
    let all = |objective| Vec::from_iter(puzzles.iter().filter_map(|puzzle| best(puzzle, objective)));
    assert_eq!(
        all(Objective::MovesPushes),
        [
            (12, 5),
            (6, 3),
            (14, 9),
            (18, 4),
            (54, 15),
            (26, 6),
            (42, 7),
            (62, 13),
            (103, 23),
            (28, 4),
            (60, 16),
            (54, 15),
            (95, 19)
        ]
    );
    assert_eq!(
        all(Objective::PushesMoves),
        [
            (12, 5),
            (6, 3),
            (14, 9),
            (18, 4),
            (58, 11),
            (26, 6),
            (42, 7),
            (64, 11),
            (117, 21),
            (28, 4),
            (82, 12),
            (60, 13),
            (99, 17)
        ]
    );
}
