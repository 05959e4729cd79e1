//! How many solutions have the fewest pushes, and how much they differ.
//!
//! | module | its job |
//! |---|---|
//! | `graph` | every position that lies on such a solution |
//! | `distinct` | counting the solutions that differ in some box's path |

mod distinct;
mod graph;

use std::ops::ControlFlow;

use super::box_paths::{BoxPath, box_paths, filling_order};
use super::{Count, Verdict};
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Step, count_pushes};
use crate::search::{Budget, Stop};
use crate::sokoban::{Layout, Pruning, Push, moves_for};
use crate::solver::{Objective, Question, sample_best};
use distinct::distinct;
use graph::Graph;

const MOST_EXAMPLES: usize = 8;
/// The examples are chosen among so many solutions taken at random, and as many from the count.
const SAMPLES: usize = 100;
/// The rest of the budget is for finding at least some solutions, should the count fail.
const SHARE_FOR_COUNTING: f64 = 0.75;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alternatives {
    /// The fewest.
    pub(crate) pushes: usize,
    /// The sequences of that many pushes that solve the level. Walks make no difference. It saturates.
    /// Or the limit that kept them from being counted.
    pub(crate) count: Result<u128, Stop>,
    /// How many are left when those in which every box takes the same path count as one.
    pub(crate) distinct: u128,
    /// Otherwise a limit was reached, and there are at least so many.
    pub(crate) is_distinct_exact: bool,
    /// Up to eight distinct ones, each as unlike those before it as could be found, with the shortest walks.
    pub(crate) examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    pub(crate) steps: Vec<Step>,
    pub(crate) difference: Difference,
}

/// How an example differs from the first: how many boxes end on another target, how many targets are filled at
/// another turn, and how many boxes take another path. The more telling comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Difference {
    pub(crate) targets: usize,
    pub(crate) order: usize,
    pub(crate) paths: usize,
}

/// `None` if the Sokoban level is unsolvable. `verdict` is what is known of it, and gains the fewest pushes.
pub(crate) fn alternatives(
    puzzle: &Puzzle,
    verdict: &mut Verdict,
    budget: &Budget,
) -> Result<Option<Alternatives>, Stop> {
    verdict.ask(puzzle, Question::Best(Objective::Pushes), &budget.aside(None)).ending?;
    let Some(pushes) = verdict.fewest(Count::Pushes) else { return Ok(None) };
    if pushes == 0 {
        let examples = vec![Example { steps: Vec::new(), difference: Difference::default() }];
        return Ok(Some(Alternatives { pushes, count: Ok(1), distinct: 1, is_distinct_exact: true, examples }));
    }
    let counting = budget.part(SHARE_FOR_COUNTING);
    let counted = count(puzzle, pushes, &counting);
    budget.report(|progress| progress.statistics.expanded = counting.control().statistics().expanded);
    match counted {
        Err(stop @ (Stop::Time | Stop::Memory | Stop::GaveUp)) if let Some(best) = verdict.solution(Count::Pushes) => {
            let samples = sample(puzzle, best, budget);
            let (count, distinct) = (Err(stop), samples.len() as u128);
            Ok(Some(Alternatives { pushes, count, distinct, is_distinct_exact: false, examples: most_unlike(samples) }))
        }
        counted => counted.map(Some),
    }
}

fn count(puzzle: &Puzzle, pushes: usize, budget: &Budget) -> Result<Alternatives, Stop> {
    let layout = &Layout::new(puzzle, Pruning::NONE, budget)?.expect("the level is solvable");
    let graph = Graph::new(layout, pushes, budget)?;
    let sample = |pushes: Vec<Push>| Sample::of_pushes(puzzle, layout, &pushes, budget);
    let mut random = fastrand::Rng::with_seed(1);
    let mut samples: Vec<Sample> =
        (0..SAMPLES).map(|_| sample(graph.random_way(&mut random))).collect::<Result<_, Stop>>()?;
    let (mut found, mut is_distinct_exact) = (graph.count, true);
    if layout.boxes.len() > 1 {
        let counted = distinct(layout, &graph, SAMPLES, budget);
        samples.extend(counted.samples.into_iter().map_while(|pushes| sample(pushes).ok()));
        (found, is_distinct_exact) = (counted.count as u128, counted.is_exact);
    }
    let samples = each_once(samples);
    let distinct = found.max(samples.len() as u128);
    Ok(Alternatives { pushes, count: Ok(graph.count), distinct, is_distinct_exact, examples: most_unlike(samples) })
}

/// Where there are too many to count: `best`, and what searches with other seeds find with as few pushes.
fn sample(puzzle: &Puzzle, best: &[Step], budget: &Budget) -> Vec<Sample> {
    let mut samples = vec![Sample::new(puzzle, best.to_vec())];
    if let Ok(Some(layout)) = &Layout::new(puzzle, Pruning::ALL, budget) {
        // A limit only ends the sampling.
        let _ = sample_best(layout, count_pushes(best), budget, &mut |pushes| {
            samples.extend(Sample::of_pushes(puzzle, layout, &pushes, budget));
            if samples.len() < SAMPLES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    each_once(samples)
}

/// Of samples in which every box takes the same path, keeps the one with the fewest moves.
fn each_once(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by(|one, other| one.cells().cmp(other.cells()).then(one.steps.len().cmp(&other.steps.len())));
    samples.dedup_by(|one, other| one.cells().eq(other.cells()));
    samples
}

struct Sample {
    steps: Vec<Step>,
    paths: Vec<BoxPath>,
    order: Vec<Cell>,
}

impl Sample {
    fn new(puzzle: &Puzzle, steps: Vec<Step>) -> Self {
        let paths = box_paths(puzzle, &steps);
        Self { order: filling_order(&paths), paths, steps }
    }

    fn of_pushes(puzzle: &Puzzle, layout: &Layout, pushes: &[Push], budget: &Budget) -> Result<Self, Stop> {
        let moves = moves_for(layout, pushes, budget)?.expect("the search made these pushes");
        Ok(Self::new(puzzle, puzzle.replay(moves).steps))
    }

    fn cells(&self) -> impl Iterator<Item = &[Cell]> {
        self.paths.iter().map(|path| &path.cells[..])
    }

    fn difference(&self, other: &Self) -> Difference {
        let unlike = |is_alike: fn(&BoxPath, &BoxPath) -> bool| {
            let unmatched = |one: &Self, other: &Self| {
                one.paths.iter().filter(|path| !other.paths.iter().any(|twin| is_alike(path, twin))).count()
            };
            unmatched(self, other).max(unmatched(other, self))
        };
        Difference {
            targets: unlike(|one, other| (one.start(), one.end()) == (other.start(), other.end())),
            order: self.order.iter().zip(&other.order).filter(|(one, other)| one != other).count(),
            paths: unlike(|one, other| one.cells == other.cells),
        }
    }
}

/// The sample with the fewest moves, and then always the one farthest from the nearest already chosen.
fn most_unlike(mut samples: Vec<Sample>) -> Vec<Example> {
    samples.sort_by_key(|sample| std::cmp::Reverse(sample.steps.len()));
    let mut chosen: Vec<Sample> = Vec::new();
    while chosen.len() < MOST_EXAMPLES {
        let distance = |&place: &usize| chosen.iter().map(|other| samples[place].difference(other)).min();
        let Some(farthest) = (0..samples.len()).max_by_key(distance) else { break };
        chosen.push(samples.remove(farthest));
    }
    let example = |sample: &Sample| Example { steps: sample.steps.clone(), difference: sample.difference(&chosen[0]) };
    chosen.iter().map(example).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;
    use crate::analysis::squares;
    use crate::grid::Direction;
    use crate::puzzle::{Board, Ending, Square, random};
    use crate::solver::{Objective, fewest};

    /// The positions after each push that can be made next, by the plain rules.
    fn after_one_push(position: &Puzzle) -> Vec<Puzzle> {
        let (mut walked, mut pending, mut pushed) = (HashSet::new(), vec![position.clone()], Vec::new());
        while let Some(position) = pending.pop() {
            for direction in Direction::ALL.into_iter().filter(|_| !walked.contains(&position)) {
                let mut next = position.clone();
                if let Some(step) = next.step(direction) {
                    if step.is_push { &mut pushed } else { &mut pending }.push(next);
                }
            }
            walked.insert(position);
        }
        pushed
    }

    /// The push sequences, and the different sets of box paths among them.
    fn count_plainly(start: &Puzzle, pushes: usize) -> (u128, u128) {
        let boxes = |position: &Puzzle| Vec::from_iter(squares(position).cells_where(|square| square.has(Square::BOX)));
        let paths = Vec::from_iter(boxes(start).into_iter().map(|cell| vec![cell]));
        let mut ways = HashMap::from([((start.clone(), paths), 1)]);
        for _ in 0..pushes {
            for ((position, paths), count) in std::mem::take(&mut ways) {
                for next in after_one_push(&position) {
                    let (mut paths, before) = (paths.clone(), boxes(&position));
                    let path = paths.iter_mut().find(|path| path.last() == Some(&next.mover())).unwrap();
                    path.extend(boxes(&next).into_iter().find(|cell| !before.contains(cell)));
                    *ways.entry((next, paths)).or_default() += count;
                }
            }
        }
        ways.retain(|(position, _), _| position.is_solved());
        (ways.values().sum(), HashSet::<_>::from_iter(ways.keys().map(|(_, paths)| paths)).len() as u128)
    }

    #[test]
    fn the_count_is_that_of_plain_search_and_the_examples_differ() {
        let (mut random, mut several) = (fastrand::Rng::with_seed(4), 0);
        for _ in 0..200 {
            let puzzle = random::sokoban(&mut random, 5, 3);
            let found = alternatives(&puzzle, &mut Verdict::default(), &Budget::unlimited()).unwrap();
            assert_eq!(
                found.as_ref().map(|found| found.pushes),
                fewest(&puzzle, Objective::Pushes).map(|found| found.1)
            );
            let Some(Alternatives { pushes, count, distinct, is_distinct_exact, examples }) = found else { continue };
            assert_eq!(
                ((count.unwrap(), distinct), is_distinct_exact),
                (count_plainly(&puzzle, pushes), true),
                "{puzzle:?}"
            );
            let cells = |path: BoxPath| path.cells;
            let paths = |example: &Example| Vec::from_iter(box_paths(&puzzle, &example.steps).into_iter().map(cells));
            assert_eq!(HashSet::<_>::from_iter(examples.iter().map(paths)).len() as u128, distinct.min(8));
            for Example { steps, .. } in examples {
                assert_eq!(count_pushes(&steps), pushes);
                assert_eq!(puzzle.replay(steps.iter().map(|step| step.direction)).ending, Ending::Solved);
            }
            several += usize::from(1 < distinct && distinct < count.unwrap());
        }
        assert!(several > 3, "{several}");
    }

    #[test]
    fn without_a_count_some_solutions_are_still_found() {
        let puzzle = Board::sokoban("       | $     |@ $    |    .  |     . |       ").check().unwrap();
        let counted = alternatives(&puzzle, &mut Verdict::default(), &Budget::unlimited()).unwrap().unwrap();
        let found = sample(&puzzle, &counted.examples[0].steps, &Budget::unlimited());
        assert!((2..=counted.distinct).contains(&(found.len() as u128)), "{}", found.len());
        for Sample { steps, .. } in found {
            assert_eq!(count_pushes(&steps), counted.pushes);
            assert_eq!(puzzle.replay(steps.iter().map(|step| step.direction)).ending, Ending::Solved);
        }
    }

    #[test]
    fn a_count_too_large_saturates() {
        // One box crosses 67 rows and 67 columns in any order: 134 choose 67 is above 2 to the 130th.
        let rows = format!("@| ${}{}.|{}", "|".repeat(67), " ".repeat(68), " ".repeat(70));
        let found =
            alternatives(&Board::sokoban(&rows).check().unwrap(), &mut Verdict::default(), &Budget::unlimited())
                .unwrap()
                .unwrap();
        assert_eq!((found.pushes, found.count), (134, Ok(u128::MAX)));
        assert_eq!(found.examples.iter().map(|example| &example.steps).collect::<HashSet<_>>().len(), 8);
    }
}
