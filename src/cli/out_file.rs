//! The file that a command writes.

use std::fmt::Display;
use std::path::Path;

use super::output::{Failure, warn};
use crate::disk::Claim;
use crate::format::{self, Format};
use crate::puzzle::Collection;

pub(super) struct OutFile(Claim);

impl OutFile {
    /// Refuses now what would fail after all the work, and a file that exists unless `force` is set.
    pub(super) fn claim(path: &Path, force: bool) -> Result<Self, Failure> {
        let claim = Claim::new(path).map_err(|error| Failure::in_file(path, format::Error::from(error)));
        // This is asked second, so that a file which appears in between is never taken for the claimed one.
        if !force && path.symlink_metadata().is_ok() {
            return Err(Failure::in_file(path, "the file already exists; use --force to replace it"));
        }
        claim.map(Self)
    }

    /// Tells what `format` would leave out, and what else is to be known of the file.
    pub(super) fn warn_of(&self, collection: &Collection, format: Format) {
        for loss in format::losses(collection, format) {
            self.warn(loss);
        }
        for caution in format::cautions(collection, format) {
            self.warn(caution);
        }
    }

    pub(super) fn write_levels(&mut self, collection: &Collection, format: Format) -> Result<(), Failure> {
        let bytes = format::write(collection, format).map_err(|error| self.failure(error))?;
        self.write(&bytes)
    }

    /// It is a failure too if the bytes had to go to another file, since a script would go on with the wrong one.
    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.0.write(bytes).map_err(|error| self.failure(format::Error::from(error)))?;
        let Some(other) = self.0.substitute() else { return Ok(()) };
        let what = "the file was created or changed while the command ran, so it was not overwritten";
        Err(self.failure(format_args!("{what}; the results are in {}", other.display())))
    }

    pub(super) fn warn(&self, message: impl Display) {
        warn(format_args!("{}: {message}", self.0.chosen().display()));
    }

    pub(super) fn failure(&self, message: impl Display) -> Failure {
        Failure::in_file(self.0.chosen(), message)
    }
}
