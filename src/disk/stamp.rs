//! Noticing that a file changed on disk.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// No file that opens is longer, and of a longer one the start and the length tell enough.
const MOST_BYTES_HASHED: u64 = 64 << 20;

/// A fingerprint of a file's content. Its time is left out, since a quick change may keep that and a backup may not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    length: u64,
    hash: u64,
}

impl Stamp {
    /// Reads the file. `None` if there is none, or it cannot be read.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        // Opening a pipe would wait for its writer.
        let length = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
        Self::of_content(BufReader::new(File::open(path).ok()?), length).ok()
    }

    /// The stamp of a file that holds `bytes`.
    pub(super) fn of_bytes(bytes: &[u8]) -> Self {
        Self::of_content(bytes, bytes.len() as u64).expect("memory can be read")
    }

    fn of_content(content: impl BufRead, length: u64) -> io::Result<Self> {
        let mut content = content.take(MOST_BYTES_HASHED);
        let mut hasher = DefaultHasher::new();
        while let chunk @ [_, ..] = content.fill_buf()? {
            hasher.write(chunk);
            let count = chunk.len();
            content.consume(count);
        }
        Ok(Self { length, hash: hasher.finish() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_shows_even_with_the_same_length_and_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("levels.xsb");
        assert_eq!(Stamp::of(&path), None);
        fs::write(&path, "@$.").unwrap();
        let (before, time) = (Stamp::of(&path).unwrap(), fs::metadata(&path).unwrap().modified().unwrap());
        assert_eq!(Stamp::of(&path).unwrap(), before);

        fs::write(&path, ".$@").unwrap();
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
        assert_ne!(Stamp::of(&path).unwrap(), before);
    }

    #[test]
    fn a_file_that_is_read_in_pieces_has_the_stamp_of_its_bytes() {
        let (file, bytes) = (tempfile::NamedTempFile::new().unwrap(), b"#@$.#\n".repeat(10_000));
        fs::write(&file, &bytes).unwrap();
        assert_eq!(Stamp::of(file.path()), Some(Stamp::of_bytes(&bytes)));
    }
}
