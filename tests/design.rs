//! `analyze`, `generate` and `render`, run as a user runs them.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};

const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";
const HALL: &str = "#########\n#       #\n#@$   . #\n#       #\n#       #\n#########\n";
const QUEUE: &str = "#########\n#@$ $ ..#\n#########\n";

fn songshu(arguments: &str, input: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
    command.args(arguments.split(' ')).write_stdin(input);
    command
}

fn printed(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn assert_complains(mut command: Command, status: i32, words: &str) {
    let run = command.assert().code(status);
    let complaint = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(complaint.contains(words), "{complaint}");
}

fn analysis_with(options: &str, level: &str, status: i32) -> Value {
    serde_json::from_str(&printed(&songshu(&format!("analyze - {options}"), level).assert().code(status))).unwrap()
}

fn analysis(level: &str, status: i32) -> Value {
    analysis_with("--json", level, status)
}

fn entry(analysis: &Value, row: usize, column: usize) -> &Value {
    analysis["what_if"]
        .as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["row"] == row && entry["column"] == column)
        .unwrap()
}

#[test]
fn analyze_maps_the_walls_and_counts_the_solutions() {
    let found = analysis(CORRIDOR, 0);
    let what_if = found["what_if"].as_array().unwrap();
    assert_eq!((&found["status"], &found["moves"], what_if.len()), (&json!("solved"), &json!(3), 14));
    assert_eq!(what_if[0], json!({ "row": 0, "column": 1, "status": "solved", "moves": 3, "pushes": 2 }));
    assert_eq!(what_if[6], json!({ "row": 1, "column": 2, "status": "unsolvable", "moves": null }));
    assert_eq!((&found["alternatives"]["count"], &found["dead_squares"]), (&json!(1), &json!([[1, 1]])));
    assert!(printed(&songshu("analyze -", CORRIDOR).assert().success()).contains("# @ x $ x . #"));
}

#[test]
fn analyze_says_why_a_level_fails() {
    assert_eq!(analysis(QUEUE, 1)["culprits"], json!([[1, 2], [1, 4]]));
    assert!(printed(&songshu("analyze -", QUEUE).assert().code(1)).contains("these boxes block each other"));
    assert_eq!(analysis("#####\n#@$ #\n#####\n", 1)["status"], "invalid");
}

#[test]
fn analyze_counts_pushes_and_gives_witnesses() {
    let found = analysis_with("--json --objective pushes --witnesses --threads 2", HALL, 0);
    let walled = entry(&found, 2, 4);
    assert_eq!((&found["pushes"], &walled["status"], &walled["pushes"]), (&json!(4), &json!("solved"), &json!(6)));
    let level = format!("{}Solution\n{}\n", HALL.replace("$  ", "$ #"), walled["solution"].as_str().unwrap());
    assert!(printed(&songshu("verify - --json", &level).assert().success()).contains(r#""solved":1"#));
    assert_eq!(analysis_with("--json --objective any", HALL, 0)["objective"], "any");
}

#[test]
fn analyze_maps_a_box_or_a_target() {
    let moved = analysis_with("--json --objective pushes --move-box 2,2", HALL, 0);
    assert_eq!((&entry(&moved, 2, 5)["pushes"], &entry(&moved, 1, 1)["status"]), (&json!(1), &json!("unsolvable")));
    assert_eq!(entry(&analysis_with("--json --move-target 2,6", HALL, 0), 2, 2)["moves"], 0);
    assert_complains(songshu("analyze - --move-box 2,3", HALL), 2, "has no box in row 2, column 3");
    assert_complains(songshu("analyze - --move-target 99,0", HALL), 2, "has no target");
    assert_complains(songshu("analyze - --move-box 2", HALL), 2, "as in 3,5");
}

#[test]
fn analyze_blames_targets_and_sees_through_reorderings() {
    let room = "#########\n###    ##\n#   #.. #\n#@ $ $. #\n# # #$. #\n";
    let blamed = analysis(&format!("{room}#  $    #\n##    ###\n#########\n"), 1);
    assert_eq!(blamed["culprit_targets"], json!([[2, 6], [4, 6]]));
    assert_eq!(analysis("######\n#$  .#\n#@ $.#\n#    #\n######\n", 1).get("culprit_targets"), None);
    let counted = &analysis("#######\n#.$@$.#\n#######\n", 0)["alternatives"];
    assert_eq!((&counted["count"], &counted["distinct"]), (&json!(2), &json!(1)));
}

#[test]
fn analyze_looks_for_ways_round_the_intended_solution() {
    let found = &analysis(&format!("{HALL}Intended\nRurDldRRRdrU\n"), 0)["shortcuts"];
    assert_eq!((&found["fewer_pushes"]["pushes"], &found["fewer_pushes"]["box"]), (&json!(4), &json!([2, 3])));
    assert_eq!(found["idle_box"], json!({ "status": "none" }));
}

#[test]
fn generated_levels_read_back_with_their_solutions() {
    let generate =
        |more| printed(&songshu(&format!("generate --boxes 1 --count 3 --seed 4 {more}"), "").assert().success());
    let levels = generate("--size 7x6 --threads 1");
    assert_eq!(levels, generate("--size 7x6 --threads 2"));
    let verdicts = printed(&songshu("verify - --json", &levels).assert().success());
    assert_eq!(verdicts.matches(r#""solved":1"#).count(), 3, "{levels}");
    let inside_walls =
        songshu("generate --walls - --walls-only --boxes 1 --seed 1 --json", CORRIDOR).assert().success();
    assert_eq!(serde_json::from_str::<Value>(&printed(&inside_walls)).unwrap()["pushes"], 3);
}

#[test]
fn generate_fills_in_around_what_was_placed() {
    let rows = |room, more: &str| {
        let run = songshu(&format!("generate --walls - --boxes 2 --seed 1 --json{more}"), room).assert().success();
        serde_json::from_str::<Value>(&printed(&run)).unwrap()["rows"].clone()
    };
    let kept = rows("#######\n#.    #\n#  $  #\n#@    #\n#######\n", "");
    let sign = |rows: &Value, row: usize, column| rows[row].as_str().unwrap().as_bytes()[column];
    assert!(b".+".contains(&sign(&kept, 1, 1)) && sign(&kept, 2, 3) == b'$', "{kept}");
    // A box in a corner cannot be kept.
    let cornered = "#######\n#$    #\n#     #\n#@    #\n#######\n";
    assert_ne!(sign(&rows(cornered, " --walls-only"), 1, 1), b'$');
    assert_complains(songshu("generate --walls - --boxes 2", cornered), 1, "keep only the walls");
}

#[test]
fn generate_never_moves_the_targets() {
    let finished = "#######\n#.$ @ #\n#.$   #\n#     #\n#######\n";
    let only = |signs: &str, rows: &str| Vec::from_iter(rows.chars().map(|sign| signs.contains(sign)));
    for room in [finished.to_owned(), finished.replace(['$', '@'], " ")] {
        let run = songshu("generate --walls - --seed 1 --json", &room).assert().success();
        let made: Value = serde_json::from_str(&printed(&run)).unwrap();
        let rows: String =
            made["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().to_owned() + "\n").collect();
        assert_eq!(only(".+*", &rows), only(".", finished));
        assert_ne!(only("$*", &rows), only("$", finished));
        assert_eq!((&made["optimal"], &made["lower_bound"]), (&json!(true), &made["pushes"]));
    }
    assert_complains(songshu("generate --walls - --boxes 1", finished), 2, "--walls-only");
    let nook = "#######\n#.#   #\n#    .#\n## ####\n#######\n";
    assert_complains(songshu("generate --walls -", nook), 0, "the target at row 2, column 2 cannot be filled");
    assert_complains(songshu("generate --walls - --boxes 3", nook), 1, "can never all be filled");
}

#[test]
fn list_rates_what_it_can_solve() {
    let listed = printed(&songshu("list - --difficulty --json", &format!("{CORRIDOR}\n{QUEUE}")).assert().success());
    let ratings: Vec<Value> = listed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert!(ratings[0]["difficulty"].as_f64().is_some_and(|score| (1.0..20.0).contains(&score)), "{listed}");
    assert_eq!(analysis(CORRIDOR, 0)["difficulty"], ratings[0]["difficulty"]);
    assert_eq!(ratings[1].get("difficulty"), Some(&Value::Null));
    assert!(!printed(&songshu("list - --json", CORRIDOR).assert().success()).contains("difficulty"));
}

#[test]
fn duplicates_are_found_across_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.xsb"), format!("{QUEUE}\n{CORRIDOR}")).unwrap();
    let found = |input| printed(&songshu("duplicates a.xsb - --json", input).current_dir(&folder).assert().success());
    let levels = json!([{ "file": "a.xsb", "level": 2 }, { "file": "-", "level": 1 }]);
    assert_eq!(found("#######\n#. $@ #\n#######\n"), format!("{}\n", json!({ "match": "same", "levels": levels })));
    assert_eq!(found("#####\n#@$.#\n#####\n"), "");
}

#[test]
fn generate_explains_what_it_cannot_do() {
    assert_complains(songshu("generate --size 4x4 --boxes 3", ""), 2, "too few for 3");
    assert_complains(songshu("generate --size ten", ""), 2, "as in 10x8");
    assert_complains(songshu("generate --size 6x3 --boxes 1 --min-pushes 9", ""), 1, "at least 9 pushes");
    assert_complains(songshu("generate --min-pushes 9999 --time-limit 0.01", ""), 1, "time limit");
}

#[test]
fn render_takes_a_skin_and_makes_contact_sheets() {
    let folder = tempfile::tempdir().unwrap();
    let render = |arguments: &str, levels: &str| {
        let mut command = songshu(&format!("render - {arguments}"), levels);
        command.current_dir(&folder);
        command
    };
    let colour = |x: u32, y: u32| image::Rgb([60 * (x / 16) as u8, 60 * (y / 16) as u8, 0]);
    image::RgbImage::from_fn(64, 64, colour).save(folder.path().join("skin.bmp")).unwrap();
    image::RgbImage::new(64, 64).save(folder.path().join("black.png")).unwrap();
    render("one.png --skin skin.bmp --cell-size 10", "#####\n#@$.#\n#####").assert().success();
    let drawn = image::open(folder.path().join("one.png")).unwrap().into_rgb8();
    assert_eq!((drawn.dimensions(), drawn[(30, 20)]), ((60, 40), colour(32, 0)));
    assert_complains(render("a.png --skin black.png", CORRIDOR), 2, "black.png: this picture is not a valid skin");
    assert_complains(render("a.png --skin missing.png", CORRIDOR), 2, "missing.png");

    let two = "#####\n#@$.#\n#####\nTitle: Oak\nAuthor: A & B\n\n#####\n#@.$#\n#####\nTitle: Elm\n";
    assert_complains(render("two.svg --caption --path", two), 1, "Level 2 (Elm): unsolvable");
    let svg = std::fs::read_to_string(folder.path().join("two.svg")).unwrap();
    assert!([">1. Oak<", ">A &amp; B<", ">2. Elm<"].iter().all(|caption| svg.contains(caption)));
    assert_complains(render("two.gif", two), 2, "--level");
}

#[test]
fn render_writes_each_format_and_keeps_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let render = |arguments: &str, level| {
        let mut command = songshu(&format!("render - {arguments}"), level);
        command.current_dir(&folder);
        command
    };
    let read = |name| fs::read(folder.path().join(name));
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.svg", b"<svg"), ("a.gif", b"GIF89a")] {
        render(name, CORRIDOR).assert().success();
        assert!(read(name).unwrap().starts_with(start));
    }
    let plain = read("a.svg").unwrap();
    assert_complains(render("a.svg --path", CORRIDOR), 2, "--force");
    assert_complains(render("a.svg --path --force", QUEUE), 1, "unsolvable");
    assert_eq!(read("a.svg").unwrap(), plain);
    render("a.svg --path --force --theme dark", CORRIDOR).assert().success();
    assert_ne!(read("a.svg").unwrap(), plain);
    assert_complains(render("a.jpg", CORRIDOR), 2, ".png, .svg or .gif");
}

#[test]
fn a_picture_serves_as_the_file_of_any_command() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input| {
        let mut command = songshu(arguments, input);
        command.current_dir(&folder);
        command
    };
    run("render - hall.png --theme dark --caption", HALL).assert().success();
    run("convert hall.png hall.xsb", "").assert().success().stderr("");
    assert_eq!(fs::read_to_string(folder.path().join("hall.xsb")).unwrap().trim(), HALL.trim());
    let piped = run("solve - --json", "").write_stdin(fs::read(folder.path().join("hall.png")).unwrap()).assert();
    assert!(printed(&piped).contains(r#""solution":"RRRR""#));
    image::RgbImage::new(64, 64).save(folder.path().join("black.jpg")).unwrap();
    assert_complains(run("list black.jpg", ""), 2, "black.jpg: no level was found in the picture");
}
