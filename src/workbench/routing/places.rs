//! Coming back to the collection, the level and the workspace that were left.

use super::Workbench;
use crate::sokoban::Way;
use crate::storage::progress::{Place, Source};
use crate::workbench::file::built_in;
use crate::workbench::{Intent, Workspace};

/// What is still to be restored.
pub(super) enum Resuming {
    /// At the start, unless a file is given.
    LastCollection,
    LevelAndWorkspace,
    Level,
    /// With the place that was stored last.
    Nothing(Option<Place>),
}

impl Workbench {
    /// `None` for a collection that could not be opened again, or whose path cannot be stored.
    fn source(&self) -> Option<Source> {
        match self.file.origin() {
            Some(origin) => origin.path.to_str().map(|path| Source::File(path.into())),
            None => self.file.built_in().map(Source::BuiltIn),
        }
    }

    /// A file that has just been opened shows the level at which it was left.
    pub(super) fn resume_installed(&mut self) {
        let is_as_stored = self.source().is_some() && !self.document().is_modified();
        self.resuming = match self.resuming {
            _ if !is_as_stored => Resuming::Nothing(None),
            Resuming::LastCollection | Resuming::LevelAndWorkspace => Resuming::LevelAndWorkspace,
            Resuming::Level | Resuming::Nothing(_) => Resuming::Level,
        };
    }

    pub(super) fn update_place(&mut self) {
        if !self.player.is_ready() || self.file.is_busy() || self.deferred.is_some() {
            return;
        }
        let is_untouched = !self.document().can_undo() && self.document().current() == 0;
        match &self.resuming {
            Resuming::Nothing(stored) => {
                if let Some(place) = self.place().filter(|place| Some(place) != stored.as_ref()) {
                    self.player.set_place(place.clone());
                    self.resuming = Resuming::Nothing(Some(place));
                }
            }
            Resuming::Level if is_untouched => self.resume(false),
            Resuming::LevelAndWorkspace if is_untouched && self.is_designing() => self.resume(true),
            Resuming::LastCollection if is_untouched && self.is_designing() => {
                self.open_last_collection();
                self.resuming = Resuming::LevelAndWorkspace;
                self.update_place();
            }
            _ => self.resuming = Resuming::Nothing(None),
        }
    }

    fn place(&self) -> Option<Place> {
        let is_playing = self.workspace == Workspace::Play;
        Some(Place {
            source: self.source()?,
            level: self.document().current(),
            is_playing,
            is_reverse: is_playing && self.player.way() == Way::Pull,
            is_learning: self.workspace == Workspace::Learn,
        })
    }

    fn open_last_collection(&mut self) {
        match self.player.places().first().map(|place| place.source.clone()) {
            Some(Source::File(path)) if path.is_file() => self.intend(Intent::Open(path, None)),
            Some(Source::BuiltIn(index)) if index < built_in().len() => self.intend(Intent::BuiltIn(index)),
            _ => {}
        }
    }

    fn resume(&mut self, with_workspace: bool) {
        self.resuming = Resuming::Nothing(None);
        let source = self.source();
        let left = self.player.places().iter().find(|place| Some(&place.source) == source.as_ref());
        let Some(place) = left.cloned() else { return };
        self.select_level(place.level);
        if with_workspace && place.is_playing {
            self.set_way(if place.is_reverse { Way::Pull } else { Way::Push });
            self.set_workspace(Workspace::Play);
        } else if with_workspace && place.is_learning {
            self.set_workspace(Workspace::Learn);
        }
    }
}
