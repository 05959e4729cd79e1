//! What signs stand for. Every choice of walls is tried with every meaning for the marks, and the trials are
//! ranked by what speaks against them.

use std::collections::HashSet;

use super::customs::{BOX_ON_TARGET, SQUIRREL_ON_TARGET};
use super::drawing::Drawing;
use super::ground::{Evidence, Ground, Mark};
use super::trial::Trial;
use super::{Sign, Signs};

use crate::puzzle::Square;

/// The meanings of a mark, the likeliest first. Only floor may have several signs.
const MEANINGS: [Square; 6] =
    [Square::SQUIRREL, Square::TARGET, Square::BOX, BOX_ON_TARGET, SQUIRREL_ON_TARGET, Square::FLOOR];
/// Trying every meaning for more marks than this would take long, and never leave only one.
const MAX_MARKS: usize = 7;
/// The signs are judged by this many boards.
const MAX_BOARDS: usize = 100;

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// The meanings of all the signs, where those in `given` are settled.
pub(super) fn infer(drawing: &Drawing, given: &Signs) -> Inferred {
    let as_written = infer_by(drawing, given, |sign| sign);
    let has_both_cases = drawing.signs().any(|sign| sign.folded() != sign && drawing.count(sign.folded()) > 0);
    if as_written.certainty == Certainty::Sure || !has_both_cases || !given.0.is_empty() {
        return as_written;
    }
    // `W` and `w` may mean the same, which is worth suggesting.
    let folded = infer_by(drawing, given, Sign::folded);
    if folded.certainty < as_written.certainty {
        Inferred { certainty: Certainty::Playable, ..folded }
    } else {
        as_written
    }
}

/// Signs for which `stand_in` gives the same are taken for one.
fn infer_by(drawing: &Drawing, given: &Signs, stand_in: fn(Sign) -> Sign) -> Inferred {
    let boards = Vec::from_iter(drawing.boards().take(MAX_BOARDS).map(|board| board.map(|&sign| stand_in(sign))));
    let mut seen = HashSet::new();
    let signs = Vec::from_iter(drawing.signs().map(stand_in).filter(|&sign| seen.insert(sign)));
    let grounds = Ground::all(&boards, &signs, given);
    let trials = grounds.iter().flat_map(|ground| {
        meanings(&ground.marks, given).into_iter().map(move |meanings| Trial { ground, meanings, given })
    });
    let mut ranked = Vec::from_iter(trials.map(|trial| (trial.objections(), trial)));
    ranked.sort_by_key(|&(objections, _)| objections);
    let (objections, best) = &ranked[0];
    let certainty = if objections.leave_no_doubt(ranked.get(1).map(|&(next, _)| next)) {
        Certainty::Sure
    } else if objections.is_unplayable {
        Certainty::Unplayable
    } else {
        Certainty::Playable
    };
    let meanings = best.signs();
    Inferred {
        signs: Signs(drawing.signs().map(|sign| (sign, meanings.get(stand_in(sign)).unwrap_or_default())).collect()),
        certainty,
        has_walls: grounds.iter().any(|ground| ground.evidence != Evidence::None),
    }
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
