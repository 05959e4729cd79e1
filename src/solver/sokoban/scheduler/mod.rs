//! The one timetable. Given a question, it decides which engine runs next, on any number of threads.
//!
//! Turns are counted in work, so one thread always repeats itself. The clock only ends a search.
//!
//! | module | its job |
//! |---|---|
//! | `policy` | which engines work on a question, and their shares |
//! | `turns` | one thread's turns, by those shares |
//! | `engine` | what an engine is, and what it works with |
//! | `findings` | the verdict, while engines add to it |
//! | `board` | the level as they get it |

mod board;
mod engine;
mod findings;
mod policy;
#[cfg(test)]
pub(super) mod tests;
mod turns;

pub(super) use engine::{Engine, Status, Tables, Workshop};

use super::any::{self, Worker};
use super::optimal;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Stop, Work, threads};
use crate::solver::shorten::Draft;
use crate::solver::{Algorithm, Inquiry, Objective, Proof, Question, Reply, Verdict};
use board::Prepared;
use findings::{Findings, Known};
use policy::Policy;
use turns::{Orders, Turns};

/// [`Verdict::ask`] for a Sokoban level.
pub(in crate::solver) fn run(puzzle: &Puzzle, verdict: &mut Verdict, mut inquiry: Inquiry, budget: &Budget) -> Reply {
    // A caller with many boards often asks what it has meanwhile learnt from another.
    let needs_no_search = matches!(inquiry.question, Question::Stuck | Question::Solvable) && verdict.is_settled(None);
    let known = Known { verdict: std::mem::take(verdict), draft: inquiry.draft.take(), ..Known::default() };
    let findings = Findings::new(puzzle, known, inquiry.question.count(), budget);
    let mut listener = inquiry.listener.take();
    let mut told = 0;
    let mut tell = |known: &Known| {
        if let Some(listener) = listener.as_mut().filter(|_| known.version > told) {
            told = known.version;
            listener(&known.verdict, known.draft.as_ref());
        }
    };
    let mut reply = Reply { ending: Ok(()), algorithm: Algorithm::Bidirectional, lost_boxes: None };
    if puzzle.is_solved() {
        findings.offer(Vec::new(), reply.algorithm);
    } else if !needs_no_search {
        match Prepared::new(puzzle, budget) {
            Ok(Some(board)) => reply = search(&board, &findings, &inquiry, budget, &mut tell),
            Ok(None) => findings.refute(Proof::StuckBox, reply.algorithm),
            Err(stop) => reply.ending = Err(stop),
        }
    }
    let known = findings.known();
    findings.show(&known.verdict);
    tell(&known);
    *verdict = known.verdict;
    Reply { lost_boxes: known.lost_boxes, ..reply }
}

fn search(
    board: &Prepared,
    findings: &Findings,
    inquiry: &Inquiry,
    budget: &Budget,
    tell: &mut dyn FnMut(&Known),
) -> Reply {
    let Inquiry { question, threads, effort, changed, .. } = *inquiry;
    let is_beyond_proof = findings.known().draft.as_ref().is_some_and(Draft::is_beyond_proof);
    let policy = Policy { question, board, is_beyond_proof };
    let workers = threads::affordable(policy.workers(threads), budget);
    let orders = |index| Orders {
        policy,
        worker: Worker { index, count: workers },
        exact_threads: threads / workers,
        effort,
        changed,
    };

    // Cancelling this ends all the threads, and does not reach the caller's control.
    let running = budget.branch();
    let tables = Tables::new(&board.layout);
    let mut own_turns = Turns::new(orders(0), &tables, findings, &running);
    let mut ending = own_turns.take_until(if workers > 1 { policy.opening() } else { Work::MAX }, tell);
    if ending.is_none() {
        let lead = || {
            let ending = own_turns.take_until(Work::MAX, tell);
            // The other threads may do with less memory.
            if ending != Some(Err(Stop::Memory)) {
                running.control().cancel();
            }
            ending
        };
        let help = |index| {
            let own_budget = running.branch();
            let tables = Tables::new(&board.layout);
            let mut turns = Turns::new(orders(index), &tables, findings, &own_budget);
            turns.take_until(Work::MAX, &mut |_| ());
            if turns.is_answered() {
                running.control().cancel();
            }
            None
        };
        ending = threads::fan_out(workers, &running, lead, help).swap_remove(0);
    }

    let ending = if own_turns.is_answered() { Ok(()) } else { ending.unwrap_or(Err(Stop::GaveUp)) };
    let algorithm = credit(question, board, &findings.known());
    budget.count_work(running.work_done());
    Reply { ending, algorithm, lost_boxes: None }
}

/// The search to name in a report.
fn credit(question: Question, board: &Prepared, known: &Known) -> Algorithm {
    let is_proved = known.verdict.is_unsolvable() || known.verdict.is_proved(Objective::Moves);
    if question.wants_any() && !is_proved && any::is_suited(&board.layout) {
        return known.finder.unwrap_or(Algorithm::Fess);
    }
    known.prover.unwrap_or_else(|| match board.packing {
        _ if board.has_one_box() => Algorithm::OneBox,
        Some(_) => optimal::algorithm_from_both_ends(&board.layout),
        None => Algorithm::AStar,
    })
}
