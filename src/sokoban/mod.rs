//! What every Sokoban algorithm needs. The solvers, the analysis, the generator and play all build on it.
//!
//! | module | holds |
//! |---|---|
//! | `spot`, `layout`, `padded` | numbered cells and sets of them; dead ends and dead squares |
//! | `moves` | pushes, pulls and the sides of a box |
//! | `reach` | where the squirrel can walk, and how far a lone box is from a goal |
//! | `route` | from steps to pushes and back |
//! | `key` | positions packed into words |
//! | `matching`, `assignment` | a goal for each box: any, and the cheapest |
//! | `potentials` | lower bounds that are a sum over the boxes, from the cheapest matching |
//! | `best_first` | the search that A*, mending and the searches of a group share |
//! | `deadlock` | freezing, too few goals, corrals and learnt patterns |
//! | `penalties` | lower bounds on pushes: reduced costs, and what boxes in each other's way add |
//! | `bitboard`, `position` | the two specialised boards. Each says what it buys, and is tested against [`Layout`]. |

mod assignment;
pub(crate) mod best_first;
pub(crate) mod bitboard;
pub(crate) mod deadlock;
mod key;
mod layout;
pub(crate) mod matching;
mod moves;
mod padded;
pub(crate) mod penalties;
pub(crate) mod position;
pub(crate) mod potentials;
mod reach;
pub(crate) mod route;
mod spot;

pub(crate) use assignment::{Assigner, Assignment, assign};
pub(crate) use deadlock::{Freeze, is_frozen};
pub(crate) use key::{BitKey, Packer};
pub(crate) use layout::{Layout, Pruning};
pub(crate) use moves::{BoxMove, Push, Sides, Way};
pub(crate) use padded::{dead_squares, filled_dead_ends};
pub(crate) use reach::{Reach, UNREACHABLE, box_distances};
pub(crate) use route::moves_for;
pub(crate) use spot::{BySpot, Spot, members};
