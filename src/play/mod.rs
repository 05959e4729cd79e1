//! Moving through a puzzle by hand or along a solution.

mod history;
mod join;
mod playhead;
mod pulls;
mod routes;
mod timeline;

pub(crate) use history::{Author, History};
pub(crate) use join::{Path, join_games, rest_of_solution};
pub(crate) use playhead::Playhead;
pub(crate) use pulls::is_sealed_in;
pub(crate) use routes::{BoxRoutes, walk};
pub(crate) use timeline::Timeline;
