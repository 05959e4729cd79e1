//! Which panels show, and how the window looks.

use super::Settings;

/// Of the side panel in Design.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Solve,
    Analyse,
    /// It is there only for Sokoban.
    Suggest,
    Level,
    /// It is there only while there are testers' reports.
    Playtest,
}

#[derive(Default)]
pub(crate) struct Panels {
    tab: Tab,
    /// Then the list of levels folds away, to leave the board room.
    is_narrow: bool,
    /// Whether the user has asked for the list in a narrow window.
    is_list_unfolded: bool,
    shows_snapshots: bool,
    hides_fatal_pushes: bool,
    shows_welcome: bool,
    is_dark: bool,
}

impl Panels {
    pub(super) fn new(shows_welcome: bool) -> Self {
        Self { shows_welcome, ..Self::default() }
    }

    pub(crate) fn tab(&self) -> Tab {
        self.tab
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
    }

    pub(super) fn set_look(&mut self, is_narrow: bool, is_dark: bool) {
        (self.is_narrow, self.is_dark) = (is_narrow, is_dark);
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.is_narrow
    }

    pub(super) fn is_dark(&self) -> bool {
        self.is_dark
    }

    pub(super) fn shows_list(&self, settings: &Settings) -> bool {
        if self.is_narrow { self.is_list_unfolded } else { settings.show_levels }
    }

    pub(super) fn show_list(&mut self, shows: bool, settings: &mut Settings) {
        if self.is_narrow {
            self.is_list_unfolded = shows;
        } else {
            settings.show_levels = shows;
        }
    }

    /// The side panel of Play.
    pub(crate) fn shows_snapshots(&self) -> bool {
        self.shows_snapshots
    }

    pub(super) fn show_snapshots(&mut self, shows: bool) {
        self.shows_snapshots = shows;
    }

    /// Whether the Playtest tab draws its map on the board.
    pub(crate) fn maps_fatal_pushes(&self) -> bool {
        !self.hides_fatal_pushes
    }

    pub(super) fn map_fatal_pushes(&mut self, is_on: bool) {
        self.hides_fatal_pushes = !is_on;
    }

    /// The offer of the three workspaces, at the first start.
    pub(crate) fn shows_welcome(&self) -> bool {
        self.shows_welcome
    }

    pub(super) fn close_welcome(&mut self) {
        self.shows_welcome = false;
    }
}
