//! `songshu shorten`, run as a user runs it.

use serde_json::{Value, json};

const LEVEL: &str = "#######\n#@ $ .#\n#     #\n#######\n";

/// The exit status, standard output and standard error.
fn songshu(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_songshu"));
    let output = command.args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn shorten(input: &str, arguments: &str) -> (i32, String, String) {
    songshu(&Vec::from_iter(["shorten", "-"].into_iter().chain(arguments.split_whitespace())), input)
}

#[test]
fn a_wasteful_solution_comes_back_as_the_best() {
    let (code, out, _) = shorten(LEVEL, "--solution dr2(rl)uRlrR --json");
    let answer: Value = serde_json::from_str(&out).unwrap();
    let fields = ["status", "solution", "moves", "pushes", "optimal"].map(|key| &answer[key]);
    assert_eq!((code, json!(fields)), (0, json!(["solved", "rRR", 3, 2, true])));
}

#[test]
fn moves_that_are_no_solution_are_refused_with_the_reason() {
    for (moves, expected_code, reason) in
        [("rR", 1, "do not solve the level"), ("rru", 1, "move 3 of the solution is illegal"), ("r?", 2, "--solution")]
    {
        let (code, out, errors) = shorten(LEVEL, &format!("--solution {moves}"));
        assert_eq!((code, out.as_str()), (expected_code, ""));
        assert!(errors.contains(reason), "{errors}");
    }
}

#[test]
fn without_moves_each_stored_solution_is_taken() {
    let (code, out, _) = shorten(&format!("{LEVEL}\nSolution\ndruRR\n\n{LEVEL}"), "--json --objective pushes");
    let answers: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((code, &answers[0]["solution"], &answers[1]["status"]), (1, &json!("rRR"), &json!("invalid")));
}

#[test]
fn a_stage_that_lacks_memory_is_passed_over() {
    let level = "#######\n#@  $.#\n#######\nSolution: 500000(rl)rrR";
    let (code, out, _) = shorten(level, "--memory-limit 64 --json");
    let answer: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, &answer["solution"], &answer["stopped_early"]), (0, &json!("rrR"), &Value::Null));
}

#[test]
fn a_limit_that_ends_the_work_is_named() {
    let arguments = "--solution 9000(du)rRR --time-limit 1e-9";
    assert!(shorten(LEVEL, arguments).1.contains("stopped early: the time limit was reached"));
    let answer: Value = serde_json::from_str(&shorten(LEVEL, &format!("{arguments} --json")).1).unwrap();
    assert_eq!([&answer["status"], &answer["stopped_early"]], ["solved", "the time limit was reached"]);
}

#[test]
fn box_lines_are_an_objective_of_shorten_alone() {
    let level = "#######\n#@    #\n# $   #\n#     #\n#   . #\n#######\n";
    let (code, out, _) = shorten(level, "--solution dRurDldRurD --objective box-lines --threads 2 --json");
    let answer: Value = serde_json::from_str(&out).unwrap();
    let fields = ["objective", "box_lines", "moves", "optimal"].map(|key| &answer[key]);
    assert_eq!((code, json!(fields)), (0, json!(["box-lines", 2, 7, false])));
    assert!(shorten(level, "--solution dRurDldRurD --objective box-lines").1.contains("box lines: 2"));
    assert_eq!(songshu(&["solve", "-", "--objective", "box-lines"], level).0, 2);
}
