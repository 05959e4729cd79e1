//! What the board is being used for. Each mode owns its data, so leaving it drops whatever was under way in it.

mod game;
mod play;
mod reverse;
mod trace;
mod way_on;

pub(crate) use game::{Game, Keeping};
pub(crate) use play::{Fatal, Play};
pub(crate) use reverse::Reverse;
pub(crate) use trace::Tracing;
pub(crate) use way_on::Known;

use crate::editor::Editing;
use crate::sokoban::Way;

pub(crate) enum Mode {
    Edit(Editing),
    Play(Box<Play>),
    Reverse(Box<Reverse>),
    Trace(Box<Tracing>),
}

impl Mode {
    pub(crate) fn editing(&self) -> Option<&Editing> {
        if let Self::Edit(editing) = self { Some(editing) } else { None }
    }

    pub(crate) fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub(crate) fn tracing(&self) -> Option<&Tracing> {
        if let Self::Trace(tracing) = self { Some(tracing) } else { None }
    }

    /// The game, forward or in reverse.
    pub(crate) fn game(&self) -> Option<&Game> {
        match self {
            Self::Play(play) => Some(play.game()),
            Self::Reverse(reverse) => Some(reverse.game()),
            Self::Edit(_) | Self::Trace(_) => None,
        }
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut Game> {
        match self {
            Self::Play(play) => Some(play.game_mut()),
            Self::Reverse(reverse) => Some(reverse.game_mut()),
            Self::Edit(_) | Self::Trace(_) => None,
        }
    }

    pub(crate) fn way(&self) -> Option<Way> {
        self.game().map(|game| game.timeline().way())
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.editing().is_some_and(Editing::is_dragging)
    }
}
