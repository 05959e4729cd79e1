//! YASC's macros. A line `<#Name#/>` stands for what the file's header has after `Name=`, which is often the credit.

use rustc_hash::FxHashMap;

/// What the header of a file defines.
#[derive(Default)]
pub(super) struct Macros<'a>(FxHashMap<&'a str, &'a str>);

impl<'a> Macros<'a> {
    /// Takes note of a line of the header, if it is a definition.
    pub(super) fn define(&mut self, line: &'a str) {
        self.0.extend(line.trim().split_once('='));
    }

    /// The lines that `line` stands for, if it is a macro with a definition.
    pub(super) fn expand(&self, line: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let name = line.trim().strip_prefix("<#")?.strip_suffix("#/>")?;
        Some(self.0.get(name)?.split("\\n"))
    }
}

/// The names of the macros in `notes`.
pub(super) fn macros_in(notes: &str) -> impl Iterator<Item = &str> {
    notes.split("<#").skip(1).filter_map(|rest| Some(rest.split_once("#/>")?.0))
}
