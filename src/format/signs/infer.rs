//! What signs stand for. Every choice of walls is tried with every meaning for the marks, and the playable ones are
//! ranked. The best is sure if it needs no excuse and has no equal.

use super::customs::{is_surely_exit, is_surely_wall, is_usual_floor, is_usual_wall, usual_meanings};
use super::drawing::Drawing;
use super::ground::{Evidence, Ground, Mark};
use super::{Sign, Signs};
use crate::grid::Grid;
use crate::puzzle::Square;

/// The meanings of a mark, the likeliest first. Only floor may have several signs.
const MEANINGS: [Square; 6] = [
    Square::SQUIRREL,
    Square::TARGET,
    Square::BOX,
    Square::BOX.with(Square::TARGET),
    Square::SQUIRREL.with(Square::TARGET),
    Square::FLOOR,
];
/// Trying every meaning for more marks than this would take long, and never leave only one.
const MAX_MARKS: usize = 7;
/// The signs are judged by this many boards.
const MAX_BOARDS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    Sure,
    /// It is one of several readings that give playable levels, or an unlikely one.
    Playable,
    /// No reading gives any.
    Unplayable,
}

pub(super) struct Inferred {
    /// A meaning for every sign, the commonest first.
    pub(super) signs: Signs,
    pub(super) certainty: Certainty,
    /// Whether any sign looks like a wall.
    pub(super) has_walls: bool,
}

/// What speaks against a reading, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Objections {
    /// The boards that are not playable, in halves of their number. A few may be their author's fault.
    unplayable_halves: usize,
    /// Some mark has a meaning that neither the user nor custom gave it.
    is_unusual: bool,
    /// A level has spare targets, or a box that can never be moved home.
    is_unsound: bool,
    unplayable: usize,
    /// The signs whose meaning is against their custom.
    broken_customs: usize,
    evidence: Evidence,
    has_floor_as_wall: bool,
}

struct Reading {
    objections: Objections,
    /// Whether it takes a mark for something that the board gives no sign of, such as a target under the squirrel.
    invents: bool,
    signs: Signs,
}

/// The meanings of all the signs, where those in `given` are settled.
pub(super) fn infer(drawing: &Drawing, given: &Signs) -> Inferred {
    let boards = Vec::from_iter(drawing.boards().take(MAX_BOARDS));
    let signs = Vec::from_iter(drawing.signs());
    let mut inferred = infer_from(&boards, &signs, given);
    // Where no sign has two meanings, `W` and `w` may have one.
    let has_both_cases = signs.iter().any(|&sign| sign.folded() != sign && signs.contains(&sign.folded()));
    let mut meaning_of: fn(Sign) -> Sign = |sign| sign;
    if inferred.certainty != Certainty::Sure && has_both_cases && given.0.is_empty() {
        let boards = Vec::from_iter(boards.iter().map(|board| board.map(|sign| sign.folded())));
        let distinct = Vec::from_iter(
            signs
                .iter()
                .filter(|&&sign| sign.folded() == sign || !signs.contains(&sign.folded()))
                .map(|sign| sign.folded()),
        );
        let folded = infer_from(&Vec::from_iter(&boards), &distinct, given);
        if folded.certainty == Certainty::Sure
            || inferred.certainty == Certainty::Unplayable && folded.certainty == Certainty::Playable
        {
            inferred = Inferred { certainty: Certainty::Playable, ..folded };
            meaning_of = Sign::folded;
        }
    }
    let pairs = signs.iter().map(|&sign| (sign, inferred.signs.get(meaning_of(sign)).unwrap_or_default()));
    Inferred { signs: Signs(pairs.collect()), ..inferred }
}

fn infer_from(boards: &[&Grid<Sign>], signs: &[Sign], given: &Signs) -> Inferred {
    let mut readings = Vec::new();
    let grounds = Ground::all(boards, signs, given);
    for ground in &grounds {
        readings.extend(meanings(&ground.marks, given).iter().map(|meanings| judge(ground, meanings, given)));
    }
    readings.sort_by_key(|reading| (reading.objections, reading.invents));
    let has_equal = readings.get(1).is_some_and(|next| next.objections == readings[0].objections);
    let Reading { objections, invents, signs } = readings.swap_remove(0);
    let needs_excuse = invents
        || objections.broken_customs > 0
        || objections.evidence == Evidence::None
        || objections.is_unusual && objections.is_unsound;
    let certainty = if objections.unplayable_halves > 0 {
        Certainty::Unplayable
    } else if needs_excuse || has_equal {
        Certainty::Playable
    } else {
        Certainty::Sure
    };
    Inferred { signs, certainty, has_walls: grounds.iter().any(|ground| ground.evidence != Evidence::None) }
}

/// Each way to give the marks a meaning, of which there is at least one.
fn meanings(marks: &[Mark], given: &Signs) -> Vec<Vec<Square>> {
    let mut choices = vec![Vec::new()];
    for (place, mark) in marks.iter().enumerate() {
        let is_free = |square: &Square| *square == Square::FLOOR || !given.0.iter().any(|(_, taken)| taken == square);
        let own = match given.get(mark.sign) {
            Some(square) => vec![square],
            None if place >= MAX_MARKS => vec![Square::FLOOR],
            None => MEANINGS.into_iter().filter(is_free).collect(),
        };
        let extend = |chosen: &Vec<Square>| {
            let may_add = |square: &&Square| own.len() == 1 || **square == Square::FLOOR || !chosen.contains(square);
            Vec::from_iter(own.iter().filter(may_add).map(|&square| [&chosen[..], &[square]].concat()))
        };
        choices = choices.iter().flat_map(extend).collect();
    }
    choices
}

fn judge(ground: &Ground, meanings: &[Square], given: &Signs) -> Reading {
    let marks = || ground.marks.iter().zip(meanings.iter().copied());
    let has = |square: Square| meanings.contains(&square);
    let is_maze = !meanings.iter().any(|square| square.has(Square::BOX));
    let boards = ground.gaps.len();

    let (mut playable, mut balanced) = (0, 0);
    for board in 0..boards {
        let [squirrels, boxes, targets] = [Square::SQUIRREL, Square::BOX, Square::TARGET].map(|thing| {
            marks().filter(|(_, square)| square.has(thing)).map(|(mark, _)| mark.counts[board]).sum::<usize>()
        });
        let has_ends = !has(Square::SQUIRREL | Square::TARGET)
            && squirrels <= 1
            && targets <= 1
            && [0, ground.gaps[board]].contains(&(2 - squirrels - targets));
        playable += usize::from(if is_maze { has_ends } else { squirrels == 1 && (1..=targets).contains(&boxes) });
        balanced += usize::from(squirrels == 1 && boxes == targets);
    }
    let is_stuck = |(mark, square): (&Mark, Square)| {
        let must_be_reached = [Square::BOX, Square::TARGET].contains(&square) || square.has(Square::SQUIRREL);
        square == Square::BOX && mark.is_cornered || must_be_reached && mark.is_walled_off
    };
    let is_unsound = match is_maze {
        true => has(Square::FLOOR),
        false => balanced < playable || !has(Square::BOX) || marks().any(is_stuck),
    };

    // Two marks are a maze's ends unless they are known for something else.
    let mark_signs = Vec::from_iter(ground.marks.iter().map(|mark| mark.sign));
    let may_be_maze = mark_signs.len() <= 2 && !given.has_box();
    let custom = |sign: Sign| usual_meanings(sign, &mark_signs, may_be_maze);
    let is_vouched =
        |(mark, square): (&Mark, Square)| given.get(mark.sign).is_some() || custom(mark.sign).contains(&square);
    let guessed = Vec::from_iter(marks().filter(|&pair| !is_vouched(pair)));
    let is_against_custom = |&(sign, square): &(Sign, Square)| {
        let is_lost_wall = is_surely_wall(sign) && square != Square::WALL && ground.evidence != Evidence::Closed;
        given.get(sign).is_none() && (is_lost_wall || square == Square::FLOOR && sign.is_in("#█@$"))
    };
    let signs =
        Signs(ground.signs.0.iter().copied().chain(marks().map(|(mark, square)| (mark.sign, square))).collect());
    let broken_customs = guessed.iter().filter(|(mark, _)| !custom(mark.sign).is_empty()).count()
        + signs.0.iter().filter(|pair| is_against_custom(pair)).count();

    let has_usual_walls =
        ground.walls().count() > 2 || ground.walls().any(|wall| is_usual_wall(wall) || given.get(wall).is_some());
    // Unknown walls are trusted around a maze only if all of it hangs together.
    let has_floor_as_wall = ground.walls().any(is_usual_floor);
    let evidence = match ground.evidence {
        _ if is_maze && !has_usual_walls && !ground.is_one_room => Evidence::None,
        // An open maze may have floor all along its edge.
        Evidence::Closed if is_maze && has_floor_as_wall && !guessed.is_empty() => Evidence::Likely,
        evidence => evidence,
    };
    let says_maze = || marks().any(|(mark, _)| is_surely_exit(mark.sign) || given.get(mark.sign).is_some());
    let starts_solved = !is_maze && !has(Square::BOX);
    let is_any_pattern = ground.marks.is_empty() && !has_usual_walls;
    let invents = starts_solved
        || is_any_pattern
        || guessed.iter().any(|&(_, square)| match square {
            Square::SQUIRREL => is_maze && !says_maze(),
            Square::TARGET | Square::BOX => !is_maze && evidence != Evidence::Closed,
            _ => square != Square::SQUIRREL | Square::TARGET || !has(Square::SQUIRREL),
        });
    let objections = Objections {
        unplayable_halves: 2 * (boards - playable) / boards,
        is_unusual: !guessed.is_empty()
            || broken_customs > 0
            || evidence == Evidence::None
            || is_unsound && evidence != Evidence::Closed,
        is_unsound,
        unplayable: boards - playable,
        broken_customs,
        evidence,
        has_floor_as_wall,
    };
    Reading { objections, invents, signs }
}
