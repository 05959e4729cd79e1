//! The progress on disk: the database, its backup, and what is done when it cannot be used.
//!
//! A window opens it only for one transaction, while it holds a lock file, so any number of windows take turns.

use std::fs::{self, File};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use redb::Database;

use super::tables::{self, CACHE_BYTES, Failure, Synced};
use super::{Change, Update};
use crate::disk::{make_private_folder, write_atomically};

/// While only moves are made, the backup is renewed when it is this old.
const BACKUP_AGE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(crate) enum Error {
    /// The store was damaged, and now has this path. The backup has taken its place, if there was a sound one.
    SetAside { path: PathBuf, is_restored: bool },
    /// A later release wrote the store, which is left alone.
    Newer,
    /// Nothing was written. A first sync has what could be read all the same.
    Disk { cause: String, stored: Option<Synced> },
}

#[derive(Clone)]
pub(crate) struct Store {
    folder: PathBuf,
}

impl Store {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.join("progress.redb")
    }

    pub(super) fn backup_path(&self) -> PathBuf {
        self.folder.join("progress-backup.redb")
    }

    /// Applies `updates`, all or none. `seen` is the stamp of the caller's last sync. It waits for other windows.
    pub(crate) fn sync(&self, updates: &[Update], seen: Option<u64>) -> Result<Synced, Error> {
        let disk_error = |cause: String| {
            let read = || inspect(&self.path()).or_else(|_| inspect(&self.backup_path())).ok();
            Error::Disk { cause, stored: seen.is_none().then(read).flatten().map(|(_, synced)| synced) }
        };
        let sync = || match self.transact(updates, seen) {
            Ok(synced) => {
                if self.is_backup_due(updates) {
                    self.renew_backup();
                }
                Ok(synced)
            }
            Err(Failure::Damaged) => Err(self.set_aside().unwrap_or_else(|error| disk_error(error.to_string()))),
            Err(Failure::Newer) => Err(Error::Newer),
            Err(Failure::Disk(cause)) => Err(disk_error(cause)),
        };
        self.in_turn(sync).map_err(|error| disk_error(error.to_string()))?
    }

    /// Brings the backup up to date, as far as the disk allows.
    pub(crate) fn back_up(&self) {
        let _ = self.in_turn(|| self.renew_backup());
    }

    fn in_turn<R>(&self, work: impl FnOnce() -> R) -> io::Result<R> {
        make_private_folder(&self.folder)?;
        let lock = File::create(self.folder.join("progress.lock"))?;
        lock.lock()?;
        let result = work();
        // Closing is not enough while a child process that is being started shares the file.
        let _ = lock.unlock();
        Ok(result)
    }

    fn transact(&self, updates: &[Update], seen: Option<u64>) -> Result<Synced, Failure> {
        let path = self.path();
        if !path.try_exists()? {
            // Made under another name, so that a half-made store is never taken for a damaged one.
            let new = self.folder.join("progress.new");
            File::create(&new)?;
            drop(Database::create(&new)?);
            fs::rename(new, &path)?;
        } else if seen.is_none() {
            // Even opening a file writes to it, so this comes first.
            inspect(&path)?;
        }
        // The system would let root write it.
        if fs::metadata(&path)?.permissions().readonly() {
            return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
        }
        surviving_damage(|| {
            tables::transact(&Database::builder().set_cache_size(CACHE_BYTES).open(&path)?, updates, seen)
        })
    }

    /// Wins and snapshots are rare, and worth a backup each.
    fn is_backup_due(&self, updates: &[Update]) -> bool {
        let is_precious = |update: &Update| matches!(update, Update::Record { change: Change::Merge(_), .. });
        let made = fs::metadata(self.backup_path()).and_then(|backup| backup.modified());
        let is_recent = made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age < BACKUP_AGE));
        !is_recent || updates.iter().any(is_precious)
    }

    /// Only a sound store replaces the backup. If that fails, the next sync tries again.
    fn renew_backup(&self) {
        if let Ok((bytes, _)) = inspect(&self.path()) {
            let _ = write_atomically(&self.backup_path(), &bytes);
        }
    }

    /// Gives what to report.
    fn set_aside(&self) -> io::Result<Error> {
        let mut paths = (1..).map(|number| self.folder.join(format!("progress-damaged-{number}.redb")));
        let path = paths.find(|path| !path.exists()).expect("the numbers do not end");
        let Ok((backup, _)) = inspect(&self.backup_path()) else {
            return fs::rename(self.path(), &path).map(|()| Error::SetAside { path, is_restored: false });
        };
        // The store is never missing in between, since a new and empty one would soon replace the backup.
        fs::copy(self.path(), &path)?;
        write_atomically(&self.path(), &backup).inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(Error::SetAside { path, is_restored: true })
    }
}

/// The bytes of a sound store, and what it holds.
fn inspect(path: &Path) -> Result<(Vec<u8>, Synced), Failure> {
    let bytes = fs::read(path)?;
    let synced = surviving_damage(|| tables::inspect(&bytes))?;
    Ok((bytes, synced))
}

/// redb may panic on damage that it has not checked for.
fn surviving_damage(work: impl FnOnce() -> Result<Synced, Failure>) -> Result<Synced, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Failure::Damaged))
}
