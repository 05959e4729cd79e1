//! The window's text, from the Fluent files in `assets/locales`.

use std::cell::Cell;
use std::fmt::Display;
use std::time::Duration;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[cfg(test)]
mod tests;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Language {
    English,
    Chinese,
}

impl Language {
    /// The language for a locale such as `zh-CN`.
    pub(crate) fn for_locale(locale: &str) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
    }

    /// Makes this the language of the calling thread.
    pub(crate) fn activate(self) {
        LANGUAGE.set(self);
    }

    fn source(self) -> &'static str {
        match self {
            Self::English => include_str!("../../assets/locales/en.ftl"),
            Self::Chinese => include_str!("../../assets/locales/zh-CN.ftl"),
        }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let locale = if self == Self::English { "en" } else { "zh-CN" };
        let mut bundle = FluentBundle::new(locale.parse().into_iter().collect());
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(self.source().into()).unwrap_or_else(|(read, _)| read));
        bundle
    }
}

thread_local! {
    static LANGUAGE: Cell<Language> = const { Cell::new(Language::English) };
    static BUNDLES: [FluentBundle<FluentResource>; 2] = [Language::English, Language::Chinese].map(Language::bundle);
}

/// `t!("key", name = value)` is the message `key` with its arguments filled in.
macro_rules! t {
    ($key:literal) => {
        $crate::i18n::message($key, None)
    };
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut arguments = fluent_bundle::FluentArgs::new();
        $(arguments.set(stringify!($name), $value);)+
        $crate::i18n::message($key, Some(&arguments))
    }};
}
pub(crate) use t;

fn text_in(bundle: &FluentBundle<FluentResource>, key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
    Some(excerpt(&bundle.format_pattern(bundle.get_message(key)?.value()?, arguments, &mut Vec::new())))
}

fn look_up(key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
    BUNDLES.with(|bundles| text_in(&bundles[LANGUAGE.get() as usize], key, arguments))
}

/// For telling a name that the window gave, whichever language it was in then.
pub(crate) fn in_every_language(key: &str) -> Vec<String> {
    BUNDLES.with(|bundles| bundles.iter().filter_map(|bundle| text_in(bundle, key, None)).collect())
}

pub(crate) fn message(key: &str, arguments: Option<&FluentArgs>) -> String {
    look_up(key, arguments).unwrap_or_else(|| key.to_owned())
}

/// The message `family-variant` for a value of an enum, with the variant's fields as arguments.
fn variant(family: &str, value: &impl Serialize) -> Option<String> {
    let (name, fields) = match serde_json::to_value(value).ok()? {
        Value::String(name) => (name, Value::Null),
        Value::Object(tagged) => tagged.into_iter().next()?,
        _ => return None,
    };
    let mut arguments = FluentArgs::new();
    for (field, value) in fields.as_object().into_iter().flatten() {
        match value {
            Value::Number(number) => arguments.set(field, number.as_f64()),
            Value::String(text) => arguments.set(field, text),
            other => arguments.set(field, other.to_string()),
        }
    }
    look_up(&format!("{family}-{name}"), Some(&arguments))
}

/// What the window calls a value of an enum.
pub(crate) fn name(family: &str, value: &impl Serialize) -> String {
    variant(family, value).unwrap_or_else(|| family.to_owned())
}

/// As [`name`], for a family that has a message for only some of the values.
pub(crate) fn optional_name(family: &str, value: &impl Serialize) -> Option<String> {
    variant(family, value)
}

/// A fault, an error or a reason as a sentence. Its English is its `Display`, which the command line shares.
pub(crate) fn sentence(family: &str, value: &(impl Serialize + Display)) -> String {
    variant(family, value).unwrap_or_else(|| capitalised(&excerpt(&format!("{value}."))))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The start of a text that may be of any length, as a file's notes may. Laying out megabytes would freeze the window.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(2000).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The start of a text, fit for a title bar or a list.
pub(crate) fn one_line(text: &str) -> String {
    text.chars().take(120).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// A count with its thousands set apart.
pub(crate) fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub(crate) fn bytes(count: usize) -> String {
    match count as f64 / 1024.0 {
        kib if kib < 1000.0 => format!("{:.0} KiB", kib.ceil()),
        kib if kib < 1000.0 * 1024.0 => format!("{:.1} MiB", kib / 1024.0),
        kib => format!("{:.2} GiB", kib / 1024.0 / 1024.0),
    }
}

pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.2} ms", seconds * 1000.0),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{seconds:.1} s"),
    }
}

/// As a stopwatch shows it: 0:07, 12:34 or 1:02:03.
pub(crate) fn clock_time(time: Duration) -> String {
    let seconds = time.as_secs_f64().round() as u64;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// How long ago something was, as in "3 days ago".
pub(crate) fn age(time: Duration) -> String {
    match time.as_secs() / 60 {
        minutes @ 0..120 => t!("age-minutes", count = minutes),
        minutes @ 120..2880 => t!("age-hours", count = minutes / 60),
        minutes => t!("age-days", count = minutes / 1440),
    }
}
