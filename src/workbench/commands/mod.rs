//! What the user can do. `table` has a row for each command, from which the menus, the buttons, the keys, the command
//! palette and the sheet of shortcuts are all made.

mod table;
mod when;

use serde::Serialize;

pub(crate) use table::{Command, Group};

use super::Workbench;
use crate::editor::{Brush, Shape};
use crate::puzzle::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Workspace {
    #[default]
    Design,
    Play,
    Learn,
}

/// How a command is reached from a workspace. The palette finds it in all cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// It is in the menu.
    Menu,
    /// It works here, by its key or its button.
    Key,
    /// Its key goes to the workspace where it works.
    Jump,
    /// Its key does nothing.
    Not,
}

/// When a command is enabled while the table of levels is open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InTable {
    /// As at the board.
    Same,
    /// With some rows selected.
    Rows,
    Always,
    Never,
}

struct Row {
    /// For each [`Workspace`].
    reach: [Reach; 3],
    applies_to: fn(Kind) -> bool,
    is_enabled: fn(&Workbench) -> bool,
    in_table: InTable,
    keys: &'static [&'static str],
}

impl Command {
    pub(crate) fn reach(self, workspace: Workspace) -> Reach {
        self.row().reach[workspace as usize]
    }

    pub(crate) fn works_in(self, workspace: Workspace) -> bool {
        self.reach(workspace) <= Reach::Key
    }

    /// Where it is carried out when it is asked for in `workspace`.
    pub(crate) fn home(self, workspace: Workspace) -> Workspace {
        let others = <Workspace as strum::VariantArray>::VARIANTS.iter().copied();
        [workspace].into_iter().chain(others).find(|&place| self.works_in(place)).unwrap_or(workspace)
    }

    pub(crate) fn applies_to(self, kind: Kind) -> bool {
        (self.row().applies_to)(kind)
    }

    /// Such as "Ctrl+Shift+S", the one to show first.
    pub(crate) fn keys(self) -> &'static [&'static str] {
        self.row().keys
    }

    pub(crate) fn brush(self) -> Option<Brush> {
        Some(match self {
            Self::Wall => Brush::Wall,
            Self::Squirrel => Brush::Squirrel,
            Self::Box => Brush::Box,
            Self::Target => Brush::Target,
            Self::Erase => Brush::Erase,
            _ => return None,
        })
    }

    pub(crate) fn shape(self) -> Option<Shape> {
        Some(match self {
            Self::Freehand => Shape::Freehand,
            Self::Line => Shape::Line,
            Self::Rectangle => Shape::Rectangle,
            Self::FilledRectangle => Shape::FilledRectangle,
            Self::Fill => Shape::Fill,
            _ => return None,
        })
    }
}

impl Workbench {
    /// Whether `command` can be carried out here and now.
    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        let row = command.row();
        let in_table = if self.file().table().is_open() { row.in_table } else { InTable::Same };
        command.works_in(self.workspace())
            && match in_table {
                InTable::Same => (row.applies_to)(self.kind()) && (row.is_enabled)(self),
                InTable::Rows => self.file().table().selection_count() > 0,
                InTable::Always => true,
                InTable::Never => false,
            }
    }

    /// The groups of commands in a menu, less those that do not apply to the level on show.
    pub(crate) fn menu(&self, group: Group) -> Vec<Vec<Command>> {
        let is_listed =
            |command: &Command| command.reach(self.workspace()) == Reach::Menu && command.applies_to(self.kind());
        let parts = group.parts().iter().map(|part| Vec::from_iter(part.iter().copied().filter(is_listed)));
        parts.filter(|part| !part.is_empty()).collect()
    }
}
