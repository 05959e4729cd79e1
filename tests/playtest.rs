//! `playtest`, run as a user runs it.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};

const REPORT: &str = include_str!("formats/report-1.json");
const CORRIDOR: &str = "#####\n#@$.#\n#####\nTitle: Corridor\n\n";
const ROOM: &str = "#######\n#     #\n#@$   #\n#  .  #\n#######\nTitle: Room\n\n";

/// The levels are in a file that has the name of the report's collection.
fn playtest(levels: &str, reports: &[&str], options: &[&str]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Three kinds.sok"), levels).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
    command.current_dir(&folder).args(["playtest", "Three kinds.sok"]);
    for (number, report) in (1..).zip(reports) {
        fs::write(folder.path().join(format!("{number}.json")), report).unwrap();
        command.arg(format!("{number}.json"));
    }
    command.args(options).assert()
}

fn objects(run: Assert) -> Vec<Value> {
    let output = run.success().get_output().stdout.clone();
    serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect()
}

fn complaint(run: &Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn each_level_gets_its_figures_and_a_repeated_report_counts_once() {
    let other = REPORT.replace("5d41", "77aa").replace("RRzurD", "RRRzz");
    let levels = format!("{CORRIDOR}{ROOM}Intended\nRRurrdLulD\n");
    let found = objects(playtest(&levels, &[REPORT, &other, REPORT], &["--json"]));
    let figures = |level: &Value| {
        json!(["level", "title", "testers", "solved", "attempts", "median_seconds"].map(|key| &level[key]))
    };
    assert_eq!(figures(&found[0]), json!([1, "Corridor", 0, 0, 0, null]));
    assert_eq!(figures(&found[1]), json!([2, "Room", 2, 1, 6, 10.2]));
    assert_eq!((&found[0]["fatal_pushes"], &found[1]["undecided_pushes"]), (&json!([]), &json!(0)));
    assert_eq!(found[1]["fatal_pushes"], json!([{ "box": [2, 4], "move": "R", "count": 5 }]));
    let win =
        json!({ "name": "First tester", "kind": "fewer_pushes", "solution": "RurD", "parts_after": 3, "box": [2, 3] });
    assert_eq!(found[1]["unintended_wins"][0], win);
    assert_eq!(objects(playtest(&levels, &[REPORT, &other], &["--json", "--level", "2"])), found[1..]);
}

#[test]
fn the_text_has_the_figures_and_a_testers_words_stay_on_their_line() {
    let run = playtest(ROOM, &[&REPORT.replace("The wall", "The\\n\\u001b[2Jwall")], &[]).success();
    let lines = [
        "Level 1 (Room): 1 tester, 1 solved, 3 attempts, median 10.2 s, rated 4.0 of 5",
        "  fatal push: R on the box at 2,4, 2 times",
        "  First tester says: The  [2Jwall got me twice.\n",
    ];
    run.stdout(lines.join("\n"));
}

#[test]
fn a_report_on_an_earlier_version_is_out_of_date() {
    let run = playtest(&ROOM.replace("#     #", "#    ##"), &[REPORT], &["--json"]);
    assert!(complaint(&run).contains("1.json: out of date for 3 of its 3 levels"));
    let found = &objects(run)[0];
    assert_eq!((&found["testers"], &found["out_of_date"]), (&json!(0), &json!(1)));
}

#[test]
fn a_broken_report_is_refused_before_anything_is_printed() {
    for (report, words) in [
        (&REPORT.replace("RRzurD", "LRzurD")[..], "2.json: invalid report: move 1 of attempt 2 at level 1"),
        (&REPORT[..300], "the report ends too early"),
        (ROOM, "2.json: this is not a playtest report"),
    ] {
        let run = playtest(ROOM, &[REPORT, report], &["--json"]).code(2).stdout("");
        assert!(complaint(&run).contains(words), "{}", complaint(&run));
    }
    let run = Command::new(env!("CARGO_BIN_EXE_songshu")).args(["solve", "-"]).write_stdin(REPORT).assert().code(2);
    assert!(complaint(&run).contains("songshu playtest FILE REPORT"));
}
