//! What signs usually stand for. The rules go first, and these settle what the rules leave open.

use super::Sign;
use crate::format::rows::xsb_square;
use crate::puzzle::Square;

pub(super) const SQUIRREL_ON_TARGET: Square = Square::SQUIRREL.with(Square::TARGET);
pub(super) const BOX_ON_TARGET: Square = Square::BOX.with(Square::TARGET);

pub(super) fn in_xsb(sign: Sign) -> Option<Square> {
    xsb_square(sign.character()?)
}

pub(super) fn is_surely_wall(sign: Sign) -> bool {
    sign.is_in("#█")
}

pub(super) fn is_usual_wall(sign: Sign) -> bool {
    is_surely_wall(sign) || sign.is_in("▓■⬛墙%WwXx*1")
}

/// Some mazes are drawn in lines, with several of these.
pub(super) fn is_line(sign: Sign) -> bool {
    sign.is_in("+-|─│┌┐└┘├┤┬┴┼")
}

pub(super) fn is_surely_floor(sign: Sign) -> bool {
    sign.is_in(" -_")
}

pub(super) fn is_usual_floor(sign: Sign) -> bool {
    is_surely_floor(sign) || sign.is_in(".0·□⬜░")
}

/// Whether a sign says that the board is a maze. Other exits are a target in Sokoban too.
pub(super) fn is_surely_exit(sign: Sign) -> bool {
    sign.is_in("EeFfZ终")
}

/// What `sign` usually means; nothing if it has no custom. `is_beside` tells whether the boards have any of some marks.
pub(super) fn usual_meanings(sign: Sign, is_beside: impl Fn(&str) -> bool, is_maze: bool) -> &'static [Square] {
    match sign.character().unwrap_or_default() {
        'S' | 's' | 'A' | 'a' | 'M' | 'm' | '起' if is_maze => &[Square::SQUIRREL],
        'g' | 't' | 'D' | 'X' | 'x' if is_maze => &[Square::TARGET],
        'B' | 'b' if is_maze && is_beside("Aa") => &[Square::TARGET],
        _ if is_maze && is_surely_exit(sign) => &[Square::TARGET],
        '*' if is_maze => &[BOX_ON_TARGET],
        '+' if is_maze => &[SQUIRREL_ON_TARGET],
        // SOK's capitals stand on targets.
        'P' if is_beside("pb") => &[Square::SQUIRREL, SQUIRREL_ON_TARGET],
        'B' if is_beside("b") => &[BOX_ON_TARGET],
        '@' | 'p' | 'P' | '人' => &[Square::SQUIRREL],
        '$' | 'b' | 'B' | '箱' => &[Square::BOX],
        '.' | 'T' | 'G' => &[Square::TARGET],
        '*' => &[BOX_ON_TARGET, Square::TARGET, Square::BOX],
        '+' => &[SQUIRREL_ON_TARGET, Square::TARGET, Square::BOX, Square::SQUIRREL],
        _ => &[],
    }
}
