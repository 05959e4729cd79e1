//! Writing down the player's attempts, wrong turns and all, for a report to the level's designer.

use std::time::Duration;

use super::stopwatch::LONGEST_PAUSE;
use crate::play::{Author, History};
use crate::puzzle::{Attempt, Step, UNDO};
use crate::storage::progress::KeptAttempt;

pub(super) struct Recorder {
    /// The attempt under way, with the moves of it that stand.
    current: Option<(KeptAttempt, Vec<Step>)>,
    /// When the game last changed, or came on show.
    since: Duration,
}

impl Recorder {
    /// Goes on with the `last` attempt, if the game is still where that was left.
    pub(super) fn new(last: Option<KeptAttempt>, game: &History, now: Duration) -> Self {
        let past = game.timeline().past();
        let open = last.filter(|last| !last.attempt.is_won && last.attempt.line() == past);
        Self { current: open.map(|open| (open, past.to_vec())), since: now }
    }

    /// A move is about to be made. Redoing or replaying old moves begins no attempt.
    pub(super) fn begin(&mut self) {
        self.current
            .get_or_insert_with(|| (KeptAttempt { id: fastrand::u64(..), attempt: Attempt::default() }, Vec::new()));
    }

    /// Gives the attempt that has ended, if one was under way.
    pub(super) fn end(&mut self, now: Duration) -> Option<KeptAttempt> {
        let pause = self.take_pause(now);
        let (mut kept, _) = self.current.take()?;
        kept.attempt.time += pause;
        Some(kept).filter(|kept| !kept.attempt.letters.is_empty())
    }

    /// Takes note that `game` has changed, and gives the attempt as it is now.
    pub(super) fn note(&mut self, game: &History, now: Duration) -> Option<KeptAttempt> {
        let past = game.timeline().past();
        let pause = self.take_pause(now);
        let (kept, line) = self.current.as_mut()?;
        let shared = line.iter().zip(past).take_while(|(old, new)| old == new).count();
        let attempt = &mut kept.attempt;
        attempt.letters.extend(std::iter::repeat_n(UNDO, line.len() - shared));
        attempt.letters.extend(past[shared..].iter().map(|step| step.letter()));
        attempt.time += pause;
        attempt.is_helped |= game.author() != Author::Player;
        attempt.is_won = !past.is_empty() && game.timeline().position().is_solved();
        past.clone_into(line);
        let kept = kept.clone();
        self.current.take_if(|_| kept.attempt.is_won);
        Some(kept).filter(|kept| !kept.attempt.letters.is_empty())
    }

    fn take_pause(&mut self, now: Duration) -> Duration {
        now.saturating_sub(std::mem::replace(&mut self.since, now)).min(LONGEST_PAUSE)
    }
}
