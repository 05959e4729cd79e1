//! The positions that some searches have reached, from either end.

use crate::search::{Arena, Budget, StateStore, Stop};
use crate::sokoban::position::Scratch;
use crate::sokoban::{BitKey, Layout, Push, Spot, Way};

/// The number of a position in a [`Tree`].
pub(crate) type Node = u32;

/// One box's macro move from an earlier position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) parent: Node,
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    /// Of the whole way from the root, if the search counts it.
    pub(crate) excess: u16,
}

impl Link {
    pub(crate) fn with_parent(self, parent: Node) -> Self {
        Self { parent, ..self }
    }
}

/// How a position was first reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub(crate) way: Way,
    pub(crate) is_deadlock: bool,
    pub(crate) excess: u16,
    parent: Node,
    /// Both are the wall for a root.
    box_move: [u16; 2],
}

impl Record {
    /// `None` for a root.
    pub(crate) fn link(self) -> Option<Link> {
        let [from, to] = self.box_move.map(|spot| Spot(spot.into()));
        from.is_floor().then_some(Link { parent: self.parent, from, to, excess: self.excess })
    }
}

/// Positions, each stored once as a bit for each box and the lowest spot that the squirrel reaches.
#[derive(Debug)]
pub(crate) struct Tree {
    store: StateStore,
    records: Arena<Record>,
    key: BitKey,
}

impl Tree {
    pub(crate) fn new(layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let key = BitKey::new(layout);
        Ok(Self { store: StateStore::new(key.words(), budget)?, records: Arena::new(1, budget)?, key })
    }

    pub(crate) fn len(&self) -> Node {
        self.records.len()
    }

    /// With its share of the store's index.
    pub(crate) fn bytes_a_position(&self) -> usize {
        (self.key.words() + 2) * size_of::<u64>() + size_of::<Record>()
    }

    pub(crate) fn clear(&mut self) {
        self.store.clear();
        self.records.clear();
    }

    /// The position's number, and whether it is new or now reached with less excess. After an error the tree must not be used.
    pub(crate) fn insert(
        &mut self,
        boxes: &[Spot],
        squirrel: Spot,
        way: Way,
        link: Option<Link>,
    ) -> Result<(Node, bool), Stop> {
        let (node, is_new) = self.store.insert(self.key.pack(boxes, squirrel))?;
        self.note_arrival(node, is_new, way, link)
    }

    /// Inserts the `original` position of an `other` tree of the same level, with a `link` that holds in this one.
    pub(crate) fn insert_copy(&mut self, other: &Self, original: Node, link: Option<Link>) -> Result<Node, Stop> {
        let (node, is_new) = self.store.insert(other.store.key(original))?;
        self.note_arrival(node, is_new, other.records[original].way, link)?;
        Ok(node)
    }

    fn note_arrival(&mut self, node: Node, is_new: bool, way: Way, link: Option<Link>) -> Result<(Node, bool), Stop> {
        let Link { parent, from, to, excess } =
            link.unwrap_or(Link { parent: 0, from: Spot::WALL, to: Spot::WALL, excess: 0 });
        let record = Record { way, is_deadlock: false, excess, parent, box_move: [from.0 as u16, to.0 as u16] };
        if is_new {
            self.records.push(&[record])?;
        } else if excess < self.records[node].excess {
            self.records[node] = record;
            return Ok((node, true));
        }
        Ok((node, is_new))
    }

    pub(crate) fn record(&mut self, node: Node) -> &mut Record {
        &mut self.records[node]
    }

    /// In ascending order.
    pub(crate) fn boxes(&self, node: Node) -> impl Iterator<Item = Spot> {
        BitKey::boxes(self.store.key(node))
    }

    pub(crate) fn squirrel(&self, node: Node) -> Spot {
        BitKey::squirrel(self.store.key(node))
    }

    /// The macro moves from `node` back to its root, each with the position that it leads to.
    fn ancestry(&self, node: Node, last: Option<Link>) -> impl Iterator<Item = (Link, Node)> {
        let link = |node| self.records[node].link().map(|link| (link, node));
        std::iter::successors(last.map(|last| (last, node)).or_else(|| link(node)), move |newer| link(newer.0.parent))
    }

    /// The pushes from the start through `node`, and on to the goal if it was also reached from there.
    /// `meeting` is the macro move by which the way that came second reached it.
    pub(crate) fn pushes(&self, node: Node, meeting: Option<Link>, scratch: &mut Scratch) -> Result<Vec<Push>, Stop> {
        let (forward, backward) = match self.records[node].way {
            Way::Push => (None, meeting.map(Some)),
            Way::Pull => (meeting, Some(None)),
        };
        let mut route: Vec<_> =
            self.ancestry(node, forward).map(|(link, end)| (link.parent, link.from, link.to, end)).collect();
        route.reverse();
        let pulls = backward.into_iter().flat_map(|last| self.ancestry(node, last));
        route.extend(pulls.map(|(link, start)| (start, link.to, link.from, link.parent)));

        let Scratch { position, spare, macro_moves, pace, .. } = scratch;
        let (layout, mut pushes) = (position.layout, Vec::new());
        for (start, from, to, end) in route {
            spare.load(self.boxes(end));
            spare.flood_reach(self.squirrel(end));
            position.load(self.boxes(start));
            position.flood_reach(self.squirrel(start));
            position.lift(from);
            macro_moves.explore_all(position, Way::Push, [(from, position.reached_sides(from))], None);
            let arrival =
                macro_moves.states().iter().find(|state| state.spot == to && spare.reaches(state.squirrel(layout)));
            macro_moves.append_pushes(Way::Push, *arrival.expect("a stored macro move can be made"), &mut pushes);
            pace.spend(3 * layout.len())?;
        }
        Ok(pushes)
    }
}
