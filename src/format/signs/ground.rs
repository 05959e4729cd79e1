//! The ways to tell walls and floor from the marks on them.

use std::collections::BTreeSet;

use super::customs::{is_line, is_surely_floor, is_surely_wall, is_usual_floor, is_usual_wall};
use super::{Sign, Signs};
use crate::format::gaps::{border_gaps, is_walled};
use crate::grid::{Cell, Grid};
use crate::puzzle::Square;

/// What speaks for a choice of walls, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// They are given, or they close in all the other signs but one, which is the outside.
    Closed,
    /// They have a usual sign, or line the edge.
    Likely,
    None,
}

/// A sign that is neither wall nor floor.
pub(super) struct Mark {
    pub(super) sign: Sign,
    /// On each board.
    pub(super) counts: Vec<usize>,
    /// Whether it stands in a corner somewhere, from where no box could be pushed.
    pub(super) is_cornered: bool,
    /// Whether it stands outside the room somewhere.
    pub(super) is_walled_off: bool,
}

/// One choice of walls, with what follows from it.
pub(super) struct Ground {
    /// Walls and floor.
    pub(super) signs: Signs,
    pub(super) marks: Vec<Mark>,
    pub(super) evidence: Evidence,
    /// Whether the open cells of each board all hang together.
    pub(super) is_one_room: bool,
    /// The gaps in each board's outer wall.
    pub(super) gaps: Vec<usize>,
}

impl Ground {
    /// Every choice that agrees with `given`. `signs` are all those on the boards.
    pub(super) fn all(boards: &[Grid<Sign>], signs: &[Sign], given: &Signs) -> Vec<Self> {
        let given_walls = Vec::from_iter(signs.iter().copied().filter(|&sign| given.get(sign) == Some(Square::WALL)));
        if !given_walls.is_empty() {
            return vec![Self { evidence: Evidence::Closed, ..Self::new(boards, signs, &given_walls, given) }];
        }
        let free =
            Vec::from_iter(signs.iter().copied().filter(|&sign| sign != Sign::SPACE && given.get(sign).is_none()));
        let lines = Vec::from_iter(free.iter().copied().filter(|&sign| is_line(sign)));
        let mut choices = Vec::from_iter(free.iter().map(std::slice::from_ref));
        choices.push(if lines.len() > 2 { &lines } else { &[] });
        let mut grounds = Vec::from_iter(choices.into_iter().map(|walls| Self::new(boards, signs, walls, given)));
        // Beside walls that close the boards, a usual sign is no reason, unless those may be the floor.
        if grounds.iter().any(|ground| ground.evidence == Evidence::Closed && !ground.walls().any(is_usual_floor)) {
            let open = grounds.iter_mut().filter(|ground| ground.evidence != Evidence::Closed);
            open.for_each(|ground| ground.evidence = Evidence::None);
        }
        grounds
    }

    pub(super) fn walls(&self) -> impl Iterator<Item = Sign> {
        self.signs.0.iter().filter(|&&(_, square)| square == Square::WALL).map(|&(sign, _)| sign)
    }

    fn new(boards: &[Grid<Sign>], all: &[Sign], walls: &[Sign], given: &Signs) -> Self {
        let layouts = Vec::from_iter(boards.iter().map(|board| Layout::new(board, walls)));
        let mut outside = BTreeSet::from_iter(layouts.iter().flat_map(|layout| layout.signs_in(&layout.outside)));
        outside.remove(&Sign::SPACE);
        let is_closed = outside.len() <= 1 && layouts.iter().all(|layout| layout.has_inside());
        let rooms = Vec::from_iter(layouts.iter().map(|layout| layout.room(is_closed)));
        let in_rooms = BTreeSet::from_iter(layouts.iter().zip(&rooms).flat_map(|(layout, room)| layout.signs_in(room)));

        // Whatever lies outside the walls is floor. So is the commonest sign within, if the room has no other.
        let total = |sign: Sign| boards.iter().map(|board| count(board, sign)).sum::<usize>();
        let is_floor = |&sign: &Sign| match given.get(sign) {
            Some(square) => square == Square::FLOOR,
            None => is_surely_floor(sign) || is_closed && outside.contains(&sign) && total(sign) > boards.len(),
        };
        let (mut floors, mut marks): (Vec<Sign>, Vec<Sign>) =
            all.iter().copied().filter(|sign| !walls.contains(sign)).partition(is_floor);
        if !floors.iter().any(|sign| in_rooms.contains(sign)) {
            let free = marks.iter().filter(|&&sign| given.get(sign).is_none());
            floors.extend(commonest(free.map(|&sign| (total(sign), sign)), boards.len()));
            marks.retain(|sign| !floors.contains(sign));
        }

        let is_usual = walls.len() > 2
            || walls.iter().any(|&wall| is_surely_wall(wall) || is_usual_wall(wall) && total(wall) > boards.len());
        let lines_edge =
            layouts.iter().all(|layout| is_walled(&layout.squares)) && !walls.iter().any(|&wall| is_usual_floor(wall));
        let evidence = if is_closed {
            Evidence::Closed
        } else if is_usual || lines_edge {
            Evidence::Likely
        } else {
            Evidence::None
        };
        let mark = |&sign: &Sign| Mark {
            sign,
            counts: boards.iter().map(|board| count(board, sign)).collect(),
            is_cornered: layouts
                .iter()
                .any(|layout| layout.cells_of(sign).any(|cell| layout.squares.is_corner(cell, is_open))),
            is_walled_off: layouts
                .iter()
                .zip(&rooms)
                .any(|(layout, room)| layout.cells_of(sign).any(|cell| !room[cell])),
        };
        let meanings =
            walls.iter().map(|&wall| (wall, Square::WALL)).chain(floors.iter().map(|&floor| (floor, Square::FLOOR)));
        Self {
            signs: Signs(meanings.collect()),
            evidence,
            is_one_room: layouts.iter().zip(&rooms).all(|(layout, room)| layout.is_filled_by(room, is_closed)),
            gaps: layouts.iter().map(|layout| layout.count_gaps(&marks)).collect(),
            marks: marks.iter().map(mark).collect(),
        }
    }
}

fn count(board: &Grid<Sign>, sign: Sign) -> usize {
    board.values().iter().filter(|&&own| own == sign).count()
}

/// The sign with the highest count, unless another has it too or it stands just once on each board.
fn commonest(counts: impl Iterator<Item = (usize, Sign)>, boards: usize) -> Option<Sign> {
    let mut ranked = Vec::from_iter(counts.map(|(count, sign)| ((count, sign.is_in("0")), sign)));
    ranked.sort_unstable();
    let (rank @ (count, is_zero), sign) = ranked.pop()?;
    let is_alone = ranked.last().is_none_or(|&(next, _)| next < rank);
    (is_alone && (count > boards || is_zero)).then_some(sign)
}

/// One board with a choice of walls.
struct Layout<'a> {
    board: &'a Grid<Sign>,
    /// Only walls and floor.
    squares: Grid<Square>,
    /// What can be reached from the edge.
    outside: Grid<bool>,
}

impl<'a> Layout<'a> {
    fn new(board: &'a Grid<Sign>, walls: &[Sign]) -> Self {
        let squares = board.map(|sign| if walls.contains(sign) { Square::WALL } else { Square::FLOOR });
        let outside = squares.flood_from_edge(is_open);
        Self { board, squares, outside }
    }

    fn signs_in(&self, part: &Grid<bool>) -> impl Iterator<Item = Sign> {
        part.cells_where(|&is_in| is_in).map(|cell| self.board[cell])
    }

    fn cells_of(&self, sign: Sign) -> impl Iterator<Item = Cell> {
        self.board.cells_where(move |&own| own == sign)
    }

    fn has_inside(&self) -> bool {
        self.squares.cells_where(is_open).any(|cell| !self.outside[cell])
    }

    /// The cells that may be in a room, which on a closed board are not those outside.
    fn free_cells(&self, is_closed: bool) -> Grid<bool> {
        Grid::from_fn(self.board.size(), |cell| is_open(&self.squares[cell]) && !(is_closed && self.outside[cell]))
    }

    /// Of the spaces between the walls, the one with the most kinds of sign, and then the largest.
    fn room(&self, is_closed: bool) -> Grid<bool> {
        let kinds = |space: &[Cell]| BTreeSet::from_iter(space.iter().map(|&cell| self.board[cell])).len();
        let spaces = self.free_cells(is_closed).fold_pieces(Vec::push);
        let mut room = Grid::filled(self.board.size(), false);
        for cell in spaces.max_by_key(|space| (kinds(space), space.len())).unwrap_or_default() {
            room[cell] = true;
        }
        room
    }

    fn is_filled_by(&self, room: &Grid<bool>, is_closed: bool) -> bool {
        self.free_cells(is_closed) == *room
    }

    fn count_gaps(&self, marks: &[Sign]) -> usize {
        let mut marked = self.squares.clone();
        for cell in self.board.cells_where(|sign| marks.contains(sign)) {
            marked[cell] = Square::TARGET;
        }
        if is_walled(&marked) { border_gaps(&marked).len() } else { 0 }
    }
}

fn is_open(square: &Square) -> bool {
    *square != Square::WALL
}
