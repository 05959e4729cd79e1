use proptest::prelude::*;

use super::stuck_groups::{Round, has_stuck_group};
use crate::puzzle::random::{SmallLevel, config, levels};
use crate::puzzle::{Board, Puzzle};
use crate::search::{Budget, Work};
use crate::sokoban::{Layout, Pruning};
use crate::solver::{Objective, fewest};

fn is_stuck(puzzle: &Puzzle, positions: u32, largest_cluster: usize) -> bool {
    let budget = Budget::unlimited();
    let round = Round { positions, largest_cluster, work: Work::MAX };
    let layout = Layout::new(puzzle, Pruning::ALL, &budget).unwrap();
    layout.is_none_or(|layout| has_stuck_group(&layout, round, &budget).unwrap())
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn no_solvable_level_has_a_stuck_group(SmallLevel(puzzle) in levels(5, 3), positions in 1..300_u32) {
        prop_assert!(!is_stuck(&puzzle, positions, 4) || fewest(&puzzle, Objective::Moves).is_none());
    }
}

#[test]
fn a_stuck_group_is_found_from_either_end() {
    let targets = "#########|###    ##|#   #.. #|#@ $ $. #|# # #$. #|#  $    #|##    ###|#########";
    for (rows, largest_cluster) in [(targets, 0), ("@$ $ ..", 2)] {
        assert!(is_stuck(&Board::sokoban(rows).check().unwrap(), 200, largest_cluster));
    }
}
