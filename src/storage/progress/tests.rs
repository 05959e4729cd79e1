use std::fs;

use super::*;
use crate::puzzle::{Board, SavedGame};

fn game(letters: &str) -> SavedGame {
    SavedGame::of_letters(letters.into())
}

fn key() -> BoardKey {
    BoardKey::of(&Board::sokoban("#######|#     #|#@ $ .#|#    ##|#######"))
}

fn update(change: Change) -> Update {
    Update::Record { name: key().name, title: "Hall".into(), change }
}

fn played(base: &str, now: &str) -> Update {
    update(Change::Game { base: game(base), now: game(now), clock: None, attempt: None })
}

fn won(letters: &str, is_own: bool) -> Update {
    update(Change::Merge(Record::of_win(game(letters), is_own).into()))
}

fn load(store: &Store) -> Contents {
    store.sync(&[], None).unwrap().contents.unwrap()
}

fn new_store() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    (folder, store)
}

#[test]
fn best_moves_and_best_pushes_are_kept_apart_from_each_other_and_from_help() {
    let (_folder, store) = new_store();
    store.sync(&[won("rRRR", true), won("rrrrRR", true), won("R", false), won("rrrrrRRR", true)], None).unwrap();
    let record = &load(&store).records[&key().name];
    assert_eq!(record.wins().map(|win| &win.letters[..]).collect::<Vec<_>>(), ["rRRR", "rrrrRR", "R"]);
}

#[test]
fn two_windows_on_one_level_keep_both_games() {
    let (_folder, store) = new_store();
    for (base, now) in [("", "u"), ("", "d"), ("u", "ur"), ("d", "dr"), ("ur", "urr")] {
        store.sync(&[played(base, now)], None).unwrap();
    }
    let record = &load(&store).records[&key().name];
    assert_eq!(
        (&record.forward, &record.snapshots[..]),
        (&game("urr"), &[Snapshot { name: String::new(), game: game("dr") }][..])
    );
}

#[test]
fn windows_that_write_at_once_lose_nothing_and_hear_of_each_other() {
    let (_folder, store) = new_store();
    let seen = store.sync(&[], None).unwrap().stamp;
    assert!(store.sync(&[], Some(seen)).unwrap().contents.is_none());
    std::thread::scope(|scope| {
        for window in 0..3 {
            let store = &store;
            scope.spawn(move || {
                for number in 0..4 {
                    let snapshot = Record::of_snapshot(format!("{window} {number}"), game("r"));
                    store.sync(&[update(Change::Merge(snapshot.into()))], None).unwrap();
                }
            });
        }
    });
    assert_eq!(store.sync(&[], Some(seen)).unwrap().contents.unwrap().records[&key().name].snapshots.len(), 12);
}

#[test]
fn a_damaged_store_is_set_aside_and_the_backup_takes_its_place() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 3),
        |bytes| *bytes = b"not a database".repeat(1000),
        |bytes| {
            let places: Vec<usize> = (0..bytes.len() - 4).filter(|&at| bytes[at..].starts_with(b"Hall")).collect();
            for at in places {
                bytes[at] = b'W';
            }
        },
    ];
    let (_folder, store) = new_store();
    for (number, damage) in damages.into_iter().enumerate() {
        store.sync(&[won(&"R".repeat(9 - number), true)], None).unwrap();
        let before = load(&store);
        let mut bytes = fs::read(store.path()).unwrap();
        damage(&mut bytes);
        fs::write(store.path(), &bytes).unwrap();
        store.back_up();
        let Err(Error::SetAside { path, is_restored: true }) = store.sync(&[], None) else { panic!("damage {number}") };
        assert!(path.ends_with(format!("progress-damaged-{}.redb", number + 1)));
        assert_eq!(fs::read(path).unwrap(), bytes);
        assert_eq!(load(&store), before);
    }
    for path in [store.path(), store.backup_path()] {
        fs::write(path, "damaged").unwrap();
    }
    assert!(matches!(store.sync(&[], None), Err(Error::SetAside { is_restored: false, .. })));
    assert_eq!(load(&store), Contents::default());
}

/// Writes a row as another program would.
fn put<V: redb::Value + 'static>(store: &Store, table: &str, name: &str, value: V::SelfType<'_>) {
    let database = redb::Database::create(store.path()).unwrap();
    let transaction = database.begin_write().unwrap();
    transaction.open_table(redb::TableDefinition::<&str, V>::new(table)).unwrap().insert(name, value).unwrap();
    transaction.commit().unwrap();
}

#[test]
fn one_bad_record_or_place_costs_only_that() {
    let (_folder, store) = new_store();
    store.sync(&[won("rRR", true)], None).unwrap();
    let records = load(&store).records;
    put::<&str>(&store, "records", "sokoban\n@$.\n", r#"{"forward": 7}"#);
    put::<&str>(
        &store,
        "meta",
        "places",
        r#"[7, {"source":{"BuiltIn":1},"level":2,"is_playing":true,"is_reverse":false}]"#,
    );
    for damaged_records in [1, 0] {
        let synced = store.sync(&[], None).unwrap();
        let contents = synced.contents.unwrap();
        assert_eq!((synced.damaged_records, &contents.records, contents.places.len()), (damaged_records, &records, 1));
    }
    assert!(fs::read(store.path()).unwrap().windows(14).any(|bytes| bytes == br#"{"forward": 7}"#));
}

#[test]
fn a_later_releases_store_is_left_alone() {
    let later_releases: [fn(&Store); 4] = [
        |store| put::<&str>(store, "meta", "version", "2"),
        |store| put::<u64>(store, "meta", "version", 2),
        |store| put::<&[u8]>(store, "records", "sokoban", b"packed"),
        |store| {
            put::<&str>(store, "meta", "version", "1");
            let mut bytes = fs::read(store.path()).unwrap();
            // Each of the header's two commit slots begins with the version of redb's file format.
            for slot in [64, 192] {
                bytes[slot] += 1;
            }
            fs::write(store.path(), bytes).unwrap();
        },
    ];
    for (number, write) in later_releases.into_iter().enumerate() {
        let (_folder, store) = new_store();
        write(&store);
        let bytes = fs::read(store.path()).unwrap();
        assert!(matches!(store.sync(&[won("rRR", true)], None), Err(Error::Newer)), "{number}");
        store.back_up();
        assert!(fs::read(store.path()).unwrap() == bytes && !store.backup_path().exists(), "{number}");
    }
}

#[test]
fn the_first_version_loads_whole() {
    let place = Place {
        source: Source::File("levels/mine.sok".into()),
        level: 3,
        is_playing: true,
        is_reverse: false,
        is_learning: false,
    };
    let snapshot = Record::of_snapshot("Door".into(), SavedGame { gestures: "p.s".into(), ..game("rR*R") });
    let updates = [
        played("", "u*r"),
        played("", "[r]L"),
        won("rRR", true),
        won("urdRR", false),
        update(Change::Merge(snapshot.into())),
        Update::Place(place),
    ];
    let mut expected = Contents::default();
    for update in &updates {
        expected.apply(update);
    }
    let (_folder, store) = new_store();
    fs::write(store.path(), include_bytes!("../../../tests/formats/progress-v1.redb")).unwrap();
    assert_eq!(load(&store), expected);
}
