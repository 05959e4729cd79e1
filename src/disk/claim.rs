//! A file that is chosen now and written later.

use std::io;
use std::path::{Path, PathBuf};

use super::atomic::Draft;
use super::stamp::Stamp;

/// The right to replace a file as it was when the work began. What others put there since is never replaced.
pub(crate) struct Claim {
    chosen: PathBuf,
    /// The new file beside the chosen one, once that has changed.
    substitute: Option<PathBuf>,
    /// The file in use, as it was claimed or last written. `None` while there is none.
    known: Option<Stamp>,
}

impl Claim {
    /// Fails if `path` cannot be written now.
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        Draft::new(path)?;
        Ok(Self { chosen: path.to_owned(), substitute: None, known: Stamp::of(path) })
    }

    pub(crate) fn chosen(&self) -> &Path {
        &self.chosen
    }

    /// Where the last write went, if not to the chosen file.
    pub(crate) fn substitute(&self) -> Option<&Path> {
        self.substitute.as_deref()
    }

    /// Writes as [`write_atomically`](super::write_atomically) does, but to a new file if the one in use has changed.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.write_unless_changed(bytes)? {
            self.substitute = Some(self.write_beside(bytes)?);
        }
        self.known = Some(Stamp::of_bytes(bytes));
        Ok(())
    }

    fn write_unless_changed(&self, bytes: &[u8]) -> io::Result<bool> {
        let path = self.substitute().unwrap_or(&self.chosen);
        let mut draft = match Draft::new(path) {
            // It has become read-only, or a folder.
            Err(_) if path.exists() => return Ok(false),
            draft => draft?,
        };
        draft.fill(bytes)?;
        // The check comes after the slow part, to leave a change no time to slip in.
        match Stamp::of(path) {
            None => draft.put_in_free_place(),
            now if now == self.known => draft.put_in_place().map(|()| true),
            Some(_) => Ok(false),
        }
    }

    /// Beside `a.sok`, it writes the first of `a-new.sok`, `a-new-2.sok` and so on that is free.
    fn write_beside(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        for path in (1..).map(|number| self.name_beside(number)).filter(|path| path.symlink_metadata().is_err()) {
            let mut draft = Draft::like(&path, &self.chosen)?;
            draft.fill(bytes)?;
            if draft.put_in_free_place()? {
                return Ok(path);
            }
        }
        unreachable!("the numbers do not end")
    }

    fn name_beside(&self, number: usize) -> PathBuf {
        let mut name = self.chosen.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { "-new".to_owned() } else { format!("-new-{number}") });
        self.chosen.with_file_name(name).with_added_extension(self.chosen.extension().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Each file's name and text.
    fn files(folder: &tempfile::TempDir) -> Vec<String> {
        let describe = |entry: fs::DirEntry| {
            format!("{} {}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap())
        };
        let mut files: Vec<String> = fs::read_dir(folder).unwrap().flatten().map(describe).collect();
        files.sort();
        files
    }

    #[test]
    fn our_own_writes_are_replaced_and_another_programs_are_not() {
        for exists_before in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a.1.sok");
            if exists_before {
                fs::write(&path, "old").unwrap();
            }
            let mut claim = Claim::new(&path).unwrap();
            claim.write(b"first").unwrap();
            claim.write(b"second").unwrap();
            assert_eq!((files(&folder), claim.substitute()), (vec!["a.1.sok second".to_owned()], None));

            fs::write(&path, "theirs").unwrap();
            claim.write(b"third").unwrap();
            claim.write(b"fourth").unwrap();
            assert_eq!(files(&folder), ["a.1-new.sok fourth", "a.1.sok theirs"]);

            fs::write(claim.substitute().unwrap(), "edited").unwrap();
            claim.write(b"fifth").unwrap();
            assert_eq!(files(&folder), ["a.1-new-2.sok fifth", "a.1-new.sok edited", "a.1.sok theirs"]);
        }
    }

    #[test]
    #[cfg(unix)]
    fn the_file_beside_one_that_appeared_is_no_more_open_than_that() {
        use std::os::unix::fs::PermissionsExt;

        for (mode, expected) in [(0o640, 0o640), (0o400, 0o600)] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a.sok");
            let mut claim = Claim::new(&path).unwrap();
            fs::write(&path, "theirs").unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            claim.write(b"ours").unwrap();
            assert_eq!(files(&folder), ["a-new.sok ours", "a.sok theirs"]);
            assert_eq!(fs::metadata(claim.substitute().unwrap()).unwrap().permissions().mode() & 0o777, expected);
        }
    }
}
