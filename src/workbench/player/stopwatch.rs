//! Timing a game. It is read at each move and never ticks, so an idle window stays idle.

use std::time::Duration;

use crate::storage::progress::Clock;

/// A longer pause between two moves is taken for a break, and counts as only this long.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_secs(180);

pub(super) struct Stopwatch {
    /// `None` for a game that was not timed from its start.
    clock: Option<Clock>,
    /// When the last move was made, or else when the start came on show.
    since: Duration,
    now: Duration,
}

impl Stopwatch {
    pub(super) fn new(clock: Option<Clock>, now: Duration) -> Self {
        Self { clock, since: now, now }
    }

    pub(super) fn clock(&self) -> Option<Clock> {
        self.clock
    }

    pub(super) fn set_now(&mut self, now: Duration) {
        self.now = now;
    }

    /// The start is on show again. A move from there begins a new try, but redoing goes on with the old one.
    pub(super) fn note_start(&mut self) {
        self.since = self.now;
    }

    /// Another game has taken the place of the one that was timed.
    pub(super) fn forget(&mut self) {
        self.clock = None;
    }

    /// Takes note of moves that go from so many made `before` to so many `after`.
    pub(super) fn note_moves(&mut self, before: usize, after: usize) {
        let pause = self.now.saturating_sub(self.since).min(LONGEST_PAUSE);
        let so_far =
            if before == 0 { Some(Clock::default()) } else { self.clock.filter(|clock| before <= clock.moves) };
        self.clock = so_far.map(|clock| Clock { time: clock.time + pause, moves: clock.moves.max(after) });
        self.since = self.now;
    }

    /// The time that it took to make so many `moves`, if all of them were timed.
    pub(super) fn time_for(&self, moves: usize) -> Option<Duration> {
        self.clock.filter(|clock| moves <= clock.moves).map(|clock| clock.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_break_is_cut_short_and_moves_of_an_earlier_try_have_no_time() {
        let mut stopwatch = Stopwatch::new(None, Duration::ZERO);
        for (made, seconds) in [(0, 5), (1, 7), (2, 5000)] {
            stopwatch.set_now(Duration::from_secs(seconds));
            stopwatch.note_moves(made, made + 1);
        }
        assert_eq!(stopwatch.time_for(3), Some(Duration::from_secs(7) + LONGEST_PAUSE));

        stopwatch.note_start();
        stopwatch.note_moves(0, 1);
        assert_eq!([1, 3].map(|moves| stopwatch.time_for(moves)), [Some(Duration::ZERO), None]);
        stopwatch.note_moves(2, 3);
        assert_eq!(stopwatch.clock(), None);
    }
}
