//! One half of the search: Dijkstra's method from the start or from the goal, on costs weighted by the bounds.
//!
//! Each arrangement of boxes is stored once, with the set of cells on which the squirrel has been settled. A box move
//! enters an arrangement at one cell, and from there a wave of cells spreads a step at a time through the queue. The
//! waves of one arrangement stop where they meet, so each box move out of it is tried once, at its least cost.

use super::potentials::Bounds;
use super::symmetry::Signatures;
use super::{Cost, FITS_IN_CACHE, Tables};
use crate::grid::Direction;
use crate::search::{Arena, Buckets, Budget, Hash, HashIndex, Pace, Statistics, Stop, prefetch};
use crate::sokoban::Way;
use crate::sokoban::bitboard::{Bit, BitMove, Bits};

/// Ends a chain of entries.
const NONE: u32 = u32::MAX;
const LARGEST_BATCH: usize = 128;
/// Keeps a batch short on a level with very many boxes.
const BOXES_IN_A_BATCH: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Arrangement<const N: usize> {
    pub(super) boxes: Bits<N>,
    /// The squirrel's cells whose least cost is settled. When walking is free, the regions of all entries.
    visited: Bits<N>,
    newest_entry: u32,
    /// When walking is free, no visited cell needs more box moves than this.
    most_pushes: u32,
    bounds: Bounds,
    /// Whether the other side has it too.
    pub(super) is_shared: bool,
}

/// An arrival of the squirrel in an arrangement.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The two halves of a [`Cost`], which would pad the entry by a fifth.
    cost: [u32; 2],
    /// The entry from which the squirrel walked to the box move.
    parent: u32,
    /// The entry before this one in the same arrangement.
    older: u32,
    pub(super) cell: u16,
    /// That of the box move, before the symmetry was applied.
    pub(super) direction: Direction,
    /// The number of the symmetry that turned the box move's result into the stored arrangement.
    pub(super) symmetry: u8,
}

impl Entry {
    #[inline(always)]
    pub(super) fn cost(&self) -> Cost {
        Cost::new(self.cost[0], self.cost[1])
    }

    pub(super) fn parent(&self) -> Option<u32> {
        (self.parent != NONE).then_some(self.parent)
    }
}

/// Cells that the squirrel reaches at one cost from one entry.
#[derive(Clone, Copy)]
struct Wave<const N: usize> {
    cells: Bits<N>,
    arrangement: u32,
    entry: u32,
}

/// The cells of one wave from which the squirrel can box move in one direction.
#[derive(Clone, Copy)]
struct MoveSet<const N: usize> {
    boxes: Bits<N>,
    origins: Bits<N>,
    cost: Cost,
    entry: u32,
    direction: Direction,
}

/// An entry that waits for its arrangement to be looked up.
#[derive(Clone, Copy)]
struct Candidate<const N: usize> {
    boxes: Bits<N>,
    hash: Hash,
    entry: Entry,
}

/// Aligned so that two threads, each with one side, share no cache line.
#[repr(align(128))]
pub(super) struct Half<const N: usize> {
    pub(super) way: Way,
    pub(super) arrangements: Arena<Arrangement<N>>,
    index: HashIndex,
    pub(super) entries: Arena<Entry>,
    /// By twice the cost, plus the arrangement's heuristic.
    queue: Buckets<Wave<N>>,
    /// Arrangements from this number on have not been looked for on the other side.
    pub(super) first_unmatched: u32,
    /// Shared arrangements that have got new entries.
    pub(super) reentered: Vec<u32>,
    /// The cheapest entry into a goal, going forward.
    pub(super) goal: Option<u32>,
    pub(super) statistics: Statistics,
    batch: Vec<Wave<N>>,
    move_sets: Vec<MoveSet<N>>,
    candidates: Vec<Candidate<N>>,
}

impl<const N: usize> Half<N> {
    pub(super) fn new(way: Way, tables: &Tables<N>, budget: &Budget) -> Result<Self, Stop> {
        let mut half = Self {
            way,
            arrangements: Arena::new(1, budget)?,
            index: HashIndex::new(budget)?,
            entries: Arena::new(1, budget)?,
            queue: Buckets::new(budget)?,
            first_unmatched: 0,
            reentered: Vec::new(),
            goal: None,
            statistics: Statistics::default(),
            batch: Vec::new(),
            move_sets: Vec::new(),
            candidates: Vec::new(),
        };
        let board = &tables.board;
        match way {
            Way::Push => half.begin(tables, board.start, board.squirrels, budget)?,
            // A solution ends with a push, so with the squirrel where it could pull.
            Way::Pull if tables.is_two_sided => board.targets.each_subset(board.start.len(), &mut |boxes| {
                let origins = board.box_moves(way, boxes, !boxes);
                half.begin(tables, boxes, origins.into_iter().fold(Bits::EMPTY, |all, origins| all | origins), budget)
            })?,
            Way::Pull => {}
        }
        Ok(half)
    }

    /// Enters `boxes` at each of `cells`, at no cost. Its body is large, so it is compiled only once.
    #[inline(never)]
    fn begin(&mut self, tables: &Tables<N>, boxes: Bits<N>, cells: Bits<N>, budget: &Budget) -> Result<(), Stop> {
        let signatures =
            tables.canonicalizer.as_ref().map(|images| images.toggled(Signatures::default(), boxes.members()));
        for cell in cells.members().map(|bit| bit as u16) {
            let entry =
                Entry { cost: [0; 2], parent: NONE, older: NONE, cell, direction: Direction::Left, symmetry: 0 };
            self.propose(tables, boxes, signatures, entry);
        }
        self.admit_candidates(tables, Cost::INFINITE)?;
        budget.check()
    }

    /// No wave that is still to come has a lower key. `None` when this side has run out.
    pub(super) fn lowest_key(&self) -> Option<Cost> {
        self.queue.lowest_key().map(Cost)
    }

    /// The waves expanded and the box moves tried.
    pub(super) fn work(&self) -> u64 {
        self.statistics.expanded + self.statistics.generated
    }

    /// Searches until `is_enough(work done)` or this side runs out. Only solutions cheaper than `best` are of interest.
    pub(super) fn advance(
        &mut self,
        tables: &Tables<N>,
        best: Cost,
        budget: &Budget,
        is_enough: &dyn Fn(u64) -> bool,
    ) -> Result<(), Stop> {
        let (start, mut pace) = (self.work(), Pace::new(budget));
        // Where walking is free, each wave floods its whole region, in about as many steps as the board has words.
        let work_a_move = tables.box_count + N * if tables.costs.walking_is_free() { N } else { 2 };
        while self.lowest_key().is_some() && !is_enough(self.work() - start) {
            let before = self.work();
            self.expand_batch(tables, best)?;
            pace.spend((self.work() - before + 1) as usize * work_a_move)?;
        }
        Ok(())
    }

    /// Expands some waves with the lowest key.
    fn expand_batch(&mut self, tables: &Tables<N>, best: Cost) -> Result<(), Stop> {
        // A large batch hides the wait for memory. A small one reaches the goal sooner when the bounds are exact.
        let most =
            (self.arrangements.len() as usize / 32).clamp(8, LARGEST_BATCH).min(BOXES_IN_A_BATCH / tables.box_count);
        let Some(key) = self.queue.pop_batch(most, &mut self.batch).map(Cost) else { return Ok(()) };
        super::with_best_instructions(
            #[inline(always)]
            || {
                let move_sets = self.spread(tables, key)?;
                for move_set in 0..move_sets {
                    self.box_move(tables, self.move_sets[move_set]);
                }
                self.admit_candidates(tables, best)
            },
        )?;
        self.statistics.set_frontier(self.queue.len());
        Ok(())
    }

    /// Settles each wave of the batch, lists its move sets, and queues its next step. Gives the number of move sets.
    /// What a wave does next cannot be predicted, so results are always written and then counted or not.
    #[inline(always)]
    fn spread(&mut self, tables: &Tables<N>, key: Cost) -> Result<usize, Stop> {
        let Self { way, arrangements, batch, move_sets, statistics, .. } = self;
        for wave in batch.iter() {
            prefetch(&arrangements[wave.arrangement]);
        }
        if move_sets.len() < 4 * batch.len() {
            let (boxes, origins) = (Bits::EMPTY, Bits::EMPTY);
            move_sets.resize(
                4 * batch.len(),
                MoveSet { boxes, origins, cost: key, entry: NONE, direction: Direction::Left },
            );
        }
        let (mut going_on, mut found) = (0, 0);
        for place in 0..batch.len() {
            let mut wave = batch[place];
            let arrangement = &mut arrangements[wave.arrangement];
            let (boxes, cost) = (arrangement.boxes, tables.cost(*way, key, arrangement.bounds));
            if !tables.costs.walking_is_free() {
                wave.cells &= !arrangement.visited;
                arrangement.visited |= wave.cells;
                let cells = tables.board.around(wave.cells) & !(boxes | arrangement.visited);
                batch[going_on] = Wave { cells, ..wave };
                going_on += usize::from(!cells.is_empty());
            } else if cost.major() > arrangement.most_pushes {
                continue;
            }
            statistics.expanded += u64::from(!wave.cells.is_empty());
            let all_origins = tables.board.box_moves(*way, boxes, wave.cells);
            for direction in Direction::ALL {
                let origins = all_origins[direction as usize];
                move_sets[found] = MoveSet { boxes, origins, cost, entry: wave.entry, direction };
                found += usize::from(!origins.is_empty());
            }
        }
        self.queue.extend((key + tables.costs.step * 2).0, &batch[..going_on])?;
        Ok(found)
    }

    /// Proposes each box move of an move set that is no deadlock.
    #[inline(always)]
    fn box_move(&mut self, tables: &Tables<N>, move_set: MoveSet<N>) {
        let MoveSet { boxes, origins, direction, .. } = move_set;
        let (board, way, cost) = (&tables.board, self.way, move_set.cost + tables.costs.push);
        let signatures =
            tables.canonicalizer.as_ref().map(|images| images.toggled(Signatures::default(), boxes.members()));
        for origin in origins.members() {
            let box_move = BitMove { origin, direction };
            let (from, to) = board.cells_of(way, box_move);
            let after = boxes ^ Bits::single(from) ^ Bits::single(to);
            self.statistics.generated += 1;
            if tables.deadlocks.forbids(way, box_move, after)
                || tables.tests_freezing(way) && board.has_frozen_loose_box(after)
            {
                self.statistics.pruned += 1;
                continue;
            }
            let (cost, cell) = ([cost.major(), cost.minor()], board.landing(box_move) as u16);
            let entry = Entry { cost, parent: move_set.entry, older: NONE, cell, direction, symmetry: 0 };
            let signatures =
                tables.canonicalizer.as_ref().zip(signatures).map(|(images, old)| images.toggled(old, [from, to]));
            self.propose(tables, after, signatures, entry);
        }
    }

    #[inline(always)]
    fn propose(&mut self, tables: &Tables<N>, boxes: Bits<N>, signatures: Option<Signatures>, entry: Entry) {
        let Some((canonicalizer, signatures)) = tables.canonicalizer.as_ref().zip(signatures) else {
            return self.propose_image(boxes, entry);
        };
        for symmetry in canonicalizer.chosen(signatures).members() {
            let map = &tables.board.symmetries[symmetry];
            let entry = Entry { cell: map[usize::from(entry.cell)], symmetry: symmetry as u8, ..entry };
            self.propose_image(boxes.members().map(|bit| Bit::from(map[bit])).collect(), entry);
        }
    }

    #[inline(always)]
    fn propose_image(&mut self, boxes: Bits<N>, entry: Entry) {
        let hash = boxes.hash();
        self.index.prefetch(hash);
        self.candidates.push(Candidate { boxes, hash, entry });
    }

    #[inline(always)]
    fn admit_candidates(&mut self, tables: &Tables<N>, best: Cost) -> Result<(), Stop> {
        self.index.reserve(self.arrangements.len() as usize + self.candidates.len())?;
        if self.arrangements.len() > FITS_IN_CACHE {
            for candidate in &self.candidates {
                prefetch(&self.arrangements[self.index.guess(candidate.hash)]);
            }
        }
        for place in 0..self.candidates.len() {
            self.admit(tables, best, self.candidates[place])?;
        }
        self.candidates.clear();
        Ok(())
    }

    #[inline(always)]
    fn admit(&mut self, tables: &Tables<N>, best: Cost, candidate: Candidate<N>) -> Result<(), Stop> {
        let Candidate { boxes, hash, entry } = candidate;
        let (cost, cell) = (entry.cost(), Bit::from(entry.cell));
        let number = match self.index.find(hash, |number| self.arrangements[number].boxes == boxes) {
            Ok(number) => number,
            Err(vacancy) => {
                let bounds = tables.potentials.bounds(boxes.members());
                if cost + tables.costs.push * bounds[self.way as usize].into() >= best {
                    self.statistics.pruned += 1;
                    return Ok(());
                }
                let (visited, newest_entry) = (Bits::EMPTY, NONE);
                let arrangement =
                    Arrangement { boxes, visited, newest_entry, most_pushes: 0, bounds, is_shared: false };
                let number = self.arrangements.push(&[arrangement])?;
                self.index.fill(vacancy, number);
                number
            }
        };
        let arrangement = &mut self.arrangements[number];
        let is_visited = arrangement.visited.has(cell);
        if is_visited && cost.major() >= arrangement.most_pushes {
            self.statistics.duplicates += 1;
            return Ok(());
        }
        let mut cells = Bits::single(cell);
        if tables.costs.walking_is_free() {
            cells = tables.board.region(cells, boxes);
            let is_as_good = |(_, old): (u32, &Entry)| old.cost() <= cost && cells.has(old.cell.into());
            if is_visited && chain(&self.entries, arrangement.newest_entry).any(is_as_good) {
                self.statistics.duplicates += 1;
                return Ok(());
            }
            let elsewhere = if arrangement.visited.meets(!cells) { arrangement.most_pushes } else { 0 };
            arrangement.most_pushes = elsewhere.max(cost.major());
            arrangement.visited |= cells;
        }
        let entry = self.entries.push(&[Entry { older: arrangement.newest_entry, ..entry }])?;
        arrangement.newest_entry = entry;
        if arrangement.is_shared {
            self.reentered.push(number);
        }
        let is_goal = !boxes.meets(!tables.board.targets) && self.way == Way::Push;
        if is_goal && self.goal.is_none_or(|goal| cost < self.entries[goal].cost()) {
            self.goal = Some(entry);
        }
        self.statistics.count_at_depth(cost.major() as usize, 1);
        self.queue.push(tables.key(self.way, cost, arrangement.bounds).0, Wave { cells, arrangement: number, entry })
    }

    pub(super) fn entries_of(&self, arrangement: u32) -> impl Iterator<Item = (u32, &Entry)> {
        chain(&self.entries, self.arrangements[arrangement].newest_entry)
    }

    /// The unmatched and the reentered arrangements that `other` has too, each with its number there.
    pub(super) fn matches(&self, other: &Self) -> Vec<[u32; 2]> {
        const AHEAD: u32 = 16;
        let find = |number: u32| {
            let boxes = self.arrangements[number].boxes;
            other
                .index
                .find(boxes.hash(), |twin| other.arrangements[twin].boxes == boxes)
                .ok()
                .map(|twin| [number, twin])
        };
        let mut pairs: Vec<_> = self.reentered.iter().filter_map(|&number| find(number)).collect();
        for number in self.first_unmatched..self.arrangements.len() {
            let ahead = (number + AHEAD).min(self.arrangements.len() - 1);
            other.index.prefetch(self.arrangements[ahead].boxes.hash());
            pairs.extend(find(number));
        }
        pairs
    }
}

/// The entries of one arrangement with their numbers, from `newest` back.
fn chain(entries: &Arena<Entry>, newest: u32) -> impl Iterator<Item = (u32, &Entry)> {
    let entry = |number: u32| (number != NONE).then(|| (number, &entries[number]));
    std::iter::successors(entry(newest), move |(_, newer)| entry(newer.older))
}
