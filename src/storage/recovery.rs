//! Recovery copies of unsaved work.
//!
//! Each window has a folder of its own, with a lock file and its copy. The system releases the lock however the window
//! ends, so a copy whose lock can be taken has lost its window. The copy is an ordinary RON file, whose first line is a
//! comment that says where the work came from.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::disk::{make_private_folder, write_atomically};
use crate::format::{self, Format, ReadOptions};
use crate::puzzle::Collection;

const SLOT_PREFIX: &str = "window-";
const LOCK_NAME: &str = "lock";
const COPY_NAME: &str = "copy.ron";
const COMMENT: &[u8] = b"//";
/// A slot younger than this may belong to a window that is about to lock it.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// This window's place for its recovery copy. Dropping it keeps the copy, if there is one.
#[derive(Debug)]
pub(crate) struct Recovery {
    slot: Slot,
}

/// A copy whose window is gone. No other window finds it while this lives, and dropping this keeps it.
#[derive(Debug)]
pub(crate) struct Orphan {
    /// The file that was being edited.
    pub(crate) origin: Option<PathBuf>,
    /// The index of the level that was shown.
    pub(crate) current_level: usize,
    pub(crate) saved_at: SystemTime,
    slot: Slot,
}

/// The copy's first line.
#[derive(Default, Serialize, Deserialize)]
struct Context {
    /// A path need not be Unicode.
    origin: Option<OsString>,
    current_level: usize,
}

impl Recovery {
    /// Takes a new slot within `folder`, which is made if need be, and closed to other users.
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        make_private_folder(folder)?;
        let new = tempfile::Builder::new().prefix(SLOT_PREFIX).tempdir_in(folder)?;
        let slot = Slot::lock(new.path().to_owned())?;
        let _ = new.keep();
        // The copy outlasts a power cut only if its folder does. Some systems cannot flush one.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(Self { slot })
    }

    /// Replaces the copy. When this returns it is on the disk; if it fails, the last one still is.
    pub(crate) fn store(
        &self,
        collection: &Collection,
        origin: Option<&Path>,
        current_level: usize,
    ) -> Result<(), format::Error> {
        let origin = origin.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).into_os_string());
        let context = serde_json::to_vec(&Context { origin, current_level }).map_err(io::Error::other)?;
        let bytes = [COMMENT, &context, b"\n", &format::write(collection, Format::Ron)?].concat();
        Ok(write_atomically(&self.slot.copy(), &bytes)?)
    }

    /// Removes the copy, once the work is saved or given up.
    pub(crate) fn clear(&self) {
        self.slot.remove_copy();
    }

    /// The copies in `folder` that have lost their window, newest first.
    pub(crate) fn orphans(folder: &Path) -> Vec<Orphan> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let slots = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(SLOT_PREFIX));
        let mut orphans: Vec<Orphan> = slots.filter_map(|entry| Orphan::adopt(entry.path()).ok()).collect();
        orphans.sort_by_key(|orphan| Reverse(orphan.saved_at));
        orphans
    }
}

impl Orphan {
    /// An abandoned slot without a copy gives an error, and is removed on the way.
    fn adopt(folder: PathBuf) -> io::Result<Self> {
        let is_young = !fs::metadata(&folder)?.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
        if is_young && !folder.join(COPY_NAME).exists() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let slot = Slot::lock(folder)?;
        let saved_at = fs::metadata(slot.copy())?.modified()?;
        let (Context { origin, current_level }, _) = slot.open_copy()?;
        Ok(Self { origin: origin.map(PathBuf::from), current_level, saved_at, slot })
    }

    pub(crate) fn load(&self) -> Result<Collection, format::Error> {
        // The first line does not count against the limit of a file's size.
        let (_, rest) = self.slot.open_copy()?;
        Ok(format::read_from(rest, &ReadOptions::default())?.collection)
    }

    /// Removes the copy.
    pub(crate) fn discard(&self) {
        self.slot.remove_copy();
    }
}

/// A locked folder, which goes when it is dropped without a copy in it.
#[derive(Debug)]
struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    fn lock(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK_NAME))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn copy(&self) -> PathBuf {
        self.folder.join(COPY_NAME)
    }

    /// The copy's context, and its text after that. A damaged context does not keep the work from coming back.
    fn open_copy(&self) -> io::Result<(Context, impl Read + use<>)> {
        let mut copy = BufReader::new(File::open(self.copy())?);
        let mut line = Vec::new();
        if copy.fill_buf()?.starts_with(COMMENT) {
            copy.read_until(b'\n', &mut line)?;
        }
        let context = line.strip_prefix(COMMENT).and_then(|json| serde_json::from_slice(json).ok());
        Ok((context.unwrap_or_default(), copy))
    }

    fn remove_copy(&self) {
        // A copy that cannot be removed is offered once more, which loses nothing.
        let _ = fs::remove_file(self.copy());
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if matches!(self.copy().try_exists(), Ok(false)) {
            let _ = fs::remove_dir_all(&self.folder);
        }
        // Closing is not enough while a child process that is being started shares the file.
        let _ = self.lock.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, Level};

    fn work(rows: &str) -> Collection {
        Collection::new(vec![Level::new(Board::sokoban(rows))])
    }

    fn age(path: &Path, seconds: u64) {
        let file = File::options().read(true).write(path.is_file()).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
    }

    #[test]
    fn the_last_copy_comes_back_once_its_window_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let origin = folder.path().join("关卡\n\"1\".ron");
        let window = Recovery::new(folder.path()).unwrap();
        window.store(&work("@"), None, 0).unwrap();
        window.store(&work("@$ "), Some(&origin), 7).unwrap();
        assert!(Recovery::orphans(folder.path()).is_empty());

        let copy = window.slot.copy();
        drop(window);
        let orphans = Recovery::orphans(folder.path());
        assert_eq!((orphans.len(), &orphans[0].origin, orphans[0].current_level), (1, &Some(origin), 7));
        assert_eq!(orphans[0].load().unwrap(), work("@$ "));
        assert_eq!(format::open(&copy, &ReadOptions::default()).unwrap().collection, work("@$ "));
    }

    #[test]
    fn one_window_at_a_time_holds_an_orphan_and_only_discarding_removes_it() {
        let folder = tempfile::tempdir().unwrap();
        Recovery::new(folder.path()).unwrap().store(&work("@"), None, 0).unwrap();
        let held = Recovery::orphans(folder.path());
        assert_eq!((held.len(), Recovery::orphans(folder.path()).len()), (1, 0));
        drop(held);
        Recovery::orphans(folder.path())[0].discard();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn orphans_come_newest_first_and_a_cleared_copy_is_none() {
        let folder = tempfile::tempdir().unwrap();
        let windows = [500, 100, 300, 0].map(|seconds| {
            let window = Recovery::new(folder.path()).unwrap();
            window.store(&work("@"), None, seconds).unwrap();
            age(&window.slot.copy(), seconds as u64);
            window
        });
        windows[3].clear();
        drop(windows);
        let found: Vec<usize> = Recovery::orphans(folder.path()).iter().map(|orphan| orphan.current_level).collect();
        assert_eq!(found, [100, 300, 500]);
    }

    #[test]
    fn a_failed_store_keeps_the_last_copy_and_a_damaged_one_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let window = Recovery::new(folder.path()).unwrap();
        window.store(&work("@"), None, 0).unwrap();
        assert!(window.store(&work(&"#".repeat(1025)), None, 0).is_err());
        drop(window);
        let orphans = Recovery::orphans(folder.path());
        assert_eq!(orphans[0].load().unwrap(), work("@"));
        fs::write(orphans[0].slot.copy(), "Songshu(").unwrap();
        drop(orphans);
        assert!(Recovery::orphans(folder.path())[0].load().is_err());
    }

    #[test]
    #[cfg(unix)]
    fn the_empty_slot_of_a_killed_window_is_cleaned_up_and_a_living_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let [killed, starting] = ["window-killed", "window-starting"].map(|name| folder.path().join(name));
        let living = Recovery::new(folder.path()).unwrap();
        for slot in [&killed, &starting] {
            fs::create_dir(slot).unwrap();
        }
        for slot in [&killed, &living.slot.folder] {
            age(slot, 3600);
        }
        assert!(Recovery::orphans(folder.path()).is_empty());
        assert_eq!([&killed, &starting, &living.slot.folder].map(|slot| slot.exists()), [false, true, true]);
    }
}
