//! Counting the ways through a [`Graph`] that differ in some box's path.
//!
//! Ways that have brought every box along the same path to the same position have the same continuations, so they
//! are merged push by push. Paths are numbered in a trie.

use super::graph::{Graph, Node};
use crate::search::{Arena, Budget, Pace, StateStore, Stop, path_to};
use crate::sokoban::{Layout, Push, Spot};

/// The first count keeps so many ways after each push, and each later one 32 times as many.
const FIRST_WIDTH: u32 = 1 << 10;
/// The rest of the budget is for making examples of the samples.
const SHARE_FOR_MERGING: f64 = 0.9;

#[derive(Default)]
pub(super) struct Counted {
    /// If it is not exact, there are at least so many.
    pub(super) count: usize,
    pub(super) is_exact: bool,
    /// Spread over those that were counted.
    pub(super) samples: Vec<Vec<Push>>,
}

/// Every way in the graph leads to the goal, so a count that keeps only some of them is a lower bound.
pub(super) fn distinct(layout: &Layout, graph: &Graph, samples: usize, budget: &Budget) -> Counted {
    let (mut counted, mut width) = (Counted::default(), FIRST_WIDTH);
    let budget = &budget.part(SHARE_FOR_MERGING);
    while !counted.is_exact
        && let Ok(wider) = count(layout, graph, width, samples, budget)
    {
        (counted, width) = (wider, width.saturating_mul(32));
    }
    counted
}

fn count(layout: &Layout, graph: &Graph, width: u32, samples: usize, budget: &Budget) -> Result<Counted, Stop> {
    let (mut paths, mut ends, mut pace) =
        (StateStore::new(1, budget)?, Arena::<Spot>::new(1, budget)?, Pace::new(budget));
    // A way is the number of each box's path, and then its node. The first paths are those of no push.
    let mut way = Vec::new();
    for &spot in &layout.boxes {
        way.push(paths.insert(&[u64::MAX - u64::from(spot.0)])?.0.into());
        ends.push(&[spot])?;
    }
    way.push(graph.start.into());
    let (boxes, mut layer, mut arrivals) =
        (layout.boxes.len(), StateStore::new(way.len(), budget)?, Arena::new(1, budget)?);
    layer.insert(&way)?;
    arrivals.push(&[None])?;
    let (mut first, mut is_exact) = (0, true);
    loop {
        let (end, mut next) = (arrivals.len(), StateStore::new(way.len(), budget)?);
        for parent in first..end {
            for &(push, node) in graph.successors(layer.key(parent - first)[boxes] as Node) {
                if arrivals.len() - end >= width {
                    is_exact = false;
                    break;
                }
                pace.spend(32 + boxes)?;
                way.copy_from_slice(layer.key(parent - first));
                let path =
                    way[..boxes].iter_mut().find(|path| ends[**path as u32] == push.from).expect("a box is pushed");
                let (longer, is_new) = paths.insert(&[*path << 2 | push.direction as u64])?;
                if is_new {
                    ends.push(&[push.to(layout)])?;
                }
                *path = longer.into();
                // At the goal, where the squirrel is makes no difference.
                way[boxes] = if graph.successors(node).is_empty() { u64::MAX } else { node.into() };
                if next.insert(&way)?.1 {
                    arrivals.push(&[Some((parent, push))])?;
                }
            }
        }
        (first, layer) = (end, next);
        if layer.key(0)[boxes] == u64::MAX {
            let ways = first..arrivals.len();
            let spread = ways.clone().step_by(ways.len().div_ceil(samples));
            let samples = spread.map(|last| path_to(last, |way| arrivals[way])).collect();
            return Ok(Counted { count: ways.len(), is_exact, samples });
        }
    }
}
