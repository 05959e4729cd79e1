use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use strum::{VariantArray, VariantNames};

use super::*;
use crate::puzzle::{Fault, Kind};
use crate::solver::{Algorithm, Heuristic, Method, Objective, Proof};
use crate::workbench::{Column, Command, Filter, Group, Lesson, Overlay, Teaching, Workspace};
use crate::{analysis, format, picture, webpage};

/// Each message's key with the text of its lines.
fn messages(language: Language) -> BTreeMap<String, String> {
    let mut messages: Vec<(String, String)> = Vec::new();
    for line in language.source().lines().filter(|line| !line.starts_with('#')) {
        match line.split_once(" = ").filter(|_| !line.starts_with([' ', '}'])) {
            Some((key, text)) => messages.push((key.into(), text.into())),
            None if let Some((_, text)) = messages.last_mut() => text.push_str(line),
            None => {}
        }
    }
    let unique: BTreeMap<_, _> = messages.iter().cloned().collect();
    assert_eq!(unique.len(), messages.len(), "a key stands twice");
    unique
}

fn variables(text: &str) -> BTreeSet<&str> {
    text.split('$')
        .skip(1)
        .filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
        .collect()
}

/// The keys that `t!` is given anywhere under `folder`.
fn keys_in_code(folder: &Path) -> Vec<String> {
    let keys_of = |path: &Path| match std::fs::read_to_string(path) {
        _ if path.ends_with("i18n/tests.rs") => Vec::new(),
        Ok(code) => {
            let is_call =
                |&(at, _): &(usize, &str)| !code[..at].ends_with(|sign: char| sign.is_alphabetic() || sign == '`');
            let calls = code.match_indices("t!(").filter(is_call);
            calls.map(|(at, _)| code[at..].split('"').nth(1).unwrap().to_owned()).collect()
        }
        Err(_) => keys_in_code(path),
    };
    folder.read_dir().unwrap().flat_map(|entry| keys_of(&entry.unwrap().path())).collect()
}

fn family(name: &str, variants: &[&str]) -> Vec<String> {
    variants.iter().map(|variant| format!("{name}-{variant}")).collect()
}

fn family_of<T: Serialize>(name: &str, values: &[T]) -> Vec<String> {
    values.iter().map(|value| format!("{name}-{}", serde_json::to_value(value).unwrap().as_str().unwrap())).collect()
}

fn keys_of_every_language() -> BTreeSet<String> {
    let english = messages(Language::English);
    let families = [
        keys_in_code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")),
        family_of("command", Command::VARIANTS),
        family_of("overlay", Overlay::VARIANTS),
        family_of("about-overlay", Overlay::VARIANTS),
        family_of("objective", Objective::VARIANTS),
        family_of("count", analysis::Count::VARIANTS),
        family_of("aim", analysis::EditAim::VARIANTS),
        family_of("about-aim", analysis::EditAim::VARIANTS),
        family_of("closure", analysis::Closure::VARIANTS),
        family_of("method", Method::VARIANTS),
        family_of("heuristic", Heuristic::VARIANTS),
        family_of("automatic-state", &Kind::ALL),
        family_of("kind", &[Kind::Sokoban, Kind::Maze, Kind::Tiles]),
        family_of("column", Column::VARIANTS),
        family_of("show", Filter::VARIANTS),
        family("algorithm", Algorithm::VARIANTS),
        family("direction", &["l", "u", "r", "d"]),
        family_of("menu", Group::VARIANTS),
        family_of("workspace", Workspace::VARIANTS),
        family_of("teaching", Teaching::VARIANTS),
        family_of("lesson", Lesson::VARIANTS),
        family_of("about-lesson", Lesson::VARIANTS),
        family_of("rules", &Kind::ALL),
        // The command line's words for these name its options.
        ["read-encoding-guessed", "cause-not-text"].map(String::from).into(),
        // Any command may have a line of help, if both languages have it.
        family_of("help", Command::VARIANTS).into_iter().filter(|key| english.contains_key(key)).collect(),
    ];
    families.into_iter().flatten().collect()
}

/// The sentences whose English is in the code.
fn keys_of_translations() -> BTreeSet<String> {
    let families = [
        family("fault", Fault::VARIANTS),
        family("proof", Proof::VARIANTS),
        family("cause", format::Cause::VARIANTS),
        family("read", format::Notice::VARIANTS),
        family("loss", format::Loss::VARIANTS),
        family("reason", analysis::Reason::VARIANTS),
        family("hard", analysis::DifficultyReason::VARIANTS),
        family("generator", analysis::GenerateError::VARIANTS),
        family("no-suggestion", analysis::NoSuggestion::VARIANTS),
        family("skin", picture::SkinError::VARIANTS),
        family("picture", picture::Error::VARIANTS),
        family("page", webpage::Error::VARIANTS),
    ];
    families.into_iter().flatten().collect()
}

#[test]
fn no_key_is_missing_or_left_over() {
    for (language, wanted) in [
        (Language::English, keys_of_every_language()),
        (Language::Chinese, &keys_of_every_language() | &keys_of_translations()),
    ] {
        assert!(FluentResource::try_new(language.source().into()).is_ok(), "{language:?} does not parse");
        let present: BTreeSet<String> = messages(language).into_keys().collect();
        assert_eq!(
            (&wanted - &present, &present - &wanted),
            Default::default(),
            "{language:?}: missing, and left over"
        );
    }
}

#[test]
fn the_translation_uses_the_same_arguments() {
    let chinese = messages(Language::Chinese);
    for (key, english) in messages(Language::English) {
        assert_eq!(variables(&chinese[&key]), variables(&english), "{key}");
    }
}

#[test]
fn a_fault_is_a_sentence_in_both_languages() {
    let fault = Fault::TooFewTargets { boxes: 3, targets: 2 };
    assert_eq!(sentence("fault", &fault), "There are more boxes (3) than targets (2).");
    assert_eq!(t!("needs-at-least", amount = t!("moves", count = 1)), "Needs at least 1 move.");
    Language::for_locale("zh-CN").activate();
    assert_eq!(sentence("fault", &fault), "箱子（3 个）比目标（2 个）多。");
    assert_eq!(grouped(1_234_567), "1,234,567");
}

#[test]
fn no_english_message_puts_a_plural_after_a_count_that_may_be_one() {
    // These are only shown for two or more.
    let plural_only = ["notice-added", "other-solutions", "age-hours", "age-days"];
    for (key, text) in messages(Language::English).into_iter().filter(|(key, _)| !plural_only.contains(&&key[..])) {
        let next_word = text.split("{ $count } ").nth(1).and_then(|rest| rest.split([' ', '.', ',']).next());
        assert!(text.contains("[one]") || !next_word.is_some_and(|word| word.ends_with('s')), "{key}");
    }
}

#[test]
fn target_and_find_are_different_words() {
    let chinese = messages(Language::Chinese);
    assert_ne!(chinese["command-target"], chinese["find"]);
}
