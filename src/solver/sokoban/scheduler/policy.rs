//! Which engines work on a question, and what share of the work each gets.
//! `docs/internals/solver.md` gives the reasons.

use super::board::Prepared;
use crate::search::{MILLISECOND, Work};
use crate::solver::question::PATIENCE;
use crate::solver::sokoban::vicinity::Costs;
use crate::solver::{Count, Metric, Objective, Question, Verdict};

/// An engine, with what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver::sokoban) enum Job {
    /// The search from both ends, or that for one box.
    Exact(Objective),
    AStar(Objective),
    /// Raises the bound on pushes.
    Penalties,
    /// Looks for a solution with just as many pushes as that bound.
    Attain,
    /// Raises the bound on moves, and then lets A* use it.
    Fares,
    Vicinity(Costs),
    /// A quick vicinity search, if the solution is wasteful.
    Trim,
    Greedy,
    Features,
    Hubs,
    StuckGroups,
    LostParts,
}

/// How far the work on one objective has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The exact search settles most small levels before anything else could be set up.
    Opening,
    /// Any solution will do, and there is none yet. At first it is likely to come at once.
    Trying,
    Seeking(Size),
    /// As `Seeking`, where a refutation is as likely and as welcome.
    Doubting(Size),
    /// A small level has not yet proved hard for the exact search.
    Easy(Count),
    /// The exact search has the highest lower bound, or soon will, so it is the likeliest to finish.
    Ahead(Count),
    Behind(Count),
    /// The bounds on moves are too far apart for a proof, and the solution has more to gain than the lower bound.
    Apart,
    Shortening(Size),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Size {
    Small,
    Large,
}

/// A line of the table. An engine gets its number's share of the sum over those that have something to do.
#[derive(Clone, Copy)]
struct Shares {
    exact: u32,
    a_star: u32,
    /// For penalties and then for attaining their bound; or where moves count first, for fares.
    bound: u32,
    vicinity: u32,
    /// For greedy search, and then for feature-space search.
    first_solution: u32,
    hubs: u32,
    stuck_groups: u32,
    lost_parts: u32,
}

#[rustfmt::skip]
const fn shares(stage: Stage) -> Shares {
    use {Count::*, Size::*, Stage::*};
    let [exact, a_star, bound, vicinity, first_solution, hubs, stuck_groups, lost_parts] = match stage {
        //                   exact    A*   bound  vicin.  first   hubs  stuck  parts
        Opening           => [   1,    0,      0,      0,     0,     0,     0,     0],
        Trying            => [   0,    0,      0,      0,    64,     0,     1,     0],
        Seeking(Small)    => [  96,    0,      0,      0,    40,    40,     1,     1],
        Seeking(Large)    => [   3,    0,      0,      0,    48,    80,     1,     1],
        Doubting(Small)   => [  96,    0,      0,      0,    48,    16,    32,    64],
        Doubting(Large)   => [   2,    0,      0,      0,    48,    16,    16,    64],
        Easy(Pushes)      => [ 768,    1,      4,      1,    12,     0,     1,     0],
        Easy(Moves)       => [ 768,    8,      0,      1,     8,     0,     1,     0],
        Ahead(Pushes)     => [ 176,    8,     32,     10,    32,    16,     1,     1],
        Ahead(Moves)      => [ 256,   20,      8,      5,    16,     8,     1,     1],
        Behind(Pushes)    => [   5,    8,     32,     12,    80,    48,     1,     1],
        Behind(Moves)     => [   2,   96,     64,      3,    64,    48,     1,     1],
        Apart             => [   1,   32,     64,     64,     0,     0,     0,     0],
        Shortening(Small) => [  32,    1,      4,     32,     0,     0,     0,     0],
        Shortening(Large) => [   2,    1,      8,     32,     0,     0,     0,     0],
    };
    Shares { exact, a_star, bound, vicinity, first_solution, hubs, stuck_groups, lost_parts }
}

/// The exact search has a small level to itself for so long, and a large one for a tenth of that.
const OPENING: Work = 20 * MILLISECOND;
/// When any solution will do, the fewest moves are tried for first.
const OPENING_FOR_ANY: Work = 15 * MILLISECOND;
const TRYING: Work = 60 * MILLISECOND;
/// A small level has proved hard once the exact search has done this much.
const EASY: Work = 700 * MILLISECOND;
/// On a large level, the exact search's bound says nothing until it has done this much.
const WARMING_UP: Work = 10 * MILLISECOND;
/// On a large level, a proof of the fewest moves is unlikely while the bounds are further apart.
const MAX_GAP_TO_PROVE: usize = 40;
/// On open floor, fares stay well below the other bounds on moves. They then get one part in so many of their share.
const LAGGING_DIVISOR: u32 = 16;
/// The vicinity search that breaks ties gets one part in so many of the one that does not.
const TIE_BREAK_DIVISOR: u32 = 5;
/// More threads than these would only repeat each other's work.
const MAX_WORKERS_TO_SEEK: usize = 16;
const MAX_WORKERS_TO_PROVE: usize = 4;

/// How the searches for one objective are doing. All but the last field are of the exact search.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) work: Work,
    pub(super) has_best_bound: bool,
    /// Had it been given all the work so far.
    pub(super) would_have_best_bound: bool,
    /// `None` until they have a bound.
    pub(super) moves_by_fares: Option<u32>,
}

/// What is to be done on one board, for one question.
#[derive(Clone, Copy)]
pub(super) struct Policy<'a> {
    pub(super) question: Question,
    pub(super) board: &'a Prepared<'a>,
    /// Whether the draft is something that no search proves best: a stretch, or box lines.
    pub(super) is_beyond_proof: bool,
}

impl Policy<'_> {
    /// The work after which the opening is over. Other threads start only then.
    pub(super) fn opening(self) -> Work {
        match self.question {
            Question::Stuck | Question::Solvable => 0,
            Question::Best(Objective::Any) => OPENING_FOR_ANY,
            _ if self.board.is_small_to_prove(self.question.count()) => OPENING,
            _ => OPENING / 10,
        }
    }

    /// The next age at which the stages change, whatever is found. If no engine can run, they change at once.
    pub(super) fn next_change(self, age: Work) -> Option<Work> {
        [self.opening(), self.opening() + TRYING].into_iter().find(|&change| change > age)
    }

    /// How many of `threads` run engines of their own. The rest help the exact search.
    pub(super) fn workers(self, threads: usize) -> usize {
        let most = match self.question {
            _ if self.board.has_one_box() && !self.is_beyond_proof => 1,
            Question::Shorter(_) => threads,
            Question::Solvable | Question::Best(Objective::Any) | Question::Short => MAX_WORKERS_TO_SEEK,
            _ if self.board.is_small_to_prove(self.question.count()) => 1,
            _ => MAX_WORKERS_TO_PROVE,
        };
        threads.clamp(1, most.max(1))
    }

    /// The work after which the question is answered well enough by what is known.
    pub(super) fn patience(self, verdict: &Verdict, is_improving: bool) -> Work {
        let has_both_figures = verdict.is_proved(Objective::Pushes) && verdict.is_proved(Objective::Moves);
        match self.question {
            Question::Stuck => 1,
            Question::Short | Question::Overview if verdict.is_settled(None) => PATIENCE,
            Question::Figures if has_both_figures => PATIENCE,
            Question::Shorter(_) if !is_improving => PATIENCE,
            _ => Work::MAX,
        }
    }

    /// Whether `verdict` will do, once no engine has anything to add.
    pub(super) fn is_content(self, verdict: &Verdict) -> bool {
        match self.question {
            Question::Stuck => true,
            Question::Best(objective) if objective != Objective::Any => {
                verdict.is_unsolvable() || verdict.is_proved(objective)
            }
            _ => verdict.is_settled(None),
        }
    }

    /// The objectives that are still open.
    fn goals(self, verdict: &Verdict, is_opening: bool) -> impl Iterator<Item = Objective> {
        use Objective::{Moves, MovesPushes, Pushes, PushesMoves};
        let is_solved = verdict.is_solvable() == Some(true);
        let pushes_then_moves = if verdict.is_proved(Pushes) { PushesMoves } else { Pushes };
        let goals = match self.question {
            Question::Best(Objective::Any) if is_opening => [Some(Moves), None],
            Question::Stuck | Question::Solvable | Question::Best(Objective::Any) if is_solved => [None, None],
            // Of all objectives, the fewest pushes has the fewest positions.
            Question::Stuck | Question::Solvable | Question::Best(Objective::Any) => [Some(Pushes), None],
            Question::Best(objective) => [Some(objective), None],
            Question::Shorter(Metric::Pushes) => [Some(pushes_then_moves), None],
            Question::Shorter(_) => [Some(MovesPushes), None],
            _ if !is_solved && !is_opening => [Some(Pushes), None],
            Question::Short => [Some(Moves), None],
            Question::Overview => [Some(Pushes), Some(Moves)],
            Question::Figures => [Some(pushes_then_moves), Some(Moves)],
        };
        goals.into_iter().flatten().filter(|&goal| !verdict.is_unsolvable() && !verdict.is_proved(goal))
    }

    /// Whether it is worth time to bring the bounds on moves together. Ratings, hints and pictures are waited for,
    /// and show no range.
    fn narrows_moves(self, goal: Objective) -> bool {
        !goal.counts_pushes_first() && self.question != Question::Short
    }

    fn stage(self, goal: Objective, verdict: &Verdict, age: Work, exact: Standing) -> Stage {
        let (count, is_solved) = (Count::first_of(goal), verdict.is_solvable() == Some(true));
        let size = |is_small| if is_small { Size::Small } else { Size::Large };
        let is_small = self.board.is_small_to_prove(count);
        let wants_proof = matches!(self.question, Question::Best(_)) && !self.question.wants_any();
        if age < self.opening() || self.board.has_one_box() {
            Stage::Opening
        } else if matches!(self.question, Question::Shorter(_)) {
            Stage::Shortening(size(is_small))
        } else if is_solved || wants_proof {
            let is_promising = match count {
                // The other bounds on pushes are seldom the ones that finish a small level.
                Count::Pushes => is_small,
                // A* starts higher, and would otherwise keep the lead only because it has most of the work.
                Count::Moves => exact.would_have_best_bound,
            };
            let is_ahead = exact.has_best_bound || is_promising;
            match (is_ahead, is_small) {
                (true, true) if exact.work < EASY => Stage::Easy(count),
                (true, _) if exact.work >= WARMING_UP => Stage::Ahead(count),
                (_, false) if self.narrows_moves(goal) && is_far_from_proof(verdict) => Stage::Apart,
                _ => Stage::Behind(count),
            }
        } else if age < self.opening() + TRYING {
            Stage::Trying
        } else if self.question == Question::Best(Objective::Any) {
            Stage::Seeking(size(self.board.is_small_to_seek()))
        } else {
            Stage::Doubting(size(self.board.is_small_to_seek()))
        }
    }

    /// Every job that can still add to the answer, with its share, after `age` of work. One that is not listed is
    /// dropped, and one with no share only pauses. There are none once the question is answered.
    pub(super) fn jobs(
        self,
        verdict: &Verdict,
        age: Work,
        standing: impl Fn(Objective) -> Standing,
    ) -> Vec<(Job, u32)> {
        let mut jobs = Vec::new();
        let is_opening = age < self.opening();
        let is_solved = verdict.is_solvable() == Some(true);
        match self.question {
            Question::Stuck if !verdict.is_settled(None) => jobs.push((Job::StuckGroups, 1)),
            Question::Shorter(metric) if self.is_beyond_proof => {
                let (first_count, both_counts) = Costs::of_metric(metric);
                jobs.extend(first_count.map(|costs| (Job::Vicinity(costs), TIE_BREAK_DIVISOR)));
                jobs.push((Job::Vicinity(both_counts), 1));
            }
            Question::Best(Objective::Any) if is_solved && !is_opening => {
                let is_best = verdict.is_proved(Objective::Moves) || verdict.is_proved(Objective::Pushes);
                jobs.extend((!is_best).then_some((Job::Trim, 1)));
            }
            _ => {
                for goal in self.goals(verdict, is_opening) {
                    let standing = standing(goal);
                    let mut shares = shares(self.stage(goal, verdict, age, standing));
                    if !goal.counts_pushes_first() && fares_lag(standing, verdict) {
                        shares.bound = shares.bound.div_ceil(LAGGING_DIVISOR);
                    }
                    self.list_jobs(goal, shares, verdict, &mut jobs);
                }
            }
        }
        jobs
    }

    fn list_jobs(self, goal: Objective, shares: Shares, verdict: &Verdict, jobs: &mut Vec<(Job, u32)>) {
        if self.board.has_one_box() {
            return jobs.push((Job::Exact(goal), shares.exact));
        }
        if self.board.packing.is_none() {
            jobs.push((Job::AStar(goal), shares.a_star.max(shares.exact)));
        } else {
            jobs.push((Job::Exact(goal), shares.exact));
            // Where walking is free, its bound is no better than that of the exact search.
            jobs.extend((goal != Objective::Pushes).then_some((Job::AStar(goal), shares.a_star)));
        }
        if goal.counts_pushes_first() && !verdict.is_proved(Objective::Pushes) {
            jobs.extend([Job::Penalties, Job::Attain].map(|job| (job, shares.bound)));
        }
        if self.narrows_moves(goal) {
            jobs.push((Job::Fares, shares.bound));
        }
        if verdict.is_settled(None) {
            jobs.push((Job::Vicinity(goal.into()), shares.vicinity));
            let wants_few_moves = matches!(self.question, Question::Figures | Question::Shorter(_));
            if goal == Objective::Pushes && wants_few_moves {
                jobs.push((Job::Vicinity(Objective::PushesMoves.into()), shares.vicinity.div_ceil(TIE_BREAK_DIVISOR)));
            }
        } else if !jobs.iter().any(|&(job, _)| job == Job::Greedy) {
            jobs.extend([Job::Greedy, Job::Features].map(|job| (job, shares.first_solution)));
            jobs.push((Job::Hubs, shares.hubs));
            jobs.extend([(Job::StuckGroups, shares.stuck_groups), (Job::LostParts, shares.lost_parts)]);
        }
    }
}

/// Whether their bound is below seven eighths of the best.
fn fares_lag(standing: Standing, verdict: &Verdict) -> bool {
    standing.moves_by_fares.is_some_and(|moves| 8 * (moves as usize) < 7 * verdict.least(Count::Moves))
}

fn is_far_from_proof(verdict: &Verdict) -> bool {
    verdict.most(Count::Moves).is_some_and(|most| most - verdict.least(Count::Moves) > MAX_GAP_TO_PROVE)
}

impl Job {
    /// The job that must have ended before this one starts.
    pub(super) const fn follows(self) -> Option<Self> {
        match self {
            Self::Attain => Some(Self::Penalties),
            Self::Features | Self::Hubs => Some(Self::Greedy),
            _ => None,
        }
    }

    /// Whether further threads run it too, each with other seeds. The rest would only do the same again.
    pub(super) const fn runs_on_every_thread(self) -> bool {
        matches!(self, Self::Penalties | Self::Attain | Self::Vicinity(_) | Self::Greedy | Self::Features | Self::Hubs)
    }

    /// The length of its next turn, when it has `done` so much. It waits until its share has added up to that.
    pub(super) fn turn(self, done: Work) -> Work {
        const LONGEST: Work = 10 * MILLISECOND;
        match self {
            // Its first bound tells whether it is worth more.
            Self::AStar(_) | Self::Greedy => (done / 2).clamp(MILLISECOND / 8, LONGEST),
            // It cannot pause within a round.
            Self::StuckGroups => MILLISECOND + 4 * done,
            // These two are costly to set up, and an easy level is answered without them.
            Self::LostParts | Self::Fares if done == 0 => 100 * MILLISECOND,
            _ => (done / 4).clamp(MILLISECOND, LONGEST),
        }
    }
}
