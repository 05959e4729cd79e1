//! The engines that raise the lower bounds. `docs/internals/solver.md` explains the methods.
//!
//! | module | its job |
//! |---|---|
//! | `one_box`, `biconnected` | levels of one box |
//! | `bidirectional` | search from both ends, which settles small levels |
//! | `from_start`, `a_star`, `walk_bound` | search from the start, for open rooms and boards of any size |
//! | `fares` | the bound on moves that counts the walks between pushes |
//! | `push_bound`, `zones` | the bound on pushes from penalties, by pushing and by pulling |
//! | `attain` | solutions that meet that bound |

mod a_star;
mod attain;
mod biconnected;
mod bidirectional;
mod fares;
mod from_start;
mod one_box;
mod push_bound;
#[cfg(test)]
mod tests;
mod walk_bound;
mod zones;

pub(super) use attain::Attain;
pub(crate) use attain::sample_best;
pub(super) use bidirectional::{algorithm_from_both_ends, from_both_ends};
pub(super) use fares::{FareSearch, Fares};
pub(super) use from_start::FromStart;
pub(super) use one_box::OneBox;
pub(super) use push_bound::PushBound;
