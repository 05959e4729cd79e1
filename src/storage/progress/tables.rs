//! The progress as a redb database of JSON rows.

use std::io::ErrorKind;
use std::sync::Arc;

use redb::backends::InMemoryBackend;
use redb::{Database, ReadableTable, StorageBackend, Table, TableDefinition};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Contents, Place, Record, Update};

const VERSION: u32 = 1;
/// By [`BoardKey::name`](super::BoardKey::name).
const RECORDS: TableDefinition<&str, &str> = TableDefinition::new("records");
/// The rows of `records` that did not parse, as they were.
const DAMAGED_RECORDS: TableDefinition<&str, &str> = TableDefinition::new("damaged records");
/// The rows `version`, `stamp` and `places`.
const META: TableDefinition<&str, &str> = TableDefinition::new("meta");
/// How redb's message begins for a file format that is newer than its own.
const NEWER_FILE_FORMAT: &str = "Expected file format version";
pub(super) const CACHE_BYTES: usize = 4 << 20;

type Rows<'a> = Table<'a, &'static str, &'static str>;

#[derive(Debug)]
pub(crate) struct Synced {
    /// Names the store's state now.
    pub(crate) stamp: u64,
    /// All of the store, unless it was as the caller last saw it.
    pub(crate) contents: Option<Contents>,
    /// How many records did not parse, and have just been set aside.
    pub(crate) damaged_records: usize,
}

pub(super) enum Failure {
    Damaged,
    /// A later release wrote it.
    Newer,
    Disk(String),
}

impl<E: Into<redb::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        use redb::Error;
        match error.into() {
            Error::Io(error) if matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) => {
                Self::Damaged
            }
            Error::Corrupted(message) if message.starts_with(NEWER_FILE_FORMAT) => Self::Newer,
            // No release wrote one of redb's older formats.
            Error::Corrupted(_) | Error::UpgradeRequired(_) => Self::Damaged,
            // The checksums hold, so these are as they were written.
            Error::TableTypeMismatch(_) | Error::TypeDefinitionChanged(_) | Error::TableIsMultimap(_) => Self::Newer,
            error => Self::Disk(error.to_string()),
        }
    }
}

/// Checks every page of a store's `bytes`, and reads it. That happens in memory, so no file is touched.
pub(super) fn inspect(bytes: &[u8]) -> Result<Synced, Failure> {
    // Of no bytes, redb would make a new database.
    if bytes.is_empty() {
        return Err(Failure::Damaged);
    }
    let memory = InMemoryBackend::new();
    memory.set_len(bytes.len() as u64)?;
    StorageBackend::write(&memory, 0, bytes)?;
    let database = Database::builder()
        .set_cache_size(CACHE_BYTES)
        .set_check_integrity_on_open(true)
        .create_with_backend(memory)?;
    transact(&database, &[], None)
}

/// Applies `updates`, all or none. `seen` is the stamp that the caller knows.
pub(super) fn transact(database: &Database, updates: &[Update], seen: Option<u64>) -> Result<Synced, Failure> {
    let transaction = database.begin_write()?;
    let mut meta = transaction.open_table(META)?;
    let version = meta.get("version")?.map_or(Some(VERSION), |row| parse::<u32>(row.value()));
    if version.is_none_or(|version| version > VERSION) {
        return Err(Failure::Newer);
    }
    let mut records = transaction.open_table(RECORDS)?;
    let before: u64 = read(&meta, "stamp")?.unwrap_or_default();
    let is_news = seen != Some(before);
    let mut contents = Contents { places: read_places(&meta)?, ..Contents::default() };
    let damaged = if is_news { read_all(&records, &mut contents)? } else { Vec::new() };
    for (name, text) in &damaged {
        transaction.open_table(DAMAGED_RECORDS)?.insert(&**name, &**text)?;
        records.remove(&**name)?;
    }
    apply(updates, &mut records, &mut contents)?;

    let has_changed = !updates.is_empty() || !damaged.is_empty();
    let stamp = if has_changed { fastrand::u64(1..) } else { before };
    for (name, value) in [("version", json(&VERSION)), ("stamp", json(&stamp)), ("places", json(&contents.places))] {
        meta.insert(name, &*value)?;
    }
    drop((meta, records));
    if has_changed {
        transaction.commit()?;
    }
    Ok(Synced { stamp, contents: is_news.then_some(contents), damaged_records: damaged.len() })
}

/// Gives the name and the text of each row that does not parse.
fn read_all(records: &Rows, contents: &mut Contents) -> Result<Vec<(String, String)>, Failure> {
    let mut damaged = Vec::new();
    for row in records.iter()? {
        let (name, text) = row?;
        match parse::<Record>(text.value()) {
            Some(record) => _ = contents.records.insert(name.value().into(), Arc::new(record)),
            None => damaged.push((name.value().to_owned(), text.value().to_owned())),
        }
    }
    Ok(damaged)
}

fn read_places(meta: &Rows) -> Result<Vec<Place>, Failure> {
    let places: Vec<serde_json::Value> = read(meta, "places")?.unwrap_or_default();
    Ok(places.into_iter().filter_map(|place| serde_json::from_value(place).ok()).collect())
}

/// Applies `updates` to `contents`, and writes the records that they touch.
fn apply(updates: &[Update], records: &mut Rows, contents: &mut Contents) -> Result<(), Failure> {
    let mut touched = rustc_hash::FxHashSet::default();
    for update in updates {
        if let Update::Record { name, .. } = update
            && touched.insert(name)
        {
            contents.records.insert(name.clone(), Arc::new(read(records, name)?.unwrap_or_default()));
        }
        contents.apply(update);
    }
    for name in touched {
        records.insert(&**name, &*json(&*contents.records[name]))?;
    }
    Ok(())
}

/// `None` for a row that is missing or does not parse.
fn read<T: DeserializeOwned>(table: &Rows, name: &str) -> Result<Option<T>, Failure> {
    Ok(table.get(name)?.and_then(|row| parse(row.value())))
}

fn parse<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("only paths that are text are stored")
}
