//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::{Cause, Error, Notice, Notices};

/// The names that the window offers. Any label of the WHATWG Encoding Standard is understood.
#[cfg(any(feature = "gui", test))]
pub(crate) const ENCODINGS: &[&str] = &[
    "UTF-8",
    "UTF-16LE",
    "UTF-16BE",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "GBK",
    "Big5",
    "Shift_JIS",
    "EUC-JP",
    "EUC-KR",
];

pub(super) struct Decoded<'a> {
    /// With no byte-order mark, and `\n` between lines.
    pub(super) text: Cow<'a, str>,
    pub(super) encoding: &'static str,
    pub(super) notices: Notices,
}

/// A byte-order mark, `label` or an XML declaration decides the encoding. With none of them it is guessed.
pub(super) fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Decoded<'a>, Error> {
    let chosen =
        label.map(|label| named(label).ok_or(Cause::UnknownEncoding { name: label.to_owned() })).transpose()?;
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let stated = marked.or(chosen).or_else(|| declared_in_xml(bytes));
    let (text, encoding, has_errors) = stated.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if text.contains('\0') {
        return Err(Cause::NotText.into());
    }
    let text = tidy_lines(text);
    let mut notices = Notices::default();
    if stated.is_none() && encoding != UTF_8 {
        notices.push(Notice::EncodingGuessed { encoding: encoding.name() });
    }
    if has_errors && let Some(first) = text.find('\u{fffd}') {
        let line = text[..first].matches('\n').count() + 1;
        notices.push(Notice::BytesReplaced {
            line,
            encoding: encoding.name(),
            count: text.matches('\u{fffd}').count(),
        });
    }
    Ok(Decoded { text, encoding: encoding.name(), notices })
}

/// A quick reading that is good enough to look for ASCII in.
pub(super) fn decode_roughly(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Ends every line with `\n` alone, whether it had CR LF, CR CR LF or CR. Drops the byte-order marks that joining
/// files leaves at the start of a line, and DOS's end-of-file mark.
pub(super) fn tidy_lines(text: Cow<str>) -> Cow<str> {
    if !text.contains('\r') && !text.contains('\u{feff}') && !text.ends_with('\x1a') {
        return text;
    }
    let mut tidy = String::with_capacity(text.len() + 1);
    for line in text.trim_end_matches('\x1a').split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')) {
        tidy.push_str(line.trim_start_matches('\u{feff}'));
        tidy.push('\n');
    }
    tidy.pop();
    Cow::Owned(tidy)
}

fn named(label: &str) -> Option<&'static Encoding> {
    let label = label.to_ascii_lowercase();
    let label = match label.as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "latin-1" => "latin1",
        "utf16" => "utf-16",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    named(rest.split(['"', '\'']).nth(1)?).filter(|encoding| encoding.is_ascii_compatible())
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}
