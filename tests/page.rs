//! What `convert` puts into a playable page, and what it keeps out. `.ci/page` plays the page in a browser.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use tempfile::TempDir;

const MOST_BYTES: usize = 200_000;

/// Every text that must not reach a tester has "secret" in it.
const WITH_SECRETS: &str = r#####"Songshu(
  version: 2, title: "Garden", author: "Songshu",
  notes: ["secret plan", "", "Copyright 2026"], keys: [("Plan", "secret key")],
  levels: [(
    title: "Hall", kind: sokoban, rows: ["#@  $.#"], notes: ["secret note"], keys: [("Hint", "secret hint")],
    solutions: [(name: "secret solution", moves: ["rlrlrrR"])],
    reverse_games: [(name: "secret game", moves: ["[r]L"])],
    variants: [(title: "secret variant", kind: sokoban, rows: ["#@$..#"], solutions: [(moves: ["RlrlR"])])],
  )],
)"#####;

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join(name), text).unwrap();
        folder
    }

    fn convert(&self, arguments: &str) -> Assert {
        let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
        command.current_dir(&self.0).arg("convert").args(arguments.split(' ')).assert()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The page that is written without a warning from `input`, which may have options.
    fn page(&self, input: &str) -> String {
        self.convert(&format!("{input} page.html --force")).success().stderr("");
        self.read("page.html")
    }
}

fn content(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="content">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn of_each_level(page: &str, field: &str) -> Value {
    content(page)["levels"].as_array().unwrap().iter().map(|level| level[field].clone()).collect()
}

/// A sheet of large tiles, with a grain that does not compress.
fn grainy_skin() -> RgbImage {
    const SIDE: u32 = 128;
    let mut random = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(4 * SIDE, 4 * SIDE, |x, y| {
        let (column, row) = (x / SIDE, y / SIDE);
        Rgb([70 * column, 70 * row, 100].map(|ink| ink as u8 + random.u8(..16)))
    })
}

#[test]
fn fifty_large_levels_fit_the_limit_even_with_a_heavy_skin() {
    let (wall, floor) = ("#".repeat(30), format!("#{:28}#\n", "").repeat(17));
    let level = |number| format!("{wall}\n#@$.{:25}#\n{floor}{wall}\nTitle: Room {number}\nAuthor: Songshu\n\n", "");
    let folder = Folder::with("fifty.xsb", &(1..=50).map(level).collect::<String>());
    grainy_skin().save(folder.0.path().join("skin.png")).unwrap();

    let plain = folder.page("fifty.xsb");
    let skinned = folder.page("fifty.xsb --skin skin.png");
    assert_eq!(content(&plain)["levels"].as_array().unwrap().len(), 50);
    assert!(plain.len() < skinned.len() && skinned.len() <= MOST_BYTES, "{} and {}", plain.len(), skinned.len());
    assert!(skinned == folder.page("fifty.xsb --skin skin.png"), "the same input gives the same page");
}

#[test]
fn a_page_has_the_boards_and_the_credit_and_nothing_secret() {
    let page = Folder::with("in.ron", WITH_SECRETS).page("in.ron");
    for secret in ["secret", "rlrl", "[r]L", "#@$..#"] {
        assert!(!page.contains(secret), "{secret}");
    }
    let content = content(&page);
    assert_eq!(
        json!([content["title"], content["author"], content["copyright"]]),
        json!(["Garden", "Songshu", "Copyright 2026"])
    );
    // Browsers keep progress under the key, so it must never change.
    let level = json!({
        "key": "fd9768a7abd374ec", "number": 1, "title": "Hall", "author": "", "kind": "sokoban", "rows": ["#@--$.#"],
    });
    assert_eq!(content["levels"], json!([level]));
}

#[test]
fn titles_stay_text() {
    let title = "</title></script><!--<script>{{script}}{{content}}&amp;\u{2028}\u{202e}\"\\";
    let file = |title: &str| {
        let words = format!("title: {title:?}, author: {title:?}");
        format!(r#"Songshu(version: 1, {words}, levels: [({words}, kind: sokoban, rows: ["@$."])])"#)
    };
    let [hostile, plain] = [title, "Plain"].map(|title| Folder::with("in.ron", &file(title)).page("in.ron"));
    assert_eq!(hostile.matches('<').count(), plain.matches('<').count());
    assert_eq!(content(&hostile)["title"], title);
    assert_eq!(of_each_level(&hostile, "author"), json!([title]));
}

#[test]
fn levels_that_cannot_be_played_are_left_out_and_the_rest_keep_their_numbers() {
    let levels = r#"Songshu(version: 2, levels: [
        (kind: sokoban, rows: ["@$"]),
        (kind: maze, rows: ["@ ."]),
        (kind: sokoban, rows: ["@*"]),
        (kind: tiles, rows: ["1 x", "2 3"], goal: ["x 1", "2 3"]),
    ])"#;
    let folder = Folder::with("mixed.ron", levels);
    folder
        .convert("mixed.ron a.HTM")
        .success()
        .stderr("songshu: a.HTM: levels that cannot be played are left out: 2\n");
    let page = folder.read("a.HTM");
    assert_eq!(content(&page)["title"], "mixed");
    assert_eq!(of_each_level(&page, "number"), json!([2, 4]));
    assert_eq!(of_each_level(&page, "goal"), json!([null, ["x 1", "2 3"]]));
    assert_eq!(of_each_level(&folder.page("mixed.ron --level 4"), "number"), json!([4]));
}

#[test]
fn there_is_no_page_without_a_level_to_play() {
    let start_in_wall = "1 3\n1 0 0";
    let folder = Folder::with("maze.txt", start_in_wall);
    folder.convert("maze.txt a.html").code(2).stderr("songshu: a.html: none of the levels can be played\n");
    assert!(!folder.0.path().join("a.html").exists());
}

#[test]
fn only_a_page_takes_a_skin() {
    let folder = Folder::with("in.ron", WITH_SECRETS);
    folder
        .convert("in.ron a.sok --skin skin.png")
        .code(2)
        .stderr("songshu: a.sok: --skin applies only to an .html page\n");
}

#[test]
fn without_solutions_drops_solutions_and_games_and_keeps_the_rest() {
    let folder = Folder::with("in.ron", WITH_SECRETS);
    folder.convert("in.ron bare.ron --without-solutions").success().stderr("");
    let bare = folder.read("bare.ron");
    assert!(!bare.contains("moves"), "{bare}");
    for kept in ["secret plan", "secret note", "secret hint", "secret variant"] {
        assert!(bare.contains(kept), "{kept}");
    }
}

#[test]
fn a_page_is_not_mistaken_for_a_file_of_levels() {
    let folder = Folder::with("garden.ron", WITH_SECRETS);
    folder.page("garden.ron");
    let run = folder.convert("page.html back.ron").code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("this is a playable page"));
}
