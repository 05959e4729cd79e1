//! Replacing a file so that it is always whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::access;

/// As many links as Linux follows before it calls them a loop.
const MAX_LINKS: usize = 40;

/// Writes `bytes` to a new file beside `path`, flushes it to the disk, and renames it into place. After any failure,
/// even a power cut, the old content or the new is there, whole.
///
/// A symbolic link stays one, and its target is replaced. An existing file keeps its owner, permissions, access list
/// and extended attributes; a read-only one is refused.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.fill(bytes)?;
    draft.put_in_place()
}

/// The next content of a file, under a temporary name beside it. Dropping it changes nothing.
pub(super) struct Draft {
    path: PathBuf,
    file: NamedTempFile,
    /// False if it could not be given the old file's owner or access list, as when that is another user's.
    may_replace: bool,
}

impl Draft {
    /// Fails if `path` cannot be written now.
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        let path = follow_links(path)?;
        let exists = match fs::metadata(&path) {
            Ok(old) if !old.is_file() => return Err(io::Error::other("the path exists but is not a regular file")),
            Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            // Renaming needs no right to the file itself, so ask for that right.
            Ok(_) => OpenOptions::new().write(true).open(&path).map(|_| true)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        let file = temporary_file(&path, exists)?;
        let may_replace = !exists || access::copy(&path, &file).is_ok();
        Ok(Self { path, file, may_replace })
    }

    /// For a new file at `path`, which is to be open to nobody that `model` is not.
    pub(super) fn like(path: &Path, model: &Path) -> io::Result<Self> {
        let file = temporary_file(path, true)?;
        // It stays private where the model's access cannot be copied, or would keep it from being written again.
        if fs::metadata(model).is_ok_and(|model| model.is_file() && !model.permissions().readonly()) {
            let _ = access::copy(model, &file);
        }
        Ok(Self { path: path.to_owned(), file, may_replace: true })
    }

    pub(super) fn fill(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)?;
        self.file.as_file().sync_all()
    }

    pub(super) fn put_in_place(self) -> io::Result<()> {
        if !self.may_replace {
            return self.copy_into_old_file();
        }
        // Unlike tempfile's `persist`, this takes paths of over 260 characters on Windows.
        let mut temporary = self.file.into_temp_path();
        fs::rename(&temporary, &self.path)?;
        temporary.disable_cleanup(true);
        flush_folder_of(&self.path);
        Ok(())
    }

    /// Says whether the place was still free.
    pub(super) fn put_in_free_place(self) -> io::Result<bool> {
        // Unlike renaming, linking never replaces a file.
        match fs::hard_link(self.file.path(), &self.path) {
            Ok(()) => flush_folder_of(&self.path),
            Err(_) if self.path.symlink_metadata().is_ok() => return Ok(false),
            // Not every file system has links.
            Err(_) => self.put_in_place()?,
        }
        Ok(true)
    }

    /// The old file stays who it is. The draft goes only once the copy is on the disk, so one of them is always whole.
    fn copy_into_old_file(mut self) -> io::Result<()> {
        let mut old = OpenOptions::new().write(true).open(&self.path)?;
        let mut new = File::open(self.file.path())?;
        flush_folder_of(&self.path);
        let copied = io::copy(&mut new, &mut old).and_then(|length| old.set_len(length)).and_then(|()| old.sync_all());
        copied.map_err(|error| {
            self.file.disable_cleanup(true);
            io::Error::other(format!(
                "{error}; a complete copy of the new content is in {}",
                self.file.path().display()
            ))
        })
    }
}

/// A file that starts private cannot be opened by others in the moment before it gets its permissions.
#[cfg_attr(not(unix), expect(unused_variables))]
fn temporary_file(beside: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if is_private {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    tempfile::Builder::new().prefix(".songshu-").suffix(".tmp").make_in(folder_of(beside), |path| options.open(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a new name durable. Some systems cannot flush a folder, and the file is in place either way.
fn flush_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Where a chain of links ends, whether or not anything is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn old_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("levels.ron");
        fs::write(&path, "old").unwrap();
        (folder, path)
    }

    #[test]
    fn a_save_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
        let (folder, path) = old_file();
        let mut draft = Draft::new(&path).unwrap();
        draft.fill(b"half of the ne").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old", "a kill at this moment would leave this");
        drop(draft);
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"old".to_vec(), 1));
    }

    #[test]
    fn a_read_only_file_a_folder_and_a_missing_folder_are_refused() {
        let (folder, path) = old_file();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write_atomically(&path, b"new").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert!(write_atomically(folder.path(), b"new").is_err());
        assert_eq!(write_atomically(&folder.path().join("a/b"), b"new").unwrap_err().kind(), io::ErrorKind::NotFound);
    }

    #[test]
    #[cfg(unix)]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let (folder, path) = old_file();
        let [link, dangling, absent, looped, plain] =
            ["a", "b", "absent", "d", "e"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        for (link, name, target) in [(&link, "levels.ron", &path), (&dangling, "absent", &absent)] {
            symlink(name, link).unwrap();
            write_atomically(link, b"new").unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(target).unwrap(), b"new");
        }
        fs::write(&plain, "").unwrap();
        assert_eq!((mode(&path), mode(&absent)), (0o640, mode(&plain)));
        symlink("d", &looped).unwrap();
        assert!(write_atomically(&looped, b"new").is_err());
    }

    #[test]
    #[cfg(unix)]
    fn a_file_whose_owner_cannot_be_kept_is_written_where_it_is() {
        use std::os::unix::fs::MetadataExt;

        let (folder, path) = old_file();
        let inode = fs::metadata(&path).unwrap().ino();
        for content in ["much longer", "n"] {
            let mut draft = Draft { may_replace: false, ..Draft::new(&path).unwrap() };
            draft.fill(content.as_bytes()).unwrap();
            draft.put_in_place().unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), content);
            assert_eq!((fs::metadata(&path).unwrap().ino(), fs::read_dir(&folder).unwrap().count()), (inode, 1));
        }
    }

    /// `user::rw-, user:1234:rw-, group::---, mask::rw-, other::---`, as Linux keeps it.
    #[cfg(target_os = "linux")]
    fn access_list() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] = [(1, 6, !0), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
        let mut bytes = 2_u32.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            bytes.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        bytes
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_access_list_and_the_extended_attributes_are_kept() {
        let (_folder, path) = old_file();
        let attributes = [("system.posix_acl_access", access_list()), ("user.origin", b"mail".to_vec())];
        for (name, value) in &attributes {
            xattr::set(&path, name, value).unwrap();
        }
        write_atomically(&path, b"new").unwrap();
        for (name, value) in attributes {
            assert_eq!(xattr::get(&path, name).unwrap(), Some(value), "{name}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_does_not_gain_its_folders_default_access_list() {
        let (folder, path) = old_file();
        xattr::set(folder.path(), "system.posix_acl_default", &access_list()).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(xattr::get(&path, "system.posix_acl_access").unwrap(), None);
    }
}
