//! A start with a solution, and what is known of it.

use crate::analysis::{Count, Difficulty, Verdict};
use crate::grid::{Cell, Grid};
use crate::puzzle::{Board, Ending, Puzzle, Square, Step, directions};
use crate::search::{Budget, MILLISECOND, Stop, Work};
use crate::sokoban::{Layout, Push, Spot, route};
use crate::solver::{Inquiry, Objective, Question};

/// The solver's effort on each question about a start whose fewest pushes are not proved.
const SOLVER_EFFORT: Work = 100 * MILLISECOND;
const TRIMMING_EFFORT: Work = 30 * MILLISECOND;

/// A candidate with its merit, which is 0 if it was not rated.
pub(super) type Rated = (f64, Candidate);

pub(super) struct Candidate {
    pub(super) grid: Grid<Square>,
    /// They solve it.
    pub(super) pushes: Vec<Push<Cell>>,
    /// No solution has fewer.
    pub(super) least_pushes: usize,
    /// Once it has been worked out.
    pub(super) difficulty: Option<Difficulty>,
}

impl Candidate {
    /// `grid` with the boxes and the squirrel put on it.
    pub(super) fn new(
        mut grid: Grid<Square>,
        layout: &Layout,
        boxes: impl Iterator<Item = Spot>,
        squirrel: Spot,
        pushes: &[Push],
    ) -> Self {
        for (spot, piece) in boxes.map(|spot| (spot, Square::BOX)).chain([(squirrel, Square::SQUIRREL)]) {
            grid[layout.cell(spot)] |= piece;
        }
        let pushes = pushes.iter().map(|&push| layout.on_grid(push)).collect();
        Self { grid, pushes, least_pushes: 0, difficulty: None }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.least_pushes == self.pushes.len()
    }

    pub(super) fn solved(&self, budget: &Budget) -> Result<(Puzzle, Vec<Step>), Stop> {
        let board = Board::Sokoban(self.grid.clone());
        let puzzle = board.check().expect("a candidate has a squirrel, and a target for each box");
        let steps = route::walk_through(&puzzle, &self.pushes, budget)?.expect("the pushes undo the search's pulls");
        assert_eq!(puzzle.replay(directions(&steps)).ending, Ending::Solved, "a generated solution does not replay");
        Ok((puzzle, steps))
    }

    /// A quick score, by the solution as it is. It flatters one with needless pushes.
    pub(super) fn rough_score(&self, budget: &Budget) -> Result<f64, Stop> {
        let (puzzle, steps) = self.solved(budget)?;
        Difficulty::rough_score(&puzzle, &steps, budget)
    }

    /// Pulls wander, and a rating may go by the solution in hand. So the solver first shortens that, and bounds it.
    pub(super) fn difficulty(&mut self, budget: &Budget) -> Result<Difficulty, Stop> {
        if let Some(difficulty) = self.difficulty {
            return Ok(difficulty);
        }
        for question in [Question::Short, Question::Best(Objective::Pushes)] {
            if !self.is_proved() {
                self.ask(question, SOLVER_EFFORT, budget)?;
            }
        }
        self.difficulty = self.improve(budget, |puzzle, known| Difficulty::of(puzzle, known, budget))?;
        Ok(self.difficulty.expect("the level has a solution"))
    }

    /// Takes the worst of the waste out of the solution.
    pub(super) fn trim(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.ask(Question::Short, TRIMMING_EFFORT, budget)
    }

    fn ask(&mut self, question: Question, effort: Work, budget: &Budget) -> Result<(), Stop> {
        self.improve(budget, |puzzle, known| {
            match known.ask(puzzle, Inquiry::from(question).within(effort), &budget.aside(None)).ending {
                Ok(()) | Err(Stop::GaveUp | Stop::TooLarge) => Ok(()),
                Err(limit) => Err(limit),
            }
        })
    }

    /// Lets `search` go on from the solution and the bound, and takes over better ones.
    fn improve<T>(
        &mut self,
        budget: &Budget,
        search: impl FnOnce(&Puzzle, &mut Verdict) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (puzzle, steps) = self.solved(budget)?;
        let mut known = Verdict::default();
        known.offer(steps);
        known.raise(Count::Pushes, self.least_pushes);
        let result = search(&puzzle, &mut known)?;
        self.pushes = route::pushes(&puzzle, known.solution(Count::Pushes).expect("a verdict keeps its solution"));
        self.least_pushes = known.least(Count::Pushes);
        Ok(result)
    }
}
