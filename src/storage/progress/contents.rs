//! All that the store holds, and how it changes.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Change, Record};

const PLACES_KEPT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Source {
    File(PathBuf),
    /// By its place among the built-in collections.
    BuiltIn(usize),
}

/// Where a collection was left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) source: Source,
    pub(crate) level: usize,
    pub(crate) is_playing: bool,
    pub(crate) is_reverse: bool,
    #[serde(default)]
    pub(crate) is_learning: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Update {
    Record { name: Arc<str>, title: String, change: Change },
    Place(Place),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    pub(crate) records: FxHashMap<Arc<str>, Arc<Record>>,
    /// The latest first.
    pub(crate) places: Vec<Place>,
}

impl Contents {
    pub(crate) fn apply(&mut self, update: &Update) {
        match update {
            Update::Record { name, title, change } => {
                let record = Arc::make_mut(self.records.entry(name.clone()).or_default());
                record.apply(change);
                if !title.is_empty() {
                    record.title.clone_from(title);
                }
            }
            Update::Place(place) => {
                self.places.retain(|other| other.source != place.source);
                self.places.insert(0, place.clone());
                self.places.truncate(PLACES_KEPT);
            }
        }
    }
}
