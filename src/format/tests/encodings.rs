use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;
use crate::format::{ENCODINGS, Notice};

fn titled(title: &str) -> String {
    format!("{ROOM}\nTitle: {title}\n")
}

fn load(bytes: &[u8], encoding: Option<&str>) -> (String, &'static str, Vec<Notice>) {
    let loaded = read(bytes, &ReadOptions { encoding: encoding.map(String::from), ..ReadOptions::default() }).unwrap();
    assert_eq!(loaded.collection.levels[0].board, room());
    (loaded.collection.levels[0].about.title.clone(), loaded.encoding, loaded.notices)
}

#[test]
fn the_encoding_is_found_from_the_content() {
    let cases = [
        (WINDOWS_1252, "Déjà vu à Noël"),
        (GBK, "小松鼠推箱子的第一关"),
        // The second bytes of the first two characters are `@` and `|`.
        (SHIFT_JIS, "ァポ、りすのはじめてのステージ"),
        (WINDOWS_1251, "Первый уровень белки"),
    ];
    for (encoding, title) in cases {
        let notice = Notice::EncodingGuessed { encoding: encoding.name() };
        assert_eq!(load(&encoding.encode(&titled(title)).0, None), (title.into(), encoding.name(), vec![notice]));
    }
    assert_eq!(load(titled("松鼠").as_bytes(), None), ("松鼠".into(), "UTF-8", vec![]));
}

#[test]
fn utf16_needs_its_mark_or_its_name() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let (bare, marked) = (titled("松鼠"), format!("\u{feff}{}", titled("松鼠")));
    assert_eq!(load(&utf16(&marked, u16::to_le_bytes), None), ("松鼠".into(), "UTF-16LE", vec![]));
    assert_eq!(load(&utf16(&marked, u16::to_be_bytes), None), ("松鼠".into(), "UTF-16BE", vec![]));
    let unmarked = utf16(&bare, u16::to_be_bytes);
    assert_eq!(read(&unmarked, &ReadOptions::default()).unwrap_err().cause, Cause::NotText);
    assert_eq!(load(&unmarked, Some("utf-16be")), ("松鼠".into(), "UTF-16BE", vec![]));
}

#[test]
fn an_xml_declaration_decides_even_where_the_bytes_are_good_utf8() {
    let text = "<?xml version='1.0' encoding='GB2312'?><Level Id='小品'><L>#####</L><L>#@$.#</L><L>#####</L></Level>";
    let bytes = GBK.encode(text).0;
    assert!(str::from_utf8(&bytes).is_ok());
    assert_eq!(load(&bytes, None), ("小品".into(), "GBK", vec![]));
}

#[test]
fn a_broken_byte_in_a_named_encoding_garbles_nothing_else() {
    let bytes = [titled("Déjà").trim_end().as_bytes(), b" \xc3 vu"].concat();
    let notice = Notice::BytesReplaced { line: 4, encoding: "UTF-8", count: 1 };
    assert_eq!(load(&bytes, Some("utf-8")), ("Déjà \u{fffd} vu".into(), "UTF-8", vec![notice]));
    assert!(matches!(load(&bytes, None).2[0], Notice::EncodingGuessed { .. }));
}

#[test]
fn the_user_can_override_the_guess() {
    assert_eq!(load(titled("é").as_bytes(), Some("Latin-1")).0, "Ã©");
    for &name in ENCODINGS.iter().filter(|name| !name.starts_with("UTF-16")) {
        assert_eq!(load(titled("a").as_bytes(), Some(name)).1, name);
    }
    let unknown =
        read(ROOM.as_bytes(), &ReadOptions { encoding: Some("morse".into()), ..ReadOptions::default() }).unwrap_err();
    assert_eq!(unknown.cause, Cause::UnknownEncoding { name: "morse".into() });
}

#[test]
fn every_line_ending_is_read_and_a_binary_file_is_not() {
    for ending in ["\r\n", "\r\r\n", "\r"] {
        assert_eq!(load((titled("a").replace('\n', ending) + "\x1a").as_bytes(), None).0, "a");
    }
    assert_eq!(refusal("PK\x03\x04\0\0{}"), (Cause::NotText, None));
}
