//! What to play next, or where it went wrong.

use crate::puzzle::{Puzzle, Step};
use crate::search::{Budget, Stop};
use crate::solver::{Question, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Next {
        /// Up to and including the next push; one step in a maze or on tiles.
        steps: Vec<Step>,
        /// The solution that these steps begin.
        solution: Vec<Step>,
        /// Whether no solution from here is shorter.
        optimal: bool,
    },
    /// The level is lost. It could still be won after this many of the moves played, and after no more.
    LostAfter {
        moves: usize,
    },
    NeverWinnable,
    Solved,
}

impl Hint {
    /// The first step along `solution`.
    pub(crate) fn along(solution: Vec<Step>, optimal: bool) -> Self {
        let first_push = solution.iter().position(|step| step.is_push).unwrap_or(0);
        solution.get(..=first_push).map(<[Step]>::to_vec).map_or(Self::Solved, |steps| Self::Next {
            steps,
            solution,
            optimal,
        })
    }
}

/// The hint after `played`, which is legal from `start` and has lost the level.
///
/// Only a push can lose a level, and what is lost stays lost, so the fatal push is found by halving.
pub(crate) fn last_chance(start: &Puzzle, played: &[Step], budget: &Budget) -> Result<Hint, Stop> {
    let before_pushes: Vec<usize> = (0..played.len()).filter(|&moves| played[moves].is_push).collect();
    let (mut undecided, mut verdict) = (&before_pushes[..], Hint::NeverWinnable);
    while let (earlier, &[moves, ref later @ ..]) = undecided.split_at(undecided.len() / 2) {
        if !Verdict::afresh(&start.after(&played[..moves]), Question::Solvable, budget)?.is_unsolvable() {
            (undecided, verdict) = (later, Hint::LostAfter { moves });
        } else {
            undecided = earlier;
        }
    }
    Ok(verdict)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::puzzle::{Board, count_pushes, random};
    use crate::solver::{Count, Objective, fewest};

    fn hint(start: &Puzzle, played: &[Step], budget: &Budget) -> Result<Hint, Stop> {
        let verdict = Verdict::afresh(&start.after(played), Question::Short, budget)?;
        match verdict.solution(Count::Moves) {
            Some(solution) => Ok(Hint::along(solution.to_vec(), verdict.fewest(Count::Moves).is_some())),
            None => last_chance(start, played, budget),
        }
    }

    #[test]
    fn hints_agree_with_plain_search() {
        let (mut random, mut lost, mut next) = (fastrand::Rng::with_seed(3), 0, 0);
        for _ in 0..200 {
            let start = random::sokoban(&mut random, 5, 2);
            let mut position = start.clone();
            let played: Vec<Step> = (0..20).filter_map(|_| position.step(Direction::ALL[random.usize(..4)])).collect();
            let left = |steps: &[Step]| fewest(&start.after(steps), Objective::Moves).map(|(moves, _)| moves);
            match hint(&start, &played, &Budget::unlimited()).unwrap() {
                Hint::Next { steps, solution, optimal } => {
                    let moves_left = solution.len();
                    assert!(count_pushes(&steps) == 1 && steps.last().unwrap().is_push);
                    let rest = left(&[&played[..], &steps].concat()).unwrap();
                    assert!(!optimal || (left(&played), rest + steps.len()) == (Some(moves_left), moves_left));
                    next += usize::from(optimal);
                }
                Hint::LostAfter { moves } => {
                    assert!(left(&played[..moves]).is_some() && left(&played[..=moves]).is_none());
                    lost += 1;
                }
                Hint::NeverWinnable => assert_eq!(left(&[]), None),
                Hint::Solved => assert!(position.is_solved()),
            }
        }
        assert!(lost > 5 && next > 5, "{lost} {next}");
    }

    #[test]
    fn mazes_and_tiles_get_one_step() {
        let ask = |board: Board| hint(&board.check().unwrap(), &[], &Budget::unlimited()).unwrap();
        let steps = vec![Step { direction: Direction::Right, is_push: false }];
        let next = Hint::Next { solution: steps.repeat(2), steps, optimal: true };
        assert_eq!(ask(Board::maze("@ .")), next);
        assert_eq!(ask(Board::tiles(3, &[1, 2, 3, 0, 4, 5])), next);
        assert_eq!(ask(Board::maze("@#.")), Hint::NeverWinnable);
    }
}
