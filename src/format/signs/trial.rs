//! One meaning for every sign, and what speaks against it.

use super::customs::{
    SQUIRREL_ON_TARGET, is_surely_exit, is_surely_wall, is_usual_floor, is_usual_wall, usual_meanings,
};
use super::ground::{Evidence, Ground, Mark};
use super::{Sign, Signs};
use crate::puzzle::Square;

/// The gravest first, so that the least of them belong to the best trial.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Objections {
    /// Half of the boards or more. Fewer may be their author's fault.
    pub(super) is_unplayable: bool,
    /// Something rests on the rules alone, and neither on custom nor on the user's word.
    is_unusual: bool,
    /// A level has spare targets or a box that can never be moved home, or a maze has marks that mean nothing.
    is_unsound: bool,
    unplayable_boards: usize,
    /// How many signs mean something against their custom.
    broken_customs: usize,
    evidence: Evidence,
    has_floor_as_wall: bool,
    /// A mark is taken for something that the board gives no sign of, such as a target under the squirrel.
    invents: bool,
}

impl Objections {
    /// Whether a trial with these may be taken without asking, where `next` are those of the next best.
    pub(super) fn leave_no_doubt(self, next: Option<Self>) -> bool {
        let has_equal = next.is_some_and(|next| Self { invents: self.invents, ..next } == self);
        let is_far_fetched = self.invents || self.broken_customs > 0 || self.evidence == Evidence::None;
        !(self.is_unplayable || has_equal || is_far_fetched || self.is_unusual && self.is_unsound)
    }
}

pub(super) struct Trial<'a> {
    pub(super) ground: &'a Ground,
    /// For each of the ground's marks.
    pub(super) meanings: Vec<Square>,
    pub(super) given: &'a Signs,
}

impl Trial<'_> {
    pub(super) fn signs(&self) -> Signs {
        let marks = self.marks().map(|(mark, square)| (mark.sign, square));
        Signs(self.ground.signs.0.iter().copied().chain(marks).collect())
    }

    pub(super) fn objections(&self) -> Objections {
        let boards = self.ground.gaps.len();
        let unplayable_boards = (0..boards).filter(|&board| !self.is_playable(board)).count();
        let guesses = self.guesses();
        let broken_customs = self.count_broken_customs(&guesses);
        let evidence = self.evidence(&guesses);
        let is_unsound = self.is_unsound();
        let has_doubtful_walls = evidence == Evidence::None || is_unsound && evidence != Evidence::Closed;
        Objections {
            is_unplayable: 2 * unplayable_boards >= boards,
            is_unusual: !guesses.is_empty() || broken_customs > 0 || has_doubtful_walls,
            is_unsound,
            unplayable_boards,
            broken_customs,
            evidence,
            has_floor_as_wall: self.ground.walls().any(is_usual_floor),
            invents: self.invents(&guesses, evidence),
        }
    }

    fn marks(&self) -> impl Iterator<Item = (&Mark, Square)> {
        self.ground.marks.iter().zip(self.meanings.iter().copied())
    }

    fn has(&self, square: Square) -> bool {
        self.meanings.contains(&square)
    }

    fn is_maze(&self) -> bool {
        !self.meanings.iter().any(|square| square.has(Square::BOX))
    }

    fn count(&self, thing: Square, board: usize) -> usize {
        self.marks().filter(|(_, square)| square.has(thing)).map(|(mark, _)| mark.counts[board]).sum()
    }

    fn is_playable(&self, board: usize) -> bool {
        let [squirrels, boxes, targets] =
            [Square::SQUIRREL, Square::BOX, Square::TARGET].map(|thing| self.count(thing, board));
        if !self.is_maze() {
            // Any sign at all could be taken for boxes that are home already.
            let has_box = self.has(Square::BOX)
                || self.marks().any(|(mark, square)| mark.sign.is_in("*") && square.has(Square::BOX));
            return squirrels == 1 && (1..=targets).contains(&boxes) && has_box;
        }
        let are_ends_apart = squirrels <= 1 && targets <= 1 && !self.has(SQUIRREL_ON_TARGET);
        are_ends_apart && [0, self.ground.gaps[board]].contains(&(2 - squirrels - targets))
    }

    fn is_unsound(&self) -> bool {
        if self.is_maze() {
            return self.has(Square::FLOOR);
        }
        let has_spare_targets =
            |board| self.is_playable(board) && self.count(Square::TARGET, board) > self.count(Square::BOX, board);
        let is_stuck = |(mark, square): (&Mark, Square)| {
            let must_be_reached = [Square::BOX, Square::TARGET].contains(&square) || square.has(Square::SQUIRREL);
            square == Square::BOX && mark.is_cornered || must_be_reached && mark.is_walled_off
        };
        !self.has(Square::BOX) || (0..self.ground.gaps.len()).any(has_spare_targets) || self.marks().any(is_stuck)
    }

    fn custom(&self, sign: Sign) -> &'static [Square] {
        // Two marks are a maze's ends unless they are known for something else.
        let may_be_maze = self.meanings.len() <= 2 && !self.given.has_box();
        usual_meanings(sign, |others| self.ground.marks.iter().any(|mark| mark.sign.is_in(others)), may_be_maze)
    }

    /// The marks whose meaning is neither the user's nor their usual one.
    fn guesses(&self) -> Vec<(Sign, Square)> {
        let pairs = self.marks().map(|(mark, square)| (mark.sign, square));
        pairs.filter(|&(sign, square)| self.given.get(sign).is_none() && !self.custom(sign).contains(&square)).collect()
    }

    fn count_broken_customs(&self, guesses: &[(Sign, Square)]) -> usize {
        let is_lost_wall = |sign| is_surely_wall(sign) && self.ground.evidence != Evidence::Closed;
        let of_marks = guesses.iter().filter(|&&(sign, _)| !self.custom(sign).is_empty() || is_lost_wall(sign));
        let is_no_floor = |&&(sign, square): &&(Sign, Square)| {
            square == Square::FLOOR && sign.is_in("#█@$") && self.given.get(sign).is_none()
        };
        of_marks.count() + self.ground.signs.0.iter().chain(guesses).filter(is_no_floor).count()
    }

    fn has_usual_walls(&self) -> bool {
        let is_known = |wall| is_usual_wall(wall) || self.given.get(wall).is_some();
        self.ground.walls().count() > 2 || self.ground.walls().any(is_known)
    }

    fn evidence(&self, guesses: &[(Sign, Square)]) -> Evidence {
        let ground = self.ground;
        if !self.is_maze() {
            ground.evidence
        } else if !self.has_usual_walls() && !ground.is_one_room {
            // Unknown walls are trusted around a maze only if all of it hangs together.
            Evidence::None
        } else if ground.walls().any(is_usual_floor) && !guesses.is_empty() {
            // An open maze may have floor all along its edge.
            ground.evidence.max(Evidence::Likely)
        } else {
            ground.evidence
        }
    }

    fn invents(&self, guesses: &[(Sign, Square)], evidence: Evidence) -> bool {
        let is_maze = self.is_maze();
        let says_maze = self.marks().any(|(mark, _)| is_surely_exit(mark.sign) || self.given.get(mark.sign).is_some());
        let is_invented = |&(_, square): &(Sign, Square)| match square {
            Square::SQUIRREL => is_maze && !says_maze,
            Square::TARGET | Square::BOX => !is_maze && evidence != Evidence::Closed,
            SQUIRREL_ON_TARGET => !self.has(Square::SQUIRREL),
            _ => true,
        };

        let starts_solved = !is_maze && !self.has(Square::BOX);
        let is_any_pattern = self.meanings.is_empty() && !self.has_usual_walls();
        starts_solved || is_any_pattern || guesses.iter().any(is_invented)
    }
}
