//! A game: its moves, the gestures that made them, and whose those were.

use super::{Playhead, Timeline};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Puzzle, SavedGame, Step, jump, solved_position, with_squirrel_at};
use crate::sokoban::Way;

/// Who made a move. The later, the less it is the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Author {
    Player,
    /// Pasted, or from a file.
    Text,
    Solver,
}

const SIGNS: [(Option<Author>, char); 4] =
    [(Some(Author::Player), 'p'), (Some(Author::Text), 't'), (Some(Author::Solver), 's'), (None, '.')];

#[derive(Clone, Debug)]
pub(crate) struct History {
    timeline: Timeline,
    /// For each move that begins a gesture, its author.
    gestures: Vec<Option<Author>>,
    /// As in [`SavedGame`].
    lead_in: Option<String>,
}

impl History {
    pub(crate) fn new(start: &Puzzle, way: Way) -> Self {
        let timeline = Timeline::new(start, way, &[]);
        Self { timeline, gestures: Vec::new(), lead_in: None }
    }

    /// A game of no moves that begins as this one does, but for where `start` has the squirrel.
    pub(crate) fn restarted_at(&self, start: &Puzzle) -> Self {
        Self { lead_in: self.lead_in.clone(), ..Self::new(start, self.timeline.way()) }
    }

    /// Whether it begins as `other` does, and has all of its moves.
    pub(crate) fn extends(&self, other: &Self) -> bool {
        let first_cell = |history: &Self| history.timeline.trails().squirrel[0];
        self.lead_in == other.lead_in
            && first_cell(self) == first_cell(other)
            && self.timeline.steps().starts_with(other.timeline.steps())
    }

    /// Replays `saved` on the level that starts at `level`, as far as it is legal. Says too whether all of it is.
    pub(crate) fn read(level: &Puzzle, saved: &SavedGame) -> Option<(Self, bool)> {
        let (mut letters, size) = (saved.letters.chars(), level.board().size());
        let mut history = if saved.is_reverse() {
            let goal = match &saved.lead_in {
                Some(lead_in) => after_letters(level, lead_in)?,
                None => solved_position(level.board())?,
            };
            let landed = jump(level.mover(), &mut letters, size).and_then(|cell| with_squirrel_at(&goal, cell));
            // The level's squirrel may stand where a box now does; a game of no moves then takes any place.
            let start = landed.or(saved.is_empty().then_some(goal))?;
            Self { lead_in: saved.lead_in.clone(), ..Self::new(&start, Way::Pull) }
        } else {
            Self::new(level, Way::Push)
        };
        let (mut made, mut is_whole) = (None, true);
        while is_whole && let Some(letter) = letters.next() {
            let position = history.timeline.position();
            let steps = match (letter, Direction::from_letter(letter)) {
                (_, Some(heading)) => {
                    history.timeline.legal_step(heading, letter.is_uppercase()).map(|step| vec![step])
                }
                ('[', _) => {
                    jump(position.mover(), &mut letters, size).and_then(|cell| super::walk(position, cell, Way::Pull))
                }
                _ => {
                    made = Some(history.made());
                    continue;
                }
            };
            is_whole = steps.is_some();
            history.timeline.set_future(&steps.unwrap_or_default());
            history.steer(|playhead| playhead.jump_to(playhead.len()));
        }
        let author = |sign| SIGNS.iter().find(|&&(_, known)| known == sign).and_then(|&(author, _)| author);
        let authors = saved.gestures.chars().map(author).chain(std::iter::repeat(Some(Author::Player)));
        history.gestures = authors.take(history.made()).collect();
        history.steer(|playhead| playhead.jump_to(made.unwrap_or(usize::MAX)));
        Some((history, is_whole))
    }

    /// `squirrel` is where it stands at the level's start.
    pub(crate) fn write(&self, squirrel: Cell) -> SavedGame {
        let (way, first, mut letters) = (self.timeline.way(), self.timeline.trails().squirrel[0], String::new());
        if way == Way::Pull {
            let along = |from: usize, to: usize, [back, on]: [&str; 2]| {
                if to < from { back } else { on }.repeat(from.abs_diff(to))
            };
            letters = format!(
                "[{}{}]",
                along(squirrel.row, first.row, ["u", "d"]),
                along(squirrel.column, first.column, ["l", "r"])
            );
        }
        for (index, &step) in self.timeline.steps().iter().enumerate() {
            letters.extend((index == self.made()).then_some('*'));
            letters.push(Step { direction: way.heading(step), ..step }.letter());
        }
        let sign = |author: &Option<Author>| SIGNS.iter().find(|(known, _)| known == author).map(|&(_, sign)| sign);
        SavedGame { letters, gestures: self.gestures.iter().filter_map(sign).collect(), lead_in: self.lead_in.clone() }
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn made(&self) -> usize {
        self.timeline.playhead().index()
    }

    pub(crate) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        self.timeline.steer(steer);
    }

    pub(crate) fn legal_step(&mut self, heading: Direction, pull: bool) -> Option<Step> {
        self.timeline.legal_step(heading, pull)
    }

    /// Of the moves made so far, the author who is least the player.
    pub(crate) fn author(&self) -> Author {
        self.gestures[..self.made()].iter().flatten().copied().max().unwrap_or(Author::Player)
    }

    pub(crate) fn ascribe_to(&mut self, author: Author) {
        self.gestures.fill(Some(author));
    }

    /// Makes legal `steps` the next gesture. The moves to redo stay if they begin with the same steps.
    pub(crate) fn set_future(&mut self, steps: &[Step], author: Author) {
        let (first, end) = (self.made(), self.made() + steps.len());
        if self.timeline.steps()[first..].starts_with(steps) {
            // What is left of a gesture becomes one of its own.
            if end < self.gestures.len() {
                self.gestures[end] = self.gestures[..=end].iter().rev().find_map(|&author| author);
            }
        } else {
            self.timeline.set_future(steps);
            self.gestures.resize(end, None);
        }
        for (index, gesture) in self.gestures[first..end].iter_mut().enumerate() {
            *gesture = (index == 0).then_some(author);
        }
    }

    /// The number of moves made before the last gesture, or after the next.
    pub(crate) fn gesture_boundary(&self, onward: bool) -> usize {
        let begins = |&index: &usize| self.gestures[index].is_some();
        if onward {
            (self.made() + 1..self.gestures.len()).find(begins).unwrap_or(self.gestures.len())
        } else {
            (0..self.made()).rfind(begins).unwrap_or(0)
        }
    }

    /// The number of moves made before the last push, or after the next.
    pub(crate) fn push_boundary(&self, onward: bool) -> usize {
        let (pushes, made) = (&self.timeline.trails().pushes, self.timeline.pushes_made());
        if onward {
            pushes.get(made).map_or(self.gestures.len(), |push| push.0 + 1)
        } else {
            pushes[..made].last().map_or(0, |push| push.0)
        }
    }
}

/// The position after the moves that `letters` spell, if they are legal.
fn after_letters(level: &Puzzle, letters: &str) -> Option<Puzzle> {
    let mut position = level.clone();
    for direction in letters.chars().filter_map(Direction::from_letter) {
        position.step(direction)?;
    }
    Some(position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, random};

    #[test]
    fn any_game_reads_back_as_it_was_written() {
        let mut random = fastrand::Rng::with_seed(6);
        for way in [Way::Push, Way::Pull].repeat(100) {
            let level = random::sokoban(&mut random, 6, 2);
            let Some(start) = (if way == Way::Push { Some(level.clone()) } else { solved_position(level.board()) })
            else {
                continue;
            };
            let mut history = History::new(&start, way);
            for _ in 0..30 {
                let step = history.legal_step(Direction::ALL[random.usize(..4)], random.bool());
                history.set_future(step.as_slice(), [Author::Player, Author::Solver][random.usize(..2)]);
                history
                    .steer(|playhead| playhead.jump_to((playhead.index() + 1).saturating_sub(random.usize(..5) / 2)));
            }
            let saved = history.write(level.mover());
            let (read, is_whole) = History::read(&level, &saved).unwrap();
            assert!(is_whole);
            assert_eq!((read.write(level.mover()), read.timeline.position()), (saved, history.timeline.position()));
        }
    }

    #[test]
    fn help_counts_only_while_its_moves_are_made() {
        let level = Board::sokoban("@ $ .").check().unwrap();
        let (mut history, steps) = (History::new(&level, Way::Push), level.replay([Direction::Right; 3]).steps);
        history.set_future(&steps, Author::Solver);
        assert_eq!(history.author(), Author::Player);
        history.set_future(&steps[..1], Author::Player);
        let authors = [1, 2].map(|made| {
            history.steer(|playhead| playhead.jump_to(made));
            history.author()
        });
        assert_eq!(authors, [Author::Player, Author::Solver]);
    }
}
