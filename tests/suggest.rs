//! `suggest`, run as a user runs it.

use assert_cmd::Command;
use serde_json::{Value, json};

const NOOK: &str = "######\n#    #\n#@$ .#\n#    #\n######\n";

/// The exit status, the objects, and what was said on standard error.
fn songshu(arguments: &str, input: &str) -> (i32, Vec<Value>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
    let output = command.args(arguments.split(' ')).arg("--json").write_stdin(input).output().unwrap();
    let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    (output.status.code().unwrap(), objects, String::from_utf8(output.stderr).unwrap())
}

fn rows(suggestion: &Value) -> Vec<&str> {
    suggestion["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect()
}

#[test]
fn each_suggestion_has_the_figures_that_the_other_commands_give() {
    let (status, found, _) = songshu("suggest - --edits 2 --count 3 --lock boxes --lock 1,1 --time-limit 0", NOOK);
    assert_eq!((status, found.len()), (0, 3));
    for suggestion in &found {
        let level = rows(suggestion).join("\n");
        let solved = &songshu("solve - --objective pushes", &level).1[0];
        assert_eq!((&suggestion["pushes"], &suggestion["optimal"]), (&solved["pushes"], &json!(true)));
        assert_eq!(suggestion["difficulty"], songshu("list - --difficulty", &level).1[0]["difficulty"]);
        assert_eq!(suggestion["edits"], suggestion["changes"].as_array().unwrap().len());
        assert!(suggestion["pushes"].as_u64() > Some(2) && rows(suggestion)[2][2..].starts_with('$'));
    }
}

#[test]
fn the_intended_solution_is_enforced_after_the_squirrel_has_moved() {
    let level = "#########\n#       #\n# $   . #\n#@      #\n#       #\n#########\n\nIntended\nRurDldRRRdrU\n";
    let (status, found, complaint) = songshu("suggest - --aim enforce", level);
    assert_eq!(status, 0, "{complaint}");
    let first = &found[0];
    assert_eq!((&first["solution"], &first["pushes"]), (&json!("uRurDldRRRdrU"), &json!(6)));
    assert_eq!((&first["edits"], &first["optimal"], &first["enforced"]), (&json!(1), &json!(true), &json!("proved")));
}

#[test]
fn it_says_why_it_has_no_suggestion() {
    let eviction = std::fs::read_to_string("tests/design/eviction.ron").unwrap();
    for (arguments, level, expected, words) in [
        ("suggest - --aim enforce --time-limit 0", &eviction[..], 1, "no edits were found that block"),
        ("suggest - --aim enforce", NOOK, 1, "no intended solution"),
        ("suggest -", "#####\n#@$.#\n#####\n", 1, "no edits were found that make the level longer"),
        ("suggest -", "1 2\n3 x\n", 1, "only suggested for Sokoban"),
        ("suggest -", "#####\n# $.#\n#####\n", 1, "invalid"),
        ("suggest - --lock 5,0", NOOK, 2, "--lock 5,0 is outside level 1, which is 6×5"),
    ] {
        let (status, found, complaint) = songshu(arguments, level);
        assert_eq!((status, found.len()), (expected, 0), "{complaint}");
        assert!(complaint.contains(words), "{complaint}");
    }
}
