//! Deadlocks of a few boxes, found by solving the level with only that many.
//!
//! Take all but `k` boxes out of a solution, and what is left still leads from `k` of the starts to `k` of the
//! targets. So a box move that leaves some `k` boxes where no such path passes is part of no solution. This holds for
//! every objective, with spare targets, and for pulls as for pushes. It finds frozen boxes, closed corrals and too
//! many boxes along a wall without knowing of any of them.

use super::FITS_IN_CACHE;
use crate::grid::Direction;
use crate::search::{Arena, Buckets, Budget, HashIndex, Lease, Pace, Stop, prefetch};
use crate::sokoban::Way;
use crate::sokoban::bitboard::{Bit, BitMove, Bitboard, Bits};

/// The most boxes in a pattern. Larger ones cost more to find than they save.
pub(super) const MOST_BOXES: usize = 4;

/// A node of a trie of deadlock patterns. The path to it is a set of boxes that are all present.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    /// One more box on any of these springs a pattern.
    fatal: Bits<N>,
    /// The cells that lead to a child.
    branches: Bits<N>,
    first_child: u32,
}

/// A box move's root, and then the cells of the other boxes in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    root: u16,
    cells: [u16; MOST_BOXES - 1],
    len: u8,
}

pub(super) struct DeadlockTable<const N: usize> {
    /// All deadlock patterns of up to this many boxes are known.
    pub(super) size: usize,
    /// A root for each way and box move, and then their descendants.
    nodes: Vec<Node<N>>,
    list: Vec<Pattern>,
    lease: Lease,
}

impl<const N: usize> DeadlockTable<N> {
    const LEAF: Node<N> = Node { fatal: Bits::EMPTY, branches: Bits::EMPTY, first_child: 0 };
    const ROOTS: usize = 8 * Bits::<N>::CAPACITY;

    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.lease(Self::ROOTS * size_of::<Node<N>>())?;
        Ok(Self { size: 0, nodes: vec![Self::LEAF; Self::ROOTS], list: Vec::new(), lease })
    }

    #[inline(always)]
    fn root(way: Way, box_move: BitMove) -> usize {
        way as usize * Self::ROOTS / 2 + box_move.origin * 4 + box_move.direction as usize
    }

    /// Whether `box move`, after which the boxes are `boxes`, is part of no solution.
    #[inline(always)]
    pub(super) fn forbids(&self, way: Way, box_move: BitMove, boxes: Bits<N>) -> bool {
        let mut node = &self.nodes[Self::root(way, box_move)];
        // A full list skips nodes, which only misses deadlock patterns.
        let (mut pending, mut count) = ([0_u32; 16], 0);
        loop {
            if node.fatal.meets(boxes) {
                return true;
            }
            for bit in (node.branches & boxes).members() {
                pending[count % pending.len()] = node.first_child + node.branches.rank(bit) as u32;
                count = (count + 1).min(pending.len() - 1);
            }
            if count == 0 {
                return false;
            }
            count -= 1;
            node = &self.nodes[pending[count % pending.len()] as usize];
        }
    }

    /// The deadlock patterns of one more box, and the number of box moves that finding them took.
    fn enumerate(&self, board: &Bitboard<N>, budget: &Budget) -> Result<(Arena<Pattern>, u64), Stop> {
        let mut enumeration = Enumeration {
            board,
            tables: self,
            placements: Arena::new(1, budget)?,
            index: HashIndex::new(budget)?,
            pending: Buckets::new(budget)?,
            found: Arena::new(1, budget)?,
            pace: Pace::new(budget),
            box_moves: 0,
        };
        (0..PASSES.len()).try_for_each(|pass| {
            super::with_best_instructions(
                #[inline(always)]
                || enumeration.pass(pass),
            )
        })?;
        Ok((enumeration.found, enumeration.box_moves))
    }

    /// Adds the deadlock patterns of one more box, and gives the number of box moves that this took.
    pub(super) fn deepen(&mut self, board: &Bitboard<N>, budget: &Budget) -> Result<u64, Stop> {
        let (found, box_moves) = self.enumerate(board, budget)?;
        let total = self.list.len() + found.len() as usize;
        let most_nodes = Self::ROOTS + total * self.size.saturating_sub(1);
        self.lease.resize(total * size_of::<Pattern>() + most_nodes * size_of::<Node<N>>())?;
        self.list.reserve_exact(found.len() as usize);
        self.list.extend((0..found.len()).map(|number| found[number]));
        self.list.sort_unstable();
        self.nodes.clear();
        self.nodes.resize(Self::ROOTS, Self::LEAF);
        for deadlocks in self.list.chunk_by(|one, other| one.root == other.root) {
            Self::build(&mut self.nodes, deadlocks[0].root.into(), deadlocks, 0);
        }
        self.nodes.shrink_to_fit();
        self.lease.resize(total * size_of::<Pattern>() + self.nodes.len() * size_of::<Node<N>>())?;
        self.size += 1;
        Ok(box_moves)
    }

    /// Fills in the node for sorted `deadlock patterns` that share their first `depth` cells.
    fn build(nodes: &mut Vec<Node<N>>, node: usize, deadlocks: &[Pattern], depth: usize) {
        let groups = || deadlocks.chunk_by(|one, other| one.cells[depth] == other.cells[depth]);
        // The shortest of a group sorts first. If it ends here, it stands for the whole group.
        let ends_here = |group: &[Pattern]| usize::from(group[0].len) == depth + 1;
        let cells = |ending| {
            groups().filter(move |group| ends_here(group) == ending).map(|group| Bit::from(group[0].cells[depth]))
        };
        let first_child = nodes.len();
        nodes[node] =
            Node { fatal: cells(true).collect(), branches: cells(false).collect(), first_child: first_child as u32 };
        nodes.resize(first_child + nodes[node].branches.len(), Self::LEAF);
        for (child, group) in groups().filter(|group| !ends_here(group)).enumerate() {
            Self::build(nodes, first_child + child, group, depth + 1);
        }
    }
}

/// The first pass finds what leads to the goal. The second finds what of that is reached from the start, and the
/// pushes that leave it. The third finds the pulls that leave it.
const PASSES: [Way; 3] = [Way::Pull, Way::Push, Way::Pull];

#[derive(Clone, Copy)]
struct Placement<const N: usize> {
    boxes: Bits<N>,
    /// The squirrel's cells that each pass has reached.
    reached: [Bits<N>; PASSES.len()],
}

/// The search of all placements of one more box than the known deadlock patterns have.
struct Enumeration<'a, const N: usize> {
    board: &'a Bitboard<N>,
    tables: &'a DeadlockTable<N>,
    placements: Arena<Placement<N>>,
    index: HashIndex,
    /// Boxes, and cells of the squirrel.
    pending: Buckets<(Bits<N>, Bits<N>)>,
    found: Arena<Pattern>,
    pace: Pace<'a>,
    box_moves: u64,
}

impl<const N: usize> Enumeration<'_, N> {
    #[inline(always)]
    fn pass(&mut self, pass: usize) -> Result<(), Stop> {
        let (board, way) = (self.board, PASSES[pass]);
        let (ends, squirrels) = match way {
            Way::Push => (board.start, board.squirrels),
            Way::Pull => (board.targets, board.floor),
        };
        ends.each_subset(self.tables.size + 1, &mut |boxes| {
            self.pace.spend(32)?;
            self.visit(pass, boxes, squirrels & !boxes).map(drop)
        })?;
        let (mut batch, mut next) = (Vec::new(), Vec::new());
        while self.pending.pop_batch(64, &mut batch).is_some() {
            for &(boxes, region) in &batch {
                for (direction, origins) in Direction::ALL.into_iter().zip(board.box_moves(way, boxes, region)) {
                    for origin in origins.members() {
                        let box_move = BitMove { origin, direction };
                        let (from, to) = board.cells_of(way, box_move);
                        let after = boxes ^ Bits::single(from) ^ Bits::single(to);
                        if !self.tables.forbids(way, box_move, after) {
                            self.index.prefetch(after.hash());
                            next.push((box_move, after));
                        }
                    }
                }
            }
            self.box_moves += next.len() as u64;
            self.pace.spend_and_report(16 * (batch.len() + next.len()), |_| {})?;
            if self.placements.len() > FITS_IN_CACHE {
                for (_, after) in next.iter() {
                    prefetch(&self.placements[self.index.guess(after.hash())]);
                }
            }
            for (box_move, after) in next.drain(..) {
                if !self.visit(pass, after, Bits::single(board.landing(box_move)))? {
                    self.note_pattern(way, box_move, after)?;
                }
            }
        }
        Ok(())
    }

    /// Queues what is new of the squirrel's `cells`, and says whether the pass before reached any of them.
    #[inline(always)]
    fn visit(&mut self, pass: usize, boxes: Bits<N>, mut cells: Bits<N>) -> Result<bool, Stop> {
        self.index.reserve(self.placements.len() as usize + 1)?;
        let number = match self.index.find(boxes.hash(), |number| self.placements[number].boxes == boxes) {
            Ok(number) => number,
            Err(_) if pass > 0 => return Ok(false),
            Err(vacancy) => {
                let number = self.placements.push(&[Placement { boxes, reached: [Bits::EMPTY; PASSES.len()] }])?;
                self.index.fill(vacancy, number);
                number
            }
        };
        let reached = &mut self.placements[number].reached;
        if pass > 0 {
            cells &= reached[pass - 1];
        }
        if cells.meets(!reached[pass]) {
            let region = self.board.region(cells, boxes);
            reached[pass] |= region;
            self.pending.push(0, (boxes, region))?;
        }
        Ok(!cells.is_empty())
    }

    fn note_pattern(&mut self, way: Way, box_move: BitMove, boxes: Bits<N>) -> Result<(), Stop> {
        // A lone box stands for itself, as it is always there.
        let moved = Bits::single(self.board.cells_of(way, box_move).1);
        let others = if boxes == moved { boxes } else { boxes ^ moved };
        let mut cells = [0; MOST_BOXES - 1];
        for (cell, bit) in cells.iter_mut().zip(others.members()) {
            *cell = bit as u16;
        }
        self.found
            .push(&[Pattern { root: DeadlockTable::<N>::root(way, box_move) as u16, cells, len: others.len() as u8 }])
            .map(drop)
    }
}
