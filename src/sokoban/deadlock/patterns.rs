//! Groups of boxes that a search has learnt something about.

use crate::search::{Budget, Lease, Stop};
use crate::sokoban::position::{Position, REACHED};
use crate::sokoban::{BySpot, Spot};

/// Sets of boxes on an otherwise empty board, each with the squirrel's region. More boxes only ever hinder, so a
/// deadlock or a penalty of one holds for every position that contains it.
#[derive(Debug)]
pub(crate) struct Patterns {
    /// For each spot, the patterns with a box there. Both tables are empty until something is learnt.
    by_spot: BySpot<Vec<Entry>>,
    /// Each pattern once, under its first box.
    by_first: BySpot<Vec<Entry>>,
    boxes: Vec<Box<[Spot]>>,
    /// A row of bits for each pattern.
    regions: Vec<u64>,
    region_words: usize,
    lease: Lease,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Two more of the pattern's boxes, which rule most positions out without a look elsewhere in memory.
    sample: [u16; 2],
    number: u32,
}

#[inline]
fn entries(table: &BySpot<Vec<Entry>>, spot: Spot) -> &[Entry] {
    table.get(spot.index()).map_or(&[], Vec::as_slice)
}

impl Patterns {
    pub(crate) fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            lease: budget.lease(0)?,
            by_spot: BySpot(Vec::new()),
            by_first: BySpot(Vec::new()),
            boxes: Vec::new(),
            regions: Vec::new(),
            region_words: 0,
        })
    }

    /// Adds `position`, whose reach is flooded.
    pub(crate) fn learn(&mut self, position: &Position) -> Result<(), Stop> {
        let layout = position.layout;
        if self.by_spot.is_empty() {
            self.lease.grow(2 * layout.len() * size_of::<Vec<Entry>>())?;
            self.by_spot = layout.table(Vec::new());
            self.by_first = layout.table(Vec::new());
            self.region_words = layout.words();
        }
        let boxes = position.boxes();
        self.lease.grow(2 * (boxes.len() * size_of::<(Entry, Spot)>() + self.region_words * 8 + 16))?;
        for (index, &spot) in boxes.iter().enumerate() {
            let sample = [1, boxes.len() / 2 + 1].map(|ahead| boxes[(index + ahead) % boxes.len()].0 as u16);
            self.by_spot[spot].push(Entry { sample, number: self.boxes.len() as u32 });
        }
        self.by_first[boxes[0]].extend(self.by_spot[boxes[0]].last());
        self.boxes.push(boxes.into());
        let row = self.regions.len();
        self.regions.resize(row + self.region_words, 0);
        for spot in position.spots_in(REACHED) {
            spot.put(&mut self.regions[row..]);
        }
        Ok(())
    }

    /// Whether a pattern with a box on `spot` is present.
    #[inline]
    pub(crate) fn match_at(&self, spot: Spot, squirrel: Spot, has_box: impl Fn(Spot) -> bool) -> bool {
        entries(&self.by_spot, spot).iter().any(|&entry| self.is_present(entry, squirrel, &has_box))
    }

    /// The patterns in `position`, whose reach is flooded, with their numbers in the order of learning.
    pub(crate) fn all_present<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = (usize, &'a [Spot])> {
        let (squirrel, has_box) = (position.spots_in(REACHED)[0], |spot| !position.is_free(spot));
        let entries = position.boxes().iter().flat_map(|&spot| entries(&self.by_first, spot));
        let present = entries.filter(move |&&entry| self.is_present(entry, squirrel, has_box));
        present.map(|entry| (entry.number as usize, &self.boxes[entry.number as usize][..]))
    }

    #[inline]
    fn is_present(
        &self,
        Entry { sample: [one, other], number }: Entry,
        squirrel: Spot,
        has_box: impl Fn(Spot) -> bool,
    ) -> bool {
        has_box(Spot(one.into())) & has_box(Spot(other.into()))
            && self.boxes[number as usize].iter().all(|&spot| has_box(spot))
            && squirrel.is_in(&self.regions[number as usize * self.region_words..])
    }
}
