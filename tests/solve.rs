//! `songshu solve`, run as a user runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

/// Solved, unsolvable, invalid and already solved.
const MIXED: &str = "\
; Easy\n######\n#@ $.#\n######\n\n\
; Cornered\n#####\n#$@.#\n#####\n\n\
; Crowded\n######\n#@$$.#\n######\n\n\
; Done\n####\n#@*#\n####\n";

/// Far too deep for breadth-first search.
const DEEP_TILES: &str = "15 14 13 12\n11 10 9 8\n7 6 5 4\n3 1 2 x\n";

struct Run {
    code: i32,
    out: String,
    errors: String,
}

fn program(arguments: &str, cache: &tempfile::TempDir) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_songshu"));
    command.args(["solve", "-"]).args(arguments.split_whitespace()).env("SONGSHU_CACHE_DIR", cache.path());
    command
}

fn solve(input: &str, arguments: &str) -> Run {
    let cache = tempfile::tempdir().unwrap();
    let output = assert_cmd::Command::from_std(program(arguments, &cache)).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}

fn objects(input: &str, arguments: &str) -> Vec<Value> {
    solve(input, &format!("--json {arguments}")).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn length_prints_one_word_a_level_and_reasons_apart() {
    let run = solve(MIXED, "--length --threads 3");
    assert_eq!((run.code, run.out.as_str()), (1, "2\n-1\n?\n0\n"));
    assert!(run.errors.contains("Level 3 (Crowded): invalid: there are more boxes (2) than targets (1)"));
    assert!(run.errors.contains("Level 4 (Done): the level is already solved"));
    let run = solve(MIXED, "--length --level 1 --objective pushes");
    assert_eq!((run.code, run.out.as_str(), run.errors.as_str()), (0, "1\n", ""));
}

#[test]
fn the_exercises_get_their_answers() {
    for (input, expected) in [
        ("3 4\n0 1 0 0\n0 0 0 1\n1 1 0 0\n", "5\n"),
        ("2 2\n0 1\n1 0\n", "-1\n"),
        ("2 2\n1 0\n0 0\n", "-1\n"),
        ("2 3 4 1 5 x 7 6 8\n", "19\n"),
        ("2 1 3 4 5 6 7 8 x\n", "-1\n"),
    ] {
        for method in ["auto", "bfs"] {
            assert_eq!(
                solve(input, &format!("--length --method {method} --objective pushes")).out,
                expected,
                "{input}"
            );
        }
    }
}

#[test]
fn json_has_one_object_a_level_in_file_order() {
    let objects = objects(MIXED, "--method bfs --threads 4");
    let column = |key: &str| Value::from_iter(objects.iter().map(|object| object[key].clone()));
    assert_eq!(column("level"), json!([1, 2, 3, 4]));
    assert_eq!(column("status"), json!(["solved", "unsolvable", "invalid", "solved"]));
    assert_eq!(column("solution"), json!(["rR", null, null, ""]));
    assert_eq!(column("optimal"), json!([true, false, false, true]));
    assert_eq!(Vec::from_iter(objects.iter().map(|object| object["reason"].is_string())), [false, true, true, false]);
    let keys = ["title", "kind", "moves", "pushes", "objective", "method", "expanded", "generated"];
    assert_eq!(json!(keys.map(|key| &objects[0][key])), json!(["Easy", "sokoban", 2, 1, "moves", "bfs", 2, 3]));
}

#[test]
fn the_text_names_both_counts_what_was_minimised_and_the_method() {
    let text = solve(MIXED, "--method bfs --objective pushes-moves").out;
    assert!(text.starts_with(
        "Level 1 (Easy): solved in 2 moves and 1 push (optimal: fewest pushes, then fewest moves)\n  rR\n"
    ));
    assert!(text.contains("\n  breadth-first search: 2 expanded"), "{text}");
    assert!(text.ends_with("Level 4 (Done): solved in 0 moves: the level is already solved\n"), "{text}");
    assert!(solve(DEEP_TILES, "--objective any").out.contains("moves (not proved optimal)"));
}

#[test]
fn a_limit_gives_a_lower_bound_and_no_verdict() {
    for (limit, reason) in [("--memory-limit 9", "the memory limit"), ("--time-limit 0.000001", "the time limit")] {
        let object = &objects(DEEP_TILES, &format!("--method bfs {limit}"))[0];
        let expected = format!("{reason} was reached; a solution needs at least {} moves", object["lower_bound"]);
        assert_eq!(json!([object["status"], object["reason"]]), json!(["stopped", expected]));
    }
    let (limit, words) = ("--method bfs --time-limit 0.000001", "Level 1: unknown: the time limit was reached");
    assert!(solve(DEEP_TILES, limit).out.starts_with(words));
    assert!(solve(DEEP_TILES, &format!("{limit} --length")).errors.contains(words));
}

#[test]
fn each_switch_costs_states_and_implies_breadth_first_search() {
    let level = "########\n#  @   #\n### $  #\n###   .#\n########\n";
    let expanded = |arguments| objects(level, arguments)[0]["expanded"].as_u64().unwrap();
    for switch in ["--no-visited-set", "--no-dead-end-filling", "--no-dead-squares"] {
        assert!(expanded(switch) > expanded("--method bfs"), "{switch}");
    }
}

#[test]
fn the_trace_lists_each_state_before_the_answer() {
    let level = "######\n#@ $.#\n######\n";
    let second = "State 1 at depth 1 (row 2, column 3)\n    ######\n    # @$.#\n    ######\n  \
                  l: already visited as state 0\n  R: the goal, state 2\n  queue: empty\n\nLevel 1: solved";
    assert!(solve(level, "--trace").out.contains(second));
    let objects = objects(level, "--trace");
    assert_eq!(objects[0]["neighbours"], json!([{ "move": "r", "fate": "queued", "state": 1 }]));
    assert_eq!(json!([objects[0]["queue"], objects[2]["expanded"], objects.len()]), json!([[1], 2, 3]));
}

#[test]
fn each_textbook_method_solves_and_traces() {
    let level = "#######\n#@ $ .#\n#######\n";
    for (method, optimal, field) in [("dfs", false, "parent"), ("a-star", true, "f"), ("bidirectional", true, "from")] {
        let objects = objects(level, &format!("--method {method} --trace"));
        let (answer, states) = objects.split_last().unwrap();
        assert_eq!(json!([answer["method"], answer["solution"], answer["optimal"]]), json!([method, "rRR", optimal]));
        assert!(states.len() > 1 && answer["expanded"] == states.len() && !states[1][field].is_null(), "{objects:?}");
    }
    assert!(solve(level, "--heuristic matching --trace").out.contains("f = g + h = 1 + 2 = 3"));
    assert!(solve(level, "--heuristic manhattan").errors.contains("use one of: none, nearest-target, matching"));
    assert!(solve(level, "--method a-star --objective pushes").errors.contains("count only moves"));
}

#[test]
fn bad_arguments_are_refused_by_name() {
    for arguments in [
        "--time-limit -1",
        "--time-limit nan",
        "--memory-limit 0",
        "--threads 0",
        "--length --json",
        "--trace --method auto",
        "--heuristic none --method dfs",
        "--method bidirectional --no-visited-set",
        "--trace --objective pushes",
    ] {
        let run = solve(MIXED, arguments);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{arguments}");
        assert!(run.errors.contains(arguments.split(' ').next().unwrap()), "{}", run.errors);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_trace_quietly() {
    let cache = tempfile::tempdir().unwrap();
    let mut command = program("--trace --time-limit 0", &cache);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(DEEP_TILES.as_bytes()).unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(first_line.starts_with("State 0") && output.status.success() && output.stderr.is_empty());
}
