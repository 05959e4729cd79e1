//! One thread's turns.
//!
//! Each turn's work is credited to the jobs that were ready, in proportion to their shares, and debited to the one that
//! did it. The next turn goes to the job whose credit will pay for it soonest.

use super::engine::{Engine, Status, Tables, Workshop};
use super::findings::{Findings, Known};
use super::policy::{Job, Policy, Standing};
use crate::grid::Cell;
use crate::search::{Budget, Stop, Work};
use crate::solver::sokoban::any::{FeatureSearch, Greedy, Hubs, Worker};
use crate::solver::sokoban::cost::Cost;
use crate::solver::sokoban::optimal::{self, Attain, FareSearch, FromStart, OneBox, PushBound};
use crate::solver::sokoban::refute::{LostParts, StuckGroups};
use crate::solver::sokoban::vicinity::Improver;
use crate::solver::{Objective, Question};

/// What a turn counts for at least, so that a search whose engines do nothing still comes to its end.
const LEAST_WORK: Work = 1000;

/// What one thread is to do.
#[derive(Clone, Copy)]
pub(super) struct Orders<'t> {
    pub(super) policy: Policy<'t>,
    pub(super) worker: Worker,
    pub(super) exact_threads: usize,
    pub(super) effort: Work,
    pub(super) changed: Option<Cell>,
}

impl<'t> Orders<'t> {
    pub(super) fn start(self, job: Job, shop: &mut Workshop<'t>) -> Result<Box<dyn Engine<'t> + 't>, Stop> {
        let Orders { exact_threads, effort, changed, .. } = self;
        Ok(match job {
            Job::Exact(objective) => match &shop.board.packing {
                Some(packing) => {
                    optimal::from_both_ends(shop.layout(), packing, objective, exact_threads, shop.budget)?
                }
                None => Box::new(OneBox::new(shop.layout(), objective, shop.budget)?),
            },
            Job::AStar(objective) => Box::new(FromStart::new(shop.layout(), objective, shop.budget)?),
            Job::Penalties => Box::new(PushBound::default()),
            Job::Fares => Box::new(FareSearch::new(shop.tables, shop.budget)?),
            Job::Attain => Box::new(Attain::new(shop)?),
            Job::Vicinity(costs) => Box::new(Improver::thorough(costs)),
            Job::Trim => Box::new(Improver::of_waste()),
            Job::Greedy => Box::new(Greedy),
            Job::Features => Box::new(FeatureSearch::new(shop)?),
            Job::Hubs => Box::new(Hubs::new(shop)?),
            Job::StuckGroups => Box::new(StuckGroups::default()),
            Job::LostParts => Box::new(LostParts::new(shop, changed, effort)?),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Ready,
    /// Until what is known has another version than this.
    Waiting(u64),
    Finished,
    /// It starts again when another job has given up its memory.
    Starved,
    Failed,
}

/// A job's place among the others.
struct Account<'t> {
    job: Job,
    engine: Option<Box<dyn Engine<'t> + 't>>,
    state: State,
    has_starved: bool,
    /// For the next turn; 0 if it is not ready for one.
    share: u32,
    done: Work,
    credit: f64,
    /// The first lower bound that it proved by itself, and the work that took.
    first_bound: Option<(Cost, Work)>,
}

impl Account<'_> {
    fn new(job: Job) -> Self {
        Self {
            job,
            engine: None,
            state: State::Ready,
            has_starved: false,
            share: 0,
            done: 0,
            credit: 0.0,
            first_bound: None,
        }
    }

    fn has_work(&self, known: &Known) -> bool {
        match self.state {
            State::Ready => true,
            State::Waiting(version) => version != known.version,
            State::Finished | State::Starved | State::Failed => false,
        }
    }

    fn bound(&self) -> Option<Cost> {
        Some(self.engine.as_ref()?.bound())
    }

    /// What its bound would be after `work`.
    fn likely_bound(&self, work: Work) -> Option<f64> {
        extrapolate(self.first_bound?, (self.bound()?, self.done), work)
    }

    /// Proportional to the work that the others do before its credit covers a turn.
    fn wait(&self) -> f64 {
        (self.job.turn(self.done) as f64 - self.credit) / f64::from(self.share)
    }
}

/// The bound after `work`, from two earlier bounds and the work that they took. A search gains about as much with each
/// doubling of its work, so the two must be a doubling apart.
fn extrapolate((first, first_work): (Cost, Work), (last, last_work): (Cost, Work), work: Work) -> Option<f64> {
    let doublings = |from: Work, to: Work| (to as f64 / from as f64).log2();
    let seen = doublings(first_work, last_work);
    let gain = (f64::from(last.major()) - f64::from(first.major())) / seen;
    (seen >= 1.0).then(|| f64::from(last.major()) + gain * doublings(last_work, work))
}

pub(super) struct Turns<'t> {
    orders: Orders<'t>,
    shop: Workshop<'t>,
    accounts: Vec<Account<'t>>,
    /// The work done, and that of the stages that were left out.
    age: Work,
    /// Why a job was given up, if one was.
    shortage: Option<Stop>,
}

impl<'t> Turns<'t> {
    pub(super) fn new(orders: Orders<'t>, tables: &'t Tables<'t>, findings: &'t Findings, budget: &'t Budget) -> Self {
        let Orders { policy, worker, .. } = orders;
        let shop = Workshop { board: policy.board, tables, findings, budget, worker, penalties: None, fares: None };
        let age = if worker.index == 0 { 0 } else { policy.opening() };
        Self { orders, shop, accounts: Vec::new(), age, shortage: None }
    }

    /// Takes turns until this thread has nothing more to do, and gives how that came about; or until its `age` is
    /// reached. It calls `tell` before each.
    pub(super) fn take_until(&mut self, age: Work, tell: &mut dyn FnMut(&Known)) -> Option<Result<(), Stop>> {
        loop {
            let known = self.shop.findings.known();
            tell(&known);
            let jobs = self.jobs(&known);
            if jobs.is_empty() {
                return Some(Ok(()));
            }
            if self.age >= age {
                return None;
            }
            self.update_accounts(&jobs, &known);
            if let Some(ending) = self.ending(&known) {
                return Some(ending);
            }
            let ready = (0..self.accounts.len()).filter(|&place| self.accounts[place].share > 0);
            let next = ready.min_by(|&one, &other| self.accounts[one].wait().total_cmp(&self.accounts[other].wait()));
            match (next, self.orders.policy.next_change(self.age)) {
                (Some(place), _) => {
                    if let Err(stop) = self.take_turn(place, &known) {
                        return Some(Err(stop));
                    }
                }
                (None, Some(next_stage)) => self.age = next_stage,
                (None, None) => return Some(self.ending_when_idle(&known)),
            }
        }
    }

    /// Whether no job could add to the answer.
    pub(super) fn is_answered(&self) -> bool {
        self.jobs(&self.shop.findings.known()).is_empty()
    }

    fn account(&self, job: Job) -> Option<&Account<'t>> {
        self.accounts.iter().find(|account| account.job == job)
    }

    fn jobs(&self, known: &Known) -> Vec<(Job, u32)> {
        let standing = |objective: Objective| {
            let account = self.account(Job::Exact(objective));
            let lower = known.lower(objective);
            let likely_bound = account.and_then(|account| account.likely_bound(self.age));
            Standing {
                work: account.map_or(0, |account| account.done),
                has_best_bound: account.and_then(Account::bound).is_some_and(|bound| bound >= lower),
                would_have_best_bound: likely_bound.is_some_and(|bound| bound >= f64::from(lower.major())),
                moves_by_fares: self.account(Job::Fares).and_then(Account::bound).map(Cost::major),
            }
        };
        self.orders.policy.jobs(&known.verdict, self.age, standing)
    }

    fn update_accounts(&mut self, jobs: &[(Job, u32)], known: &Known) {
        self.accounts.retain(|account| jobs.iter().any(|&(job, _)| job == account.job));
        for &(job, share) in jobs {
            let is_for_this_thread = self.orders.worker.index == 0 || job.runs_on_every_thread();
            let has_ended = |earlier| self.account(earlier).is_some_and(|earlier| earlier.state != State::Ready);
            let share = if is_for_this_thread && job.follows().is_none_or(has_ended) { share } else { 0 };
            match self.accounts.iter_mut().find(|account| account.job == job) {
                Some(account) => account.share = if account.has_work(known) { share } else { 0 },
                None if share > 0 => self.accounts.push(Account { share, ..Account::new(job) }),
                None => {}
            }
        }
    }

    /// Why to end now, although there are jobs left.
    fn ending(&self, known: &Known) -> Option<Result<(), Stop>> {
        let Orders { policy, effort, .. } = self.orders;
        let is_improving = |account: &Account| matches!(account.job, Job::Vicinity(_)) && account.has_work(known);
        let work = self.shop.budget.work_done();
        if work >= policy.patience(&known.verdict, self.accounts.iter().any(is_improving)) {
            Some(Ok(()))
        } else if work >= effort {
            Some(if policy.is_content(&known.verdict) { Ok(()) } else { Err(Stop::GaveUp) })
        } else {
            self.shop.budget.check().err().map(Err)
        }
    }

    fn ending_when_idle(&self, known: &Known) -> Result<(), Stop> {
        let is_cut_short = matches!(self.orders.policy.question, Question::Shorter(_)) && self.shortage.is_some();
        if self.orders.policy.is_content(&known.verdict) && !is_cut_short {
            return Ok(());
        }
        Err(self.shortage.unwrap_or(Stop::GaveUp))
    }

    fn take_turn(&mut self, place: usize, known: &Known) -> Result<(), Stop> {
        let before = self.shop.budget.work_done();
        let status = self.run_engine(place);
        let counted = self.shop.budget.work_done() - before;
        let work = counted.max(LEAST_WORK);
        self.shop.budget.count_work(work - counted);
        self.age += work;

        let all_shares: u32 = self.accounts.iter().map(|account| account.share).sum();
        for account in &mut self.accounts {
            account.credit += work as f64 * f64::from(account.share) / f64::from(all_shares);
        }
        let account = &mut self.accounts[place];
        account.credit -= work as f64;
        account.done += work;
        if let Some(bound) = account.bound().filter(|&bound| bound > Cost::ZERO) {
            account.first_bound.get_or_insert((bound, account.done));
        }
        match status {
            Ok(Status::Unfinished) => account.state = State::Ready,
            Ok(Status::Waiting) => account.state = State::Waiting(known.version),
            Ok(Status::Finished) => (account.state, account.engine) = (State::Finished, None),
            Err(stop @ (Stop::Time | Stop::Cancelled)) => return Err(stop),
            Err(stop) => self.give_up(place, stop),
        }
        Ok(())
    }

    fn run_engine(&mut self, place: usize) -> Result<Status, Stop> {
        let Account { job, done, .. } = self.accounts[place];
        let mut engine = match self.accounts[place].engine.take() {
            Some(engine) => engine,
            None => self.orders.start(job, &mut self.shop)?,
        };
        let status = engine.run(job.turn(done), &mut self.shop)?;
        self.accounts[place].engine = Some(engine);
        Ok(status)
    }

    /// The job that meets the memory limit need not be the one that filled it. So each gets a second start, once
    /// another has met the limit too.
    fn give_up(&mut self, place: usize, stop: Stop) {
        if stop == Stop::Memory {
            for account in self.accounts.iter_mut().filter(|account| account.state == State::Starved) {
                account.state = State::Ready;
            }
        }
        let account = &mut self.accounts[place];
        let may_start_again = stop == Stop::Memory && !account.has_starved;
        account.state = if may_start_again { State::Starved } else { State::Failed };
        account.has_starved = true;
        if self.shortage != Some(Stop::Memory) {
            self.shortage = Some(stop);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_expected_to_gain_as_much_with_each_doubling() {
        let first = (Cost::new(20, 0), 100);
        assert_eq!(extrapolate(first, (Cost::new(30, 0), 400), 3200), Some(45.0));
        assert_eq!(extrapolate(first, (Cost::new(30, 0), 150), 3200), None);
    }
}
