//! The testers' reports that the designer has added. Each is a file in the format that it came in.
//!
//! They lie in the data folder and not in the collection, so no file that is sent to others can hold one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::disk::{make_private_folder, write_atomically};
use crate::format::{self, REPORT_EXTENSION};
use crate::puzzle::TesterReport;

#[derive(Clone)]
pub(crate) struct ReportFolder(PathBuf);

impl ReportFolder {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.0)
    }

    /// Each file with what it holds. One that cannot be read, perhaps a later release's, is left as it is.
    pub(crate) fn read_all(&self) -> impl Iterator<Item = (PathBuf, Result<Vec<TesterReport>, format::Error>)> {
        let paths = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension() == Some(REPORT_EXTENSION.as_ref())).map(|path| {
            let reports = format::open_reports(&path, usize::MAX);
            (path, reports)
        })
    }

    /// Gives the new file. Its name is random, so nothing that a stranger wrote goes into a path.
    pub(crate) fn add(&self, report: &TesterReport) -> Result<PathBuf, format::Error> {
        let path = self.0.join(format!("{:032x}.{REPORT_EXTENSION}", fastrand::u128(..)));
        make_private_folder(&self.0)?;
        write_atomically(&path, format::write_report(report)?.as_bytes())?;
        Ok(path)
    }

    /// Another window may have removed it already.
    pub(crate) fn remove(path: &Path) -> Result<(), format::Error> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }
}
