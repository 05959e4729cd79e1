//! The cells of a room in a few pieces, each of one look.
//!
//! The cells are joined into a minimum spanning tree by their looks, and its longest links are cut.

use super::cells::quantile;
use super::figure::same_pattern;
use super::look::{Look, MIDDLE, SIDE};

use super::room::Room;
use crate::grid::Cell;

/// Five kinds of square, some of them with two looks.
pub(super) const MOST_PIECES: usize = 13;
/// A cell that is this near to an earlier one hangs on that, which saves comparing it with the rest.
const COPY: f32 = 0.4;
/// How many pixels scaling may shift a tile, and the distance that no such shift explains.
const MOST_SHIFT: f32 = 1.0;
const FAR: f32 = 7.0;
/// A room with more looks than this is not made of tiles.
const MOST_LOOKS: usize = 250;
/// The distance up to which looks differ by noise is between these.
const LEAST_NOISE: f32 = 0.6;
const MOST_NOISE: f32 = 3.0;

pub(super) struct Piece {
    /// The mean of its cells.
    pub(super) look: Look,
    pub(super) count: usize,
    /// Those from which no box could be pushed.
    pub(super) cornered: usize,
    /// How many walls there are beside them.
    pub(super) walls: usize,
}

pub(super) struct Pieces {
    pub(super) all: Vec<Piece>,
    /// For each cell of the room.
    pub(super) piece_of: Vec<usize>,
    /// By two pieces, the distance of their nearest cells, and that of their middles.
    pub(super) gaps: [[f32; MOST_PIECES]; MOST_PIECES],
    pub(super) middle_gaps: [[f32; MOST_PIECES]; MOST_PIECES],
    pub(super) noise: f32,
    /// The longest link that was not cut.
    pub(super) longest_link: f32,
}

/// Joins a look to one that was in the tree before it.
struct Link {
    from: usize,
    to: usize,
    length: f32,
}

impl Pieces {
    pub(super) fn of(room: &Room) -> Option<Self> {
        let looks = on_one_floor(room);
        let reach = (SIDE as f32 * MOST_SHIFT / room.cells.lattice.pitch[0]).clamp(0.1, 0.4);
        let distance = |one: &Look, other: &Look| match one.distance(other) {
            near @ ..COPY | near @ FAR.. => near,
            _ => one.shifted_distance(other, reach),
        };
        let (mut distinct, mut copy_of, mut lengths): (Vec<&Look>, _, _) = (Vec::new(), Vec::new(), Vec::new());
        for look in &looks {
            let same = if distinct.len() > MOST_LOOKS / 3 { 3.0 * COPY } else { COPY };
            let original =
                distinct.iter().map(|known| known.distance(look)).enumerate().find(|&(_, length)| length < same);
            copy_of.push(original.map_or(distinct.len(), |(place, _)| place));
            match original {
                Some((_, length)) => lengths.push(length),
                None if distinct.len() == MOST_LOOKS => return None,
                None => distinct.push(look),
            }
        }
        let tree = spanning_tree(&distinct, distance);
        lengths.extend(tree.iter().map(|link| link.length));
        lengths.sort_by(|one, other| other.total_cmp(one));
        let noise = (1.6 * quantile(lengths.iter().skip(4).copied(), 0.6)).clamp(LEAST_NOISE, MOST_NOISE);
        let longest_link = lengths.get(MOST_PIECES - 1).copied().unwrap_or(0.0).max(0.7 * noise);

        let (mut piece_of_look, mut count) = (vec![0; distinct.len()], 1);
        for link in &tree {
            let is_cut = link.length > longest_link;
            piece_of_look[link.to] = if is_cut { count } else { piece_of_look[link.from] };
            count += usize::from(is_cut);
        }
        let piece_of = Vec::from_iter(copy_of.iter().map(|&look| piece_of_look[look]));
        let piece = |piece: usize| {
            let places = Vec::from_iter((0..looks.len()).filter(|&place| piece_of[place] == piece));
            Piece {
                look: Look::mean(places.iter().map(|&place| &looks[place])),
                count: places.len(),
                walls: places.iter().map(|&place| room.walls_beside(room.inside[place])).sum(),
                cornered: places
                    .iter()
                    .filter(|&&place| room.is_inside.is_corner(room.inside[place], |&is_in| is_in))
                    .count(),
            }
        };
        let all = Vec::from_iter((0..count).map(piece));
        let mut gaps = [[f32::MAX; MOST_PIECES]; MOST_PIECES];
        let mut middle_gaps = gaps;
        for (at, (one, &own)) in distinct.iter().zip(&piece_of_look).enumerate() {
            for (other, &others) in distinct[..at].iter().zip(&piece_of_look).filter(|&(_, &others)| others != own) {
                gaps[own][others] = gaps[own][others].min(distance(one, other));
                gaps[others][own] = gaps[own][others];
            }
        }
        for (own, others) in (0..count).flat_map(|own| (0..count).map(move |others| (own, others))) {
            middle_gaps[own][others] = all[own].look.distance_by(&MIDDLE, &all[others].look);
        }
        Some(Self { all, piece_of, gaps, middle_gaps, noise, longest_link })
    }
}

/// The looks of the room's cells. Where its floor is a chessboard, those on one colour are moved to the other.
fn on_one_floor(room: &Room) -> Vec<Look> {
    const LEAST_CELLS: usize = 2;
    const PLAIN_CONTRAST: f32 = 10.0;
    let look = |cell: &Cell| &room.cells.looks[*cell];
    let is_dark = |cell: &Cell| (cell.row + cell.column).is_multiple_of(2);
    let (dark, light): (Vec<Cell>, Vec<Cell>) = room.inside.iter().partition(|cell| is_dark(cell));
    let floors = [&dark, &light].map(|cells| look(&room.cells.typical(cells)));
    let near = 0.4 * floors[0].distance(floors[1]);
    let count = |cells: &[Cell], floor: &Look| cells.iter().filter(|cell| look(cell).distance(floor) < near).count();
    let is_floor = |cells: &[Cell], floor: &Look| count(cells, floor) >= LEAST_CELLS.max(cells.len() / 3);
    let is_plain = floors.iter().all(|floor| floor.tone.contrast < PLAIN_CONTRAST);
    let take_turns = is_floor(&dark, floors[0])
        && is_floor(&light, floors[1])
        && count(&dark, floors[1]) + count(&light, floors[0]) == 0;
    let is_chequered = take_turns && (is_plain || same_pattern(floors[0], floors[1]) > 0.6);
    let on_light =
        |cell| if is_chequered && is_dark(cell) { look(cell).moved(floors[0], floors[1]) } else { look(cell).clone() };
    room.inside.iter().map(on_light).collect()
}

/// Links all looks to the first, by Prim's algorithm.
fn spanning_tree(looks: &[&Look], distance: impl Fn(&Look, &Look) -> f32) -> Vec<Link> {
    let mut waiting = Vec::from_iter((1..looks.len()).map(|to| Link { from: 0, to, length: f32::MAX }));
    let (mut tree, mut newest) = (Vec::new(), 0);
    loop {
        for link in &mut waiting {
            let length = distance(looks[newest], looks[link.to]);
            if length < link.length {
                (link.from, link.length) = (newest, length);
            }
        }
        let nearest = (0..waiting.len()).min_by(|&one, &other| waiting[one].length.total_cmp(&waiting[other].length));
        let Some(nearest) = nearest else { return tree };
        newest = waiting[nearest].to;
        tree.push(waiting.swap_remove(nearest));
    }
}
