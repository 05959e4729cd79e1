//! What JSoko and YASC look for in the files that we write.

use super::*;
use crate::format::{Format, write};

/// Writes levels that are given as RON, in which `ROWS` stands for a board, and checks that they come back.
fn rewritten(ron: &str, format: Format) -> String {
    let ron = ron.replace("ROWS", &format!("rows: {:?}", ["#######", "#@ $ .#", "#######"]));
    let collection = attempt(&format!("Songshu(version: 1, levels: [{ron}])")).unwrap().collection;
    let text = String::from_utf8(write(&collection, format).unwrap()).unwrap();
    assert_eq!(attempt(&text).unwrap().collection, collection, "{text}");
    text
}

#[test]
fn only_the_true_title_and_author_look_like_keys() {
    let level = r#"(title: "One: the hall", author: "Ann", ROWS,
        keys: [("Co-author", "Bob"), ("Source", "collection: old")],
        notes: [":: Title: in a remark", "Title: was another", "see AUTHOR : me", "Title=old", "\"Author: quoted\""])"#;
    for format in [Format::Sok, Format::Xsb] {
        let text = rewritten(level, format);
        let keys = ["title:", "collection:", "author:", "author :", "title="];
        let found = text.lines().filter(|line| keys.iter().any(|key| line.to_lowercase().contains(key)));
        assert_eq!(Vec::from_iter(found), ["Title: One: the hall", "Author: Ann"]);
    }
}

#[test]
fn each_list_has_a_heading_that_says_what_it_is() {
    let cases = [
        ("Solution 1", "rRR", "Solution 1\nrRR"),
        ("Best moves", "rRR", "Solution (Best moves)\nrRR\nSolution name: Best moves"),
        ("解法 1", "rRR", "Solution (解法 1)\nrRR\nSolution name: 解法 1"),
        ("Intended: dull", "rRR", "Solution\nrRR\nSolution name: Intended: dull"),
        ("Game in progress", "r*R", "Snapshot (Game in progress)\nr*R\nSnapshot name: Game in progress"),
        ("Solution 2", "r*RR", "Snapshot (Solution 2)\nr*RR\nSnapshot name: Solution 2"),
        ("", "r*R", "Snapshot\nr*R\nSnapshot name: \"\""),
    ];
    for (name, moves, expected) in cases {
        let level = format!(r#"(ROWS, solutions: [(name: "{name}", moves: ["{moves}"])])"#);
        let text = rewritten(&level, Format::Sok);
        assert!(text.ends_with(&format!("#######\n\n{expected}\n")), "{text}");
    }
}

#[test]
fn a_key_is_never_left_to_be_the_next_levels_title() {
    let text = rewritten(r#"(ROWS, keys: [("Date", "1")]), (ROWS)"#, Format::Xsb);
    assert!(text.ends_with("#####\nTitle:\n"), "{text}");
    let text = rewritten(r#"(ROWS, keys: [("Date", "1")], solutions: [(moves: ["rRR"])]), (ROWS)"#, Format::Sok);
    assert!(text.ends_with("Level 2\n\n#######\n#@ $ .#\n#######\nTitle:\n"), "{text}");
}

#[test]
fn a_macro_gives_the_author() {
    let header = "Collection: Mine\n\nAuthor=Author: Ann\\nFree to copy.\nUnused=Author: Bob\n\n";
    let about = levels(&format!("{header}1\n\n{{}}\n\n<#Author#/>\n\n{{}}")).remove(0).about;
    assert_eq!([about.author, about.notes], ["Ann", "Free to copy."]);

    // One that is kept in a note still works for YASC.
    let collection = attempt(&format!("{header}1\n\n{{}}\nComment: <#Author#/>")).unwrap().collection;
    let written = String::from_utf8(write(&collection, Format::Sok).unwrap()).unwrap();
    assert!(written.contains("\nAuthor=Author: Ann\\n") && written.contains("\n<#Author#/>\n"), "{written}");
    assert!(!written.contains("Author: Bob"));
    assert_eq!(attempt(&written).unwrap().collection, collection);
}
